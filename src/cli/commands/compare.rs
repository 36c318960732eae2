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
use sudoku_sat::compare::{Experiment, cactus_plot, csv, table};
use sudoku_sat::{Backend, Encoding};

const EXAMPLES: &str = "\
Examples:
  sudoku-sat compare                              every encoding, on a built-in sample
  sudoku-sat compare hard.txt --encodings extended,triads --solvers varisat,batsat,cadical
  sudoku-sat compare hard.txt --encodings extended,my.toml --seed 1 --to csv --plot cactus.svg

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
        let status = in_turn(input, None, |record, _, report| {
            let permuted = rng.as_mut().map(|rng| record.puzzle.permuted(rng.u64(..)));
            if permuted == Some(None) {
                report.warn(
                    record,
                    "a variant puzzle cannot be shuffled, so it is measured as it is",
                );
            }
            let measured =
                experiment.measure(permuted.flatten().as_ref().unwrap_or(&record.puzzle));
            measured.with_context(|| report.place(record))
        })?
        .status;

        let figures = experiment.figures();
        let Some(first) = figures.first() else { return Ok(status) };
        match self.to {
            Layout::Table => {
                terminal::print(table(&figures));
                let presolve = if self.presolve == Switch::On { "on" } else { "off" };
                terminal::note(format_args!(
                    "{}, presolve {presolve}",
                    count(first.puzzles, "puzzle")
                ));
            }
            Layout::Csv => terminal::print(csv(&figures)),
            Layout::Json => {
                for pair in &figures {
                    terminal::say(serde_json::to_string(pair)?);
                }
            }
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
        let experiment = Experiment::new(encodings, self.solvers.clone())?;
        self.solvers.iter().try_for_each(options::prepare)?;
        Ok(experiment.presolve(self.presolve == Switch::On).timeout(self.timeout))
    }
}
