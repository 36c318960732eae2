//! Which steps are wanted, in words or in pictures.

use anyhow::bail;
use sudoku_sat::{Error, Explanation, Puzzle, Solver, Technique};

#[derive(clap::Args)]
pub struct StepArgs {
    /// Give only the next step, as a hint
    #[arg(long)]
    pub next: bool,
    /// List every step that the position allows as given, and take none
    #[arg(long, conflicts_with = "next")]
    pub all: bool,
    /// Keep to one technique, such as naked-pair, x-wing or aic
    #[arg(long, value_name = "NAME")]
    technique: Option<Technique>,
    /// Allow techniques that assume the solution is unique: rectangles and BUG
    #[arg(long)]
    uniqueness: bool,
}

impl StepArgs {
    pub fn check(&self) -> anyhow::Result<()> {
        match self.technique {
            Some(technique) if technique.assumes_uniqueness() && !self.uniqueness => {
                bail!(
                    "{technique} assumes that the solution is unique; add --uniqueness to allow it"
                )
            }
            _ => Ok(()),
        }
    }

    pub fn start<'a>(&self, solver: &Solver, puzzle: &'a Puzzle) -> Result<Explanation<'a>, Error> {
        let mut explanation = solver.explain(puzzle)?;
        if self.uniqueness {
            explanation = explanation.assuming_uniqueness();
        }
        match self.technique {
            Some(technique) => explanation.keeping_to(technique),
            None => Ok(explanation),
        }
    }

    /// Why no step comes next, unless that is because the board is solved.
    pub fn dead_end(&self, explanation: &Explanation) -> Option<String> {
        let technique = self.technique.filter(|_| explanation.grid() != explanation.solution())?;
        Some(format!("No step is left by {technique}"))
    }
}
