//! `count`, `unique`, `generate` and `minimize`.

use crate::support::*;
use serde_json::json;
use sudoku_sat::{Cell, Count, Generator, Puzzle, Rules, Shape, Solver, Symmetry};

#[test]
fn counts_do_not_depend_on_the_route() {
    for flags in ["", "--solver logic", "--solver batsat", "--encoding sequential --presolve off"] {
        let run =
            run(&format!("count {EMPTY_4X4} {TWO_SOLUTIONS} {NO_SOLUTION} {EXAMPLE} {flags}"));
        run.exits(1).prints("288\n2\n0\n1");
    }
    run(&format!("count {}", ".".repeat(81))).exits(0).prints("1000+");
    run(&format!("count {EMPTY_4X4} --limit 288")).exits(0).prints("288+");
}

#[test]
fn all_solutions_are_listed() {
    let listed = run(&format!("solve --all {TWO_SOLUTIONS}")).text();
    let mut lines: Vec<&str> = listed.lines().collect();
    lines.sort_unstable();
    assert_eq!(lines, ["2431312412434312", "3421213412434312"]);
    let cut = run(&format!("solve --all --limit 5 {EMPTY_4X4}")).says("stopped at --limit 5");
    assert_eq!(cut.text().lines().count(), 5);
}

#[test]
fn unique_gives_a_word_and_a_reason() {
    run("unique --demo 17").exits(0).prints("unique");
    run(&format!("unique {TWO_SOLUTIONS}"))
        .exits(1)
        .prints("multiple")
        .says("differ in 4 cells: r1c1");
    for command in ["unique", "solve"] {
        let run = run(&format!("{command} {NO_SOLUTION}")).exits(1).prints("unsolvable");
        run.says("r1c1 = 1, r1c2 = 2 and r2c3 = 3 cannot hold together");
    }
}

#[test]
fn json_carries_the_reason_for_every_puzzle() {
    let run = run(&format!("unique {NO_SOLUTION} {TWO_SOLUTIONS} --candidates --to json"));
    let objects = run.exits(1).objects();
    assert_eq!(objects[0]["conflict"]["givens"], json!(["r1c1", "r1c2", "r2c3"]));
    assert_eq!(objects[1]["differing"], json!(["r1c1", "r1c3", "r2c1", "r2c3"]));
    assert_eq!(objects[1]["candidates"][0], json!([[2, 3], [4], [2, 3], [1]]));
}

/// Asserts that there is one solution, and more without any one group of givens.
fn assert_minimal(puzzle: &Puzzle, partner: impl Fn(Cell) -> Cell) {
    let solver = Solver::new().backend(sudoku_sat::Backend::Batsat);
    assert_eq!(solver.count(puzzle, 2).unwrap(), Count::Exactly(1));
    for (cell, _) in puzzle.givens().filled() {
        assert!(puzzle.givens().get(partner(cell)).is_some(), "{cell} breaks the symmetry");
        let mut fewer = puzzle.givens().clone();
        [cell, partner(cell)].into_iter().for_each(|cell| fewer.set(cell, None));
        let fewer = Puzzle::new(fewer).with_rules(puzzle.rules().clone()).unwrap();
        assert_eq!(solver.count(&fewer, 2).unwrap(), Count::AtLeast(2), "{cell} can go");
    }
}

#[test]
fn generated_puzzles_are_minimal_under_their_symmetry() {
    for side in [4, 6, 9] {
        for symmetry in [Symmetry::None, Symmetry::Rotational, Symmetry::Mirror] {
            let partner = |Cell { row, column }| match symmetry {
                Symmetry::Rotational => Cell::new(side - 1 - row, side - 1 - column),
                Symmetry::Mirror => Cell::new(row, side - 1 - column),
                _ => Cell::new(row, column),
            };
            let generator = Generator::new(Rules::new(Shape::for_side(side).unwrap()), 1);
            let made = generator.symmetry(symmetry).generate(0..4);
            assert_eq!(made.len(), 4);
            for (puzzle, solution) in made.into_iter().map(Result::unwrap) {
                assert_eq!(puzzle.shape().side(), side);
                assert_eq!(puzzle.check(&solution), Ok(()));
                assert_minimal(&puzzle, partner);
            }
        }
    }
}

#[test]
fn variant_and_large_puzzles_are_generated() {
    let variant = run("generate --seed 1 --size 6 --rules diagonal --to json").text();
    assert_eq!(puzzle(&variant).rules().variants().len(), 2);
    assert_minimal(&puzzle(&variant), |cell| cell);
    for side in [25, 100] {
        let made = run(&format!("generate --seed 1 --size {side}")).text();
        assert_eq!(puzzle(&made).shape().side(), side);
        assert!(!puzzle(&made).givens().is_full());
        feed("unique", made).exits(0).prints("unique");
    }
}

#[test]
fn a_seed_gives_the_same_puzzles_on_any_threads_and_processor() {
    let many = run("generate --count 600 --seed 9 --jobs 3").text();
    assert_eq!(many.lines().collect::<std::collections::HashSet<_>>().len(), 600);
    let mut portable = tool("generate --count 300 --seed 9 --jobs 1");
    portable.env("SUDOKU_SAT_KERNEL", "portable");
    Run::of(portable, "").exits(0).prints(&many[..300 * 82]);
    assert!(!many.contains(&run("generate --seed 10").text()));
}

#[test]
fn a_difficulty_is_the_grade_that_explain_gives() {
    for grade in ["easy", "medium", "hard", "expert", "master", "fiendish", "extreme"] {
        let made = run(&format!("generate --count 2 --seed 4 --difficulty {grade}")).text();
        assert_eq!(feed("explain", made).text().matches(&format!("Grade: {grade}")).count(), 2);
    }
}

#[test]
fn a_request_that_cannot_be_met_ends_with_a_message() {
    run("generate --seed 1 --size 4 --difficulty extreme").exits(3).says("no 4x4 puzzle of grade");
    run("generate --seed 1 --size 4 --rules anti-king")
        .exits(1)
        .says("no 4x4 grid keeps these rules");
    run("generate --size 7").exits(2).says("no block shape");
}

#[test]
fn minimize_keeps_the_solution_and_leaves_no_spare_given() {
    for input in [EXAMPLE, SOLUTION] {
        let minimal = feed("minimize", input).text();
        assert!(minimal.chars().zip(input.chars()).all(|(kept, was)| kept == '.' || kept == was));
        assert_minimal(&puzzle(&minimal), |cell| cell);
    }
    run(&format!("minimize {TWO_SOLUTIONS}")).exits(1).prints("multiple");
}
