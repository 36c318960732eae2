//! A puzzle's formula: its size, the clauses of one cell, and its DIMACS.

use super::limits::{MAX_CLAUSES_READ, MAX_CLAUSES_SHOWN, MAX_DOWNLOAD_BYTES, MEGABYTE};
use super::presolved::{Presolved, presolved};
use super::{PageError, Reply, Request};
use crate::dimacs::Export;
use crate::encode::Encoding;
use crate::grid::Cell;
use crate::prose::thousands;
use crate::puzzle::Puzzle;
use crate::solve::{Reduction, Solver, Transcript};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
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
    presolved: Option<Presolved>,
}

pub(super) fn size(request: &Request) -> Result<SizeReply, PageError> {
    let formula = ChosenFormula::of(request)?;
    let (variables, clauses) = formula.export().size(&formula.puzzle)?;
    let presolved = presolved(&formula.puzzle, formula.reduction, &request.solver().deadline())?;
    Ok(SizeReply { variables, clauses, presolved })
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
    /// Why the cell needs no clause, if it has just one digit from the start.
    settled: Option<String>,
}

#[derive(Serialize)]
struct ClauseGroup {
    says: String,
    /// Those of its clue.
    cells: Vec<Cell>,
    clauses: Vec<ClauseInWords>,
}

#[derive(Serialize)]
struct ClauseInWords {
    literals: Vec<i32>,
    words: String,
    cells: BTreeSet<Cell>,
}

/// The clauses that have a variable of the cell, in groups by what they say.
pub(super) fn clauses(request: &Request) -> Result<ClausesReply, PageError> {
    let formula = ChosenFormula::of(request)?;
    let ClausesRequest { cell } = request.members()?;
    if !formula.puzzle.shape().contains(cell) {
        return Err(PageError(format!("{cell} is outside the grid")));
    }
    let transcript = formula.transcript()?;
    let mut groups: Vec<ClauseGroup> = Vec::new();
    let mut total = 0;
    for (number, clause) in transcript.clauses.clauses().enumerate() {
        let cells = clause.iter().filter_map(|lit| transcript.cell_of(lit.number()));
        if !cells.clone().any(|other| other == cell) {
            continue;
        }
        total += 1;
        let source = transcript.sources.of_clause(number);
        let Some(group) = source.filter(|_| total <= MAX_CLAUSES_SHOWN) else { continue };
        let clause = ClauseInWords {
            literals: clause.iter().map(|lit| lit.number()).collect(),
            words: transcript.say_clause(clause, source),
            cells: cells.collect(),
        };
        match groups.last_mut() {
            Some(last) if last.says == group.says && *last.cells == *group.cells => {
                last.clauses.push(clause);
            }
            _ => groups.push(ClauseGroup {
                says: group.says.clone(),
                cells: group.cells.to_vec(),
                clauses: vec![clause],
            }),
        }
    }
    let settled = why_settled(&formula.puzzle, &transcript, cell);
    Ok(ClausesReply { groups, shown: total.min(MAX_CLAUSES_SHOWN), total, settled })
}

fn why_settled(puzzle: &Puzzle, transcript: &Transcript, cell: Cell) -> Option<String> {
    let digit = transcript.candidates()[puzzle.shape().index(cell)].only()?;
    Some(match puzzle.givens().get(cell) {
        Some(_) => "it is given".into(),
        None => format!("presolve has settled it as {}", puzzle.alphabet().spell(digit)),
    })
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
