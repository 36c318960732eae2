//! The clause database: each clause by its number, and where each literal occurs.

use crate::sat::{ClauseSink, Cnf, Lit};

#[derive(Clone, Default)]
pub(crate) struct Clauses {
    pub(super) all: Cnf,
    /// By variable, the clauses that hold its negative literal, and those that hold its positive.
    occurrences: Vec<[Vec<usize>; 2]>,
}

impl Clauses {
    pub(super) fn holding(&self, lit: Lit) -> &[usize] {
        &self.occurrences[lit.variable()][usize::from(lit.is_positive())]
    }

    /// Those that are in some clause, from the lowest. A numbering may leave gaps.
    pub(super) fn variables(&self) -> impl Iterator<Item = usize> {
        let occurs = |&variable: &usize| self.occurrences[variable].iter().any(|it| !it.is_empty());
        (1..self.occurrences.len()).filter(occurs)
    }
}

impl ClauseSink for Clauses {
    fn add_clause(&mut self, clause: &[Lit]) {
        let number = self.all.len();
        let mut distinct = Vec::new();
        for &lit in clause {
            if self.occurrences.len() <= lit.variable() {
                self.occurrences.resize_with(lit.variable() + 1, Default::default);
            }
            let holding = &mut self.occurrences[lit.variable()][usize::from(lit.is_positive())];
            // A literal that stood twice would be counted twice.
            if holding.last() != Some(&number) {
                holding.push(number);
                distinct.push(lit);
            }
        }
        self.all.add_clause(&distinct);
    }
}
