//! Errors and warnings: where they are placed, and when they stop being repeated.

use super::Output;
use crate::format::ParseError;
use crate::format::read::Item;
use crate::prose::excerpt;
use crate::puzzle::Syntax;
use std::collections::HashMap;

/// What a message weighs in a batch, in cells.
const CELLS_IN_MESSAGE: usize = 128;
/// After this many bad records in a row, or warnings that are the same, more tell nothing new.
const MAX_REPEATS: usize = 10;
/// How many different warnings are counted. A file has few kinds, but may vary their words.
const MAX_COUNTED_WARNINGS: usize = 256;

/// What has been said so far.
#[derive(Default)]
pub(super) struct Messages {
    pub faults: u64,
    faults_in_a_row: usize,
    warning_counts: HashMap<String, usize>,
    /// The last form that was refused, unless a puzzle has come since.
    refused: Option<String>,
    /// What to say if there turns out to be no puzzle, and how many cells speak for it.
    near_miss: Option<(usize, ParseError)>,
}

impl Messages {
    #[inline]
    pub fn note_puzzle(&mut self) {
        self.faults_in_a_row = 0;
        self.refused = None;
    }
}

impl Output {
    /// Counts a warning. The last that is passed on says that it stands for the rest.
    pub(super) fn passes_on(&mut self, warning: &mut String) -> bool {
        if self.messages.warning_counts.len() == MAX_COUNTED_WARNINGS {
            self.messages.warning_counts.clear();
        }
        let count = self.messages.warning_counts.entry(warning.clone()).or_default();
        *count += 1;
        if *count == MAX_REPEATS {
            warning.push_str(" (this is not said again of later puzzles)");
        }
        *count <= MAX_REPEATS
    }

    /// A bad record.
    pub fn fault(&mut self, error: ParseError) {
        self.release();
        self.add_fault(error);
    }

    pub(super) fn add_fault(&mut self, mut error: ParseError) {
        self.messages.faults_in_a_row += 1;
        if self.messages.faults_in_a_row == MAX_REPEATS {
            error.cause.push_str(" (bad records that directly follow get no message of their own)");
        }
        error.is_repeat = self.messages.faults_in_a_row > MAX_REPEATS;
        error.syntax = self.syntax.or(Some(Syntax::Line));
        self.complain(self.in_sheet(error));
    }

    /// Names a form that is not read, once for all the lines that it runs to.
    pub fn refuse(&mut self, error: ParseError) {
        self.release();
        if self.messages.refused.as_ref() != Some(&error.cause) {
            self.messages.refused = Some(error.cause.clone());
            self.fault(error);
        }
    }

    /// Notes why something that is passed over is no puzzle. If the input has no record at all,
    /// the first near miss with the most cells is its message.
    pub fn note_near_miss(&mut self, cells: usize, error: impl FnOnce() -> ParseError) {
        if self.record_count() == 0
            && self.messages.near_miss.as_ref().is_none_or(|(most, _)| cells > *most)
        {
            self.messages.near_miss = Some((cells, self.in_sheet(error())));
        }
    }

    /// Says why a whole text is passed over.
    pub fn pass_over(&mut self, error: ParseError) {
        self.release();
        self.complain(self.in_sheet(error));
    }

    /// Ends all reading, at a limit or because the input is of no use.
    pub fn stop(&mut self, error: ParseError) {
        self.release();
        self.messages.faults_in_a_row = 0;
        if error.line.is_some() {
            self.fault(error)
        } else {
            self.complain(error)
        }
        self.is_stopped = true;
    }

    /// Ends all reading, at the end of the input.
    pub fn finish(&mut self) {
        self.release();
        if self.record_count() == 0 {
            let near_miss = self.messages.near_miss.take();
            self.complain(near_miss.map_or_else(no_puzzle, |(_, error)| error));
        }
        self.is_stopped = true;
    }

    fn complain(&mut self, error: ParseError) {
        self.messages.faults += 1;
        self.cells += CELLS_IN_MESSAGE;
        self.items.push(Item::Other(Box::new(Err(error))));
    }

    fn in_sheet(&self, error: ParseError) -> ParseError {
        let Some(sheet) = &self.sheet else { return error };
        // The columns are those of the sheet's text, which the user has never seen.
        let cause = format!("in sheet {}, {}", excerpt(sheet), error.cause);
        ParseError { column: None, cause, ..error }
    }
}

pub fn no_puzzle() -> ParseError {
    ParseError::whole("no puzzle found")
}
