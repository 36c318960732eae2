//! `minimize`: drops the givens that a puzzle can do without.

use crate::cli::batch::Batch;
use crate::cli::exit::Exit;
use crate::cli::flags::SolverArgs;
use crate::cli::input::InputArgs;
use crate::cli::output::Report;
use sudoku_sat::format::Item;
use sudoku_sat::{Form, Grid, Puzzle, Record};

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
    pub fn run(self) -> anyhow::Result<Exit> {
        let solver = self.solving.solver()?;
        let batch = Batch::new(self.solving.threads(), self.to).suiting(&solver, LINES_IN_CHUNK);
        let summary = batch.answer_chunks(self.input.open().chunks(), &|items, report| {
            let readable = items.iter().cloned().flat_map(Item::into_record);
            let puzzles: Vec<Puzzle> = readable.map(|record| record.puzzle).collect();
            let results = if self.clues {
                puzzles.iter().map(|puzzle| solver.minimize_clues(puzzle)).collect()
            } else {
                solver.minimize_all(&puzzles)
            };
            let mut results = results.into_iter();
            for item in items {
                let Some(mut record) = report.open(item) else { continue };
                match results.next().expect("each readable item has a result") {
                    Ok((puzzle, solution)) => {
                        record.puzzle = puzzle;
                        print(&record, &solution, report);
                    }
                    Err(error) => report.failure(&record, &error),
                }
            }
        });
        Ok(summary.exit)
    }
}

fn print(record: &Record, solution: &Grid, report: &mut Report) {
    let mut form = report.form(record);
    if report.asked_form.is_none() && form.loses(&record.puzzle).is_some() {
        form = Form::Json;
    }
    report.warn_of_loss(record, form);
    report.puzzle(record, form, Some(solution));
}
