//! Puzzles as people save them.

mod bytes;
mod cut;
mod facts;
mod invariant;
mod json;
mod lines;
mod lookalikes;
mod pairs;
mod pencilmarks;
mod programs;
mod rare;
mod tables;
#[cfg(feature = "xlsx")]
pub mod workbooks;

use crate::support::*;
use sudoku_sat::{Form, Puzzle, Reader, Shape};

/// A second puzzle, and the example with zeros for blanks.
const OTHER: &str =
    "..4..7.....81.5.6..359......42.13.5....7......135.9.7.........3.5......9.....2..4";
const ZEROS: &str =
    "008100500960080000050036098007069012006807300810450600420670080000040063005008700";

/// What the input gives: each puzzle as a line, with any warnings after it, and each message.
fn records(input: impl AsRef<[u8]>) -> Vec<String> {
    let describe = |record: sudoku_sat::Record| {
        let line = Form::Line.write(record.puzzle.givens()).trim_end().to_owned();
        [vec![line], record.warnings].concat().join(" warning: ")
    };
    let all = Reader::new(input.as_ref());
    all.map(|record| record.map_or_else(|error| error.to_string(), describe)).collect()
}

/// Asserts the records of an input. A puzzle must be equal, and a message must have the part given.
#[track_caller]
fn gives(input: impl AsRef<[u8]>, expected: &[&str]) {
    let found = records(&input);
    let agrees = |(found, expected): (&String, &&str)| {
        if expected.contains(' ') { found.contains(expected) } else { found == expected }
    };
    let text = String::from_utf8_lossy(input.as_ref());
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(agrees),
        "{text}\ngave {found:#?}\nexpected {expected:#?}"
    );
}

/// The example's rows, each with this between its cells, this for a blank, and this around it.
fn rows(separator: &str, blank: &str, around: &str) -> Vec<String> {
    let row = |cells: &[u8]| {
        let cells: Vec<String> =
            cells.iter().map(|&cell| char::from(cell).to_string().replace('.', blank)).collect();
        around.replace("{}", &cells.join(separator))
    };
    EXAMPLE.as_bytes().chunks(9).map(row).collect()
}

fn lines(separator: &str, blank: &str, around: &str) -> String {
    rows(separator, blank, around).join("\n") + "\n"
}

fn matrix(separator: &str, blank: &str, between: &str) -> String {
    format!("[{}]", rows(separator, blank, "[{}]").join(between))
}

fn every_form() -> Vec<String> {
    let zeros = EXAMPLE.replace('.', "0");
    let drawn = Form::Grid.write(puzzle(EXAMPLE).givens());
    let boxed = rows(" │ ", " ", "│ {} │").join(&format!("\n├{}───┤\n", "───┼".repeat(8)));
    let mut forms = vec![
        format!("% Puzzle 12 [easy]\nproblem(12, {}).\n", matrix(",", "_", ",\n")),
        format!("grid = {}\n", matrix(", ", "None", ",\n        ")),
        format!("array({})\n", matrix(", ", "0", ",\n       ")),
        format!(
            "int board[9][9] = {};\n",
            matrix(",", "0", ",\n").replace('[', "{").replace(']', "}")
        ),
        format!("n = 9;\nstart = [|\n{}|];\n", rows(", ", "_", "{}").join(" |\n")),
        format!("x = array2d(1..9, 1..9, [\n{}]);\n", rows(", ", "0", "{}").join(",\n")),
        format!("[{}]", rows(" ", "0", "{}").join("; ")),
        format!("[{}]", rows("", ".", "\"{}\"").join(", ")),
        format!("[{}]", rows(", ", "0", "{}").join(", ")),
        format!(r#"{{"id": 7, "board": {}}}"#, matrix(",", "null", ",")),
        format!(r#"{{"solution": "{SOLUTION}", "puzzle": "{zeros}"}}"#),
        matrix(", ", "X", ",\n") + ".",
        matrix(",", "\".\"", ","),
        matrix(" ", "0", "\n "),
        format!("[{}]", rows(". ", "0", "[ {}. ]").join("\n ")),
        format!("00015097c6c3 {zeros}  7.2\n"),
        format!("{EXAMPLE}:1:{SOLUTION}\n"),
        format!("{EXAMPLE} # from 12 May 2004\n"),
        format!("id,solution,puzzle,clues\n1,{SOLUTION},{zeros},36\n"),
        format!("\"quizzes\";\"solutions\"\n\"{zeros}\";\"{SOLUTION}\"\n"),
        format!("```\n{EXAMPLE}\n```\n"),
        format!("<?xml version=\"1.0\"?>\n<opensudoku>\n<game data=\"{zeros}\"/>\n</opensudoku>\n"),
        format!(
            "#ASomeone\n#B03-08-2006\n[Puzzle]\n{}[State]\n{}",
            lines("", ".", "{}"),
            lines("", "1", "{}")
        ),
        format!("{}\nI001\nI171\nE2653\n", lines("", ".", " |{}|")),
        format!("3\n1\n{}", lines("\t", "-1", "{}\t")),
        format!("  A B C D E F G H I\n{}", lines(" ", ".", "  {}")),
        rows(" ", "0", "{}").chunks(3).map(|band| band.join("\n")).collect::<Vec<_>>().join("\n\n"),
        drawn.replace('x', " "),
        drawn.replace(' ', "\u{a0}"),
        drawn.replace('|', "║").replace('-', "═").replace('+', "╬"),
        boxed,
        lines("\t", "", "{}"),
        lines(",", "", "{}"),
        lines(";", "", "{}"),
        lines("\",\"", "", "\"{}\""),
        lines(" | ", " ", "| {} |"),
        format!("title: Tuesday\ngivens:\n{}", lines("", ".", "  - {}")),
        format!("givens:\n{}", lines("", "0", "- '{}'")),
        format!("givens:\n{}", lines(" ", "-", "- \"{}\"  # a row")),
        format!("givens:\n{}", lines(" ", "0", "  - {}")),
        format!("givens:\n{}", lines(", ", "0", "  - [{}]")),
        format!("givens:\n{}", lines("\n  - ", "null", "- - {}")),
    ];
    forms.extend(programs::every_language());
    for blank in [".", "0", "x", "_", "*", "-", "?", "·"] {
        forms.extend([
            lines("", blank, "{}"),
            lines(" ", blank, "{}"),
            EXAMPLE.replace('.', blank),
        ]);
    }
    for title in
        ["Grid 01", "Sudoku 2024-05-12", "No. 123456789", "experiment: 100x100", "easy 9x9"]
    {
        forms.push(format!("{title}\n{drawn}"));
    }
    forms
}

#[test]
fn every_form_is_recognised_however_it_was_saved() {
    let expected = puzzle(EXAMPLE);
    for text in every_form() {
        let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
        };
        let savings: [Vec<u8>; 7] = [
            text.clone().into(),
            text.replace('\n', "\r\n").into(),
            text.trim_end_matches('\n').into(),
            format!("\n\n{text}\n\n").into(),
            format!("\u{feff}{text}").into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        for bytes in savings {
            let read: Vec<_> = Reader::new(&bytes[..]).map(|r| r.map(|r| r.puzzle)).collect();
            assert!(
                read == [Ok(expected.clone())],
                "{text}\ngave {:?}",
                read.iter().find_map(|r| r.as_ref().err())
            );
        }
    }
}

#[test]
fn a_file_may_hold_many_of_any_form() {
    for text in every_form().iter().filter(|text| !text.contains("[Puzzle]")) {
        let read: Vec<_> = Reader::new(format!("{text}\n\n{text}").as_bytes()).collect();
        let found: Result<Vec<Puzzle>, _> = read.into_iter().map(|r| r.map(|r| r.puzzle)).collect();
        assert!(
            found == Ok(vec![puzzle(EXAMPLE); 2]),
            "{text}\ngave {:?}",
            found.map(|all| all.len())
        );
    }
}

#[test]
fn a_spreadsheet_may_have_wholly_empty_rows() {
    for emptied in [0, 4, 8] {
        let mut sheet = rows("\t", "", "{}");
        sheet[emptied] = "\t".repeat(8);
        let mut expected = EXAMPLE.to_owned();
        expected.replace_range(9 * emptied..9 * emptied + 9, ".........");
        assert_eq!(puzzle(&sheet.join("\n")), puzzle(&expected));
    }
}

#[test]
fn faults_are_named_with_their_place() {
    let term = read("puzzles/example.pl");
    for (text, message) in [
        (term.replace("9, 6, x,", "9, 6,"), "line 2, column 24: row 2 has 8 cells, expected 9"),
        (term.replace("9, 6, x,", "9, 6, y,"), "line 2, column 9: found 'y', expected a digit"),
        (
            term.replace("9, 6, x,", "9, 6, 10,"),
            "line 2, column 9: found 10, expected a digit from 1 to 9",
        ),
        (term.replace("]]", "]"), "line 1, column 1: this bracket is never closed"),
        (lines("", ".", "{}").replace("96..8", "96.8"), "line 2, column 8: row 2 has 8 cells"),
        (lines(",", "", "{}").replace("9,6,,,8,,,,", "9,6,,,8"), "row 2 has 5 cells, expected 9"),
        (rows("", ".", "{}")[..8].join("\n"), "the grid has 8 rows, expected 9"),
        (format!("{EXAMPLE}1"), "line 1, column 82: the line has 82 cells, expected 81"),
        (r#"{"puzzle": [[1,0,0,0],[0,0,7,0],[0,0,0,0],[0,0,0,0]]}"#.into(), "in r2c3, found 7"),
        ("Dear diary\n".into(), "no puzzle found"),
        (String::new(), "no puzzle found"),
    ] {
        feed("show", text).exits(2).says(message);
    }
}

#[test]
fn sixteen_characters_are_a_puzzle_or_a_row_by_their_company() {
    let sides = |text: &str| Vec::from_iter(puzzles(text).iter().map(|p| p.shape().side()));
    assert_eq!(sides(&format!("{TWO_SOLUTIONS}\n").repeat(16)), [4; 16]);
    let large =
        format!("1234............\n....9ABG........\n{}", format!("{EMPTY_4X4}\n").repeat(14));
    assert_eq!(sides(&large), [16]);
    feed("show --from line --to line", TWO_SOLUTIONS).prints(TWO_SOLUTIONS);
    feed("show --from grid", TWO_SOLUTIONS).exits(2);
}

#[test]
fn a_drawn_answer_keeps_the_alphabet() {
    let expected = random_puzzle(Shape::for_side(16).unwrap(), 60, 1);
    for alphabet in ["123456789ABCDEFG", "0123456789ABCDEF", "ABCDEFGHIJKLMNOP"] {
        let symbol = |&digit: &u16| format!(".{alphabet}").chars().nth(digit.into()).unwrap();
        let rows = expected.givens().rows().map(|row| row.iter().map(symbol).collect::<String>());
        let text = rows.collect::<Vec<_>>().join("\n");
        assert_eq!(puzzle(&text), expected);
        assert_eq!(puzzle(&text.replace('\n', "")), expected);
        let answer = feed("solve", text.clone()).text();
        assert!(answer.chars().filter(char::is_ascii_alphanumeric).all(|c| alphabet.contains(c)));
        assert_eq!(expected.check(puzzle(&answer).givens()), Ok(()));
        feed("show --to term", text).prints(&expected.givens().to_string());
    }
}

#[test]
fn pencilmarks_are_honoured_and_written_back() {
    let marks: String = SOLUTION
        .chars()
        .flat_map(|digit| ('1'..='9').map(move |c| if c == digit || c == '5' { c } else { '.' }))
        .collect();
    feed("solve", marks.clone()).prints(SOLUTION);
    feed("show --to line", marks.clone()).prints(&marks);
    feed("show --to term", marks).exits(2).says("cannot hold the pencilmarks");
}

#[test]
fn grids_are_read_from_latex() {
    for body in [
        lines("|", "", "|{}|."),
        lines("|", " ", "|{}|."),
        lines(" & ", " ", "{} \\\\ \\hline"),
        lines(" & ", "\\cdot", "{} \\\\\n\\cline{1-9}"),
        lines("} & \\textbf{", "~", "\\textbf{{}} \\\\ % a row"),
        lines("}{", " ", "\\setrow {{}}"),
        rows("&", "\\phantom{0}", "{}").join("\\\\") + "\n",
    ] {
        let start = "\\documentclass[a4paper]{article}\n\\begin{tabular}{|c|c|c|}\n\\hline";
        gives(format!("{start}\n{body}\\end{{tabular}}\n"), &[EXAMPLE]);
    }
}

#[test]
fn words_beside_a_framed_grid_are_no_cells() {
    let mut framed = rows(" │ ", " ", "│ {} │");
    framed[1] += "     k - go up";
    gives(framed.join("\n"), &[EXAMPLE]);
}

#[test]
fn a_played_opensudoku_game_gives_only_its_givens() {
    for (version, notes) in [(1, "1,2,"), (2, "3|"), (3, "3"), (4, "3|0")] {
        let cell = |(given, digit)| format!("{digit}|{notes}|{}|", u8::from(given == '.'));
        let cells: String = EXAMPLE.chars().zip(SOLUTION.chars()).map(cell).collect();
        let game = format!("<game state='1' data='version: {version}&#10;{cells}'/>");
        gives(format!("<opensudoku><folder name='a > b'>{game}</folder></opensudoku>"), &[EXAMPLE]);
    }
}

#[test]
fn an_xml_document_ends_where_its_root_does() {
    let game = format!("<game data=\"{ZEROS}\"/>");
    let document = format!("<!-- <game data='1'/> -->\n<opensudoku>\n{game}\n</opensudoku>");
    gives(format!("{document}\n{OTHER}\n{document} {OTHER}"), &[EXAMPLE, OTHER, EXAMPLE, OTHER]);
    gives(
        format!("<opensudoku>\r\n<game/>\r\n{game}"),
        &["line 2, column 1: the game has no data", EXAMPLE, "line 3: the XML ends early"],
    );
    gives(format!("<opensudoku>{game}\n<game data='1"), &[EXAMPLE, "line 2, column 1: bad XML"]);
}

#[test]
fn givens_are_read_from_unit_clauses() {
    let units = |puzzle: &Puzzle, base: usize| {
        let unit = |(cell, digit): (sudoku_sat::Cell, u16)| {
            format!("{} 0\n", ((cell.row + 1) * base + cell.column + 1) * base + usize::from(digit))
        };
        puzzle.givens().filled().map(unit).collect::<String>()
    };
    let example = units(&puzzle(EXAMPLE), 10);
    gives(&example, &[EXAMPLE]);
    gives(example.replace('\n', " "), &[EXAMPLE]);
    gives(format!("c givens\np cnf 999 36\nc first\n{example}"), &[EXAMPLE]);
    gives(format!("{example}139 0\n"), &["line 37: 139 gives r1c3 a second digit"]);
    gives(format!("{example}130 0\n"), &["line 37: 130 is no variable of a 9x9 grid"]);
    feed("count", format!("{example}-113 0\n")).prints("0");

    let small = units(&puzzle(TWO_SOLUTIONS), 10);
    gives(format!("p cnf 444 6\n{small}"), &[TWO_SOLUTIONS]);
    gives(&small, &["warning: nothing states the size, so it was read as 4x4"]);
    let large = random_puzzle(Shape::for_side(16).unwrap(), 40, 1);
    assert_eq!(puzzle(&units(&large, 17)), large);
}

#[test]
fn digits_that_may_run_from_zero_are_refused() {
    let lower = |c: char| c.to_digit(10).map_or(c, |digit| char::from(b'0' + digit as u8 - 1));
    for text in [EXAMPLE.to_owned(), lines(",", "", "{}"), matrix(",", "null", ",")] {
        gives(text.chars().map(lower).collect::<String>(), &["and no 9, so 0 may be a digit"]);
    }
    // With a 9, or with more zeros than a digit can have, they are blanks.
    gives(EXAMPLE.replacen('.', "0", 2), &[EXAMPLE]);
    let no_nine = EXAMPLE.replace('9', ".");
    gives(no_nine.replacen('.', "0", 10), &[&no_nine]);
}
