//! What is said about one chunk of records: its output, its notes, and its exit status.

use super::input::locate;
use super::options::with_time_left;
use super::printer::Turn;
use super::reasons::{Afterword, Topic, advice, at_a_glance};
use super::status::Status;
use super::tables::Cursor;
use crate::prose::{printable, printable_json};
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use std::fmt::{Display, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};
use sudoku_sat::format::Item;
use sudoku_sat::{Classic, Digit, Error, Form, Grid, ParseError, Puzzle, Record, Solver};

#[derive(Default)]
pub struct Report {
    pub output: Vec<u8>,
    /// Whole lines for standard error.
    pub notes: String,
    pub status: Status,
    /// Whether the output wants a blank line between it and any before.
    pub starts_paragraph: bool,
    pub afterword: Option<Afterword>,
    pub source: Arc<str>,
    pub cursor: Cursor,
    /// How many records have had the word `invalid`.
    pub invalid_records: u64,
    form: Option<Form>,
    turn: Option<Turn>,
    /// When work on the latest record began.
    opened: Option<Instant>,
}

/// One line of `--to json`.
#[derive(Serialize)]
struct Object<'a> {
    status: &'a str,
    #[serde(flatten)]
    puzzle: &'a Puzzle,
    solution: Option<Vec<&'a [Digit]>>,
    #[serde(flatten)]
    more: Value,
    /// What else the puzzle came with.
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<Box<RawValue>>,
}

impl Report {
    /// With no `form`, each record is answered in the form that it came in.
    pub fn new(source: Arc<str>, form: Option<Form>) -> Report {
        Report { source, form, ..Report::default() }
    }

    pub fn at(self, cursor: Cursor) -> Report {
        Report { cursor, ..self }
    }

    pub fn in_turn(self, turn: Turn) -> Report {
        Report { turn: Some(turn), ..self }
    }

    /// Prints what has been said so far, unless an earlier report is still being written.
    pub fn flush(&mut self) {
        if let Some(turn) = self.turn.take() {
            turn.print_if_due(self);
            self.turn = Some(turn);
        }
    }

    /// Waits until every earlier report has been printed.
    pub fn wait_for_turn(&self) {
        if let Some(turn) = &self.turn {
            turn.wait();
        }
    }

    /// Forgets what has been printed.
    pub fn clear(&mut self) {
        self.output.clear();
        self.notes.clear();
        self.starts_paragraph = false;
    }

    /// The solver for a further question about the latest record, which has one time limit in all.
    pub fn with_time_left(&self, solver: &Solver) -> Solver {
        with_time_left(solver, self.time_spent())
    }

    fn time_spent(&self) -> Duration {
        self.opened.map_or(Duration::ZERO, |opened| opened.elapsed())
    }

    pub fn form(&self, record: &Record) -> Form {
        if self.is_table() {
            Form::Json
        } else {
            self.form.unwrap_or(Form::answering(record.syntax))
        }
    }

    pub fn asked_form(&self) -> Option<Form> {
        self.form
    }

    /// Whether a puzzle that came as a line is answered with a line.
    pub fn answers_lines_in_kind(&self) -> bool {
        matches!(self.form, None | Some(Form::Line))
    }

    /// The item's puzzle. An item that could not be read is reported, and gives none.
    pub fn open(&mut self, item: Item) -> Option<Record> {
        self.advance(&item);
        self.read(item)
    }

    /// The first half of [`Report::open`], which is all that a shortcut needs.
    #[inline]
    pub fn advance(&mut self, item: &Item) {
        self.cursor.advance(item, &mut self.output);
    }

    /// The second half.
    pub fn read(&mut self, item: Item) -> Option<Record> {
        let record = item.into_record().map_err(|error| self.invalid(&error)).ok()?;
        self.opened = Some(Instant::now());
        for warning in &record.warnings {
            self.warn(&record, warning);
        }
        Some(record)
    }

    fn invalid(&mut self, error: &ParseError) {
        if !error.is_repeat {
            let _ = writeln!(self.notes, "sudoku-sat: {}", locate(&self.source, error));
        }
        self.status.raise(Status::BadInput);
        self.invalid_records += u64::from(error.syntax.is_some());
        match error.syntax.map(|syntax| self.form.unwrap_or(Form::answering(syntax))) {
            Some(_) if self.is_table() => {
                self.table_row(None, "invalid", None, &json!({ "reason": printable(error) }));
            }
            Some(Form::Json) => {
                let row = self.cursor.row().map(|row| format!(r#","row":{}"#, row.to_json()));
                self.line(format_args!(
                    r#"{{"status":"invalid","puzzle":null,"solution":null,"reason":{}{}}}"#,
                    json!(printable(error)),
                    printable_json(row.unwrap_or_default())
                ));
            }
            Some(Form::Prolog) => self.text(Form::Prolog, "invalid.\n"),
            Some(form) => self.text(form, "invalid\n"),
            None => {}
        }
    }

    pub fn note(&mut self, record: &Record, text: impl Display) {
        let place = self.place(record);
        let _ = writeln!(self.notes, "sudoku-sat: {place}: {text}");
    }

    pub fn place(&self, record: &Record) -> String {
        match record.line {
            0 => self.source.to_string(),
            line => format!("{}, line {line}", self.source),
        }
    }

    pub fn come_back_to(&mut self, record: &Record, topic: Topic) {
        let (place, time_spent) = (self.place(record), self.time_spent());
        self.afterword = Some(Afterword { place, topic, time_spent });
    }

    pub fn warn(&mut self, record: &Record, text: impl Display) {
        self.note(record, format_args!("warning: {text}"));
    }

    pub fn line(&mut self, line: impl Display) {
        let _ = std::io::Write::write_fmt(&mut self.output, format_args!("{line}\n"));
    }

    /// Sets what follows apart from what came before.
    pub fn paragraph(&mut self) {
        match self.output[..] {
            [] => self.starts_paragraph = true,
            [.., b'\n', b'\n'] => {}
            _ => self.output.push(b'\n'),
        }
    }

    /// A record in a form. Those of several lines have a blank line between them.
    pub fn text(&mut self, form: Form, text: &str) {
        if form != Form::Line && !form.holds_rules() {
            self.paragraph();
        }
        self.output.extend(text.as_bytes());
    }

    /// A JSON record. `more` is an object of further members.
    pub fn object(&mut self, record: &Record, status: &str, solution: Option<&Grid>, more: Value) {
        if self.is_table() {
            return self.table_row(Some(&record.puzzle), status, solution, &more);
        }
        let solution = solution.map(|grid| grid.rows().collect());
        let row =
            self.cursor.row().and_then(|row| RawValue::from_string(row.others_as_json()?).ok());
        self.json(&Object { status, puzzle: &record.puzzle, solution, more, row });
    }

    #[inline]
    pub fn is_table(&self) -> bool {
        self.cursor.columns().is_some()
    }

    fn table_row(
        &mut self,
        puzzle: Option<&Puzzle>,
        status: &str,
        solution: Option<&Grid>,
        more: &Value,
    ) {
        let field = |&column: &&str| match (column, &more[column]) {
            ("status", _) => status.to_owned(),
            ("solution", _) => {
                solution.map(|grid| Form::Line.write(grid).trim_end().into()).unwrap_or_default()
            }
            (_, Value::Null) => String::new(),
            (_, Value::String(text)) => text.clone(),
            (_, other) => other.to_string(),
        };
        let fields = Vec::from_iter(self.cursor.columns().unwrap_or_default().iter().map(field));
        let fields = Vec::from_iter(fields.iter().map(String::as_bytes));
        self.cursor.write(self.cursor.row(), puzzle, &fields, &mut self.output);
    }

    /// The fast path of a table, for a classic line.
    #[inline]
    pub fn classic_row(&mut self, fields: &[&[u8]]) {
        self.cursor.write(self.cursor.row(), None, fields, &mut self.output);
    }

    pub fn json(&mut self, value: &impl Serialize) {
        let json = serde_json::to_string(value).expect("records have only string keys");
        self.output.extend(printable_json(json).as_bytes());
        self.output.push(b'\n');
    }

    pub fn solution(&mut self, record: &Record, grid: &Grid) {
        match self.form(record) {
            Form::Json => self.object(record, "solved", Some(grid), json!({})),
            form => self.text(form, &record.write_grid(grid, form)),
        }
    }

    /// The fast path of [`Form::Line`].
    #[inline]
    pub fn classic_line(&mut self, solution: &Classic) {
        self.output.extend(solution.iter().map(|digit| b'0' + digit));
        self.output.push(b'\n');
    }

    /// The record's own puzzle. Its solution is shown only in JSON.
    pub fn puzzle(&mut self, record: &Record, form: Form, solution: Option<&Grid>) {
        match (form, solution) {
            (Form::Json, Some(_)) => self.object(record, "solved", solution, json!({})),
            _ => self.text(form, &record.write_puzzle(&record.puzzle, form)),
        }
    }

    /// A word in place of the answer, with the reason on standard error.
    pub fn no_answer(&mut self, record: &Record, word: &str, status: Status, reason: impl Display) {
        self.note(record, &reason);
        self.status.raise(status);
        self.invalid_records += u64::from(word == "invalid");
        match self.form(record) {
            Form::Json => self.object(record, word, None, json!({ "reason": printable(reason) })),
            Form::Prolog => self.text(Form::Prolog, &format!("{word}.\n")),
            form => self.text(form, &format!("{word}\n")),
        }
    }

    pub fn failure(&mut self, record: &Record, error: &Error) {
        let word = match error {
            Error::NoSolution => "unsolvable",
            Error::SeveralSolutions => "multiple",
            Error::GaveUp(_) | Error::Solver(_) | Error::WrongModel(_) => "unknown",
            _ => "invalid",
        };
        match error {
            Error::NoSolution => {
                self.no_answer(record, word, Status::No, at_a_glance(&record.puzzle));
                self.come_back_to(record, Topic::NoSolution(record.puzzle.clone()));
            }
            _ => self.no_answer(
                record,
                word,
                Status::of_error(error),
                format_args!("{error}{}", advice(error)),
            ),
        }
    }
}
