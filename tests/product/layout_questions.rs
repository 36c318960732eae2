//! Every question beyond solving and counting, for layers, holes, other digits and other shapes.

use crate::support::*;
use sudoku_sat::audit::{Audit, Verdict};
use sudoku_sat::dimacs::{CnfFile, Export, Legend};
use sudoku_sat::*;
use varisat::ExtendFormula;

fn four() -> Layout {
    Layout::new(Shape::for_side(4).unwrap())
}

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

fn blank(layout: Layout, rules: &str) -> Puzzle {
    let variants: Vec<Rule> = serde_json::from_str(rules).unwrap();
    Puzzle::blank(Rules::laid_out(layout).unwrap().and(variants).unwrap())
}

/// Each has some dozens of solutions at most.
fn examples() -> Vec<Puzzle> {
    let from_zero = Shape::rectangle(2, 4).unwrap().with_values(0..=4).unwrap();
    let twins = Layout::overlapping(four().shape(), &[cell("r1c1"), cell("r3c3")]).unwrap();
    let spare = Layer::list("spare", 1, 0..=5).unwrap().helper();
    let above = r#"[{"rule": "greater-than", "cells": ["r4c4", "spare.1"]}]"#;
    let blanks = [
        (blank(four().with_holes(&[cell("r2c2")]).unwrap(), r#"[{"rule": "yin-yang"}]"#), 12),
        (blank(Layout::new(from_zero), "[]"), 5),
        (blank(twins, "[]"), 14),
        (blank(four().with_layer(spare).unwrap(), above), 5),
    ];
    let with_givens = |(blank, count): (Puzzle, usize)| {
        let solution = Solver::new().solve(&blank).unwrap().into_solution().unwrap();
        let mut givens = blank.givens().clone();
        for (cell, digit) in solution.filled().take(count) {
            givens.set(cell, Some(digit));
        }
        blank.with_givens(givens)
    };
    blanks.map(with_givens).into()
}

fn solutions_of(puzzle: &Puzzle) -> Vec<Grid> {
    let (solutions, count) = Solver::new().solutions(puzzle, 5000).unwrap();
    assert!(matches!(count, Count::Exactly(1..)));
    solutions
}

/// The shading is that of the digits below 4, and must be connected.
fn shaded_where_low() -> Puzzle {
    let layout = four().with_layer(Layer::over(four().shape(), "low", 0..=1).unwrap()).unwrap();
    let tie = |at: Cell| {
        let case = |digits, shade| {
            format!(
                r#"{{"rule": "and", "rules": [{{"rule": "allowed", "cell": "{at}", "digits": {digits}}},
                    {{"rule": "allowed", "cell": "low.{at}", "digits": [{shade}]}}]}}"#
            )
        };
        format!(r#"{{"rule": "or", "rules": [{}, {}]}}"#, case("[1, 2, 3]", 1), case("[4]", 0))
    };
    let ties = Vec::from_iter(four().cells().map(tie)).join(",");
    blank(layout, &format!(r#"[{ties}, {{"rule": "connected", "layer": "low", "digits": [1]}}]"#))
}

#[test]
fn a_board_of_digits_is_solved_just_if_some_layers_complete_it() {
    let shaded = shaded_where_low();
    let mut verdicts = Vec::new();
    for board in brute_force(&Grid::empty(shaded.shape())).iter().step_by(5) {
        let is_low = |at: &Cell| board.get(*at).is_some_and(|digit| digit < 4);
        let mut area = Vec::from_iter(board.shape().cells().find(is_low));
        let touches = |a: Cell, b: Cell| a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1;
        while let Some(next) = (board.shape().cells().filter(is_low))
            .find(|at| !area.contains(at) && area.iter().any(|&other| touches(*at, other)))
        {
            area.push(next);
        }
        let faults = Solver::new().verify(&shaded, board).unwrap();
        assert_eq!(faults.is_empty(), area.len() == 12);
        verdicts.extend(faults.first().map(Violation::to_string));
    }
    assert!(verdicts.len() < 50, "some boards are solved");
    assert!(
        verdicts[0].starts_with("no values of the layer low fit the board, once the connected")
    );
}

#[test]
fn the_layers_that_a_board_gives_are_held_to() {
    let shaded = &examples()[0];
    let solution = solutions_of(shaded).remove(0);
    let mut board = shaded.with_givens(solution).givens().clone();
    assert_eq!(Solver::new().verify(shaded, &board).unwrap(), []);
    // The edge cannot change colour four times.
    for (name, digit) in [("r1c1", 1), ("r1c4", 2), ("r4c4", 1), ("r4c1", 2)] {
        board.set(cell(&format!("shade.{name}")), Some(digit));
    }
    let faults = Solver::new().verify(shaded, &board).unwrap();
    assert!(matches!(faults[..], [Violation::NoLayersFit { .. }]), "{faults:?}");
}

#[test]
fn candidates_estimates_and_traces_agree_with_the_list_of_solutions() {
    let solver = Solver::new();
    for puzzle in examples() {
        let solutions = solutions_of(&puzzle);
        let digits_in = |at| solutions.iter().filter_map(|grid| grid.get(at)).collect();
        let expected: Vec<DigitSet> = puzzle.shape().cells().map(digits_in).collect();
        assert_eq!(solver.true_candidates(&puzzle).unwrap(), expected);
        let estimate = solver.estimate(&puzzle, 1).unwrap().solutions;
        assert!((estimate / solutions.len() as f64 - 1.0).abs() < 0.2);
        let second = solver.second_solution(&puzzle, &solutions[0]);
        assert_eq!(second.is_some(), solutions.len() > 1);
        for encoding in ["extended", "log"].map(|name| Encoding::named(name).unwrap()) {
            let outcome = solver.clone().encoding(encoding.clone()).trace(&puzzle, 1 << 20, drop);
            assert!(solutions.contains(&outcome.unwrap().into_solution().unwrap()));
        }
    }
}

#[test]
fn a_minimal_puzzle_has_nothing_redundant() {
    let solver = Solver::new();
    for puzzle in &examples()[1..] {
        let solution = solutions_of(puzzle).remove(0);
        let (minimal, _) = solver.minimize_clues(&puzzle.with_givens(solution.clone())).unwrap();
        assert_eq!(solutions_of(&minimal), [solution]);
        let Redundant { givens, clues, .. } = solver.redundant(&minimal).unwrap();
        assert_eq!(givens, []);
        assert!(clues.iter().all(|rule| rule.cells().is_empty()), "{clues:?}");
    }
}

fn model_of(export: &Export, puzzle: &Puzzle) -> Vec<i32> {
    let mut solver = varisat::Solver::new();
    let lit = |&number: &i32| varisat::Lit::from_dimacs(number as isize);
    export
        .clauses(puzzle, |clause| solver.add_clause(&Vec::from_iter(clause.iter().map(lit))))
        .unwrap();
    assert!(solver.solve().unwrap());
    solver.model().unwrap().iter().map(|lit| lit.to_dimacs() as i32).collect()
}

#[test]
fn every_export_decodes() {
    for puzzle in examples() {
        let solutions = solutions_of(&puzzle);
        for encoding in Encoding::built_in() {
            for reduction in [Reduction::Off, Reduction::Givens, Reduction::On] {
                let export = Export::new().encoding(encoding.clone()).reduction(reduction);
                let mut cnf = Vec::new();
                export.write(&puzzle, &mut cnf).unwrap();
                assert!(cnf.starts_with(b"c sudoku-sat format 3\n"));
                let legend = Legend::read(&cnf[..]).unwrap();
                assert_eq!(legend.puzzle(), &puzzle);
                let decoded = legend.decode_model(model_of(&export, &puzzle));
                assert!(solutions.contains(&decoded.unwrap()), "{}", encoding.name());
            }
        }
    }
}

#[test]
fn an_audit_proves_our_exports_and_refuses_other_formulas_by_name() {
    for puzzle in examples() {
        for presolve in [false, true] {
            let mut cnf = Vec::new();
            Export::new().presolve(presolve).write(&puzzle, &mut cnf).unwrap();
            let audit = |cnf: &[u8]| Audit::new().run(&CnfFile::read(cnf).unwrap());
            assert_eq!(audit(&cnf).unwrap().verdict(), Verdict::Right);
            cnf.extend(b"1 -1 2 0\n");
            let refusal = audit(&cnf).unwrap_err().to_string();
            assert!(refusal.contains(&puzzle.layout().features()[0]), "{refusal}");
        }
    }
}

#[test]
fn a_proof_of_uniqueness_blocks_the_layers_but_not_the_helpers() {
    let prove = |puzzle: &Puzzle| {
        let solution = solutions_of(puzzle).remove(0);
        let full = puzzle.with_givens(solution.clone());
        Solver::new().write_proof(&Export::new(), &full, Some(&solution), Vec::new(), Vec::new())
    };
    let examples = examples();
    assert!(matches!(prove(&examples[0]), Err(Error::SeveralSolutions)));
    for puzzle in &examples[1..] {
        prove(puzzle).unwrap();
    }
}

#[test]
fn what_cannot_apply_names_every_feature() {
    let shaded = &examples()[0];
    let rcd = Export::new().numbering("rcd".parse().unwrap());
    let refusals = [
        rate(shaded).unwrap_err(),
        Generator::new(shaded.rules().clone(), 1).generate(0..1).remove(0).unwrap_err(),
        rcd.write(shaded, Vec::new()).unwrap_err(),
    ];
    for refusal in refusals.map(|error| error.to_string()) {
        assert!(refusal.contains("holes") && refusal.contains("the layer shade"), "{refusal}");
    }
}

#[test]
fn hints_go_through_the_layers_to_the_next_digit() {
    let shaded = shaded_where_low();
    let solver = Solver::new();
    let full = shaded.with_givens(solutions_of(&shaded).remove(0));
    let minimal = solver.minimize(&full).unwrap();
    let mut board = minimal.givens().clone();
    while !board.is_full() {
        let hints = Game::new(minimal.clone(), &board, solver.clone()).hints().unwrap();
        let Some(Hint::Step { step, .. }) = hints.last() else { panic!("{hints:?}") };
        board.set(step.placed[0].0, Some(step.placed[0].1));
    }
    assert!(Game::new(minimal, &board, solver).is_solved().unwrap());
}

#[test]
fn steps_name_the_cells_of_layers_and_the_grids_of_houses() {
    let shaded = shaded_where_low();
    let full = shaded.with_givens(solutions_of(&shaded).remove(0)).to_json();
    feed("explain", full.clone()).exits(0).shows(", the only value left for that cell.");
    feed("explain --to json", full).exits(0).shows(r#""layers":{"placed":[["low.r1c1","#);
    let twins = &examples()[2];
    let minimal = Solver::new().minimize(&twins.with_givens(solutions_of(twins).remove(0)));
    feed("explain --all", minimal.unwrap().to_json()).exits(0).shows("in the block at r");
}
