//! Where the readers put what they find.

use super::{ParseError, ReadOptions, Record, Syntax};
use crate::puzzle::{Classic, Puzzle, PuzzleError, Rules, Shape};
use std::sync::Arc;

/// One record of the input.
pub(crate) enum Item {
    /// A classic puzzle written on one line. Bulk files are millions of these.
    Classic {
        givens: Classic,
        line: u64,
    },
    Other(Box<Result<Record, ParseError>>),
}

impl Item {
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
        self.in_collection = *syntax == Syntax::Line;
        self.cells += puzzle.shape().cell_count();
        if self.in_collection
            && self.takes_classic()
            && puzzle.is_classic()
            && puzzle.pencilmarks().is_none()
        {
            let givens = std::array::from_fn(|cell| puzzle.givens().digits()[cell] as u8);
            return self.items.push(Item::Classic { givens, line: *line });
        }
        let line = *line;
        let adjusted = self.adjust(record).map_err(|error| ParseError::on(line, error));
        self.items.push(Item::Other(Box::new(adjusted)));
    }

    pub fn fault(&mut self, error: ParseError) {
        self.items.push(Item::Other(Box::new(Err(error))));
    }

    pub fn stop(&mut self, error: ParseError) {
        self.fault(error);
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
