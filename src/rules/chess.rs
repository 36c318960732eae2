//! Digits that may not repeat a chess move apart.

use super::kit::*;

pub(super) struct AntiKnight;

impl Definition for AntiKnight {
    fn name(&self) -> &'static str {
        "anti-knight rule"
    }

    fn place(&self) -> Place {
        Place::Everywhere
    }

    fn lower(&self, to: &mut Lowering) {
        for pair in to.pairs_apart(&[(1, -2), (1, 2), (2, -1), (2, 1)]) {
            to.distinct(&pair);
        }
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test_moves(&[(1, 2), (1, -2), (2, 1), (2, -1)], |a, b| a != b)
    }

    #[cfg(test)]
    fn example(_: &mut Sampler) -> Rule {
        Rule::AntiKnight
    }
}

pub(super) struct AntiKing;

impl Definition for AntiKing {
    fn name(&self) -> &'static str {
        "anti-king rule"
    }

    fn place(&self) -> Place {
        Place::Everywhere
    }

    fn lower(&self, to: &mut Lowering) {
        for pair in [to.pairs_apart(&[(1, -1), (1, 1)]), to.free_pairs_in_line(1)].concat() {
            to.distinct(&pair);
        }
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test_moves(&[(0, 1), (1, -1), (1, 0), (1, 1)], |a, b| a != b)
    }

    #[cfg(test)]
    fn example(_: &mut Sampler) -> Rule {
        Rule::AntiKing
    }
}
