//! The verdict on one puzzle, in words or in JSON.

use crate::cli::exit::Exit;
use crate::cli::output::{Question, Report, Status, ValueRows};
use crate::cli::reasons;
use serde::Serialize;
use serde_json::Value;
use sudoku_sat::{Cell, ClassicAnswer, Count, Digit, DigitSet, Error, Outcome, Puzzle, Record};
use sudoku_sat::{Redundant, Rule, Shape, Solver, Uniqueness};

#[derive(Clone, Copy, PartialEq)]
pub enum UniquenessWord {
    Unique,
    Multiple,
    Unsolvable,
}

impl UniquenessWord {
    pub fn word(self) -> &'static str {
        match self {
            UniquenessWord::Unique => "unique",
            UniquenessWord::Multiple => "multiple",
            UniquenessWord::Unsolvable => "unsolvable",
        }
    }

    pub fn exit(self) -> Exit {
        if self == UniquenessWord::Unique { Exit::Yes } else { Exit::No }
    }
}

#[derive(Default, Serialize)]
struct UniqueDetails {
    /// The digits of each cell, by rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<Vec<Vec<Vec<u32>>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    conflict: Option<ConflictObject>,
    #[serde(skip_serializing_if = "Option::is_none")]
    differing: Option<Vec<Cell>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    other_solution: Option<ValueRows>,
    #[serde(skip_serializing_if = "Option::is_none")]
    other_solution_layers: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    redundant: Option<RedundantObject>,
    verdict: &'static str,
}

#[derive(Serialize)]
struct ConflictObject {
    givens: Vec<Cell>,
    minimal: bool,
    pencilmarks: Vec<Cell>,
    rules: Value,
}

#[derive(Serialize)]
struct RedundantObject {
    givens: Vec<Cell>,
    rules: Value,
}

/// What the flags ask of each puzzle.
pub struct UniquenessCheck<'a> {
    pub solver: &'a Solver,
    pub wants_candidates: bool,
    pub wants_redundant: bool,
}

impl UniquenessCheck<'_> {
    /// Writes the record, and returns the verdict unless that is unknown.
    pub fn answer(
        &self,
        record: &Record,
        known: Option<ClassicAnswer>,
        report: &mut Report,
    ) -> Option<Uniqueness> {
        let verdict = match known.map(|known| (known.count, known.outcome())) {
            Some((Count::Exactly(0), _)) => Ok(Uniqueness::Unsolvable),
            Some((Count::Exactly(1), Outcome::Solved(grid))) => Ok(Uniqueness::Unique(grid)),
            Some((Count::Unknown, _)) => Ok(Uniqueness::Unknown),
            _ => self.solver.uniqueness(&record.puzzle),
        };
        let printed =
            verdict.and_then(|verdict| self.print(record, &verdict, report).map(|()| verdict));
        printed.map_err(|error| report.failure(record, &error)).ok()
    }

    fn print(
        &self,
        record: &Record,
        verdict: &Uniqueness,
        report: &mut Report,
    ) -> Result<(), Error> {
        let (word, solution) = match verdict {
            Uniqueness::Unique(solution) => (UniquenessWord::Unique, Some(solution)),
            Uniqueness::Multiple(first, _) => (UniquenessWord::Multiple, Some(first)),
            Uniqueness::Unsolvable => (UniquenessWord::Unsolvable, None),
            Uniqueness::Unknown => return Err(Error::timed_out()),
        };
        // The verdict has settled any doubt.
        let puzzle = &record.puzzle.clone().ignoring_unread();
        let candidates = (self.wants_candidates && solution.is_some())
            .then(|| report.with_time_left(self.solver).true_candidates(puzzle))
            .transpose()?;
        let redundant = (self.wants_redundant && word == UniquenessWord::Unique)
            .then(|| report.with_time_left(self.solver).redundant(puzzle))
            .transpose()?;
        if report.is_json(record) {
            let details = UniqueDetails {
                candidates: candidates.map(|sets| values_by_rows(&sets, puzzle.shape())),
                redundant: redundant.map(|Redundant { givens, clues, .. }| RedundantObject {
                    givens: cells_of(&givens),
                    rules: with_sorted_members(&clues),
                }),
                verdict: word.word(),
                ..self.reason(&record.puzzle, verdict, report)
            };
            let status = if solution.is_some() { Status::Solved } else { Status::Unsolvable };
            report.object(record, status, solution, details);
        } else {
            report.line(word.word());
            if let Some(redundant) = redundant {
                print_redundant(&redundant, puzzle, report);
            }
            if let Some(sets) = candidates {
                report
                    .printout
                    .output
                    .extend(puzzle.alphabet().write_candidates(&sets, puzzle.shape()).bytes());
            }
        }
        match verdict {
            Uniqueness::Multiple(first, second) => {
                let question = Question::WhereSolutionsDiffer(
                    first.clone(),
                    second.clone(),
                    puzzle.alphabet(),
                );
                report.follow_up(record, question);
            }
            Uniqueness::Unsolvable => {
                report.note(record, reasons::at_a_glance(puzzle));
                report.follow_up(record, Question::WhyUnsolvable(puzzle.clone()));
            }
            _ => {}
        }
        report.raise(word.exit());
        Ok(())
    }

    /// The details that say why the solution is not unique. A table is for bulk work, so it gets
    /// only what can be seen at a glance.
    fn reason(&self, puzzle: &Puzzle, verdict: &Uniqueness, report: &Report) -> UniqueDetails {
        let mut details = UniqueDetails::default();
        match verdict {
            Uniqueness::Multiple(first, second) if !report.is_table() => {
                details.reason = Some(reasons::difference(first, second, puzzle.alphabet()));
                details.differing = Some(reasons::differing_cells(first, second));
                details.other_solution = Some(second.json_rows());
                details.other_solution_layers = second.json_layers();
            }
            Uniqueness::Unsolvable if report.is_table() => {
                details.reason = Some(reasons::at_a_glance(puzzle));
            }
            Uniqueness::Unsolvable => {
                match reasons::minimal(&report.with_time_left(self.solver), puzzle) {
                    Ok(Some(reason)) => {
                        details.reason = Some(reason.to_string());
                        details.conflict = Some(ConflictObject {
                            givens: cells_of(&reason.givens),
                            minimal: reason.is_minimal,
                            pencilmarks: reason.pencilmarks,
                            rules: with_sorted_members(&reason.rules),
                        });
                    }
                    Ok(None) => details.reason = Some(reasons::SOLVERS_DISAGREE.into()),
                    Err(failure) => details.reason = Some(failure),
                }
            }
            _ => {}
        }
        details
    }
}

fn print_redundant(redundant: &Redundant, puzzle: &Puzzle, report: &mut Report) {
    for &(cell, digit) in &redundant.givens {
        report.line(format_args!("redundant: {cell} = {}", puzzle.alphabet().spell(digit)));
    }
    for clue in &redundant.clues {
        report.line(format_args!("redundant: {}", puzzle.rules().name_of(clue)));
    }
}

fn cells_of(givens: &[(Cell, Digit)]) -> Vec<Cell> {
    givens.iter().map(|&(cell, _)| cell).collect()
}

fn values_by_rows(sets: &[DigitSet], shape: Shape) -> Vec<Vec<Vec<u32>>> {
    let values = |set: &DigitSet| {
        let all = (1..).zip(shape.values());
        all.filter(|&(digit, _)| set.contains(digit)).map(|(_, value)| value).collect()
    };
    sets.chunks(shape.columns()).map(|row| row.iter().map(values).collect()).collect()
}

/// Within the details, the members of a rule are in alphabetical order too.
fn with_sorted_members(rules: &[Rule]) -> Value {
    serde_json::to_value(rules).expect("a rule has only string keys")
}
