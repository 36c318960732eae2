//! `generate`: new puzzles with one solution.

use crate::cli::options::{LimitArgs, RuleArgs, chosen_shape};
use crate::cli::printer::Printer;
use crate::cli::report::Report;
use crate::cli::{Status, terminal};
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use sudoku_sat::map_in_order;
use sudoku_sat::{Error, Form, Generator, Grade, Grid, Puzzle, Record, Rules, Symmetry, Syntax};

const EXAMPLES: &str = "\
Examples:
  sudoku-sat generate --to grid
  sudoku-sat generate --count 1000 --seed 7 --symmetry rotational --difficulty hard
  sudoku-sat generate --size 6 --rules diagonal --to json";

/// Classic puzzles are made this many at a time, to fill the vector lanes.
const CLASSIC_IN_CHUNK: u64 = 256;

/// Make puzzles that have exactly one solution
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many puzzles to make
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same puzzles [default: a random one, which is reported]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The side of the grid [default: 9]
    #[arg(long, value_name = "SIDE")]
    size: Option<usize>,
    /// How the givens are placed
    #[arg(long, default_value = "none")]
    symmetry: Symmetry,
    /// The grade that `explain` gives the puzzles [default: any]
    #[arg(long, value_name = "GRADE")]
    difficulty: Option<Grade>,
    /// The form of the output
    #[arg(long, value_name = "FORM", default_value = "line")]
    to: Form,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let rules =
            Rules::new(chosen_shape(self.size, self.rules.block)?).and(self.rules.rules())?;
        let blank = Puzzle::new(Grid::empty(rules.shape())).with_rules(rules.clone())?;
        if let Some(caveat) = super::show::caveat(self.to, &blank) {
            terminal::note(format_args!("warning: {caveat}"));
        }
        let seed = self.seed.unwrap_or_else(|| {
            let seed = RandomState::new().hash_one(()) >> 32;
            terminal::note(format_args!("using --seed {seed}"));
            seed
        });
        let mut generator = Generator::new(rules, seed).symmetry(self.symmetry);
        if let Some(grade) = self.difficulty {
            generator = generator.grade(grade);
        }
        if let Some(timeout) = self.limits.timeout {
            generator = generator.timeout(timeout);
        }

        let is_timed = self.limits.timeout.is_some();
        let in_chunk = match (blank.is_classic() && !is_timed, self.difficulty) {
            (true, None) => CLASSIC_IN_CHUNK,
            (true, Some(_)) => CLASSIC_IN_CHUNK / 8,
            (false, _) => 1,
        };
        let has_failed = AtomicBool::new(false);
        let starts =
            (0..self.count).step_by(in_chunk as usize).take_while(|_| !has_failed.load(Relaxed));
        let (printer, mut failure) = (Printer::new(Some(self.count)), None);
        let make = |start: u64| {
            (start, generator.generate(start..start.saturating_add(in_chunk).min(self.count)))
        };
        map_in_order(self.limits.jobs.threads(), starts, make, |(start, made)| {
            let (mut report, length) = (Report::new("".into(), Some(self.to)), made.len());
            let record = |puzzle| Record::new(puzzle, 0, Syntax::Line);
            for (number, made) in (start + 1..).zip(made) {
                match made {
                    _ if failure.is_some() => break,
                    Ok((puzzle, grid)) => report.puzzle(&record(puzzle), self.to, Some(&grid)),
                    Err(error @ Error::GaveUp(_)) if is_timed => {
                        report.source = format!("puzzle {number}").into();
                        report.failure(&record(blank.clone()), &error);
                    }
                    Err(error) => failure = Some(error),
                }
            }
            has_failed.store(failure.is_some(), Relaxed);
            printer.print(report, length as u64, length);
        });
        let status = printer.finish().status;
        match failure {
            Some(Error::NoSolution) => {
                terminal::note(format_args!("no {} grid keeps these rules", blank.shape()));
                Ok(Status::No)
            }
            Some(error) => Err(error.into()),
            None => Ok(status),
        }
    }
}
