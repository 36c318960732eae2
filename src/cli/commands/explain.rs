//! `explain`: the solve as numbered steps, and a grade.

use crate::cli::Status;
use crate::cli::batch::Batch;
use crate::cli::input::InputArgs;
use crate::cli::options::{LimitArgs, verdict_form};
use crate::cli::pictures::Target;
use crate::cli::report::Report;
use crate::prose::count;
use serde::Serialize;
use sudoku_sat::{Cell, Digit, Error, Form, Grade, Record, Solver, Step, Technique};

const EXAMPLES: &str = "\
Examples:
  sudoku-sat explain --demo hard
  sudoku-sat explain stuck.txt --next
  sudoku-sat explain --demo hard --to svg --out-dir steps
  sudoku-sat explain puzzles.txt | grep ^Grade";

/// Solve step by step as a person would, and grade the puzzle
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Give only the next step, as a hint
    #[arg(long)]
    next: bool,
    /// json for an object a step, or svg for a picture [default: sentences]
    #[arg(long, value_name = "FORM", value_parser = Target::parser(&[Target::Svg]))]
    to: Option<Target>,
    #[command(flatten)]
    drawing: super::explain_svg::Args,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

/// One line of `--to json`. Rows and columns count from 1.
#[derive(Serialize)]
struct StepObject<'a> {
    step: usize,
    technique: String,
    placed: Vec<[usize; 3]>,
    eliminated: Vec<[usize; 3]>,
    cells: Vec<[usize; 2]>,
    places: Vec<(String, Digit)>,
    /// That of the hardest step so far.
    grade: String,
    text: &'a str,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let solver = self.limits.solver();
        if self.drawing.is_wanted(self.to)? {
            return Ok(self
                .drawing
                .run(&solver, self.input.open(), self.next)?
                .with_reason(&solver));
        }
        let batch = Batch {
            lines_in_chunk: 4,
            ..Batch::new(
                self.limits.jobs.threads(),
                Some(verdict_form(self.to.and_then(Target::form))),
            )
        };
        let conclusion = batch.answer_each(self.input.open().chunks(), |record, report| {
            if let Err(error) = self.explain(&solver, record, report) {
                report.failure(record, &error);
            }
        });
        Ok(conclusion.with_reason(&solver))
    }

    fn explain(&self, solver: &Solver, record: &Record, report: &mut Report) -> Result<(), Error> {
        let is_json = report.form(record) == Form::Json;
        if !is_json && !self.next {
            report.paragraph();
        }
        let steps = solver.explain(&record.puzzle)?.take(if self.next { 1 } else { usize::MAX });
        let (mut number, mut hardest) = (0, None);
        for step in steps {
            let step = step?;
            number += 1;
            hardest = hardest.max(Some(step.technique));
            match is_json {
                true => report.json(&object(
                    number,
                    &step,
                    hardest.map_or(Grade::Easy, |hardest| hardest.grade()),
                )),
                false => report.line(format_args!(
                    "{number}. {}: {}",
                    step.technique,
                    step.text.replace('\n', "\n   ")
                )),
            }
            report.flush();
        }
        match hardest {
            None if is_json => report.note(record, "the board is already solved"),
            None => report.line("Board is solved"),
            Some(_) if is_json || self.next => {}
            Some(hardest) => {
                let length = match hardest {
                    Technique::Chain(length) => format!(" of length {length}"),
                    _ => String::new(),
                };
                report.line(format_args!(
                    "Grade: {} ({}; the hardest is {hardest}{length})",
                    hardest.grade(),
                    count(number, "step")
                ));
            }
        }
        Ok(())
    }
}

fn object(number: usize, step: &Step, grade: Grade) -> StepObject<'_> {
    let triple = |&(cell, digit): &(Cell, Digit)| [cell.row + 1, cell.column + 1, digit.into()];
    StepObject {
        step: number,
        technique: step.technique.to_string(),
        placed: step.placed.iter().map(triple).collect(),
        eliminated: step.eliminated.iter().map(triple).collect(),
        cells: step.cells.iter().map(|cell| [cell.row + 1, cell.column + 1]).collect(),
        places: step.places.iter().map(|(house, digit)| (house.to_string(), *digit)).collect(),
        grade: grade.to_string(),
        text: &step.text,
    }
}
