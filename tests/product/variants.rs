//! Variant rules, and the f-puzzles format.

use crate::support::*;
use serde_json::{Value, json};
use sudoku_sat::Puzzle;

fn four_by_four(mut rules: Value) -> String {
    rules["size"] = 4.into();
    rules.to_string()
}

#[test]
fn known_counts_on_the_empty_4x4() {
    for (rule, count) in
        [("diagonal", 48), ("anti-knight", 24), ("anti-king", 0), ("disjoint", 168)]
    {
        run(&format!("count {EMPTY_4X4} --rules {rule}")).prints(&count.to_string());
    }
    let cage = ["R2C2", "R2C3", "R3C3"];
    for (rules, count) in [
        (json!({"diagonal+": true, "diagonal-": true}), 48),
        (json!({"killercage": [{"cells": cage}]}), 216),
        (json!({"killercage": [{"cells": cage, "value": "5"}]}), 0),
        (json!({"arrow": [{"cells": ["R1C2"], "lines": [["R1C2", "R2C2", "R3C3"]]}]}), 36),
        (json!({"thermometer": [{"lines": [["R1C1", "R1C2", "R1C3", "R1C4"]]}]}), 12),
        (json!({"sandwichsum": [{"cell": "R1C0", "value": "0"}]}), 144),
        (json!({"skyscraper": [{"cell": "R1C0", "value": "2"}]}), 132),
        (json!({"xsum": [{"cell": "R1C0", "value": "6"}]}), 48),
    ] {
        feed("count", four_by_four(rules)).prints(&count.to_string());
    }
}

#[test]
fn the_miracle_sudoku_has_one_solution() {
    let miracle = format!("{}1{}2{}", ".".repeat(38), ".".repeat(12), ".".repeat(29));
    let rules = "--rules anti-knight,anti-king,non-consecutive";
    assert!(run(&format!("solve {miracle} {rules}")).text().starts_with("483726159"));
    run(&format!("unique {miracle} {rules}")).exits(0);
}

#[test]
fn the_samples_are_unique_in_every_wrapping() {
    run("unique puzzles/killer.json puzzles/jigsaw.json").exits(0).prints("unique\nunique");
    let json = read("puzzles/killer.json");
    let packed =
        lz_str::compress_to_base64(&serde_json::from_str::<Value>(&json).unwrap().to_string());
    let escaped = packed.replace('/', "%2F").replace('=', "%3D");
    for text in [
        format!("https://www.f-puzzles.com/?load={packed}"),
        format!("https://f-puzzles.com/?load={escaped}"),
        format!("https://sudokupad.app/fpuzzles{packed}"),
        packed,
    ] {
        assert_eq!(text.parse::<Puzzle>(), json.parse());
        run(&format!("unique '{text}'")).exits(0);
    }
    feed("solve", "https://www.f-puzzles.com/?id=abcd1234").exits(2).says("only an id");
}

#[test]
fn faults_in_f_puzzles_are_named() {
    for (rules, cause) in [
        (json!({"numberedroom": [{"cell": "R0C1"}]}), "unsupported rule: 'numberedroom'"),
        (json!({"odd": [{"cell": "R5C1"}]}), "odd 1: R5C1 is outside the 4x4 grid"),
        (
            json!({"difference": [{"cells": ["R1C1", "R1C2"], "value": "ten"}]}),
            "difference 1: the value is",
        ),
        (json!({"ratio": [{"cells": ["R1C1"]}]}), "ratio 1: \"cells\" must list two cells"),
    ] {
        feed("solve", four_by_four(rules)).exits(2).says(cause);
    }
    // A line through no cell shows nothing, so it raises no doubt.
    feed("count", four_by_four(json!({"line": [{"lines": []}]}))).prints("288");
    let drawn = json!({"line": [{"lines": [["R1C1", "R1C2"]], "outlineC": "#000", "width": 0.2}]});
    feed("count", four_by_four(drawn)).prints("unknown").says("did not read");
}

#[test]
fn a_reason_names_rules_as_well_as_givens() {
    let rules = json!({
        "antiknight": true,
        "killercage": [{"cells": ["R1C3", "R1C4"], "value": "3"}],
        "thermometer": [{"lines": [["R1C1", "R1C2", "R1C3"]]}],
    });
    let run = feed("unique", four_by_four(rules)).exits(1);
    run.says(": the cage at r1c3 and the thermometer from r1c1 cannot hold together");
}

#[test]
fn a_rule_is_never_dropped_in_silence() {
    let with_diagonals =
        |solver| run(&format!("solve {EXAMPLE} --rules diagonal --solver {solver}"));
    with_diagonals("logic").exits(2).says("cannot honour");
    with_diagonals("bitboard").exits(1).prints("unsolvable");
    feed("solve --rules diagonal", format!("{EXAMPLE}\n{EXAMPLE}\n"))
        .prints("unsolvable\nunsolvable");
    run("show puzzles/killer.json --to term").exits(2).says("cannot hold the cage at r1c1");
    run("show puzzles/jigsaw.json").exits(0).says("leaves out the irregular regions");
    run("generate --seed 1 --size 4 --rules diagonal").says("leaves out the rising diagonal");
    assert_eq!(
        puzzle(&run("minimize puzzles/killer.json").text()),
        puzzle(&read("puzzles/killer.json"))
    );
}
