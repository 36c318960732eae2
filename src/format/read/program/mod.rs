//! Matrices in brackets, alone or inside a program: Prolog, Python, C, Java, R, Lisp, MiniZinc and
//! their kin. JSON is found here too, and handed on an object at a time.
//!
//! No language is parsed. `lexer` drops the comments, `stack` gathers the lists that are made of
//! cells, and `matrix` tells the puzzles from a program's other tables.

mod lexer;
mod list;
mod matrix;
mod object;
mod stack;

pub(super) use lexer::is_lisp_array;

use super::cells::{MIN_SIDE, Row, Span, assemble};
use super::json::{self, Miss};
use super::names::Name;
use super::output::Output;
use super::{ParseError, line, link, quoted};
use crate::format::Syntax;
use crate::prose::excerpt;
use lexer::{Lexeme, Lexer};
use list::List;
use matrix::{Entries, Entry};
use object::Object;
use stack::Stack;

/// What only a program or JSON has. A line with less may be a puzzle with a label in brackets.
const MARKS_OF_CODE: [&str; 14] = [
    "[[", "[{", "[\"", "['", "{\"", "{'", "(\"", "('", "=  \"", "= '", "\" +", "). %", "); //",
    ") #",
];

pub(super) fn has_brackets(line: Span) -> bool {
    line.text.contains(['[', '{', '(']) || has_block_comment(line.text)
}

/// After a cell or a name, `/*` is rather a bar and a blank, or a pattern for files.
fn has_block_comment(text: &str) -> bool {
    let is_comment = |(at, _)| at == 0 || text[..at].ends_with([' ', '\t', ';', ',', ')']);
    text.match_indices("/*").any(is_comment)
}

/// Whether the line is code even if a puzzle stands in it as one word, which may then be in a
/// comment or part of a string.
pub(super) fn is_plainly_code(line: Span) -> bool {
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

#[derive(Default)]
pub(super) struct Program {
    lexer: Lexer,
    stack: Stack,
    object: Option<Object>,
    /// Whether the statement has had words, or any statement an assignment. An object is then
    /// the program's own, and need not be JSON or hold a puzzle.
    has_words: bool,
    has_assignments: bool,
    /// Whether this is the second look at such an object, for the matrices in it.
    is_in_object: bool,
}

impl Program {
    fn is_open(&self) -> bool {
        !self.stack.open.is_empty() || self.object.is_some() || self.lexer.open_comment.is_some()
    }

    pub fn is_empty(&self) -> bool {
        !self.is_open() && !self.stack.has_loose_rows()
    }

    /// Whether the line goes on with a bracket, a comment, or a string that is a row to a line.
    pub fn goes_on_in(&self, line: Span) -> bool {
        let is_string = || line.text.trim_start_matches([' ', '\t', '+']).starts_with(['"', '\'']);
        self.is_open() || self.stack.has_loose_rows() && is_string()
    }

    /// Reads a line, and tells whether it was more than words with a bracket among them.
    pub fn take(&mut self, line: Span, output: &mut Output) -> Result<bool, ParseError> {
        let (was_open, records, loose) =
            (self.is_open(), output.record_count(), self.stack.loose_count);
        self.has_words &= was_open;
        if let Some(object) = self.object.take_if(|object| object.is_cut_short_by(line)) {
            output.fault(object.unclosed());
        }
        self.scan(line, output)?;
        let has_rows = self.stack.loose_count > loose;
        let is_comment = line.text.trim_start().starts_with("/*");
        if !has_rows && !is_comment && !self.is_open() {
            self.stack.flush(output);
        }
        Ok(was_open || self.is_open() || has_rows || is_comment || output.record_count() > records)
    }

    fn scan(&mut self, mut rest: Span, output: &mut Output) -> Result<(), ParseError> {
        let mut last = None;
        loop {
            if let Some(object) = &mut self.object {
                if !object.scan(&mut rest)? {
                    return Ok(());
                }
                self.end_object(output)?;
            }
            let in_matrix = self
                .stack
                .open
                .last()
                .is_some_and(|list| !list.rows.is_empty() || list.cells.len() >= MIN_SIDE);
            let Some((lexeme, place)) = self.lexer.next(&mut rest, in_matrix) else { break };
            if self.begins_object(lexeme, place) {
                rest = place;
            } else {
                self.take_lexeme(lexeme, place, output)?;
            }
            last = Some(lexeme);
        }
        // A comma promises more, and a line of comment changes nothing.
        match last {
            None | Some(Lexeme::Comma) => Ok(()),
            Some(_) => self.stack.end_line(output),
        }
    }

    fn take_lexeme(
        &mut self,
        lexeme: Lexeme,
        place: Span,
        output: &mut Output,
    ) -> Result<(), ParseError> {
        match (lexeme, self.stack.open.last_mut()) {
            (Lexeme::Open(bracket, name), _) => {
                self.has_words |= !name.is_empty();
                self.stack.open_list(List::new(bracket, name, place), output)?;
            }
            (Lexeme::Close(bracket), _) => self.stack.close_list(bracket, output)?,
            (Lexeme::Word(word), _) => self.take_word(word, place, output)?,
            (Lexeme::String { inside, is_key: true, .. }, _) => self.take_key(inside, output),
            (Lexeme::String { inside, quote, .. }, _) => self.take_string(inside, quote, output)?,
            (Lexeme::Comma, Some(list)) => list.take_comma(place),
            (Lexeme::RowEnd, Some(list)) => list.end_row(),
            (Lexeme::OpenQuote, Some(list)) => list.has_words |= list.rows.is_empty(),
            (_, None) => {}
        }
        Ok(())
    }

    fn take_word(
        &mut self,
        word: &str,
        place: Span,
        output: &mut Output,
    ) -> Result<(), ParseError> {
        let span = Span { text: word, ..place };
        let entry = Entry::of_word(word, place);
        self.has_words |= !entry.token.symbol.is_plain();
        self.has_assignments |= word.contains('=');
        if let Some(link) = link::read(span).filter(|link| !link.is_only_an_id) {
            self.stack.make_way(output);
            output.push(link.found);
            return Ok(());
        }
        // Cells with nothing between them: a whole puzzle, or a row of nine on its own.
        let ends_line =
            place.text.strip_prefix(word).is_some_and(|rest| rest.trim_start().is_empty());
        let is_first =
            self.stack.open.last().is_some_and(|list| list.cells.is_empty() && ends_line);
        let is_row =
            is_first && word.len() == 9 && span.as_cells().all(|cell| cell.symbol.is_plain());
        if is_row || line::is_puzzle_word(word) {
            let row = Row::new(span.as_cells().collect(), span.line);
            return self.stack.add_row(Entries::of_string(row, '"'), output);
        }
        match self.stack.open.last_mut() {
            // MiniZinc may label rows and columns, as in `1:`.
            Some(list)
                if word.strip_suffix(':').is_some_and(|label| label.parse::<u16>().is_ok()) =>
            {
                list.has_element = true;
                Ok(())
            }
            Some(list) => {
                list.is_by_row |=
                    ["T", "TRUE"].contains(&word.rsplit('=').next().unwrap_or_default());
                self.stack.add_cell(entry)
            }
            None => Ok(()),
        }
    }

    /// A string counts only if all of it is cells. In a quoted atom, even a matrix is just text.
    fn take_string(
        &mut self,
        inside: Span,
        quote: char,
        output: &mut Output,
    ) -> Result<(), ParseError> {
        let unescaped = inside.text.replace("\\n", "\n");
        let inside = Span { text: &unescaped, ..inside };
        let is_atom = quote == '\'' && self.stack.open.last().is_some_and(List::is_call);
        let is_one_word = !inside.text.contains(char::is_whitespace);
        let link = link::read(inside).filter(|link| is_one_word && !is_atom && !link.is_only_an_id);
        let mut rows = quoted::rows(inside).unwrap_or_default();
        let found = if let Some(link) = link {
            vec![link.found]
        } else if quote == '\'' && inside.text.contains('[') {
            Vec::new()
        } else if let [_] = rows[..] {
            return self.stack.add_row(Entries::of_string(rows.remove(0), quote), output);
        } else if !rows.is_empty() && assemble::is_meant(&quoted::without_rules(&rows)) {
            assemble::all(&quoted::without_rules(&rows), Syntax::Term)
        } else {
            Vec::new()
        };
        if found.is_empty() {
            return self.stack.add_cell(inside.trim(char::is_whitespace).as_cell().into());
        }
        self.stack.make_way(output);
        output.extend(found);
        Ok(())
    }

    /// A key in an object that is not JSON. Its value cannot be read, so a rule gets a message.
    fn take_key(&mut self, key: Span, output: &mut Output) {
        if let Some(list) = self.stack.open.last_mut() {
            (list.has_words, list.has_element) = (true, true);
        }
        if self.is_in_object && Name::new(key.text).is_rule() && output.puzzle_count() > 0 {
            let cause = format!(
                "the key {} may hold a rule, but its object is not JSON",
                excerpt(key.text)
            );
            output.refuse(key.error(cause));
        }
    }

    /// A brace, a string and a colon begin an object.
    fn begins_object(&mut self, lexeme: Lexeme, place: Span) -> bool {
        let is_key = matches!(lexeme, Lexeme::String { is_key: true, .. }) && !self.is_in_object;
        let brace =
            self.stack.open.pop_if(|list| is_key && list.bracket == '{' && list.is_untouched());
        self.object = brace.map(|brace| Object::new(brace.line, brace.column, place));
        self.object.is_some()
    }

    fn end_object(&mut self, output: &mut Output) -> Result<(), ParseError> {
        let Some(object) = self.object.take() else { return Ok(()) };
        self.stack.make_way(output);
        let is_code = self.has_words || self.has_assignments;
        if !is_code {
            output.syntax.get_or_insert(Syntax::Json);
        }
        let records = output.record_count();
        match json::kept::read(object.span(), output) {
            Ok(found) => output.extend(found),
            Err(Miss::NotJson(error)) if is_code => {
                output.doubt(1, || error);
                let mut inner = Program { is_in_object: true, ..Program::default() };
                let Span { text, line, mut column } = object.span();
                for (text, line) in text.lines().zip(line..) {
                    inner.take(
                        Span { text, line, column: std::mem::replace(&mut column, 1) },
                        output,
                    )?;
                }
                inner.finish(output);
            }
            Err(miss) if is_code => output.doubt(1, || miss.into_error()),
            Err(Miss::CellObjects(error)) => output.refuse(error),
            Err(miss) => output.fault(miss.into_error()),
        }
        if output.record_count() == records + 1 && !is_code {
            json::kept::keep(object.span(), output);
        }
        Ok(())
    }

    pub fn could_settle(&self) -> bool {
        !self.is_open() && self.stack.has_loose_puzzles()
    }

    /// Gives out the rows that no bracket holds together.
    pub fn flush(&mut self, output: &mut Output) {
        self.stack.flush(output);
    }

    /// Reports what is unfinished at the end of the input.
    pub fn finish(&mut self, output: &mut Output) {
        self.stack.flush(output);
        if let Some(object) = &self.object {
            output.fault(object.unclosed());
        } else if let Some((line, column)) = self.lexer.open_comment {
            output.fault(ParseError::at(
                line,
                column,
                "this comment is never closed, expected '*/'",
            ));
        } else {
            self.stack.report_unclosed(0, output);
        }
    }
}
