//! The ways to fill cells with different digits, as the sets of digits that they use.
//!
//! A family of sets is a bit for each set, at the index that the set's own bits spell. Adding a
//! digit to every set of a family is then a shift, which makes this quick enough for chains.

use super::DigitWord;
use crate::bits::set_bits;

/// A family over more digits would not fit in the cache.
pub(super) const MAX_DIGITS: usize = 16;

/// For each of the six lowest digits, the bits of a word whose sets lack it.
const LACKING: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

pub(super) struct Fillings<'a> {
    cells: &'a [usize],
    words: usize,
    /// For each number of cells from 0 up, the family of sets that so many of the first can hold.
    families: Vec<u64>,
}

impl<'a> Fillings<'a> {
    pub fn new(cells: &'a [usize], domains: &[DigitWord]) -> Self {
        let union = cells.iter().fold(0, |union, &cell| union | domains[cell]);
        let words = 1 << (DigitWord::BITS - union.leading_zeros()).saturating_sub(6);
        let mut families = vec![0; words * (cells.len() + 1)];
        families[0] = 1;
        for (index, &cell) in cells.iter().enumerate() {
            let (before, after) = families[index * words..].split_at_mut(words);
            for (word, &sets) in before.iter().enumerate().filter(|(_, sets)| **sets != 0) {
                for digit in set_bits(domains[cell]) {
                    let DigitAddition { to, lacking, shift } = DigitAddition::of(digit, word);
                    after[to] |= (sets & lacking) << shift;
                }
            }
        }
        Fillings { cells, words, families }
    }

    /// The sets that all the cells can hold.
    pub fn sets(&self) -> impl Iterator<Item = DigitWord> {
        let last = self.families[self.cells.len() * self.words..].iter().enumerate();
        last.flat_map(|(word, &sets)| set_bits(sets).map(move |bit| (64 * word + bit) as DigitWord))
    }

    /// Keeps the candidates that take part in some filling with an accepted set.
    pub fn restrict(
        mut self,
        domains: &mut [DigitWord],
        accepts: impl Fn(DigitWord) -> bool,
    ) -> bool {
        let words = self.words;
        for (word, sets) in self.families[self.cells.len() * words..].iter_mut().enumerate() {
            for bit in set_bits(*sets).filter(|bit| !accepts((64 * word + bit) as DigitWord)) {
                *sets &= !(1 << bit);
            }
        }
        for (index, &cell) in self.cells.iter().enumerate().rev() {
            let (before, after) = self.families[index * words..].split_at_mut(words);
            let mut supported = 0;
            for (word, sets) in before.iter_mut().enumerate().filter(|(_, sets)| **sets != 0) {
                let mut kept = 0;
                for digit in set_bits(domains[cell]) {
                    let DigitAddition { to, lacking, shift } = DigitAddition::of(digit, word);
                    let leading_on = after[to] >> shift & lacking & *sets;
                    kept |= leading_on;
                    supported |= DigitWord::from(leading_on != 0) << digit;
                }
                *sets = kept;
            }
            domains[cell] = supported;
        }
        self.families[0] == 1
    }
}

/// What adding a digit does to the sets of one word.
struct DigitAddition {
    /// The word that they move to.
    to: usize,
    /// Which of them can take it.
    lacking: u64,
    shift: u32,
}

impl DigitAddition {
    /// The digit counts from 0.
    fn of(digit: usize, word: usize) -> DigitAddition {
        let Some(high) = digit.checked_sub(LACKING.len()) else {
            return DigitAddition { to: word, lacking: LACKING[digit], shift: 1 << digit };
        };
        let lacking = if word >> high & 1 == 0 { u64::MAX } else { 0 };
        DigitAddition { to: word | 1 << high, lacking, shift: 0 }
    }
}

/// In digits, as constraints are, and not at face value.
pub(super) fn total_of(digits: DigitWord) -> i64 {
    set_bits(digits).map(|bit| bit as i64 + 1).sum()
}
