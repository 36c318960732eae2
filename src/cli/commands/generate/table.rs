//! `generate --to csv`: each puzzle with its solution, and how hard it is.

use crate::cli::exit::Exit;
use crate::cli::forms::as_field;
use crate::cli::output::{Report, Status};
use sudoku_sat::format::table::CsvWriter;
use sudoku_sat::{Error, Form, Grade, Grid, Puzzle, Record, Solver, Syntax, map_in_order};

const COLUMNS: [&str; 4] = ["solution", "givens", "grade", "rating"];

/// How hard a puzzle is.
pub struct Hardness {
    grade: Result<Grade, Error>,
    rating: Option<Result<String, Error>>,
}

pub struct PuzzleTable {
    solver: Solver,
    threads: usize,
    writer: CsvWriter,
    /// Only classic 9x9 puzzles have a rating.
    is_rated: bool,
}

impl PuzzleTable {
    pub fn new(solver: Solver, threads: usize, is_rated: bool) -> PuzzleTable {
        PuzzleTable { solver, threads, writer: CsvWriter::like(None), is_rated }
    }

    fn columns(&self) -> &[&str] {
        &COLUMNS[..COLUMNS.len() - usize::from(!self.is_rated)]
    }

    pub fn header(&self) -> Vec<u8> {
        let mut header = Vec::new();
        self.writer.write_header(self.columns(), &mut header);
        header
    }

    /// Grades the puzzles that were made, in order. That takes longer than making them.
    pub fn grade_all(&self, made: &[Result<(Puzzle, Grid), Error>]) -> Vec<Hardness> {
        let hardness = |(puzzle, _): &(Puzzle, Grid)| Hardness {
            grade: self.grade(puzzle),
            rating: self.is_rated.then(|| Ok(self.solver.rate(puzzle)?.score.to_string())),
        };
        let mut all = Vec::new();
        let threads = self.threads.min(made.len());
        map_in_order(threads, made.iter().flatten(), hardness, |it| all.push(it));
        all
    }

    fn grade(&self, puzzle: &Puzzle) -> Result<Grade, Error> {
        if let Some(grade) = self.solver.quick_grade(puzzle)? {
            return Ok(grade);
        }
        let mut steps = self.solver.explain(puzzle)?;
        steps.try_fold(Grade::Easy, |grade, step| Ok(grade.max(step?.technique.grade())))
    }

    pub fn write(
        &self,
        puzzle: Puzzle,
        solution: &Grid,
        hardness: Hardness,
        number: usize,
        report: &mut Report,
    ) {
        let record = Record::new(puzzle, 0, Syntax::Line);
        let mut or_empty = |name: &str, field: Result<String, Error>| {
            field.unwrap_or_else(|error| {
                report.note(&record, format_args!("number {number} has no {name}: {error}"));
                report.raise(Exit::GaveUp);
                String::new()
            })
        };
        let mut fields = vec![
            Form::Line.write(solution).trim_end().to_owned(),
            record.puzzle.givens().filled().count().to_string(),
            or_empty("grade", hardness.grade.map(|grade| grade.to_string())),
        ];
        fields.extend(hardness.rating.map(|rating| or_empty("rating", rating)));
        let fields = Vec::from_iter(fields.iter().map(String::as_bytes));
        let puzzle = || as_field(&record.puzzle);
        self.writer.write_row(None, puzzle, &fields, &mut report.printout.output);
    }

    /// The row of a puzzle that was not found in time.
    pub fn write_unknown(&self, report: &mut Report) {
        let fields = vec![&b""[..]; self.columns().len()];
        let status = || Status::Unknown.word().into();
        self.writer.write_row(None, status, &fields, &mut report.printout.output);
    }
}
