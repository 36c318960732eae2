//! `compare`: measures encodings and solvers on the same puzzles.

use crate::cli::batch::one_at_a_time;
use crate::cli::exit::Exit;
use crate::cli::flags::{self, PresolveFlag};
use crate::cli::input::{InputArgs, Source};
use crate::cli::system::{files, terminal};
use crate::prose::count;
use anyhow::{Context, ensure};
use std::path::PathBuf;
use std::time::Duration;
use sudoku_sat::compare::{Experiment, cactus_plot, csv, latex, markdown, rows_csv, table};
use sudoku_sat::dimacs::Scheme;
use sudoku_sat::{Backend, Encoding, ExternalEncoder, Reduction, Solver};

const EXAMPLES: &str = "\
Examples:
  sudoku-sat compare                              every encoding, on a built-in sample
  sudoku-sat compare hard.txt --encodings extended,triads --solvers varisat,batsat,cadical
  sudoku-sat compare hard.txt --encodings extended,my.toml --seed 1 --to csv --plot cactus.svg
  sudoku-sat compare hard.txt --encoder 'python3 mine.py' --solvers minisat --to latex
  sudoku-sat compare hard.txt --presolve off,givens --each > runs.csv

A figure is a mean for a puzzle, unless its heading says otherwise.";

const NOT_SHUFFLED: &str = "a variant puzzle cannot be shuffled, so it is measured as it is";

#[derive(Clone, Copy, clap::ValueEnum)]
enum FigureForm {
    Table,
    Csv,
    Json,
    Markdown,
    Latex,
}

/// Measure encodings and solvers against each other
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("files", |files| files.help("Files of puzzles, - for standard input, or a puzzle itself [default: a built-in sample]")))]
pub struct Args {
    /// Names or TOML files, separated by commas [default: every built-in one]
    #[arg(long, alias = "encoding", value_name = "NAMES", value_delimiter = ',')]
    encodings: Vec<String>,
    /// Also measure a program that reads a puzzle as a line, with . for blanks, and writes DIMACS.
    /// It is run without a shell, and {} stands for a file that holds the line. Repeat it for more
    #[arg(long, value_name = "COMMAND")]
    encoder: Vec<ExternalEncoder>,
    /// The encoders' numbering, once for all or once for each: dense, rcd, or a linear expression
    /// in r, c and d, each from 1, such as 81d+9r+c-90 [default: worked out from the formula]
    #[arg(long, value_name = "HOW", allow_hyphen_values = true, requires = "encoder")]
    numbering: Vec<Scheme>,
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
    /// How much to settle before encoding. Several, separated by commas, get a row each
    #[arg(long, value_name = "WHEN", value_delimiter = ',', default_value = "off")]
    presolve: Vec<PresolveFlag>,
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
        let is_for_pasting = matches!(self.to, FigureForm::Markdown | FigureForm::Latex);
        ensure!(
            !(self.each && is_for_pasting),
            "--each gives CSV or JSON; only the summary is for pasting"
        );
        let mut experiment = self.experiment()?;
        let mut rng = self.seed.map(fastrand::Rng::with_seed);
        let input =
            self.input.open_or(Source::text("sample", include_str!("../../../puzzles/sample.txt")));
        if let Some(path) = &self.plot {
            files::check_output(path)?;
        }
        let mut noted = Vec::new();
        note_troubles(&experiment, &mut noted);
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
            note_troubles(&experiment, &mut noted);
            match self.to {
                _ if !self.each => {}
                FigureForm::Json => experiment.last_rows().iter().for_each(terminal::say_json),
                _ => terminal::print(rows_csv(&experiment.last_rows())),
            }
            Ok(())
        })?;
        let exit =
            if experiment.failures().next().is_none() { summary.exit } else { Exit::BadInput };

        let figures = experiment.figures();
        let Some(first) = figures.first() else { return Ok(exit) };
        match self.to {
            _ if self.each => {}
            FigureForm::Table => {
                terminal::print(table(&figures));
                let puzzles = count(first.puzzles, "puzzle");
                if figures.iter().all(|pair| pair.presolve == first.presolve) {
                    terminal::note(format_args!("{puzzles}, presolve {}", first.presolve));
                } else {
                    terminal::note(puzzles);
                }
            }
            FigureForm::Markdown => terminal::print(markdown(&figures)),
            FigureForm::Latex => terminal::print(latex(&figures)),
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
        let reductions =
            self.presolve.iter().map(|flag| flag.reduction().unwrap_or(Reduction::Off));
        Ok(Experiment::new(encodings, self.solvers.clone())?
            .reductions(reductions.collect())
            .encoders(self.encoders()?)
            .timeout(self.timeout))
    }

    fn encoders(&self) -> anyhow::Result<Vec<ExternalEncoder>> {
        ensure!(
            self.numbering.len() <= 1 || self.numbering.len() == self.encoder.len(),
            "give --numbering once for all the encoders, or once for each"
        );
        let mut numberings = self.numbering.iter().copied().cycle();
        let ready = |encoder| flags::ready_encoder(encoder, numberings.next(), Some(self.timeout));
        Ok(self.encoder.iter().map(ready).collect())
    }
}

/// Says what has dropped out or is amiss, other than what is `noted` already.
fn note_troubles(experiment: &Experiment, noted: &mut Vec<String>) {
    let failures = experiment.failures().map(|failure| format!("{failure}; it is left out"));
    let warnings = experiment.warnings().map(|warning| format!("warning: {warning}"));
    for trouble in warnings.chain(failures) {
        if !noted.contains(&trouble) {
            terminal::note(&trouble);
            noted.push(trouble);
        }
    }
}
