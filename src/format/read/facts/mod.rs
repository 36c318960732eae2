//! Givens as the facts of a logic program: `initial(1,4,7).` puts a 7 in row 1, column 4.
//!
//! Facts may stand anywhere among rules, and only what precedes an atom tells a fact from part of
//! a rule. So this form watches all program text, though it claims only the lines that another
//! form would misread. A puzzle ends with the text, at a puzzle in another form, or where its size
//! is stated again.

mod givens;
mod program;
mod size;
mod statements;

use super::cells::Span;
use super::output::Output;
use crate::format::ParseError;
use givens::Triple;
use program::LogicProgram;
use size::StatedSize;
use statements::{Atom, Statement, Statements};

#[derive(Default)]
pub(super) struct Facts {
    statements: Statements,
    program: LogicProgram,
    /// Whether the text has had more than facts and sizes. A size alone is then no empty puzzle.
    has_other_text: bool,
    /// The first line that has facts in ASP's block comment, if that is still open.
    commented_out: Option<u64>,
}

impl Facts {
    pub fn is_empty(&self) -> bool {
        !self.program.has_facts()
    }

    /// Whether the line has facts or a size, or is a choice rule, whose brace starts no JSON.
    pub fn claims(&self, line: Span) -> bool {
        let text = line.text.trim();
        let code = text.split('%').next().unwrap_or_default().trim_end();
        let is_size = |text| StatedSize::in_text(text, line.line).is_some();
        let is_choice = |(before, _): (&str, Atom)| before.trim_end().ends_with('{');
        matches!(self.statements.open_comment, Some(("*/", _)))
            || code.contains('(')
                && !code.contains(['[', '"'])
                && (has_fact(code)
                    || code.strip_suffix('.').is_some_and(is_size)
                    || Atom::all_in(code).next().is_some_and(is_choice))
    }

    /// Follows a line of words or code, whichever form takes it.
    pub fn watch(&mut self, line: Span, output: &mut Output) -> Result<(), ParseError> {
        let text = line.text.trim_start();
        if self.statements.is_idle() && !could_matter(text) {
            self.has_other_text |= !text.is_empty() && !text.starts_with(['%', '/']);
            return Ok(());
        }
        let was_in_comment = self.statements.open_comment;
        for statement in self.statements.scan(line) {
            self.take(statement, output)?;
        }
        if self.statements.open_comment.is_none() {
            self.commented_out = None;
        } else if matches!(was_in_comment, Some(("*%", _))) && has_fact(text) {
            self.commented_out.get_or_insert(line.line);
        }
        Ok(())
    }

    fn take(&mut self, statement: Statement, output: &mut Output) -> Result<(), ParseError> {
        match StatedSize::in_text(&statement.text, statement.line) {
            Some(size) if statement.has_full_stop => {
                if self.program.sizes.iter().any(|earlier| earlier.name == size.name) {
                    self.give_out(output, false);
                }
                self.program.sizes.push(size);
            }
            _ => self.has_other_text |= !self.program.add(statement)?,
        }
        Ok(())
    }

    /// Gives out the facts held, since a puzzle in another form follows them.
    pub fn flush(&mut self, output: &mut Output) {
        self.has_other_text = true;
        if !self.is_empty() {
            self.give_out(output, false);
        }
    }

    pub fn finish(&mut self, output: &mut Output) {
        if let Some(statement) = self.statements.end(false)
            && let Err(error) = self.take(statement, output)
        {
            return output.fault(error);
        }
        match self.commented_out.zip(self.statements.open_comment) {
            Some((facts, (_, start))) => output.fault(ParseError::on(
                start,
                format!("%* starts a comment that no *% ends, and facts follow on line {facts}"),
            )),
            None => self.give_out(output, output.record_count() == 0),
        }
    }

    fn give_out(&mut self, output: &mut Output, is_only_hope: bool) {
        let program = std::mem::take(&mut self.program);
        let wanted = output.options.shape;
        let found = match program.has_facts() || self.has_other_text {
            true => program.read(wanted, is_only_hope || !self.has_other_text),
            false => program.read_blank(wanted),
        };
        if let Some(found) = found {
            output.push(found);
        } else if let Some(error) = program.near_miss() {
            output.note_near_miss(usize::MAX, || error);
        }
    }
}

/// Whether an atom of three numbers has a full stop, or starts the text and is in no list.
fn has_fact(text: &str) -> bool {
    Atom::all_in(text).any(|(before, atom)| {
        let rest = atom.rest.map(str::trim_start).unwrap_or(",");
        let stands_alone = before.is_empty() && !rest.starts_with([',', ';']);
        (stands_alone || rest.starts_with('.')) && Triple::of_arguments(atom.arguments).is_some()
    })
}

/// Rows of cells and JSON are passed over at a glance, since there may be millions.
fn could_matter(text: &str) -> bool {
    let is_data = text.starts_with(['[', '"']) || text.starts_with("{\"");
    !is_data && (text.contains(['(', '*', '#']) || text.contains(":-"))
}
