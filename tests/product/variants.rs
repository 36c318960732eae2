//! Variant rules, and the f-puzzles format.

use crate::support::*;
use fastrand::Rng;
use serde_json::{Value, json};
use std::collections::HashSet;
use sudoku_sat::{Cell, Encoding, Grid, Puzzle, Rule, Rules, Shape, Solver};

fn four_by_four(mut rules: Value) -> String {
    rules["size"] = 4.into();
    rules.to_string()
}

#[test]
fn known_counts_on_the_empty_4x4() {
    for (rule, count) in
        [("diagonal", 48), ("anti-knight", 24), ("anti-king", 0), ("disjoint", 168)]
    {
        run(&format!("count {EMPTY_4X4} --rules {rule}")).prints(&count.to_string());
    }
    let cage = ["R2C2", "R2C3", "R3C3"];
    for (rules, count) in [
        (json!({"diagonal+": true, "diagonal-": true}), 48),
        (json!({"killercage": [{"cells": cage}]}), 216),
        (json!({"killercage": [{"cells": cage, "value": "5"}]}), 0),
        (json!({"arrow": [{"cells": ["R1C2"], "lines": [["R1C2", "R2C2", "R3C3"]]}]}), 36),
        (json!({"thermometer": [{"lines": [["R1C1", "R1C2", "R1C3", "R1C4"]]}]}), 12),
        (json!({"sandwichsum": [{"cell": "R1C0", "value": "0"}]}), 144),
    ] {
        feed("count", four_by_four(rules)).prints(&count.to_string());
    }
}

#[test]
fn the_miracle_sudoku_has_one_solution() {
    let miracle = format!("{}1{}2{}", ".".repeat(38), ".".repeat(12), ".".repeat(29));
    let rules = "--rules anti-knight,anti-king,non-consecutive";
    assert!(run(&format!("solve {miracle} {rules}")).text().starts_with("483726159"));
    run(&format!("unique {miracle} {rules}")).exits(0);
}

/// One rule of each kind, placed at random in a 4x4 grid.
fn random_rules(rng: &mut Rng) -> Vec<Rule> {
    let mut other = rng.fork();
    let mut cells = |count: std::ops::RangeInclusive<usize>| {
        let mut all: Vec<Cell> = Shape::for_side(4).unwrap().cells().collect();
        other.shuffle(&mut all);
        all[..other.usize(count)].to_vec()
    };
    let (row, column) = (rng.usize(..4), rng.usize(..3));
    let (cell, neighbours) =
        (cells(1..=1)[0], [Cell::new(row, column), Cell::new(row, column + 1)]);
    let line = (0..4).map(|i| if column == 0 { Cell::new(i, row) } else { Cell::new(row, i) });
    use Rule::*;
    vec![
        RisingDiagonal,
        FallingDiagonal,
        AntiKnight,
        AntiKing,
        Disjoint,
        Windoku,
        NonConsecutive,
        NegativeRatio,
        NegativeXv,
        Cage { cells: cells(1..=5), sum: rng.bool().then(|| rng.u32(1..11)) },
        ExtraRegion { cells: cells(2..=4) },
        Thermometer { cells: cells(1..=4) },
        Arrow { bulb: cells(1..=1), shaft: cells(1..=3) },
        Arrow { bulb: cells(2..=2), shaft: cells(4..=7) },
        Difference { cells: neighbours, value: rng.u32(..4) },
        Ratio { cells: neighbours, value: rng.u32(1..5) },
        Xv { cells: neighbours, sum: 5 },
        Odd { cell },
        Even { cell },
        Minimum { cell },
        Minimum { cell: neighbours[0] },
        Maximum { cell },
        Maximum { cell: neighbours[1] },
        Palindrome { cells: cells(1..=5) },
        Renban { cells: cells(1..=5) },
        Whispers { cells: cells(2..=4), gap: rng.u32(1..4) },
        Between { cells: cells(2..=4) },
        Clone { cells: cells(2..=2), copies: cells(2..=2) },
        Quadruple {
            cells: cells(4..=4),
            digits: (0..rng.u8(1..5)).map(|_| rng.u16(1..5)).collect(),
        },
        LittleKiller { cells: cells(1..=4), sum: rng.u32(1..13) },
        Sandwich { cells: line.collect(), sum: rng.u32(..6) },
    ]
}

fn assert_agrees_with_brute_force(rules: Vec<Rule>) {
    let rules = Rules::new(Shape::for_side(4).unwrap()).and(rules).unwrap();
    let puzzle = puzzle(EMPTY_4X4).with_rules(rules).unwrap();
    let expected: HashSet<Grid> =
        ALL_4X4_GRIDS.iter().filter(|grid| puzzle.check(grid).is_ok()).cloned().collect();
    let named = Encoding::built_in().map(|encoding| Solver::new().encoding(encoding.clone()));
    for (index, solver) in named.chain([Solver::new()]).enumerate() {
        let (found, _) = solver.presolve(index % 2 == 1).solutions(&puzzle, 1000).unwrap();
        assert_eq!(HashSet::from_iter(found), expected, "{:?}", puzzle.rules().variants());
    }
    assert_eq!(puzzle.to_json().parse(), Ok(puzzle));
}

#[test]
fn each_rule_agrees_with_brute_force_under_every_encoding() {
    let mut rng = Rng::with_seed(1);
    let mut seen = Vec::new();
    for rule in (0..6).flat_map(|_| random_rules(&mut rng)) {
        if !seen.contains(&rule) {
            seen.push(rule.clone());
            assert_agrees_with_brute_force(vec![rule]);
        }
    }
}

#[test]
fn rules_that_interact_agree_with_brute_force() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..300 {
        let mut rules = random_rules(&mut rng);
        rng.shuffle(&mut rules);
        assert_agrees_with_brute_force(rules[..3].to_vec());
    }
}

#[test]
fn rules_hold_among_settled_cells_too() {
    let mut rng = Rng::with_seed(3);
    for seed in 0..40 {
        let givens = random_puzzle(Shape::for_side(4).unwrap(), 45, seed);
        let grids = brute_force(givens.givens());
        for rule in random_rules(&mut rng) {
            let rules = givens.rules().clone().and([rule]).unwrap();
            let puzzle = givens.clone().with_rules(rules).unwrap();
            let expected = grids.iter().filter(|grid| puzzle.check(grid).is_ok()).count();
            assert_eq!(
                Solver::new().solutions(&puzzle, 1000).unwrap().0.len(),
                expected,
                "{puzzle:?}"
            );
        }
    }
}

#[test]
fn the_samples_are_unique_in_every_wrapping() {
    run("unique puzzles/killer.json puzzles/jigsaw.json").exits(0).prints("unique\nunique");
    let json = read("puzzles/killer.json");
    let packed =
        lz_str::compress_to_base64(&serde_json::from_str::<Value>(&json).unwrap().to_string());
    let escaped = packed.replace('/', "%2F").replace('=', "%3D");
    for text in [
        format!("https://www.f-puzzles.com/?load={packed}"),
        format!("https://f-puzzles.com/?load={escaped}"),
        format!("https://sudokupad.app/fpuzzles{packed}"),
        packed,
    ] {
        assert_eq!(text.parse::<Puzzle>(), json.parse());
        run(&format!("unique '{text}'")).exits(0);
    }
    feed("solve", "https://www.f-puzzles.com/?id=abcd1234").exits(2).says("only an id");
}

#[test]
fn faults_in_f_puzzles_are_named() {
    for (rules, cause) in [
        (json!({"skyscraper": [{"cell": "R0C1"}]}), "unsupported rule: 'skyscraper'"),
        (json!({"odd": [{"cell": "R5C1"}]}), "odd 1: R5C1 is outside the 4x4 grid"),
        (
            json!({"killercage": [{"cells": ["R1C1"], "value": "ten"}]}),
            "killercage 1: the value is",
        ),
        (json!({"ratio": [{"cells": ["R1C1"]}]}), "ratio 1: \"cells\" must list two cells"),
    ] {
        feed("solve", four_by_four(rules)).exits(2).says(cause);
    }
    feed("count", four_by_four(json!({"line": [{"lines": []}]}))).prints("288").says("warning");
}

#[test]
fn a_reason_names_rules_as_well_as_givens() {
    let rules = json!({
        "antiknight": true,
        "killercage": [{"cells": ["R1C3", "R1C4"], "value": "3"}],
        "thermometer": [{"lines": [["R1C1", "R1C2", "R1C3"]]}],
    });
    let run = feed("unique", four_by_four(rules)).exits(1);
    run.says(": the cage at r1c3 and the thermometer from r1c1 cannot hold together");
}

#[test]
fn a_rule_is_never_dropped_in_silence() {
    for solver in ["bitboard", "logic"] {
        run(&format!("solve {EXAMPLE} --rules diagonal --solver {solver}"))
            .exits(2)
            .says("cannot honour");
    }
    feed("solve --rules diagonal", format!("{EXAMPLE}\n{EXAMPLE}\n"))
        .prints("unsolvable\nunsolvable");
    run("show puzzles/killer.json --to term").exits(2).says("cannot hold the cage at r1c1");
    run("show puzzles/jigsaw.json").exits(0).says("leaves out the irregular regions");
    run("generate --seed 1 --size 4 --rules diagonal").says("leaves out the rising diagonal");
    assert_eq!(
        puzzle(&run("minimize puzzles/killer.json").text()),
        puzzle(&read("puzzles/killer.json"))
    );
}
