//! Curly quotes and other look-alikes: made plain in cells and punctuation, and kept in text.

use super::*;
use sudoku_sat::ReadOptions;

/// It has curly quotes that do not pair, and one before each kind of punctuation.
const WORDS: &str = "It’s “odd”, 5\u{a0}km – ”}: 👩\u{200d}🔬 Ａ…“";

fn only(text: &str, keeps_rows: bool) -> Puzzle {
    let mut options = ReadOptions::default();
    options.keeps_rows = keeps_rows;
    let read = Vec::from_iter(Reader::with_options(text.as_bytes(), options));
    let [Ok(record)] = &read[..] else { panic!("{text}\ngave {read:?}") };
    assert_eq!(record.puzzle.givens(), puzzle(EXAMPLE).givens(), "{text}");
    assert_eq!(record.warnings, [""; 0], "{text}");
    record.puzzle.clone()
}

#[test]
fn a_string_of_json_stays_as_written() {
    for text in [
        format!(r#"{{"title": "{WORDS}", "puzzle": "{ZEROS}"}}"#),
        format!("{{\n\u{a0} \"title\":\u{a0}\"{WORDS}\"\n  , \"puzzle\": \"{ZEROS}\"\n}}"),
        format!(r#"[{{ "puzzle": "{ZEROS}", "title": "{WORDS}" }}]"#),
        format!(r#"{{“puzzle”: "{ZEROS}”， "title": "{WORDS}"}}"#),
        format!("{{'puzzle': '{ZEROS}', 'title': '{WORDS}'}}"),
        format!(
            "id,puzzle\n1,\"{{\"\"puzzle\"\": \"\"{ZEROS}\"\", \"\"title\"\": \"\"{WORDS}\"\"}}\""
        ),
    ] {
        assert_eq!(only(&text, false).about().title, WORDS, "{text}");
    }
}

#[test]
fn a_field_of_csv_stays_as_written() {
    for rules in [WORDS.to_owned(), format!("{WORDS}\n“{WORDS}")] {
        for keeps_rows in [false, true] {
            let text = format!("title,rules,puzzle\n\"{WORDS}\",\"{rules}\",{ZEROS}\n");
            assert_eq!(only(&text, keeps_rows).about().rules_text, rules);
        }
    }
    let text = format!("rules,puzzle\n“Big” sums – it’s all,{ZEROS}\n");
    assert_eq!(only(&text, false).about().rules_text, "“Big” sums – it’s all");
}

#[test]
fn curly_quotes_may_be_the_delimiters() {
    let text = format!("{{“title”: “It’s one, two”, “puzzle”: “{ZEROS}”}}");
    assert_eq!(only(&text, false).about().title, "It’s one, two");
    only(&format!("{{‘puzzle’: ‘{ZEROS}’}}"), false);
    let text = format!("“rules”,“puzzle”\n“It’s one,\ntwo”，“{ZEROS}”\n");
    assert_eq!(only(&text, false).about().rules_text, "It’s one,\ntwo");
}

#[test]
fn cells_inside_quotes_are_made_plain() {
    let typed = EXAMPLE.replace("...", "…").replace('8', "８");
    only(&format!(r#"{{"puzzle": "{typed}"}}"#), false);
    only(&format!(r#"{{"puzzle": {}}}"#, matrix(",", "\"–\"", ",")), false);
    only(&format!("grid = \"{typed}\""), false);
    for keeps_rows in [false, true] {
        only(&format!("id,puzzle\n1,\"{typed}\"\n"), keeps_rows);
    }
}
