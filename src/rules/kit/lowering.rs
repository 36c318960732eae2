//! The words in which a rule states itself as constraints.

use crate::puzzle::{Automaton, Cell, Constraint, Digit, DigitSet, Linear, Relation};
use crate::puzzle::{Shape, State, Variable};
use crate::rules::{Rule, Rules};
use std::collections::HashSet;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

/// What a closure must be to live in a constraint, which threads share.
pub(in crate::rules) trait Shared: Send + Sync + RefUnwindSafe + 'static {}

impl<T: Send + Sync + RefUnwindSafe + 'static> Shared for T {}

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

    /// Reading the digits in order leads from `start` to a state that is accepted. `step` takes
    /// a state and a digit to the next state, or to `None` to refuse.
    pub fn automaton(
        &mut self,
        cells: &[Cell],
        start: State,
        step: impl Fn(State, i64) -> Option<State> + Shared,
        accepts: impl Fn(State) -> bool + Shared,
    ) {
        let step = Arc::new(move |_, state, digit: Digit| step(state, digit.into()));
        let automaton = Automaton { start, step, accepts: Arc::new(accepts) };
        self.constraints.push(Constraint::Automaton(self.variables(cells), automaton));
    }

    /// What `state` says holds for at least one of the cases.
    pub fn either<T>(&mut self, cases: impl IntoIterator<Item = T>, state: impl Fn(T, &mut Self)) {
        let lower = |case| Lowering::collect(self.rules, |to| state(case, to));
        let alternatives = cases.into_iter().map(lower).collect();
        self.constraints.push(Constraint::Either(alternatives));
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
