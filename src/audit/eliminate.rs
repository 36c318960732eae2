//! What a cluster says of the cells alone, found by resolving its auxiliary variables away (Davis
//! and Putnam 1960). Triads, for one, come to the clauses of the textbook.

use super::formula::{AuditedFormula, Meaning, in_order};
use super::limits::{MAX_RESOLVENTS, MAX_SUBSUMERS, RESOLVENTS_FOR_A_CLAUSE};
use crate::deadline::{Deadline, TimedOut};
use crate::grid::{Candidates, DigitSet};
use crate::sat::Lit;
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashMap};

/// Eliminates variables, and drops each resolvent that plainly holds in every solution.
pub(super) struct Eliminator<'a> {
    formula: &'a AuditedFormula<'a>,
    candidates: Candidates,
}

impl<'a> Eliminator<'a> {
    pub fn new(formula: &'a AuditedFormula<'a>) -> Self {
        Eliminator { formula, candidates: formula.puzzle.candidates() }
    }

    /// Whether the clause is false only if a cell has no digit, or a house has a digit twice or
    /// no place for one.
    pub fn is_plainly_true(&self, clause: &[Lit]) -> bool {
        let mut denial = self.formula.denial(clause);
        denial.sort_unstable_by_key(|meaning| meaning.cell);
        // The digits that are left to each of its cells, if it is false.
        let mut left = Vec::new();
        for of_cell in denial.chunk_by(|a, b| a.cell == b.cell) {
            let cell = of_cell[0].cell;
            let digits = of_cell.iter().fold(self.candidates[cell], |all, it| all & it.digits);
            left.push(Meaning { cell, digits });
        }
        let houses = self.formula.puzzle.rules().houses();
        let clashes = |index: usize| {
            let Meaning { cell, digits } = left[index];
            let is_twin = |other: &Meaning| {
                other.digits == digits && houses.share_plain_house(cell, other.cell)
            };
            digits.is_empty() || digits.len() == 1 && left[..index].iter().any(is_twin)
        };
        let lacks_a_digit = |house: usize| {
            let mut possible = DigitSet::EMPTY;
            for &cell in &houses.plain()[house] {
                let place = left.binary_search_by_key(&cell, |meaning| meaning.cell);
                possible |= place.map_or(self.candidates[cell], |place| left[place].digits);
            }
            possible.len() < houses.shape().digit_count()
        };
        (0..left.len()).any(clashes)
            || left.len() > 2 && houses.plain_of(left[0].cell).any(lacks_a_digit)
    }

    /// Clauses on the cells that a solution satisfies just if it suits the cluster, less those that
    /// are plainly true. It is `None` if they take too long to find.
    pub fn projection(
        &self,
        cluster: &[usize],
        deadline: &Deadline,
    ) -> Result<Option<BTreeSet<Vec<Lit>>>, TimedOut> {
        let mut store = ClauseStore::default();
        for &index in cluster {
            store.add(self, self.formula.clauses.clause(index).to_vec());
        }
        let mut resolvents_left = MAX_RESOLVENTS.min(RESOLVENTS_FOR_A_CLAUSE * cluster.len());
        let mut queue: BinaryHeap<_> =
            store.occurrences.keys().map(|&lit| store.entry(lit)).collect();
        while let Some(entry @ Reverse((cost, pivot))) = queue.pop() {
            if entry != store.entry(pivot) {
                queue.push(store.entry(pivot));
                continue;
            }
            let Some(left) = resolvents_left.checked_sub(cost) else { return Ok(None) };
            resolvents_left = left;
            let negative = store.take(!pivot);
            for first in store.take(pivot) {
                deadline.check()?;
                for second in &negative {
                    let lits = first.iter().chain(second).copied();
                    let resolvent = in_order(lits.filter(|lit| lit.variable() != pivot.variable()));
                    store.add(self, resolvent);
                }
            }
        }
        Ok(Some(store.projection))
    }
}

#[derive(Default)]
struct ClauseStore {
    /// Those with auxiliary variables. One that is resolved away is left empty.
    clauses: Vec<Vec<Lit>>,
    /// The clauses that each auxiliary literal is in.
    occurrences: HashMap<Lit, BTreeSet<usize>>,
    projection: BTreeSet<Vec<Lit>>,
}

impl ClauseStore {
    fn add(&mut self, eliminator: &Eliminator, clause: Vec<Lit>) {
        let is_tautology = clause.windows(2).any(|pair| pair[0] == !pair[1]);
        if is_tautology || eliminator.is_plainly_true(&clause) || self.subsumes(&clause) {
            return;
        }
        let auxiliaries =
            || clause.iter().filter(|lit| eliminator.formula.is_auxiliary(lit.variable()));
        for &lit in auxiliaries() {
            self.occurrences.entry(lit).or_default().insert(self.clauses.len());
        }
        if auxiliaries().next().is_some() {
            self.clauses.push(clause);
        } else {
            self.projection.insert(clause);
        }
    }

    /// Only the latest clauses with a literal are looked at, so that one in very many clauses is cheap.
    fn subsumes(&self, clause: &[Lit]) -> bool {
        let occurrences = clause.iter().filter_map(|lit| self.occurrences.get(lit));
        let mut recent =
            occurrences.flat_map(|occurrences| occurrences.iter().rev().take(MAX_SUBSUMERS));
        recent.any(|&index| self.clauses[index].iter().all(|lit| clause.contains(lit)))
    }

    /// A variable's place in the queue: that with the fewest resolvents goes first.
    fn entry(&self, lit: Lit) -> Reverse<(usize, Lit)> {
        let count = |lit| self.occurrences.get(&lit).map_or(0, BTreeSet::len);
        Reverse((count(lit) * count(!lit), Lit::positive(lit.variable())))
    }

    /// Removes the clauses that have a literal.
    fn take(&mut self, lit: Lit) -> Vec<Vec<Lit>> {
        let mut taken = Vec::new();
        for index in self.occurrences.remove(&lit).unwrap_or_default() {
            let clause = std::mem::take(&mut self.clauses[index]);
            for other in &clause {
                if let Some(occurrences) = self.occurrences.get_mut(other) {
                    occurrences.remove(&index);
                }
            }
            taken.push(clause);
        }
        taken
    }
}
