//! Whether a puzzle that fails was meant to have blocks of another shape.

use super::route::fits_propagators;
use crate::deadline::Duration;
use crate::grid::{Grid, Shape};
use crate::puzzle::Puzzle;
use crate::rules::Rules;
use crate::solve::{Backend, Outcome, Solver};

/// About a second, since this is only a hint.
const WORK_FOR_A_HINT: u64 = 10 << 20;
/// Work does not count the compiling of rules, and a hint must not overrun anyone's time limit.
const TIME_FOR_A_VARIANT: Duration = Duration::from_millis(300);

impl Puzzle {
    /// Another shape of block, if digits that fail the puzzle fit that. This puzzle's own blocks on
    /// their side come first.
    pub fn turned_shape_for(&self, digits: &Grid) -> Option<Shape> {
        let own = self.shape();
        own.block().filter(|_| self.layout().is_ordinary())?;
        let size = own.house_size();
        let others = (2..size)
            .filter(|&rows| size.is_multiple_of(rows))
            .filter_map(|rows| Shape::with_blocks(rows, size / rows).ok())
            .filter(|&shape| shape != own);
        let without_a_clash = |shape: Shape| {
            let rules = Rules::new(shape).and(self.rules().variants().to_vec()).ok()?;
            let turned = Puzzle::new(digits.clone()).with_rules(rules).ok()?;
            turned.conflicts(turned.givens()).is_empty().then_some(turned)
        };
        let turned = own.transposed().into_iter().chain(others).find_map(without_a_clash)?;
        let shape = turned.shape();
        let backend =
            if fits_propagators(turned.layout()) { Backend::Bitboard } else { Backend::Auto };
        let mut solver = Solver::new().backend(backend).work(WORK_FOR_A_HINT);
        if !turned.rules().variants().is_empty() {
            solver = solver.timeout(TIME_FOR_A_VARIANT);
        }
        let fits = match solver.solve(&turned) {
            Ok(Outcome::Solved(_)) => true,
            Ok(Outcome::Unsolvable) => false,
            _ => !self.conflicts(self.givens()).is_empty(),
        };
        fits.then_some(shape)
    }
}
