//! Objects as the rows of a table.

use super::{Miss, PuzzleFinder, parse};
use crate::format::ParseError;
use crate::format::read::Found;
use crate::format::read::cells::Span;
use crate::format::read::data::names;
use crate::format::read::output::Output;
use crate::format::table::members::RawMembers;
use crate::format::table::{Header, Row};
use crate::prose::excerpt;
use crate::puzzle::Syntax;
use serde_json::Value;
use serde_json::value::RawValue;
use std::sync::Arc;

/// What the objects of one text share.
#[derive(Default)]
pub struct KeptObjects {
    header: Option<Arc<Header>>,
    /// Whether the last object was only a wrapper of rows, which have been kept in its place.
    was_wrapper: bool,
}

/// Reads an object, from the key that the options name if they do.
pub fn read(object: Span, output: &mut Output) -> Result<Vec<Found>, Miss> {
    output.objects.was_wrapper = false;
    match read_row(object, output) {
        Err(Miss::NoPuzzle(_)) if read_wrapped_rows(object, output) => Ok(Vec::new()),
        // Among a program's statements too, this is a bad record, and is not passed over.
        Err(Miss::RepeatedKey(error)) => Ok(vec![Err(error)]),
        result => result,
    }
}

/// Reads and keeps the rows of the one list, in the object, whose items have the keys that the
/// options name. Tells whether there is such a list.
fn read_wrapped_rows(object: Span, output: &mut Output) -> bool {
    let options = &output.options;
    let Some(key) = options.column.as_ref().or(options.answer_column.as_ref()) else {
        return false;
    };
    let Ok(RawMembers(members)) = serde_json::from_str(object.text) else { return false };
    let has_key = |row: &&RawValue| {
        serde_json::from_str(row.get())
            .is_ok_and(|RawMembers(members)| members.iter().any(|(name, _)| name == key))
    };
    let lists = members.iter().flat_map(|(_, value)| serde_json::from_str(value.get()));
    let lists = Vec::from_iter(lists.filter(|rows: &Vec<&RawValue>| rows.iter().any(has_key)));
    let [rows] = &lists[..] else { return false };

    let mut line = object.line;
    let mut counted = 0;
    for text in rows.iter().map(|row| row.get()) {
        let start = text.as_ptr().addr() - object.text.as_ptr().addr();
        line += object.text[counted..start].matches('\n').count() as u64;
        counted = start;
        let row = Span::new(text, line);
        let found = read_row(row, output).unwrap_or_else(|miss| vec![Err(miss.into_error())]);
        output.extend(found);
        keep_text(text, output);
    }
    output.objects.was_wrapper = true;
    true
}

fn read_row(object: Span, output: &Output) -> Result<Vec<Found>, Miss> {
    let key = output.options.column.as_deref();
    let answer = output.options.answer_column.as_deref();
    if key.is_none() && answer.is_none() {
        return super::read(object);
    }
    let mut value = parse(object)?;
    let fault = |cause| Miss::NoPuzzle(ParseError::on(object.line, cause));
    let Value::Object(members) = &mut value else { return super::read(object) };
    if let Some(name) = key.into_iter().chain(answer).find(|&name| !members.contains_key(name)) {
        return Err(fault(names::missing("key", name, members.keys())));
    }
    // An answer may be anything, and is no part of the puzzle.
    members.retain(|name, _| Some(&name[..]) != answer || answer == key);
    let found = PuzzleFinder { line: object.line, key, is_in_list: false }.value(&value, false);
    let place = key.map_or("the object".into(), |key| format!("the key {}", excerpt(key)));
    match found.len() {
        0 => Err(fault(format!("{place} holds no puzzle"))),
        1 => Ok(found),
        count => Err(fault(format!("{place} holds {count} puzzles, expected one"))),
    }
}

/// Keeps the object as the row of the last record.
pub fn keep(object: Span, output: &mut Output) {
    if output.objects.was_wrapper {
        return;
    }
    if !keep_text(object.text, output) {
        // Python writes NaN for a missing number.
        keep_text(&object.text.replace(": NaN", ": null").replace(":NaN", ":null"), output);
    }
}

fn keep_text(text: &str, output: &mut Output) -> bool {
    let Ok(RawMembers(members)) = serde_json::from_str(text) else { return false };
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
    let has_grid = header.names.iter().any(|name| name == "grid");
    if output.syntax != Some(Syntax::FPuzzles) || output.options.column.is_some() || !has_grid {
        output.keep(Row { header: &header, text: text.as_bytes(), is_even: true });
    }
    output.objects.header = Some(header);
    true
}
