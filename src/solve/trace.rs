//! A search by clause learning, told in the grid's terms.

use super::{Outcome, Solver, Transcript, decode_and_check};
use crate::Error;
use crate::prose::{choice, list};
use crate::puzzle::Puzzle;
use crate::sat::teaching::{self, SolverStep};
use crate::sat::{Answer, Lit};
use std::fmt;
use std::ops::ControlFlow;

/// One step of [`Solver::trace`]. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Traced {
    /// What happens.
    pub event: TraceStep,
    /// How many decisions are in force after it.
    pub level: usize,
    /// The literal that is decided or forced, numbered as in the exported formula.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub literal: Option<i32>,
    /// The clause that forces it, that is false, or that is learnt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clause: Option<Vec<i32>>,
    /// What happens, in words: `r1c1 = 3`.
    pub text: String,
    /// Why a literal is forced, or a clause false.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// The kinds of step in a search by clause learning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum TraceStep {
    /// A variable is given a value by guess.
    Decide,
    /// A clause has one literal left, which must then be true.
    Force,
    /// A clause has no literal left.
    Conflict,
    /// A clause that follows from the formula is added, so that the conflict cannot recur.
    Learn,
    /// The latest decisions are taken back.
    Backjump,
}

impl fmt::Display for Traced {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Traced { level, text, reason, .. } = self;
        let reason = reason.as_deref().unwrap_or_default();
        match self.event {
            TraceStep::Decide => write!(f, "decide {text} (level {level})"),
            TraceStep::Force => write!(f, "  {text}, since {reason}"),
            TraceStep::Conflict => write!(f, "conflict: {reason}"),
            TraceStep::Learn => write!(f, "learn {text}"),
            TraceStep::Backjump => write!(f, "backjump {text}"),
        }
    }
}

impl Solver {
    /// Solves by a small, plain clause learner, and tells the listener of each step. The formula is
    /// the one that is exported for this solver's encoding and reduction. The outcome is unknown
    /// if the search takes more than `limit` steps.
    ///
    /// ```
    /// let mut steps = Vec::new();
    /// sudoku_sat::Solver::new().trace(&"1.....2..3.....4".parse()?, 1000, |step| steps.push(step))?;
    /// assert_eq!(steps[4].to_string(), "  r1c1 ≠ 2, since r1c1 has at most one digit, and r1c1 = 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn trace(
        &self,
        puzzle: &Puzzle,
        limit: u64,
        mut listener: impl FnMut(Traced),
    ) -> Result<Outcome, Error> {
        let deadline = self.deadline();
        let (formula, transcript) = self.transcribe(puzzle, &deadline)?;
        let mut steps = 0..limit;
        let answer = teaching::solve(&transcript.clauses, &mut |step, level| {
            if steps.next().is_none() || deadline.has_passed() {
                return ControlFlow::Break(());
            }
            listener(transcript.tell(step, level));
            ControlFlow::Continue(())
        });
        Ok(match answer {
            Answer::Satisfiable(assignment) => {
                Outcome::Solved(decode_and_check(&formula, &assignment, puzzle)?)
            }
            Answer::Unsatisfiable => Outcome::Unsolvable,
            Answer::Unknown => Outcome::Unknown,
        })
    }
}

impl Transcript {
    fn tell(&self, step: SolverStep, level: usize) -> Traced {
        let plain =
            |event, text| Traced { event, level, literal: None, clause: None, text, reason: None };
        let numbers = |clause: &[Lit]| Some(clause.iter().map(|lit| lit.number()).collect());
        match step {
            SolverStep::Decide(lit) => Traced {
                literal: Some(lit.number()),
                ..plain(TraceStep::Decide, self.say(lit).into())
            },
            SolverStep::Force { lit, number, clause } => {
                let others = Vec::from_iter(clause.iter().copied().filter(|&other| other != lit));
                Traced {
                    literal: Some(lit.number()),
                    clause: numbers(clause),
                    reason: Some(self.reason(number, ", and", &others)),
                    ..plain(TraceStep::Force, self.say(lit).into())
                }
            }
            SolverStep::Conflict { number, clause } => Traced {
                clause: numbers(clause),
                reason: Some(self.reason(number, ", but", clause)),
                ..plain(TraceStep::Conflict, self.say_clause(clause))
            },
            SolverStep::Learn { number, clause } => {
                let learnt = number + 1 - self.clauses.len();
                let text = format!("clause {learnt}: {}", self.say_clause(clause));
                Traced { clause: numbers(clause), ..plain(TraceStep::Learn, text) }
            }
            SolverStep::Backjump { from } => {
                plain(TraceStep::Backjump, format!("from level {from} to level {level}"))
            }
        }
    }

    fn say_clause(&self, clause: &[Lit]) -> String {
        choice(clause.iter().map(|&lit| self.say(lit)))
    }

    /// What a clause is there to say, and the facts that make these literals of it false.
    fn reason(&self, number: usize, link: &str, falses: &[Lit]) -> String {
        let source = match (number.checked_sub(self.clauses.len()), self.purpose(number)) {
            (Some(learnt), _) => format!("learnt clause {} holds", learnt + 1),
            (None, Some(text)) => text.into(),
            (None, None) => format!("clause {} holds", number + 1),
        };
        match list(falses.iter().map(|&lit| self.say(!lit))) {
            facts if facts.is_empty() => source,
            facts => format!("{source}{link} {facts}"),
        }
    }
}
