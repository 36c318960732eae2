//! Kropki dots: a white one where neighbours differ by 1, and a black one where one is double.

use super::{ClueDrawer, ClueLayout, edges};
use crate::grid::{Digit, Grid};
use crate::rules::Rule;
use fastrand::Rng;

pub(super) struct DotDrawer<'a> {
    pub solution: &'a Grid,
    /// Whether the rules say that every dot is shown, as in the classic form. That tells so much
    /// that a hard puzzle must do without it.
    pub are_all_shown: bool,
}

impl DotDrawer<'_> {
    /// The lower digit first.
    fn digits(&self, pair: &[usize]) -> (Digit, Digit) {
        let [a, b] = [pair[0], pair[1]].map(|cell| self.solution.digits()[cell]);
        (a.min(b), a.max(b))
    }
}

impl ClueDrawer for DotDrawer<'_> {
    fn first(&self, _: &mut Rng) -> ClueLayout {
        let has_dot = |pair: &[usize; 2]| {
            let (low, high) = self.digits(pair);
            high == low + 1 || high == 2 * low
        };
        edges(self.solution.shape()).filter(has_dot).map(Vec::from).collect()
    }

    fn redrawn(&self, _: &ClueLayout, _: usize, _: &mut Rng) -> Option<ClueLayout> {
        None
    }

    fn weakened(&self, layout: &ClueLayout, rng: &mut Rng) -> ClueLayout {
        if self.are_all_shown { layout.clone() } else { super::without_a_clue(layout, rng) }
    }

    fn rules(&self, layout: &ClueLayout) -> Vec<Rule> {
        let dot = |pair: &Vec<usize>| {
            let cells = [pair[0], pair[1]].map(|cell| self.solution.shape().cell(cell));
            // 1 and 2 may have either dot, and the black one tells more.
            match self.digits(pair) {
                (low, high) if high == 2 * low => Rule::Ratio { cells, value: 2 },
                _ => Rule::Difference { cells, value: 1 },
            }
        };
        let negatives = [Rule::NonConsecutive, Rule::NegativeRatio].into_iter();
        layout.iter().map(dot).chain(negatives.filter(|_| self.are_all_shown)).collect()
    }
}
