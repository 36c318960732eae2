//! The propagators of a set of rules, made once for all the puzzles that share them.

use super::compile::Compiler;
use super::propagator::{Propagator, Support, Workshop};
use super::state::{CHUNK, CellId, Cells, Chunk, Digits, ids};
use crate::puzzle::{Bits, CellSet, Constraint, DigitSet, Peers, Problem, Shape};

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
pub(super) type Agenda = [u64; TIERS];

/// A propagator, and the cells to blame when it fails.
pub(super) struct Entry {
    pub propagator: Propagator,
    pub cells: Vec<CellId>,
    pub work: u64,
}

pub(crate) struct Program {
    pub(super) shape: Shape,
    peers: Peers,
    pub(super) tiers: [Vec<Entry>; TIERS],
    /// For each cell, what must run when it changes.
    pub(super) watchers: Box<[Agenda; 256]>,
    pub(super) supports: Vec<Vec<Support>>,
    /// For each cell in turn, a word of ones for each of its peers.
    pub(super) peer_masks: Vec<Chunk>,
    /// What the constraints on single cells allow.
    pub(super) allowed: Cells,
    most_groups: usize,
    most_nodes: usize,
}

impl Program {
    /// It is `None` if the grid or a constraint is too large. The problem's clues play no part.
    pub fn new(problem: Problem) -> Option<Program> {
        let (shape, network) = (problem.shape(), problem.network);
        if shape.side() > CellSet::MAX_SIDE {
            return None;
        }
        let peers = Peers::new(&network.houses, network.constraints.iter().chain(problem.implied));
        let mut compiler = Compiler::new(shape.side(), &peers);
        let mut compiled = Vec::new();
        for (constraints, tier) in
            [(&network.constraints[..], Tier::Rules), (problem.implied, Tier::Implied)]
        {
            for constraint in constraints {
                compiled.push((constraint, compiler.compile(constraint, true)?, tier));
            }
        }
        let mut program = Program {
            shape,
            tiers: Default::default(),
            watchers: Box::new([[0; TIERS]; 256]),
            supports: shape.cells().map(|_| Vec::new()).collect(),
            peer_masks: peer_masks(shape, &peers),
            allowed: Cells([Digits::MAX; 256]),
            most_groups: compiler.most_groups,
            most_nodes: compiler.most_nodes,
            peers,
        };
        program.add_houses();
        for (constraint, propagators, tier) in compiled {
            for propagator in propagators {
                program.add(propagator, constraint, tier);
            }
        }
        Some(program)
    }

    fn add_houses(&mut self) {
        let houses = self.peers.houses().to_vec();
        for (index, &house) in houses.iter().enumerate() {
            self.install(Propagator::House(ids(house.iter())), house, Tier::Houses);
            for &other in houses[..index].iter().filter(|&&other| (other & house).len() > 1) {
                let rests = [house - other, other - house];
                let propagator = Propagator::Leftovers(rests.map(|rest| ids(rest.iter())));
                self.install(propagator, rests[0] | rests[1], Tier::Slow);
            }
        }
    }

    fn add(&mut self, propagator: Propagator, constraint: &Constraint, tier: Tier) {
        let tier = match propagator {
            Propagator::Allowed(cell, digits) => return self.allowed[cell] &= digits,
            Propagator::Support(support) => {
                return self.supports[usize::from(support.from)].push(support);
            }
            Propagator::Cage(_) => Tier::Rules,
            Propagator::Either(..) => Tier::Slow,
            _ => tier,
        };
        self.install(propagator, CellSet::of(&constraint.variables()), tier);
    }

    fn install(&mut self, propagator: Propagator, cells: CellSet, tier: Tier) {
        let entries = &mut self.tiers[tier as usize];
        for cell in cells.iter() {
            self.watchers[cell][tier as usize] |= 1 << (entries.len() % 64);
        }
        entries.push(Entry { work: propagator.work(), propagator, cells: ids(cells.iter()) });
    }

    /// The links of all the automata, which are what makes a formula large.
    pub fn links(&self) -> usize {
        self.tiers.iter().flatten().map(|entry| entry.propagator.links()).sum()
    }

    pub(super) fn houses(&self) -> impl Iterator<Item = &[CellId]> {
        self.tiers[Tier::Houses as usize].iter().map(|entry| &entry.cells[..])
    }

    /// The cells of each propagator that is there for a constraint, not for the houses.
    pub(super) fn scopes_of_rules(&self) -> impl Iterator<Item = &[CellId]> {
        let is_rule = |entry: &&Entry| {
            !matches!(entry.propagator, Propagator::House(_) | Propagator::Leftovers(_))
        };
        self.tiers.iter().flatten().filter(is_rule).map(|entry| &entry.cells[..])
    }

    pub(super) fn workshop(&self) -> Workshop<'_> {
        Workshop {
            all: narrow(DigitSet::up_to(self.shape.side())),
            chunks: self.shape.cell_count().div_ceil(CHUNK),
            peers: &self.peers,
            groups: vec![Default::default(); self.most_groups + 1],
            marks: vec![false; 2 * self.most_nodes],
        }
    }
}

fn peer_masks(shape: Shape, peers: &Peers) -> Vec<Chunk> {
    let chunks = shape.cell_count().div_ceil(CHUNK);
    let mut masks = vec![[0; CHUNK]; shape.cell_count() * chunks];
    for (cell, mask) in masks.chunks_mut(chunks).enumerate() {
        for peer in peers.of(cell).iter() {
            mask.as_flattened_mut()[peer] = Digits::MAX;
        }
    }
    masks
}

pub(super) fn narrow(digits: DigitSet) -> Digits {
    u64::narrow(digits) as Digits
}
