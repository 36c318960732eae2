//! A list of strings and puzzles.

use super::{Status, chunk_length, solution_of, solve_classics};
use crate::errors::advised;
use crate::puzzle::Board;
use crate::waiting::{interruptibly, solver};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use sudoku_sat::{Cancel, Classic, Error, Solver, map_in_order};

/// Taking the GIL from a busy thread means a wait of milliseconds, so it is done seldom.
const ANSWERS_FOR_TAKING_THE_GIL: usize = 4096;
/// How many items are looked at, to tell whether the list is one of classic lines.
const SAMPLE: usize = 64;

enum Item<'a> {
    Text(&'a str),
    Board(&'a Board),
    /// Something that the Python half may yet make into a puzzle.
    Foreign,
}

enum Answer {
    /// The solution of a classic line, as ASCII.
    Line([u8; 81]),
    Other(Box<WarnedAnswer>),
    None(Status),
}

/// A solution, or why there is none, with the reader's warnings.
struct WarnedAnswer {
    outcome: Result<Solution, Status>,
    warnings: Vec<String>,
}

#[derive(IntoPyObject)]
#[expect(clippy::large_enum_variant, reason = "it is held in a box")]
enum Solution {
    Text(String),
    Board(Board),
}

#[derive(IntoPyObject)]
pub struct Answers {
    /// A string for a string, a board for a board, and the empty string where there is none.
    solutions: Py<PyList>,
    statuses: Py<PyList>,
    /// The places of the items that are neither.
    foreign: Vec<usize>,
    warnings: Vec<(usize, String)>,
}

/// The items come as a tuple, which no other thread can change while their text is borrowed.
#[pyfunction]
pub fn solve_items(
    objects: &Bound<PyTuple>,
    words: [Py<PyString>; 4],
    timeout: Option<f64>,
    threads: usize,
    ignores_unread: bool,
) -> PyResult<Answers> {
    let py = objects.py();
    let objects = Vec::from_iter(objects);
    let items = Vec::from_iter(objects.iter().map(item));
    let sample = items.iter().step_by(items.len().div_ceil(SAMPLE).max(1));
    let are_classic = sample.clone().filter_map(classic).count() > sample.count() / 2;
    let length = chunk_length(items.len(), are_classic, threads);
    let foreign = (0..items.len()).filter(|&index| matches!(items[index], Item::Foreign)).collect();
    let mut answers = Answers {
        solutions: PyList::empty(py).unbind(),
        statuses: PyList::empty(py).unbind(),
        foreign,
        warnings: Vec::new(),
    };

    // Making the strings takes as long as solving easy puzzles, so it goes on beside the solving.
    let mut waiting = Vec::new();
    let mut progress = Ok(());
    interruptibly(py, |cancel| {
        let solver = solver(timeout, cancel);
        let chunks = items.chunks(length).take_while(|_| !cancel.is_cancelled());
        let solve = |items| solve_chunk(&solver, cancel, items, ignores_unread);
        map_in_order(threads, chunks, solve, |solved| {
            waiting.extend(solved);
            if waiting.len() >= ANSWERS_FOR_TAKING_THE_GIL && progress.is_ok() {
                progress = Python::attach(|py| answers.append(py, &mut waiting, &words));
            }
        });
    })?;
    progress?;
    answers.append(py, &mut waiting, &words)?;
    Ok(answers)
}

impl Answers {
    fn append(
        &mut self,
        py: Python,
        waiting: &mut Vec<Answer>,
        words: &[Py<PyString>; 4],
    ) -> PyResult<()> {
        let solutions = self.solutions.bind(py);
        let statuses = self.statuses.bind(py);
        for answer in waiting.drain(..) {
            let outcome = match answer {
                Answer::Line(line) => Ok(PyString::from_bytes(py, &line)?.into_any()),
                Answer::Other(other) => {
                    let WarnedAnswer { outcome, warnings } = *other;
                    self.warnings.extend(warnings.into_iter().map(|text| (solutions.len(), text)));
                    match outcome {
                        Ok(solution) => Ok(solution.into_pyobject(py)?),
                        Err(status) => Err(status),
                    }
                }
                Answer::None(status) => Err(status),
            };
            let status = outcome.as_ref().err().copied().unwrap_or(Status::Solved);
            statuses.append(&words[status as usize])?;
            solutions.append(outcome.unwrap_or_else(|_| PyString::new(py, "").into_any()))?;
        }
        Ok(())
    }
}

fn item<'a>(object: &'a Bound<PyAny>) -> Item<'a> {
    match object.cast::<PyString>() {
        Ok(text) => text.to_str().map_or(Item::Foreign, Item::Text),
        Err(_) => object.cast::<Board>().map_or(Item::Foreign, |board| Item::Board(board.get())),
    }
}

/// The givens, if the item is just 81 digits and dots. Anything else is left to the reader.
fn classic(item: &Item) -> Option<Classic> {
    let Item::Text(text) = item else { return None };
    let mut digits: Classic = text.trim_ascii_end().as_bytes().try_into().ok()?;
    let mut largest = 0;
    for digit in &mut digits {
        *digit = if *digit == b'.' { 0 } else { digit.wrapping_sub(b'0') };
        largest = largest.max(*digit);
    }
    (largest <= 9).then_some(digits)
}

fn solve_chunk(
    solver: &Solver,
    cancel: &Cancel,
    items: &[Item],
    ignores_unread: bool,
) -> Vec<Answer> {
    let classics = Vec::from_iter(items.iter().map(classic));
    let mut from_lanes = solve_classics(solver, &Vec::from_iter(classics.iter().flatten()));
    let mut answers = Vec::with_capacity(items.len());
    for (item, classic) in items.iter().zip(&classics) {
        answers.push(match classic.as_ref().and_then(|_| from_lanes.next()) {
            Some(Ok(solution)) => Answer::Line(solution.map(|digit| b'0' + digit)),
            Some(Err(status)) => Answer::None(status),
            None if cancel.is_cancelled() => Answer::None(Status::Unknown),
            None => solve_item(solver, item, ignores_unread),
        });
    }
    answers
}

fn solve_item(solver: &Solver, item: &Item, ignores_unread: bool) -> Answer {
    let solve = |board: &Board, mut warnings: Vec<String>, in_kind: fn(Board) -> Solution| {
        let typed = ignores_unread.then(|| board.ignoring_unread());
        let board = typed.as_ref().unwrap_or(board);
        let answer = solver.solve(board.puzzle());
        if let Err(error @ Error::InDoubt(_)) = &answer {
            warnings.push(format!("unknown: {}", advised(error)));
        }
        let outcome = solution_of(answer).map(|grid| in_kind(board.solved_by(grid)));
        Answer::Other(Box::new(WarnedAnswer { outcome, warnings }))
    };
    match item {
        Item::Text(text) => match Board::parse(text) {
            Ok(board) => solve(&board, board.warnings(), |solved| Solution::Text(solved.in_kind())),
            Err(_) => Answer::None(Status::Invalid),
        },
        Item::Board(board) => solve(board, Vec::new(), Solution::Board),
        Item::Foreign => Answer::None(Status::Invalid),
    }
}
