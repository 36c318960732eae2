//! Almost locked sets: cells of a house with one digit more than there are cells. Such a set
//! lacks just one of its digits. ALS-XZ joins two of them.

use super::{DigitView, each_union};
use crate::bits::set_bits;
use crate::grid::{Bits, Digit, DigitSet};
use crate::model::CellSet;
use crate::prose::list;
use crate::techniques::links::{Basis, StrongLink};
use crate::techniques::{CONTINUE, Flow, FoundSteps, Step, Technique};
use std::collections::HashSet;

/// Above 9x9, larger sets are too many to pair.
const MAX_CELLS_IN_LARGE_GRIDS: usize = 4;

pub(super) struct AlmostLocked {
    pub cells: CellSet,
    pub digits: DigitSet,
}

/// The cells of a set that have one digit, and the cells that see all of those.
struct DigitInSet {
    cells: CellSet,
    rivals: CellSet,
}

impl DigitView<'_> {
    /// The smallest come first.
    pub(super) fn almost_locked_sets(&self) -> Vec<AlmostLocked> {
        let mut sets = Vec::new();
        for &house in self.peers.houses() {
            let open = house & self.open();
            let most = if self.digit_count() > 9 { MAX_CELLS_IN_LARGE_GRIDS } else { open.len() };
            self.each_subset(open, most + 1, &mut |cells, digits| {
                if digits.len() == cells.len() + 1 {
                    sets.push(AlmostLocked { cells, digits });
                }
            });
        }
        let mut met = HashSet::new();
        sets.retain(|set| met.insert(set.cells));
        sets.sort_by_cached_key(|set| set.cells.len());
        sets
    }

    /// Visits the subsets of some cells that have at most so many digits, with those digits.
    pub(super) fn each_subset(
        &self,
        cells: CellSet,
        most_digits: usize,
        visit: &mut impl FnMut(CellSet, DigitSet),
    ) {
        let cells = Vec::from_iter(cells.iter());
        let candidates = &self.board.candidates;
        let sets = Vec::from_iter(cells.iter().map(|&cell| u64::narrow(candidates[cell])));
        each_union(&sets, [sets.len(), most_digits], |chosen, digits| {
            visit(set_bits(chosen).map(|index| cells[index]).collect(), digits.widen());
        });
    }

    pub(in crate::techniques) fn als_xz(&self, found: &mut FoundSteps) -> Flow {
        let sets = self.almost_locked_sets();
        let mut parts = Vec::new();
        // For each set, its digits that have a rival. No other can link two sets or be ruled out.
        let mut live = vec![0u64; sets.len()];
        for (set, live) in sets.iter().zip(&mut live) {
            for digit in self.digits() {
                let cells = set.cells & self.holders(digit);
                let rivals = if cells.is_empty() { cells } else { self.rivals(cells, digit) };
                *live |= u64::from(!rivals.is_empty()) << (digit - 1);
                parts.push(DigitInSet { cells, rivals });
            }
        }
        let parts = Vec::from_iter(parts.chunks(self.digit_count()));
        for second in 0..sets.len() {
            for first in (0..second).filter(|&first| (live[first] & live[second]).has_several()) {
                let a = parts[first];
                let b = parts[second];
                let shared = live[first] & live[second];
                let restricted =
                    set_bits(shared).filter(|&bit| (b[bit].cells - a[bit].rivals).is_empty());
                let restricted: u64 = restricted.map(|bit| 1 << bit).sum();
                let is_useful = |bit: usize| !(a[bit].rivals & b[bit].rivals).is_empty();
                if (restricted.has_several()
                    || restricted != 0 && set_bits(shared & !restricted).any(is_useful))
                    && let Some(step) =
                        self.linked_sets([&sets[first], &sets[second]], restricted.widen())
                {
                    found.add(step)?;
                }
            }
        }
        CONTINUE
    }

    /// No digit of `restricted` can be in both sets.
    fn linked_sets(&self, sets @ [a, b]: [&AlmostLocked; 2], restricted: DigitSet) -> Option<Step> {
        let both = a.cells | b.cells;
        let x = restricted.iter().next()?;
        let others = a.digits & b.digits & !DigitSet::single(x);
        let eliminated = match restricted.len() {
            1 => self.locked_out(both, others),
            _ => [
                (both, restricted),
                (a.cells, a.digits & !restricted),
                (b.cells, b.digits & !restricted),
            ]
            .map(|(cells, digits)| self.locked_out(cells, digits))
            .concat(),
        };
        let &(_, first_removed) = eliminated.first()?;
        let z = (restricted & others).iter().next().unwrap_or(first_removed);
        let [link, common] = [x, z].map(|digit| self.board.spell(digit));
        let verdict = match restricted.len() {
            1 => format!(
                "{link} cannot be in both, so one of them holds all its other digits, {common} among them"
            ),
            _ => format!(
                "Neither {link} nor {common} can be in both, so each holds one of those and all its other digits"
            ),
        };
        let [first, second] = sets.map(|set| {
            format!("{} ({})", list(self.names(set.cells)), list(self.board.spell_all(set.digits)))
        });
        let reason =
            format!("Two sets have one digit more than cells: {first}, and {second}. {verdict}");
        let chain = vec![self.inside(a.cells, z, x), self.inside(b.cells, x, z)];
        Some(
            self.board.chained(self.board.eliminating(Technique::AlsXz, reason, eliminated), chain),
        )
    }

    /// The strong link between two digits of an almost locked set.
    fn inside(&self, cells: CellSet, from: Digit, to: Digit) -> StrongLink {
        let claim = |digit| self.board.claim((cells & self.holders(digit)).iter(), digit);
        StrongLink { from: claim(from), to: claim(to), basis: Basis::Cells(cells.iter().collect()) }
    }
}
