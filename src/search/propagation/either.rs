//! A choice among alternatives. A digit stays if any of them leaves it.

use super::domains::{CHUNK, Chunk, Domain, Domains, MAX_DIGITS, VariableId, vectors};
use super::propagator::{Propagator, PropagatorContext};
use crate::search::lanes::Lanes;

pub(super) struct EitherPropagator {
    pub alternatives: Vec<Alternative>,
    /// The chunks that its variables are in. Only these are saved and put back.
    chunks: Vec<usize>,
    /// Where among the domains a bit for each alternative starts, which is cleared once that has
    /// failed. So the search saves them and puts them back.
    pub flags: Option<usize>,
}

pub(super) struct Alternative {
    /// What it asks of single variables. Most alternatives fail here, before anything is written.
    allowed: Vec<(VariableId, Domain)>,
    pub propagators: Vec<Propagator>,
}

enum Trial {
    Fails,
    Holds,
    /// With those before it, it leaves every digit. So the rest need not be tried.
    LeavesNoDoubt,
}

impl Alternative {
    pub fn new(mut propagators: Vec<Propagator>) -> Alternative {
        let mut allowed = Vec::new();
        propagators.retain(|propagator| {
            let &Propagator::Allowed(variable, digits) = propagator else { return true };
            allowed.push((variable, digits));
            false
        });
        propagators.shrink_to_fit();
        Alternative { allowed, propagators }
    }

    #[inline(always)]
    fn is_ruled_out(&self, domains: &Domains) -> bool {
        self.allowed.iter().any(|&(variable, digits)| domains[variable] & digits == 0)
    }

    #[inline(always)]
    fn propagate<V: Lanes>(&self, domains: &mut Domains, context: &mut PropagatorContext) -> bool {
        for &(variable, digits) in &self.allowed {
            domains[variable] &= digits;
        }
        V::enable(
            #[inline(always)]
            || {
                for propagator in &self.propagators {
                    if !propagator.propagate::<V>(domains, context) {
                        return false;
                    }
                }
                true
            },
        )
    }
}

impl EitherPropagator {
    /// The variables must be in rising order.
    pub fn new(alternatives: Vec<Alternative>, variables: &[VariableId]) -> Self {
        let mut chunks = Vec::from_iter(variables.iter().map(|variable| variable.index() / CHUNK));
        chunks.dedup();
        EitherPropagator { alternatives, chunks, flags: None }
    }

    #[inline(always)]
    pub fn propagate<V: Lanes>(
        &self,
        domains: &mut Domains,
        context: &mut PropagatorContext,
    ) -> bool {
        let base = context.choices.len();
        for &chunk in &self.chunks {
            let before = Chunk(*domains.chunk(chunk));
            context.choices.push(Outcome { before, unsupported: before });
        }
        let was_certain = std::mem::replace(&mut context.is_certain, false);
        let mut survivors = 0;
        let mut survivor = None;
        for (index, alternative) in self.alternatives.iter().enumerate() {
            let flag =
                self.flags.map(|first| (first + index / MAX_DIGITS, 1 << (index % MAX_DIGITS)));
            if flag.is_some_and(|(word, bit)| domains.0[word] & bit == 0) {
                continue;
            }
            match (self.try_out::<V>(alternative, domains, context, base), flag) {
                (Trial::Fails, Some((word, bit))) => domains.0[word] &= !bit,
                (Trial::Fails, None) => {}
                (Trial::Holds, _) => {
                    survivors += 1;
                    survivor = Some(alternative);
                }
                (Trial::LeavesNoDoubt, _) => {
                    context.is_certain = was_certain;
                    context.choices.truncate(base);
                    return true;
                }
            }
        }
        context.work += self.alternatives.len() as u64 / 32;
        context.is_certain = was_certain;
        for (&chunk, outcome) in self.chunks.iter().zip(&context.choices[base..]) {
            for start in vectors::<V>() {
                let kept =
                    V::load(&outcome.before.0[start..]) ^ V::load(&outcome.unsupported.0[start..]);
                kept.store(&mut domains.chunk(chunk)[start..]);
            }
        }
        context.choices.truncate(base);
        // The last one standing is certain, and so may act on variables beyond its own.
        match survivor {
            Some(last) if survivors == 1 && was_certain => last.propagate::<V>(domains, context),
            _ => survivors > 0,
        }
    }

    /// Tries an alternative, and puts the domains back. The outcomes of this choice start at `base`.
    #[inline(always)]
    fn try_out<V: Lanes>(
        &self,
        alternative: &Alternative,
        domains: &mut Domains,
        context: &mut PropagatorContext,
        base: usize,
    ) -> Trial {
        if alternative.is_ruled_out(domains) {
            return Trial::Fails;
        }
        let holds = alternative.propagate::<V>(domains, context) && !self.has_wipeout::<V>(domains);
        let is_all_supported = self.put_back::<V>(domains, holds, &mut context.choices[base..]);
        match (holds, is_all_supported) {
            (false, _) => Trial::Fails,
            (true, false) => Trial::Holds,
            (true, true) => Trial::LeavesNoDoubt,
        }
    }

    #[inline(always)]
    fn has_wipeout<V: Lanes>(&self, domains: &mut Domains) -> bool {
        let mut least = V::splat(Domain::MAX);
        for &chunk in &self.chunks {
            for start in vectors::<V>() {
                least = least.min(V::load(&domains.chunk(chunk)[start..]));
            }
        }
        least.zero_lanes() != 0
    }

    /// Notes what an alternative has left, if it holds. It tells whether no digit can now be lost.
    #[inline(always)]
    fn put_back<V: Lanes>(
        &self,
        domains: &mut Domains,
        holds: bool,
        outcomes: &mut [Outcome],
    ) -> bool {
        let counts = V::splat(Domain::from(holds).wrapping_neg());
        let mut in_doubt = V::splat(0);
        for (&chunk, outcome) in self.chunks.iter().zip(outcomes) {
            for start in vectors::<V>() {
                let digits = &mut domains.chunk(chunk)[start..];
                let unsupported = &mut outcome.unsupported.0[start..];
                let still = V::load(unsupported).without(V::load(digits) & counts);
                still.store(unsupported);
                in_doubt = in_doubt | still;
                V::load(&outcome.before.0[start..]).store(digits);
            }
        }
        in_doubt.zero_lanes().count_ones() as usize == V::WIDTH
    }
}

/// A chunk of the domains before a choice, and its digits that no alternative has left so far.
pub(super) struct Outcome {
    before: Chunk,
    unsupported: Chunk,
}
