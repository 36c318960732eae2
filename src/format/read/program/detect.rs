//! Tells a line of a program from a puzzle with a remark in brackets.

use crate::format::read::cells::Span;
use crate::format::read::line;

/// What only a program or JSON has. A line with less may be a puzzle with a label in brackets.
const MARKS_OF_CODE: [&str; 14] = [
    "[[", "[{", "[\"", "['", "{\"", "{'", "(\"", "('", "=  \"", "= '", "\" +", "). %", "); //",
    ") #",
];

pub fn has_brackets(line: Span) -> bool {
    line.text.contains(['[', '{', '(']) || has_block_comment(line.text)
}

/// After a cell or a name, `/*` is rather a bar and a blank, or a pattern for files.
fn has_block_comment(text: &str) -> bool {
    let is_comment = |(at, _)| at == 0 || text[..at].ends_with([' ', '\t', ';', ',', ')']);
    text.match_indices("/*").any(is_comment)
}

/// Whether the line is code even if a puzzle stands in it as one word, which may then be in a
/// comment or part of a string.
pub fn is_plainly_code(line: Span) -> bool {
    if !line.text.contains(['[', '{', '(', ')', '*', '=', '+']) {
        return false;
    }
    // What follows a bare puzzle is a remark, whatever is in it.
    let mut words = line.words(line::is_separator);
    let puzzle = words.find(|word| line::is_puzzle_word(word.text));
    let before =
        line.text.chars().take(puzzle.map_or(usize::MAX, |word| word.column - line.column));
    let before: String = before.collect();
    let is_in_string =
        puzzle.is_some() && before.ends_with(['"', '\'']) && before.contains(['(', '=', '[']);
    line.text.trim_start().starts_with('{')
        || is_in_string
        || has_block_comment(&before)
        || MARKS_OF_CODE.iter().any(|mark| before.contains(mark))
}
