//! What must hold of any input, and of each puzzle that is read from it.

use std::time::Duration;
use sudoku_sat::draw::Picture;
use sudoku_sat::{Form, Outcome, Puzzle, ReadOptions, Reader, Record, Solver};

/// Larger grids have no code of their own, and only make a run slow.
const MAX_SIDE: usize = 16;
const MAX_PUZZLES: usize = 2;
/// Enough to lower most rules. Whether it suffices makes no difference to what is asserted.
const TIME_TO_SOLVE: Duration = Duration::from_millis(20);

/// Any bytes give records or errors.
pub fn read(bytes: &[u8], options: ReadOptions) {
    let records: Vec<_> = Reader::with_options(bytes, options).collect();
    assert!(!records.is_empty());
    let is_small = |record: &Record| record.puzzle.shape().side() <= MAX_SIDE;
    for record in records.into_iter().flatten().filter(is_small).take(MAX_PUZZLES) {
        write(&record);
        solve(record.puzzle.ignoring_unread());
    }
}

fn write(record: &Record) {
    let puzzle = &record.puzzle;
    assert_eq!(puzzle.to_json().parse().as_ref(), Ok(puzzle));
    if puzzle.shape().block().is_some() {
        for form in [Form::Term, Form::Line, Form::Grid] {
            let copy: Puzzle = form.write(puzzle.givens()).parse().unwrap();
            assert_eq!(copy.givens().digits(), puzzle.givens().digits());
        }
    }
    if !puzzle.rules().variants().is_empty() || puzzle.shape().block().is_none() {
        for form in [Form::FPuzzles, Form::SudokuPad, Form::Iss] {
            if form.loses(puzzle).is_none() {
                let copy = record.write_puzzle(puzzle, form).parse::<Puzzle>();
                assert!(copy.is_ok(), "{form} is not read back: {copy:?}");
            }
        }
        Picture::of_record(record).to_svg();
    }
}

fn solve(puzzle: Puzzle) {
    puzzle.violations(puzzle.givens());
    if let Ok(Outcome::Solved(grid)) = Solver::new().timeout(TIME_TO_SOLVE).solve(&puzzle) {
        assert_eq!(puzzle.check(&grid), Ok(()));
    }
}
