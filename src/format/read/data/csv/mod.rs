//! Tables with a header and a puzzle to a row, by RFC 4180.

mod fields;
mod header;
mod kept;
mod quotes;
mod stream;

pub use kept::KeptTable;

use super::names::Name;
use super::{json, names};
use crate::format::read::cells::{CellRow, Span, quoted};
use crate::format::read::line::bulk::Column;
use crate::format::read::{Found, line, refusals};
use crate::format::table::cut::Ending;
use crate::format::{ParseError, ReadOptions, Record};
use crate::prose::{excerpt, list};
use crate::puzzle::{Syntax, Unread};
use fields::Fields;
use std::ops::Range;

const OPEN_QUOTE: &str = "a quote in this row is never closed";

/// A column's name, as written and as compared.
struct Heading {
    title: String,
    name: Name,
}

pub struct Table {
    columns: Vec<Heading>,
    /// The one column of puzzles, or the 81 of their cells.
    puzzle: Range<usize>,
    /// The columns whose names say that they may hold rules.
    rule_columns: Vec<usize>,
    /// The column of replies, which may hold anything.
    answer: Option<usize>,
    delimiter: u8,
    held: Option<stream::OpenRow>,
    within: quotes::Within,
    /// Whether a blank line has come since the last row, so that another form may begin.
    follows_gap: bool,
}

impl Table {
    /// The table that the line heads, if it names a column of puzzles.
    pub fn under(line: Span) -> Option<Table> {
        let delimiter = header::delimiter(line.text)? as u8;
        let row = Fields::of_line(line, delimiter, &[]);
        let names = Vec::from_iter(row.spans().iter().map(|field| field.text));
        let puzzle = header::puzzle_columns(&names).filter(|_| row.ending == Ending::Plain)?;
        Some(Table::new(puzzle, &names, None, delimiter))
    }

    /// The table that the line must head, since the options name a column.
    pub fn named(line: Span, options: &ReadOptions) -> Result<Table, ParseError> {
        let wanted = || options.named_columns();
        let merit = |(_, names): &(u8, Vec<String>)| {
            (wanted().filter(|name| names.contains(name)).count(), names.len())
        };
        // Of equals the last wins, which is then the comma.
        let splits =
            header::DELIMITERS.into_iter().rev().map(|mark| split_header(line, mark as u8));
        let (delimiter, names) = splits.max_by_key(merit).expect("there are delimiters");
        if let Some(name) = wanted().find(|name| !names.contains(name)) {
            return Err(ParseError::whole(names::missing("column", name, names.iter())));
        }
        let puzzle = match &options.column {
            Some(column) => names.iter().position(|name| name == column).map(|at| at..at + 1),
            None => header::puzzle_columns(&Vec::from_iter(names.iter().map(String::as_str))),
        };
        let Some(puzzle) = puzzle else {
            let names = list(names.iter().map(|name| excerpt(name)));
            return Err(ParseError::whole(format!("name the column of puzzles, among {names}")));
        };
        let answer = names.iter().position(|name| Some(name) == options.answer_column.as_ref());
        Ok(Table::new(puzzle, &names, answer, delimiter))
    }

    fn new(
        puzzle: Range<usize>,
        names: &[impl AsRef<str>],
        answer: Option<usize>,
        delimiter: u8,
    ) -> Table {
        let titles = names.iter().map(AsRef::as_ref);
        let columns = Vec::from_iter(
            titles.map(|title| Heading { title: title.into(), name: Name::new(title) }),
        );
        let may_hold_rules = |&at: &usize| {
            (columns[at].name.may_state_rule() || json::may_be_layout_column(&columns[at].title))
                && !puzzle.contains(&at)
                && Some(at) != answer
        };
        let rule_columns = (0..columns.len()).filter(may_hold_rules).collect();
        Table {
            columns,
            puzzle,
            rule_columns,
            answer,
            delimiter,
            held: None,
            within: Default::default(),
            follows_gap: false,
        }
    }

    /// The column that the fast path may take puzzles from, if no other needs to be looked at.
    pub fn plain_column(&self) -> Option<Column> {
        let is_plain = self.puzzle.len() == 1 && self.rule_columns.is_empty();
        let column = Column { delimiter: self.delimiter, index: self.puzzle.start };
        (is_plain && self.held.is_none() && !self.follows_gap).then_some(column)
    }

    /// Whether the row has something like a puzzle where that belongs.
    fn has_cells(&self, fields: &[Span]) -> bool {
        fields.get(self.puzzle.start).is_some_and(|&field| {
            quoted::rows(field)
                .is_some_and(|rows| rows[0].width() >= 9 && !field.text.contains(' '))
        })
    }

    /// Whether a line is a comment. One that starts like a comment is still a row if it
    /// has all the columns, an id such as `#1`, or a puzzle in its place.
    fn is_comment(&self, fields: &[Span]) -> bool {
        let first = fields[0];
        let is_row = fields.len() >= self.columns.len().max(2)
            || fields.len() > 1
                && self.puzzle.start > 0
                && (is_numbered(first) || self.has_cells(fields));
        let is_marked = first.text.starts_with('#') || first.text.starts_with("//");
        !is_row && is_marked
    }

    fn cells(&self, fields: &[Span]) -> CellRow {
        CellRow::new(
            fields[self.puzzle.clone()].iter().map(|f| f.as_cell()).collect(),
            fields[0].line,
        )
    }

    /// Puts the record in doubt if another field of its row holds rules.
    fn note_rules(&self, fields: &[Span], record: &mut Record) {
        if self.rule_columns.is_empty() {
            return;
        }
        let is_other = |at: &usize| !self.puzzle.contains(at) && Some(*at) != self.answer;
        let others = (0..fields.len().min(self.columns.len())).filter(is_other);
        let others = others.map(|at| (&self.columns[at].title[..], fields[at].text));
        let digit_count = record.puzzle.shape().digit_count();
        let layout =
            others.clone().filter(|(title, text)| json::is_layout_column(title, text, digit_count));
        let parts = layout.map(|(title, _)| format!("the column {}", excerpt(title))).collect();
        record.puzzle = record.puzzle.clone().with_further_unread(Unread::new(parts, None));
        names::unread_in_row(record, "column", others);
    }

    /// The one record of a row that is kept. No other column is looked to for its puzzle.
    fn read_one(&self, fields: &[Span]) -> Found {
        let line = fields[0].line;
        let width = self.columns.len();
        if self.puzzle.len() > 1 && fields.len() != width {
            let cause = format!("the row has {} fields, expected {width}", fields.len());
            return Err(ParseError::on(line, cause));
        }
        let (_, mut found) = self.puzzle_in(fields, false)?;
        let (Some(only), 0) = (found.pop(), found.len()) else {
            return Err(ParseError::on(line, "the field holds several puzzles, expected one"));
        };
        let mut record = only?;
        self.note_rules(fields, &mut record);
        Ok(record)
    }

    /// The puzzle of a row, and its column.
    fn puzzle_in(
        &self,
        fields: &[Span],
        may_move: bool,
    ) -> Result<(usize, Vec<Found>), ParseError> {
        let place = self.puzzle.start;
        let line = fields[0].line;
        let is_whole = fields.len() == self.columns.len();
        if self.puzzle.len() > 1 && (is_whole || !may_move) {
            return Ok((place, vec![self.cells(fields).read_flat(Syntax::Line)]));
        }
        let title = excerpt(&self.columns[place].title);
        let field = fields.get(place).filter(|field| !field.text.is_empty());
        if let Some(found) = field.and_then(|&field| read_field(field)) {
            return Ok((place, found));
        }
        // A delimiter that was not quoted moves the puzzle to another column.
        let is_moved = |&(at, other): &(usize, &Span)| {
            let is_solution = self.columns.get(at).is_some_and(|column| column.name.is_solution());
            is_open_puzzle(*other) || is_whole && !is_solution && line::is_puzzle_word(other.text)
        };
        let may_move = may_move && (field.is_some() || !is_whole);
        let moved = fields.iter().enumerate().find(is_moved).filter(|_| may_move);
        if let Some(puzzle) = moved.and_then(|(at, &other)| Some((at, read_field(other)?))) {
            return Ok(puzzle);
        }
        let Some(&field) = field else {
            let cause = format!("the field under {title} is empty, expected a puzzle");
            return Err(ParseError::on(line, cause));
        };
        let cause = format!("found {} under {title}, expected a puzzle", excerpt(field.text));
        Err(refusals::name(field).unwrap_or_else(|| field.error(cause)))
    }
}

fn split_header(line: Span, delimiter: u8) -> (u8, Vec<String>) {
    let row = Fields::of_line(line, delimiter, &[]);
    (delimiter, row.spans().iter().map(|field| field.text.to_owned()).collect())
}

fn read_field(field: Span) -> Option<Vec<Found>> {
    if field.text.starts_with('{') {
        Some(json::read(field).unwrap_or_else(|miss| vec![Err(miss.into_error())]))
    } else {
        quoted::read_named(field, Syntax::Line)
    }
}

/// What a row gives whose last quote is never closed. That explains a fault better than its effect.
fn in_open_quote(found: Found) -> Found {
    let mut record =
        found.map_err(|error| ParseError { column: None, cause: OPEN_QUOTE.into(), ..error })?;
    record.warnings.push(OPEN_QUOTE.into());
    Ok(record)
}

/// Whether the field is an id such as `#1`.
fn is_numbered(field: Span) -> bool {
    field.text.strip_prefix('#').is_some_and(|number| number.parse::<u64>().is_ok())
}

/// Whether the field is a puzzle with blanks, and so neither a solution nor a long id.
fn is_open_puzzle(field: Span) -> bool {
    field.text.len() >= 81
        && line::is_puzzle_word(field.text)
        && field.as_cells().any(|cell| cell.symbol.is_blank())
}
