//! A puzzle that stands among the words of a question, in a field of a table or a JSON string.

use crate::format::read::cells::Span;
use crate::format::read::line::prose;
use crate::format::read::{Found, Reader};
use crate::format::{ParseError, Record};
use crate::prose::excerpt;
use crate::puzzle::{Syntax, Unread};
use std::cell::Cell;

/// How words start that no question about a classic puzzle has need of.
const VARIANT_WORDS: &str = "cage killer thermo arrow kropki knight antiknight antiking diagonal \
    consecutive nonconsecutive sandwich whisper renban palindrom windoku jigsaw irregular";

thread_local! {
    /// A question may hold JSON, whose strings are not read as questions in their turn.
    static IS_IN_QUESTION: Cell<bool> = const { Cell::new(false) };
}

/// Reads the question as a whole input would be read. `None` if it has no words, or no puzzle.
pub fn read(question: Span, syntax: Syntax) -> Option<Vec<Found>> {
    let words = || question.text.split(|c: char| !c.is_alphabetic());
    // Capitals alone may be the digits of a large grid.
    let is_word = |word: &str| word.len() > 2 && !word.bytes().all(|b| b.is_ascii_uppercase());
    let has_words = words().any(is_word);
    if !has_words || IS_IN_QUESTION.replace(true) {
        return None;
    }
    let mut found = Vec::from_iter(Reader::new(question.text.as_bytes()));
    IS_IN_QUESTION.set(false);

    let is_words = |error: &ParseError| error.syntax.is_none() || prose::is_stray(error);
    found.retain(|found| !found.as_ref().is_err_and(is_words));
    // A full grid beside the puzzle shows the form of the answer, and the puzzle may be given twice.
    let is_full = |found: &Found| found.as_ref().is_ok_and(|it| it.puzzle.givens().is_full());
    if !found.iter().all(is_full) {
        found.retain(|found| !is_full(found));
    }
    found.dedup_by(|one, other| matches!((one, other), (Ok(a), Ok(b)) if a.puzzle == b.puzzle));

    let variant = words()
        .map(str::to_lowercase)
        .find(|word| VARIANT_WORDS.split_whitespace().any(|start| word.starts_with(start)));
    let placed = |found: Found| {
        let mut record = found.map_err(|error| ParseError::on(question.line, error.cause))?;
        if let Some(word) = variant.as_ref().filter(|_| record.puzzle.rules().variants().is_empty())
        {
            let part = format!("what the question says of {}", excerpt(word));
            record.puzzle = record.puzzle.with_further_unread(Unread::new(vec![part], None));
        }
        Ok(Record { line: question.line, syntax, ..record })
    };
    (!found.is_empty()).then(|| found.into_iter().map(placed).collect())
}
