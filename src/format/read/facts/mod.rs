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
    /// Whether a block comment is open that no other form knows of, so that its lines are claimed.
    owns_comment: bool,
    /// Whether the open comment has hidden any line which would otherwise be read.
    has_hidden_lines: bool,
    /// The names that have been seen with a 1, as in `n(1). n(2).`, and so state no size.
    enumerations: Vec<&'static str>,
}

impl Facts {
    pub fn is_empty(&self) -> bool {
        !self.program.has_facts()
    }

    pub fn is_in_comment(&self) -> bool {
        self.statements.open_comment.is_some()
    }

    /// Whether the line has facts or a size, is in a comment, or is a choice rule, whose brace
    /// starts no JSON.
    pub fn claims(&self, line: Span) -> bool {
        let text = line.text.trim();
        let code = text.split('%').next().unwrap_or_default().trim_end();
        let is_size = |text| StatedSize::in_text(text, line.line).is_some();
        let is_choice = |(before, _): (&str, Atom)| before.trim_end().ends_with('{');
        self.owns_comment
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
        for statement in self.statements.scan(line) {
            self.take(statement, output)?;
        }
        match self.statements.open_comment {
            Some((mark, start)) if start == line.line => {
                // Outside ASP, `%*` is a comment of one line.
                let is_asp = mark == "*%" && (text.trim_end() == "%*" || !self.is_empty());
                self.owns_comment = is_asp || self.claims(line);
                self.has_hidden_lines = false;
            }
            Some(_) => self.has_hidden_lines |= self.claims(line),
            None => self.owns_comment = false,
        }
        Ok(())
    }

    fn take(&mut self, statement: Statement, output: &mut Output) -> Result<(), ParseError> {
        match StatedSize::in_text(&statement.text, statement.line) {
            Some(size) if self.enumerations.contains(&size.name) => {}
            Some(size) if size.value == 1 => {
                self.enumerations.push(size.name);
                self.has_other_text = true;
            }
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
        match self.statements.open_comment {
            Some((mark, start)) if self.has_hidden_lines => {
                output.fault(ParseError::on(
                    start,
                    format!("a comment starts here that no {mark} ends"),
                ));
            }
            _ => self.give_out(output, output.record_count() == 0),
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
