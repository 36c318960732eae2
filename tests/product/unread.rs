//! What the readers keep of drawings, and when they put a puzzle in doubt.

use crate::support::*;
use serde_json::{Value, json};
use sudoku_sat::{Puzzle, Rules, Shape};

const GRID: &str = "1243342143122134";
const BLOCKS: [u8; 16] = [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3];

fn with(mut object: Value, members: Value) -> Value {
    object.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    object
}

fn fpuzzles(members: Value) -> String {
    with(json!({ "size": 4 }), members).to_string()
}

fn sudokumaker(elements: Value, members: Value) -> String {
    let mut all = vec![json!({ "type": 0 }), json!({ "type": 1, "regions": BLOCKS })];
    all.extend(elements.as_array().unwrap().clone());
    let puzzle = with(json!({ "size": 4, "cells": [], "constraints": all }), members);
    json!({ "formatVersion": "1.5.0", "puzzle": puzzle }).to_string()
}

/// A 4x4 with a margin of this many cells above it and to its left.
fn scl(margin: usize, members: Value) -> String {
    let region = |block| {
        let cells = (0..16).filter(|&at| BLOCKS[at] == block);
        Vec::from_iter(cells.map(|at| [at / 4 + margin, at % 4 + margin]))
    };
    let cells = vec![vec![json!({}); 4 + margin]; 4 + margin];
    let board =
        with(json!({ "cells": cells, "regions": Vec::from_iter((0..4).map(region)) }), members);
    format!("https://sudokupad.app/scl{}", lz_str::compress_to_base64(&board.to_string()))
}

fn row(members: Value) -> String {
    with(json!({ "initial_board": "......2..3.....4" }), members).to_string()
}

/// Our JSON of the puzzle, which must read back as itself.
#[track_caller]
fn stored(text: &str) -> Value {
    let json = puzzle(text).to_json();
    assert_eq!(puzzle(&json).to_json(), json);
    serde_json::from_str(&json).unwrap()
}

#[track_caller]
fn parts(text: &str) -> String {
    puzzle(text).unread().map_or(String::new(), |unread| unread.parts.join(", "))
}

/// Asserts that the typed rules pass just those 4x4 grids that pass the test.
#[track_caller]
fn allows(text: &str, is_allowed: impl Fn(&[u16]) -> bool) {
    let typed = puzzle(text);
    for grid in ALL_4X4_GRIDS.iter() {
        assert_eq!(typed.violations(grid).is_empty(), is_allowed(grid.digits()), "{grid:?}");
    }
}

#[test]
fn the_links_that_were_misread_have_their_counts() {
    for (file, count) in [
        ("scl-nonconsecutive-killer.link --ignore-unread", "0"),
        ("scl-extra-region.link", "216"),
        ("sm-renban-branch.json", "72"),
        ("sm-region-sum-branch.json", "12"),
        ("sm-nonconsecutive-white-dots.json", "2"),
        ("sm-two-maximum-elements.json", "0"),
        ("sm-1.0.0-empty-clue.json", "288"),
        ("sm-old-key.json", "288"),
        ("sm-custom-4x4-digits-1-9.json", "1000+"),
    ] {
        run(&format!("count tests/product/unread/{file}")).prints(count);
    }
    for (file, cause) in [
        ("scl-knight-in-words.link", "the rules text"),
        ("fpuzzles-words.json", "the rules text"),
        ("fpuzzles-shaded.json", "4 coloured cells"),
        ("reply-to-a-variant.jsonl", "the key 'visual_elements'"),
    ] {
        run(&format!("count tests/product/unread/{file}")).exits(2).says(cause);
    }
}

#[test]
fn a_rules_text_raises_doubt_unless_typed_rules_may_be_all_that_it_says() {
    let text = json!({ "ruleset": "Grey cells are odd." });
    let typed = with(text.clone(), json!({ "odd": [{ "cell": "R1C1" }] }));
    assert_eq!(stored(&fpuzzles(text.clone()))["unread"], json!({ "parts": ["the rules text"] }));
    assert_eq!(parts(&fpuzzles(typed.clone())), "");
    assert_eq!(parts(&fpuzzles(json!({ "ruleset": "Normal sudoku rules apply." }))), "");

    let digits = Vec::from_iter(GRID.bytes().map(|digit| digit - b'0'));
    let solved = fpuzzles(with(typed, json!({ "solution": digits })));
    let rows = Vec::from_iter(digits.chunks(4));
    let expected =
        json!({ "parts": ["the rules text"], "solution": rows, "rests_on_solution": true });
    assert_eq!(stored(&solved)["unread"], expected);

    let regions = |region: fn(usize) -> Value| {
        let grid =
            vec![Vec::from_iter((0..4).map(|column| json!({ "region": region(column) }))); 4];
        fpuzzles(with(text.clone(), json!({ "grid": grid })))
    };
    assert_eq!(parts(&regions(|column| json!(column))), "");
    assert_eq!(parts(&regions(|_| Value::Null)), "the rules text");

    let cage = json!([{ "cells": [[0, 0], [0, 1]], "value": 3, "unique": true }]);
    let words = json!({ "cages": cage, "metadata": { "rules": "Cages sum." } });
    assert_eq!(parts(&scl(0, words)), "the rules text");
    assert_eq!(parts(".Shape~4x4\n# rules: Grey cells are odd."), "the rules text");
}

#[test]
fn fpuzzles_drawings_keep_their_places_and_sizes() {
    let mut grid = vec![vec![json!({}); 4]; 4];
    grid[0][1] = json!({ "c": "#A8A8A8" });
    grid[1][1] = json!({ "c": "#FFFFFF", "highlight": "#FF0000" });
    let drawn = fpuzzles(json!({
        "grid": grid,
        "line": [{ "lines": [["R1C1", "R2C3"]], "outlineC": "#F00", "width": 0.5 }],
        "circle": [{ "cells": ["R1C1", "R1C2"], "baseC": "#FFFFFF", "width": 0.3, "height": 0.3 }],
        "text": [{ "cells": ["R0C2"], "value": ">", "size": 1, "angle": 90 }],
        "cage": [{ "cells": ["R4C4"], "value": "FOW" }, { "value": format!("solution: {GRID}") }],
        "killercage": [{ "cells": ["R4C1"], "value": "<5" }],
    }));
    let black = "#000000";
    let expected = json!([
        { "type": "shading", "cells": ["r1c2"], "colour": "#a8a8a8" },
        { "type": "cage", "cells": ["r4c1"], "label": "<5", "colour": black },
        { "type": "line", "points": [[0.5, 0.5], [1.5, 2.5]], "colour": "#ff0000", "width": 0.25 },
        { "type": "circle", "centre": [0.5, 1.0], "width": 0.3, "height": 0.3, "angle": 0.0,
          "fill": "#ffffff", "outline": black },
        { "type": "text", "centre": [-0.5, 1.5], "text": ">", "colour": black, "size": 0.5, "angle": 90.0 },
    ]);
    assert_eq!(stored(&drawn)["drawings"], expected);
    assert_eq!(stored(&drawn)["fog"], json!({ "clear": ["r3c3", "r3c4", "r4c3", "r4c4"] }));
    assert_eq!(puzzle(&drawn).unread().unwrap().solution.as_ref(), Some(puzzle(GRID).givens()));
    assert_eq!(parts(&fpuzzles(json!({ "fogofwar": ["R1C1"] }))), "");
}

#[test]
fn a_tag_accounts_for_a_drawing_only_beside_its_rule() {
    let lines = json!([["R1C1", "R1C2"]]);
    let tagged = json!({ "line": [{ "lines": lines, "fromConstraint": "Renban" }] });
    let beside = |key: &str| fpuzzles(with(tagged.clone(), json!({ key: [{ "lines": lines }] })));
    assert_eq!(stored(&beside("renban")).get("drawings"), None);
    assert_eq!(parts(&beside("renban")), "");
    assert_eq!(parts(&beside("thermometer")), "1 drawn line");
}

#[test]
fn sudokumaker_drawings_keep_their_places_and_sizes() {
    let ellipse = json!({ "type": "ellipse", "rx": 0.2, "ry": 0.1, "fill": "#ffffff00", "stroke": "#000000" });
    let elements = json!([
        { "type": 2000, "lines": [[{ "x": 0.5, "y": 1.5 }, { "x": 2, "y": 1.5 }]],
          "style": { "thickness": 0.2, "color": "#9638e761" } },
        { "type": 2001, "cages": [{ "value": "7", "cells": [1, 5] }] },
        { "type": 2002, "params": [{ "type": "star" }, ellipse], "symbols": [[3, 0.5, 1], [1, 1]] },
        { "type": 4000, "cells": [4] },
        { "type": 4001, "triggers": [{ "label": "A", "cells": [4] }], "effects": [{ "label": "A", "cells": [15] }] },
    ]);
    let cells = Vec::from_iter(GRID.bytes().map(|digit| json!({ "value": digit - b'0' })));
    let found = stored(&sudokumaker(elements, json!({ "cells": cells })));
    let expected = json!([
        { "type": "line", "points": [[1.5, 0.5], [1.5, 2.0]], "colour": "#9638e761", "width": 0.2 },
        { "type": "cage", "cells": ["r1c2", "r2c2"], "label": "7", "colour": "#000000" },
        { "type": "circle", "centre": [0.5, 3.0], "width": 0.4, "height": 0.2, "angle": 0.0,
          "fill": null, "outline": "#000000" },
    ]);
    assert_eq!(found["drawings"], expected);
    assert_eq!(found["fog"]["triggers"], json!([{ "cells": ["r2c1"], "clears": ["r4c4"] }]));
    assert_eq!(found["unread"]["parts"][3], "1 unusual drawing");
    assert_eq!(found["unread"]["solution"][0], json!([1, 2, 4, 3]));
}

#[test]
fn sudokumaker_elements_mean_what_they_mean_there() {
    let only = |elements| sudokumaker(elements, json!({}));
    // The third line joins the first two.
    let joined = json!([{ "type": 400, "lines": [[0], [6], [0, 5, 6]] }]);
    allows(&only(joined), |d| {
        d[0] != d[6] && d[5] != d[6] && d[0].max(d[5]).max(d[6]) - d[0].min(d[5]).min(d[6]) == 2
    });
    let apart = json!([{ "type": 400, "lines": [[4, 5]] }, { "type": 400, "lines": [[5, 9]] }]);
    allows(&only(apart), |d| d[4].abs_diff(d[5]) == 1 && d[5].abs_diff(d[9]) == 1);
    // It leaves the first block and comes back to touch itself.
    let lasso = json!([{ "type": 404, "lines": [[0, 1, 2, 6, 5, 1]] }]);
    allows(&only(lasso), |d| d[0] + d[1] + d[5] == d[2] + d[6]);
    allows(&only(json!([{ "type": 409, "lines": [[0, 1]], "solverIgnored": true }])), |_| true);
    allows(&only(json!([{ "type": 101, "cells": [0], "solverIgnored": true }])), |d| d[0] % 2 == 1);
    let minimums = json!([{ "type": 103, "cells": [0, 1] }, { "type": 103, "cells": [0] }]);
    allows(&only(minimums), |d| d[0] < d[1] && d[0] < d[4] && d[1] < d[2] && d[1] < d[5]);

    let black_dot = |overrides: bool| {
        let dot = json!({ "type": 201, "clues": [{ "edge": 1 }], "overrideNegativeDifferences": overrides });
        let typed = puzzle(&only(json!([{ "type": 15 }, dot])));
        let conflicts = typed.violations(puzzle("12..............").givens());
        conflicts.iter().any(|conflict| conflict.cells().len() == 2)
    };
    assert!(black_dot(false) && !black_dot(true));
}

#[test]
fn sudokupad_drawings_are_measured_from_the_grid_and_not_its_margin() {
    let solution = format!(
        ".....{}",
        String::from_iter((0..4).map(|row| format!(".{}", &GRID[4 * row..][..4])))
    );
    let found = stored(&scl(
        1,
        json!({
            "underlays": [{ "center": [1.5, 2.5], "width": 1, "height": 1, "backgroundColor": "#CFCFCF" }],
            "arrows": [{ "wayPoints": [[1.5, 1.5], [2.5, 1.5]], "color": "rgb(255, 0, 0)", "thickness": 8 }],
            "overlays": [{ "center": [0.5, 1.5], "width": 0.25, "height": 0.25, "text": 7, "fontSize": 32 }],
            "foglight": [[1, 1]],
            "metadata": { "solution": solution },
        }),
    ));
    let expected = json!([
        { "type": "shading", "cells": ["r1c2"], "colour": "#cfcfcf" },
        { "type": "line", "points": [[0.5, 0.5], [1.5, 0.5]], "colour": "#ff0000", "width": 0.125, "arrowhead": true },
        { "type": "text", "centre": [-0.5, 0.5], "text": "7", "colour": "#000000", "size": 0.5 },
    ]);
    assert_eq!(found["drawings"], expected);
    assert_eq!(found["fog"], json!({ "clear": ["r1c1"] }));
    assert_eq!(found["unread"]["solution"][3], json!([2, 1, 3, 4]));
}

#[test]
fn what_only_shows_a_region_of_sudokupad_raises_no_doubt() {
    let window = json!({
        "cages": [{ "cells": [[1, 1], [1, 2], [2, 1], [2, 2]], "hidden": true, "unique": true }],
        "underlays": [{ "center": [2, 2], "width": 2, "height": 2, "backgroundColor": "#ccc" }],
        "lines": [{ "wayPoints": [[0, 0], [0, 2], [4, 2]], "color": "#000000" }],
    });
    assert_eq!(stored(&scl(0, window.clone())).get("drawings"), None);
    assert_eq!(parts(&scl(0, window.clone())), "");
    let inner =
        json!({ "lines": [{ "wayPoints": [[0, 1], [1, 1]], "color": "#000000" }], "cages": [] });
    assert_eq!(parts(&scl(0, with(window, inner))), "4 coloured cells, 1 drawn line");
}

#[test]
fn no_rule_of_sudokupad_is_read_as_stronger_than_it_is() {
    let on_edge = |text| {
        json!([{ "center": [0.5, 1], "width": 0.3, "height": 0.3, "text": text,
        "rounded": text != "V", "borderColor": "#000" }])
    };
    let breaks = |link: &str, digits: &str| {
        let conflicts = puzzle(link).violations(puzzle(&format!("{digits:.<16}")).givens());
        conflicts.iter().any(|conflict| conflict.cells().len() == 2)
    };
    for (rule, text, pair) in
        [("nonconsecutive", "", "12"), ("antiratio", "", "24"), ("antixv", "V", "14")]
    {
        assert!(breaks(&scl(0, json!({ "global": [rule] })), pair), "{rule}");
        let marked = scl(0, json!({ "global": [rule], "overlays": on_edge(text) }));
        assert!(!breaks(&marked, pair) && breaks(&marked, &format!("..{pair}")), "{rule}");
    }
    assert_eq!(parts(&scl(0, json!({ "global": ["antiqueen"] }))), "the global rule 'antiqueen'");

    let cage = |value| {
        let cages = json!([{ "cells": [[0, 1], [0, 2]], "value": value }]);
        scl(0, json!({ "cages": cages, "metadata": { "solution": GRID } }))
    };
    allows(&cage(6), |d| d[1] + d[2] == 6);
    // The stored solution shows that this one is a product.
    allows(&cage(8), |_| true);
    assert_eq!(parts(&cage(8)), "1 drawn cage");
}

#[test]
fn a_row_is_in_doubt_for_a_key_that_plainly_holds_rules() {
    for (key, value) in [
        ("rules", json!("Digits a knight's move apart differ.")),
        ("rules", json!(["Normal sudoku rules apply.", "Anti-king."])),
        ("rules_text", json!("Anti-king.")),
        ("visual_elements", json!([{ "type": "lines", "coords": ["r1c1", "r1c2"] }])),
        ("killerCages", json!([[0, 1, 3]])),
        ("anti_knight", json!(true)),
        ("type", json!("jigsaw")),
    ] {
        let text = row(json!({ key: value, "solution": GRID }));
        for text in [feed("show --to json", text.clone()).text(), text] {
            assert_eq!(parts(&text), format!("the key '{key}'"));
            assert_eq!(
                puzzle(&text).unread().unwrap().solution.as_ref(),
                Some(puzzle(GRID).givens())
            );
        }
    }
    assert_eq!(parts(&row(json!({ "meta": { "diagonal": true } }))), "the key 'diagonal'");
    for members in [
        json!({ "rules": "Normal 4x4 sudoku rules apply.", "visual_elements": "[]" }),
        json!({ "rules": "Each row, column and 2x2 box contains the digits 1 to 4." }),
        json!({ "variant": "classic", "cages": [], "diagonal": false, "type": "train" }),
        json!({ "rules_used": "naked single", "constraints": 64, "region": "Europe" }),
    ] {
        assert_eq!(parts(&row(members)), "");
    }
    let link = format!("https://www.sudokuwiki.org/SudokuX.aspx?bd={}", EXAMPLE.replace('.', "0"));
    assert_eq!(parts(&link), "the variant that the link names (sudokux)");
}

#[test]
fn in_our_json_only_unread_raises_doubt() {
    let ours = |members| with(json!({ "puzzle": "................" }), members).to_string();
    let shading = |cell, colour| json!({ "drawings": [{ "type": "shading", "cells": [cell], "colour": colour }] });
    assert_eq!(parts(&ours(with(shading("r1c1", "#123456"), json!({ "rules_text": "Odd." })))), "");
    assert_eq!(parts(&ours(json!({ "unread": "a\u{1b}[2J" }))), "a\\u001b[2J");
    assert_eq!(parts(&ours(json!({ "unread": ["a", "b"] }))), "a, b");
    let line = |end: f64| json!({ "type": "line", "points": [[0, 0], [end, 0]], "colour": "#000000", "width": 1 });
    for (members, cause) in [
        (shading("r5c1", "#123456"), "drawing 1 has r5c1, outside the 4x4 grid"),
        (shading("r1c1", "red\"/>"), "expected #rrggbb"),
        (json!({ "drawings": [line(1.0), line(1e300)] }), "drawing 2 has the point"),
        (json!({ "drawings": vec![line(1.0); 10_001] }), "limit of 10000 drawings"),
        (json!({ "drawings": [{ "type": "star" }] }), "(drawing 1 of the list)"),
        (json!({ "fog": { "clear": ["r9c9"] } }), "the fog has r9c9"),
        (json!({ "unread": { "part": ["a"] } }), "in \"unread\", expected a text"),
        (json!({ "unread": { "parts": ["a"], "solution": [[1]] } }), "must have 4 rows"),
    ] {
        let error = ours(members).parse::<Puzzle>().unwrap_err();
        assert!(error.cause.contains(cause), "{error}");
    }
}

#[test]
fn doubt_and_drawings_survive_new_rules_and_are_never_shuffled() {
    let doubted = puzzle(&row(json!({ "rules": "Odd.", "solution": GRID })));
    assert!(doubted.permuted(1).is_none());
    assert!(doubted.canonical().unwrap_err().to_string().contains("the key 'rules'"));
    assert_eq!(doubted.clone().ignoring_unread().permuted(1).unwrap().unread(), None);
    assert!(puzzle(&fpuzzles(json!({ "foglight": ["R1C1"] }))).permuted(1).is_none());

    let latin = doubted.with_rules(Rules::with_regions(4, &[None; 16]).unwrap()).unwrap();
    let solution = latin.unread().unwrap().solution.as_ref().unwrap();
    assert!(solution.shape() == latin.shape() && latin.shape() != Shape::for_side(4).unwrap());
}
