//! `solve --trace`: the teaching solver's search, step by step.

use crate::cli::flags::with_time_left;
use crate::cli::system::terminal;
use serde::Serialize;
use std::time::Instant;
use sudoku_sat::{
    Backend, Error, Outcome, Puzzle, Solver, TeachingSolver, TraceStep, TraceTotals, Traced,
};

/// What follows the steps of a trace in JSON.
#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
enum Ending {
    /// It has reached its limit.
    Stop {
        steps: u64,
    },
    Totals(TraceTotals),
}

pub fn wrong_solver() -> String {
    let names = crate::prose::choice(TeachingSolver::all());
    format!("--trace follows only the teaching solver, so --solver must be {names}")
}

/// Prints the search, and returns its outcome. Past the limit, the usual solver takes over.
pub fn run(solver: &Solver, puzzle: &Puzzle, limit: u64, is_json: bool) -> Result<Outcome, Error> {
    let start = Instant::now();
    let usual = solver.clone().backend(Backend::Auto);
    usual.settle_doubt(puzzle)?;
    let puzzle = &puzzle.clone().ignoring_unread();
    let solver = with_time_left(solver, start.elapsed());
    match tell(limit, is_json, |listener| solver.trace(puzzle, limit, listener))? {
        Some(outcome) => Ok(outcome),
        None => with_time_left(&usual, start.elapsed()).solve(puzzle),
    }
}

/// Prints the steps of a search and then its totals. It has no outcome if it stops at the limit.
pub fn tell(
    limit: u64,
    is_json: bool,
    search: impl FnOnce(&mut dyn FnMut(Traced)) -> Result<Outcome, Error>,
) -> Result<Option<Outcome>, Error> {
    let mut waiting: Option<Traced> = None;
    let mut steps = 0;
    let mut totals = TraceTotals::default();
    let outcome = search(&mut |step| {
        steps += 1;
        totals.add(&step);
        if is_json {
            // By way of a `Value`, which puts the members in alphabetical order.
            return terminal::say(serde_json::to_value(step).expect("the keys are strings"));
        }
        // What is forced for one and the same reason shares a line.
        match &mut waiting {
            Some(last)
                if [last.event, step.event] == [TraceStep::Force; 2]
                    && last.reason == step.reason =>
            {
                last.text.extend([", ", &step.text]);
            }
            _ => print_step(waiting.replace(step)),
        }
    });
    print_step(waiting);
    let is_cut_short = matches!(outcome, Ok(Outcome::Unknown)) && steps == limit;
    if is_cut_short {
        let words = format!("the trace stops here, at --trace-limit {limit}");
        print_ending(&Ending::Stop { steps }, &words, is_json);
    }
    // A search whose model is wrong has totals too.
    if outcome.is_ok() || steps > 0 {
        print_ending(&Ending::Totals(totals), &format!("totals: {totals}"), is_json);
    }
    outcome.map(|outcome| (!is_cut_short).then_some(outcome))
}

fn print_step(step: Option<Traced>) {
    if let Some(step) = step {
        terminal::print_aside(&format!("{step}\n"));
    }
}

fn print_ending(ending: &Ending, words: &str, is_json: bool) {
    if is_json {
        terminal::say_json(ending);
    } else {
        terminal::print_aside(&format!("{words}\n"));
    }
}
