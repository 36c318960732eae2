//! Steps in puzzles with layers, holes, other digits and other shapes.

use super::soundness::assert_steps_hold;
use crate::grid::{Cell, Grid, Layer, Layout, Shape};
use crate::puzzle::Puzzle;
use crate::rules::{Rule, Rules};
use crate::solve::{Count, Solver};
use crate::techniques::Technique;
use fastrand::Rng;
use std::collections::BTreeSet;

const MOST_SOLUTIONS: u64 = 60;
const ROUNDS: usize = 2;

fn square(side: usize) -> Shape {
    Shape::for_side(side).unwrap()
}

fn blank(layout: Layout, rules: &str) -> Puzzle {
    let variants: Vec<_> = serde_json::from_str(rules).unwrap();
    Puzzle::blank(Rules::laid_out(layout).unwrap().and(variants).unwrap())
}

fn blanks() -> Vec<Puzzle> {
    let four = || Layout::new(square(4));
    let wide = Shape::rectangle(4, 6).unwrap().with_block(2, 3).unwrap();
    let holes = [Cell::new(0, 1), Cell::new(2, 2), Cell::new(5, 3)];
    let totals = Layer::list("totals", 2, 3..=7).unwrap();
    let spare = Layer::list("spare", 2, 0..=99).unwrap().helper();
    let sums = r#"[
        {"rule": "sum", "cells": ["r1c1", "r2c2", "totals.1"], "sum": 10},
        {"rule": "sum", "cells": ["r3c3", "r3c4", "totals.2"], "sum": 9},
        {"rule": "greater-than", "cells": ["totals.1", "r4c1"]},
        {"rule": "greater-than", "cells": ["r1c4", "spare.1"]},
        {"rule": "extra-region", "cells": ["totals.1", "totals.2", "r4c4"]}]"#;
    let cages = r#"[
        {"rule": "cage", "cells": ["r1c1", "r1c2", "r2c1"], "sum": 6},
        {"rule": "cage", "cells": ["r3c3", "r3c4"], "sum": 4}]"#;
    let chaos = r#"[{"rule": "chaos"}, {"rule": "chaos-arrow", "cell": "r2c2"}, {"rule": "chaos-count", "cell": "r4c4"}]"#;
    let tied = r#"[{"rule": "yin-yang"}, {"rule": "sum", "cells": ["r1c1", "shade.r1c1", "shade.r2c2"], "sum": 3}]"#;
    vec![
        blank(four(), tied),
        blank(four().with_holes(&holes[..1]).unwrap(), r#"[{"rule": "yin-yang"}]"#),
        blank(four(), r#"[{"rule": "loop"}]"#),
        blank(Layout::new(Shape::rectangle(4, 4).unwrap()), chaos),
        blank(four().with_layer(totals).unwrap().with_layer(spare).unwrap(), sums),
        blank(four().with_layer(totals.helper()).unwrap().with_layer(spare).unwrap(), sums),
        blank(Layout::new(square(6)), r#"[{"rule": "connected", "digits": [1, 2, 3, 4]}]"#),
        blank(Layout::new(square(4).with_values(0..=3).unwrap()), cages),
        blank(Layout::new(square(4).with_values(0..=5).unwrap()), cages),
        blank(Layout::new(wide), cages),
        blank(Layout::new(square(6)).with_holes(&holes).unwrap(), "[]"),
        blank(four().without_lines(), cages),
        blank(Layout::overlapping(square(4), &[Cell::new(0, 0), Cell::new(2, 2)]).unwrap(), cages),
        blank(Layout::overlapping(square(6), &[Cell::new(0, 0), Cell::new(4, 3)]).unwrap(), "[]"),
        blank(Layout::overlapping(square(4), &[Cell::new(0, 0), Cell::new(0, 2)]).unwrap(), "[]"),
    ]
}

/// Reveals random cells of the grid and its layers, until there are at most so many solutions.
fn narrowed(mut puzzle: Puzzle, most: u64, rng: &mut Rng) -> (Puzzle, Vec<Grid>) {
    loop {
        let (solutions, count) = Solver::new().solutions(&puzzle, most + 1).unwrap();
        assert!(!solutions.is_empty());
        if matches!(count, Count::Exactly(_)) {
            return (puzzle, solutions);
        }
        let layout = puzzle.layout();
        let cell = layout.variables().nth(rng.usize(..layout.counted())).unwrap();
        let solution = &solutions[rng.usize(..solutions.len())];
        let Some(value) = solution.value(cell) else { continue };
        puzzle = if cell.layer().is_some() {
            let given = Rule::Allowed { cell, digits: vec![value as u16] };
            let rules = puzzle.rules().clone().and([given]).unwrap();
            puzzle.with_rules(rules).unwrap()
        } else {
            let mut givens = puzzle.givens().clone();
            givens.set(cell, solution.get(cell));
            puzzle.with_givens(givens)
        };
    }
}

#[test]
fn every_step_holds_in_every_solution() {
    let mut rng = Rng::with_seed(1);
    for blank in blanks() {
        for _ in 0..ROUNDS {
            let (puzzle, solutions) = narrowed(blank.clone(), MOST_SOLUTIONS, &mut rng);
            assert_steps_hold(&puzzle, &Vec::from_iter(&solutions));
        }
    }
}

#[test]
fn steps_lead_to_the_whole_solution() {
    let mut rng = Rng::with_seed(2);
    let mut techniques = BTreeSet::new();
    for blank in blanks() {
        let (puzzle, solutions) = narrowed(blank, 1, &mut rng);
        let holds = |&(cell, digit): &_| solutions[0].get(cell) == Some(digit);
        for only in [None, Some(Technique::Refutation)] {
            let mut explanation = super::explain(&puzzle).unwrap().assuming_uniqueness();
            if let Some(technique) = only {
                explanation = explanation.keeping_to(technique).unwrap();
            }
            for step in explanation.by_ref().map(Result::unwrap) {
                let is_sound = step.placed.iter().all(holds) && !step.eliminated.iter().any(holds);
                assert!(is_sound, "{}", step.text);
                techniques.insert(step.technique);
            }
            assert!(only.is_some() || explanation.grid() == &solutions[0]);
        }
    }
    assert!(techniques.contains(&Technique::Clue) && techniques.contains(&Technique::Refutation));
}
