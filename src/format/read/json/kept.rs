//! Objects as the rows of a table.

use super::{Miss, PuzzleFinder, parse};
use crate::format::read::cells::Span;
use crate::format::read::output::Output;
use crate::format::read::{Found, ParseError, names};
use crate::format::table::members::Members;
use crate::format::table::{Header, Row};
use crate::prose::excerpt;
use serde_json::Value;
use std::sync::Arc;

/// What the objects of one text share.
#[derive(Default)]
pub(in crate::format::read) struct KeptObjects {
    /// The line being read, if look-alike characters in it were made plain.
    pub as_written: Option<String>,
    header: Option<Arc<Header>>,
}

/// Reads an object, from the key that the options name if they do.
pub(in crate::format::read) fn read(object: Span, output: &Output) -> Result<Vec<Found>, Miss> {
    let (key, answer) = (output.options.column.as_deref(), output.options.answer_column.as_deref());
    if key.is_none() && answer.is_none() {
        return super::read(object);
    }
    let mut value = parse(object).map_err(Miss::NotJson)?;
    let fault = |cause| Miss::NoPuzzle(ParseError::on(object.line, cause));
    let Value::Object(members) = &mut value else { return super::read(object) };
    if let Some(name) = key.into_iter().chain(answer).find(|&name| !members.contains_key(name)) {
        return Err(fault(names::missing("key", name, members.keys())));
    }
    // An answer may be anything, and is no part of the puzzle.
    members.retain(|name, _| Some(&name[..]) != answer || answer == key);
    let found = PuzzleFinder { line: object.line, key }.value(&value, false);
    let place = key.map_or("the object".into(), |key| format!("the key {}", excerpt(key)));
    match found.len() {
        0 => Err(fault(format!("{place} holds no puzzle"))),
        1 => Ok(found),
        count => Err(fault(format!("{place} holds {count} puzzles, expected one"))),
    }
}

/// Keeps the object as the row of the last record.
pub(in crate::format::read) fn keep(object: Span, output: &mut Output) {
    let as_written = output.objects.as_written.take();
    // Python writes NaN for a missing number.
    let without_nan = || object.text.replace(": NaN", ": null").replace(":NaN", ":null");
    let _ = as_written.is_some_and(|text| keep_text(&text, output))
        || keep_text(object.text, output)
        || keep_text(&without_nan(), output);
}

fn keep_text(text: &str, output: &mut Output) -> bool {
    let Ok(Members(members)) = serde_json::from_str(text) else { return false };
    let names = Vec::from_iter(members.into_iter().map(|(name, _)| name));
    let header = output.objects.header.take().filter(|last| last.names == names);
    let header = header.unwrap_or_else(|| {
        let rank = |name: &String| match &output.options.column {
            Some(key) => (name == key).then_some(0),
            None => super::rank(name),
        };
        let ranked = names.iter().zip(0..).filter_map(|(name, at)| Some((rank(name)?, at)));
        let puzzle = ranked.min().map_or(names.len()..names.len(), |(_, at)| at..at + 1);
        Arc::new(Header { names, puzzle, csv: None })
    });
    // f-puzzles has a `grid`, but its other members are all part of the puzzle.
    if !output.ends_with_fpuzzles() || output.options.column.is_some() || !has_grid(&header) {
        output.keep(Row { header: &header, text: text.as_bytes(), is_even: true });
    }
    output.objects.header = Some(header);
    true
}

fn has_grid(header: &Header) -> bool {
    header.names.iter().any(|name| name == "grid")
}
