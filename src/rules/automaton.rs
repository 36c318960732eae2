//! The setter's own automaton, which may have a choice of steps.

use super::kit::*;
use crate::grid::Digit;
use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

/// The limit on the digits that the steps list, and on that times the cells.
const MAX_STEPS: usize = 100_000;
const MAX_STEPS_ALONG_THE_LINE: usize = 10_000_000;

/// What the automaton reads. A break comes before the digit of its place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum AutomatonInput {
    Break,
    Value(u32),
}

impl AutomatonInput {
    /// The stored form of a step lists a break as 0. Nothing else takes 0 for one.
    fn listed_as(number: Digit) -> AutomatonInput {
        if number == 0 { AutomatonInput::Break } else { AutomatonInput::Value(number.into()) }
    }
}

pub(super) struct Automaton<'a> {
    pub cells: &'a [Cell],
    pub start: &'a [u32],
    pub accept: &'a [u32],
    pub steps: &'a [(u32, Vec<Digit>, u32)],
    pub breaks: &'a [usize],
}

impl Definition for Automaton<'_> {
    fn name(&self) -> &'static str {
        "automaton"
    }

    fn place(&self) -> Place {
        Place::From(self.cells.to_vec())
    }

    fn fault(&self, shape: Shape) -> Option<&'static str> {
        let mut digits = Vec::new();
        for (_, listed, _) in self.steps {
            digits.extend(
                listed
                    .iter()
                    .filter(|&&number| AutomatonInput::listed_as(number) != AutomatonInput::Break),
            );
        }
        if digits.len().max(self.start.len()) > MAX_STEPS
            || digits.len() * self.cells.len() > MAX_STEPS_ALONG_THE_LINE
        {
            Some("is over the limit of 100,000 steps, or of 10 million for all its cells together")
        } else if self.breaks.iter().any(|&place| place > self.cells.len()) {
            Some("has a break beyond its last cell")
        } else if self.breaks.len() > 2 * self.cells.len() {
            Some("has more than two breaks for each cell")
        } else {
            fault_in_digits(&digits, shape)
        }
    }

    fn lower(&self, to: &mut Lowering) {
        const BEFORE: i64 = -1;
        let mut table = Transitions { targets: HashMap::new(), breaks: self.breaks.to_vec() };
        for (from, digits, target) in self.steps {
            for &digit in digits {
                let key = (i64::from(*from), AutomatonInput::listed_as(digit));
                table.targets.entry(key).or_default().push((*target).into());
            }
        }
        let table = Arc::new(table);
        let starts = Vec::from_iter(self.start.iter().map(|&state| i64::from(state)));
        let stepper = table.clone();
        let end = self.cells.len();
        let step =
            move |place, state: i64, digit: i64, next: &mut Vec<i64>| {
                let sources = if state == BEFORE { &starts[..] } else { &[state] };
                next.extend(stepper.read(
                    &stepper.past_breaks(sources, place),
                    AutomatonInput::Value(digit as u32),
                ));
            };
        let accepting: HashSet<i64> = self.accept.iter().map(|&state| state.into()).collect();
        let accepts = move |state| {
            table.past_breaks(&[state], end).iter().any(|state| accepting.contains(state))
        };
        to.accepted_by(self.cells, &branching_machine(BEFORE, step, accepts));
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |digits| {
            let mut states: HashSet<u32> = self.start.iter().copied().collect();
            let mut input =
                Vec::from_iter(digits.iter().copied().map(AutomatonInput::Value).enumerate());
            input.extend(self.breaks.iter().map(|&place| (place, AutomatonInput::Break)));
            input.sort_unstable();
            for (_, symbol) in input {
                let open = self.steps.iter().filter(|(from, listed, _)| {
                    states.contains(from)
                        && listed.iter().any(|&number| AutomatonInput::listed_as(number) == symbol)
                });
                states = open.map(|&(.., target)| target).collect();
            }
            self.accept.iter().any(|state| states.contains(state))
        })
    }

    fn marks(&self, to: &mut Sketch) {
        to.traced_words(self.cells);
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        let mut steps = Vec::new();
        for _ in 0..2 * random.top() {
            steps.push((
                random.number(0..=2),
                vec![random.digit(), random.digit() - 1],
                random.number(0..=2),
            ));
        }
        let breaks = (0..random.number(0..=2)).map(|_| random.rng.usize(0..=2)).collect();
        Rule::Automaton {
            cells: random.line(2..=4),
            start: [0, random.number(0..=1)].into(),
            accept: [2].into(),
            steps,
            breaks,
        }
    }
}

/// The steps in a form that is quick to search.
struct Transitions {
    targets: HashMap<(i64, AutomatonInput), Vec<i64>>,
    breaks: Vec<usize>,
}

impl Transitions {
    fn read(&self, states: &[i64], symbol: AutomatonInput) -> impl Iterator<Item = i64> {
        states
            .iter()
            .filter_map(move |&state| self.targets.get(&(state, symbol)))
            .flatten()
            .copied()
    }

    /// Where the breaks before this place lead.
    fn past_breaks<'a>(&self, states: &'a [i64], place: usize) -> Cow<'a, [i64]> {
        let breaks = self.breaks.iter().filter(|&&at| at == place);
        breaks.fold(states.into(), |states: Cow<[i64]>, _| {
            BTreeSet::from_iter(self.read(&states, AutomatonInput::Break)).into_iter().collect()
        })
    }
}
