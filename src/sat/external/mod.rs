//! SAT solvers that run as separate programs, and the running of any other program.

mod child;
mod complaint;
mod engine;
mod program;
mod statistics;
mod usage;

pub(crate) use program::Program;

use super::{Engine, SatError};
use crate::deadline::Deadline;
use std::path::Path;
use std::process::Command;
use std::{fmt, str::FromStr};

/// A solver program and its arguments, parsed from a command line and run without a shell.
///
/// The formula's file is added as the last argument, or replaces `{}`. The program must print in
/// the SAT competition format, unless it is `minisat`, `glucose` or `z3`, whose ways are known.
/// Quotes hold words together. In a command with a Windows path, a backslash is only a backslash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExternalSolver {
    program: Program,
}

impl FromStr for ExternalSolver {
    type Err = SatError;

    fn from_str(command: &str) -> Result<Self, SatError> {
        Ok(ExternalSolver { program: Program::parse("solver", command)? })
    }
}

impl fmt::Display for ExternalSolver {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.program.fmt(f)
    }
}

impl ExternalSolver {
    pub(crate) fn engine(&self, deadline: &Deadline) -> Box<dyn Engine> {
        Box::new(engine::ExternalEngine::new(self, deadline))
    }

    /// Ends every solver and encoder program that this process has running, and removes their
    /// files. It is for a program about to exit: no other can be started afterwards.
    pub fn end_all() {
        child::end_all_children();
    }

    /// Checks that the program exists, so that a batch can fail once instead of on each puzzle.
    pub fn find(&self) -> Result<(), SatError> {
        if self.program.is_found() {
            return Ok(());
        }
        Err(SatError(format!(
            "solver {} was not found, or is not executable; install it, give its path, \
             or use a built-in one: varisat, batsat, bitboard or logic",
            self.program.name()
        )))
    }

    /// The command, and whether its answer goes to the result file instead of standard output.
    fn command(&self, formula: &Path, result: &Path) -> (Command, bool) {
        let stem = Path::new(self.program.name()).file_stem();
        let name = stem.and_then(|name| name.to_str()).unwrap_or_default();
        let (flags, writes_result): (&[&str], bool) = match name {
            "z3" => (&["-dimacs", "-st"], false),
            "picosat" => (&["-v"], false),
            _ if name.starts_with("glucose-syrup") => (&["-model"], false),
            // Their builds have names such as `minisat2` and `glucose_static`.
            _ => (&[], name.starts_with("minisat") || name.starts_with("glucose")),
        };
        let mut command = self.program.command(flags, formula);
        if !self.program.has_placeholder() {
            command.arg(formula);
        }
        if writes_result {
            command.arg(result);
        }
        (command, writes_result)
    }
}
