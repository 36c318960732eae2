//! Cuts one line of a drawing or a spreadsheet into cells.

use super::{CellRow, FIRST_LARGE_SIDE, MIN_SIDE, Span, Token};
use std::ops::RangeInclusive;

const DELIMITERS: [char; 3] = ['\t', ',', ';'];
/// The longest that a cell is written, as in `12.0` and `None`.
const MAX_CELL_BYTES: usize = 4;
/// The digits of the largest side.
const MAX_DIGITS: usize = 3;
/// An empty box wider than this is a block of blanks, and not one cell.
const MAX_EMPTY_BOX: usize = 7;
/// Spaces can stand for blanks only where every digit is one character, so blocks are small.
const SMALL_BLOCK: RangeInclusive<usize> = 2..=4;

/// The cells between each two bars.
type Groups = Vec<Vec<Token>>;

pub fn is_bar(c: char) -> bool {
    matches!(c, '|' | '!' | '¦' | '‖' | '/' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏')
}

/// Whether the line is a horizontal rule that cannot be taken for a row of blanks.
fn is_rule(text: &str) -> bool {
    let is_ink = |c: char| matches!(c, '+' | '=' | '~' | '\u{2500}'..='\u{259f}') && !is_bar(c);
    let is_part =
        |c: char| is_ink(c) || is_bar(c) || c.is_whitespace() || "-_*.:'`,oO#\\".contains(c);
    let has_corners = || text.contains("---") && text.contains(|c| "*.:'`,oO".contains(c));
    text.chars().all(is_part) && (text.contains(is_ink) || has_corners())
}

impl CellRow {
    /// `None` for a rule, or for text with no cells.
    pub fn split(span: Span) -> Option<CellRow> {
        if is_rule(span.text) {
            return None;
        }
        let row = delimited(span).unwrap_or_else(|| drawn(span));
        (row.width() > 0).then_some(row)
    }
}

/// `5,3,,,7,,,,`
fn delimited(span: Span) -> Option<CellRow> {
    let count = |&delimiter: &char| span.text.matches(delimiter).count();
    let delimiter = DELIMITERS.into_iter().max_by_key(count)?;
    let mut is_quoted = false;
    let ends_field = move |c| {
        is_quoted ^= c == '"';
        c == delimiter && !is_quoted
    };
    let unquoted = |field| Span::trim(field, |c| c.is_whitespace() || c == '"' || c == '\'');
    let fields: Vec<Span> = span.split(ends_field).map(unquoted).collect();
    // Tabs may also indent a drawing or part its blocks, so nearly every field must be one cell.
    let is_cell = |field: &&Span| !field.text.contains(' ') && field.text.len() <= MAX_CELL_BYTES;
    let is_tabbed_sheet = || {
        fields.iter().filter(is_cell).count() * 5 > fields.len() * 4 && !span.text.contains(is_bar)
    };
    let is_sheet = fields.len() >= MIN_SIDE && (delimiter != '\t' || is_tabbed_sheet());
    is_sheet.then(|| CellRow::new(fields.into_iter().map(Span::as_cell).collect(), span.line))
}

fn drawn(span: Span) -> CellRow {
    // What lies between the bars, less the margins, each with the bar that closes it.
    let closing_bars = span.text.chars().filter(|&c| is_bar(c)).chain([' ']);
    let is_box = |&(index, (inside, bar)): &(usize, (Span, char))| {
        let is_margin = index == 0 || bar == ' ';
        !(inside.text.is_empty() || is_margin && inside.text.trim().is_empty())
    };
    let boxes = span.split(is_bar).zip(closing_bars).enumerate().filter(is_box);
    let (boxes, bars): (Vec<Span>, Vec<char>) = boxes.map(|(_, pair)| pair).unzip();
    let groups = one_cell_to_a_box(&boxes)
        .or_else(|| spaces_for_blanks(&boxes))
        .unwrap_or_else(|| words_or_characters(&boxes));

    let sizes: Vec<usize> = groups.iter().map(Vec::len).collect();
    let block_columns = match sizes[..] {
        // A heavier bar ends the block.
        [1, 1, ..] => bars.iter().position(|&bar| bar != bars[0]).map(|index| index + 1),
        [size, _, ..] if sizes.iter().all(|&other| other == size) => Some(size),
        _ => None,
    };
    CellRow { tokens: groups.concat(), line: span.line, block_columns }
}

/// `│ 5 │   │ 3 │   │`
fn one_cell_to_a_box(boxes: &[Span]) -> Option<Groups> {
    let longest = if boxes.len() < FIRST_LARGE_SIDE { 1 } else { MAX_DIGITS };
    let is_cell = |inside: &Span| match inside.text.trim() {
        "" => inside.text.len() <= MAX_EMPTY_BOX,
        "-1" => true,
        text => text.chars().count() <= longest && !text.contains(' '),
    };
    let cell = |inside: &Span| vec![inside.trim(char::is_whitespace).as_cell()];
    (boxes.len() >= MIN_SIDE && boxes.iter().all(is_cell)).then(|| boxes.iter().map(cell).collect())
}

/// `| 5 3   |   7   |       |` and `|53 | 7 |   |`, where only its position shows a blank.
fn spaces_for_blanks(boxes: &[Span]) -> Option<Groups> {
    if !SMALL_BLOCK.contains(&boxes.len()) {
        return None;
    }
    let width = boxes[0].text.chars().count();
    let fits = |inside: &Span| {
        inside.text.chars().count() == width && !inside.as_cells().any(|t| t.symbol.is_blank())
    };
    let has_gaps = |inside: &Span| inside.text.chars().step_by(2).all(|c| c == ' ');
    let (first, step) = if !boxes.iter().all(fits) {
        return None;
    } else if (boxes.len(), width) == (3, 3) {
        (0, 1)
    } else if width % 2 == 1 && SMALL_BLOCK.contains(&(width / 2)) && boxes.iter().all(has_gaps) {
        (1, 2)
    } else {
        return None;
    };
    let cells = |inside: &Span| inside.as_cells_or_spaces().skip(first).step_by(step).collect();
    Some(boxes.iter().map(cells).collect())
}

/// `5 3 . | . 7 .` has a cell in each word, and `53. .7.` one in each character.
fn words_or_characters(boxes: &[Span]) -> Groups {
    let is_gap = |c: char| c.is_whitespace() || DELIMITERS.contains(&c) || c == '"';
    let words: Vec<&str> =
        boxes.iter().flat_map(|inside| inside.words(is_gap)).map(|word| word.text).collect();
    let is_spaced = has_a_cell_to_a_word(&words);
    let cells = |inside: &Span| {
        if is_spaced {
            inside.words(is_gap).map(Span::as_cell).collect()
        } else {
            inside.words(is_gap).flat_map(Span::as_cells).collect()
        }
    };
    boxes.iter().map(cells).collect()
}

/// The more words there are, the larger the grid, and so the longer a cell may be.
fn has_a_cell_to_a_word(words: &[&str]) -> bool {
    let most = |test: fn(&str) -> bool| words.iter().filter(|w| test(w)).count() * 2 > words.len();
    let is_one_digit = |word: &str| match word.strip_suffix(".0") {
        Some(whole) => whole.len() == 1 && whole != ".",
        None => word.chars().count() == 1 || word == "-1",
    };
    match words.len() {
        ..MIN_SIDE => false,
        MIN_SIDE..9 => most(is_one_digit),
        9 => most(|word| word.len() < MAX_CELL_BYTES || word.contains("e+")),
        // Many words that all have four characters are the blocks of a 16x16.
        _ => {
            most(|word| word.len() <= MAX_CELL_BYTES || word.contains("e+"))
                && words.iter().any(|word| word.len() != MAX_CELL_BYTES)
        }
    }
}
