//! The members of our JSON that state a layout.

use super::blank;
use crate::support::*;
use sudoku_sat::{Cell, Puzzle, Reader, Shape};

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

#[test]
fn stored_layouts_open_whole() {
    let json = read("tests/stored/layouts.json");
    let written: String = puzzles(&json).iter().map(|puzzle| puzzle.to_json() + "\n").collect();
    assert_eq!(written, json);
}

#[test]
fn null_is_a_blank_and_so_is_zero_unless_it_is_a_digit() {
    let rows =
        "[[0,null,null,null],[null,null,null,null],[null,null,null,null],[null,null,null,3]]";
    for cells in [rows, r#""0..............3""#, r#"["0 . . .", "....", "..|..", "...3"]"#] {
        let from_zero = puzzle(&format!(r#"{{"puzzle": {cells}, "digits": [0, 3]}}"#));
        let values = ["r1c1", "r1c2", "r4c4"].map(|name| from_zero.givens().value(cell(name)));
        assert_eq!(values, [Some(0), None, Some(3)], "{cells}");

        let from_two = puzzle(&format!(r#"{{"puzzle": {cells}, "digits": [2, 5]}}"#));
        let values = ["r1c1", "r4c4"].map(|name| from_two.givens().value(cell(name)));
        assert_eq!(values, [None, Some(3)], "{cells}");
    }
    feed("show", r#"{"puzzle": "0000000000000003", "digits": [0, 3]}"#).says("0 is a digit here");
}

#[test]
fn digits_above_nine_are_words_or_letters() {
    for cells in ["12 . . . . . . . . . . . . . . 0", "C..............0"] {
        let wide = puzzle(&format!(r#"{{"puzzle": "{cells}", "digits": [0, 12]}}"#));
        assert_eq!(wide.givens().value(cell("r1c1")), Some(12));
        assert_eq!(wide.givens().value(cell("r4c4")), Some(0));
    }
}

#[test]
fn a_rectangle_gets_the_squarest_blocks() {
    for (rows, columns, block) in [(4, 6, (2, 3)), (6, 4, (3, 2)), (6, 9, (3, 3)), (4, 8, (2, 4))] {
        let rectangle = puzzle(&blank(rows * columns, &format!(r#""size": [{rows}, {columns}]"#)));
        assert_eq!(rectangle.shape().block(), Some(block));
        assert_eq!(puzzle(&rectangle.to_json()), rectangle);
    }
}

#[test]
fn a_square_that_lost_rows_is_not_taken_for_a_rectangle_in_silence() {
    let rows = |count| format!(r#"{{"puzzle": {:?}}}"#, vec![[1, 0, 0, 0, 0, 0, 0, 0, 0]; count]);
    feed("show", rows(8)).exits(2).says("8 rows, expected 9");
    feed("show", rows(6)).exits(2).says(r#"for a rectangle, add "size": [6, 9]"#);
}

#[test]
fn regions_to_be_found_take_the_place_of_blocks() {
    let chaos = r#""rules": [{"rule": "chaos"}]"#;
    assert_eq!(puzzle(&blank(16, chaos)).shape().block(), None);
    let with_blocks = puzzle(&blank(16, &format!(r#""block": [2, 2], {chaos}"#)));
    assert_eq!(puzzle(&with_blocks.to_json()).shape().block(), Some((2, 2)));
}

#[test]
fn a_data_set_may_use_the_same_names() {
    for members in [
        r#""digits": 9"#,
        r#""digits": [1, 9]"#,
        r#""digits": [1, 2, 3, 4, 5, 6, 7, 8, 9]"#,
        r#""digits": "123456789""#,
        r#""size": [3, 3]"#,
        r#""size": [9, 9]"#,
        r#""size": [1, 9]"#,
        r#""holes": 45"#,
        r#""holes": [0, 1, 4]"#,
        r#""holes": [[0, 0], [0, 1]]"#,
        r#""lines": 9"#,
        r#""lines": [1, 2]"#,
        r#""layers": [64, 64]"#,
        r#""layers": [{"name": "dense", "units": 81}]"#,
        r#""grids": 2"#,
        r#""grids": {"size": 9}"#,
        r#""region_size": 3"#,
        r#""automata": false"#,
    ] {
        let row = puzzle(&format!(r#"{{"puzzle": "{EXAMPLE}", {members}}}"#));
        assert_eq!(row, puzzle(EXAMPLE), "{members}");
        assert_eq!(row.shape(), Shape::CLASSIC);
    }
}

#[test]
fn a_member_that_is_nearly_ours_is_refused_or_gets_a_warning() {
    for member in [
        r#""digits": [0, 1, 2, 3]"#,
        r#""digits": "0-3""#,
        r#""digit": [0, 3]"#,
        r#""digits": ["0", "3"]"#,
        r#""holes": "r1c1""#,
    ] {
        feed("show", blank(16, member)).exits(2).says("would not be applied; write it like");
    }
    let layers = r#""layers": [{"name": "shade", "values": [0, 1]}]"#;
    feed("show", blank(16, layers)).says("may hold a rule, which is not applied");
}

#[test]
fn faults_name_the_member_and_the_place() {
    let grids = r#""grids": {"size": [4, 4], "corners": ["r1c1", "r3c3"]}"#;
    let in_a_hole = format!(r#"{{"puzzle": ".....1{}", {grids}}}"#, ".".repeat(30));
    for (text, message) in [
        (blank(16, r#""digits": [3, 0]"#), r#"in "digits", the digits 3 to 0 do not rise"#),
        (blank(16, r#""digits": [-1, 2]"#), r#"in "digits""#),
        (blank(16, r#""digits": [1, 3]"#), "too many to differ"),
        (blank(17, r#""digits": [0, 3]"#), "17 cells, expected a square number"),
        (blank(16, r#""digits": [0, 5], "size": [4, 6]"#), "16 cells, expected 4 rows of 6"),
        (blank(16, r#""holes": ["r1c1", "r5c1"]"#), r#"in "holes", the hole r5c1 is outside"#),
        (blank(16, r#""holes": ["r1c1", 7]"#), "hole 2 of the list"),
        (blank(16, r#""layers": [{"name": "a", "digits": [0, 1], "sise": 2}]"#), "layer 1 of"),
        (blank(16, r#""layers": [{"name": "a", "digits": [0, 900]}]"#), "in the layer a"),
        (blank(16, r#""grids": {"corners": []}"#), r#"in "grids""#),
        (blank(16, r#""automata": {"a": {"start": [0]}}"#), r#"the automaton 'a'"#),
        (blank(16, r#""rules": [{"rule": "odd", "cell": "r1c1", "label": 1}]"#), "rule 1 of"),
        (blank(16, r#""rules": [{"rule": "odd", "cell": "shade.r1c1"}]"#), "shade"),
        (blank(30, r#""size": [5, 6]"#), "no block shape"),
        (
            r#"{"puzzle": "4...............", "digits": [0, 3]}"#.into(),
            "r1c1 is 4, expected 0 to 3",
        ),
        (r#"{"puzzle": [[0, 1], [1]], "digits": [0, 3], "regions": []}"#.into(), "row 2 has 1"),
        (in_a_hole, "r1c6 is a hole"),
    ] {
        let error = text.parse::<Puzzle>().expect_err(&text).to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn a_solution_is_read_with_its_layers() {
    let members = r#""digits": [0, 3], "layers": [{"name": "totals", "size": 2, "digits": [3, 9]}],
        "solution": "0123230110323210", "solution_layers": {"totals": [9, null]}"#;
    let text = blank(16, members);
    let solution = Reader::new(text.as_bytes()).first().unwrap().solution.unwrap();
    let values = ["r1c1", "totals.1", "totals.2"].map(|name| solution.value(cell(name)));
    assert_eq!(values, [Some(0), Some(9), None]);
}
