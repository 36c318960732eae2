//! Where the forms put what they find: records and messages, gathered into batches.

mod messages;
mod options;
mod pairing;

pub use messages::no_puzzle;

use super::data::json::KeptObjects;
use super::refusals::DetachedClues;
use super::{Found, Item};
use crate::format::table::{Row, Rows};
use crate::format::{ParseError, ReadOptions, Record};
use crate::grid::{Classic, Shape};
use crate::puzzle::Syntax;
use crate::rules::Rules;
use messages::Messages;
use pairing::Pairing;
use std::sync::Arc;

/// A batch of large puzzles is cut short at this many cells, to bound its memory.
const MAX_CELLS_IN_BATCH: usize = 1 << 20;
/// What a line of JSON weighs in a batch, in cells. Its row is kept, and its answer is long.
const CELLS_IN_OBJECT: usize = 768;

#[derive(Default)]
pub struct Output {
    pub options: ReadOptions,
    /// Whether puzzles are coming one to a line. A stray line is then a bad record, not a title.
    pub in_collection: bool,
    /// The kind of the last record, which a bad one is taken to share.
    pub syntax: Option<Syntax>,
    pub objects: KeptObjects,
    pub rows_of_last_batch: Rows,
    /// The grids that are kept back, in case a map or clues follow.
    pub pairing: Pairing,
    /// The sheet of the last grid that was held.
    held_sheet: Option<String>,
    items: Vec<Item>,
    rows: Rows,
    cells: usize,
    puzzles: u64,
    messages: Messages,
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
        self.puzzles + self.pairing.surplus()
    }

    /// How many records there have been, good or bad.
    pub fn record_count(&self) -> u64 {
        self.puzzle_count() + self.messages.faults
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
        self.sheet = Some(name);
        self.in_collection = false;
    }

    pub fn is_in_workbook(&self) -> bool {
        self.sheet.is_some()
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

    #[inline(always)]
    pub fn push_classic(&mut self, givens: Classic, line: u64) {
        self.items.push(Item::Classic { givens, line });
        self.count_puzzle(Syntax::Line);
    }

    #[inline(always)]
    pub fn push_object(&mut self, givens: Classic, solution: Option<Box<Classic>>, line: u64) {
        self.items.push(Item::Object { givens, solution, line });
        self.in_collection = false;
        self.cells += CELLS_IN_OBJECT;
        self.count_puzzle(Syntax::Json);
    }

    #[inline]
    fn count_puzzle(&mut self, syntax: Syntax) {
        self.puzzles += 1;
        self.syntax = Some(syntax);
        self.messages.note_puzzle();
    }

    pub fn extend(&mut self, found: impl IntoIterator<Item = Found>) {
        for found in found {
            self.push(found);
        }
    }

    /// Takes a grid that may be half of a puzzle, and keeps it back until that is known.
    pub fn hold(&mut self, found: Found) {
        let is_bare = |record: &Record| {
            record.puzzle.rules().variants().is_empty()
                && record.puzzle.layout().is_ordinary()
                && record.puzzle.pencilmarks().is_none()
                && (record.puzzle.shape().block().is_some() || record.lacks_regions)
                && matches!(record.syntax, Syntax::Grid | Syntax::Term | Syntax::Line)
        };
        match found {
            Ok(record) if is_bare(&record) => {
                self.in_collection = false;
                self.pairing.add(record);
                self.take_paired();
            }
            found => self.push(found),
        }
    }

    pub fn hold_all(&mut self, found: Vec<Found>) {
        for found in found {
            self.hold(found);
        }
    }

    /// Refuses clues that are not read, together with the grid that they belong to.
    pub fn refuse_clues(&mut self, clues: DetachedClues) {
        self.pairing.add_clues(clues);
        self.take_paired();
    }

    /// Whether a map is likely enough to be worth a wait, or the fast path for lines.
    pub fn expects_a_map(&self) -> bool {
        self.record_count() < 2 || self.pairing.has_jigsaws()
    }

    /// A bad record, which takes the place of the last grid if that is still held.
    pub fn replace_newest(&mut self, error: ParseError) {
        self.pairing.discard_newest();
        self.fault(error);
    }

    /// Gives out what is held.
    pub fn release(&mut self) {
        if self.pairing.is_holding() {
            self.pairing.release();
            self.take_paired();
        }
    }

    fn take_paired(&mut self) {
        let in_collection = self.in_collection;
        // The grids may be of the sheet before.
        let sheet = self.sheet.clone();
        self.sheet = self.held_sheet.take().or(sheet.clone());
        for found in self.pairing.take_ready() {
            self.add(found);
        }
        self.held_sheet = sheet.clone().filter(|_| self.pairing.is_holding());
        self.sheet = sheet;
        self.in_collection = in_collection;
    }

    pub fn push(&mut self, found: Found) {
        self.release();
        self.add(found);
    }

    fn add(&mut self, found: Found) {
        let mut record = match found.and_then(|record| self.adjust(record)) {
            Ok(record) => record,
            Err(error) => return self.add_fault(error),
        };
        record.warnings.retain_mut(|warning| self.passes_on(warning));
        let puzzle = &record.puzzle;
        self.in_collection = false;
        self.cells += puzzle.shape().cell_count();
        let is_plain =
            puzzle.is_classic() && puzzle.pencilmarks().is_none() && puzzle.unread().is_none();
        if record.syntax == Syntax::Line && is_plain && record.warnings.is_empty() {
            let givens = puzzle.givens().to_classic();
            return self.push_classic(givens, record.line);
        }
        self.count_puzzle(record.syntax);
        self.items.push(Item::Other(Box::new(Ok(record))));
    }
}
