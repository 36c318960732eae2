//! Saves a puzzle, and replaces a file only if nothing but its puzzle would be lost.

use crate::cli::system::files;
use anyhow::bail;
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde_json::Value;
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use sudoku_sat::{Form, Puzzle, Reader, Record};

/// Far more than any one puzzle takes.
const MAX_BYTES_REPLACED: u64 = 16 << 20;
/// What lays a puzzle out or marks its blanks, and so says nothing of its own.
const LAYOUT: &str = "[](){},;:\"'|!+-._*·0X";

/// Saves a puzzle that was loaded as `original`, in a form that holds all of it.
pub fn puzzle(path: &Path, puzzle: &Puzzle, original: &Record) -> anyhow::Result<()> {
    files::check_output(path)?;
    if let Some(loss) = loss_in_replacing(path)? {
        bail!("will not replace {}: {loss}; save under another name", path.display());
    }
    let wanted = match path.extension().and_then(|extension| extension.to_str()) {
        Some("pl") => Form::Term,
        Some("json") => Form::Json,
        Some("sdm") => Form::Line,
        _ => Form::answering(original.syntax),
    };
    let mut texts =
        [wanted, Form::Grid].into_iter().map(|form| original.write_puzzle(puzzle, form));
    let json = puzzle.to_json();
    // Equal puzzles may still differ in their drawings, and in what was not read.
    let is_whole = |back: Puzzle| back.with_about(puzzle.about().clone()).to_json() == json;
    let text =
        texts.find(|text| text.parse().is_ok_and(is_whole)).unwrap_or_else(|| format!("{json}\n"));
    files::write(path, |file| Ok(file.write_all(text.as_bytes())?))
}

fn loss_in_replacing(path: &Path) -> anyhow::Result<Option<&'static str>> {
    if !path.exists() {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    let read = |file| DecodeReaderBytesBuilder::new().strip_bom(true).build(file);
    match File::open(path) {
        Ok(file) => read(file).take(MAX_BYTES_REPLACED).read_to_end(&mut bytes)?,
        Err(_) => return Ok(Some("it cannot be read")),
    };
    let text = String::from_utf8_lossy(&bytes);
    let mut records = Reader::new(text.as_bytes());
    Ok(match (records.next(), records.next()) {
        _ if bytes.len() as u64 == MAX_BYTES_REPLACED => Some("it is too large to be one puzzle"),
        _ if text.trim().is_empty() => None,
        (Some(Ok(record)), None) if holds_only(&record, &text) => None,
        (Some(Ok(_)), None) => Some("it holds more than the puzzle, such as a title or a program"),
        (Some(Ok(_)), Some(_)) => Some("it holds a collection"),
        _ => Some("it does not hold a puzzle"),
    })
}

/// Whether the text says just what we would write for its puzzle, whatever the layout. Asking
/// that, and not what a reader has skipped, keeps this safe for any form that a reader knows.
fn holds_only(record: &Record, text: &str) -> bool {
    let ours = |form| record.write_puzzle(&record.puzzle, form);
    let is_bare = |text: &str| {
        [Form::Line, Form::Grid].iter().any(|&form| substance(text) == substance(&ours(form)))
    };
    let (Ok(Value::Object(members)), Ok(Value::Object(our_members))) =
        (serde_json::from_str(text), serde_json::from_str(&ours(Form::Json)))
    else {
        return is_bare(text);
    };
    members.iter().all(|(name, value)| {
        our_members.get(name) == Some(value) || name == "puzzle" && is_bare(&value.to_string())
    })
}

fn substance(text: &str) -> String {
    let is_layout = |c: char| c.is_whitespace() || LAYOUT.contains(c) || matches!(c, '─'..='╿');
    text.to_uppercase().replace(is_layout, "")
}
