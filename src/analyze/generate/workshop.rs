//! Makes one puzzle to order: dig, search on from the best result, and add givens back.

use super::order::Order;
use super::symmetry::Stock;
use super::walk::{State, Walk};
use super::{Generator, Kind, Made, WORK_TO_DIG};
use crate::analyze::explain::grade_within;
use crate::deadline::Deadline;
use crate::logic::Grade;
use crate::puzzle::Grid;
use crate::{Error, Puzzle, Solver};
use fastrand::Rng;
use std::cmp::Ordering::{self, Equal, Greater, Less};

/// Classic puzzles are dug this many at a time, to fill the vector lanes.
const CLASSIC_DIGS: usize = 16;
/// The first walk has this many steps, and each later one as many more, up to the most. So an
/// easy order starts afresh often, and a hard one gets long searches.
const STEPS: u64 = 200;
const MAX_STEPS: u64 = 20_000;
const SLOWER_OFF_THE_LANES: u64 = 5;
/// A variant is of this grade at most, unless one is asked for. It needs no chain or refutation.
pub(super) const USUAL_LIMIT: Grade = Grade::Expert;

/// The making of one member of the series.
pub(super) struct Workshop<'a> {
    pub generator: &'a Generator,
    pub order: &'a Order,
    pub deadline: Deadline,
}

/// How a puzzle's difficulty compares with the order.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    pub fit: Ordering,
    /// Among puzzles that are too easy, the higher are nearer.
    pub height: u8,
}

type Trial = Result<Option<(Puzzle, Grid)>, Error>;

impl Workshop<'_> {
    pub fn make(&self, member: u64) -> Made {
        // Whoever sets a time limit has said how much effort a puzzle is worth.
        let is_timed = self.generator.solver.time_limit().is_some();
        let attempts = if is_timed { u64::MAX } else { self.max_attempts() };
        for attempt in 0..attempts {
            self.mind_the_time()?;
            let mut rng = self.generator.rng(member, attempt);
            let found = match self.order.kind {
                None => self.attempt(&self.generator.blank, None, attempt, &mut rng)?,
                Some(Kind::Jigsaw) => match self.jigsaw(&mut rng)? {
                    Some((blank, solution)) => {
                        self.attempt(&blank, Some(solution), attempt, &mut rng)?
                    }
                    None => None,
                },
                Some(kind) => self.variant(kind, &mut rng)?,
            };
            if let Some(made) = found {
                return Ok(made);
            }
        }
        Err(Error::GaveUp(format!(
            "no such puzzle turned up in {attempts} attempts; with a time limit, the search goes on \
             until then"
        )))
    }

    fn max_attempts(&self) -> u64 {
        match self.generator.blank.shape().side() {
            ..=9 => 60,
            10..=12 => 10,
            _ => 3,
        }
    }

    pub fn mind_the_time(&self) -> Result<(), Error> {
        if self.deadline.has_passed() { Err(Error::timed_out()) } else { Ok(()) }
    }

    /// For a question that is asked many times, and so may go unanswered if it is hard.
    pub fn solver(&self) -> Solver {
        self.generator.solver(WORK_TO_DIG, &self.deadline)
    }

    fn attempt(
        &self,
        blank: &Puzzle,
        solution: Option<Grid>,
        attempt: u64,
        rng: &mut Rng,
    ) -> Trial {
        let wanted =
            if blank.is_classic() && self.order.pattern.is_none() { CLASSIC_DIGS } else { 1 };
        let mut rngs = Vec::from_iter((0..wanted).map(|_| rng.fork()));
        let solutions = match solution {
            Some(solution) => vec![Ok(solution)],
            None => self.generator.fill(&mut rngs, &self.deadline),
        };
        let first_steps = if blank.is_classic() { STEPS } else { STEPS / SLOWER_OFF_THE_LANES };
        let steps = (first_steps * (attempt + 1)).min(MAX_STEPS);
        if self.order.pattern.is_some() {
            let solution = solutions.into_iter().next().expect("one grid was asked for")?;
            let givens = self.order.stencil(&solution).expect("there is a pattern");
            return self.search_from(blank.with_givens(givens), solution, steps, rng);
        }

        // Logic digs a large grid far sooner, and that is often deep enough.
        let by_search = self.generator.digs_by_search(attempt > 0);
        let dug = self.generator.dig(blank, solutions, &mut rngs, by_search, &self.deadline);
        let (most, mut starts) = (*self.order.counts(blank.shape()).end(), Vec::new());
        let mut too_hard = None;
        for made in dug {
            let (puzzle, solution) = made?;
            let excess = puzzle.givens().filled().count().saturating_sub(most);
            let verdict = if excess == 0 { Some(self.judge(&puzzle, &solution)?) } else { None };
            match verdict {
                Some(Verdict { fit: Equal, .. }) => {
                    if let Some(puzzle) = self.pad(&puzzle, &solution, Equal, rng)? {
                        return Ok(Some((puzzle, solution)));
                    }
                }
                Some(Verdict { fit: Greater, .. }) => {
                    too_hard = Some((puzzle.clone(), solution.clone()))
                }
                _ => {}
            }
            starts.push(((excess, u8::MAX - verdict.map_or(0, |it| it.height)), puzzle, solution));
        }
        // Where one is too hard, the order is within reach of digging, and needs no search.
        if let Some((puzzle, solution)) = too_hard {
            return Ok(self
                .pad(&puzzle, &solution, Greater, rng)?
                .map(|puzzle| (puzzle, solution)));
        }
        let (_, puzzle, solution) =
            starts.into_iter().min_by_key(|start| start.0).expect("one was dug");
        if !by_search {
            return Ok(None);
        }
        let givens = self.resized(puzzle.givens(), &solution, rng);
        self.search_from(blank.with_givens(givens), solution, steps, rng)
    }

    /// As many of the givens as the order allows, and more from the solution if it needs more.
    fn resized(&self, givens: &Grid, solution: &Grid, rng: &mut Rng) -> Grid {
        let mut orbits = self.generator.orbits(rng);
        orbits.sort_by_key(|orbit| givens.digits()[orbit[0]] == 0);
        let (mut stock, counts) = (Stock::of(&orbits), self.order.counts(givens.shape()));
        let distance = |count: &usize| count.abs_diff(givens.filled().count());
        let possible = counts.filter(|&count| stock.can_make(count));
        let mut left = possible.min_by_key(distance).expect("the order has been checked");
        let mut resized = Grid::empty(givens.shape());
        for orbit in orbits {
            stock.take(&orbit);
            if left.checked_sub(orbit.len()).is_some_and(|rest| stock.can_make(rest)) {
                left -= orbit.len();
                reveal(&mut resized, solution, &orbit);
            }
        }
        resized
    }

    /// Walks until a puzzle fits. While all are too easy, it keeps near the hardest so far.
    fn search_from(&self, puzzle: Puzzle, solution: Grid, steps: u64, rng: &mut Rng) -> Trial {
        let mut walk = Walk::new(self, puzzle, solution)?;
        let (mut is_unique, mut hardest) = (walk.state.count == 1, None::<(u8, State)>);
        for _ in 0..steps {
            self.mind_the_time()?;
            if is_unique {
                let State { puzzle, solution, .. } = &walk.state;
                let Verdict { fit, height } = self.judge(puzzle, solution)?;
                if let Some(puzzle) = self.pad(puzzle, solution, fit, rng)? {
                    return Ok(Some((puzzle, solution.clone())));
                }
                match &hardest {
                    _ if fit != Less => {}
                    Some((best, state)) if *best > height => walk.state = state.clone(),
                    _ => hardest = Some((height, walk.state.clone())),
                }
            }
            is_unique = walk.step(self, rng)?;
        }
        Ok(None)
    }

    /// Adds givens until there are enough and the puzzle is not too hard, but none that would make
    /// it too easy.
    pub fn pad(
        &self,
        puzzle: &Puzzle,
        solution: &Grid,
        mut fit: Ordering,
        rng: &mut Rng,
    ) -> Result<Option<Puzzle>, Error> {
        let (mut givens, counts) = (puzzle.givens().clone(), self.order.counts(puzzle.shape()));
        let mut count = givens.filled().count();
        let mut spare = self.generator.orbits(rng);
        spare.retain(|orbit| givens.digits()[orbit[0]] == 0);
        let mut stock = Stock::of(&spare);
        let totals =
            counts.clone().filter(|&total| total >= count && stock.can_make(total - count));
        let totals = Vec::from_iter(totals);
        let Some(&least) = totals.first().filter(|_| fit != Less) else { return Ok(None) };
        // A range is spread over, unless more givens would work against the difficulty.
        let is_free =
            self.order.clues.is_some() && self.order.grade.is_none() && self.order.rating.is_none();
        let goal = if is_free { totals[rng.usize(..totals.len())] } else { least };
        for orbit in spare {
            if fit == Equal && count >= goal {
                break;
            }
            stock.take(&orbit);
            let next = count + orbit.len();
            if !(next.max(goal)..=*counts.end()).take(8).any(|total| stock.can_make(total - next)) {
                continue;
            }
            reveal(&mut givens, solution, &orbit);
            // More givens never make it harder, so with no lower limit a fit stays one.
            let is_settled =
                fit == Equal && self.order.grade.is_none() && self.order.rating.is_none();
            match if is_settled {
                Equal
            } else {
                self.judge(&puzzle.with_givens(givens.clone()), solution)?.fit
            } {
                Less => hide(&mut givens, &orbit),
                found => (fit, count) = (found, next),
            }
        }
        Ok((fit == Equal && counts.contains(&count)).then(|| puzzle.with_givens(givens)))
    }

    /// The puzzle must have just this solution.
    pub fn judge(&self, puzzle: &Puzzle, solution: &Grid) -> Result<Verdict, Error> {
        let mut verdict = Verdict { fit: Equal, height: 0 };
        if let Some(limit) = self.order.grade.or(self.order.kind.map(|_| USUAL_LIMIT)) {
            let found = grade_within(limit.min(Grade::Fiendish), puzzle, solution, &self.deadline)?;
            let found = found.unwrap_or(Grade::Extreme);
            let wanted = self.order.grade.unwrap_or(found.min(limit));
            verdict = Verdict { fit: found.cmp(&wanted), height: found as u8 };
        }
        if let Some(range) = self.order.rating.as_ref().filter(|_| verdict.fit == Equal) {
            let score = self.solver().rate(puzzle)?.score.tenths();
            verdict = Verdict {
                fit: score.cmp(&score.clamp(*range.start(), *range.end())),
                height: score,
            };
        }
        Ok(verdict)
    }
}

pub(super) fn reveal(givens: &mut Grid, solution: &Grid, cells: &[usize]) {
    for &cell in cells {
        givens.digits_mut()[cell] = solution.digits()[cell];
    }
}

pub(super) fn hide(givens: &mut Grid, cells: &[usize]) {
    for &cell in cells {
        givens.digits_mut()[cell] = 0;
    }
}
