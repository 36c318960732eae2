//! A puzzle as Python holds it.

use crate::errors::{bad_input, choose, exception};
use pyo3::prelude::*;
use sudoku_sat::draw::Picture;
use sudoku_sat::format::read_reply;
use sudoku_sat::{Digit, Form, Grid, Puzzle, Reader, Record, Shape, Syntax};

const FORMS: [(&str, Form); 9] = [
    ("line", Form::Line),
    ("grid", Form::Grid),
    ("term", Form::Term),
    ("json", Form::Json),
    ("prolog", Form::Prolog),
    ("hp", Form::Hp),
    ("fpuzzles", Form::FPuzzles),
    ("sudokupad", Form::SudokuPad),
    ("iss", Form::Iss),
];

/// A puzzle, with how it was written.
#[pyclass(frozen, eq, module = "sudoku_sat._native")]
pub struct Board {
    record: Record,
    /// If this is a solution, the puzzle that it solves, whose givens a picture sets apart.
    solves: Option<Puzzle>,
}

impl PartialEq for Board {
    fn eq(&self, other: &Board) -> bool {
        self.puzzle() == other.puzzle()
    }
}

impl From<Record> for Board {
    fn from(record: Record) -> Board {
        Board { record, solves: None }
    }
}

impl From<Puzzle> for Board {
    fn from(puzzle: Puzzle) -> Board {
        Record::new(puzzle, 1, Syntax::Line).into()
    }
}

impl Board {
    pub fn parse(text: &str) -> Result<Board, String> {
        let mut reader = Reader::new(text.as_bytes());
        let first = reader.first().map_err(|error| error.to_string())?;
        match reader.next() {
            None => Ok(first.into()),
            Some(Ok(Record { line, .. })) => {
                Err(format!("line {line}: a second puzzle, expected only one"))
            }
            Some(Err(error)) => Err(error.to_string()),
        }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.record.puzzle
    }

    pub fn solved_by(&self, solution: Grid) -> Board {
        let solves = Some(self.puzzle().clone());
        Board { solves, ..self.rewritten(self.puzzle().with_givens(solution)) }
    }

    fn rewritten(&self, puzzle: Puzzle) -> Board {
        let mut record = self.record.clone();
        (record.puzzle, record.solution, record.warnings) = (puzzle, None, Vec::new());
        record.into()
    }
}

#[pymethods]
impl Board {
    #[new]
    fn new(py: Python, text: &str) -> PyResult<Board> {
        py.detach(|| Board::parse(text)).map_err(bad_input)
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.puzzle().to_json(),)
    }

    #[staticmethod]
    fn from_digits(side: usize, digits: Vec<Digit>) -> PyResult<Board> {
        let grid = Shape::for_side(side).and_then(|shape| Grid::from_digits(shape, digits));
        Ok(Puzzle::new(grid.map_err(bad_input)?).into())
    }

    /// This puzzle's rules with other givens, which suits a side that has no block shape too.
    fn with_digits(&self, digits: Vec<Digit>) -> PyResult<Board> {
        let grid = Grid::from_digits(self.puzzle().shape(), digits).map_err(bad_input)?;
        Ok(self.rewritten(self.puzzle().with_givens(grid)))
    }

    /// The grid in someone's answer to this puzzle.
    fn read_reply(&self, py: Python, text: &str) -> PyResult<Board> {
        let grid = py.detach(|| read_reply(text, self.puzzle().shape()));
        Ok(Puzzle::new(grid.map_err(bad_input)?).into())
    }

    #[getter]
    fn side(&self) -> usize {
        self.puzzle().shape().side()
    }

    #[getter]
    fn digits(&self) -> Vec<Digit> {
        self.puzzle().givens().digits().to_vec()
    }

    #[getter]
    fn rules(&self) -> Vec<String> {
        self.puzzle().rules().variants().iter().map(ToString::to_string).collect()
    }

    #[getter]
    fn title(&self) -> &str {
        &self.puzzle().about().title
    }

    #[getter]
    fn author(&self) -> &str {
        &self.puzzle().about().author
    }

    #[getter]
    pub fn warnings(&self) -> Vec<String> {
        let line = self.record.line;
        self.record.warnings.iter().map(|warning| format!("line {line}: {warning}")).collect()
    }

    /// The digits, as a term or a drawn grid if the puzzle came as one, and otherwise as a line.
    pub fn in_kind(&self) -> String {
        let form = match self.record.syntax {
            Syntax::Term => Form::Term,
            Syntax::Grid => Form::Grid,
            _ => Form::Line,
        };
        self.record.write_grid(self.puzzle().givens(), form).trim_end().into()
    }

    /// A line if that holds the whole puzzle, or else JSON.
    pub fn shortest(&self) -> String {
        let (puzzle, shape) = (self.puzzle(), self.puzzle().shape());
        let is_plain = Shape::for_side(shape.side()) == Ok(shape)
            && puzzle.rules().variants().is_empty()
            && puzzle.pencilmarks().is_none();
        if is_plain {
            Form::Line.write(puzzle.givens()).trim_end().into()
        } else {
            puzzle.to_json()
        }
    }

    fn write(&self, form: &str) -> PyResult<String> {
        let form = choose("form", form, &FORMS)?;
        match form.loses(self.puzzle()) {
            Some(lost) => Err(bad_input(format!("the {form} form cannot hold {lost}; use json"))),
            None => Ok(self.record.write_puzzle(self.puzzle(), form).trim_end().into()),
        }
    }

    fn svg(&self) -> String {
        match &self.solves {
            Some(puzzle) => Picture::new(puzzle).filled(self.puzzle().givens()).to_svg(),
            None => Picture::of_record(&self.record).to_svg(),
        }
    }

    fn canonical(&self) -> PyResult<Board> {
        Ok(self.rewritten(self.puzzle().canonical().map_err(exception)?))
    }

    /// What keeps this board from being a solution, under its own rules and those of the puzzle.
    fn faults(&self, puzzle: Option<&Board>) -> Vec<String> {
        let grid = self.record.solution.as_ref().unwrap_or(self.puzzle().givens());
        let mut violations = puzzle.unwrap_or(self).puzzle().violations(grid);
        if self.record.solution.is_some() || !self.puzzle().rules().variants().is_empty() {
            for own in self.puzzle().conflicts(grid) {
                if !violations.contains(&own) {
                    violations.push(own);
                }
            }
        }
        violations.iter().map(ToString::to_string).collect()
    }
}
