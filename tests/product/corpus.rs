//! Public puzzles, which are not ours to include. `SUDOKU_SAT_CORPUS` names their folder, and
//! `docs/architecture.md` says what it holds.

use crate::support::*;
use std::collections::HashSet;
use std::path::PathBuf;
use sudoku_sat::{Form, Grid, Shape};

pub fn path(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("SUDOKU_SAT_CORPUS").expect("SUDOKU_SAT_CORPUS is set"))
        .join(name)
}

fn on(name: &str, arguments: &str) -> Run {
    let mut command = tool(arguments);
    command.arg(path(name));
    Run::of(command, "")
}

/// The fields of each line after the header.
pub fn table(name: &str, separator: char) -> Vec<Vec<String>> {
    let text = read(path(name));
    let fields = |line: &str| line.split(separator).map(String::from).collect();
    let rows: Vec<_> = text.lines().skip(1).map(fields).collect();
    assert!(!rows.is_empty(), "{name} has no rows");
    rows
}

#[test]
#[ignore = "needs the corpus"]
fn varisat_and_bitboard_give_every_set_its_verdicts() {
    for (set, unique, multiple, unsolvable) in [
        ("17-clue.txt", 49_158, 0, 0),
        ("hardest.txt", 4876, 0, 0),
        ("kaggle-easy.csv", 10_000, 0, 0),
        ("many-solutions.txt", 0, 500, 0),
        ("pencilmark.txt", 20, 0, 0),
        ("rated.txt", 2000, 0, 0),
        ("se-rated.txt", 3130, 0, 0),
        ("solution-counts.txt", 18, 15, 10),
        ("top1465.txt", 1465, 0, 0),
        ("unsolvable.txt", 0, 0, 7),
    ] {
        let answers = |command: &str, is_yes: bool| {
            ["bitboard", "varisat"].map(|solver| {
                let run = on(&format!("sets/{set}"), &format!("{command} --solver {solver}"));
                let lines =
                    Vec::from_iter(run.exits(i32::from(!is_yes)).out.lines().map(String::from));
                assert_eq!(lines.len(), unique + multiple + unsolvable, "{set}");
                lines
            })
        };
        let [verdicts, by_varisat] = answers("unique", multiple + unsolvable == 0);
        assert!(verdicts == by_varisat, "{set}");
        let tally = ["unique", "multiple", "unsolvable"]
            .map(|word| verdicts.iter().filter(|verdict| *verdict == word).count());
        assert_eq!(tally, [unique, multiple, unsolvable], "{set}");

        let [grids, by_varisat] = answers("solve", unsolvable == 0);
        for (verdict, (first, second)) in verdicts.iter().zip(grids.iter().zip(&by_varisat)) {
            assert!(verdict == "multiple" || first == second, "{set}");
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn ratings_are_those_of_sudoku_explainer() {
    let text = read(path("sets/se-rated.txt"));
    let lines = Vec::from_iter(text.lines());
    let tenths = |score: &str| score.replace('.', "").parse::<u8>().unwrap();
    let errors = |lines: &[&str]| {
        let rated = feed("rate", lines.join("\n")).text();
        assert_eq!(rated.lines().count(), lines.len());
        let error = |(ours, line): (&str, &&str)| {
            tenths(ours.split(' ').next().unwrap()).abs_diff(tenths(&line[82..]))
        };
        Vec::from_iter(rated.lines().zip(lines).map(error))
    };
    let random = errors(&lines[..3000]);
    assert!(random.iter().filter(|&&error| error > 0).count() <= 3);
    // Each of the hardest takes seconds in this profile.
    let hardest = errors(&Vec::from_iter(lines[3000..].iter().copied().step_by(8)));
    assert!(random.iter().chain(&hardest).all(|&error| error <= 1));
}

#[test]
#[ignore = "needs the corpus"]
fn the_17_clue_puzzles_are_all_in_classes_of_their_own() {
    let forms = on("sets/17-clue.txt", "show --canonical").text();
    assert_eq!(HashSet::<&str>::from_iter(forms.lines()).len(), 49_158);
    let shuffles = on("sets/17-clue.txt", "show --shuffle 1 --seed 1").text();
    assert!(feed("show --canonical", shuffles).text() == forms);
}

#[test]
#[ignore = "needs the corpus"]
fn recorded_solutions_and_counts_are_found() {
    let solutions: Vec<_> =
        table("sets/kaggle-easy.csv", ',').into_iter().map(|row| row[1].clone()).collect();
    on("sets/kaggle-easy.csv", "solve").exits(0).prints(&solutions.join("\n"));
    let text = read(path("sets/solution-counts.txt"));
    let counts: Vec<_> = text.lines().map(|line| line.split(':').nth(1).unwrap()).collect();
    for solver in ["bitboard", "varisat", "logic"] {
        let arguments = format!("count --limit 100000 --solver {solver}");
        on("sets/solution-counts.txt", &arguments).exits(1).prints(&counts.join("\n"));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_saved_form_is_read() {
    for row in table("formats/expected.tsv", '\t') {
        let lines = on(&format!("formats/{}", row[0]), "show --to line").text();
        assert_eq!(
            (lines.lines().count().to_string(), &lines[..81]),
            (row[1].clone(), &row[2][..])
        );
    }
    on("formats/ragged.csv", "show").exits(2).says("cells, expected 9");
    on("formats/lab06/solved.txt", "verify").exits(0).prints("Board is solved");
    on("formats/lab06/unsolved1.txt", "verify").exits(1).shows("r5c4 is empty");
    on("formats/lab06/unsolved2.txt", "verify").exits(1).shows("are both");
}

#[test]
#[ignore = "needs the corpus"]
fn every_file_that_was_misread_is_read_or_refused_by_name() {
    // Where either is allowed, the cause that the message must name.
    let causes = [
        ("cage-sum.json", "'sum'"),
        ("cages.json", "'cages'"),
        ("cells.xml", "saved game"),
        ("formula.cnf", "whole CNF"),
        ("gnome-save.json", "saved game"),
        ("ksudoku.xml", "saved game"),
        ("rule-misspelt.json", "'Rule'"),
        ("solo-id.txt", "Solo"),
        ("triples.txt", "list of cells"),
    ];
    for row in table("faults/expected.tsv", '\t') {
        let [name, want, counts, solution] = &row[..] else { panic!("{row:?}") };
        let file = format!("faults/{name}");
        let run = on(&file, "count");
        if let Some((_, cause)) = causes.iter().find(|(known, _)| known == name) {
            assert!(want != "read" && run.err.lines().count() == 1, "{name}: {run:?}");
            run.exits(2).says(cause);
            continue;
        }
        assert_eq!(run.out.replace('\n', " ").trim_end(), counts, "{name}: {run:?}");
        assert_eq!(run.err.lines().count(), counts.matches("invalid").count(), "{name}: {run:?}");
        let grids = on(&file, "solve --to line").out;
        let first = grids.lines().find(|line| *line != "invalid");
        assert!(solution == "-" || first == Some(solution), "{name}: {grids}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_large_grid_is_answered() {
    let folders =
        ["large", "large/25x25-45-percent"].map(|folder| path(folder).read_dir().unwrap());
    let files = folders.into_iter().flatten().map(|file| file.unwrap().path());
    let files: Vec<_> = files.filter(|file| file.is_file()).collect();
    assert!(files.len() > 60);
    for file in &files {
        let name = file.to_str().unwrap();
        let flags = if name.contains("tall") { "--block 4x3" } else { "" };
        let solved = run(&format!("solve '{name}' {flags}"));
        if name.contains("table144") {
            solved.exits(1).prints("unsolvable");
        } else {
            feed(&format!("verify --puzzle '{name}' {flags}"), solved.text()).exits(0);
        }
    }
    on("large/12x12-tall-boxes.txt", "solve").exits(1).says("--block 4x3");
}

#[test]
#[ignore = "needs the corpus"]
fn every_supported_variant_has_its_recorded_solution_and_no_other() {
    let mut supported = 0;
    for row in table("variants/f-puzzles.tsv", '\t') {
        let run = feed("unique --to json", row[2].clone());
        if run.code == 2 {
            run.says("unsupported rule");
            continue;
        }
        let solution = run.exits(0).objects()[0]["solution"].to_string();
        assert_eq!(solution.replace(['[', ']', ','], ""), row[1], "{}", row[0]);
        supported += 1;
    }
    assert!(supported >= 24, "{supported}");
}

/// The solutions in `variants/iss.jsonl`, whose digits are letters from A at 16x16.
fn recorded_solutions() -> Vec<Grid> {
    let grid = |line: &str| {
        let entry: serde_json::Value = serde_json::from_str(line).unwrap();
        let digit = |c: u8| u16::from(if c.is_ascii_digit() { c - b'0' } else { c - b'A' + 1 });
        let digits = Vec::from_iter(entry["solution"].as_str()?.bytes().map(digit));
        Grid::from_digits(Shape::for_side(digits.len().isqrt()).ok()?, digits).ok()
    };
    read(path("variants/iss.jsonl")).lines().filter_map(grid).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn every_hard_variant_has_its_recorded_verdict_and_solution() {
    let (recorded, rows) = (recorded_solutions(), table("variants/hard/index.tsv", '\t'));
    let mut compared = 0;
    for row in &rows {
        let (file, verdict) = (format!("variants/hard/{}", row[0]), &row[1]);
        let run = on(&file, "unique");
        assert_eq!(run.out.trim_end(), verdict, "{file}: {}", run.err);
        run.exits(i32::from(verdict != "unique"));

        // The two lists name their puzzles differently, so a solution is found by fitting it.
        let puzzle = puzzle(&read(path(&file)));
        let fitting = recorded.iter().find(|grid| puzzle.check(grid).is_ok());
        if let Some(solution) = fitting.filter(|_| verdict == "unique") {
            on(&file, "solve --to line").exits(0).prints(&Form::Line.write(solution));
            compared += 1;
        }
    }
    assert_eq!((rows.len(), compared), (84, 27));
}

#[test]
#[ignore = "needs the corpus"]
fn the_published_shares_are_reproduced() {
    let solved = ["minimal", "extended", "triads"].map(|encoding| {
        let arguments = format!("compare --encodings {encoding} --solvers batsat --to json");
        let rows = on("sets/17-clue.txt", &arguments).exits(0).objects();
        rows[0]["solved_by_propagation"].as_f64().unwrap()
    });
    let shares = Vec::from_iter(solved.iter().map(|solved| format!("{:.1}", solved / 491.58)));
    assert_eq!((solved[1], shares.join(" ")), (21905.0, "0.0 44.6 76.0".into()));
}

#[test]
#[ignore = "needs the corpus"]
fn the_puzzles_of_iss_have_their_verdicts_and_survive_being_written() {
    /// The slower ones are in `variants/hard` too.
    const MAX_PEER_MS: f64 = 100.0;
    let digit = |digit: &serde_json::Value, side| {
        digit.as_u64().unwrap() as u8 + if side > 9 { b'A' - 1 } else { b'0' }
    };
    for line in read(path("variants/iss.jsonl")).lines() {
        let entry: serde_json::Value = serde_json::from_str(line).unwrap();
        let (name, text) = (&entry["name"], entry["text"].as_str().unwrap());
        assert_eq!(puzzle(&feed("show --to iss", text).text()), puzzle(text), "{name}");
        if entry["iss_ms"].as_f64().unwrap() <= MAX_PEER_MS {
            let record = &feed("unique --to json", text).objects()[0];
            assert_eq!(record["verdict"], entry["verdict"], "{name}");
            if let Some(expected) =
                entry["solution"].as_str().filter(|_| entry["verdict"] == "unique")
            {
                let rows = record["solution"].as_array().unwrap();
                let found = rows
                    .iter()
                    .flat_map(|row| row.as_array().unwrap())
                    .map(|cell| digit(cell, rows.len()));
                assert!(found.eq(expected.bytes()), "{name}");
            }
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn each_sudokumaker_link_admits_its_setters_solution() {
    let folder = Folder::new();
    for row in table("variants/sudokumaker.tsv", '\t') {
        folder
            .write("link.txt", &row[2])
            .run(&format!("verify {} --puzzle link.txt", row[1]))
            .exits(0);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn each_sudokumaker_link_gives_its_setters_solution_or_is_in_doubt() {
    let mut solved = 0;
    for row in table("variants/sudokumaker.tsv", '\t') {
        let json = feed("show --to json", row[2].clone()).text();
        assert_eq!(puzzle(&json).to_json(), json.trim_end(), "{}", row[0]);
        assert_eq!(puzzle(&json).unread(), puzzle(&row[2]).unread(), "{}", row[0]);
        let run = feed("solve --to line", row[2].clone());
        if run.code == 0 {
            run.prints(&row[1]);
            solved += 1;
        } else {
            run.exits(2).prints("unknown").says("did not read");
        }
    }
    assert!(solved >= 25, "{solved}");
}

#[test]
#[ignore = "needs the corpus"]
fn modern_puzzles_are_read_and_have_their_verdicts_in_every_form() {
    const MAX_PEER_MS: f64 = 1000.0;
    /// ISS loses solutions of a lunchbox where 0 is a digit. Given one of the others, it accepts it.
    const NOT_UNIQUE: &str = "0-indexed: Sums and indexing";
    let mut all = 0;
    let mut settled = 0;
    for line in read(path("variants/modern.jsonl")).lines() {
        let entry: serde_json::Value = serde_json::from_str(line).unwrap();
        let name = &entry["name"];
        let verdict =
            if name == NOT_UNIQUE { "multiple" } else { entry["verdict"].as_str().unwrap_or("") };
        let text = entry["text"].as_str().unwrap();
        let original = puzzle(text);
        let json = original.to_json();
        let iss = feed("show --to iss", text).text();
        all += 1;
        if entry["iss_ms"].as_f64().is_none_or(|time| time >= MAX_PEER_MS) {
            continue;
        }
        // A form that reads back as the same puzzle need not be solved again.
        let others = [&json[..], &iss].into_iter().filter(|form| puzzle(form) != original);
        for form in [text].into_iter().chain(others) {
            let record = &feed("unique --to json", form).objects()[0];
            assert_eq!(record["verdict"], verdict, "{name}");
            if verdict == "unique" && !entry["solution"].is_null() {
                let rows = record["solution"].as_array().unwrap();
                let found = rows.iter().flat_map(|row| row.as_array().unwrap());
                assert!(found.eq(entry["solution"].as_array().unwrap()), "{name}");
            }
        }
        settled += 1;
    }
    assert_eq!((all, settled), (119, 89));
}
