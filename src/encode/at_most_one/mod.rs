//! Ways to say that at most one of some literals is true.

mod bimander;
mod binary;
mod commander;
mod ladder;
mod pairwise;
mod product;
mod sequential;
mod totalizer;

use super::Builder;
use super::encoding::{Families, GroupSize};
use crate::sat::Lit;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Method {
    #[default]
    Pairwise,
    Sequential,
    Commander,
    Product,
    Binary,
    Bimander,
    Ladder,
    Totalizer,
}

/// A method, with the size of its groups if it has any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Style {
    pub method: Method,
    /// At least 2.
    pub group_size: usize,
}

impl From<Method> for Style {
    fn from(method: Method) -> Style {
        Style { method, group_size: 3 }
    }
}

impl Style {
    /// This style, but for what the family chooses for itself.
    pub fn for_family(self, families: Families) -> Style {
        Style {
            method: families.method.unwrap_or(self.method),
            group_size: families.group_size.map_or(self.group_size, |GroupSize(size)| size),
        }
    }

    /// There must be at least two literals.
    pub fn emit(self, builder: &mut Builder, lits: &[Lit]) {
        match self.method {
            Method::Pairwise => pairwise::emit(builder, lits),
            Method::Sequential => sequential::emit(builder, lits),
            Method::Commander => commander::emit(builder, lits, self.group_size),
            Method::Product => product::emit(builder, lits),
            Method::Binary => binary::emit(builder, lits),
            Method::Bimander => bimander::emit(builder, lits, self.group_size),
            Method::Ladder => ladder::emit(builder, lits),
            Method::Totalizer => totalizer::emit(builder, lits),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Method::*;
    use super::*;
    use crate::deadline::Deadline;
    use crate::sat::{Answer, Discard, Engine, Varisat};

    /// Each method, with its clauses and auxiliary variables for nine literals.
    const METHODS: [(Method, u64, usize); 8] = [
        (Pairwise, 36, 0),
        (Sequential, 23, 8),
        (Commander, 21, 3),
        (Product, 24, 6),
        (Binary, 36, 4),
        (Bimander, 27, 2),
        (Ladder, 34, 9),
        (Totalizer, 32, 16),
    ];

    fn inputs(count: usize) -> Vec<Lit> {
        (1..=count).map(Lit::positive).collect()
    }

    #[test]
    fn sizes_are_as_published() {
        for (method, clauses, auxiliaries) in METHODS {
            let mut sink = Discard;
            let mut builder = Builder::new(&mut sink, 9, method.into(), &Deadline::NEVER);
            Style::from(method).emit(&mut builder, &inputs(9));
            let size = builder.size().unwrap();
            assert_eq!((size.clauses, size.variables - 9), (clauses, auxiliaries), "{method:?}");
        }
    }

    /// Checks each row of a truth table, given as the bits that are true.
    fn check(count: usize, rows: impl Iterator<Item = u64> + Clone) {
        let resized = [2, 4, 7]
            .map(|size| [Commander, Bimander].map(|method| Style { method, group_size: size }));
        for method in METHODS
            .map(|(method, ..)| method.into())
            .into_iter()
            .chain(resized.into_iter().flatten())
        {
            let lits = inputs(count);
            let mut solver = Varisat::new(&Deadline::NEVER);
            method.emit(&mut Builder::new(&mut solver, count, method, &Deadline::NEVER), &lits);
            for row in rows.clone() {
                let values: Vec<Lit> = (0..count)
                    .map(|i| if row >> i & 1 == 1 { lits[i] } else { !lits[i] })
                    .collect();
                let admitted = solver.solve(&values).unwrap() != Answer::Unsatisfiable;
                assert_eq!(admitted, row.count_ones() <= 1, "{method:?}, {row:0count$b}");
            }
        }
    }

    #[test]
    fn every_truth_table_up_to_twelve_literals_is_right() {
        for count in 2..=12 {
            check(count, 0..1 << count);
        }
    }

    #[test]
    fn every_pair_is_excluded_where_methods_recurse() {
        check(50, (0..50).flat_map(|a| (0..=a).map(move |b| 1 << a | 1 << b)));
    }
}
