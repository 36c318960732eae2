//! Why a puzzle has no solution: a minimal set of its clues that cannot hold together.
//!
//! Each clue holds only while its selector literal is assumed, so an unsatisfiable core of the
//! assumptions is a set of clues. Deletion makes it minimal. A variant's formula is weak under
//! selectors, so those that can go by the fast route do, in `deletion`.

use super::deletion;
use super::route::fits_propagators;
use crate::Error;
use crate::deadline::Deadline;
use crate::encode::{Encoding, Formula};
use crate::grid::{Alphabet, Cell, Digit};
use crate::model::Variable;
use crate::prose::list;
use crate::puzzle::{Puzzle, Violation};
use crate::rules::Rule;
use crate::sat::{Answer, ClauseSink, Engine, Lit, standard_engine};
use crate::solve::Solver;
use std::collections::HashSet;
use std::fmt;

/// Clues that cannot all hold. Rows, columns and regions are taken for granted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// The givens among them.
    pub givens: Vec<(Cell, Digit)>,
    /// The cells whose pencilmarks are among them.
    pub pencilmarks: Vec<Cell>,
    /// The variant rules among them.
    pub rules: Vec<Rule>,
    /// Whether dropping any one leaves the rest solvable. Only a time limit makes this false.
    pub is_minimal: bool,
    /// What to call each of the rules, so that it is told from the puzzle's others.
    names: Vec<(Rule, String)>,
    alphabet: Alphabet,
    /// Whether a solver that is no SAT solver was chosen, so that the text must say who found it.
    is_from_stand_in: bool,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let givens = self
            .givens
            .iter()
            .map(|&(cell, digit)| format!("{cell} = {}", self.alphabet.spell(digit)));
        let marks = self.pencilmarks.iter().map(|cell| format!("the pencilmarks of {cell}"));
        let name = |rule: &Rule| {
            let named = self.names.iter().find(|(other, _)| other == rule);
            named.map_or_else(|| rule.to_string(), |(_, name)| name.clone())
        };
        let clues: Vec<String> = givens.chain(marks).chain(self.rules.iter().map(name)).collect();
        match clues.len() {
            0 => f.write_str("the regions admit no solution, whatever the givens")?,
            1 => write!(f, "{} cannot hold", clues[0])?,
            _ => write!(f, "{} cannot hold together", list(&clues))?,
        }
        if self.is_from_stand_in {
            f.write_str(" (found by varisat, since a reason takes a SAT solver)")?;
        }
        f.write_str(if self.is_minimal { "" } else { " (time ran out, so fewer may do)" })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Clue {
    Given(Cell, Digit),
    Pencilmarks(Cell),
    /// By its place among the variant rules.
    Rule(usize),
}

/// Clues that cannot hold together.
pub(super) struct Core {
    pub clues: Vec<Clue>,
    pub is_minimal: bool,
}

impl Solver {
    /// A minimal set of clues that cannot hold together, or `None` if there is a solution.
    /// It always uses a built-in solver. If that is a SAT solver and the chosen back end is not,
    /// the reason's text says so.
    pub fn why_unsolvable(&self, puzzle: &Puzzle) -> Result<Option<Reason>, Error> {
        if puzzle.doubt().is_some() {
            return self.settle_doubt(puzzle).map(|()| None);
        }
        let clash =
            puzzle.conflicts(puzzle.givens()).into_iter().find_map(|conflict| match conflict {
                Violation::Clash { cells, digit, .. } => {
                    Some(cells.map(|cell| (cell, digit)).to_vec())
                }
                _ => None,
            });
        // Irregular regions may have no solution even with no givens.
        if let Some(givens) = clash.filter(|_| puzzle.shape().block().is_some()) {
            return Ok(Some(Reason {
                givens,
                is_minimal: true,
                alphabet: puzzle.alphabet(),
                ..Reason::default()
            }));
        }
        let deadline = self.deadline();
        let takes_fast_route =
            !puzzle.rules().variants().is_empty() && fits_propagators(puzzle.layout());
        let core = if takes_fast_route {
            deletion::core(self, puzzle, &deadline)?
        } else {
            core_by_selectors(puzzle, &deadline)?
        };
        let Some(Core { clues, is_minimal }) = core else { return Ok(None) };
        let is_from_stand_in = !takes_fast_route && !self.reads_clauses();
        let mut reason = Reason {
            is_minimal,
            alphabet: puzzle.alphabet(),
            is_from_stand_in,
            ..Reason::default()
        };
        for clue in clues {
            match clue {
                Clue::Given(cell, digit) => reason.givens.push((cell, digit)),
                Clue::Pencilmarks(cell) => reason.pencilmarks.push(cell),
                Clue::Rule(rule) => {
                    let rule = &puzzle.rules().variants()[rule];
                    reason.rules.push(rule.clone());
                    reason.names.push((rule.clone(), puzzle.rules().name_of(rule)));
                }
            }
        }
        Ok(Some(reason))
    }
}

fn core_by_selectors(puzzle: &Puzzle, deadline: &Deadline) -> Result<Option<Core>, Error> {
    let mut formula = Formula::new(puzzle.model(deadline)?, Encoding::triads(), None);
    formula.limit_rules(deadline)?;
    formula.check_size(deadline)?;
    let mut engine = standard_engine(deadline);
    let clues = emit_with_selectors(puzzle, &formula, &mut *engine, deadline)?;
    let selectors: Vec<Lit> = clues.iter().map(|&(selector, _)| selector).collect();
    let (core, is_minimal) = match engine.solve(&selectors)? {
        Answer::Satisfiable(_) => return Ok(None),
        Answer::Unsatisfiable => shrink(&mut *engine, selectors, deadline)?,
        Answer::Unknown => return Err(Error::timed_out()),
    };
    let in_core = clues.into_iter().filter(|(selector, _)| core.contains(selector));
    Ok(Some(Core { clues: in_core.map(|(_, clue)| clue).collect(), is_minimal }))
}

/// Emits the formula so that each clue holds only while its selector literal is assumed.
fn emit_with_selectors(
    puzzle: &Puzzle,
    formula: &Formula,
    sink: &mut dyn ClauseSink,
    deadline: &Deadline,
) -> Result<Vec<(Lit, Clue)>, Error> {
    let shape = puzzle.shape();
    let mut builder = formula.builder(sink, deadline);
    formula.emit_houses(&mut builder)?;
    let given = |(cell, digit)| {
        (formula.numbering.lit(Variable::at(shape.index(cell)), digit), Clue::Given(cell, digit))
    };
    let mut clues: Vec<_> = puzzle.givens().filled().map(given).collect();
    for (index, &marks) in puzzle.pencilmarks().unwrap_or_default().iter().enumerate() {
        if marks.len() < shape.digit_count() {
            let selector = builder.new_variable(String::new);
            builder.push_guard(selector);
            formula.emit_domain(&mut builder, Variable::at(index), marks);
            builder.pop_guard();
            clues.push((selector, Clue::Pencilmarks(shape.cell(index))));
        }
    }
    let rules = puzzle.rules().variants();
    let selectors = builder.new_variables(rules.len(), |_| String::new());
    let mut encoder = formula.encoder(&mut builder, &mut [].iter());
    for (constraint, &rule) in formula.model.constraints.iter().zip(formula.model.origins) {
        encoder.when(selectors[rule], |encoder| encoder.emit(constraint))?;
    }
    clues.extend(selectors.into_iter().zip((0..).map(Clue::Rule)));
    Ok(clues)
}

/// Shrinks assumptions that have just failed, by deleting each in turn, and
/// tells whether what is left is minimal.
fn shrink(
    engine: &mut dyn Engine,
    mut core: Vec<Lit>,
    deadline: &Deadline,
) -> Result<(Vec<Lit>, bool), Error> {
    trim_to_core(engine, &mut core)?;
    // The first `needed` assumptions cannot go: without any one of them, the rest has a model.
    let mut needed = 0;
    while needed < core.len() {
        let rest = [&core[..needed], &core[needed + 1..]].concat();
        let answer = if deadline.has_passed() { Answer::Unknown } else { engine.solve(&rest)? };
        match answer {
            Answer::Satisfiable(_) => needed += 1,
            Answer::Unsatisfiable => {
                core = rest;
                trim_to_core(engine, &mut core)?;
            }
            Answer::Unknown => return Ok((core, false)),
        }
    }
    Ok((core, true))
}

/// Cuts failed assumptions down to the solver's core, if that does fail by itself.
fn trim_to_core(engine: &mut dyn Engine, failed: &mut Vec<Lit>) -> Result<(), Error> {
    let core: HashSet<Lit> = engine.core(failed).into_iter().collect();
    let fewer: Vec<Lit> = failed.iter().copied().filter(|lit| core.contains(lit)).collect();
    if fewer.len() < failed.len() && engine.solve(&fewer)? == Answer::Unsatisfiable {
        *failed = fewer;
    }
    Ok(())
}
