//! Lines that a setter's own automaton must accept: one that is written out in the rule, or one of
//! the puzzle's that the rule names.

use super::automaton_table::{AutomatonTable, Breaks, Runner, StepIndex};
use super::kit::*;

/// The limits on the steps of a written-out automaton, and on those times its cells.
const MAX_STEPS: usize = 100_000;
const MAX_STEPS_ALONG_THE_LINE: usize = 10_000_000;

pub(super) struct Automaton<'a> {
    pub cells: &'a [Cell],
    pub start: &'a [u32],
    pub accept: &'a [u32],
    pub steps: &'a [(u32, Vec<Digit>, u32)],
    pub breaks: &'a [usize],
}

impl Automaton<'_> {
    /// The steps list a break as 0, unless a cell can hold a 0.
    fn table(&self, layout: &Layout) -> AutomatonTable {
        let lists_breaks = range_of(self.cells, layout).lowest > 0;
        let mut table = AutomatonTable {
            start: self.start.into(),
            accept: self.accept.into(),
            ..Default::default()
        };
        for (from, listed, to) in self.steps {
            let (breaks, values): (Vec<Digit>, _) =
                listed.iter().partition(|&&it| lists_breaks && it == 0);
            table.at_break.extend(breaks.first().map(|_| (*from, *to)));
            table.steps.push((*from, values, *to));
        }
        table
    }
}

impl Definition for Automaton<'_> {
    fn name(&self) -> &'static str {
        "automaton"
    }

    fn place(&self) -> Place {
        Place::From(self.cells.to_vec())
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        let range = range_of(self.cells, rules.layout());
        let table = self.table(rules.layout());
        let steps = table.step_count();
        if steps.max(self.start.len()) > MAX_STEPS
            || steps * self.cells.len() > MAX_STEPS_ALONG_THE_LINE
        {
            Some("is over the limit of 100,000 steps, or of 10 million for all its cells together")
        } else if range.lowest == 0 && !self.breaks.is_empty() {
            Some("has breaks, which it cannot tell from the digit 0; use the rule follows")
        } else {
            fault_in_breaks(self.breaks, self.cells)
        }
    }

    fn listed_digits(&self, layout: &Layout) -> Vec<Digit> {
        self.table(layout).steps.into_iter().flat_map(|(_, values, _)| values).collect()
    }

    fn lower(&self, to: &mut Lowering) {
        let table = self.table(to.layout());
        let breaks = Breaks::new(self.breaks, self.cells.len());
        let key = MachineKey::Table(table.clone(), breaks.clone());
        to.accepted_by_shared(self.cells, key, |_| Some(StepIndex::new(&table).machine(breaks)));
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |values| {
            Runner::new(&self.table(grid.layout())).accepts(values, self.breaks)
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
                vec![random.digit(), if random.number(0..=3) == 0 { 0 } else { random.digit() }],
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

pub(super) struct Follows<'a> {
    pub automaton: &'a str,
    pub cells: &'a [Cell],
    pub breaks: &'a [usize],
}

impl Definition for Follows<'_> {
    fn name(&self) -> &'static str {
        "automaton line"
    }

    fn place(&self) -> Place {
        Place::From(self.cells.to_vec())
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        let is_missing = rules.automaton(self.automaton).is_none();
        is_missing
            .then_some("names an automaton that the puzzle does not define")
            .or(fault_in_breaks(self.breaks, self.cells))
    }

    fn lower(&self, to: &mut Lowering) {
        let breaks = Breaks::new(self.breaks, self.cells.len());
        let key = MachineKey::Named(self.automaton.into(), breaks.clone());
        to.accepted_by_shared(self.cells, key, |to| {
            Some(to.rules.shared_automaton(self.automaton)?.index.clone().machine(breaks))
        });
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let automaton = grid.rules.shared_automaton(self.automaton);
        grid.test(self.cells, |values| {
            automaton.is_some_and(|automaton| automaton.runner.accepts(values, self.breaks))
        })
    }

    fn marks(&self, to: &mut Sketch) {
        to.traced_words(self.cells);
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        let breaks = (0..random.number(0..=1)).map(|_| random.rng.usize(0..=2)).collect();
        Rule::Follows { automaton: "example".into(), cells: random.line(2..=4), breaks }
    }
}

fn fault_in_breaks(breaks: &[usize], cells: &[Cell]) -> Option<&'static str> {
    if breaks.iter().any(|&place| place > cells.len()) {
        Some("has a break beyond its last cell")
    } else {
        (breaks.len() > 2 * cells.len()).then_some("has more than two breaks for each cell")
    }
}
