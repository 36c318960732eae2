//! `solve --trace`: a search by clause learning, step by step.

use crate::cli::flags::with_time_left;
use crate::cli::system::terminal;
use std::time::Instant;
use sudoku_sat::{Error, Outcome, Puzzle, Solver, TraceStep, Traced};

/// The last line of a trace in JSON that has reached its limit.
#[derive(serde::Serialize)]
#[serde(tag = "event", rename = "stop")]
struct StopObject {
    steps: u64,
}

/// Prints the search, and returns its outcome. Past the limit, the usual solver takes over.
pub fn run(solver: &Solver, puzzle: &Puzzle, limit: u64, is_json: bool) -> Result<Outcome, Error> {
    let start = Instant::now();
    solver.settle_doubt(puzzle)?;
    let puzzle = &puzzle.clone().ignoring_unread();
    let solver = with_time_left(solver, start.elapsed());
    let mut waiting: Option<Traced> = None;
    let mut steps = 0;
    let outcome = solver.trace(puzzle, limit, |step| {
        steps += 1;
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
    })?;
    print_step(waiting);
    if outcome != Outcome::Unknown || steps < limit {
        return Ok(outcome);
    } else if is_json {
        terminal::say_json(&StopObject { steps });
    } else {
        terminal::print_aside(&format!("the trace stops here, at --trace-limit {limit}\n"));
    }
    solver.solve(puzzle)
}

fn print_step(step: Option<Traced>) {
    if let Some(step) = step {
        terminal::print_aside(&format!("{step}\n"));
    }
}
