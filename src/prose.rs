//! Small helpers for English messages.

use std::fmt::Display;

/// `a`, `a and b`, or `a, b and c`.
pub(crate) fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    joined(&mut items.into_iter().map(|item| item.to_string()), "and")
}

/// `a`, `a or b`, or `a, b or c`.
pub(crate) fn choice<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    joined(&mut items.into_iter().map(|item| item.to_string()), "or")
}

fn joined(items: &mut dyn Iterator<Item = String>, conjunction: &str) -> String {
    let items: Vec<String> = items.collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// `1 cell` or `2 cells`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `1,234,567`.
pub(crate) fn thousands(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// A user's text in quotes, escaped and cut short enough for one line of a message.
pub(crate) fn excerpt(text: &str) -> String {
    let shown: String = text.chars().take(32).flat_map(char::escape_debug).collect();
    format!("'{shown}{}'", if text.chars().nth(32).is_some() { "..." } else { "" })
}

/// Text with an escape such as `\u001b` for each character that a terminal would obey, not show.
/// JSON reads those escapes too, so a line of JSON keeps its meaning.
pub(crate) fn printable(text: impl Display) -> String {
    escape_controls(&text.to_string())
}

fn escape_controls(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        let turns_text_round = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || turns_text_round {
            shown += &format!("\\u{:04x}", u32::from(c));
        } else {
            shown.push(c);
        }
    }
    shown
}

/// [`printable`] for JSON. That has escaped the ASCII controls already, and may have tabs between
/// its values.
pub(crate) fn printable_json(json: String) -> String {
    if json.is_ascii() {
        return json;
    }
    json.chars().map(|c| if c.is_ascii() { c.into() } else { printable(c) }).collect()
}

/// Text for a table, after an apostrophe if a spreadsheet would take it for a formula.
pub(crate) fn cell_text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{}", if is_formula { "'" } else { "" }, printable(text))
}

/// Lays rows out in aligned columns.
pub(crate) fn columns(rows: &[Vec<String>], is_right_aligned: impl Fn(usize) -> bool) -> String {
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.chars().count().max(*width);
        }
    }
    let mut text = String::new();
    for row in rows {
        let mut line = String::new();
        for (column, cell) in row.iter().enumerate() {
            let padding = " ".repeat(widths[column] - cell.chars().count());
            if is_right_aligned(column) {
                line.extend([&padding, cell, "  "]);
            } else {
                line.extend([cell, &padding, "  "]);
            }
        }
        text += line.trim_end();
        text.push('\n');
    }
    text
}
