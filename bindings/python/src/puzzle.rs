//! A puzzle as Python holds it.

use crate::errors::{bad_input, choose, exception};
use crate::waiting::ask;
use pyo3::prelude::*;
use sudoku_sat::draw::Picture;
use sudoku_sat::{
    Digit, Error, Form, Grid, Puzzle, PuzzleError, Reader, Record, Shape, Solver, Syntax,
    Transform, Violation,
};

const FORMS: [(&str, Form); 10] = [
    ("line", Form::Line),
    ("grid", Form::Grid),
    ("term", Form::Term),
    ("json", Form::Json),
    ("prolog", Form::Prolog),
    ("hp", Form::Hp),
    ("fpuzzles", Form::FPuzzles),
    ("sudokupad", Form::SudokuPad),
    ("iss", Form::Iss),
    ("facts", Form::Facts),
];

/// A puzzle, with how it was written.
#[pyclass(frozen, eq, module = "sudoku_sat._native")]
#[derive(Clone)]
pub struct Board {
    record: Record,
    /// If this is a solution, the puzzle that it solves, whose givens a picture sets apart.
    solves: Option<Puzzle>,
    ignores_unread: bool,
}

impl PartialEq for Board {
    fn eq(&self, other: &Board) -> bool {
        self.puzzle() == other.puzzle() && self.layers() == other.layers()
    }
}

impl From<Record> for Board {
    fn from(record: Record) -> Board {
        Board { record, solves: None, ignores_unread: false }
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

    pub fn of_digits(side: usize, digits: Vec<Digit>) -> Result<Board, PuzzleError> {
        Ok(Puzzle::new(Grid::from_digits(Shape::for_side(side)?, digits)?).into())
    }

    /// The grid that this board offers as an answer.
    pub fn grid(&self) -> &Grid {
        self.record.solution.as_ref().unwrap_or(self.puzzle().givens())
    }

    /// Whether its digits alone tell the whole puzzle.
    pub fn is_plain(&self) -> bool {
        let puzzle = self.puzzle();
        let shape = puzzle.shape();
        Shape::for_side(shape.side()) == Ok(shape)
            && Form::Line.loses(puzzle).is_none()
            && puzzle.unread().is_none()
            && puzzle.pencilmarks().is_none()
    }

    /// The image of the typed rules, or `None` if they do not move with the transform.
    pub fn transformed(&self, transform: &Transform) -> Option<Board> {
        Some(self.rewritten(self.puzzle().clone().ignoring_unread().transformed(transform)?))
    }

    /// What keeps this board from being a solution, under its own rules and those of the puzzle.
    pub fn verify(&self, solver: &Solver, puzzle: Option<&Board>) -> Result<Vec<Violation>, Error> {
        solver.verify_record(self.question(puzzle), &self.record)
    }

    fn question<'a>(&'a self, puzzle: Option<&'a Board>) -> &'a Puzzle {
        puzzle.map(Board::puzzle).or(self.solves.as_ref()).unwrap_or(self.puzzle())
    }

    pub fn solved_by(&self, solution: Grid) -> Board {
        let solves = Some(self.puzzle().clone());
        Board { solves, ..self.filled_with(solution) }
    }

    /// A puzzle's givens have no layers, so the grid is kept beside them if it has any.
    fn filled_with(&self, grid: Grid) -> Board {
        let mut board = self.rewritten(self.puzzle().with_givens(grid.clone()));
        board.record.solution = grid.json_layers().map(|_| grid);
        board
    }

    /// The grid with its layers, if this is a board that has some.
    fn layered(&self) -> Option<&Grid> {
        let solution = self.record.solution.as_ref()?;
        let is_own = solution.digits() == self.puzzle().givens().digits();
        (is_own && solution.json_layers().is_some()).then_some(solution)
    }

    fn to_json(&self) -> String {
        let json = self.puzzle().to_json();
        let (Some(grid), Some(layers)) = (self.layered(), self.layers()) else { return json };
        let members = &json[..json.len() - 1];
        let rows = serde_json::Value::from(grid.json_rows());
        format!(r#"{members},"solution":{rows},"solution_layers":{layers}}}"#)
    }

    /// Another puzzle, written as this one was.
    fn rewritten(&self, puzzle: Puzzle) -> Board {
        let mut record = self.record.clone();
        record.puzzle = puzzle;
        record.solution = None;
        record.warnings.clear();
        Board { record, solves: None, ignores_unread: self.ignores_unread }
    }

    /// The puzzle, for questions that need not settle its doubt again.
    pub fn settled(&self, py: Python) -> PyResult<Puzzle> {
        let puzzle = self.puzzle();
        if puzzle.unread().is_some() {
            ask(py, puzzle, None, |solver| solver.settle_doubt(puzzle))?;
        }
        Ok(puzzle.clone().ignoring_unread())
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (text, ignores_unread = false))]
    fn new(py: Python, text: &str, ignores_unread: bool) -> PyResult<Board> {
        let board = py.detach(|| Board::parse(text)).map_err(bad_input)?;
        Ok(if ignores_unread { board.ignoring_unread() } else { board })
    }

    fn __getnewargs__(&self) -> (String, bool) {
        (self.to_json(), self.ignores_unread)
    }

    pub fn ignoring_unread(&self) -> Board {
        let mut record = self.record.clone();
        record.puzzle = record.puzzle.ignoring_unread();
        let solves = self.solves.clone().map(Puzzle::ignoring_unread);
        Board { record, solves, ignores_unread: true }
    }

    #[staticmethod]
    fn from_digits(side: usize, digits: Vec<Digit>) -> PyResult<Board> {
        Board::of_digits(side, digits).map_err(bad_input)
    }

    /// This puzzle's rules with other givens, which suits a side that has no block shape too.
    fn with_digits(&self, digits: Vec<Digit>) -> PyResult<Board> {
        let grid = Grid::from_digits(self.puzzle().shape(), digits).map_err(bad_input)?;
        Ok(self.rewritten(self.puzzle().with_givens(grid)))
    }

    /// The grid in someone's answer to this puzzle.
    fn read_reply(&self, py: Python, text: &str) -> PyResult<Board> {
        let grid = py.detach(|| self.puzzle().read_reply(text)).map_err(bad_input)?;
        Ok(if self.is_ordinary() { Puzzle::new(grid).into() } else { self.filled_with(grid) })
    }

    #[getter]
    fn is_ordinary(&self) -> bool {
        self.puzzle().layout().is_ordinary()
    }

    #[getter]
    fn rows(&self) -> Vec<Vec<Option<u32>>> {
        self.puzzle().givens().json_rows()
    }

    /// The lowest and the highest digit.
    #[getter]
    fn values(&self) -> (u32, u32) {
        self.puzzle().shape().values().into_inner()
    }

    /// As a JSON object.
    #[getter]
    fn layers(&self) -> Option<String> {
        Some(self.layered()?.json_layers()?.to_string())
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
    fn unread(&self) -> Vec<String> {
        self.puzzle().unread().map(|unread| unread.parts.clone()).unwrap_or_default()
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
        self.record
            .write_grid(self.layered().unwrap_or(self.puzzle().givens()), form)
            .trim_end()
            .into()
    }

    /// A line if that holds the whole puzzle, or else JSON.
    pub fn shortest(&self) -> String {
        let line = || Form::Line.write(self.puzzle().givens()).trim_end().into();
        if self.is_plain() { line() } else { self.to_json() }
    }

    fn write(&self, form: &str) -> PyResult<String> {
        let form = choose("form", form, &FORMS)?;
        match form.loses(self.puzzle()) {
            Some(lost) => Err(bad_input(format!("the {form} form cannot hold {lost}; use json"))),
            None if form == Form::Json => Ok(self.to_json()),
            None => Ok(self.record.write_puzzle(self.puzzle(), form).trim_end().into()),
        }
    }

    /// A solution may show what fog hid. A puzzle may not.
    fn svg(&self) -> PyResult<String> {
        if self.solves.is_some() || self.layered().is_some() {
            let puzzle = self.solves.as_ref().unwrap_or(self.puzzle());
            let grid = self.layered().unwrap_or(self.puzzle().givens());
            return Ok(Picture::new(puzzle).filled(grid).to_svg());
        }
        let picture = Picture::of_record(&self.record);
        match picture.loses() {
            Some(lost) => Err(bad_input(format!(
                "a picture cannot hold {lost}; use the sudokupad form, or pass ignore_unread=True"
            ))),
            None => Ok(picture.to_svg()),
        }
    }

    fn canonical(&self, py: Python) -> PyResult<Board> {
        let least = self.settled(py)?.canonical().map_err(exception)?;
        Ok(self.rewritten(Puzzle::new(least.givens().clone())))
    }

    fn faults(&self, py: Python, puzzle: Option<&Board>) -> PyResult<Vec<String>> {
        let verify = |solver: &Solver| self.verify(solver, puzzle);
        let puzzle = self.question(puzzle);
        // Only doubt and layers take a search, and so a thread that can be interrupted.
        let is_in_doubt = puzzle.unread().or(self.puzzle().unread()).is_some();
        let violations = if is_in_doubt || !puzzle.layout().layers().is_empty() {
            ask(py, puzzle, None, verify)?
        } else {
            verify(&Solver::new()).map_err(exception)?
        };
        Ok(violations.iter().map(|violation| violation.describe(puzzle.alphabet())).collect())
    }
}
