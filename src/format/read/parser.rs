//! Chooses the form of each line, and hands the line to that form.

use super::cells::{Row, Span};
use super::csv::{KeptTable, Table};
use super::dimacs::Units;
use super::grid::Grids;
use super::line::OneToALine;
use super::lines::Lines;
use super::output::Output;
use super::program::Program;
use super::prose::Prose;
use super::xml::Document;
use super::{
    Found, ParseError, bulk, candidates, hodoku, iss, jigsaw, killer, latex, program, rare,
};
use crate::format::Syntax;
use crate::prose::excerpt;
use std::borrow::Cow;

/// What a line is.
enum Kind {
    /// A comment, or something else that neither holds a puzzle nor interrupts one.
    Comment,
    /// The edge of a block of code in Markdown.
    Fence,
    Blank,
    Xml,
    Program,
    Clauses,
    Iss,
    Header(Box<Table>),
    /// A header that lacks a column which the options name.
    WrongHeader(ParseError),
    /// Whole puzzles, from a line or from a row of a table.
    Puzzles(Vec<Found>),
    /// Rows of a grid. A rule drawn between rows has none.
    Rows(Vec<Row>),
    Prose,
}

/// What each form remembers from one line to the next.
#[derive(Default)]
pub(super) struct Parser {
    xml: Option<Document>,
    table: Option<Table>,
    kept_table: Option<KeptTable>,
    /// Whether the options name a column, and the text has turned out to be JSON.
    is_keyed: bool,
    program: Program,
    units: Units,
    iss: iss::Held,
    lines: OneToALine,
    grids: Grids,
    prose: Prose,
}

impl Parser {
    /// The forms in order: one that is under way, those with a mark of their own, and last those
    /// that any line of digits could be.
    fn choose(&mut self, line: Span, output: &Output) -> Kind {
        let wants = |syntax| output.options.syntax.is_none_or(|wanted| wanted == syntax);
        let wants_brackets = [Syntax::Term, Syntax::Json, Syntax::FPuzzles, Syntax::SudokuMaker]
            .into_iter()
            .any(wants);
        let wants_rows = wants(Syntax::Grid) || wants(Syntax::Line);

        if self.program.goes_on_in(line) {
            Kind::Program
        } else if let Some(found) = self.table.as_mut().and_then(|table| table.read(line)) {
            Kind::Puzzles(found)
        } else if wants(Syntax::Iss) && self.iss.claims(line) {
            Kind::Iss
        } else if line.text.trim_start().starts_with("```") {
            Kind::Fence
        } else if self.prose.is_comment(line) {
            Kind::Comment
        } else if Grids::is_gap(line) {
            Kind::Blank
        } else if output.options.names_a_column() {
            self.choose_by_column(line, output)
        } else if wants(Syntax::Xml) && Document::starts(line) {
            Kind::Xml
        } else if wants(Syntax::Dimacs) && self.units.claim(line) && !self.grids.is_unfinished() {
            Kind::Clauses
        } else if wants(Syntax::Line)
            && let Some(found) = killer::read(line).or_else(|| jigsaw::read(line))
        {
            Kind::Puzzles(vec![found])
        } else if wants_rows && let Some(rows) = latex::read(line).or(candidates::read(line)) {
            Kind::Rows(rows)
        } else if wants_brackets && program::is_plainly_code(line) {
            Kind::Program
        } else if wants(Syntax::Line)
            && let Some(found) = hodoku::read(line)
        {
            Kind::Puzzles(vec![found])
        } else if let Some(found) = self.lines.read(line, wants, || self.grids.is_unfinished()) {
            Kind::Puzzles(found)
        } else if wants(Syntax::Line)
            && let Some(table) = Table::under(line)
        {
            Kind::Header(Box::new(table))
        } else if wants_brackets && program::has_brackets(line) {
            Kind::Program
        } else if wants_rows && let Some(rows) = self.grids.rows_in(line) {
            Kind::Rows(rows)
        } else {
            Kind::Prose
        }
    }

    /// Where the options name a column, the text is a table, or it is JSON throughout.
    fn choose_by_column(&mut self, line: Span, output: &Output) -> Kind {
        let text = line.text.trim();
        if text.starts_with(['{', '[']) && text != "{}" {
            self.is_keyed = true;
            Kind::Program
        } else if self.is_keyed {
            let cause = format!("found {}, expected an object with a puzzle", excerpt(text));
            Kind::Puzzles(vec![Err(line.error(cause))])
        } else {
            Table::named(line, &output.options)
                .map_or_else(Kind::WrongHeader, |table| Kind::Header(Box::new(table)))
        }
    }

    fn take(&mut self, kind: Kind, line: Span, output: &mut Output) -> Result<(), ParseError> {
        self.end_others(&kind, output);
        match kind {
            Kind::Comment => {}
            Kind::Fence => output.in_collection = false,
            Kind::Blank => {
                self.grids.end_paragraph(output);
                if self.program.could_settle() {
                    self.program.flush(output);
                }
            }
            Kind::Xml => self.xml = Some(Document::default()),
            Kind::Clauses => self.units.take(line, output),
            Kind::Iss => self.iss.take(line, output)?,
            Kind::Header(table) => {
                output.in_collection = true;
                self.table = Some(*table);
            }
            Kind::WrongHeader(error) => output.pass_over(error),
            Kind::Puzzles(found) => {
                self.prose.report_cut_off_line(output);
                output.extend(found);
                output.in_collection = true;
            }
            Kind::Rows(rows) => {
                for row in rows {
                    self.grids.push(row, output);
                }
            }
            Kind::Program => {
                if !self.program.take(line, output)? {
                    self.prose.take(line, output);
                }
            }
            Kind::Prose => self.prose.take(line, output),
        }
        Ok(())
    }

    /// A line of one form ends what the others hold, so records keep the order of the input.
    fn end_others(&mut self, kind: &Kind, output: &mut Output) {
        if matches!(kind, Kind::Comment | Kind::Blank) {
            return;
        }
        if !matches!(kind, Kind::Rows(_)) {
            self.grids.flush(output);
        }
        if !matches!(kind, Kind::Program) {
            self.program.flush(output);
        }
        if !matches!(kind, Kind::Clauses) {
            self.units.flush(output);
        }
        if !matches!(kind, Kind::Iss) {
            self.iss.flush(output);
        }
    }

    /// Whether a step can be taken without waiting for input.
    pub fn is_ready(&mut self, lines: &mut Lines) -> bool {
        match &mut self.kept_table {
            Some(table) => table.is_ready(lines),
            None if self.xml.is_some() => Document::is_ready(lines),
            None => lines.has_line(),
        }
    }

    /// Reads a run of classic lines or kept rows, an XML tag, or one line. An error ends all reading.
    pub fn step(&mut self, lines: &mut Lines, output: &mut Output) -> Result<(), ParseError> {
        if let Some(document) = &mut self.xml {
            if !document.step(lines, output)? {
                self.xml = None;
            }
            return Ok(());
        } else if let Some(table) = &mut self.kept_table {
            table.read(lines, output);
            return Ok(());
        }
        if self.is_between_lines(output) && bulk::read(lines, self.table.as_ref(), output) {
            return Ok(());
        }
        let text = lines.line();
        let line = Span { text: &text, line: lines.number(), column: lines.column() };
        if output.puzzle_count() == 0 {
            rare::check_is_text(line)?;
        }
        if let Some(table) = &self.table {
            table.check_length()?;
        }
        let kind = self.choose(line, output);
        let is_hopeless = matches!(kind, Kind::WrongHeader(_));
        output.objects.as_written = match (&kind, &text) {
            (Kind::Program, Cow::Owned(_)) => {
                String::from_utf8(lines.line_as_written().into()).ok()
            }
            _ => None,
        };
        self.take(kind, line, output)?;
        if let Some(table) = self.table.take_if(|_| output.options.wants_rows()) {
            self.kept_table = Some(KeptTable::new(table, lines.line_as_written()));
        }
        // A table ends with its collection.
        self.table.take_if(|_| !output.in_collection);
        if is_hopeless {
            lines.abandon();
        } else if self.xml.is_none() {
            lines.skip_line();
        }
        Ok(())
    }

    fn is_between_lines(&self, output: &Output) -> bool {
        output.in_collection
            && self.grids.is_empty()
            && self.program.is_empty()
            && self.units.is_empty()
            && self.iss.is_empty()
            && !self.prose.is_in_saved_state()
    }

    /// Whether the rows held would make whole puzzles if nothing followed them.
    pub fn could_settle(&self, output: &Output) -> bool {
        self.grids.could_settle(output) || self.program.could_settle()
    }

    /// Gives out the rows held.
    pub fn settle(&mut self, output: &mut Output) {
        self.grids.flush(output);
        self.program.flush(output);
    }

    /// Gives out what is held at the end of the text, and reports what is unfinished.
    pub fn finish(&mut self, last_line: u64, output: &mut Output) {
        self.grids.flush(output);
        self.program.finish(output);
        self.units.flush(output);
        self.iss.flush(output);
        output.extend(self.table.take().into_iter().flat_map(Table::finish));
        if let Some(document) = self.xml.take() {
            document.finish(last_line, output);
        }
    }
}
