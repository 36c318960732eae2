//! `--answer-column`: the reply in each row, against the row's puzzle.

use super::totals::Credit;
use crate::cli::exit::Exit;
use crate::cli::output::Report;
use crate::prose::excerpt;
use std::borrow::Cow;
use sudoku_sat::{Error, Grid, Record, Solver, Violation};

pub struct Scorer {
    pub answer_column: String,
    pub solution_column: Option<String>,
    /// Whether anyone sees the partial credit, which may take a search.
    pub gives_credit: bool,
}

/// What became of one board or reply.
pub enum Marking<'a> {
    Checked(Cow<'a, Grid>, Result<Vec<Violation>, Error>),
    /// It has no grid, or the row's solution cannot be read.
    Invalid(String),
    /// The row has no member for it. The reader has warned of that.
    Absent(String),
}

impl Scorer {
    pub fn score(
        &self,
        solver: &Solver,
        record: &Record,
        report: &mut Report,
    ) -> (Marking<'static>, Option<Credit>) {
        let puzzle = &record.puzzle;
        let credit = |right_cells| {
            self.gives_credit.then(|| Credit { blank_cells: puzzle.blank_cells(), right_cells })
        };
        let field = |name: &str| report.cursor.row()?.field(name);
        let Some(reply) = field(&self.answer_column) else {
            let reason = format!("the row has no {}", excerpt(&self.answer_column));
            return (Marking::Absent(reason), credit(Some(0)));
        };
        let grid = match puzzle.read_reply(&reply) {
            Ok(grid) => grid,
            Err(error) => return (Marking::Invalid(error.to_string()), credit(Some(0))),
        };
        let solution = self.solution_column.as_deref().map(field);
        let is_solution_absent = solution == Some(None);
        let solution = solution.flatten().filter(|text| !text.trim().is_empty());
        let Ok(reference) = solution.map(|text| puzzle.read_reply(&text)).transpose() else {
            let name = excerpt(self.solution_column.as_deref().unwrap_or_default());
            let reason = format!("the solution under {name} is no grid of the puzzle's size");
            return (Marking::Invalid(reason), credit(None));
        };
        if is_solution_absent {
            report.raise(Exit::BadInput);
        }
        let verdict = match &reference {
            Some(reference) => solver.verify_against(puzzle, &grid, reference),
            None => solver.verify(puzzle, &grid),
        };
        let mut right_cells = None;
        if self.gives_credit {
            match report.with_time_left(solver).right_cells(puzzle, &grid, reference.as_ref()) {
                Ok(count) => right_cells = Some(count),
                Err(error) if verdict.is_ok() => note_no_count(&error, record, report),
                // The verdict gives the same reason.
                Err(_) => {}
            }
        }
        (Marking::Checked(Cow::Owned(grid), verdict), credit(right_cells))
    }
}

fn note_no_count(error: &Error, record: &Record, report: &mut Report) {
    let advice = match error {
        Error::NoSolution => "",
        _ => "; --solution-column can give the solution",
    };
    report.warn(record, format_args!("the right cells are not counted: {error}{advice}"));
}
