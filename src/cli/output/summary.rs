//! What is known once every record has been answered, and what is then said of a lone puzzle.

use crate::cli::exit::Exit;
use crate::cli::flags::with_time_left;
use crate::cli::reasons;
use crate::cli::system::terminal;
use std::time::Duration;
use sudoku_sat::{Alphabet, Grid, Puzzle, Solver};

const ONE_OF_SEVERAL: &str =
    "warning: the puzzle has several solutions; if it should have one, check the givens";

#[derive(Default)]
pub struct RunSummary {
    pub exit: Exit,
    /// How many records have had the status `invalid`.
    pub invalid_records: u64,
    pub follow_up: Option<FollowUp>,
}

/// A further question, which is asked only if the input turns out to hold a single puzzle.
pub struct FollowUp {
    /// The source and the line.
    pub place: String,
    pub question: Question,
    /// How much of its time limit the puzzle has used.
    pub time_spent: Duration,
}

pub enum Question {
    WhyUnsolvable(Puzzle),
    /// Whether the solution that has been printed is the only one.
    IsOnlySolution(Puzzle, Grid),
    WhereSolutionsDiffer(Grid, Grid, Alphabet),
}

impl RunSummary {
    /// Answers any follow-up on standard error, and gives the exit code of the run.
    pub fn finish(mut self, solver: &Solver) -> Exit {
        let Some(FollowUp { place, question, time_spent }) = self.follow_up else {
            return self.exit;
        };
        let solver = with_time_left(solver, time_spent);
        let answer = match question {
            Question::WhereSolutionsDiffer(first, second, alphabet) => {
                Some(reasons::difference(&first, &second, alphabet))
            }
            Question::IsOnlySolution(puzzle, first) => {
                solver.second_solution(&puzzle, &first).map(|_| ONE_OF_SEVERAL.into())
            }
            // Two givens that clash have been named already.
            Question::WhyUnsolvable(puzzle)
                if reasons::clashes(&puzzle).is_some() && puzzle.rules().variants().is_empty() =>
            {
                None
            }
            Question::WhyUnsolvable(puzzle) => match reasons::minimal(&solver, &puzzle) {
                Ok(Some(reason)) => Some(reason.to_string()),
                Ok(None) => {
                    self.exit = Exit::BadInput;
                    Some(reasons::SOLVERS_DISAGREE.into())
                }
                Err(failure) => Some(failure),
            },
        };
        if let Some(answer) = answer {
            terminal::note(format_args!("{place}: {answer}"));
        }
        self.exit
    }
}
