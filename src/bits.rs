//! Walking through the bits of a word.

/// An unsigned integer that is used as a set.
pub(crate) trait Word: Copy {
    /// Clears the lowest set bit, and tells its position.
    fn pop_lowest(&mut self) -> Option<usize>;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            #[inline(always)]
            fn pop_lowest(&mut self) -> Option<usize> {
                let position = (*self != 0).then(|| self.trailing_zeros() as usize)?;
                *self &= *self - 1;
                Some(position)
            }
        }
    )*};
}

words!(u16, u32, u64, u128);

/// The positions of the ones, from the lowest.
#[inline(always)]
pub(crate) fn set_bits(mut word: impl Word) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || word.pop_lowest())
}
