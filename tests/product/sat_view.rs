//! What the SAT view is told of a formula: the clue and the cells of each clause and step.

use crate::support::*;
use serde_json::{Value, json};
use std::time::Duration;
use sudoku_sat::page::{Job, Page};
use sudoku_sat::{Cancel, Puzzle, Solver};

/// A page with one formula in hand.
struct View {
    page: Page,
    formula: Value,
}

impl View {
    fn of(puzzle: &Puzzle, encoding: &str, presolve: &str) -> View {
        let puzzle: Value = serde_json::from_str(&puzzle.to_json()).unwrap();
        let day = Duration::from_secs(86_400);
        let formula = json!({ "puzzle": puzzle, "encoding": encoding, "presolve": presolve });
        View { page: Page::new(day, day), formula }
    }

    fn ask(&self, job: &str, member: &str, value: impl Into<Value>) -> Value {
        let mut request = self.formula.clone();
        request[member] = value.into();
        let body = request.to_string();
        let reply = self.page.answer(Job::named(job).unwrap(), body.as_bytes(), &Cancel::new());
        serde_json::from_slice(&reply.unwrap().bytes).unwrap()
    }
}

fn with_rules(rules: Value) -> Puzzle {
    puzzle(&json!({ "puzzle": "................", "rules": rules }).to_string())
}

fn with_a_cage() -> Puzzle {
    with_rules(json!([{ "rule": "cage", "cells": ["r2c2", "r2c3", "r3c3"], "sum": 7 }]))
}

#[test]
fn every_clause_of_a_rule_names_that_rule() {
    for file in ["killer.json", "own-rules.json", "yin-yang-killer.json"] {
        let puzzle = puzzle(&read(format!("puzzles/{file}")));
        let names = Vec::from_iter(puzzle.rules().variants().iter().map(ToString::to_string));
        let transcript = Solver::new().transcript(&puzzle).unwrap();
        let mut purposes = Vec::from_iter(transcript.clauses().map(|(_, says)| says));
        purposes.dedup();
        let names_a_rule = |says: &str| names.iter().any(|name| says.starts_with(name));
        let first = purposes.iter().position(|says| names_a_rule(says)).unwrap();
        assert_eq!(purposes[first..].iter().find(|says| !names_a_rule(says)), None, "{file}");
    }
}

#[test]
fn every_step_marks_cells_and_a_step_of_a_cage_marks_the_whole_cage() {
    for encoding in ["extended", "triads", "commander", "log"] {
        let view = View::of(&with_a_cage(), encoding, "off");
        let mut of_the_cage = 0;
        for index in 1..=view.ask("trace", "index", 0)["steps"].as_u64().unwrap() {
            let step = view.ask("trace", "index", index);
            let text = step["recent"].as_array().unwrap().last().unwrap()["text"].as_str().unwrap();
            let has = |member: &str| step[member] != json!([]) && !step[member].is_null();
            assert!(has("cell") || has("clause") || has("clue"), "{encoding}: {text}");
            if text.contains("since the cage at r2c2") {
                assert_eq!(step["clue"], json!(["r2c2", "r2c3", "r3c3"]), "{encoding}: {text}");
                of_the_cage += 1;
            }
        }
        assert!(of_the_cage > 0, "{encoding}");
    }
}

#[test]
fn in_a_code_a_cell_keeps_its_house_clauses_when_a_rule_is_added() {
    let of_houses = |puzzle: &Puzzle, encoding| {
        let reply = View::of(puzzle, encoding, "off").ask("clauses", "cell", "r2c2");
        let groups = reply["groups"].as_array().unwrap().iter();
        let groups = groups.filter(|group| group["says"].as_str().unwrap().contains(" has a "));
        groups.map(|group| group["clauses"].as_array().unwrap().len()).sum::<usize>()
    };
    for encoding in ["log", "order"] {
        // Seven peers, and four digits that it cannot share with each.
        assert_eq!(of_houses(&puzzle("................"), encoding), 28);
        assert_eq!(of_houses(&with_a_cage(), encoding), 28);
    }
}

#[test]
fn presolve_and_steps_are_shown_on_grids_with_holes_or_layers() {
    for file in ["samurai.txt", "yin-yang-killer.json"] {
        let view = View::of(&puzzle(&read(format!("puzzles/{file}"))), "extended", "on");
        let size = view.ask("size", "index", 0);
        assert!(size["presolved"]["words"].as_str().unwrap().contains("has settled"), "{file}");
        let step = view.ask("trace", "index", u32::MAX);
        assert!(step["ending"].as_str().unwrap().contains("this is a solution"), "{file}");
        assert_eq!(step["unsettled"], json!([]), "{file}");
    }
}

#[test]
fn two_clues_from_one_cell_are_told_apart() {
    let line = |end| json!({ "rule": "thermometer", "cells": ["r1c1", end] });
    let view = View::of(&with_rules(json!([line("r1c2"), line("r2c1")])), "extended", "off");
    let reply = view.ask("clauses", "cell", "r1c1").to_string();
    assert!(reply.contains("(cells r1c1 r1c2)") && reply.contains("(cells r1c1 r2c1)"), "{reply}");
}

#[test]
fn the_plot_of_one_puzzle_has_a_bar_for_each_encoding_and_no_time_for_a_time_out() {
    let folder = Folder::new();
    folder.run("compare 1.....2..3.....4 --encodings minimal,log --plot done.svg").exits(0);
    assert_eq!(folder.read("done.svg").matches(r#"stroke-width="14""#).count(), 2);
    folder.write("stuck.json", pigeonholes());
    folder.run("compare stuck.json --encodings minimal --timeout 0.01 --plot stuck.svg");
    assert!(folder.read("stuck.svg").contains(">timed out<"));
}
