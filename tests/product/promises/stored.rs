//! Files that release 7252bbb wrote. Each must open whole, and mean what it meant.

use super::{UNIQUE, UNIQUE_SOLUTION};
use crate::support::*;
use serde_json::Value;
use std::collections::HashSet;
use sudoku_sat::dimacs::Legend;
use sudoku_sat::{Cell, Grid, Puzzle, Solver};

fn stored(name: &str) -> String {
    read(format!("tests/stored/{name}"))
}

fn solutions(puzzle: &Puzzle) -> HashSet<Grid> {
    HashSet::from_iter(Solver::new().solutions(puzzle, 1000).unwrap().0)
}

/// The puzzle in the text, as a command reads it, with no warning.
#[track_caller]
fn opened(text: &str) -> Puzzle {
    let shown = feed("show --to json", text).exits(0);
    assert_eq!(shown.err, "", "{text}");
    puzzle(&shown.out)
}

#[test]
fn json_keeps_every_rule_and_member_and_its_count() {
    let path = "tests/stored/every-rule/puzzles.json";
    run(&format!("show {path} --to json")).exits(0).prints(&read(path));
    run(&format!("count {path}")).exits(0).prints(&stored("every-rule/counts.txt"));

    let rules = puzzles(&read(path)).into_iter().flat_map(|it| it.rules().variants().to_vec());
    let names: HashSet<String> =
        rules.map(|rule| serde_json::to_value(rule).unwrap()["rule"].to_string()).collect();
    assert_eq!(names.len(), 70);
}

/// Each text follows a line `# puzzle N`, and was written for that line of `puzzles.json`.
fn assert_texts_keep_their_meaning(form: &str) {
    let originals = puzzles(&stored("every-rule/puzzles.json"));
    let file = stored(&format!("every-rule/{form}.txt"));
    for entry in file.strip_prefix("# puzzle ").unwrap().split("# puzzle ") {
        let (number, text) = entry.split_once('\n').unwrap();
        let original = &originals[number.parse::<usize>().unwrap() - 1];
        let reopened = opened(text);
        let expected = solutions(original);
        let context = format!("{form} of {}", original.to_json());
        assert_eq!(reopened.givens().digits(), original.givens().digits(), "{context}");
        assert_eq!(reopened.about(), original.about(), "{context}");
        assert_eq!(solutions(&reopened), expected, "{context}");
        assert_eq!(feed("count", text).text(), format!("{}\n", expected.len()), "{context}");
    }
}

#[test]
fn links_to_f_puzzles_keep_their_meaning() {
    assert_texts_keep_their_meaning("fpuzzles");
}

#[test]
fn links_to_sudokupad_keep_their_meaning() {
    assert_texts_keep_their_meaning("sudokupad");
}

#[test]
fn iss_texts_keep_their_meaning() {
    assert_texts_keep_their_meaning("iss");
}

/// Beside each formula are CaDiCaL's model of it, and what the release decoded from the two.
#[test]
fn exports_give_their_puzzle_decode_and_pass_an_audit() {
    for name in [
        "annotated",
        "expression",
        "jigsaw",
        "log-presolved",
        "negative",
        "order-killer",
        "pencilmarks",
        "rcd-later-rules",
        "rcd-log",
        "rcd-presolved",
    ] {
        let path = format!("tests/stored/exports/{name}");
        let answer = read(format!("{path}.json"));
        let legend = Legend::read(read(format!("{path}.cnf")).as_bytes()).unwrap();
        assert_eq!(legend.puzzle(), &puzzle(&answer), "{name}");

        let decoded = run(&format!("decode {path}.cnf {path}.model --to json")).exits(0).objects();
        let answer: Value = serde_json::from_str(&answer).unwrap();
        assert_eq!(decoded[0]["solution"], answer["solution"], "{name}");
        run(&format!("audit {path}.cnf")).exits(0);
    }
}

#[test]
fn canonical_forms_stay_canonical() {
    for form in stored("canonical.txt").lines() {
        let equivalents = feed("show --shuffle 3 --seed 1", form).text();
        let expected = format!("{form}\n").repeat(3);
        feed("show --canonical", equivalents).exits(0).prints(&expected);
    }
}

#[test]
fn saved_games_open_with_their_entries_and_can_be_saved_again() {
    let classic = puzzle("12....2..3.....4");
    let killer = puzzle(&read("puzzles/killer.json"));
    let mut entries = killer.givens().clone();
    entries.set(Cell::new(0, 1), Some(3));
    for (name, expected) in [
        ("game.json", &classic),
        ("game.pl", &classic),
        ("game.sdm", &classic),
        ("game.txt", &classic),
        ("killer.json", &killer.with_givens(entries)),
    ] {
        let game = stored(&format!("games/{name}"));
        assert_eq!(&opened(&game), expected, "{name}");

        let folder = Folder::new();
        folder.write(name, &game);
        folder.feed(&format!("play {name}"), &format!("clear 0 1\nsave {name}\n")).exits(0);
        let saved = puzzle(&folder.read(name));
        assert_eq!(saved.givens().get(Cell::new(0, 1)), None, "{name}");
        assert_eq!(saved.rules(), expected.rules(), "{name}");
        assert_eq!(saved.about(), puzzle(&game).about(), "{name}");
    }
}

#[test]
fn answers_can_be_fed_back_in() {
    let killer = read("puzzles/killer.json");
    for (name, original) in [
        ("classic.json", UNIQUE),
        ("killer.json", &killer),
        ("rate.json", EXAMPLE),
        ("verify.json", UNIQUE_SOLUTION),
        ("count.csv", UNIQUE),
        ("rate.csv", EXAMPLE),
        ("solve.csv", UNIQUE),
        ("unique.csv", UNIQUE),
        ("verify.csv", UNIQUE),
    ] {
        let answers = stored(&format!("answers/{name}"));
        let records = answers.lines().count() - usize::from(name.ends_with(".csv"));
        assert_eq!(puzzles(&answers), vec![puzzle(original); records], "{name}");
        assert_eq!(feed("count", answers).exits(0).prints(&"1\n".repeat(records)).err, "");
    }
    for name in ["classic", "killer", "rate", "verify", "generate"] {
        run(&format!("verify tests/stored/answers/{name}.json")).exits(0).shows("Board is solved");
    }
    run("unique tests/stored/answers/generate.json").exits(0).prints("unique");
    run("verify tests/stored/answers/solve.csv --column quiz --answer-column solution").exits(0);
    run("solve tests/stored/answers/count.csv --to csv")
        .exits(0)
        .shows(&format!("\"7, the first\",{UNIQUE},new,solved,1,true,,solved,{UNIQUE_SOLUTION},"));
}

#[cfg(feature = "serve")]
#[test]
fn the_page_opens_its_saved_work_whole_and_knows_the_file_that_it_began_from() {
    let text = stored("page/work-1.json");
    let folder = Folder::new();
    folder.write("work.json", &text).write("origin.json", stored("page/origin.json"));
    let open = |file| crate::server::Server::start(&folder, file).ask("start", Value::Null);

    let mut work: Value = serde_json::from_str(&text).unwrap();
    let progress = work.as_object_mut().unwrap().remove("page").unwrap();
    let opened = open("work.json");
    assert_eq!(opened["puzzle"], work);
    for name in ["entries", "notes", "painting"] {
        assert_eq!(opened["progress"][name], progress[name], "{name}");
    }
    let origin: Value = serde_json::from_str(progress["origin"].as_str().unwrap()).unwrap();
    assert_eq!(open("origin.json")["puzzle"], origin);
    assert_eq!(puzzle(&text), puzzle(&work.to_string()));
}
