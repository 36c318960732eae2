//! From a model to clauses, and from a satisfying assignment back to digits.

mod at_most_one;
mod builder;
mod code;
mod constraints;
mod encoding;
mod houses;
mod left_out;
mod numbering;
mod theories;

pub(crate) use crate::deadline::Stop;
pub(crate) use builder::{Builder, MAX_CLAUSES, Size};
pub(crate) use code::{Code, Coding};
pub(crate) use constraints::Encoder;
pub use encoding::{Encoding, EncodingError};
pub(crate) use numbering::Numbering;

use crate::deadline::Deadline;
use crate::grid::{Candidates, DigitSet};
use crate::model::{Constraint, Model, Variable};
use crate::sat::{Cdcl, ClauseSink, Discard, Theory};
use encoding::SumStyle;

/// Up to 9x9, so few small constraints are quicker to load than to measure first.
const FEW_CONSTRAINTS: usize = 1000;
/// So many take about 300 MB in a SAT solver.
const MODEST_CLAUSES_OF_RULES: u64 = 3_000_000;

/// A puzzle as a formula. It holds no clauses: it makes them afresh for each sink.
pub(crate) struct Formula<'a> {
    pub model: Model<'a>,
    pub encoding: &'a Encoding,
    pub numbering: Numbering,
    /// What notes call each rule.
    pub rule_names: Vec<String>,
    /// The formula limit, or a lower one.
    pub max_clauses: u64,
    /// Whether to state the givens and pencilmarks. Only the textbook formula can do without.
    pub states_clues: bool,
    keeps_repeats: bool,
}

impl<'a> Formula<'a> {
    /// With no candidates, it is the textbook formula, which has a Boolean variable for every cell
    /// and digit. With candidates that reflect the clues, it is the formula of what they leave open.
    pub fn new(model: Model<'a>, encoding: &'a Encoding, open: Option<&Candidates>) -> Self {
        let numbering = match open {
            None => Numbering::full(model.variables),
            Some(domains) => Numbering::reduced_where(model.variables, domains, |_| true),
        };
        Formula::numbered(model, encoding, numbering, open.is_none())
    }

    /// The textbook formula, less what the givens settle directly: their own cells, and their
    /// digits in the cells that they see (Kwon and Jain 2006). Nothing is propagated.
    pub fn after_givens(model: Model<'a>, encoding: &'a Encoding) -> Self {
        let mut open = model.domains();
        for (cell, &digit) in model.givens.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            for house in model.houses.plain_of(cell) {
                for &peer in model.houses.plain()[house].iter().filter(|&&peer| peer != cell) {
                    open[peer].remove(digit);
                }
            }
        }
        let is_given = |index| model.givens.get(index).is_some_and(|&digit| digit != 0);
        let numbering = Numbering::reduced_where(model.variables, &open, is_given);
        Formula::numbered(model, encoding, numbering, true)
    }

    fn numbered(
        model: Model<'a>,
        encoding: &'a Encoding,
        mut numbering: Numbering,
        keeps_repeats: bool,
    ) -> Self {
        // Constraints are stated on the direct variables, to which a code is then tied.
        if let Some(code) = encoding.code().filter(|_| model.constraints.is_empty()) {
            numbering = numbering.in_code(code);
        }
        Formula {
            model,
            encoding,
            numbering,
            rule_names: Vec::new(),
            max_clauses: MAX_CLAUSES,
            states_clues: true,
            keeps_repeats,
        }
    }

    /// The same formula, with direct variables even where a code could do without them.
    pub fn with_direct_variables(mut self) -> Self {
        self.numbering = self.numbering.without_code();
        self
    }

    /// Sends every clause to the sink.
    pub fn emit(&self, sink: &mut dyn ClauseSink, deadline: &Deadline) -> Result<Size, Stop> {
        self.emit_all(sink, false, deadline).map(|(size, _)| size)
    }

    /// The same for our own solver, which takes theories in place of the clauses of connectivity.
    pub fn emit_with_theories(&self, solver: &mut Cdcl, deadline: &Deadline) -> Result<Size, Stop> {
        let (size, theories) = self.emit_all(solver, true, deadline)?;
        theories.into_iter().for_each(|theory| solver.add_theory(theory));
        Ok(size)
    }

    fn emit_all(
        &self,
        sink: &mut dyn ClauseSink,
        takes_theories: bool,
        deadline: &Deadline,
    ) -> Result<(Size, Vec<Box<dyn Theory>>), Stop> {
        let mut builder = self.builder(sink, deadline);
        if self.numbering.is_contradictory() {
            builder.about(|| "some cell has no digit left".into());
            builder.clause([]);
            return Ok((builder.size()?, Vec::new()));
        }
        // Units first: a solver then drops the clauses that they satisfy as it loads them.
        if self.numbering.is_full() && self.states_clues {
            self.emit_clues(&mut builder);
        }
        self.emit_houses(&mut builder)?;
        let Model { constraints, origins, implied, .. } = self.model;
        let mut encoder = self.encoder(&mut builder, &mut constraints.iter().chain(implied));
        if takes_theories {
            encoder = encoder.with_theories();
        }
        // Regions come first, since other constraints are stated on their pairs of cells.
        let mut in_order = Vec::from_iter(constraints.iter().enumerate());
        in_order.sort_by_key(|(_, constraint)| !matches!(constraint, Constraint::Partition(_)));
        for (index, constraint) in in_order {
            encoder.builder.about_constraint(index);
            let clue = self.rule_names.get(origins[index]).map_or("a rule", String::as_str);
            encoder.emit_for(clue, constraint)?;
        }
        for constraint in implied {
            encoder.emit_for("what the rules imply", constraint)?;
        }
        let theories = encoder.into_theories();
        Ok((builder.size()?, theories))
    }

    pub fn size(&self, deadline: &Deadline) -> Result<Size, Stop> {
        self.emit(&mut Discard, deadline)
    }

    /// Lowers the limit, so that variant rules cannot make a solver take far more memory than the
    /// houses do. They may add twice the houses' clauses, and a modest number more.
    pub fn limit_rules(&mut self, deadline: &Deadline) -> Result<(), Stop> {
        if !self.model.constraints.is_empty() {
            let mut sink = Discard;
            let mut builder = self.builder(&mut sink, deadline);
            self.emit_houses(&mut builder)?;
            let modest = 3 * builder.size()?.clauses + MODEST_CLAUSES_OF_RULES;
            self.max_clauses = self.max_clauses.min(modest);
        }
        Ok(())
    }

    /// Refuses a formula that is over the limit, before any solver has been filled with it.
    pub fn check_size(&self, deadline: &Deadline) -> Result<(), Stop> {
        let digit_count = self.model.variables.most_digits();
        let constraints = self.model.constraints;
        let is_small = match constraints.len() {
            // A variable is in four groups, and has fewer than two clauses for each cell of each.
            0 if self.encoding.code().is_none() && self.model.variables.others.is_empty() => {
                8 * self.numbering.count() as u64 * (digit_count as u64) < self.max_clauses
            }
            count => {
                digit_count <= 9
                    && count <= FEW_CONSTRAINTS
                    && self.encoding.sums == SumStyle::Auto
                    && constraints.iter().all(is_small)
            }
        };
        if is_small { Ok(()) } else { self.size(deadline).map(drop) }
    }

    pub fn builder<'b>(&self, sink: &'b mut dyn ClauseSink, deadline: &'b Deadline) -> Builder<'b> {
        let mut builder =
            Builder::new(sink, self.numbering.count(), self.encoding.style(), deadline);
        builder.max_clauses = self.max_clauses;
        builder
    }

    /// The clauses that hold whatever the clues are: of the variables, rows, columns and blocks.
    pub fn emit_houses(&self, builder: &mut Builder) -> Result<(), Stop> {
        let Formula { model, encoding, numbering, .. } = self;
        match (numbering.coding(), encoding.code()) {
            (Some(coding), _) => coding.emit(builder, model, encoding)?,
            (None, Some(code)) => {
                self.emit_channels(builder, code)?.emit(builder, model, encoding)?
            }
            (None, None) => houses::emit(builder, model, encoding, numbering, self.keeps_repeats)?,
        }
        for &hole in model.variables.holes.iter() {
            builder.about(|| format!("{} is a hole", model.variables.name(hole)));
            self.emit_domain(builder, hole, DigitSet::single(1));
        }
        Ok(())
    }

    /// Makes the bits of a code, and has each direct variable true just when they spell its digit.
    fn emit_channels(&self, builder: &mut Builder, code: Code) -> Result<Coding, Stop> {
        let coding = self.numbering.coding_after(code, builder.size()?.variables);
        for variable in self.model.variables.iter().filter(|&each| coding.bits(each).len() > 0) {
            let name = || self.model.variables.name(variable);
            builder.about(|| format!("the digit of {} is the one that it spells", name()));
            builder.new_variables(coding.bits(variable).len(), |place| {
                format!("{} {}", name(), code.meaning(place - 1, true, self.model.alphabet))
            });
            for (digit, lit) in self.numbering.literals(variable) {
                builder.clause(coding.deny(variable, digit).chain([lit]));
                for bit in coding.codeword(variable, digit) {
                    builder.implies(lit, [bit]);
                }
            }
        }
        Ok(coding)
    }

    /// What writes the constraints. It may rely on those that are `certain`, to shorten the others.
    pub fn encoder<'e, 'b>(
        &'e self,
        builder: &'e mut Builder<'b>,
        certain: &mut dyn Iterator<Item = &Constraint>,
    ) -> Encoder<'e, 'b> {
        Encoder::new(builder, &self.model, &self.numbering, self.encoding.sums, certain)
    }

    /// The clauses that rule out a variable's other digits.
    pub fn emit_domain(&self, builder: &mut Builder, variable: Variable, domain: DigitSet) {
        for (digit, lit) in self.numbering.literals(variable) {
            match self.numbering.coding() {
                _ if domain.contains(digit) => {}
                Some(coding) => builder.clause(coding.deny(variable, digit)),
                None => builder.clause([!lit]),
            }
        }
    }

    /// The clauses of the givens and pencilmarks, in the textbook formula.
    pub fn emit_clues(&self, builder: &mut Builder) {
        let Model { variables, givens, pencilmarks, alphabet, .. } = self.model;
        for (cell, &digit) in variables.iter().zip(givens).filter(|&(_, &digit)| digit != 0) {
            builder
                .about(|| format!("{} = {} is given", variables.name(cell), alphabet.spell(digit)));
            match self.numbering.coding() {
                Some(coding) => coding.codeword(cell, digit).for_each(|bit| builder.clause([bit])),
                None => builder.clause([self.numbering.lit(cell, digit)]),
            }
        }
        for (cell, &marks) in variables.iter().zip(pencilmarks.unwrap_or_default()) {
            if marks.len() < variables.digits.count {
                builder.about(|| format!("{} keeps to its pencilmarks", variables.name(cell)));
                self.emit_domain(builder, cell, marks);
            }
        }
    }
}

/// Whether it takes a few thousand clauses at most, in a grid of up to 9x9.
fn is_small(constraint: &Constraint) -> bool {
    match constraint {
        Constraint::Linear(sum) => {
            sum.is_distinct || sum.terms.iter().map(|(_, weight)| weight.abs()).sum::<i64>() <= 9
        }
        Constraint::Distinct(_)
        | Constraint::Allowed(..)
        | Constraint::Pair(..)
        | Constraint::OneOfSets(..) => true,
        _ => false,
    }
}
