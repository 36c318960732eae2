//! The comments at the top of an exported formula, written and read.

use crate::encode::{Encoding, Formula, Numbering};
use crate::format::stored::Stored;
use crate::puzzle::{Cell, Digit, DigitSet};
use crate::sat::{self, Answer, Lit, Model};
use crate::{Error, Grid, Outcome, Puzzle};
use std::io::{BufRead, BufReader, Read};

/// Users keep exported files, so every version must stay readable.
const VERSION: &str = "1";
/// Some proof checkers have a fixed buffer for a comment.
const COMMENT_WIDTH: usize = 60;
const MAX_LINE_BYTES: u64 = 1 << 20;

/// Some solvers obey options in comments, so these hold no text of the user's, not even a name.
pub(super) fn comments(puzzle: &Puzzle, formula: &Formula, variable_count: usize) -> String {
    let numbering = &formula.numbering;
    let (shape, side) = (puzzle.shape(), puzzle.shape().side());
    let is_built_in = Encoding::named(formula.encoding.name()) == Some(formula.encoding);
    let name = if is_built_in { formula.encoding.name() } else { "custom" };
    let mut lines = vec![
        format!("sudoku-sat format {VERSION}"),
        format!("A {shape} Sudoku in the {name} encoding."),
    ];
    lines.push(match numbering.is_full() {
        true => format!("Digit d in row r and column c, with r and c counted from 0, is variable {}r + {side}c + d.", side * side),
        false => "It is presolved. Each cell line gives a settled digit, or digit=variable pairs.".into(),
    });
    if variable_count > numbering.count() {
        lines.push(format!("Variables above {} are auxiliary.", numbering.count()));
    }
    let mut piece = String::new();
    for part in puzzle.to_json().split_inclusive(',') {
        if piece.len() >= COMMENT_WIDTH
            && (piece.ends_with("],") || piece.len() >= 4 * COMMENT_WIDTH)
        {
            lines.push(format!("data {}", std::mem::take(&mut piece)));
        }
        piece += part;
    }
    lines.push(format!("data {piece}"));
    lines.push(format!("numbering {}", if numbering.is_full() { "full" } else { "listed" }));
    let is_listed = |&cell: &Cell| {
        !numbering.is_full() && !numbering.is_contradictory() && puzzle.givens().get(cell).is_none()
    };
    for cell in shape.cells().filter(is_listed) {
        let entries: String = numbering.of_cell(shape.index(cell)).map(entry).collect();
        lines.push(format!("cell {cell}{entries}"));
    }
    lines.join("\n")
}

fn entry((digit, lit): (Digit, Lit)) -> String {
    if lit == Lit::TRUE { format!(" {digit}") } else { format!(" {digit}={}", lit.variable()) }
}

/// What the comments of an exported formula say: the puzzle, and what its variables mean.
#[derive(Clone, Debug)]
pub struct Legend {
    pub(super) puzzle: Puzzle,
    pub(super) numbering: Numbering,
    pub(super) variable_count: usize,
}

/// The comments that matter, as found.
#[derive(Default)]
struct Comments {
    has_version: bool,
    data: String,
    numbering: String,
    /// Each cell line's number, and its text.
    cells: Vec<(u64, String)>,
}

impl Legend {
    /// Reads an exported file as far as its header.
    pub fn read(cnf: impl Read) -> Result<Legend, Error> {
        let mut input = BufReader::new(crate::text::as_utf8(cnf));
        let mut comments = Comments::default();
        let mut bytes = Vec::new();
        for number in 1.. {
            bytes.clear();
            let fault = |cause: &str| Error::BadExport(format!("line {number}: {cause}"));
            match input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)? as u64 {
                0 => break,
                MAX_LINE_BYTES => {
                    return Err(fault(
                        "the line is over the length limit of 1 MiB for a CNF comment",
                    ));
                }
                _ => {}
            }
            let line = String::from_utf8_lossy(&bytes);
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["c", "sudoku-sat", "format", VERSION] => comments.has_version = true,
                ["c", "sudoku-sat", "format", _] => {
                    return Err(fault("the format is from a newer sudoku-sat; upgrade to read it"));
                }
                ["c", "data", piece] => comments.data += piece,
                ["c", "numbering", kind] => comments.numbering = kind.into(),
                ["c", "cell", ref rest @ ..] => comments.cells.push((number, rest.join(" "))),
                ["c", ..] | [] => {}
                ["p", "cnf", count, _] if comments.has_version => {
                    let count = count.parse::<u32>().ok().filter(|&count| count < 1 << 28);
                    let count = count
                        .ok_or_else(|| fault("the header's number of variables is out of range"))?;
                    return comments.into_legend(count as usize).map_err(Error::BadExport);
                }
                _ if comments.has_version => {
                    return Err(fault("expected a comment or the header 'p cnf'"));
                }
                _ => {
                    return Err(fault(
                        "expected the comments that `sudoku-sat dimacs` writes at the top of a CNF",
                    ));
                }
            }
        }
        Err(Error::BadExport("the file ends before the header 'p cnf'".into()))
    }

    /// The puzzle that was exported.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Reads a solver's output or result file, and checks its model against the puzzle.
    pub fn decode(&self, answer: impl Read) -> Result<Outcome, Error> {
        Ok(match sat::model::read(answer, self.variable_count)? {
            Answer::Satisfiable(model) => Outcome::Solved(self.solution(&model)?),
            Answer::Unsatisfiable => Outcome::Unsolvable,
            Answer::Unknown => Outcome::Unknown,
        })
    }

    /// The checked solution that a model stands for. Variables that it leaves out are false.
    pub fn decode_model(&self, literals: impl IntoIterator<Item = i32>) -> Result<Grid, Error> {
        let trues = literals.into_iter().filter_map(|number| usize::try_from(number).ok());
        let of_cells = trues.filter(|variable| (1..=self.numbering.count()).contains(variable));
        self.solution(&of_cells.map(Lit::positive).collect())
    }

    fn solution(&self, model: &Model) -> Result<Grid, Error> {
        let grid = self.numbering.decode(model).map_err(Error::WrongModel)?;
        self.puzzle.check(&grid).map_err(|violation| Error::WrongModel(violation.to_string()))?;
        Ok(grid)
    }
}

impl Comments {
    fn into_legend(self, variable_count: usize) -> Result<Legend, String> {
        let damaged =
            |cause: &dyn std::fmt::Display| format!("the 'c data' comments are damaged: {cause}");
        let stored: Stored = serde_json::from_str(&self.data).map_err(|error| damaged(&error))?;
        let puzzle = Puzzle::try_from(stored).map_err(|error| damaged(&error))?;
        let numbering = match &self.numbering[..] {
            "full" => Numbering::full(puzzle.shape()),
            "listed" => self.listed_numbering(&puzzle)?,
            _ => return Err("expected a comment 'c numbering full' or 'c numbering listed'".into()),
        };
        Ok(Legend { puzzle, numbering, variable_count })
    }

    fn listed_numbering(&self, puzzle: &Puzzle) -> Result<Numbering, String> {
        let shape = puzzle.shape();
        let damaged = |line: u64| {
            format!("line {line}: the cell comment is damaged, or one before it is missing")
        };
        let mut candidates: Vec<DigitSet> =
            puzzle.givens().digits().iter().map(|&given| DigitSet::single(given)).collect();
        let mut cells = Vec::new();
        for (line, text) in &self.cells {
            let mut words = text.split(' ');
            let cell = words
                .next()
                .and_then(|name| name.parse().ok())
                .filter(|&cell| shape.contains(cell));
            let digit = |word: &str| {
                word.split('=')
                    .next()?
                    .parse()
                    .ok()
                    .filter(|&digit| puzzle.givens().has_digit(digit))
            };
            let (cell, digits) =
                cell.zip(words.map(digit).collect()).ok_or_else(|| damaged(*line))?;
            candidates[shape.index(cell)] = digits;
            cells.push(cell);
        }
        // The numbering follows from the candidates, so the numbers in the file are a checksum.
        let numbering = Numbering::reduced(shape, &candidates);
        for ((line, text), cell) in self.cells.iter().zip(cells) {
            if *text
                != format!(
                    "{cell}{}",
                    numbering.of_cell(shape.index(cell)).map(entry).collect::<String>()
                )
            {
                return Err(damaged(*line));
            }
        }
        Ok(numbering)
    }
}
