//! Finned fish: a fish but for a few more places, its fins. Either a fin is true or the fish is,
//! so it rules out only what sees every fin. It is sashimi if, without its fins, a line would have
//! one place left.

use super::{Survey, each_union, one};
use crate::logic::{Findings, Flow, GO_ON, Step, Technique};
use crate::prose::list;
use crate::puzzle::{Bits, CellSet, Digit, DigitSet};
use std::collections::BTreeSet;

const MAX_LINES: usize = 4;
const NAMES: [&str; MAX_LINES - 1] = ["X-wing", "swordfish", "jellyfish"];

/// Parallel lines, counted from 1 at house `first`, and a digit's places in them.
struct Base {
    name: &'static str,
    digit: Digit,
    first: usize,
    lines: DigitSet,
    places: CellSet,
}

struct Fish {
    crossings: DigitSet,
    fins: CellSet,
    targets: CellSet,
}

impl Survey<'_> {
    pub(in crate::logic) fn finned_fish(&self, found: &mut Findings) -> Flow {
        let mut bases = BTreeSet::new();
        for digit in self.digits() {
            for target in self.holders(digit).iter() {
                for first in [0, self.side()] {
                    self.bases_against(target, digit, first, |lines| {
                        bases.insert((lines.count_ones() as usize, digit, first, lines));
                    });
                }
            }
        }
        for (size, digit, first, lines) in bases {
            let (name, lines) = (NAMES[size - 2], lines.widen());
            let places = self.lines(first, lines) & self.holders(digit);
            self.fish_on(&Base { name, digit, first, lines, places }, found)?;
        }
        GO_ON
    }

    /// The sets of lines that make a fish through the target, but for fins that it sees. Starting
    /// from the target leaves far fewer sets to try than starting from the lines.
    fn bases_against(&self, target: usize, digit: Digit, first: usize, mut visit: impl FnMut(u64)) {
        let side = self.side();
        let place = |cell: usize| {
            if first == 0 { (cell / side, cell % side) } else { (cell % side, cell / side) }
        };
        let (own_line, crossing) = place(target);
        let seen = self.rivals(one(target), digit);
        let fins = seen - self.house(first + own_line) - self.house(side - first + crossing);
        if fins.is_empty() {
            return;
        }
        let (mut sets, mut finned) = ([0; CellSet::MAX_SIDE], 0);
        for line in (0..side).filter(|&line| line != own_line) {
            let places = u64::narrow(self.board.places_in(first + line)[usize::from(digit) - 1]);
            sets[line] = if places.has_several() { places | 1 << crossing } else { 0 };
        }
        for (line, position) in fins.iter().map(place) {
            sets[line] &= !(1 << position);
            finned |= 1 << line;
        }
        each_union(&sets[..side], [MAX_LINES; 2], |lines, crossings| {
            if lines & finned != 0
                && lines.has_several()
                && crossings.count_ones() <= lines.count_ones()
            {
                visit(lines);
            }
        });
    }

    fn lines(&self, first: usize, lines: DigitSet) -> CellSet {
        let houses = lines.iter().map(|line| self.house(first + usize::from(line) - 1));
        houses.fold(CellSet::EMPTY, |cells, house| cells | house)
    }

    fn fish_on(&self, base: &Base, found: &mut Findings) -> Flow {
        let crosses =
            |&line: &usize| !(self.house(self.side() - base.first + line) & base.places).is_empty();
        let all: u64 = (0..self.side()).filter(crosses).map(|line| 1 << line).sum();
        let size = base.lines.len();
        let subsets = std::iter::successors(Some(all), |set| Some(set.checked_sub(1)? & all));
        let mut school: Vec<Fish> = Vec::new();
        for crossings in subsets.skip(1).filter(|set| set.count_ones() as usize == size) {
            let crossings = crossings.widen();
            let cover = self.lines(self.side() - base.first, crossings);
            let fins = base.places - cover;
            let targets = (self.rivals(fins, base.digit) & cover) - base.places;
            if !targets.is_empty() {
                let fish = Fish { crossings, fins, targets };
                found.add(self.finned_step(base, &[&fish]))?;
                // Two fish on the same lines are known as Siamese, and are taken together.
                for twin in &school {
                    found.add(self.finned_step(base, &[twin, &fish]))?;
                }
                school.push(fish);
            }
        }
        GO_ON
    }

    fn finned_step(&self, base: &Base, school: &[&Fish]) -> Step {
        let (houses, digit) = (self.board.houses, base.digit);
        let lines = base.lines.iter().map(|line| base.first + usize::from(line) - 1);
        let across = houses.name(self.side() - base.first).kind;
        let shapes = school.iter().map(|fish| {
            let is_thin = |line| ((base.places - fish.fins) & self.house(line)).len() < 2;
            format!(
                "a {} {} in {across}s {}, with {} at {}",
                if lines.clone().any(is_thin) { "sashimi" } else { "finned" },
                base.name,
                list(fish.crossings.iter()),
                if fish.fins.len() == 1 { "a fin" } else { "fins" },
                list(self.names(fish.fins))
            )
        });
        let reason = format!(
            "In {}s {}, {digit} makes {}. Either a fin is {digit} or the fish holds, so no other \
             cell of those {across}s that sees every fin is {digit}",
            houses.name(base.first).kind,
            list(base.lines.iter()),
            Vec::from_iter(shapes).join(", and ")
        );
        let eliminated = school.iter().flat_map(|fish| self.candidates(fish.targets, digit));
        let step = Step::eliminating(Technique::FinnedFish, reason, eliminated.collect());
        Step { places: lines.map(|line| (houses.name(line), digit)).collect(), ..step }
    }
}
