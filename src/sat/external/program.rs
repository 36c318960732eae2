//! Another program's command line, and one run of it as a filter from input to output.

use super::child::ScratchFolder;
use super::complaint::{cause_of_death, last_words};
use crate::deadline::{Deadline, Stopwatch};
use crate::sat::SatError;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::process::Command;

/// In a command, the word that stands for the file of its input.
const PLACEHOLDER: &str = "{}";

/// A program and its arguments, which are run without a shell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Program {
    words: Vec<String>,
}

impl Program {
    /// The role, such as `solver`, is for the message.
    pub fn parse(role: &str, command: &str) -> Result<Program, SatError> {
        let words = if Path::new(command).is_file() {
            Some(vec![command.to_owned()])
        } else if has_windows_path(command) {
            split_keeping_backslashes(command)
        } else {
            shlex::split(command)
        };
        match words {
            Some(words) if !words.is_empty() => Ok(Program { words }),
            _ => Err(SatError(format!("the {role} command is empty or has an unclosed quote"))),
        }
    }

    /// The first word of the command.
    pub fn name(&self) -> &str {
        &self.words[0]
    }

    pub fn is_found(&self) -> bool {
        which::which(self.name()).is_ok()
    }

    pub(super) fn has_placeholder(&self) -> bool {
        self.words[1..].iter().any(|word| word == PLACEHOLDER)
    }

    /// With `flags` before its own arguments, and `file` for each placeholder.
    pub(super) fn command(&self, flags: &[&str], file: &Path) -> Command {
        let mut command = Command::new(self.name());
        command.args(flags);
        for word in &self.words[1..] {
            command.arg(if word == PLACEHOLDER { file.as_os_str() } else { word.as_ref() });
        }
        command
    }

    /// Runs it on this input, and has `read` take its standard output. It must end in time and with
    /// success. An error says what went wrong, and then what the program wrote to standard error.
    pub fn filter<T>(
        &self,
        input: &str,
        deadline: &Deadline,
        read: impl FnOnce(&mut dyn Read) -> Result<T, SatError>,
    ) -> io::Result<T> {
        let scratch = ScratchFolder::new()?;
        let file = scratch.file("input.txt");
        fs::write(&file, input)?;
        let start = Stopwatch::start();
        let ending = scratch.run(self.command(&[], &file).stdin(File::open(&file)?), deadline);
        let cause = match ending {
            Ok(Some(ending)) if ending.status.success() => {
                match read(&mut File::open(scratch.stdout())?) {
                    Ok(output) => return Ok(output),
                    Err(error) => error.to_string(),
                }
            }
            Ok(Some(ending)) => cause_of_death(ending.status)
                .unwrap_or_else(|| format!("it failed ({})", ending.status)),
            Ok(None) => {
                let seconds = start.elapsed().as_secs_f64();
                format!("it was still running at the time limit of {seconds:.1} s, and was ended")
            }
            Err(error) => error.to_string(),
        };
        Err(io::Error::other(cause + &last_words(&scratch.stderr())))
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

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.words.join(" "))
    }
}
