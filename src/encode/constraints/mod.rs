//! Each kind of constraint as clauses.
//!
//! Most clauses here are definitions: they give an auxiliary variable a meaning, such as "r1c1 is
//! odd" or "this cage has a sum of at least 12", and rule out no solution. A definition is made once,
//! and shared by every constraint that needs it. Only the few clauses that assert something depend
//! on a selector literal.

mod adder;
mod automaton;
mod choice;
mod connected;
mod count;
mod diagram;
mod distinct;
mod gates;
mod integer;
mod labels;
mod notes;
mod partition;
mod relation;
mod sets;
mod sum;

use super::encoding::SumStyle;
use super::{Builder, Numbering, Stop};
use crate::grid::DigitSet;
use crate::model::{CellSet, Constraint, Model, Peers, Variable};
use crate::sat::{Lit, Theory};

/// Writes the constraints of one formula, and remembers what it has defined.
pub(crate) struct Encoder<'a, 'b> {
    pub builder: &'a mut Builder<'b>,
    model: &'a Model<'a>,
    numbering: &'a Numbering,
    sum_style: SumStyle,
    /// The cells that differ in every solution, unless the grid is too large to keep that.
    peers: Option<Peers>,
    clue: notes::Clue,
    gates: gates::Gates,
    sums: sum::Sums,
    counts: count::Counts,
    set_choices: sets::SetChoices,
    graphs: automaton::Graphs,
    /// What the alternatives in hand allow of some variables.
    restrictions: Vec<(Variable, DigitSet)>,
    /// The labels of the regions to be found, once their pairs are defined.
    regions: Option<Vec<Variable>>,
    /// If the solver takes theories, those that stand in for the clauses of connectivity.
    theories: Option<Vec<Box<dyn Theory>>>,
}

type Emitted = Result<(), Stop>;

impl<'a, 'b> Encoder<'a, 'b> {
    /// It may rely on the houses, and on the constraints that are `certain`.
    pub(super) fn new(
        builder: &'a mut Builder<'b>,
        model: &'a Model<'a>,
        numbering: &'a Numbering,
        sum_style: SumStyle,
        certain: &mut dyn Iterator<Item = &Constraint>,
    ) -> Self {
        let cell_count = model.variables.cell_count();
        let peers = (cell_count <= CellSet::CAPACITY && !model.constraints.is_empty()).then(|| {
            let mut peers = Peers::new(cell_count, model.houses, [].iter());
            for constraint in certain {
                let differing = constraint.distinct_variables().into_iter().map(usize::from);
                peers.join(differing.filter(|&index| index < cell_count).collect());
            }
            peers
        });
        Encoder {
            builder,
            model,
            numbering,
            sum_style,
            peers,
            clue: Default::default(),
            gates: Default::default(),
            sums: Default::default(),
            counts: Default::default(),
            set_choices: Default::default(),
            graphs: Default::default(),
            restrictions: Vec::new(),
            regions: None,
            theories: None,
        }
    }

    /// Leaves connectivity to theories. The clauses alone then have more models than they should.
    pub fn with_theories(self) -> Self {
        Encoder { theories: Some(Vec::new()), ..self }
    }

    pub fn into_theories(self) -> Vec<Box<dyn Theory>> {
        self.theories.unwrap_or_default()
    }

    pub fn emit(&mut self, constraint: &Constraint) -> Emitted {
        match constraint {
            Constraint::Distinct(variables) => self.distinct(variables),
            Constraint::Allowed(variable, digits) => self.allowed(*variable, *digits),
            Constraint::Pair(variables, relation) => self.pair(*variables, &**relation),
            Constraint::Linear(sum) => self.linear(sum)?,
            Constraint::OneOfSets(variables, sets) => self.one_of_sets(variables, sets),
            Constraint::Automaton(variables, automaton) => self.automaton(variables, automaton)?,
            Constraint::Connected(area) => self.connected(area)?,
            Constraint::Partition(partition) => self.partition(partition)?,
            Constraint::Runs(runs) => self.runs(runs)?,
            Constraint::Either(alternatives) => self.either(alternatives)?,
        }
        self.builder.size().map(drop)
    }

    /// Makes the clauses of `emit` hold only when the literal is true.
    pub fn when(&mut self, selector: Lit, emit: impl FnOnce(&mut Self) -> Emitted) -> Emitted {
        match selector {
            Lit::FALSE => Ok(()),
            Lit::TRUE => emit(self),
            _ => {
                self.builder.push_guard(selector);
                let emitted = emit(self);
                self.builder.pop_guard();
                emitted
            }
        }
    }

    /// Makes the clauses of `emit` hold whatever the selectors are, as those of a definition must.
    fn define<T>(&mut self, emit: impl FnOnce(&mut Self) -> T) -> T {
        let guards = self.builder.replace_guards(Vec::new());
        let result = emit(self);
        self.builder.replace_guards(guards);
        result
    }
}
