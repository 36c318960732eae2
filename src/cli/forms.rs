//! The forms of a verdict, and what a form of text leaves out of a puzzle.

use sudoku_sat::{Form, Puzzle, Shape};

/// The value of `--to` in a command that answers with a verdict, and no grid.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum VerdictForm {
    /// Sentences
    #[value(aliases = [
        "term", "line", "grid", "prolog", "hp", "fpuzzles", "f-puzzles", "sudokupad", "iss",
    ])]
    Text,
    /// An object for each verdict, one to a line
    Json,
    /// A table, with a row for each verdict
    Csv,
}

/// Whether the plain grid would hide regions or rules.
pub fn is_variant(puzzle: &Puzzle) -> bool {
    !puzzle.layout().is_ordinary()
        || puzzle.shape().block().is_none()
        || !puzzle.rules().variants().is_empty()
}

/// What someone who keeps the puzzle in this form needs to know.
pub fn caveat(form: Form, puzzle: &Puzzle) -> Option<String> {
    if let Some(lost) = form.loses(puzzle) {
        return Some(format!("the {form} form leaves out {lost}; --to json keeps everything"));
    }
    let shape = puzzle.shape();
    let hides_blocks = form != Form::Grid
        && shape.is_ordinary()
        && !form.holds_rules()
        && Shape::for_side(shape.side()) != Ok(shape);
    let (rows, columns) = shape.block().filter(|_| hides_blocks)?;
    Some(format!("the {form} form does not show the blocks; read it with --block {rows}x{columns}"))
}

/// The puzzle as a field of a table: a line if that holds all of it, or else JSON.
pub fn as_field(puzzle: &Puzzle) -> String {
    if caveat(Form::Line, puzzle).is_some() || puzzle.pencilmarks().is_some() {
        puzzle.to_json()
    } else {
        Form::Line.write(puzzle.givens()).trim_end().into()
    }
}

/// Why a conversion to this form is refused, if it would lose part of the puzzle.
pub fn refusal(form: Form, puzzle: &Puzzle) -> Option<String> {
    let lost = form.loses(puzzle)?;
    let mut reason = format!("the {form} form cannot hold {lost}; use --to json");
    if form.loses(&puzzle.clone().ignoring_unread()).is_none() {
        if Form::SudokuPad.loses(puzzle).is_none() {
            reason += " or --to sudokupad";
        }
        reason += ", or leave that out with --ignore-unread";
    }
    Some(reason)
}

/// The same for a solution. A form with no rules shows just its digits, but a link would put them
/// in a grid of another kind.
pub fn refusal_of_solution(form: Form, puzzle: &Puzzle) -> Option<String> {
    let may_mislead = form.holds_rules() && !puzzle.layout().is_ordinary();
    may_mislead.then(|| refusal(form, &puzzle.clone().ignoring_unread()))?
}
