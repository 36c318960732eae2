//! `explain`: the solve as numbered steps, and a grade.

use crate::cli::Status;
use crate::cli::batch::Batch;
use crate::cli::input::InputArgs;
use crate::cli::options::{LimitArgs, verdict_form};
use crate::cli::pictures::Target;
use crate::cli::report::Report;
use crate::prose::count;
use anyhow::bail;
use serde::Serialize;
use sudoku_sat::{Cell, Claim, Digit, Error, Explanation, Form, Grade, Link};
use sudoku_sat::{Puzzle, Record, Rule, Solver, Step, Technique};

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
    choice: Choice,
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

/// Which steps are wanted, in words or in pictures.
#[derive(clap::Args)]
pub struct Choice {
    /// Give only the next step, as a hint
    #[arg(long)]
    pub next: bool,
    /// List every step that the position allows as given, and take none
    #[arg(long, conflicts_with = "next")]
    pub all: bool,
    /// Keep to one technique, such as naked-pair, x-wing or aic
    #[arg(long, value_name = "NAME")]
    technique: Option<Technique>,
    /// Allow techniques that assume the solution is unique: rectangles and BUG
    #[arg(long)]
    uniqueness: bool,
}

impl Choice {
    pub fn start<'a>(&self, solver: &Solver, puzzle: &'a Puzzle) -> Result<Explanation<'a>, Error> {
        let mut explanation = solver.explain(puzzle)?;
        if self.uniqueness {
            explanation = explanation.assuming_uniqueness();
        }
        match self.technique {
            Some(technique) => explanation.keeping_to(technique),
            None => Ok(explanation),
        }
    }

    /// Why no step comes next, unless that is because the board is solved.
    pub fn dead_end(&self, explanation: &Explanation) -> Option<String> {
        let technique = self.technique.filter(|_| !explanation.grid().is_full())?;
        Some(format!("No step is left by {technique}"))
    }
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
    clues: Vec<&'a Rule>,
    pattern: Vec<[usize; 3]>,
    links: Vec<LinkObject>,
    eureka: Option<&'a str>,
    /// That of the hardest step so far, or in a list of steps its own.
    grade: String,
    text: &'a str,
}

/// Each end is a list of candidates, of which it claims one.
#[derive(Serialize)]
struct LinkObject {
    from: Vec<[usize; 3]>,
    to: Vec<[usize; 3]>,
    strong: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        if let Some(technique) =
            self.choice.technique.filter(|one| one.assumes_uniqueness() && !self.choice.uniqueness)
        {
            bail!("{technique} assumes that the solution is unique; add --uniqueness to allow it");
        }
        let solver = self.limits.solver();
        if self.drawing.is_wanted(self.to)? {
            return Ok(self
                .drawing
                .run(&solver, self.input.open(), &self.choice)?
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
        let Choice { next, all, .. } = self.choice;
        if !is_json && !next {
            report.paragraph();
        }
        let mut explanation = self.choice.start(solver, &record.puzzle)?;
        let (mut number, mut hardest) = (0, None);
        if all {
            for step in explanation.available()? {
                number += 1;
                print_step(number, &step, step.technique.grade(), record, report);
            }
        } else {
            for step in explanation.by_ref().take(if next { 1 } else { usize::MAX }) {
                let step = step?;
                let so_far = hardest.map_or(step.technique, |hardest| step.technique.max(hardest));
                (number, hardest) = (number + 1, Some(so_far));
                print_step(number, &step, so_far.grade(), record, report);
                report.flush();
            }
        }
        match (hardest, self.choice.dead_end(&explanation)) {
            _ if number > 0 && (all || next) => {}
            (_, Some(dead_end)) if is_json => report.note(record, dead_end),
            (_, Some(dead_end)) => report.line(dead_end),
            (None, _) if is_json => report.note(record, "the board is already solved"),
            (None, _) => report.line("Board is solved"),
            (Some(_), _) if is_json => {}
            (Some(hardest), _) => report.line(summary(hardest, number)),
        }
        Ok(())
    }
}

fn summary(hardest: Technique, steps: usize) -> String {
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
    if report.form(record) == Form::Json {
        return report.json(&object(number, step, grade, record.puzzle.rules().variants()));
    }
    report.line(format_args!("{number}. {}: {}", step.technique, step.text.replace('\n', "\n   ")));
    if let Some(eureka) = &step.eureka {
        report.line(format_args!("   {eureka}"));
    }
}

fn object<'a>(number: usize, step: &'a Step, grade: Grade, rules: &'a [Rule]) -> StepObject<'a> {
    let triple = |&(cell, digit): &(Cell, Digit)| [cell.row + 1, cell.column + 1, digit.into()];
    let end =
        |claim: &Claim| claim.cells.iter().map(|&cell| triple(&(cell, claim.digit))).collect();
    let link = |link: &Link| LinkObject {
        from: end(&link.from),
        to: end(&link.to),
        strong: link.is_strong,
    };
    StepObject {
        step: number,
        technique: step.technique.to_string(),
        placed: step.placed.iter().map(triple).collect(),
        eliminated: step.eliminated.iter().map(triple).collect(),
        cells: step.cells.iter().map(|cell| [cell.row + 1, cell.column + 1]).collect(),
        places: step.places.iter().map(|(house, digit)| (house.to_string(), *digit)).collect(),
        clues: step.clues.iter().map(|&rule| &rules[rule]).collect(),
        pattern: step.pattern.iter().map(triple).collect(),
        links: step.links.iter().map(link).collect(),
        eureka: step.eureka.as_deref(),
        grade: grade.to_string(),
        text: &step.text,
    }
}
