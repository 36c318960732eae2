//! Solutions, verdicts and boards at face value, with their holes and layers.

use super::blank;
use crate::support::*;
use serde_json::json;

const FROM_ZERO: &str = r#"{"puzzle": "0.....1..2.....3", "digits": [0, 3]}"#;
const FROM_ZERO_SOLUTION: &str = "0132231032011023";
const RECTANGLE: &str = r#"{"puzzle": [".23456", "456123", "231564", "56423."], "size": [4, 6]}"#;
const WIDE: &str =
    r#"{"puzzle": "9 10 11 12  11 12 9 10  10 9 12 11  12 11 10 .", "digits": [9, 12]}"#;
const WITH_A_HOLE: &str = r#"{"puzzle": "1.43342143122.34", "holes": ["r1c2"]}"#;

/// One grid, with a mark of 0 or 1 that nothing settles, and a total that the grid does.
fn layered(is_helper: bool) -> String {
    json!({
        "puzzle": "124334214312213.",
        "layers": [
            {"name": "mark", "size": [1, 2], "digits": [0, 1], "helper": is_helper},
            {"name": "total", "size": 1, "digits": [3, 20]},
        ],
        "rules": [
            {"rule": "allowed", "cell": "mark.r1c1", "digits": [0]},
            {"rule": "equal-sums", "groups": [["total.1"], ["r4c1", "r4c2", "r4c3", "r4c4"]]},
        ],
    })
    .to_string()
}

#[test]
fn every_form_writes_face_values() {
    feed("solve --to line", FROM_ZERO).prints(FROM_ZERO_SOLUTION);
    feed("solve --to term", FROM_ZERO).shows("[[0, 1, 3, 2],\n");
    feed("solve --to hp", FROM_ZERO).shows("[[ 0 1 3 2 ]\n");
    feed("solve --to grid", FROM_ZERO).shows("| 0 1 | 3 2 |");
    feed("solve --to csv", FROM_ZERO).shows(FROM_ZERO_SOLUTION);
    feed("unique --candidates", FROM_ZERO).shows("| 0 1 | 3 2 |");
    let answer = &feed("unique --candidates --to json", FROM_ZERO).objects()[0];
    assert_eq!(answer["solution"][0], json!([0, 1, 3, 2]));
    assert_eq!(answer["candidates"][0], json!([[0], [1], [3], [2]]));
    assert_eq!(answer["row"], json!(null));
    assert!(puzzle(FROM_ZERO).givens().to_string().starts_with("[[0, x, x, x],"));
    feed("solve --to line", WIDE).shows("9 10 11 12 11");
    feed("solve --to line", RECTANGLE).prints("123456456123231564564231");
}

#[test]
fn a_hole_is_no_blank() {
    feed("solve --to line", WITH_A_HOLE).prints("1.43342143122134");
    feed("solve --to term", WITH_A_HOLE).shows("[[1, -, 4, 3],");
    assert_eq!(feed("solve", WITH_A_HOLE).objects()[0]["solution"][0], json!([1, null, 4, 3]));
}

#[test]
fn layers_are_shown_where_there_is_room() {
    feed("solve --all --to grid", layered(false))
        .shows("+\nmark:\n  0 0\ntotal: 10\n")
        .shows("+\nmark:\n  0 1\ntotal: 10\n");
    let answer = &feed("solve", layered(true)).objects()[0];
    assert_eq!(answer["solution_layers"], json!({"total": [10]}));
}

#[test]
fn solutions_that_differ_only_in_a_layer_are_shown_to() {
    feed("unique", layered(false)).exits(1).says("differ in 1 cell: mark.r1c2 (");
    let verdict = &feed("unique --to json", layered(false)).objects()[0];
    assert_eq!(verdict["differing"], json!(["mark.r1c2"]));
    assert_ne!(verdict["solution_layers"], verdict["other_solution_layers"]);
    feed("unique", layered(true)).exits(0);
}

#[test]
fn a_form_names_all_that_it_cannot_hold() {
    let all = r#""size": [4, 6], "digits": [0, 7], "holes": ["r1c1"], "lines": false,
        "rules": [{"rule": "yin-yang"}]"#;
    for form in ["term", "prolog", "hp", "line", "grid"] {
        let refusal = feed(&format!("show --to {form}"), blank(24, all)).exits(2);
        let features = ["holes", "4x6", "digits 0 to 7", "repeats", "layer shade", "yin-yang"];
        features.into_iter().fold(refusal, Run::says);
    }
    for flag in ["--canonical", "--shuffle 1 --seed 1"] {
        feed(&format!("show {flag}"), FROM_ZERO).exits(2).says("the digits 0 to 3");
    }
}

#[test]
fn flags_keep_the_layout() {
    let with_rule = feed("show --rules anti-king --to json", FROM_ZERO).text();
    assert_eq!(puzzle(&with_rule).layout(), puzzle(FROM_ZERO).layout());
    feed("show --block 3x2", RECTANGLE).exits(2).says("a 4x6 grid");
    let shaded = blank(36, r#""rules": [{"rule": "yin-yang", "label": "Shade"}]"#);
    feed("show --block 3x2 --to json", shaded).shows(r#""block":[3,2]"#).shows("Shade");
}

#[test]
fn a_table_does_not_lose_the_layout_in_silence() {
    let table =
        feed("show --to csv", r#"{"puzzle": "0000000000000000", "holes": ["r1c1"]}"#).text();
    feed("count", table).exits(2).says("the column 'holes'");
    feed("count", format!("puzzle,holes,digits\n{EXAMPLE},45,9\n")).exits(0).prints("1");
}

#[test]
fn a_solution_in_any_form_passes_for_its_puzzle() {
    let folder = Folder::new();
    for text in [FROM_ZERO, RECTANGLE, WIDE, WITH_A_HOLE, &layered(false)] {
        folder.write("puzzle.json", text);
        folder.feed("verify", &folder.run("solve puzzle.json").text()).exits(0);
        let solve = |form| folder.run(&format!("solve puzzle.json --to {form}")).text();
        let boards = ["line", "grid", "term", "json", "prolog", "hp"].map(solve);
        let verdicts = folder.feed("verify --puzzle puzzle.json", &boards.concat());
        assert_eq!(verdicts.out, "Board is solved\n".repeat(boards.len()), "{verdicts:?}");

        let puzzle = puzzle(text);
        for board in boards {
            let grid = puzzle.read_reply(&board).expect(&board);
            assert_eq!(sudoku_sat::Solver::new().verify(&puzzle, &grid).unwrap(), [], "{board}");
        }
    }
}

#[test]
fn a_wrong_board_fails_and_costs_only_itself() {
    let folder = Folder::new();
    folder.write("zero.json", FROM_ZERO).write("layered.json", layered(false));
    let boards = format!("0132\n231\n3201\n1023\n0312231032011023\n{FROM_ZERO_SOLUTION}\n");
    let verdicts = folder.feed("verify --puzzle zero.json", &boards).says("3 cells, expected 4");
    let words = Vec::from_iter(verdicts.out.lines().map(|line| line.split(':').next().unwrap()));
    assert_eq!(words, ["invalid", "Board is not solved", "Board is solved"]);
    folder.feed("verify --puzzle zero.json", "1243342143122134").says("r1c3 is 4, expected 0 to 3");
    folder.feed("verify --puzzle layered.json", "1243342143122134\ntotal: 11\n").exits(1);
    let answer = folder.run("solve layered.json").text().replace("[10]", "[11]");
    feed("verify", answer).exits(1);
}

#[test]
fn a_reply_is_read_at_face_value() {
    let from_zero = puzzle(FROM_ZERO);
    let expected = from_zero.read_reply(FROM_ZERO_SOLUTION).unwrap();
    assert!(expected.is_full());
    for reply in [
        "The digits are 0, 1, 2, 3. I get 0132231032011023.",
        "A draft:\n0312\n2310\n3201\n1023\nNo, this:\n0 1 3 2\n2 3 1 0\n3 2 0 1\n1 0 2 3\nDone.",
        "Row 1: 0, 1, 3, 2\nRow 2: 2, 3, 1, 0\nRow 3: 3, 2, 0, 1\nRow 4: 1, 0, 2, 3",
        "<answer>[[0,1,3,2],[2,3,1,0],[3,2,0,1],[1,0,2,3]]</answer> 3210321032103210",
    ] {
        assert_eq!(from_zero.read_reply(reply).as_ref(), Ok(&expected), "{reply}");
    }
    for reply in ["I give up.", "0132231032011023\nor rather\n0132\n2310\n3201\n"] {
        assert!(from_zero.read_reply(reply).is_err(), "{reply}");
    }
    let row = json!({"puzzle": "0.....1..2.....3", "digits": [0, 3], "reply": FROM_ZERO_SOLUTION});
    feed("verify --answer-column reply", row.to_string()).exits(0).prints("solved");
}
