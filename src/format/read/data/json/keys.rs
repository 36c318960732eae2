//! The members that stand beside a puzzle. Ours are applied. Of the others, plain data passes, and
//! whatever could be a rule or another puzzle gets doubt, a warning or a refusal.

use super::{LAYOUT_KEYS, Members};
use crate::format::read::Found;
use crate::format::read::cells::{Span, quoted};
use crate::format::read::data::names;
use crate::format::read::data::names::{MAX_NAMED_KEYS, Name};
use crate::format::read::foreign::fpuzzles;
use crate::format::stored::{Stored, StoredUnread};
use crate::format::{ParseError, Record};
use crate::grid::Cell;
use crate::prose::excerpt;
use crate::puzzle::{About, Puzzle, Syntax, Unread};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::HashSet;

/// A flat list with this many items could say something of each cell of a grid.
const MIN_CELLS: usize = 16;

pub const OUR_KEYS: [&str; 8] =
    ["block", "regions", "pencilmarks", "automata", "rules", "drawings", "fog", "unread"];

pub(super) type Member<'a> = (&'static str, &'a Value);

/// The members that are ours. `rules` may also be a sentence, and `regions` a line of labels.
pub(super) fn ours(members: &Members) -> Vec<Member<'_>> {
    let member = |key| Some((key, members.get(key)?));
    OUR_KEYS.into_iter().filter_map(member).filter(|&(key, value)| is_ours(key, value)).collect()
}

/// Whether some scalar under this key could change the puzzle, or be taken for a rule.
pub(super) fn may_bear_on_puzzle(key: &str) -> bool {
    OUR_KEYS.contains(&key)
        || LAYOUT_KEYS.contains(&key)
        || ["title", "author", "digit", "hole"].contains(&key)
        || Name::new(key).may_state_rule()
        || fpuzzles::is_rule_key(key)
}

fn is_ours(key: &str, value: &Value) -> bool {
    match (key, value) {
        (_, Value::Null) => false,
        ("block", _) => true,
        ("unread", _) => *value != false && !value.is_number(),
        ("fog", _) => value.is_object(),
        ("automata", _) => value.as_object().is_some_and(|all| all.values().any(Value::is_object)),
        ("drawings", Value::Array(items)) => items.iter().any(Value::is_object),
        ("rules", Value::Array(items)) => !items.iter().all(Value::is_string),
        _ => value.is_array(),
    }
}

pub(super) fn parse<T: DeserializeOwned>(key: &str, value: &Value) -> Result<T, String> {
    T::deserialize(value).map_err(|error| format!("in \"{key}\", {error}"))
}

pub(super) fn parse_each<T: DeserializeOwned>(key: &str, value: &Value) -> Result<Vec<T>, String> {
    let noun = key.trim_end_matches('s');
    let item = |(number, item)| {
        parse(key, item).map_err(|cause| format!("{cause} ({noun} {number} of the list)"))
    };
    (1..).zip(value.as_array().into_iter().flatten()).map(item).collect()
}

pub(super) fn apply_ours(ours: &[Member], record: Record) -> Found {
    if ours.is_empty() {
        return Ok(record);
    }
    let mut stored = Stored::from(&record.puzzle);
    if record.lacks_regions {
        stored.layout.regions = None;
    }
    let puzzle = with_members(stored, ours).map_err(|cause| ParseError::on(record.line, cause))?;
    Ok(Record { puzzle, lacks_regions: false, ..record })
}

/// The puzzle that is stored so far, with these members as well.
pub(super) fn with_members(mut stored: Stored, ours: &[Member]) -> Result<Puzzle, String> {
    let mut unread: Option<StoredUnread> = None;
    for &(key, value) in ours {
        match key {
            "block" => stored.layout.block = parse(key, value)?,
            "regions" => stored.layout.regions = parse(key, value)?,
            "pencilmarks" => stored.pencilmarks = parse(key, value)?,
            "automata" => {
                for (name, table) in value.as_object().into_iter().flatten() {
                    let named = |cause| format!("{cause} (the automaton {})", excerpt(name));
                    stored.automata.insert(name.clone(), parse(key, table).map_err(named)?);
                }
            }
            "drawings" => stored.drawings.extend(parse_each(key, value)?),
            "fog" => stored.fog = parse(key, value)?,
            "unread" => unread = parse(key, value)?,
            _ => stored.rules.extend(parse_each(key, value)?),
        }
    }
    let puzzle = Puzzle::try_from(stored).map_err(|error| error.to_string())?;
    let Some(unread) = unread else { return Ok(puzzle) };
    let unread = unread.under(puzzle.rules()).map_err(|error| error.to_string())?;
    Ok(puzzle.with_further_unread(unread))
}

/// Keeps the title, the author and the rules text, unless the puzzle brought its own.
pub(super) fn note_about(members: &Members, record: &mut Record) {
    let own = record.puzzle.about();
    let text = |own: &str, key| {
        let stated = members.get(key).and_then(Value::as_str).filter(|_| own.is_empty());
        stated.unwrap_or(own).to_owned()
    };
    let about = About::new(
        &text(&own.title, "title"),
        &text(&own.author, "author"),
        &text(&own.rules_text, "rules_text"),
    );
    if about != *own {
        record.puzzle = record.puzzle.clone().with_about(about);
    }
}

/// What a member that was not used could be, from the least trouble to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Concern {
    AnotherPuzzle,
    MayBeRule,
    /// With an example of the right form.
    Misstated(&'static str),
    Rule,
}

/// Doubts, warns of or refuses the puzzles of an object for each of its members that was not used.
pub(super) fn account_for_others(members: &Members, used: &HashSet<&str>, found: &mut [Found]) {
    // What our commands add to a record describes the answer.
    let is_answer = members.contains_key("status") && members.contains_key("solution");
    let is_our_json = members.contains_key("puzzle");
    let is_unused = |key: &str| !used.contains(key) || key == "rules_text" && !is_our_json;
    let unused = members.iter().filter(|(key, _)| is_unused(key));
    let unused = Vec::from_iter(unused.filter(|(key, _)| !is_answer || Name::new(key).is_rule()));

    // A row of a data set is in doubt for its lists of rules. In a file that someone wrote for us,
    // such a list is a slip, which is refused.
    let is_from_a_row = |key: &String| key == "unread" || Name::new(key).is_solution();
    let is_written_for_us = is_our_json && !members.keys().any(is_from_a_row);
    let mut fields = Vec::new();
    let mut concerns = Vec::new();
    for (key, value) in unused {
        let others = gather_rules(key, value, is_written_for_us, &mut fields);
        concerns.extend(others.map(|concern| (concern, key)));
    }
    if !fields.is_empty() {
        for record in found.iter_mut().flatten() {
            names::unread_in_row(record, "key", fields.iter().map(|(key, text)| (*key, &**text)));
        }
    }
    // The solution in our own answer is that of the typed rules, and not the source's.
    if let [Ok(record)] = found
        && record.puzzle.unread().is_some()
        && !(is_answer && members.contains_key("unread"))
    {
        let texts = Vec::from_iter(members.iter().map(|(key, value)| (&key[..], text_of(value))));
        let solution =
            names::solution_in_row(record, texts.iter().map(|(key, text)| (*key, &**text)));
        record.puzzle =
            record.puzzle.clone().with_further_unread(Unread::new(Vec::new(), solution));
    }

    concerns.sort_by_key(|&(concern, _)| Reverse(concern));
    for (concern, key) in concerns.into_iter().take(MAX_NAMED_KEYS) {
        let key = excerpt(key);
        let message = match concern {
            Concern::AnotherPuzzle => {
                format!("the key {key} holds another grid, which is not read")
            }
            Concern::MayBeRule => format!("the key {key} may hold a rule, which is not applied"),
            Concern::Misstated(example) => {
                format!("the key {key} would not be applied; write it like {example}")
            }
            Concern::Rule => format!(
                "the key {key} seems to hold rules, which would not be applied; \
                 write them under \"rules\", or delete it"
            ),
        };
        for slot in found.iter_mut() {
            match slot {
                Ok(record) if concern > Concern::MayBeRule => {
                    *slot = Err(ParseError::on(record.line, &message))
                }
                Ok(record) => record.warnings.push(message.clone()),
                Err(_) => {}
            }
        }
    }
}

/// A member's name, and its value as text.
type MemberText<'a> = (&'a str, Cow<'a, str>);

/// A list of strings is lines of text.
fn text_of(value: &Value) -> Cow<'_, str> {
    match value {
        Value::String(text) => text.into(),
        Value::Array(items) if items.iter().all(Value::is_string) => {
            Vec::from_iter(items.iter().map(text_of)).join("\n").into()
        }
        other => other.to_string().into(),
    }
}

fn is_nested(item: &Value) -> bool {
    item.is_array() || item.is_object()
}

/// Adds the members, at any depth, whose names and values speak of rules. Returns the worst concern
/// about the rest.
fn gather_rules<'a>(
    key: &'a str,
    value: &'a Value,
    refuses_lists: bool,
    fields: &mut Vec<MemberText<'a>>,
) -> Option<Concern> {
    let name = Name::new(key);
    if name.is_plain_data() {
        return None;
    } else if let Value::Object(members) = value {
        let inner = members.iter().filter(|(key, value)| !is_ours_within_a_row(key, value));
        let inner =
            inner.filter_map(|(key, value)| gather_rules(key, value, refuses_lists, fields));
        let worst = inner.max();
        let is_set = |value: &Value| !value.is_null() && *value != false && *value != 0;
        if name.is_rule() && members.values().any(is_set) {
            fields.push((key, text_of(value)));
        }
        return worst;
    }
    let concern = concern(key, value);
    let is_slip = concern == Some(Concern::Rule) && refuses_lists && !name.is_drawings();
    if !is_slip && name.may_state_rule() && name.states_rule(&text_of(value)) {
        fields.push((key, text_of(value)));
        return None;
    }
    concern
}

/// Our answers repeat the row that they came from.
fn is_ours_within_a_row(key: &str, value: &Value) -> bool {
    ["rules_text", "fog", "unread"].contains(&key) && !value.is_boolean()
}

/// What a member could be, by the look of its value.
fn concern(key: &str, value: &Value) -> Option<Concern> {
    if let Some(misstated) = misstated_layout(key, value) {
        return Some(misstated);
    }
    let is_rule = Name::new(key).is_rule() || fpuzzles::is_rule_key(key);
    let may_be_rule = |may_be: bool| may_be.then_some(Concern::MayBeRule);
    match value {
        Value::Bool(true) => may_be_rule(is_rule),
        Value::String(text) => is_open_puzzle(text).then_some(Concern::AnotherPuzzle),
        Value::Array(items) if items.is_empty() => None,
        Value::Array(items) if is_rule && items.iter().any(is_nested) => Some(Concern::Rule),
        Value::Array(items) => {
            let names_cells = |text: &str| text.parse::<Cell>().is_ok() || is_open_puzzle(text);
            let is_telling =
                |item: &Value| is_nested(item) || item.as_str().is_some_and(names_cells);
            let could_cover_grid = items.len() >= MIN_CELLS;
            may_be_rule(
                fpuzzles::is_rule_key(key) || could_cover_grid || items.iter().any(is_telling),
            )
        }
        _ => None,
    }
}

/// A member of ours that someone has written in another way. Without it, a 0 or a hole would pass
/// for a blank.
fn misstated_layout(key: &str, value: &Value) -> Option<Concern> {
    let text = value.as_str().unwrap_or_default();
    let items = value.as_array().map_or(&[][..], Vec::as_slice);
    match key {
        "digit" | "digits" => {
            let starts_at_zero = (value[0] == 0 || value[0] == "0") && value[1] != 0
                || ["0-", "0..", "0 to", "012"].iter().any(|start| text.starts_with(start));
            // A longer one may be the cells of a grid.
            let is_short = items.len().max(text.len()) < MIN_CELLS;
            (starts_at_zero && is_short).then_some(Concern::Misstated(r#""digits": [0, 8]"#))
        }
        "hole" | "holes" => {
            let names_cells = text.split([' ', ',']).any(|word| word.parse::<Cell>().is_ok());
            names_cells.then_some(Concern::Misstated(r#""holes": ["r1c1", "r5c5"]"#))
        }
        _ => None,
    }
}

pub(super) fn is_open_puzzle(text: &str) -> bool {
    let found = quoted::read(Span::new(text, 0), Syntax::Json).unwrap_or_default();
    // A link beside a puzzle is where it came from.
    !text.contains("://") && found.iter().flatten().any(|record| !record.puzzle.givens().is_full())
}
