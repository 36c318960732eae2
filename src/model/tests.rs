//! Holds presolve, the implied constraints, the exact cover and every encoding against brute force,
//! on models that no rule makes yet: with more digits than a house has cells, digits from 0, and
//! variables that are not cells.

use super::*;
use crate::encode::{Encoding, Formula};
use crate::grid::{DigitRange, Layer, Layout, Shape};
use crate::sat::{Answer, ClauseSink, Engine, Varisat};
use fastrand::Rng;
use std::collections::BTreeSet;
use std::sync::Arc;

const CELLS: usize = 16;
/// After the cells come one variable that counts, and two helpers.
const COUNTED: usize = CELLS + 1;
const VARIABLES: usize = COUNTED + 2;

/// A 4x4 grid with these values, and so many counted variables and helpers that have them too.
pub fn layout(values: std::ops::RangeInclusive<u32>, counted: usize, helpers: usize) -> Layout {
    let shape = Shape::for_side(4).and_then(|shape| shape.with_values(values.clone()));
    let counted = Layer::list("counted", counted, values.clone());
    let helpers = Layer::list("helpers", helpers, values).map(Layer::helper);
    let layers = [counted, helpers].into_iter().flatten();
    layers.fold(Layout::new(shape.unwrap()), |layout, layer| layout.with_layer(layer).unwrap())
}

impl Linear {
    /// Takes the total to be one of face values, and restates it as one of digits.
    pub fn at_face_value(mut self, digits: DigitRange) -> Linear {
        self.total -= self.terms.iter().map(|&(_, weight)| weight * digits.offset()).sum::<i64>();
        self
    }
}

const RANGES: [DigitRange; 4] = [
    DigitRange { lowest: 1, count: 4 },
    DigitRange { lowest: 0, count: 4 },
    DigitRange { lowest: 1, count: 5 },
    DigitRange { lowest: 0, count: 6 },
];

type Test = Box<dyn Fn(&[i64]) -> bool>;

/// What a constraint means, as a test of the face values of its variables.
struct Meaning {
    scope: Vec<usize>,
    holds: Test,
}

/// A random model on a 4x4 grid that has a solution.
struct Sample {
    network: Network,
    givens: Vec<Digit>,
    pencilmarks: Vec<DigitSet>,
    /// Every way to set all the variables, the helpers too.
    assignments: Vec<Vec<Digit>>,
}

fn sees(a: usize, b: usize) -> bool {
    let block = |cell: usize| cell / 8 * 2 + cell % 4 / 2;
    a.max(b) < CELLS && (a / 4 == b / 4 || a % 4 == b % 4 || block(a) == block(b))
}

fn all_differ(values: &[i64]) -> bool {
    (0..values.len()).all(|index| !values[..index].contains(&values[index]))
}

/// Tries the options of each variable in turn, until `limit` assignments are found.
fn brute_force(
    options: &[Vec<Digit>],
    accepts: &dyn Fn(&[Digit]) -> bool,
    limit: usize,
) -> Vec<Vec<Digit>> {
    let mut found = Vec::new();
    let mut open = vec![Vec::new()];
    while found.len() < limit
        && let Some(start) = open.pop()
    {
        let next = start.len();
        if next == options.len() {
            found.extend(accepts(&start).then_some(start));
            continue;
        }
        for &digit in &options[next] {
            if !(0..next).any(|earlier| start[earlier] == digit && sees(earlier, next)) {
                open.push([&start[..], &[digit]].concat());
            }
        }
    }
    found
}

/// A constraint that these face values keep.
fn random_constraint(values: &[i64], digits: DigitRange, rng: &mut Rng) -> (Constraint, Meaning) {
    let mut scope = Vec::from_iter(0..if rng.bool() { CELLS } else { VARIABLES });
    let kind = rng.u8(..7);
    // The cells of a block or of a run of rows make innies, and long sums have complements.
    if kind < 4 || rng.bool() {
        rng.shuffle(&mut scope);
    }
    if matches!(kind, 0 | 4) {
        let mut met = BTreeSet::new();
        scope.retain(|&index| met.insert(values[index]));
    }
    scope.truncate(match kind {
        0 => rng.usize(digits.count - 1..=digits.count),
        1 => 2,
        _ => rng.usize(2..=5),
    });
    let variables = Vec::from_iter(scope.iter().copied().map(Variable::at));
    let own = Vec::from_iter(scope.iter().map(|&index| values[index]));
    let total: i64 = own.iter().sum();
    let sum = |weights: &[i64], total| {
        let terms = variables.iter().copied().zip(weights.iter().copied());
        Constraint::Linear(Linear::new(terms, total).at_face_value(digits))
    };
    let (constraint, holds): (Constraint, Test) = match kind {
        0 => (Constraint::Distinct(variables), Box::new(all_differ)),
        1 => {
            let order = own[0].cmp(&own[1]);
            let relation: Relation = Arc::new(move |a, b| a.cmp(&b) == order);
            let pair = Constraint::Pair([variables[0], variables[1]], relation);
            (pair, Box::new(move |values| values[0].cmp(&values[1]) == order))
        }
        2 => {
            let step = |_, rest: State, value: Digit, next: &mut Vec<State>| {
                next.push((rest + i64::from(value)) % 3);
            };
            let accepts = Arc::new(move |rest| rest == total % 3);
            let automaton =
                Automaton { start: 0, step: Arc::new(step), accepts, tallies: Vec::new() };
            let constraint = Constraint::Automaton(
                variables,
                automaton.at_face_value(vec![digits.lowest as Digit; scope.len()]),
            );
            (constraint, Box::new(move |values| values.iter().sum::<i64>() % 3 == total % 3))
        }
        3 => {
            let weighted = own[0] - 2 * own[1];
            let cases = vec![vec![sum(&[1, -2], weighted)], vec![sum(&[1; 5], total + 1)]];
            let holds = move |values: &[i64]| {
                values[0] - 2 * values[1] == weighted || values.iter().sum::<i64>() == total + 1
            };
            (Constraint::Either(cases), Box::new(holds))
        }
        4 => {
            let cage = Linear::of_distinct(variables, total).at_face_value(digits);
            let holds =
                move |values: &[i64]| all_differ(values) && values.iter().sum::<i64>() == total;
            (Constraint::Linear(cage), Box::new(holds))
        }
        _ => (sum(&[1; 5], total), Box::new(move |values| values.iter().sum::<i64>() == total)),
    };
    (constraint, Meaning { scope, holds })
}

impl Sample {
    fn new(digits: DigitRange, seed: u64) -> Sample {
        let mut rng = Rng::with_seed(seed);
        let mut options = vec![Vec::from_iter(digits.iter()); VARIABLES];
        options.iter_mut().for_each(|options| rng.shuffle(options));
        let witness = brute_force(&options, &|_| true, 1).remove(0);

        let mut givens = vec![0; CELLS];
        let mut domains: Vec<DigitSet> = Vec::new();
        for (index, options) in options.iter_mut().enumerate() {
            options.retain(|&digit| digit == witness[index] || rng.usize(..digits.count) < 2);
            domains.push(options.iter().copied().collect());
            if index < CELLS && rng.u8(..4) == 0 {
                givens[index] = witness[index];
                *options = vec![witness[index]];
            }
        }

        let value = |&digit: &Digit| i64::from(digits.lowest) + i64::from(digit) - 1;
        let values = Vec::from_iter(witness.iter().map(value));
        let (constraints, meanings): (Vec<_>, Vec<_>) =
            (0..seed % 4).map(|_| random_constraint(&values, digits, &mut rng)).unzip();
        let accepts = |assignment: &[Digit]| {
            meanings.iter().all(|Meaning { scope, holds }| {
                holds(&Vec::from_iter(scope.iter().map(|&index| value(&assignment[index]))))
            })
        };

        let layout = layout(digits.values(), COUNTED - CELLS, VARIABLES - COUNTED);
        let variables = Variables::of(&layout);
        let mut constraints = constraints;
        for (other, domain) in variables.iter().skip(CELLS).zip(domains.drain(CELLS..)) {
            constraints.push(Constraint::Allowed(other, domain));
        }
        let blocks = [0, 2, 8, 10].map(|first| vec![first, first + 1, first + 4, first + 5]);
        let houses = Houses::new(&layout, blocks.into());
        Sample {
            network: Network::new(variables, &houses, vec![constraints]),
            givens,
            pencilmarks: domains,
            assignments: brute_force(&options, &accepts, usize::MAX),
        }
    }

    /// So many for each range of digits.
    fn all(count: u64) -> impl Iterator<Item = Sample> {
        (0..4 * count).map(move |seed| Sample::new(RANGES[(seed / count) as usize], seed))
    }

    fn model(&self) -> Model<'_> {
        Model::new(&self.network, &self.givens, Some(&self.pencilmarks), Alphabet::Numbers)
    }

    fn presolved(&self) -> Candidates {
        let mut domains = self.model().domains();
        presolve_with(Pairs::Sought, self.model().houses, &mut domains, &Deadline::NEVER).unwrap();
        domains
    }

    /// Asserts that the formula has each solution once.
    fn assert_is_stated_by(&self, formula: &Formula) {
        let mut solver = Varisat::new(&Deadline::NEVER);
        formula.emit(&mut solver, &Deadline::NEVER).unwrap();
        let mut found = Vec::new();
        while let Answer::Satisfiable(assignment) = solver.solve(&[]).unwrap() {
            let digits = formula.numbering.decode(&assignment).unwrap();
            assert!(self.assignments.contains(&digits), "{}", formula.encoding.name());
            found.push(digits[..COUNTED].to_vec());
            solver.add_clause(&formula.numbering.blocking_clause(&digits).unwrap());
        }
        found.sort_unstable();
        let solutions = BTreeSet::from_iter(self.assignments.iter().map(|all| &all[..COUNTED]));
        assert_eq!(found, Vec::from_iter(solutions), "{}", formula.encoding.name());
    }
}

#[test]
fn every_encoding_has_each_solution_once() {
    for sample in Sample::all(6) {
        let open = sample.presolved();
        for encoding in Encoding::built_in() {
            sample.assert_is_stated_by(&Formula::new(sample.model(), encoding, None));
            sample.assert_is_stated_by(&Formula::after_givens(sample.model(), encoding));
            sample.assert_is_stated_by(&Formula::new(sample.model(), encoding, Some(&open)));
        }
    }
}

#[test]
fn every_style_of_sums_has_each_solution_once() {
    for sample in Sample::all(40) {
        let open = sample.presolved();
        for encoding in &Encoding::with_each_style_of_sums() {
            sample.assert_is_stated_by(&Formula::new(sample.model(), encoding, None));
            sample.assert_is_stated_by(&Formula::new(sample.model(), encoding, Some(&open)));
        }
    }
}

#[test]
fn presolve_and_implied_constraints_lose_no_solution() {
    let mut implied = 0;
    let mut narrowed = 0;
    for sample in Sample::all(60) {
        let model = sample.model().with_implied(&Deadline::NEVER).unwrap();
        let open = sample.presolved();
        sample.assert_is_stated_by(&Formula::new(model, Encoding::textbook(), Some(&open)));
        implied += usize::from(!model.implied.is_empty());
        narrowed += usize::from(open != model.domains());
    }
    assert!(implied > 20 && narrowed > 200, "{implied} and {narrowed}");
}

#[test]
fn singles_in_the_cover_never_refute_a_solution() {
    for sample in Sample::all(20) {
        let open = |digits: &DigitSet| if digits.len() > 1 { *digits } else { DigitSet::EMPTY };
        let cover = Cover::new(sample.model().houses, sample.presolved()[..CELLS].iter().map(open));
        let mut position = Position::new(&cover);
        for (number, candidate) in (0..).zip(&cover.candidates) {
            if sample.assignments[0][candidate.cell] == candidate.digit {
                assert!(position.status(number) != CandidateState::Open || position.guess(number));
                assert!(position.status(number) == CandidateState::Placed);
            }
        }
        assert_eq!(position.open_count(), 0);
    }
}
