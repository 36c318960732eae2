//! The propagators of a model, made once for all the puzzles that share its rules.

use super::compiler::ConstraintCompiler;
use super::domains::{CHUNK, Domain, MAX_DIGITS, MAX_VARIABLES, VariableId, narrow};
use super::house::Columns;
use super::peers::PeerMasks;
use super::propagator::{ArcSupport, Propagator};
use super::tuning::{MAX_DUE_SETS, SUPPORTS_THAT_DOUBLE_WORK, WORK_BETWEEN_LOOKS};
use crate::Error;
use crate::deadline::{Deadline, TimedOut};
use crate::grid::BitSet;
use crate::model::{Constraint, Model, Peers};

/// The words of a set of variables, while a model is compiled: for up to 256, and for any number.
const NARROW: usize = 4;
const WIDE: usize = MAX_VARIABLES / 64;

/// Propagators run in tiers, and a tier waits until the cheaper ones before it have nothing to do.
#[derive(Clone, Copy)]
pub(super) enum Tier {
    Rules,
    Implied,
    Leftovers,
    Slow,
}

pub(super) const TIERS: usize = 4;
/// For each tier, a bit for each of 64 propagators. The next 64 have the next such set, and after
/// the last set they start again at the first.
pub(super) type DueSet = [u64; TIERS];

pub(super) struct ScheduledPropagator {
    pub propagator: Propagator,
    /// The variables that wake it, and that gain weight when it fails.
    pub scope: Vec<VariableId>,
}

/// A bit for each variable of a chunk.
#[derive(Clone, Copy, Default)]
pub(super) struct Roles {
    pub with_peers: u32,
    pub with_supports: u32,
}

#[derive(Default)]
pub(crate) struct CompiledModel {
    pub(super) tiers: [Vec<ScheduledPropagator>; TIERS],
    pub(super) due_sets: usize,
    /// For each due set in turn, by variable: what a change of it wakes.
    pub(super) watchers: Vec<DueSet>,
    /// By variable: the relations that start from it.
    pub(super) supports: Vec<Vec<ArcSupport>>,
    /// By variable: what the constraints on it alone allow.
    pub(super) allowed: Vec<Domain>,
    pub(super) peers: PeerMasks,
    /// By chunk.
    pub(super) roles: Vec<Roles>,
    /// The full houses, in batches of one size.
    pub(super) houses: Vec<Columns>,
    /// The full houses that have no helper, in which a decision may be made.
    pub(super) counted_houses: Vec<Vec<VariableId>>,
    /// So many variables, from the first, tell one solution from another.
    pub(super) counted: usize,
    /// The words of a node: whole chunks of domains, and then the flags of alternatives.
    pub(super) words: usize,
    /// The most groups in a sum.
    pub(super) most_groups: usize,
    is_weak: bool,
}

impl CompiledModel {
    /// Whether a model of this size can be compiled.
    pub fn takes(variable_count: usize, digit_count: usize) -> bool {
        variable_count <= MAX_VARIABLES && digit_count <= MAX_DIGITS
    }

    /// The model's givens and pencilmarks play no part.
    pub fn new(model: &Model, deadline: &Deadline) -> Result<CompiledModel, Error> {
        let count = model.variables.count();
        if !CompiledModel::takes(count, model.variables.most_digits()) {
            let limit = "the propagators take at most 2,048 variables of 16 values";
            return Err(Error::Unsupported(limit.into()));
        }
        let range = |variable| narrow(model.variables.digits_of(variable).all());
        let mut compiled = CompiledModel {
            words: count.next_multiple_of(CHUNK),
            counted: model.variables.counted,
            allowed: model.variables.iter().map(range).collect(),
            ..CompiledModel::default()
        };
        compiled.supports.resize_with(count, Vec::new);
        if count <= BitSet::<NARROW>::CAPACITY {
            compiled.fill::<NARROW>(model, deadline)?;
        } else {
            compiled.fill::<WIDE>(model, deadline)?;
        }
        compiled.words = compiled.words.next_multiple_of(CHUNK);
        compiled.watch();
        Ok(compiled)
    }

    /// Whether a constraint is too large for a table, so that its propagator acts only late.
    pub fn is_weak(&self) -> bool {
        self.is_weak
    }

    /// The edges of all the automata, which are what makes a formula large.
    pub fn edge_count(&self) -> usize {
        self.tiers.iter().flatten().map(|each| each.propagator.edge_count()).sum()
    }

    fn fill<const WORDS: usize>(
        &mut self,
        model: &Model,
        deadline: &Deadline,
    ) -> Result<(), TimedOut> {
        let constraints = model.constraints.iter().chain(model.implied);
        let peers = Peers::<WORDS>::new(self.variable_count(), model.houses, constraints);
        self.peers = PeerMasks::new(&peers, self.variable_count());
        let mut compiler = ConstraintCompiler::new(model, &peers, deadline);
        self.add_full_houses(compiler.full_houses.clone());
        for (constraints, tier) in
            [(model.constraints, Tier::Rules), (model.implied, Tier::Implied)]
        {
            for constraint in constraints {
                for propagator in compiler.compile(constraint, true)? {
                    self.add(propagator, constraint, tier);
                }
            }
        }
        self.roles = vec![Roles::default(); self.chunks()];
        for (variable, supports) in self.supports.iter().enumerate() {
            let roles = &mut self.roles[variable / CHUNK];
            roles.with_peers |= u32::from(!peers.of(variable).is_empty()) << (variable % CHUNK);
            roles.with_supports |= u32::from(!supports.is_empty()) << (variable % CHUNK);
        }
        self.is_weak = compiler.is_weak;
        self.most_groups = compiler.most_groups;
        Ok(())
    }

    /// A house that need not hold every digit only makes its cells peers.
    fn add_full_houses<const WORDS: usize>(&mut self, mut houses: Vec<BitSet<WORDS>>) {
        let ids = |set: &BitSet<WORDS>| VariableId::all(set.iter());
        let is_counted =
            |house: &&BitSet<WORDS>| (**house - BitSet::below(self.counted)).is_empty();
        self.counted_houses = houses.iter().filter(is_counted).map(ids).collect();
        houses.sort_by_key(|house| house.len());
        let mut crossings = Vec::new();
        for alike in houses.chunk_by(|a, b| a.len() == b.len()) {
            let batches = alike.chunks(CHUNK).map(|batch| batch.iter().map(ids).collect());
            self.houses.extend(batches.map(Columns::new));
            for (index, &house) in alike.iter().enumerate() {
                let crosses =
                    |&&other: &&BitSet<WORDS>| other != house && (other & house).len() > 1;
                let others = alike[..index].iter().filter(crosses);
                crossings.extend(others.map(|&other| [house - other, other - house]));
            }
        }
        for batch in crossings.chunks(CHUNK) {
            let rests = [0, 1].map(|side| batch.iter().map(|rests| ids(&rests[side])).collect());
            let scope = batch.iter().flatten().fold(BitSet::EMPTY, |scope, &rest| scope | rest);
            let propagator = Propagator::Leftovers(rests.map(Columns::new).into());
            self.tiers[Tier::Leftovers as usize]
                .push(ScheduledPropagator { propagator, scope: ids(&scope) });
        }
    }

    fn add(&mut self, mut propagator: Propagator, constraint: &Constraint, tier: Tier) {
        if let Propagator::Either(either) = &mut propagator {
            let end = self.words + either.alternatives.len().div_ceil(MAX_DIGITS);
            if end <= MAX_VARIABLES {
                either.flags = Some(std::mem::replace(&mut self.words, end));
            }
        }
        let tier = match propagator {
            Propagator::Allowed(variable, digits) => {
                self.allowed[variable.index()] &= digits;
                return;
            }
            Propagator::Support(support) => {
                self.supports[support.from.index()].push(support);
                return;
            }
            Propagator::Cage(_) => Tier::Rules,
            Propagator::Either(..) | Propagator::LazyAutomaton(..) | Propagator::Area(..) => {
                Tier::Slow
            }
            _ => tier,
        };
        let scope = VariableId::all(constraint.variables());
        self.tiers[tier as usize].push(ScheduledPropagator { propagator, scope });
    }

    fn watch(&mut self) {
        // Like after like, so that the processor can guess what runs next.
        for propagators in &mut self.tiers {
            let is_cage =
                |each: &ScheduledPropagator| matches!(each.propagator, Propagator::Cage(_));
            propagators.sort_by_key(|each| (!is_cage(each), each.scope.len()));
        }
        let count = self.variable_count();
        let longest = self.tiers.iter().map(Vec::len).fold(1, usize::max);
        self.due_sets = longest.div_ceil(64).min(MAX_DUE_SETS);
        self.watchers = vec![[0; TIERS]; self.due_sets * count];
        for (tier, propagators) in self.tiers.iter().enumerate() {
            for (index, each) in propagators.iter().enumerate() {
                let watchers = &mut self.watchers[index / 64 % self.due_sets * count..];
                for variable in &each.scope {
                    watchers[variable.index()][tier] |= 1 << (index % 64);
                }
            }
        }
    }

    pub(super) fn variable_count(&self) -> usize {
        self.allowed.len()
    }

    /// How many chunks the variables fill.
    pub(super) fn chunks(&self) -> usize {
        self.variable_count().div_ceil(CHUNK)
    }

    pub(super) fn work_between_looks(&self) -> u64 {
        let supports: usize = self.supports.iter().map(Vec::len).sum();
        WORK_BETWEEN_LOOKS / (1 + supports as u64 / SUPPORTS_THAT_DOUBLE_WORK)
    }
}
