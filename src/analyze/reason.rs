//! Why a puzzle has no solution: a minimal set of its clues that cannot hold together.

use crate::deadline::Deadline;
use crate::encode::{Encoding, Formula};
use crate::prose::list;
use crate::puzzle::{Cell, Digit};
use crate::rules::{Puzzle, Rule, Violation};
use crate::sat::{Answer, ClauseSink, Discard, Engine, Lit, standard_engine};
use crate::{Error, Solver};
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
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let givens = self.givens.iter().map(|(cell, digit)| format!("{cell} = {digit}"));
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
        f.write_str(if self.is_minimal { "" } else { " (time ran out, so fewer may do)" })
    }
}

#[derive(Clone, Copy)]
enum Clue<'a> {
    Given(Cell, Digit),
    Pencilmarks(Cell),
    Rule(&'a Rule),
}

impl Solver {
    /// A minimal set of clues that cannot hold together, or `None` if there is a solution.
    /// It always uses the built-in SAT solver, which can say which of its assumptions failed.
    pub fn why_unsolvable(&self, puzzle: &Puzzle) -> Result<Option<Reason>, Error> {
        let clash =
            puzzle.conflicts(puzzle.givens()).into_iter().find_map(|conflict| match conflict {
                Violation::Clash { cells, digit, .. } => {
                    Some(cells.map(|cell| (cell, digit)).to_vec())
                }
                _ => None,
            });
        // Irregular regions may have no solution even with no givens.
        if let Some(givens) = clash.filter(|_| puzzle.shape().block().is_some()) {
            return Ok(Some(Reason { givens, is_minimal: true, ..Reason::default() }));
        }
        let deadline = self.deadline();
        let formula = Formula::new(puzzle.problem(), Encoding::triads(), None);
        if puzzle.shape().side() > 16 {
            emit_with_switches(puzzle, &formula, &mut Discard, &deadline)?;
        }
        let mut engine = standard_engine(&deadline);
        let clues = emit_with_switches(puzzle, &formula, &mut *engine, &deadline)?;
        let switches: Vec<Lit> = clues.iter().map(|&(switch, _)| switch).collect();
        let (core, is_minimal) = match engine.solve(&switches)? {
            Answer::Satisfiable(_) => return Ok(None),
            Answer::Unsatisfiable => shrink(&mut *engine, switches, &deadline)?,
            Answer::Unknown => return Err(Error::timed_out()),
        };
        let mut reason = Reason { is_minimal, ..Reason::default() };
        for (_, clue) in clues.into_iter().filter(|(switch, _)| core.contains(switch)) {
            match clue {
                Clue::Given(cell, digit) => reason.givens.push((cell, digit)),
                Clue::Pencilmarks(cell) => reason.pencilmarks.push(cell),
                Clue::Rule(rule) => {
                    reason.rules.push(rule.clone());
                    reason.names.push((rule.clone(), puzzle.rules().name_of(rule)));
                }
            }
        }
        Ok(Some(reason))
    }
}

/// Emits the formula so that each clue holds only while a literal of its own is assumed.
fn emit_with_switches<'a>(
    puzzle: &'a Puzzle,
    formula: &Formula,
    sink: &mut dyn ClauseSink,
    deadline: &Deadline,
) -> Result<Vec<(Lit, Clue<'a>)>, Error> {
    let (shape, network) = (puzzle.shape(), formula.problem.network);
    let mut builder = formula.builder(sink, deadline);
    formula.emit_houses(&mut builder)?;
    let given =
        |(cell, digit)| (formula.numbering.lit(shape.index(cell), digit), Clue::Given(cell, digit));
    let mut clues: Vec<_> = puzzle.givens().filled().map(given).collect();
    for (index, &marks) in puzzle.pencilmarks().unwrap_or_default().iter().enumerate() {
        if marks.len() < shape.side() {
            let switch = builder.new_variable(String::new);
            builder.when(switch, |builder| formula.emit_pencilmarks(builder, index, marks));
            clues.push((switch, Clue::Pencilmarks(shape.cell(index))));
        }
    }
    let rules = puzzle.rules().variants();
    let switches = builder.new_variables(rules.len(), |_| String::new());
    for (constraint, &rule) in network.constraints.iter().zip(&network.origins) {
        builder.when(switches[rule], |builder| formula.emit_constraint(builder, constraint))?;
    }
    clues.extend(switches.into_iter().zip(rules.iter().map(Clue::Rule)));
    Ok(clues)
}

/// Shrinks assumptions that have just failed, and tells whether what is left is minimal.
fn shrink(
    engine: &mut dyn Engine,
    mut core: Vec<Lit>,
    deadline: &Deadline,
) -> Result<(Vec<Lit>, bool), Error> {
    keep_the_blamed(engine, &mut core)?;
    // The first `needed` assumptions cannot go: without any one of them, the rest has a model.
    let mut needed = 0;
    while needed < core.len() {
        let rest = [&core[..needed], &core[needed + 1..]].concat();
        match if deadline.has_passed() { Answer::Unknown } else { engine.solve(&rest)? } {
            Answer::Satisfiable(_) => needed += 1,
            Answer::Unsatisfiable => {
                core = rest;
                keep_the_blamed(engine, &mut core)?;
            }
            Answer::Unknown => return Ok((core, false)),
        }
    }
    Ok((core, true))
}

/// Cuts failed assumptions down to those that the solver blames, if those do fail by themselves.
fn keep_the_blamed(engine: &mut dyn Engine, failed: &mut Vec<Lit>) -> Result<(), Error> {
    let blamed: HashSet<Lit> = engine.core(failed).into_iter().collect();
    let fewer: Vec<Lit> = failed.iter().copied().filter(|lit| blamed.contains(lit)).collect();
    if fewer.len() < failed.len() && engine.solve(&fewer)? == Answer::Unsatisfiable {
        *failed = fewer;
    }
    Ok(())
}
