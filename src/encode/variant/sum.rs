//! Sums of cells.

use super::{Context, Emitted};
use crate::puzzle::{Cell, Digit, DigitSet};

/// A cage with more ways than this to make its sum is encoded by running totals alone.
const MAX_COMBINATIONS: usize = 600;

impl Context<'_, '_> {
    /// The digits times their weights add up to `total`. The state is the running total.
    pub(super) fn weighted_sum(&mut self, terms: Vec<(Cell, i64)>, total: i64) -> Emitted {
        // The least and the most that the terms from each position on can add.
        let mut reach = vec![(0, 0); terms.len() + 1];
        for (position, &(_, weight)) in terms.iter().enumerate().rev() {
            let (top, (least, most)) = (weight * i64::from(self.side()), reach[position + 1]);
            reach[position] = (least + weight.min(top), most + weight.max(top));
        }
        let step = |position: usize, sum: i64, digit: u32| {
            let (sum, (least, most)) =
                (sum + terms[position].1 * i64::from(digit), reach[position + 1]);
            (least..=most).contains(&(total - sum)).then_some(sum)
        };
        let cells: Vec<Cell> = terms.iter().map(|&(cell, _)| cell).collect();
        self.automaton(&cells, 0, step, |sum| sum == total)
    }

    /// Different digits that make a sum.
    pub(super) fn cage(&mut self, cells: &[Cell], sum: u32) -> Emitted {
        let mut sets = Vec::new();
        combinations(
            DigitSet::EMPTY,
            cells.len() as u64,
            sum.into(),
            self.side().into(),
            &mut sets,
        );
        if sets.len() <= MAX_COMBINATIONS {
            return self.one_of_sets(cells, &sets);
        }
        self.all_different(cells)?;
        self.weighted_sum(cells.iter().map(|&cell| (cell, 1)).collect(), sum.into())
    }

    /// The digits between 1 and the top digit make the sum.
    pub(super) fn sandwich(&mut self, cells: &[Cell], sum: u32) -> Emitted {
        // Between the two, the state is the running total.
        const BEFORE: i64 = -1;
        const AFTER: i64 = -2;
        let (top, sum) = (self.side(), i64::from(sum));
        let step = |_, state: i64, digit: u32| match (state, digit == 1 || digit == top) {
            (BEFORE | AFTER, false) => Some(state),
            (BEFORE, true) => Some(0),
            (AFTER, true) => None,
            (total, true) => (total == sum).then_some(AFTER),
            (total, false) => Some(total + i64::from(digit)).filter(|&total| total <= sum),
        };
        self.automaton(cells, BEFORE, step, |state| state == AFTER)
    }
}

/// Collects the ways to add `count` different digits, none above `top`, that make `sum`.
/// It stops once there are too many to use.
fn combinations(chosen: DigitSet, count: u64, sum: u64, top: u64, found: &mut Vec<DigitSet>) {
    let least = count * (count + 1) / 2;
    if count > top
        || sum < least
        || sum > least + count * (top - count)
        || found.len() > MAX_COMBINATIONS
    {
        return;
    } else if count == 0 {
        return found.push(chosen);
    }
    for digit in 1..=top.min(sum) {
        combinations(
            chosen | DigitSet::single(digit as Digit),
            count - 1,
            sum - digit,
            digit - 1,
            found,
        );
    }
}
