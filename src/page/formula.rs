//! A puzzle's formula: its size, the clauses of one cell, and its DIMACS.

use super::limits::{MAX_CLAUSES_READ, MAX_CLAUSES_SHOWN, MAX_DOWNLOAD_BYTES, MEGABYTE};
use super::{PageError, Reply, Request};
use crate::dimacs::Export;
use crate::encode::Encoding;
use crate::grid::Cell;
use crate::prose::{choice, thousands};
use crate::puzzle::Puzzle;
use crate::solve::{Reduction, Solver, Transcript};
use serde::{Deserialize, Serialize};
use std::io::{self, Write};
use std::sync::Arc;

#[derive(Deserialize)]
#[serde(remote = "Reduction", rename_all = "lowercase")]
pub(super) enum ReductionName {
    Off,
    Givens,
    On,
}

/// Only a built-in encoding: a request never names a file.
pub(super) fn encoding_named(name: &str) -> Result<Encoding, PageError> {
    let encoding = Encoding::named(name).cloned();
    encoding.ok_or_else(|| PageError(format!("{name:?} is no built-in encoding")))
}

#[derive(Deserialize)]
struct FormulaRequest {
    encoding: String,
    #[serde(with = "ReductionName")]
    presolve: Reduction,
}

/// The formula that a request is about.
pub(super) struct ChosenFormula<'a> {
    request: &'a Request<'a>,
    pub puzzle: Puzzle,
    encoding: Encoding,
    reduction: Reduction,
}

impl<'a> ChosenFormula<'a> {
    pub fn of(request: &'a Request<'a>) -> Result<ChosenFormula<'a>, PageError> {
        let FormulaRequest { encoding, presolve } = request.members()?;
        let puzzle = request.puzzle()?;
        let encoding = encoding_named(&encoding)?;
        Ok(ChosenFormula { request, puzzle, encoding, reduction: presolve })
    }

    pub fn cache_key(&self) -> String {
        format!("{} {:?} {}", self.encoding.name(), self.reduction, self.puzzle.to_json())
    }

    pub fn solver(&self) -> Solver {
        self.request.solver().encoding(self.encoding.clone()).reduction(self.reduction)
    }

    fn export(&self) -> Export {
        Export::new()
            .encoding(self.encoding.clone())
            .reduction(self.reduction)
            .cancelled_by(self.request.cancel)
    }

    pub fn transcript(&self) -> Result<Arc<Transcript>, PageError> {
        self.request.page.transcripts.get_or_make(self.cache_key(), self.request, || {
            let (_, clauses) = self.export().size(&self.puzzle)?;
            if clauses > MAX_CLAUSES_READ {
                return Err(PageError(format!(
                    "the page reads up to {} clauses; try presolve, or a more compact encoding",
                    thousands(MAX_CLAUSES_READ)
                )));
            }
            Ok(self.solver().transcript(&self.puzzle)?)
        })
    }
}

#[derive(Serialize)]
pub(super) struct SizeReply {
    variables: usize,
    clauses: u64,
}

pub(super) fn size(request: &Request) -> Result<SizeReply, PageError> {
    let formula = ChosenFormula::of(request)?;
    let (variables, clauses) = formula.export().size(&formula.puzzle)?;
    Ok(SizeReply { variables, clauses })
}

#[derive(Deserialize)]
struct ClausesRequest {
    cell: Cell,
}

#[derive(Serialize)]
pub(super) struct ClausesReply {
    groups: Vec<ClauseGroup>,
    shown: usize,
    total: usize,
}

#[derive(Serialize)]
struct ClauseGroup {
    says: String,
    clauses: Vec<ClauseInWords>,
}

#[derive(Serialize)]
struct ClauseInWords {
    literals: Vec<i32>,
    words: String,
}

/// The clauses that have a variable of the cell, in groups by what they say.
pub(super) fn clauses(request: &Request) -> Result<ClausesReply, PageError> {
    let formula = ChosenFormula::of(request)?;
    let ClausesRequest { cell } = request.members()?;
    if !formula.puzzle.shape().contains(cell) {
        return Err(PageError(format!("{cell} is outside the grid")));
    }
    let transcript = formula.transcript()?;
    let is_of_cell = |&literal: &i32| transcript.claim(literal).is_some_and(|(at, _)| at == cell);
    let mut groups: Vec<ClauseGroup> = Vec::new();
    let mut total = 0;
    for (literals, says) in transcript.clauses() {
        if !literals.iter().any(is_of_cell) {
            continue;
        }
        total += 1;
        if total > MAX_CLAUSES_SHOWN {
            continue;
        }
        let words = choice(literals.iter().filter_map(|&literal| transcript.words(literal)));
        let clause = ClauseInWords { literals, words };
        match groups.last_mut() {
            Some(group) if group.says == says => group.clauses.push(clause),
            _ => groups.push(ClauseGroup { says: says.into(), clauses: vec![clause] }),
        }
    }
    Ok(ClausesReply { groups, shown: total.min(MAX_CLAUSES_SHOWN), total })
}

pub(super) fn dimacs(request: &Request) -> Result<Reply, PageError> {
    let formula = ChosenFormula::of(request)?;
    let mut download = Download { bytes: Vec::new() };
    formula.export().write(&formula.puzzle, &mut download)?;
    Ok(Reply::text(download.bytes))
}

/// Takes bytes up to the limit.
struct Download {
    bytes: Vec<u8>,
}

impl Write for Download {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > MAX_DOWNLOAD_BYTES {
            return Err(io::Error::other(format!(
                "the formula is over the page's limit of {} MB; sudoku-sat dimacs can write it",
                MAX_DOWNLOAD_BYTES / MEGABYTE
            )));
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
