//! Cells whose digits are known beforehand, so that each number stands for itself. `None` is a
//! blank, and whether 0 is one is for the caller to say.

use super::{Symbol, is_bar};
use crate::prose::excerpt;

fn is_separator(c: char) -> bool {
    c.is_whitespace() || is_bar(c) || ",;+[]".contains(c)
}

/// Whether a line is more than a gap, or a rule drawn between rows.
pub fn has_cells(line: &str) -> bool {
    let is_ink = |c: char| is_separator(c) || matches!(c, '-' | '=' | '\u{2500}'..='\u{259f}');
    !line.chars().all(is_ink)
}

/// One cell. Where the digits pass 9, A may stand for 10.
pub fn of_word(word: &str, highest: Option<u32>) -> Result<Option<u32>, String> {
    match Symbol::of_word(word) {
        Symbol::Blank(_) => Ok(None),
        Symbol::Number(value) => Ok(Some(value)),
        Symbol::Letter(letter)
            if highest.is_none_or(|highest| letter.to_digit(36) <= Some(highest)) =>
        {
            Ok(letter.to_digit(36))
        }
        _ => Err(format!("found {}, expected a digit or a blank", excerpt(word))),
    }
}

/// The cells of a row, or of a whole grid on one line. In a row of just as many characters as the
/// grid has columns, a space is a blank.
pub fn of_row(
    text: &str,
    columns: Option<usize>,
    highest: Option<u32>,
) -> Result<Vec<Option<u32>>, String> {
    let words = Vec::from_iter(text.split(is_separator).filter(|word| !word.is_empty()));
    let is_cell_for_cell = Some(text.chars().count()) == columns;
    let may_pass_nine = highest.map_or(words.len() > 9, |highest| highest > 9);
    let are_words = words.iter().all(|word| word.len() <= 3)
        && (words.len() > 1 || words.iter().all(|word| word.parse::<u32>().is_ok()));
    let has_long_blank = words.iter().any(|word| ["null", "None", "-1"].contains(word));
    if may_pass_nine && are_words && !is_cell_for_cell || has_long_blank {
        return words.into_iter().map(|word| of_word(word, highest)).collect();
    }
    let cells = text.chars().filter(|&c| !is_separator(c) || c == ' ' && is_cell_for_cell);
    cells.map(|c| of_word(c.encode_utf8(&mut [0; 4]).trim(), highest)).collect()
}
