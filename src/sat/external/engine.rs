//! One run of a solver program: write the formula, wait, and read and check the answer.

use super::ExternalSolver;
use super::child::ScratchFolder;
use super::complaint::{cause_of_death, last_words};
use super::statistics;
use crate::deadline::Deadline;
use crate::sat::{
    Answer, ClauseSink, Cnf, DimacsWriter, Engine, Lit, Resources, SatError, SearchCounts,
    assignment,
};
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::process::Stdio;

/// A large formula takes seconds to write, so the clock is looked at every few milliseconds.
const CLAUSES_BETWEEN_LOOKS: usize = 1 << 16;

/// Keeps the clauses, and runs the program afresh for each solve.
pub(super) struct ExternalEngine {
    solver: ExternalSolver,
    deadline: Deadline,
    formula: Cnf,
    effort: SearchCounts,
    resources: Resources,
    reason_unknown: Option<String>,
}

impl ClauseSink for ExternalEngine {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.formula.add_clause(clause);
    }
}

impl Engine for ExternalEngine {
    fn solve(&mut self, assumptions: &[Lit]) -> Result<Answer, SatError> {
        self.solver.find()?;
        self.reason_unknown = None;
        self.run(assumptions).map_err(|error| SatError(format!("solver {}: {error}", self.solver)))
    }

    fn reason_unknown(&self) -> Option<String> {
        self.reason_unknown.clone()
    }

    fn effort(&self) -> SearchCounts {
        self.effort
    }

    fn resources(&self) -> Option<Resources> {
        Some(self.resources)
    }
}

impl ExternalEngine {
    pub fn new(solver: &ExternalSolver, deadline: &Deadline) -> Self {
        ExternalEngine {
            solver: solver.clone(),
            deadline: deadline.clone(),
            formula: Cnf::default(),
            effort: SearchCounts::default(),
            resources: Resources::default(),
            reason_unknown: None,
        }
    }

    fn run(&mut self, assumptions: &[Lit]) -> io::Result<Answer> {
        let scratch = ScratchFolder::new()?;
        let [formula, result] = ["formula.cnf", "result"].map(|name| scratch.file(name));
        let stdout = scratch.stdout();
        let stderr = scratch.stderr();
        let clauses = || self.formula.clauses().chain(assumptions.chunks(1));
        let variables =
            assumptions.iter().map(|lit| lit.variable()).fold(self.formula.variables(), usize::max);
        let mut writer =
            DimacsWriter::new(File::create(&formula)?, "", variables, clauses().count() as u64);
        for (index, clause) in clauses().enumerate() {
            if index % CLAUSES_BETWEEN_LOOKS == 0 && self.deadline.has_passed() {
                return Ok(Answer::Unknown);
            }
            writer.add_clause(clause);
        }
        writer.finish()?;

        let (mut command, writes_result) = self.solver.command(&formula, &result);
        let Some(ending) = scratch.run(command.stdin(Stdio::null()), &self.deadline)? else {
            return Ok(Answer::Unknown);
        };
        let status = ending.status;

        // At a limit, glucose leaves its result file empty and prints its status.
        let has_result = writes_result && fs::metadata(&result).is_ok_and(|file| file.len() > 0);
        let output = if has_result { &result } else { &stdout };
        let answer = assignment::read(File::open(output)?, variables);
        let broken_clause = match &answer {
            Ok(Answer::Satisfiable(model)) => {
                clauses().position(|clause| !clause.iter().any(|&lit| model.satisfies(lit)))
            }
            _ => None,
        };
        let failure = |cause: String| io::Error::other(cause + &last_words(&stderr));
        // A right model speaks for itself. Nothing else that a killed program has left is believed.
        let is_proved = matches!(answer, Ok(Answer::Satisfiable(_))) && broken_clause.is_none();
        if let Some(cause_of_death) = cause_of_death(status).filter(|_| !is_proved) {
            return Err(failure(cause_of_death));
        } else if let Some(index) = broken_clause {
            let number = index + 1;
            return Err(io::Error::other(format!("its model is wrong: it breaks clause {number}")));
        }
        // Other exit codes vary too much between solvers to say anything, unless there is no answer.
        let answer =
            answer.map_err(|cause| failure(format!("no usable answer ({status}): {cause}")))?;
        if answer == Answer::Unknown {
            let last_words = last_words(&stderr);
            self.reason_unknown =
                Some(format!("solver {} answered that it does not know{last_words}", self.solver));
        }
        let reported = statistics::read(BufReader::new(File::open(&stdout)?));
        self.effort = reported.counts;
        self.resources = ending.usage.with_report(reported.resources);
        Ok(answer)
    }
}
