//! Sums of cells.

use super::{Emitted, Encoder};
use crate::puzzle::{Automaton, Digit, Linear, State};
use std::sync::Arc;

/// A cage with more ways than this to make its sum is encoded by running totals alone.
const MAX_COMBINATIONS: usize = 600;

impl Encoder<'_, '_> {
    pub(super) fn linear(&mut self, sum: &Linear) -> Emitted {
        let cells = sum.variables();
        if sum.is_distinct {
            if let Some(sets) = sum.combinations(self.top(), MAX_COMBINATIONS) {
                self.one_of_sets(&cells, &sets);
                return Ok(());
            }
            self.distinct(&cells);
        }
        if let [(a, of_a), (b, of_b)] = sum.terms[..] {
            self.pair([a, b], |x, y| of_a * i64::from(x) + of_b * i64::from(y) == sum.total);
            return Ok(());
        }
        self.automaton(&cells, &running_totals(sum, self.top()))
    }
}

/// The automaton whose state is the total so far. It refuses as soon as the rest cannot make it up.
fn running_totals(sum: &Linear, top: Digit) -> Automaton {
    let (terms, total) = (sum.terms.clone(), sum.total);
    // The least and the most that the terms from each position on can add.
    let mut reach = vec![(0, 0); terms.len() + 1];
    for (position, &(_, weight)) in terms.iter().enumerate().rev() {
        let (extreme, (least, most)) = (weight * i64::from(top), reach[position + 1]);
        reach[position] = (least + weight.min(extreme), most + weight.max(extreme));
    }
    let step = move |position: usize, so_far: State, digit: Digit, next: &mut Vec<State>| {
        let so_far = so_far + terms[position].1 * i64::from(digit);
        let (least, most) = reach[position + 1];
        next.extend((least..=most).contains(&(total - so_far)).then_some(so_far));
    };
    Automaton { start: 0, step: Arc::new(step), accepts: Arc::new(move |state| state == total) }
}
