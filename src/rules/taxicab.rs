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
        fault_in_size(rules.layout())
    }

    fn lower(&self, to: &mut Lowering) {
        let shape = to.shape();
        let longest = (shape.rows() + shape.columns()) as u32;
        for distance in shape.values().filter(|distance| (1..longest).contains(distance)) {
            if to.has_stopped() {
                break;
            }
            let far = distance as isize;
            let moves: Vec<_> =
                (1..far).flat_map(|down| [(down, far - down), (down, down - far)]).collect();
            let pairs = [to.pairs_apart(&moves), to.free_pairs_in_line(far)].concat();
            to.relate(pairs, move |a, b| a != distance || b != distance);
        }
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let filled: Vec<_> = grid.grid.filled().collect();
        let mut breaches = Vec::new();
        for (index, &(a, digit)) in filled.iter().enumerate() {
            for &(b, _) in filled[index + 1..].iter().filter(|(_, other)| *other == digit) {
                let distance = a.row.abs_diff(b.row) + a.column.abs_diff(b.column);
                if grid.value(a) == Some(distance as u32) {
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
