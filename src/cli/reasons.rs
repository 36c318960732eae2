//! Why a puzzle has no solution, or several, in words.

use super::{Status, terminal};
use crate::prose::{count, list};
use crate::{Cell, Error, Grid, Outcome, Puzzle, Reason, Rules, Solver};
use std::time::Duration;

/// Finding a minimal reason can take far longer than the verdict did, and nobody asked for it.
const TIME_FOR_A_REASON: Duration = Duration::from_secs(10);
/// The limit on trying the other block shape, in bytes of varisat's proof: about a second.
const WORK_FOR_A_HINT: u64 = 10 << 20;
const MAX_CLASHES_NAMED: usize = 10;

/// What can be said of an unsolvable puzzle with next to no work.
pub fn at_a_glance(puzzle: &Puzzle) -> String {
    let clashes = clashes(puzzle).map(|clashes| format!(": {clashes}"));
    format!("no solution{}{}", clashes.unwrap_or_default(), block_hint(puzzle, puzzle.givens()))
}

/// What the givens get wrong as they stand.
pub fn clashes(puzzle: &Puzzle) -> Option<String> {
    let conflicts = puzzle.conflicts(puzzle.givens());
    let mut named: Vec<String> =
        conflicts.iter().take(MAX_CLASHES_NAMED).map(ToString::to_string).collect();
    if conflicts.len() > MAX_CLASHES_NAMED {
        named.push(format!("and {} more", conflicts.len() - MAX_CLASHES_NAMED));
    }
    (!named.is_empty()).then(|| named.join("; "))
}

/// Advice to add if digits that fail this block shape fit the transposed one, or else nothing.
pub fn block_hint(puzzle: &Puzzle, digits: &Grid) -> String {
    let fitting = || {
        let shape = puzzle.shape().transposed()?;
        let rules = Rules::new(shape).and(puzzle.rules().variants().to_vec()).ok()?;
        let other = Puzzle::new(digits.clone()).with_rules(rules).ok()?;
        let fits = match Solver::new().work(WORK_FOR_A_HINT).solve(&other) {
            Ok(Outcome::Solved(_)) => true,
            Ok(Outcome::Unsolvable) => false,
            _ => clashes(puzzle).is_some(),
        };
        shape.block().filter(|_| fits)
    };
    fitting().map_or(String::new(), |(rows, columns)| {
        format!("; the givens do fit blocks of {rows} rows and {columns} columns: try --block {rows}x{columns}")
    })
}

/// A minimal set of clues that cannot hold together.
pub fn minimal(solver: &Solver, puzzle: &Puzzle) -> Result<Reason, Error> {
    let solver = if solver.deadline().is_set() {
        solver.clone()
    } else {
        solver.clone().timeout(TIME_FOR_A_REASON)
    };
    let denial = || crate::SatError("the solver found no solution, but varisat finds one".into());
    match solver.why_unsolvable(puzzle) {
        // The usual advice, to presolve, does not apply.
        Err(Error::FormulaTooLarge) => Err(Error::Unsupported(
            "that takes the unreduced formula, which is over the formula limit".into(),
        )),
        reason => reason?.ok_or_else(|| denial().into()),
    }
}

/// What is said only if the input turns out to hold a single puzzle.
pub struct Afterword {
    /// The source and the line.
    pub place: String,
    pub topic: Topic,
}

pub enum Topic {
    NoSolution(Puzzle),
    TwoSolutions(Grid, Grid),
}

/// What is known once every record has been answered.
pub struct Summary {
    pub status: Status,
    pub afterword: Option<Afterword>,
}

impl Summary {
    /// Gives a single puzzle its reason.
    pub fn conclude(mut self, solver: &Solver) -> Status {
        let Some(Afterword { place, topic }) = self.afterword else { return self.status };
        let text = match topic {
            Topic::TwoSolutions(first, second) => difference(&first, &second),
            // Two givens that clash have been named already.
            Topic::NoSolution(puzzle)
                if clashes(&puzzle).is_some() && puzzle.rules().variants().is_empty() =>
            {
                return self.status;
            }
            Topic::NoSolution(puzzle) => match minimal(solver, &puzzle) {
                Ok(reason) => reason.to_string(),
                Err(error @ Error::Solver(_)) => {
                    self.status = Status::BadInput;
                    error.to_string()
                }
                Err(error) => format!("no minimal reason was found: {error}"),
            },
        };
        terminal::note(format_args!("{place}: {text}"));
        self.status
    }
}

pub fn differing_cells(first: &Grid, second: &Grid) -> Vec<Cell> {
    first.shape().cells().filter(|&cell| first.get(cell) != second.get(cell)).collect()
}

pub fn difference(first: &Grid, second: &Grid) -> String {
    let cells = differing_cells(first, second);
    let choice = |&cell: &Cell| {
        let [a, b] = [first, second].map(|grid| grid.get(cell).unwrap_or(0));
        format!("{cell} ({a} or {b})")
    };
    format!(
        "two solutions differ in {}: {}",
        count(cells.len(), "cell"),
        list(cells.iter().map(choice))
    )
}
