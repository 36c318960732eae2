//! Branching heuristics: which literal to make true when nothing is forced.
//!
//! Ties go to the lowest variable, and then to its positive literal. Those that count look at the
//! residual formula: the clauses that are not yet true, learnt ones too, less their false literals.

use super::Clauses;
use crate::sat::{ClauseSink, Cnf, Lit};

/// How much more each conflict counts than the last, in VSIDS.
const ACTIVITY_GROWTH: f64 = 1.05;
const MAX_ACTIVITY: f64 = 1e100;
/// The 2^k of MOM's formula, which puts the sum of two counts before their product.
const MOM_FACTOR: f64 = 1024.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heuristic {
    /// The variable that has had most to do with recent conflicts (Moskewicz et al. 2001).
    Vsids,
    /// The literal that is in the most clauses (Marques-Silva 1999).
    Dlis,
    /// The same, but a clause of n literals counts 2^-n (Jeroslow and Wang 1990).
    JeroslowWang,
    /// The variable with the maximum occurrences in clauses of minimum size (Freeman 1995).
    Mom,
    /// The lowest variable, as a baseline.
    First,
}

impl Heuristic {
    pub const ALL: [Heuristic; 5] =
        [Self::Vsids, Self::Dlis, Self::JeroslowWang, Self::Mom, Self::First];

    pub fn name(self) -> &'static str {
        match self {
            Heuristic::Vsids => "vsids",
            Heuristic::Dlis => "dlis",
            Heuristic::JeroslowWang => "jeroslow-wang",
            Heuristic::Mom => "mom",
            Heuristic::First => "first",
        }
    }

    /// The next decision. There is none once every variable has a value, or for a heuristic that
    /// counts, once every clause is true.
    pub fn choose(
        self,
        clauses: &Clauses,
        activity: &Activity,
        is_true: impl Fn(Lit) -> bool,
    ) -> Option<Lit> {
        let variables = clauses.variables().map(Lit::positive);
        let mut open = variables.filter(|&lit| !is_true(lit) && !is_true(!lit));
        match self {
            Heuristic::Vsids => best(open, |lit| activity.scores[lit.variable()]),
            Heuristic::Dlis => heaviest(&residual(clauses, &is_true), |_| 1.0),
            Heuristic::JeroslowWang => heaviest(&residual(clauses, &is_true), |length| {
                // A very long clause must still weigh more than none.
                0.5_f64.powi(length as i32).max(f64::MIN_POSITIVE)
            }),
            Heuristic::Mom => mom(&residual(clauses, &is_true)),
            Heuristic::First => open.next(),
        }
    }
}

fn residual(clauses: &Clauses, is_true: impl Fn(Lit) -> bool) -> Cnf {
    let mut residual = Cnf::default();
    let mut open = Vec::new();
    for clause in clauses.all.clauses().filter(|clause| !clause.iter().any(|&lit| is_true(lit))) {
        open.clear();
        open.extend(clause.iter().filter(|&&lit| !is_true(!lit)));
        residual.add_clause(&open);
    }
    residual
}

/// The literal whose clauses weigh the most.
fn heaviest(formula: &Cnf, weight: impl Fn(usize) -> f64) -> Option<Lit> {
    let variables = (1..=formula.variables()).map(Lit::positive);
    best(variables.flat_map(|lit| [lit, !lit]), totals(formula, weight))
}

fn mom(formula: &Cnf) -> Option<Lit> {
    let shortest = formula.clauses().map(<[Lit]>::len).min()?;
    let count = totals(formula, |length| f64::from(length == shortest));
    let score = |lit: Lit| (count(lit) + count(!lit)) * MOM_FACTOR + count(lit) * count(!lit);
    let positive = best((1..=formula.variables()).map(Lit::positive), score)?;
    best([positive, !positive], count)
}

/// For each literal, the total weight of its clauses. A clause's weight follows from its length.
fn totals(formula: &Cnf, weight: impl Fn(usize) -> f64) -> impl Fn(Lit) -> f64 {
    let mut totals = vec![[0.0; 2]; formula.variables() + 1];
    for clause in formula.clauses() {
        let weight = weight(clause.len());
        for lit in clause {
            totals[lit.variable()][usize::from(lit.is_positive())] += weight;
        }
    }
    move |lit| totals[lit.variable()][usize::from(lit.is_positive())]
}

/// The first of those with the highest score.
fn best(lits: impl IntoIterator<Item = Lit>, score: impl Fn(Lit) -> f64) -> Option<Lit> {
    lits.into_iter().min_by(|&a, &b| score(b).total_cmp(&score(a)))
}

/// For VSIDS: how much each variable has had to do with conflicts, the latest counting most.
pub(super) struct Activity {
    scores: Vec<f64>,
    bump: f64,
}

impl Activity {
    pub fn new(variables: usize) -> Activity {
        Activity { scores: vec![0.0; variables + 1], bump: 1.0 }
    }

    pub fn bump(&mut self, lit: Lit) {
        self.scores[lit.variable()] += self.bump;
    }

    /// Bumps the variables of the clause that a conflict has ended in.
    pub fn end_conflict(&mut self, clause: &[Lit]) {
        for &lit in clause {
            self.bump(lit);
        }
        // To raise the next bump is as good as to lower every score.
        self.bump *= ACTIVITY_GROWTH;
        if self.bump > MAX_ACTIVITY {
            for score in &mut self.scores {
                *score /= self.bump;
            }
            self.bump = 1.0;
        }
    }
}
