//! Classic 9x9 grids as plain arrays, for bulk work with no allocation for each puzzle.

use super::{Grid, Shape};

/// A classic 9x9 grid as 81 digits in reading order, with 0 for a blank.
pub type Classic = [u8; 81];

impl Grid {
    pub(crate) fn from_classic(digits: &Classic) -> Grid {
        let mut grid = Grid::empty(Shape::CLASSIC);
        for (cell, &digit) in grid.digits_mut().iter_mut().zip(digits) {
            *cell = digit.into();
        }
        grid
    }

    /// The grid must be 9x9.
    pub(crate) fn to_classic(&self) -> Classic {
        std::array::from_fn(|cell| self.digits()[cell] as u8)
    }
}

/// The plain checker on arrays: whether the grid is a solution that keeps the givens.
///
/// It is inlined, so that it is compiled with the instructions of the kernel that calls it.
#[inline(always)]
pub(crate) fn completes(givens: &Classic, grid: &Classic) -> bool {
    // One word holds the digit sets of a band's three blocks, 16 bits apart. `common` keeps the
    // digits that every row and block so far has had.
    const SPREAD: u64 = 1 | 1 << 16 | 1 << 32;
    const ALL: u64 = 0b11_1111_1110;

    let differences = givens
        .iter()
        .zip(grid)
        .map(|(&given, &digit)| u8::from(given != 0 && given != digit) | u8::from(digit > 9));
    if differences.fold(0, |any, difference| any | difference) != 0 {
        return false;
    }
    let mut columns = [0; 9];
    let mut common = ALL * SPREAD;
    for band in grid.chunks_exact(27) {
        let mut blocks = 0;
        for row in band.chunks_exact(9) {
            let bits: [u64; 9] = std::array::from_fn(|column| 1 << (row[column] & 63));
            let third = |start: usize| bits[start] | bits[start + 1] | bits[start + 2];
            let thirds = [third(0), third(3), third(6)];
            for (column, bit) in columns.iter_mut().zip(bits) {
                *column |= bit;
            }
            blocks |= thirds[0] | thirds[1] << 16 | thirds[2] << 32;
            common &= (thirds[0] | thirds[1] | thirds[2]) * SPREAD;
        }
        common &= blocks;
    }
    common == ALL * SPREAD && columns.iter().fold(ALL, |common, column| common & column) == ALL
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Puzzle;

    #[test]
    fn agrees_with_the_general_checker() {
        let solution: Classic =
            std::array::from_fn(|i| ((i / 9 * 3 + i / 27 + i % 9) % 9 + 1) as u8);
        let latin_square: Classic = std::array::from_fn(|i| ((i / 9 + i % 9) % 9 + 1) as u8);
        assert!(completes(&solution, &solution) && !completes(&[0; 81], &latin_square));
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let mut givens = [0; 81];
            let mut grid = solution;
            givens[rng.usize(..81)] = rng.u8(..10);
            match rng.u8(..3) {
                0 => grid.swap(rng.usize(..81), rng.usize(..81)),
                1 => grid[rng.usize(..81)] = rng.u8(..10),
                _ => {}
            }
            let expected = Puzzle::from_classic(&givens).check(&Grid::from_classic(&grid));
            assert_eq!(completes(&givens, &grid), expected.is_ok());
        }
    }
}
