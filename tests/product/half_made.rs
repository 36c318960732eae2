//! Help with a puzzle that is not finished: what could go, and about how many solutions are left.

use crate::support::*;
use serde_json::json;
use sudoku_sat::{Grid, Puzzle, Rule, Rules, Shape, Solver};

/// The solutions by the plain checker alone.
fn solutions(puzzle: &Puzzle) -> Vec<Grid> {
    let mut grids = brute_force(puzzle.givens());
    grids.retain(|grid| puzzle.check(grid).is_ok());
    grids
}

/// The puzzle without each of its givens, and then without each of its rules.
fn each_lessened(puzzle: &Puzzle) -> Vec<(String, Puzzle)> {
    let mut lessened = Vec::new();
    for (cell, digit) in puzzle.givens().filled() {
        let mut givens = puzzle.givens().clone();
        givens.set(cell, None);
        lessened.push((format!("{cell} = {digit}"), puzzle.with_givens(givens)));
    }
    let all = puzzle.rules().variants();
    for clue in all {
        let rules =
            Rules::new(puzzle.shape()).and(all.iter().filter(|&rule| rule != clue).cloned());
        lessened.push((
            puzzle.rules().name_of(clue),
            puzzle.clone().with_rules(rules.unwrap()).unwrap(),
        ));
    }
    lessened
}

#[test]
fn what_is_redundant_or_dropped_agrees_with_brute_force() {
    let shape = Shape::for_side(4).unwrap();
    for grid in brute_force(&Grid::empty(shape)).iter().step_by(41) {
        // Every V, with the negative rule, and a cage on each half of a row.
        let digits = grid.digits();
        let name = |index: usize| format!("r{}c{}", index / 4 + 1, index % 4 + 1);
        let pairs = (0..16)
            .flat_map(|a| [(a, a + 1), (a, a + 4)])
            .filter(|&(a, b)| b < 16 && (b == a + 4 || b % 4 > 0));
        let mut rules = vec![json!({ "rule": "negative-xv" })];
        for (a, b) in pairs {
            let cells = [name(a), name(b)];
            let sum = digits[a] + digits[b];
            rules.extend((sum == 5).then(|| json!({ "rule": "xv", "cells": cells, "sum": 5 })));
            rules.extend(
                (a % 2 == 0 && b == a + 1)
                    .then(|| json!({ "rule": "cage", "cells": cells, "sum": sum })),
            );
        }
        let text = json!({ "puzzle": [&digits[..4], &digits[4..8], &digits[8..12], [0, 0, 0, 0]], "rules": rules }).to_string();
        let can_go = |puzzle: &Puzzle| {
            let kept = each_lessened(puzzle)
                .into_iter()
                .filter(|(_, less)| solutions(less) == [grid.clone()]);
            String::from_iter(kept.map(|(name, _)| format!("redundant: {name}\n")))
        };
        let expected = can_go(&puzzle(&text));
        assert!(
            expected.contains("cage")
                && !expected.contains("XV mark")
                && expected.contains("negative")
        );
        feed("unique --redundant", text.clone()).exits(0).prints(&format!("unique\n{expected}"));
        let minimal = puzzle(&feed("minimize --clues", text).text());
        assert_eq!(solutions(&minimal), std::slice::from_ref(grid));
        assert_eq!(can_go(&minimal).replace("redundant: the negative XV rule\n", ""), "");
        assert!(minimal.rules().variants().contains(&Rule::NegativeXv));
    }
}

#[test]
fn a_whole_grid_rule_is_redundant_only_if_the_puzzle_can_do_without_it() {
    let named = |text: &str| {
        let run = feed("unique --redundant --rules anti-knight", text.to_owned()).exits(0);
        run.text().contains("redundant: the anti-knight rule")
    };
    let rules = Rules::new(Shape::for_side(4).unwrap()).and([Rule::AntiKnight]).unwrap();
    let full = solutions(&Puzzle::blank(rules.clone())).remove(0);
    let needless = Puzzle::new(full).with_rules(rules).unwrap();
    let (needed, _) = Solver::new().minimize_clues(&needless).unwrap();
    assert!(brute_force(needed.givens()).len() > 1);
    assert!(named(&Puzzle::new(needless.givens().clone()).to_json()));
    assert!(!named(&Puzzle::new(needed.givens().clone()).to_json()));
}

#[test]
fn a_sandwich_means_the_same_from_either_end() {
    let mut cells = ["r1c2", "r2c2", "r3c2", "r4c2"];
    let text = |cells| {
        let rule = json!({ "rule": "sandwich", "cells": cells, "sum": 3 });
        json!({ "puzzle": "1...............", "rules": [rule] }).to_string()
    };
    let expected = solutions(&puzzle(&text(cells))).len().to_string();
    cells.reverse();
    feed("count", text(cells)).exits(0).prints(&expected);
    for form in ["iss", "fpuzzles"] {
        let exported = feed(&format!("show --to {form}"), text(cells)).exits(0).text();
        feed("count", exported).exits(0).prints(&expected);
    }
}

#[test]
fn a_count_that_runs_out_of_time_says_how_far_it_got() {
    let empty = ".".repeat(81);
    for (flags, lines) in
        [("--jobs 1", 1), ("--jobs 2", 1), ("--jobs 1", 3), ("--rules anti-king", 1)]
    {
        // The count never ends. On a busy machine, a short limit may pass before it has begun.
        let has_got_far = |seconds: f64| {
            let count =
                format!("count --limit 1000000000000 --timeout {seconds} --to json {flags}");
            let run = feed(&count, format!("{empty}\n").repeat(lines)).exits(3);
            let record = &run.objects()[0];
            assert_eq!(record["status"], "unknown");
            let found = record["found"].as_u64().unwrap_or(0);
            if found > 1 {
                run.says(&format!("with {found} solutions found"));
            }
            found > 1
        };
        assert!([0.05, 0.5, 5.0, 50.0].into_iter().any(has_got_far), "{flags}");
    }
}

#[test]
fn estimates_are_near_the_published_counts() {
    // Felgenhauer and Jarvis 2005, and the Latin squares of order 6.
    let latin = json!({ "puzzle": ".".repeat(36), "regions": [] }).to_string();
    for (text, count) in [(".".repeat(81), 6.671e21), (latin, 812_851_200.0)] {
        let record =
            &feed("count --estimate --to json", text).exits(0).says("standard error").objects()[0];
        let [estimate, error] = ["estimate", "error"].map(|key| record[key].as_f64().unwrap());
        assert!((estimate / count - 1.0).abs() < 0.1 && error < 0.05 * count, "{record}");
    }
    let variant = format!("count {} --rules diagonal", ".".repeat(36));
    let [exact, estimate] = ["--limit 100000", "--estimate"]
        .map(|flag| run(&format!("{variant} {flag}")).text().trim().parse::<f64>().unwrap());
    assert!(exact > 1000.0 && (estimate / exact - 1.0).abs() < 0.1, "{estimate} for {exact}");
    run(&format!("count --estimate {EMPTY_4X4} {NO_SOLUTION}")).exits(1).prints("288\n0");
}

#[test]
fn a_reason_tells_apart_two_clues_on_one_line() {
    let sandwich =
        |sum| json!({ "rule": "sandwich", "cells": ["r2c1", "r2c2", "r2c3", "r2c4"], "sum": sum });
    let text = json!({ "puzzle": EMPTY_4X4, "rules": [sandwich(2), sandwich(5)] }).to_string();
    feed("unique", text)
        .exits(1)
        .says("the sandwich in row 2 (sum 2) and the sandwich in row 2 (sum 5)");
}

#[test]
fn a_faulty_rule_is_named_by_its_place_in_the_list() {
    let rules = json!([{ "rule": "anti-king" }, { "rule": "cage", "cells": ["r1c1"], "sum": "1" }]);
    let text = json!({ "puzzle": "................", "rules": rules }).to_string();
    feed("count", text).exits(2).says("(rule 2 of the list)");
}

#[test]
fn disjoint_groups_before_any_region_leave_every_latin_square() {
    let text = r#"{"puzzle": "................", "regions": [], "rules": [{"rule": "disjoint"}]}"#;
    for solver in ["varisat", "bitboard"] {
        feed(&format!("count --solver {solver}"), text).exits(0).prints("576");
    }
}
