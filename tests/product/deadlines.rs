//! Rules that come down to something large: deadlines hold from the first moment, memory is
//! bounded, and the propagators can do without a formula.

use crate::support::*;
use sudoku_sat::dimacs::Export;
use sudoku_sat::{
    Backend, Cancel, Cell, Count, Error, Grid, Outcome, Puzzle, Rule, Rules, Shape, Solver,
};

const SLOW_TO_COMPILE: [&str; 3] = [
    include_str!("../wrong/timeout-circles.json"),
    include_str!("../wrong/timeout-lunchbox.json"),
    include_str!("../wrong/timeout-regex.json"),
];

fn under(givens: Grid, rules: impl IntoIterator<Item = Rule>) -> Puzzle {
    let rules = Rules::new(givens.shape()).and(rules).unwrap();
    Puzzle::new(givens).with_rules(rules).unwrap()
}

fn thrown() -> Cancel {
    let cancel = Cancel::new();
    cancel.cancel();
    cancel
}

/// It reads well, and is refused as soon as it is lowered.
fn refused_when_lowered() -> Puzzle {
    let cells = Shape::CLASSIC.cells().take(40).collect();
    under(Grid::empty(Shape::CLASSIC), [Rule::Regex { cells, pattern: ".*1.{30}".into() }])
}

#[test]
fn a_cancelled_job_lowers_nothing() {
    let solver = Solver::new().cancelled_by(&thrown());
    for puzzle in SLOW_TO_COMPILE.map(puzzle).into_iter().chain([refused_when_lowered()]) {
        for backend in [Backend::Auto, Backend::Bitboard, Backend::Varisat, Backend::Batsat] {
            assert_eq!(solver.clone().backend(backend).solve(&puzzle).unwrap(), Outcome::Unknown);
        }
        let errors = [
            solver.estimate(&puzzle, 1).err(),
            solver.explain(&puzzle).err(),
            solver.minimize(&puzzle).err(),
            solver.pencilmarks(&puzzle).err(),
            solver.redundant(&puzzle).err(),
            solver.transcript(&puzzle).err(),
            solver.true_candidates(&puzzle).err(),
            solver.why_unsolvable(&puzzle).err(),
            Export::new().cancelled_by(&thrown()).size(&puzzle).err(),
        ];
        assert!(errors.iter().all(|error| matches!(error, Some(Error::GaveUp(_)))), "{errors:?}");
    }
}

#[test]
fn a_cancelled_job_leaves_nothing_half_made_for_the_next() {
    let cells = vec![Cell::new(0, 0), Cell::new(0, 1)];
    let puzzle = under(Grid::empty(Shape::for_side(4).unwrap()), [Rule::Thermometer { cells }]);
    assert_eq!(Solver::new().cancelled_by(&thrown()).count(&puzzle, 999).unwrap(), Count::Unknown);
    assert_eq!(Solver::new().count(&puzzle, 999).unwrap(), Count::Exactly(288 / 2));
}

#[test]
fn rules_that_would_fill_the_memory_are_refused() {
    let error = Solver::new().solve(&refused_when_lowered()).unwrap_err().to_string();
    assert_eq!(
        error,
        "the regular expression from r1c1 is over the limit of 1 MiB as an automaton"
    );

    let shape = Shape::for_side(16).unwrap();
    let cells = Vec::from_iter(shape.cells().chain(shape.cells()));
    let lines = (0..5000).map(|gap| Rule::Whispers { cells: cells.clone(), gap });
    let puzzle = under(Grid::empty(shape), [Rule::Or { rules: lines.collect() }]);
    let error = Solver::new().solve(&puzzle).unwrap_err().to_string();
    assert!(error.contains("over the limit of 100 MiB as constraints"), "{error}");
}

#[test]
fn the_propagators_go_on_alone_if_the_formula_is_too_large() {
    feed("count", include_str!("../wrong/turn-over-limit.json")).exits(0).prints("4");
}

/// The plain checker, on each solution of the houses alone, says how many there should be.
#[test]
fn constraints_that_are_too_large_for_tables_need_no_sat_solver() {
    let shape = Shape::for_side(16).unwrap();
    let mut givens = pattern(shape);
    for cell in shape.cells().filter(|cell| cell.row < 2) {
        givens.set(cell, None);
    }
    let (grids, _) = Solver::new().solutions(&Puzzle::new(givens.clone()), 1000).unwrap();
    let row = |row, length| Vec::from_iter((0..length).map(|column| Cell::new(row, column)));
    for rule in [
        Rule::Rellik { cells: row(0, 4), sum: 9 },
        Rule::CountDistinct {
            cell: Cell::new(2, 2),
            cells: [row(0, 7), row(1, 4), row(2, 1)].concat(),
        },
    ] {
        let puzzle = under(givens.clone(), [rule]);
        let expected = grids.iter().filter(|grid| puzzle.check(grid).is_ok()).count();
        assert!(0 < expected && expected < grids.len(), "{expected} of {}", grids.len());
        let mut events = Vec::new();
        let solver = Solver::new().backend(Backend::Bitboard);
        let count = solver.watch(&puzzle, 1000, |event| events.push(event)).unwrap();
        assert_eq!(count, Count::Exactly(expected as u64));
        assert!(!events.contains(&sudoku_sat::Event::Encoded));
    }
}

#[test]
fn a_reason_and_a_proof_say_that_they_are_not_from_the_chosen_solver() {
    // The kernel meets one dead end here again and again, and so asks its oracle.
    let unsolvable =
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
    let proving = "unique 1.....2..3.....4 --solver bitboard --proof proof";
    Folder::new().run(proving).exits(0).says("varisat writes it");
    run(&format!("solve {unsolvable} --solver bitboard")).exits(1).says("found by varisat");
}
