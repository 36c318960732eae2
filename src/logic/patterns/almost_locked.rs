//! Almost locked sets: cells of a house with one digit more than there are cells. Such a set
//! lacks just one of its digits. ALS-XZ joins two of them.

use super::{Survey, each_union};
use crate::logic::links::{Basis, Strong};
use crate::logic::{Findings, Flow, GO_ON, Step, Technique, bits};
use crate::prose::list;
use crate::puzzle::{Bits, CellSet, Digit, DigitSet};
use std::collections::HashSet;

/// Above 9x9, larger sets are too many to pair.
const MAX_CELLS_IN_LARGE_GRIDS: usize = 4;

pub(super) struct AlmostLocked {
    pub cells: CellSet,
    pub digits: DigitSet,
}

impl Survey<'_> {
    /// The smallest come first.
    pub(super) fn almost_locked_sets(&self) -> Vec<AlmostLocked> {
        let mut sets = Vec::new();
        for &house in self.peers.houses() {
            let open = house & self.open();
            let most = if self.side() > 9 { MAX_CELLS_IN_LARGE_GRIDS } else { open.len() };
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
        let (cells, candidates) = (Vec::from_iter(cells.iter()), &self.board.candidates);
        let sets = Vec::from_iter(cells.iter().map(|&cell| u64::narrow(candidates[cell])));
        each_union(&sets, [sets.len(), most_digits], |chosen, digits| {
            visit(bits(chosen).map(|index| cells[index]).collect(), digits.widen());
        });
    }

    pub(in crate::logic) fn als_xz(&self, found: &mut Findings) -> Flow {
        let sets = self.almost_locked_sets();
        // For each set and digit: its cells with the digit, and the rivals of those.
        let view = |set: &AlmostLocked, digit| match set.cells & self.holders(digit) {
            cells if cells.is_empty() => (cells, cells),
            cells => (cells, self.rivals(cells, digit)),
        };
        let views = Vec::from_iter(
            sets.iter().flat_map(|set| self.digits().map(move |digit| view(set, digit))),
        );
        let views = Vec::from_iter(views.chunks(self.side()));
        // A digit with no rival can neither link two sets nor be ruled out by them.
        let live = Vec::from_iter(views.iter().map(|view| {
            let digits = view.iter().enumerate();
            digits.map(|(bit, (_, rivals))| u64::from(!rivals.is_empty()) << bit).sum::<u64>()
        }));
        for second in 0..sets.len() {
            for first in (0..second).filter(|&first| (live[first] & live[second]).has_several()) {
                let (a, b, shared) = (views[first], views[second], live[first] & live[second]);
                let restricted = bits(shared).filter(|&bit| (b[bit].0 - a[bit].1).is_empty());
                let restricted: u64 = restricted.map(|bit| 1 << bit).sum();
                let is_useful = |bit: usize| !(a[bit].1 & b[bit].1).is_empty();
                if (restricted.has_several()
                    || restricted != 0 && bits(shared & !restricted).any(is_useful))
                    && let Some(step) =
                        self.linked_sets([&sets[first], &sets[second]], restricted.widen())
                {
                    found.add(step)?;
                }
            }
        }
        GO_ON
    }

    /// No digit of `restricted` can be in both sets.
    fn linked_sets(&self, sets @ [a, b]: [&AlmostLocked; 2], restricted: DigitSet) -> Option<Step> {
        let (both, x) = (a.cells | b.cells, restricted.iter().next()?);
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
        let verdict = match restricted.len() {
            1 => format!(
                "{x} cannot be in both, so one of them holds all its other digits, {z} among them"
            ),
            _ => format!(
                "Neither {x} nor {z} can be in both, so each holds one of those and all its other digits"
            ),
        };
        let [first, second] = sets
            .map(|set| format!("{} ({})", list(self.names(set.cells)), list(set.digits.iter())));
        let reason =
            format!("Two sets have one digit more than cells: {first}, and {second}. {verdict}");
        let chain = vec![self.inside(a.cells, z, x), self.inside(b.cells, x, z)];
        Some(self.board.chained(Step::eliminating(Technique::AlsXz, reason, eliminated), chain))
    }

    /// The strong link between two digits of an almost locked set.
    fn inside(&self, cells: CellSet, from: Digit, to: Digit) -> Strong {
        let claim = |digit| self.board.claim((cells & self.holders(digit)).iter(), digit);
        Strong(claim(from), claim(to), Basis::Cells(cells.iter().collect()))
    }
}
