//! Whether a formula forbids a true solution.
//!
//! Each clause on the cells must hold in every solution, and so must each that a cluster comes to
//! once its auxiliary variables are eliminated. Most plainly do, and a solver that has our own
//! formula is asked about the rest. If the solutions are few, it is enough to try each.

use super::cores::Subformula;
use super::eliminate::Eliminator;
use super::formula::{AuditedFormula, Meaning};
use super::incremental::IncrementalSolver;
use super::limits::{FEW_SOLUTIONS, MAX_CULPRITS, MAX_WITNESSES, QUICK_WORK};
use super::{Checked, Finding, Overreach, cores, in_time};
use crate::Error;
use crate::deadline::Deadline;
use crate::dimacs::clusters::ClauseClusters;
use crate::dimacs::{Export, clusters};
use crate::grid::Grid;
use crate::model::Variable;
use crate::sat::{Answer, ClauseSink, Lit};
use crate::solve::{Count, Outcome, Solver};
use std::collections::HashMap;

struct StrongCheck<'a> {
    formula: &'a AuditedFormula<'a>,
    deadline: &'a Deadline,
    eliminator: Eliminator<'a>,
    parts: ClauseClusters,
}

pub(super) fn check(formula: &AuditedFormula, deadline: &Deadline) -> Checked<Overreach> {
    let parts =
        clusters::split(&formula.clauses, |variable| formula.is_auxiliary(variable), deadline)?;
    let check = StrongCheck { formula, deadline, eliminator: Eliminator::new(formula), parts };
    let mut suspects = Vec::new();
    let plain = check.parts.plain.iter().map(|&index| formula.clauses.clause(index));
    for clause in plain.chain(formula.presolved()) {
        deadline.check()?;
        if !check.eliminator.is_plainly_true(clause) {
            suspects.push(clause.to_vec());
        }
    }
    let mut uneliminated = Vec::new();
    for cluster in &check.parts.clusters {
        if let Some(clauses) = check.projection_of_group(cluster)? {
            suspects.extend(clauses);
            continue;
        }
        match check.eliminator.projection(cluster, deadline)? {
            Some(projection) => suspects.extend(projection),
            None => uneliminated.push(&cluster[..]),
        }
    }
    if suspects.is_empty() && uneliminated.is_empty() {
        return Ok(Finding::Proved);
    }
    check.prove(&suspects, &uneliminated)
}

impl StrongCheck<'_> {
    /// If at most one of a cluster's inputs can be true, each case is tried, whatever the method
    /// of its clauses. The result has a clause against each case that it refuses.
    fn projection_of_group(&self, cluster: &[usize]) -> Result<Option<Vec<Vec<Lit>>>, Error> {
        let mut subformula = Subformula::new(self.formula, cluster, self.deadline)?;
        let inputs = subformula.inputs.clone();
        let excludes_earlier = |(index, &a): (usize, &Lit)| {
            inputs[..index].iter().all(|&b| self.eliminator.is_plainly_true(&[!a, !b]))
        };
        if inputs.len() > self.formula.puzzle.shape().house_size()
            || !inputs.iter().enumerate().all(excludes_earlier)
        {
            return Ok(None);
        }
        let mut projection = Vec::new();
        for chosen in inputs.iter().map(Some).chain([None]) {
            let is_true = |lit: Lit| chosen == Some(&lit);
            if subformula.witness(is_true)?.is_none() {
                let clause =
                    Vec::from_iter(inputs.iter().map(|&lit| if is_true(lit) { !lit } else { lit }));
                projection
                    .extend(Some(clause).filter(|clause| !self.eliminator.is_plainly_true(clause)));
            }
        }
        Ok(Some(projection))
    }

    fn prove(&self, mut suspects: &[Vec<Lit>], uneliminated: &[&[usize]]) -> Checked<Overreach> {
        let mut sudoku = IncrementalSolver::new(0, self.deadline);
        let export = Export::new();
        let draft = export.draft(self.formula.puzzle, self.deadline)?;
        sudoku.variables = draft.emit(&mut sudoku.engine, self.deadline)?.variables;
        while let [clause, rest @ ..] = suspects {
            match sudoku.ask(&self.against(clause), QUICK_WORK)? {
                Answer::Unsatisfiable => suspects = rest,
                Answer::Satisfiable(model) => {
                    return self.blame(&self.formula.grid_of(|lit| model.satisfies(lit)));
                }
                Answer::Unknown => break,
            }
        }
        if suspects.is_empty() && uneliminated.is_empty() {
            return Ok(Finding::Proved);
        }

        let (solutions, count) = self.solver().solutions(self.formula.puzzle, FEW_SOLUTIONS)?;
        if let Some(overreach) = self.first_forbidden(&solutions)? {
            return Ok(Finding::Fault(overreach));
        } else if let Count::Exactly(_) = count {
            return Ok(Finding::Proved);
        }
        let mut tried = solutions.len();
        match in_time(self.counterexample(&mut sudoku, suspects, uneliminated, &mut tried))? {
            Some(Some(solution)) => self.blame(&solution),
            Some(None) => Ok(Finding::Proved),
            None if tried > 0 => Ok(Finding::Sampled(tried)),
            None => Err(Error::timed_out()),
        }
    }

    /// A solution that breaks one of the clauses, or does not suit one of the clusters.
    fn counterexample(
        &self,
        sudoku: &mut IncrementalSolver,
        suspects: &[Vec<Lit>],
        uneliminated: &[&[usize]],
        tried: &mut usize,
    ) -> Result<Option<Grid>, Error> {
        let mut hard = Vec::new();
        for clause in suspects {
            match sudoku.ask(&self.against(clause), QUICK_WORK)? {
                Answer::Unsatisfiable => {}
                Answer::Satisfiable(model) => {
                    return Ok(Some(self.formula.grid_of(|lit| model.satisfies(lit))));
                }
                Answer::Unknown => hard.push(clause),
            }
        }
        for clause in hard {
            match self.solve_against(clause)? {
                Outcome::Unsolvable => {}
                outcome => return outcome.into_solution().map(Some),
            }
        }
        for cluster in uneliminated {
            if let Some(solution) = self.unsuited(sudoku, cluster, tried)? {
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }

    /// Asks for a solution that none of the cluster's witnesses so far suits, and finds a witness
    /// for it, until one of the two fails (Janota and Marques-Silva 2011).
    fn unsuited(
        &self,
        sudoku: &mut IncrementalSolver,
        cluster: &[usize],
        tried: &mut usize,
    ) -> Result<Option<Grid>, Error> {
        let mut subformula = Subformula::new(self.formula, cluster, self.deadline)?;
        let is_asked = sudoku.new_variable();
        // For each clause, a variable that makes all its literals on the cells false.
        let mut denials = HashMap::new();
        while *tried < MAX_WITNESSES {
            let Answer::Satisfiable(model) = sudoku.ask(&[is_asked], u64::MAX)? else {
                sudoku.engine.add_clause(&[!is_asked]);
                return Ok(None);
            };
            let solution = self.formula.grid_of(|lit| model.satisfies(lit));
            let Some(witness) = subformula.witness(|lit| self.formula.holds(lit, &solution))?
            else {
                return Ok(Some(solution));
            };
            *tried += 1;
            let mut some_false = vec![!is_asked];
            for &index in cluster {
                let clause = self.formula.clauses.clause(index);
                if !subformula.settles(&witness, clause) {
                    let denial = denials.entry(index);
                    some_false.push(*denial.or_insert_with(|| sudoku.all_of(self.against(clause))));
                }
            }
            sudoku.engine.add_clause(&some_false);
        }
        Err(Error::GaveUp("a cluster has too many witnesses".into()))
    }

    /// Our own literals that make all of a clause's literals on the cells false.
    fn against(&self, clause: &[Lit]) -> Vec<Lit> {
        let mut lits = Vec::new();
        for Meaning { cell, digits } in self.formula.denial(clause) {
            match digits.only() {
                Some(digit) => lits.push(self.formula.cells.lit(Variable::at(cell), digit)),
                None => {
                    let others = self
                        .formula
                        .cells
                        .of_cell(cell)
                        .filter(|&(digit, _)| !digits.contains(digit));
                    lits.extend(others.map(|(_, lit)| !lit));
                }
            }
        }
        lits
    }

    fn solver(&self) -> Solver {
        Solver::new().until(self.deadline)
    }

    /// Looks for a solution that breaks the clause, with all that our own solver knows of Sudoku.
    fn solve_against(&self, clause: &[Lit]) -> Result<Outcome, Error> {
        let mut marks = self.formula.puzzle.candidates();
        for Meaning { cell, digits } in self.formula.denial(clause) {
            marks[cell] &= digits;
        }
        let puzzle = self.formula.puzzle.clone().with_pencilmarks(marks);
        self.solver().solve(&puzzle.expect("there is a set for each cell"))
    }

    /// For a solution that is thought to be forbidden. The plain checker and the file's own clauses
    /// must bear that out.
    fn blame(&self, solution: &Grid) -> Checked<Overreach> {
        let overreach = self.first_forbidden(std::slice::from_ref(solution))?;
        let overreach = overreach.filter(|_| self.formula.puzzle.check(solution).is_ok());
        overreach.map(Finding::Fault).ok_or(Error::GaveUp("a counterexample did not hold".into()))
    }

    /// A solution among these that the formula forbids, with the clause that does so.
    fn first_forbidden(&self, solutions: &[Grid]) -> Result<Option<Overreach>, Error> {
        let formula = self.formula;
        let overreach = |solution: &Grid, index: usize, others: &[usize]| Overreach {
            solution: solution.clone(),
            line: formula.lines[index],
            clause: formula.say_clause(formula.clauses.clause(index)),
            other_lines: others.iter().map(|&other| formula.lines[other]).collect(),
        };
        for solution in solutions {
            self.deadline.check()?;
            let is_false = |&&index: &&usize| {
                !formula.clauses.clause(index).iter().any(|&lit| formula.holds(lit, solution))
            };
            if let Some(&index) = self.parts.plain.iter().find(is_false) {
                return Ok(Some(overreach(solution, index, &[])));
            } else if let Some(unit) =
                formula.presolved().find(|unit| !formula.holds(unit[0], solution))
            {
                return Ok(Some(Overreach {
                    solution: solution.clone(),
                    line: 1,
                    clause: format!("by the comments, {}", formula.say_clause(unit)),
                    other_lines: Vec::new(),
                }));
            }
        }
        for cluster in &self.parts.clusters {
            let mut subformula = Subformula::new(formula, cluster, self.deadline)?;
            for solution in solutions {
                if subformula.witness(|lit| formula.holds(lit, solution))?.is_none() {
                    let core =
                        cores::minimal_core(formula, cluster, Some(solution), self.deadline)?;
                    let culprit = self.culprit(cluster, &core);
                    return Ok(Some(overreach(solution, culprit, &cores::without(&core, culprit))));
                }
            }
        }
        Ok(None)
    }

    /// A clause of the core without which the cluster is plainly right, or else its last.
    fn culprit(&self, cluster: &[usize], core: &[usize]) -> usize {
        let is_sole_fault = |&&suspect: &&usize| {
            let projection =
                self.eliminator.projection(&cores::without(cluster, suspect), self.deadline);
            matches!(projection, Ok(Some(projection)) if projection.is_empty())
        };
        let suspects = if core.len() <= MAX_CULPRITS { core } else { &[] };
        let culprit = suspects.iter().rev().find(is_sole_fault).or(core.last());
        culprit.copied().unwrap_or(cluster[0])
    }
}
