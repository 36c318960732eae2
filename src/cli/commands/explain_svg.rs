//! `explain --to svg`: a picture of each step.

use super::explain::Choice;
use crate::cli::input::Input;
use crate::cli::out_dir::Serial;
use crate::cli::pictures::{Gallery, PictureArgs, Target};
use crate::cli::reasons::Conclusion;
use crate::cli::report::Report;
use crate::prose::count;
use anyhow::ensure;
use std::num::NonZeroUsize;
use sudoku_sat::draw::Picture;
use sudoku_sat::{Error, Record, Solver};

#[derive(clap::Args)]
#[group(id = "drawing")]
#[command(next_help_heading = "Pictures")]
pub struct Args {
    /// With --to svg, draw only the step with this number
    #[arg(long, value_name = "N", conflicts_with = "next")]
    step: Option<NonZeroUsize>,
    #[command(flatten)]
    pictures: PictureArgs,
}

impl Args {
    pub fn is_wanted(&self, to: Option<Target>) -> anyhow::Result<bool> {
        let is_wanted = self.pictures.wants_svg(to)?;
        ensure!(is_wanted || self.step.is_none(), "--step is for --to svg");
        Ok(is_wanted)
    }

    pub fn run(
        &self,
        solver: &Solver,
        input: Input,
        choice: &Choice,
    ) -> anyhow::Result<Conclusion> {
        let only = self.step.map(NonZeroUsize::get).or(choice.next.then_some(1));
        let fewer = if only.is_some() { "" } else { "; --next or --step N draws one step" };
        self.pictures.gallery(fewer)?.draw_each(input, |record, number, report, gallery| {
            let Err(error) = draw(solver, choice, record, number, only, report, gallery) else {
                return Ok(());
            };
            report.failure(record, &error.downcast::<Error>()?);
            Ok(())
        })
    }
}

fn draw(
    solver: &Solver,
    choice: &Choice,
    record: &Record,
    number: usize,
    only: Option<usize>,
    report: &mut Report,
    gallery: &mut Gallery,
) -> anyhow::Result<()> {
    let (mut explanation, mut taken) = (choice.start(solver, &record.puzzle)?, 0);
    let mut listed = choice.all.then(|| explanation.available()).transpose()?.map(Vec::into_iter);
    while only != Some(taken) {
        let (grid, candidates) = (explanation.grid().clone(), explanation.candidates().to_vec());
        let step = match &mut listed {
            Some(listed) => listed.next(),
            None => explanation.next().transpose()?,
        };
        let Some(step) = step else { break };
        taken += 1;
        if only.is_none_or(|only| only == taken) {
            let picture = Picture::new(&record.puzzle).step(&step, &grid, &candidates);
            gallery.add(Serial { record: number, part: Some(taken) }, &picture, report)?;
        }
    }
    match only {
        _ if taken == 0 => {
            report.note(
                record,
                choice.dead_end(&explanation).unwrap_or("the board is already solved".into()),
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
