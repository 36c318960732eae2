//! Why a puzzle has no solution, or several, in words.

use crate::prose::{count, list};
use std::time::Duration;
use sudoku_sat::{Alphabet, Cell, Error, Grid, Layer, Layout, Puzzle, Reason, Shape, Solver};

/// Finding a minimal reason can take far longer than the verdict did, and nobody asked for it.
const TIME_FOR_A_REASON: Duration = Duration::from_secs(1);
const MAX_CLASHES_NAMED: usize = 10;

/// For when [`minimal`] finds a solution.
pub const SOLVERS_DISAGREE: &str = "the solver found no solution, but varisat finds one";

/// What can be said of an unsolvable puzzle with next to no work.
pub fn at_a_glance(puzzle: &Puzzle) -> String {
    let clashes = clashes(puzzle).map(|clashes| format!(": {clashes}"));
    format!("no solution{}{}", clashes.unwrap_or_default(), block_hint(puzzle, puzzle.givens()))
}

/// What the givens get wrong as they stand.
pub fn clashes(puzzle: &Puzzle) -> Option<String> {
    let conflicts = puzzle.conflicts(puzzle.givens());
    let mut named: Vec<String> = conflicts
        .iter()
        .take(MAX_CLASHES_NAMED)
        .map(|conflict| conflict.describe(puzzle.alphabet()))
        .collect();
    if conflicts.len() > MAX_CLASHES_NAMED {
        named.push(format!("and {} more", conflicts.len() - MAX_CLASHES_NAMED));
    }
    (!named.is_empty()).then(|| named.join("; "))
}

/// Advice to add if digits that fail this block shape fit the transposed one, or else nothing.
pub fn block_hint(puzzle: &Puzzle, digits: &Grid) -> String {
    let turned = puzzle.turned_shape_for(digits).and_then(Shape::block);
    turned.map_or(String::new(), |(rows, columns)| {
        format!("; the givens do fit blocks of {rows} rows and {columns} columns: try --block {rows}x{columns}")
    })
}

/// What to add to an error's message: the flags that would help.
pub fn advice(error: &Error) -> &'static str {
    match error {
        Error::FormulaTooLarge => {
            "; try --presolve on, a compact encoding such as --encoding product, or more givens"
        }
        Error::InDoubt(_) => "; --ignore-unread asks about the typed rules alone",
        _ => "",
    }
}

/// An error with its causes, and any [`advice`].
pub fn with_advice(error: &anyhow::Error) -> String {
    format!("{error:#}{}", error.downcast_ref().map_or("", advice))
}

/// A minimal set of clues that cannot hold together, or `None` if there is a solution after all.
pub fn minimal(solver: &Solver, puzzle: &Puzzle) -> Result<Option<Reason>, String> {
    let solver = solver.clone().timeout(solver.time_limit().unwrap_or(TIME_FOR_A_REASON));
    solver.why_unsolvable(puzzle).map_err(|error| {
        let cause = match error {
            Error::FormulaTooLarge => {
                "that takes the unreduced formula, which is over the formula limit".into()
            }
            error => error.to_string(),
        };
        format!("no minimal reason was found: {cause}")
    })
}

/// Those of the grid, and then those of the layers that are part of a solution.
pub fn differing_cells(first: &Grid, second: &Grid) -> Vec<Cell> {
    let layers = first.layout().map_or(&[][..], Layout::layers).iter();
    let layer_cells = layers.filter(|layer| !layer.is_helper()).flat_map(Layer::cells);
    let cells = first.shape().cells().chain(layer_cells);
    cells.filter(|&cell| first.get(cell) != second.get(cell)).collect()
}

pub fn difference(first: &Grid, second: &Grid, alphabet: Alphabet) -> String {
    let cells = differing_cells(first, second);
    let choice = |&cell: &Cell| {
        let [a, b] = [first, second].map(|grid| match grid.value(cell) {
            Some(value) if !grid.shape().contains(cell) => value.to_string(),
            _ => alphabet.spell(grid.get(cell).unwrap_or(0)),
        });
        format!("{cell} ({a} or {b})")
    };
    format!(
        "two solutions differ in {}: {}",
        count(cells.len(), "cell"),
        list(cells.iter().map(choice))
    )
}
