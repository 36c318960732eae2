//! Whether a puzzle that fails was meant to have its blocks the other way round.

use crate::{Grid, Outcome, Puzzle, Rules, Shape, Solver};

/// About a second, since this is only a hint.
const WORK_FOR_A_HINT: u64 = 10 << 20;

impl Puzzle {
    /// The shape with this puzzle's blocks on their side, if digits that fail the puzzle fit that.
    pub fn turned_shape_for(&self, digits: &Grid) -> Option<Shape> {
        let shape = self.shape().transposed()?;
        let rules = Rules::new(shape).and(self.rules().variants().to_vec()).ok()?;
        let turned = Puzzle::new(digits.clone()).with_rules(rules).ok()?;
        let fits = match Solver::new().work(WORK_FOR_A_HINT).solve(&turned) {
            Ok(Outcome::Solved(_)) => true,
            Ok(Outcome::Unsolvable) => false,
            _ => !self.conflicts(self.givens()).is_empty(),
        };
        fits.then_some(shape)
    }
}
