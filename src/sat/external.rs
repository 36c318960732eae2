//! SAT solvers that run as separate programs.

use super::child::Scratch;
use super::{Answer, ClauseSink, Cnf, DimacsWriter, Effort, Engine, Lit, SatError, model};
use crate::deadline::Deadline;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{fmt, str::FromStr};

/// In a command, the word that stands for the formula's file.
const PLACEHOLDER: &str = "{}";
/// Room for the largest model and a long log, but not for a program that prints for ever.
const MAX_OUTPUT_BYTES: u64 = 512 << 20;
/// A large formula takes seconds to write, so the clock is looked at every few milliseconds.
const CLAUSES_BETWEEN_LOOKS: usize = 1 << 16;

/// A solver program and its arguments, parsed from a command line and run without a shell.
///
/// The formula's file is added as the last argument, or replaces `{}`. The program must print in
/// the SAT competition format, unless it is `minisat`, `glucose` or `z3`, whose ways are known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExternalSolver {
    words: Vec<String>,
}

impl FromStr for ExternalSolver {
    type Err = SatError;

    fn from_str(command: &str) -> Result<Self, SatError> {
        let words = match Path::new(command).is_file() {
            true => Some(vec![command.to_owned()]),
            false => shlex::split(command),
        };
        match words {
            Some(words) if !words.is_empty() => Ok(ExternalSolver { words }),
            _ => Err(SatError("the solver command is empty or has an unclosed quote".into())),
        }
    }
}

impl fmt::Display for ExternalSolver {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.words.join(" "))
    }
}

impl ExternalSolver {
    pub(crate) fn engine(&self, deadline: &Deadline) -> impl Engine + use<> {
        External {
            solver: self.clone(),
            deadline: deadline.clone(),
            formula: Cnf::default(),
            effort: Effort::default(),
        }
    }

    /// Ends every solver program that this process has running, and removes their files. It is
    /// for a program about to exit: no solver program can be started afterwards.
    pub fn end_all() {
        super::child::end_all_children();
    }

    /// Checks that the program exists, so that a batch can fail once instead of on each puzzle.
    pub fn find(&self) -> Result<(), SatError> {
        let program = &self.words[0];
        which::which(program).map(drop).map_err(|_| {
            SatError(format!(
                "solver {program} was not found, or is not executable; install it, give its path, \
                 or use a built-in one: varisat, batsat, bitboard or logic"
            ))
        })
    }

    /// The command, and whether its answer goes to the result file instead of standard output.
    fn command(&self, formula: &Path, result: &Path) -> (Command, bool) {
        let (program, arguments) = (&self.words[0], &self.words[1..]);
        let name =
            Path::new(program).file_stem().and_then(|name| name.to_str()).unwrap_or_default();
        let mut command = Command::new(program);
        let (flags, writes_result): (&[&str], bool) = match name {
            "z3" => (&["-dimacs", "-st"], false),
            "picosat" => (&["-v"], false),
            _ if name.starts_with("glucose-syrup") => (&["-model"], false),
            // Their builds have names such as `minisat2` and `glucose_static`.
            _ => (&[], name.starts_with("minisat") || name.starts_with("glucose")),
        };
        command.args(flags);
        for word in arguments {
            command.arg(if word == PLACEHOLDER { formula.as_os_str() } else { word.as_ref() });
        }
        if !arguments.iter().any(|word| word == PLACEHOLDER) {
            command.arg(formula);
        }
        if writes_result {
            command.arg(result);
        }
        (command, writes_result)
    }
}

/// Keeps the clauses, and runs the program afresh for each solve.
struct External {
    solver: ExternalSolver,
    deadline: Deadline,
    formula: Cnf,
    effort: Effort,
}

impl ClauseSink for External {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.formula.add_clause(clause);
    }
}

impl Engine for External {
    fn solve(&mut self, assumptions: &[Lit]) -> Result<Answer, SatError> {
        self.solver.find()?;
        self.run(assumptions).map_err(|error| SatError(format!("solver {}: {error}", self.solver)))
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}

impl External {
    fn run(&mut self, assumptions: &[Lit]) -> io::Result<Answer> {
        let scratch = Scratch::new()?;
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
        // Exit codes vary too much between solvers to say anything, unless there is no answer.
        let answer = model::read(File::open(output)?, variables).map_err(|cause| {
            let mut complaint = String::new();
            let _ =
                File::open(&stderr).and_then(|file| file.take(200).read_to_string(&mut complaint));
            let complaint = complaint.lines().next().map(|line| format!("; it said: {line}"));
            io::Error::other(format!(
                "no usable answer ({status}): {cause}{}",
                complaint.unwrap_or_default()
            ))
        })?;
        if let Answer::Satisfiable(model) = &answer
            && let Some(index) =
                clauses().position(|clause| !clause.iter().any(|&lit| model.satisfies(lit)))
        {
            return Err(io::Error::other(format!(
                "its model is wrong: it breaks clause {}",
                index + 1
            )));
        }
        self.effort = reported_effort(BufReader::new(File::open(&stdout)?));
        Ok(answer)
    }
}

/// Finds statistics such as `c conflicts: 12`, `c 12 conflicts` and `:sat-conflicts 12`.
fn reported_effort(output: impl BufRead) -> Effort {
    let mut effort = Effort::default();
    for line in output.lines().map_while(Result::ok) {
        let mut words =
            line.split([' ', '\t', ':', '(', ')']).filter(|word| !["", "c"].contains(word));
        let (Some(first), Some(second)) = (words.next(), words.next()) else { continue };
        let (name, number) =
            if first.parse::<u64>().is_ok() { (second, first) } else { (first, second) };
        match name.trim_start_matches("sat-") {
            "conflicts" => effort.conflicts = number.parse().ok(),
            "decisions" => effort.decisions = number.parse().ok(),
            _ => {}
        }
    }
    effort
}
