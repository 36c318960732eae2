//! Variables that hold one of some sets of digits: cages with a sum, and renban lines.
//!
//! Each set has a lane, in which the variables are a full house of just those digits.

use super::domains::{CHUNK, Domain, Domains, MAX_DIGITS, VariableId};
use super::propagator::PropagatorContext;
use crate::search::lanes::Lanes;

pub(super) struct CagePropagator {
    pub variables: Vec<VariableId>,
    /// With zeros up to a whole number of chunks.
    sets: Vec<Domain>,
    pub set_count: usize,
}

impl CagePropagator {
    pub fn new(variables: Vec<VariableId>, mut sets: Vec<Domain>) -> Self {
        let set_count = sets.len();
        sets.resize(set_count.next_multiple_of(CHUNK), 0);
        CagePropagator { variables, sets, set_count }
    }

    #[inline(always)]
    pub fn propagate<V: Lanes>(
        &self,
        domains: &mut Domains,
        context: &mut PropagatorContext,
    ) -> bool {
        restrict::<V>(domains, &self.variables, &self.sets, self.set_count, context)
    }
}

/// Acts on the knowledge that the variables hold one of the first so many sets, after which come
/// zeros up to a whole chunk. It is false if they cannot.
#[inline(always)]
pub(super) fn restrict<V: Lanes>(
    domains: &mut Domains,
    variables: &[VariableId],
    sets: &[Domain],
    count: usize,
    context: &mut PropagatorContext,
) -> bool {
    let sets = &sets[..count.next_multiple_of(V::WIDTH)];
    // The usual sizes are compiled one by one, so that their loops unroll and stay in registers.
    V::enable(
        #[inline(always)]
        move || match variables.len() {
            2 => restrict_up_to::<V, 2>(domains, variables, sets, context),
            3 => restrict_up_to::<V, 3>(domains, variables, sets, context),
            4 => restrict_up_to::<V, 4>(domains, variables, sets, context),
            5 => restrict_up_to::<V, 5>(domains, variables, sets, context),
            6 => restrict_up_to::<V, 6>(domains, variables, sets, context),
            _ => restrict_up_to::<V, MAX_DIGITS>(domains, variables, sets, context),
        },
    )
}

#[inline(always)]
fn restrict_up_to<V: Lanes, const SIZE: usize>(
    domains: &mut Domains,
    variables: &[VariableId],
    sets: &[Domain],
    context: &mut PropagatorContext,
) -> bool {
    let none = V::splat(0);
    let all = V::splat(Domain::MAX);
    let mut in_set = [none; SIZE];
    let in_set = &mut in_set[..variables.len()];
    let mut kept = [none; SIZE];
    let mut avoidable = none;
    for sets in sets.chunks_exact(V::WIDTH) {
        let set = V::load(sets);
        let mut placed = none;
        let mut faults = none;
        for (digits, &variable) in in_set.iter_mut().zip(variables) {
            *digits = V::splat(domains[variable]) & set;
            faults = faults | placed & digits.singles();
            placed = placed | digits.singles();
        }
        let mut once = none;
        let mut twice = none;
        let mut least = all;
        for digits in &mut *in_set {
            *digits = digits.without(placed) | digits.singles();
            twice = twice | once & *digits;
            once = once | *digits;
            least = least.min(*digits);
        }
        let hidden = set.without(twice);
        for &digits in &*in_set {
            faults = faults | digits & hidden & (digits & hidden).less_one();
        }
        let fits = (faults | once ^ set | least.where_equal(none, all)).where_equal(none, all);
        avoidable = avoidable | fits.without(set);
        for (kept, &digits) in kept.iter_mut().zip(&*in_set) {
            let own = digits & hidden;
            *kept = *kept | (own | own.where_equal(none, digits)) & fits;
        }
    }
    let mut left = [0; SIZE];
    for ((&variable, kept), left) in variables.iter().zip(&kept).zip(&mut left) {
        *left = kept.union();
        domains[variable] = *left;
    }
    let needed = !avoidable.union();
    // With no set left, every digit is needed and none is there.
    let holds = needed & !left.iter().fold(0, |union, digits| union | digits) == 0;
    if holds && context.is_certain {
        context.peers.point::<V>(variables, &left, needed, &mut context.removals);
    }
    holds
}
