//! Equivalent puzzles: the same problem with its lines and digits shuffled.

use super::Puzzle;
use crate::puzzle::{Digit, DigitSet, Grid};
use fastrand::Rng;

impl Puzzle {
    /// A random puzzle that is the same up to symmetry, so it has as many solutions and is as
    /// hard. Variant rules and irregular regions have no such symmetries, and give `None`.
    pub fn permuted(&self, seed: u64) -> Option<Puzzle> {
        let shape = self.shape();
        let (block_rows, block_columns) =
            shape.block().filter(|_| self.rules.variants().is_empty())?;
        let mut rng = Rng::with_seed(seed);
        let rows = shuffled_lines(block_columns, block_rows, &mut rng);
        let columns = shuffled_lines(block_rows, block_columns, &mut rng);
        let transpose = block_rows == block_columns && rng.bool();
        let mut labels: Vec<Digit> = (0..=shape.side() as Digit).collect();
        rng.shuffle(&mut labels[1..]);

        let sources = || {
            shape.cells().map(|cell| match transpose {
                false => rows[cell.row] * shape.side() + columns[cell.column],
                true => rows[cell.column] * shape.side() + columns[cell.row],
            })
        };
        let relabel = |digit: Digit| labels[usize::from(digit)];
        let digits = sources().map(|index| relabel(self.givens.digits()[index])).collect();
        let pencilmarks = self.pencilmarks().map(|marks| {
            sources().map(|index| marks[index].iter().map(relabel).collect::<DigitSet>()).collect()
        });
        let givens = Grid::from_digits(shape, digits).ok()?;
        Some(Puzzle { givens, pencilmarks, rules: self.rules.clone(), about: self.about.clone() })
    }
}

/// Shuffles the bands, and the lines within each band.
fn shuffled_lines(bands: usize, lines_in_band: usize, rng: &mut Rng) -> Vec<usize> {
    let lines: Vec<usize> = (0..bands * lines_in_band).collect();
    let mut bands: Vec<Vec<usize>> = lines.chunks(lines_in_band).map(<[usize]>::to_vec).collect();
    rng.shuffle(&mut bands);
    for band in &mut bands {
        rng.shuffle(band);
    }
    bands.concat()
}
