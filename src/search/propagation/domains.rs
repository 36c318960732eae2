//! The domain of every variable, and the small tools that propagators share.

use crate::grid::{BitSet, Bits, Digit, DigitSet};
use crate::model::{Peers, Variable};
use std::ops::{BitOr, Index, IndexMut};

/// The digits that a variable may still hold. Digit d is bit d - 1.
pub(super) type Domain = u16;
pub(super) const MAX_DIGITS: usize = Domain::BITS as usize;

/// Domains are compared and masked this many at a time, which compilers turn into vector code.
pub(super) const CHUNK: usize = 32;
pub(super) type DomainChunk = [Domain; CHUNK];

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

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The index, in a form that needs no check of bounds. For up to 256 variables, it is one byte.
    #[inline]
    fn slot<const WORDS: usize>(self) -> usize {
        debug_assert!(self.index() < BitSet::<WORDS>::CAPACITY);
        self.index() % BitSet::<WORDS>::CAPACITY
    }
}

impl From<Variable> for VariableId {
    fn from(variable: Variable) -> VariableId {
        VariableId::new(variable.index())
    }
}

/// A domain for each of `64 * WORDS` variables.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Domains<const WORDS: usize>([[Domain; 64]; WORDS]);

impl<const WORDS: usize> Index<VariableId> for Domains<WORDS> {
    type Output = Domain;

    #[inline]
    fn index(&self, variable: VariableId) -> &Domain {
        &self.all()[variable.slot::<WORDS>()]
    }
}

impl<const WORDS: usize> IndexMut<VariableId> for Domains<WORDS> {
    #[inline]
    fn index_mut(&mut self, variable: VariableId) -> &mut Domain {
        &mut self.all_mut()[variable.slot::<WORDS>()]
    }
}

impl<const WORDS: usize> Domains<WORDS> {
    #[inline]
    pub fn filled_with(domain: Domain) -> Self {
        Domains([[domain; 64]; WORDS])
    }

    #[inline]
    pub fn all(&self) -> &[Domain] {
        self.0.as_flattened()
    }

    #[inline]
    pub fn all_mut(&mut self) -> &mut [Domain] {
        self.0.as_flattened_mut()
    }

    #[inline]
    pub fn chunks(&self) -> &[DomainChunk] {
        self.all().as_chunks().0
    }

    #[inline]
    pub fn chunks_mut(&mut self) -> &mut [DomainChunk] {
        self.all_mut().as_chunks_mut().0
    }

    #[inline]
    pub fn union(&self, variables: &[VariableId]) -> Domain {
        variables.iter().fold(0, |union, &variable| union | self[variable])
    }

    /// Acts on the knowledge that each of the digits is in one of the variables: it leaves every
    /// other variable that differs from all of its places. It is false if a digit has no place.
    #[inline]
    pub fn point(
        &mut self,
        variables: &[VariableId],
        digits: Domain,
        peers: &Peers<WORDS>,
    ) -> bool {
        if digits & !self.union(variables) != 0 {
            return false;
        }
        for digit in each_digit(digits) {
            let mut seeing = BitSet::ALL;
            for &variable in variables {
                let is_place = self[variable] & digit != 0;
                let peers = peers.of(variable.index());
                seeing &= std::hint::select_unpredictable(is_place, peers, BitSet::ALL);
            }
            for peer in seeing.iter() {
                self.all_mut()[peer] &= !digit;
            }
        }
        true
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
    /// Those that are all that some variable has.
    pub placed: Domain,
}

impl DigitCensus {
    #[inline]
    pub fn add(&mut self, digits: Domain) {
        self.twice |= self.once & digits;
        self.once |= digits;
        self.placed |= if_single(digits);
    }

    /// Places each of the digits, all of which the variables must hold, that has one place left.
    /// It is false if one variable is the last place of two.
    #[inline]
    pub fn place_hidden<const WORDS: usize>(
        &self,
        domains: &mut Domains<WORDS>,
        variables: &[VariableId],
        digits: Domain,
    ) -> bool {
        let hidden = digits & !self.twice & !self.placed;
        let mut is_clash = false;
        if hidden != 0 {
            for &variable in variables {
                let own = domains[variable] & hidden;
                is_clash |= has_several(own);
                domains[variable] =
                    std::hint::select_unpredictable(own != 0, own, domains[variable]);
            }
        }
        !is_clash
    }
}

/// For any set of digits, the union of a value for each digit. It takes the set a byte at a time,
/// which keeps the tables small.
pub(super) struct UnionTable<T> {
    by_byte: [[T; 256]; 2],
}

impl<T: Copy + Default + BitOr<Output = T>> UnionTable<T> {
    pub fn new(of_digit: &[T]) -> Self {
        let mut tables = [[T::default(); 256]; 2];
        for (table, values) in tables.iter_mut().zip(of_digit.chunks(8)) {
            for set in 1usize..1 << values.len() {
                table[set] = table[set & (set - 1)] | values[set.trailing_zeros() as usize];
            }
        }
        UnionTable { by_byte: tables }
    }

    #[inline]
    pub fn of(&self, digits: Domain) -> T {
        let [low, high] = digits.to_le_bytes();
        self.by_byte[0][usize::from(low)] | self.by_byte[1][usize::from(high)]
    }
}
