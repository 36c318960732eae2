//! Plays whole games by advice alone.

use super::Advice;
use crate::deadline::Deadline;
use crate::explain::{Game, Hint, board_of, pencilmarks};
use crate::generate::{Generator, Kind};
use crate::grid::{Cell, DigitSet, Shape};
use crate::puzzle::Puzzle;
use crate::rules::Rules;
use crate::solve::Solver;
use crate::techniques::{Grade, Step};

fn generator(side: usize) -> Generator {
    Generator::new(Rules::new(Shape::for_side(side).unwrap()), 1).grade(Grade::Hard)
}

/// The finders must reach the step again from these candidates alone, so no premise is missing.
fn assert_follows(step: &Step, position: &Puzzle, candidates: &[DigitSet]) {
    let mut board = board_of(position, &Deadline::NEVER).unwrap();
    for (index, &digits) in candidates.iter().enumerate() {
        board.keep(index, digits);
    }
    let found = board.all_steps(step.technique.family());
    assert!(step.placed.iter().all(|it| found.iter().any(|other| other.placed.contains(it))));
    let is_found = |it| found.iter().any(|other| other.eliminated.contains(it));
    assert!(step.eliminated.iter().all(is_found), "{step:?}");
}

/// Returns how many hints it took. The player pencils in the cells that `is_marked` picks.
fn play(puzzle: &Puzzle, is_marked: fn(usize) -> bool) -> usize {
    let shape = puzzle.shape();
    let solution = Solver::new().solve(puzzle).unwrap().into_solution().unwrap();
    let mut board = puzzle.givens().clone();
    let mut notes = pencilmarks(puzzle);
    for index in (0..notes.len()).filter(|&index| !is_marked(index)) {
        notes[index] = DigitSet::EMPTY;
    }
    let mut hints = 0;
    loop {
        let game = Game::new(puzzle.clone(), &board, Solver::new()).with_notes(notes.clone());
        let Advice::Deduction(deduction) = game.advice().unwrap() else { break };
        for it in deduction.premises.iter().chain([&deduction.conclusion]) {
            assert_follows(&it.step, &puzzle.with_givens(board.clone()), &it.candidates);
        }
        let placed = &deduction.conclusion.step.placed;
        assert!(!placed.is_empty() || !deduction.removed.is_empty());
        for &(cell, digit) in placed {
            board.set(cell, Some(digit));
        }
        for &(cell, digit) in &deduction.removed {
            assert!(notes[shape.index(cell)].contains(digit));
            notes[shape.index(cell)].remove(digit);
        }
        hints += 1;
    }
    assert_eq!(board, solution);
    hints
}

#[test]
fn advice_finishes_a_game_with_marks_with_some_and_with_none() {
    for generator in [generator(6).kind(Kind::Killer), generator(9)] {
        let (puzzle, _) = generator.generate(0..1).remove(0).unwrap();
        let blanks = puzzle.shape().cell_count() - puzzle.givens().filled().count();
        assert_eq!(play(&puzzle, |_| false), blanks);
        assert!(play(&puzzle, |_| true) > blanks);
        play(&puzzle, |index| index % 2 == 0);
    }
}

#[test]
fn marks_that_lack_their_digit_are_named_and_other_hints_pass_over_them() {
    let puzzle: Puzzle = "1.....2..3.....4".parse().unwrap();
    let notes = vec![DigitSet::single(3), DigitSet::single(4)];
    let game = Game::new(puzzle.clone(), puzzle.givens(), Solver::new()).with_notes(notes);
    assert!(matches!(game.advice(), Ok(Advice::LostDigits(cells)) if cells == [Cell::new(0, 1)]));
    let Some(Hint::Step { step, .. }) = game.hints().unwrap().pop() else { panic!("no step") };
    assert_eq!(step.placed, [(Cell::new(0, 1), 2)]);
}
