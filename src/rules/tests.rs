//! Holds the constraints of every rule against its plain check, by brute force.

use super::kit::Sampler;
use super::{EXAMPLES, Rule, Rules};
use crate::Puzzle;
use crate::encode::Encoding;
use crate::format::{Form, Record};
use crate::grid::{Grid, Layout, Shape};
use crate::puzzle::Syntax;
use crate::solve::{Backend, Count, Solver};

/// The routes that take variant rules. The encoding, and whether it is presolved, go by `turn`.
fn solvers(turn: usize) -> Vec<Solver> {
    let encodings: Vec<&Encoding> = Encoding::built_in().collect();
    let plain = Solver::new().encoding(encodings[turn % encodings.len()].clone());
    vec![
        plain.presolve(turn % 2 == 1),
        Solver::new().backend(Backend::Varisat),
        Solver::new().backend(Backend::Bitboard),
    ]
}

/// Every way to fill the blanks that keeps the rows, columns and blocks.
fn completions(grid: &Grid) -> Vec<Grid> {
    let Some(blank) = grid.shape().cells().find(|&cell| grid.get(cell).is_none()) else {
        return vec![grid.clone()];
    };
    let shape = grid.shape();
    let sees = |cell: crate::Cell| {
        cell.row == blank.row
            || cell.column == blank.column
            || shape.block_of(cell) == shape.block_of(blank)
    };
    let mut found = Vec::new();
    for digit in 1..=shape.digit_count() as u16 {
        if !grid.filled().any(|(cell, other)| other == digit && sees(cell)) {
            let mut next = grid.clone();
            next.set(blank, Some(digit));
            found.extend(completions(&next));
        }
    }
    found
}

/// Compares counts, and tells whether the rules allow some of the grids and forbid others.
fn check(start: &Grid, grids: &[Grid], rules: Vec<Rule>) -> bool {
    // A random rule may be one that has no meaning in this shape.
    let Ok(rules) = Rules::new(start.shape()).and(rules) else { return false };
    let puzzle = Puzzle::new(start.clone()).with_rules(rules).unwrap();
    let solutions = Vec::from_iter(grids.iter().filter(|grid| puzzle.check(grid).is_ok()));
    crate::explain::soundness::assert_steps_hold(&puzzle, &solutions);
    let expected = solutions.len();
    assert_eq!(puzzle.to_json().parse().as_ref(), Ok(&puzzle));
    for solver in solvers(puzzle.to_json().len() + expected) {
        let count = solver.count(&puzzle, u64::MAX).map_err(|error| error.to_string());
        assert_eq!(
            count,
            Ok(Count::Exactly(expected as u64)),
            "{} by {solver:?}",
            puzzle.to_json()
        );
    }
    expected < grids.len()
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
        assert!(forbids_some, "no example like {:?} tests anything", example(&mut random));
    }
}

#[test]
fn rules_together_have_as_many_solutions_as_brute_force_finds() {
    for start in starts() {
        let grids = completions(&start);
        let mut random = Sampler::new(Layout::new(start.shape()), 1);
        for _ in 0..16 {
            // Rules that one grid keeps, so that there is something to count.
            let witness = Puzzle::new(grids[random.rng.usize(..grids.len())].clone());
            let mut rules = Vec::new();
            for _ in 0..random.number(2..=40) {
                rules.push(EXAMPLES[random.rng.usize(..EXAMPLES.len())](&mut random));
                let tried = Rules::new(start.shape()).and(rules.clone());
                let tried = tried.and_then(|rules| witness.clone().with_rules(rules));
                if !tried.is_ok_and(|puzzle| puzzle.check(witness.givens()).is_ok()) {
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
            let rules = Rules::new(start.shape()).and(rules);
            puzzles.extend(rules.and_then(|rules| Puzzle::new(start.clone()).with_rules(rules)));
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
    for rule in samples().iter().flat_map(|puzzle| puzzle.rules().variants()) {
        let json = serde_json::to_value(rule).unwrap();
        let name = json["rule"].as_str().unwrap();
        let row = manual.lines().find(|row| row.starts_with(&format!("| `{name}` |"))).expect(name);
        assert!(row.contains(rule.sentence()), "{name}: {}", rule.sentence());
        for member in json.as_object().unwrap().keys().filter(|&key| key != "rule") {
            assert!(row.contains(&format!("`{member}`")), "{name}: {member}");
        }
        let has_own_file = !read(&format!("tests/stored/rules/{name}.json")).is_empty();
        assert!(has_own_file || stored.contains(&format!("[{{\"rule\":\"{name}\"")), "{name}");
    }
}
