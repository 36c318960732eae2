//! Where the forms put what they find.

use super::json::KeptObjects;
use super::{Found, Item};
use crate::format::table::{Row, Rows};
use crate::format::{ParseError, ReadOptions, Record, Syntax};
use crate::prose::excerpt;
use crate::puzzle::{Classic, PuzzleError, Shape};
use crate::rules::Rules;
use std::collections::HashMap;
use std::sync::Arc;

/// A batch of large puzzles is cut short at this many cells, to bound its memory.
const MAX_CELLS_IN_BATCH: usize = 1 << 20;
/// What a message weighs in a batch, in cells.
const CELLS_IN_MESSAGE: usize = 128;
/// After this many bad records in a row, or warnings that are the same, more tell nothing new.
const MAX_REPEATS: usize = 10;
/// How many different warnings are counted. A file has few kinds, but may vary their words.
const MAX_COUNTED_WARNINGS: usize = 256;

#[derive(Default)]
pub(super) struct Output {
    pub options: ReadOptions,
    /// Whether puzzles are coming one to a line. A stray line is then a bad record, not a title.
    pub in_collection: bool,
    /// The kind of the last record, which a bad one is taken to share.
    pub syntax: Option<Syntax>,
    pub objects: KeptObjects,
    pub rows_of_last_batch: Rows,
    items: Vec<Item>,
    rows: Rows,
    cells: usize,
    puzzles: u64,
    faults: u64,
    faults_in_a_row: usize,
    warning_counts: HashMap<String, usize>,
    /// The last rare form that was refused, unless a puzzle has come since.
    refused: Option<String>,
    /// What to say if there turns out to be no puzzle, and how many cells speak for it.
    doubt: Option<(usize, ParseError)>,
    sheet: Option<String>,
    is_stopped: bool,
    /// The last puzzle's rules with the options applied. The next puzzle can usually share them.
    adjusted: Option<(Rules, Arc<Rules>)>,
}

impl Output {
    pub fn new(options: ReadOptions) -> Output {
        Output { options, ..Output::default() }
    }

    pub fn puzzle_count(&self) -> u64 {
        self.puzzles
    }

    /// How many records there have been, good or bad.
    pub fn record_count(&self) -> u64 {
        self.puzzles + self.faults
    }

    pub fn has_items(&self) -> bool {
        !self.items.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.cells >= MAX_CELLS_IN_BATCH
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    pub fn take_batch(&mut self) -> Option<Vec<Item>> {
        self.cells = 0;
        self.rows_of_last_batch = std::mem::take(&mut self.rows);
        self.has_items().then(|| std::mem::take(&mut self.items))
    }

    /// From here on, lines are the rows of this sheet.
    pub fn enter_sheet(&mut self, name: String) {
        (self.sheet, self.in_collection) = (Some(name), false);
    }

    /// Whether classic puzzles can be passed on as they are.
    pub fn takes_classic(&self) -> bool {
        self.options.rules.is_empty()
            && self.options.shape.is_none_or(|shape| shape == Shape::CLASSIC)
    }

    /// Makes room for a run of classic lines.
    pub fn reserve(&mut self, lines: usize) {
        self.items.reserve(lines);
    }

    /// Makes room for the rows in this much text.
    pub fn reserve_rows(&mut self, bytes: usize) {
        self.rows.reserve(bytes);
        self.items.reserve(bytes / size_of::<Classic>());
    }

    /// Notes the row of the last record.
    #[inline]
    pub fn keep(&mut self, row: Row) {
        self.rows.set(self.items.len() - 1, row);
    }

    pub fn ends_with_fpuzzles(&self) -> bool {
        self.syntax == Some(Syntax::FPuzzles)
    }

    #[inline]
    pub fn push_classic(&mut self, givens: Classic, line: u64) {
        self.items.push(Item::Classic { givens, line });
        self.count_puzzle(Syntax::Line);
    }

    #[inline]
    fn count_puzzle(&mut self, syntax: Syntax) {
        self.puzzles += 1;
        (self.syntax, self.faults_in_a_row, self.refused) = (Some(syntax), 0, None);
    }

    pub fn extend(&mut self, found: impl IntoIterator<Item = Found>) {
        for found in found {
            self.push(found);
        }
    }

    pub fn push(&mut self, found: Found) {
        let mut record = match found.and_then(|record| self.adjust(record)) {
            Ok(record) => record,
            Err(error) => return self.fault(error),
        };
        record.warnings.retain_mut(|warning| self.passes_on(warning));
        let puzzle = &record.puzzle;
        self.in_collection = false;
        self.cells += puzzle.shape().cell_count();
        let is_plain = puzzle.is_classic() && puzzle.pencilmarks().is_none();
        if record.syntax == Syntax::Line && is_plain && record.warnings.is_empty() {
            let givens = puzzle.givens().to_classic();
            return self.push_classic(givens, record.line);
        }
        self.count_puzzle(record.syntax);
        self.items.push(Item::Other(Box::new(Ok(record))));
    }

    /// Counts a warning. The last that is passed on says that it stands for the rest.
    fn passes_on(&mut self, warning: &mut String) -> bool {
        if self.warning_counts.len() == MAX_COUNTED_WARNINGS {
            self.warning_counts.clear();
        }
        let count = self.warning_counts.entry(warning.clone()).or_default();
        *count += 1;
        if *count == MAX_REPEATS {
            warning.push_str(" (this is not said again of later puzzles)");
        }
        *count <= MAX_REPEATS
    }

    /// A bad record.
    pub fn fault(&mut self, mut error: ParseError) {
        self.faults_in_a_row += 1;
        if self.faults_in_a_row == MAX_REPEATS {
            error.cause.push_str(" (bad records that directly follow get no message of their own)");
        }
        error.is_repeat = self.faults_in_a_row > MAX_REPEATS;
        error.syntax = self.syntax.or(Some(Syntax::Line));
        self.complain(self.in_sheet(error));
    }

    /// Names a form that is not read, once for all the lines that it runs to.
    pub fn refuse(&mut self, error: ParseError) {
        if self.refused.as_ref() != Some(&error.cause) {
            self.refused = Some(error.cause.clone());
            self.fault(error);
        }
    }

    /// Notes why something that is passed over is no puzzle. If the input has no record at all,
    /// the first doubt with the most cells is its message.
    pub fn doubt(&mut self, cells: usize, error: impl FnOnce() -> ParseError) {
        if self.record_count() == 0 && self.doubt.as_ref().is_none_or(|(most, _)| cells > *most) {
            self.doubt = Some((cells, self.in_sheet(error())));
        }
    }

    /// Says why a whole text is passed over.
    pub fn pass_over(&mut self, error: ParseError) {
        self.complain(self.in_sheet(error));
    }

    /// Ends all reading, at a limit or because the input is of no use.
    pub fn stop(&mut self, error: ParseError) {
        self.faults_in_a_row = 0;
        if error.line.is_some() {
            self.fault(error)
        } else {
            self.complain(error)
        }
        self.is_stopped = true;
    }

    /// Ends all reading, at the end of the input.
    pub fn finish(&mut self) {
        if self.record_count() == 0 {
            let doubt = self.doubt.take();
            self.complain(doubt.map_or_else(no_puzzle, |(_, error)| error));
        }
        self.is_stopped = true;
    }

    fn complain(&mut self, error: ParseError) {
        self.faults += 1;
        self.cells += CELLS_IN_MESSAGE;
        self.items.push(Item::Other(Box::new(Err(error))));
    }

    fn in_sheet(&self, error: ParseError) -> ParseError {
        let Some(sheet) = &self.sheet else { return error };
        // The columns are those of the sheet's text, which the user has never seen.
        let cause = format!("in sheet {}, {}", excerpt(sheet), error.cause);
        ParseError { column: None, cause, ..error }
    }

    /// Applies the options to a record.
    fn adjust(&mut self, mut record: Record) -> Found {
        let line = record.line;
        let fault = |cause| ParseError::on(line, cause);
        let (found, wanted) = (record.puzzle.rules(), self.options.shape);
        if record.lacks_regions && !self.options.takes_any_side {
            Shape::for_side(found.shape().side()).map_err(fault)?;
        }
        if self.options.rules.is_empty() && wanted.is_none_or(|shape| shape == found.shape()) {
            return Ok(record);
        }
        let rules = match &self.adjusted {
            Some((before, after)) if before == found => after.clone(),
            _ => {
                let rules = reshaped(found, wanted).map_err(fault)?;
                let rules = Arc::new(rules.and(self.options.rules.clone()).map_err(fault)?);
                self.adjusted = Some((found.clone(), rules.clone()));
                rules
            }
        };
        record.puzzle = record.puzzle.with_rules(rules).map_err(fault)?;
        Ok(record)
    }
}

pub(super) fn no_puzzle() -> ParseError {
    ParseError::whole("no puzzle found")
}

fn reshaped(rules: &Rules, wanted: Option<Shape>) -> Result<Rules, PuzzleError> {
    let found = rules.shape();
    match wanted.filter(|&shape| shape != found) {
        None => Ok(rules.clone()),
        Some(shape) if shape.side() != found.side() => Err(PuzzleError(format!(
            "the puzzle is {found}, but the block shape given is for {shape}"
        ))),
        Some(_) if found.block().is_none() => {
            Err(PuzzleError("the puzzle has irregular regions, so it takes no block shape".into()))
        }
        Some(shape) => Rules::new(shape).and(rules.variants().to_vec()),
    }
}
