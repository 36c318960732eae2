//! `solve --trace`: a search by clause learning, step by step.

use crate::cli::terminal;
use sudoku_sat::{Error, Outcome, Puzzle, Solver, TraceStep, Traced};

/// Tells the search, and returns its outcome. Past the limit, the usual solver takes over.
pub fn run(solver: &Solver, puzzle: &Puzzle, limit: u64, is_json: bool) -> Result<Outcome, Error> {
    let (mut waiting, mut steps) = (None::<Traced>, 0);
    let outcome = solver.trace(puzzle, limit, |step| {
        steps += 1;
        if is_json {
            return terminal::say(serde_json::json!(step));
        }
        // What is forced for one and the same reason shares a line.
        match &mut waiting {
            Some(last)
                if [last.event, step.event] == [TraceStep::Force; 2]
                    && last.reason == step.reason =>
            {
                last.text.extend([", ", &step.text]);
            }
            _ => tell(waiting.replace(step)),
        }
    })?;
    tell(waiting);
    if outcome != Outcome::Unknown || steps < limit {
        return Ok(outcome);
    } else if is_json {
        terminal::say(serde_json::json!({ "event": "stop", "steps": steps }));
    } else {
        terminal::print_aside(&format!("the trace stops here, at --trace-limit {limit}\n"));
    }
    solver.solve(puzzle)
}

fn tell(step: Option<Traced>) {
    if let Some(step) = step {
        terminal::print_aside(&format!("{step}\n"));
    }
}
