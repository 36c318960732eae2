//! Pictures of puzzles.
//!
//! Each rule describes itself with a few shapes, and nothing here knows any rule by name. A clue
//! that the shapes cannot show is listed in words under the grid.

mod area;
mod board;
mod brush;
mod clues;
mod key;
mod layout;
mod scene;
mod svg;
#[cfg(test)]
mod tests;

use crate::format::{Alphabet, Record};
use crate::puzzle::Grid;
use crate::rules::Puzzle;
use board::Board;
use scene::{Scene, Type, point};

/// In pixels. A grid is drawn this wide if its cells then stay within these sizes.
const GRID_WIDTH: f32 = 540.0;
const CELL_SIZES: [f32; 2] = [36.0, 90.0];
const PADDING: f32 = 16.0;
const TEXT_SIZE: f32 = 14.0;

/// A puzzle to be drawn, with its clues, its pencilmarks and a key to its rules.
///
/// ```
/// use sudoku_sat::{Puzzle, draw::Picture};
///
/// let puzzle: Puzzle = "1.....2..3.....4".parse()?;
/// let solution = sudoku_sat::solve(&puzzle)?.into_solution()?;
/// assert!(Picture::new(&puzzle).filled(&solution).to_svg().starts_with("<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture<'a> {
    puzzle: &'a Puzzle,
    filled: Option<&'a Grid>,
    alphabet: Alphabet,
}

impl<'a> Picture<'a> {
    /// The puzzle as it is set.
    pub fn new(puzzle: &'a Puzzle) -> Picture<'a> {
        Picture { puzzle, filled: None, alphabet: Alphabet::Numbers }
    }

    /// The record's puzzle, in the letters or numbers that the record used.
    pub fn of_record(record: &'a Record) -> Picture<'a> {
        Picture { alphabet: record.alphabet, ..Picture::new(&record.puzzle) }
    }

    /// Adds the digits of a solution, or of a game under way, set apart from the givens.
    pub fn filled(self, grid: &'a Grid) -> Picture<'a> {
        Picture { filled: Some(grid), ..self }
    }

    /// The picture as an SVG document. For a page that lets people point at cells, the root's
    /// `data-left` and `data-top` are the corner of the grid, and `data-cell` is a cell's width.
    pub fn to_svg(&self) -> String {
        let clues = clues::of(self.puzzle.rules());
        let board = Board::of(self, &clues);
        let side = self.puzzle.shape().side() as f32;
        let cell = (GRID_WIDTH / side).round().clamp(CELL_SIZES[0], CELL_SIZES[1]);
        let width = (board.size.x * cell).max(GRID_WIDTH / 2.0);
        let style = Type::flush_left(TEXT_SIZE * (side * cell / GRID_WIDTH).sqrt().max(1.0));

        let (mut scene, mut y) = (Scene::default(), PADDING);
        let corner = point(PADDING, y) + board.origin * cell;
        let corner = point(corner.x.round(), corner.y.round());
        scene.place(board.scene, corner, cell);
        y += board.size.y * cell;
        let paragraphs = key::of(&clues, board.frames_outside);
        if !paragraphs.is_empty() {
            let (words, height) = key::set(&paragraphs, style, width, &key::generous_width);
            scene.place(words, point(PADDING, y + style.size), 1.0);
            y += style.size + height;
        }
        let attributes =
            format!(r#"data-left="{}" data-top="{}" data-cell="{cell}""#, corner.x, corner.y);
        svg::write(&scene, point(width + 2.0 * PADDING, y + PADDING), &attributes)
    }
}
