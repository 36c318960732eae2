//! A puzzle's clauses, and the way back from a model.

use crate::errors::{bad_input, choose, exception};
use crate::puzzle::Board;
use pyo3::prelude::*;
use pyo3::types::PyList;
use sudoku_sat::dimacs::{Export, Legend, Scheme};
use sudoku_sat::{Encoding, Grid, MAX_SIDE, Puzzle, Shape};

/// Any model might spell a smaller grid by chance.
const SMALLEST_SIDE: usize = 4;

/// A puzzle under an encoding.
#[pyclass(frozen, module = "sudoku_sat._native")]
pub struct Formula {
    export: Export,
    legend: Legend,
    // What it was made from, for `pickle` and `copy`.
    board: Py<Board>,
    name: String,
    toml: Option<String>,
    presolve: bool,
    numbering: String,
}

#[pymethods]
impl Formula {
    #[new]
    #[pyo3(signature = (board, name, toml, presolve, numbering = String::from("dense")))]
    fn new(
        py: Python,
        board: Py<Board>,
        name: String,
        toml: Option<String>,
        presolve: bool,
        numbering: String,
    ) -> PyResult<Formula> {
        let export = Export::new()
            .encoding(encoding(&name, toml.as_deref())?)
            .presolve(presolve)
            .numbering(numbering.parse().map_err(bad_input)?);
        let puzzle = board.get().settled(py)?;
        let legend = py.detach(|| export.clauses(&puzzle, |_| {})).map_err(exception)?;
        Ok(Formula { export, legend, board, name, toml, presolve, numbering })
    }

    fn __getnewargs__(&self) -> (&Py<Board>, &str, Option<&str>, bool, &str) {
        (&self.board, &self.name, self.toml.as_deref(), self.presolve, &self.numbering)
    }

    fn append_to(&self, clauses: &Bound<PyList>) -> PyResult<()> {
        let mut progress = Ok(());
        let append = |clause: &[i32]| {
            if progress.is_ok() {
                progress = clauses.py().check_signals().and_then(|()| clauses.append(clause));
            }
        };
        self.export.clauses(self.legend.puzzle(), append).map_err(exception)?;
        progress
    }

    fn decode(&self, model: Vec<i32>) -> PyResult<Board> {
        let solution = self.legend.decode_model(model).map_err(exception)?;
        Ok(self.board.get().solved_by(solution))
    }
}

/// The encoding is a built-in one, unless its TOML is given.
pub fn encoding(name: &str, toml: Option<&str>) -> PyResult<Encoding> {
    match toml {
        Some(toml) => Encoding::from_toml(name, toml).map_err(bad_input),
        None => {
            let built_in = Vec::from_iter(Encoding::built_in().map(|one| (one.name(), one)));
            choose("encoding", name, &built_in).cloned()
        }
    }
}

/// The plain Sudoku that the first variables of a model spell, at whichever size they spell one.
#[pyfunction]
pub fn decode_plain(model: Vec<i32>) -> Option<Board> {
    let trues = model.iter().filter(|&&literal| literal > 0).count();
    let sides = (SMALLEST_SIDE..=MAX_SIDE).rev().filter(|side| side * side <= trues);
    sides.filter_map(|side| Shape::for_side(side).ok()).find_map(|shape| {
        let legend = Legend::numbered(Puzzle::new(Grid::empty(shape)), Scheme::default()).ok()?;
        Some(Puzzle::new(legend.decode_model(model.iter().copied()).ok()?).into())
    })
}

#[pyfunction]
pub fn encodings() -> Vec<&'static str> {
    Encoding::built_in().map(Encoding::name).collect()
}
