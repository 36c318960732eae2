//! `verify`.

use crate::support::*;

#[test]
fn a_full_legal_board_is_solved() {
    feed("verify", SOLUTION).exits(0).prints("Board is solved");
    feed("verify --puzzle puzzles/example.pl", SOLUTION).exits(0).prints("Board is solved");
}

#[test]
fn empty_cells_and_each_clash_are_named() {
    feed("verify", format!(".{}8", &SOLUTION[1..80])).exits(1).prints(
        "Board is not solved: r1c1 is empty; r9c6 and r9c9 are both 8, in row 9; \
         r3c9 and r9c9 are both 8, in column 9; r7c8 and r9c9 are both 8, in block 9",
    );
}

#[test]
fn changed_givens_and_broken_rules_are_named() {
    feed("verify --puzzle puzzles/17-clue.pl", SOLUTION)
        .exits(1)
        .shows("r1c8 is 2, but its given is 1");
    feed("verify --rules diagonal", SOLUTION).exits(1).shows("break the falling diagonal");
    feed("verify --puzzle puzzles/killer.json", "1234341221434321")
        .exits(1)
        .shows("the cage at r1c1");
}

#[test]
fn what_solve_prints_passes_against_its_puzzle() {
    for file in ["killer.json", "jigsaw.json", "16x16.txt", "hard.pl"] {
        let solutions = run(&format!("solve puzzles/{file}")).text();
        feed(&format!("verify --puzzle puzzles/{file}"), solutions).exits(0);
    }
}

#[test]
fn boards_and_puzzles_must_pair_up() {
    let first = run("solve puzzles/easy.txt").text().lines().next().unwrap().to_owned();
    feed("verify --puzzle puzzles/easy.txt", first)
        .exits(2)
        .says("more puzzles than there are boards");
}

#[test]
fn the_solution_in_json_is_what_is_checked() {
    for file in ["killer.json", "jigsaw.json", "16x16.txt", "hard.pl"] {
        let answers = run(&format!("solve --to json puzzles/{file}")).text();
        feed("verify", answers.clone()).exits(0);
        feed(&format!("verify --puzzle puzzles/{file}"), answers.clone()).exits(0);
        feed("show --to json", answers)
            .prints(&run(&format!("show --to json puzzles/{file}")).text());
    }
    let answer = r#"{"puzzle": "2...............", "solution": "1234341221434321"}"#;
    feed("verify", answer).exits(1).shows("r1c1 is 1, but its given is 2");
    feed(&format!("verify --puzzle {EMPTY_4X4}"), answer).exits(1).shows("its given is 2");
    feed("verify", r#"{"puzzle": "1...............", "solution": null}"#)
        .exits(1)
        .shows("are empty");
}
