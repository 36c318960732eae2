//! The ways in which a constraint can be broken, for a grid that keeps to its houses.

use super::incremental::IncrementalSolver;
use super::limits::MAX_STEPS;
use crate::Error;
use crate::deadline::Deadline;
use crate::encode::Numbering;
use crate::grid::{Digit, DigitSet};
use crate::model::{Automaton, Constraint, Linear, Model, State, Variable};
use crate::sat::{ClauseSink, Lit};
use std::collections::BTreeMap;

/// Literals that, all true, break a constraint.
type Breach = Vec<Lit>;

pub(super) struct Negation<'a> {
    pub solver: &'a mut IncrementalSolver,
    pub cells: &'a Numbering,
    pub model: Model<'a>,
    pub deadline: &'a Deadline,
}

impl Negation<'_> {
    /// A grid breaks the constraint if and only if it allows one of these. Two digits that clash
    /// are a breach of their own, since unit propagation most often refutes that at once.
    pub fn breaches(&mut self, constraint: &Constraint) -> Result<Vec<Breach>, Error> {
        self.deadline.check()?;
        let mut breaches = self.repeats(&constraint.distinct_variables());
        match constraint {
            Constraint::Distinct(_) => {}
            Constraint::Allowed(cell, digits) => {
                breaches.extend(self.outside(*cell, *digits).into_iter().map(|lit| vec![lit]));
            }
            Constraint::Pair([a, b], holds) => {
                for (x, first) in self.cells.literals(*a) {
                    let clashing = self.cells.literals(*b).filter(|&(y, _)| !holds(x, y));
                    breaches.extend(clashing.map(|(_, second)| vec![first, second]));
                }
            }
            Constraint::Linear(sum) => breaches.push(self.refused(&sum.variables(), &adder(sum))?),
            Constraint::OneOfSets(cells, sets) => {
                let strays =
                    |&set| cells.iter().flat_map(|&cell| self.outside(cell, set)).collect();
                let clauses: Vec<Vec<Lit>> = sets.iter().map(strays).collect();
                breaches.push(vec![self.solver.add_selected(clauses)]);
            }
            Constraint::Automaton(cells, automaton) => {
                breaches.push(self.refused(cells, automaton)?)
            }
            Constraint::Connected(_) | Constraint::Partition(_) | Constraint::Runs(_) => {
                return Err(Error::Unsupported(
                    "an audit cannot prove that cells are connected".into(),
                ));
            }
            Constraint::Either(cases) => {
                let each = cases.iter().map(|case| self.some_broken(case));
                breaches.push(each.collect::<Result<_, _>>()?);
            }
        }
        Ok(breaches)
    }

    /// The literals of a cell's other digits.
    pub fn outside(&self, cell: Variable, digits: DigitSet) -> Vec<Lit> {
        let others = self.cells.literals(cell).filter(|&(digit, _)| !digits.contains(digit));
        others.map(|(_, lit)| lit).collect()
    }

    fn repeats(&self, cells: &[Variable]) -> Vec<Breach> {
        let mut breaches = Vec::new();
        for (index, &a) in cells.iter().enumerate() {
            for &b in cells[..index].iter().filter(|&&b| !self.model.share_plain_house(a, b)) {
                let both = |(digit, lit)| vec![lit, self.cells.lit(b, digit)];
                breaches.extend(self.cells.literals(a).map(both));
            }
        }
        breaches
    }

    fn some_broken(&mut self, constraints: &[Constraint]) -> Result<Lit, Error> {
        let mut options = Vec::new();
        for constraint in constraints {
            for breach in self.breaches(constraint)? {
                options.push(self.solver.all_of(breach));
            }
        }
        Ok(self.solver.add_selected([options]))
    }

    /// Every state that the digits can lead to is forced true, so that denying the accepting ones
    /// is exact even where the automaton has a choice of steps.
    fn refused(&mut self, cells: &[Variable], automaton: &Automaton) -> Result<Breach, Error> {
        let candidates = vec![self.model.variables.digits.all(); cells.len()];
        let layers = automaton.unroll(&candidates, MAX_STEPS, self.deadline)?;
        if cells.is_empty() && !(automaton.accepts)(automaton.start) {
            return Ok(Vec::new());
        }
        let start = self.solver.new_variable();
        let mut reached: BTreeMap<State, Lit> = BTreeMap::from([(automaton.start, start)]);
        for (&cell, edges) in cells.iter().zip(layers) {
            let mut next = BTreeMap::new();
            for edge in edges {
                let to = *next.entry(edge.to).or_insert_with(|| self.solver.new_variable());
                let step = [!reached[&edge.from], !self.cells.lit(cell, edge.digit), to];
                self.solver.engine.add_clause(&step);
            }
            reached = next;
        }
        Ok(reached.into_values().map(|accepting| !accepting).chain([start]).collect())
    }
}

/// The automaton whose state is the total so far.
fn adder(sum: &Linear) -> Automaton {
    let weights = Vec::from_iter(sum.terms.iter().map(|&(_, weight)| weight));
    let total = sum.total;
    let step = move |position: usize, so_far: State, digit: Digit, next: &mut Vec<State>| {
        next.push(so_far + weights[position] * i64::from(digit));
    };
    Automaton::new(0, step, move |state| state == total)
}
