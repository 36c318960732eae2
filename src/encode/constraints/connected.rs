//! A connected area.

use super::{Emitted, Encoder};
use crate::encode::theories::AreaTheory;
use crate::model::{Connected, Neighbours};
use crate::sat::Lit;

impl Encoder<'_, '_> {
    pub(super) fn connected(&mut self, area: &Connected) -> Emitted {
        let on = Vec::from_iter(
            area.nodes.iter().map(|&(variable, digits)| self.holds_one_of(variable, digits)),
        );
        self.builder.clause(on.iter().copied());
        if let Some(size) = area.size {
            self.assert_count(&on, size, &|| "the size of a part of the area".into())?;
            for (&node, around) in on.iter().zip(&*area.neighbours).filter(|_| size > 1) {
                self.builder.implies(node, around.iter().map(|&other| on[other]));
            }
        }
        if let Some(theories) = &mut self.theories {
            let selectors = self.builder.selectors();
            theories.push(Box::new(AreaTheory::new(
                on,
                area.neighbours.clone(),
                area.size,
                selectors,
            )));
            return Ok(());
        }
        // The root is the first node that is on.
        let mut roots = Vec::new();
        let mut is_earlier_on = Lit::FALSE;
        for &node in &on {
            roots.push(
                self.both(node, !is_earlier_on, || "this is the first cell of the area".into()),
            );
            is_earlier_on =
                self.any(vec![is_earlier_on, node], || "the area starts here or earlier".into());
        }
        let open = on.iter().filter(|&&node| node != Lit::FALSE).count();
        let steps = area.size.map_or(open, |size| size.min(open)).saturating_sub(1);
        self.reach_from_roots(&on, &roots, &area.neighbours, steps, &|_, to| on[to])
    }

    /// Each node that is on lies within so many steps of a root. `may_step` says when a step may be
    /// taken from one node to a neighbour.
    pub(super) fn reach_from_roots(
        &mut self,
        on: &[Lit],
        roots: &[Lit],
        neighbours: &Neighbours,
        steps: usize,
        may_step: &dyn Fn(usize, usize) -> Lit,
    ) -> Emitted {
        let mut reached = roots.to_vec();
        for step in 1..=steps {
            self.builder.size()?;
            let nearer = std::mem::take(&mut reached);
            for (node, around) in neighbours.iter().enumerate() {
                let meaning =
                    || format!("cell {} of the area is within {step} steps of its root", node + 1);
                let mut ways = vec![nearer[node]];
                for &other in around {
                    let is_open = may_step(other, node);
                    ways.push(if is_open == on[node] {
                        nearer[other]
                    } else {
                        self.both(nearer[other], is_open, meaning)
                    });
                }
                let is_next = self.any(ways, meaning);
                reached.push(self.both(on[node], is_next, meaning));
            }
        }
        for (&node, reached) in on.iter().zip(reached) {
            self.builder.implies(node, [reached]);
        }
        Ok(())
    }
}
