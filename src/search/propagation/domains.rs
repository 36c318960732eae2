//! The domain of every variable, and the small tools that propagators share.

use crate::grid::{Bits, Digit, DigitSet};
use crate::model::Variable;
use crate::search::lanes::{Lanes, MAX_WIDTH};
use std::ops::{BitOr, Index, IndexMut};

/// The digits that a variable may still hold. Digit d is bit d - 1.
pub(super) type Domain = u16;
pub(super) const MAX_DIGITS: usize = Domain::BITS as usize;

pub(super) const MAX_VARIABLES: usize = 2048;

/// Domains are compared and masked this many at a time, which is a whole number of any vectors.
pub(super) const CHUNK: usize = MAX_WIDTH;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Chunk(pub [Domain; CHUNK]);

/// Where each vector of a chunk starts.
#[inline(always)]
pub(super) fn vectors<V: Lanes>() -> impl Iterator<Item = usize> {
    (0..CHUNK / V::WIDTH).map(
        #[inline(always)]
        |vector| vector * V::WIDTH,
    )
}

/// A variable's index, in the compact form that propagators keep.
#[derive(Clone, Copy)]
pub(super) struct VariableId(u16);

impl VariableId {
    pub fn new(index: usize) -> VariableId {
        VariableId(index.try_into().expect("a model with too many variables is refused"))
    }

    pub fn all<I: Into<usize>>(indices: impl IntoIterator<Item = I>) -> Vec<VariableId> {
        indices.into_iter().map(|index| VariableId::new(index.into())).collect()
    }

    /// The remainder changes nothing, but spares a check of bounds.
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % MAX_VARIABLES
    }
}

impl From<Variable> for VariableId {
    fn from(variable: Variable) -> VariableId {
        VariableId::new(variable.index())
    }
}

/// A domain for each variable that a model can have.
#[repr(align(64))]
pub(super) struct Domains(pub [Domain; MAX_VARIABLES]);

impl Index<VariableId> for Domains {
    type Output = Domain;

    #[inline(always)]
    fn index(&self, variable: VariableId) -> &Domain {
        &self.0[variable.index()]
    }
}

impl IndexMut<VariableId> for Domains {
    #[inline(always)]
    fn index_mut(&mut self, variable: VariableId) -> &mut Domain {
        &mut self.0[variable.index()]
    }
}

impl Domains {
    #[inline(always)]
    pub fn chunk(&mut self, chunk: usize) -> &mut [Domain; CHUNK] {
        &mut self.0.as_chunks_mut().0[chunk % (MAX_VARIABLES / CHUNK)]
    }

    #[inline(always)]
    pub fn union(&self, variables: &[VariableId]) -> Domain {
        variables.iter().fold(0, |union, &variable| union | self[variable])
    }
}

/// The set must have no digit above 16.
pub(super) fn narrow(digits: DigitSet) -> Domain {
    u64::narrow(digits).try_into().expect("a model with too many digits is refused")
}

/// The first so many digits, of which there must be one.
pub(super) fn digits_up_to(count: usize) -> Domain {
    Domain::MAX >> (MAX_DIGITS - count)
}

pub(super) fn widen(domain: Domain) -> DigitSet {
    u64::from(domain).widen()
}

/// The digit of a domain that has just one.
#[inline]
pub(super) fn digit_of(domain: Domain) -> Digit {
    debug_assert!(domain.is_power_of_two());
    domain.trailing_zeros() as Digit + 1
}

#[inline]
pub(super) fn has_several(digits: Domain) -> bool {
    digits & digits.wrapping_sub(1) != 0
}

/// The digit if there is just one, and otherwise none.
#[inline]
pub(super) fn if_single(digits: Domain) -> Domain {
    std::hint::select_unpredictable(has_several(digits), 0, digits)
}

/// Each digit as a set of its own.
#[inline]
pub(super) fn each_digit(mut digits: Domain) -> impl Iterator<Item = Domain> {
    std::iter::from_fn(move || {
        let lowest = digits & digits.wrapping_neg();
        digits ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// The digits that some variables have between them.
#[derive(Clone, Copy, Default)]
pub(super) struct DigitCensus {
    pub once: Domain,
    pub twice: Domain,
}

impl DigitCensus {
    #[inline]
    pub fn add(&mut self, digits: Domain) {
        self.twice |= self.once & digits;
        self.once |= digits;
    }
}

/// For any set of digits, the union of a value for each digit. It takes the set a byte at a time,
/// which keeps the tables small.
pub(super) struct UnionTable<T> {
    /// For each value of the low byte, and then for each that the high byte can have.
    unions: Vec<T>,
}

impl<T: Copy + Default + BitOr<Output = T>> UnionTable<T> {
    pub fn new(of_digit: &[T]) -> Self {
        let mut unions = vec![T::default(); 256 + (1 << of_digit.len().saturating_sub(8))];
        for (table, values) in unions.chunks_mut(256).zip(of_digit.chunks(8)) {
            for (digit, &value) in values.iter().enumerate() {
                let (without, with) = table.split_at_mut(1 << digit);
                for (with, &without) in with.iter_mut().zip(&*without) {
                    *with = without | value;
                }
            }
        }
        UnionTable { unions }
    }

    /// Each of the digits must have a value.
    #[inline(always)]
    pub fn of(&self, digits: Domain) -> T {
        let [low, high] = digits.to_le_bytes();
        self.unions[256 + usize::from(high)] | self.unions[usize::from(low)]
    }
}
