//! What is found about one submission, and how it is printed.

use super::objects::{AuditObject, EncoderObject, Row};
use crate::cli::exit::Exit;
use crate::cli::forms::VerdictForm;
use crate::cli::reasons;
use crate::cli::system::terminal;
use crate::prose::printable;
use sudoku_sat::Error;
use sudoku_sat::audit::{Certainty, EncoderReport, Report, Verdict};

pub struct Mark {
    /// The path of the formula, or the command of the encoder.
    pub name: String,
    pub findings: Findings,
    pub warnings: Vec<String>,
}

pub enum Findings {
    Formula(Box<Report>),
    Encoder(EncoderReport),
    /// Time ran out before there was anything to report.
    OutOfTime,
    Invalid(anyhow::Error),
}

impl Mark {
    fn verdict(&self) -> Option<Verdict> {
        match &self.findings {
            Findings::Formula(report) => Some(report.verdict()),
            Findings::Encoder(report) => Some(report.verdict()),
            Findings::OutOfTime => Some(Verdict::Unknown),
            Findings::Invalid(_) => None,
        }
    }

    fn word(&self) -> String {
        self.verdict().map_or("invalid".into(), |verdict| verdict.to_string())
    }

    fn fault(&self) -> Option<String> {
        match &self.findings {
            Findings::Formula(report) => report.fault(),
            Findings::Encoder(report) => report.fault(),
            Findings::OutOfTime => None,
            Findings::Invalid(error) => Some(reasons::with_advice(error)),
        }
    }

    pub fn exit(&self) -> Exit {
        match (self.verdict(), &self.findings) {
            (_, Findings::Invalid(error)) => Exit::of_any_error(error),
            (Some(Verdict::Right), _) => Exit::Yes,
            (Some(Verdict::Unknown), _) => Exit::GaveUp,
            _ => Exit::No,
        }
    }

    /// For the one submission of a run: the whole account, or an error.
    pub fn print_alone(self, form: VerdictForm) -> anyhow::Result<()> {
        self.print_warnings();
        match (form, self.findings) {
            (_, Findings::Invalid(error))
                if matches!(error.downcast_ref(), Some(Error::Encoder(_))) =>
            {
                return Err(error);
            }
            (_, Findings::Invalid(error)) => return Err(error.context(self.name)),
            (VerdictForm::Json, findings) => Mark { findings, ..self }.print_json(),
            (_, Findings::Formula(report)) => terminal::print(report.to_string()),
            (_, Findings::Encoder(report)) => terminal::print(report.to_string()),
            (_, Findings::OutOfTime) => {
                terminal::say(format!("{}\n{}", Verdict::Unknown, Certainty::Undecided));
            }
        }
        Ok(())
    }

    /// For one of several, or for a table: one line, whatever was found.
    pub fn print_row(&self, form: VerdictForm, is_first: bool) {
        self.print_warnings();
        let report = match &self.findings {
            Findings::Formula(report) => Some(&**report),
            Findings::Encoder(report) => {
                report.caveat.iter().for_each(|caveat| self.warn(caveat));
                Some(report.rules())
            }
            _ => None,
        };
        match form {
            VerdictForm::Json => self.print_json(),
            VerdictForm::Csv => {
                terminal::print(
                    Row::new(&self.name, self.word(), self.fault(), report).csv(is_first),
                );
            }
            VerdictForm::Text => {
                let fault = self.fault().map(|fault| format!(": {fault}")).unwrap_or_default();
                terminal::say(printable(format!("{}: {}{fault}", self.name, self.word())));
            }
        }
    }

    fn print_json(&self) {
        let object = match &self.findings {
            Findings::Encoder(report) => {
                return terminal::say_json(&EncoderObject::of(&self.name, report));
            }
            Findings::Formula(report) => AuditObject::of(report),
            _ => AuditObject::bare(self.word(), self.fault()),
        };
        terminal::say_json(&object.for_file(&self.name));
    }

    fn print_warnings(&self) {
        self.warnings.iter().for_each(|warning| self.warn(warning));
    }

    fn warn(&self, warning: &str) {
        terminal::note(printable(format!("{}: warning: {warning}", self.name)));
    }
}
