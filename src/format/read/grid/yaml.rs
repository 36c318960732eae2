//! Rows as the items of a list in YAML or Markdown.

use crate::format::read::cells::{CellRow, MIN_SIDE, Span, Symbol, Token};

/// What follows the dash of an item, if the line may be one.
fn item(line: Span) -> Option<Span> {
    let line = line.trim(char::is_whitespace);
    line.text.starts_with("- ").then(|| line.after(1).trim(char::is_whitespace))
}

fn unquoted(value: Span) -> Span {
    value.trim(|c| c == '"' || c == '\'')
}

/// The row in `- 2.9..` or `- '2 0 9 0'`. Before cells with spaces between them, a dash may be a
/// blank, and only the whole grid can tell: see [`has_dashes`].
pub(super) fn without_dash(line: Span) -> Span {
    let is_row = |value: &Span| {
        let is_spaced = value.text.contains(char::is_whitespace);
        value.text.starts_with(['"', '\'']) || value.text.contains(',') || !is_spaced
    };
    item(line).filter(is_row).map_or(line, unquoted)
}

/// Whether every row starts with a dash.
pub(super) fn has_dashes<'a>(mut rows: impl Iterator<Item = &'a CellRow>) -> bool {
    rows.all(|row| row.symbols().next() == Some(Symbol::Blank('-')))
}

/// A line of a list of lists, in which each cell has a line to itself.
pub enum ListedCell {
    /// `- - 2`
    First(Token),
    /// `  - 0`
    Next(Token),
}

/// The cell that the line holds, given the last cell so far.
pub(super) fn cell(line: Span, last: Option<&Token>) -> Option<ListedCell> {
    let token = |value: Span| {
        let text = unquoted(value).text;
        let is_cell = text.len() < MIN_SIDE && !text.contains(' ') || text == "null";
        is_cell.then(|| value.token(Symbol::of_word(text)))
    };
    let value = item(line)?;
    if let Some(inner) = item(value) {
        return token(inner).map(ListedCell::First);
    }
    let is_under = |last: &Token| last.line + 1 == line.line && last.column == value.column;
    token(value).filter(|_| last.is_some_and(is_under)).map(ListedCell::Next)
}
