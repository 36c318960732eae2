//! Anti-taxicab: a digit never comes again as many steps away as it says.

use super::kit::*;

pub(super) struct AntiTaxicab;

impl Definition for AntiTaxicab {
    fn name(&self) -> &'static str {
        "anti-taxicab rule"
    }

    fn place(&self) -> Place {
        Place::Everywhere
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        let shape = rules.shape();
        fault_in_size(shape)
    }

    fn lower(&self, to: &mut Lowering) {
        // Cells of one row or column differ already.
        for distance in 2..=to.top() {
            let far = distance as isize;
            let moves: Vec<_> =
                (1..far).flat_map(|down| [(down, far - down), (down, down - far)]).collect();
            to.relate(to.pairs_apart(&moves), move |a, b| a != distance || b != distance);
        }
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let filled: Vec<_> = grid.grid.filled().collect();
        let mut breaches = Vec::new();
        for (index, &(a, digit)) in filled.iter().enumerate() {
            for &(b, _) in filled[index + 1..].iter().filter(|(_, other)| *other == digit) {
                if a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == usize::from(digit) {
                    breaches.push(vec![a, b]);
                }
            }
        }
        breaches
    }

    #[cfg(test)]
    fn example(_: &mut Sampler) -> Rule {
        Rule::AntiTaxicab
    }
}
