//! Values of JSON, read as loosely as the programs that wrote them do.

use crate::prose::excerpt;
use serde_json::Value;

/// A whole number, which f-puzzles often writes as a string.
pub(super) fn number(value: &Value) -> Option<u32> {
    match value {
        Value::String(text) => text.trim().parse().ok(),
        _ => value
            .as_f64()
            .and_then(|number| Some(number as u32).filter(|&whole| f64::from(whole) == number)),
    }
}

pub(super) fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// Any value as text. A list is its lines.
pub(super) fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().into(),
        Value::Array(lines) => Vec::from_iter(lines.iter().map(text_of)).join("\n"),
        other => other.to_string(),
    }
}

/// A solution that is stored as a list, as numbers between commas, or as a character for each cell.
pub(super) fn solution_values(value: &Value) -> Vec<Option<u32>> {
    let text = text_of(value);
    if text.contains([',', '\n']) {
        text.split([',', '\n']).map(|number| number.trim().parse().ok()).collect()
    } else {
        text.chars().map(|c| c.to_digit(36)).collect()
    }
}

/// The start of a value, for a message.
pub(super) fn quoted(value: &Value) -> String {
    excerpt(&value.to_string())
}
