//! Other people's JSON, and what f-puzzles really writes.

use super::*;

fn with(members: &str) -> String {
    format!(r#"{{"puzzle": "{EXAMPLE}", {members}}}"#)
}

#[track_caller]
fn counts(json: &str, solutions: &str) {
    let run = feed("count", json).prints(solutions);
    assert_eq!(run.err, "");
}

#[test]
fn the_puzzle_is_found_under_many_keys_and_in_many_shapes() {
    for key in ["initial_board", "startingGrid", "Puzzle", "mission", "easy"] {
        for value in [
            format!("\"{ZEROS}\""),
            format!("{:?}", lines(" ", ".", "{}")),
            format!("\"{}\"", matrix(", ", "*", ", ")),
            format!("[{}]", rows("\",\"", "", "[\"{}\"]").join(",")),
            format!("[{}]", rows(",", "null", "{}").join(",")),
        ] {
            gives(
                format!(r#"{{"size": 9, "{key}": {value}, "solution": "{SOLUTION}"}}"#),
                &[EXAMPLE],
            );
        }
    }
    let list =
        format!(r#"{{"all": [{{"grid": "{EXAMPLE}"}}, {{"id": 2}}, {{"grid": "{OTHER}"}}]}}"#);
    gives(list, &[EXAMPLE, "line 1: in item 2, the object has no puzzle", OTHER]);
}

#[test]
fn plain_data_passes() {
    let members = r#""id": 7, "rating": 2.5, "ratio": 0.44, "unique": true, "tags": ["a"],
        "symmetry": "diagonal", "meta": {"author": "someone"}, "cages": [], "variant": "classic",
        "moves": [[1, 1, 3]], "source": "https://sudokupad.app/abc""#;
    gives(with(members), &[EXAMPLE]);
}

#[test]
fn a_key_that_could_hold_a_rule_is_named() {
    for (key, value) in [
        ("cages", r#"[{"cells": ["r1c1", "r1c2"], "sum": 3}]"#),
        ("Rule", r#"[{"rule": "anti-knight"}]"#),
        ("thermometer", r#"[{"lines": [["R1C1", "R1C2"]]}]"#),
        ("extra", r#"{"killerCages": [[0, 1, 3]]}"#),
    ] {
        gives(
            with(&format!("\"{key}\": {value}")),
            &[&format!("line 1: the key '{key}' seems to hold rules")],
        );
    }
    for (key, value) in [
        ("rules", r#""Digits a knight's move apart differ.""#),
        ("antiknight", "true"),
        ("type", r#""jigsaw""#),
    ] {
        let doubted = puzzle(&with(&format!("\"{key}\": {value}")));
        assert_eq!(doubted.unread().unwrap().to_string(), format!("the key '{key}'"));
    }
    for (key, value) in [("shaded", r#"["r1c1", "r2c2"]"#), ("zones", "[[1, 2], [3, 4]]")] {
        gives(
            with(&format!("\"{key}\": {value}")),
            &[&format!("warning: the key '{key}' may hold a rule")],
        );
    }
    gives(with(&format!(r#""twin": "{OTHER}""#)), &["warning: the key 'twin' holds another grid"]);
    let wrapped = format!(r#"{{"diagonal": true, "data": {}}}"#, with(r#""id": 1"#));
    assert_eq!(puzzle(&wrapped).unread().unwrap().to_string(), "the key 'diagonal'");
}

#[test]
fn our_rules_apply_beside_any_puzzle() {
    let rules = r#""rules": [{"rule": "anti-knight"}]"#;
    counts(&format!(r#"{{"board": "{EMPTY_4X4}", {rules}}}"#), "24");
    counts(
        &format!(r#"{{"puzzle": [[1,null,"",0],[0,0,0,0],[0,0,0,0],[0,0,0,0]], {rules}}}"#),
        "6",
    );
    counts(&format!(r#"{{{rules}, "puzzles": ["{EMPTY_4X4}", "{EMPTY_4X4}"]}}"#), "24\n24");
}

#[test]
fn fpuzzles_is_read_as_its_own_script_reads_it() {
    let sized = |members: &str| format!(r#"{{"size": 4, {members}}}"#);
    let pair = r#""cells": ["R1C1", "R1C2"]"#;
    let grid = |first: &str, other: &str| {
        let row = |first: &str| format!("[{first},{other},{other},{other}]");
        format!(r#""grid": [{},{rest},{rest},{rest}]"#, row(first), rest = row(other))
    };
    counts(
        &sized(r#""fogofwar": ["R1C1"], "foglight": ["R2C2"], "negative": ["foglight"]"#),
        "288",
    );
    counts(&sized(&format!(r#""xv": [{{{pair}}}]"#)), "288");
    counts(&sized(&format!(r#""killercage": [{{{pair}, "value": "?"}}]"#)), "288");
    counts(
        &sized(&format!(
            r#""line": [{{"lines": [], "isNewConstraint": true}}], {}"#,
            grid("{}", "{}")
        )),
        "288",
    );
    counts(&sized(&grid(r#"{"extreme": "Minimum"}"#, "{}")), "96");
    counts(&sized(r#""id": 7, "remarks": "Have fun""#), "288");
    let nowhere = r#"{"region": null}"#;
    counts(&sized(&format!(r#""disjointgroups": true, {}"#, grid(nowhere, nowhere))), "288");
    gives(sized(&format!(r#""killercage": [{{{pair}, "sum": 3}}]"#)), &["found the key 'sum'"]);
    let inequality = sized(&format!(r#""killercage": [{{{pair}, "value": "<5"}}]"#));
    assert!(puzzle(&inequality).unread().is_some());
}

#[test]
fn an_xv_with_no_letter_exempts_its_pair_from_the_negative_rule() {
    let marks = r#"[{"cells": ["R1C1", "R1C2"]}, {"cells": ["R3C1", "R3C2"], "value": ""}]"#;
    let marked = puzzle(&format!(r#"{{"size": 4, "negative": ["xv"], "xv": {marks}}}"#));
    let obeys = |grid: &&sudoku_sat::Grid| {
        let digits = grid.digits();
        let across = (0..16).filter(|at| at % 4 < 3 && ![0, 8].contains(at)).map(|at| (at, at + 1));
        across.chain((0..12).map(|at| (at, at + 4))).all(|(a, b)| digits[a] + digits[b] != 5)
    };
    for grid in ALL_4X4_GRIDS.iter() {
        assert_eq!(marked.check(grid).is_ok(), obeys(&grid));
        let conflicts = marked.violations(grid);
        assert!(
            conflicts
                .iter()
                .all(|conflict| conflict.cells()
                    != ["r1c1".parse().unwrap(), "r1c2".parse().unwrap()])
        );
    }
    assert_eq!(puzzle(&marked.to_json()), marked);
}

#[test]
fn a_repeated_key_is_refused_at_any_depth() {
    let cage = r#"[{"cells": ["R1C1", "R1C2"], "value": "3"}]"#;
    for (key, text) in [
        ("killercage", format!(r#"{{"size": 4, "killercage": {cage}, "killercage": []}}"#)),
        ("puzzle", with(&format!(r#""puzzle": "{OTHER}""#))),
        ("cell", with(r#""rules": [{"rule": "odd", "cell": "r1c1", "c\u0065ll": "r1c2"}]"#)),
        ("board", format!("game = {{'board': '{EXAMPLE}', 'board': '{OTHER}'}}")),
    ] {
        gives(
            format!("{text}\n{}", with("\"id\": 2")),
            &[&format!("'{key}' is repeated"), EXAMPLE],
        );
    }
}

#[test]
fn a_whole_grid_rule_takes_no_unknown_member() {
    let kinds = sudoku_sat::Rule::kinds(Shape::CLASSIC);
    for kind in kinds.iter().filter(|kind| kind.fields.is_empty()) {
        let rule = format!(r#"{{"rule": "{}", "cells": ["r1c1", "r1c2"]}}"#, kind.key);
        for rule in [format!(r#"{{"rule": "or", "rules": [{rule}]}}"#), rule] {
            gives(with(&format!(r#""rules": [{rule}]"#)), &["unknown field `cells`"]);
        }
    }
}
