//! `unique`: whether there is exactly one solution, why not, and a proof.

use crate::cli::Status;
use crate::cli::batch::{Batch, in_turn};
use crate::cli::input::{Input, InputArgs};
use crate::cli::options::{SolverArgs, verdict_form, with_stats};
use crate::cli::pictures::Target;
use crate::cli::proofs::ProofFolder;
use crate::cli::reasons::{self, Conclusion, Topic};
use crate::cli::report::Report;
use crate::cli::tables::{self, Columns};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use sudoku_sat::format::write_candidates;
use sudoku_sat::{
    ClassicAnswer, Count, Error, Form, Outcome, Record, Redundant, Solver, Uniqueness,
};

const EXAMPLES: &str = "\
Examples:
  sudoku-sat unique puzzles.txt
  sudoku-sat unique 12....3....4....              says which givens cannot hold together
  sudoku-sat unique .....1..1.43.31. --candidates
  sudoku-sat unique killer.json --redundant
  sudoku-sat unique --demo 17 --proof out && rate out/formula.cnf out/proof.drat";

/// Tell whether puzzles have exactly one solution, and why not
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Also show every digit that each cell takes in some solution
    #[arg(long)]
    candidates: bool,
    /// Also list each given and clue that could go alone, and leave the solution unique
    #[arg(long)]
    redundant: bool,
    /// Write formula.cnf and proof.drat here, in a numbered folder each if there are several puzzles
    #[arg(long, value_name = "DIR")]
    proof: Option<PathBuf>,
    /// json for an object a puzzle, with its reason, or csv for a table [default: a word]
    #[arg(long, value_name = "FORM", value_parser = tables::targets())]
    to: Option<Target>,
    /// Report the route taken, the formula's size and the times
    #[arg(long, conflicts_with = "proof")]
    stats: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    solving: SolverArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let solver = self.solving.solver()?;
        match &self.proof {
            Some(folder) => Ok(self.prove_each(&solver, folder)?.with_reason(&solver)),
            None => Ok(with_stats(self.stats, &solver, |solver| self.judge_each(solver))
                .with_reason(&solver)),
        }
    }

    fn input(&self) -> Input {
        let columns: Columns = match (self.candidates, self.redundant) {
            (false, false) => &["status", "verdict", "reason"],
            (true, false) => &["status", "verdict", "reason", "candidates"],
            (false, true) => &["status", "verdict", "reason", "redundant"],
            (true, true) => &["status", "verdict", "reason", "candidates", "redundant"],
        };
        self.input.open().tabled(self.to, columns)
    }

    fn judge_each(&self, solver: &Solver) -> Conclusion {
        let form = verdict_form(self.to.and_then(Target::form));
        let shortcut = |known: &ClassicAnswer, report: &mut Report| {
            let is_brief =
                (form != Form::Json || report.is_table()) && !self.candidates && !self.redundant;
            match Some(known.count).filter(|_| is_brief) {
                Some(Count::Exactly(1)) if report.is_table() => {
                    report.classic_row(&[b"solved", b"unique", b""]);
                }
                Some(Count::Exactly(1)) => report.output.extend(b"unique\n"),
                Some(Count::AtLeast(_)) if report.is_table() => {
                    report.classic_row(&[b"solved", b"multiple", b""]);
                    report.status.raise(Status::No);
                }
                Some(Count::AtLeast(_)) => {
                    report.output.extend(b"multiple\n");
                    report.status.raise(Status::No);
                }
                _ => return false,
            }
            true
        };
        let batch = Batch::new(self.solving.threads(), Some(form)).suiting(solver, usize::MAX);
        batch.search_and_answer(
            self.input().chunks(),
            (solver, 2),
            shortcut,
            |record, known, report| {
                self.judge(solver, record, known, report);
            },
        )
    }

    /// Writes the record, and returns the verdict unless that is unknown.
    fn judge(
        &self,
        solver: &Solver,
        record: &Record,
        known: Option<ClassicAnswer>,
        report: &mut Report,
    ) -> Option<Uniqueness> {
        let verdict = match known.map(|known| (known.count, known.outcome())) {
            Some((Count::Exactly(0), _)) => Ok(Uniqueness::Unsolvable),
            Some((Count::Exactly(1), Outcome::Solved(grid))) => Ok(Uniqueness::Unique(grid)),
            Some((Count::Unknown, _)) => Ok(Uniqueness::Unknown),
            _ => solver.uniqueness(&record.puzzle),
        };
        let printed = verdict
            .and_then(|verdict| self.print(solver, record, &verdict, report).map(|()| verdict));
        printed.map_err(|error| report.failure(record, &error)).ok()
    }

    fn print(
        &self,
        solver: &Solver,
        record: &Record,
        verdict: &Uniqueness,
        report: &mut Report,
    ) -> Result<(), Error> {
        let (word, solution) = match verdict {
            Uniqueness::Unique(solution) => ("unique", Some(solution)),
            Uniqueness::Multiple(first, _) => ("multiple", Some(first)),
            Uniqueness::Unsolvable => ("unsolvable", None),
            Uniqueness::Unknown => return Err(Error::timed_out()),
        };
        let (puzzle, shape) = (&record.puzzle, record.puzzle.shape());
        let candidates = solution
            .filter(|_| self.candidates)
            .map(|_| report.with_time_left(solver).true_candidates(puzzle))
            .transpose()?;
        let redundant = (self.redundant && word == "unique")
            .then(|| report.with_time_left(solver).redundant(puzzle))
            .transpose()?;
        if report.form(record) == Form::Json {
            // A table is for bulk work, so it gets only what can be seen at a glance.
            let mut more = match verdict {
                Uniqueness::Unsolvable if report.is_table() => {
                    json!({ "reason": reasons::at_a_glance(puzzle) })
                }
                _ if report.is_table() => json!({}),
                _ => reason_as_json(&report.with_time_left(solver), record, verdict),
            };
            more["verdict"] = word.into();
            if let Some(sets) = candidates {
                let lists = Vec::from_iter(sets.iter().map(|set| Vec::from_iter(set.iter())));
                more["candidates"] = json!(Vec::from_iter(lists.chunks(shape.side())));
            }
            if let Some(Redundant { givens, clues, .. }) = redundant {
                let givens = Vec::from_iter(givens.iter().map(|(cell, _)| cell));
                more["redundant"] = json!({ "givens": givens, "rules": clues });
            }
            report.object(record, if solution.is_some() { "solved" } else { word }, solution, more);
        } else {
            report.line(word);
            if let Some(Redundant { givens, clues, .. }) = redundant {
                let givens = givens.iter().map(|(cell, digit)| format!("{cell} = {digit}"));
                for clue in givens.chain(clues.iter().map(|clue| puzzle.rules().name_of(clue))) {
                    report.line(format_args!("redundant: {clue}"));
                }
            }
            report.output.extend(
                candidates.map(|sets| write_candidates(&sets, shape)).unwrap_or_default().bytes(),
            );
        }
        match verdict {
            Uniqueness::Multiple(first, second) => {
                report.come_back_to(record, Topic::TwoSolutions(first.clone(), second.clone()))
            }
            Uniqueness::Unsolvable => {
                report.note(record, reasons::at_a_glance(puzzle));
                report.come_back_to(record, Topic::NoSolution(puzzle.clone()));
            }
            _ => {}
        }
        report.status.raise(if word == "unique" { Status::Yes } else { Status::No });
        Ok(())
    }

    fn prove_each(&self, solver: &Solver, folder: &Path) -> anyhow::Result<Conclusion> {
        let export = self.solving.formula.export()?;
        let input = self.input();
        let proofs = ProofFolder::cleared(folder)?;
        in_turn(
            input,
            Some(verdict_form(self.to.and_then(Target::form))),
            |record, place, report| {
                let solution = match self.judge(solver, record, None, report) {
                    Some(Uniqueness::Unique(solution)) => Some(solution),
                    Some(Uniqueness::Multiple(..)) => {
                        report
                            .note(record, "no proof is written, since there are several solutions");
                        return Ok(());
                    }
                    Some(_) => None,
                    None => return Ok(()),
                };
                let solver = report.with_time_left(solver);
                let written = proofs.write(place, |formula, proof| {
                    solver.write_proof(&export, &record.puzzle, solution.as_ref(), formula, proof)
                });
                if let Err(error) = written {
                    report
                        .status
                        .raise(error.downcast_ref().map_or(Status::BadInput, Status::of_error));
                    let advice = error.downcast_ref().map_or("", reasons::advice);
                    report.note(record, format_args!("{error:#}{advice}"));
                }
                Ok(())
            },
        )
    }
}

fn reason_as_json(solver: &Solver, record: &Record, verdict: &Uniqueness) -> Value {
    match verdict {
        Uniqueness::Multiple(first, second) => json!({
            "reason": reasons::difference(first, second),
            "differing": reasons::differing_cells(first, second),
            "other_solution": Vec::from_iter(second.rows()),
        }),
        Uniqueness::Unsolvable => match reasons::minimal(solver, &record.puzzle) {
            Ok(Some(reason)) => json!({
                "reason": reason.to_string(),
                "conflict": {
                    "givens": Vec::from_iter(reason.givens.iter().map(|(cell, _)| cell)),
                    "pencilmarks": reason.pencilmarks,
                    "rules": reason.rules,
                    "minimal": reason.is_minimal,
                },
            }),
            Ok(None) => json!({ "reason": reasons::WRONG_DENIAL }),
            Err(failure) => json!({ "reason": failure }),
        },
        _ => json!({}),
    }
}
