//! Sue de Coq: cells where a line crosses a block, with some more from the line and some from the
//! block. They have just as many digits as cells, and no digit can repeat, so each is used.

use super::DigitView;
use crate::grid::DigitSet;
use crate::model::CellSet;
use crate::prose::list;
use crate::techniques::{CONTINUE, Flow, FoundSteps, Step, Technique};

/// Above 9x9, wings with more digits are too many to pair.
const MAX_DIGITS_IN_LARGE_GRIDS: usize = 4;

/// Cells of one of the two houses, outside the core.
struct Wing {
    cells: CellSet,
    digits: DigitSet,
    /// How many of the core's digits it must take: its cells, less its digits that the core lacks.
    takes: usize,
}

impl DigitView<'_> {
    pub(in crate::techniques) fn sue_de_coq(&self, found: &mut FoundSteps) -> Flow {
        let open = self.open();
        let most =
            if self.digit_count() > 9 { MAX_DIGITS_IN_LARGE_GRIDS } else { self.digit_count() };
        let subsets_of = |&house: &CellSet| {
            let cells = house & open;
            let mut subsets = Vec::new();
            // A wing leaves a digit to the core, and the core must have two to spare.
            let most = most.min(cells.len().saturating_sub(1));
            self.each_subset(cells, most, &mut |cells, digits| subsets.push((cells, digits)));
            subsets
        };
        let subsets = Vec::from_iter(self.peers.houses().iter().map(subsets_of));
        for segment in &self.board.houses.segments().all {
            let Some(block) = segment.block else { continue };
            let houses = [segment.line, block];
            let mut cores = Vec::new();
            self.each_subset(
                CellSet::of(&segment.cells) & open,
                self.digit_count(),
                &mut |cells, digits| {
                    if cells.len() >= 2 && digits.len() >= cells.len() + 2 {
                        cores.push((cells, digits));
                    }
                },
            );
            for (core, digits) in cores {
                let [in_line, in_block] = houses.map(|house| wings(&subsets[house], core, digits));
                for a in &in_line {
                    let fits = |b: &&Wing| {
                        core.len() + a.takes + b.takes == digits.len()
                            && (a.digits & b.digits & digits).is_empty()
                            && (a.cells & b.cells).is_empty()
                    };
                    for b in in_block.iter().filter(fits) {
                        if let Some(step) = self.two_sectors(core, houses, [a, b]) {
                            found.add(step)?;
                        }
                    }
                }
            }
        }
        CONTINUE
    }

    fn two_sectors(&self, core: CellSet, houses: [usize; 2], wings: [&Wing; 2]) -> Option<Step> {
        let digits = self.union(core);
        // The digits that the pattern holds in each house: all but those of the other wing.
        let held = [0, 1].map(|own| wings[own].digits | digits & !wings[1 - own].digits);
        let eliminated = [0, 1].map(|own| {
            self.board.among((self.house(houses[own]) - core - wings[own].cells).iter(), held[own])
        });
        let eliminated = Some(eliminated.concat()).filter(|eliminated| !eliminated.is_empty())?;
        let [line, block] = houses.map(|house| self.board.house_name(house));
        let reason = format!(
            "{}, with {} in {line} and {} in {block}, can be filled only by using all their \
             digits. So they hold the {} of {line}, and the {} of {block}",
            list(self.names(core)),
            list(self.names(wings[0].cells)),
            list(self.names(wings[1].cells)),
            list(self.board.spell_all(held[0])),
            list(self.board.spell_all(held[1]))
        );
        let cells = self.names(core | wings[0].cells | wings[1].cells);
        Some(Step { cells, ..self.board.eliminating(Technique::SueDeCoq, reason, eliminated) })
    }
}

fn wings(subsets: &[(CellSet, DigitSet)], core: CellSet, core_digits: DigitSet) -> Vec<Wing> {
    let outside = subsets.iter().filter(|&&(cells, _)| (cells & core).is_empty());
    let wings = outside.map(|&(cells, digits)| Wing {
        cells,
        digits,
        takes: cells.len().saturating_sub((digits & !core_digits).len()),
    });
    wings.filter(|wing| wing.takes > 0).collect()
}
