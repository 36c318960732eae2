//! SAT solvers that run as separate programs: their command lines, and the ways of the known ones.

mod child;
mod engine;

use super::{Engine, SatError};
use crate::deadline::Deadline;
use std::path::Path;
use std::process::Command;
use std::{fmt, str::FromStr};

/// In a command, the word that stands for the formula's file.
const PLACEHOLDER: &str = "{}";

/// A solver program and its arguments, parsed from a command line and run without a shell.
///
/// The formula's file is added as the last argument, or replaces `{}`. The program must print in
/// the SAT competition format, unless it is `minisat`, `glucose` or `z3`, whose ways are known.
/// Quotes hold words together. In a command with a Windows path, a backslash is only a backslash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExternalSolver {
    words: Vec<String>,
}

impl FromStr for ExternalSolver {
    type Err = SatError;

    fn from_str(command: &str) -> Result<Self, SatError> {
        let words = if Path::new(command).is_file() {
            Some(vec![command.to_owned()])
        } else if has_windows_path(command) {
            split_keeping_backslashes(command)
        } else {
            shlex::split(command)
        };
        match words {
            Some(words) if !words.is_empty() => Ok(ExternalSolver { words }),
            _ => Err(SatError("the solver command is empty or has an unclosed quote".into())),
        }
    }
}

/// Whether it names a drive, or its program has a backslash that would escape nothing.
fn has_windows_path(command: &str) -> bool {
    let program = command.split_whitespace().next().unwrap_or_default();
    let is_name = |part: &str| part.starts_with(|c: char| c.is_alphanumeric() || "._".contains(c));
    cfg!(windows) || command.contains(r":\") || program.split('\\').skip(1).any(is_name)
}

/// Hides backslashes from shlex, as control characters that no path has. So too apostrophes, as in
/// `O'Neil`, unless a word starts with one.
fn split_keeping_backslashes(command: &str) -> Option<Vec<String>> {
    let mut hidden = command.replace('\\', "\x01");
    if !command.split_whitespace().any(|word| word.starts_with('\'')) {
        hidden = hidden.replace('\'', "\x02");
    }
    let reveal = |word: &String| word.replace('\x01', "\\").replace('\x02', "'");
    Some(shlex::split(&hidden)?.iter().map(reveal).collect())
}

impl fmt::Display for ExternalSolver {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.words.join(" "))
    }
}

impl ExternalSolver {
    pub(crate) fn engine(&self, deadline: &Deadline) -> Box<dyn Engine> {
        Box::new(engine::ExternalEngine::new(self, deadline))
    }

    /// Ends every solver program that this process has running, and removes their files. It is
    /// for a program about to exit: no solver program can be started afterwards.
    pub fn end_all() {
        child::end_all_children();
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
        let program = &self.words[0];
        let arguments = &self.words[1..];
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
