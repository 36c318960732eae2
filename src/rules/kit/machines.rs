//! The automata that rules are stated with.

use crate::grid::Digit;
use crate::model::{Automaton, State, Tally};
use std::ops::RangeInclusive;
use std::panic::RefUnwindSafe;

/// What a closure must be to live in a constraint, which threads share.
pub(in crate::rules) trait Shared: Send + Sync + RefUnwindSafe + 'static {}

impl<T: Send + Sync + RefUnwindSafe + 'static> Shared for T {}

pub(in crate::rules) type Machine = Automaton;

/// An automaton. `step` takes a state and a digit to the next state, or to `None` to refuse.
pub(in crate::rules) fn machine(
    start: State,
    step: impl Fn(State, i64) -> Option<State> + Shared,
    accepts: impl Fn(State) -> bool + Shared,
) -> Machine {
    branching_machine(start, move |_, state, digit, next| next.extend(step(state, digit)), accepts)
}

/// An automaton whose `step` is told the place in the line too, and may list several next states.
pub(in crate::rules) fn branching_machine(
    start: State,
    step: impl Fn(usize, State, i64, &mut Vec<State>) + Shared,
    accepts: impl Fn(State) -> bool + Shared,
) -> Machine {
    let step =
        move |place, state, digit: Digit, next: &mut _| step(place, state, digit.into(), next);
    Automaton::new(start, step, accepts)
}

/// Counts a digit in cells that are listed house by house, where `firsts` says which begin a house.
/// Each appearance adds the `change` of its place, and the count must stay in the range.
pub(in crate::rules) fn counter(
    wanted: i64,
    firsts: Vec<bool>,
    change: impl Fn(usize) -> i64 + Shared,
    range: RangeInclusive<i64>,
    accepts: impl Fn(i64) -> bool + Shared,
) -> Machine {
    // The state is twice the count, plus 1 if the digit has been met in the house under way.
    let step = move |place: usize, state: i64, digit, next: &mut Vec<i64>| {
        let count = state / 2;
        let is_met = state % 2 == 1 && !firsts[place];
        if digit != wanted {
            next.push(2 * count + i64::from(is_met));
        } else if !is_met && range.contains(&(count + change(place))) {
            next.push(2 * (count + change(place)) + 1);
        }
    };
    branching_machine(0, step, move |state| accepts(state / 2))
}

/// Whether a digit may come more often than it is listed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::rules) enum Surplus {
    Allowed,
    Forbidden,
}

/// Accepts cells that hold each of these digits, which are in order, as often as it is listed.
pub(super) fn container(digits: &[Digit], surplus: Surplus) -> Machine {
    // The state counts the appearances still owed, with a place value for each digit.
    let mut places = Vec::new();
    let mut states = 1;
    for run in digits.chunk_by(|a, b| a == b) {
        let counts = run.len() as i64 + 1;
        places.push((i64::from(run[0]), states, counts));
        states *= counts;
    }
    let step = move |owed: i64, digit| match places.iter().find(|(wanted, ..)| *wanted == digit) {
        Some((_, unit, counts)) if owed / unit % counts > 0 => Some(owed - unit),
        Some(_) if surplus == Surplus::Forbidden => None,
        _ => Some(owed),
    };
    let tally = |run: &[Digit]| {
        let most = if surplus == Surplus::Allowed { usize::MAX } else { run.len() };
        Tally { digit: run[0], times: run.len()..=most, may_be_absent: false }
    };
    let tallies = digits.chunk_by(|a, b| a == b).map(tally).collect();
    Machine { tallies, ..machine(states - 1, step, |owed| owed == 0) }
}
