//! The runs of cells in a reply, and what is said around each.

use super::tokens::{Piece, is_row_word, tokens};
use crate::format::read::cells::Symbol;

/// Words for the houses that are not rows.
const OTHER_HOUSES: [&str; 7] = ["col", "box", "block", "subgrid", "square", "region", "quadrant"];
/// More words than this before a row are a sentence, and no label.
const MAX_LABEL_WORDS: usize = 3;

/// Cells with nothing but punctuation between them.
pub(super) struct ReplyRow {
    pub cells: Vec<Symbol>,
    pub lead: Lead,
    /// Whether words come before it on its line.
    pub has_lead_in_line: bool,
    /// Whether words come after it on its line.
    pub has_remark: bool,
}

/// What came between the last row and this one.
#[derive(Default)]
pub(super) struct Lead {
    words: usize,
    /// The number in `Row 3` or `3:`.
    pub number: Option<u32>,
    names_row: bool,
    /// Whether the last line with words speaks of a column or a box.
    pub names_other_house: bool,
    /// Whether checking is spoken of, and no answer after that.
    pub names_check: bool,
    /// Whether there is a line with no cells, such as a blank one or a rule.
    pub has_gap: bool,
}

impl Lead {
    pub fn is_silent(&self) -> bool {
        self.words == 0 && self.number.is_none()
    }

    /// Whether it is like `Second row:` or `B |`.
    pub fn is_row_label(&self) -> bool {
        self.names_row && self.words <= MAX_LABEL_WORDS
    }

    fn add(&mut self, word: &str) {
        self.words += 1;
        self.names_row |= is_row_word(word) || word.len() == 1;
        self.names_other_house |= starts_with_any(word, &OTHER_HOUSES);
        self.names_check |= starts_with_any(word, &["check", "verif", "valid", "confirm"]);
        self.names_check &= !starts_with_any(word, &["final", "answer"]);
    }
}

fn starts_with_any(word: &str, starts: &[&str]) -> bool {
    let starts_with =
        |start: &&str| word.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start));
    starts.iter().any(starts_with)
}

/// Every row in the text. On a line with words, a few cells are only numbers in a sentence.
pub(super) fn all(text: &str, side: usize) -> Vec<ReplyRow> {
    let mut rows: Vec<ReplyRow> = Vec::new();
    let mut lead = Lead::default();
    for line in text.lines().flat_map(|line| line.split('\r')) {
        let tokens = tokens(line, side);
        let is_text = |token: &Piece| matches!(token, Piece::Word(_) | Piece::RemarkSign);
        let last_text = tokens.iter().rposition(is_text);
        let has_label = tokens.iter().any(|token| matches!(token, Piece::Label(_)));
        let is_bare = last_text.is_none() && !has_label;
        let rows_before = rows.len();
        let mut in_line = Lead::default();
        if last_text.is_some() {
            lead.names_other_house = false;
            lead.number = None;
        }
        for (place, token) in tokens.into_iter().enumerate() {
            match token {
                Piece::Word(word) => {
                    lead.add(word);
                    in_line.add(word);
                }
                Piece::Label(number) => lead.number = Some(number),
                Piece::RemarkSign => {}
                // As in `第3行`.
                Piece::Cells(cells)
                    if cells.len() == 1 && (1..=MAX_LABEL_WORDS).contains(&in_line.words) =>
                {
                    lead.number = lead.number.or(value(cells[0]));
                }
                Piece::Cells(cells) => {
                    let is_long = cells.len() * 3 >= side * 2;
                    let is_other_house =
                        in_line.names_other_house && in_line.words <= MAX_LABEL_WORDS;
                    // As in "2 4 1 3, which has 1, 2, 3, 4".
                    let is_remark = rows.len() > rows_before
                        && !lead.is_row_label()
                        && counts_up(cells.iter().copied());
                    if is_bare || is_long && !is_other_house && !is_remark {
                        // The words after the last row have turned out to be this one's label.
                        if let Some(last) = rows[rows_before..].last_mut() {
                            last.has_remark = !lead.is_row_label();
                        }
                        rows.push(ReplyRow {
                            cells: without_punctuation(cells, side),
                            lead: std::mem::take(&mut lead),
                            has_lead_in_line: place > 0,
                            has_remark: last_text.is_some_and(|last| last > place),
                        });
                        in_line = Lead::default();
                    }
                }
            }
        }
        if rows.len() > rows_before {
            lead = Lead::default();
        } else {
            lead.has_gap = true;
        }
    }
    rows
}

/// Dots and underscores around full rows are no blanks: they end a sentence, or make it bold.
fn without_punctuation(cells: Vec<Symbol>, side: usize) -> Vec<Symbol> {
    let is_digit = |cell: &Symbol| !matches!(cell, Symbol::Blank(_));
    let digits = Vec::from_iter(
        cells.iter().copied().skip_while(|cell| !is_digit(cell)).take_while(is_digit),
    );
    let is_full = !digits.is_empty()
        && digits.len().is_multiple_of(side)
        && digits.len() == cells.iter().filter(|cell| is_digit(cell)).count();
    if is_full && !cells.len().is_multiple_of(side) { digits } else { cells }
}

/// Whether the symbols are like `1 2 3 4` or `A B C D`: labels, or a list of the digits.
pub(super) fn counts_up(symbols: impl Iterator<Item = Symbol>) -> bool {
    let values = Vec::from_iter(symbols.map(value));
    values.windows(2).all(|pair| matches!(pair, [Some(one), Some(next)] if one + 1 == *next))
}

pub(super) fn value(symbol: Symbol) -> Option<u32> {
    match symbol {
        Symbol::Number(number) => Some(number),
        Symbol::Letter(letter) => letter.to_digit(36),
        Symbol::Blank(_) | Symbol::Bad(_) => None,
    }
}
