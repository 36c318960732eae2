//! Regions that are to be found, and the clues that count their cells.

use super::connected::{AreaBounds, AreaPropagator, Graph};
use super::domains::{DigitCensus, Domain, MAX_DIGITS, each_digit, has_several, if_single};
use crate::grid::BitSet;
use crate::model::{Partition, Runs, Variable};

pub(super) struct PartitionPropagator<const NODES: usize> {
    cells: Vec<usize>,
    labels: Vec<usize>,
    graph: Graph<NODES>,
    size: usize,
    region_count: usize,
}

impl<const NODES: usize> PartitionPropagator<NODES> {
    pub fn new(partition: &Partition) -> Self {
        PartitionPropagator {
            cells: Variable::indices(&partition.cells),
            labels: Variable::indices(&partition.labels),
            graph: Graph::new(&partition.neighbours),
            size: partition.size,
            region_count: partition.region_count(),
        }
    }

    /// It gives the first node that the region may have, unless there can be no such region.
    fn narrow_region(&self, domains: &mut [Domain], label: Domain) -> Option<usize> {
        let mut before = AreaBounds { certain: BitSet::EMPTY, possible: BitSet::EMPTY };
        for (node, &variable) in self.labels.iter().enumerate() {
            if domains[variable] & label != 0 {
                before.possible.insert(node);
                if domains[variable] == label {
                    before.certain.insert(node);
                }
            }
        }
        let mut placed = DigitCensus::default();
        for node in before.certain.iter() {
            placed.add(if_single(domains[self.cells[node]]));
        }
        if placed.twice != 0 {
            return None;
        }
        let has_new_digit = |&node: &usize| domains[self.cells[node]] & !placed.once != 0;
        let joining = (before.possible - before.certain).iter().filter(has_new_digit).collect();
        let area = AreaBounds { possible: before.certain | joining, ..before };
        let mut area = self.graph.tighten(area, Some(self.size))?;
        for node in before.certain.iter() {
            if has_several(domains[self.cells[node]]) {
                domains[self.cells[node]] &= !placed.once;
            }
        }
        area.certain |= self.place_hidden(domains, area.possible, placed.once)?;
        for node in (area.certain - before.certain).iter() {
            domains[self.labels[node]] &= label;
        }
        for node in (before.possible - area.possible).iter() {
            domains[self.labels[node]] &= !label;
        }
        area.possible.iter().next()
    }

    /// A region with no digit to spare needs the last place of each. It gives those places.
    fn place_hidden(
        &self,
        domains: &mut [Domain],
        possible: BitSet<NODES>,
        placed: Domain,
    ) -> Option<BitSet<NODES>> {
        let mut census = DigitCensus::default();
        for node in possible.iter() {
            census.add(domains[self.cells[node]]);
        }
        let spare = (census.once.count_ones() as usize).checked_sub(self.size)?;
        let hidden = census.once & !census.twice & !placed;
        let mut places = BitSet::EMPTY;
        if spare == 0 && hidden != 0 {
            for node in possible.iter() {
                let digits = &mut domains[self.cells[node]];
                if *digits & hidden != 0 {
                    *digits = if_single(*digits & hidden);
                    places.insert(node);
                }
            }
        }
        Some(places)
    }
}

impl<const NODES: usize> AreaPropagator for PartitionPropagator<NODES> {
    fn propagate(&self, domains: &mut [Domain]) -> bool {
        if self.region_count > MAX_DIGITS {
            return false;
        }
        let mut so_far = 0;
        for region in 0..self.region_count {
            let label = 1 << region;
            so_far |= label;
            let Some(first) = self.narrow_region(domains, label) else { return false };
            // Later regions start after this one does, and none comes after the last.
            let is_last = region + 1 == self.region_count;
            for &variable in if is_last { &self.labels } else { &self.labels[..=first] } {
                domains[variable] &= so_far;
            }
        }
        true
    }
}

pub(super) struct RunsPropagator {
    count: usize,
    offset: i64,
    anchor: usize,
    arms: Vec<Vec<usize>>,
}

/// The shortest and the longest that the run of a label along an arm can be.
fn run_bounds(domains: &[Domain], arm: &[usize], label: Domain) -> (i64, i64) {
    let shortest = arm.iter().take_while(|&&variable| domains[variable] == label).count();
    let more = arm[shortest..].iter().take_while(|&&variable| domains[variable] & label != 0);
    (shortest as i64, (shortest + more.count()) as i64)
}

impl RunsPropagator {
    pub fn new(runs: &Runs) -> Self {
        RunsPropagator {
            count: runs.count.index(),
            offset: runs.offset,
            anchor: runs.anchor.index(),
            arms: runs.arms.iter().map(|arm| Variable::indices(arm)).collect(),
        }
    }

    fn total_bounds(&self, domains: &[Domain], label: Domain) -> (i64, i64) {
        let bounds = self.arms.iter().map(|arm| run_bounds(domains, arm, label));
        bounds.fold((0, 0), |(least, most), (shortest, longest)| (least + shortest, most + longest))
    }

    /// The length that one digit of the count stands for.
    fn length(&self, digit: Domain) -> i64 {
        i64::from(digit.trailing_zeros()) + 1 + self.offset
    }

    /// Each run must make up what the others cannot, and stop where they leave it no more.
    fn bound_arms(&self, domains: &mut [Domain], label: Domain, counts: Domain) {
        let (least, most) = self.total_bounds(domains, label);
        let lengths = each_digit(counts).map(|digit| self.length(digit));
        let (fall, rise) = lengths.fold((0, 0), |(fall, rise), length| {
            (i64::max(fall, most - length), i64::max(rise, length - least))
        });
        // Arms may share variables, so all the bounds are taken before any is acted on.
        let bounds = Vec::from_iter(self.arms.iter().map(|arm| run_bounds(domains, arm, label)));
        for (arm, (shortest, longest)) in self.arms.iter().zip(bounds) {
            let at_least = shortest.max(longest - fall);
            for &variable in &arm[..at_least as usize] {
                domains[variable] &= label;
            }
            if at_least == shortest + rise && at_least < longest {
                domains[arm[at_least as usize]] &= !label;
            }
        }
    }
}

impl AreaPropagator for RunsPropagator {
    fn propagate(&self, domains: &mut [Domain]) -> bool {
        let mut labels = 0;
        let mut counts = 0;
        for label in each_digit(domains[self.anchor]) {
            let (least, most) = self.total_bounds(domains, label);
            for digit in each_digit(domains[self.count]) {
                if (least..=most).contains(&self.length(digit)) {
                    labels |= label;
                    counts |= digit;
                }
            }
        }
        if labels.is_power_of_two() {
            self.bound_arms(domains, labels, counts);
        }
        domains[self.anchor] &= labels;
        domains[self.count] &= counts;
        labels != 0
    }
}
