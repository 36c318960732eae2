//! `unique`: whether there is exactly one solution, why not, and a proof.

mod proofs;
mod verdict;

use crate::cli::batch::{Batch, one_at_a_time};
use crate::cli::exit::Exit;
use crate::cli::flags::{SolverArgs, Target, verdict_form, with_stats};
use crate::cli::input::{Columns, Input, InputArgs};
use crate::cli::output::{Report, RunSummary, Status};
use crate::cli::reasons;
use crate::cli::system::terminal;
use proofs::ProofFolder;
use std::path::{Path, PathBuf};
use sudoku_sat::{ClassicAnswer, Count, Form, Solver, Uniqueness};
use verdict::{UniquenessCheck, UniquenessWord};

const EXAMPLES: &str = "\
Examples:
  sudoku-sat unique puzzles.txt
  sudoku-sat unique 12....3....4....              says which givens cannot hold together
  sudoku-sat unique .....1..1.43.31. --candidates
  sudoku-sat unique killer.json --redundant
  sudoku-sat unique --demo 17 --proof out && rate out/formula.cnf out/proof.drat

There `rate` is a DRAT checker, another program that only shares its name with `sudoku-sat rate`.
`cargo install rate` installs it.";

/// Tell whether puzzles have exactly one solution, and why not
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Also show every digit that each cell takes in some solution
    #[arg(long)]
    candidates: bool,
    /// Also list each given, clue and rule that could go alone, and leave the solution unique
    #[arg(long)]
    redundant: bool,
    /// Write formula.cnf and proof.drat here, in a numbered folder each if there are several puzzles
    #[arg(long, value_name = "DIR")]
    proof: Option<PathBuf>,
    /// json for an object a puzzle, with its reason, or csv for a table [default: a word]
    #[arg(long, value_name = "FORM", value_parser = Target::parser(&[Target::Csv]))]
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
    pub fn run(self) -> anyhow::Result<Exit> {
        let solver = self.solving.solver()?;
        let summary = match &self.proof {
            Some(folder) => self.prove_each(&solver, folder)?,
            None => with_stats(self.stats, &solver, |solver| self.check_each(solver)),
        };
        Ok(summary.finish(&solver))
    }

    fn input(&self) -> Input {
        let columns: Columns = match (self.candidates, self.redundant) {
            (false, false) => &["status", "verdict", "reason"],
            (true, false) => &["status", "verdict", "reason", "candidates"],
            (false, true) => &["status", "verdict", "reason", "redundant"],
            (true, true) => &["status", "verdict", "reason", "candidates", "redundant"],
        };
        self.input.open().adding_columns(self.to, columns)
    }

    fn check<'a>(&self, solver: &'a Solver) -> UniquenessCheck<'a> {
        UniquenessCheck {
            solver,
            wants_candidates: self.candidates,
            wants_redundant: self.redundant,
        }
    }

    fn check_each(&self, solver: &Solver) -> RunSummary {
        let form = verdict_form(self.to);
        let is_object = form == Form::Json && self.to != Some(Target::Csv);
        let is_brief = !is_object && !self.candidates && !self.redundant;
        let fast_path = |_: &_, known: &ClassicAnswer, report: &mut Report| {
            is_brief && print_classic(known, report)
        };
        let check = self.check(solver);
        let batch = Batch::new(self.solving.threads(), Some(form)).suiting(solver, usize::MAX);
        let chunks = self.input().chunks();
        batch.search_and_answer(chunks, solver, 2, fast_path, &|record, known, report| {
            check.answer(record, known, report);
        })
    }

    fn prove_each(&self, solver: &Solver, folder: &Path) -> anyhow::Result<RunSummary> {
        if !self.solving.reads_clauses() {
            terminal::note("a proof takes a SAT solver, so varisat writes it");
        }
        let export = self.solving.formula.export()?;
        let input = self.input();
        let proofs = ProofFolder::cleared(folder)?;
        let check = self.check(solver);
        one_at_a_time(input, Some(verdict_form(self.to)), &mut |record, position, report| {
            let solution = match check.answer(record, None, report) {
                Some(Uniqueness::Unique(solution)) => Some(solution),
                Some(Uniqueness::Multiple(..)) => {
                    report.note(record, "no proof is written, since there are several solutions");
                    return Ok(());
                }
                Some(_) => None,
                None => return Ok(()),
            };
            let solver = report.with_time_left(solver);
            let puzzle = record.puzzle.clone().ignoring_unread();
            let written = proofs.write(position, |formula, proof| {
                solver.write_proof(&export, &puzzle, solution.as_ref(), formula, proof)
            });
            if let Err(error) = written {
                report.raise(Exit::of_any_error(&error));
                report.note(record, reasons::with_advice(&error));
            }
            Ok(())
        })
    }
}

/// The fast path: answers a line that has a solution with a word or a row.
fn print_classic(known: &ClassicAnswer, report: &mut Report) -> bool {
    let verdict = match known.count {
        Count::Exactly(1) => UniquenessWord::Unique,
        Count::AtLeast(_) => UniquenessWord::Multiple,
        _ => return false,
    };
    report.raise(verdict.exit());
    if report.is_table() {
        report.classic_row(&[Status::Solved.word(), verdict.word(), ""].map(str::as_bytes));
    } else {
        report.printout.output.extend(verdict.word().as_bytes());
        report.printout.output.push(b'\n');
    }
    true
}
