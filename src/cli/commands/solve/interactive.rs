//! `solve --interactive`: asks for a puzzle, and shows the steps of the route through CNF.

use crate::cli::exit::Exit;
use crate::cli::input::InputArgs;
use crate::cli::output::{FollowUp, Question, RunSummary};
use crate::cli::reasons;
use crate::cli::system::terminal::{note, print, say};
use anyhow::{bail, ensure};
use sudoku_sat::{Count, Error, Event, Form, Grid, Record, Solver};

pub fn run(args: &InputArgs, solver: Solver) -> anyhow::Result<Exit> {
    let input = args.open();
    let [source] = &input.sources[..] else {
        bail!("--interactive takes one puzzle, not several files")
    };
    let record = if args.is_empty() {
        say("Please enter puzzle as matrix:");
        source.reader(input.options).first().map_err(|error| source.error(&error))?
    } else {
        let (record, has_more) = source.first_puzzle(input.options)?;
        ensure!(!has_more, "--interactive takes one puzzle, but {} holds more", source.name);
        record
    };
    for warning in &record.warnings {
        note(format_args!("warning: {warning}"));
    }
    say(record.write_grid(record.puzzle.givens(), Form::Grid));

    let solver = solver.written_as(record.syntax);
    let start = std::time::Instant::now();
    let (exit, question) = match solve_with_progress(&solver, &record) {
        Ok(grid) => {
            print(format!("\n{}", record.write_grid(&grid, Form::Grid)));
            (Exit::Yes, Question::IsOnlySolution(record.puzzle, grid))
        }
        Err(Error::NoSolution) => {
            say("\nunsolvable");
            note(reasons::at_a_glance(&record.puzzle));
            (Exit::No, Question::WhyUnsolvable(record.puzzle))
        }
        Err(error) => {
            say("\nunknown");
            return Err(error.into());
        }
    };
    let follow_up =
        FollowUp { place: source.name.to_string(), question, time_spent: start.elapsed() };
    Ok(RunSummary { exit, invalid_records: 0, follow_up: Some(follow_up) }.finish(&solver))
}

fn solve_with_progress(solver: &Solver, record: &Record) -> Result<Grid, Error> {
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
