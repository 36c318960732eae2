//! `audit`: whether people's formulas and encoders mean Sudoku.

mod findings;
mod objects;
mod submission;

use crate::cli::exit::Exit;
use crate::cli::flags::{self, RuleArgs};
use crate::cli::forms::VerdictForm;
use crate::cli::input::{one_puzzle, raw};
use anyhow::bail;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;
use submission::Submission;
use sudoku_sat::audit::Audit;
use sudoku_sat::dimacs::Scheme;
use sudoku_sat::{ExternalEncoder, map_in_order};

const EXAMPLES: &str = "\
Examples:
  sudoku-sat audit my.cnf
  sudoku-sat audit --encoder 'python3 encode.py'
  sudoku-sat audit submissions --to csv > marks.csv
  sudoku-sat audit king.cnf --rules anti-king
  sudoku-sat audit killer.cnf --puzzle killer.json --numbering 81d+9r+c-90

It exits with 0 if the formula is proved right, 1 if it is too weak or too strong, 2 if it cannot be
read or no numbering fits it, and 3 if neither a proof nor a fault is found. Of several, 2 outranks
3, and 3 outranks 1.";

/// Tell whether a CNF or an encoder means Sudoku, and if not, where it goes wrong
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Formulas, with any auxiliary variables of their own, or folders of them [default: standard
    /// input]
    cnf: Vec<PathBuf>,
    /// Try this program on five puzzles. It reads one as a line, with . for blanks, and writes
    /// DIMACS. It is run without a shell, and {} stands for a file that holds the line. May be given
    /// several times
    #[arg(long, value_name = "COMMAND")]
    encoder: Vec<ExternalEncoder>,
    /// Hold it to this puzzle's givens and rules [default: its positive units are the givens]
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    puzzle: Option<PathBuf>,
    /// Go by the puzzle's typed rules alone, though some of it was not read
    #[arg(long, requires = "puzzle")]
    ignore_unread: bool,
    /// Give up on a formula, or on a run of an encoder, after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = flags::seconds)]
    timeout: Duration,
    /// The number of threads [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The form of the verdicts
    #[arg(long, value_name = "FORM", default_value = "text")]
    to: VerdictForm,
    /// dense, rcd, or a linear expression in r, c and d, each from 1, such as 81d+9r+c-90
    /// [default: worked out from the formula]
    #[arg(long, value_name = "HOW", allow_hyphen_values = true)]
    numbering: Option<Scheme>,
    /// The side of the grid [default: worked out from the formula, or 9 for an encoder]
    #[arg(long, value_name = "SIDE")]
    size: Option<usize>,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    pub fn run(mut self) -> anyhow::Result<Exit> {
        if self.cnf.is_empty() && self.encoder.is_empty() {
            self.cnf.push(raw::STDIN.into());
        }
        let audit = self.audit()?;
        let submissions = self.submissions();
        let is_table = self.to == VerdictForm::Csv || self.cnf.iter().any(|path| path.is_dir());
        if let [only] = &submissions[..]
            && !is_table
        {
            let mark = only.mark(&audit, self.timeout);
            let exit = mark.exit();
            return mark.print_alone(self.to).map(|()| exit);
        }
        let mut exit = Exit::Yes;
        let mut is_first = true;
        let mark = |submission: &Submission| submission.mark(&audit, self.timeout);
        map_in_order(flags::threads(self.jobs), submissions.iter(), mark, |mark| {
            mark.print_row(self.to, std::mem::take(&mut is_first));
            exit.raise(mark.exit());
        });
        Ok(exit)
    }

    fn submissions(&self) -> Vec<Submission> {
        let ready = |encoder| flags::ready_encoder(encoder, self.numbering, Some(self.timeout));
        let encoders = self.encoder.iter().map(ready).map(Submission::Encoder);
        self.cnf.iter().flat_map(|path| Submission::all_at(path)).chain(encoders).collect()
    }

    fn audit(&self) -> anyhow::Result<Audit> {
        let from_stdin = self.cnf.iter().filter(|path| raw::is_stdin(path)).count();
        if from_stdin > 1 {
            bail!("only one formula can come from standard input");
        }
        let mut audit = Audit::new().rules(self.rules.rules());
        if let Some(scheme) = self.numbering {
            audit = audit.numbering(scheme);
        }
        if let Some(shape) = flags::shape_if_chosen(self.size, self.rules.block)? {
            audit = audit.shape(shape);
        }
        let Some(path) = &self.puzzle else { return Ok(audit) };
        if raw::is_stdin(path) && from_stdin > 0 {
            bail!("the formula and the puzzle cannot both come from standard input");
        }
        Ok(audit.puzzle(one_puzzle(path, self.rules.block, self.ignore_unread)?))
    }
}
