//! Whether a formula forbids a true solution.
//!
//! If the solutions are few, each is tried. Otherwise each clause, or cluster of clauses, is shown
//! to hold in all of them, by trying every way in which Sudoku could set its variables.

use super::cluster::{self, Cluster, Tester};
use super::view::{Meaning, View};
use super::{Certainty, Checked, Overreach};
use crate::deadline::Deadline;
use crate::puzzle::{Candidates, Digit, DigitSet};
use crate::{Count, Error, Grid, Outcome, Solver};
use std::collections::{BTreeMap, HashSet};

/// The solutions that are tried one by one, first in order, and then at random if need be.
const SAMPLES: usize = 100;
/// The steps spent on listing the patterns of one cluster. Triads tie a whole digit together, and
/// have too many.
const MAX_STEPS: usize = 50_000;
/// The work spent on finding a solution at random: about ten milliseconds.
const WORK_FOR_A_SAMPLE: u64 = 100_000;

struct Trial<'a> {
    view: &'a View<'a>,
    deadline: &'a Deadline,
    candidates: Candidates,
    clusters: Vec<Cluster>,
    plain: Vec<usize>,
}

pub(super) fn check(view: &View, deadline: &Deadline) -> Checked<Overreach> {
    let (clusters, plain) = cluster::split(view);
    let trial = Trial { view, deadline, candidates: view.puzzle.candidates(), clusters, plain };
    let (solutions, count) = trial.solver().solutions(view.puzzle, SAMPLES as u64)?;
    if let Some(overreach) = trial.blame(&solutions)? {
        return Ok(Err(overreach));
    } else if let Count::Exactly(_) = count {
        return Ok(Ok(Certainty::Proved));
    }

    // Whatever might be forbidden, as the values that it would give some variables.
    let (mut suspects, mut is_exhaustive) = (Vec::new(), true);
    for &index in &trial.plain {
        let denial: Vec<Meaning> =
            view.clauses.clause(index).iter().filter_map(|&lit| view.meaning(!lit)).collect();
        suspects.extend(Some(denial).filter(|denial| !trial.is_plainly_impossible(denial)));
    }
    for cluster in &trial.clusters {
        let (mut tester, patterns) =
            (Tester::new(view, cluster, false, deadline), trial.patterns(cluster));
        is_exhaustive &= patterns.is_some();
        for pattern in patterns.unwrap_or_default() {
            if !tester.admits(&pattern)? {
                let values = cluster
                    .inputs
                    .iter()
                    .zip(pattern)
                    .map(|(&lit, is_true)| if is_true { lit } else { !lit });
                suspects.push(values.filter_map(|lit| view.meaning(lit)).collect());
            }
        }
        if deadline.has_passed() {
            return Err(Error::timed_out());
        }
    }
    for suspect in suspects {
        let solution = match trial.solve_with(&trial.solver(), &suspect)? {
            Outcome::Unsolvable => continue,
            outcome => outcome.into_solution()?,
        };
        if let Some(overreach) = trial.blame(&[solution])? {
            return Ok(Err(overreach));
        }
    }
    if is_exhaustive {
        return Ok(Ok(Certainty::Proved));
    }
    let more = trial.random_solutions()?;
    Ok(trial.blame(&more)?.map_or(Ok(Certainty::Sampled(solutions.len() + more.len())), Err))
}

impl Trial<'_> {
    fn solver(&self) -> Solver {
        Solver::new().until(self.deadline)
    }

    /// A solution in which these all hold.
    fn solve_with(&self, solver: &Solver, meanings: &[Meaning]) -> Result<Outcome, Error> {
        let mut marks = self.candidates.clone();
        for &(cell, digits) in meanings {
            marks[cell] &= digits;
        }
        solver.solve(
            &self
                .view
                .puzzle
                .clone()
                .with_pencilmarks(marks)
                .expect("there is a set for each cell"),
        )
    }

    fn random_solutions(&self) -> Result<Vec<Grid>, Error> {
        let (mut rng, shape) = (fastrand::Rng::with_seed(0), self.view.puzzle.shape());
        let mut solutions = Vec::new();
        for _ in 0..SAMPLES {
            let mut pick = |_| {
                (
                    rng.u32(..shape.cell_count() as u32) as usize,
                    DigitSet::single(rng.u16(1..=shape.side() as Digit)),
                )
            };
            if let Outcome::Solved(grid) =
                self.solve_with(&self.solver().work(WORK_FOR_A_SAMPLE), &[0; 3].map(&mut pick))?
            {
                solutions.push(grid);
            }
        }
        Ok(solutions)
    }

    /// Whether these leave a cell no digit, put a digit twice in a house, or leave it no place there.
    fn is_plainly_impossible(&self, meanings: &[Meaning]) -> bool {
        let mut left: BTreeMap<usize, DigitSet> = BTreeMap::new();
        for &(cell, digits) in meanings {
            *left.entry(cell).or_insert(self.candidates[cell]) &= digits;
        }
        let houses = self.view.puzzle.rules().houses();
        let mut placed = HashSet::new();
        // For each house: how many of its cells are here, and the digits that those may have.
        let mut covered: BTreeMap<usize, (usize, DigitSet)> = BTreeMap::new();
        for (&cell, &digits) in &left {
            for house in houses.plain_of(cell) {
                if digits.is_empty()
                    || digits.only().is_some_and(|digit| !placed.insert((house, digit)))
                {
                    return true;
                }
                let (cells, possible) = covered.entry(house).or_default();
                (*cells, *possible) = (*cells + 1, *possible | digits);
            }
        }
        covered.values().any(|(cells, possible)| *cells == houses.side() && possible.len() < *cells)
    }

    /// The values of a cluster's inputs that are not plainly impossible, unless there are too many.
    fn patterns(&self, cluster: &Cluster) -> Option<Vec<Vec<bool>>> {
        let (mut patterns, mut open, mut steps) = (Vec::new(), vec![Vec::new()], 0);
        while let Some(pattern) = open.pop() {
            let values = cluster
                .inputs
                .iter()
                .zip(&pattern)
                .map(|(&lit, &is_true)| if is_true { lit } else { !lit });
            let meanings: Vec<Meaning> = values.filter_map(|lit| self.view.meaning(lit)).collect();
            steps += 1 + meanings.len();
            if steps > MAX_STEPS {
                return None;
            } else if self.is_plainly_impossible(&meanings) {
                continue;
            } else if pattern.len() == cluster.inputs.len() {
                patterns.push(pattern);
            } else {
                open.extend([true, false].map(|value| [&pattern[..], &[value]].concat()));
            }
        }
        Some(patterns)
    }

    /// A solution among these that the formula forbids, with the clause that does so.
    fn blame(&self, solutions: &[Grid]) -> Result<Option<Overreach>, Error> {
        let view = self.view;
        let overreach = |solution: &Grid, index: usize, others: &[usize]| Overreach {
            solution: solution.clone(),
            line: view.lines[index],
            clause: view.say_clause(view.clauses.clause(index)),
            other_lines: others.iter().map(|&other| view.lines[other]).collect(),
        };
        for solution in solutions {
            let is_false = |&&index: &&usize| {
                !view.clauses.clause(index).iter().any(|&lit| view.holds(lit, solution))
            };
            if let Some(&index) = self.plain.iter().find(is_false) {
                return Ok(Some(overreach(solution, index, &[])));
            } else if self.deadline.has_passed() {
                return Err(Error::timed_out());
            }
        }
        for cluster in &self.clusters {
            let (mut tester, mut admitted) =
                (Tester::new(view, cluster, false, self.deadline), HashSet::new());
            for solution in solutions {
                let pattern: Vec<bool> =
                    cluster.inputs.iter().map(|&lit| view.holds(lit, solution)).collect();
                if admitted.insert(pattern.clone()) && !tester.admits(&pattern)? {
                    let others = self.patterns(cluster).unwrap_or_default();
                    let blamed =
                        Tester::new(view, cluster, true, self.deadline).blame(&pattern, &others)?;
                    return Ok(blamed
                        .split_last()
                        .map(|(&index, others)| overreach(solution, index, others)));
                }
            }
        }
        Ok(None)
    }
}
