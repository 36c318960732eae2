//! Objects as the rows of a table.

use super::nested::{self, RowList};
use super::{Miss, named, parse, strict};
use crate::format::read::Found;
use crate::format::read::cells::Span;
use crate::format::read::output::Output;
use crate::format::table::members::RawMembers;
use crate::format::table::{Header, Row, path};
use crate::format::{ParseError, ReadOptions};
use crate::puzzle::Syntax;
use serde::de::IgnoredAny;
use std::borrow::Cow;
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
    let names_a_column = output.options.names_a_column();
    match if names_a_column { read_by_name(object, output) } else { super::read(object) } {
        // Among a program's statements too, this is a bad record, and is not passed over.
        Err(Miss::RepeatedKey(error)) => Ok(vec![Err(error)]),
        result => result,
    }
}

/// The object is one row, or holds a list of them. Rows with a puzzle and an answer are looked for
/// first, and then those with only a puzzle.
fn read_by_name(object: Span, output: &mut Output) -> Result<Vec<Found>, Miss> {
    let text = as_json(object)?;
    let object = Span { text: &text, ..object };
    let options = output.options.clone();
    let named = Vec::from_iter(options.named_columns().map(String::as_str));
    let needed = options.column.iter().chain(&options.answer_column).count();
    let as_row = || named::read(object, "", &options).map(|found| vec![found]);
    for wanted in (1..=needed).rev().map(|count| &named[..count]) {
        if wanted.iter().all(|name| path::find(&text, "", name).is_some()) {
            match as_row() {
                Err(Miss::NoPuzzle(_)) => {}
                result => return result,
            }
        }
        match nested::find(&text, wanted, &named) {
            Ok(lists) if lists.is_empty() => continue,
            Ok(lists) => read_lists(object, &lists, output),
            Err(cause) => output.pass_over(ParseError::on(object.line, cause)),
        }
        output.objects.was_wrapper = true;
        return Ok(Vec::new());
    }
    as_row()
}

fn read_lists(object: Span, lists: &[RowList], output: &mut Output) {
    let mut line = object.line;
    let mut counted = 0;
    for list in lists {
        for item in &list.items {
            let start = item.as_ptr().addr() - object.text.as_ptr().addr();
            line += object.text[counted..start].matches('\n').count() as u64;
            counted = start;
            let row = list.row(item);
            let found = named::read(Span::new(&row, line), &list.path, &output.options);
            output.push(found.unwrap_or_else(|miss| Err(miss.into_error())));
            keep_text(&row, &list.path, output);
        }
    }
}

/// The object's text, mended if Python wrote it.
fn as_json(object: Span<'_>) -> Result<Cow<'_, str>, Miss> {
    let is_json = |text: &str| serde_json::from_str::<IgnoredAny>(text).is_ok();
    if is_json(object.text) {
        return Ok(object.text.into());
    }
    let finite = strict::with_null_for_nan(object.text);
    Ok(if is_json(&finite) { finite } else { parse(object)?.to_string() }.into())
}

/// Keeps the object as the row of the last record.
pub fn keep(object: Span, output: &mut Output) {
    if output.objects.was_wrapper || keep_text(object.text, "", output) {
        return;
    }
    let is_kept = keep_text(&strict::with_null_for_nan(object.text), "", output);
    if !is_kept
        && output.options.names_a_column()
        && let Ok(text) = as_json(object)
    {
        keep_text(&text, "", output);
    }
}

fn keep_text(text: &str, list: &str, output: &mut Output) -> bool {
    let Ok(RawMembers(members)) = serde_json::from_str(text) else { return false };
    let names = Vec::from_iter(members.into_iter().map(|(name, _)| name));
    let last = output.objects.header.take().filter(|last| last.names == names && last.list == list);
    let header = last.unwrap_or_else(|| header(names, list, &output.options));
    // f-puzzles has a `grid`, but its other members are all part of the puzzle.
    let has_grid = header.names.iter().any(|name| name == "grid");
    if output.syntax != Some(Syntax::FPuzzles) || output.options.column.is_some() || !has_grid {
        output.keep(Row { header: &header, text: text.as_bytes(), is_even: true, values: &[] });
    }
    output.objects.header = Some(header);
    true
}

/// The header of objects with these keys, in the list with this path.
pub(super) fn header(names: Vec<String>, list: &str, options: &ReadOptions) -> Arc<Header> {
    let rank = |name: &String| match &options.column {
        Some(key) => [name, &path::join(list, name)].into_iter().position(|name| name == key),
        None => super::rank(name),
    };
    let ranked = names.iter().zip(0..).filter_map(|(name, at)| Some((rank(name)?, at)));
    let puzzle = ranked.min().map_or(names.len()..names.len(), |(_, at)| at..at + 1);
    Arc::new(Header { list: list.into(), ..Header::new(names, puzzle) })
}
