//! Reads anyone's DIMACS CNF, in memory that grows only with the clauses that are really there.

use super::{ClauseSink, Cnf, Lit, SatError};
use crate::prose::{count, excerpt, thousands};
use std::io::{BufRead, BufReader, Read};

/// DIMACS numbers are 32-bit, and the top one is a constant here.
const MAX_VARIABLE: u32 = i32::MAX as u32 - 1;
/// It admits the textbook formula for 49x49.
const MAX_LITERALS: usize = 40_000_000;
const MAX_LINE_BYTES: u64 = 16 << 20;

/// A formula as a file has it.
#[derive(Clone, Default)]
pub(crate) struct Listing {
    pub clauses: Cnf,
    /// The line on which each clause starts.
    pub lines: Vec<u64>,
    /// The comments before the header, and the header, as they stand.
    pub preamble: String,
    pub warnings: Vec<String>,
}

pub(crate) fn read(mut input: impl Read) -> Result<Listing, SatError> {
    parse(&mut input, DimacsReader::default())
}

/// The same for what a program has printed, where lines of other text are skipped with a warning.
/// It must have a clause or a header.
pub(crate) fn read_printed(input: &mut dyn Read) -> Result<Listing, SatError> {
    parse(input, DimacsReader { is_printed: true, ..DimacsReader::default() })
}

fn parse(input: &mut dyn Read, mut reader: DimacsReader) -> Result<Listing, SatError> {
    let mut input = BufReader::new(crate::text::as_utf8(input));
    let mut bytes = Vec::new();
    let mut number = 0;
    'lines: loop {
        bytes.clear();
        match input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes) {
            Ok(0) => break,
            Ok(length) if (length as u64) < MAX_LINE_BYTES => {}
            Ok(_) => return Err(fault(number + 1, "the line is over the length limit of 16 MiB")),
            Err(error) => return Err(SatError(error.to_string())),
        }
        let text = String::from_utf8_lossy(&bytes);
        for line in text.trim_end_matches(['\n', '\r']).split('\r').map(str::trim) {
            number += 1;
            // The SATLIB files end with this, and then a stray 0.
            if line == "%" {
                break 'lines;
            }
            reader.take_line(line, number).map_err(|cause| fault(number, &cause))?;
        }
    }
    if reader.is_printed && reader.header.is_none() && reader.file.lines.is_empty() {
        let instead = reader.first_stray.map(|(line, text)| format!("; line {line} is {text}"));
        return Err(SatError(format!("there is no clause{}", instead.unwrap_or_default())));
    }
    Ok(reader.finish())
}

fn fault(line: u64, cause: &str) -> SatError {
    SatError(format!("line {line}: {cause}"))
}

struct DimacsHeader {
    line: u64,
    variables: u64,
    clauses: u64,
}

#[derive(Default)]
struct DimacsReader {
    file: Listing,
    header: Option<DimacsHeader>,
    clause: Vec<Lit>,
    literals: usize,
    is_printed: bool,
    /// How many lines were skipped, and the number and the start of the first.
    strays: usize,
    first_stray: Option<(u64, String)>,
}

/// Whether a line is no part of a formula. A clause with a slip in it is one, and so an error.
fn is_stray(line: &str) -> bool {
    let is_numeric = |c: char| c.is_ascii_digit() || "+-".contains(c) || c.is_whitespace();
    if line.starts_with('p') {
        return header_counts(line).is_none();
    }
    let is_clause = line.starts_with(is_numeric) && line.ends_with(" 0");
    let is_numbers = line.chars().all(is_numeric) && line.contains(|c: char| c.is_ascii_digit());
    !(line.is_empty() || line.starts_with('c') || is_clause || is_numbers)
}

/// The variables and the clauses.
fn header_counts(line: &str) -> Option<(u64, u64)> {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["p", "cnf", variables, clauses] => variables.parse().ok().zip(clauses.parse().ok()),
        _ => None,
    }
}

impl DimacsReader {
    fn take_line(&mut self, line: &str, number: u64) -> Result<(), String> {
        if self.is_printed && is_stray(line) {
            self.strays += 1;
            self.first_stray.get_or_insert_with(|| (number, excerpt(line)));
            return Ok(());
        }
        if line.starts_with(['c', 'p']) && self.header.is_none() && self.file.lines.is_empty() {
            self.file.preamble.extend([line, "\n"]);
        }
        if line.starts_with('p') {
            return self.take_header(line, number);
        } else if line.starts_with('c') {
            return Ok(());
        }
        for word in line.split_whitespace() {
            let literal = word.parse::<i32>().ok().filter(|lit| lit.unsigned_abs() <= MAX_VARIABLE);
            let literal = literal.ok_or_else(|| {
                format!("found {}, expected a literal of at most 31 bits", excerpt(word))
            })?;
            self.literals += 1;
            if self.literals > MAX_LITERALS {
                return Err("the formula is over the limit of 40 million numbers".into());
            } else if self.clause.is_empty() {
                self.file.lines.push(number);
            }
            match literal {
                0 => self.end_clause(),
                _ => self.clause.push(Lit(literal)),
            }
        }
        Ok(())
    }

    fn take_header(&mut self, line: &str, number: u64) -> Result<(), String> {
        let (variables, clauses) = header_counts(line).ok_or_else(|| {
            format!("found {}, expected a header such as 'p cnf 729 11988'", excerpt(line))
        })?;
        // Rules and givens are often kept in two files, and joined with both their headers.
        let header =
            self.header.get_or_insert(DimacsHeader { line: number, variables, clauses: 0 });
        header.variables = header.variables.max(variables);
        header.clauses = header.clauses.saturating_add(clauses);
        Ok(())
    }

    fn end_clause(&mut self) {
        self.file.clauses.add_clause(&self.clause);
        self.clause.clear();
    }

    fn finish(mut self) -> Listing {
        if let Some((line, text)) = &self.first_stray {
            let skipped = count(self.strays, "such line");
            self.file.warnings.push(format!(
                "line {line}: {text} is not DIMACS, and a solver would refuse it; skipped {skipped}"
            ));
        }
        if let Some(line) = self.file.lines.last().filter(|_| !self.clause.is_empty()) {
            self.file.warnings.push(format!("line {line}: the last clause has no closing 0"));
            self.end_clause();
        }
        let Listing { clauses, warnings, .. } = &mut self.file;
        let Some(DimacsHeader { line, variables, clauses: claimed }) = self.header else {
            warnings.push("there is no header 'p cnf', which most solvers need".into());
            return self.file;
        };
        if claimed != clauses.len() as u64 {
            let claimed = thousands(claimed);
            let found = thousands(clauses.len() as u64);
            warnings.push(format!(
                "line {line}: the header claims {claimed} clauses, but there are {found}"
            ));
        }
        if variables < clauses.variables() as u64 {
            let claimed = count(variables as usize, "variable");
            let highest = clauses.variables();
            warnings
                .push(format!("line {line}: the header claims {claimed}, but {highest} is used"));
        }
        self.file
    }
}
