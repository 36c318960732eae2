//! One run of a solver program: write the formula, wait, and read and check the answer.

use super::ExternalSolver;
use super::child::ScratchFolder;
use crate::deadline::Deadline;
use crate::sat::{
    Answer, ClauseSink, Cnf, DimacsWriter, Engine, Lit, SatError, SearchCounts, assignment,
};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::process::{ExitStatus, Stdio};

/// Room for the largest model and a long log, but not for a program that prints for ever.
const MAX_OUTPUT_BYTES: u64 = 512 << 20;
/// A large formula takes seconds to write, so the clock is looked at every few milliseconds.
const CLAUSES_BETWEEN_LOOKS: usize = 1 << 16;

/// Keeps the clauses, and runs the program afresh for each solve.
pub(super) struct ExternalEngine {
    solver: ExternalSolver,
    deadline: Deadline,
    formula: Cnf,
    effort: SearchCounts,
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
}

impl ExternalEngine {
    pub fn new(solver: &ExternalSolver, deadline: &Deadline) -> Self {
        ExternalEngine {
            solver: solver.clone(),
            deadline: deadline.clone(),
            formula: Cnf::default(),
            effort: SearchCounts::default(),
            reason_unknown: None,
        }
    }

    fn run(&mut self, assumptions: &[Lit]) -> io::Result<Answer> {
        let scratch = ScratchFolder::new()?;
        let [formula, result, stdout, stderr] =
            ["formula.cnf", "result", "stdout", "stderr"].map(|name| scratch.file(name));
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
        command.stdin(Stdio::null()).stdout(File::create(&stdout)?).stderr(File::create(&stderr)?);
        let watch = || match fs::metadata(&stdout)?.len() + fs::metadata(&stderr)?.len() {
            0..=MAX_OUTPUT_BYTES => Ok(()),
            _ => Err(io::Error::other("its output is over the limit of 512 MiB")),
        };
        let Some(status) = scratch.run(&mut command, &self.deadline, watch)? else {
            return Ok(Answer::Unknown);
        };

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
        let failure = |cause: String| io::Error::other(cause + &error_line(&stderr));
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
            let error_line = error_line(&stderr);
            self.reason_unknown =
                Some(format!("solver {} answered that it does not know{error_line}", self.solver));
        }
        self.effort = reported_effort(BufReader::new(File::open(&stdout)?));
        Ok(answer)
    }
}

/// How a program was killed, if it was.
fn cause_of_death(status: ExitStatus) -> Option<String> {
    match status.code() {
        None => Some(format!("it was killed ({status})")),
        // A script passes on the signal that killed its solver in this way.
        Some(code @ 129..=159) if cfg!(unix) => Some(format!(
            "it was killed (signal: {}, going by its exit code of {code})",
            code - 128
        )),
        Some(_) => None,
    }
}

/// The first line of a program's standard error, to end a message with.
fn error_line(stderr: &Path) -> String {
    let mut start = Vec::new();
    let _ = File::open(stderr).and_then(|file| file.take(200).read_to_end(&mut start));
    let start = String::from_utf8_lossy(&start);
    start.lines().next().map(|line| format!("; it said: {line}")).unwrap_or_default()
}

/// Finds statistics such as `c conflicts: 12`, `c 12 conflicts` and `:sat-conflicts 12`.
fn reported_effort(output: impl BufRead) -> SearchCounts {
    let mut effort = SearchCounts::default();
    for line in output.lines().map_while(Result::ok) {
        let mut words =
            line.split([' ', '\t', ':', '(', ')']).filter(|word| !["", "c"].contains(word));
        let (Some(first), Some(second)) = (words.next(), words.next()) else { continue };
        let name = if first.parse::<u64>().is_ok() { second } else { first };
        let number = first.parse().or(second.parse()).ok();
        match name.trim_start_matches("sat-") {
            "conflicts" => effort.conflicts = number,
            "decisions" => effort.decisions = number,
            _ => {}
        }
    }
    effort
}
