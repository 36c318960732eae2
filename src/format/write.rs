//! Puzzles and grids as text.

use super::json::Stored;
use super::{Alphabet, Syntax};
use crate::prose::{count, list};
use crate::puzzle::{Classic, Digit, DigitSet, Grid, Puzzle, Shape};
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

    /// The form for a command whose answer is no grid: JSON if that is asked for, or else a line.
    pub(crate) fn for_verdicts(asked: Option<Form>) -> Form {
        asked.filter(|&form| form == Form::Json).unwrap_or(Form::Line)
    }

    fn holds_pencilmarks(self, puzzle: &Puzzle) -> bool {
        self == Form::Json
            || puzzle.pencilmarks().is_none()
            || self == Form::Line && puzzle.shape().side() == 9
    }

    /// The parts of the puzzle that the form cannot hold, if there are any.
    pub(crate) fn loses(self, puzzle: &Puzzle) -> Option<String> {
        const MAX_NAMED: usize = 4;
        let rules = puzzle.rules().variants();
        let mut lost: Vec<String> = rules.iter().take(MAX_NAMED).map(ToString::to_string).collect();
        lost.extend((rules.len() > MAX_NAMED).then(|| count(rules.len() - MAX_NAMED, "more rule")));
        lost.extend(puzzle.shape().block().is_none().then(|| "the irregular regions".into()));
        lost.extend((!self.holds_pencilmarks(puzzle)).then(|| "the pencilmarks".into()));
        (self != Form::Json && !lost.is_empty()).then(|| list(lost))
    }

    /// What someone who keeps the puzzle in this form needs to know.
    pub(crate) fn caveat(self, puzzle: &Puzzle) -> Option<String> {
        let shape = puzzle.shape();
        let hides_blocks =
            matches!(self, Form::Term | Form::Line) && Shape::for_side(shape.side()) != Ok(shape);
        match (self.loses(puzzle), shape.block().filter(|_| hides_blocks)) {
            (Some(lost), _) => {
                Some(format!("the {self} form leaves out {lost}; --to json keeps everything"))
            }
            (None, Some((rows, columns))) => Some(format!(
                "the {self} form does not show the blocks; read it with --block {rows}x{columns}"
            )),
            (None, None) => None,
        }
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
        Form::Grid => return draw_digits(grid, alphabet, 0),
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
    format!("{:width$} {}\n{}", "", header.trim_end(), draw_digits(grid, Alphabet::Numbers, width))
}

/// A drawn grid with all of each cell's candidates in it.
pub(crate) fn write_candidates(sets: &[DigitSet], shape: Shape) -> String {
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
