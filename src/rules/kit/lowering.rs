//! The words in which a rule states itself as constraints.

use crate::puzzle::{Automaton, Cell, Constraint, Digit, DigitSet, Linear, Relation};
use crate::puzzle::{Shape, State, Variable};
use crate::rules::{Rule, Rules};
use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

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
    Automaton { start, step: Arc::new(step), accepts: Arc::new(accepts) }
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
        let (count, is_met) = (state / 2, state % 2 == 1 && !firsts[place]);
        if digit != wanted {
            next.push(2 * count + i64::from(is_met));
        } else if !is_met && range.contains(&(count + change(place))) {
            next.push(2 * (count + change(place)) + 1);
        }
    };
    branching_machine(0, step, move |state| accepts(state / 2))
}

/// Whether a digit may come more often than it is listed.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::rules) enum Surplus {
    Allowed,
    Forbidden,
}

/// Collects the constraints of one rule.
pub(in crate::rules) struct Lowering<'a> {
    /// Some rules depend on the regions, or on where other rules are.
    pub rules: &'a Rules,
    constraints: Vec<Constraint>,
}

impl<'a> Lowering<'a> {
    pub(super) fn collect(rules: &'a Rules, state: impl FnOnce(&mut Self)) -> Vec<Constraint> {
        let mut lowering = Lowering { rules, constraints: Vec::new() };
        state(&mut lowering);
        lowering.constraints
    }

    pub fn shape(&self) -> Shape {
        self.rules.shape()
    }

    /// The top digit.
    pub fn top(&self) -> u32 {
        self.shape().side() as u32
    }

    fn variables(&self, cells: &[Cell]) -> Vec<Variable> {
        cells.iter().map(|&cell| self.shape().index(cell)).collect()
    }

    /// The cells hold different digits.
    pub fn distinct(&mut self, cells: &[Cell]) {
        self.constraints.push(Constraint::Distinct(self.variables(cells)));
    }

    /// The cell's digit passes the test.
    pub fn allow(&mut self, cell: Cell, allows: impl Fn(u32) -> bool) {
        let digits = (1..=self.top() as Digit).filter(|&digit| allows(digit.into())).collect();
        self.constraints.push(Constraint::Allowed(self.shape().index(cell), digits));
    }

    /// The digits of each pair pass the test.
    pub fn relate(
        &mut self,
        pairs: impl IntoIterator<Item = [Cell; 2]>,
        holds: impl Fn(u32, u32) -> bool + Shared,
    ) {
        let relation: Relation = Arc::new(move |a, b| holds(a.into(), b.into()));
        for pair @ [a, b] in pairs {
            if a == b {
                self.allow(a, |digit| relation(digit as Digit, digit as Digit));
            } else {
                let variables = pair.map(|cell| self.shape().index(cell));
                self.constraints.push(Constraint::Pair(variables, relation.clone()));
            }
        }
    }

    /// The digits of each cell of a line and the next pass the test.
    pub fn relate_along(&mut self, line: &[Cell], holds: impl Fn(u32, u32) -> bool + Shared) {
        self.relate(line.windows(2).map(|pair| [pair[0], pair[1]]), holds);
    }

    /// The digits times their weights add up to the total. They may repeat.
    pub fn weighted_sum(&mut self, terms: impl IntoIterator<Item = (Cell, i64)>, total: i64) {
        let terms = terms.into_iter().map(|(cell, weight)| (self.shape().index(cell), weight));
        self.constraints.push(Constraint::Linear(Linear::new(terms, total)));
    }

    /// The digits add up to the total. They may repeat.
    pub fn sum(&mut self, cells: &[Cell], total: u32) {
        self.weighted_sum(cells.iter().map(|&cell| (cell, 1)), total.into());
    }

    /// The digits differ, and add up to the total.
    pub fn distinct_sum(&mut self, cells: &[Cell], total: u32) {
        let sum = Linear::of_distinct(self.variables(cells), total.into());
        self.constraints.push(Constraint::Linear(sum));
    }

    /// The digits differ, and are one of the sets. Each set must have a digit for each cell.
    pub fn one_of_sets(&mut self, cells: &[Cell], sets: Vec<DigitSet>) {
        self.constraints.push(Constraint::OneOfSets(self.variables(cells), sets));
    }

    /// The digits differ, and pass the test, which is given them in rising order. Every set of
    /// digits is tried, so the side must be small.
    pub fn distinct_with(&mut self, cells: &[Cell], holds: impl Fn(&[u32]) -> bool) {
        let masks =
            (0..1u32 << self.top()).filter(|mask| mask.count_ones() as usize == cells.len());
        let digits = |mask: u32| {
            Vec::from_iter((1..=self.top()).filter(|digit| mask >> (digit - 1) & 1 == 1))
        };
        let as_set = |digits: Vec<u32>| digits.into_iter().map(|digit| digit as Digit).collect();
        let sets = masks.map(digits).filter(|digits| holds(digits)).map(as_set).collect();
        self.one_of_sets(cells, sets);
    }

    /// The groups all have the same sum.
    pub fn equal_sums(&mut self, groups: &[Vec<Cell>]) {
        // A single cell passes on all that is known of the sum. Without one, each group is tied to
        // the next few.
        const TIES_OF_A_GROUP: usize = 8;
        let single = groups.iter().position(|group| group.len() == 1);
        for (index, group) in groups.iter().enumerate() {
            let others = match single {
                Some(single) if single == index => &[],
                Some(single) => &groups[single..=single],
                None => &groups[index + 1..],
            };
            for other in others.iter().take(TIES_OF_A_GROUP) {
                let (plus, minus) =
                    (group.iter().map(|&cell| (cell, 1)), other.iter().map(|&cell| (cell, -1)));
                self.weighted_sum(plus.chain(minus), 0);
            }
        }
    }

    /// The cells hold each of the digits as often as it is listed.
    pub fn contain(&mut self, cells: &[Cell], digits: &[Digit], surplus: Surplus) {
        // Digits that are counted together cannot each claim the same open cell.
        const MAX_STATES: i64 = 64;
        let mut listed = digits.to_vec();
        listed.sort_unstable();
        // The state counts the appearances still owed, with a place value for each digit.
        let mut counters: Vec<Vec<(i64, i64, i64)>> = Vec::new();
        let mut states = MAX_STATES;
        for run in listed.chunk_by(|a, b| a == b) {
            let counts = run.len() as i64 + 1;
            if states * counts > MAX_STATES {
                counters.push(Vec::new());
                states = 1;
            }
            let last = counters.len() - 1;
            counters[last].push((run[0].into(), states, counts));
            states *= counts;
        }
        for counter in counters {
            let start = counter.iter().map(|(_, unit, counts)| unit * (counts - 1)).sum();
            let step = move |owed: i64, digit| match counter
                .iter()
                .find(|(wanted, ..)| *wanted == digit)
            {
                Some((_, unit, counts)) if owed / unit % counts > 0 => Some(owed - unit),
                Some(_) if surplus == Surplus::Forbidden => None,
                _ => Some(owed),
            };
            self.automaton(cells, start, step, |owed| owed == 0);
        }
    }

    /// The digits, read in order, are accepted by this [`machine`].
    pub fn automaton(
        &mut self,
        cells: &[Cell],
        start: State,
        step: impl Fn(State, i64) -> Option<State> + Shared,
        accepts: impl Fn(State) -> bool + Shared,
    ) {
        self.accepted_by(cells, &machine(start, step, accepts));
    }

    /// The same with a machine that may serve many lines, and is then unrolled only once.
    pub fn accepted_by(&mut self, cells: &[Cell], machine: &Machine) {
        self.constraints.push(Constraint::Automaton(self.variables(cells), machine.clone()));
    }

    /// What `state` says holds for at least one of the cases.
    pub fn either<T>(&mut self, cases: impl IntoIterator<Item = T>, state: impl Fn(T, &mut Self)) {
        let lower = |case| Lowering::collect(self.rules, |to| state(case, to));
        let mut alternatives: Vec<_> = cases.into_iter().map(lower).collect();
        match &mut alternatives[..] {
            [only] => self.constraints.append(only),
            _ => self.constraints.push(Constraint::Either(alternatives)),
        }
    }

    /// Another rule holds.
    pub fn rule(&mut self, rule: &Rule) {
        self.constraints.extend(rule.lower(self.rules));
    }

    /// The cells in order of their rows, of their columns, and of their regions. Each comes with
    /// whether it begins a new house, as a cell that is listed again does too.
    pub fn house_by_house(&self, cells: &[Cell]) -> [Vec<(Cell, bool)>; 3] {
        let kinds: [&dyn Fn(Cell) -> Option<usize>; 3] =
            [&|cell| Some(cell.row), &|cell| Some(cell.column), &|cell| self.rules.region_of(cell)];
        kinds.map(|house_of| {
            let mut cells = cells.to_vec();
            cells.sort_by_key(|&cell| (house_of(cell), cell));
            let are_apart = |&a: &Cell, &b: &Cell| {
                a != b && house_of(a).is_some() && house_of(a) == house_of(b)
            };
            let houses = cells.chunk_by(are_apart);
            houses
                .flat_map(|house| house.iter().enumerate().map(|(place, &cell)| (cell, place == 0)))
                .collect()
        })
    }

    /// Every two cells that are one of these moves apart, in rows down and columns across.
    pub fn pairs_apart(&self, moves: &[(isize, isize)]) -> Vec<[Cell; 2]> {
        let shape = self.shape();
        let targets =
            |from| moves.iter().filter_map(move |&step| Some([from, shape.step(from, step)?]));
        shape.cells().flat_map(targets).collect()
    }

    /// The neighbours that have no such mark between them.
    pub fn unmarked_neighbours(&self, is_mark: fn(&Rule) -> bool) -> Vec<[Cell; 2]> {
        let marks = self.rules.variants().iter().filter(|rule| is_mark(rule)).map(Rule::cells);
        let marked: HashSet<[Cell; 2]> =
            marks.map(|ends| [ends[0].min(ends[1]), ends[0].max(ends[1])]).collect();
        let mut pairs = self.pairs_apart(&[(0, 1), (1, 0)]);
        pairs.retain(|pair| !marked.contains(pair));
        pairs
    }
}
