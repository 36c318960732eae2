//! A table whose rows are not kept. It is read a line at a time, since another form may follow it.

use super::fields::Fields;
use super::{Heading, OPEN_QUOTE, Table, is_open_puzzle};
use crate::format::ParseError;
use crate::format::read::cells::{MIN_SIDE, Span, quoted};
use crate::format::read::data::names::Name;
use crate::format::read::{Found, MAX_LINE_BYTES, line};
use crate::format::table::cut::{Ending, cut};
use crate::prose::excerpt;

/// A quote that has this much after it, and still has rows coming, will not be closed.
const MAX_LOOK_AHEAD: usize = MAX_LINE_BYTES / 2;

/// The lines since one that left a quote open. Only the next quote shows whether they are one row.
pub(super) struct OpenRow {
    text: String,
    line: u64,
}

impl Table {
    pub fn check_length(&self) -> Result<(), ParseError> {
        let cause = "the row is over the length limit of 16 MiB; close the quote that it opens";
        let too_long = self.held.as_ref().filter(|held| held.text.len() > MAX_LINE_BYTES);
        too_long.map_or(Ok(()), |held| Err(ParseError::on(held.line, cause)))
    }

    /// The puzzles in the rows that end with this line. `None` if it is no part of the table.
    pub fn read(&mut self, line: Span) -> Option<Vec<Found>> {
        let text = self.within.straighten(line.text, self.delimiter, self.held.is_some());
        let line = Span { text: &text, ..line };
        if self.held.is_some() {
            return Some(self.hold(line));
        }
        let is_comment = line.text.trim_start().starts_with(['#', '%', '/']);
        self.follows_gap |= line.text.trim().is_empty();
        if line.text.trim().is_empty() || is_comment && self.puzzle.start == 0 {
            return None;
        }
        let row = Fields::of_line(line, self.delimiter, &self.rule_columns);
        if row.ending == Ending::InOpenQuote {
            self.held = Some(OpenRow { text: format!("{}\n", line.text), line: line.line });
            return Some(Vec::new());
        }
        let fields = row.spans();
        let found = self.claims(&fields, line, is_comment).then(|| self.read_fields(&fields))?;
        self.follows_gap = false;
        Some(found)
    }

    /// What is left at the end of the input.
    pub fn finish(mut self) -> Vec<Found> {
        self.release(true)
    }

    fn hold(&mut self, line: Span) -> Vec<Found> {
        let Some(held) = &mut self.held else { return Vec::new() };
        held.text.extend([line.text, "\n"]);
        let is_overdue = held.text.len() > MAX_LOOK_AHEAD
            && self.has_cells(&Fields::of_line(line, self.delimiter, &[]).spans());
        // Cutting all that is held for each line would take quadratic time.
        let ends_quote = || {
            let in_quotes = format!("\"\n{}\n", line.text);
            cut(in_quotes.as_bytes(), self.delimiter, false, &mut Vec::new()).is_some()
        };
        if is_overdue || line.text.contains('"') && ends_quote() {
            self.release(is_overdue)
        } else {
            Vec::new()
        }
    }

    /// Reads the rows that are held, as far as their ends are known.
    fn release(&mut self, is_all: bool) -> Vec<Found> {
        let Some(OpenRow { text, mut line }) = self.held.take() else { return Vec::new() };
        let mut rest = &text[..];
        let mut ends = Vec::new();
        let mut found = Vec::new();
        while !rest.is_empty() {
            let Some(ending) = cut(rest.as_bytes(), self.delimiter, is_all, &mut ends) else {
                self.held = Some(OpenRow { text: rest.into(), line });
                break;
            };
            let (text, after) = rest.split_at(ends[ends.len() - 1]);
            let row = Fields::new(text.as_bytes(), line, &ends, ending, &self.rule_columns);
            let fields = row.spans();
            if ending == Ending::InOpenQuote {
                found.extend(self.read_fields(&fields).into_iter().map(super::in_open_quote));
                if fields.iter().all(|field| field.text.is_empty()) {
                    found.push(Err(ParseError::on(line, OPEN_QUOTE)));
                }
            } else if !self.is_comment(&fields) && !self.is_header(&fields) {
                found.extend(self.read_fields(&fields));
            }
            line += 1 + text.matches('\n').count() as u64;
            rest = after.get(1..).unwrap_or_default();
        }
        self.follows_gap = false;
        found
    }

    fn is_header(&self, fields: &[Span]) -> bool {
        fields.iter().map(|field| field.text).eq(self.columns.iter().map(|column| &column.title))
    }

    /// A line with the table's columns is a row, and so is one with a puzzle among several fields.
    /// The rest may be comments, another header, or another form.
    fn claims(&self, fields: &[Span], line: Span, is_comment: bool) -> bool {
        let has_puzzle = || fields.iter().any(|field| line::is_puzzle_word(field.text));
        if fields.len() != self.columns.len() {
            let is_code = line.text.trim_start().starts_with(['[', '{']);
            let is_row = self.has_cells(fields)
                || super::is_numbered(fields[0])
                || !is_comment && has_puzzle();
            return fields.len() > 1 && !is_code && is_row;
        }
        let puzzle = fields[self.puzzle.start];
        if self.puzzle.len() > 1 {
            let cells = self.cells(fields);
            cells.is_plausible() && cells.count(|symbol| symbol.least_side() > 9) < MIN_SIDE
        } else if is_comment {
            puzzle.text.is_empty()
                || super::is_numbered(fields[0])
                || quoted::rows(puzzle).is_some()
        } else {
            let is_short = |field: &Span| field.text.len() <= 2;
            let is_grid_row = fields.len() >= MIN_SIDE && fields.iter().all(is_short);
            let is_other_form = is_grid_row || self.follows_gap && quoted::rows(puzzle).is_none();
            has_puzzle() || !is_other_form && Name::new(puzzle.text).puzzle_rank().is_none()
        }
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
        for (_, (field, Heading { title, name })) in others {
            if !name.is_solution() && !name.may_state_rule() && is_open_puzzle(*field) {
                let title = excerpt(title);
                let warning = format!("the column {title} holds another puzzle, which is not read");
                for record in found.iter_mut().flatten() {
                    record.warnings.push(warning.clone());
                }
            }
        }
        for record in found.iter_mut().flatten() {
            self.note_rules(fields, record);
        }
        found
    }
}
