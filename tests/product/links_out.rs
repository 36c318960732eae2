//! What we write for other programs, and what converting keeps.

use crate::support::*;
use serde_json::{Value, json};
use std::collections::HashSet;
use sudoku_sat::{Form, Puzzle};

const SOLUTION: [u8; 16] = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];
/// Its one solution is [`SOLUTION`].
const PROPER: &str = "123.3.12.1434.21";
const LINKS: [&str; 2] = ["fpuzzles", "sudokupad"];

/// The f-puzzles JSON in a link.
fn unpacked(link: &str) -> Value {
    let link = link.trim();
    let packed = link.strip_prefix("https://sudokupad.app/fpuzzles");
    let packed = packed.or_else(|| link.strip_prefix("https://www.f-puzzles.com/?load="));
    let units = lz_str::decompress_from_base64(packed.unwrap()).unwrap();
    serde_json::from_str(&String::from_utf16(&units).unwrap()).unwrap()
}

fn convert(form: &str, puzzle: impl ToString) -> Run {
    feed(&format!("show --to {form}"), puzzle.to_string())
}

fn linked(puzzle: impl ToString) -> Value {
    unpacked(&convert("sudokupad", puzzle).text())
}

fn empty_with(side: usize, rules: Value) -> Value {
    json!({ "puzzle": ".".repeat(side * side), "rules": rules })
}

fn row(number: usize) -> Vec<String> {
    (1..=9).map(|column| format!("r{number}c{column}")).collect()
}

/// A 4x4 of f-puzzles with these givens and further members.
fn foreign(givens: &str, mut members: Value) -> Value {
    let entry =
        |c: char| c.to_digit(10).map_or(json!({}), |it| json!({ "value": it, "given": true }));
    let cells = Vec::from_iter(givens.chars().map(entry));
    members["size"] = json!(4);
    members["grid"] = json!(Vec::from_iter(cells.chunks(4)));
    members
}

fn decorated() -> Value {
    let mut puzzle = foreign(
        "1...............",
        json!({
            "ruleset": "Red lines <b>rise</b>.",
            "line": [{ "lines": [["R1C1", "R2C2"]], "outlineC": "#ff0000", "width": 0.5 }],
            "circle": [{ "cells": ["R3C3", "R3C4"], "baseC": "#00ff0080", "width": 0.4, "height": 0.4 }],
            "text": [{ "cells": ["R0C2"], "value": "a<b", "fontC": "#0000ff", "size": 1, "angle": 90 }],
            "cage": [{ "cells": ["R4C1", "R4C2"], "value": "x", "outlineC": "#123456" }],
        }),
    );
    puzzle["grid"][3][3]["c"] = json!("#ffdf61");
    puzzle
}

fn foggy() -> Value {
    let members = json!({
        "ruleset": "Cages, in fog.",
        "killercage": [{ "cells": ["R1C1", "R1C2"], "value": "3" }],
        "foglight": ["R1C1"],
        "solution": SOLUTION,
    });
    foreign(PROPER, members)
}

#[test]
fn a_link_tells_the_rules_that_are_not_drawn() {
    for (rule, words) in [
        ("anti-knight", "knight's move"),
        ("anti-king", "king's move"),
        ("disjoint", "same place"),
        ("non-consecutive", "differ by 1"),
        ("negative-ratio", "ratio 1:2"),
        ("negative-xv", "neither 5 nor 10"),
    ] {
        let link = linked(empty_with(4, json!([{ "rule": rule }])));
        assert!(link["ruleset"].as_str().unwrap().contains(words), "{link}");
    }
}

#[test]
fn a_link_holds_the_solution_only_if_it_is_unique() {
    assert_eq!(linked(PROPER)["solution"], json!(SOLUTION));
    assert_eq!(linked("1...............")["solution"], Value::Null);
    assert_eq!(linked("11..............")["solution"], Value::Null);
}

#[test]
fn a_puzzle_in_doubt_gets_its_sources_solution_and_never_ours() {
    let words = |solution| foreign(PROPER, json!({ "ruleset": "Liars.", "solution": solution }));
    let theirs = json!([2, 1, 3, 4, 3, 4, 2, 1, 1, 2, 4, 3, 4, 3, 1, 2]);
    assert_eq!(linked(words(theirs.clone()))["solution"], theirs);
    assert_eq!(linked(words(Value::Null))["solution"], Value::Null);
}

#[test]
fn pencilmarks_show_and_stay_a_rule() {
    let mut marks = vec![vec![json!([1, 2, 3, 4]); 4]; 4];
    marks[0][1] = json!([2, 3]);
    let marked = json!({ "puzzle": "................", "pencilmarks": marks });
    assert_eq!(linked(&marked)["grid"][0][1]["centerPencilMarks"], json!([2, 3]));
    let back = puzzle(&convert("sudokupad", &marked).text());
    assert_eq!(back.to_json(), puzzle(&marked.to_string()).to_json());
}

#[test]
fn rules_that_sudokupad_does_not_know_look_different() {
    let line = ["r5c1", "r5c2", "r5c3"];
    let mut rules = vec![
        json!({ "rule": "x-sum", "cells": row(1), "sum": 6 }),
        json!({ "rule": "skyscraper", "cells": row(1), "count": 6 }),
        json!({ "rule": "sandwich", "cells": row(1), "sum": 6 }),
        json!({ "rule": "modular", "cells": line, "modulus": 3 }),
    ];
    rules.extend((0..9).map(|gap| json!({ "rule": "whispers", "cells": line, "gap": gap })));
    let lines = "renban region-sum-line entropic nabner zipper double-arrow slow-thermometer";
    rules.extend(lines.split(' ').map(|rule| json!({ "rule": rule, "cells": line })));
    let mut looks = HashSet::new();
    for rule in rules {
        let link = linked(empty_with(9, json!([rule])));
        let drawings = ["line", "circle", "rectangle", "text"].map(|key| link[key].as_array());
        let seen = drawings.map(|all| {
            Vec::from_iter(all.into_iter().flatten().map(|it| json!([it["outlineC"], it["value"]])))
        });
        assert!(looks.insert(json!(seen).to_string()), "{rule} looks like another");
        let is_german = link["line"][0]["fromConstraint"] == "German Whispers";
        assert_eq!(is_german, rule["gap"] == 5);
    }
}

#[test]
fn outside_clues_do_not_hide_each_other() {
    let link = linked(empty_with(
        9,
        json!([
            { "rule": "sandwich", "cells": row(2), "sum": 0 },
            { "rule": "skyscraper", "cells": row(2), "count": 4 },
            { "rule": "x-sum", "cells": row(2), "sum": 21 },
        ]),
    ));
    assert_eq!(link["sandwichsum"][0]["cell"], "R2C10");
    assert_eq!(link["text"].as_array().unwrap().len(), 1);
    assert_eq!(link["text"][0]["value"], "21");
    assert!(link["ruleset"].as_str().unwrap().contains("r2c8 r2c9, count 4"), "{link}");
}

#[test]
fn clues_that_a_drawing_leaves_open_are_listed() {
    let link = linked(empty_with(
        9,
        json!([
            { "rule": "clone", "cells": ["r6c5", "r6c6"], "copies": ["r9c8", "r9c7"] },
            { "rule": "cage", "cells": ["r1c1", "r3c3"], "sum": 5 },
            { "rule": "renban", "cells": ["r1c5", "r2c5", "r3c5"] },
            { "rule": "renban", "cells": ["r2c4", "r2c5", "r2c6"] },
            { "rule": "thermometer", "cells": ["r8c1", "r8c2"] },
        ]),
    ));
    let text = link["ruleset"].as_str().unwrap();
    for cells in ["r6c5 r6c6, copies r9c8 r9c7", "r1c1 r3c3, sum 5", "r2c4 r2c5 r2c6"] {
        assert!(text.contains(cells), "{text}");
    }
    assert!(!text.contains("r8c1"), "{text}");
}

#[test]
fn a_mark_between_far_cells_is_refused() {
    for rule in [
        json!({ "rule": "difference", "cells": ["r1c1", "r1c4"], "value": 1 }),
        json!({ "rule": "ratio", "cells": ["r1c1", "r2c2"], "value": 2 }),
        json!({ "rule": "xv", "cells": ["r3c1", "r3c3"], "sum": 5 }),
        json!({ "rule": "quadruple", "cells": ["r1c1", "r1c2", "r1c3", "r1c4"], "digits": [1] }),
    ] {
        for form in LINKS {
            let name =
                puzzle(&empty_with(4, json!([rule])).to_string()).rules().variants()[0].to_string();
            convert(form, empty_with(4, json!([rule])))
                .exits(2)
                .says(&format!("cannot hold {name}"));
        }
    }
}

#[test]
fn a_short_extra_region_is_a_cage_with_no_value() {
    let link =
        linked(empty_with(4, json!([{ "rule": "extra-region", "cells": ["r2c2", "r3c4"] }])));
    assert_eq!(link["killercage"], json!([{ "cells": ["R2C2", "R3C4"] }]));
    assert_eq!(link["extraregion"], Value::Null);
}

#[test]
fn our_sentences_are_gone_after_a_round_trip() {
    for text in ["", "Normal sudoku rules apply.\n\nMind the windows."] {
        let windoku = json!({ "puzzle": "1...............", "rules": [{ "rule": "windoku" }, { "rule": "odd", "cell": "r1c1" }] });
        let original =
            puzzle(&windoku.to_string()).with_about(sudoku_sat::About::new("", "", text));
        let back = puzzle(&convert("sudokupad", original.to_json()).text());
        assert_eq!(back.about().rules_text, text);
        assert_eq!(back.unread(), None);
    }
}

#[test]
fn iss_gets_one_quad_at_a_corner() {
    let corner = ["r1c2", "r1c3", "r2c2", "r2c3"];
    let quad = |digits: &[u8]| json!({ "rule": "quadruple", "cells": corner, "digits": digits });
    let text = convert("iss", empty_with(4, json!([quad(&[3, 2]), quad(&[1])]))).text();
    assert_eq!(text.matches(".Quad~").count(), 1, "{text}");
    feed("count", text).prints("120");
}

#[test]
fn a_clue_on_which_iss_fails_is_written_as_its_constraints() {
    let line = ["r1c1", "r1c2", "r1c3", "r1c4"];
    let rellik = json!({ "rule": "rellik", "cells": ["r1c1", "r2c3"], "sum": 5 });
    let quad =
        json!({ "rule": "quadruple", "cells": ["r1c2", "r1c3", "r2c2", "r2c3"], "digits": [1] });
    for (name, rules) in [
        ("Between", json!([{ "rule": "between", "cells": ["r1c1", "r2c3"] }])),
        (
            "Between",
            json!([{ "rule": "between", "cells": ["r4c2", "r3c2", "r2c1", "r3c2", "r2c2"] }]),
        ),
        ("Skyscraper", json!([{ "rule": "skyscraper", "cells": line, "count": 5 }])),
        ("Lunchbox", json!([{ "rule": "lunchbox", "cells": line, "sum": 44 }])),
        ("Rellik", json!([{ "rule": "or", "rules": [rellik, { "rule": "odd", "cell": "r4c4" }] }])),
        ("AntiTaxicab", json!([{ "rule": "anti-taxicab" }, quad])),
    ] {
        let original = empty_with(4, rules).to_string();
        let text = convert("iss", &original).text();
        assert!(!text.contains(name), "{text}");
        assert_eq!(feed("count", text).out, feed("count", original).out, "{name}");
    }
}

#[test]
fn drawings_colours_and_fog_go_through_links_whole() {
    for source in [decorated(), foggy()] {
        let stored = convert("json", &source).text();
        for form in LINKS {
            let link = convert(form, &stored).text();
            assert_eq!(convert("json", link).text(), stored, "{form}");
        }
    }
}

#[test]
fn a_doubt_that_only_a_rows_key_raised_survives_a_link() {
    let source = json!({ "puzzle": "1...............", "extra_rules": "Corners are odd." });
    for form in LINKS {
        feed("count", convert(form, &source).text()).exits(2).says("extra_rules");
    }
}

#[test]
fn other_forms_refuse_what_they_would_drop() {
    for form in ["line", "grid", "term", "iss"] {
        convert(form, decorated()).exits(2).says("the rules text").says("--ignore-unread");
        convert(&format!("{form} --ignore-unread"), decorated()).exits(0);
    }
    convert("iss", foggy()).exits(2).says("cannot hold the fog;");
    convert("iss --ignore-unread", foggy()).exits(0);
}

#[test]
fn a_rules_text_that_the_stored_solution_bears_out_is_no_loss() {
    let odd = |givens| {
        let members =
            json!({ "ruleset": "Odd.", "odd": [{ "cell": "R1C1" }], "solution": SOLUTION });
        foreign(givens, members).to_string().parse::<Puzzle>().unwrap()
    };
    assert_eq!(Form::Iss.loses(&odd(PROPER)), None);
    assert_eq!(Form::Iss.loses(&odd("1...............")).as_deref(), Some("the rules text"));
}

#[test]
fn a_picture_has_the_drawings_and_the_setters_words() {
    let svg = convert("svg", decorated()).text();
    for part in [
        r##"stroke="#ff0000""##,
        r##"fill="#00ff00" fill-opacity="0.5""##,
        r##"fill="#ffdf61""##,
        r##"stroke="#123456""##,
        "rotate(90 ",
        ">a&lt;b<",
        "&lt;b&gt;rise",
    ] {
        assert!(svg.contains(part), "expected {part} in {svg}");
    }
}

#[test]
fn pictures_refuse_fog() {
    let folder = Folder::new();
    let mut targets = vec!["--output a.svg", "--to svg --out-dir out"];
    targets.extend(cfg!(feature = "pdf").then_some("--output a.pdf"));
    for target in &targets {
        let fog = foggy().to_string();
        folder.feed(&format!("show {target}"), &fog).exits(2).says("cannot hold the fog");
    }
    assert_eq!(folder.files(), [""; 0]);
    for target in &targets {
        folder.feed(&format!("show --ignore-unread {target}"), &foggy().to_string()).exits(0);
    }
    assert_eq!(folder.files().len(), targets.len());
}

#[test]
fn saving_keeps_drawings_and_doubt() {
    let folder = Folder::new();
    folder.write("in.json", decorated().to_string());
    folder.feed("play --ignore-unread in.json", "save game.txt\n");
    assert_eq!(folder.read("game.txt"), convert("json", decorated()).text());
}
