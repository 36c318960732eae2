//! Tells a text that only states the rules of every Sudoku from one that may add to them.
//!
//! No sentence is understood. A text is ordinary if it keeps to the few words that those rules
//! need, so a single other word makes it a rules text.

use crate::grid::Shape;

/// How the sentences start that SudokuPad shows in place of missing rules.
const PLACEHOLDERS: [&str; 3] =
    ["no rules provided", "please check the related video", "please check with the associated"];

/// Words that could not state another rule, in whatever order.
const WORDS: &str = "normal standard classic regular usual ordinary plain basic default traditional \
    vanilla sudoku rule apply applie puzzle this is it a an the of in into to so that such with and \
    or i e ie all each every must should contain have has hold appear occur fill place put enter \
    complete solve using use from digit number empty blank cell grid row column once unique";
const BLOCKS: [&str; 6] = ["box", "boxe", "block", "subgrid", "region", "square"];
/// Their words could state another rule by themselves, as `repeat` and `not` could.
const PHRASES: &str = "exactly once,only once,once only,exactly one time,sub grid,sub grids,\
    without repeating,without repetition,without repeats,without any repeats,no repeats,\
    no repetition,no repeated,no duplicates,no digit repeats,no number repeats,no digits repeat,\
    no digit is repeated,no digit may repeat,no digit can repeat,cannot repeat,can t repeat,\
    may not repeat,must not repeat,do not repeat,don t repeat,in any,within any,within a,\
    within each";

/// Whether the text says no more than that this is a Sudoku with this side. An empty one does not.
pub fn is_all_it_says(text: &str, side: usize) -> bool {
    Shape::without_blocks(side).is_ok_and(|shape| is_all_it_says_of(text, shape))
}

/// The same for a grid of any size and digits.
pub(super) fn is_all_it_says_of(text: &str, shape: Shape) -> bool {
    let lower = text.to_lowercase();
    let sentences = lower.split(['.', '\n']).map(str::trim);
    let stated = sentences.filter(|sentence| !is_placeholder(sentence));
    let mut rest = spaced(&Vec::from_iter(stated).join(" "));
    let numerals = [ranges(shape), sizes(shape)].concat();
    for phrase in numerals.iter().map(String::as_str).chain(PHRASES.split(',')) {
        let stand_in = if phrase.starts_with("sub ") { " subgrid " } else { " " };
        rest = rest.replace(&format!(" {phrase} "), stand_in);
    }
    let words = Vec::from_iter(rest.split_whitespace());
    let is_among = |word: &str, known: &str| word == known || word.strip_suffix('s') == Some(known);
    let has = |known: &str| words.iter().any(|word| is_among(word, known));
    let is_known = |word: &&str| WORDS.split(' ').chain(BLOCKS).any(|known| is_among(word, known));
    // To name only some kinds of house is to leave the others out.
    let houses = [has("row"), has("column"), BLOCKS.into_iter().any(has)];
    words.iter().all(is_known) && (houses == [true; 3] || houses == [false; 3])
}

/// Whether the text names the digits of the shape, and adds no rule.
pub(super) fn gives_only_the_digits(text: &str, shape: Shape) -> bool {
    let words = spaced(&text.to_lowercase());
    ranges(shape).iter().any(|range| words.contains(&format!(" {range} ")))
        && is_all_it_says_of(text, shape)
}

pub fn is_placeholder(text: &str) -> bool {
    let starts =
        |start: &&str| text.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start));
    PLACEHOLDERS.iter().any(starts)
}

/// The words and numbers, with one space before and after each. A sign of arithmetic is a word.
fn spaced(text: &str) -> String {
    let is_gap = |c: char| !c.is_alphanumeric() && !"<>=≠≤≥".contains(c);
    let text = text.replace('×', "x");
    let words = text.split(is_gap).filter(|word| !word.is_empty());
    format!(" {} ", Vec::from_iter(words).join(" "))
}

/// The ways to write the range of digits.
fn ranges(shape: Shape) -> Vec<String> {
    let (low, high) = shape.values().into_inner();
    let lower = Vec::from_iter((low..high).map(|digit| digit.to_string())).join(" ");
    let mut all = vec![format!("{lower} {high}"), format!("{lower} and {high}")];
    all.push(format!("between {low} and {high}"));
    all.extend([" to ", " through ", " "].map(|word| format!("{low}{word}{high}")));
    all
}

/// The ways to write the sizes of the grid and its blocks.
fn sizes(shape: Shape) -> Vec<String> {
    let size = shape.house_size();
    let blocks =
        (2..size).filter(|&rows| size.is_multiple_of(rows)).map(|rows| (rows, size / rows));
    let grids = [(shape.rows(), shape.columns()), (shape.columns(), shape.rows())];
    let ways =
        |(rows, columns)| ["x", " x ", " by "].map(|times| format!("{rows}{times}{columns}"));
    blocks.chain(grids).flat_map(ways).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ordinary_rules_are_known_in_their_usual_wordings() {
        for text in [
            "",
            "Normal sudoku rules apply.",
            "• Standard Sudoku rules apply!\n",
            "Classic 9x9 sudoku",
            "Normal 9×9 Sudoku rules apply: place the digits 1-9 once each in every row, column and 3x3 box.",
            "Fill the grid so that each row, column, and 3 x 3 sub-grid contains the digits from 1 to 9 exactly once.",
            "Digits may not repeat in any row, column or box.",
            "Place a digit from 1 to 9 into each empty cell so that no digit repeats in a row, column or region.",
            "No rules provided for this puzzle. Please check the related video or website for rules.",
        ] {
            assert!(is_all_it_says(text, 9), "{text}");
        }
    }

    #[test]
    fn anything_more_or_less_is_a_rules_text() {
        for text in [
            "Normal sudoku rules apply. Anti-knight.",
            "Normal sudoku rules do not apply.",
            "Irregular sudoku rules apply.",
            "Digits may repeat in a row, column or box.",
            "Each row and column contains the digits 1 to 9.",
            "Each row, column and box contains the digits 0-8.",
            "Each row, column, box and diagonal contains 1-9.",
            "Each row, column and box contains 1-9. Box 1 has a 9 in row 2.",
            "Sudoku X",
            "No rules provided. Even digits touch.",
            "通常の数独",
        ] {
            assert!(!is_all_it_says(text, 9), "{text}");
        }
    }
}
