//! Puzzles with parts that were not read: each question is answered rightly, or not at all.

use crate::support::*;
use serde_json::json;
use sudoku_sat::compare::Experiment;
use sudoku_sat::dimacs::Export;
use sudoku_sat::{Backend, Count, DigitSet, Encoding, Error, Form, Grid, Shape, Solver};

const PROPER: &str = "1.....2..3.....4";
const ITS_SOLUTION: &str = "1243342143122134";
const ANOTHER_GRID: &str = "1234341221434321";
const ADVICE: &str = "--ignore-unread";

/// A 4x4 from f-puzzles, with a grey cell that no typed rule accounts for.
fn shaded(givens: &str, solution: Option<&str>) -> String {
    let cell = |symbol: char| match symbol.to_digit(10) {
        Some(digit) => json!({ "value": digit, "given": true }),
        None => json!({}),
    };
    let mut cells = Vec::from_iter(givens.chars().map(cell));
    cells[1]["c"] = "#A8A8A8".into();
    let mut source = json!({ "size": 4, "grid": Vec::from_iter(cells.chunks(4)) });
    if let Some(solution) = solution {
        source["solution"] = puzzle(solution).givens().digits().into();
    }
    source.to_string()
}

fn line(grid: &Grid) -> String {
    Form::Line.write(grid).trim_end().into()
}

/// Each puzzle that its typed rules do not settle, with the reason.
fn unsettled() -> [(String, &'static str); 3] {
    [
        (shaded(TWO_SOLUTIONS, None), "several solutions"),
        (shaded(NO_SOLUTION, None), "no solution"),
        (shaded(PROPER, Some(ANOTHER_GRID)), "not the stored solution"),
    ]
}

const QUESTIONS: &[&str] = &[
    "solve --to line",
    "solve --to line --all",
    "solve --to line --trace",
    "solve --to line --solver batsat",
    "count",
    "count --limit 1",
    "count --estimate",
    "unique",
    "unique --candidates --redundant",
    "explain",
    "explain --next --uniqueness",
    "show --canonical --to line",
];

#[test]
fn no_command_answers_what_the_typed_rules_do_not_settle() {
    for (text, reason) in unsettled() {
        for question in
            QUESTIONS.iter().chain(&["minimize --to line", "show --shuffle 2 --to line"])
        {
            feed(question, &*text).exits(2).prints("unknown").says(reason).says(ADVICE);
        }
        for question in ["dimacs", "compare - --encodings extended", "solve --to svg"] {
            feed(question, &*text).exits(2).says(reason).says(ADVICE);
        }
        let folder = Folder::new();
        folder.feed("unique --proof out", &text).exits(2).prints("unknown");
        folder.feed("dimacs --out-dir out", &text).exits(2).prints("unknown");
        assert_eq!(folder.files(), [""; 0]);
    }
}

#[test]
fn json_and_csv_name_what_was_not_read() {
    let text = shaded(TWO_SOLUTIONS, None);
    let unread = puzzle(&text).unread().unwrap().to_string();
    for command in ["solve", "count", "unique"] {
        let object = &feed(&format!("{command} --to json"), &*text).exits(2).objects()[0];
        assert_eq!((&object["status"], &object["solution"]), (&json!("unknown"), &json!(null)));
        assert!(object["reason"].as_str().unwrap().contains(&unread), "{object}");
        feed(command, object.to_string()).exits(2).says(&unread);
        feed(&format!("{command} --to csv"), &*text)
            .exits(2)
            .shows("unknown,")
            .shows("did not read");
    }
}

#[test]
fn a_settled_puzzle_is_answered_as_a_plain_one_is() {
    for question in QUESTIONS {
        let plain = feed(question, PROPER).text();
        for stored in [None, Some(ITS_SOLUTION)] {
            feed(question, shaded(PROPER, stored)).exits(0).prints(&plain);
        }
    }
    feed("solve --stats", shaded(PROPER, None)).exits(0).says(", 1 puzzle\n");
}

#[test]
fn the_flag_asks_about_the_typed_rules_alone() {
    for question in QUESTIONS {
        for givens in [TWO_SOLUTIONS, NO_SOLUTION, PROPER] {
            let plain = feed(&format!("{question} --from line"), givens);
            let ignoring =
                feed(&format!("{question} {ADVICE}"), shaded(givens, Some(ANOTHER_GRID)));
            ignoring.exits(plain.code).prints(&plain.out);
        }
    }
}

#[test]
fn a_batch_goes_on_past_a_puzzle_in_doubt() {
    let batch = [EXAMPLE, &shaded(TWO_SOLUTIONS, None), &shaded(PROPER, None)].join("\n");
    feed("count", batch).exits(2).prints("1\nunknown\n1");
}

#[test]
fn the_time_limit_covers_the_check() {
    feed("solve --to line --timeout 1e-9", shaded(EMPTY_4X4, None)).exits(3).prints("unknown");
}

#[test]
fn a_classic_puzzle_in_doubt_gets_no_answer_from_the_lanes() {
    let mut rows = vec![vec![json!({}); 9]; 9];
    rows[0][0]["c"] = "#A8A8A8".into();
    let empty = puzzle(&json!({ "size": 9, "grid": rows }).to_string());
    let settled = empty.with_givens(puzzle(EXAMPLE).givens().clone());
    let answers = Solver::new().solve_all(&[puzzle(EXAMPLE), empty.clone(), settled]);
    assert!(matches!(answers[..], [Ok(_), Err(Error::InDoubt(_)), Ok(_)]), "{answers:?}");
    assert!(matches!(sudoku_sat::rate(&empty), Err(Error::InDoubt(_))));
}

#[test]
fn no_method_answers_what_the_typed_rules_do_not_settle() {
    let solver = Solver::new();
    let encodings = vec![Encoding::textbook().clone()];
    let mut experiment = Experiment::new(encodings, vec![Backend::Varisat]).unwrap();
    for (text, reason) in unsettled() {
        let puzzle = &puzzle(&text);
        let errors = [
            solver.settle_doubt(puzzle).err(),
            solver.solve(puzzle).err(),
            solver.tally(puzzle, 1).err(),
            solver.solutions(puzzle, 5).err(),
            solver.watch(puzzle, 5, |_| panic!("no event is due")).err(),
            solver.estimate(puzzle, 0).err(),
            solver.uniqueness(puzzle).err(),
            solver.why_unsolvable(puzzle).err(),
            solver.true_candidates(puzzle).err(),
            solver.explain(puzzle).err(),
            solver.quick_grade(puzzle).err(),
            solver.minimize(puzzle).err(),
            solver.minimize_clues(puzzle).err(),
            solver.redundant(puzzle).err(),
            solver.write_proof(&Export::new(), puzzle, None, Vec::new(), Vec::new()).err(),
            Export::new().clauses(puzzle, |_| panic!("no clause is due")).err(),
            experiment.measure(puzzle).err(),
        ];
        for (index, error) in errors.iter().enumerate() {
            let Some(Error::InDoubt(doubt)) = error else { panic!("{index}: {error:?}") };
            assert!(doubt.to_string().contains(reason), "{index}: {doubt}");
        }
        let marks = sudoku_sat::pencilmarks(puzzle);
        assert!(marks.iter().all(|&marks| marks.is_empty() || marks == DigitSet::up_to(4)));
    }
}

#[test]
fn minimizing_keeps_the_doubt_and_is_not_stopped_by_it() {
    let solver = Solver::new();
    let crowded = "1243342143122...";
    let expected = solver.minimize(&puzzle(crowded)).unwrap();
    let drawn = puzzle(&shaded(crowded, Some(ITS_SOLUTION)));
    for minimal in [solver.minimize(&drawn).unwrap(), solver.minimize_clues(&drawn).unwrap().0] {
        assert_eq!(minimal, expected);
        assert_eq!(minimal.unread(), drawn.unread());
    }
}

#[test]
fn counts_and_verdicts_agree_with_brute_force() {
    let solver = Solver::new();
    let mut answered = 0;
    for seed in 0..60 {
        let givens = random_puzzle(Shape::for_side(4).unwrap(), 35, seed).givens().clone();
        let solutions = brute_force(&givens);
        let stored = (seed % 2 == 0).then(|| line(&solutions[0]));
        let puzzle = puzzle(&shaded(&line(&givens), stored.as_deref()));
        let count = solver.count(&puzzle, 1000).ok();
        assert_eq!(count, (solutions.len() == 1).then_some(Count::Exactly(1)));
        answered += usize::from(count.is_some());
        for grid in ALL_4X4_GRIDS.iter() {
            let is_known = solutions.len() == 1 || stored == Some(line(grid));
            let expected =
                if solutions.contains(grid) { is_known.then_some(true) } else { Some(false) };
            let verdict = solver.verify(&puzzle, grid).ok().map(|faults| faults.is_empty());
            assert_eq!(verdict, expected, "{grid} for {givens}");
        }
    }
    assert!(5 < answered && answered < 55, "{answered}");
}

#[test]
fn verify_passes_only_the_stored_solution_or_the_only_one() {
    let folder = Folder::new();
    folder.write("stored.json", shaded(EMPTY_4X4, Some(ITS_SOLUTION)));
    folder.write("open.json", shaded(EMPTY_4X4, None)).write("proper.json", shaded(PROPER, None));
    let boards = format!("{ITS_SOLUTION}\n{ANOTHER_GRID}\n2{}\n", &ITS_SOLUTION[1..]);
    let statuses = |flags: &str| {
        let run = folder.feed(&format!("verify --to json {flags}"), &boards);
        Vec::from_iter(run.objects().iter().map(|it| it["status"].as_str().unwrap().to_owned()))
    };
    assert_eq!(statuses("--puzzle stored.json"), ["solved", "unknown", "unsolved"]);
    assert_eq!(statuses("--puzzle open.json"), ["unknown", "unknown", "unsolved"]);
    assert_eq!(statuses("--puzzle proper.json"), ["solved", "unsolved", "unsolved"]);
    assert_eq!(statuses("--puzzle open.json --ignore-unread"), ["solved", "solved", "unsolved"]);
    let run = folder.feed("verify --puzzle stored.json --stats", &boards);
    run.exits(2).says("boards: 3\n").says("unknown: 1 (33.3%)").says(ADVICE);
}

#[test]
fn a_full_board_is_no_evidence_for_itself() {
    feed("verify", shaded(ITS_SOLUTION, None)).exits(2).prints("unknown");
    feed("explain", shaded(ITS_SOLUTION, None)).exits(2).prints("unknown");
    let filled = puzzle(&shaded(PROPER, Some(ITS_SOLUTION)));
    feed("verify", filled.with_givens(puzzle(ITS_SOLUTION).givens().clone()).to_json()).exits(0);
    feed("verify", feed("solve --to json", shaded(PROPER, None)).text()).exits(0);
    let guess = feed("solve --to json --ignore-unread", shaded(TWO_SOLUTIONS, None)).text();
    feed("verify", guess).exits(2).prints("unknown");
}

#[test]
fn a_stored_solution_must_keep_the_typed_rules_and_the_givens() {
    let folder = Folder::new();
    let mut source: serde_json::Value = shaded(PROPER, Some(ITS_SOLUTION)).parse().unwrap();
    source["killercage"] = json!([{ "cells": ["R1C1", "R1C2"], "value": "5" }]);
    folder.write("doubled.json", source.to_string());
    folder.feed("verify --puzzle doubled.json", ITS_SOLUTION).exits(1).shows("the cage");
    folder.write("stale.json", shaded(PROPER, Some(ANOTHER_GRID)));
    folder.feed("verify --puzzle stale.json", ANOTHER_GRID).exits(1).shows("its given");
}

#[test]
fn replies_are_scored_by_the_same_rule() {
    let row = |reply: &str| {
        let rules = "Digits in a cage sum to the number in its corner.";
        json!({ "q": EMPTY_4X4, "rules": rules, "solution": ITS_SOLUTION, "a": reply }).to_string()
    };
    let rows = [ITS_SOLUTION, ANOTHER_GRID, "1111111111111111"].map(row).join("\n");
    let run = feed("verify --column q --answer-column a", rows).exits(2);
    assert!(run.out.starts_with("solved\nunknown\nunsolved"), "{run:?}");
}

#[test]
fn play_gives_no_help_and_no_praise_that_it_cannot_vouch_for() {
    let [right, wrong] = &brute_force(puzzle(TWO_SOLUTIONS).givens())[..] else { panic!() };
    let moves = |grid: &Grid| -> String {
        let entry = |(cell, digit): (sudoku_sat::Cell, u16)| {
            format!("{} {} {digit}\n", cell.row, cell.column)
        };
        grid.filled().map(entry).collect()
    };
    let folder = Folder::new();
    folder.write("p.json", shaded(TWO_SOLUTIONS, Some(&line(right))));
    folder.feed("play p.json", &moves(right)).shows("Board is solved");
    let run = folder.feed("play p.json", &moves(wrong)).shows("Cannot tell whether");
    assert!(!run.out.contains("Board is solved"), "{run:?}");

    // This entry leaves the typed rules one solution, which settles nothing.
    folder.write("p.json", shaded(TWO_SOLUTIONS, None));
    let (cell, digit) =
        wrong.filled().find(|&(cell, digit)| right.get(cell) != Some(digit)).unwrap();
    let entries =
        format!("{} {} {digit}\nhint\nnudge\nmarks\ncheck\nsolve\n", cell.row, cell.column);
    let run = folder.feed("play p.json", &entries).shows("Added");
    assert_eq!(run.out.matches("leave several solutions").count(), 5, "{run:?}");
}

#[test]
fn play_saves_the_doubt_and_the_drawings() {
    let folder = Folder::new();
    folder.write("p.json", shaded(TWO_SOLUTIONS, None));
    let whole = folder.run("show p.json --to json").text();
    for flag in ["", ADVICE] {
        for name in ["saved.txt", "saved.pl", "saved.json"] {
            folder.feed(&format!("play p.json {flag}"), &format!("save {name}\n")).shows("Saved");
            folder.run(&format!("show {name} --to json")).exits(0).prints(&whole);
        }
    }
}
