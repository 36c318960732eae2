//! Drops givens for as long as the solution stays unique.

use crate::Error;
use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::solve::{Count, Goal, Solver, Uniqueness};

/// A puzzle with one solution, and the groups of givens still to be tried, last first.
pub(crate) struct Dig {
    pub puzzle: Puzzle,
    pub groups: Vec<Vec<usize>>,
}

impl Dig {
    /// The puzzle without some of its givens.
    pub fn without<'a>(&self, cells: impl IntoIterator<Item = &'a usize>) -> Puzzle {
        let mut givens = self.puzzle.givens().clone();
        for &cell in cells {
            givens.digits_mut()[cell] = 0;
        }
        self.puzzle.with_givens(givens)
    }
}

impl Solver {
    /// Drops givens, in reading order, until none can go without a second solution appearing.
    pub fn minimize(&self, puzzle: &Puzzle) -> Result<Puzzle, Error> {
        self.minimize_all(std::slice::from_ref(puzzle)).remove(0).map(|(puzzle, _)| puzzle)
    }

    /// Each puzzle made minimal, with its solution. Classic puzzles share the vector lanes.
    pub fn minimize_all(&self, puzzles: &[Puzzle]) -> Vec<Result<(Puzzle, Grid), Error>> {
        // Puzzles that go in step share a deadline, and each is owed its own.
        if self.time_limit().is_some() && puzzles.len() > 1 {
            return puzzles.chunks(1).flat_map(|one| self.minimize_all(one)).collect();
        }
        let deadline = self.deadline();
        let found = self.search_all(puzzles, Uniqueness::GOAL);
        let solutions: Vec<_> =
            found.into_iter().map(|found| Uniqueness::of(found?).into_solution()).collect();
        let dig = |(puzzle, solution): (&Puzzle, &Result<Grid, Error>)| {
            let digits = puzzle.givens().digits();
            let givens =
                (0..digits.len()).rev().filter(|&cell| digits[cell] != 0 && solution.is_ok());
            let groups = givens.map(|cell| vec![cell]).collect();
            Dig { puzzle: puzzle.clone().ignoring_unread(), groups }
        };
        let dug = self.until(&deadline).dig_all(puzzles.iter().zip(&solutions).map(dig).collect());
        let results = puzzles.iter().zip(solutions).zip(dug).map(|((puzzle, solution), dug)| {
            let solution = solution?;
            Ok((puzzle.with_givens(dug?.givens().clone()), solution))
        });
        results.collect()
    }

    /// Tries each group once, which is enough: a given that is needed stays needed as others go.
    /// The puzzles go in step, so that classic ones fill the vector lanes.
    pub(crate) fn dig_all(&self, digs: Vec<Dig>) -> Vec<Result<Puzzle, Error>> {
        let deadline = self.deadline();
        let mut digs: Vec<Result<Dig, Error>> = digs.into_iter().map(Ok).collect();
        loop {
            let mut owners = Vec::new();
            let mut trials = Vec::new();
            for (index, dig) in digs.iter_mut().enumerate() {
                if let Ok(dig) = dig
                    && let Some(group) = dig.groups.pop()
                {
                    owners.push(index);
                    trials.push(dig.without(&group));
                }
            }
            if trials.is_empty() {
                return digs.into_iter().map(|dig| Ok(dig?.puzzle)).collect();
            }
            let found = self.until(&deadline).search_all(&trials, Goal::counting(2));
            for ((owner, trial), found) in owners.into_iter().zip(trials).zip(found) {
                match (found.map(|found| found.count), &mut digs[owner]) {
                    (Ok(Count::Exactly(1)), Ok(dig)) => dig.puzzle = trial,
                    (Ok(Count::Unknown), dig)
                        if deadline.has_passed() || !self.has_work_limit() =>
                    {
                        *dig = Err(Error::timed_out())
                    }
                    (Err(error), dig) => *dig = Err(error),
                    _ => {}
                }
            }
        }
    }
}
