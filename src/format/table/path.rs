//! Dotted names for the deeper members of JSON, such as `choices.0.message.content`.

use super::members::RawMembers;
use serde_json::value::RawValue;

/// What a name picks out.
pub(crate) struct Target<'a> {
    /// The keys and the indices that lead to it.
    pub steps: Vec<String>,
    pub json: &'a str,
}

/// Finds a name in JSON that stands at the `path`, with which the name may begin.
///
/// A key may itself hold a dot, and the longest that leads anywhere wins. An index is written `.0`
/// or `[0]`, and `-1` is the last item.
pub(crate) fn find<'a>(json: &'a str, path: &str, name: &str) -> Option<Target<'a>> {
    let after_path = || name.strip_prefix(path)?.strip_prefix('.').filter(|_| !path.is_empty());
    descend(json, name).or_else(|| descend(json, after_path()?))
}

fn descend<'a>(json: &'a str, name: &str) -> Option<Target<'a>> {
    if json.starts_with('[') {
        let (index, rest) = match name.strip_prefix('[') {
            Some(inside) => inside.split_once(']')?,
            None => name.split_at(name.find(['.', '[']).unwrap_or(name.len())),
        };
        let index: isize = index.parse().ok()?;
        let items: Vec<&RawValue> = serde_json::from_str(json).ok()?;
        let index = if index < 0 { items.len().checked_add_signed(index)? } else { index as usize };
        return go_on(index.to_string(), items.get(index)?, rest);
    }
    let RawMembers(mut members) = serde_json::from_str(json).ok()?;
    members.retain(|(key, _)| name.starts_with(key));
    members.sort_by_key(|(key, _)| key.len());
    members.into_iter().rev().find_map(|(key, value)| {
        let rest = &name[key.len()..];
        go_on(key, value, rest)
    })
}

/// Follows the rest of a name, from the value that one step led to.
fn go_on<'a>(step: String, value: &'a RawValue, rest: &str) -> Option<Target<'a>> {
    let mut target = match rest.bytes().next() {
        None => Target { steps: Vec::new(), json: value.get() },
        Some(b'.') => descend(value.get(), &rest[1..])?,
        Some(b'[') => descend(value.get(), rest)?,
        Some(_) => return None,
    };
    target.steps.insert(0, step);
    Some(target)
}

/// The name of a member of what stands at the path.
pub(crate) fn join(path: &str, key: &str) -> String {
    if path.is_empty() { key.into() } else { format!("{path}.{key}") }
}
