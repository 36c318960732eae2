//! `solve --interactive`: asks for a puzzle, and shows the steps of the road through CNF.

use crate::cli::input::{InputArgs, locate};
use crate::cli::reasons::{Afterword, Conclusion, Topic};
use crate::cli::terminal::{note, print, say};
use crate::cli::{Status, reasons};
use anyhow::{anyhow, bail};
use sudoku_sat::{Count, Error, Event, Form, Grid, Record, Solver};

pub fn run(args: &InputArgs, solver: Solver) -> anyhow::Result<Status> {
    let input = args.open();
    let [source] = &input.sources[..] else {
        bail!("--interactive takes one puzzle, not several files")
    };
    if args.is_empty() {
        say("Please enter puzzle as matrix:");
    }
    let record = match args.is_empty() {
        true => source
            .reader(input.options)
            .first()
            .map_err(|error| anyhow!(locate(&source.name, &error)))?,
        false => match source.first_puzzle(input.options)? {
            (record, false) => record,
            (_, true) => bail!("--interactive takes one puzzle, but {} holds more", source.name),
        },
    };
    for warning in &record.warnings {
        note(format_args!("warning: {warning}"));
    }
    say(record.write_grid(record.puzzle.givens(), Form::Grid));

    let solver = solver.written_as(record.syntax);
    let start = std::time::Instant::now();
    match solve_aloud(&solver, &record) {
        Ok(grid) => {
            print(format!("\n{}", record.write_grid(&grid, Form::Grid)));
            Ok(Status::Yes)
        }
        Err(Error::NoSolution) => {
            say("\nunsolvable");
            note(reasons::at_a_glance(&record.puzzle));
            let afterword = Afterword {
                place: source.name.to_string(),
                topic: Topic::NoSolution(record.puzzle),
                time_spent: start.elapsed(),
            };
            Ok(Conclusion { status: Status::No, invalid_records: 0, afterword: Some(afterword) }
                .with_reason(&solver))
        }
        Err(error) => {
            say("\nunknown");
            Err(error.into())
        }
    }
}

fn solve_aloud(solver: &Solver, record: &Record) -> Result<Grid, Error> {
    let mut between = "DONE\nSolving constraints     ... ";
    let mut solution = None;
    print("Setting up constraints ... ");
    let count = solver.watch(&record.puzzle, 1, |event| {
        print(std::mem::take(&mut between));
        if let Event::Solution(grid) = event {
            solution = Some(grid);
        }
    })?;
    say(format_args!("{between}DONE"));
    solution
        .ok_or_else(|| if count == Count::Unknown { Error::timed_out() } else { Error::NoSolution })
}
