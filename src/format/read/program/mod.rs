//! Matrices in brackets, alone or inside a program: Prolog, Python, C, Java, R, Lisp, MiniZinc and
//! their kin. JSON is found here too, and handed on an object at a time.
//!
//! No language is parsed. `lexer` drops the comments, `brackets` gathers the lists that are made of
//! cells, and `matrix` tells the puzzles from a program's other tables.

mod brackets;
mod detect;
mod lexer;
mod list;
mod matrix;
mod object;
mod rearrangement;

pub(super) use detect::{has_brackets, is_plainly_code};
pub(super) use lexer::is_lisp_array;

use super::cells::{MIN_SIDE, Span, assemble, quoted};
use super::foreign::link;
use super::input::lookalike::plain;
use super::line;
use super::output::Output;
use crate::format::ParseError;
use crate::puzzle::Syntax;
use brackets::Brackets;
use lexer::{Lexeme, Lexer};
use list::List;
use matrix::{ListItem, ListRow};
use object::Object;
use rearrangement::Rearrangement;

#[derive(Default)]
pub(super) struct ProgramReader {
    lexer: Lexer,
    brackets: Brackets,
    object: Option<Object>,
    /// Whether the statement has had words, or any statement an assignment. An object is then
    /// the program's own, and need not be JSON or hold a puzzle.
    has_words: bool,
    has_assignments: bool,
    /// Whether this is the second look at such an object, for the matrices in it.
    is_in_object: bool,
    /// Whether the statement has a quote that its line did not close.
    has_open_quote: bool,
    /// Whether the last word was Haskell's `transpose`, which needs no brackets of its own.
    follows_transpose: bool,
}

impl ProgramReader {
    fn is_open(&self) -> bool {
        !self.brackets.open.is_empty() || self.object.is_some() || self.lexer.open_comment.is_some()
    }

    pub fn is_empty(&self) -> bool {
        !self.is_open() && !self.brackets.has_loose_rows()
    }

    /// Whether an object that starts the next line would be a row of data, and no part of a program.
    pub fn expects_data(&self) -> bool {
        self.is_empty() && !self.has_assignments
    }

    /// Whether the line goes on with a bracket, a comment, or a string that is a row to a line.
    pub fn goes_on_in(&self, line: Span) -> bool {
        let is_string = || line.text.trim_start_matches([' ', '\t', '+']).starts_with(['"', '\'']);
        self.is_open() || self.brackets.has_loose_rows() && is_string()
    }

    /// Reads a line, and tells whether it was more than words with a bracket among them.
    pub fn take(&mut self, line: Span, output: &mut Output) -> Result<bool, ParseError> {
        let was_open = self.is_open();
        let records = output.record_count();
        let loose = self.brackets.loose_count;
        self.has_words &= was_open;
        self.has_open_quote &= was_open;
        if let Some(object) = self.object.take_if(|object| object.is_cut_short_by(line)) {
            output.fault(object.unclosed());
        }
        self.scan(line, output)?;
        let has_rows = self.brackets.loose_count > loose;
        let is_comment = line.text.trim_start().starts_with("/*");
        if !has_rows && !is_comment && !self.is_open() {
            self.brackets.flush(output);
        }
        Ok(was_open || self.is_open() || has_rows || is_comment || output.record_count() > records)
    }

    fn scan(&mut self, mut rest: Span, output: &mut Output) -> Result<(), ParseError> {
        let mut last = None;
        loop {
            if let Some(object) = &mut self.object {
                if !object.scan(&mut rest, &output.options)? {
                    return Ok(());
                }
                self.end_object(output)?;
            }
            let is_matrix = |list: &List| !list.rows.is_empty() || list.cells.len() >= MIN_SIDE;
            let in_matrix = self.brackets.open.last().is_some_and(is_matrix);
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
            Some(_) => self.brackets.end_line(output),
        }
    }

    fn take_lexeme(
        &mut self,
        lexeme: Lexeme,
        place: Span,
        output: &mut Output,
    ) -> Result<(), ParseError> {
        let follows_transpose = std::mem::take(&mut self.follows_transpose);
        match lexeme {
            Lexeme::Word("transpose") => self.follows_transpose = self.has_assignments,
            Lexeme::Word("$") => self.follows_transpose = follows_transpose,
            Lexeme::OpenQuote => self.has_open_quote = true,
            _ => {}
        }
        match (lexeme, self.brackets.open.last_mut()) {
            (Lexeme::Open(bracket, name), _) => {
                self.has_words |= !name.is_empty();
                let mut list = List::new(bracket, name, place);
                if follows_transpose {
                    list.stated_rearrangement = Some(Rearrangement::Transpose);
                }
                self.brackets.open_list(list, output)?;
            }
            (Lexeme::Close(bracket), _) => self.take_closing(bracket, place, output)?,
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

    fn take_closing(
        &mut self,
        bracket: char,
        place: Span,
        output: &mut Output,
    ) -> Result<(), ParseError> {
        let is_open = self.brackets.open.iter().any(|list| list.bracket == bracket);
        self.brackets.close_list(bracket, output)?;
        let rest = place.after(1);
        let may_be_in_string = self.has_open_quote || !self.has_assignments;
        if let Some(rearrangement) =
            Rearrangement::of_suffix(rest.text, may_be_in_string).filter(|_| is_open)
        {
            self.brackets.rearrange_last(rearrangement, rest, output);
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
        let entry = ListItem::of_word(word, place);
        self.has_words |= !entry.token.symbol.is_plain();
        self.has_assignments |= word.contains('=');
        if let Some(link) = link::read(span).filter(|link| !link.is_only_an_id) {
            self.brackets.make_way(output);
            output.push(link.found);
            return Ok(());
        }
        // Cells with nothing between them: a whole puzzle, or a row of nine on its own.
        let ends_line =
            place.text.strip_prefix(word).is_some_and(|rest| rest.trim_start().is_empty());
        let is_first =
            self.brackets.open.last().is_some_and(|list| list.cells.is_empty() && ends_line);
        let is_row =
            is_first && word.len() == 9 && span.as_cells().all(|cell| cell.symbol.is_plain());
        if is_row || line::is_puzzle_word(word) {
            let row = span.as_row();
            return self.brackets.add_row(ListRow::of_string(row, '"'), output);
        }
        match self.brackets.open.last_mut() {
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
                self.brackets.add_cell(entry)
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
        if let Some(list) = self.brackets.open.last_mut() {
            list.note_order(inside.text);
        }
        let unescaped = plain(inside.text).replace("\\n", "\n");
        let inside = Span { text: &unescaped, ..inside };
        let is_atom = quote == '\'' && self.brackets.open.last().is_some_and(List::is_call);
        let is_one_word = !inside.text.contains(char::is_whitespace);
        let link = link::read(inside).filter(|link| is_one_word && !is_atom && !link.is_only_an_id);
        let mut rows = quoted::rows(inside).unwrap_or_default();
        let found = if let Some(link) = link {
            vec![link.found]
        } else if quote == '\'' && inside.text.contains('[') {
            Vec::new()
        } else if let [_] = rows[..] {
            return self.brackets.add_row(ListRow::of_string(rows.remove(0), quote), output);
        } else if !rows.is_empty() && assemble::is_meant(&quoted::without_rules(&rows)) {
            assemble::all(&quoted::without_rules(&rows), Syntax::Term)
        } else {
            Vec::new()
        };
        if found.is_empty() {
            return self.brackets.add_cell(inside.trim(char::is_whitespace).as_cell().into());
        }
        self.brackets.make_way(output);
        output.hold_all(found);
        Ok(())
    }

    pub fn could_settle(&self) -> bool {
        !self.is_open() && self.brackets.has_loose_puzzles()
    }

    /// Gives out the rows that no bracket holds together.
    pub fn flush(&mut self, output: &mut Output) {
        self.brackets.flush(output);
    }

    /// Reports what is unfinished at the end of the input.
    pub fn finish(&mut self, output: &mut Output) {
        self.brackets.flush(output);
        if let Some(object) = &self.object {
            output.fault(object.unclosed());
        } else if let Some(error) = self.lexer.open_comment.clone() {
            output.fault(error);
        } else {
            self.brackets.report_unclosed(0, output);
        }
    }
}
