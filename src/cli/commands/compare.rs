//! `compare`: measures encodings and solvers on the same puzzles.

use crate::cli::batch::one_at_a_time;
use crate::cli::exit::Exit;
use crate::cli::flags::{self, PresolveFlag};
use crate::cli::input::{InputArgs, Source};
use crate::cli::system::{files, terminal};
use crate::prose::count;
use anyhow::Context;
use std::path::PathBuf;
use std::time::Duration;
use sudoku_sat::compare::{Experiment, cactus_plot, csv, rows_csv, table};
use sudoku_sat::{Backend, Encoding, Reduction, Solver};

const EXAMPLES: &str = "\
Examples:
  sudoku-sat compare                              every encoding, on a built-in sample
  sudoku-sat compare hard.txt --encodings extended,triads --solvers varisat,batsat,cadical
  sudoku-sat compare hard.txt --encodings extended,my.toml --seed 1 --to csv --plot cactus.svg
  sudoku-sat compare hard.txt --each > runs.csv

Sizes, the encoding time, conflicts and decisions are means for a puzzle.";

const NOT_SHUFFLED: &str = "a variant puzzle cannot be shuffled, so it is measured as it is";

#[derive(Clone, Copy, clap::ValueEnum)]
enum FigureForm {
    Table,
    Csv,
    Json,
}

/// Measure encodings and solvers against each other
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("files", |files| files.help("Files of puzzles, - for standard input, or a puzzle itself [default: a built-in sample]")))]
pub struct Args {
    /// Names or TOML files, separated by commas [default: every built-in one]
    #[arg(long, alias = "encoding", value_name = "NAMES", value_delimiter = ',')]
    encodings: Vec<String>,
    /// varisat, batsat, or commands of SAT solvers, separated by commas. The teaching solver is
    /// vsids, dlis, jeroslow-wang, mom or first, with dpll- in front for no learning
    #[arg(
        long,
        alias = "solver",
        value_name = "NAMES",
        value_delimiter = ',',
        default_value = "varisat"
    )]
    solvers: Vec<Backend>,
    /// Encode only what singles and locked candidates leave open
    #[arg(long, value_name = "WHEN", default_value = "off")]
    presolve: PresolveFlag,
    /// Count a run as a time-out after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = flags::seconds)]
    timeout: Duration,
    /// Shuffle each puzzle's lines and digits into an equivalent puzzle
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The form of the output
    #[arg(long, value_name = "FORM", default_value = "table")]
    to: FigureForm,
    /// Give a row for each puzzle and pair, in CSV or with --to json, in place of the figures
    #[arg(long)]
    each: bool,
    /// Also draw a cactus plot
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    input: InputArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        let mut experiment = self.experiment()?;
        let mut rng = self.seed.map(fastrand::Rng::with_seed);
        let input =
            self.input.open_or(Source::text("sample", include_str!("../../../puzzles/sample.txt")));
        if let Some(path) = &self.plot {
            files::check_output(path)?;
        }
        let mut failures = Vec::new();
        note_failures(&experiment, &mut failures);
        let summary = one_at_a_time(input, None, &mut |record, _, report| {
            if let Err(error) = Solver::new().timeout(self.timeout).settle_doubt(&record.puzzle) {
                report.failure(record, &error);
                return Ok(());
            }
            let mut puzzle = record.puzzle.clone().ignoring_unread();
            if let Some(rng) = &mut rng {
                match puzzle.permuted(rng.u64(..)) {
                    Some(permuted) => puzzle = permuted,
                    None => report.warn(record, NOT_SHUFFLED),
                }
            }
            experiment.measure(&puzzle).with_context(|| report.place(record))?;
            note_failures(&experiment, &mut failures);
            match self.to {
                _ if !self.each => {}
                FigureForm::Json => experiment.last_rows().iter().for_each(terminal::say_json),
                _ => terminal::print(rows_csv(&experiment.last_rows())),
            }
            Ok(())
        })?;
        let exit = if failures.is_empty() { summary.exit } else { Exit::BadInput };

        let figures = experiment.figures();
        let Some(first) = figures.first() else { return Ok(exit) };
        match self.to {
            _ if self.each => {}
            FigureForm::Table => {
                terminal::print(table(&figures));
                let presolve = match self.presolve {
                    PresolveFlag::On => "on",
                    PresolveFlag::Givens => "givens",
                    _ => "off",
                };
                terminal::note(format_args!(
                    "{}, presolve {presolve}",
                    count(first.puzzles, "puzzle")
                ));
            }
            FigureForm::Csv => terminal::print(csv(&figures)),
            FigureForm::Json => figures.iter().for_each(terminal::say_json),
        }
        if let Some(path) = &self.plot {
            files::write_bytes(path, cactus_plot(&figures).as_bytes())?;
        }
        Ok(exit)
    }

    fn experiment(&self) -> anyhow::Result<Experiment> {
        let mut encodings = Vec::new();
        for name in &self.encodings {
            encodings.push(flags::encoding(name)?);
        }
        if encodings.is_empty() {
            encodings.extend(Encoding::built_in().cloned());
        }
        terminal::clean_up_on_signal(|| {});
        let experiment = Experiment::new(encodings, self.solvers.clone())?;
        Ok(experiment
            .reduction(self.presolve.reduction().unwrap_or(Reduction::Off))
            .timeout(self.timeout))
    }
}

/// Says which solvers have dropped out, other than those `noted` already.
fn note_failures(experiment: &Experiment, noted: &mut Vec<String>) {
    for failure in experiment.failures().map(ToString::to_string) {
        if !noted.contains(&failure) {
            terminal::note(format_args!("{failure}; it is left out"));
            noted.push(failure);
        }
    }
}
