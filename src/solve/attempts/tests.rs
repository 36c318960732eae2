use super::*;
use crate::puzzle::{Digit, DigitSet, Shape};
use crate::solve::{Goal, route::Route};
use crate::{Backend, Count, Encoding, Puzzle, Solver};

/// Five or six pencilmarks in each cell of a 16x16 grid. Among them is a solution whose first two
/// rows can trade digits, so there are a few.
fn planted(seed: u64) -> Vec<DigitSet> {
    let mut rng = Rng::with_seed(seed);
    let digit = |row: usize, column: usize| ((row * 4 + row / 4 + column) % 16 + 1) as Digit;
    let marks = |cell: usize| {
        let (row, column) = (cell / 16, cell % 16);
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

/// The tests take the road of large grids at 16x16, where it is quick.
fn recipe<'a>(solver: &'a Solver, puzzle: &Puzzle) -> Recipe<'a> {
    match solver.route(puzzle, Goal::FIRST).unwrap() {
        Route::Clauses(recipe) | Route::Propagators { partner: recipe, .. } => recipe,
        _ => panic!("the route has no recipe"),
    }
}

/// The count, the solutions in the order found, and the number of attempts.
fn search(solver: &Solver, puzzle: &Puzzle, limit: u64) -> (Count, Vec<Grid>, usize) {
    let goal = Goal::listing(limit);
    let recipe = recipe(solver, puzzle);
    let mut pursuit = Pursuit::new(puzzle, goal, solver.deadline());
    let ending = clauses::solve(&recipe, puzzle.candidates(), &mut pursuit);
    let attempts = pursuit.totals.attempts;
    let findings = pursuit.conclude(ending).unwrap();
    (findings.count, findings.solutions, attempts)
}

#[test]
fn every_solution_is_found_once() {
    let plain = Solver::new().backend(Backend::Varisat).encoding(Encoding::triads().clone());
    for seed in 0..2 {
        let puzzle = puzzle(planted(seed));
        let (count, solutions, attempts) = search(&Solver::new(), &puzzle, 1000);
        let (expected_count, expected, _) = search(&plain, &puzzle, 1000);
        assert!(attempts > 0 && matches!(count, Count::Exactly(16..)), "{attempts}, {count}");
        assert_eq!(count, expected_count);
        assert_eq!(HashSet::<&Grid>::from_iter(&solutions), HashSet::from_iter(&expected));
    }
}

#[test]
fn turns_end_alike_on_any_number_of_threads() {
    for marks in [planted(0), planted(1), vec![DigitSet::up_to(16); 256]] {
        let puzzle = puzzle(marks);
        let turns = |threads: usize| {
            let solver = Solver::new().threads(threads);
            let recipe = recipe(&solver, &puzzle);
            let mut pursuit = Pursuit::new(&puzzle, Goal::FIRST, solver.deadline());
            let houses = puzzle.rules().houses();
            let cells = recipe.presolve.run(houses, puzzle.candidates(), &pursuit.deadline);
            let mut attempts = Attempts::new(&recipe, &cells.unwrap().unwrap(), &pursuit).unwrap();
            while !pursuit.is_done() && attempts.next_batch < 100 {
                attempts.take_turn(&mut pursuit).unwrap();
            }
            (pursuit.known, attempts.next_batch)
        };
        let alone = turns(1);
        assert_eq!(alone.0.len(), 1);
        assert_eq!(turns(4), alone);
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
fn hasty_attempts_fill_an_empty_grid_with_either_solver() {
    let puzzle = puzzle(vec![DigitSet::up_to(16); 256]);
    for backend in [Backend::Auto, Backend::Varisat] {
        let (count, solutions, attempts) = search(&Solver::new().backend(backend), &puzzle, 5);
        assert_eq!((count, HashSet::<Grid>::from_iter(solutions).len()), (Count::AtLeast(5), 5));
        assert!(attempts > 0);
    }
}
