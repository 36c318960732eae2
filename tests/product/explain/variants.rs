//! `explain` on variants. `src/explain/soundness.rs` holds every rule's steps against brute force.

use super::assert_agrees;
use crate::support::*;
use std::collections::HashSet;
use sudoku_sat::{DigitSet, Uniqueness, explain, pencilmarks};
use sudoku_sat::{Generator, Grade, Grid, Puzzle, Rule, Rules, Shape, Solver, Step, Technique};

const KILLER: &str = "tests/product/explain/killer.json";

/// The steps of a proper puzzle, each checked against its solution.
pub fn steps_of(puzzle: &Puzzle) -> Vec<Step> {
    let mut explanation = explain(puzzle).unwrap().assuming_uniqueness();
    let steps = Vec::from_iter(explanation.by_ref().map(Result::unwrap));
    for step in &steps {
        assert_agrees(step, explanation.solution());
    }
    assert_eq!(explanation.grid(), explanation.solution());
    steps
}

fn generated(rules: Vec<Rule>, count: u64) -> Vec<(Puzzle, Grid)> {
    let generator = Generator::new(Rules::new(Shape::CLASSIC).and(rules).unwrap(), 1);
    generator.generate(0..count).into_iter().map(Result::unwrap).collect()
}

#[test]
fn an_everyday_killer_needs_no_chain_and_each_step_names_its_cage() {
    let killer = puzzle(&read(KILLER));
    let steps = steps_of(&killer);
    assert_eq!(steps.iter().map(|step| step.technique.grade()).max(), Some(Grade::Medium));
    let used = HashSet::<Technique>::from_iter(steps.iter().map(|step| step.technique));
    assert!(used.contains(&Technique::Combinations) && used.contains(&Technique::RuleOf45(1)));
    for step in steps.iter().filter(|step| step.technique == Technique::Combinations) {
        let cage = &killer.rules().variants()[step.clues[0]];
        assert!(step.text.to_lowercase().starts_with(&cage.to_string()), "{step:?}");
    }
}

#[test]
fn the_rule_of_45_shows_its_sum() {
    run("explain puzzles/killer.json --all --technique rule-of-45")
        .exits(0)
        .shows("The cage at r1c1 makes 7 against the 10 of column 1, so r4c1 is 3.");
}

#[test]
fn a_thermometer_bounds_its_cells() {
    let cells = ["r1c1", "r1c2", "r1c3"].map(|cell| cell.parse().unwrap()).to_vec();
    let rules = Rules::new(Shape::for_side(4).unwrap()).and([Rule::Thermometer { cells }]).unwrap();
    let blank = puzzle(EMPTY_4X4).with_rules(rules.clone()).unwrap();
    let expected = [[1, 2], [2, 3], [3, 4]].map(DigitSet::from_iter);
    assert_eq!(pencilmarks(&blank)[..3], expected);

    let proper = puzzle("......2..3.....4").with_rules(rules).unwrap();
    let steps = explain(&proper).unwrap().keeping_to(Technique::Bounds).unwrap().available();
    assert!(steps.unwrap()[0].text.starts_with("The thermometer from r1c1 leaves only"));
}

#[test]
fn extra_houses_and_moves_are_named() {
    for (rules, words) in [
        (vec![Rule::RisingDiagonal, Rule::FallingDiagonal], "in the rising diagonal"),
        (vec![Rule::Windoku], "in the windoku rule's house at r2c2"),
        (vec![Rule::AntiKnight], "with the help of the anti-knight rule"),
    ] {
        let steps = generated(rules, 3).into_iter().flat_map(|(puzzle, _)| steps_of(&puzzle));
        assert!(Vec::from_iter(steps).iter().any(|step| step.text.contains(words)), "{words}");
    }
}

#[test]
fn chains_run_through_clues() {
    let killer = puzzle(&read(KILLER));
    let steps = explain(&killer).unwrap().keeping_to(Technique::Chain(0)).unwrap().available();
    assert!(
        steps
            .unwrap()
            .iter()
            .any(|step| !step.clues.is_empty() && step.text.contains("the cage at"))
    );
}

/// A second solution is often a swap round a rectangle. Where only a rule or a pencilmark forbids
/// it, a technique that took that rectangle as deadly would rule out the true solution.
#[test]
fn uniqueness_is_not_assumed_where_a_rule_or_a_pencilmark_breaks_the_pattern() {
    let mut rectangles = 0;
    for (turn, (minimal, solution)) in generated(Vec::new(), 60).into_iter().enumerate() {
        let mut givens = minimal.givens().clone();
        givens.set(minimal.givens().filled().next().unwrap().0, None);
        let mut puzzle = Puzzle::new(givens);
        let mut marks = vec![DigitSet::up_to(9); 81];
        while let Uniqueness::Multiple(first, second) = Solver::new().uniqueness(&puzzle).unwrap() {
            let other = if first == solution { second } else { first };
            let (cell, digit) =
                other.filled().find(|&(cell, digit)| solution.get(cell) != Some(digit)).unwrap();
            puzzle = if turn % 2 == 0 {
                marks[9 * cell.row + cell.column] &= !DigitSet::single(digit);
                puzzle.with_pencilmarks(marks.clone()).unwrap()
            } else {
                let cage = Rule::Cage { cells: vec![cell], sum: solution.get(cell).map(u32::from) };
                puzzle.clone().with_rules(puzzle.rules().clone().and([cage]).unwrap()).unwrap()
            };
        }
        let mut explanation = explain(&puzzle).unwrap().assuming_uniqueness();
        while explanation.next().is_some() {
            let position = explanation.available().unwrap();
            for step in position.iter().filter(|step| step.technique.assumes_uniqueness()) {
                assert_agrees(step, &solution);
                rectangles += 1;
            }
            explanation.nth(4);
        }
    }
    assert!(rectangles > 0);
}
