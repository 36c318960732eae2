//! Writes the answers to one chunk of records, each in the form that is wanted for it.

use super::classic;
use super::printer::{Printer, Printout, Turn};
use super::records::{AnswerObject, NoAnswerDetails, Status, UnreadableObject};
use super::summary::{FollowUp, Question, RunSummary};
use crate::cli::exit::Exit;
use crate::cli::flags::with_time_left;
use crate::cli::input::{RowCursor, locate};
use crate::cli::{forms, reasons};
use crate::prose::{printable, printable_json};
use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;
use std::fmt::{Display, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};
use sudoku_sat::format::Item;
use sudoku_sat::{Classic, Error, Form, Grid, ParseError, Puzzle, Record, Solver};

#[derive(Default)]
pub struct Report {
    pub source: Arc<str>,
    pub cursor: RowCursor,
    pub printout: Printout,
    /// With none, each record is answered in the form that it came in.
    pub asked_form: Option<Form>,
    turn: Option<Turn>,
    /// When work on the latest record began.
    opened: Option<Instant>,
}

impl Report {
    pub fn new(source: Arc<str>, asked_form: Option<Form>) -> Report {
        Report { source, asked_form, ..Report::default() }
    }

    pub fn at(self, cursor: RowCursor) -> Report {
        Report { cursor, ..self }
    }

    pub fn in_turn(self, turn: Turn) -> Report {
        Report { turn: Some(turn), ..self }
    }

    /// Has `fill` write a report that is the only one, and prints it.
    pub fn print_alone(self, fill: impl FnOnce(&mut Report)) -> RunSummary {
        let printer = Printer::new(None);
        let mut report = self.in_turn(printer.turn(0));
        fill(&mut report);
        printer.print(report.printout, 0, 1);
        printer.finish()
    }

    /// Prints what has been said so far, unless an earlier report is still being written.
    pub fn flush(&mut self) {
        if let Some(turn) = &self.turn {
            turn.print_if_due(&mut self.printout);
        }
    }

    /// Waits until every earlier report has been printed.
    pub fn wait_for_turn(&self) {
        if let Some(turn) = &self.turn {
            turn.wait();
        }
    }

    #[inline]
    pub fn raise(&mut self, exit: Exit) {
        self.printout.summary.exit.raise(exit);
    }

    /// The solver for a further question about the latest record, which has one time limit in all.
    pub fn with_time_left(&self, solver: &Solver) -> Solver {
        with_time_left(solver, self.time_spent())
    }

    fn time_spent(&self) -> Duration {
        self.opened.map_or(Duration::ZERO, |opened| opened.elapsed())
    }

    /// In a table it is JSON, since the columns are picked from the members of an object.
    pub fn form(&self, record: &Record) -> Form {
        if self.is_table() {
            Form::Json
        } else {
            self.asked_form.unwrap_or(Form::answering(record.syntax))
        }
    }

    pub fn is_json(&self, record: &Record) -> bool {
        self.form(record) == Form::Json
    }

    #[inline]
    pub fn is_table(&self) -> bool {
        self.cursor.columns().is_some()
    }

    /// The item's puzzle. An item that could not be read is reported, and gives none.
    pub fn open(&mut self, item: Item) -> Option<Record> {
        self.advance(&item);
        self.read(item)
    }

    /// The first half of [`Report::open`], which is all that a fast path needs.
    #[inline]
    pub fn advance(&mut self, item: &Item) {
        self.cursor.advance(item, &mut self.printout.output);
    }

    /// The second half.
    pub fn read(&mut self, item: Item) -> Option<Record> {
        let record = item.into_record().map_err(|error| self.unreadable(&error)).ok()?;
        self.opened = Some(Instant::now());
        for warning in &record.warnings {
            self.warn(&record, warning);
        }
        Some(record)
    }

    fn unreadable(&mut self, error: &ParseError) {
        if !error.is_repeat {
            let _ = writeln!(self.printout.notes, "sudoku-sat: {}", locate(&self.source, error));
        }
        self.raise(Exit::BadInput);
        // An error with no syntax is about the whole source, and gets no record.
        let Some(syntax) = error.syntax else { return };
        self.printout.summary.invalid_records += 1;
        let status = Status::Invalid;
        let reason = printable(error);
        let form = self.asked_form.unwrap_or(Form::answering(syntax));
        if self.is_table() {
            self.table_row(None, status, None, &to_value(NoAnswerDetails { reason }));
        } else if form == Form::Json {
            let row = self.cursor.row().and_then(|row| RawValue::from_string(row.to_json()).ok());
            self.json(&UnreadableObject { status, puzzle: (), solution: (), reason, row });
        } else {
            self.status_word(form, status);
        }
    }

    pub fn place(&self, record: &Record) -> String {
        match record.line {
            0 => self.source.to_string(),
            line => format!("{}, line {line}", self.source),
        }
    }

    pub fn note(&mut self, record: &Record, text: impl Display) {
        let place = self.place(record);
        let _ = writeln!(self.printout.notes, "sudoku-sat: {place}: {text}");
    }

    pub fn warn(&mut self, record: &Record, text: impl Display) {
        self.note(record, format_args!("warning: {text}"));
    }

    /// Has the question answered at the end, if this turns out to be the only puzzle.
    pub fn follow_up(&mut self, record: &Record, question: Question) {
        self.printout.summary.follow_up =
            Some(FollowUp { place: self.place(record), question, time_spent: self.time_spent() });
    }

    /// Has a second solution looked for, if this turns out to be the only puzzle.
    pub fn follow_up_solution(&mut self, record: &Record, solution: Grid) {
        if self.turn.as_ref().is_some_and(Turn::is_first) {
            self.follow_up(record, Question::IsOnlySolution(record.puzzle.clone(), solution));
        }
    }

    pub fn line(&mut self, line: impl Display) {
        let _ = std::io::Write::write_fmt(&mut self.printout.output, format_args!("{line}\n"));
    }

    /// Sets what follows apart from what came before.
    pub fn paragraph(&mut self) {
        match self.printout.output[..] {
            [] => self.printout.starts_paragraph = true,
            [.., b'\n', b'\n'] => {}
            _ => self.printout.output.push(b'\n'),
        }
    }

    /// A record in a form. Those of several lines have a blank line between them.
    pub fn text(&mut self, form: Form, text: &str) {
        if form != Form::Line && !form.holds_rules() {
            self.paragraph();
        }
        self.printout.output.extend(text.as_bytes());
    }

    pub fn json(&mut self, value: &impl Serialize) {
        let json = serde_json::to_string(value).expect("records have only string keys");
        self.printout.output.extend(printable_json(json).as_bytes());
        self.printout.output.push(b'\n');
    }

    /// A JSON record, or a row of the table. `details` is a struct of further members, or `()`.
    pub fn object(
        &mut self,
        record: &Record,
        status: Status,
        solution: Option<&Grid>,
        details: impl Serialize,
    ) {
        let puzzle = &record.puzzle;
        if self.is_table() {
            return self.table_row(Some(puzzle), status, solution, &to_value(details));
        }
        let row = self.cursor.row().and_then(|row| RawValue::from_string(row.beside(puzzle)?).ok());
        self.json(&AnswerObject {
            status,
            puzzle,
            solution: solution.map(Grid::json_rows),
            solution_layers: solution.and_then(Grid::json_layers),
            details,
            row,
        });
    }

    fn table_row(
        &mut self,
        puzzle: Option<&Puzzle>,
        status: Status,
        solution: Option<&Grid>,
        details: &Value,
    ) {
        let field = |&column: &&str| match (column, &details[column]) {
            ("status", _) => status.word().to_owned(),
            ("solution", _) => {
                solution.map(|grid| Form::Line.write(grid).trim_end().into()).unwrap_or_default()
            }
            (_, Value::Null) => String::new(),
            (_, Value::String(text)) => text.clone(),
            (_, other) => other.to_string(),
        };
        let fields = Vec::from_iter(self.cursor.columns().unwrap_or_default().iter().map(field));
        let fields = Vec::from_iter(fields.iter().map(String::as_bytes));
        self.cursor.write(self.cursor.row(), puzzle, &fields, &mut self.printout.output);
    }

    /// The fast path of a table, for a classic line.
    #[inline]
    pub fn classic_row(&mut self, fields: &[&[u8]]) {
        self.cursor.write(self.cursor.row(), None, fields, &mut self.printout.output);
    }

    #[inline]
    fn classic_line(&mut self, solution: &Classic) {
        self.printout.output.extend(solution.iter().map(|digit| b'0' + digit));
        self.printout.output.push(b'\n');
    }

    /// The fast path of [`Report::solution`], which tells whether it has the form that is wanted.
    #[inline]
    pub fn classic_solution(&mut self, item: &Item, solution: &Classic) -> bool {
        let is_object = matches!(item, Item::Object { .. });
        let own_form = if is_object { Form::Json } else { Form::Line };
        match (self.asked_form.unwrap_or(own_form), item.classic()) {
            (Form::Line, _) => self.classic_line(solution),
            _ if self.is_table() => {
                let digits = solution.map(|digit| b'0' + digit);
                self.classic_row(&[Status::Solved.word().as_bytes(), &digits, b""]);
            }
            (Form::Json, Some(givens)) => {
                classic::write_object(
                    givens,
                    solution,
                    self.cursor.row(),
                    &mut self.printout.output,
                );
            }
            _ => return false,
        }
        true
    }

    pub fn solution(&mut self, record: &Record, grid: &Grid) {
        match self.form(record) {
            Form::Json => self.object(record, Status::Solved, Some(grid), ()),
            form => match forms::refusal_of_solution(form, &record.puzzle) {
                Some(reason) => self.refuse(record, &reason),
                None => self.text(form, &record.write_grid(grid, form)),
            },
        }
    }

    /// The record's own puzzle. Its solution is shown only in JSON.
    pub fn puzzle(&mut self, record: &Record, form: Form, solution: Option<&Grid>) {
        if form == Form::Json && solution.is_some() {
            self.object(record, Status::Solved, solution, ());
        } else {
            self.text(form, &record.write_puzzle(&record.puzzle, form));
        }
    }

    /// Says what the puzzle will not carry with it, if it is written in this form.
    pub fn warn_of_loss(&mut self, record: &Record, form: Form) {
        if let Some(caveat) = forms::caveat(form, &record.puzzle) {
            self.warn(record, caveat);
        }
    }

    /// The status in place of an answer, with the reason on standard error.
    pub fn no_answer(&mut self, record: &Record, status: Status, exit: Exit, reason: &str) {
        self.note(record, reason);
        self.withhold(record, status, exit, NoAnswerDetails { reason: printable(reason) });
    }

    /// The same with nothing on standard error. The `details` of a JSON record have the reason.
    pub fn withhold(
        &mut self,
        record: &Record,
        status: Status,
        exit: Exit,
        details: impl Serialize,
    ) {
        self.raise(exit);
        self.printout.summary.invalid_records += u64::from(status == Status::Invalid);
        match self.form(record) {
            Form::Json => self.object(record, status, None, details),
            form => self.status_word(form, status),
        }
    }

    fn status_word(&mut self, form: Form, status: Status) {
        let ending = if form == Form::Prolog { ".\n" } else { "\n" };
        self.text(form, &[status.word(), ending].concat());
    }

    pub fn refuse(&mut self, record: &Record, reason: &str) {
        self.no_answer(record, Status::Invalid, Exit::BadInput, reason);
    }

    pub fn failure(&mut self, record: &Record, error: &Error) {
        let reason = if let Error::NoSolution = error {
            self.follow_up(record, Question::WhyUnsolvable(record.puzzle.clone()));
            reasons::at_a_glance(&record.puzzle)
        } else {
            format!("{error}{}", reasons::advice(error))
        };
        self.no_answer(record, Status::of_error(error), Exit::of_error(error), &reason);
    }
}

fn to_value(details: impl Serialize) -> Value {
    serde_json::to_value(details).expect("records have only string keys")
}
