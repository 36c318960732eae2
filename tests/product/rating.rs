//! `rate`, against Sudoku Explainer's own ratings. In this profile, each step is also checked
//! against the solution.

use crate::support::*;
use sudoku_sat::{Cancel, DigitSet, Error, Generator, Grid, Puzzle, Rules, Shape, Solver, rate};

const BY_EXPLAINER: &str = include_str!("rating/by-explainer.txt");

fn rated_lines() -> impl Iterator<Item = (&'static str, &'static str)> {
    BY_EXPLAINER.lines().filter(|line| !line.starts_with('#')).flat_map(|line| line.split_once(' '))
}

#[test]
fn every_kind_of_step_scores_as_in_sudoku_explainer() {
    let objects = feed("rate --to json", BY_EXPLAINER).exits(0).objects();
    assert_eq!(objects.len(), rated_lines().count());
    for (object, (line, scores)) in objects.iter().zip(rated_lines()) {
        let found = format!("{} {} {}", object["rating"], object["ep"], object["ed"]);
        assert_eq!(found, scores, "{line}");
    }
}

#[test]
fn the_output_is_the_same_on_any_number_of_threads() {
    let alone = feed("rate --jobs 1", BY_EXPLAINER).shows("4.2 XY-wing\n").text();
    feed("rate --jobs 3", BY_EXPLAINER).prints(&alone);
}

#[test]
fn improper_puzzles_get_their_words_and_other_kinds_are_refused_by_name() {
    let lines = [EXAMPLE, SOLUTION, &".".repeat(81), &format!("11{}", ".".repeat(79))];
    feed("rate", lines.join("\n"))
        .exits(1)
        .prints("1.2 hidden single in a block\n0.0 no step\nmultiple\nunsolvable");
    run("rate 1.....2..3.....4").exits(2).prints("invalid").says("not for a 4x4 grid");
    run("rate --demo easy --rules anti-king").exits(2).says("not for the anti-king");
    run("rate puzzles/killer.json").exits(2).says("cage");
}

#[test]
fn pencilmarks_are_the_starting_candidates() {
    let (line, _) = rated_lines().last().unwrap();
    let rating = rate(&puzzle(line)).unwrap();
    let marks = |grid: &Grid| {
        let of =
            |&digit: &u16| if digit == 0 { DigitSet::up_to(9) } else { DigitSet::single(digit) };
        let empty = Puzzle::new(Grid::empty(Shape::CLASSIC));
        empty.with_pencilmarks(grid.digits().iter().map(of).collect()).unwrap()
    };
    assert_eq!(rate(&marks(puzzle(line).givens())).unwrap().score, rating.score);
    assert_eq!(rate(&marks(&rating.solution)).unwrap().score.to_string(), "1.2");
}

#[test]
fn generated_puzzles_are_rated_much_like_their_equivalents() {
    let generated = Generator::new(Rules::new(Shape::CLASSIC), 1).generate(0..100);
    for (seed, (puzzle, _)) in (0..).zip(generated.into_iter().map(Result::unwrap)) {
        let [first, second] =
            [&puzzle, &puzzle.permuted(seed).unwrap()].map(|puzzle| rate(puzzle).unwrap());
        assert!(first.first_elimination <= first.first_placement);
        assert!(first.first_placement <= first.score);
        assert!(first.score.tenths().abs_diff(second.score.tenths()) <= 2, "seed {seed}");
    }
}

#[test]
fn a_cancelled_rating_gives_up() {
    let cancel = Cancel::new();
    cancel.cancel();
    let result = Solver::new().cancelled_by(&cancel).rate(&puzzle(EXAMPLE));
    assert!(matches!(result, Err(Error::GaveUp(_))), "{result:?}");
}
