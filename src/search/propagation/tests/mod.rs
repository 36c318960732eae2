//! Hand-made models, held against a plain propagator and against brute force.

mod areas;
mod search;

use super::*;
use crate::deadline::Deadline;
use crate::grid::{Alphabet, Digit, DigitRange, DigitSet};
use crate::model::{
    Automaton, Constraint, Houses, Linear, Model, Network, State, Variable, Variables,
};
use fastrand::Rng;
use std::collections::HashSet;
use std::sync::Arc;

const CELLS: usize = 16;
const SOLVED: [Digit; CELLS] = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];
const BLOCKS: [[usize; 4]; 4] = [[0, 1, 4, 5], [2, 3, 6, 7], [8, 9, 12, 13], [10, 11, 14, 15]];

/// A 4x4 grid and further variables. Its houses are full only if there are four digits.
struct HandMade {
    digit_count: usize,
    /// By variable.
    domains: Vec<DigitSet>,
    /// The number of digits of each of the last variables, if that is not the grid's.
    ranges: Vec<usize>,
    counted: usize,
    constraints: Vec<Constraint>,
}

impl HandMade {
    /// A solved grid, and so many more placed variables. Many of those call for wider sets.
    fn padded(digit_count: usize, padding: usize) -> HandMade {
        let mut domains = SOLVED.map(DigitSet::single).to_vec();
        domains.resize(CELLS + padding, DigitSet::single(1));
        HandMade {
            digit_count,
            counted: domains.len(),
            domains,
            ranges: Vec::new(),
            constraints: Vec::new(),
        }
    }

    fn add_variable(&mut self, domain: DigitSet) -> Variable {
        self.domains.push(domain);
        Variable::at(self.domains.len() - 1)
    }

    fn compile(&self) -> Result<CompiledModel, crate::Error> {
        let digits = 1..=self.digit_count as u32;
        let layout = crate::model::tests::layout(
            digits,
            self.counted - CELLS,
            self.domains.len() - self.counted,
        );
        let mut variables = Variables::of(&layout);
        let mut others = variables.others.to_vec();
        for (other, &count) in others.iter_mut().rev().zip(self.ranges.iter().rev()) {
            other.digits.count = count;
        }
        variables.others = others.into();
        let houses = Houses::new(&layout, BLOCKS.map(Vec::from).to_vec());
        let network = Network::new(variables, &houses, vec![self.constraints.clone()]);
        let model = Model::new(&network, &[0; CELLS], None, Alphabet::default());
        CompiledModel::new(&model.with_implied(&Deadline::NEVER)?, &Deadline::NEVER)
    }

    fn solutions(&self) -> Vec<Vec<Digit>> {
        let model = self.compile().unwrap();
        let mut search = DepthFirstSearch::new(&model, &self.domains, &Deadline::NEVER);
        let mut solutions = Vec::new();
        let mut progress = 0.0;
        while let SearchEvent::Solution(digits) = search.advance(u64::MAX) {
            solutions.push(digits);
            assert!(search.progress() >= progress);
            progress = search.progress();
        }
        assert!((search.progress() - 1.0).abs() < 1e-9);
        solutions
    }

    /// Every way to give each variable a digit with no repeat in a row, a column or a block.
    fn assignments(&self) -> Vec<Vec<Digit>> {
        let block = |cell| BLOCKS.iter().position(|block| block.contains(&cell));
        let sees = |a: usize, b: usize| a / 4 == b / 4 || a % 4 == b % 4 || block(a) == block(b);
        let mut partial = vec![Vec::new()];
        for (variable, domain) in self.domains.iter().enumerate() {
            let mut longer = Vec::new();
            for digits in &partial {
                for digit in domain.iter() {
                    let clashes = |cell: usize| digits[cell] == digit && sees(cell, variable);
                    if variable >= CELLS || !(0..variable).any(clashes) {
                        longer.push([&digits[..], &[digit]].concat());
                    }
                }
            }
            partial = longer;
        }
        partial
    }

    fn is_solution(&self, digits: &[Digit]) -> bool {
        self.constraints.iter().all(|constraint| holds(constraint, digits))
    }
}

/// What each kind of constraint means.
fn holds(constraint: &Constraint, digits: &[Digit]) -> bool {
    let digit = |variable: &Variable| digits[variable.index()];
    let set = |variables: &[Variable]| DigitSet::from_iter(variables.iter().map(digit));
    match constraint {
        Constraint::Distinct(variables) => set(variables).len() == variables.len(),
        Constraint::Allowed(variable, allowed) => allowed.contains(digit(variable)),
        Constraint::Pair([a, b], relation) => relation(digit(a), digit(b)),
        Constraint::Linear(sum) => {
            let terms =
                sum.terms.iter().map(|(variable, weight)| i64::from(digit(variable)) * weight);
            terms.sum::<i64>() == sum.total
                && (!sum.is_distinct || set(&sum.variables()).len() == sum.terms.len())
        }
        Constraint::OneOfSets(variables, sets) => sets.contains(&set(variables)),
        Constraint::Automaton(variables, automaton) => {
            let mut states = vec![automaton.start];
            for (position, variable) in variables.iter().enumerate() {
                for state in std::mem::take(&mut states) {
                    (automaton.step)(position, state, digit(variable), &mut states);
                }
            }
            states.into_iter().any(|state| (automaton.accepts)(state))
        }
        Constraint::Connected(area) => {
            let is_on = |&node: &usize| area.nodes[node].1.contains(digit(&area.nodes[node].0));
            let on = Vec::from_iter((0..area.nodes.len()).filter(is_on));
            hangs_together(&on, &area.neighbours) && area.size.is_none_or(|size| size == on.len())
        }
        Constraint::Partition(partition) => {
            let mut firsts = Vec::new();
            (1..=partition.region_count() as Digit).all(|label| {
                let has_label = |&node: &usize| digit(&partition.labels[node]) == label;
                let nodes = Vec::from_iter((0..partition.cells.len()).filter(has_label));
                let cells = Vec::from_iter(nodes.iter().map(|&node| partition.cells[node]));
                firsts.extend(nodes.first().copied());
                hangs_together(&nodes, &partition.neighbours)
                    && nodes.len() == partition.size
                    && set(&cells).len() == partition.size
                    && firsts.is_sorted()
            })
        }
        Constraint::Runs(runs) => {
            let is_same = |variable: &&Variable| digit(variable) == digit(&runs.anchor);
            let length = runs.arms.iter().flat_map(|arm| arm.iter().take_while(is_same)).count();
            length as i64 == i64::from(digit(&runs.count)) + runs.offset
        }
        Constraint::Either(alternatives) => {
            alternatives.iter().any(|all| all.iter().all(|each| holds(each, digits)))
        }
    }
}

fn hangs_together(nodes: &[usize], neighbours: &[Vec<usize>]) -> bool {
    let mut reached = Vec::from_iter(nodes.first().copied());
    for _ in nodes {
        for &node in nodes {
            if !reached.contains(&node) && neighbours[node].iter().any(|it| reached.contains(it)) {
                reached.push(node);
            }
        }
    }
    !nodes.is_empty() && reached.len() == nodes.len()
}

fn random_set(digit_count: usize, size: usize, rng: &mut Rng) -> DigitSet {
    rng.choose_multiple(1..=digit_count as Digit, size).into_iter().collect()
}

/// A constraint on two to four of the variables.
fn random_constraint(model: &HandMade, among: &[Variable], rng: &mut Rng) -> Constraint {
    let size = rng.usize(2..=4);
    let mut variables = rng.choose_multiple(among.iter().copied(), size);
    rng.shuffle(&mut variables);
    let digit_count = model.digit_count;
    let mut likely_digit =
        |variable: Variable| rng.choice(Vec::from_iter(model.domains[variable].iter())).unwrap();
    let likely = Vec::from_iter(variables.iter().map(|&variable| likely_digit(variable)));
    let salt = rng.i64(1..100);
    match rng.u8(..9) {
        0 => Constraint::Distinct(variables),
        1 => Constraint::Allowed(variables[0], random_set(digit_count, digit_count / 2, rng)),
        2 => {
            let relation = move |x, y| (salt * i64::from(x) + i64::from(y * y)) % 5 < 3;
            Constraint::Pair([variables[0], variables[1]], Arc::new(relation))
        }
        3 => {
            let total = likely.iter().map(|&digit| i64::from(digit)).sum();
            Constraint::Linear(Linear::of_distinct(variables, total))
        }
        4 | 5 => {
            let scale = if salt < 10 { 1 << 33 } else { 1 };
            let weights = likely.iter().map(|_| scale * rng.choice([1, 1, 1, -1, 2, -3]).unwrap());
            let weights = Vec::from_iter(weights);
            let total =
                likely.iter().zip(&weights).map(|(&digit, weight)| i64::from(digit) * weight).sum();
            Constraint::Linear(Linear::new(variables.into_iter().zip(weights), total))
        }
        6 => {
            let count = rng.choice([2, 40, 400]).unwrap();
            let sets = HashSet::<DigitSet>::from_iter(
                (0..count).map(|_| random_set(digit_count, size, rng)),
            );
            let mut sets = Vec::from_iter(sets);
            sets.sort_by_key(|set| Vec::from_iter(set.iter()));
            Constraint::OneOfSets(variables, sets)
        }
        7 => {
            let step = move |_, state: State, digit: Digit, next: &mut Vec<State>| {
                next.push((state * salt + i64::from(digit)) % 5);
                next.extend((i64::from(digit) == state).then_some(salt % 5));
            };
            let accepts = Arc::new(|state| state < 2);
            Constraint::Automaton(
                variables,
                Automaton { start: 0, step: Arc::new(step), accepts, tallies: Vec::new() },
            )
        }
        _ => {
            let mut one = || random_constraint(model, among, rng);
            Constraint::Either(vec![vec![one()], vec![one(), one()]])
        }
    }
}

/// The plain propagator tries every assignment, and keeps the digits of those that hold.
#[test]
fn each_propagator_keeps_what_the_plain_one_keeps_and_is_exact_once_all_is_placed() {
    let mut prunings = 0;
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let digit_count = rng.choice([4, 6, 9, 12, 16]).unwrap();
        let mut model = HandMade::padded(digit_count, if seed % 10 == 0 { 250 } else { 0 });
        let variables = [(); 4].map(|()| {
            let range = if seed % 2 == 0 { digit_count } else { rng.usize(3..=digit_count) };
            model.ranges.push(range);
            model.add_variable(random_set(range, rng.usize(1..=3), &mut rng))
        });
        model.counted = model.domains.len();
        model.constraints = vec![random_constraint(&model, &variables, &mut rng)];
        let compiled = model.compile().unwrap();
        let propagate = |domains: &[DigitSet]| compiled.narrow(domains, &Deadline::NEVER).unwrap();

        let kept = propagate(&model.domains);
        for digits in model.assignments() {
            let placed = Vec::from_iter(digits.iter().map(|&digit| DigitSet::single(digit)));
            assert_eq!(propagate(&placed).is_some(), model.is_solution(&digits), "seed {seed}");
            let is_kept = kept.as_ref().is_some_and(|kept| {
                digits.iter().zip(kept).all(|(&digit, domain)| domain.contains(digit))
            });
            assert!(is_kept || !model.is_solution(&digits), "seed {seed} loses a solution");
            prunings += usize::from(!is_kept);
        }
    }
    assert!(prunings > 1000, "{prunings}");
}

#[test]
fn models_with_spare_digits_and_helpers_have_the_solutions_of_brute_force() {
    let mut with_several = 0;
    let mut with_free_helpers = 0;
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let digit_count = rng.usize(4..=6);
        let mut model = HandMade::padded(digit_count, if seed % 10 == 0 { 250 } else { 0 });
        let mut open = Vec::new();
        for cell in rng.choose_multiple(0..CELLS, if digit_count == 4 { 12 } else { 5 }) {
            model.domains[cell] |= random_set(digit_count, 3, &mut rng);
            open.push(Variable::at(cell));
        }
        open.push(model.add_variable(random_set(digit_count, 2, &mut rng)));
        model.counted = model.domains.len();
        for range in [rng.usize(3..=4), rng.usize(3..=8)] {
            model.ranges.push(range);
            open.push(model.add_variable(random_set(range, 3, &mut rng)));
        }
        model.constraints = (0..2).map(|_| random_constraint(&model, &open, &mut rng)).collect();

        let mut assignments = model.assignments();
        assignments.retain(|digits| model.is_solution(digits));
        let mut expected =
            Vec::from_iter(assignments.iter().map(|digits| &digits[..model.counted]));
        expected.dedup();
        let mut found = model.solutions();
        found.iter_mut().for_each(|digits| digits.truncate(model.counted));
        found.sort_unstable();
        assert_eq!(found, expected, "seed {seed}");

        // A population that is never thinned counts exactly.
        let compiled = model.compile().unwrap();
        let never = Deadline::NEVER;
        let estimate = RandomDescents::new(&compiled, &model.domains, &never).run(9999, &mut rng);
        assert_eq!(estimate, Some(expected.len() as f64), "seed {seed}");
        with_several += usize::from(expected.len() > 1);
        with_free_helpers += usize::from(assignments.len() > expected.len());
    }
    assert!(with_several > 30 && with_free_helpers > 30, "{with_several}, {with_free_helpers}");
}

#[test]
fn a_sum_is_one_of_face_values() {
    let mut model = HandMade::padded(9, 0);
    let variables = [(); 3].map(|()| model.add_variable(DigitSet::up_to(9)));
    model.counted = model.domains.len();
    let zero_to_eight = DigitRange { lowest: 0, count: 9 };
    let sum = Linear::of_distinct(variables, 3).at_face_value(zero_to_eight);
    model.constraints.push(Constraint::Linear(sum));
    // The orders of 0, 1 and 2.
    assert_eq!(model.solutions().len(), 6);
}

#[test]
fn two_thousand_variables_of_sixteen_values_are_taken_and_more_are_refused() {
    let mut model = HandMade::padded(16, 0);
    let chain = Vec::from_iter((CELLS..2048).map(|_| model.add_variable(DigitSet::up_to(16))));
    model.counted = model.domains.len();
    for pair in chain.windows(2) {
        model
            .constraints
            .push(Constraint::Pair([pair[0], pair[1]], Arc::new(|x, y| y == x % 16 + 1)));
    }
    model.constraints.push(Constraint::Allowed(chain[0], DigitSet::from_iter([3, 16])));
    let solutions = model.solutions();
    assert_eq!(solutions.len(), 2);
    assert!(solutions.iter().all(|digits| model.is_solution(digits)));

    model.add_variable(DigitSet::single(1));
    assert!(model.compile().is_err_and(|error| error.to_string().contains("2,048 variables")));
}

/// Its states are remainders, of which up to 64 make a narrow graph and more a wide one.
#[test]
fn an_automaton_of_any_width_leaves_just_the_digits_of_its_solutions() {
    for (seed, modulus) in (0..40).zip([3, 13, 31, 61, 101].into_iter().cycle()) {
        let mut rng = Rng::with_seed(seed);
        let mut model = HandMade::padded(9, 0);
        let sizes = [(); 7].map(|()| rng.usize(1..=3));
        let variables = sizes.map(|size| model.add_variable(random_set(9, size, &mut rng)));
        let step = move |_, state: State, digit: Digit, next: &mut Vec<State>| {
            next.push((state * 10 + i64::from(digit)) % modulus);
        };
        let automaton = Automaton {
            start: 0,
            step: Arc::new(step),
            accepts: Arc::new(|it| it == 1),
            tallies: Vec::new(),
        };
        model.constraints.push(Constraint::Automaton(variables.into(), automaton));
        let mut solutions = model.assignments();
        solutions.retain(|digits| model.is_solution(digits));
        let digits_at =
            |index: usize| DigitSet::from_iter(solutions.iter().map(|digits| digits[index]));
        let expected =
            (!solutions.is_empty()).then(|| (0..model.domains.len()).map(digits_at).collect());
        let left = model.compile().unwrap().narrow(&model.domains, &Deadline::NEVER).unwrap();
        assert!(left == expected, "seed {seed}");
    }
}
