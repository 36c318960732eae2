//! One batch of attempts: decimate, encode what is left, solve, decode.

use super::belief::Beliefs;
use super::tuning::{
    BATCHES_TO_GROW, CAREFUL, CAREFUL_TARGETS, FAST, FAST_TARGETS, FIRST_TURN, MIN_OPEN, TAKEOVER,
    WORK_FOR_A_CANDIDATE,
};
use crate::deadline::Deadline;
use crate::encode::Size;
use crate::grid::{Digit, DigitSet};
use crate::model::{CandidateState, Cover, Model, Position};
use crate::sat::{Answer, Assignment, Cdcl, Engine, Lit, SatError, Varisat};
use fastrand::Rng;

/// The SAT solver that gets what an attempt leaves open.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum AttemptSolver {
    Varisat,
    Cdcl,
}

/// What every attempt on one puzzle starts from.
pub(crate) struct Decimation {
    cover: Cover,
    /// By cell: the digit that presolve has settled, or 0.
    settled: Vec<Digit>,
    solver: AttemptSolver,
    max_solutions: u64,
    deadline: Deadline,
}

#[derive(Default)]
pub(crate) struct BatchOutput {
    /// The size of the formula of each attempt that reached the solver.
    pub sizes: Vec<Size>,
    /// They are yet to be checked, and two attempts can find the same one.
    pub solutions: Vec<Vec<Digit>>,
}

impl Decimation {
    /// Takes the presolved domains of a grid with blocks. It is `None` if few candidates are open,
    /// or if the model has more than cells and houses.
    pub fn new(
        model: &Model,
        domains: &[DigitSet],
        solver: AttemptSolver,
        max_solutions: u64,
        deadline: &Deadline,
    ) -> Option<Decimation> {
        let is_plain = model.constraints.is_empty() && model.variables.others.is_empty();
        let open =
            domains.iter().map(|&digits| if digits.len() > 1 { digits } else { DigitSet::EMPTY });
        if !is_plain || open.clone().map(|digits| digits.len()).sum::<usize>() < MIN_OPEN {
            return None;
        }
        Some(Decimation {
            cover: Cover::new(model.houses, open),
            settled: domains.iter().map(|digits| digits.only().unwrap_or(0)).collect(),
            solver,
            max_solutions,
            deadline: deadline.clone(),
        })
    }

    /// The first batches, which often make the whole formula needless. Each runs when it is asked for.
    pub fn fast_batches(&self) -> impl Iterator<Item = Result<BatchOutput, SatError>> {
        let beliefs = Beliefs::new(&self.cover, FAST, &self.deadline);
        (0..FAST_TARGETS.len()).map(move |number| self.run(&beliefs, FAST_TARGETS[number], number))
    }

    /// What every careful batch starts from.
    pub fn careful_beliefs(&self) -> Beliefs {
        Beliefs::new(&self.cover, CAREFUL, &self.deadline)
    }

    pub fn careful_batch(&self, beliefs: &Beliefs, number: usize) -> Result<BatchOutput, SatError> {
        let widest = CAREFUL_TARGETS.end.min(CAREFUL_TARGETS.start + 2 * number);
        let target = Rng::with_seed(number as u64).usize(CAREFUL_TARGETS.start..=widest);
        self.run(beliefs, target.min(self.cover.candidates.len() * 3 / 4), number)
    }

    /// The work that the search of the whole formula is due after so many batches.
    pub fn work_for_whole_formula(&self, batches: usize, takes_over: bool) -> u64 {
        let growth = 1 + (batches / BATCHES_TO_GROW) as u64;
        let takeover = if takes_over { TAKEOVER } else { 1 };
        FIRST_TURN * self.cover.candidates.len() as u64 * growth * takeover
    }

    /// Decimates until `target` candidates are open, and solves the rest.
    fn run(&self, beliefs: &Beliefs, target: usize, seed: usize) -> Result<BatchOutput, SatError> {
        let mut batch = BatchOutput::default();
        let mut cdcl = Cdcl::new(&self.deadline);
        let mut rng = Rng::with_seed(seed as u64);
        for position in beliefs.clone().decimate(&self.cover, target, &mut rng, &self.deadline) {
            let engine: &mut dyn Engine = match self.solver {
                AttemptSolver::Varisat => &mut Varisat::new(&self.deadline).trying_true_first(),
                AttemptSolver::Cdcl => {
                    cdcl.clear();
                    &mut cdcl
                }
            };
            engine.limit_work(WORK_FOR_A_CANDIDATE * (position.open_count() as u64 + 1));
            let lits = self.number(&position);
            batch.sizes.push(self.encode(&position, &lits, engine));
            for found in 1.. {
                let Answer::Satisfiable(assignment) = engine.solve(&[])? else { break };
                batch.solutions.push(self.decode(&lits, &assignment));
                if found == self.max_solutions {
                    return Ok(batch);
                }
                let chosen =
                    lits.iter().filter(|&&lit| lit != Lit::TRUE && assignment.satisfies(lit));
                let blocking_clause = Vec::from_iter(chosen.map(|&lit| !lit));
                engine.add_clause(&blocking_clause);
            }
        }
        Ok(batch)
    }

    /// A variable for each open candidate, and a constant for each of the others.
    fn number(&self, position: &Position) -> Vec<Lit> {
        let mut variables = 0;
        let lit = |candidate| match position.status(candidate) {
            CandidateState::Placed => Lit::TRUE,
            CandidateState::Removed => Lit::FALSE,
            CandidateState::Open => {
                variables += 1;
                Lit::positive(variables)
            }
        };
        (0..self.cover.candidates.len() as u32).map(lit).collect()
    }

    /// The `extended` encoding. So little is left that triads would cost as much as they save.
    fn encode(&self, position: &Position, lits: &[Lit], engine: &mut dyn Engine) -> Size {
        let mut group = Vec::new();
        let mut clauses = 0;
        for options in &self.cover.options {
            let open = options
                .iter()
                .filter(|&&candidate| position.status(candidate) == CandidateState::Open);
            group.clear();
            group.extend(open.map(|&candidate| lits[candidate as usize]));
            if !group.is_empty() {
                engine.add_exactly_one(&group);
                clauses += 1 + group.len() * (group.len() - 1) / 2;
            }
        }
        Size { variables: position.open_count(), clauses: clauses as u64 }
    }

    fn decode(&self, lits: &[Lit], assignment: &Assignment) -> Vec<Digit> {
        let mut digits = self.settled.clone();
        for (candidate, &lit) in self.cover.candidates.iter().zip(lits) {
            if assignment.satisfies(lit) {
                digits[candidate.cell] = candidate.digit;
            }
        }
        digits
    }
}
