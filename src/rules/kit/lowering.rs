//! The words in which a rule states itself as constraints. Its tests and sums are of face values,
//! and are turned into those of digits here.

use super::Definition;
use super::budget::{Budget, MachineKey, Refusal};
use super::machines::{Machine, Shared, Surplus, container, machine};
use crate::Error;
use crate::grid::{Bits, Cell, Digit, DigitSet, Shape};
use crate::model::{Constraint, Linear, Relation, State, Variable};
use crate::rules::{Rule, Rules};
use std::collections::HashSet;
use std::sync::Arc;

/// Collects the constraints of one rule.
pub(in crate::rules) struct Lowering<'a, 'b> {
    /// Some rules depend on the regions, or on where other rules are.
    pub rules: &'a Rules,
    constraints: Vec<Constraint>,
    budget: &'a mut Budget<'b>,
}

impl<'a, 'b> Lowering<'a, 'b> {
    pub(super) fn of(
        rule: &Rule,
        rules: &'a Rules,
        budget: &'a mut Budget<'b>,
    ) -> Result<Vec<Constraint>, Error> {
        let mut lowering = Lowering { rules, constraints: Vec::new(), budget };
        lowering.rule(rule);
        lowering.budget.check().map(|()| lowering.constraints)
    }

    fn push(&mut self, constraint: Constraint) {
        if self.budget.spend(constraint.bytes()) {
            self.constraints.push(constraint);
        }
    }

    /// Counts memory that a machine or a relation keeps.
    pub fn keep(&mut self, bytes: usize) {
        self.budget.spend(bytes);
    }

    /// Whether the budget has run out. Nothing that is stated after that is kept.
    pub fn has_stopped(&self) -> bool {
        self.budget.refusal.is_some()
    }

    /// Ends the lowering, for a fault that takes too long to find while the rule is read.
    pub fn refuse(&mut self, rule: &dyn Definition, fault: &str) {
        let message = format!("the {}{} {fault}", rule.name(), rule.place());
        self.budget.refusal.get_or_insert(Refusal::Fault(message));
    }

    /// The digits are accepted by a machine that is made only once for all the puzzle's rules.
    pub fn accepted_by_shared(
        &mut self,
        cells: &[Cell],
        key: MachineKey,
        make: impl FnOnce(&mut Self) -> Option<Machine>,
    ) {
        if let Some(machine) = self.budget.machines.get(&key).cloned().or_else(|| make(self)) {
            self.accepted_by(cells, &machine);
            self.budget.machines.insert(key, machine);
        }
    }

    pub fn shape(&self) -> Shape {
        self.rules.shape()
    }

    /// The highest face value.
    pub fn top(&self) -> u32 {
        self.shape().digits().highest()
    }

    fn variable(&self, cell: Cell) -> Variable {
        Variable::at(self.shape().index(cell))
    }

    fn variables(&self, cells: &[Cell]) -> Vec<Variable> {
        cells.iter().map(|&cell| self.variable(cell)).collect()
    }

    /// The cells hold different digits.
    pub fn distinct(&mut self, cells: &[Cell]) {
        self.push(Constraint::Distinct(self.variables(cells)));
    }

    /// The cell's digit passes the test.
    pub fn allow(&mut self, cell: Cell, allows: impl Fn(u32) -> bool) {
        let range = self.shape().digits();
        let digits = range.iter().filter(|&digit| allows(range.value(digit))).collect();
        self.push(Constraint::Allowed(self.variable(cell), digits));
    }

    /// The digits of each pair pass the test.
    pub fn relate(
        &mut self,
        pairs: impl IntoIterator<Item = [Cell; 2]>,
        holds: impl Fn(u32, u32) -> bool + Shared,
    ) {
        let range = self.shape().digits();
        let relation: Relation = Arc::new(move |a, b| holds(range.value(a), range.value(b)));
        for pair @ [a, b] in pairs {
            if self.has_stopped() {
                break;
            } else if a == b {
                let digits = range.iter().filter(|&digit| relation(digit, digit)).collect();
                self.push(Constraint::Allowed(self.variable(a), digits));
            } else {
                let variables = pair.map(|cell| self.variable(cell));
                self.push(Constraint::Pair(variables, relation.clone()));
            }
        }
    }

    /// The digits of each cell of a line and the next pass the test.
    pub fn relate_along(&mut self, line: &[Cell], holds: impl Fn(u32, u32) -> bool + Shared) {
        self.relate(line.windows(2).map(|pair| [pair[0], pair[1]]), holds);
    }

    /// The digits times their weights add up to the total. They may repeat.
    pub fn weighted_sum(&mut self, terms: impl IntoIterator<Item = (Cell, i64)>, total: i64) {
        let terms = terms.into_iter().map(|(cell, weight)| (self.variable(cell), weight));
        let sum = Linear::new(terms, total);
        self.push(Constraint::Linear(sum.at_face_value(self.shape().digits())));
    }

    /// The digits add up to the total. They may repeat.
    pub fn sum(&mut self, cells: &[Cell], total: u32) {
        self.weighted_sum(cells.iter().map(|&cell| (cell, 1)), total.into());
    }

    /// The digits differ, and add up to the total.
    pub fn distinct_sum(&mut self, cells: &[Cell], total: u32) {
        let sum = Linear::of_distinct(self.variables(cells), total.into());
        self.push(Constraint::Linear(sum.at_face_value(self.shape().digits())));
    }

    /// The digits differ, and are one of the sets. Each set must have a digit for each cell.
    pub fn one_of_sets(&mut self, cells: &[Cell], sets: Vec<DigitSet>) {
        self.push(Constraint::OneOfSets(self.variables(cells), sets));
    }

    /// The digits differ, and pass the test, which is given them in rising order. Every set of
    /// digits is tried, so there must be few digits.
    pub fn distinct_with(&mut self, cells: &[Cell], holds: impl Fn(&[u32]) -> bool) {
        let range = self.shape().digits();
        let mut sets = Vec::new();
        for mask in
            (0..1u64 << range.count).filter(|mask| mask.count_ones() as usize == cells.len())
        {
            let set = mask.widen();
            if holds(&Vec::from_iter(set.iter().map(|digit| range.value(digit)))) {
                sets.push(set);
            }
        }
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
                let plus = group.iter().map(|&cell| (cell, 1));
                let minus = other.iter().map(|&cell| (cell, -1));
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
        let mut groups: Vec<Vec<Digit>> = Vec::new();
        let mut states = MAX_STATES;
        for run in listed.chunk_by(|a, b| a == b) {
            let counts = run.len() as i64 + 1;
            if states * counts > MAX_STATES {
                groups.push(Vec::new());
                states = 1;
            }
            let last = groups.len() - 1;
            groups[last].extend(run);
            states *= counts;
        }
        for group in groups {
            let key = MachineKey::Contents(group.clone(), surplus);
            self.accepted_by_shared(cells, key, |_| Some(container(&group, surplus)));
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
        let automaton = machine.clone().at_face_value(self.shape().digits());
        self.push(Constraint::Automaton(self.variables(cells), automaton));
    }

    /// What `state` says holds for at least one of the cases.
    pub fn either<T>(&mut self, cases: impl IntoIterator<Item = T>, state: impl Fn(T, &mut Self)) {
        let before = std::mem::take(&mut self.constraints);
        let mut alternatives = Vec::new();
        for case in cases {
            if self.has_stopped() {
                break;
            }
            state(case, self);
            self.constraints.shrink_to_fit();
            alternatives.push(std::mem::take(&mut self.constraints));
        }
        self.constraints = before;
        match &mut alternatives[..] {
            [only] => self.constraints.append(only),
            _ => self.push(Constraint::Either(alternatives)),
        }
    }

    /// Another rule holds.
    pub fn rule(&mut self, rule: &Rule) {
        if self.budget.spend(0) {
            rule.ask(|rule| rule.lower(self));
        }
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

/// Every two places along a line, the earlier first.
pub(in crate::rules) fn pairs_of_places(length: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..length).flat_map(|last| (0..last).map(move |first| (first, last)))
}
