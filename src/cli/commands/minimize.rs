//! `minimize`: drops the givens that a puzzle can do without.

use super::show::warn_of_loss;
use crate::cli::Status;
use crate::cli::batch::Batch;
use crate::cli::input::InputArgs;
use crate::cli::options::SolverArgs;
use sudoku_sat::format::Item;
use sudoku_sat::{Form, Puzzle};

const EXAMPLES: &str = "\
Examples:
  sudoku-sat minimize --demo easy
  sudoku-sat minimize puzzles.txt > minimal.txt
  sudoku-sat minimize killer.json --clues";

const LINES_IN_CHUNK: usize = 256;

/// Drop givens until none can go without a second solution appearing
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Also drop the clues, such as cages, dots and lines, that the solution does not need
    #[arg(long)]
    clues: bool,
    /// The form of the output [default: that of the input, or json if only that holds the rules]
    #[arg(long, value_name = "FORM")]
    to: Option<Form>,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    solving: SolverArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let solver = self.solving.solver()?;
        let batch = Batch::new(self.solving.threads(), self.to).suiting(&solver, LINES_IN_CHUNK);
        let conclusion = batch.answer_chunks(self.input.open().chunks(), |items, report| {
            let readable = items.iter().cloned().flat_map(Item::into_record);
            let puzzles: Vec<Puzzle> = readable.map(|record| record.puzzle).collect();
            let mut results = match self.clues {
                true => puzzles.iter().map(|puzzle| solver.minimize_clues(puzzle)).collect(),
                false => solver.minimize_all(&puzzles),
            }
            .into_iter();
            for item in items {
                let Some((mut record, result)) =
                    report.open(item).and_then(|record| Some((record, results.next()?)))
                else {
                    continue;
                };
                match result {
                    Ok((puzzle, solution)) => {
                        record.puzzle = puzzle;
                        let in_kind = Some(report.form(&record))
                            .filter(|form| form.loses(&record.puzzle).is_none());
                        let form = self.to.or(in_kind).unwrap_or(Form::Json);
                        warn_of_loss(&record, form, report);
                        report.puzzle(&record, form, Some(&solution));
                    }
                    Err(error) => report.failure(&record, &error),
                }
            }
        });
        Ok(conclusion.status)
    }
}
