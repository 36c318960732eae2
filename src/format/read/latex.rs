//! Rows of a grid in LaTeX: the `sudoku` package, tables and matrices, and TikZ's `\setrow`.

use super::cells::{MIN_SIDE, Row, Span, Symbol, Token};

/// A field that shows more than this is no slip in a cell, and may be a whole puzzle.
const MAX_CELL_BYTES: usize = 8;
/// Commands that draw a rule or leave a gap between the rows of a table.
const RULES: [&str; 7] =
    ["\\hline", "\\cline", "\\hhline", "\\midrule", "\\Xhline", "\\noalign", "\\specialrule"];
/// Commands whose first argument is not shown.
const HIDING: [&str; 7] =
    ["phantom", "hphantom", "color", "textcolor", "cellcolor", "hspace", "cline"];

/// The rows in a line, or none if it only draws a rule. `None` if it is not of this form.
pub(super) fn read(line: Span) -> Option<Vec<Row>> {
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
fn table_rows(line: Span) -> Option<Vec<Row>> {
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

fn row<'a>(fields: impl Iterator<Item = Span<'a>>) -> Option<Row> {
    let cell = |field: Span| {
        let text = Some(shown(field.text)).filter(|text| text.len() <= MAX_CELL_BYTES)?;
        Some(field.token(Symbol::of_word(&text)))
    };
    let tokens: Vec<Token> = fields.map(cell).collect::<Option<_>>()?;
    let line = tokens.first()?.line;
    let row = Row::new(tokens, line);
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
