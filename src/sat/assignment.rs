//! Satisfying assignments, which solvers call models, and the many ways in which they print them.

use super::{Answer, Lit, SatError};
use crate::prose::excerpt;
use std::io::{BufRead, BufReader, Read};

/// Longer than any literal or status, and than the rulers that solvers draw.
const MAX_WORD: usize = 4096;

/// The variables that are true. Solvers leave out those they had no use for, which count as false.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Assignment(Vec<bool>);

impl Assignment {
    pub fn satisfies(&self, lit: Lit) -> bool {
        let is_true =
            lit.variable() == Lit::TRUE.variable() || self.0.get(lit.variable()) == Some(&true);
        is_true == lit.is_positive()
    }

    fn set(&mut self, variable: usize) {
        if variable >= self.0.len() {
            self.0.resize(variable + 1, false);
        }
        self.0[variable] = true;
    }
}

impl FromIterator<Lit> for Assignment {
    fn from_iter<I: IntoIterator<Item = Lit>>(lits: I) -> Assignment {
        let mut model = Assignment::default();
        for lit in lits.into_iter().filter(|lit| lit.is_positive()) {
            model.set(lit.variable());
        }
        model
    }
}

#[derive(Clone, Copy, PartialEq)]
enum SolverStatus {
    Satisfiable,
    Unsatisfiable,
    Unknown,
}

impl SolverStatus {
    fn named(word: &str) -> Option<SolverStatus> {
        match word.to_ascii_lowercase().as_str() {
            "sat" | "satisfiable" => Some(SolverStatus::Satisfiable),
            "unsat" | "unsatisfiable" => Some(SolverStatus::Unsatisfiable),
            "unknown" | "indet" | "indeterminate" | "timeout" => Some(SolverStatus::Unknown),
            _ => None,
        }
    }
}

/// What the rest of the current line holds.
#[derive(Clone, Copy, PartialEq)]
enum Expect {
    LineStart,
    Status,
    Comment,
    Literals,
    Nothing,
}

struct OutputParser {
    variables: usize,
    ignores_others: bool,
    expect: Expect,
    status: Option<SolverStatus>,
    /// CaDiCaL reports that it gave up only in a comment.
    comment_says_unknown: bool,
    trues: Assignment,
    falses: Assignment,
    has_literals: bool,
    is_closed: bool,
    /// The literals since the last 0, where a `v` counts as one too.
    run: usize,
    /// The first line that was not understood. Solvers print such lines beside their status.
    noise: Option<String>,
    line: u64,
}

/// Reads a solver's output or result file, for a formula with this many variables.
pub(crate) fn read(mut input: impl Read, variables: usize) -> Result<Answer, SatError> {
    parse(&mut input, variables, false)
}

/// The same for a formula of which only the first variables are known, or wanted.
pub(crate) fn read_first(mut input: impl Read, variables: usize) -> Result<Answer, SatError> {
    parse(&mut input, variables, true)
}

fn parse(input: &mut dyn Read, variables: usize, ignores_others: bool) -> Result<Answer, SatError> {
    let mut parser = OutputParser {
        variables,
        ignores_others,
        run: 0,
        expect: Expect::LineStart,
        status: None,
        comment_says_unknown: false,
        trues: Assignment::default(),
        falses: Assignment::default(),
        has_literals: false,
        is_closed: false,
        noise: None,
        line: 1,
    };
    // A model can be one line of many megabytes, so this goes word by word.
    let mut input = BufReader::new(crate::text::as_utf8(input));
    let mut word = Vec::new();
    loop {
        let bytes = input.fill_buf().map_err(|error| SatError(error.to_string()))?;
        for &byte in if bytes.is_empty() { b"\n" } else { bytes } {
            if !byte.is_ascii_whitespace() {
                word.push(byte);
                if word.len() > MAX_WORD {
                    return Err(
                        parser.fault(format!("a word is over the limit of {MAX_WORD} bytes"))
                    );
                }
                continue;
            } else if !word.is_empty() {
                parser
                    .take(&String::from_utf8_lossy(&word))
                    .map_err(|cause| parser.fault(cause))?;
                word.clear();
            }
            if byte == b'\n' || byte == b'\r' {
                parser.expect = Expect::LineStart;
                parser.line += u64::from(byte == b'\n');
            }
        }
        match bytes.len() {
            0 => return parser.finish(),
            length => input.consume(length),
        }
    }
}

impl OutputParser {
    fn fault(&self, cause: String) -> SatError {
        SatError(format!("line {}: {cause}", self.line))
    }

    fn take(&mut self, word: &str) -> Result<(), String> {
        match (self.expect, word) {
            (Expect::Nothing, _) => {}
            // Some solvers go on to list further models. The first one is the answer.
            _ if self.is_closed && self.status.is_some() => {}
            (Expect::LineStart, "c") => self.expect = Expect::Comment,
            (Expect::LineStart, "p") => self.expect = Expect::Nothing,
            (Expect::LineStart, "s") => self.expect = Expect::Status,
            (Expect::LineStart, "v") => {
                self.expect = Expect::Literals;
                self.run += 1;
            }
            (Expect::Comment, _) => {
                self.comment_says_unknown |= word == "UNKNOWN";
                self.expect = Expect::Nothing;
            }
            (Expect::Literals, _) => self.take_literal(word)?,
            (Expect::LineStart, _) if word.trim_start_matches('-').parse::<u128>().is_ok() => {
                self.expect = Expect::Literals;
                self.take_literal(word)?;
            }
            (Expect::LineStart | Expect::Status, _) => self.take_status(word)?,
        }
        Ok(())
    }

    fn take_status(&mut self, word: &str) -> Result<(), String> {
        let was_announced = self.expect == Expect::Status;
        self.expect = Expect::Nothing;
        if let Some(status) = SolverStatus::named(word) {
            if self.status.replace(status).is_some_and(|earlier| earlier != status) {
                return Err(format!("{} contradicts an earlier status", excerpt(word)));
            }
        } else if was_announced {
            return Err(format!("unknown status {}", excerpt(word)));
        } else if self.noise.is_none() {
            self.noise = Some(format!("line {}: found {}", self.line, excerpt(word)));
        }
        Ok(())
    }

    fn take_literal(&mut self, word: &str) -> Result<(), String> {
        let number: i64 =
            word.parse().map_err(|_| format!("found {}, expected a literal", excerpt(word)))?;
        let variable = usize::try_from(number.unsigned_abs()).unwrap_or(usize::MAX);
        self.has_literals = true;
        if number == 0 || self.is_closed {
            // Some courses write a model as unit clauses, each with a 0 of its own.
            self.is_closed |= std::mem::take(&mut self.run) != 1;
            return Ok(());
        }
        self.run += 1;
        if variable > self.variables && self.ignores_others {
            return Ok(());
        } else if variable > self.variables {
            return Err(format!(
                "literal {number} is beyond the formula's {} variables",
                self.variables
            ));
        }
        let same_sign = if number > 0 { &mut self.trues } else { &mut self.falses };
        same_sign.set(variable);
        let lit = Lit::positive(variable);
        if self.trues.satisfies(lit) && self.falses.satisfies(lit) {
            return Err(format!("variable {variable} is both true and false"));
        }
        Ok(())
    }

    fn finish(self) -> Result<Answer, SatError> {
        let fault = |cause: &str| Err(SatError(cause.into()));
        match (self.status, self.has_literals) {
            (Some(SolverStatus::Unsatisfiable), false) => Ok(Answer::Unsatisfiable),
            (Some(SolverStatus::Unsatisfiable), true) => {
                fault("the answer is UNSAT, but has a model")
            }
            (Some(SolverStatus::Unknown), _) => Ok(Answer::Unknown),
            (Some(SolverStatus::Satisfiable), false) if self.variables > 0 => fault(
                "the answer is SAT, but has no model; minisat and glucose write the model \
                 to a file named as their second argument",
            ),
            (Some(SolverStatus::Satisfiable), _) => Ok(Answer::Satisfiable(self.trues)),
            (None, _) if self.comment_says_unknown => Ok(Answer::Unknown),
            (None, has_literals) => match self.noise {
                Some(noise) => fault(&format!("{noise}, expected a status or literals")),
                None if has_literals => Ok(Answer::Satisfiable(self.trues)),
                None => fault(
                    "found no status and no model; glucose leaves its result file empty when it \
                     gives up",
                ),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_dialect() {
        let model = Answer::Satisfiable([Lit(1), Lit(3)].into_iter().collect());
        for (text, expected) in [
            ("SAT\n1 -2 3 0\n", &model),
            ("c hello\ns SATISFIABLE\nv 1 -2\nv 3 -4 0\nc bye\n", &model),
            ("v 1 -2 3 0\r\ns SATISFIABLE\r\n", &model),
            ("1 -2 3 -4 0", &model),
            ("sat\n1 3", &model),
            ("p cnf 4 3\n1 0\n-2 0\n3 0\n", &model),
            ("SAT\n1 0\n3 0\n", &model),
            ("====[ Statistics ]====\nrestarts : 1\nSATISFIABLE\nSAT\n1 3 0\n", &model),
            ("s SATISFIABLE\nv 1 3 0\ns SATISFIABLE\nv 2 0\ns SOLUTIONS 2\n", &model),
            ("UNSAT\n", &Answer::Unsatisfiable),
            ("s UNSATISFIABLE\n", &Answer::Unsatisfiable),
            ("INDET\n", &Answer::Unknown),
            ("s INDETERMINATE\n", &Answer::Unknown),
            ("c UNKNOWN\nc exit 0\n", &Answer::Unknown),
        ] {
            assert_eq!(read(text.as_bytes(), 4).as_ref(), Ok(expected), "{text:?}");
        }
    }

    #[test]
    fn refuses_what_is_not_an_answer() {
        for (text, cause) in [
            ("", "no status"),
            ("hello\n", "line 1: found 'hello'"),
            ("s SATISFIABLE\n", "no model"),
            ("SAT\n1 x\n", "line 2: found 'x'"),
            ("SAT\n1 -1\n", "both true and false"),
            ("SAT\n268435455\n", "beyond"),
            ("SAT\nUNSAT\n", "contradicts"),
        ] {
            let error = read(text.as_bytes(), 4).unwrap_err().0;
            assert!(error.contains(cause), "{text:?} gave {error}");
        }
    }
}
