//! One object, whose puzzle and other fields are under names that the options give.

use super::{Members, Miss, PuzzleFinder, parse};
use crate::format::read::Found;
use crate::format::read::cells::Span;
use crate::format::read::data::names;
use crate::format::table::path;
use crate::format::{ParseError, ReadOptions};
use serde_json::Value;

/// The one record of an object that stands in the list with this path, which may be empty.
pub fn read(object: Span, list: &str, options: &ReadOptions) -> Result<Found, Miss> {
    let fault = |cause| Miss::NoPuzzle(ParseError::on(object.line, cause));
    let mut value = parse(object)?;
    let Value::Object(members) = &value else {
        return Err(fault("the row is not an object".into()));
    };
    let steps = |name: &str| Some(path::find(object.text, list, name)?.steps);
    let missing = |name: &str| names::missing("key", name, names_in(members, "").into_iter());
    let column = options.column.as_deref();
    let to_puzzle =
        column.map(|name| steps(name).ok_or_else(|| fault(missing(name)))).transpose()?;
    // A run has rows whose request failed, and their puzzles still count.
    let others = options.answer_column.iter().chain(&options.other_columns);
    let warnings =
        Vec::from_iter(others.filter(|name| steps(name).is_none()).map(|it| missing(it)));

    // An answer may be anything, and is no part of the puzzle.
    let to_answer = options.answer_column.as_deref().and_then(steps);
    if let Some(steps) = to_answer.filter(|steps| Some(steps) != to_puzzle.as_ref()) {
        remove(&mut value, &steps);
    }
    let key = to_puzzle.as_ref().and_then(|steps| hoist(&mut value, steps));
    let mut found = PuzzleFinder { line: object.line, key, is_in_list: false }.value(&value, false);
    let place =
        || column.map_or("the object".into(), |key| format!("the key {}", names::in_quotes(key)));
    let cause = match (found.len(), found.pop()) {
        (1, Some(mut only)) => {
            only.iter_mut().for_each(|record| record.warnings.extend_from_slice(&warnings));
            return Ok(only);
        }
        _ if column.is_none() && !warnings.is_empty() => warnings.join("; "),
        (0, _) => format!("{} holds no puzzle", place()),
        (count, _) => format!("{} holds {count} puzzles, expected one", place()),
    };
    Err(fault(cause))
}

fn child<'a>(value: &'a mut Value, step: &str) -> Option<&'a mut Value> {
    match value {
        Value::Array(items) => items.get_mut(step.parse::<usize>().ok()?),
        other => other.get_mut(step),
    }
}

fn remove(value: &mut Value, steps: &[String]) -> Option<Value> {
    let (last, way) = steps.split_last()?;
    match way.iter().try_fold(value, |value, step| child(value, step))? {
        Value::Object(members) => members.remove(last),
        list => child(list, last).map(Value::take),
    }
}

/// Makes members of the object out of what the steps lead to and all that stands beside the way,
/// since a rule may be at any level. Returns the key that the target then has.
fn hoist<'a>(object: &mut Value, steps: &'a [String]) -> Option<&'a str> {
    let members = object.as_object_mut()?;
    let (first, rest) = steps.split_first()?;
    let mut current = members.remove(first)?;
    let mut key = first;
    for step in rest {
        let next = remove(&mut current, std::slice::from_ref(step)).unwrap_or_default();
        if let Value::Object(beside) = current {
            members.extend(beside.into_iter().filter(|(_, value)| !value.is_null()));
            key = step;
        }
        current = next;
    }
    members.insert(key.clone(), current);
    Some(key)
}

/// The dotted names that could be asked for. The first object of a list stands for the rest, and
/// has no index if they could be rows.
fn names_in(members: &Members, path: &str) -> Vec<String> {
    let names = |(key, value): (&String, &Value)| {
        let name = path::join(path, key);
        let inner = match (value, &value[0]) {
            (Value::Object(inner), _) => names_in(inner, &name),
            (_, Value::Object(first)) if value[1].is_object() => names_in(first, &name),
            (_, Value::Object(only)) => names_in(only, &path::join(&name, "0")),
            _ => Vec::new(),
        };
        if inner.is_empty() { vec![name] } else { inner }
    };
    members.iter().flat_map(names).collect()
}
