//! Puzzles and grids as text.

use super::json::Stored;
use super::{Alphabet, Record, Syntax};
use crate::prose::{count, list};
use crate::puzzle::{Digit, DigitSet, Grid, Shape};
use crate::rules::Puzzle;
use std::fmt::{self, Write};

/// A kind of output, in which puzzles and solutions are written. [`Syntax`] is a kind of input.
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
    pub fn answering(syntax: Syntax) -> Form {
        match syntax {
            Syntax::Term => Form::Term,
            Syntax::Line | Syntax::Xml => Form::Line,
            Syntax::Grid | Syntax::FPuzzles => Form::Grid,
            Syntax::Json => Form::Json,
        }
    }

    fn holds_pencilmarks(self, puzzle: &Puzzle) -> bool {
        self == Form::Json
            || puzzle.pencilmarks().is_none()
            || self == Form::Line && puzzle.shape().side() == 9
    }

    /// The parts of the puzzle that the form cannot hold, if there are any.
    pub fn loses(self, puzzle: &Puzzle) -> Option<String> {
        const MAX_NAMED: usize = 4;
        let rules = puzzle.rules().variants();
        let mut lost: Vec<String> = rules.iter().take(MAX_NAMED).map(ToString::to_string).collect();
        lost.extend((rules.len() > MAX_NAMED).then(|| count(rules.len() - MAX_NAMED, "more rule")));
        lost.extend(puzzle.shape().block().is_none().then(|| "the irregular regions".into()));
        lost.extend((!self.holds_pencilmarks(puzzle)).then(|| "the pencilmarks".into()));
        (self != Form::Json && !lost.is_empty()).then(|| list(lost))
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

/// It serialises as the object that [`Puzzle::to_json`] writes.
impl serde::Serialize for Puzzle {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored::from(self).serialize(serializer)
    }
}

impl Record {
    /// Writes a grid, such as the solution, with the letters or numbers that this record used.
    pub fn write_grid(&self, grid: &Grid, form: Form) -> String {
        write_grid(grid, form, self.alphabet)
    }

    /// The same for as much of a puzzle as the form holds.
    pub fn write_puzzle(&self, puzzle: &Puzzle, form: Form) -> String {
        write_puzzle(puzzle, form, self.alphabet)
    }
}

/// Writes as much of the puzzle as the form holds.
fn write_puzzle(puzzle: &Puzzle, form: Form, alphabet: Alphabet) -> String {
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

fn write_grid(grid: &Grid, form: Form, alphabet: Alphabet) -> String {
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
        Form::Grid => return draw_digits(grid, alphabet, 0),
    }
    text
}

/// A drawn grid of numbers, with its rows and columns labelled from 0.
pub fn write_labelled_grid(grid: &Grid) -> String {
    let (shape, width) = (grid.shape(), grid.shape().side().to_string().len());
    let header = drawn_row(shape, (0..shape.side()).map(|column| column.to_string()), width)
        .replace('|', " ");
    format!("{:width$} {}\n{}", "", header.trim_end(), draw_digits(grid, Alphabet::Numbers, width))
}

/// A drawn grid with all of each cell's candidates in it.
pub fn write_candidates(sets: &[DigitSet], shape: Shape) -> String {
    let separator = if shape.side() > 9 { "," } else { "" };
    let spell =
        |set: &DigitSet| Vec::from_iter(set.iter().map(|digit| digit.to_string())).join(separator);
    let cells: Vec<String> = sets.iter().map(spell).collect();
    draw(shape, &cells, cells.iter().map(String::len).max().unwrap_or(1), 0)
}

/// `label_width` is 0 for no labels.
fn draw_digits(grid: &Grid, alphabet: Alphabet, label_width: usize) -> String {
    let spell = |&digit: &Digit| if digit == 0 { "x".into() } else { alphabet.spell(digit) };
    let cells: Vec<String> = grid.digits().iter().map(spell).collect();
    draw(grid.shape(), &cells, alphabet.spell(grid.shape().side() as Digit).len(), label_width)
}

fn draw(shape: Shape, cells: &[String], width: usize, label_width: usize) -> String {
    let margin = |label: &str| {
        if label_width == 0 { String::new() } else { format!("{label:>label_width$} ") }
    };
    let rule =
        drawn_row(shape, (0..shape.side()).map(|_| ""), width).replace(' ', "-").replace('|', "+");
    let rule = format!("{}{rule}\n", margin(""));
    let mut text = String::new();
    for (index, row) in cells.chunks(shape.side()).enumerate() {
        if index.is_multiple_of(shape.block().map_or(shape.side(), |(rows, _)| rows)) {
            text += &rule;
        }
        let _ =
            writeln!(text, "{}{}", margin(&index.to_string()), drawn_row(shape, row.iter(), width));
    }
    text + &rule
}

fn drawn_row(shape: Shape, cells: impl Iterator<Item = impl fmt::Display>, width: usize) -> String {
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
