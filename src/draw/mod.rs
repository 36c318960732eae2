//! Pictures of puzzles: as SVG, in books, and in the terminal.
//!
//! Each rule describes itself with a few shapes, and the geometry is done here. A clue that the
//! shapes cannot show is put in words under the grid. Layers are drawn on the grid, or beside it.

pub(crate) mod area;
mod artwork;
mod basic_rule;
mod board;
#[cfg(feature = "pdf")]
mod book;
mod borders;
mod brush;
mod clues;
mod diagram;
mod groups;
mod key;
mod layer_views;
mod layout;
mod overlay;
mod panels;
mod scene;
mod step;
mod svg;
#[cfg(test)]
mod tests;

#[cfg(all(target_family = "wasm", feature = "host-fonts"))]
pub use book::font_files::set_fonts;
#[cfg(feature = "pdf")]
pub use book::{Book, Paper, Pdf, PerPage};
pub use diagram::Diagram;

use crate::grid::{DigitSet, Grid};
use crate::prose::printable;
use crate::puzzle::Puzzle;
use crate::techniques::Step;
use board::DrawnGrid;
use key::Paragraph;
use scene::{Point, Scene, TextStyle, point};
use step::StepView;

/// In pixels. A grid is drawn this wide if its cells then stay within the next two sizes.
const GRID_WIDTH: f32 = 540.0;
const MIN_CELL: f32 = 36.0;
const MAX_CELL: f32 = 90.0;
const CELL_WITH_CANDIDATES: f32 = 72.0;
const PADDING: f32 = 16.0;
const KEY_WIDTH: f32 = 380.0;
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
    notes: &'a [DigitSet],
    step_view: Option<StepView<'a>>,
}

impl<'a> Picture<'a> {
    /// The puzzle as it is set.
    pub fn new(puzzle: &'a Puzzle) -> Picture<'a> {
        Picture { puzzle, filled: None, notes: &[], step_view: None }
    }

    /// Adds the digits of a solution, or of a game under way, set apart from the givens. Its
    /// layers are drawn too: a shading, loops and regions on the grid, and any others beside it.
    pub fn filled(self, grid: &'a Grid) -> Picture<'a> {
        Picture { filled: Some(grid), ..self }
    }

    /// Writes small digits in the empty cells, given in reading order. A cell with none keeps any
    /// pencilmarks of the puzzle's own.
    pub fn notes(self, notes: &'a [DigitSet]) -> Picture<'a> {
        Picture { notes, ..self }
    }

    /// Shows a step of an [`Explanation`](crate::Explanation): its pattern, its links, what it
    /// removes and its words. The grid and the candidates are those before the step.
    pub fn step(self, step: &'a Step, grid: &'a Grid, candidates: &'a [DigitSet]) -> Picture<'a> {
        Picture { step_view: Some(StepView { step, grid, candidates }), ..self }
    }

    /// The puzzle's title and author, as a heading.
    pub fn title(&self) -> Option<String> {
        let about = self.puzzle.about();
        match (about.title.trim(), about.author.trim()) {
            ("", "") => None,
            (title, "") => Some(title.into()),
            ("", author) => Some(format!("By {author}")),
            (title, author) => Some(format!("{title}, by {author}")),
        }
    }

    /// The parts of the puzzle that a picture cannot hold, if there are any. It would show all that
    /// fog hides. After [`Puzzle::ignoring_unread`], it may leave that out.
    pub fn loses(&self) -> Option<String> {
        let has_fog = self.puzzle.artwork().fog.is_some();
        (has_fog && !self.puzzle.ignores_unread()).then(|| "the fog".into())
    }

    /// The picture for a terminal, as a [`Diagram`] has it, with its title and pencilmarks.
    pub fn to_text(&self) -> String {
        let digit_in = |cell| self.puzzle.givens().get(cell).or_else(|| self.filled?.get(cell));
        let spell = |digit| self.puzzle.alphabet().spell(digit);
        let title = self.title().map_or(String::new(), |title| printable(title) + "\n");
        let mut text =
            title + &Diagram::new(self.puzzle.rules()).write(|cell| digit_in(cell).map(spell));
        text.extend(self.unusual_basic_rule().map(|rule| rule + "\n"));
        let shape = self.puzzle.shape();
        let mut marked = Vec::new();
        for (cell, digits) in shape.cells().zip(self.puzzle.pencilmarks().unwrap_or_default()) {
            let is_open = digit_in(cell).is_none() && !self.puzzle.layout().is_hole(cell);
            if digits.len() < shape.digit_count() && is_open {
                let digits = Vec::from_iter(digits.iter().map(spell)).join(" ");
                marked.push(format!("{cell} ({digits})"));
            }
        }
        if !marked.is_empty() {
            text += &format!("Pencilmarks: {}\n", marked.join("; "));
        }
        if let Some(unread) = self.puzzle.unread().filter(|unread| !unread.rests_on_solution) {
            text += &format!("Not read as rules: {}\n", printable(unread));
        }
        text
    }

    /// The picture as an SVG document. For a page that lets people point at cells, the root's
    /// `data-left` and `data-top` are the corner of the grid, and `data-cell` is a cell's width.
    pub fn to_svg(&self) -> String {
        let board = DrawnGrid::of(self);
        let side = self.puzzle.shape().side() as f32;
        let has_candidates = self.step_view.is_some()
            || !self.notes.is_empty()
            || self.puzzle.pencilmarks().is_some();
        let smallest = if has_candidates { CELL_WITH_CANDIDATES } else { MIN_CELL };
        let cell = (GRID_WIDTH / side).round().clamp(smallest, MAX_CELL);
        let width = (board.size.x * cell).max(GRID_WIDTH / 2.0);
        let style = TextStyle::flush_left(TEXT_SIZE * (side * cell / GRID_WIDTH).sqrt().max(1.0));

        let mut scene = Scene::default();
        let mut y = PADDING;
        if let Some(title) = self.title() {
            let style = TextStyle { size: 1.4 * style.size, ..style.bold() };
            let heading = key::set_for_svg(&[Paragraph::plain(title)], style, width);
            scene.place(heading.scene, point(PADDING, y), 1.0);
            y += heading.height;
        }
        let corner = point(PADDING, y) + board.origin * cell;
        let corner = point(corner.x.round(), corner.y.round());
        scene.place(board.scene, corner, cell);
        y += board.size.y * cell;
        let mut paragraphs = Vec::from_iter(self.step_view.map(|step_view| step_view.words()));
        paragraphs.extend(self.key(board.key));
        if !paragraphs.is_empty() {
            let words = key::set_for_svg(&paragraphs, style, width);
            scene.place(words.scene, point(PADDING, y + style.size), 1.0);
            y += style.size + words.height;
        }
        svg::write(&scene, point(width + 2.0 * PADDING, y + PADDING), &geometry(corner, cell))
    }

    /// The grid, and the key to its marks if it needs one, as two SVG documents for a page to lay
    /// out. The title and a step's words are left to the page.
    pub fn to_svg_parts(&self) -> (String, Option<String>) {
        let board = DrawnGrid::of(self);
        let paragraphs = self.key(board.key);
        let key = (!paragraphs.is_empty()).then(|| {
            let words = key::set_for_svg(&paragraphs, TextStyle::flush_left(TEXT_SIZE), KEY_WIDTH);
            svg::write(&words.scene, point(KEY_WIDTH, words.height), "")
        });
        let mut grid = Scene::default();
        let cell = CELL_WITH_CANDIDATES;
        let corner = board.origin * cell;
        grid.place(board.scene, corner, cell);
        (svg::write(&grid, board.size * cell, &geometry(corner, cell)), key)
    }

    /// The key to a step's marks, any unusual digits and houses, and then the key to the rules.
    fn key(&self, of_rules: Vec<Paragraph>) -> Vec<Paragraph> {
        let mut paragraphs = Vec::from_iter(self.step_view.iter().flat_map(StepView::key));
        paragraphs.extend(self.unusual_basic_rule().map(Paragraph::plain));
        paragraphs.extend(of_rules);
        paragraphs
    }

    fn unusual_basic_rule(&self) -> Option<String> {
        basic_rule::is_unusual(self.puzzle.layout()).then(|| basic_rule::of(self.puzzle))
    }

    /// The grid before a step, or else the one that fills the picture.
    fn digits_so_far(&self) -> Option<&'a Grid> {
        self.step_view.map(|step_view| step_view.grid).or(self.filled)
    }
}

/// The attributes by which a page finds the cells.
fn geometry(corner: Point, cell: f32) -> String {
    format!(r#"data-left="{}" data-top="{}" data-cell="{cell}""#, corner.x, corner.y)
}
