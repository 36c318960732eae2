//! Runs the user's encoder on each puzzle of a batch, and says once what is wrong with it.

use crate::cli::flags::{EncoderArgs, SolverArgs};
use crate::cli::output::Report;
use anyhow::ensure;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use sudoku_sat::{Error, ExternalEncoder, ForeignFormula, Record};

pub struct OwnEncoder {
    encoder: ExternalEncoder,
    /// Whether it wrote a formula for the first puzzle that it was given. If not, it is taken to be
    /// broken, and no more are tried.
    works: OnceLock<bool>,
    has_told_of_skipping: AtomicBool,
    has_warned: AtomicBool,
}

impl OwnEncoder {
    /// The one that the flags name, if they name any.
    pub fn chosen(flags: &EncoderArgs, solving: &SolverArgs) -> anyhow::Result<Option<OwnEncoder>> {
        let Some(encoder) = flags.encoder(solving.timeout())? else { return Ok(None) };
        ensure!(solving.reads_clauses(), "--encoder needs a SAT solver, such as --solver varisat");
        Ok(Some(OwnEncoder {
            encoder,
            works: OnceLock::new(),
            has_told_of_skipping: AtomicBool::new(false),
            has_warned: AtomicBool::new(false),
        }))
    }

    /// The formula of a record's puzzle. If there is none, that has been reported.
    pub fn formula(&self, record: &Record, report: &mut Report) -> Option<ForeignFormula> {
        if self.works.get().is_none() {
            report.wait_for_turn();
        }
        if self.works.get() == Some(&false) {
            if !self.has_told_of_skipping.swap(true, Ordering::Relaxed) {
                report.note(record, "the encoder failed on its first puzzle, so no more are tried");
            }
            return None;
        }
        match self.encoder.formula(&record.puzzle) {
            Ok(formula) => {
                let warnings = formula.warnings();
                if !warnings.is_empty() && !self.has_warned.swap(true, Ordering::Relaxed) {
                    for warning in warnings {
                        report.warn(record, format_args!("encoder {}: {warning}", self.encoder));
                    }
                }
                self.works.get_or_init(|| true);
                Some(formula)
            }
            Err(error) => {
                if matches!(error, Error::Encoder(_)) {
                    self.works.get_or_init(|| false);
                }
                report.failure(record, &error);
                None
            }
        }
    }
}
