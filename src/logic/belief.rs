//! Good guesses for large grids, from belief propagation.
//!
//! Each digit picks one cell in each block. Cells, rows and columns each want to be picked once,
//! and tell the candidates in them how welcome they are. A few rounds of such messages estimate
//! how likely each candidate is. Placing the likeliest and estimating again is belief-guided
//! decimation (Montanari, Ricci-Tersenghi and Semerjian 2007).
//!
//! Four runs go side by side, in arrays that the compiler turns into vector registers.

use super::cover::{Candidate, Cover, Position, Status};
use crate::deadline::Deadline;
use fastrand::Rng;
use std::array::from_fn;

const RUNS: usize = 4;
/// These keep every quotient finite.
const MIN_WEIGHT: f32 = 1e-20;
const MIN_MESSAGE: f32 = 1e-6;
/// Odds against a candidate that count as none, so that chance can reorder the surest too.
const NEGLIGIBLE_ODDS: f32 = 0.02;

/// A number for each run.
type Lanes = [f32; RUNS];

/// How to guess.
#[derive(Clone, Copy)]
pub(crate) struct Manner {
    /// For each run, how much of its own message a candidate discounts in what it hears back. The
    /// textbook's 1 is exact on a tree, but on Sudoku's short cycles it runs to false certainty.
    pub discounts: Lanes,
    /// The rounds before the first guess.
    pub opening_rounds: usize,
    /// After each later round, one in this many of the open candidates is guessed.
    pub candidates_for_a_guess: usize,
    /// Each candidate's weight is raised by a random share of itself, up to this.
    pub max_bias: f32,
    /// The same for the odds against it, but only when guesses are picked. Passing over a likely
    /// candidate varies the runs without misleading the messages.
    pub max_reluctance: f32,
}

/// What ties a candidate to its cell, or to its digit in its row or its column.
#[derive(Clone, Copy)]
struct Tie {
    need: u32,
    /// The candidate's block and digit.
    choice: u32,
    /// The candidates of one choice that meet this need are a bundle. This is the first of them.
    bundle: u32,
}

#[derive(Clone)]
pub(crate) struct Beliefs {
    manner: Manner,
    /// By kind of need and by candidate.
    ties: [Vec<Tie>; 3],
    messages: [Vec<Lanes>; 3],
    /// By candidate: the product of its messages and its bias, or 0 once it is settled.
    weights: Vec<Lanes>,
    /// By candidate: the odds of its bundle, as told to the need whose turn it is.
    odds: Vec<Lanes>,
    /// Sums of weights by choice and by bundle, and of odds by need.
    choices: Vec<Lanes>,
    bundles: Vec<Lanes>,
    needs: Vec<Lanes>,
}

impl Beliefs {
    pub fn new(cover: &Cover, manner: Manner, deadline: &Deadline) -> Self {
        let tie = |kind: usize, candidate: &Candidate| {
            let (need, choice) = (candidate.needs[kind], candidate.needs[3]);
            let meets_need = |&other: &u32| cover.candidates[other as usize].needs[kind] == need;
            let bundle = cover.needs[choice as usize].iter().copied().find(meets_need);
            Tie { need, choice, bundle: bundle.expect("a candidate meets its own needs") }
        };
        let by_candidate = || vec![[1.0; RUNS]; cover.candidates.len()];
        let by_need = || vec![[0.0; RUNS]; cover.needs.len()];
        let mut beliefs = Beliefs {
            manner,
            ties: from_fn(|kind| cover.candidates.iter().map(|each| tie(kind, each)).collect()),
            messages: from_fn(|_| by_candidate()),
            weights: by_candidate(),
            odds: by_candidate(),
            choices: by_need(),
            bundles: by_candidate(),
            needs: by_need(),
        };
        for _ in (0..manner.opening_rounds).take_while(|_| !deadline.has_passed()) {
            beliefs.exchange();
        }
        beliefs
    }

    /// Guesses in each run until at most `target` candidates are open. It leaves out the runs that
    /// singles refute, but the others may have no solution either.
    pub fn guess<'a>(
        mut self,
        cover: &'a Cover,
        target: usize,
        rng: &mut Rng,
        deadline: &Deadline,
    ) -> Vec<Position<'a>> {
        let Manner { candidates_for_a_guess, max_bias, max_reluctance, .. } = self.manner;
        let mut reluctances = Vec::new();
        for weight in &mut self.weights {
            *weight = weight.map(|weight| weight * (1.0 + max_bias * rng.f32()));
            reluctances.push(from_fn(|_| 1.0 + max_reluctance * rng.f32().powi(2)));
        }
        let mut runs: [_; RUNS] = from_fn(|_| Some(Position::new(cover)));
        let mut finished = Vec::new();
        while let Some(most_open) = runs.iter().flatten().map(Position::open_count).max()
            && !deadline.has_passed()
        {
            self.exchange();
            let guesses = self.likeliest(most_open.div_ceil(candidates_for_a_guess), &reluctances);
            for (lane, (run, guesses)) in runs.iter_mut().zip(guesses).enumerate() {
                let Some(position) = run else { continue };
                let before = position.settled().len();
                let mut is_sound = !guesses.is_empty();
                for (_, guess) in guesses {
                    if is_sound && position.status(guess) == Status::Open {
                        is_sound = position.guess(guess);
                    }
                }
                for &settled in &position.settled()[before..] {
                    self.weights[settled as usize][lane] = 0.0;
                }
                if !is_sound {
                    *run = None;
                } else if position.open_count() <= target {
                    finished.extend(run.take());
                }
            }
        }
        finished
    }

    /// One round of messages: to the cells and back, then the rows, then the columns.
    fn exchange(&mut self) {
        for kind in 0..3 {
            self.add_weights(kind);
            self.tell_needs(kind);
            self.hear_needs(kind);
        }
    }

    fn add_weights(&mut self, kind: usize) {
        let (choices, bundles) = (&mut self.choices[..], &mut self.bundles[..]);
        choices.fill([0.0; RUNS]);
        bundles.fill([0.0; RUNS]);
        for (tie, &weight) in self.ties[kind].iter().zip(&self.weights) {
            add(&mut choices[tie.choice as usize], weight);
            add(&mut bundles[tie.bundle as usize], weight);
        }
    }

    /// Takes the last message of each need out of the weights, and tells it the odds without it.
    fn tell_needs(&mut self, kind: usize) {
        let (choices, bundles, needs) = (&self.choices[..], &self.bundles[..], &mut self.needs[..]);
        let discounts = self.manner.discounts;
        needs.fill([0.0; RUNS]);
        let ties = self.ties[kind].iter().zip(&self.messages[kind]);
        for ((tie, &message), (weight, odds)) in
            ties.zip(self.weights.iter_mut().zip(&mut self.odds))
        {
            let bundle = bundles[tie.bundle as usize];
            let rivals = less(choices[tie.choice as usize], times(discounts, bundle), MIN_WEIGHT);
            let scale = times(message, rivals).map(f32::recip);
            let own_odds = times(*weight, scale);
            add(&mut needs[tie.need as usize], own_odds);
            *odds = times(bundle, scale);
            *weight = times(own_odds, rivals);
        }
    }

    /// A candidate is the more welcome to a need, the lower the odds of its rivals there.
    fn hear_needs(&mut self, kind: usize) {
        let (needs, discounts) = (&self.needs[..], self.manner.discounts);
        let ties = self.ties[kind].iter().zip(&mut self.messages[kind]);
        for ((tie, message), (weight, &odds)) in ties.zip(self.weights.iter_mut().zip(&self.odds)) {
            let rivals = less(needs[tie.need as usize], times(discounts, odds), MIN_MESSAGE);
            *message = rivals.map(|rivals| at_least(1.0 / rivals, MIN_MESSAGE));
            *weight = times(*weight, *message);
        }
    }

    /// For each run, the open candidates with the least odds against them, best first.
    fn likeliest(&mut self, count: usize, reluctances: &[Lanes]) -> [Vec<(f32, u32)>; RUNS] {
        self.add_weights(0);
        let mut best: [Vec<(f32, u32)>; RUNS] = Default::default();
        // A settled candidate has no weight, so its odds are infinite or not a number.
        let mut bars = [f32::INFINITY; RUNS];
        let candidates = self.ties[0].iter().zip(&self.weights).zip(reluctances).zip(0..);
        for (((tie, weight), &reluctance), candidate) in candidates {
            let all = self.choices[tie.choice as usize];
            let against = from_fn(|run| all[run] / weight[run] - (1.0 - NEGLIGIBLE_ODDS));
            let against = times(against, reluctance);
            if (0..RUNS).fold(false, |any, run| any | (against[run] < bars[run])) {
                for (run, best) in best.iter_mut().enumerate() {
                    if against[run] < bars[run] {
                        let place = best.partition_point(|&(better, _)| better <= against[run]);
                        best.insert(place, (against[run], candidate));
                        best.truncate(count);
                        bars[run] = best.get(count - 1).map_or(f32::INFINITY, |worst| worst.0);
                    }
                }
            }
        }
        best
    }
}

#[inline]
fn less(sum: Lanes, part: Lanes, floor: f32) -> Lanes {
    from_fn(|run| at_least(sum[run] - part[run], floor))
}

#[inline]
fn add(sum: &mut Lanes, term: Lanes) {
    *sum = from_fn(|run| sum[run] + term[run]);
}

#[inline]
fn times(a: Lanes, b: Lanes) -> Lanes {
    from_fn(|run| a[run] * b[run])
}

/// One instruction, where `f32::max` takes several to deal with NaN.
#[inline]
fn at_least(value: f32, floor: f32) -> f32 {
    if value > floor { value } else { floor }
}
