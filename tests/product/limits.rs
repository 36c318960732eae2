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

#[test]
fn the_length_limit_of_a_tag_or_a_row() {
    let endless = "words and words\n".repeat(17 << 16);
    feed("show", format!("<opensudoku><game data='{endless}")).exits(2).says("length limit");
    feed("show", format!("puzzle,note\n{EXAMPLE},\"{endless}")).exits(2).says("length limit");
}

#[test]
fn the_unpacked_size_limit_of_gzip() {
    // A gzip file may be any number of members, one after another.
    let comments = gzipped(format!("#{}\n", "-".repeat(1 << 20)));
    feed("show", comments.repeat(1000)).exits(2).says("unpacked size limit of 16 MiB");
    let with_a_puzzle = [comments, gzipped(format!("{EXAMPLE}\n"))].concat();
    feed("count", with_a_puzzle.repeat(40)).exits(0).prints(&"1\n".repeat(40));
}

#[test]
#[cfg(feature = "xlsx")]
fn the_unpacked_size_limit_of_a_workbook() {
    use crate::formats::workbooks::{ods, workbook};
    let limit = "unpacked size limit of 64 MiB";
    feed("show", workbook(&[("Large", " ".repeat(65 << 20))])).exits(2).says(limit);
    let corners = r#"<row><c r="A1"><v>1</v></c></row><row><c r="XFD1048576"><v>1</v></c></row>"#;
    feed("show", workbook(&[("Sparse", corners.into())])).exits(2).says(limit);
    for (rows, columns, text) in [(9000, 9000, "1"), (100, 100, r#"<text:s text:c="30000"/>"#)] {
        let repeated = format!(
            r#"<table:table-row table:number-rows-repeated="{rows}">
            <table:table-cell table:number-columns-repeated="{columns}" office:value-type="string">
            <text:p>{text}</text:p></table:table-cell></table:table-row>"#
        );
        feed("show", ods(&repeated)).exits(2).says(limit);
    }
}
