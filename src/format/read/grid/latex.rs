//! Rows of a grid in LaTeX: the `sudoku` package, tables and matrices, and TikZ's `\setrow`.

use crate::format::read::cells::{CellRow, MIN_SIDE, Span, Symbol, Token};

/// A field that shows more than this is no slip in a cell, and may be a whole puzzle.
const MAX_CELL_BYTES: usize = 8;
/// Commands that draw a rule or leave a gap between the rows of a table.
const RULES: [&str; 7] =
    ["\\hline", "\\cline", "\\hhline", "\\midrule", "\\Xhline", "\\noalign", "\\specialrule"];
/// Commands whose first argument is not shown.
const HIDING: [&str; 7] =
    ["phantom", "hphantom", "color", "textcolor", "cellcolor", "hspace", "cline"];

/// The rows in a line, or none if it only draws a rule. `None` if it is not of this form.
pub fn read(line: Span) -> Option<Vec<CellRow>> {
    let line = line.trim(char::is_whitespace);
    if line.text.starts_with('|') && line.text.ends_with("|.") {
        row(line.until(line.text.len() - 2).after(1).split(|c| c == '|')).map(|row| vec![row])
    } else if line.text.starts_with("\\setrow") {
        let arguments = line.split(|c| c == '{').skip(1);
        let cells = arguments.filter_map(|argument| argument.split(|c| c == '}').next());
        row(cells).map(|row| vec![row])
    } else if line.text.contains('&') {
        table_rows(line)
    } else {
        RULES.iter().any(|rule| line.text.starts_with(rule)).then(Vec::new)
    }
}

/// `5 & 3 & & \textbf{7} \\ \hline`
fn table_rows(line: Span) -> Option<Vec<CellRow>> {
    let mut rest = line.until(line.text.find('%').unwrap_or(line.text.len()));
    let mut rows = Vec::new();
    loop {
        let end = rest.text.find("\\\\");
        let cells = rest.until(end.unwrap_or(rest.text.len()));
        if cells.text.contains('&') {
            rows.push(row(cells.split(|c| c == '&'))?);
        }
        match end {
            Some(end) => rest = rest.after(end + 2),
            None => return (!rows.is_empty()).then_some(rows),
        }
    }
}

fn row<'a>(fields: impl Iterator<Item = Span<'a>>) -> Option<CellRow> {
    let cell = |field: Span| {
        let text = Some(shown(field.text)).filter(|text| text.len() <= MAX_CELL_BYTES)?;
        Some(field.token(Symbol::of_word(&text)))
    };
    let tokens: Vec<Token> = fields.map(cell).collect::<Option<_>>()?;
    let line = tokens.first()?.line;
    let row = CellRow::new(tokens, line);
    (row.width() >= MIN_SIDE && row.is_plausible()).then_some(row)
}

/// What a cell shows, once its commands, braces and spaces are gone.
fn shown(field: &str) -> String {
    let mut pieces = field.split('\\');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let command = &piece[..piece.len() - rest.len()];
        text += match command {
            // `\,` and `\;` are spaces.
            "" => rest.trim_start_matches([',', ';', '!']),
            "begin" | "end" => rest.rsplit('}').next().unwrap_or_default(),
            _ if HIDING.contains(&command) => rest.split_once('}').map_or("", |(_, after)| after),
            _ => rest,
        };
    }
    text.retain(|c| !c.is_whitespace() && !"{}$~".contains(c));
    text
}

/// Text less its commands and their hidden arguments, with a line for each row of a table. The `\n`
/// of a quoted string ends a line too.
pub fn without_commands(text: &str) -> String {
    let mut shown = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('\\') {
        shown += before;
        rest = after.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        match &after[..after.len() - rest.len()] {
            "" if rest.starts_with('\\') => {
                shown.push('\n');
                rest = after_space_between_rows(&rest[1..]);
            }
            "begin" => {
                let has_columns = rest.starts_with("{array") || rest.starts_with("{tabular");
                rest = after_group(rest);
                rest = if has_columns { after_group(rest) } else { rest };
            }
            "end" | "hhline" | "Xhline" | "noalign" => rest = after_group(rest),
            "newline" | "cr" => shown.push('\n'),
            "neq" | "ne" | "not" => shown.push(' '),
            command if HIDING.contains(&command) => rest = after_group(rest),
            command if command.starts_with('n') => {
                shown.push('\n');
                rest = &after[1..];
            }
            "" => {}
            _ => shown.push(' '),
        }
    }
    shown + rest
}

/// What follows the braces that the text starts with, if it does.
fn after_group(text: &str) -> &str {
    let Some(inside) = text.strip_prefix('{') else { return text };
    group_length(inside).map_or("", |length| &inside[length + 1..])
}

/// How far it is to the brace that closes a group, from just inside it.
pub fn group_length(inside: &str) -> Option<usize> {
    let mut depth = 1;
    inside.bytes().position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    })
}

/// What follows the `[2pt]` that the text starts with, if it does.
fn after_space_between_rows(text: &str) -> &str {
    let after = || {
        let unit =
            text.strip_prefix('[')?.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        ["pt]", "ex]", "em]", "mm]"].iter().find_map(|end| unit.strip_prefix(end))
    };
    after().unwrap_or(text)
}
