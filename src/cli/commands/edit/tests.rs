//! The editor, driven by keys and drawn on a screen in memory.

use super::editor::Editor;
use super::{judge, view};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode;
use sudoku_sat::{Alphabet, Cell, Grid, Puzzle, Record, Shape, Syntax};

const UNIQUE: &str = "1.....2..3.....4";

fn open(puzzle: Puzzle) -> Editor {
    Editor::new(Record::new(puzzle, 1, Syntax::Grid), None, String::new())
}

fn in_doubt(givens: &str) -> Editor {
    open(format!(r#"{{"puzzle": "{givens}", "unread": "a grey cell"}}"#).parse().unwrap())
}

/// Gives the message after the last key.
fn press<'a>(editor: &'a mut Editor, keys: &str) -> &'a str {
    for key in keys.chars() {
        editor.press(KeyCode::Char(key).into());
    }
    &editor.message
}

#[track_caller]
fn assert_shows(editor: &mut Editor, words: &str) {
    editor.verdict = Some(judge::judge(editor.puzzle()));
    let mut terminal = Terminal::new(TestBackend::new(200, 40)).unwrap();
    terminal.draw(|frame| view::draw(editor, frame)).unwrap();
    let screen = terminal.backend().to_string();
    assert!(screen.contains(words), "expected {words:?} in\n{screen}");
}

#[test]
fn a_puzzle_in_doubt_gets_help_only_while_its_typed_rules_settle_it() {
    let mut editor = in_doubt(UNIQUE);
    assert_shows(&mut editor, "unique solution");
    assert_eq!(press(&mut editor, "mh"), "Hint 1 of 3: look at block 1.");
    assert!(editor.marks.is_some());

    assert!(press(&mut editor, ".").starts_with("No pencilmarks: did not read a grey cell"));
    assert!(editor.marks.is_none());
    assert!(press(&mut editor, "h").starts_with("No hint: did not read a grey cell"));
    assert_shows(&mut editor, "unknown: did not read a grey cell");
    editor.press(KeyCode::Enter.into());
    assert!(editor.shown_solution().is_none());
}

#[test]
fn a_full_grid_in_doubt_is_not_called_solved() {
    let mut editor = in_doubt("1243342143122134");
    assert_shows(&mut editor, "unknown: did not read a grey cell");
    assert!(press(&mut editor, "h").contains("does not say which digits were given"));
}

#[test]
fn digits_are_typed_and_shown_in_the_symbols_of_the_file() {
    let empty = Puzzle::new(Grid::empty(Shape::for_side(16).unwrap()));
    let mut editor = open(empty.written_in(Alphabet::Hexadecimal));
    let first = |editor: &Editor| editor.puzzle().givens().get(Cell::new(0, 0));
    press(&mut editor, "0");
    assert_eq!(first(&editor), Some(1));
    press(&mut editor, "F");
    assert_eq!(first(&editor), Some(16));
    assert_eq!(press(&mut editor, "G"), "The digits go from 0 to F.");

    editor.press(KeyCode::Right.into());
    press(&mut editor, "F");
    assert_shows(&mut editor, "no solution: r1c1 and r1c2 are both F");
    assert!(press(&mut editor, "h").contains("r1c1 = F and r1c2 = F cannot hold together"));
}

/// `tests/product/play.rs` holds `play` to the page in the same way.
#[cfg(feature = "page")]
#[test]
fn hints_are_those_of_the_page() {
    use sudoku_sat::page::{Job, Page};
    let page = Page::new(std::time::Duration::MAX, std::time::Duration::MAX);
    // One solution, two, none, and a full grid.
    for givens in [UNIQUE, ".....1..1.43.31.", "12....3....4....", "1243342143122134"] {
        let mut editor = open(givens.parse().unwrap());
        for index in 0..4 {
            let puzzle = editor.puzzle().to_json();
            let entries = [0; 16];
            let body = format!(r#"{{"puzzle":{puzzle},"entries":{entries:?},"index":{index}}}"#);
            let reply = page.answer(Job::named("hint").unwrap(), body.as_bytes(), &<_>::default());
            let reply: serde_json::Value = serde_json::from_slice(&reply.unwrap().bytes).unwrap();
            let theirs = reply["text"].as_str().unwrap().to_lowercase();

            let ours = press(&mut editor, "h").to_lowercase();
            let ours = ours.split_once(" of 3: ").map_or(&ours[..], |(_, words)| words);
            assert!(theirs.ends_with(&ours.replace("technique is", "technique:")), "{ours}");
        }
    }
}
