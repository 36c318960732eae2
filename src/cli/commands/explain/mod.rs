//! `explain`: the solve as numbered steps, and a grade.

mod json;
mod pictures;
mod selection;

use crate::cli::batch::Batch;
use crate::cli::exit::Exit;
use crate::cli::flags::{LimitArgs, Target, verdict_form};
use crate::cli::input::InputArgs;
use crate::cli::output::Report;
use crate::prose::count;
use selection::StepArgs;
use sudoku_sat::{Error, Grade, Record, Solver, Step, Technique};

const EXAMPLES: &str = "\
Examples:
  sudoku-sat explain --demo hard
  sudoku-sat explain stuck.txt --next
  sudoku-sat explain --demo hard --to svg --out-dir steps
  sudoku-sat explain stuck.txt --all --uniqueness
  sudoku-sat explain stuck.txt --all --technique two-string-kite
  sudoku-sat explain puzzles.txt | grep ^Grade";

/// Solve step by step as a person would, and grade the puzzle
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    steps: StepArgs,
    /// json for an object a step, or svg for a picture [default: sentences]
    #[arg(long, value_name = "FORM", value_parser = Target::parser(&[Target::Svg]))]
    to: Option<Target>,
    #[command(flatten)]
    drawing: pictures::StepPictureArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        self.steps.check()?;
        let solver = self.limits.solver();
        let summary = if self.drawing.is_wanted(self.to)? {
            self.drawing.run(&solver, self.input.open(), &self.steps)?
        } else {
            let batch = Batch::new(self.limits.threads(), Some(verdict_form(self.to)));
            batch.lines_in_chunk(4).answer_each(self.input.open().chunks(), &|record, report| {
                if let Err(error) = self.explain(&solver, record, report) {
                    report.failure(record, &error);
                }
            })
        };
        Ok(summary.finish(&solver))
    }

    fn explain(&self, solver: &Solver, record: &Record, report: &mut Report) -> Result<(), Error> {
        let is_json = report.is_json(record);
        let StepArgs { next, all, .. } = self.steps;
        if !is_json && !next {
            report.paragraph();
        }
        let mut explanation = self.steps.start(solver, &record.puzzle)?;
        let mut number = 0;
        let mut hardest = None;
        if all {
            for step in explanation.available()? {
                number += 1;
                print_step(number, &step, step.technique.grade(), record, report);
            }
        } else {
            for step in explanation.by_ref().take(if next { 1 } else { usize::MAX }) {
                let step = step?;
                let so_far = hardest.map_or(step.technique, |hardest| step.technique.max(hardest));
                number += 1;
                hardest = Some(so_far);
                print_step(number, &step, so_far.grade(), record, report);
                report.flush();
            }
        }
        match (hardest, self.steps.dead_end(&explanation)) {
            _ if number > 0 && (all || next) => {}
            (_, Some(dead_end)) if is_json => report.note(record, dead_end),
            (_, Some(dead_end)) => report.line(dead_end),
            (None, _) if is_json => report.note(record, "the board is already solved"),
            (None, _) => report.line("Board is solved"),
            (Some(_), _) if is_json => {}
            (Some(hardest), _) => report.line(grade_line(hardest, number)),
        }
        Ok(())
    }
}

fn grade_line(hardest: Technique, steps: usize) -> String {
    let length = match hardest {
        Technique::Chain(length) => format!(" of length {length}"),
        _ => String::new(),
    };
    format!(
        "Grade: {} ({}; the hardest is {hardest}{length})",
        hardest.grade(),
        count(steps, "step")
    )
}

fn print_step(number: usize, step: &Step, grade: Grade, record: &Record, report: &mut Report) {
    if report.is_json(record) {
        return report.json(&json::object(number, step, grade, &record.puzzle));
    }
    report.line(format_args!("{number}. {}: {}", step.technique, step.text.replace('\n', "\n   ")));
    if let Some(eureka) = &step.eureka {
        report.line(format_args!("   {eureka}"));
    }
}
