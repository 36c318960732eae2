//! The findings as JSON objects, and as rows of a table.

use crate::cli::output::ValueRows;
use crate::prose::cell_text;
use serde::Serialize;
use sudoku_sat::audit::{Certainty, Contradiction, EncoderReport, Family, Report, Trial};
use sudoku_sat::dimacs::Origin;

#[derive(Default, Serialize)]
pub struct AuditObject<'a> {
    /// The path of the formula, or the command of the encoder.
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    verdict: String,
    fault: Option<String>,
    size: Option<usize>,
    variables: Option<usize>,
    clauses: Option<usize>,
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
    /// For what has no report.
    pub fn bare(verdict: String, fault: Option<String>) -> Self {
        AuditObject { verdict, fault, ..AuditObject::default() }
    }

    pub fn of(report: &'a Report) -> Self {
        let answer = |certainty: Certainty| match certainty {
            Certainty::Proved => CertaintyWord::Proved,
            Certainty::Sampled(_) => CertaintyWord::Sampled,
            Certainty::Refuted => CertaintyWord::Refuted,
            _ => CertaintyWord::Unknown,
        };
        AuditObject {
            file: None,
            verdict: report.verdict().to_string(),
            fault: report.fault(),
            size: Some(report.shape.side()),
            variables: Some(report.variables),
            clauses: Some(report.clauses),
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

    pub fn for_file(self, name: &'a str) -> Self {
        AuditObject { file: Some(name), ..self }
    }
}

#[derive(Serialize)]
pub struct EncoderObject<'a> {
    file: &'a str,
    verdict: String,
    fault: Option<String>,
    numbering: Option<String>,
    caveat: Option<&'a str>,
    puzzles: Vec<TrialObject<'a>>,
}

#[derive(Serialize)]
struct TrialObject<'a> {
    name: &'a str,
    puzzle: ValueRows,
    #[serde(flatten)]
    findings: AuditObject<'a>,
}

impl<'a> EncoderObject<'a> {
    pub fn of(command: &'a str, report: &'a EncoderReport) -> Self {
        let trial = |trial: &'a Trial| TrialObject {
            name: trial.name,
            puzzle: trial.givens.json_rows(),
            findings: AuditObject { fault: trial.fault(), ..AuditObject::of(&trial.report) },
        };
        EncoderObject {
            file: command,
            verdict: report.verdict().to_string(),
            fault: report.fault(),
            numbering: report.rules().numbering.map(|scheme| scheme.to_string()),
            caveat: report.caveat.as_deref(),
            puzzles: report.trials.iter().map(trial).collect(),
        }
    }
}

#[derive(Serialize)]
pub struct Row {
    file: String,
    verdict: String,
    numbering: Option<String>,
    families: Option<String>,
    encoding: Option<String>,
    size: Option<usize>,
    variables: Option<usize>,
    clauses: Option<usize>,
    fault: Option<String>,
}

impl Row {
    pub fn new(name: &str, verdict: String, fault: Option<String>, report: Option<&Report>) -> Row {
        Row {
            file: cell_text(name),
            verdict,
            numbering: report.and_then(|it| it.numbering).map(|it| cell_text(&it.to_string())),
            families: report.map(|it| it.families_stated().join("; ")),
            encoding: report.and_then(|it| it.equals.clone()),
            size: report.map(|it| it.shape.side()),
            variables: report.map(|it| it.variables),
            clauses: report.map(|it| it.clauses),
            fault: fault.as_deref().map(cell_text),
        }
    }

    pub fn csv(&self, has_header: bool) -> Vec<u8> {
        let mut writer = csv::WriterBuilder::new().has_headers(has_header).from_writer(Vec::new());
        writer.serialize(self).expect("a row is flat");
        writer.into_inner().expect("memory can be written to")
    }
}
