//! Holds the constraints of every rule against its plain check, by brute force.

mod areas;
mod brute_force;
mod faults;
mod layouts;

use super::kit::Sampler;
use super::{AutomatonTable, EXAMPLES, Rule, Rules};
use crate::Puzzle;
use crate::format::{Form, Record};
use crate::grid::{Digit, Grid, Layout, PuzzleError, Shape};
use crate::puzzle::Syntax;
use crate::solve::{Backend, Solver};
use brute_force::{assert_solutions, fillings};

/// Adds the rules, and the automaton of the examples if they name it.
fn with_rules(plain: Rules, rules: Vec<Rule>) -> Result<Rules, PuzzleError> {
    let follows = |part: &Rule| matches!(part, Rule::Follows { .. });
    if !rules.iter().any(|rule| rule.has_part(&follows)) {
        return plain.and(rules);
    }
    let with_rest = |rest| plain.shape().values().filter(move |value| value % 2 == rest);
    let [even, odd] = [0, 1].map(|rest| Vec::from_iter(with_rest(rest).map(|it| it as Digit)));
    let table = AutomatonTable {
        start: vec![0, 5],
        accept: vec![1, 7],
        steps: vec![(0, even.clone(), 0), (0, odd.clone(), 1), (1, odd, 0), (5, even, 7)],
        at_break: vec![(0, 1), (1, 1), (1, 5), (7, 0)],
    };
    plain.with_automaton("example", table)?.and(rules)
}

/// The grid under these rules, unless one has no meaning in its shape or brings a layer.
fn puzzle_with(start: &Grid, rules: Vec<Rule>) -> Option<Puzzle> {
    let rules = with_rules(Rules::new(start.shape()), rules).ok()?;
    rules.layout().is_ordinary().then(|| Puzzle::new(start.clone()).with_rules(rules).unwrap())
}

/// Every way to fill the blanks that keeps the rows, columns and blocks.
fn completions(grid: &Grid) -> Vec<Grid> {
    fillings(&Puzzle::new(grid.clone()))
}

/// Compares solutions, and tells whether the rules forbid some of the grids.
fn check(start: &Grid, grids: &[Grid], rules: Vec<Rule>) -> bool {
    let Some(puzzle) = puzzle_with(start, rules) else { return false };
    let solutions = Vec::from_iter(grids.iter().filter(|grid| puzzle.check(grid).is_ok()));
    crate::explain::soundness::assert_steps_hold(&puzzle, &solutions);
    assert_solutions(&puzzle, solutions.iter().copied());
    solutions.len() < grids.len()
}

/// The empty 4x4, and a 6x6 and a 9x9 with few enough completions to list.
fn starts() -> [Grid; 3] {
    let nine = "...........................859761423426853791713924856961537284287419635345286179";
    let lines = ["................", "1.3.56...1...1........1..3....6...31", nine];
    lines.map(|line| line.parse::<Puzzle>().unwrap().givens().clone())
}

#[test]
fn every_rule_has_as_many_solutions_as_brute_force_finds() {
    let starts = starts().map(|start| (completions(&start), start));
    for (seed, example) in (0..).zip(EXAMPLES) {
        let mut forbids_some = false;
        for ((grids, start), examples) in starts.iter().zip([6, 1, 1]) {
            let mut random = Sampler::new(Layout::new(start.shape()), seed);
            for _ in 0..examples {
                forbids_some |= check(start, grids, vec![example(&mut random)]);
            }
        }
        let mut random = Sampler::new(Layout::new(Shape::CLASSIC), seed);
        let rule = example(&mut random);
        let is_idle_here =
            layouts::ON_OWN_LAYERS.contains(&rule.name()) || rule == Rule::SameDigits;
        assert!(forbids_some || is_idle_here, "no example like {rule:?} tests anything");
    }
}

#[test]
fn rules_together_have_as_many_solutions_as_brute_force_finds() {
    for start in starts() {
        let grids = completions(&start);
        let mut random = Sampler::new(Layout::new(start.shape()), 1);
        for _ in 0..16 {
            // Rules that one grid keeps, so that there is something to count.
            let witness = &grids[random.rng.usize(..grids.len())];
            let mut rules = Vec::new();
            for _ in 0..random.number(2..=40) {
                rules.push(EXAMPLES[random.rng.usize(..EXAMPLES.len())](&mut random));
                let tried = puzzle_with(witness, rules.clone());
                if tried.is_none_or(|puzzle| puzzle.check(witness).is_err()) {
                    rules.pop();
                }
            }
            check(&start, &grids, rules);
        }
    }
}

#[test]
fn rules_hold_among_settled_cells_too() {
    let shape = Shape::for_side(4).unwrap();
    let mut random = Sampler::new(Layout::new(shape), 3);
    let grids = completions(&Grid::empty(shape));
    for example in EXAMPLES.iter().cycle().take(10 * EXAMPLES.len()) {
        let mut start = grids[random.rng.usize(..grids.len())].clone();
        for cell in random.cells(4..=12) {
            start.set(cell, None);
        }
        check(&start, &completions(&start), vec![example(&mut random)]);
    }
}

/// Puzzles with one to three random rules, each rule first in several.
fn samples() -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
    for start in starts() {
        let mut random = Sampler::new(Layout::new(start.shape()), 5);
        for (turn, example) in EXAMPLES.iter().cycle().take(3 * EXAMPLES.len()).enumerate() {
            let mut rules = vec![example(&mut random)];
            for _ in 0..turn / EXAMPLES.len() {
                rules.push(EXAMPLES[random.rng.usize(..EXAMPLES.len())](&mut random));
            }
            puzzles.extend(puzzle_with(&start, rules));
        }
    }
    puzzles
}

#[test]
fn what_is_written_for_other_programs_reads_back_with_the_same_solutions() {
    let solutions = |puzzle: &Puzzle| {
        let (grids, _) =
            Solver::new().backend(Backend::Bitboard).solutions(puzzle, u64::MAX).unwrap();
        std::collections::HashSet::<Grid>::from_iter(grids)
    };
    let puzzles = samples();
    let mut linked = 0;
    for puzzle in &puzzles {
        assert_eq!(Form::Iss.loses(puzzle), None);
        for form in
            [Form::Iss, Form::FPuzzles].into_iter().filter(|form| form.loses(puzzle).is_none())
        {
            let text = Record::new(puzzle.clone(), 1, Syntax::Json).write_puzzle(puzzle, form);
            let back: Puzzle = text.parse().unwrap_or_else(|error| panic!("{text}{error}"));
            assert!(
                back == *puzzle || solutions(&back) == solutions(puzzle),
                "{text}{}",
                puzzle.to_json()
            );
            linked += usize::from(form == Form::FPuzzles);
        }
    }
    assert!(linked > puzzles.len() / 5, "{linked}");
}

#[test]
fn every_rule_is_in_the_manual_and_among_the_stored_files() {
    let read = |path: &str| std::fs::read_to_string(path).unwrap_or_default();
    let manual = read("docs/variants.md");
    let stored = read("tests/stored/setters-rules.json");
    for kind in Rule::kinds(Shape::CLASSIC) {
        let name = &kind.key;
        let row = manual.lines().find(|row| row.starts_with(&format!("| `{name}` |"))).expect(name);
        assert!(row.contains(kind.meaning), "{name}: {}", kind.meaning);
        for member in kind.fields.iter().map(|field| field.name) {
            assert!(row.contains(&format!("`{member}`")), "{name}: {member}");
        }
        let has_own_file = !read(&format!("tests/stored/rules/{name}.json")).is_empty();
        assert!(has_own_file || stored.contains(&format!("[{{\"rule\":\"{name}\"")), "{name}");
    }
}
