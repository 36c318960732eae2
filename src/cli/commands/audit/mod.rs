//! `audit`: whether someone's formula means Sudoku.

use crate::cli::exit::Exit;
use crate::cli::flags::{self, RuleArgs};
use crate::cli::input::{one_puzzle, raw};
use crate::cli::output::ValueRows;
use crate::cli::system::terminal;
use anyhow::{Context, bail};
use serde::Serialize;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use sudoku_sat::audit::{Audit, Certainty, Contradiction, Family, Report, Verdict};
use sudoku_sat::dimacs::{CnfFile, Origin, Scheme};
use sudoku_sat::{Error, Form};

const EXAMPLES: &str = "\
Examples:
  sudoku-sat audit my.cnf
  sudoku-sat audit king.cnf --rules anti-king
  sudoku-sat audit killer.cnf --puzzle killer.json --numbering 81d+9r+c-90

It exits with 0 if the formula is proved right, 1 if it is too weak or too strong, 2 if no numbering
fits it, and 3 if neither a proof nor a fault is found.";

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
    /// Go by the puzzle's typed rules alone, though some of it was not read
    #[arg(long, requires = "puzzle")]
    ignore_unread: bool,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = flags::seconds)]
    timeout: Duration,
    /// json for one object [default: sentences]
    #[arg(long, value_name = "FORM")]
    to: Option<Form>,
    /// dense, rcd, or a linear expression in r, c and d, each from 1, such as 81d+9r+c-90
    /// [default: worked out from the formula]
    #[arg(long, value_name = "HOW", allow_hyphen_values = true)]
    numbering: Option<Scheme>,
    /// The side of the grid [default: worked out from the formula]
    #[arg(long, value_name = "SIDE")]
    size: Option<usize>,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        let audit = self.audit()?;
        let start = Instant::now();
        let file = raw::read(&self.cnf, CnfFile::read)?;
        for warning in file.warnings() {
            terminal::note(format_args!("{}: warning: {warning}", raw::name(&self.cnf)));
        }
        let report = match audit.timeout(self.timeout.saturating_sub(start.elapsed())).run(&file) {
            Err(Error::GaveUp(_)) => return Ok(self.give_up()),
            result => result.with_context(|| raw::name(&self.cnf))?,
        };
        match self.to {
            Some(Form::Json) => terminal::say_json(&AuditObject::of(&report)),
            _ => terminal::print(report.to_string()),
        }
        Ok(match report.verdict() {
            Verdict::Right => Exit::Yes,
            Verdict::Unknown => Exit::GaveUp,
            _ => Exit::No,
        })
    }

    /// For when time ran out before there was anything to report.
    fn give_up(&self) -> Exit {
        let verdict = Verdict::Unknown.to_string();
        match self.to {
            Some(Form::Json) => {
                terminal::say_json(&AuditObject { verdict, ..AuditObject::default() });
            }
            _ => terminal::say(format!("{verdict}\n{}", Certainty::Undecided)),
        }
        Exit::GaveUp
    }

    fn audit(&self) -> anyhow::Result<Audit> {
        let mut audit = Audit::new().rules(self.rules.rules());
        if let Some(scheme) = self.numbering {
            audit = audit.numbering(scheme);
        }
        if let Some(shape) = flags::shape_if_chosen(self.size, self.rules.block)? {
            audit = audit.shape(shape);
        }
        let Some(path) = &self.puzzle else { return Ok(audit) };
        if raw::is_stdin(path) && raw::is_stdin(&self.cnf) {
            bail!("the formula and the puzzle cannot both come from standard input");
        }
        Ok(audit.puzzle(one_puzzle(path, self.rules.block, self.ignore_unread)?))
    }
}

#[derive(Default, Serialize)]
struct AuditObject<'a> {
    verdict: String,
    fault: Option<String>,
    size: Option<usize>,
    numbering: Option<String>,
    numbering_origin: Option<Origin>,
    families: &'a [Family],
    encoding: Option<&'a str>,
    models_are_solutions: CertaintyWord,
    solutions_are_models: CertaintyWord,
    allowed: Option<AllowedObject<'a>>,
    forbidden: Option<ForbiddenObject<'a>>,
    contradiction: Option<&'a Contradiction>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "lowercase")]
enum CertaintyWord {
    Proved,
    Sampled,
    Refuted,
    #[default]
    Unknown,
}

#[derive(Serialize)]
struct AllowedObject<'a> {
    grid: ValueRows,
    fault: &'a str,
}

#[derive(Serialize)]
struct ForbiddenObject<'a> {
    solution: ValueRows,
    line: u64,
    clause: &'a str,
    other_lines: &'a [u64],
}

impl<'a> AuditObject<'a> {
    fn of(report: &'a Report) -> Self {
        let answer = |certainty: Certainty| match certainty {
            Certainty::Proved => CertaintyWord::Proved,
            Certainty::Sampled(_) => CertaintyWord::Sampled,
            Certainty::Refuted => CertaintyWord::Refuted,
            _ => CertaintyWord::Unknown,
        };
        AuditObject {
            verdict: report.verdict().to_string(),
            fault: report.fault(),
            size: Some(report.shape.side()),
            numbering: report.numbering.map(|scheme| scheme.to_string()),
            numbering_origin: Some(report.origin),
            families: &report.families,
            encoding: report.equals.as_deref(),
            models_are_solutions: answer(report.allows_only_solutions),
            solutions_are_models: answer(report.keeps_solutions),
            allowed: report.weakness.as_ref().map(|weakness| AllowedObject {
                grid: weakness.grid.json_rows(),
                fault: &weakness.fault,
            }),
            forbidden: report.overreach.as_ref().map(|overreach| ForbiddenObject {
                solution: overreach.solution.json_rows(),
                line: overreach.line,
                clause: &overreach.clause,
                other_lines: &overreach.other_lines,
            }),
            contradiction: report.contradiction.as_ref(),
        }
    }
}
