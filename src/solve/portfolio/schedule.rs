//! How the portfolio shares its work. That has no bearing on which solutions there are.
//!
//! The kinds of constraint give a first guess at the better side. Then the depth-first search shows
//! by its own progress whether it is about to finish, or never will.

use crate::encode::{MAX_CLAUSES, flag};
use crate::model::{Constraint, Model};
use crate::search::propagation::CompiledModel;

/// The favoured side gets so many times the work of the other.
const ADVANTAGE: u64 = 4;
/// The shortest turn, of about 2 ms. Turns grow, so that changing hands costs ever less.
const FIRST_TURN: u64 = 20_000;
/// The search is hopeless if, at its pace so far, it would take so many times as long again.
const HOPELESS: f64 = 200.0;
/// With so many edges in its automata, the search takes longer to reach its first decision than
/// clause learning takes to load.
const MANY_EDGES: u64 = 200_000;
const LEAD_FOR_AN_EDGE: u64 = 10;
/// A formula of so many clauses takes about 300 MB in our SAT solver.
const CLAUSES_AT_ONCE: u64 = 3_000_000;
/// A larger one waits until the search has done this much work for each of its clauses.
const WORK_FOR_A_CLAUSE: u64 = 30;

#[derive(Clone, Copy, PartialEq)]
enum Favourite {
    Search,
    Neither,
    Learning,
}

pub(in crate::solve) struct Schedule {
    favourite: Favourite,
    /// The work for which the search must find no solution before clause learning gets a turn.
    head_start: u64,
    /// The work that clause learning has before the search starts at all.
    lead: Option<u64>,
    turn: u64,
    /// The formula is known to have more clauses than this.
    too_few_clauses: u64,
}

impl Schedule {
    pub fn new(model: &Model, compiled: &CompiledModel) -> Schedule {
        // The propagators see far into sums, and take each of these kinds one step at a time.
        let suits_learning = |constraint: &Constraint| {
            use Constraint::{Automaton, Connected, Either, Partition, Runs};
            matches!(constraint, Automaton(..) | Either(_) | Connected(_) | Partition(_) | Runs(_))
        };
        let is_sum = |constraint: &Constraint| matches!(constraint, Constraint::Linear(_));
        let favourite = if model.constraints.iter().any(suits_learning) {
            Favourite::Learning
        } else if model.constraints.iter().any(is_sum) && model.digit_count() <= 9 {
            Favourite::Search
        } else {
            Favourite::Neither
        };
        // It is about what the formula takes to load, or more where the search is likely to win.
        let head_start = match favourite {
            Favourite::Search => 500_000,
            Favourite::Neither => 1000 * model.variables.count() as u64,
            Favourite::Learning => flag("HEAD", 30_000) as u64 + compiled.edge_count() as u64 / 4,
        };
        let edges = compiled.edge_count() as u64;
        let lead = match edges {
            _ if compiled.is_weak() => Some(u64::MAX),
            MANY_EDGES.. => Some(LEAD_FOR_AN_EDGE * edges),
            _ => None,
        };
        Schedule { favourite, head_start, lead, turn: FIRST_TURN, too_few_clauses: 0 }
    }

    /// Even turns, which start at this length.
    pub fn of_turns(turn: u64) -> Schedule {
        Schedule {
            favourite: Favourite::Neither,
            head_start: turn,
            lead: None,
            turn,
            too_few_clauses: 0,
        }
    }

    /// The size of formula that is worth loading before the search starts, and the work that it gets.
    pub fn lead_of_learning(&mut self) -> Option<(u64, u64)> {
        let work = self.lead?;
        Some((self.room_for_clauses(0)?, work))
    }

    /// A turn of the search, with none of clause learning beside it.
    pub fn turn_alone(&self) -> u64 {
        if self.too_few_clauses == 0 { self.head_start } else { self.head_start.max(self.turn) }
    }

    /// The size of formula that is worth loading by now, unless that has been tried.
    pub fn room_for_clauses(&mut self, searched: u64) -> Option<u64> {
        let room = (searched / WORK_FOR_A_CLAUSE).clamp(CLAUSES_AT_ONCE, MAX_CLAUSES);
        let is_worth_a_try =
            room > self.too_few_clauses && room >= MAX_CLAUSES.min(2 * self.too_few_clauses);
        is_worth_a_try.then(|| {
            self.too_few_clauses = room;
            room
        })
    }

    /// The work of the search and of clause learning in the next round. `progress` is the share of
    /// the tree that the search has done, in the work that it has had.
    pub fn next_round(&mut self, searched: u64, progress: f64) -> [u64; 2] {
        let to_go = searched as f64 * (1.0 - progress) / progress;
        let is_near_the_end =
            to_go < (searched + self.turn) as f64 * flag("NEAR", 10) as f64 / 10.0;
        let is_hopeless = progress * HOPELESS < 1.0;
        let favourite = match self.favourite {
            Favourite::Search if is_hopeless => Favourite::Neither,
            Favourite::Neither if is_hopeless => Favourite::Learning,
            Favourite::Neither if is_near_the_end => Favourite::Search,
            Favourite::Learning if is_near_the_end && flag("NEAR2", 0) == 1 => Favourite::Neither,
            favourite => favourite,
        };
        let turn = self.turn;
        self.turn = turn.saturating_add(turn.div_ceil(8)).min(u64::MAX / ADVANTAGE);
        match favourite {
            Favourite::Search => [ADVANTAGE * turn, turn],
            Favourite::Neither => [turn, turn],
            Favourite::Learning if is_hopeless => [turn.div_ceil(ADVANTAGE), ADVANTAGE * turn],
            Favourite::Learning => [turn, ADVANTAGE * turn],
        }
    }
}
