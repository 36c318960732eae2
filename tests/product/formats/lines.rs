//! Puzzles on one line, and links.

use super::*;

#[test]
fn every_puzzle_on_a_line_is_read() {
    for gap in [" ", ",", "\t", ";", " | ", "\",\""] {
        // From the second line on, the fast path sees each line first.
        let line = format!("{EXAMPLE}{gap}{SOLUTION}{gap}{OTHER}\n");
        gives(line.repeat(2), &[EXAMPLE, OTHER, EXAMPLE, OTHER]);
    }
    gives(format!("{EXAMPLE} % hard & long\n{OTHER} & 1 & 2 & 3\n"), &[EXAMPLE, OTHER]);
    gives(rows("", "*", "{}").join("/"), &[EXAMPLE]);
    gives(format!("{TWO_SOLUTIONS} {NO_SOLUTION}"), &[TWO_SOLUTIONS, NO_SOLUTION]);
    gives(format!("{EXAMPLE} # was {OTHER}\n").repeat(2), &[EXAMPLE; 2]);
    gives(format!("{OTHER}\n{EXAMPLE} {}\n", &OTHER[1..]), &[OTHER, EXAMPLE, "has 80 cells"]);
    gives(format!("Puzzle (12) [easy]: {EXAMPLE} {{\"rating\": 2}}"), &[EXAMPLE]);
}

#[test]
fn a_map_of_regions_beside_a_puzzle_is_read_or_gets_a_warning() {
    let regions: String = ('1'..='9').flat_map(|region| [region; 9]).collect();
    let line = format!("{EXAMPLE} {regions}");
    assert_eq!(puzzle(&line).shape().block(), None);
    gives(format!("{OTHER}\n{line} hard\n"), &[OTHER, "if it maps regions, they are not applied"]);
}

#[test]
fn a_first_line_that_was_cut_off_is_no_title() {
    for stump in
        [&ZEROS[..14], &EXAMPLE[..7], &EXAMPLE[60..], &format!("puzzle17 {}", &OTHER[..12])]
    {
        gives(format!("{stump}\n{EXAMPLE}\n"), &["line 1, column ", EXAMPLE]);
    }
    for title in [
        "10000",
        "49158",
        "20240512",
        "2024-05-12",
        "01.01.2020",
        "2020-01-01",
        "Top 100",
        "v1.0.2",
    ] {
        gives(format!("{title}\n{EXAMPLE}\n"), &[EXAMPLE]);
    }
}

#[test]
fn a_line_of_dashes_is_a_rule_unless_dashes_are_blanks() {
    let dashes = "-".repeat(81);
    let empty = ".".repeat(81);
    gives(format!("{EXAMPLE}\n{dashes}\n{OTHER}\n"), &[EXAMPLE, OTHER]);
    gives(format!("{}\n{dashes}\n", EXAMPLE.replace('.', "-")), &[EXAMPLE, &empty]);
}

#[test]
fn links_carry_their_cells() {
    for link in [
        format!("https://www.sudokuwiki.org/sudoku.htm?bd={ZEROS}"),
        format!("https://sudoku.coach/en/play/{ZEROS}"),
        format!("sudoku.coach/en/solver/{ZEROS}"),
        format!("https://sudokuexchange.com/play/?s={ZEROS}&d=3"),
    ] {
        gives(&link, &[EXAMPLE]);
        gives(format!("Try [this one]({link}).\n"), &[EXAMPLE]);
        gives(format!("{EXAMPLE} {link}\n"), &[EXAMPLE]);
        gives(format!(r#"{{"url": "{link}"}}"#), &[EXAMPLE]);
        gives(link.replace(ZEROS, &ZEROS[1..]), &["has 80 cells"]);
        run(&format!("solve '{link}'")).exits(0).prints(SOLUTION);
    }
    gives(format!("https://sudokupad.app/abc123 {EXAMPLE}"), &[EXAMPLE]);
    feed("solve", format!("https://www.sudokuwiki.org/SudokuX.aspx?bd={:.<81}", "1"))
        .exits(2)
        .says("the variant that the link names");
    gives("https://www.sudokuwiki.org/sudoku.htm?bd=S9B1g0818017o", &["a SudokuWiki link"]);
    gives(
        format!("{SOLUTION}\thttps://swaroopg92.github.io/penpa-edit/#m=edit&p=7ZRBb5tAEIXv"),
        &["a Penpa+ link"],
    );
}

#[test]
fn a_run_of_bad_records_keeps_its_lines_but_gives_no_flood() {
    let bad = format!("{}\n", &EXAMPLE[1..]);
    let run = feed("count", format!("{}{EXAMPLE}\n{bad}", bad.repeat(50))).exits(2);
    assert_eq!(run.err.lines().count(), 11, "{}", run.err);
    let run = run.says("get no message of their own").says("line 52");
    run.prints(&format!("{}1\ninvalid", "invalid\n".repeat(50)));

    let text = "Some words about the puzzle.\n".repeat(50);
    assert_eq!(records(format!("{EXAMPLE}\n{text}")).len(), 4);
}

#[test]
fn a_line_that_a_spreadsheet_has_rounded_is_refused() {
    let rounded = format!("{:0<81}", &ZEROS[..17]);
    let message = "seems to have rounded";
    gives(&rounded, &[message]);
    gives(rounded.trim_start_matches('0'), &[message]);
    gives(format!("{OTHER}\n{OTHER}\n{OTHER}\n7 {rounded} 1.5\n"), &[OTHER, OTHER, OTHER, message]);
    let dotted = rounded.replace('0', ".");
    gives(&dotted, &[&dotted]);
    gives("0".repeat(81), &[&".".repeat(81)]);
}
