//! The propagators of a model, made once for all the puzzles that share its rules.

use super::compiler::ConstraintCompiler;
use super::domains::{CHUNK, Domain, DomainChunk, MAX_DIGITS, VariableId, digits_up_to, narrow};
use super::propagator::{ArcSupport, Propagator};
use super::tuning::{SUPPORTS_THAT_DOUBLE_WORK, WORK_BETWEEN_LOOKS};
use crate::Error;
use crate::deadline::{Deadline, TimedOut};
use crate::grid::BitSet;
use crate::model::{Constraint, Model, Peers};

/// The two widths, in words: for up to 256 variables, and for up to 2,048.
const NARROW: usize = 4;
const WIDE: usize = 32;

/// Propagators run in tiers, and a tier waits until the cheaper ones before it have nothing to do.
#[derive(Clone, Copy)]
enum Tier {
    Houses,
    Rules,
    Implied,
    Slow,
}

pub(super) const TIERS: usize = 4;
/// For each tier, the propagators that are due to run. Bit b stands for numbers b, b + 64, ...
pub(super) type DueSet = [u64; TIERS];

pub(super) struct ScheduledPropagator {
    pub propagator: Propagator,
    /// The variables that wake it, and that gain weight when it fails.
    pub scope: Vec<VariableId>,
    pub work: u64,
}

/// What must run when a variable changes.
#[derive(Default)]
pub(super) struct Watchers {
    pub propagators: DueSet,
    pub supports: Vec<ArcSupport>,
}

pub(super) enum PeersOfWidth {
    Narrow(Peers<NARROW>),
    Wide(Peers<WIDE>),
}

pub(crate) struct CompiledModel {
    pub(super) peers: PeersOfWidth,
    pub(super) tables: PropagatorTables,
}

/// All of a compiled model that is the same for either width.
#[derive(Default)]
pub(super) struct PropagatorTables {
    pub tiers: [Vec<ScheduledPropagator>; TIERS],
    /// By variable.
    pub watchers: Vec<Watchers>,
    /// By variable: what the constraints on it alone allow.
    pub allowed: Vec<Domain>,
    /// For each variable in turn, a word of ones for each of its peers.
    pub peer_masks: Vec<DomainChunk>,
    /// So many variables, from the first, tell one solution from another.
    pub counted: usize,
    /// The full houses that have no helper, in which a decision may be made.
    pub counted_houses: Vec<Vec<VariableId>>,
    /// The most groups in a sum, and the most nodes in an automaton's graph.
    pub most_groups: usize,
    pub most_nodes: usize,
    is_weak: bool,
}

impl CompiledModel {
    /// Whether a model of this size can be compiled.
    pub fn takes(variable_count: usize, digit_count: usize) -> bool {
        variable_count <= BitSet::<WIDE>::CAPACITY && digit_count <= MAX_DIGITS
    }

    /// The model's givens and pencilmarks play no part.
    pub fn new(model: &Model, deadline: &Deadline) -> Result<CompiledModel, Error> {
        let count = model.variables.count();
        if !CompiledModel::takes(count, model.variables.most_digits()) {
            let limit = "the propagators take at most 2,048 variables of 16 values";
            return Err(Error::Unsupported(limit.into()));
        }
        let range = |variable| narrow(model.variables.digits_of(variable).all());
        let mut tables = PropagatorTables {
            counted: model.variables.counted,
            allowed: model.variables.iter().map(range).collect(),
            ..PropagatorTables::default()
        };
        tables.watchers.resize_with(count, Watchers::default);
        let peers = if count <= BitSet::<NARROW>::CAPACITY {
            PeersOfWidth::Narrow(tables.fill(model, deadline)?)
        } else {
            PeersOfWidth::Wide(tables.fill(model, deadline)?)
        };
        Ok(CompiledModel { peers, tables })
    }

    /// Whether a constraint is too large for a table, so that its propagator acts only late.
    pub fn is_weak(&self) -> bool {
        self.tables.is_weak
    }

    /// The edges of all the automata, which are what makes a formula large.
    pub fn edge_count(&self) -> usize {
        self.tables.tiers.iter().flatten().map(|each| each.propagator.edge_count()).sum()
    }
}

impl PropagatorTables {
    fn fill<const WORDS: usize>(
        &mut self,
        model: &Model,
        deadline: &Deadline,
    ) -> Result<Peers<WORDS>, TimedOut> {
        let constraints = model.constraints.iter().chain(model.implied);
        let peers = Peers::new(self.variable_count(), model.houses, constraints);
        let chunks = self.chunks();
        self.peer_masks = vec![[0; CHUNK]; self.variable_count() * chunks];
        for (variable, mask) in self.peer_masks.chunks_mut(chunks).enumerate() {
            for peer in peers.of(variable).iter() {
                mask.as_flattened_mut()[peer] = Domain::MAX;
            }
        }
        let mut compiler = ConstraintCompiler::new(model, &peers, deadline);
        self.add_full_houses(&compiler.full_houses);
        for (constraints, tier) in
            [(model.constraints, Tier::Rules), (model.implied, Tier::Implied)]
        {
            for constraint in constraints {
                for propagator in compiler.compile(constraint, true)? {
                    self.add(propagator, constraint, tier);
                }
            }
        }
        self.is_weak = compiler.is_weak;
        self.most_groups = compiler.most_groups;
        self.most_nodes = compiler.most_nodes;
        Ok(peers)
    }

    /// A house that need not hold every digit only makes its cells peers.
    fn add_full_houses<const WORDS: usize>(&mut self, houses: &[BitSet<WORDS>]) {
        let ids = |set: BitSet<WORDS>| VariableId::all(set.iter());
        for (index, &house) in houses.iter().enumerate() {
            let all = digits_up_to(house.len());
            self.schedule(Propagator::House(ids(house), all), ids(house), Tier::Houses);
            if house.iter().all(|variable| variable < self.counted) {
                self.counted_houses.push(ids(house));
            }
            let crosses =
                |&&other: &&BitSet<WORDS>| (other & house).len() > 1 && other.len() == house.len();
            for &other in houses[..index].iter().filter(crosses) {
                let rests = [ids(house - other), ids(other - house)];
                let scope = rests.concat();
                self.schedule(Propagator::Leftovers(rests), scope, Tier::Slow);
            }
        }
    }

    fn add(&mut self, propagator: Propagator, constraint: &Constraint, tier: Tier) {
        let tier = match propagator {
            Propagator::Allowed(variable, digits) => {
                self.allowed[variable.index()] &= digits;
                return;
            }
            Propagator::Support(support) => {
                self.watchers[support.from.index()].supports.push(support);
                return;
            }
            Propagator::Cage(_) => Tier::Rules,
            Propagator::Either(..) | Propagator::LazyAutomaton(..) | Propagator::Area(..) => {
                Tier::Slow
            }
            _ => tier,
        };
        self.schedule(propagator, VariableId::all(constraint.variables()), tier);
    }

    fn schedule(&mut self, propagator: Propagator, scope: Vec<VariableId>, tier: Tier) {
        let scheduled = &mut self.tiers[tier as usize];
        for variable in &scope {
            self.watchers[variable.index()].propagators[tier as usize] |=
                1 << (scheduled.len() % 64);
        }
        scheduled.push(ScheduledPropagator { work: propagator.work(), propagator, scope });
    }

    pub fn variable_count(&self) -> usize {
        self.watchers.len()
    }

    /// How many chunks the variables fill.
    pub fn chunks(&self) -> usize {
        self.variable_count().div_ceil(CHUNK)
    }

    pub fn work_between_looks(&self) -> u64 {
        let supports: usize = self.watchers.iter().map(|each| each.supports.len()).sum();
        WORK_BETWEEN_LOOKS / (1 + supports as u64 / SUPPORTS_THAT_DOUBLE_WORK)
    }
}
