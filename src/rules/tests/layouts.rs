//! Every rule in tiny layouts with other digits, layers, holes, rectangles and several grids.

use super::brute_force::{assert_solutions, fillings};
use super::with_rules;
use crate::Puzzle;
use crate::grid::{Cell, Grid, Layer, Layout, Shape};
use crate::rules::kit::Sampler;
use crate::rules::{EXAMPLES, Rules};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// Examples of each rule in each layout.
const ROUNDS: usize = 2;

pub fn rectangle(rows: usize, columns: usize, values: RangeInclusive<u32>) -> Shape {
    Shape::rectangle(rows, columns).and_then(|shape| shape.with_values(values)).unwrap()
}

fn blocked(rows: usize, columns: usize, values: RangeInclusive<u32>) -> Shape {
    rectangle(rows, columns, values).with_block(2, 2).unwrap()
}

pub fn with_holes(shape: Shape, holes: &[(usize, usize)]) -> Layout {
    let holes = Vec::from_iter(holes.iter().map(|&(row, column)| Cell::new(row, column)));
    Layout::new(shape).with_holes(&holes).unwrap()
}

fn with_layers(shape: Shape, layers: &[Layer]) -> Layout {
    layers.iter().try_fold(Layout::new(shape), |layout, &layer| layout.with_layer(layer)).unwrap()
}

fn list(name: &str, length: usize, values: RangeInclusive<u32>) -> Layer {
    Layer::list(name, length, values).unwrap()
}

/// Tries every rule, after fixing cells until there are few enough fillings to count quickly. It
/// gives the names of those that are always refused.
fn try_every_rule(plain: Rules, most_fillings: usize) -> BTreeSet<&'static str> {
    let mut random = Sampler::new(plain.layout().clone(), 24);
    let blank = Puzzle::blank(plain.clone());
    let all = fillings(&blank);
    let mut tried = BTreeSet::new();
    let mut refused = BTreeSet::new();
    for example in EXAMPLES.iter().cycle().take(ROUNDS * EXAMPLES.len()) {
        let mut name = "";
        let mut valid_example = || {
            let rule = example(&mut random);
            name = rule.name();
            // Rules that bring layers have their own test.
            with_rules(plain.clone(), vec![rule]).ok().filter(|it| it.layout() == plain.layout())
        };
        let Some(rules) = (0..20).find_map(|_| valid_example()) else {
            refused.insert(name);
            continue;
        };
        tried.insert(name);
        let puzzle = Puzzle::blank(rules);
        let mut solutions = Vec::from_iter(all.iter().filter(|grid| puzzle.check(grid).is_ok()));
        let mut givens = puzzle.givens().clone();
        for cell in random.cells(100..=100).into_iter().filter(|cell| cell.layer().is_none()) {
            if solutions.len() > most_fillings {
                let digit = solutions[random.rng.usize(..solutions.len())].get(cell);
                givens.set(cell, digit);
                solutions.retain(|grid| grid.get(cell) == digit);
            }
        }
        assert_no_early_conflict(&puzzle, &solutions, &mut random);
        assert_solutions(&puzzle.with_givens(givens), solutions);
    }
    &refused - &tried
}

/// A solution with some cells blank has nothing wrong with it.
fn assert_no_early_conflict(puzzle: &Puzzle, solutions: &[&Grid], random: &mut Sampler) {
    for &solution in solutions.iter().take(5) {
        let mut grid = solution.clone();
        for cell in random.cells(1..=4) {
            grid.set(cell, None);
        }
        assert_eq!(puzzle.conflicts(&grid), [], "{}", puzzle.to_json());
    }
}

/// Those that bring layers, or need the layer of regions.
pub const ON_OWN_LAYERS: [&str; 6] = [
    "yin-yang rule",
    "loop",
    "chaos construction",
    "chaos arrow",
    "chaos count",
    "doppelganger rule",
];
const RANKS: &[&str] = &["rank clue", "distinct-ranks rule"];
const DIAGONALS: &[&str] = &["rising diagonal", "falling diagonal"];
const FLATMATES: &[&str] = &["Dutch flatmates rule"];
const WINDOKU: &[&str] = &["windoku rule"];

fn assert_all_hold(layout: Layout, refused: &[&[&'static str]]) {
    assert_all_hold_under(Rules::laid_out(layout).unwrap(), refused);
}

fn assert_all_hold_under(plain: Rules, refused: &[&[&'static str]]) {
    let found = &try_every_rule(plain, 40) - &BTreeSet::from(ON_OWN_LAYERS);
    assert_eq!(found, BTreeSet::from_iter(refused.concat()));
}

#[test]
fn with_digits_from_0() {
    assert_all_hold(Layout::new(blocked(4, 4, 0..=3)), &[FLATMATES]);
}

#[test]
fn with_digits_from_3() {
    assert_all_hold(Layout::new(blocked(4, 4, 3..=6)), &[FLATMATES]);
}

#[test]
fn with_more_digits_than_a_line_has_cells() {
    assert_all_hold(Layout::new(rectangle(3, 3, 0..=3)), &[RANKS, FLATMATES, WINDOKU]);
    assert_all_hold(Layout::new(blocked(2, 2, 1..=6)), &[RANKS]);
}

#[test]
fn in_a_rectangle() {
    assert_all_hold(Layout::new(blocked(4, 2, 1..=4)), &[RANKS, DIAGONALS]);
}

#[test]
fn with_regions_of_another_size() {
    let layout = Layout::new(rectangle(2, 3, 0..=3).with_region_size(2).unwrap());
    let layout = layout.without_lines();
    let regions = [0, 1, 1, 2, 2, 0].map(Some);
    let rules = Rules::laid_out_with_regions(layout, &regions).unwrap();
    assert_all_hold_under(rules, &[RANKS, DIAGONALS, FLATMATES, WINDOKU, &["sandwich"]]);
}

#[test]
fn with_repeats_in_rows_and_columns() {
    let layout = Layout::new(rectangle(3, 2, 1..=3)).without_lines();
    assert_all_hold(layout, &[RANKS, DIAGONALS, WINDOKU, &["sandwich"]]);
}

#[test]
fn with_holes_in_the_grid() {
    assert_all_hold(with_holes(blocked(4, 4, 1..=4), &[(0, 0), (2, 1)]), &[RANKS]);
}

#[test]
fn in_overlapping_grids() {
    let pair = |grid, row, column| {
        Layout::overlapping(grid, &[Cell::new(0, 0), Cell::new(row, column)]).unwrap()
    };
    let on_regions = &["region sum line", "block index"];
    assert_all_hold(pair(rectangle(3, 3, 1..=3), 1, 2), &[RANKS, WINDOKU, on_regions]);
    assert_all_hold(pair(blocked(2, 2, 1..=4), 1, 1), &[RANKS, &["region sum line"]]);
    assert_all_hold(pair(blocked(4, 4, 0..=3), 0, 2), &[RANKS, FLATMATES]);
}

#[test]
fn on_layers_with_other_ranges() {
    let layers = [list("low", 2, 0..=2), list("high", 1, 2..=6)];
    assert_all_hold(with_layers(rectangle(2, 2, 1..=3), &layers), &[RANKS, WINDOKU]);
}

#[test]
fn on_layers_that_start_as_the_grid_does() {
    let layers = [list("short", 2, 1..=2), list("long", 1, 1..=7)];
    assert_all_hold(with_layers(rectangle(2, 2, 1..=3), &layers), &[RANKS, WINDOKU]);
}

#[test]
fn on_helper_layers() {
    let shape = rectangle(2, 2, 0..=2);
    let layers = [Layer::over(shape, "region", 0..=1).unwrap().helper(), list("extra", 1, 1..=3)];
    assert_all_hold(with_layers(shape, &layers), &[RANKS, FLATMATES, WINDOKU]);
}

#[test]
fn on_a_layer_with_holes() {
    let shape = rectangle(2, 3, 1..=3);
    let layout =
        with_holes(shape, &[(0, 1)]).with_layer(Layer::over(shape, "region", 0..=1).unwrap());
    assert_all_hold(
        layout.unwrap(),
        &[RANKS, DIAGONALS, WINDOKU, &["region sum line", "block index"]],
    );
}

#[test]
fn on_a_layer_of_256_values() {
    let layout = with_layers(rectangle(1, 2, 1..=2), &[list("wide", 1, 0..=255)]);
    try_every_rule(Rules::laid_out(layout).unwrap(), 300);
}
