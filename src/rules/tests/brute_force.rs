//! Finds solutions through the plain checker alone, and holds the solvers to them.

use crate::Puzzle;
use crate::encode::Encoding;
use crate::grid::{Cell, Grid};
use crate::solve::{Backend, Solver};
use std::collections::HashSet;

/// Every way to fill the grid and its layers. Those that differ only in a helper are all listed.
pub fn fillings(puzzle: &Puzzle) -> Vec<Grid> {
    let layout = puzzle.layout();
    let mut grid = puzzle.grid_of(puzzle.givens().digits().to_vec());
    let is_open = |&cell: &Cell| layout.contains(cell) && grid.get(cell).is_none();
    let mut open = Vec::from_iter(layout.variables().filter(is_open));
    // Cells that lie over one another come together, so that a conflict among them shows early.
    open.sort_by_key(|cell| (cell.position().is_none(), cell.position()));
    let mut found = Vec::new();
    fill(puzzle, &mut grid, &open, &mut found);
    found
}

fn fill(puzzle: &Puzzle, grid: &mut Grid, open: &[Cell], found: &mut Vec<Grid>) {
    let Some((&cell, rest)) = open.split_first() else {
        return found.extend(puzzle.check(grid).is_ok().then(|| grid.clone()));
    };
    for digit in puzzle.layout().digits_of(cell).iter() {
        grid.set(cell, Some(digit));
        if puzzle.conflicts(grid).is_empty() {
            fill(puzzle, grid, rest, found);
        }
    }
    grid.set(cell, None);
}

/// The routes that take variant rules. The encoding, whether it is presolved, and the last route
/// go by `turn`.
fn solvers(puzzle: &Puzzle, turn: usize) -> Vec<Solver> {
    let encodings =
        Vec::from_iter(Encoding::built_in().cloned().chain(Encoding::with_each_style_of_sums()));
    let plain = Solver::new().encoding(encodings[turn % encodings.len()].clone());
    let others = [Backend::Varisat, Backend::Auto, Backend::Batsat];
    let is_wide = puzzle.layout().layers().iter().any(|layer| layer.digits.count > 16);
    vec![
        plain.presolve(turn % 2 == 1),
        Solver::new().backend(if is_wide { Backend::Auto } else { Backend::Bitboard }),
        Solver::new().backend(others[turn / 2 % others.len()].clone()),
    ]
}

/// Each route must find just these solutions, and each of them once.
pub fn assert_solutions<'a>(puzzle: &Puzzle, fillings: impl IntoIterator<Item = &'a Grid>) {
    let expected: HashSet<&Grid> = fillings.into_iter().collect();
    let json = puzzle.to_json();
    assert_eq!(json.parse().as_ref(), Ok(puzzle), "{json}");
    let turn = json.len() + expected.len();
    for (route, solver) in solvers(puzzle, turn).iter().enumerate() {
        let case = format!("route {route} of turn {turn} on {json}");
        let (found, _) =
            solver.solutions(puzzle, u64::MAX).unwrap_or_else(|error| panic!("{error}: {case}"));
        assert_eq!(found.len(), expected.len(), "{case}");
        assert!(HashSet::from_iter(&found) == expected, "{case}");
    }
}
