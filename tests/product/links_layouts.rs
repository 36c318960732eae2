//! Other digits and sizes in the links of SudokuMaker and SudokuPad. Each is compared with the same
//! puzzle in ISS's text.

use crate::support::*;
use serde_json::{Value, json};

fn custom(mut puzzle: Value, elements: Value) -> String {
    puzzle["type"] = json!("custom");
    puzzle["constraints"] = elements;
    json!({ "formatVersion": "1.5.0", "puzzle": puzzle }).to_string()
}

/// Each row is a text, with `.` for a blank.
fn sudokupad(rows: &[&str], regions: Value, metadata: Value) -> String {
    let cell = |c: char| if c == '.' { json!({}) } else { json!({ "value": c.to_string() }) };
    let cells = Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.chars().map(cell))));
    let json = json!({ "cells": cells, "regions": regions, "metadata": metadata });
    format!("https://sudokupad.app/scl{}", lz_str::compress_to_base64(&json.to_string()))
}

/// Blocks of 2x2 with these top left cells.
fn blocks(corners: &[(usize, usize)]) -> Value {
    let block =
        |&(row, column): &(usize, usize)| [0, 1, 2, 3].map(|it| [row + it / 2, column + it % 2]);
    json!(Vec::from_iter(corners.iter().map(block)))
}

const FOUR: [(usize, usize); 4] = [(0, 0), (0, 2), (2, 0), (2, 2)];

#[test]
fn sudokumaker_declares_its_digits_and_its_size() {
    let cells = json!([{ "value": 0, "given": true }, { "candidates": 0b101, "given": true }]);
    let spec = json!({ "width": 4, "height": 2, "minDigit": 0, "maxDigit": 4, "cells": cells });
    let elements = json!([
        { "type": 0 },
        { "type": 2003 },
        { "type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1] },
        { "type": 201, "clues": [{ "edge": 7, "value": 2 }], "negative": [] },
        { "type": 303, "clues": [{ "corner": 8, "digits": [0] }] },
    ]);
    let iss = ".Shape~2x4~0-4.~R1C1_0~R1C2_0_2.BlackDot~R1C4~R2C4.Quad~R1C3~0";
    assert_eq!(puzzle(&custom(spec, elements)), puzzle(iss));
    assert_eq!(puzzle(&custom(json!({ "width": 4 }), json!([]))), puzzle(".Shape~9x4~~Raw"));
    feed("count", custom(json!({}), json!([{ "type": 2003, "areas": [] }]))).exits(2).says("areas");
    feed("count", custom(json!({ "maxDigit": 8 }), json!([{ "type": 2003 }])))
        .exits(2)
        .says("too many");
}

#[test]
fn a_sandwich_of_sudokumaker_has_the_ends_of_the_range_for_crusts() {
    let row = json!({ "width": 3, "height": 1, "minDigit": 0, "maxDigit": 5 });
    let sandwich = json!({ "type": 501, "clues": [{ "outerCell": 5, "value": 3 }] });
    // They are 035 and 530.
    feed("count", custom(row, json!([{ "type": 2003 }, sandwich]))).prints("2");
}

#[test]
fn sudokupads_digits_are_worked_out() {
    let with_zero = ["0...", "....", "....", "...."];
    let plain = ["1...", "....", "....", "...."];
    for (rows, metadata, iss, is_in_doubt) in [
        (["0..3", "....", "....", "...."], json!({}), "0-3.~R1C1_0~R1C4_3", false),
        (with_zero, json!({}), "0-3.~R1C1_0", true),
        (
            with_zero,
            json!({ "rules": "Each row, column and box has the digits 0-3." }),
            "0-3.~R1C1_0",
            false,
        ),
        (plain, json!({ "solution": "1032321001232301" }), "0-3.~R1C1_1", false),
        (plain, json!({ "solution": "1200000000000000" }), "4.~R1C1_1", false),
        (["6...", "....", "....", "...."], json!({}), "6.~R1C1_6", true),
    ] {
        let read = puzzle(&sudokupad(&rows, blocks(&FOUR), metadata));
        assert_eq!(read, puzzle(&format!(".Shape~4x4~{iss}")), "{iss}");
        assert_eq!(read.unread().is_some(), is_in_doubt, "{iss}");
    }
    feed("count", sudokupad(&with_zero, blocks(&FOUR), json!({})))
        .exits(2)
        .says("taken to be 0 to 3");
}

#[test]
fn sudokupads_grid_may_be_a_rectangle_or_have_repeats() {
    let with_margin = sudokupad(&[".....", ".1...", "....."], blocks(&[(1, 1), (1, 3)]), json!({}));
    assert_eq!(puzzle(&with_margin), puzzle(".Shape~2x4.~R1C1_1"));

    let metadata = json!({ "norowcol": true, "solution": "12..34....12..34" });
    let apart = puzzle(&sudokupad(&["...."; 4], blocks(&[(0, 0), (2, 2)]), metadata));
    assert_eq!(apart.layout().cells().count(), 8);
    feed("count", apart.to_json()).prints("576");
}

#[test]
fn a_link_refuses_each_feature_that_it_cannot_hold() {
    let text = ".Shape~4x6~0-6.YinYang.Arrow~R1C1~YY2~YY24";
    for form in ["fpuzzles", "sudokupad"] {
        let run = feed(&format!("show --ignore-unread --to {form}"), text).exits(2);
        for feature in ["a 4x6 grid", "the digits 0 to 6", "the layer shade", "yin-yang", "arrow"] {
            assert!(run.err.contains(feature), "{}", run.err);
        }
    }
}
