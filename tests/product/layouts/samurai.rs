//! Overlapping grids, in the texts that people pass around.

use crate::support::*;
use sudoku_sat::{Cell, Form, Layout, Puzzle, Rules, Shape};

const SAMURAI: &[(usize, usize)] = &[(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)];
const TWODOKU: &[(usize, usize)] = &[(0, 0), (6, 6)];
const SOHEI: &[(usize, usize)] = &[(0, 6), (6, 0), (6, 12), (12, 6)];
const STAIRS: &[(usize, usize)] = &[(0, 0), (3, 3), (6, 6)];
const ROW_OF_THREE: &[(usize, usize)] = &[(0, 0), (6, 6), (0, 12)];
const FLOWER: &[(usize, usize)] = &[(0, 3), (3, 0), (3, 3), (3, 6), (6, 3)];

/// A pattern that repeats every nine cells fills any grids that overlap by whole blocks.
fn overlapping(corners: &[(usize, usize)], percent: u8) -> Puzzle {
    let corners = Vec::from_iter(corners.iter().map(|&(row, column)| Cell::new(row, column)));
    let layout = Layout::overlapping(Shape::CLASSIC, &corners).unwrap();
    let empty = Puzzle::blank(Rules::laid_out(layout).unwrap());
    let tile = pattern(Shape::CLASSIC);
    let mut rng = fastrand::Rng::with_seed(1);
    let mut givens = empty.givens().clone();
    for cell in empty.layout().cells().filter(|_| rng.u8(..100) < percent) {
        givens.set(cell, tile.get(Cell::new(cell.row % 9, cell.column % 9)));
    }
    empty.with_givens(givens)
}

fn text(puzzle: &Puzzle, blank: &str, gap: &str, separator: &str) -> String {
    let shape = puzzle.shape();
    let spell = |cell| match puzzle.givens().get(cell) {
        Some(digit) => digit.to_string(),
        None if puzzle.layout().is_hole(cell) => gap.into(),
        None => blank.into(),
    };
    let cells = Vec::from_iter(shape.cells().map(spell));
    cells.chunks(shape.columns()).map(|row| row.join(separator) + "\n").collect()
}

fn each_line(text: &str, change: impl Fn(&str) -> &str) -> String {
    text.lines().flat_map(|line| [change(line), "\n"]).collect()
}

fn in_bands(text: &str) -> String {
    Vec::from_iter(text.lines()).chunks(3).map(|band| band.join("\n") + "\n\n").collect()
}

#[test]
fn a_samurai_is_read_however_its_gaps_and_blanks_are_written() {
    for samurai in [overlapping(SAMURAI, 15), overlapping(SAMURAI, 40)] {
        for blank in ["0", ".", "x", "_"] {
            for gap in [" ", ".", "0", "*", "#", "-", "X", "="] {
                for separator in ["", " "] {
                    let whole = text(&samurai, blank, gap, separator);
                    assert_eq!(puzzle(&whole), samurai, "{whole}");
                    assert_eq!(puzzle(&each_line(&whole, str::trim_end)), samurai, "{whole}");
                    assert_eq!(puzzle(&each_line(&whole, str::trim)), samurai, "{whole}");
                }
            }
        }
    }
}

#[test]
fn a_samurai_is_read_in_other_forms_and_among_others() {
    let samurai = overlapping(SAMURAI, 35);
    let marked = text(&samurai, "0", ".", "");
    let spaced = text(&samurai, ".", " ", "");
    for text in [
        marked.replace('\n', ""),
        each_line(&marked, |line| line.trim_end_matches('.')),
        text(&samurai, "", "", ","),
        text(&samurai, "0", "", "\t"),
        format!("Samurai no. 7\n\n{}", spaced.replace('\n', "\r\n")),
        in_bands(&spaced),
        in_bands(&marked),
        serde_json::json!({"puzzle": marked}).to_string(),
        serde_json::json!({"puzzle": samurai.givens().json_rows()}).to_string(),
    ] {
        assert_eq!(puzzle(&text), samurai, "{text}");
    }
    for text in [&marked, &spaced] {
        let all = format!("{text}\n{text}{text}\n{EXAMPLE}\n");
        assert_eq!(
            puzzles(&all),
            [&samurai, &samurai, &samurai, &puzzle(EXAMPLE)].map(Puzzle::clone)
        );
    }
}

#[test]
fn its_kin_are_read_where_the_gaps_show_their_grids() {
    for corners in [TWODOKU, SOHEI, STAIRS, ROW_OF_THREE] {
        let kin = overlapping(corners, 35);
        for (blank, gap, separator) in [("0", ".", ""), (".", " ", ""), ("0", " ", " ")] {
            let text = each_line(&text(&kin, blank, gap, separator), str::trim_end);
            assert_eq!(puzzle(&text), kin, "{text}");
        }
    }
    feed("count", text(&overlapping(FLOWER, 35), "0", ".", "")).exits(2).says("give it as JSON");
}

#[test]
fn what_is_printed_reads_back_or_is_refused() {
    for corners in [SAMURAI, TWODOKU, SOHEI, FLOWER] {
        for percent in [0, 35, 100] {
            let original = overlapping(corners, percent);
            for form in [Form::Term, Form::Prolog, Form::Hp, Form::Line, Form::Grid, Form::Json] {
                let text = form.write(original.givens());
                match form.loses(&original) {
                    None => assert_eq!(puzzle(&text), original, "{text}"),
                    Some(lost) => {
                        assert!(corners != SAMURAI, "{text}");
                        assert_eq!(lost, "overlapping grids");
                    }
                }
            }
        }
    }
}

#[test]
fn a_damaged_samurai_gets_its_place() {
    let samurai = overlapping(SAMURAI, 35);
    let with = |gap: &str, place: usize, slip: &str| {
        let mut text = text(&samurai, "0", gap, "");
        text.replace_range(place..=place, slip);
        feed("count", text).exits(2).prints("invalid")
    };
    with(".", 22 + 10, "5").says("line 2, column 11").says("r2c11 lies in a gap");
    with(".", 22, "k").says("r2c1 is neither");
    with(" ", 22, "k").says("r2c1 is neither");
    with(" ", 22, "").says("row 2 of the samurai has 17 cells, expected 18");
    with(".", 22, "").says("row 2 has 20 cells, expected 21");
    let short = text(&samurai, "0", " ", "");
    feed("count", &short[..20 * 22]).exits(2).says("has 20 rows, expected 21");
}

#[test]
fn a_21x21_is_no_samurai() {
    let large = random_puzzle(Shape::for_side(21).unwrap(), 20, 1);
    assert_eq!(puzzle(&Form::Grid.write(large.givens())), large);
}

#[test]
fn a_solution_passes_for_its_puzzle() {
    let folder = Folder::new();
    folder.write("samurai.txt", text(&overlapping(SAMURAI, 70), ".", " ", ""));
    for form in ["grid", "line", "term", "json"] {
        let solution = folder.run(&format!("solve samurai.txt --to {form}")).text();
        folder.feed("verify", &solution).exits(0);
        folder.feed("verify --puzzle samurai.txt", &solution).exits(0);
    }
}
