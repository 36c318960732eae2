//! Where the readers put what they find.

use super::{ParseError, ReadOptions, Record, Syntax};
use crate::puzzle::{Classic, PuzzleError, Shape};
use crate::rules::{Puzzle, Rules};
use std::sync::Arc;

/// One record of the input, as [`Reader::next_batch`](super::Reader::next_batch) gives it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Item {
    /// A classic puzzle written on one line. Bulk files are millions of these.
    Classic {
        /// The puzzle.
        givens: Classic,
        /// Where it stands, counted from 1.
        line: u64,
    },
    /// Any other puzzle, or a fault.
    Other(Box<Result<Record, ParseError>>),
}

impl Item {
    /// The puzzle, if it is a classic line.
    #[inline]
    pub fn classic(&self) -> Option<&Classic> {
        match self {
            Item::Classic { givens, .. } => Some(givens),
            Item::Other(_) => None,
        }
    }

    /// The record that it stands for.
    pub fn into_record(self) -> Result<Record, ParseError> {
        match self {
            Item::Classic { givens, line } => {
                Ok(Record::new(Puzzle::from_classic(&givens), line, Syntax::Line))
            }
            Item::Other(record) => *record,
        }
    }
}

#[derive(Default)]
pub(super) struct Output {
    pub options: ReadOptions,
    pub items: Vec<Item>,
    /// The cells in `items`, so that a batch of large puzzles can be cut short.
    pub cells: usize,
    /// Whether puzzles are coming one to a line. A stray line is then a bad record, not a title.
    pub in_collection: bool,
    /// The kind of the last record, which a bad one is taken to share.
    pub syntax: Option<Syntax>,
    /// Whether a limit was passed, after which nothing more is read.
    pub is_stopped: bool,
    /// The last puzzle's rules with the options applied. The next puzzle can usually share them.
    adjusted: Option<(Rules, Arc<Rules>)>,
}

impl Output {
    /// Whether classic puzzles can be passed on as they are.
    pub fn takes_classic(&self) -> bool {
        self.options.rules.is_empty()
            && self.options.shape.is_none_or(|shape| shape == Shape::CLASSIC)
    }

    pub fn push(&mut self, result: Result<Record, ParseError>) {
        let record = match result {
            Ok(record) => record,
            Err(error) => return self.fault(error),
        };
        let Record { puzzle, line, syntax, .. } = &record;
        if record.lacks_regions
            && !self.options.takes_any_side
            && let Err(cause) = Shape::for_side(puzzle.shape().side())
        {
            return self.fault(ParseError::on(*line, cause));
        }
        (self.in_collection, self.syntax) = (*syntax == Syntax::Line, Some(*syntax));
        self.cells += puzzle.shape().cell_count();
        if self.in_collection
            && self.takes_classic()
            && puzzle.is_classic()
            && puzzle.pencilmarks().is_none()
        {
            let givens = puzzle.givens().to_classic();
            return self.items.push(Item::Classic { givens, line: *line });
        }
        let line = *line;
        match self.adjust(record) {
            Ok(record) => self.items.push(Item::Other(Box::new(Ok(record)))),
            Err(cause) => self.fault(ParseError::on(line, cause)),
        }
    }

    /// A bad record.
    pub fn fault(&mut self, error: ParseError) {
        self.complain(ParseError { syntax: self.syntax.or(Some(Syntax::Line)), ..error });
    }

    /// A fault with the input as a whole.
    pub fn complain(&mut self, error: ParseError) {
        self.items.push(Item::Other(Box::new(Err(error))));
    }

    pub fn stop(&mut self, error: ParseError) {
        if error.line.is_some() {
            self.fault(error)
        } else {
            self.complain(error)
        }
        self.is_stopped = true;
    }

    fn adjust(&mut self, mut record: Record) -> Result<Record, PuzzleError> {
        let (found, wanted) = (record.puzzle.rules(), self.options.shape);
        if self.options.rules.is_empty() && wanted.is_none_or(|shape| shape == found.shape()) {
            return Ok(record);
        }
        let rules = match &self.adjusted {
            Some((before, after)) if before == found => after.clone(),
            _ => {
                let rules = Arc::new(reshaped(found, wanted)?.and(self.options.rules.clone())?);
                self.adjusted = Some((found.clone(), rules.clone()));
                rules
            }
        };
        record.puzzle = record.puzzle.with_rules(rules)?;
        Ok(record)
    }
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
