//! Whether a formula allows a grid that is no solution.

use super::facts::{Bound, Fact, Facts};
use super::formula::AuditedFormula;
use super::incremental::IncrementalSolver;
use super::limits::{FIRST_WORK, WORK_FOR_A_SOLUTION, WORK_GROWTH, WORK_NEAR_A_SOLUTION};
use super::negation::Negation;
use super::{Checked, Finding, Weakness};
use crate::Error;
use crate::deadline::Deadline;
use crate::sat::{Answer, Assignment, Lit};
use crate::solve::{Outcome, Solver};

struct WeakCheck<'a> {
    formula: &'a AuditedFormula<'a>,
    solver: IncrementalSolver,
    deadline: &'a Deadline,
}

/// It gives up once this much work has gone on questions that stayed open.
pub(super) fn check(
    formula: &AuditedFormula,
    facts: Facts,
    work: u64,
    deadline: &Deadline,
) -> Checked<Weakness> {
    let mut solver = IncrementalSolver::new(formula.variables(), deadline);
    solver.spare_work = work;
    let mut check = WeakCheck { formula, solver, deadline };
    formula.load(&mut check.solver.engine, deadline)?;
    if let Some(weakness) = check.against_houses(facts)? {
        return Ok(Finding::Fault(weakness));
    }
    Ok(check.against_clues_and_rules()?.map_or(Finding::Proved, Finding::Fault))
}

impl WeakCheck<'_> {
    /// Asks for a model that breaks each fact of Sudoku that is not yet known to hold.
    fn against_houses(&mut self, mut facts: Facts) -> Result<Option<Weakness>, Error> {
        facts.count(&mut self.solver.engine);
        let mut questions = Vec::new();
        for fact in facts.needed().into_iter().filter(|&fact| !facts.holds(fact)) {
            self.deadline.check()?;
            let lits = &facts.groups[fact.group];
            let without = |left_out: usize| [&lits[..left_out], &lits[left_out + 1..]].concat();
            let selector = match fact.bound {
                Bound::AtLeastOne => self.solver.add_selected(lits.iter().map(|&lit| vec![!lit])),
                // Two are true if, whichever is left out, one of the rest is.
                Bound::AtMostOne => self.solver.add_selected((0..lits.len()).map(without)),
            };
            questions.push((fact, selector));
        }
        let mut work = FIRST_WORK;
        while !questions.is_empty() {
            for &(fact, selector) in &questions {
                match self.solver.ask(&[selector], work)? {
                    Answer::Satisfiable(model) => {
                        return Ok(Some(self.breach(&facts, fact.group, &model)));
                    }
                    Answer::Unsatisfiable => facts.add(fact, &mut self.solver.engine),
                    Answer::Unknown => {}
                }
            }
            facts.count(&mut self.solver.engine);
            questions.retain(|&(fact, _)| !facts.holds(fact));
            if work == FIRST_WORK
                && let Some(weakness) = self.near_a_solution(&facts, &questions)?
            {
                return Ok(Some(weakness));
            }
            work = work.saturating_mul(WORK_GROWTH);
        }
        Ok(None)
    }

    /// Asks each question again, with a true solution in all cells but those of its group. Some
    /// formulas are so hard to satisfy that a solver finds no model at all without that help.
    fn near_a_solution(
        &mut self,
        facts: &Facts,
        questions: &[(Fact, Lit)],
    ) -> Result<Option<Weakness>, Error> {
        if questions.is_empty() {
            return Ok(None);
        }
        let solver = Solver::new().until(self.deadline).work(WORK_FOR_A_SOLUTION);
        let Outcome::Solved(solution) = solver.solve(self.formula.puzzle)? else { return Ok(None) };
        for &(fact, selector) in questions {
            let group = facts.groups[fact.group].iter();
            let free =
                Vec::from_iter(group.filter_map(|&lit| Some(self.formula.meaning(lit)?.cell)));
            let mut assumptions = vec![selector];
            for (cell, &digit) in solution.digits().iter().enumerate() {
                if !free.contains(&cell) {
                    let lits = self.formula.cells.of_cell(cell);
                    assumptions
                        .extend(lits.map(|(other, lit)| if other == digit { lit } else { !lit }));
                }
            }
            if let Answer::Satisfiable(model) =
                self.solver.ask(&assumptions, WORK_NEAR_A_SOLUTION)?
            {
                return Ok(Some(self.breach(facts, fact.group, &model)));
            }
        }
        Ok(None)
    }

    /// What a model gets wrong in a group.
    fn breach(&self, facts: &Facts, group: usize, model: &Assignment) -> Weakness {
        let shape = self.formula.puzzle.shape();
        let houses = self.formula.puzzle.rules().houses();
        let mut grid = self.formula.grid_of(|lit| model.satisfies(lit));
        let trues = facts.groups[group].iter().filter(|&&lit| model.satisfies(lit));
        let trues = Vec::from_iter(trues.filter_map(|lit| self.formula.candidate(lit.variable())));
        let spell = |digit| self.formula.puzzle.alphabet().spell(digit);
        let fault = match (group.checked_sub(shape.cell_count()), &trues[..]) {
            (None, &[(_, first), (_, second), ..]) => {
                format!("{} holds both {} and {}", shape.cell(group), spell(first), spell(second))
            }
            (Some(index), &[(first, digit), (second, _), ..]) => {
                grid.digits_mut()[first] = digit;
                grid.digits_mut()[second] = digit;
                let house = houses.name(index / shape.digit_count());
                let first = shape.cell(first);
                let second = shape.cell(second);
                format!("{house} has two {}s, at {first} and {second}", spell(digit))
            }
            _ => format!("{} has no digit", shape.cell(group)),
        };
        Weakness { grid, fault }
    }

    /// Asks for a model with a digit that the givens or the pencilmarks rule out, and for one that
    /// breaks each constraint of the variant rules.
    fn against_clues_and_rules(&mut self) -> Result<Option<Weakness>, Error> {
        let model = self.formula.puzzle.model(self.deadline)?;
        let candidates = model.domains();
        let mut negation = Negation {
            solver: &mut self.solver,
            cells: &self.formula.cells,
            model,
            deadline: self.deadline,
        };
        let wrong_digits = model.variables.iter().zip(&candidates);
        let wrong_digits = wrong_digits.flat_map(|(cell, &digits)| negation.outside(cell, digits));
        let wrong_digits: Vec<Lit> = wrong_digits.collect();
        let mut questions = vec![vec![negation.solver.add_selected([wrong_digits])]];
        for constraint in model.constraints {
            questions.extend(negation.breaches(constraint)?);
        }
        let mut work = FIRST_WORK;
        while !questions.is_empty() {
            for question in std::mem::take(&mut questions) {
                match self.solver.ask(&question, work)? {
                    Answer::Satisfiable(model) => return self.judge(&model).map(Some),
                    Answer::Unsatisfiable => {}
                    Answer::Unknown => questions.push(question),
                }
            }
            work = work.saturating_mul(WORK_GROWTH);
        }
        Ok(None)
    }

    /// The plain checker has the last word on a model that breaks a constraint.
    fn judge(&self, model: &Assignment) -> Result<Weakness, Error> {
        let grid = self.formula.grid_of(|lit| model.satisfies(lit));
        match self.formula.puzzle.check(&grid) {
            Err(violation) => {
                Ok(Weakness { grid, fault: violation.describe(self.formula.puzzle.alphabet()) })
            }
            Ok(()) => Err(Error::GaveUp("a solution breaks a constraint of its own rules".into())),
        }
    }
}
