//! How the portfolio shares its work. That has no bearing on which solutions there are.
//!
//! The kinds of constraint give a first guess at the better side. The guess is dropped on evidence:
//! for the search, if its own estimate of its progress says that it will never finish, and for
//! clause learning, if it has had long enough to win. Then the work is shared evenly, and the whole
//! takes about twice as long as the better side.

use crate::encode::MAX_CLAUSES;
use crate::model::{Constraint, Model};
use crate::search::propagation::CompiledModel;

/// The favoured side gets so many times the work of the other.
const ADVANTAGE: u64 = 8;
/// Where clause learning is favoured, it mostly wins within this much work: a third of a second.
const TRIAL_OF_LEARNING: u64 = 3_000_000;
/// The first turn of the favoured side, of about 5 ms. Turns grow, so that changing hands costs ever less.
const FIRST_TURN: u64 = 50_000;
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
    /// The work that clause learning has had in rounds.
    learnt: u64,
    /// The formula is known to have more clauses than this.
    too_few_clauses: u64,
}

impl Schedule {
    pub fn new(model: &Model, compiled: &CompiledModel) -> Schedule {
        let favourite = if model.constraints.iter().any(suits_learning) {
            Favourite::Learning
        } else if model.constraints.iter().any(|each| matches!(each, Constraint::Either(_))) {
            Favourite::Neither
        } else if model.constraints.iter().any(is_sum) && model.digit_count() <= 9 {
            Favourite::Search
        } else {
            Favourite::Neither
        };
        // It is about what the formula takes to load, or more where the search is likely to win.
        let head_start = match favourite {
            Favourite::Search => 500_000,
            Favourite::Neither => 1000 * model.variables.count() as u64,
            Favourite::Learning => 20_000 + compiled.edge_count() as u64 / 4,
        };
        let edges = compiled.edge_count() as u64;
        let lead = match edges {
            _ if compiled.is_weak() => Some(u64::MAX),
            MANY_EDGES.. => Some(LEAD_FOR_AN_EDGE * edges),
            _ => None,
        };
        Schedule { favourite, head_start, lead, turn: FIRST_TURN, learnt: 0, too_few_clauses: 0 }
    }

    /// Even turns, which start at this length.
    pub fn of_turns(turn: u64) -> Schedule {
        Schedule {
            favourite: Favourite::Neither,
            head_start: turn,
            lead: None,
            turn,
            learnt: 0,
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
    /// its tree that the search has done.
    pub fn next_round(&mut self, progress: f64) -> [u64; 2] {
        let is_hopeless = progress * HOPELESS < 1.0;
        let turn = self.turn;
        let small = turn.div_ceil(ADVANTAGE);
        let [searching, learning] = match self.favourite {
            Favourite::Search if !is_hopeless => [turn, small],
            Favourite::Learning if self.learnt < TRIAL_OF_LEARNING => [small, turn],
            Favourite::Learning if is_hopeless => [turn.div_ceil(2), turn],
            _ => [turn, turn],
        };
        self.turn = turn.saturating_add(small);
        self.learnt = self.learnt.saturating_add(learning);
        // A unit of the SAT solver's work takes about two thirds as long as one of the search's.
        [searching, learning.saturating_add(learning / 2)]
    }
}

fn is_sum(constraint: &Constraint) -> bool {
    matches!(constraint, Constraint::Linear(_))
}

/// The propagators see far into sums, and take each of these kinds one step at a time.
fn suits_learning(constraint: &Constraint) -> bool {
    match constraint {
        Constraint::Automaton(..) | Constraint::Connected(_) | Constraint::Partition(_) => true,
        Constraint::Either(alternatives) => !alternatives.iter().flatten().any(is_sum),
        _ => false,
    }
}
