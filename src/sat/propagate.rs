//! Unit propagation and failed-literal probing on bare clauses, to measure an encoding's strength.

use super::{Cnf, Lit};
use crate::deadline::Deadline;

/// An assignment to a formula, kept closed under unit propagation.
pub(crate) struct UnitPropagator<'a> {
    formula: &'a Cnf,
    /// The clauses that hold each literal are `occurrences[starts[slot]..starts[slot + 1]]`.
    occurrences: Vec<u32>,
    starts: Vec<u32>,
    is_true: Vec<bool>,
    trail: Vec<Lit>,
}

fn slot(lit: Lit) -> usize {
    2 * lit.variable() + usize::from(lit.is_positive())
}

impl<'a> UnitPropagator<'a> {
    /// Propagates the formula's units. `None` means that they refute it.
    pub fn new(formula: &'a Cnf) -> Option<Self> {
        let slots = 2 * formula.variables() + 2;
        let mut starts = vec![0; slots + 1];
        for &lit in &formula.literals {
            starts[slot(lit)] += 1;
        }
        for slot in 1..=slots {
            starts[slot] += starts[slot - 1];
        }
        let mut occurrences = vec![0; formula.literals.len()];
        for (index, clause) in formula.clauses().enumerate() {
            for &lit in clause {
                starts[slot(lit)] -= 1;
                occurrences[starts[slot(lit)] as usize] = index as u32;
            }
        }
        let mut propagator = UnitPropagator {
            formula,
            occurrences,
            starts,
            is_true: vec![false; slots],
            trail: Vec::new(),
        };
        let mut short = formula.clauses().filter(|clause| clause.len() < 2);
        short
            .all(|unit| unit.first().is_some_and(|&lit| propagator.assign(lit)))
            .then_some(propagator)
    }

    /// Whether these variables all have values.
    pub fn has_assigned(&self, mut variables: impl Iterator<Item = usize>) -> bool {
        variables.all(|variable| variable <= self.formula.variables() && self.is_assigned(variable))
    }

    /// Tries each literal, and keeps its negation when it fails, until none does or time is up.
    /// `false` means that the formula is refuted.
    pub fn probe(&mut self, deadline: &Deadline) -> bool {
        loop {
            let settled = self.trail.len();
            // A literal that follows from one that did not fail cannot fail either.
            let mut is_harmless = vec![false; self.is_true.len()];
            let positives = (1..=self.formula.variables()).map(Lit::positive);
            for lit in positives.flat_map(|lit| [lit, !lit]) {
                if self.is_assigned(lit.variable()) || is_harmless[slot(lit)] {
                    continue;
                } else if deadline.has_passed() {
                    return true;
                }
                let mark = self.trail.len();
                let holds = self.assign(lit);
                for implied in self.trail.drain(mark..) {
                    self.is_true[slot(implied)] = false;
                    is_harmless[slot(implied)] |= holds;
                }
                if !holds && !self.assign(!lit) {
                    return false;
                }
            }
            if self.trail.len() == settled {
                return true;
            }
        }
    }

    /// Asks a question while the literals are true, with all that follows. It is `None` if
    /// that leads to a conflict.
    pub fn supposing<T>(&mut self, lits: &[Lit], ask: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let mark = self.trail.len();
        let answer = lits.iter().all(|&lit| self.assign(lit)).then(|| ask(self));
        for implied in self.trail.drain(mark..) {
            self.is_true[slot(implied)] = false;
        }
        answer
    }

    fn is_assigned(&self, variable: usize) -> bool {
        self.is_true[2 * variable] || self.is_true[2 * variable + 1]
    }

    /// Makes the literal true, with all that follows. `false` means a conflict.
    fn assign(&mut self, lit: Lit) -> bool {
        if self.is_assigned(lit.variable()) {
            return self.is_true[slot(lit)];
        }
        let mut next = self.trail.len();
        self.is_true[slot(lit)] = true;
        self.trail.push(lit);
        while let Some(&assigned) = self.trail.get(next) {
            next += 1;
            let falsified = slot(!assigned);
            let range = self.starts[falsified] as usize..self.starts[falsified + 1] as usize;
            for &index in &self.occurrences[range] {
                let clause = self.formula.clause(index as usize);
                let mut possible = clause.iter().filter(|&&lit| !self.is_true[slot(!lit)]);
                match (possible.next(), possible.next()) {
                    (None, _) => return false,
                    (Some(&unit), None) if !self.is_true[slot(unit)] => {
                        self.is_true[slot(unit)] = true;
                        self.trail.push(unit);
                    }
                    _ => {}
                }
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sat::ClauseSink;

    fn formula(clauses: &[&[i32]]) -> Cnf {
        let mut formula = Cnf::default();
        for clause in clauses {
            formula.add_clause(&clause.iter().map(|&number| Lit(number)).collect::<Vec<_>>());
        }
        formula
    }

    #[test]
    fn probing_finds_what_propagation_cannot() {
        let formula = formula(&[&[1], &[-1, 2, 3], &[2, -3], &[-2, 3]]);
        let mut propagator = UnitPropagator::new(&formula).unwrap();
        assert!(propagator.has_assigned(1..=1) && !propagator.has_assigned(1..=2));
        assert!(propagator.probe(&Deadline::NEVER) && propagator.has_assigned(1..=3));
    }

    #[test]
    fn refutations_are_reported() {
        assert!(UnitPropagator::new(&formula(&[&[1], &[-1, 2], &[-1, -2]])).is_none());
        let square = formula(&[&[1, 2], &[1, -2], &[-1, 2], &[-1, -2]]);
        assert!(!UnitPropagator::new(&square).unwrap().probe(&Deadline::NEVER));
    }
}
