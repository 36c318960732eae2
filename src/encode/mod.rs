//! From a puzzle's rules to clauses, and from a model back to a grid.

mod at_most_one;
mod builder;
mod encoding;
mod houses;
mod variables;
mod variant;

pub(crate) use builder::{Builder, MAX_CLAUSES, Size, Stop};
pub use encoding::{Encoding, EncodingError};
pub(crate) use variables::Variables;

use crate::deadline::Deadline;
use crate::puzzle::{Candidates, DigitSet, Puzzle, Rule};
use crate::sat::{ClauseSink, Discard};

/// A puzzle as a formula. It holds no clauses: it makes them afresh for each sink.
pub(crate) struct Formula<'a> {
    pub puzzle: &'a Puzzle,
    pub encoding: &'a Encoding,
    pub variables: Variables,
}

impl<'a> Formula<'a> {
    /// The textbook formula, with a variable for every cell and digit.
    pub fn full(puzzle: &'a Puzzle, encoding: &'a Encoding) -> Self {
        Formula { puzzle, encoding, variables: Variables::full(puzzle.shape()) }
    }

    /// The formula for what is still open among candidates that already reflect the givens.
    pub fn reduced(puzzle: &'a Puzzle, encoding: &'a Encoding, candidates: &Candidates) -> Self {
        Formula { puzzle, encoding, variables: Variables::reduced(puzzle.shape(), candidates) }
    }

    /// Sends every clause to the sink.
    pub fn emit(&self, sink: &mut dyn ClauseSink, deadline: Deadline) -> Result<Size, Stop> {
        let mut builder = self.builder(sink, deadline);
        if self.variables.is_contradictory() {
            builder.clause([]);
            return builder.size();
        }
        // Units first: a solver then drops the clauses that they satisfy as it loads them.
        if self.variables.is_full() {
            self.emit_clues(&mut builder);
        }
        self.emit_houses(&mut builder)?;
        for rule in self.puzzle.rules().variants() {
            self.emit_rule(&mut builder, rule)?;
        }
        builder.size()
    }

    pub fn size(&self, deadline: Deadline) -> Result<Size, Stop> {
        self.emit(&mut Discard, deadline)
    }

    /// Refuses a formula that is over the limit, before any solver has been filled with it.
    pub fn check_size(&self, deadline: Deadline) -> Result<(), Stop> {
        // A variable is in four groups, and has fewer than two clauses for each cell of each.
        let bound = 8 * self.variables.count() as u64 * self.puzzle.shape().side() as u64;
        let is_small = match self.puzzle.rules().variants() {
            [] => bound < MAX_CLAUSES,
            _ => self.puzzle.shape().side() <= 9 && self.puzzle.rules().variants().len() < 200,
        };
        if is_small { Ok(()) } else { self.size(deadline).map(drop) }
    }

    pub fn builder<'b>(&self, sink: &'b mut dyn ClauseSink, deadline: Deadline) -> Builder<'b> {
        Builder::new(sink, self.variables.count(), self.encoding.at_most_one, deadline)
    }

    /// The clauses of the cells, rows, columns and blocks.
    pub fn emit_houses(&self, builder: &mut Builder) -> Result<(), Stop> {
        houses::emit(builder, self.puzzle.rules(), self.encoding, &self.variables)
    }

    pub fn emit_rule(&self, builder: &mut Builder, rule: &Rule) -> Result<(), Stop> {
        variant::emit(builder, self.puzzle.rules(), &self.variables, rule)
    }

    /// The clauses that rule out what a cell's pencilmarks leave out.
    pub fn emit_pencilmarks(&self, builder: &mut Builder, cell: usize, marks: DigitSet) {
        let ruled_out = self.variables.of_cell(cell).filter(|&(digit, _)| !marks.contains(digit));
        ruled_out.for_each(|(_, lit)| builder.clause([!lit]));
    }

    fn emit_clues(&self, builder: &mut Builder) {
        for (cell, digit) in self.puzzle.givens().filled() {
            builder.clause([self.variables.lit(self.puzzle.shape().index(cell), digit)]);
        }
        for (cell, &marks) in self.puzzle.pencilmarks().unwrap_or_default().iter().enumerate() {
            self.emit_pencilmarks(builder, cell, marks);
        }
    }
}
