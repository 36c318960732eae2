//! From houses and constraints to clauses, and from a model back to a grid.

mod at_most_one;
mod builder;
mod code;
mod constraints;
mod encoding;
mod houses;
mod numbering;

pub(crate) use builder::{Builder, MAX_CLAUSES, Size, Stop};
pub(crate) use code::{Code, Spelling};
pub use encoding::{Encoding, EncodingError};
pub(crate) use numbering::Numbering;

use crate::deadline::Deadline;
use crate::prose::list;
use crate::puzzle::{Candidates, Constraint, DigitSet, Problem};
use crate::sat::{ClauseSink, Discard};

/// Up to 9x9, so few constraints are quicker to load than to measure first.
const FEW_CONSTRAINTS: usize = 1000;
const MAX_CELLS_NAMED: usize = 6;

/// A puzzle as a formula. It holds no clauses: it makes them afresh for each sink.
pub(crate) struct Formula<'a> {
    pub problem: Problem<'a>,
    pub encoding: &'a Encoding,
    pub numbering: Numbering,
    /// What notes call each rule. Without them, constraints get no note.
    pub rule_names: Vec<String>,
    keeps_repeats: bool,
}

impl<'a> Formula<'a> {
    /// With no candidates, it is the textbook formula, which has a variable for every cell and
    /// digit. With candidates that reflect the clues, it is the formula of what they leave open.
    pub fn new(problem: Problem<'a>, encoding: &'a Encoding, open: Option<&Candidates>) -> Self {
        let numbering = match open {
            None => Numbering::full(problem.shape()),
            Some(candidates) => Numbering::reduced(problem.shape(), candidates),
        };
        Formula::numbered(problem, encoding, numbering, open.is_none())
    }

    /// The textbook formula, less what the givens settle directly: their own cells, and their
    /// digits in the cells that they see (Kwon and Jain 2006). Nothing is propagated.
    pub fn after_givens(problem: Problem<'a>, encoding: &'a Encoding) -> Self {
        let (houses, givens) = (&problem.network.houses, problem.givens.digits());
        let mut open = problem.candidates();
        for (cell, &digit) in givens.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            let peers = houses.plain_of(cell).flat_map(|house| &houses.plain()[house]);
            for &peer in peers.filter(|&&peer| peer != cell) {
                open[peer].remove(digit);
            }
        }
        let numbering = Numbering::reduced_where(problem.shape(), &open, |cell| givens[cell] != 0);
        Formula::numbered(problem, encoding, numbering, true)
    }

    fn numbered(
        problem: Problem<'a>,
        encoding: &'a Encoding,
        mut numbering: Numbering,
        keeps_repeats: bool,
    ) -> Self {
        // Constraints are stated on the direct variables, to which a code is then tied.
        if let Some(code) = encoding.code().filter(|_| problem.network.constraints.is_empty()) {
            numbering = numbering.spelt_in(code);
        }
        Formula { problem, encoding, numbering, rule_names: Vec::new(), keeps_repeats }
    }

    /// The same formula, with direct variables even where a code could do without them.
    pub fn with_direct_variables(mut self) -> Self {
        self.numbering = self.numbering.unspelt();
        self
    }

    /// Sends every clause to the sink.
    pub fn emit(&self, sink: &mut dyn ClauseSink, deadline: &Deadline) -> Result<Size, Stop> {
        let mut builder = self.builder(sink, deadline);
        if self.numbering.is_contradictory() {
            builder.about(|| "some cell has no digit left".into());
            builder.clause([]);
            return builder.size();
        }
        // Units first: a solver then drops the clauses that they satisfy as it loads them.
        if self.numbering.is_full() {
            self.emit_clues(&mut builder);
        }
        self.emit_houses(&mut builder)?;
        let network = self.problem.network;
        for (constraint, &rule) in network.constraints.iter().zip(&network.origins) {
            if let Some(name) = self.rule_names.get(rule) {
                builder.about(|| format!("{name} holds{}", self.scope(constraint)));
            }
            self.emit_constraint(&mut builder, constraint)?;
        }
        for constraint in self.problem.implied {
            builder.about(|| format!("what the rules imply{}", self.scope(constraint)));
            self.emit_constraint(&mut builder, constraint)?;
        }
        builder.size()
    }

    /// ` for r1c1 and r1c2`, unless the constraint has too many cells to name.
    fn scope(&self, constraint: &Constraint) -> String {
        let cells = constraint.variables().into_iter().map(|cell| self.problem.shape().cell(cell));
        if (1..=MAX_CELLS_NAMED).contains(&cells.len()) {
            format!(" for {}", list(cells))
        } else {
            String::new()
        }
    }

    pub fn size(&self, deadline: &Deadline) -> Result<Size, Stop> {
        self.emit(&mut Discard, deadline)
    }

    /// Refuses a formula that is over the limit, before any solver has been filled with it.
    pub fn check_size(&self, deadline: &Deadline) -> Result<(), Stop> {
        let side = self.problem.shape().side();
        let is_small = match self.problem.network.constraints.len() {
            // A variable is in four groups, and has fewer than two clauses for each cell of each.
            0 if self.encoding.code().is_none() => {
                8 * self.numbering.count() as u64 * (side as u64) < MAX_CLAUSES
            }
            count => side <= 9 && count <= FEW_CONSTRAINTS,
        };
        if is_small { Ok(()) } else { self.size(deadline).map(drop) }
    }

    pub fn builder<'b>(&self, sink: &'b mut dyn ClauseSink, deadline: &'b Deadline) -> Builder<'b> {
        Builder::new(sink, self.numbering.count(), self.encoding.style(), deadline)
    }

    /// The clauses of the cells, rows, columns and blocks.
    pub fn emit_houses(&self, builder: &mut Builder) -> Result<(), Stop> {
        let houses = &self.problem.network.houses;
        match (self.numbering.spelling(), self.encoding.code()) {
            (Some(spelling), _) => spelling.emit(builder, houses, self.encoding),
            (None, Some(code)) => {
                self.emit_channels(builder, code)?.emit(builder, houses, self.encoding)
            }
            (None, None) => {
                houses::emit(builder, houses, self.encoding, &self.numbering, self.keeps_repeats)
            }
        }
    }

    /// Makes the variables of a code, and has each direct variable true just when they spell it.
    fn emit_channels(&self, builder: &mut Builder, code: Code) -> Result<Spelling, Stop> {
        let (shape, spelling) =
            (self.problem.shape(), self.numbering.spelling_after(code, builder.size()?.variables));
        for (cell, name) in
            shape.cells().enumerate().filter(|&(cell, _)| spelling.variables(cell).next().is_some())
        {
            builder.about(|| format!("the digit of {name} is the one that it spells"));
            builder.new_variables(code.width(shape.side()), |place| {
                format!("{name} {}", code.meaning(place - 1, true))
            });
            for (digit, lit) in self.numbering.of_cell(cell) {
                builder.clause(spelling.deny(cell, digit).chain([lit]));
                for part in spelling.spell(cell, digit) {
                    builder.implies(lit, [part]);
                }
            }
        }
        Ok(spelling)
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
        for (digit, lit) in
            self.numbering.of_cell(cell).filter(|&(digit, _)| !marks.contains(digit))
        {
            match self.numbering.spelling() {
                Some(spelling) => builder.clause(spelling.deny(cell, digit)),
                None => builder.clause([!lit]),
            }
        }
    }

    fn emit_clues(&self, builder: &mut Builder) {
        let shape = self.problem.shape();
        for (cell, digit) in self.problem.givens.filled() {
            builder.about(|| format!("{cell} = {digit} is given"));
            match self.numbering.spelling() {
                Some(spelling) => {
                    for lit in spelling.spell(shape.index(cell), digit) {
                        builder.clause([lit]);
                    }
                }
                None => builder.clause([self.numbering.lit(shape.index(cell), digit)]),
            }
        }
        let marked = self.problem.pencilmarks.unwrap_or_default().iter().enumerate();
        for (cell, &marks) in marked.filter(|(_, marks)| marks.len() < shape.side()) {
            builder.about(|| format!("{} keeps to its pencilmarks", shape.cell(cell)));
            self.emit_pencilmarks(builder, cell, marks);
        }
    }
}
