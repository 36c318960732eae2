//! `explain --to svg`: a picture of each step.

use super::selection::StepArgs;
use crate::cli::batch::{PictureArgs, PictureWriter};
use crate::cli::flags::Target;
use crate::cli::input::Input;
use crate::cli::output::{FileNumber, Report, RunSummary};
use crate::prose::count;
use anyhow::ensure;
use std::num::NonZeroUsize;
use sudoku_sat::draw::Picture;
use sudoku_sat::{Error, Record, Solver};

#[derive(clap::Args)]
#[command(next_help_heading = "Pictures")]
pub struct StepPictureArgs {
    /// With --to svg, draw only the step with this number
    #[arg(long, value_name = "N", conflicts_with = "next")]
    step: Option<NonZeroUsize>,
    #[command(flatten)]
    pictures: PictureArgs,
}

impl StepPictureArgs {
    pub fn is_wanted(&self, to: Option<Target>) -> anyhow::Result<bool> {
        let is_wanted = self.pictures.wants_svg(to)?;
        ensure!(is_wanted || self.step.is_none(), "--step is for --to svg");
        Ok(is_wanted)
    }

    pub fn run(
        &self,
        solver: &Solver,
        input: Input,
        steps: &StepArgs,
    ) -> anyhow::Result<RunSummary> {
        let only = self.step.map(NonZeroUsize::get).or(steps.next.then_some(1));
        let advice = if only.is_some() { "" } else { "; --next or --step N draws one step" };
        self.pictures.writer(advice)?.draw_each(input, &mut |record, number, report, writer| {
            let Err(error) = draw(solver, steps, record, number, only, report, writer) else {
                return Ok(());
            };
            report.failure(record, &error.downcast::<Error>()?);
            Ok(())
        })
    }
}

fn draw(
    solver: &Solver,
    steps: &StepArgs,
    record: &Record,
    number: usize,
    only: Option<usize>,
    report: &mut Report,
    writer: &mut PictureWriter,
) -> anyhow::Result<()> {
    let mut explanation = steps.start(solver, &record.puzzle)?;
    let mut taken = 0;
    let mut listed = steps.all.then(|| explanation.available()).transpose()?.map(Vec::into_iter);
    while only != Some(taken) {
        let grid = explanation.grid().clone();
        let candidates = explanation.candidates().to_vec();
        let step = match &mut listed {
            Some(listed) => listed.next(),
            None => explanation.next().transpose()?,
        };
        let Some(step) = step else { break };
        taken += 1;
        if only.is_none_or(|only| only == taken) {
            let picture = Picture::new(&record.puzzle).step(&step, &grid, &candidates);
            writer.add(FileNumber { record: number, part: Some(taken) }, &picture, report)?;
        }
    }
    match only {
        _ if taken == 0 => {
            report.note(
                record,
                steps.dead_end(&explanation).unwrap_or("the board is already solved".into()),
            );
        }
        Some(only) if only > taken => {
            let reason = format!("there is no step {only}: it takes {}", count(taken, "step"));
            return Err(Error::Unsupported(reason).into());
        }
        _ => {}
    }
    Ok(())
}
