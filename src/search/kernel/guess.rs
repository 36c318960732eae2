//! The choice of a guess, for every lane at once.
//!
//! A digit takes a different line in each block of a band or stack, so it has at most six layouts
//! there. Most guesses go to the band with the fewest layouts left, and place one digit in one
//! triad. That fills triads, which propagation then closes. The idea is from Tom Dillon's tdoku.

use super::board::{LaneGrids, Triads};
use super::cell_choice;
use super::lanes::{Lanes, MAX_WIDTH};
use super::node::Guess;
use super::tuning::MAX_LAYOUTS;

/// A key packs the number of a band's layouts above the index of a triad. The smallest key wins.
const INDEX_BITS: u16 = 5;

#[derive(Clone, Copy)]
struct TriadCells {
    inside: [u8; 3],
    /// The other cells of its block.
    outside: [u8; 6],
}

/// A digit with two layouts is undecided in the first or second line of the first or second block.
/// So four triads of each band are enough.
static TRIADS: [TriadCells; 1 << INDEX_BITS] = {
    let mut triads = [TriadCells { inside: [0; 3], outside: [0; 6] }; 1 << INDEX_BITS];
    let mut index = 0;
    while index < 6 * 4 {
        let band = index / 4;
        let block = index / 2 % 2;
        let line = index % 2;
        let mut i = 0;
        while i < 9 {
            let across = band % 3 * 3 + (line + i / 3) % 3;
            let along = block * 3 + i % 3;
            let cell = if band < 3 { across * 9 + along } else { along * 9 + across } as u8;
            if i < 3 {
                triads[index].inside[i] = cell;
            } else {
                triads[index].outside[i - 3] = cell;
            }
            i += 1;
        }
        index += 1;
    }
    triads
};

/// A guess for each stalled lane.
#[derive(Default)]
pub(super) struct Guesses {
    /// A bit for each lane that guesses a cell.
    on_cells: u32,
    cell_keys: [u16; MAX_WIDTH],
    triad_keys: [u16; MAX_WIDTH],
    digits: [u16; MAX_WIDTH],
}

impl Guesses {
    #[inline(always)]
    pub fn choose<V: Lanes>(&mut self, grids: &LaneGrids<V>, stalled: u32) {
        if stalled != 0 {
            V::enable(
                #[inline(always)]
                || self.choose_triads(grids, stalled),
            );
            if self.on_cells != 0 {
                V::enable(
                    #[inline(always)]
                    || cell_choice::choose(&grids.cells).store(&mut self.cell_keys),
                );
            }
        }
    }

    #[inline(always)]
    fn choose_triads<V: Lanes>(&mut self, grids: &LaneGrids<V>, stalled: u32) {
        let zero = V::splat(0);
        let mut layouts = zero;
        let mut key = V::splat(u16::MAX);
        let mut digit = zero;
        for index in 0..6 {
            let blocks = match index {
                0..3 => [0, 1, 2].map(|i| &grids.across[3 * index + i]),
                _ => [0, 3, 6].map(|i| &grids.down[index - 3 + i]),
            };
            let band = Band::of(blocks, index as u16);
            layouts = layouts.plus(band.layouts);
            key = key.min(band.key);
            digit = digit ^ key.where_equal(band.key, digit ^ band.digit);
        }
        key.store(&mut self.triad_keys);
        digit.store(&mut self.digits);
        self.on_cells = stalled & !layouts.excess_over(V::splat(MAX_LAYOUTS)).zero_lanes();
    }

    #[inline(always)]
    pub fn of(&self, lane: usize) -> Guess {
        if self.on_cells >> lane & 1 != 0 {
            return Guess::Cell(cell_choice::cell_in(self.cell_keys[lane]));
        }
        let TriadCells { inside, outside } =
            &TRIADS[usize::from(self.triad_keys[lane]) % TRIADS.len()];
        Guess::Triad { digit: self.digits[lane], inside, outside }
    }
}

/// The best guess in one band or stack.
struct Band<V> {
    /// The sum over the digits.
    layouts: V,
    /// The largest there is, if each digit has just one layout.
    key: V,
    digit: V,
}

impl<V: Lanes> Band<V> {
    #[inline(always)]
    fn of([a, b, c]: [&Triads<V>; 3], index: u16) -> Self {
        let zero = V::splat(0);
        // Each digit's number of layouts, in binary.
        let even = add_bits(a[0] & b[1] & c[2], a[1] & b[2] & c[0], a[2] & b[0] & c[1]);
        let odd = add_bits(a[0] & b[2] & c[1], a[1] & b[0] & c[2], a[2] & b[1] & c[0]);
        let ones = even.low ^ odd.low;
        let BitSum { low: twos, carry: fours } =
            add_bits(even.carry, odd.carry, even.low & odd.low);
        let pairs = twos.count_digits().plus(fours.count_digits().times(2));
        let layouts = ones.count_digits().plus(pairs.times(2));

        // The lowest digit among those with two layouts, or else with three, or else with more.
        let open = twos | fours;
        let fewest = open.narrowed_to(open.without(fours)).narrowed_to(open.without(ones));
        let digit = fewest.without(fewest.less_one());

        // The first of the four triads in which the digit is undecided. A block that has the digit
        // in two lines has it in the first line or in the second.
        let choices = digit & add_bits(a[0], a[1], a[2]).carry;
        let first_line = digit & (a[0] & choices | b[0].without(choices));
        let triad =
            choices.where_equal(zero, V::splat(2)) | first_line.where_equal(zero, V::splat(1));

        let key = layouts.times(1 << INDEX_BITS) | V::splat(4 * index) | triad;
        Band { layouts, key: key | open.where_equal(zero, V::splat(u16::MAX)), digit }
    }
}

struct BitSum<V> {
    low: V,
    carry: V,
}

/// A full adder for each bit.
#[inline(always)]
fn add_bits<V: Lanes>(a: V, b: V, c: V) -> BitSum<V> {
    BitSum { low: a ^ b ^ c, carry: a & b | c & (a ^ b) }
}
