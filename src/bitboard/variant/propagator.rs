//! The kinds of propagator.
//!
//! A propagator removes only digits that are in no solution, and says false only if there is none.
//! Once all its cells are placed, it says false unless its constraint holds.

use super::automaton::Graph;
use super::cage::Cage;
use super::house;
use super::state::{CHUNK, CellId, Cells, Digits, UnionTable};
use super::sum::{OpenGroup, Sum};
use crate::puzzle::Peers;
use std::rc::Rc;

pub(super) enum Propagator {
    House(Vec<CellId>),
    Distinct(Vec<CellId>),
    Leftovers([Vec<CellId>; 2]),
    Allowed(CellId, Digits),
    Support(Support),
    Cage(Cage),
    Sum(Sum),
    Automaton(Vec<CellId>, Rc<Graph>),
    /// The propagators of each alternative.
    Either(Vec<Vec<Propagator>>),
}

/// One direction of a relation: a digit of one cell needs a partner in the other.
pub(super) struct Support {
    pub from: CellId,
    pub to: CellId,
    pub partners: Rc<UnionTable<Digits>>,
}

impl Support {
    #[inline]
    pub fn propagate(&self, grid: &mut Cells) -> bool {
        grid[self.to] &= self.partners.of(grid[self.from]);
        grid[self.to] != 0
    }
}

/// What propagators need besides the grid. Its vectors are room to work in, so that the search
/// allocates nothing.
pub(super) struct Workshop<'a> {
    pub all: Digits,
    /// How many chunks the cells fill. What is left of the last one is placed for good.
    pub chunks: usize,
    pub peers: &'a Peers,
    pub groups: Vec<OpenGroup>,
    pub marks: Vec<bool>,
}

impl Propagator {
    /// About what a run costs, where that of a house is 1.
    pub fn work(&self) -> u64 {
        match self {
            Propagator::Sum(sum) => 1 + sum.groups.len() as u64 / 4,
            Propagator::Automaton(_, graph) => 1 + graph.links() as u64 / 32,
            Propagator::Either(alternatives) => {
                1 + alternatives.iter().flatten().map(Propagator::work).sum::<u64>() / 16
            }
            _ => 1,
        }
    }

    /// The links of all its automata.
    pub fn links(&self) -> usize {
        match self {
            Propagator::Automaton(_, graph) => graph.links(),
            Propagator::Either(alternatives) => {
                alternatives.iter().flatten().map(Propagator::links).sum()
            }
            _ => 0,
        }
    }

    #[inline]
    pub fn propagate(&self, grid: &mut Cells, shop: &mut Workshop) -> bool {
        match self {
            Propagator::House(cells) => house::house(grid, cells, shop.all),
            Propagator::Distinct(cells) => house::distinct(grid, cells),
            Propagator::Leftovers(rests) => house::leftovers(grid, rests),
            Propagator::Allowed(cell, digits) => {
                grid[*cell] &= digits;
                grid[*cell] != 0
            }
            Propagator::Support(support) => support.propagate(grid),
            Propagator::Cage(cage) => cage.propagate(grid, shop.all, shop.peers),
            Propagator::Sum(sum) => sum.propagate(grid, &mut shop.groups, shop.peers),
            Propagator::Automaton(cells, graph) => graph.propagate(grid, cells, &mut shop.marks),
            Propagator::Either(alternatives) => either(grid, alternatives, shop),
        }
    }
}

/// Tries each alternative on the grid, and puts it back. A digit stays if any of them leaves it.
#[inline(never)]
fn either(grid: &mut Cells, alternatives: &[Vec<Propagator>], shop: &mut Workshop) -> bool {
    let (before, mut possible, used) = (grid.clone(), Cells([0; 256]), shop.chunks * CHUNK);
    let mut is_possible = false;
    for propagators in alternatives {
        // Most alternatives begin with the digits of a cell or two, and fail there.
        let rules_out = |propagator: &Propagator| match *propagator {
            Propagator::Allowed(cell, digits) => Some(grid[cell] & digits == 0),
            _ => None,
        };
        if propagators.iter().map_while(rules_out).any(|is_ruled_out| is_ruled_out) {
            continue;
        }
        if propagators.iter().all(|propagator| propagator.propagate(grid, shop))
            && !grid.0[..used].iter().fold(false, |any, &digits| any | (digits == 0))
        {
            is_possible = true;
            for (union, digits) in possible.0[..used].iter_mut().zip(&grid.0) {
                *union |= digits;
            }
        }
        grid.0[..used].copy_from_slice(&before.0[..used]);
    }
    grid.0[..used].copy_from_slice(&possible.0[..used]);
    is_possible
}
