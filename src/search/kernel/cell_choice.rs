//! The choice of a cell to guess, for every lane at once.
//!
//! Among the cells with the fewest digits, it prefers one whose houses are still crowded with
//! candidates, and whose digits also lie in a two-digit cell that it sees. Both make a guess
//! travel far.

use super::lanes::Lanes;
use super::node::NODE_WORDS;
use super::tuning::LINK_WEIGHT;

/// A key packs, from the top: the cell's digits beyond two (2 bits), its score inverted
/// (7 bits), and its index (7 bits). The smallest key wins.
const INDEX_BITS: u16 = 7;
const MAX_SCORE: u16 = 127;

pub(super) fn cell_in(key: u16) -> usize {
    usize::from(key) % (1 << INDEX_BITS)
}

/// What the cells of a house add up to.
#[derive(Clone, Copy)]
struct HouseSummary<V> {
    candidates: V,
    /// The digits in at least one, and in at least two, of the house's two-digit cells.
    in_a_pair: V,
    linked: V,
}

impl<V: Lanes> HouseSummary<V> {
    #[inline(always)]
    fn of_cell(digits: V, count: V) -> Self {
        let in_a_pair = count.where_equal(V::splat(2), digits);
        HouseSummary { candidates: count, in_a_pair, linked: V::splat(0) }
    }

    #[inline(always)]
    fn merge(a: Self, b: Self, c: Self) -> Self {
        let x = a.in_a_pair;
        let y = b.in_a_pair;
        let z = c.in_a_pair;
        HouseSummary {
            candidates: a.candidates.plus(b.candidates).plus(c.candidates),
            in_a_pair: x | y | z,
            linked: a.linked | b.linked | c.linked | (x & y | z & (x | y)),
        }
    }
}

/// The key of the best cell in each lane.
#[inline(always)]
pub(super) fn choose<V: Lanes>(cells: &[V; NODE_WORDS]) -> V {
    let zero = V::splat(0);
    let blank = HouseSummary::of_cell(zero, zero);
    let mut counts = [zero; 81];
    let mut across = [[blank; 3]; 9];
    let mut down = [[blank; 3]; 9];
    for block in 0..9 {
        let mut s = [blank; 9];
        for (i, summary) in s.iter_mut().enumerate() {
            let cell = super::board::corner(block) + i / 3 * 9 + i % 3;
            counts[cell] = cells[cell].count_digits();
            *summary = HouseSummary::of_cell(cells[cell], counts[cell]);
        }
        for i in 0..3 {
            across[block][i] = HouseSummary::merge(s[3 * i], s[3 * i + 1], s[3 * i + 2]);
            down[block][i] = HouseSummary::merge(s[i], s[i + 3], s[i + 6]);
        }
    }
    let mut columns = [blank; 9];
    let mut blocks = [blank; 9];
    for i in 0..9 {
        columns[i] =
            HouseSummary::merge(down[i / 3][i % 3], down[i / 3 + 3][i % 3], down[i / 3 + 6][i % 3]);
        blocks[i] = HouseSummary::merge(across[i][0], across[i][1], across[i][2]);
    }

    let mut best = V::splat(u16::MAX);
    for r in 0..9 {
        let band = r / 3 * 3;
        let row = HouseSummary::merge(
            across[band][r % 3],
            across[band + 1][r % 3],
            across[band + 2][r % 3],
        );
        let mut best_in_row = V::splat(u16::MAX);
        for (c, column) in columns.iter().enumerate() {
            let block = &blocks[band + c / 3];
            let count = counts[9 * r + c];
            let links =
                (cells[9 * r + c] & (row.linked | block.linked | column.linked)).count_digits();
            let crowd = row.candidates.plus(block.candidates).plus(column.candidates);
            let score = crowd.plus(links.times(LINK_WEIGHT)).min(V::splat(MAX_SCORE));
            // A filled cell's count wraps around, which ranks it behind every open cell.
            let surplus = count.min(V::splat(4)).plus(V::splat(2u16.wrapping_neg()));
            let rank = surplus.times(MAX_SCORE + 1) | (score ^ V::splat(MAX_SCORE));
            best_in_row = best_in_row.min(rank.times(1 << INDEX_BITS) | V::splat(c as u16));
        }
        best = best.min(best_in_row.plus(V::splat(9 * r as u16)));
    }
    best
}
