//! Forms that one line gives away.

use super::{DetachedClues, MIN_GIVENS};
use crate::format::ParseError;
use crate::format::read::cells::{Span, Symbol, is_bar};

pub const HTML_TABLE: &str = "this seems to be a table in HTML, which is \
    not read; copy it from a browser into a spreadsheet or a text file";
const GAME_ID: &str = "this seems to be a game id of Simon Tatham's Solo or of JSudoku, which is \
    not read; write the puzzle as a grid";
const GREATER_THAN: &str = "this seems to be a greater-than puzzle drawn with its signs, which is \
    not read; give it as JSON with its rules, or as a link";
const SPACES_FOR_BLANKS: &str = "this seems to be a large grid drawn with spaces for its blanks, \
    which is not read; put a dot in each empty cell";
/// A box up to this wide is read with spaces for its blanks.
const MAX_READ_BOX: usize = 9;

/// A form that is not read, by how far it reaches.
pub enum RefusedForm {
    Line(ParseError),
    Paragraph(ParseError),
    /// The paragraph, and the grid beside it.
    Clues(DetachedClues),
    /// Part of a web page, which matters only if the page has no puzzle in another form.
    Markup(ParseError),
}

pub fn refusal(line: Span) -> Option<RefusedForm> {
    let line = line.trim(char::is_whitespace);
    if is_game_id(line.text) {
        Some(RefusedForm::Line(line.error(GAME_ID)))
    } else if has_signs_between_cells(line.text) {
        Some(RefusedForm::Paragraph(line.error(GREATER_THAN)))
    } else if has_spaces_for_blanks(line.text) {
        Some(RefusedForm::Paragraph(line.error(SPACES_FOR_BLANKS)))
    } else if line.text.starts_with('<') && ["<td", "<TD"].iter().any(|tag| line.text.contains(tag))
    {
        Some(RefusedForm::Markup(line.error(HTML_TABLE)))
    } else {
        DetachedClues::in_line(line).map(RefusedForm::Clues)
    }
}

/// `3x3:b4b7e8_1a5`, in which a letter is a run of blanks, or the seed `3x3db#4711`.
fn is_game_id(text: &str) -> bool {
    let Some(at) = text.find([':', '#']).filter(|_| !text.contains(' ')) else { return false };
    let (kind, rest) = text.as_bytes().split_at(at);
    let side = match kind {
        [rows @ b'2'..=b'9', b'x', columns @ b'2'..=b'9', ..] => (rows - b'0') * (columns - b'0'),
        [side @ b'2'..=b'9', b'x' | b'j', ..] => side - b'0',
        _ => return false,
    };
    let cells = |&byte: &u8| match byte {
        b'a'..=b'z' => usize::from(byte - b'a') + 1,
        _ => usize::from(byte.is_ascii_digit()),
    };
    // A short one could be a title, unless its cells add up.
    let givens = rest.iter().take_while(|&&byte| byte != b',');
    rest.len() > MIN_GIVENS
        || givens.map(cells).sum::<usize>() == usize::from(side).pow(2)
        || matches!(rest, [b'#', _, _, _, _, ..]) && rest[1..].iter().all(u8::is_ascii_digit)
}

/// `.<. .>.` and `| 0 > 0 < 0 |`
fn has_signs_between_cells(text: &str) -> bool {
    let is_sign = |c: char| c == '<' || c == '>';
    let is_cell = |c: char| Symbol::of_char(c).is_plain() && c != '-';
    if text.matches(is_sign).count() < 2 {
        return false;
    }
    let marks = text.replace(|c: char| c.is_whitespace() || is_bar(c), "");
    marks.split(is_sign).all(|cells| (1..=3).contains(&cells.len()) && cells.chars().all(is_cell))
}

/// `| e           n | o       f     |               |`
fn has_spaces_for_blanks(text: &str) -> bool {
    let Some(inside) = text.strip_prefix(is_bar).and_then(|text| text.strip_suffix(is_bar)) else {
        return false;
    };
    let boxes = Vec::from_iter(inside.split(is_bar));
    let counts = Vec::from_iter(boxes.iter().map(|inside| inside.split_whitespace().count()));
    let is_digit = |word: &str| match Symbol::of_word(word) {
        Symbol::Letter(_) | Symbol::Number(1..100) => true,
        symbol => symbol == Symbol::Number(0) && inside.matches('0').count() == 1,
    };
    boxes.len() > 2
        && boxes.iter().all(|other| other.len() == boxes[0].len() && other.len() > MAX_READ_BOX)
        && boxes.iter().flat_map(|inside| inside.split_whitespace()).all(is_digit)
        && counts.iter().any(|&count| count > 1)
        && counts.iter().any(|&count| count != counts[0])
}
