//! The symmetries of a plain grid.

use super::{Digit, DigitSet, Grid, Shape};
use fastrand::Rng;

/// A way to relabel the digits, to reorder the bands, the stacks and the lines within them, and
/// perhaps to transpose. It takes a puzzle to an equivalent one, and its solutions likewise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transform {
    shape: Shape,
    /// For each cell, the one that it takes its digit from.
    sources: Vec<usize>,
    /// For a blank and each digit, what it becomes.
    labels: Vec<Digit>,
}

impl Transform {
    /// Puts the rows and columns in these orders, and then transposes if asked to.
    pub(crate) fn new(
        shape: Shape,
        [rows, columns]: [&[usize]; 2],
        transposes: bool,
        labels: Vec<Digit>,
    ) -> Transform {
        let side = shape.side();
        let mut sources = Vec::with_capacity(shape.cell_count());
        for line in 0..side {
            if transposes {
                sources.extend(rows.iter().map(|row| row * side + columns[line]));
            } else {
                sources.extend(columns.iter().map(|column| rows[line] * side + column));
            }
        }
        Transform { shape, sources, labels }
    }

    /// A shape with no blocks has none.
    pub(crate) fn random(shape: Shape, seed: u64) -> Option<Transform> {
        let (block_rows, block_columns) = shape.block()?;
        let mut rng = Rng::with_seed(seed);
        let rows = shuffled_lines(block_columns, block_rows, &mut rng);
        let columns = shuffled_lines(block_rows, block_columns, &mut rng);
        let transposes = block_rows == block_columns && rng.bool();
        let mut labels: Vec<Digit> = (0..=shape.digit_count() as Digit).collect();
        rng.shuffle(&mut labels[1..]);
        Some(Transform::new(shape, [&rows, &columns], transposes, labels))
    }

    /// The image of a grid, or `None` if it has another side.
    pub fn apply(&self, grid: &Grid) -> Option<Grid> {
        let digits = Some(grid.digits()).filter(|digits| digits.len() == self.sources.len())?;
        let moved = self.sources.iter().map(|&source| self.label(digits[source]));
        Grid::from_digits(self.shape, moved.collect()).ok()
    }

    pub(crate) fn apply_to_marks(&self, marks: &[DigitSet]) -> Vec<DigitSet> {
        let moved = |&source: &usize| marks[source].iter().map(|digit| self.label(digit)).collect();
        self.sources.iter().map(moved).collect()
    }

    fn label(&self, digit: Digit) -> Digit {
        self.labels[usize::from(digit)]
    }
}

/// Shuffles the bands, and the lines within each band.
fn shuffled_lines(bands: usize, lines_in_band: usize, rng: &mut Rng) -> Vec<usize> {
    let mut order: Vec<usize> = (0..bands).collect();
    rng.shuffle(&mut order);
    let band = |band: usize| band * lines_in_band..(band + 1) * lines_in_band;
    let mut lines: Vec<usize> = order.into_iter().flat_map(band).collect();
    for band in lines.chunks_mut(lines_in_band) {
        rng.shuffle(band);
    }
    lines
}
