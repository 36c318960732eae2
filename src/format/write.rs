//! Puzzles and grids as text.

use super::json::Stored;
use super::{Alphabet, Syntax};
use crate::puzzle::{Classic, Digit, Grid, Puzzle, Shape};
use std::fmt::{self, Write};

/// A way to write puzzles and solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Form {
    /// A Prolog term, with x for blanks
    Term,
    /// One line, with . for blanks
    Line,
    /// A drawn grid
    Grid,
    /// One JSON object on one line
    Json,
}

impl Form {
    /// The form in which input of this kind is answered.
    pub(crate) fn answering(syntax: Syntax) -> Form {
        match syntax {
            Syntax::Term => Form::Term,
            Syntax::Line | Syntax::Xml => Form::Line,
            Syntax::Grid | Syntax::FPuzzles => Form::Grid,
            Syntax::Json => Form::Json,
        }
    }

    /// Whether the form can hold the puzzle's pencilmarks.
    pub(crate) fn holds_pencilmarks(self, puzzle: &Puzzle) -> bool {
        self == Form::Json
            || puzzle.pencilmarks().is_none()
            || self == Form::Line && puzzle.shape().side() == 9
    }

    /// Writes the digits of a grid, with a final newline.
    pub fn write(self, grid: &Grid) -> String {
        write_grid(grid, self, Alphabet::Numbers)
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["term", "line", "grid", "json"][*self as usize])
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(Form::Term.write(self).trim_end())
    }
}

impl Puzzle {
    /// The whole puzzle, rules and all, as one line of JSON that reads back unchanged.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&Stored::from(self)).expect("a puzzle has only string keys")
    }
}

/// Writes as much of the puzzle as the form holds.
pub(crate) fn write_puzzle(puzzle: &Puzzle, form: Form, alphabet: Alphabet) -> String {
    match form {
        Form::Json => puzzle.to_json() + "\n",
        Form::Line if puzzle.pencilmarks().is_some() && form.holds_pencilmarks(puzzle) => {
            let marks = puzzle
                .candidates()
                .into_iter()
                .flat_map(|set| (1..=9).map(move |digit| (digit, set.contains(digit))));
            marks
                .map(|(digit, is_set)| if is_set { char::from(b'0' + digit as u8) } else { '.' })
                .chain(['\n'])
                .collect()
        }
        _ => write_grid(puzzle.givens(), form, alphabet),
    }
}

pub(crate) fn write_grid(grid: &Grid, form: Form, alphabet: Alphabet) -> String {
    let mut text = String::new();
    let mut list = |digits: &[Digit], before: &str, separator: &str, blank: &str, after: &str| {
        let mut number = itoa::Buffer::new();
        for (index, &digit) in digits.iter().enumerate() {
            text.push_str(if index == 0 { before } else { separator });
            text.push_str(if digit == 0 { blank } else { number.format(digit) });
        }
        text.push_str(after);
    };
    let last = grid.shape().side() - 1;
    match form {
        Form::Term => grid.rows().enumerate().for_each(|(index, row)| {
            list(
                row,
                if index == 0 { "[[" } else { " [" },
                ", ",
                "x",
                if index == last { "]]\n" } else { "],\n" },
            );
        }),
        Form::Line => list(grid.digits(), "", if last < 9 { "" } else { " " }, ".", "\n"),
        Form::Json => return Puzzle::new(grid.clone()).to_json() + "\n",
        Form::Grid => return draw(grid, alphabet, 0),
    }
    text
}

/// The fast path of `Form::Line`.
#[inline]
pub(crate) fn write_classic_line(solution: &Classic, output: &mut Vec<u8>) {
    let mut line = [b'\n'; 82];
    line.iter_mut().zip(solution).for_each(|(byte, digit)| *byte = b'0' + digit);
    output.extend_from_slice(&line);
}

/// A drawn grid of numbers, with its rows and columns labelled from 0.
pub(crate) fn write_labelled_grid(grid: &Grid) -> String {
    let (shape, width) = (grid.shape(), grid.shape().side().to_string().len());
    let header = drawn_row(shape, (0..shape.side()).map(|column| column.to_string()), width)
        .replace('|', " ");
    format!("{:width$} {}\n{}", "", header.trim_end(), draw(grid, Alphabet::Numbers, width))
}

/// `label_width` is 0 for no labels.
fn draw(grid: &Grid, alphabet: Alphabet, label_width: usize) -> String {
    let shape = grid.shape();
    let width = alphabet.spell(shape.side() as Digit).len();
    let margin = |label: &str| {
        if label_width == 0 { String::new() } else { format!("{label:>label_width$} ") }
    };
    let rule = drawn_row(shape, (0..shape.side()).map(|_| String::new()), width)
        .replace(' ', "-")
        .replace('|', "+");
    let rule = format!("{}{rule}\n", margin(""));
    let mut text = String::new();
    for (index, row) in grid.rows().enumerate() {
        if index.is_multiple_of(shape.block().map_or(shape.side(), |(rows, _)| rows)) {
            text += &rule;
        }
        let cells =
            row.iter().map(|&digit| if digit == 0 { "x".into() } else { alphabet.spell(digit) });
        let _ = writeln!(text, "{}{}", margin(&index.to_string()), drawn_row(shape, cells, width));
    }
    text + &rule
}

fn drawn_row(shape: Shape, cells: impl Iterator<Item = String>, width: usize) -> String {
    let block_columns = shape.block().map_or(shape.side(), |(_, columns)| columns);
    let mut text = String::new();
    for (index, cell) in cells.enumerate() {
        let _ = write!(
            text,
            "{}{cell:>width$} ",
            if index.is_multiple_of(block_columns) { "| " } else { "" }
        );
    }
    text + "|"
}
