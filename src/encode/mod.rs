//! From houses and constraints to clauses, and from a model back to a grid.

mod at_most_one;
mod builder;
mod constraints;
mod encoding;
mod houses;
mod numbering;

pub(crate) use builder::{Builder, MAX_CLAUSES, Size, Stop};
pub use encoding::{Encoding, EncodingError};
pub(crate) use numbering::Numbering;

use crate::deadline::Deadline;
use crate::puzzle::{Candidates, Constraint, DigitSet, Problem};
use crate::sat::{ClauseSink, Discard};

/// Up to 9x9, so few constraints are quicker to load than to measure first.
const FEW_CONSTRAINTS: usize = 1000;

/// A puzzle as a formula. It holds no clauses: it makes them afresh for each sink.
pub(crate) struct Formula<'a> {
    pub problem: Problem<'a>,
    pub encoding: &'a Encoding,
    pub numbering: Numbering,
}

impl<'a> Formula<'a> {
    /// With no candidates, it is the textbook formula, which has a variable for every cell and
    /// digit. With candidates that reflect the clues, it is the formula of what they leave open.
    pub fn new(problem: Problem<'a>, encoding: &'a Encoding, open: Option<&Candidates>) -> Self {
        let numbering = match open {
            None => Numbering::full(problem.shape()),
            Some(candidates) => Numbering::reduced(problem.shape(), candidates),
        };
        Formula { problem, encoding, numbering }
    }

    /// Sends every clause to the sink.
    pub fn emit(&self, sink: &mut dyn ClauseSink, deadline: &Deadline) -> Result<Size, Stop> {
        let mut builder = self.builder(sink, deadline);
        if self.numbering.is_contradictory() {
            builder.clause([]);
            return builder.size();
        }
        // Units first: a solver then drops the clauses that they satisfy as it loads them.
        if self.numbering.is_full() {
            self.emit_clues(&mut builder);
        }
        self.emit_houses(&mut builder)?;
        for constraint in self.problem.network.constraints.iter().chain(self.problem.implied) {
            self.emit_constraint(&mut builder, constraint)?;
        }
        builder.size()
    }

    pub fn size(&self, deadline: &Deadline) -> Result<Size, Stop> {
        self.emit(&mut Discard, deadline)
    }

    /// Refuses a formula that is over the limit, before any solver has been filled with it.
    pub fn check_size(&self, deadline: &Deadline) -> Result<(), Stop> {
        let side = self.problem.shape().side();
        let is_small = match self.problem.network.constraints.len() {
            // A variable is in four groups, and has fewer than two clauses for each cell of each.
            0 => 8 * self.numbering.count() as u64 * (side as u64) < MAX_CLAUSES,
            count => side <= 9 && count <= FEW_CONSTRAINTS,
        };
        if is_small { Ok(()) } else { self.size(deadline).map(drop) }
    }

    pub fn builder<'b>(&self, sink: &'b mut dyn ClauseSink, deadline: &'b Deadline) -> Builder<'b> {
        Builder::new(sink, self.numbering.count(), self.encoding.at_most_one, deadline)
    }

    /// The clauses of the cells, rows, columns and blocks.
    pub fn emit_houses(&self, builder: &mut Builder) -> Result<(), Stop> {
        houses::emit(builder, &self.problem.network.houses, self.encoding, &self.numbering)
    }

    pub fn emit_constraint(
        &self,
        builder: &mut Builder,
        constraint: &Constraint,
    ) -> Result<(), Stop> {
        let (houses, numbering) = (&self.problem.network.houses, &self.numbering);
        constraints::Encoder { builder, houses, numbering }.emit(constraint)
    }

    /// The clauses that rule out what a cell's pencilmarks leave out.
    pub fn emit_pencilmarks(&self, builder: &mut Builder, cell: usize, marks: DigitSet) {
        let (houses, numbering) = (&self.problem.network.houses, &self.numbering);
        constraints::Encoder { builder, houses, numbering }.allowed(cell, marks);
    }

    fn emit_clues(&self, builder: &mut Builder) {
        for (cell, digit) in self.problem.givens.filled() {
            builder.clause([self.numbering.lit(self.problem.shape().index(cell), digit)]);
        }
        for (cell, &marks) in self.problem.pencilmarks.unwrap_or_default().iter().enumerate() {
            self.emit_pencilmarks(builder, cell, marks);
        }
    }
}
