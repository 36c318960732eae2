//! Whether the cells of each house can all have different digits. Clause learning cannot count, so
//! it may search for ever where five cells share four digits.

use crate::grid::{Candidates, Digit, DigitSet};
use crate::model::Houses;

/// Whether some house has more cells than digits for them, in all or in any part.
pub(crate) fn has_crowded_house(houses: &Houses, candidates: &Candidates) -> bool {
    houses.plain().iter().any(|house| {
        let mut holders = vec![None; houses.digit_count() + 1];
        !house.iter().all(|&cell| augment(cell, candidates, &mut holders, &mut DigitSet::default()))
    })
}

/// Gives the cell a digit, and moves other cells on to make room (Kuhn's augmenting paths).
fn augment(
    cell: usize,
    candidates: &Candidates,
    holders: &mut [Option<usize>],
    tried: &mut DigitSet,
) -> bool {
    let is_free = |&digit: &Digit| holders[usize::from(digit)].is_none();
    let found = candidates[cell].iter().find(is_free).or_else(|| {
        let untried = candidates[cell] & !*tried;
        *tried |= untried;
        untried.iter().find(|&digit| {
            holders[usize::from(digit)]
                .is_some_and(|other| augment(other, candidates, holders, tried))
        })
    });
    if let Some(digit) = found {
        holders[usize::from(digit)] = Some(cell);
    }
    found.is_some()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Shape;
    use crate::rules::Rules;

    #[test]
    fn agrees_with_halls_theorem() {
        let rules = Rules::new(Shape::for_side(6).unwrap());
        let mut rng = fastrand::Rng::with_seed(1);
        let mut crowded = 0;
        for _ in 0..500 {
            let mut candidates = vec![DigitSet::up_to(6); 36];
            candidates[..6].fill_with(|| (0..3).map(|_| rng.u16(1..=6)).collect());
            let is_short = |part: u32| {
                let cells = (0..6).filter(|cell| part >> cell & 1 == 1);
                let digits = cells.fold(DigitSet::EMPTY, |all, cell| all | candidates[cell]);
                digits.len() < part.count_ones() as usize
            };
            let expected = (1..64).any(is_short);
            assert_eq!(has_crowded_house(rules.houses(), &candidates), expected);
            crowded += usize::from(expected);
        }
        assert!((50..450).contains(&crowded), "{crowded}");
    }
}
