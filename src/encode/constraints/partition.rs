//! Regions to be found.
//!
//! The formula reasons about pairs: "these two cells are in one region". Labels would make a solver
//! learn each fact once for each label. They are only worked out from the pairs, for the answer.

use super::{Emitted, Encoder};
use crate::encode::theories::region_theory;
use crate::grid::Digit;
use crate::model::{Partition, Variable};
use crate::sat::Lit;

/// For each two cells, the literal that says that they are in one region.
type Together = Vec<Vec<Lit>>;

impl Encoder<'_, '_> {
    pub(super) fn partition(&mut self, partition: &Partition) -> Emitted {
        let together = self.pairs_of(partition);
        let firsts = self.number_regions(partition, &together);
        let pairs = (0..together.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        if !self.builder.is_guarded() {
            let labels = &partition.labels;
            self.gates
                .equalities
                .extend(pairs.map(|(a, b)| ([labels[a], labels[b]], together[a][b])));
            self.regions = Some(partition.labels.clone());
        }
        if let Some(theories) = self.theories.as_mut().filter(|_| !self.builder.is_guarded()) {
            let digits = self.model.variables.digits;
            let holds = |&cell: &Variable| {
                digits.iter().map(|digit| self.numbering.lit(cell, digit)).collect()
            };
            let holds = partition.cells.iter().map(holds).collect();
            theories.push(region_theory(partition, together, holds));
            return Ok(());
        }
        self.keep_digits_apart(partition, &together)?;
        self.make_transitive(partition, &together)?;
        // Each part that hangs together has a first cell, and so a label of its own.
        let all = vec![Lit::TRUE; firsts.len()];
        self.reach_from_roots(
            &all,
            &firsts,
            &partition.neighbours,
            partition.size - 1,
            &|a, b| together[a][b],
        )?;
        for label in 1..=partition.region_count() as Digit {
            let members = Vec::from_iter(
                partition.labels.iter().map(|&cell| self.numbering.lit(cell, label)),
            );
            self.assert_count(&members, partition.size, &|| {
                format!("the size of a part of region {label}")
            })?;
        }
        Ok(())
    }

    /// Cells that are too far apart, or that hold the same digit for sure, need no variable.
    fn pairs_of(&mut self, partition: &Partition) -> Together {
        let Partition { cells, size, .. } = partition;
        let variables = self.model.variables;
        let mut together = vec![vec![Lit::FALSE; cells.len()]; cells.len()];
        let mut near = Vec::new();
        for (a, with_a) in together.iter_mut().enumerate() {
            with_a[a] = Lit::TRUE;
            let distances = partition.distances_from(a).into_iter().enumerate().take(a);
            near.extend(
                distances
                    .filter(|&(_, distance)| distance < *size)
                    .map(|(b, distance)| (distance, b, a)),
            );
        }
        near.sort_unstable();
        for (_, a, b) in near {
            if (self.numbering.domain(cells[a]) | self.numbering.domain(cells[b])).len() > 1 {
                let [first, second] = [cells[a], cells[b]];
                let meaning = || {
                    format!(
                        "{} and {} are in one region",
                        variables.name(first),
                        variables.name(second)
                    )
                };
                // A solver first tries a variable true, and most pairs are apart.
                let lit = !self.builder.new_variable(|| format!("it is false that {}", meaning()));
                together[a][b] = lit;
                together[b][a] = lit;
            }
        }
        together
    }

    fn keep_digits_apart(&mut self, partition: &Partition, together: &Together) -> Emitted {
        for (a, &first) in partition.cells.iter().enumerate() {
            self.builder.size()?;
            for (&second, &same) in partition.cells[..a].iter().zip(&together[a]) {
                if same != Lit::FALSE && !self.all_differ(&[first, second]) {
                    for (digit, lit) in self.numbering.literals(first) {
                        self.builder.clause([!same, !lit, !self.numbering.lit(second, digit)]);
                    }
                }
            }
        }
        Ok(())
    }

    /// Two neighbours are in one region just if they are with the same other cells.
    fn make_transitive(&mut self, partition: &Partition, together: &Together) -> Emitted {
        for (a, around) in partition.neighbours.iter().enumerate() {
            self.builder.size()?;
            for &b in around.iter().filter(|&&b| b < a) {
                let joined = together[a][b];
                for other in (0..together.len()).filter(|&other| other != a && other != b) {
                    let with_a = together[a][other];
                    let with_b = together[b][other];
                    self.builder.clause([!joined, !with_a, with_b]);
                    self.builder.clause([!joined, with_a, !with_b]);
                    self.builder.clause([joined, !with_a, !with_b]);
                }
            }
        }
        Ok(())
    }

    /// The first cell of each region takes the next label, and passes it on to its neighbours in the
    /// region. It returns for each cell whether it is such a first cell.
    fn number_regions(&mut self, partition: &Partition, together: &Together) -> Vec<Lit> {
        let variables = self.model.variables;
        let count = partition.region_count();
        let mut firsts = Vec::new();
        // For each number from 0, whether at least so many regions have begun before this cell.
        let mut begun = vec![Lit::FALSE; count + 2];
        begun[0] = Lit::TRUE;
        for (cell, &label) in partition.labels.iter().enumerate() {
            let name = || variables.name(partition.cells[cell]);
            let first = !self.any(together[cell][..cell].to_vec(), || {
                format!("the region of {} begins before it", name())
            });
            for number in (1..=count + 1).rev() {
                let has_label = if number <= count {
                    self.numbering.lit(label, number as Digit)
                } else {
                    Lit::FALSE
                };
                self.builder.clause([!first, !begun[number - 1], begun[number], has_label]);
                if number <= count {
                    let meaning = || format!("at least {number} regions have begun by {}", name());
                    let begins_here = self.both(first, begun[number - 1], meaning);
                    begun[number] = self.any(vec![begun[number], begins_here], meaning);
                    self.builder.implies(has_label, [begun[number]]);
                }
            }
            for &other in partition.neighbours[cell].iter().filter(|&&other| other < cell) {
                let labels = [label, partition.labels[other]];
                for digit in
                    (self.numbering.domain(labels[0]) | self.numbering.domain(labels[1])).iter()
                {
                    let [here, there] = labels.map(|label| self.numbering.lit(label, digit));
                    self.builder.clause([!together[cell][other], !here, there]);
                    self.builder.clause([!together[cell][other], here, !there]);
                    self.builder.clause([together[cell][other], !here, !there]);
                }
            }
            firsts.push(first);
        }
        self.builder.clause([begun[count]]);
        firsts
    }
}
