//! Tables with a header and a puzzle to a row, by RFC 4180.

mod fields;
mod header;
mod kept;

pub(super) use kept::KeptTable;

use super::bulk::Column;
use super::cells::{MIN_SIDE, Row, Span};
use super::names::{self, Name};
use super::{Found, MAX_LINE_BYTES, ParseError, json, line, quoted, rare};
use crate::format::{ReadOptions, Syntax};
use crate::prose::{excerpt, list};
use fields::Fields;
use std::ops::Range;

const MAY_BE_RULE: &str = "may hold a rule, which is not applied";
const OPEN_QUOTE: &str = "a quote in this row is never closed";

pub(super) struct Table {
    /// Each column's name, as written and as compared.
    columns: Vec<(String, Name)>,
    /// The one column of puzzles, or the 81 of their cells.
    puzzle: Range<usize>,
    /// The column that the fast path may take puzzles from, if no other needs to be looked at.
    plain_column: Option<Column>,
    row: Fields,
    /// Whether a blank line has come since the last row, so that another form may begin.
    follows_gap: bool,
}

impl Table {
    /// The table that the line heads, if it names a column of puzzles.
    pub fn under(line: Span) -> Option<Table> {
        let (row, names) = split_header(line, header::delimiter(line.text)?);
        let puzzle = header::puzzle_columns(&Vec::from_iter(names.iter().map(String::as_str)));
        Some(Table::new(puzzle.filter(|_| !row.is_in_quotes)?, names, row))
    }

    /// The table that the line must head, since the options name a column.
    pub fn named(line: Span, options: &ReadOptions) -> Result<Table, ParseError> {
        let wanted = || options.column.iter().chain(&options.answer_column);
        let merit = |(_, names): &(Fields, Vec<String>)| {
            (wanted().filter(|name| names.contains(name)).count(), names.len())
        };
        // Of equals the last wins, which is then the comma.
        let splits = header::DELIMITERS.into_iter().rev().map(|mark| split_header(line, mark));
        let (row, names) = splits.max_by_key(merit).expect("there are delimiters");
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
        Ok(Table::new(puzzle, names, row))
    }

    fn new(puzzle: Range<usize>, names: Vec<String>, row: Fields) -> Table {
        let columns = Vec::from_iter(names.iter().map(|name| (name.clone(), Name::new(name))));
        let is_plain = puzzle.len() == 1 && !columns.iter().any(|(_, name)| name.may_state_rule());
        let column = Column { delimiter: row.delimiter as u8, index: puzzle.start };
        Table { columns, puzzle, plain_column: is_plain.then_some(column), row, follows_gap: false }
    }

    pub fn plain_column(&self) -> Option<Column> {
        self.plain_column.filter(|_| !self.row.is_in_quotes && !self.follows_gap)
    }

    pub fn check_length(&self) -> Result<(), ParseError> {
        let cause = "the row is over the length limit of 16 MiB; close the quote that it opens";
        let is_too_long = self.row.is_in_quotes && self.row.length() > MAX_LINE_BYTES;
        if is_too_long { Err(ParseError::on(self.row.line, cause)) } else { Ok(()) }
    }

    /// The puzzles in the rows that end with this line. `None` if it is no part of the table.
    pub fn read(&mut self, line: Span) -> Option<Vec<Found>> {
        if self.row.is_in_quotes && self.is_whole_row(line) {
            let mut found = self.close_quote();
            found.extend(self.read(line).unwrap_or_default());
            return Some(found);
        } else if self.row.is_in_quotes {
            self.row.add_line(line.text);
            let found = (!self.row.is_in_quotes).then(|| self.read_fields(&self.row.spans(line)));
            return Some(found.unwrap_or_default());
        }
        let is_comment = line.text.trim_start().starts_with(['#', '%', '/']);
        self.follows_gap |= line.text.trim().is_empty();
        if line.text.trim().is_empty() || is_comment && self.puzzle.start == 0 {
            return None;
        }
        self.row.begin_row(line);
        if self.row.is_in_quotes {
            return Some(Vec::new());
        }
        let fields = self.row.spans(line);
        let found = self.claims(&fields, line, is_comment).then(|| self.read_fields(&fields))?;
        self.follows_gap = false;
        Some(found)
    }

    /// A line with the table's columns is a row, and so is one with a puzzle among several fields.
    /// The rest may be comments, another header, or another form.
    fn claims(&self, fields: &[Span], line: Span, is_comment: bool) -> bool {
        let has_puzzle = || fields.iter().any(|field| line::is_puzzle_word(field.text));
        if fields.len() != self.columns.len() {
            let is_code = line.text.trim_start().starts_with(['[', '{']);
            let has_cells = |field: &Span| {
                quoted::rows(*field)
                    .is_some_and(|rows| rows[0].width() >= 9 && !field.text.contains(' '))
            };
            let is_row =
                fields.get(self.puzzle.start).is_some_and(has_cells) || !is_comment && has_puzzle();
            return fields.len() > 1 && !is_code && is_row;
        }
        let puzzle = fields[self.puzzle.start];
        if self.puzzle.len() > 1 {
            let cells = self.cells(fields);
            cells.is_plausible() && cells.count(|symbol| symbol.least_side() > 9) < MIN_SIDE
        } else if is_comment {
            puzzle.text.is_empty() || quoted::rows(puzzle).is_some()
        } else {
            let is_short = |field: &Span| field.text.len() <= 2;
            let is_grid_row = fields.len() >= MIN_SIDE && fields.iter().all(is_short);
            let is_other_form = is_grid_row || self.follows_gap && quoted::rows(puzzle).is_none();
            has_puzzle() || !is_other_form && Name::new(puzzle.text).puzzle_rank().is_none()
        }
    }

    /// Whether a line inside quotes is a row of its own, which shows that they were left open.
    fn is_whole_row(&self, line: Span) -> bool {
        let fields: Vec<&str> = line.text.split(self.row.delimiter).collect();
        line.text.matches('"').count().is_multiple_of(2)
            && fields.len() >= self.columns.len()
            && line::is_puzzle_word(fields[self.puzzle.start].trim_matches([' ', '"']))
    }

    fn cells(&self, fields: &[Span]) -> Row {
        Row::new(fields[self.puzzle.clone()].iter().map(|f| f.as_cell()).collect(), self.row.line)
    }

    fn read_fields(&self, fields: &[Span]) -> Vec<Found> {
        if fields.iter().all(|field| field.text.is_empty()) {
            return Vec::new();
        }
        let (place, mut found) = match self.puzzle_in(fields, true) {
            Ok(puzzle) => puzzle,
            Err(error) => return vec![Err(error)],
        };
        let others = fields.iter().zip(&self.columns).enumerate().filter(|&(at, _)| at != place);
        for (_, (field, (title, name))) in others {
            let problem = if name.states_rule(field.text) {
                MAY_BE_RULE
            } else if !name.is_solution() && is_open_puzzle(*field) {
                "holds another puzzle, which is not read"
            } else {
                continue;
            };
            for record in found.iter_mut().flatten() {
                record.warnings.push(format!("the column {} {problem}", excerpt(title)));
            }
        }
        found
    }

    /// The one record of a row that is kept. No other column is looked to for its puzzle.
    fn read_one(&mut self, fields: &[Span], line: u64) -> Found {
        self.row.line = line;
        let is_cut_short = self.puzzle.len() > 1 && fields.len() != self.columns.len();
        if is_cut_short {
            let cause =
                format!("the row has {} fields, expected {}", fields.len(), self.columns.len());
            return Err(ParseError::on(line, cause));
        }
        let (_, mut found) = self.puzzle_in(fields, false)?;
        let (Some(only), 0) = (found.pop(), found.len()) else {
            return Err(ParseError::on(line, "the field holds several puzzles, expected one"));
        };
        let mut record = only?;
        for (field, (title, name)) in fields.iter().zip(&self.columns) {
            if name.states_rule(field.text) {
                record.warnings.push(format!("the column {} {MAY_BE_RULE}", excerpt(title)));
            }
        }
        Ok(record)
    }

    /// The puzzle of a row, and its column.
    fn puzzle_in(
        &self,
        fields: &[Span],
        may_move: bool,
    ) -> Result<(usize, Vec<Found>), ParseError> {
        let (place, line) = (self.puzzle.start, self.row.line);
        let is_whole = fields.len() == self.columns.len();
        if self.puzzle.len() > 1 && (is_whole || !may_move) {
            return Ok((place, vec![self.cells(fields).read_flat(Syntax::Line)]));
        }
        let title = excerpt(&self.columns[place].0);
        let field = fields.get(place).filter(|field| !field.text.is_empty());
        if let Some(found) = field.and_then(|&field| read_field(field)) {
            return Ok((place, found));
        }
        // A delimiter that was not quoted moves the puzzle to another column.
        let is_moved = |&(at, other): &(usize, &Span)| {
            let is_solution = self.columns.get(at).is_some_and(|(_, name)| name.is_solution());
            is_open_puzzle(*other) || is_whole && !is_solution && line::is_puzzle_word(other.text)
        };
        let moved = fields
            .iter()
            .enumerate()
            .find(is_moved)
            .filter(|_| may_move && (field.is_some() || !is_whole));
        if let Some(puzzle) = moved.and_then(|(at, &other)| Some((at, read_field(other)?))) {
            return Ok(puzzle);
        }
        Err(match field {
            Some(&field) => rare::name(field).unwrap_or_else(|| {
                field.error(format!(
                    "found {} under {title}, expected a puzzle",
                    excerpt(field.text)
                ))
            }),
            None => {
                ParseError::on(line, format!("the field under {title} is empty, expected a puzzle"))
            }
        })
    }

    /// Reads the row as far as it goes, though its last quote was never closed.
    fn close_quote(&mut self) -> Vec<Found> {
        self.row.add_line("\"");
        self.row.is_in_quotes = false;
        let fields = self.row.spans(Span { text: "", line: self.row.line, column: 1 });
        let is_whole = fields.len() > self.puzzle.end;
        let mut found = if is_whole { self.read_fields(&fields) } else { Vec::new() };
        if found.is_empty() {
            found.push(Err(ParseError::on(self.row.line, OPEN_QUOTE)));
        }
        for record in found.iter_mut().flatten() {
            record.warnings.push(OPEN_QUOTE.into());
        }
        found
    }

    /// What is left at the end of the input.
    pub fn finish(mut self) -> Vec<Found> {
        if self.row.is_in_quotes { self.close_quote() } else { Vec::new() }
    }
}

fn split_header(line: Span, delimiter: char) -> (Fields, Vec<String>) {
    let mut row = Fields::new(delimiter);
    row.begin_row(line);
    let names = row.spans(line).iter().map(|field| field.text.to_owned()).collect();
    (row, names)
}

fn read_field(field: Span) -> Option<Vec<Found>> {
    match field.text.starts_with('{') {
        true => Some(json::read(field).unwrap_or_else(|miss| vec![Err(miss.into_error())])),
        false => quoted::read(field, Syntax::Line),
    }
}

/// Whether the field is a puzzle with blanks, and so neither a solution nor a long id.
fn is_open_puzzle(field: Span) -> bool {
    field.text.len() >= 81
        && line::is_puzzle_word(field.text)
        && field.as_cells().any(|cell| cell.symbol.is_blank())
}
