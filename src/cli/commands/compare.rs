//! `compare`: measures encodings and solvers on the same puzzles.

use crate::cli::batch::in_turn;
use crate::cli::input::{InputArgs, Source};
use crate::cli::options::{self, Switch};
use crate::cli::{Status, files, terminal};
use crate::prose::count;
use anyhow::Context;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;
use sudoku_sat::compare::{Experiment, cactus_plot, csv, rows_csv, table};
use sudoku_sat::{Backend, Encoding, Reduction};

const EXAMPLES: &str = "\
Examples:
  sudoku-sat compare                              every encoding, on a built-in sample
  sudoku-sat compare hard.txt --encodings extended,triads --solvers varisat,batsat,cadical
  sudoku-sat compare hard.txt --encodings extended,my.toml --seed 1 --to csv --plot cactus.svg
  sudoku-sat compare hard.txt --each > runs.csv

Sizes, the encoding time, conflicts and decisions are means for a puzzle.";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Layout {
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
    /// varisat, batsat, or commands of SAT solvers, separated by commas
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
    presolve: Switch,
    /// Count a run as a time-out after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = options::seconds)]
    timeout: Duration,
    /// Shuffle each puzzle's lines and digits into an equivalent puzzle
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The form of the output
    #[arg(long, value_name = "FORM", default_value = "table")]
    to: Layout,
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
    pub fn run(self) -> anyhow::Result<Status> {
        let mut experiment = self.experiment()?;
        let mut rng = self.seed.map(fastrand::Rng::with_seed);
        let input =
            self.input.open_or(Source::text("sample", include_str!("../../../puzzles/sample.txt")));
        if let Some(path) = &self.plot {
            files::check_output(path)?;
        }
        let mut told = Vec::new();
        tell_failures(&experiment, &mut told);
        let mut status = in_turn(input, None, |record, _, report| {
            let permuted = rng.as_mut().map(|rng| record.puzzle.permuted(rng.u64(..)));
            if permuted == Some(None) {
                report.warn(
                    record,
                    "a variant puzzle cannot be shuffled, so it is measured as it is",
                );
            }
            let measured =
                experiment.measure(permuted.flatten().as_ref().unwrap_or(&record.puzzle));
            measured.with_context(|| report.place(record))?;
            tell_failures(&experiment, &mut told);
            match (self.each, self.to) {
                (false, _) => {}
                (true, Layout::Json) => print_objects(&experiment.last_rows()),
                (true, _) => terminal::print(rows_csv(&experiment.last_rows())),
            }
            Ok(())
        })?
        .status;
        if !told.is_empty() {
            status.raise(Status::BadInput);
        }

        let figures = experiment.figures();
        let Some(first) = figures.first() else { return Ok(status) };
        match self.to {
            _ if self.each => {}
            Layout::Table => {
                terminal::print(table(&figures));
                let presolve = match self.presolve {
                    Switch::On => "on",
                    Switch::Givens => "givens",
                    _ => "off",
                };
                terminal::note(format_args!(
                    "{}, presolve {presolve}",
                    count(first.puzzles, "puzzle")
                ));
            }
            Layout::Csv => terminal::print(csv(&figures)),
            Layout::Json => print_objects(&figures),
        }
        if let Some(path) = &self.plot {
            files::write(path, |file| Ok(file.write_all(cactus_plot(&figures).as_bytes())?))?;
        }
        Ok(status)
    }

    fn experiment(&self) -> anyhow::Result<Experiment> {
        let encodings = match self.encodings.is_empty() {
            true => Encoding::built_in().cloned().collect(),
            false => self
                .encodings
                .iter()
                .map(|name| options::encoding(name))
                .collect::<Result<_, _>>()?,
        };
        terminal::clean_up_on_signal(|| {});
        let experiment = Experiment::new(encodings, self.solvers.clone())?;
        Ok(experiment
            .reduction(self.presolve.reduction().unwrap_or(Reduction::Off))
            .timeout(self.timeout))
    }
}

fn print_objects(all: &[impl serde::Serialize]) {
    for object in all {
        terminal::say(serde_json::to_string(object).expect("the keys are strings"));
    }
}

/// Says which solvers have dropped out, other than those that it has `told` of.
fn tell_failures(experiment: &Experiment, told: &mut Vec<String>) {
    for failure in experiment.failures().map(ToString::to_string) {
        if !told.contains(&failure) {
            terminal::note(format_args!("{failure}; it is left out"));
            told.push(failure);
        }
    }
}
