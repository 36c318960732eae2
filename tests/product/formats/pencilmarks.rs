//! Grids of candidates.

use super::*;
use sudoku_sat::DigitSet;

/// The solution's digits, with 5 as a further candidate in the first four cells.
fn cells() -> Vec<String> {
    let mut cells: Vec<String> = SOLUTION.chars().map(String::from).collect();
    cells[..4].clone_from_slice(&["35", "57", "58", "15"].map(String::from));
    cells
}

fn expected() -> Puzzle {
    let mut marks = vec![DigitSet::up_to(9); 81];
    marks[..4].copy_from_slice(&[[3, 5], [5, 7], [5, 8], [1, 5]].map(DigitSet::from_iter));
    puzzle(&format!("....{}", &SOLUTION[4..])).with_pencilmarks(marks).unwrap()
}

fn drawn(cells: &[String], bar: &str, rule: &str) -> String {
    let blocks = |row: &[String]| Vec::from_iter(row.chunks(3).map(|block| block.join("   ")));
    let row = |row: &[String]| format!("{bar} {} {bar}\n", blocks(row).join(&format!(" {bar} ")));
    let band = |band: &[String]| band.chunks(9).map(row).collect::<String>();
    format!(
        "{rule}\n{}{rule}\n",
        Vec::from_iter(cells.chunks(27).map(band)).join(&format!("{rule}\n"))
    )
}

#[test]
fn forums_and_programs_draw_candidates_in_many_ways() {
    let mut marked = cells();
    marked[..4].clone_from_slice(&["*35", "a57#", "8-5", "(1)5"].map(String::from));
    let mut placed = cells();
    placed[40].insert(0, 'u');
    let bare =
        |cells: &[String]| Vec::from_iter(cells.chunks(9).map(|row| row.join(" "))).join("\n");
    let labelled = |(row, label): (&str, char)| format!("{label} {row}\n");
    let framed = drawn(&cells(), "|", "");
    for text in [
        drawn(&cells(), "|", ".-------------.-------------.-------------."),
        drawn(&cells(), "!", "+-------------+-------------+-------------+"),
        drawn(&marked, "|", "*-----------------------------------------*"),
        framed.lines().filter(|row| !row.is_empty()).zip('A'..).map(labelled).collect(),
        bare(&placed),
        format!("{} {SOLUTION}", cells().join(",")),
    ] {
        assert_eq!(puzzle(&text), expected(), "{text}");
    }
}

#[test]
fn one_long_number_is_a_slip() {
    let mut cells: Vec<String> = SOLUTION.chars().map(String::from).collect();
    cells[0] = "35".into();
    gives(drawn(&cells, "|", ""), &["found 35, expected a digit from 1 to 9"]);
}

#[test]
fn the_true_candidates_read_back() {
    let shown = feed("unique --candidates", TWO_SOLUTIONS).out;
    let grid = shown.lines().filter(|line| line.starts_with(['|', '+'])).collect::<Vec<_>>();
    feed("count", grid.join("\n")).prints("2");
}

#[test]
fn a_hodoku_position_lacks_its_deleted_candidates() {
    let line = format!(":0100-1:5:+3{}:512 724:999::", &EXAMPLE[1..]);
    let mut marks = vec![DigitSet::up_to(9); 81];
    marks[1] = DigitSet::from_iter([1, 2, 3, 4, 6, 7, 8, 9]);
    marks[12] = DigitSet::from_iter([1, 2, 3, 4, 5, 6, 8, 9]);
    let expected = puzzle(&format!("3{}", &EXAMPLE[1..])).with_pencilmarks(marks).unwrap();
    assert_eq!(puzzles(&format!("{line}\n{line}\n")), vec![expected; 2]);
    gives(line.replace("724", "7240"), &["found '7240', expected a digit, a row and a column"]);
}
