//! Belief propagation, and decimation by what it believes.
//!
//! Each digit picks one cell in each block. The other items of the exact cover, which are the cells
//! and each digit in each row and column, must be picked once, and send their candidates messages.
//! A few rounds of those estimate how likely each candidate is. Decimation places the likeliest,
//! and estimates again.
//!
//! Four runs go side by side, in arrays that the compiler turns into vector registers.

use super::tuning::NEGLIGIBLE_ODDS;
use crate::deadline::Deadline;
use crate::model::{CandidateState, Cover, Position};
use fastrand::Rng;
use std::array::from_fn;

const RUNS: usize = 4;
/// These keep every quotient finite.
const MIN_WEIGHT: f32 = 1e-20;
const MIN_MESSAGE: f32 = 1e-6;

/// A number for each run.
type PerRun = [f32; RUNS];

/// How boldly and how variously to guess.
#[derive(Clone, Copy)]
pub(super) struct DecimationSettings {
    /// For each run, how much of its own message a candidate discounts in what it hears back. The
    /// textbook's 1 is exact on a tree, but on Sudoku's short cycles it runs to false certainty.
    pub discounts: PerRun,
    /// The rounds before the first guess.
    pub opening_rounds: usize,
    /// After each later round, one in this many of the open candidates is guessed.
    pub candidates_for_a_guess: usize,
    /// Each candidate's weight is raised by a random share of itself, up to this.
    pub max_bias: f32,
    /// The same for the odds against it, but only when guesses are picked. Passing over a likely
    /// candidate varies the runs without misleading the messages.
    pub max_penalty: f32,
}

/// An edge of the factor graph: from a candidate to its cell, or to its digit in its row or its column.
#[derive(Clone, Copy)]
struct FactorEdge {
    item: u32,
    /// The candidate's block and digit.
    choice: u32,
    /// The candidates of one choice that cover this item are a bundle. This is the first of them.
    bundle: u32,
}

#[derive(Clone)]
pub(crate) struct Beliefs {
    settings: DecimationSettings,
    /// By kind of item and by candidate.
    edges: [Vec<FactorEdge>; 3],
    messages: [Vec<PerRun>; 3],
    /// By candidate: the product of its messages and its bias, or 0 once it is settled.
    weights: Vec<PerRun>,
    /// By candidate: the odds of its bundle, as told to the item whose turn it is.
    odds: Vec<PerRun>,
    /// Sums of weights by choice and by bundle, and of odds by item.
    choices: Vec<PerRun>,
    bundles: Vec<PerRun>,
    items: Vec<PerRun>,
}

impl Beliefs {
    pub(super) fn new(cover: &Cover, settings: DecimationSettings, deadline: &Deadline) -> Self {
        let edge = |kind: usize, candidate: u32| {
            let item = cover.items_of(candidate)[kind];
            let choice = cover.items_of(candidate)[3];
            let covers_item = |&other: &u32| cover.items_of(other)[kind] == item;
            let bundle = cover.options[choice as usize].iter().copied().find(covers_item);
            FactorEdge { item, choice, bundle: bundle.expect("a candidate covers its own items") }
        };
        let by_candidate = || vec![[1.0; RUNS]; cover.candidates.len()];
        let by_item = || vec![[0.0; RUNS]; cover.items.len()];
        let mut beliefs = Beliefs {
            settings,
            edges: from_fn(|kind| {
                (0..cover.candidates.len() as u32).map(|each| edge(kind, each)).collect()
            }),
            messages: from_fn(|_| by_candidate()),
            weights: by_candidate(),
            odds: by_candidate(),
            choices: by_item(),
            bundles: by_candidate(),
            items: by_item(),
        };
        for _ in (0..settings.opening_rounds).take_while(|_| !deadline.has_passed()) {
            beliefs.exchange();
        }
        beliefs
    }

    /// Guesses in each run until at most `target` candidates are open. It leaves out the runs that
    /// singles refute, but the others may have no solution either.
    pub(super) fn decimate<'a>(
        mut self,
        cover: &'a Cover,
        target: usize,
        rng: &mut Rng,
        deadline: &Deadline,
    ) -> Vec<Position<'a>> {
        let DecimationSettings { candidates_for_a_guess, max_bias, max_penalty, .. } =
            self.settings;
        let mut penalties = Vec::new();
        for weight in &mut self.weights {
            *weight = weight.map(|weight| weight * (1.0 + max_bias * rng.f32()));
            penalties.push(from_fn(|_| 1.0 + max_penalty * rng.f32().powi(2)));
        }
        let mut runs: [_; RUNS] = from_fn(|_| Some(Position::new(cover)));
        let mut finished = Vec::new();
        while let Some(most_open) = runs.iter().flatten().map(Position::open_count).max()
            && !deadline.has_passed()
        {
            self.exchange();
            let guesses = self.likeliest(most_open.div_ceil(candidates_for_a_guess), &penalties);
            for (lane, (run, guesses)) in runs.iter_mut().zip(guesses).enumerate() {
                let Some(position) = run else { continue };
                let before = position.settled().len();
                let mut is_sound = !guesses.is_empty();
                for (_, guess) in guesses {
                    if is_sound && position.status(guess) == CandidateState::Open {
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
            self.send_to_items(kind);
            self.receive_from_items(kind);
        }
    }

    fn add_weights(&mut self, kind: usize) {
        let choices = &mut self.choices[..];
        let bundles = &mut self.bundles[..];
        choices.fill([0.0; RUNS]);
        bundles.fill([0.0; RUNS]);
        for (edge, &weight) in self.edges[kind].iter().zip(&self.weights) {
            add(&mut choices[edge.choice as usize], weight);
            add(&mut bundles[edge.bundle as usize], weight);
        }
    }

    /// Takes the last message of each item out of the weights, and tells it the odds without it.
    fn send_to_items(&mut self, kind: usize) {
        let choices = &self.choices[..];
        let bundles = &self.bundles[..];
        let items = &mut self.items[..];
        let discounts = self.settings.discounts;
        items.fill([0.0; RUNS]);
        let edges = self.edges[kind].iter().zip(&self.messages[kind]);
        for ((edge, &message), (weight, odds)) in
            edges.zip(self.weights.iter_mut().zip(&mut self.odds))
        {
            let bundle = bundles[edge.bundle as usize];
            let rivals = less(choices[edge.choice as usize], times(discounts, bundle), MIN_WEIGHT);
            let scale = times(message, rivals).map(f32::recip);
            let own_odds = times(*weight, scale);
            add(&mut items[edge.item as usize], own_odds);
            *odds = times(bundle, scale);
            *weight = times(own_odds, rivals);
        }
    }

    /// An item's message to a candidate is the higher, the lower the odds of its rivals there.
    fn receive_from_items(&mut self, kind: usize) {
        let items = &self.items[..];
        let discounts = self.settings.discounts;
        let edges = self.edges[kind].iter().zip(&mut self.messages[kind]);
        for ((edge, message), (weight, &odds)) in edges.zip(self.weights.iter_mut().zip(&self.odds))
        {
            let rivals = less(items[edge.item as usize], times(discounts, odds), MIN_MESSAGE);
            *message = rivals.map(|rivals| at_least(1.0 / rivals, MIN_MESSAGE));
            *weight = times(*weight, *message);
        }
    }

    /// For each run, the open candidates with the least odds against them, best first.
    fn likeliest(&mut self, count: usize, penalties: &[PerRun]) -> [Vec<(f32, u32)>; RUNS] {
        debug_assert!(count > 0);
        self.add_weights(0);
        let mut best: [Vec<(f32, u32)>; RUNS] = Default::default();
        // A settled candidate has no weight, so its odds are infinite or not a number.
        let mut thresholds = [f32::INFINITY; RUNS];
        let candidates = self.edges[0].iter().zip(&self.weights).zip(penalties).zip(0..);
        for (((edge, weight), &penalty), candidate) in candidates {
            let all = self.choices[edge.choice as usize];
            let against = from_fn(|run| all[run] / weight[run] - (1.0 - NEGLIGIBLE_ODDS));
            let against = times(against, penalty);
            if (0..RUNS).fold(false, |any, run| any | (against[run] < thresholds[run])) {
                for (run, best) in best.iter_mut().enumerate() {
                    if against[run] < thresholds[run] {
                        let place = best.partition_point(|&(better, _)| better <= against[run]);
                        best.insert(place, (against[run], candidate));
                        best.truncate(count);
                        thresholds[run] =
                            best.get(count - 1).map_or(f32::INFINITY, |&(worst, _)| worst);
                    }
                }
            }
        }
        best
    }
}

#[inline]
fn less(sum: PerRun, part: PerRun, floor: f32) -> PerRun {
    from_fn(|run| at_least(sum[run] - part[run], floor))
}

#[inline]
fn add(sum: &mut PerRun, term: PerRun) {
    *sum = from_fn(|run| sum[run] + term[run]);
}

#[inline]
fn times(a: PerRun, b: PerRun) -> PerRun {
    from_fn(|run| a[run] * b[run])
}

/// One instruction, where `f32::max` takes several to deal with NaN.
#[inline]
fn at_least(value: f32, floor: f32) -> f32 {
    if value > floor { value } else { floor }
}
