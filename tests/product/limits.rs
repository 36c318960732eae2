//! Input past a limit is refused with the limit's name.

use crate::support::*;
use sudoku_sat::{Form, Grid, Shape};

fn empty(side: usize) -> String {
    Form::Grid.write(&Grid::empty(Shape::for_side(side).unwrap()))
}

#[test]
fn the_formula_limit() {
    feed("solve", empty(225)).exits(2).says("formula limit").says("more givens");
    let nearly_full =
        Form::Line.write(random_puzzle(Shape::for_side(144).unwrap(), 90, 1).givens());
    feed("dimacs", nearly_full.clone()).exits(2).prints("").says("try --presolve on");
    feed("dimacs --presolve on", nearly_full.clone()).exits(0);
    feed("solve", nearly_full).exits(0);
}

#[test]
fn the_side_limit() {
    feed("show", format!("{}\n", "0 ".repeat(289)).repeat(289)).exits(2);
    feed("show", format!("[{}]", format!("[{}],", "0,".repeat(300)).repeat(300)))
        .says("side limit");
    feed("show", "0 ".repeat(289 * 289)).exits(2).says("side limit of 256");
    feed("show", r#"{"size": 4000000000}"#).exits(2).says("side limit of 256");
    run("generate --size 289").exits(2).says("side limit of 256");
    feed("show", empty(256)).exits(0).prints(&empty(256));
}

#[test]
fn the_line_length_limit() {
    feed("solve", "1".repeat(20 << 20)).exits(2).says("line length limit");
}

#[test]
fn the_nesting_limit() {
    feed("solve", "[".repeat(1_000_000)).exits(2).says("column 65").says("nesting limit");
    feed("solve", r#"{"a":"#.repeat(100_000)).exits(2).says("nesting limit");
}
