//! `audit`: whether someone's formula means Sudoku.

use super::decode::read;
use crate::cli::input::Source;
use crate::cli::options::{self, NumberingArgs};
use crate::cli::{Status, terminal};
use anyhow::bail;
use serde_json::{Value, json};
use std::path::PathBuf;
use std::time::Duration;
use sudoku_sat::audit::{Audit, Certainty, Report, Verdict};
use sudoku_sat::dimacs::CnfFile;
use sudoku_sat::{Form, Grid, ReadOptions};

const EXAMPLES: &str = "\
Examples:
  sudoku-sat audit my.cnf
  sudoku-sat audit rules.cnf --numbering rcd
  sudoku-sat audit killer.cnf --puzzle killer.json --numbering 81d+9r+c-90

It exits with 0 if the formula is right, 1 if it is too weak or too strong, and 3 if time runs out.";

/// Tell whether a CNF means Sudoku, and if not, where it goes wrong
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The formula, with any auxiliary variables of its own
    #[arg(default_value = "-")]
    cnf: PathBuf,
    /// Hold it to this puzzle's givens and rules [default: its positive units are the givens]
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    puzzle: Option<PathBuf>,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = options::seconds)]
    timeout: Duration,
    /// json for one object [default: sentences]
    #[arg(long, value_name = "FORM")]
    to: Option<Form>,
    #[command(flatten)]
    numbering: NumberingArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let audit = self.audit()?;
        let file = read(&self.cnf, CnfFile::read)?;
        for warning in file.warnings() {
            terminal::note(format_args!("{}: warning: {warning}", super::decode::name(&self.cnf)));
        }
        let report = audit.run(&file)?;
        match self.to {
            Some(Form::Json) => terminal::say(as_json(&report)),
            _ => terminal::print(report.to_string()),
        }
        Ok(match report.verdict() {
            Verdict::Right => Status::Yes,
            Verdict::Unknown => Status::GaveUp,
            _ => Status::No,
        })
    }

    fn audit(&self) -> anyhow::Result<Audit> {
        let mut audit = Audit::new().timeout(self.timeout);
        if let Some(scheme) = self.numbering.numbering {
            audit = audit.numbering(scheme);
        }
        let shape = self.numbering.shape()?;
        let Some(path) = &self.puzzle else {
            return Ok(if let Some(shape) = shape { audit.shape(shape) } else { audit });
        };
        if path.as_os_str() == "-" && *path == self.cnf {
            bail!("the formula and the puzzle cannot both come from standard input");
        }
        let (source, mut options) = (Source::named(path), ReadOptions::default());
        options.shape = shape;
        let (record, has_more) = source.first_puzzle(options)?;
        if has_more {
            bail!("--puzzle takes one puzzle, but {} holds more", source.name);
        }
        for warning in &record.warnings {
            terminal::note(format_args!("{}: warning: {warning}", source.name));
        }
        Ok(audit.puzzle(record.puzzle))
    }
}

fn as_json(report: &Report) -> Value {
    let rows = |grid: &Grid| json!(Vec::from_iter(grid.rows()));
    let word = |certainty: Certainty| match certainty {
        Certainty::Proved => "proved",
        Certainty::Sampled(_) => "sampled",
        Certainty::Refuted => "refuted",
        _ => "unknown",
    };
    json!({
        "verdict": report.verdict().to_string(),
        "families": report.families,
        "encoding": report.equals,
        "models_are_solutions": word(report.allows_only_solutions),
        "solutions_are_models": word(report.keeps_solutions),
        "allowed": report.weakness.as_ref().map(|weakness| json!({ "grid": rows(&weakness.grid), "fault": weakness.fault })),
        "forbidden": report.overreach.as_ref().map(|overreach| json!({
            "solution": rows(&overreach.solution),
            "line": overreach.line,
            "clause": overreach.clause,
            "other_lines": overreach.other_lines,
        })),
    })
}
