//! Whether someone's formula, or all that their encoder writes, means Sudoku.

use crate::encoder::Encoder;
use crate::errors::{bad_input, exception};
use crate::puzzle::Board;
use crate::waiting::{interruptibly, time_limit};
use pyo3::prelude::*;
use sudoku_sat::audit::{Audit, Report};
use sudoku_sat::dimacs::CnfFile;
use sudoku_sat::{Cancel, Grid, Shape};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct AuditOptions {
    puzzle: Option<Py<Board>>,
    /// An empty grid with the further rules.
    rules: Py<Board>,
    size: Option<usize>,
    numbering: Option<String>,
    timeout: Option<f64>,
}

#[derive(IntoPyObject)]
pub struct ReportFields {
    verdict: String,
    fault: Option<String>,
    size: usize,
    variables: usize,
    clauses: usize,
    numbering: Option<String>,
    families: Vec<String>,
    encoding: Option<String>,
    allowed: Option<Vec<Vec<Option<u32>>>>,
    forbidden: Option<Vec<Vec<Option<u32>>>>,
    lines: Vec<u64>,
    text: String,
}

impl AuditOptions {
    fn audit(&self, cancel: &Cancel) -> PyResult<Audit> {
        let rules = self.rules.get().puzzle().rules().variants().to_vec();
        let mut audit = Audit::new().rules(rules).cancelled_by(cancel);
        if let Some(side) = self.size {
            audit = audit.shape(Shape::for_side(side).map_err(bad_input)?);
        }
        if let Some(board) = &self.puzzle {
            audit = audit.puzzle(board.get().puzzle().clone());
        }
        if let Some(numbering) = &self.numbering {
            audit = audit.numbering(numbering.parse().map_err(bad_input)?);
        }
        if let Some(limit) = time_limit(self.timeout) {
            audit = audit.timeout(limit);
        }
        Ok(audit)
    }
}

impl ReportFields {
    fn of(report: &Report) -> ReportFields {
        let overreach = report.overreach.iter();
        let forbidding = overreach.flat_map(|it| [&[it.line][..], &it.other_lines].concat());
        let contradicting = report.contradiction.iter().flat_map(|it| &it.clauses);
        ReportFields {
            verdict: report.verdict().to_string(),
            fault: report.fault(),
            size: report.shape.side(),
            variables: report.variables,
            clauses: report.clauses,
            numbering: report.numbering.map(|scheme| scheme.to_string()),
            families: report.families_stated(),
            encoding: report.equals.clone(),
            allowed: report.weakness.as_ref().map(|it| &it.grid).map(Grid::json_rows),
            forbidden: report.overreach.as_ref().map(|it| &it.solution).map(Grid::json_rows),
            lines: forbidding.chain(contradicting.map(|blamed| blamed.line)).collect(),
            text: report.to_string(),
        }
    }
}

/// The findings, and the reader's warnings.
#[pyfunction]
pub fn audit(
    py: Python,
    dimacs: &[u8],
    options: AuditOptions,
) -> PyResult<(ReportFields, Vec<String>)> {
    interruptibly(py, |cancel| {
        let audit = options.audit(cancel)?;
        let file = CnfFile::read(dimacs).map_err(exception)?;
        let report = audit.run(&file).map_err(exception)?;
        Ok((ReportFields::of(&report), file.warnings().to_vec()))
    })?
}

#[derive(IntoPyObject)]
pub struct EncoderFindings {
    overall: ReportFields,
    /// Each with the name of its puzzle.
    trials: Vec<(&'static str, ReportFields)>,
    warnings: Vec<String>,
}

#[pyfunction]
pub fn audit_encoder(
    py: Python,
    encoder: Encoder,
    options: AuditOptions,
) -> PyResult<EncoderFindings> {
    interruptibly(py, |cancel| {
        let encoder = encoder.ready(options.timeout, cancel)?;
        let report = options.audit(cancel)?.run_encoder(&encoder).map_err(exception)?;
        let trials = report.trials.iter().map(|trial| {
            (trial.name, ReportFields { fault: trial.fault(), ..ReportFields::of(&trial.report) })
        });
        Ok(EncoderFindings {
            overall: ReportFields {
                verdict: report.verdict().to_string(),
                fault: report.fault(),
                text: report.to_string(),
                ..ReportFields::of(report.rules())
            },
            trials: trials.collect(),
            warnings: report.warnings.iter().chain(&report.caveat).cloned().collect(),
        })
    })?
}
