//! Seeded property tests.

use crate::support::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use std::collections::HashSet;
use sudoku_sat::dimacs::{Export, Legend};
use sudoku_sat::{Backend, Cell, Digit, Form, Grid, Outcome, Puzzle, Reader, Shape, Solver};

const FORMS: [Form; 4] = [Form::Term, Form::Line, Form::Grid, Form::Json];

/// Any digits at all, whether or not they clash.
fn any_grid(sides: &'static [usize]) -> impl Strategy<Value = Grid> {
    (select(sides), 0..=100u8, any::<u64>()).prop_map(|(side, percent, seed)| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let digit = |_| if rng.u8(..100) < percent { rng.u16(1..=side as Digit) } else { 0 };
        Grid::from_digits(Shape::for_side(side).unwrap(), (0..side * side).map(digit).collect())
            .unwrap()
    })
}

/// A puzzle with few solutions, and sometimes a stray digit that leaves it none.
fn small_puzzle() -> impl Strategy<Value = Puzzle> {
    let sizes = select(&[(4, 25), (6, 45), (9, 52)][..]);
    (sizes, any::<u64>(), any::<Option<(Index, Index)>>()).prop_map(
        |((side, percent), seed, stray)| {
            let mut givens =
                random_puzzle(Shape::for_side(side).unwrap(), percent, seed).givens().clone();
            if let Some((place, digit)) = stray {
                let place = place.index(side * side);
                givens.set(
                    Cell::new(place / side, place % side),
                    Some(digit.index(side) as Digit + 1),
                );
            }
            Puzzle::new(givens)
        },
    )
}

/// Places at which to overwrite, insert or cut.
fn damage() -> impl Strategy<Value = Vec<(Index, usize, Vec<u8>)>> {
    let byte = prop_oneof![any::<u8>(), select(&b"[]{},\"\n\t|:<>-.019xA "[..])];
    prop::collection::vec((any::<Index>(), 0..20usize, prop::collection::vec(byte, 0..4)), 1..6)
}

fn damaged(mut bytes: Vec<u8>, damage: Vec<(Index, usize, Vec<u8>)>) -> Vec<u8> {
    for (place, length, new) in damage {
        let start = place.index(bytes.len() + 1);
        bytes.splice(start..bytes.len().min(start + length), new);
    }
    bytes
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_written_is_read_back(
        grid in any_grid(&[4, 6, 8, 9, 10, 12, 16, 25, 27, 36]),
        form in select(&FORMS[..]),
        copies in 1..4usize,
    ) {
        let text = vec![form.write(&grid); copies].join("\n");
        prop_assert_eq!(puzzles(&text), vec![Puzzle::new(grid); copies]);
    }

    #[test]
    fn damaged_input_gives_records_or_errors(
        grid in any_grid(&[4, 6, 9, 16]),
        form in select(&FORMS[..]),
        damage in damage(),
    ) {
        let bytes = damaged(form.write(&grid).repeat(2).into(), damage);
        prop_assert!(Reader::new(&bytes[..]).count() > 0);
    }

    #[test]
    fn a_damaged_export_never_decodes_to_a_wrong_grid(damage in damage(), presolve: bool) {
        let mut cnf = Vec::new();
        Export::new().presolve(presolve).write(&puzzle(TWO_SOLUTIONS), &mut cnf).unwrap();
        cnf.truncate(500);
        let model = if presolve {
            read("tests/stored/format-1-presolved.model")
        } else {
            "SAT\n2 8 11 13 19 21 26 32 33 38 44 47 52 55 57 62 0".into()
        };
        let undamaged = Legend::read(&cnf[..]).unwrap().decode(model.as_bytes());
        prop_assert!(matches!(undamaged, Ok(Outcome::Solved(_))), "{undamaged:?}");
        if let Ok(legend) = Legend::read(&damaged(cnf, damage)[..])
            && let Ok(Outcome::Solved(grid)) = legend.decode(model.as_bytes())
        {
            prop_assert_eq!(legend.puzzle().check(&grid), Ok(()));
        }
    }

    #[test]
    fn every_solver_finds_what_brute_force_finds(puzzle in small_puzzle()) {
        let expected: HashSet<Grid> = brute_force(puzzle.givens()).into_iter().collect();
        for backend in [Backend::Auto, Backend::Varisat, Backend::Batsat, Backend::Logic] {
            let (found, _) = Solver::new().backend(backend).solutions(&puzzle, u64::MAX).unwrap();
            prop_assert_eq!(found.len(), expected.len());
            prop_assert_eq!(&HashSet::from_iter(found), &expected);
        }
        let in_solutions = |index: usize| expected.iter().map(|grid| grid.digits()[index]).collect();
        let candidates: Vec<_> = (0..puzzle.shape().cell_count()).map(in_solutions).collect();
        prop_assert_eq!(Solver::new().true_candidates(&puzzle).unwrap(), candidates);
    }

    #[test]
    fn a_reason_is_unsolvable_and_minimal(grid in any_grid(&[4, 6])) {
        // Without its outright clashes, so that the reason is more than a pair.
        let blank = Puzzle::new(Grid::empty(grid.shape()));
        let mut givens = Grid::empty(grid.shape());
        for (cell, digit) in grid.filled() {
            let is_legal = blank.check_move(&givens, cell, digit).is_ok();
            givens.set(cell, is_legal.then_some(digit));
        }
        let is_solvable = |clues: &[(Cell, Digit)]| {
            let mut grid = Grid::empty(grid.shape());
            clues.iter().for_each(|&(cell, digit)| grid.set(cell, Some(digit)));
            let logic = Solver::new().backend(Backend::Logic);
            logic.solve(&Puzzle::new(grid)).unwrap() != Outcome::Unsolvable
        };
        let all: Vec<_> = givens.filled().collect();
        match Solver::new().why_unsolvable(&Puzzle::new(givens)).unwrap() {
            None => prop_assert!(is_solvable(&all)),
            Some(reason) => {
                let clues = reason.givens;
                prop_assert!(clues.iter().all(|clue| all.contains(clue)) && !is_solvable(&clues));
                for dropped in 0..clues.len() {
                    prop_assert!(is_solvable(&[&clues[..dropped], &clues[dropped + 1..]].concat()));
                }
            }
        }
    }
}
