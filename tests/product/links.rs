//! Other programs' links and texts, in and out.

use crate::support::*;
use serde_json::{Value, json};
use sudoku_sat::{About, Cell, Puzzle, Rule};

fn rules_of(text: &str) -> Value {
    json!(puzzle(text).rules().variants())
}

fn packed(start: &str, json: &str) -> String {
    format!("{start}{}", lz_str::compress_to_base64(json))
}

fn sudokumaker(constraints: Value) -> String {
    let regions = [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3];
    let mut all = vec![json!({ "type": 0 }), json!({ "type": 1, "regions": regions })];
    all.extend(constraints.as_array().unwrap().clone());
    let cells = json!([{ "value": 1, "given": true }, { "value": 2 }]);
    let puzzle = json!({ "name": "Small", "author": "", "comment": "Dots.", "size": 4, "cells": cells, "constraints": all });
    let packed = lz_str::compress_to_encoded_uri_component(
        &json!({ "formatVersion": "1.5.0", "puzzle": puzzle }).to_string(),
    );
    format!("https://sudokumaker.app/?puzzle={packed}")
}

#[test]
fn iss_text_reads_alike_on_lines_in_a_link_and_in_json() {
    let text = ".Shape~4x4.Cage~3~R1C1~R1C2.~R2C1_3~r4c4_1_2.XSum~C2~~7";
    let expected = json!([
        { "rule": "cage", "cells": ["r1c1", "r1c2"], "sum": 3 },
        { "rule": "x-sum", "cells": ["r4c2", "r3c2", "r2c2", "r1c2"], "sum": 7 },
    ]);
    assert_eq!(rules_of(text), expected);
    assert_eq!(puzzle(text).givens().get(Cell::new(1, 0)), Some(3));
    assert_eq!(puzzle(text).pencilmarks().unwrap()[15].len(), 2);
    for other in [
        format!("# notes\n{}\n\n", text.replace('.', "\r\n  .")),
        format!("https://sigh.github.io/Interactive-Sudoku-Solver/?q={}", text.replace('~', "%7E")),
        json!({ "name": "small", "text": text }).to_string(),
    ] {
        assert_eq!(puzzle(&other), puzzle(text), "{other}");
    }
    feed("count", format!("{text}\n.Shape~4x4\n")).exits(1).prints("0\n288");
    feed("count", ".AntiKing.AntiKnight.Windoku\n.AntiKing.Windoku.NoBoxes\n")
        .says("read as one puzzle");
}

#[test]
fn iss_keeps_its_own_meanings() {
    // A dot does not excuse its cells there, as it does in f-puzzles.
    feed("count", ".AntiConsecutive.WhiteDot~R1C1~R1C2").exits(1).prints("0");
    let replicated = rules_of(".Replicate~F.Sum~5~R1C1~R2C1.End");
    assert_eq!(replicated[1]["cells"], json!(["r1c3", "r2c3"]));
    feed("count", ".Shape~4x4.Or.~R1C1_1.And.~R1C1_2.~R1C2_1.End.End").prints("96");
    feed("count", ".Shape~4x4.Quad~R1C2~3~2.Quad~R1C2~1").says("a later one").prints("216");
    feed("count", ".Shape~4x4.NoBoxes").prints("576");
    feed("count", ".Shape~4x4.Sandwich~0~R1.Sandwich~5~R1")
        .says("a later one takes its place")
        .prints("48");
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    for (text, cause) in [
        (".AntiKing\n.Cage~10~R1C1~R1Cz", "line 2: in '.Cage~10~R1C1~R1Cz'"),
        (".Wormhole~R1C1", "unsupported rule 'Wormhole'"),
        (".Or.Cage~3~R1C1", "no .End"),
        (".NFA~_w~R1C1", "damaged"),
        (
            &format!("{}.Sum~5~R1C1{}", ".Replicate~_".repeat(12), ".End".repeat(12)),
            "outside the 9x9 grid",
        ),
        (&".Or".repeat(100), "nesting limit"),
        (
            &sudokumaker(json!([{ "type": 1000, "definition": { "name": "Primes" } }])),
            "'Primes' is a script",
        ),
        (&sudokumaker(json!([{ "type": 777 }])), "type 777, unsupported rule"),
        ("https://swaroopg92.github.io/penpa-edit/#m=edit&p=7ZRBb5tAEIXv", "paste that link"),
        (
            &packed("https://www.f-puzzles.com/?load=", r#"{"size":4,"odd":[],"odd":[]}"#),
            "'odd' is repeated",
        ),
        (&packed("https://sudokupad.app/scl", "{ce:[[,],[,]],ca:[],ca:[]}"), "'ca' is repeated"),
        (
            r#"{"formatVersion":"1.5.0","puzzle":{"constraints":[{"type":1,"regions":[0,0,1,1]}]}}"#,
            "the regions have 4 cells, but the grid is 9x9",
        ),
        ("https://tinyurl.com/2p8abcde", "paste the long link"),
    ] {
        let run = feed("solve", text).exits(2).says(cause);
        assert_eq!(run.err.lines().count(), 1, "{}", run.err);
    }
}

#[test]
fn killers_and_jigsaws_on_one_line() {
    // Each row has cages of four and five cells.
    let short = "A<<<Z<<<<".repeat(9);
    let cell = |index: usize| {
        if index % 9 < 4 { 10 * 256 + index / 9 * 2 } else { 35 * 256 + index / 9 * 2 + 1 }
    };
    let long =
        format!("3x3::k:{}", String::from_iter((0..81).map(|index| format!("{}:", cell(index)))));
    assert_eq!(puzzle(&short), puzzle(&long));
    assert_eq!(
        rules_of(&short)[1],
        json!({ "rule": "cage", "cells": ["r1c5", "r1c6", "r1c7", "r1c8", "r1c9"], "sum": 35 })
    );
    assert!(
        puzzle(&long.replace("::k", ":d:k")).rules().variants().contains(&Rule::RisingDiagonal)
    );
    feed("solve", &short[1..]).exits(2).says("80 cells");
    feed("solve", short.replacen('A', ">", 1)).exits(2).says("lead to no sum");

    let columns = "123456789".repeat(9);
    let jigsaws = puzzles(&format!("{EXAMPLE}\n{EXAMPLE} {columns}\n{EXAMPLE}{columns}\n"));
    assert_eq!(
        Vec::from_iter(jigsaws.iter().map(|puzzle| puzzle.rules().region_of(Cell::new(8, 1)))),
        [Some(6), Some(1), Some(1)]
    );
}

#[test]
fn sudokumaker_numbers_its_edges_corners_and_margins() {
    let link = sudokumaker(json!([
        { "type": 200, "clues": [{ "edge": 9, "value": 1 }, { "edge": 14, "value": 2 }], "negative": [] },
        { "type": 303, "clues": [{ "corner": 7, "digits": [4] }] },
        { "type": 500, "clues": [{ "outerCell": 18, "diagonal": 1, "value": 5 }] },
        { "type": 503, "clues": [{ "outerCell": 17, "value": 2 }] },
        { "type": 2000, "lines": [] },
    ]));
    let expected = json!([
        { "rule": "difference", "cells": ["r2c1", "r2c2"], "value": 1 },
        { "rule": "difference", "cells": ["r2c3", "r3c3"], "value": 2 },
        { "rule": "quadruple", "cells": ["r1c2", "r1c3", "r2c2", "r2c3"], "digits": [4] },
        { "rule": "little-killer", "cells": ["r2c1", "r1c2"], "sum": 5 },
        { "rule": "skyscraper", "cells": ["r2c4", "r2c3", "r2c2", "r2c1"], "count": 2 },
    ]);
    assert_eq!(rules_of(&link), expected);
    assert_eq!(puzzle(&link).givens().filled().count(), 1);
    assert_eq!(puzzle(&link).about(), &About::new("Small", "", "Dots."));
    assert_eq!(puzzle(&link).unread(), None);
    let never_three = sudokumaker(json!([{ "type": 200, "clues": [], "negative": [3] }]));
    let is_apart = |grid: &&sudoku_sat::Grid| {
        let digits = grid.digits();
        (0..16).all(|cell| {
            (cell % 4 == 3 || digits[cell].abs_diff(digits[cell + 1]) != 3)
                && (cell > 11 || digits[cell].abs_diff(digits[cell + 4]) != 3)
        })
    };
    let expected = brute_force(puzzle("1...............").givens()).iter().filter(is_apart).count();
    feed("count", never_three).prints(&expected.to_string());
}

#[test]
fn sudokupad_gives_its_givens_regions_and_cages() {
    let zipped = "{ce:[[{v:1},,,],[,,,],[,,,],[,,,{v:4}]],re:[[[0,0],[0,1],[1,0],[1,1]],[[0,2],[0,3],[1,2],[1,3]],\
        [[2,0],[2,1],[3,0],[3,1]],[[2,2],[2,3],[3,2],[3,3]]],ca:[{ce:[[0,1],[0,2]],v:6,unique:t},{v:'title: It\\'s, small'}],\
        l:[{c:#0,wp:[[0.5,0.5],[1.5,1.5]]}]}";
    for prefix in ["https://sudokupad.app/scl", "https://app.crackingthecryptic.com/sudoku/ctc"] {
        let link = format!("{prefix}{}", lz_str::compress_to_base64(zipped));
        let expected = r#"{"puzzle":"1..............4","rules":[{"rule":"cage","cells":["r1c2","r1c3"],"sum":6}]}"#;
        assert_eq!(puzzle(&link), puzzle(expected));
        assert_eq!(puzzle(&link).about().title, "It's, small");
        assert_eq!(puzzle(&link).unread().unwrap().parts, ["1 drawn line"]);
    }
}

#[test]
fn what_is_written_reads_back_with_its_title() {
    let about = About::new("A \"small\" one.Or", "Zoë", "Cages.\nNo repeats.");
    for file in ["killer", "jigsaw"] {
        let titled = puzzle(&read(format!("puzzles/{file}.json"))).with_about(about.clone());
        for form in ["json", "fpuzzles", "sudokupad", "iss"] {
            let written =
                feed(&format!("show --to {form}"), format!("{0}\n{0}\n", titled.to_json()));
            assert_eq!(written.err, "");
            let back: Vec<Puzzle> = puzzles(&written.text());
            assert_eq!(back, [titled.clone(), titled.clone()], "{form}");
            assert_eq!(back[1].about(), &about, "{form}");
        }
        assert!(!feed("dimacs", titled.to_json()).text().contains("small"));
    }
    run("show puzzles/own-rules.json --to fpuzzles")
        .exits(2)
        .says("cannot hold the relation from r1c1");
    assert_eq!(About::new("\u{9b}2J\u{1b}", "", "").title, "2J");
}

#[test]
fn a_setters_own_rules_have_limits() {
    let with = |rule: Value| json!({ "puzzle": EXAMPLE, "rules": [rule] }).to_string();
    let regex = |pattern: &str| json!({ "rule": "regex", "cells": ["r1c1"], "pattern": pattern });
    let nested = (0..20)
        .fold(json!({ "rule": "anti-king" }), |inner, _| json!({ "rule": "or", "rules": [inner] }));
    for (rule, cause) in [
        (regex("1)|(2"), "not well formed"),
        (regex("\\d"), "a sign other than"),
        (regex("((1{99}){99}){99}"), "limit of 1 MiB"),
        (nested, "limit of 16 levels"),
        (
            json!({ "rule": "and", "rules": vec![json!({ "rule": "anti-king" }); 200] }),
            "rule limit",
        ),
        (
            json!({ "rule": "or", "rules": [{ "rule": "odd", "cell": "r1c10" }] }),
            "outside the 9x9 grid",
        ),
    ] {
        feed("solve", with(rule)).exits(2).says(cause);
    }
}
