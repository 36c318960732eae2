use super::*;
use crate::encode::Encoding;
use crate::grid::{Grid, Shape};
use crate::puzzle::Puzzle;
use crate::solve::{Backend, Count, Goal, Solver, route::Route};
use fastrand::Rng;

/// Five or six pencilmarks in each cell of a 16x16 grid. Among them is a solution whose first two
/// rows can trade digits, so there are a few.
fn planted(seed: u64) -> Vec<DigitSet> {
    let mut rng = Rng::with_seed(seed);
    let digit = |row: usize, column: usize| ((row * 4 + row / 4 + column) % 16 + 1) as Digit;
    let marks = |cell: usize| {
        let row = cell / 16;
        let column = cell % 16;
        let partner = if row < 2 { 1 - row } else { row };
        let mut digits = HashSet::from([digit(row, column), digit(partner, column)]);
        while digits.len() < 5 + cell % 2 {
            digits.insert(rng.u16(1..=16));
        }
        digits.into_iter().collect()
    };
    (0..256).map(marks).collect()
}

fn puzzle(marks: Vec<DigitSet>) -> Puzzle {
    Puzzle::new(Grid::empty(Shape::for_side(16).unwrap())).with_pencilmarks(marks).unwrap()
}

/// The tests take the route of large grids at 16x16, where it is quick.
fn config<'a>(solver: &'a Solver, puzzle: &Puzzle) -> Configuration<'a> {
    match solver.route(puzzle, Goal::FIRST).unwrap() {
        Route::Clauses(config) | Route::Portfolio(config) => config,
        _ => panic!("the route has no clauses"),
    }
}

/// The count, the solutions in the order found, and the number of attempts.
fn search(solver: &Solver, puzzle: &Puzzle, limit: u64) -> (Count, Vec<Grid>, usize) {
    let goal = Goal::listing(limit);
    let config = config(solver, puzzle);
    let mut state = SearchState::new(puzzle, goal, solver.deadline());
    let ending = clauses::solve(&config, puzzle.model(&state.deadline).unwrap(), &mut state);
    let attempts = state.totals.attempts;
    let result = state.conclude(ending).unwrap();
    (result.count, result.solutions, attempts)
}

#[test]
fn every_solution_is_found_once() {
    let plain = Solver::new().backend(Backend::Varisat).encoding(Encoding::triads().clone());
    let puzzle = puzzle(planted(0));
    let (count, solutions, attempts) = search(&Solver::new(), &puzzle, 1000);
    let (expected_count, expected, _) = search(&plain, &puzzle, 1000);
    assert!(attempts > 0 && matches!(count, Count::Exactly(16..)), "{attempts}, {count}");
    assert_eq!(count, expected_count);
    assert_eq!(HashSet::<&Grid>::from_iter(&solutions), HashSet::from_iter(&expected));
}

#[test]
fn turns_end_alike_on_any_number_of_threads() {
    for marks in [planted(1), vec![DigitSet::up_to(16); 256]] {
        let puzzle = puzzle(marks);
        let turns = |threads: usize| {
            let solver = Solver::new().threads(threads);
            let config = config(&solver, &puzzle);
            let mut state = SearchState::new(&puzzle, Goal::FIRST, solver.deadline());
            let model = puzzle.model(&state.deadline).unwrap();
            let cells = config.presolve.run(model.houses, model.domains(), &state.deadline);
            let mut attempts =
                Attempts::new(&config, &model, &cells.unwrap().unwrap(), &state).unwrap();
            while !state.is_done() && attempts.log.batches < 100 {
                attempts.take_turn(&mut state).unwrap();
            }
            (state.known, attempts.log.batches)
        };
        let (solutions, batches) = turns(1);
        assert_eq!(solutions.len(), 1);
        assert_eq!(turns(4), (solutions, batches));
    }
}

#[test]
fn failed_attempts_leave_the_verdict_to_the_whole_formula() {
    // Seven cells of a row share six digits, which neither presolve nor a few guesses can see.
    let mut marks = vec![DigitSet::up_to(16); 256];
    for column in [0, 1, 4, 5, 8, 9, 12] {
        marks[column] = DigitSet::up_to(6);
    }
    for backend in [Backend::Auto, Backend::Varisat] {
        let (count, ..) = search(&Solver::new().backend(backend), &puzzle(marks.clone()), 1);
        assert_eq!(count, Count::Exactly(0));
    }
}

#[test]
fn fast_attempts_fill_an_empty_grid_with_either_solver() {
    let puzzle = puzzle(vec![DigitSet::up_to(16); 256]);
    for backend in [Backend::Auto, Backend::Varisat] {
        let (count, solutions, attempts) = search(&Solver::new().backend(backend), &puzzle, 5);
        assert_eq!((count, HashSet::<Grid>::from_iter(solutions).len()), (Count::AtLeast(5), 5));
        assert!(attempts > 0);
    }
}
