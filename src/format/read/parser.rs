//! Chooses the form of each line, and hands the line to that form.

use super::board::Boards;
use super::cells::{CellRow, MIN_SIDE, Span, candidates, overlapping};
use super::data::csv::{KeptTable, Table};
use super::data::json::ObjectLines;
use super::dimacs::Units;
use super::facts::Facts;
use super::foreign::iss;
use super::foreign::opensudoku::XmlDocument;
use super::grid::{Grids, ListedCell, latex};
use super::input::lines::Lines;
use super::input::lookalike::{plain, plain_around_strings};
use super::line::prose::Prose;
use super::line::{OneToALine, bulk, hodoku, jigsaw, killer};
use super::output::Output;
use super::program::ProgramReader;
use super::refusals::RefusedForm;
use super::{Found, MAX_LINE_BYTES, MAX_RUN_BYTES, program, refusals};
use crate::format::ParseError;
use crate::prose::excerpt;
use crate::puzzle::Syntax;
use std::borrow::Cow;

/// What a line is.
enum LineKind {
    /// A comment, or something else that neither holds a puzzle nor interrupts one.
    Comment,
    /// The edge of a block of code in Markdown.
    Fence,
    Blank,
    Xml,
    Program,
    Clauses,
    Facts,
    Iss,
    /// Part of a board for the puzzle that the options name.
    Board,
    Header(Box<Table>),
    /// A header that lacks a column which the options name.
    WrongHeader(ParseError),
    /// Whole puzzles, from a line or from a row of a table.
    Puzzles(Vec<Found>),
    /// Rows of a grid. A rule drawn between rows has none.
    Rows(Vec<CellRow>),
    /// One cell of a row, in YAML.
    Cell(ListedCell),
    /// Part of a form that is not read.
    Refused(RefusedForm),
    Prose,
}

/// What each form remembers from one line to the next.
#[derive(Default)]
pub(super) struct Parser {
    xml: Option<XmlDocument>,
    table: Option<Table>,
    kept_table: Option<KeptTable>,
    /// Whether the options name a column, and the text has turned out to be JSON.
    is_keyed: bool,
    program: ProgramReader,
    objects: ObjectLines,
    units: Units,
    facts: Facts,
    iss: iss::PuzzleText,
    lines: OneToALine,
    grids: Grids,
    boards: Boards,
    prose: Prose,
    /// Whether this paragraph is in a form that has been refused.
    is_refused: bool,
}

impl Parser {
    /// The forms in order: one that is under way, those with a mark of their own, and last those
    /// that any line of digits could be. `line` is what was `written`, with look-alikes made plain.
    fn choose(&mut self, line: Span, written: Span, output: &Output) -> LineKind {
        let wants = |syntax| output.options.syntax.is_none_or(|wanted| wanted == syntax);
        let wants_brackets = [Syntax::Term, Syntax::Json, Syntax::FPuzzles, Syntax::SudokuMaker]
            .into_iter()
            .any(wants);
        let wants_rows = wants(Syntax::Grid) || wants(Syntax::Line);

        if self.program.goes_on_in(line) {
            LineKind::Program
        } else if let Some(found) = self.table.as_mut().and_then(|table| table.read(written)) {
            LineKind::Puzzles(found)
        } else if wants(Syntax::Iss) && self.iss.claims(line) {
            LineKind::Iss
        } else if line.text.trim_start().starts_with("```") {
            LineKind::Fence
        } else if wants(Syntax::Grid)
            && output.options.boards_for.is_none()
            && let Some(row) = overlapping::marked_row(line)
        {
            LineKind::Rows(vec![row])
        } else if self.prose.is_comment(line) {
            LineKind::Comment
        } else if Grids::is_gap(line) {
            LineKind::Blank
        } else if output.options.names_a_column() {
            self.choose_by_column(line, output)
        } else if wants(Syntax::Facts) && self.facts.claims(line) {
            LineKind::Facts
        } else if output.options.boards_for.as_ref().is_some_and(|it| self.boards.claims(line, it))
        {
            LineKind::Board
        } else if wants(Syntax::Xml) && XmlDocument::starts(line) {
            LineKind::Xml
        } else if wants(Syntax::Dimacs) && self.units.claim(line) && !self.grids.is_unfinished() {
            LineKind::Clauses
        } else if wants(Syntax::Line)
            && let Some(found) = killer::read(line).or_else(|| jigsaw::read(line))
        {
            LineKind::Puzzles(vec![found])
        } else if wants_rows && let Some(rows) = latex::read(line).or(candidates::read(line)) {
            LineKind::Rows(rows)
        } else if wants_brackets && program::is_plainly_code(line) {
            LineKind::Program
        } else if wants(Syntax::Line)
            && let Some(found) = hodoku::read(line)
        {
            LineKind::Puzzles(vec![found])
        } else if let Some(found) = self.lines.read(line, wants, || self.grids.is_unfinished()) {
            LineKind::Puzzles(found)
        } else if let Some(refusal) = refusals::refusal(line) {
            LineKind::Refused(refusal)
        } else if wants_rows && let Some(cell) = self.grids.cell_in(line) {
            LineKind::Cell(cell)
        } else if wants(Syntax::Line)
            && let Some(table) = Table::under(line)
        {
            LineKind::Header(Box::new(table))
        } else if wants_brackets && program::has_brackets(line) {
            LineKind::Program
        } else if wants_rows && let Some(rows) = self.grids.rows_in(line) {
            LineKind::Rows(rows)
        } else {
            LineKind::Prose
        }
    }

    /// Where the options name a column, the text is a table, or it is JSON throughout.
    fn choose_by_column(&mut self, line: Span, output: &Output) -> LineKind {
        let text = line.text.trim();
        if text.starts_with(['{', '[']) && text != "{}" {
            self.is_keyed = true;
            LineKind::Program
        } else if self.is_keyed {
            let cause = format!("found {}, expected an object with a puzzle", excerpt(text));
            LineKind::Puzzles(vec![Err(line.error(cause))])
        } else {
            Table::named(line, &output.options)
                .map_or_else(LineKind::WrongHeader, |table| LineKind::Header(Box::new(table)))
        }
    }

    fn take(
        &mut self,
        kind: LineKind,
        line: Span,
        written: Span,
        output: &mut Output,
    ) -> Result<(), ParseError> {
        match kind {
            LineKind::Rows(_) | LineKind::Prose if self.is_refused => return Ok(()),
            LineKind::Refused(RefusedForm::Paragraph(_) | RefusedForm::Clues(_)) => {
                self.grids.drop_stray_rows(output);
                self.is_refused = true;
            }
            _ => self.is_refused = false,
        }
        self.end_others(&kind, output);
        self.follow_facts(&kind, line, output)?;
        match kind {
            LineKind::Comment => {}
            LineKind::Fence | LineKind::Facts => output.in_collection = false,
            LineKind::Blank => {
                self.grids.end_paragraph(output);
                if self.program.could_settle() {
                    self.program.flush(output);
                }
            }
            LineKind::Xml => self.xml = Some(XmlDocument::default()),
            LineKind::Clauses => self.units.take(line, output),
            LineKind::Iss => self.iss.take(line, output)?,
            LineKind::Board => self.boards.take(line, output),
            LineKind::Header(table) => {
                output.release();
                output.in_collection = true;
                self.table = Some(*table);
            }
            LineKind::WrongHeader(error) => output.pass_over(error),
            LineKind::Puzzles(found) => {
                self.prose.report_cut_off_line(output);
                if found.len() == 1 && self.table.is_none() && output.expects_a_map() {
                    output.hold_all(found);
                } else {
                    output.extend(found);
                }
                output.in_collection = true;
            }
            LineKind::Rows(rows) => {
                for row in rows {
                    self.grids.push(row, output);
                }
            }
            LineKind::Cell(cell) => self.grids.push_cell(cell, output),
            LineKind::Refused(RefusedForm::Line(error) | RefusedForm::Paragraph(error)) => {
                output.refuse(error)
            }
            LineKind::Refused(RefusedForm::Clues(clues)) => output.refuse_clues(clues),
            LineKind::Refused(RefusedForm::Markup(error)) => {
                output.note_near_miss(usize::MAX, || error)
            }
            LineKind::Program => {
                let text = plain_around_strings(written.text);
                if !self.program.take(Span { text: &text, ..line }, output)? {
                    self.prose.take(line, output);
                }
            }
            LineKind::Prose => self.prose.take(line, output),
        }
        Ok(())
    }

    /// A line of one form ends what the others hold, so records keep the order of the input.
    fn end_others(&mut self, kind: &LineKind, output: &mut Output) {
        if matches!(kind, LineKind::Comment | LineKind::Blank) {
            return;
        }
        if !matches!(kind, LineKind::Rows(_) | LineKind::Cell(_)) {
            self.grids.flush(output);
        }
        if !matches!(kind, LineKind::Program) {
            self.program.flush(output);
        }
        if !matches!(kind, LineKind::Clauses) {
            self.units.flush(output);
        }
        if !matches!(kind, LineKind::Iss) {
            self.iss.flush(output);
        }
        if !matches!(kind, LineKind::Board) {
            self.boards.flush(output);
        }
    }

    /// Facts go on through any words or code, up to the next puzzle in another form.
    fn follow_facts(
        &mut self,
        kind: &LineKind,
        line: Span,
        output: &mut Output,
    ) -> Result<(), ParseError> {
        let is_data = || ["[[", "{\""].iter().any(|start| line.text.starts_with(start));
        match kind {
            _ if output.options.syntax.is_some_and(|wanted| wanted != Syntax::Facts) => {}
            LineKind::Program if is_data() && !self.facts.is_in_comment() => {
                self.facts.flush(output)
            }
            LineKind::Rows(rows) if rows.iter().any(|row| row.width() >= MIN_SIDE) => {
                self.facts.flush(output)
            }
            LineKind::Puzzles(_) | LineKind::Xml | LineKind::Clauses | LineKind::Iss => {
                self.facts.flush(output)
            }
            _ => self.facts.watch(line, output)?,
        }
        Ok(())
    }

    /// Whether a step can be taken without waiting for input.
    pub fn is_ready(&mut self, lines: &mut Lines) -> bool {
        match &mut self.kept_table {
            Some(table) => table.is_ready(lines),
            None if self.xml.is_some() => XmlDocument::is_ready(lines),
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
        if self.is_between_lines(output) && self.read_in_bulk(lines, output) {
            return Ok(());
        }
        let bytes = lines.line();
        let text =
            std::str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from);
        let written = Span { text: &text, line: lines.number(), column: lines.column() };
        let line = Span { text: &plain(&text), ..written };
        if output.puzzle_count() == 0 {
            refusals::check_is_text(line)?;
        }
        if let Some(table) = &self.table {
            table.check_length()?;
        }
        let kind = self.choose(line, written, output);
        let is_hopeless = matches!(kind, LineKind::WrongHeader(_));

        self.take(kind, line, written, output)?;
        if let Some(table) = self.table.take_if(|_| output.options.wants_rows()) {
            self.kept_table = Some(KeptTable::new(table, lines.line()));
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

    /// The fast paths, for a run of classic lines or of JSON lines.
    fn read_in_bulk(&mut self, lines: &mut Lines, output: &mut Output) -> bool {
        let may_be_object = self.table.is_none() && !self.is_refused && self.program.expects_data();
        output.in_collection && bulk::read(lines, self.table.as_ref(), output)
            || may_be_object && self.objects.read(lines, output)
    }

    /// How long the line that is being read may be.
    pub fn max_line_bytes(&self, lines: &mut Lines, output: &Output) -> usize {
        let starts_json = matches!(lines.held().trim_ascii_start(), [b'{' | b'[', ..]);
        let is_json = self.kept_table.is_none() && (self.is_keyed || starts_json);
        if is_json && output.options.names_a_column() { MAX_RUN_BYTES } else { MAX_LINE_BYTES }
    }

    fn is_between_lines(&self, output: &Output) -> bool {
        !output.pairing.is_holding()
            && self.grids.is_empty()
            && self.program.is_empty()
            && self.units.is_empty()
            && self.facts.is_empty()
            && self.iss.is_empty()
            && output.options.boards_for.is_none()
            && !self.prose.is_in_saved_state()
    }

    /// Whether a grid or a matrix has been begun, and not yet given out.
    pub fn is_within_a_grid(&self) -> bool {
        !self.grids.is_empty() || !self.program.is_empty()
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
        self.boards.flush(output);
        self.facts.finish(output);
        output.extend(self.table.take().into_iter().flat_map(Table::finish));
        if let Some(document) = self.xml.take() {
            document.finish(last_line, output);
        }
    }
}
