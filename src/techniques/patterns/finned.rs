//! Finned fish: a fish but for a few more places, its fins. Either a fin is true or the fish is,
//! so it rules out only what sees every fin. It is sashimi if, without its fins, a line would have
//! one place left.

use super::{DigitView, each_union};
use crate::grid::{Bits, Cell, Digit, DigitSet};
use crate::model::CellSet;
use crate::prose::list;
use crate::techniques::{CONTINUE, Flow, FoundSteps, Step, Technique};
use std::collections::BTreeSet;
use std::ops::Range;

const MAX_LINES: usize = 4;
const NAMES: [&str; MAX_LINES - 1] = ["X-wing", "swordfish", "jellyfish"];

/// Parallel lines, counted from 1 among the houses `along`, and a digit's places in them.
struct FishBase {
    name: &'static str,
    digit: Digit,
    along: Range<usize>,
    across: Range<usize>,
    lines: DigitSet,
    places: CellSet,
}

struct Fish {
    crossings: DigitSet,
    fins: CellSet,
    targets: CellSet,
}

impl DigitView<'_> {
    pub(in crate::techniques) fn finned_fish(&self, found: &mut FoundSteps) -> Flow {
        if !self.board.is_one_whole_grid() {
            return CONTINUE;
        }
        let mut bases = BTreeSet::new();
        for digit in self.digits() {
            for target in self.holders(digit).iter() {
                for direction in 0..2 {
                    self.bases_against(target, digit, direction, |lines| {
                        bases.insert((lines.count_ones() as usize, digit, direction, lines));
                    });
                }
            }
        }
        for (size, digit, direction, lines) in bases {
            let [along, across] = self.lines_towards(direction);
            let lines = lines.widen();
            let places = self.lines(along.start, lines) & self.holders(digit);
            self.fish_on(
                &FishBase { name: NAMES[size - 2], digit, along, across, lines, places },
                found,
            )?;
        }
        CONTINUE
    }

    /// The houses that are a fish's own lines, and those that cross them. Direction 0 is along rows.
    fn lines_towards(&self, direction: usize) -> [Range<usize>; 2] {
        let mut lines = self.board.rows_and_columns();
        lines.rotate_left(direction);
        lines
    }

    /// The sets of lines that make a fish through the target, but for fins that it sees. Starting
    /// from the target leaves far fewer sets to try than starting from the lines.
    fn bases_against(
        &self,
        target: usize,
        digit: Digit,
        direction: usize,
        mut visit: impl FnMut(u64),
    ) {
        let [along, across] = self.lines_towards(direction);
        let place = |cell: usize| {
            let Cell { row, column } = self.board.cell(cell);
            if direction == 0 { (row, column) } else { (column, row) }
        };
        let (own_line, crossing) = place(target);
        let seen = self.rivals(CellSet::single(target), digit);
        let fins = seen - self.house(along.start + own_line) - self.house(across.start + crossing);
        if fins.is_empty() {
            return;
        }
        let mut sets = [0; CellSet::MAX_SIDE];
        for (line, house) in along.clone().enumerate() {
            let places = u64::narrow(self.board.places_in(house)[usize::from(digit) - 1]);
            if line != own_line && places.has_several() && self.board.houses.is_full(house) {
                sets[line] = places | 1 << crossing;
            }
        }
        let mut finned = 0;
        for (line, position) in fins.iter().map(place) {
            sets[line] &= !(1 << position);
            finned |= 1 << line;
        }
        each_union(&sets[..along.len()], [MAX_LINES; 2], |lines, crossings| {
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

    fn fish_on(&self, base: &FishBase, found: &mut FoundSteps) -> Flow {
        let crosses =
            |&line: &usize| !(self.house(base.across.start + line) & base.places).is_empty();
        let all: u64 = (0..base.across.len()).filter(crosses).map(|line| 1 << line).sum();
        let size = base.lines.len();
        let subsets = std::iter::successors(Some(all), |set| Some(set.checked_sub(1)? & all));
        let mut siamese: Vec<Fish> = Vec::new();
        for crossings in subsets.skip(1).filter(|set| set.count_ones() as usize == size) {
            let crossings = crossings.widen();
            let cover = self.lines(base.across.start, crossings);
            let fins = base.places - cover;
            let targets = (self.rivals(fins, base.digit) & cover) - base.places;
            if !targets.is_empty() {
                let fish = Fish { crossings, fins, targets };
                found.add(self.finned_step(base, &[&fish]))?;
                // Two fish on the same lines are known as Siamese, and are taken together.
                for twin in &siamese {
                    found.add(self.finned_step(base, &[twin, &fish]))?;
                }
                siamese.push(fish);
            }
        }
        CONTINUE
    }

    fn finned_step(&self, base: &FishBase, siamese: &[&Fish]) -> Step {
        let houses = self.board.houses;
        let digit = base.digit;
        let lines = base.lines.iter().map(|line| base.along.start + usize::from(line) - 1);
        let across = houses.name(base.across.start).kind;
        let shapes = siamese.iter().map(|fish| {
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
        let symbol = self.board.spell(digit);
        let reason = format!(
            "In {}s {}, {symbol} makes {}. Either a fin is {symbol} or the fish holds, so no other \
             cell of those {across}s that sees every fin is {symbol}",
            houses.name(base.along.start).kind,
            list(base.lines.iter()),
            Vec::from_iter(shapes).join(", and ")
        );
        let eliminated = siamese.iter().flat_map(|fish| self.candidates(fish.targets, digit));
        let step = self.board.eliminating(Technique::FinnedFish, reason, eliminated.collect());
        Step { places: lines.map(|line| (houses.name(line), digit)).collect(), ..step }
    }
}
