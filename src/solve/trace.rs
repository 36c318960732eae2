//! The teaching solver's search, told in the grid's terms.

use super::{Backend, Group, Outcome, Solver, Transcript, decode_and_check};
use crate::Error;
use crate::deadline::Deadline;
use crate::grid::Grid;
use crate::prose::{count, list};
use crate::puzzle::Puzzle;
use crate::sat::teaching::{Clauses, SolverStep};
use crate::sat::{Answer, Assignment, ClauseSink, Lit, TeachingSolver};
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
    /// The literal that is made true, numbered as in the exported formula.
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
    /// Which of the formula's own clauses that is, from 0.
    #[serde(skip)]
    pub(crate) number: Option<usize>,
}

/// The kinds of step in a search.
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
    /// With no learning: the latest decision is taken back, and its opposite is made true.
    Backtrack,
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
            TraceStep::Backtrack => write!(f, "backtrack to level {level}: {text}, since {reason}"),
        }
    }
}

/// How many steps of each kind a search has taken. It prints as a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct TraceTotals {
    /// The guesses.
    pub decisions: u64,
    /// The literals that clauses have forced, unit clauses among them.
    pub propagations: u64,
    /// The times that a clause was false.
    pub conflicts: u64,
    /// The clauses that were learnt.
    pub learnt: u64,
    /// The most decisions that were in force at once.
    pub deepest_level: usize,
}

impl TraceTotals {
    /// Counts one more step.
    pub fn add(&mut self, step: &Traced) {
        match step.event {
            TraceStep::Decide => self.decisions += 1,
            TraceStep::Force => self.propagations += 1,
            TraceStep::Conflict => self.conflicts += 1,
            TraceStep::Learn => self.learnt += 1,
            TraceStep::Backjump | TraceStep::Backtrack => {}
        }
        self.deepest_level = self.deepest_level.max(step.level);
    }
}

impl fmt::Display for TraceTotals {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (number, noun) in [
            (self.decisions, "decision"),
            (self.propagations, "propagation"),
            (self.conflicts, "conflict"),
            (self.learnt, "learnt clause"),
        ] {
            write!(f, "{}, ", count(number as usize, noun))?;
        }
        write!(f, "deepest level {}", self.deepest_level)
    }
}

impl Solver {
    /// Solves by the [`TeachingSolver`], and tells the listener of each step. That is the default
    /// one, unless the backend names another. The formula is the one that is exported for this
    /// solver's encoding and reduction. The outcome is unknown if the search takes more than
    /// `limit` steps.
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
        let answer = self.narrate(&transcript, limit, &deadline, &mut listener);
        Outcome::of_answer(answer, |assignment| decode_and_check(&formula, assignment, puzzle))
    }

    pub(crate) fn narrate(
        &self,
        transcript: &Transcript,
        limit: u64,
        deadline: &Deadline,
        listener: &mut dyn FnMut(Traced),
    ) -> Answer {
        let solver = match self.backend {
            Backend::Teaching(solver) => solver,
            _ => TeachingSolver::default(),
        };
        let mut clauses = Clauses::default();
        for clause in transcript.clauses.clauses() {
            if deadline.has_passed() {
                return Answer::Unknown;
            }
            clauses.add_clause(clause);
        }
        let mut steps = 0..limit;
        solver.solve(clauses, &mut |step, level| {
            if steps.next().is_none() || deadline.has_passed() {
                return ControlFlow::Break(());
            }
            listener(transcript.tell(step, level));
            ControlFlow::Continue(())
        })
    }
}

impl Outcome {
    pub(crate) fn of_answer(
        answer: Answer,
        decode: impl FnOnce(&Assignment) -> Result<Grid, Error>,
    ) -> Result<Outcome, Error> {
        Ok(match answer {
            Answer::Satisfiable(assignment) => Outcome::Solved(decode(&assignment)?),
            Answer::Unsatisfiable => Outcome::Unsolvable,
            Answer::Unknown => Outcome::Unknown,
        })
    }
}

impl Transcript {
    fn tell(&self, step: SolverStep, level: usize) -> Traced {
        let plain = |event, text| Traced {
            event,
            level,
            literal: None,
            clause: None,
            text,
            reason: None,
            number: None,
        };
        let numbers = |clause: &[Lit]| Some(clause.iter().map(|lit| lit.number()).collect());
        match step {
            SolverStep::Decide(lit) => Traced {
                literal: Some(lit.number()),
                ..plain(TraceStep::Decide, self.say(lit, None))
            },
            SolverStep::Force { lit, number, clause } => {
                let others = Vec::from_iter(clause.iter().copied().filter(|&other| other != lit));
                Traced {
                    literal: Some(lit.number()),
                    clause: numbers(clause),
                    reason: Some(self.reason(number, ", and", &others)),
                    number: self.own(number),
                    ..plain(TraceStep::Force, self.say(lit, self.group_of(number)))
                }
            }
            SolverStep::Conflict { number, clause } => Traced {
                clause: numbers(clause),
                reason: Some(self.reason(number, ", but", clause)),
                number: self.own(number),
                ..plain(TraceStep::Conflict, self.say_clause(clause, self.group_of(number)))
            },
            SolverStep::Learn { number, clause } => {
                let learnt = number + 1 - self.clauses.len();
                let text = format!("clause {learnt}: {}", self.say_clause(clause, None));
                Traced { clause: numbers(clause), ..plain(TraceStep::Learn, text) }
            }
            SolverStep::Backjump { from } => {
                plain(TraceStep::Backjump, format!("from level {from} to level {level}"))
            }
            SolverStep::Backtrack(lit) => Traced {
                literal: Some(lit.number()),
                reason: Some(format!("{} has failed", self.say(!lit, None))),
                ..plain(TraceStep::Backtrack, self.say(lit, None))
            },
        }
    }

    /// The number of a clause, unless it is learnt.
    fn own(&self, number: usize) -> Option<usize> {
        (number < self.clauses.len()).then_some(number)
    }

    fn group_of(&self, number: usize) -> Option<&Group> {
        self.sources.of_clause(self.own(number)?)
    }

    /// What a clause is there to say, and the facts that make these literals of it false.
    fn reason(&self, number: usize, link: &str, falses: &[Lit]) -> String {
        let group = self.group_of(number);
        let source = match (group, number.checked_sub(self.clauses.len())) {
            (Some(group), _) => group.says.clone(),
            (None, Some(learnt)) => format!("learnt clause {} holds", learnt + 1),
            (None, None) => format!("clause {} holds", number + 1),
        };
        match list(falses.iter().map(|&lit| self.say(!lit, group))) {
            facts if facts.is_empty() => source,
            facts => format!("{source}{link} {facts}"),
        }
    }
}
