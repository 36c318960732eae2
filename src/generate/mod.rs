//! Makes puzzles: fill a grid at random, drop givens while the solution stays unique, and fit the
//! result to what is wanted. `pipeline` has the stages, and `docs/generating.md` the methods.

mod dig;
mod fill;
mod fit;
mod kind;
mod limits;
mod local_search;
mod pipeline;
mod requirements;
mod series;
mod symmetry;

pub use kind::Kind;
pub use symmetry::Symmetry;

use crate::Error;
use crate::deadline::{Cancel, Duration};
use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::rules::Rules;
use crate::solve::Solver;
use crate::techniques::Grade;
use pipeline::Pipeline;
use requirements::Requirements;
use std::ops::{Range, RangeInclusive};

/// Up to this side, the solver decides which givens can go. Above it, that takes too long.
const MAX_SIDE_FOR_SEARCH: usize = 16;
/// Up to this side, deduction is tried on every given. Above it, only so many times.
const MAX_SIDE_FOR_EVERY_GIVEN: usize = 36;

/// A seeded, endless series of puzzles with one solution each.
///
/// ```
/// use sudoku_sat::{Count, Generator, Rules, Shape, Solver};
///
/// for made in Generator::new(Rules::new(Shape::CLASSIC), 7).generate(0..3) {
///     let (puzzle, _solution) = made?;
///     assert_eq!(Solver::new().count(&puzzle, 2)?, Count::Exactly(1));
/// }
/// # Ok::<(), sudoku_sat::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    blank: Puzzle,
    seed: u64,
    wanted: Requirements,
    solver: Solver,
}

/// A puzzle and its solution.
type Generated = (Puzzle, Grid);

impl Generator {
    /// The series for these rules and this seed, with no symmetry and any grade. A layout with
    /// any [features](crate::Layout::features) is refused by [`Generator::check`].
    pub fn new(rules: Rules, seed: u64) -> Generator {
        let blank = Puzzle::blank(rules);
        Generator { blank, seed, wanted: Requirements::default(), solver: Solver::new() }
    }

    /// Places the givens with this symmetry.
    pub fn symmetry(mut self, symmetry: Symmetry) -> Generator {
        self.wanted.symmetry = symmetry;
        self
    }

    /// Keeps only puzzles of this grade.
    pub fn grade(mut self, grade: Grade) -> Generator {
        self.wanted.grade = Some(grade);
        self
    }

    /// Gives each puzzle a number of givens in this range.
    pub fn clues(mut self, clues: RangeInclusive<usize>) -> Generator {
        self.wanted.clues = Some(clues);
        self
    }

    /// Puts givens in just the cells that this grid has filled. Its digits do not matter.
    pub fn pattern(mut self, pattern: Grid) -> Generator {
        self.wanted.pattern = Some(pattern);
        self
    }

    /// Keeps only puzzles whose [score](crate::Rating::score) is in this range.
    pub fn rating(mut self, scores: RangeInclusive<f64>) -> Generator {
        // 4.1 is a little under 41 tenths in binary.
        const SLACK: f64 = 1e-6;
        let lowest = 10.0 * scores.start() - SLACK;
        let highest = 10.0 * scores.end() + SLACK;
        self.wanted.rating = Some(lowest.ceil() as u8..=highest.floor() as u8);
        self
    }

    /// Makes variants of this kind, on top of the rules. Unless a grade is asked for, each can be
    /// explained with no chain or refutation. A jigsaw replaces the regions of the rules.
    pub fn kind(mut self, kind: Kind) -> Generator {
        self.wanted.kind = Some(kind);
        self
    }

    /// Bounds the time spent on each member. One that is made in time is the same as without.
    pub fn timeout(self, timeout: Duration) -> Generator {
        Generator { solver: self.solver.timeout(timeout), ..self }
    }

    /// Lets another thread stop it. The members that are not yet made are then errors.
    pub fn cancelled_by(self, cancel: &Cancel) -> Generator {
        Generator { solver: self.solver.cancelled_by(cancel), ..self }
    }

    /// These members of the series, each with its solution. A member is the same whichever
    /// others are made with it. Where there are few such puzzles, two members may be equal, which
    /// [`Generator::series`] sees to.
    pub fn generate(&self, members: Range<u64>) -> Vec<Result<(Puzzle, Grid), Error>> {
        if self.check().is_ok() && self.makes_members_together() {
            return Pipeline::new(self).make(members);
        }
        let mut made = Vec::new();
        for member in members {
            match self.check() {
                Ok(()) => made.extend(Pipeline::new(self).make(member..member + 1)),
                Err(error) => made.push(Err(error)),
            }
        }
        made
    }

    /// Members that are made together share a deadline and a count of search steps. So they are
    /// made apart if there is a time limit, or could be a search.
    fn makes_members_together(&self) -> bool {
        self.wanted.is_plain() && self.solver.time_limit().is_none()
    }
}

fn reveal(givens: &mut Grid, solution: &Grid, cells: &[usize]) {
    for &cell in cells {
        givens.digits_mut()[cell] = solution.digits()[cell];
    }
}

fn hide(givens: &mut Grid, cells: &[usize]) {
    for &cell in cells {
        givens.digits_mut()[cell] = 0;
    }
}
