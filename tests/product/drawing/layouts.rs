//! Pictures of puzzles with layers, holes, other digits and other shapes.

use super::{labels, words_outside};
use crate::support::puzzle;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use sudoku_sat::draw::Picture;
use sudoku_sat::{Cell, Grid, Puzzle, Solver};

const SHADE: &str = "fill=\"#35507a\"";
const LOOP: &str = "stroke=\"#ff9a1f\"";
const FOUND_BORDER: &str = "stroke=\"#1d6ae5\"";

/// An empty grid with these further members.
fn blank(rows: usize, columns: usize, mut members: Value) -> Puzzle {
    members["puzzle"] = json!(vec![vec![Value::Null; columns]; rows]);
    puzzle(&members.to_string())
}

fn solved(puzzle: &Puzzle) -> (Grid, String) {
    let solution = Solver::new().solve(puzzle).unwrap().into_solution().unwrap();
    let svg = Picture::new(puzzle).filled(&solution).to_svg();
    (solution, svg)
}

fn attribute<'a>(element: &'a str, name: &str) -> &'a str {
    element.split(&format!(" {name}=\"")).nth(1).unwrap().split('"').next().unwrap()
}

/// The runs of the path with this paint. Each point is a row and a column, in half cells.
fn runs(svg: &str, paint: &str) -> Vec<Vec<(usize, usize)>> {
    let [top, left, cell] =
        ["data-top", "data-left", "data-cell"].map(|it| attribute(svg, it).parse::<f64>().unwrap());
    let halves = |at: &str, start: f64| (2.0 * (at.parse::<f64>().unwrap() - start) / cell).round();
    let point = |text: &str| {
        let (x, y) = text.split_once(' ').unwrap();
        (halves(y, top) as usize, halves(x, left) as usize)
    };
    let path = attribute(svg.lines().find(|line| line.contains(paint)).unwrap(), "d");
    let run = |text: &str| text.trim_end_matches('Z').split('L').map(point).collect();
    path.split('M').skip(1).map(run).collect()
}

fn value_in(layer: &str, cell: Cell, solution: &Grid) -> u32 {
    solution.value(format!("{layer}.{cell}").parse().unwrap()).unwrap()
}

fn middle(cell: Cell) -> (usize, usize) {
    (2 * cell.row + 1, 2 * cell.column + 1)
}

#[test]
fn each_digit_is_in_its_cell_at_face_value_and_the_words_give_the_houses() {
    let grids = json!({"size": [4, 4], "corners": ["r1c1", "r3c3"]});
    let cases = [
        (4, 4, json!({"digits": [0, 3]}), "Put 0 to 3 once in each row, column and block."),
        (4, 6, json!({"size": [4, 6]}), "1 to 6, with no repeats in a row, column or block."),
        (4, 4, json!({"holes": ["r2c2"]}), "A dark cell stays empty"),
        (4, 4, json!({"lines": false}), "once in each block. Digits may repeat in a row"),
        (6, 6, json!({"grids": grids}), "Each of the 2 grids of 4x4 has its own rows"),
    ];
    for (rows, columns, members, words) in cases {
        let puzzle = blank(rows, columns, members);
        let (solution, svg) = solved(&puzzle);
        let is_digit = |text: &str| text.len() == 1;
        let drawn = labels(&svg, columns).into_iter().filter(|it| is_digit(&it.text));
        let drawn = drawn.map(|it| (it.cell.unwrap(), it.text.parse().ok()));
        assert!(drawn.eq(puzzle.layout().cells().map(|cell| (cell, solution.value(cell)))));
        let all = words_outside(&svg, 0);
        assert!(all.contains(words), "{all}");
        let blanks = Picture::new(&puzzle).to_text().matches(" . ").count();
        assert_eq!(blanks, puzzle.layout().cells().count());
    }
}

#[test]
fn a_shading_covers_just_its_cells() {
    let (solution, svg) = solved(&blank(6, 6, json!({"rules": [{"rule": "yin-yang"}]})));
    let polygons = runs(&svg, SHADE);
    for cell in solution.shape().cells() {
        let (row, column) = middle(cell);
        let edges = polygons.iter().flat_map(|it| it.iter().zip(it.iter().cycle().skip(1)));
        let crossed = edges.filter(|(a, b)| a.1 < column && (a.0 < row) != (b.0 < row));
        assert_eq!(crossed.count() as u32 % 2, value_in("shade", cell, &solution), "{cell}");
    }
}

#[test]
fn a_loop_leaves_each_of_its_cells_by_its_exits() {
    let rules = json!([{"rule": "loop"}, {"rule": "connected", "layer": "loop", "digits": [1], "size": 12}]);
    let (solution, svg) = solved(&blank(4, 4, json!({"rules": rules})));
    let arms = runs(&svg, LOOP);
    assert_eq!(arms.len(), 2 * 12);
    for cell in solution.shape().cells() {
        let (row, column) = middle(cell);
        let ends = [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)];
        let taken = (0..).zip(ends).filter(|&(_, end)| arms.contains(&vec![(row, column), end]));
        let exits: u32 = taken.map(|(bit, _)| 1 << bit).sum();
        assert_eq!(exits, value_in("loop_exits", cell, &solution), "{cell}");
    }
}

#[test]
fn found_regions_have_borders_and_chaos_clues_need_no_list() {
    let rules = json!([
        {"rule": "chaos"},
        {"rule": "chaos-arrow", "cell": "r1c1"},
        {"rule": "chaos-count", "cell": "r3c3", "cells": ["r3c3", "r3c4", "r2c3"]},
    ]);
    let (solution, svg) = solved(&blank(4, 4, json!({"rules": rules})));
    let centre = |run: &Vec<(usize, usize)>| ((run[0].0 + run[1].0) / 2, (run[0].1 + run[1].1) / 2);
    let drawn = BTreeSet::from_iter(runs(&svg, FOUND_BORDER).iter().map(centre));
    let mut expected = BTreeSet::new();
    for cell in solution.shape().cells() {
        for next in [Cell::new(cell.row + 1, cell.column), Cell::new(cell.row, cell.column + 1)] {
            let region = |cell| value_in("region", cell, &solution);
            if solution.shape().contains(next) && region(cell) != region(next) {
                expected.insert(centre(&vec![middle(cell), middle(next)]));
            }
        }
    }
    assert_eq!(drawn, expected);
    let words = words_outside(&svg, 4);
    assert!(words.contains("chaos arrow") && !words.contains("r1c1") && !words.contains("r3c3"));
}

#[test]
fn other_layers_stand_beside_the_grid_and_their_rules_stay_off_it() {
    let layers = json!([
        {"name": "totals", "size": 2, "digits": [40, 45]},
        {"name": "height", "digits": [5, 9]},
        {"name": "spare", "size": 1, "digits": [77, 77], "helper": true},
    ]);
    let rules = json!([
        {"rule": "sum", "cells": ["totals.1", "totals.2"], "sum": 90},
        {"rule": "cage", "cells": ["height.r1c1", "height.r1c2"], "sum": 17},
        {"rule": "thermometer", "cells": ["r1c1", "height.r1c2"]},
        {"rule": "arrow", "bulb": ["height.r4c4"], "shaft": ["r3c3", "r3c4"]},
    ]);
    let puzzle = blank(4, 4, json!({"layers": layers, "rules": rules}));
    let (_, svg) = solved(&puzzle);
    assert_eq!(labels(&svg, 4).iter().filter(|it| it.cell.is_some()).count(), 16);
    assert!(!svg.contains("<circle") && !svg.contains("stroke-dasharray"));
    let words = words_outside(&svg, 4);
    for part in ["1 45 2 45 totals (40 to 45)", "height (5 to 9)", "height.r1c1 height.r1c2"] {
        assert!(words.contains(part), "{part} is not in {words}");
    }
    assert!(!words.contains("spare") && !words.contains("77"), "{words}");
}

#[test]
fn rules_with_no_picture_are_counted_under_their_names() {
    let cells = Vec::from_iter(sudoku_sat::Shape::CLASSIC.cells());
    let pairs =
        || cells.iter().flat_map(|a| cells.iter().filter(move |b| a < *b).map(move |b| [a, b]));
    let follows = |cells| json!({"rule": "follows", "automaton": "any", "cells": cells});
    let weighed = |cells| json!({"rule": "sum", "cells": cells, "weights": [1, 2], "sum": 12});
    let mut rules = Vec::from_iter(pairs().take(900).map(follows));
    for (number, rule) in rules.iter_mut().enumerate().skip(200) {
        rule["label"] =
            if number < 500 { "<b>far</b>".into() } else { format!("no {number}").into() };
    }
    rules.extend(pairs().take(150).map(weighed));
    let automata = json!({"any": {"start": [0], "accept": [0], "steps": [[0, [1, 2], 0]]}});
    let puzzle = blank(9, 9, json!({"automata": automata, "rules": rules}));
    let svg = Picture::new(&puzzle).to_svg();
    assert!(attribute(&svg, "height").parse::<u32>().unwrap() < 2_000);
    for words in [words_outside(&svg, 9), Picture::new(&puzzle).to_text()] {
        for part in ["“any”: 200 rules.", "“<b>far</b>”: 300 rules.", "further rules"] {
            assert!(words.contains(part), "{part} is not in {words}");
        }
        assert!(words.contains("150 of these"), "{words}");
    }
}

#[test]
fn the_largest_layers_leave_a_picture_of_a_fair_size() {
    let many = (0..200).map(|it| json!({"name": format!("l{it}"), "digits": [1, 9]}));
    let long = json!([{"name": "long", "size": 20_000, "digits": [1, 9]}]);
    for layers in [Value::from_iter(many), long] {
        let svg = Picture::new(&blank(9, 9, json!({"layers": layers}))).to_svg();
        for side in ["width", "height"] {
            assert!(attribute(&svg, side).parse::<u32>().unwrap() < 5_000);
        }
    }
}
