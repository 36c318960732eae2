//! The search behind naked tuples, hidden tuples and fish: k things with only k slots between them.

use crate::grid::{Bits, MAX_SIDE};
use std::ops::ControlFlow;

/// No technique looks for a larger subset.
const MAX_SIZE: usize = 8;

/// Visits each `size` of the `count` things that have `size` slots in all, and each at least one.
/// `visit` gets the things and the slots, and may end the search.
pub(crate) fn closed_subsets<B: Bits, T>(
    count: usize,
    slots_of: impl Fn(usize) -> B,
    size: usize,
    mut visit: impl FnMut(&[usize], B) -> ControlFlow<T>,
) -> ControlFlow<T> {
    let mut options = [0; MAX_SIDE];
    let mut length = 0;
    for thing in 0..count {
        options[length] = thing as u8;
        length += usize::from((1..=size).contains(&slots_of(thing).count()));
    }
    let chosen = &mut [0; MAX_SIZE][..size];
    extend(&options[..length], &slots_of, chosen, 0, B::NONE, &mut visit)
}

/// The first `taken` things are chosen already, and have these `slots`.
fn extend<B: Bits, T>(
    options: &[u8],
    slots_of: &impl Fn(usize) -> B,
    chosen: &mut [usize],
    taken: usize,
    slots: B,
    visit: &mut impl FnMut(&[usize], B) -> ControlFlow<T>,
) -> ControlFlow<T> {
    let wanted = chosen.len() - taken;
    for index in 0..(options.len() + 1).saturating_sub(wanted) {
        chosen[taken] = options[index].into();
        let slots = slots | slots_of(chosen[taken]);
        if wanted == 1 && slots.count() == chosen.len() {
            visit(chosen, slots)?;
        } else if wanted > 1 && slots.count() <= chosen.len() {
            extend(&options[index + 1..], slots_of, chosen, taken + 1, slots, visit)?;
        }
    }
    ControlFlow::Continue(())
}
