//! What follows from the outline of one region to be found, as one of its cells sees it.
//!
//! A wall is a cell that is known not to be in the region. Since a region is connected, it lies
//! within the walls around its anchor, and so those walls are the reason for most of what follows.

use super::regions::Regions;
use crate::grid::BitSet;
use crate::sat::{Lemmas, Lit};

pub(super) struct Outline<'a, const WORDS: usize> {
    pub regions: &'a Regions<WORDS>,
    pub anchor: usize,
}

impl<const WORDS: usize> Outline<'_, WORDS> {
    fn around(&self, cells: BitSet<WORDS>) -> BitSet<WORDS> {
        cells.iter().fold(BitSet::EMPTY, |around, cell| around | self.regions.neighbours[cell])
    }

    /// That the cells `with` are in the region, and that those `apart` are not.
    fn lits(&self, with: BitSet<WORDS>, apart: BitSet<WORDS>) -> Vec<Lit> {
        let together = &self.regions.together[self.anchor];
        with.iter()
            .map(|cell| together[cell])
            .chain(apart.iter().map(|cell| !together[cell]))
            .collect()
    }

    /// Holds the region to its size, and keeps it connected. It tells whether anything followed.
    pub fn keep_shape(&self, lemmas: &mut Lemmas) -> bool {
        let size = self.regions.size;
        let inside = self.regions.inside[self.anchor];
        let possible = self.regions.possible[self.anchor];
        let none = BitSet::EMPTY;
        let Some(room) = size.checked_sub(inside.len()) else {
            lemmas.imply(Lit::FALSE, &self.lits(inside, none));
            return true;
        };
        // A path from the anchor passes any number of cells that are inside, and `room` others at most.
        let mut reached = none;
        let mut border = none;
        let mut walls = none;
        let mut exits = none;
        let mut fresh = BitSet::single(self.anchor);
        for step in 0..=room {
            while !fresh.is_empty() {
                reached |= fresh;
                border |= self.around(fresh);
                fresh = (border & inside) - reached;
            }
            if step == 0 {
                exits = border - reached;
            }
            fresh = (border & possible) - reached;
            if step < room || fresh.is_empty() {
                walls = border - possible;
            }
        }
        let (implied, reason) = if reached != possible {
            let is_short_of_room = !fresh.is_empty();
            (
                self.lits(none, possible - reached),
                self.lits(if is_short_of_room { inside } else { none }, walls),
            )
        } else if room == 0 {
            return false;
        } else if possible.len() < size {
            (vec![Lit::FALSE], self.lits(none, walls))
        } else if possible.len() == size {
            (self.lits(possible - inside, none), self.lits(none, walls))
        } else if (exits & possible).len() == 1 {
            (self.lits(exits & possible, none), self.lits(none, exits - possible))
        } else {
            return false;
        };
        lemmas.imply_all(&implied, &reason);
        true
    }

    /// A region with a cell for each digit needs a place for each.
    pub fn keep_digits(&self, lemmas: &mut Lemmas) {
        let Regions { size, together, holds, inside, places, placed, .. } = self.regions;
        let possible = self.regions.possible[self.anchor];
        for digit in (0..places.len()).filter(|_| places.len() == *size) {
            let open = places[digit] & possible;
            let mut cells = open.iter();
            let needs = match (cells.next(), cells.next()) {
                _ if !(placed[digit] & inside[self.anchor]).is_empty() => continue,
                (_, Some(_)) => continue,
                (None, None) => [Lit::FALSE; 2],
                (Some(only), None) => [holds[only][digit], together[self.anchor][only]],
            };
            let mut reason = self.lits(BitSet::EMPTY, self.around(possible) - possible);
            reason.extend((possible - open).iter().map(|cell| !holds[cell][digit]));
            lemmas.imply_all(&needs, &reason);
        }
    }
}
