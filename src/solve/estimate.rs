//! About how many solutions there are, where they are too many to count.

use super::Solver;
use super::portfolio::compile_cached;
use super::route::fits_propagators;
use crate::Error;
use crate::puzzle::Puzzle;
use crate::search::propagation::RandomDescents;
use crate::solve::{Backend, Count};
use std::fmt;

/// Fewer solutions than this are counted, if that takes less work than this: about a second.
const MAX_COUNTED: u64 = 1000;
const WORK_FOR_COUNTING: u64 = 20_000_000;
/// The descents end when the error is this share of the estimate, or after a few seconds' work.
const GOOD_ERROR: f64 = 0.015;
const WORK_FOR_DESCENTS: u64 = 200_000_000;
/// With fewer, the error itself is too uncertain to stop by.
const MIN_DESCENTS: usize = 100;
/// A population that dies out is doubled, within these bounds.
const FIRST_POPULATION: usize = 16;
const LARGEST_POPULATION: usize = 4096;

/// About how many solutions a puzzle has. It prints as `6.7e21`, or in full if it is exact.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The likeliest number.
    pub solutions: f64,
    /// Its standard error. Rare descents that reach very many solutions can make it too low.
    pub error: f64,
    /// How many random descents it is the mean of. There are none if the solutions were counted.
    pub descents: usize,
}

impl Estimate {
    fn of(samples: &[f64]) -> Estimate {
        let count = samples.len() as f64;
        let mean = samples.iter().sum::<f64>() / count;
        let squares: f64 = samples.iter().map(|sample| (sample - mean).powi(2)).sum();
        let error = if count > 1.0 { (squares / (count - 1.0) / count).sqrt() } else { mean };
        Estimate { solutions: mean, error, descents: samples.len() }
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.descents {
            0 => write!(f, "{}", self.solutions),
            _ => write!(f, "{:.1e}", self.solutions),
        }
    }
}

impl Solver {
    /// Estimates the solutions of a grid of up to 16x16. A seed gives the same estimate on every
    /// run, unless the time limit cuts it short.
    pub fn estimate(&self, puzzle: &Puzzle, seed: u64) -> Result<Estimate, Error> {
        let deadline = self.deadline();
        if !fits_propagators(puzzle.layout()) {
            let limit = "an estimate takes grids of up to 16x16, or 2,048 cells of up to 16 digits";
            return Err(Error::Unsupported(limit.into()));
        }
        Solver::new().until(&deadline).settle_doubt(puzzle)?;
        let model = puzzle.model(&deadline)?.with_implied(&deadline)?;
        let backend = if self.backend.reads_clauses() { Backend::Auto } else { Backend::Bitboard };
        let counter = Solver::new().backend(backend).until(&deadline).work(WORK_FOR_COUNTING);
        if let Count::Exactly(count) = counter.count(puzzle, MAX_COUNTED)? {
            return Ok(Estimate { solutions: count as f64, error: 0.0, descents: 0 });
        }

        let compiled = compile_cached(puzzle, &model, &deadline)?;
        let mut descents = RandomDescents::new(&compiled, &model.domains(), &deadline);
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut population = FIRST_POPULATION;
        let mut samples = Vec::new();
        while descents.work() < WORK_FOR_DESCENTS
            && let Some(sample) = descents.run(population, &mut rng)
        {
            samples.push(sample);
            if sample == 0.0 {
                population = LARGEST_POPULATION.min(2 * population);
            } else if samples.len().is_multiple_of(MIN_DESCENTS)
                && let so_far = Estimate::of(&samples)
                && so_far.error < GOOD_ERROR * so_far.solutions
            {
                break;
            }
        }
        if samples.iter().any(|&sample| sample > 0.0) {
            return Ok(Estimate::of(&samples));
        }
        deadline.check()?;
        Err(Error::GaveUp("no random descent reached a solution; count them instead".into()))
    }
}
