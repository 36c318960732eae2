//! The words in which a rule states itself as constraints. Its tests and sums are of face values,
//! and are turned into those of digits here.

use super::budget::{Budget, MachineKey, Refusal};
use super::machines::{Machine, Shared, Surplus, container, machine};
use super::{Definition, range_of};
use crate::Error;
use crate::grid::{Cell, Digit, DigitRange, Layout, Shape};
use crate::model::{Constraint, Linear, Relation, State, Variable};
use crate::rules::{Rule, Rules};
use std::collections::HashMap;
use std::sync::Arc;

/// A relation on face values.
trait OnValues: Fn(u32, u32) -> bool + Shared {}

impl<T: Fn(u32, u32) -> bool + Shared> OnValues for T {}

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

    pub(super) fn push(&mut self, constraint: Constraint) {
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

    pub fn layout(&self) -> &'a Layout {
        self.rules.layout()
    }

    /// The least range that holds the values of all these cells.
    pub fn range_of(&self, cells: &[Cell]) -> DigitRange {
        range_of(cells, self.layout())
    }

    pub(super) fn variable(&self, cell: Cell) -> Variable {
        Variable::at(self.layout().index(cell).expect("a rule's cells have been validated"))
    }

    pub(super) fn variables(&self, cells: &[Cell]) -> Vec<Variable> {
        cells.iter().map(|&cell| self.variable(cell)).collect()
    }

    fn lowest(&self, cell: Cell) -> u32 {
        self.layout().digits_of(cell).lowest
    }

    /// Whether the ranges of the cells start alike, so that equal digits are equal values.
    fn are_aligned(&self, cells: &[Cell]) -> bool {
        cells.iter().all(|&cell| self.lowest(cell) == self.lowest(cells[0]))
    }

    /// The cells hold different digits.
    pub fn distinct(&mut self, cells: &[Cell]) {
        if self.are_aligned(cells) {
            return self.push(Constraint::Distinct(self.variables(cells)));
        }
        let (aligned, rest): (Vec<Cell>, Vec<Cell>) =
            cells.iter().partition(|&&cell| self.lowest(cell) == self.lowest(cells[0]));
        self.distinct(&aligned);
        self.distinct(&rest);
        self.relate(aligned.iter().flat_map(|&a| rest.iter().map(move |&b| [a, b])), |a, b| a != b);
    }

    /// The cell's digit passes the test.
    pub fn allow(&mut self, cell: Cell, allows: impl Fn(u32) -> bool) {
        let digits = self.layout().digits_of(cell).matching(allows);
        self.push(Constraint::Allowed(self.variable(cell), digits));
    }

    /// The digits of each pair pass the test.
    pub fn relate(
        &mut self,
        pairs: impl IntoIterator<Item = [Cell; 2]>,
        holds: impl Fn(u32, u32) -> bool + Shared,
    ) {
        self.relate_each(&mut pairs.into_iter(), Arc::new(holds));
    }

    fn relate_each(
        &mut self,
        pairs: &mut dyn Iterator<Item = [Cell; 2]>,
        holds: Arc<dyn OnValues>,
    ) {
        let mut relations: HashMap<[DigitRange; 2], Relation> = HashMap::new();
        for pair @ [a, b] in pairs {
            if self.has_stopped() {
                break;
            } else if a == b {
                self.allow(a, |value| holds(value, value));
                continue;
            }
            let ranges @ [first, second] = pair.map(|cell| self.layout().digits_of(cell));
            let relation = relations.entry(ranges).or_insert_with(|| {
                let holds = holds.clone();
                Arc::new(move |a, b| holds(first.value(a), second.value(b)))
            });
            self.push(Constraint::Pair(pair.map(|cell| self.variable(cell)), relation.clone()));
        }
    }

    /// The digits of each cell of a line and the next pass the test.
    pub fn relate_along(&mut self, line: &[Cell], holds: impl Fn(u32, u32) -> bool + Shared) {
        self.relate(line.windows(2).map(|pair| [pair[0], pair[1]]), holds);
    }

    /// The digits times their weights add up to the total. They may repeat.
    pub fn weighted_sum(&mut self, terms: impl IntoIterator<Item = (Cell, i64)>, total: i64) {
        let mut total = total;
        let mut of_digits = Vec::new();
        for (cell, weight) in terms {
            total -= weight * self.layout().digits_of(cell).offset();
            of_digits.push((self.variable(cell), weight));
        }
        self.push(Constraint::Linear(Linear::new(of_digits, total)));
    }

    /// The digits add up to the total. They may repeat.
    pub fn sum(&mut self, cells: &[Cell], total: u32) {
        self.weighted_sum(cells.iter().map(|&cell| (cell, 1)), total.into());
    }

    /// The digits differ, and add up to the total.
    pub fn distinct_sum(&mut self, cells: &[Cell], total: u32) {
        if self.are_aligned(cells) {
            let total = i64::from(total) - cells.len() as i64 * self.range_of(cells).offset();
            self.push(Constraint::Linear(Linear::of_distinct(self.variables(cells), total)));
        } else {
            self.distinct(cells);
            self.sum(cells, total);
        }
    }

    /// The digits differ, and are one of the sets. Each set must have a value for each cell, from
    /// the [range of them all](Self::range_of).
    pub fn one_of_sets(&mut self, cells: &[Cell], sets: impl IntoIterator<Item = Vec<u32>>) {
        if self.are_aligned(cells) {
            let range = self.range_of(cells);
            let digits = |set: Vec<u32>| set.into_iter().filter_map(|it| range.digit(it)).collect();
            let sets = sets.into_iter().map(digits).collect();
            return self.push(Constraint::OneOfSets(self.variables(cells), sets));
        }
        self.distinct(cells);
        self.either(sets, |set, to| {
            for &cell in cells {
                to.allow(cell, |value| set.contains(&value));
            }
        });
    }

    /// The digits differ, and pass the test, which is given them in rising order. Every set of
    /// digits is tried, so there must be few digits.
    pub fn distinct_with(&mut self, cells: &[Cell], holds: impl Fn(&[u32]) -> bool) {
        let sets = sets_of(cells.len(), self.range_of(cells));
        self.one_of_sets(cells, sets.filter(|set| holds(set)));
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
        let lowest = Vec::from_iter(cells.iter().map(|&cell| self.lowest(cell) as Digit));
        let automaton = if lowest.iter().all(|&lowest| lowest == 1) {
            machine.clone()
        } else {
            let entry = self.budget.shifted.entry((Arc::as_ptr(&machine.step).addr(), lowest));
            let [_, shifted] = entry.or_insert_with_key(|(_, lowest)| {
                [machine.clone(), machine.clone().at_face_value(lowest.clone())]
            });
            shifted.clone()
        };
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

    /// There is no solution.
    pub fn never(&mut self) {
        self.push(Constraint::Either(Vec::new()));
    }

    /// Another rule holds.
    pub fn rule(&mut self, rule: &Rule) {
        if self.budget.spend(0) {
            rule.ask(|rule| rule.lower(self));
        }
    }
}

/// Every two places along a line, the earlier first.
pub(in crate::rules) fn pairs_of_places(length: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..length).flat_map(|last| (0..last).map(move |first| (first, last)))
}

/// Every set of so many values, each in rising order. The range must be short.
pub(in crate::rules) fn sets_of(size: usize, range: DigitRange) -> impl Iterator<Item = Vec<u32>> {
    let masks = (0..1u64 << range.count).filter(move |mask| mask.count_ones() as usize == size);
    masks
        .map(move |mask| range.values().filter(|it| mask >> (it - range.lowest) & 1 == 1).collect())
}
