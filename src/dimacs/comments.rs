//! The comments at the top of an exported formula, written and read.

use super::{Legend, Origin, Scheme};
use crate::Error;
use crate::encode::{Code, Encoding, Numbering};
use crate::format::stored::Stored;
use crate::grid::{Cell, Digit, DigitSet};
use crate::model::Variables;
use crate::puzzle::Puzzle;
use crate::sat::Lit;
use std::io::{BufRead, BufReader, Read};

/// Some proof checkers have a fixed buffer for a comment.
const COMMENT_WIDTH: usize = 60;
pub(super) const MAX_LINE_BYTES: u64 = 1 << 20;

impl Legend {
    /// Some solvers obey options in comments, so these hold no text of the user's, not even a name.
    pub(super) fn comments(&self, encoding: &Encoding, scheme: Scheme) -> String {
        let numbering = &self.numbering;
        let shape = self.puzzle.shape();
        let is_built_in = Encoding::named(encoding.name()) == Some(encoding);
        let name = if is_built_in { encoding.name() } else { "custom" };
        let scheme = self.table.as_ref().map(|_| scheme.for_side(shape.side()));
        let mut lines = vec![
            format!("sudoku-sat format {}", self.version()),
            format!("A {shape} Sudoku in the {name} encoding."),
        ];
        lines.extend(self.explanation(scheme));
        let mut piece = String::new();
        // Solvers obey some comments, so no title, label or text of rules must reach them.
        let bare = self.puzzle.clone().with_about(Default::default());
        let data = bare.with_artwork(Default::default()).with_unread(Default::default()).to_json();
        for part in data.split_inclusive(',') {
            if piece.len() >= COMMENT_WIDTH
                && (piece.ends_with("],") || piece.len() >= 4 * COMMENT_WIDTH)
            {
                lines.push(format!("data {}", std::mem::take(&mut piece)));
            }
            piece += part;
        }
        lines.push(format!("data {piece}"));
        lines.push(format!("numbering {}", if numbering.is_full() { "full" } else { "listed" }));
        lines.extend(scheme.map(|scheme| format!("scheme {scheme}")));
        lines.extend(numbering.coding().map(|coding| format!("code {}", coding.code)));
        if !numbering.is_full() && !numbering.is_contradictory() {
            for cell in shape.cells().filter(|&cell| self.puzzle.givens().get(cell).is_none()) {
                lines.push(format!("cell {}", cell_line(numbering, cell, shape.index(cell))));
            }
        }
        lines.join("\n")
    }

    /// Users keep exported files, so every version must stay readable. Each is written in the
    /// oldest that can hold it.
    fn version(&self) -> u32 {
        let is_open_single = |cell| {
            let mut digits = self.numbering.of_cell(cell);
            digits.next().is_some_and(|(_, lit)| lit != Lit::TRUE) && digits.next().is_none()
        };
        let has_open_singles =
            !self.numbering.is_full() && (0..self.puzzle.shape().cell_count()).any(is_open_single);
        if self.table.is_some() || self.numbering.coding().is_some() || has_open_singles {
            2
        } else {
            1
        }
    }

    /// What the variables mean, for a person.
    fn explanation(&self, scheme: Option<Scheme>) -> Vec<String> {
        let numbering = &self.numbering;
        let digits = self.puzzle.shape().digit_count();
        let mut lines = Vec::new();
        if let Some(scheme) = scheme {
            lines.push(format!(
                "Digit d in row r and column c, with r and c counted from 1, is variable {scheme}."
            ));
        } else if let Some(coding) = numbering.coding() {
            let width = coding.code.width(digits);
            let meaning = match coding.code {
                Code::Log => "the bits of its digit less 1, lowest first",
                Code::Order => "its digit is at least 2, at least 3, and so on",
            };
            lines.push(format!("Each open cell in turn has {width} variables: {meaning}."));
        } else if numbering.is_full() {
            let variable = format!("{}r + {digits}c + d", self.puzzle.shape().columns() * digits);
            lines.push(format!("Digit d in row r and column c, with r and c counted from 0, is variable {variable}."));
        }
        if !numbering.is_full() {
            lines.push(
                "It is presolved. Each cell line gives a settled digit, or digit=variable pairs."
                    .into(),
            );
        }
        if self.variable_count > Some(self.highest()) {
            lines.push(format!("Variables above {} are auxiliary.", self.highest()));
        }
        lines
    }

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
                ["c", "sudoku-sat", "format", "1" | "2"] => comments.has_version = true,
                ["c", "sudoku-sat", "format", _] => {
                    return Err(fault("the format is from a newer sudoku-sat; upgrade to read it"));
                }
                ["c", "data", piece] => comments.data += piece,
                ["c", "numbering", kind] => comments.numbering = kind.into(),
                ["c", "scheme", scheme] => {
                    comments.scheme =
                        Some(scheme.parse().map_err(|error: Error| fault(&error.to_string()))?);
                }
                ["c", "code", "log"] => comments.code = Some(Code::Log),
                ["c", "code", "order"] => comments.code = Some(Code::Order),
                ["c", "cell", ref rest @ ..] => comments.cells.push((number, rest.join(" "))),
                ["c", ..] | [] => {}
                ["p", "cnf", count, _] if comments.has_version => {
                    let count = count.parse::<u32>().ok().filter(|&count| count < 1 << 28);
                    let Some(count) = count else {
                        return Err(fault("the header's number of variables is out of range"));
                    };
                    return comments.into_legend(count as usize).map_err(Error::BadExport);
                }
                _ if comments.has_version => {
                    return Err(fault("expected a comment or the header 'p cnf'"));
                }
                _ => {
                    return Err(fault(
                        "expected the comments that `sudoku-sat dimacs` writes at the top of a CNF, or else a numbering",
                    ));
                }
            }
        }
        Err(Error::BadExport("the file ends before the header 'p cnf'".into()))
    }
}

/// `r1c1 5` if the cell is settled, and `r1c1 3=17 5=18` if it is open. In a code, no one variable
/// stands for a digit, and a star takes its place.
fn cell_line(numbering: &Numbering, cell: Cell, index: usize) -> String {
    let entry = |(digit, lit): (Digit, Lit)| match lit {
        Lit::TRUE => format!(" {digit}"),
        _ if numbering.coding().is_some() => format!(" {digit}=*"),
        _ => format!(" {digit}={}", lit.variable()),
    };
    format!("{cell}{}", numbering.of_cell(index).map(entry).collect::<String>())
}

/// The comments that matter, as found.
#[derive(Default)]
struct Comments {
    has_version: bool,
    data: String,
    numbering: String,
    scheme: Option<Scheme>,
    code: Option<Code>,
    /// Each cell line's number, and its text.
    cells: Vec<(u64, String)>,
}

impl Comments {
    fn into_legend(self, variable_count: usize) -> Result<Legend, String> {
        let damaged =
            |cause: &dyn std::fmt::Display| format!("the 'c data' comments are damaged: {cause}");
        let stored: Stored = serde_json::from_str(&self.data).map_err(|error| damaged(&error))?;
        let puzzle = Puzzle::try_from(stored).map_err(|error| damaged(&error))?;
        let numbering = match &self.numbering[..] {
            "full" => self.in_code(Numbering::full(&Variables::cells_of(puzzle.shape()))),
            "listed" => self.listed_numbering(&puzzle)?,
            _ => return Err("expected a comment 'c numbering full' or 'c numbering listed'".into()),
        };
        let table = self.scheme.map(|scheme| scheme.table(puzzle.shape())).transpose();
        let table = table.map_err(|error| error.to_string())?;
        Ok(Legend {
            puzzle,
            numbering,
            table,
            variable_count: Some(variable_count),
            origin: Origin::Comments,
        })
    }

    fn in_code(&self, numbering: Numbering) -> Numbering {
        match self.code {
            Some(code) => numbering.in_code(code),
            None => numbering,
        }
    }

    fn listed_numbering(&self, puzzle: &Puzzle) -> Result<Numbering, String> {
        let shape = puzzle.shape();
        let damaged = |line: u64| {
            format!("line {line}: the cell comment is damaged, or one before it is missing")
        };
        let mut candidates: Vec<DigitSet> =
            puzzle.givens().digits().iter().map(|&given| DigitSet::single(given)).collect();
        let mut cells = Vec::new();
        let mut is_open = vec![false; shape.cell_count()];
        for (line, text) in &self.cells {
            let mut words = text.split(' ');
            let cell = words.next().and_then(|name| name.parse().ok());
            let cell = cell.filter(|&cell| shape.contains(cell));
            let digit = |word: &str| {
                let digit = word.split('=').next()?.parse().ok()?;
                puzzle.givens().has_digit(digit).then_some(digit)
            };
            let Some((cell, digits)) = cell.zip(words.map(digit).collect()) else {
                return Err(damaged(*line));
            };
            candidates[shape.index(cell)] = digits;
            is_open[shape.index(cell)] = text.contains('=');
            cells.push(cell);
        }
        // The numbering follows from the candidates, so the numbers in the file are a checksum.
        let variables = Variables::cells_of(shape);
        let numbering = Numbering::reduced_where(&variables, &candidates, |cell| !is_open[cell]);
        let numbering = self.in_code(numbering);
        for ((line, text), cell) in self.cells.iter().zip(cells) {
            if *text != cell_line(&numbering, cell, shape.index(cell)) {
                return Err(damaged(*line));
            }
        }
        Ok(numbering)
    }
}
