//! f-puzzles JSON, packed as its links and SudokuPad's hold it.

use super::Written;
use crate::puzzle::{Cell, Constraint, Shape};
use crate::rules::{Puzzle, Rule, Rules};
use serde_json::{Map, Value, json};

pub(super) const FPUZZLES: &str = "https://www.f-puzzles.com/?load=";
pub(super) const SUDOKUPAD: &str = "https://sudokupad.app/fpuzzles";

/// The keys that f-puzzles has only with David Clamage's script, and SudokuPad not at all. Their
/// clues are drawn as well, in the colours that players know, under the script's name for them.
const DRAWN: [(&str, &str, &str); 14] = [
    ("renban", "Renban", "#F067F0"),
    ("whispers", "German Whispers", "#67F067"),
    ("regionsumline", "Region Sum Line", "#2ECBFF"),
    ("entropicline", "Entropic Line", "#FFCCAA"),
    ("modularline", "Modular Line", "#33BBBB"),
    ("nabner", "Nabner", "#C9C883"),
    ("doublearrow", "Double Arrow", "#C54B8B"),
    ("zipperline", "Zipper Line", "#CDB1EC"),
    ("slowthermometer", "Slow Thermometer", "#6495ED"),
    ("rowindexer", "Row Indexer", "#7CC77C"),
    ("columnindexer", "Column Indexer", "#C77C7C"),
    ("boxindexer", "Box Indexer", "#7C7CC7"),
    ("xsum", "X Sum", "#000000"),
    ("skyscraper", "Skyscraper", "#000000"),
];

pub(super) fn write<'a>(puzzle: &'a Puzzle, site: &str) -> Written<'a> {
    let (about, mut lost) = (puzzle.about(), Vec::new());
    let mut members = Map::from_iter([
        ("size".into(), puzzle.shape().side().into()),
        ("grid".into(), grid(puzzle)),
    ]);
    for (key, text) in
        [("title", &about.title), ("author", &about.author), ("ruleset", &about.rules_text)]
    {
        members.extend((!text.is_empty()).then(|| (key.into(), text[..].into())));
    }
    for rule in puzzle.rules().variants() {
        let Some(entries) = entries(rule, puzzle.rules()) else {
            lost.push(rule);
            continue;
        };
        for (key, entry) in entries {
            for (key, entry) in drawings(key, &entry).into_iter().chain([(key, entry)]) {
                match members.entry(key).or_insert(json!([])) {
                    Value::Array(list) if entry != true => list.push(entry),
                    switch => *switch = entry,
                }
            }
        }
    }
    let packed = lz_str::compress_to_base64(&Value::Object(members).to_string());
    Written { text: format!("{site}{}\n", packed.trim_end_matches('=')), lost }
}

fn grid(puzzle: &Puzzle) -> Value {
    let shape = puzzle.shape();
    let is_usual = Shape::for_side(shape.side()) == Ok(shape);
    let entry = |cell: Cell| {
        let mut entry = puzzle
            .givens()
            .get(cell)
            .map_or(json!({}), |digit| json!({ "value": digit, "given": true }));
        if let Some(marks) = puzzle
            .pencilmarks()
            .map(|marks| marks[shape.index(cell)])
            .filter(|marks| marks.len() < shape.side())
        {
            entry["givenPencilMarks"] = marks.iter().collect();
        }
        if !is_usual {
            entry["region"] = json!(puzzle.rules().region_of(cell));
        }
        entry
    };
    (0..shape.side())
        .map(|row| Value::from_iter((0..shape.side()).map(|column| entry(Cell::new(row, column)))))
        .collect()
}

fn name(cell: Cell) -> String {
    cell.to_string().to_uppercase()
}

fn names(cells: &[Cell]) -> Value {
    cells.iter().copied().map(name).collect()
}

/// The place in the margin from which the cells run straight across the grid, and their direction.
fn margin(cells: &[Cell], shape: Shape) -> Option<(String, (isize, isize))> {
    let (first, steps) =
        (cells[0], (-1..=1).flat_map(|down| (-1..=1).map(move |across| (down, across))));
    let is_run = |&(down, across): &(isize, isize)| {
        let run = std::iter::successors(Some(first), |&cell| shape.step(cell, (down, across)));
        shape.step(first, (-down, -across)).is_none() && run.eq(cells.iter().copied())
    };
    // A lone cell in a corner is a diagonal.
    let (down, across) = steps.filter(is_run).max_by_key(|(down, across)| (down * across).abs())?;
    Some((
        format!("R{}C{}", first.row as isize + 1 - down, first.column as isize + 1 - across),
        (down, across),
    ))
}

/// The keys of a rule, each with `true` or one more clue.
fn entries(rule: &Rule, rules: &Rules) -> Option<Vec<(&'static str, Value)>> {
    let shape = rules.shape();
    let line = |key, cells: &[Cell]| (key, json!({ "lines": [names(cells)] }));
    let area = |key, cells: &[Cell]| (key, json!({ "cells": names(cells) }));
    let valued = |key, cells: &[Cell], value: String| {
        (key, json!({ "cells": names(cells), "value": value }))
    };
    let mark = |key, cell: &Cell| (key, json!({ "cell": name(*cell) }));
    let outside = |key, cells: &[Cell], value: &u32| {
        Some((key, json!({ "cell": margin(cells, shape)?.0, "value": value.to_string() })))
    };
    let entry = match rule {
        Rule::RisingDiagonal => ("diagonal+", json!(true)),
        Rule::FallingDiagonal => ("diagonal-", json!(true)),
        Rule::AntiKnight => ("antiknight", json!(true)),
        Rule::AntiKing => ("antiking", json!(true)),
        Rule::NonConsecutive => ("nonconsecutive", json!(true)),
        Rule::Disjoint if Shape::for_side(shape.side()) == Ok(shape) => {
            ("disjointgroups", json!(true))
        }
        Rule::Disjoint | Rule::Windoku => {
            let region = |group: &Constraint| {
                area(
                    "extraregion",
                    &Vec::from_iter(group.variables().into_iter().map(|index| shape.cell(index))),
                )
            };
            return Some(
                rule.lower(rules)
                    .iter()
                    .filter(|group| !group.variables().is_empty())
                    .map(region)
                    .collect(),
            );
        }
        Rule::NegativeRatio => ("negative", json!("ratio")),
        Rule::NegativeXv => ("negative", json!("xv")),
        Rule::Cage { cells, sum: None } => area("killercage", cells),
        Rule::Cage { cells, sum: Some(sum @ 1..) } => valued("killercage", cells, sum.to_string()),
        Rule::ExtraRegion { cells } => area("extraregion", cells),
        Rule::Thermometer { cells } => line("thermometer", cells),
        Rule::SlowThermometer { cells } => line("slowthermometer", cells),
        Rule::Palindrome { cells } => line("palindrome", cells),
        Rule::Renban { cells } => line("renban", cells),
        Rule::Between { cells } => line("betweenline", cells),
        Rule::RegionSumLine { cells } => line("regionsumline", cells),
        Rule::Entropic { cells, groups } if groups.is_empty() => line("entropicline", cells),
        Rule::Modular { cells, modulus: 3 } => line("modularline", cells),
        Rule::Nabner { cells } => line("nabner", cells),
        Rule::DoubleArrow { cells } => line("doublearrow", cells),
        Rule::Zipper { cells } => line("zipperline", cells),
        Rule::Whispers { cells, gap } => {
            ("whispers", json!({ "lines": [names(cells)], "value": gap.to_string() }))
        }
        Rule::Arrow { bulb, shaft } => {
            let start = bulb.iter().min_by_key(|cell| {
                cell.row.abs_diff(shaft[0].row) + cell.column.abs_diff(shaft[0].column)
            })?;
            (
                "arrow",
                json!({ "cells": names(bulb), "lines": [names(&[&[*start], &shaft[..]].concat())] }),
            )
        }
        Rule::Difference { cells, value: 1 } => area("difference", cells),
        Rule::Difference { cells, value } => valued("difference", cells, value.to_string()),
        Rule::Ratio { cells, value: 2 } => area("ratio", cells),
        Rule::Ratio { cells, value } => valued("ratio", cells, value.to_string()),
        Rule::Xv { cells, sum: 0 } => area("xv", cells),
        Rule::Xv { cells, sum: 5 } => valued("xv", cells, "V".into()),
        Rule::Xv { cells, sum: 10 } => valued("xv", cells, "X".into()),
        Rule::Odd { cell } => mark("odd", cell),
        Rule::Even { cell } => mark("even", cell),
        Rule::Minimum { cell } => mark("minimum", cell),
        Rule::Maximum { cell } => mark("maximum", cell),
        Rule::RowIndex { cell } => area("rowindexer", &[*cell]),
        Rule::ColumnIndex { cell } => area("columnindexer", &[*cell]),
        Rule::BlockIndex { cell } => area("boxindexer", &[*cell]),
        Rule::Clone { cells, copies } => {
            ("clone", json!({ "cells": names(cells), "cloneCells": names(copies) }))
        }
        Rule::Quadruple { cells, digits } => {
            ("quadruple", json!({ "cells": names(cells), "values": digits }))
        }
        Rule::Sandwich { cells, sum } => outside("sandwichsum", cells, sum)?,
        Rule::Skyscraper { cells, count } => outside("skyscraper", cells, count)?,
        Rule::XSum { cells, sum } => outside("xsum", cells, sum)?,
        Rule::LittleKiller { cells, sum } => {
            let (cell, direction) = match margin(cells, shape)? {
                (cell, (-1, -1)) => (cell, "UL"),
                (cell, (-1, 1)) => (cell, "UR"),
                (cell, (1, -1)) => (cell, "DL"),
                (cell, (1, 1)) => (cell, "DR"),
                _ => return None,
            };
            (
                "littlekillersum",
                json!({ "cell": cell, "cells": names(cells), "direction": direction, "value": sum.to_string() }),
            )
        }
        _ => return None,
    };
    Some(vec![entry])
}

/// The drawings that show a clue where its key is not known.
fn drawings(key: &str, entry: &Value) -> Vec<(&'static str, Value)> {
    let Some((_, tag, colour)) = DRAWN.iter().find(|(drawn, ..)| *drawn == key) else {
        return Vec::new();
    };
    let shape = |kind, cell: &Value, fill: &str| {
        (
            kind,
            json!({ "cells": [cell], "baseC": fill, "outlineC": colour, "width": 0.8, "height": 0.8, "fromConstraint": tag }),
        )
    };
    let Some(line) = entry["lines"][0].as_array() else {
        return vec![match entry.get("cell") {
            Some(cell) => (
                "text",
                json!({ "cells": [cell], "value": entry["value"], "fontC": colour, "size": 0.7, "fromConstraint": tag }),
            ),
            None => shape("rectangle", &entry["cells"][0], &format!("{colour}60")),
        }];
    };
    let mut drawings = vec![(
        "line",
        json!({ "lines": [line], "outlineC": colour, "width": 0.25, "fromConstraint": tag }),
    )];
    match key {
        "slowthermometer" => drawings.push(shape("circle", &line[0], colour)),
        "doublearrow" => drawings
            .extend([&line[0], &line[line.len() - 1]].map(|end| shape("circle", end, "#FFFFFF"))),
        _ => {}
    }
    drawings
}
