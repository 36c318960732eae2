//! Singles and locked candidates on bit sets, to shrink a puzzle before it is encoded
//! (Kwon and Jain 2006).

use crate::deadline::Deadline;
use crate::grid::{Bits, Candidates, DigitSet};
use crate::model::Houses;

/// Why presolve stopped short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Contradiction,
    TimedOut,
}

/// Removes candidates until neither singles nor locked candidates remove more.
pub(crate) fn presolve(
    houses: &Houses,
    candidates: &mut Candidates,
    deadline: &Deadline,
) -> Result<(), Halt> {
    presolve_with(Pairs::Ignored, houses, candidates, deadline)
}

/// Whether naked and hidden pairs are sought as well.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pairs {
    Ignored,
    Sought,
}

pub(crate) fn presolve_with(
    pairs: Pairs,
    houses: &Houses,
    candidates: &mut Candidates,
    deadline: &Deadline,
) -> Result<(), Halt> {
    match houses.digit_count() {
        ..=64 => run::<u64>(pairs, houses, candidates, deadline),
        _ => run::<DigitSet>(pairs, houses, candidates, deadline),
    }
}

fn run<B: Bits>(
    pairs: Pairs,
    houses: &Houses,
    candidates: &mut Candidates,
    deadline: &Deadline,
) -> Result<(), Halt> {
    // Other variables are in no house, and may have more digits than `B` has bits.
    let candidates = &mut candidates[..houses.shape().cell_count()];
    let mut presolver = Presolver {
        houses,
        all: B::narrow(DigitSet::up_to(houses.digit_count())),
        cells: candidates.iter().map(|&set| B::narrow(set)).collect(),
        is_dirty: vec![true; houses.all().len()],
    };
    presolver.propagate(pairs, deadline)?;
    for (set, bits) in candidates.iter_mut().zip(presolver.cells) {
        *set = bits.widen();
    }
    Ok(())
}

struct Presolver<'a, B> {
    houses: &'a Houses,
    all: B,
    cells: Vec<B>,
    /// For each house, whether a cell has changed since its singles were last sought.
    is_dirty: Vec<bool>,
}

/// The digits met at least once, and at least twice, in a run of sets.
#[derive(Clone, Copy)]
pub(crate) struct Occurrences<B> {
    pub once: B,
    pub twice: B,
}

impl<B: Bits> Occurrences<B> {
    pub fn of(sets: impl Iterator<Item = B>) -> Self {
        sets.fold(Occurrences { once: B::NONE, twice: B::NONE }, |met, set| Occurrences {
            once: met.once | set,
            twice: met.twice | met.once & set,
        })
    }

    pub fn unique(self) -> B {
        self.once & !self.twice
    }
}

impl<B: Bits> Presolver<'_, B> {
    fn propagate(&mut self, pairs: Pairs, deadline: &Deadline) -> Result<(), Halt> {
        while self.is_dirty.contains(&true) {
            if deadline.has_passed() {
                return Err(Halt::TimedOut);
            }
            for house in 0..self.is_dirty.len() {
                if std::mem::take(&mut self.is_dirty[house]) {
                    self.singles(house)?;
                }
            }
            if !self.is_dirty.contains(&true) && self.cells.iter().any(|cell| cell.has_several()) {
                self.locked_candidates()?;
                self.locked_in_overlaps()?;
                if pairs == Pairs::Sought && !self.is_dirty.contains(&true) {
                    (0..self.is_dirty.len()).try_for_each(|house| self.pairs(house))?;
                }
            }
        }
        Ok(())
    }

    /// The digits that a house must hold.
    fn needed_in(&self, house: usize) -> B {
        if self.houses.is_full(house) { self.all } else { B::NONE }
    }

    fn singles(&mut self, house: usize) -> Result<(), Halt> {
        let cells = &self.houses.all()[house];
        let sets = || cells.iter().map(|&cell| self.cells[cell]);
        let placed =
            Occurrences::of(sets().map(|set| if set.has_several() { B::NONE } else { set }));
        let places = Occurrences::of(sets());
        let needed = self.needed_in(house);
        let hidden_singles = places.unique() & needed;
        let has_empty_cell = sets().any(|set| set == B::NONE);
        if placed.twice != B::NONE || needed & !places.once != B::NONE || has_empty_cell {
            return Err(Halt::Contradiction);
        } else if (places.twice & placed.once) | (hidden_singles & !placed.once) == B::NONE {
            return Ok(());
        }
        for &cell in cells {
            let set = self.cells[cell];
            if set.has_several() {
                match set & hidden_singles {
                    hidden if hidden == B::NONE => self.keep(cell, !placed.once)?,
                    hidden if hidden.has_several() => return Err(Halt::Contradiction),
                    hidden => self.keep(cell, hidden)?,
                }
            }
        }
        Ok(())
    }

    /// A digit that one house confines to a segment is out of the rest of the segment's other house.
    fn locked_candidates(&mut self) -> Result<(), Halt> {
        let segments = self.houses.segments();
        let possible: Vec<B> =
            segments.all.iter().map(|segment| self.union(&segment.cells)).collect();
        let mut locked = vec![B::NONE; possible.len()];
        for (house, tiles) in &segments.tilings {
            let places = Occurrences::of(tiles.iter().map(|&tile| possible[tile]));
            let unique = places.unique() & self.needed_in(*house);
            for &tile in tiles {
                locked[tile] = locked[tile] | possible[tile] & unique;
            }
        }
        for (_, tiles) in &segments.tilings {
            let taken = Occurrences::of(tiles.iter().map(|&tile| locked[tile]));
            if taken.twice != B::NONE {
                return Err(Halt::Contradiction);
            }
            for &tile in tiles {
                let elsewhere = taken.once & !locked[tile];
                if possible[tile] & elsewhere != B::NONE {
                    for &cell in &segments.all[tile].cells {
                        self.keep(cell, !elsewhere)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The same where an extra house crosses another, which no tiling covers.
    fn locked_in_overlaps(&mut self) -> Result<(), Halt> {
        for overlap in self.houses.overlaps() {
            let by_other = self.needed_in(overlap.other) & !self.union(&overlap.other_rest);
            let locked = self.union(&overlap.shared) & (!self.union(&overlap.rest) | by_other);
            for &cell in overlap.rest.iter().chain(&overlap.other_rest) {
                self.keep(cell, !locked)?;
            }
        }
        Ok(())
    }

    fn union(&self, cells: &[usize]) -> B {
        cells.iter().fold(B::NONE, |set, &cell| set | self.cells[cell])
    }

    /// Two cells with the same two digits, or with two digits that fit nowhere else in the house,
    /// keep those digits to themselves.
    fn pairs(&mut self, house: usize) -> Result<(), Halt> {
        let cells = &self.houses.all()[house];
        let [mut once, mut twice, mut thrice] = [B::NONE; 3];
        for set in cells.iter().map(|&cell| self.cells[cell]) {
            thrice = thrice | twice & set;
            twice = twice | once & set;
            once = once | set;
        }
        let with_two_places = twice & !thrice & self.needed_in(house);
        for (index, &first) in cells.iter().enumerate() {
            let digits = self.cells[first];
            let rare = digits & with_two_places;
            if !digits.has_two() && !rare.has_several() {
                continue;
            }
            for &second in &cells[index + 1..] {
                let other = self.cells[second];
                let pair = if other == digits && digits.has_two() { digits } else { other & rare };
                if pair.has_two() {
                    for &cell in cells {
                        let is_in_pair = cell == first || cell == second;
                        self.keep(cell, if is_in_pair { pair } else { !pair })?;
                    }
                }
            }
        }
        Ok(())
    }

    fn keep(&mut self, cell: usize, allowed: B) -> Result<(), Halt> {
        let kept = self.cells[cell] & allowed;
        if kept != self.cells[cell] {
            self.cells[cell] = kept;
            for house in self.houses.of(cell) {
                self.is_dirty[house] = true;
            }
        }
        if kept == B::NONE { Err(Halt::Contradiction) } else { Ok(()) }
    }
}
