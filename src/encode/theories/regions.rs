//! Each region is connected, has its size, and holds every digit if it has a cell for each.
//!
//! The clauses make "in one region" an equivalence. This looks at a region from one of its cells,
//! its anchor: the cells that are with the anchor, and those that still may be.

use crate::grid::BitSet;
use crate::model::Partition;
use crate::sat::{Lemmas, Lit, Theory, Values};

/// `together` has the literal for each two cells, and `holds` that for each cell and digit.
pub(in crate::encode) fn region_theory(
    partition: &Partition,
    together: Vec<Vec<Lit>>,
    holds: Vec<Vec<Lit>>,
    selectors: Vec<Lit>,
) -> Box<dyn Theory> {
    if together.len() <= BitSet::<2>::CAPACITY {
        Box::new(RegionTheory::<2>::new(partition, together, holds, selectors))
    } else {
        Box::new(RegionTheory::<4>::new(partition, together, holds, selectors))
    }
}

struct RegionTheory<const WORDS: usize> {
    size: usize,
    neighbours: Vec<BitSet<WORDS>>,
    together: Vec<Vec<Lit>>,
    holds: Vec<Vec<Lit>>,
    /// It holds only if all of these are true.
    selectors: Vec<Lit>,
    /// For each digit that every region needs, the cells that may still hold it.
    places: Vec<BitSet<WORDS>>,
    /// For each anchor, what its region and the digits were like when nothing more followed.
    settled: Vec<Option<(View<WORDS>, Vec<BitSet<WORDS>>)>>,
    reason: Vec<Lit>,
    has_implied: bool,
}

/// A region, as one of its cells sees it.
#[derive(Clone, Copy, PartialEq)]
struct View<const WORDS: usize> {
    anchor: usize,
    inside: BitSet<WORDS>,
    /// Those inside, and those that may yet be.
    possible: BitSet<WORDS>,
}

impl<const WORDS: usize> Theory for RegionTheory<WORDS> {
    fn watched(&self) -> Vec<Lit> {
        [self.together.concat(), self.holds.concat(), self.selectors.clone()].concat()
    }

    fn propagate(&mut self, values: &Values, lemmas: &mut Lemmas) -> u64 {
        if !self.selectors.iter().all(|&lit| values.is_true(lit)) {
            return 0;
        }
        for (digit, places) in self.places.iter_mut().enumerate() {
            *places = (0..self.holds.len())
                .filter(|&cell| !values.is_false(self.holds[cell][digit]))
                .collect();
        }
        self.has_implied = false;
        let mut work = 5;
        let mut covered = BitSet::<WORDS>::EMPTY;
        for anchor in 0..self.together.len() {
            if covered.contains(anchor) {
                continue;
            }
            let mut view = View { anchor, inside: BitSet::EMPTY, possible: BitSet::EMPTY };
            for (cell, &lit) in self.together[anchor].iter().enumerate() {
                if !values.is_false(lit) {
                    view.possible.insert(cell);
                    if values.is_true(lit) {
                        view.inside.insert(cell);
                    }
                }
            }
            covered |= view.inside;
            work += 2;
            let is_same = |(old, places): &(View<WORDS>, Vec<BitSet<WORDS>>)| {
                *old == view
                    && places
                        .iter()
                        .zip(&self.places)
                        .all(|(&old, &new)| ((old - new) & view.possible).is_empty())
            };
            if self.settled[anchor].as_ref().is_some_and(is_same) {
                continue;
            }
            work += 3;
            let had_implied = std::mem::take(&mut self.has_implied);
            self.look_at(view, values, lemmas);
            if !self.has_implied {
                let (old, places) = self.settled[anchor].get_or_insert_with(|| (view, Vec::new()));
                *old = view;
                places.clone_from(&self.places);
            }
            self.has_implied |= had_implied;
        }
        work
    }
}

impl<const WORDS: usize> RegionTheory<WORDS> {
    fn new(
        partition: &Partition,
        together: Vec<Vec<Lit>>,
        holds: Vec<Vec<Lit>>,
        selectors: Vec<Lit>,
    ) -> Self {
        let needed_digits = if holds[0].len() == partition.size { partition.size } else { 0 };
        RegionTheory {
            size: partition.size,
            neighbours: partition.neighbours.iter().map(|around| BitSet::of(around)).collect(),
            places: vec![BitSet::EMPTY; needed_digits],
            settled: vec![None; together.len()],
            reason: Vec::new(),
            has_implied: false,
            together,
            holds,
            selectors,
        }
    }

    fn around(&self, cells: BitSet<WORDS>) -> BitSet<WORDS> {
        cells.iter().fold(BitSet::EMPTY, |around, cell| around | self.neighbours[cell])
    }

    /// Says that, if the cells `inside` are with the anchor and those `outside` are not, and the rest
    /// of the reason holds, then so do these literals.
    fn imply(
        &mut self,
        lits: &[Lit],
        anchor: usize,
        [inside, outside]: [BitSet<WORDS>; 2],
        lemmas: &mut Lemmas,
    ) {
        let with_anchor = &self.together[anchor];
        self.reason.extend(inside.iter().map(|cell| with_anchor[cell]));
        self.reason.extend(outside.iter().map(|cell| !with_anchor[cell]));
        self.reason.extend(&self.selectors);
        lemmas.imply_all(lits, &self.reason);
        self.reason.clear();
        self.has_implied = true;
    }

    fn with(&self, anchor: usize, cells: BitSet<WORDS>) -> Vec<Lit> {
        cells.iter().map(|cell| self.together[anchor][cell]).collect()
    }

    fn look_at(&mut self, view: View<WORDS>, values: &Values, lemmas: &mut Lemmas) {
        let View { anchor, inside, possible } = view;
        let none = BitSet::EMPTY;
        let Some(room) = self.size.checked_sub(inside.len()) else {
            return self.imply(&[Lit::FALSE], anchor, [inside, none], lemmas);
        };
        // What a path from the anchor can reach with no more new cells than there is room for.
        let mut reached = BitSet::single(anchor);
        let mut fresh = reached;
        let mut border = none;
        let mut walls = none;
        let mut core = none;
        for step in 0..=room {
            while !fresh.is_empty() {
                border |= self.around(fresh);
                fresh = (border & inside) - reached;
                reached |= fresh;
            }
            if step == 0 {
                core = reached;
            }
            if step < room {
                walls = border - possible;
                fresh = (border & possible) - reached;
                reached |= fresh;
            }
        }
        let is_walled_in = ((border & possible) - reached).is_empty();
        if is_walled_in {
            walls = border - possible;
        }
        if reached != possible {
            let apart =
                Vec::from_iter(self.with(anchor, possible - reached).into_iter().map(|lit| !lit));
            return self.imply(
                &apart,
                anchor,
                [if is_walled_in { none } else { inside }, walls],
                lemmas,
            );
        }
        // The region lies within the walls around all that is possible.
        let walls = border - possible;
        if possible.len() < self.size {
            return self.imply(&[Lit::FALSE], anchor, [none, walls], lemmas);
        } else if possible.len() == self.size && room > 0 {
            return self.imply(
                &self.with(anchor, possible - inside),
                anchor,
                [none, walls],
                lemmas,
            );
        }
        let next_to_core = self.around(core) - core;
        if room > 0 && (next_to_core & possible).len() == 1 {
            let exit = self.with(anchor, next_to_core & possible);
            return self.imply(&exit, anchor, [none, next_to_core - possible], lemmas);
        }
        for digit in 0..self.places.len() {
            let places = self.places[digit] & possible;
            let needs = match places.iter().next() {
                _ if places.len() > 1 => continue,
                None => [Lit::FALSE; 2],
                Some(only) => [self.holds[only][digit], self.together[anchor][only]],
            };
            if !needs.iter().all(|&lit| values.is_true(lit)) {
                self.reason.extend((possible - places).iter().map(|cell| !self.holds[cell][digit]));
                self.imply(&needs, anchor, [none, walls], lemmas);
            }
        }
    }
}
