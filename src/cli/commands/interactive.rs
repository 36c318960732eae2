//! `solve --interactive`: asks for a puzzle, and shows the steps of the road through CNF.

use crate::cli::input::{InputArgs, locate};
use crate::cli::reasons::{Afterword, Summary, Topic};
use crate::cli::terminal::{note, print, say};
use crate::cli::{Status, reasons};
use crate::format::write_grid;
use crate::{Error, Form, Outcome, Record, Solver};
use anyhow::{anyhow, bail};

pub fn run<'a>(
    args: &InputArgs,
    solver_for: impl Fn(&Record) -> &'a Solver,
) -> anyhow::Result<Status> {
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
    record.warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
    say(write_grid(record.puzzle.givens(), Form::Grid, record.alphabet));

    let solver = solver_for(&record);
    match solve_aloud(solver, &record).and_then(Outcome::into_solution) {
        Ok(grid) => {
            print(format!("\n{}", write_grid(&grid, Form::Grid, record.alphabet)));
            Ok(Status::Yes)
        }
        Err(Error::NoSolution) => {
            say("\nunsolvable");
            note(reasons::at_a_glance(&record.puzzle));
            let afterword = Afterword {
                place: source.name.to_string(),
                topic: Topic::NoSolution(record.puzzle),
            };
            Ok(Summary { status: Status::No, afterword: Some(afterword) }.conclude(solver))
        }
        Err(error) => {
            say("\nunknown");
            Err(error.into())
        }
    }
}

fn solve_aloud(solver: &Solver, record: &Record) -> Result<Outcome, Error> {
    print("Setting up constraints ... ");
    let loaded = solver.load(&record.puzzle)?;
    say("DONE");
    print("Solving constraints     ... ");
    let outcome = match loaded {
        Some(mut loaded) => loaded.next_solution()?,
        None => solver.solve(&record.puzzle)?,
    };
    say("DONE");
    Ok(outcome)
}
