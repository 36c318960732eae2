//! An unsound clause or lemma loses solutions, which no check of a solution can notice. So each way
//! to search must list the same solutions as the others, which share none of their reasoning.

use super::*;
use crate::grid::{Cell, Grid, Layer, Layout, Shape};
use crate::rules::{AutomatonTable, Rule};
use crate::solve::route::Route;
use crate::solve::{Backend, Goal, Solver};
use fastrand::Rng;

const ALL: Goal = Goal::listing(u64::MAX);

/// How a test has the portfolio search.
#[derive(Clone, Copy, Debug)]
enum Way {
    LearningAlone,
    /// Turns this short change hands again and again, in the middle of a count.
    Turns {
        work: u64,
        threads: usize,
    },
}

/// The solutions in order, and how many of them clause learning found.
fn solutions(puzzle: &Puzzle, way: Way) -> (Vec<Grid>, usize) {
    let threads = if let Way::Turns { threads, .. } = way { threads } else { 1 };
    let solver = Solver::new().threads(threads);
    let Ok(Route::Portfolio(config)) = solver.route(puzzle, ALL) else { panic!("another route") };
    let model = Route::Propagators.model(puzzle, &Deadline::NEVER).unwrap();
    let compiled = CompiledModel::new(&model, &Deadline::NEVER).unwrap();
    let mut state = SearchState::new(puzzle, ALL, Deadline::NEVER);
    let ending = match way {
        Way::LearningAlone => solve_by_learning(&config, model, &mut state),
        Way::Turns { work, .. } => {
            take_turns(&config, model, &compiled, Schedule::of_turns(work), &mut state)
        }
    };
    let learnt = state.known.len();
    (state.conclude(ending).unwrap().solutions, learnt)
}

/// Holds the portfolio and the plain formula to the propagators, and returns the count.
fn agreed_count(puzzle: &Puzzle) -> usize {
    let by = |solver: Solver| solver.search(puzzle, ALL).unwrap().solutions;
    let expected = by(Solver::new().backend(Backend::Bitboard));
    let others = [
        by(Solver::new().backend(Backend::Batsat).presolve(false)),
        solutions(puzzle, Way::LearningAlone).0,
        solutions(puzzle, Way::Turns { work: 3, threads: 1 }).0,
    ];
    for (way, found) in others.into_iter().enumerate() {
        assert_eq!(found.len(), expected.len(), "way {way}: {}", puzzle.to_json());
        assert_eq!(HashSet::<&Grid>::from_iter(&found), HashSet::from_iter(&expected));
    }
    expected.len()
}

fn cells(names: &str) -> Vec<Cell> {
    names.split(' ').map(|name| name.parse().unwrap()).collect()
}

fn with_givens(rules: Rules, line: &str) -> Puzzle {
    let digits = line.chars().map(|symbol| symbol.to_digit(10).unwrap_or(0) as Digit);
    let givens = rules.grid_of_cells(digits.collect()).unwrap();
    Puzzle::blank(rules).with_givens(givens)
}

#[test]
fn each_solution_is_found_once_however_short_the_turns_are() {
    let rules = Rules::new(Shape::CLASSIC).and([Rule::AntiKnight]).unwrap();
    let mut by_clauses = 0;
    let mut in_all = 0;
    for (puzzle, _) in crate::Generator::new(rules, 1).generate(0..4).into_iter().flatten() {
        let mut givens = puzzle.givens().clone();
        let (first, _) = puzzle.givens().filled().next().unwrap();
        givens.set(first, None);
        let puzzle = puzzle.with_givens(givens);
        let expected =
            Solver::new().backend(Backend::Batsat).search(&puzzle, ALL).unwrap().solutions;
        for work in [1, 30, 1000] {
            let (found, learnt) = solutions(&puzzle, Way::Turns { work, threads: 1 });
            by_clauses += learnt;
            in_all += found.len();
            assert_eq!(found.len(), expected.len());
            assert_eq!(HashSet::<&Grid>::from_iter(&found), HashSet::from_iter(&expected));
            assert_eq!(solutions(&puzzle, Way::Turns { work, threads: 2 }).0, found);
        }
    }
    assert!(0 < by_clauses && by_clauses < in_all, "{by_clauses} of {in_all}");
}

/// A counted variable with two digits doubles the count, and a helper with a choice does not.
#[test]
fn only_the_counted_variables_tell_solutions_apart() {
    let layout = Layout::new(Shape::for_side(4).unwrap());
    let layout = layout.with_layer(Layer::list("counted", 1, 1..=2).unwrap()).unwrap();
    let layout = layout.with_layer(Layer::list("helper", 1, 1..=4).unwrap().helper()).unwrap();
    let differ = Rule::ExtraRegion { cells: cells("counted.1 helper.1") };
    let rules = Rules::laid_out(layout).unwrap().and([differ]).unwrap();
    assert_eq!(agreed_count(&with_givens(rules, "1234............")), 2 * 12);
}

#[test]
fn areas_have_their_published_counts() {
    let shape = Shape::rectangle(3, 3).unwrap().with_values(1..=2).unwrap();
    let bare = Rules::laid_out(Layout::new(shape).without_lines()).unwrap();
    let area = |size| {
        let rule = Rule::Connected { layer: None, digits: vec![1], size };
        agreed_count(&Puzzle::blank(bare.clone().and([rule]).unwrap()))
    };
    assert_eq!(area(None), 218);
    assert_eq!(
        (1..=9).map(|size| area(Some(size))).collect::<Vec<_>>(),
        [9, 12, 22, 36, 49, 48, 32, 9, 1]
    );

    let shape = Shape::rectangle(4, 4).unwrap().with_values(1..=1).unwrap();
    let bare = Rules::laid_out(Layout::new(shape).without_lines()).unwrap();
    let rule = Rule::Loop { layer: None, no_touching: false, no_diagonal_touching: false };
    assert_eq!(agreed_count(&Puzzle::blank(bare.and([rule]).unwrap())), 213);
}

/// Accepts two runs of digits, with a break between them, if their sums are in the relation.
fn comparing_sums(holds: impl Fn(u32, u32) -> bool) -> AutomatonTable {
    const MOST: u32 = 18;
    let second = |first: u32, sum: u32| 100 * (first + 1) + sum;
    let mut table = AutomatonTable { start: vec![0], ..AutomatonTable::default() };
    for first in 0..=MOST {
        table.at_break.push((first, second(first, 0)));
        for digit in 1..=6 {
            table.steps.push((first, vec![digit], first + u32::from(digit)));
            let from =
                |sum| (second(first, sum), vec![digit], second(first, sum + u32::from(digit)));
            table.steps.extend((0..=MOST).map(from));
        }
        table
            .accept
            .extend((0..=MOST).filter(|&sum| holds(first, sum)).map(|sum| second(first, sum)));
    }
    table
}

#[test]
fn sums_that_rules_share_lose_no_solution() {
    let shape = Shape::for_side(6).unwrap();
    let mut counts = HashSet::new();
    for seed in 0..24 {
        let mut rng = Rng::with_seed(seed);
        let modulus = rng.u32(2..6);
        let table = comparing_sums(|a, b| (a + 2 * b) % modulus != 0);
        let mut group = || {
            let row = rng.usize(..6);
            let spread = rng.usize(1..=2);
            Vec::from_iter(
                (0..rng.usize(2..=3))
                    .map(|_| Cell::new((row + rng.usize(..spread)) % 6, rng.usize(..6))),
            )
        };
        let [a, b, c] = [(); 3].map(|()| group());
        let compare = |first: &[Cell], second: &[Cell]| Rule::Follows {
            automaton: "compare".into(),
            cells: [first, second].concat(),
            breaks: [first.len()].into(),
        };
        // The last totals are far out of reach, on either side.
        let total =
            |cells: &[Cell], sum| Rule::Sum { cells: cells.to_vec(), sum, weights: Vec::new() };
        let all = [&a[..], &b, &c].concat();
        let weights = all.iter().map(|_| rng.i32(-3..=3)).collect();
        let choice = vec![
            total(&a, rng.i32(4..12)),
            Rule::EqualSums { groups: vec![b.clone(), c.clone()] },
            compare(&c, &a),
            Rule::Sum { cells: all.clone(), sum: rng.i32(-5..5), weights },
            total(&all, 200),
            total(&all, -200),
        ];
        let rules = Rules::new(shape).with_automaton("compare", table).unwrap();
        let rules = rules.and([compare(&a, &b), Rule::Or { rules: choice }]).unwrap();
        counts.insert(agreed_count(&with_givens(rules, "1.3.56...1...1........1..3....6...31")));
    }
    assert!(counts.len() > 8, "{counts:?}");
}

#[test]
fn rules_on_found_regions_lose_no_solution() {
    let mut counts = HashSet::new();
    for seed in 0..30 {
        let mut rng = Rng::with_seed(seed);
        // With five digits, a region need not hold them all.
        let (top, givens) =
            [(4, "1234.1.........."), (5, "12342.1.3..54.2.")][usize::from(seed % 5 == 4)];
        let shape = Shape::rectangle(4, 4).unwrap().with_values(1..=top).unwrap();
        let rules = Rules::laid_out(Layout::new(shape)).unwrap().and([Rule::Chaos]).unwrap();
        let labels = Vec::from_iter(rules.layout().layers()[0].cells());
        let cell = shape.cell(rng.usize(..16));
        let mut some = |count| rng.choose_multiple(labels.iter().copied(), count);
        let same_as_last = |label| (label, vec![label as Digit], 0);
        let clue = match seed % 7 {
            0 => Rule::ChaosArrow { cell, arms: Vec::new(), offset: seed as u32 % 2 },
            1 => Rule::ChaosCount { cell, cells: Vec::new(), offset: 0 },
            2 => Rule::CountDistinct { cell, cells: some(5) },
            3 => Rule::Or {
                rules: vec![
                    Rule::ExtraRegion { cells: some(3) },
                    Rule::Palindrome { cells: some(4) },
                ],
            },
            4 => Rule::Palindrome { cells: vec![labels[0], labels[5]] },
            // This one is not blind to which label is which.
            5 => Rule::Thermometer { cells: some(2) },
            // The first label is the last, whatever lies between.
            _ => Rule::Automaton {
                cells: some(3),
                start: [9].into(),
                accept: [0].into(),
                steps: (1..=4)
                    .flat_map(|label| {
                        [
                            (9, vec![label as Digit], 10 + label),
                            (10 + label, vec![1, 2, 3, 4], label),
                            same_as_last(label),
                        ]
                    })
                    .collect(),
                breaks: [].into(),
            },
        };
        counts.insert(agreed_count(&with_givens(rules.and([clue]).unwrap(), givens)));
    }
    assert!(counts.len() > 15, "{counts:?}");
}
