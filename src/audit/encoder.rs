//! Audits a program that writes formulas, on each puzzle of a battery.

use super::givens::{GivensFault, RESTORED_LINE, StatedGivens};
use super::{Audit, Certainty, Report, Verdict, battery, check_side};
use crate::Error;
use crate::dimacs::{CnfFile, Origin, Scheme, VariableTable};
use crate::encoder::ExternalEncoder;
use crate::format::Form;
use crate::grid::{Grid, Shape};
use crate::prose::columns;
use crate::puzzle::Puzzle;
use std::fmt;

/// The findings of [`Audit::run_encoder`]. It prints as a short account of them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EncoderReport {
    /// One for each puzzle. The first is the empty grid, whose formula has just the rules.
    pub trials: Vec<Trial>,
    /// What the verdict takes on trust about the numbering, if that may surprise.
    pub caveat: Option<String>,
    /// What a strict solver would refuse its output for, on the first puzzle that has any such fault.
    pub warnings: Vec<String>,
}

/// The audit of an encoder's formula for one puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// What kind of puzzle it is, such as `17 givens`.
    pub name: &'static str,
    /// The givens that the encoder was handed.
    pub givens: Grid,
    /// The findings on its formula.
    pub report: Report,
    /// If the formula is wrong and does not state those givens, what has become of them.
    pub givens_fault: Option<String>,
}

struct Encoded {
    name: &'static str,
    puzzle: Puzzle,
    file: CnfFile,
}

impl Audit {
    /// Audits what a program writes for an empty grid, an easy puzzle, one with few givens, one with
    /// givens in the corners, one with no solution, and the audit's own puzzle if it has one.
    ///
    /// The grid is 9x9 unless another shape is set, and the time limit is for each formula. It is
    /// an error if the program fails on any puzzle, or if no numbering fits.
    pub fn run_encoder(&self, encoder: &ExternalEncoder) -> Result<EncoderReport, Error> {
        let mut encoder = encoder.clone();
        if let Some(scheme) = self.scheme {
            encoder = encoder.numbering(scheme);
        }
        if let Some(cancel) = &self.time.cancel {
            encoder = encoder.cancelled_by(cancel);
        }
        let mut all = self.encode_battery(&encoder)?;
        let legend = encoder.legend(&all[0].file, &all[0].puzzle)?;
        let tables = match legend.origin() {
            Origin::Comments => Vec::new(),
            Origin::Given => Vec::from_iter(legend.table.clone()),
            Origin::Inferred => {
                let readings =
                    all[0].file.readings(None, Some(&all[0].puzzle), &self.time.start())?;
                readings.into_iter().filter_map(|reading| reading.legend.table).collect()
            }
        };
        // The rules alone do not tell rows from columns, but the givens do.
        let table = tables.iter().min_by_key(|table| misfit(&all, table));
        let scheme = table.map(|table| table.scheme);
        let caveat = scheme.zip(tables.first()).filter(|(it, usual)| *it != usual.scheme);

        let mut warnings = all.iter().map(|it| it.file.warnings()).filter(|it| !it.is_empty());
        let warnings = warnings.next().unwrap_or_default().to_vec();
        let mut trials = Vec::new();
        // The empty grid goes last, since the others are compared with it.
        while let Some(encoded) = all.pop() {
            let mut trial = self.trial(encoded, all.first(), table)?;
            trial.report.origin = legend.origin();
            trials.insert(0, trial);
        }
        let caveat = caveat.map(|(scheme, usual)| transposition(scheme, usual.scheme));
        Ok(EncoderReport { trials, caveat, warnings })
    }

    fn encode_battery(&self, encoder: &ExternalEncoder) -> Result<Vec<Encoded>, Error> {
        check_side(self.shape)?;
        encoder.find()?;
        let empty = Grid::empty(self.shape.unwrap_or(Shape::CLASSIC));
        let own = self.puzzle.as_ref().map(|puzzle| self.with_rules(puzzle)).transpose()?;
        // It goes first, so that a puzzle which no line can hold is refused at once.
        let own = own.map(|puzzle| encode(encoder, "yours", puzzle)).transpose()?;
        let blank = match &own {
            Some(own) => own.puzzle.with_givens(empty),
            None => self.with_rules(&Puzzle::new(empty))?,
        };
        let puzzles = battery::puzzles(&blank, &self.time.start())?.into_iter();
        puzzles.map(|(name, puzzle)| encode(encoder, name, puzzle)).chain(own.map(Ok)).collect()
    }

    fn trial(
        &self,
        Encoded { name, puzzle, mut file }: Encoded,
        empty: Option<&Encoded>,
        table: Option<&VariableTable>,
    ) -> Result<Trial, Error> {
        let variables = file.listing.clauses.variables();
        let clauses = file.listing.clauses.len();
        let mut fault = None;
        if let Some((empty, table)) = empty.zip(table) {
            let stated = StatedGivens::new(&file, &empty.file, &puzzle, table);
            fault = stated.fault();
            stated.restore_substituted(&mut file);
        }
        let scheme = table.map(|table| table.scheme);
        let audit = Audit { scheme, time: self.time.clone(), ..Audit::new() };
        let mut report = Report { variables, clauses, ..audit.puzzle(puzzle.clone()).run(&file)? };
        if let Some(overreach) = report.overreach.as_mut().filter(|it| it.line == RESTORED_LINE) {
            overreach.line = 1;
            overreach.clause.insert_str(0, "since its variable is in no clause, ");
        }
        let givens_fault = fault
            .filter(|_| report.faults() > 0)
            .map(|(GivensFault::Explained(text) | GivensFault::Unexplained(text))| text);
        Ok(Trial { name, givens: puzzle.givens().clone(), report, givens_fault })
    }
}

fn encode(encoder: &ExternalEncoder, name: &'static str, puzzle: Puzzle) -> Result<Encoded, Error> {
    match encoder.encode(&puzzle) {
        Ok(file) => Ok(Encoded { name, puzzle, file }),
        Err(Error::Encoder(cause)) => Err(Error::Encoder(format!("{}, {cause}", on_puzzle(name)))),
        Err(error) => Err(error),
    }
}

/// The puzzles whose givens make no sense in a numbering, and then those with any fault in them.
fn misfit(all: &[Encoded], table: &VariableTable) -> (usize, usize) {
    let fault = |it: &Encoded| StatedGivens::new(&it.file, &all[0].file, &it.puzzle, table).fault();
    let faults = Vec::from_iter(all[1..].iter().filter_map(fault));
    let unexplained = faults.iter().filter(|it| matches!(it, GivensFault::Unexplained(_)));
    (unexplained.count(), faults.len())
}

fn transposition(found: Scheme, usual: Scheme) -> String {
    format!(
        "its givens fit the numbering {found}; if {usual} was meant, they are transposed, \
         and the audit must be told that numbering"
    )
}

fn on_puzzle(name: &str) -> String {
    format!("on the puzzle '{name}'")
}

impl Trial {
    /// What is wrong with the formula, in one sentence, if a fault was found.
    pub fn fault(&self) -> Option<String> {
        self.givens_fault.clone().or_else(|| self.report.fault())
    }
}

impl EncoderReport {
    /// The findings on the empty grid, which have the numbering and the families of clauses.
    pub fn rules(&self) -> &Report {
        &self.trials[0].report
    }

    /// The upshot over all the puzzles. `Right` is proved for those, and for no others.
    pub fn verdict(&self) -> Verdict {
        let reports = || self.trials.iter().map(|trial| &trial.report);
        let is_weak = reports().any(|it| it.allows_only_solutions == Certainty::Refuted);
        let is_strong = reports().any(|it| it.keeps_solutions == Certainty::Refuted);
        match (is_weak, is_strong) {
            (true, true) => Verdict::TooWeakAndTooStrong,
            (true, false) => Verdict::TooWeak,
            (false, true) => Verdict::TooStrong,
            _ if reports().all(Report::is_decided) => Verdict::Right,
            _ => Verdict::Unknown,
        }
    }

    /// What is wrong with its rules and with its givens, in one sentence, if a fault was found.
    pub fn fault(&self) -> Option<String> {
        let placed = |trial: &Trial| Some(format!("{}, {}", on_puzzle(trial.name), trial.fault()?));
        let of_givens = self.trials.iter().find(|it| it.givens_fault.is_some()).and_then(placed);
        match (self.rules().fault(), of_givens) {
            (Some(of_rules), Some(of_givens)) => Some(format!("{of_rules}; {of_givens}")),
            (of_rules, of_givens) => {
                of_rules.or(of_givens).or_else(|| self.trials.iter().find_map(placed))
            }
        }
    }
}

impl fmt::Display for EncoderReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.verdict())?;
        self.rules().write_description(f)?;
        if let Some(caveat) = &self.caveat {
            writeln!(f, "note: {caveat}")?;
        }
        let row = |trial: &Trial| {
            let verdict = trial.report.verdict().to_string();
            vec![trial.name.to_owned(), verdict, trial.fault().unwrap_or_default()]
        };
        write!(f, "\n{}", columns(&Vec::from_iter(self.trials.iter().map(row)), |_| false))?;
        let Some(trial) = self.trials.iter().find(|it| it.report.faults() > 0) else {
            return Ok(());
        };
        let line = Form::Line.write(&trial.givens);
        write!(f, "\nThe puzzle '{}' is {line}", trial.name)?;
        trial.report.write_evidence(f)
    }
}
