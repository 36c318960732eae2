//! Puzzles as JSON objects: our own, which hold everything that a puzzle can, and other people's.

mod bulk;
pub mod kept;
mod keys;
mod laid_out;
mod named;
mod nested;
mod runs;
mod strict;
mod template;

pub use bulk::ObjectLines;
pub use kept::KeptObjects;
pub use keys::OUR_KEYS;
pub use laid_out::{LAYOUT_KEYS, is_layout_column, may_be_layout_column, solution_in};
pub use strict::parse_strictly;

use super::names::{Name, solution_of};
use crate::format::read::cells::{CellRow, Span, Symbol, assemble, quoted};
use crate::format::read::foreign::{fpuzzles, sudokumaker};
use crate::format::read::input::lookalike::plain;
use crate::format::read::{Found, refusals};
use crate::format::{ParseError, Record, progress};
use crate::puzzle::Syntax;
use serde_json::{Map, Value};
use std::collections::HashSet;

type Members = Map<String, Value>;

/// Why an object gave no record at all.
pub enum Miss {
    NotJson(ParseError),
    NoPuzzle(ParseError),
    CellObjects(ParseError),
    RepeatedKey(ParseError),
}

impl Miss {
    pub fn into_error(self) -> ParseError {
        let (Miss::NotJson(error)
        | Miss::NoPuzzle(error)
        | Miss::CellObjects(error)
        | Miss::RepeatedKey(error)) = self;
        error
    }
}

const NO_PUZZLE: &str = "the object has no puzzle, expected a key such as \"puzzle\"";

/// Reads the text of one object.
pub fn read(object: Span) -> Result<Vec<Found>, Miss> {
    let value = parse(object)?;
    let found = PuzzleFinder { line: object.line, ..PuzzleFinder::default() }.value(&value, false);
    if !found.is_empty() {
        Ok(found)
    } else if refusals::has_cell_objects(&value) {
        Err(Miss::CellObjects(ParseError::on(object.line, refusals::CELL_OBJECTS)))
    } else {
        Err(Miss::NoPuzzle(ParseError::on(object.line, NO_PUZZLE)))
    }
}

fn parse(object: Span) -> Result<Value, Miss> {
    // Python prints its dictionaries almost as JSON.
    let from_python = || {
        let words =
            [("'", "\""), ("None", "null"), ("NaN", "null"), ("True", "true"), ("False", "false")];
        words.iter().fold(object.text.to_owned(), |text, (python, json)| text.replace(python, json))
    };
    let error = match parse_strictly(object.text) {
        Ok(value) => return Ok(value),
        Err(error) if error.is_data() => error,
        Err(error) => {
            match parse_strictly(&strict::with_null_for_nan(object.text)).or_else(|error| {
                if error.is_data() { Err(error) } else { parse_strictly(&from_python()) }
            }) {
                Ok(value) => return Ok(value),
                Err(repeat) if repeat.is_data() => repeat,
                Err(_) => error,
            }
        }
    };
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause);
    let line = object.line + error.line().saturating_sub(1) as u64;
    let column = error.column() + if line == object.line { object.column - 1 } else { 0 };
    if error.is_data() {
        Err(Miss::RepeatedKey(ParseError::at(line, column, cause)))
    } else {
        Err(Miss::NotJson(ParseError::at(line, column, format!("bad JSON: {cause}"))))
    }
}

/// How likely a key is to hold the puzzle. One service calls it the `value`, which is too common a
/// word for anything to come after.
fn rank(key: &str) -> Option<usize> {
    Name::new(key).puzzle_rank().or((key == "value").then_some(usize::MAX))
}

/// A walk through one object. Parsed JSON keeps no places, so all that is in it shares its line.
#[derive(Clone, Copy, Default)]
struct PuzzleFinder<'a> {
    line: u64,
    /// The key that must hold the puzzle, in the outermost object.
    key: Option<&'a str>,
    /// Whether the walk has gone into a list, so that an object is one of several rows.
    is_in_list: bool,
}

impl PuzzleFinder<'_> {
    /// The puzzles in a value. Where its key says that it is one, any fault in it is reported.
    fn value(self, value: &Value, is_named: bool) -> Vec<Found> {
        match value {
            Value::Object(members) => self.object(value, members),
            Value::String(text) => {
                if let Some(found) = quoted::variant(self.span(text.trim())) {
                    return vec![found];
                }
                let is_meant =
                    || quoted::rows(self.span(text)).is_none_or(|rows| assemble::is_meant(&rows));
                let read = if is_named { quoted::read_named } else { quoted::read };
                let found = read(self.span(text), Syntax::Json);
                let mut found = found.filter(|_| is_named || is_meant()).unwrap_or_default();
                // Under any other key, a link is only where the puzzle came from.
                found.retain(|found| is_named || found.is_ok() || !text.contains("://"));
                found
            }
            Value::Array(items) if is_named && runs::is_chat(items) => {
                self.value(&runs::question(items).into(), true)
            }
            Value::Array(items) => match self.rows(value) {
                Some(rows) if is_named || assemble::is_meant(&rows) => match &rows[..] {
                    [row] => vec![row.read_flat(Syntax::Json)],
                    rows => assemble::all(rows, Syntax::Json),
                },
                _ => self.list(items, is_named),
            },
            _ => Vec::new(),
        }
    }

    /// Where most items of a list are puzzles, the others are bad records.
    fn list(self, items: &[Value], is_named: bool) -> Vec<Found> {
        let is_flat = |item: &Value| item.as_array().is_none_or(|cells| cells.len() >= 16);
        let inside = PuzzleFinder { is_in_list: true, ..self };
        let each: Vec<_> =
            items.iter().map(|item| inside.value(item, is_named && is_flat(item))).collect();
        let fruitful = each.iter().filter(|found| !found.is_empty()).count();
        if fruitful == 0 {
            return Vec::new();
        }
        let is_collection = is_named || fruitful * 2 >= items.len();
        let mut all = Vec::new();
        for (number, (item, found)) in (1..).zip(items.iter().zip(each)) {
            let in_item = |error: ParseError| {
                ParseError::on(self.line, format!("in item {number}, {}", error.cause))
            };
            if found.is_empty() && item.is_object() && is_collection {
                all.push(Err(in_item(ParseError::whole(NO_PUZZLE))));
            } else if found.is_empty() && is_named {
                all.push(Err(in_item(ParseError::whole("found no puzzle"))));
            }
            all.extend(found.into_iter().map(|found| found.map_err(in_item)));
        }
        all
    }

    fn object(self, value: &Value, members: &Members) -> Vec<Found> {
        if self.key.is_none() && sudokumaker::is_one(value) {
            return vec![sudokumaker::read(value, self.line)];
        } else if self.key.is_none() && fpuzzles::has_its_grid(value) {
            let found = fpuzzles::is_one(value).then(|| fpuzzles::read(value, self.line));
            return Vec::from_iter(found);
        }
        let ours = keys::ours(members);
        let with_ours = |found: Vec<Found>| {
            let with_ours = |record| keys::apply_ours(&ours, record);
            Vec::from_iter(found.into_iter().map(|found| found.and_then(with_ours)))
        };
        let named = self.laid_out_puzzle(members).or_else(|| {
            let (key, found) = self.named_puzzle(members)?;
            Some((HashSet::from([key]), with_ours(found)))
        });
        let (mut used, mut found) = match named {
            Some(named) => named,
            None if self.key.is_some() => return Vec::new(),
            None if fpuzzles::has_its_rules(value) => {
                return vec![fpuzzles::read(value, self.line)];
            }
            // Our own record of a bad row has that row, but no puzzle.
            None if members.contains_key("status") && members.contains_key("row") => {
                return Vec::new();
            }
            None => {
                let (used, found) = self.unnamed_puzzles(members);
                (used, with_ours(found))
            }
        };
        if found.is_empty() && fpuzzles::is_one(value) {
            return vec![fpuzzles::read(value, self.line)];
        }
        used.extend(ours.iter().map(|&(key, _)| key));
        used.insert("rules_text");
        used.extend(progress::attach(members, &mut found));
        if self.key.is_some() {
            // The user has chosen among the grids.
            let keys = members.keys().map(String::as_str);
            used.extend(keys.filter(|key| !Name::new(key).may_state_rule()));
        }
        keys::account_for_others(members, &used, &mut found);
        if let [Ok(record)] = &mut found[..] {
            // Beside a reply, the solution is the answer key, and no board that someone filled in.
            let is_in_words = || {
                let mut texts = used.iter().filter_map(|&key| members.get(key)?.as_str());
                texts.any(|text| text.contains(' ') && quoted::rows(self.span(text)).is_none())
            };
            if !(runs::has_reply(members) && (self.is_in_list || is_in_words())) {
                self.note_solution(members, record);
            }
            keys::note_about(members, record);
        }
        found
    }

    /// The members that may hold the puzzle, the likeliest first.
    fn named_members(self, members: &Members) -> impl Iterator<Item = (&str, &Value)> {
        let rank =
            |key: &str| self.key.map_or_else(|| rank(key), |named| (key == named).then_some(0));
        let mut named: Vec<_> =
            members.iter().filter_map(|(key, value)| Some((rank(key)?, &key[..], value))).collect();
        named.sort_by_key(|&(rank, ..)| rank);
        named.into_iter().map(|(_, key, value)| (key, value))
    }

    /// The puzzle of an object that states its layout, with the keys that say so.
    fn laid_out_puzzle(self, members: &Members) -> Option<(HashSet<&str>, Vec<Found>)> {
        let is_cells =
            |value: &Value| value.is_string() || value.is_array() && !value[0].is_object();
        let (key, cells) = self.named_members(members).find(|(_, value)| is_cells(value))?;
        let (layout, found) = PuzzleFinder { key: None, ..self }.laid_out(cells, members)?;
        Some((layout.iter().map(|&(key, _)| key).chain([key]).collect(), vec![found]))
    }

    /// The puzzle under the likeliest key that has one.
    fn named_puzzle(self, members: &Members) -> Option<(&str, Vec<Found>)> {
        let inside = PuzzleFinder { key: None, ..self };
        let read = |(key, value): (_, &Value)| {
            let square = self.rows(value).filter(|rows| rows.len() == rows[0].width());
            // With rules beside them, 16 rows of 16 are one grid whatever their digits are.
            let found = match square.filter(|_| !keys::ours(members).is_empty()) {
                Some(rows) => vec![assemble::grid(&rows, rows.len(), Syntax::Json)],
                None => inside.value(value, true),
            };
            (!found.is_empty()).then_some((key, found))
        };
        self.named_members(members).find_map(read)
    }

    /// The puzzles under any other keys but those of solutions and rules.
    fn unnamed_puzzles(self, members: &Members) -> (HashSet<&str>, Vec<Found>) {
        let mut used = HashSet::new();
        let mut all = Vec::new();
        let has_question = runs::has_question(members);
        for (key, value) in members.iter().filter(|(key, _)| rank(key).is_none()) {
            let name = Name::new(key);
            let is_rule = name.is_rule() && self.rows(value).is_some();
            let is_answer = name.is_solution() || runs::is_answer_key_name(key);
            let mut found =
                if is_answer || is_rule { Vec::new() } else { self.value(value, false) };
            if has_question && !value.is_object() {
                found.retain(|found| !found.as_ref().is_ok_and(|it| it.puzzle.givens().is_full()));
            }
            if !found.is_empty() {
                used.insert(&key[..]);
                all.extend(found);
            }
        }
        (used, all)
    }

    fn note_solution(self, members: &Members, record: &mut Record) {
        let Some(value) = members.get("solution").filter(|it| !it.is_null()) else { return };
        if !record.puzzle.layout().is_ordinary() {
            match laid_out::solution(members, &record.puzzle) {
                Ok(grid) => record.solution = Some(grid),
                Err(cause) => record.warnings.push(format!("the solution is not read: {cause}")),
            }
            return;
        }
        let found = PuzzleFinder { key: None, ..self }.value(value, true);
        record.solution = solution_of(record, &found);
    }

    /// The rows of a matrix, or the one row of a flat list.
    fn rows(self, value: &Value) -> Option<Vec<CellRow>> {
        let items = value.as_array().filter(|items| !items.is_empty())?;
        let row = |item: &Value| match item {
            Value::Array(cells) => self.row(cells),
            Value::String(text) => match &quoted::rows(self.span(text))?[..] {
                [row] => Some(row.clone()),
                _ => None,
            },
            _ => None,
        };
        let is_flat =
            |row: &CellRow| row.width() >= 16 && row.count(Symbol::is_bad) * 2 < row.width();
        let flat = || Some(vec![self.row(items).filter(is_flat)?]);
        items.iter().map(row).collect::<Option<_>>().or_else(flat)
    }

    fn row(self, cells: &[Value]) -> Option<CellRow> {
        let cell = |cell: &Value| {
            let symbol = match cell {
                Value::Array(_) | Value::Object(_) => return None,
                Value::String(text) => Symbol::of_word(plain(text).trim()),
                other => match other.as_u64().map(u32::try_from) {
                    Some(Ok(number)) => Symbol::Number(number),
                    _ => Symbol::of_word(&other.to_string()),
                },
            };
            Some(self.span("").token(symbol))
        };
        Some(CellRow::new(cells.iter().map(cell).collect::<Option<_>>()?, self.line))
    }

    fn span(self, text: &str) -> Span<'_> {
        Span::new(text, self.line)
    }
}
