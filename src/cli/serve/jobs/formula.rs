//! A puzzle's formula: its size, the clauses of one cell, and its DIMACS.

use super::{Answer, Job, Reply};
use crate::cli::serve::limits;
use crate::prose::{choice, thousands};
use anyhow::{Context, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use std::io::{self, Write};
use std::sync::Arc;
use sudoku_sat::dimacs::Export;
use sudoku_sat::{Cancel, Cell, Encoding, Puzzle, Reduction, Solver, Transcript};

/// The values of `--presolve`.
#[derive(Clone, Copy, Deserialize)]
#[serde(remote = "Reduction", rename_all = "lowercase")]
pub enum Presolve {
    Off,
    Givens,
    On,
}

/// Only a built-in encoding: a request never names a file.
pub fn built_in(name: &str) -> anyhow::Result<Encoding> {
    Encoding::named(name).cloned().with_context(|| format!("{name:?} is no built-in encoding"))
}

pub struct Formula {
    pub puzzle: Puzzle,
    encoding: Encoding,
    reduction: Reduction,
}

impl Formula {
    pub fn of(job: &Job) -> anyhow::Result<Formula> {
        #[derive(Deserialize)]
        struct Request {
            encoding: String,
            #[serde(with = "Presolve")]
            presolve: Reduction,
        }
        let Request { encoding, presolve } = job.asks()?;
        Ok(Formula { puzzle: job.puzzle()?, encoding: built_in(&encoding)?, reduction: presolve })
    }

    pub fn key(&self) -> String {
        format!("{} {:?} {}", self.encoding.name(), self.reduction, self.puzzle.to_json())
    }

    pub fn solver(&self, job: &Job) -> Solver {
        job.solver().encoding(self.encoding.clone()).reduction(self.reduction)
    }

    fn export(&self) -> Export {
        Export::new().encoding(self.encoding.clone()).reduction(self.reduction)
    }

    pub fn transcript(&self, job: &Job) -> anyhow::Result<Arc<Transcript>> {
        job.workshop.transcripts.get_or_make(self.key(), &job.cancel, || {
            let (_, clauses) = self.export().size(&self.puzzle)?;
            ensure!(
                clauses <= limits::CLAUSES_TO_READ,
                "the page reads up to {} clauses; try presolve, or a more compact encoding",
                thousands(limits::CLAUSES_TO_READ)
            );
            Ok(self.solver(job).transcript(&self.puzzle)?)
        })
    }
}

pub fn size(job: &Job) -> Answer {
    let formula = Formula::of(job)?;
    let (variables, clauses) = formula.export().size(&formula.puzzle)?;
    Reply::json(json!({ "variables": variables, "clauses": clauses }))
}

/// The clauses that have a variable of the cell, in groups by what they say.
pub fn clauses(job: &Job) -> Answer {
    #[derive(Deserialize)]
    struct Request {
        cell: Cell,
    }
    let (formula, Request { cell }) = (Formula::of(job)?, job.asks()?);
    ensure!(formula.puzzle.shape().contains(cell), "{cell} is outside the grid");
    let transcript = formula.transcript(job)?;
    let is_of_cell = |&literal: &i32| transcript.claim(literal).is_some_and(|it| it.0 == cell);
    let mut found = transcript.clauses().filter(|(literals, _)| literals.iter().any(is_of_cell));
    let shown = Vec::from_iter(found.by_ref().take(limits::CLAUSES_SHOWN));
    let spell = |(literals, _): &(Vec<i32>, &str)| {
        let words = choice(literals.iter().filter_map(|&literal| transcript.words(literal)));
        json!({ "literals": literals, "words": words })
    };
    let groups = shown.chunk_by(|a, b| a.1 == b.1).map(
        |group| json!({ "says": group[0].1, "clauses": group.iter().map(spell).collect::<Value>() }),
    );
    let (groups, total) = (groups.collect::<Value>(), shown.len() + found.count());
    Reply::json(json!({ "groups": groups, "shown": shown.len(), "total": total }))
}

pub fn dimacs(job: &Job) -> Answer {
    let formula = Formula::of(job)?;
    let mut download = Download { bytes: Vec::new(), cancel: &job.cancel };
    formula.export().write(&formula.puzzle, &mut download)?;
    Ok(Reply::text(download.bytes))
}

/// Takes bytes up to the limit, while they are still wanted.
struct Download<'a> {
    bytes: Vec<u8>,
    cancel: &'a Cancel,
}

impl Write for Download<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.cancel.is_cancelled() {
            return Err(io::ErrorKind::ConnectionAborted.into());
        } else if self.bytes.len() + bytes.len() > limits::DOWNLOAD_BYTES {
            return Err(io::Error::other(format!(
                "the formula is over the page's limit of {} MB; sudoku-sat dimacs can write it",
                limits::DOWNLOAD_BYTES / limits::MEGABYTE
            )));
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
