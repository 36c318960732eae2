//! A puzzle as it was read, and what the floors below can do with one.

use super::progress::Progress;
use crate::Error;
use crate::draw::Picture;
use crate::explain::Game;
use crate::grid::Grid;
use crate::puzzle::{Puzzle, Syntax, Violation};
use crate::solve::Solver;

/// A puzzle, with where and how it was written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// What was read.
    pub puzzle: Puzzle,
    /// The line on which it starts, counted from 1.
    pub line: u64,
    /// The kind of input that it was.
    pub syntax: Syntax,
    /// Doubts about the reading that the user should hear of.
    pub warnings: Vec<String>,
    /// The grid under `solution`, if the puzzle came as a JSON object with one. It is not checked.
    pub solution: Option<Grid>,
    /// The entries and pencilmarks, if it is work that the page saved.
    pub(crate) progress: Option<Box<Progress>>,
    /// Whether it is bare digits, with a side that has no block shape.
    pub(crate) lacks_regions: bool,
    /// Whether it is a map of regions in letters, which is no puzzle without its givens.
    pub(crate) is_lettered_map: bool,
}

impl Record {
    /// A record of a puzzle that was not read, so that it can be written like one that was.
    pub fn new(puzzle: Puzzle, line: u64, syntax: Syntax) -> Record {
        Record {
            puzzle,
            line,
            syntax,
            warnings: Vec::new(),
            solution: None,
            progress: None,
            lacks_regions: false,
            is_lettered_map: false,
        }
    }

    /// A game of the puzzle. Work that the page saved goes on from its entries and pencilmarks.
    pub fn game(&self, solver: Solver) -> Game {
        self.progress.as_deref().unwrap_or(&Progress::default()).game(self.puzzle.clone(), solver)
    }
}

impl Solver {
    /// As [`Solver::verify`], for a board that was read, which must keep any givens and rules of its
    /// own too. Its grid is the solution that it holds, or else its givens.
    pub fn verify_record(&self, puzzle: &Puzzle, board: &Record) -> Result<Vec<Violation>, Error> {
        self.verify_board(puzzle, &board.puzzle, board.solution.as_ref())
    }
}

impl<'a> Picture<'a> {
    /// The record's puzzle, in the letters or numbers that the record used.
    pub fn of_record(record: &'a Record) -> Picture<'a> {
        Picture::new(&record.puzzle)
    }
}
