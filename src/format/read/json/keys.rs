//! The members that stand beside a puzzle. Ours are applied. Of the others, plain data passes, and
//! whatever could be a rule or another puzzle gets a warning or a refusal.

use super::Members;
use crate::format::read::cells::Span;
use crate::format::read::names::Name;
use crate::format::read::{Found, fpuzzles, quoted};
use crate::format::stored::Stored;
use crate::format::{ParseError, Record, Syntax};
use crate::prose::excerpt;
use crate::puzzle::Cell;
use crate::rules::{About, Puzzle};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::cmp::Reverse;
use std::collections::HashSet;

/// A flat list with this many items could say something of each cell of a grid.
const MIN_CELLS: usize = 16;
/// The worst few keys are enough to show that an object is not understood.
const MAX_NAMED_KEYS: usize = 8;

pub(in crate::format) const OUR_KEYS: [&str; 4] = ["block", "regions", "pencilmarks", "rules"];

/// The members that are ours. `rules` may also be a sentence, and `regions` a line of labels.
pub(super) fn ours(members: &Members) -> Vec<(&'static str, &Value)> {
    let is_ours = |&(key, value): &(&str, &Value)| match value {
        Value::Array(items) if key == "rules" => !items.iter().all(Value::is_string),
        Value::Array(_) => true,
        _ => key == "block" && !value.is_null(),
    };
    let member = |key| Some((key, members.get(key)?));
    OUR_KEYS.into_iter().filter_map(member).filter(is_ours).collect()
}

pub(super) fn apply_ours(ours: &[(&str, &Value)], record: Record) -> Found {
    fn parse<T: DeserializeOwned>(key: &str, value: &Value) -> Result<T, String> {
        T::deserialize(value).map_err(|error| format!("in \"{key}\", {error}"))
    }
    if ours.is_empty() {
        return Ok(record);
    }
    let fault = |cause: String| ParseError::on(record.line, cause);
    let mut stored = Stored::from(&record.puzzle);
    if record.lacks_regions {
        stored.regions = None;
    }
    for &(key, value) in ours {
        match key {
            "block" => stored.block = parse(key, value).map_err(fault)?,
            "regions" => stored.regions = parse(key, value).map_err(fault)?,
            "pencilmarks" => stored.pencilmarks = parse(key, value).map_err(fault)?,
            _ => {
                for (number, rule) in (1..).zip(parse::<Vec<Value>>(key, value).map_err(fault)?) {
                    let numbered = |cause| fault(format!("{cause} (rule {number} of the list)"));
                    stored.rules.push(parse(key, &rule).map_err(numbered)?);
                }
            }
        }
    }
    let puzzle = Puzzle::try_from(stored).map_err(|error| fault(error.to_string()))?;
    Ok(Record { puzzle, lacks_regions: false, ..record })
}

/// Keeps the title, the author and the rules text, unless the puzzle brought its own.
pub(super) fn note_about(members: &Members, record: &mut Record) {
    let text = |key| members.get(key).and_then(Value::as_str).unwrap_or_default();
    let about = About::new(text("title"), text("author"), text("rules_text"));
    if about != About::default() && *record.puzzle.about() == About::default() {
        record.puzzle = record.puzzle.clone().with_about(about);
    }
}

/// What a member that was not used could be, from the least trouble to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Concern {
    AnotherPuzzle,
    MayBeRule,
    Rule,
}

/// Warns of, or refuses, the puzzles of an object for each of its members that was not used.
pub(super) fn account_for_others(members: &Members, used: &HashSet<&str>, found: &mut [Found]) {
    // What our commands add to a record describes the answer.
    let is_answer = members.contains_key("status") && members.contains_key("solution");
    let unused = members.iter().filter(|(key, _)| !used.contains(&key[..]));
    let unused = unused.filter(|(key, _)| !is_answer || Name::new(key).is_rule());
    let mut concerns: Vec<_> =
        unused.filter_map(|(key, value)| Some((concern(key, value)?, key))).collect();
    concerns.sort_by_key(|&(concern, _)| Reverse(concern));
    for (concern, key) in concerns.into_iter().take(MAX_NAMED_KEYS) {
        let key = excerpt(key);
        for slot in found.iter_mut() {
            let Ok(record) = slot else { continue };
            match concern {
                Concern::AnotherPuzzle => {
                    record
                        .warnings
                        .push(format!("the key {key} holds another grid, which is not read"));
                }
                Concern::MayBeRule => {
                    record
                        .warnings
                        .push(format!("the key {key} may hold a rule, which is not applied"));
                }
                Concern::Rule => {
                    let cause = format!(
                        "the key {key} seems to hold rules, which would not be applied; \
                         write them under \"rules\", or delete it"
                    );
                    *slot = Err(ParseError::on(record.line, cause));
                }
            }
        }
    }
}

fn concern(key: &str, value: &Value) -> Option<Concern> {
    let name = Name::new(key);
    let is_nested = |item: &Value| item.is_array() || item.is_object();
    let is_rule = name.is_rule() || fpuzzles::is_rule_key(key);
    let may_be_rule = |may_be: bool| may_be.then_some(Concern::MayBeRule);
    match value {
        _ if name.is_plain_data() => None,
        Value::Null | Value::Bool(false) => None,
        Value::Bool(true) => may_be_rule(is_rule),
        Value::Number(number) => may_be_rule(name.states_rule(&number.to_string())),
        Value::String(text) if name.states_rule(text) => Some(Concern::MayBeRule),
        Value::String(text) => is_open_puzzle(text).then_some(Concern::AnotherPuzzle),
        Value::Array(items) if items.is_empty() => None,
        Value::Array(items) if is_rule && items.iter().any(is_nested) => Some(Concern::Rule),
        Value::Array(items) => {
            let is_telling = |item: &Value| {
                is_nested(item)
                    || item
                        .as_str()
                        .is_some_and(|text| text.parse::<Cell>().is_ok() || is_open_puzzle(text))
            };
            may_be_rule(is_rule || items.len() >= MIN_CELLS || items.iter().any(is_telling))
        }
        Value::Object(members) => {
            let inner = members.iter().filter_map(|(key, value)| concern(key, value)).max();
            inner.max(may_be_rule(is_rule && !members.is_empty()))
        }
    }
}

fn is_open_puzzle(text: &str) -> bool {
    let found = quoted::read(Span { text, line: 0, column: 1 }, Syntax::Json).unwrap_or_default();
    // A link beside a puzzle is where it came from.
    !text.contains("://") && found.iter().flatten().any(|record| !record.puzzle.givens().is_full())
}
