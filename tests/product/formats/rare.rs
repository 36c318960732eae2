//! Forms that are refused, each with one message that names it.

use super::*;

/// Each given of the example as a row, a column and a digit, written in this way.
fn givens(write: impl Fn(usize, usize, u16) -> String) -> Vec<String> {
    let example = puzzle(EXAMPLE);
    example
        .givens()
        .filled()
        .map(|(cell, digit)| write(cell.row + 1, cell.column + 1, digit))
        .collect()
}

#[test]
fn givens_that_fit_another_shape_of_block_get_its_flag() {
    run("solve tests/wrong/name-12x12-blocks-2x6.txt").exits(1).says("try --block 2x6");
    run("solve --block 2x6 tests/wrong/name-12x12-blocks-2x6.txt").exits(0);
}

#[test]
fn a_rare_form_is_named_once() {
    let objects = givens(|r, c, d| format!(r#"{{"row": {r}, "col": {c}, "value": {d}}}"#));
    let elements = givens(|r, c, d| format!("<cell x='{c}' y='{r}'>{d}</cell>\n")).concat();
    let clauses = "111 112 113 114 0\n-111 -112 0\n".repeat(100);
    let unmarked =
        format!(r#"{{"grid": [{}]}}"#, rows("},{\"value\":", "0", "[{\"value\":{}}]").join(","));
    for (text, name) in [
        (format!("c rules\np cnf 444 200\n{clauses}"), "a whole CNF"),
        (clauses, "a whole CNF"),
        (run("dimacs --demo easy").text(), "an exported CNF"),
        (givens(|r, c, d| format!("{r} {c} {d}\n")).concat(), "a list of cells"),
        (format!("[\n{}\n]", objects.join(",\n")), "a list of cell objects"),
        (format!(r#"{{"size": 9, "cells": [{}]}}"#, objects.join(",")), "a saved game"),
        (unmarked, "a list of cell objects"),
        (
            format!("<?xml version='1.0'?>\n<save>\n{elements}</save>\n"),
            "saved game, as XML under 'save'",
        ),
        ("3x3:b8_1b5b9_6b8e5b3_6a9_8b7a6_9a1_2\n".repeat(5), "a game id"),
        (read("tests/wrong/name-solo-id.txt"), "a game id"),
        ("3x3db#471108\n".into(), "a game id"),
        (read("tests/wrong/name-drawn-16-spaces.txt"), "drawn with spaces for its blanks"),
        (read("tests/wrong/name-greater-than.txt"), "a greater-than puzzle"),
        ("0 < 0 | 0 > 0\n^   v   ^   v\n0 > 0 | 0 < 0\n".into(), "a greater-than puzzle"),
        (read("tests/wrong/name-killer-cage-lines.txt"), "a killer's cages"),
        (read("tests/wrong/name-killer-letter-map.txt"), "a killer's cages"),
        (read("tests/wrong/name-maybe.hs"), "optional values"),
        (matrix("; ", "None", ";\n").replace('8', "Some 8"), "optional values"),
        (read("tests/wrong/name-notebook.ipynb"), "a Jupyter notebook"),
        (read("tests/wrong/name-sudokuwiki-packed.txt"), "SudokuWiki"),
        (read("tests/wrong/name-table.html"), "a table in HTML"),
        (format!("<table>\n<tr>\n{}", lines("</td>\n<td>", "", "<td>{}</td>")), "a table in HTML"),
    ] {
        let run = feed("count", text).exits(2).says(name);
        assert_eq!(run.err.lines().count(), 1, "{run:?}");
    }
}
