//! Regions to be found: "in one region" is an equivalence, and each of its classes is connected, has
//! its size, and repeats no digit.
//!
//! It follows the trail, and keeps for each cell those that are with it and those that still may be.
//! Cheap steps on single pairs come first. Once none is left, `outline` looks at whole regions.

use super::outline::Outline;
use crate::grid::BitSet;
use crate::model::Partition;
use crate::sat::{Lemmas, Lit, Theory, Values};

/// `together` has the literal for each two cells, and `holds` that for each cell and digit.
pub(in crate::encode) fn region_theory(
    partition: &Partition,
    together: Vec<Vec<Lit>>,
    holds: Vec<Vec<Lit>>,
) -> Box<dyn Theory> {
    if together.len() <= BitSet::<2>::CAPACITY {
        Box::new(RegionTheory::<2>::new(partition, together, holds))
    } else {
        Box::new(RegionTheory::<4>::new(partition, together, holds))
    }
}

/// What a literal says.
#[derive(Clone, Copy)]
enum Fact {
    Together(usize, usize),
    Apart(usize, usize),
    /// A cell, and a digit counted from 0.
    Holds(usize, usize),
    Lacks(usize, usize),
}

/// The literals, and what the trail has said of them.
pub(super) struct Regions<const WORDS: usize> {
    pub size: usize,
    // These are by cell.
    pub neighbours: Vec<BitSet<WORDS>>,
    pub together: Vec<Vec<Lit>>,
    pub holds: Vec<Vec<Lit>>,
    /// The cells that are with it, itself included.
    pub inside: Vec<BitSet<WORDS>>,
    /// Those, and the cells that may yet be.
    pub possible: Vec<BitSet<WORDS>>,
    // These are by digit.
    pub places: Vec<BitSet<WORDS>>,
    pub placed: Vec<BitSet<WORDS>>,
}

struct RegionTheory<const WORDS: usize> {
    regions: Regions<WORDS>,
    /// By variable: what it says when it is false, and when it is true.
    facts: Vec<Option<[Fact; 2]>>,
    /// The facts that are taken in, each with its place on the trail.
    log: Vec<(usize, Fact)>,
    /// The cells whose regions have changed in shape, or have lost a place for a digit, since they
    /// were last looked at.
    reshaped: BitSet<WORDS>,
    thinned: BitSet<WORDS>,
}

impl<const WORDS: usize> Theory for RegionTheory<WORDS> {
    fn watched(&self) -> Vec<Lit> {
        [self.regions.together.concat(), self.regions.holds.concat()].concat()
    }

    fn propagate(&mut self, values: &Values, lemmas: &mut Lemmas) -> u64 {
        while let Some((_, fact)) = self.log.pop_if(|(place, _)| *place >= values.unchanged()) {
            self.regions.record(fact, false);
        }
        let first_new = self.log.len();
        for (place, lit) in values.news() {
            if let Some(Some(facts)) = self.facts.get(lit.variable()) {
                let fact = facts[usize::from(lit.is_positive())];
                self.regions.record(fact, true);
                self.log.push((place, fact));
            }
        }
        for &(_, fact) in &self.log[first_new..] {
            self.regions.follow(fact, lemmas);
            match fact {
                Fact::Together(a, b) | Fact::Apart(a, b) => self.reshaped |= BitSet::of(&[a, b]),
                Fact::Lacks(cell, _) => self.thinned |= self.regions.possible[cell],
                Fact::Holds(..) => {}
            }
        }
        let mut work = (self.log.len() - first_new + lemmas.count()) as u64 / 4;
        if lemmas.count() == 0 {
            for anchor in (self.reshaped | self.thinned).iter() {
                // The cells of one region see it alike, so the first speaks for all.
                if self.regions.inside[anchor].iter().next() == Some(anchor) {
                    let outline = Outline { regions: &self.regions, anchor };
                    if !self.reshaped.contains(anchor) || !outline.keep_shape(lemmas) {
                        outline.keep_digits(lemmas);
                    }
                    work += 1;
                }
            }
            self.reshaped = BitSet::EMPTY;
            self.thinned = BitSet::EMPTY;
        }
        work
    }
}

impl<const WORDS: usize> RegionTheory<WORDS> {
    fn new(partition: &Partition, together: Vec<Vec<Lit>>, holds: Vec<Vec<Lit>>) -> Self {
        let cells = 0..together.len();
        let mut facts = Vec::new();
        let mut note = |lit: Lit, mut if_false_and_true: [Fact; 2]| {
            if lit != Lit::TRUE && lit != Lit::FALSE {
                facts.resize(facts.len().max(lit.variable() + 1), None);
                if_false_and_true.rotate_left(usize::from(!lit.is_positive()));
                facts[lit.variable()] = Some(if_false_and_true);
            }
        };
        for a in cells.clone() {
            for (b, &lit) in together[a][..a].iter().enumerate() {
                note(lit, [Fact::Apart(a, b), Fact::Together(a, b)]);
            }
            for (digit, &lit) in holds[a].iter().enumerate() {
                note(lit, [Fact::Lacks(a, digit), Fact::Holds(a, digit)]);
            }
        }
        let by_digit = |test: fn(Lit) -> bool| {
            let cells_with =
                |digit| cells.clone().filter(|&cell| test(holds[cell][digit])).collect();
            (0..holds[0].len()).map(cells_with).collect()
        };
        let possible_with =
            |row: &Vec<Lit>| cells.clone().filter(|&cell| row[cell] != Lit::FALSE).collect();
        let regions = Regions {
            size: partition.size,
            neighbours: partition.neighbours.iter().map(|around| BitSet::of(around)).collect(),
            inside: cells.clone().map(BitSet::single).collect(),
            possible: together.iter().map(possible_with).collect(),
            places: by_digit(|lit| lit != Lit::FALSE),
            placed: by_digit(|lit| lit == Lit::TRUE),
            together,
            holds,
        };
        RegionTheory {
            regions,
            facts,
            log: Vec::new(),
            reshaped: cells.collect(),
            thinned: BitSet::EMPTY,
        }
    }
}

impl<const WORDS: usize> Regions<WORDS> {
    /// Takes a fact in, or takes it back.
    fn record(&mut self, fact: Fact, is_known: bool) {
        match fact {
            Fact::Together(a, b) => {
                self.inside[a].set(b, is_known);
                self.inside[b].set(a, is_known);
            }
            Fact::Apart(a, b) => {
                self.possible[a].set(b, !is_known);
                self.possible[b].set(a, !is_known);
            }
            Fact::Holds(cell, digit) => self.placed[digit].set(cell, is_known),
            Fact::Lacks(cell, digit) => self.places[digit].set(cell, !is_known),
        }
    }

    /// What follows from a new fact and one other.
    fn follow(&self, fact: Fact, lemmas: &mut Lemmas) {
        let Regions { together, holds, inside, possible, places, placed, .. } = self;
        match fact {
            Fact::Together(first, second) => {
                for (a, b) in [(first, second), (second, first)] {
                    let joined = together[a][b];
                    for other in (inside[b] - inside[a]).iter() {
                        lemmas.imply(together[a][other], &[joined, together[b][other]]);
                    }
                    for other in (possible[a] - possible[b]).iter() {
                        lemmas.imply(!together[a][other], &[joined, !together[b][other]]);
                    }
                    for digit in (0..placed.len())
                        .filter(|&it| placed[it].contains(a) && places[it].contains(b))
                    {
                        lemmas.imply(!holds[b][digit], &[joined, holds[a][digit]]);
                    }
                }
            }
            Fact::Apart(first, second) => {
                for (a, b) in [(first, second), (second, first)] {
                    for other in (inside[a] & possible[b]).iter() {
                        lemmas.imply(!together[b][other], &[!together[a][b], together[a][other]]);
                    }
                }
            }
            Fact::Holds(cell, digit) => {
                let itself = BitSet::single(cell);
                for other in (inside[cell] & (places[digit] - itself)).iter() {
                    lemmas
                        .imply(!holds[other][digit], &[holds[cell][digit], together[cell][other]]);
                }
                for other in (possible[cell] & (placed[digit] - itself)).iter() {
                    lemmas
                        .imply(!together[cell][other], &[holds[cell][digit], holds[other][digit]]);
                }
            }
            Fact::Lacks(..) => {}
        }
    }
}
