//! Items that ISS can take as one: all the givens, and all the lines of one table or automaton.

use std::collections::HashMap;

/// An item, and the label of its last line.
struct Merged<'a> {
    text: String,
    label: &'a str,
}

/// Each is merged into the first of its kind. Those within groups stay as they are.
pub(super) fn merged(text: &str) -> String {
    let mut items: Vec<Merged> = Vec::new();
    let mut firsts: HashMap<&str, usize> = HashMap::new();
    let mut depth = 0;
    for item in text.split('.').skip(1) {
        let name = item.split('~').next().unwrap_or_default();
        depth += i32::from(["Or", "And", "Replicate"].contains(&name)) - i32::from(name == "End");
        let head_length = match name {
            _ if depth > 0 => None,
            "" => Some(0),
            "NFA" | "Pair" | "PairX" => item.match_indices('~').nth(1).map(|(place, _)| place),
            _ => None,
        };
        let (head, rest) = item.split_at(head_length.unwrap_or(item.len()));
        let label_length = rest.strip_prefix("~_").and_then(|label| label.find('~'));
        let (label, cells) = rest.split_at(label_length.map_or(0, |length| length + 2));
        let place = head_length.map_or(items.len(), |_| *firsts.entry(head).or_insert(items.len()));
        let Some(first) = items.get_mut(place) else {
            items.push(Merged { text: format!(".{item}"), label });
            continue;
        };
        first.text += match label {
            _ if name.is_empty() => "",
            _ if label == first.label => "~",
            "" => "~_",
            _ => label,
        };
        first.text += cells;
        first.label = label;
    }
    items.into_iter().map(|item| item.text).collect()
}
