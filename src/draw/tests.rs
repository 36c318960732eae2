//! Holds every rule to being seen.

use super::*;
use crate::grid::{Cell, Shape};
use crate::rules::Pen;
use crate::rules::{Mark, Rule, Rules};
use std::collections::HashMap;

/// Puzzles of one rule each, of every kind.
fn examples(side: usize, seed: u64) -> impl Iterator<Item = Puzzle> {
    let shape = Shape::for_side(side).unwrap();
    Rule::examples(shape, seed).into_iter().filter_map(move |rule| {
        let rules = Rules::new(shape).and([rule]).ok()?;
        Puzzle::new(Grid::empty(shape)).with_rules(rules).ok()
    })
}

#[test]
fn each_rule_leaves_a_mark_on_the_board_or_its_cells_in_words() {
    for (side, seed) in [4, 6, 9, 16].into_iter().flat_map(|side| (0..5).map(move |i| (side, i))) {
        for puzzle in examples(side, seed) {
            let rule = &puzzle.rules().variants()[0];
            let clues = clues::of(puzzle.rules(), &[]);
            let items = |puzzle| DrawnGrid::of(&Picture::new(puzzle)).scene.items.len();
            let bare = Puzzle::blank(puzzle.rules().keeping(|_| false));
            let words = &key::of(&puzzle, &clues, false)[0].text;
            assert!(words.to_lowercase().contains(&rule.name().to_lowercase()), "{rule:?}");
            if clues[0].is_drawn {
                assert!(items(&puzzle) > items(&bare), "{rule:?} leaves no mark");
            } else {
                let is_named = |cell: &Cell| words.contains(&cell.to_string());
                assert!(rule.cells().iter().all(is_named), "{rule:?} is not in {words}");
            }
            assert!(!Picture::new(&puzzle).to_svg().contains("NaN"), "{rule:?}");
        }
    }
}

#[test]
fn no_two_kinds_of_line_differ_by_colour_alone() {
    let mut kinds = HashMap::new();
    for puzzle in (0..5).flat_map(|seed| examples(9, seed)) {
        let rule = &puzzle.rules().variants()[0];
        let marks = rule.marks(puzzle.shape());
        let in_grey = |mark: &Mark| match mark {
            Mark::Line { pen: Pen(_, texture), .. } => Some(format!("{texture:?}")),
            Mark::Symbol { figure, .. } => format!("{figure:?}").split(',').next().map(Into::into),
            _ => None,
        };
        let is_line = marks.iter().any(|mark| matches!(mark, Mark::Line { .. }));
        if is_line && !marks.contains(&Mark::Words) {
            let look = Vec::from_iter(marks.iter().filter_map(in_grey));
            assert_eq!(*kinds.entry(look).or_insert(rule.name()), rule.name());
        }
    }
    assert!(kinds.len() >= 16);
}

/// By the shoelace formula, holes count as negative.
#[test]
fn an_outline_encloses_just_its_cells() {
    let shape = Shape::for_side(6).unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let cells: Vec<Cell> = shape.cells().filter(|_| rng.u8(..3) > 0).collect();
        let scene::Outline::Closed(loops) = area::outline(&cells, 0.0) else { panic!() };
        let edges =
            loops.iter().flat_map(|points| points.iter().zip(points.iter().cycle().skip(1)));
        let doubled: f32 = edges.map(|(a, b)| a.x * b.y - b.x * a.y).sum();
        assert_eq!(doubled, 2.0 * cells.len() as f32);
    }
}
