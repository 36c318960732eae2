//! Reads the comments at the top of an exported formula back into its legend.

use super::comments::cell_line;
use super::{Legend, Origin, Scheme};
use crate::Error;
use crate::encode::{Code, Numbering};
use crate::format::stored::Stored;
use crate::grid::{Cell, DigitSet, Layout};
use crate::model::Variables;
use crate::puzzle::Puzzle;
use std::io::{BufRead, BufReader, Read};

pub(super) const MAX_LINE_BYTES: u64 = 1 << 20;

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
                ["c", "sudoku-sat", "format", "1" | "2" | "3"] => comments.has_version = true,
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
            "full" => self.in_code(Numbering::full(&Variables::of(puzzle.layout()))),
            "listed" => self.listed_numbering(&puzzle)?,
            _ => return Err("expected a comment 'c numbering full' or 'c numbering listed'".into()),
        };
        let table = self.scheme.map(|scheme| scheme.table(puzzle.layout())).transpose();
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
        let layout = puzzle.layout();
        let damaged = |line: u64| {
            format!("line {line}: the cell comment is damaged, or one before it is missing")
        };
        let unlisted =
            |cell| if layout.is_hole(cell) { Some(1) } else { puzzle.givens().get(cell) };
        let mut candidates: Vec<DigitSet> =
            layout.variables().map(|cell| unlisted(cell).into_iter().collect()).collect();
        let mut cells = Vec::new();
        let mut is_open = vec![false; candidates.len()];
        for (line, text) in &self.cells {
            let (index, cell, digits) =
                read_cell_line(text, layout).ok_or_else(|| damaged(*line))?;
            candidates[index] = digits;
            is_open[index] = text.contains('=');
            cells.push((index, cell));
        }
        // The numbering follows from the candidates, so the numbers in the file are a checksum.
        let variables = Variables::of(layout);
        let numbering = Numbering::reduced_where(&variables, &candidates, |cell| !is_open[cell]);
        let numbering = self.in_code(numbering);
        for ((line, text), (index, cell)) in self.cells.iter().zip(cells) {
            if *text != cell_line(&numbering, layout, index, cell) {
                return Err(damaged(*line));
            }
        }
        Ok(numbering)
    }
}

/// The cell with its index, and its digits.
fn read_cell_line(text: &str, layout: &Layout) -> Option<(usize, Cell, DigitSet)> {
    let mut words = text.split(' ');
    let cell = words.next()?.parse().ok()?;
    let digit = |word: &str| layout.digits_of(cell).digit(word.split('=').next()?.parse().ok()?);
    Some((layout.index(cell)?, cell, words.map(digit).collect::<Option<_>>()?))
}
