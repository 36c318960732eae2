//! The fast path for JSON lines gives what the general reader and writer do.

use crate::support::*;
use sudoku_sat::format::Item;
use sudoku_sat::{Form, Reader, Shape};

const ROWS: usize = 48;

/// `@` is the puzzle, `$` a grid, and `#` any value.
const SHAPES: [&str; 9] = [
    r#"{"puzzle":@}"#,
    r#"{"id":#,"puzzle":@,"level":#}"#,
    r#"{"source": #, "quizzes": @, "solution": $, "tags": #}"#,
    r#"{ "puzzle" : @ , "meta" : {"by": #, "rules": #}, "a\"b": [[1], 2] }"#,
    r#"{"puzzle": @, "variant": #}"#,
    r#"{"puzzle": @, "title": #, "rules": []}"#,
    r#"{"puzzle": @, "digits": #, "size": 9, "task": #}"#,
    r#"{"puzzle": @, "solution": $, "reply": #}"#,
    r#"{"question": #, "board": @}"#,
];

const PLAIN_VALUES: [&str; 7] = ["7", "-0.25", "1e-7", "null", "false", r#""easy""#, r#""""#];

const ODD_VALUES: [&str; 21] = [
    "true",
    "01",
    "1.",
    "1e999",
    "NaN",
    "[]",
    "[1,]",
    "[0, 8]",
    r#"["r1c1", "b"]"#,
    r#"{"a":1,"a":2}"#,
    r#""killer""#,
    r#""0-8""#,
    r#""a,\"b\"""#,
    r#""\x""#,
    "\"é\u{202e}\"",
    "\"\t\"",
    r#""1.....2..3.....4""#,
    r#"".Shape~4x4""#,
    r#""2024-01-31T12:00:00Z""#,
    r#""0a1b2c3d-0000-4000-8000-000000000000""#,
    r#""from the daily paper""#,
];

fn file(shape: &str, seed: u64) -> Vec<String> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut row = |number: usize| {
        let grid = |percent| {
            let grid = random_puzzle(Shape::CLASSIC, percent, number as u64).givens().clone();
            match seed % 3 {
                0 => serde_json::to_string(&grid.json_rows()).unwrap(),
                _ => format!("\"{}\"", Form::Line.write(&grid).trim_end()),
            }
        };
        let mut puzzle = grid([60, 60, 60, 30, 100, 0][number % 6]);
        if rng.u8(..8) == 0 {
            puzzle = puzzle.replacen('1', ["2", "x", "11"][number % 3], 1);
        }
        let mut row = shape.replace('@', &puzzle).replace('$', &grid(100));
        while row.contains('#') {
            let values = if rng.u8(..6) == 0 { &ODD_VALUES[..] } else { &PLAIN_VALUES[..] };
            row = row.replacen('#', values[rng.usize(..values.len())], 1);
        }
        row
    };
    (0..ROWS).map(&mut row).collect()
}

#[test]
fn lines_that_are_alike_take_the_fast_path() {
    let row = |id| format!("{{\"id\": {id}, \"puzzle\": \"{EXAMPLE}\", \"level\": \"easy\"}}\r\n");
    let text = String::from_iter((0..ROWS).map(row));
    let items = Reader::new(text.as_bytes()).next_batch().unwrap();
    assert_eq!(items.iter().filter(|item| matches!(item, Item::Object { .. })).count(), ROWS - 1);
}

#[test]
fn an_object_may_start_with_a_negative_number() {
    let row = format!(r#"{{"reward":-1,"puzzle":"{EXAMPLE}"}}"#);
    assert_eq!(feed("solve", row).objects()[0]["row"]["reward"], -1);
}

#[test]
fn the_fast_path_changes_no_output() {
    for (shape, seed) in SHAPES.into_iter().zip(0..) {
        let rows = file(shape, seed);
        let fast = String::from_iter(rows.iter().map(|row| format!("{row}\n")));
        // No template is made of a line that ends in a tab.
        let general = fast.replace('\n', "\t\n");
        for command in ["solve", "solve --to csv", "solve --column puzzle", "verify --to json"] {
            let expected = feed(command, general.clone());
            feed(command, fast.clone())
                .exits(expected.code)
                .prints(&expected.out)
                .says(&expected.err);
        }
    }
}
