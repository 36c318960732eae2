//! One batch of attempts: guess, encode what is left, solve, decode, check.

use crate::deadline::Deadline;
use crate::encode::Size;
use crate::logic::{Beliefs, Cover, Position, Status};
use crate::puzzle::{Candidates, Grid};
use crate::sat::{Answer, Cdcl, Engine, Lit, Model, Varisat};
use crate::solve::{Pursuit, route::Recipe};
use crate::{Error, Puzzle};
use fastrand::Rng;

/// An attempt's limit, in work for each candidate that it leaves open.
const WORK_FOR_A_CANDIDATE: u64 = 1000;

/// What every attempt on one puzzle starts from.
pub(super) struct Task<'a> {
    pub cover: Cover,
    pub deadline: Deadline,
    puzzle: &'a Puzzle,
    /// The digits that presolve has settled.
    settled: Grid,
    uses_cdcl: bool,
    max_solutions: u64,
}

#[derive(Default)]
pub(super) struct Batch {
    /// The size of the formula of each attempt that reached the solver.
    pub sizes: Vec<Size>,
    /// Two attempts can find the same one.
    pub solutions: Vec<Grid>,
}

impl<'a> Task<'a> {
    pub fn new(recipe: &Recipe, cells: &Candidates, pursuit: &Pursuit<'a>) -> Self {
        let puzzle = pursuit.puzzle;
        let mut settled = Grid::empty(puzzle.shape());
        for (slot, digits) in settled.digits_mut().iter_mut().zip(cells) {
            *slot = digits.only().unwrap_or(0);
        }
        Task {
            cover: Cover::new(puzzle.rules().houses(), cells),
            deadline: pursuit.deadline.clone(),
            puzzle,
            settled,
            uses_cdcl: recipe.uses_cdcl,
            max_solutions: pursuit.goal.limit,
        }
    }

    /// Guesses until `target` candidates are open, and solves the rest.
    pub fn run(&self, beliefs: Beliefs, target: usize, seed: usize) -> Result<Batch, Error> {
        let (mut batch, mut cdcl) = (Batch::default(), Cdcl::new(&self.deadline));
        let mut rng = Rng::with_seed(seed as u64);
        for position in beliefs.guess(&self.cover, target, &mut rng, &self.deadline) {
            let engine: &mut dyn Engine = if self.uses_cdcl {
                cdcl.clear();
                &mut cdcl
            } else {
                &mut Varisat::new(&self.deadline).trying_true_first()
            };
            engine.limit_work(WORK_FOR_A_CANDIDATE * (position.open_count() as u64 + 1));
            let lits = self.number(&position);
            batch.sizes.push(self.encode(&position, &lits, engine));
            for found in 1.. {
                let Answer::Satisfiable(model) = engine.solve(&[])? else { break };
                batch.solutions.push(self.decode(&lits, &model)?);
                if found == self.max_solutions {
                    return Ok(batch);
                }
                let chosen = lits.iter().filter(|&&lit| lit != Lit::TRUE && model.satisfies(lit));
                engine.add_clause(&Vec::from_iter(chosen.map(|&lit| !lit)));
            }
        }
        Ok(batch)
    }

    /// A variable for each open candidate, and a constant for each of the others.
    fn number(&self, position: &Position) -> Vec<Lit> {
        let mut variables = 0;
        let lit = |candidate| match position.status(candidate) {
            Status::Placed => Lit::TRUE,
            Status::Removed => Lit::FALSE,
            Status::Open => {
                variables += 1;
                Lit::positive(variables)
            }
        };
        (0..self.cover.candidates.len() as u32).map(lit).collect()
    }

    /// The `extended` encoding. So little is left that triads would cost as much as they save.
    fn encode(&self, position: &Position, lits: &[Lit], engine: &mut dyn Engine) -> Size {
        let (mut group, mut clauses) = (Vec::new(), 0);
        for need in &self.cover.needs {
            let open = need.iter().filter(|&&candidate| position.status(candidate) == Status::Open);
            group.clear();
            group.extend(open.map(|&candidate| lits[candidate as usize]));
            if !group.is_empty() {
                engine.add_exactly_one(&group);
                clauses += 1 + group.len() * (group.len() - 1) / 2;
            }
        }
        Size { variables: position.open_count(), clauses: clauses as u64 }
    }

    fn decode(&self, lits: &[Lit], model: &Model) -> Result<Grid, Error> {
        let mut grid = self.settled.clone();
        for (candidate, &lit) in self.cover.candidates.iter().zip(lits) {
            if model.satisfies(lit) {
                grid.digits_mut()[candidate.cell] = candidate.digit;
            }
        }
        self.puzzle.check(&grid).map_err(|violation| Error::WrongModel(violation.to_string()))?;
        Ok(grid)
    }
}
