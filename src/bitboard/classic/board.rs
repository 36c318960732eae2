//! Propagation: what follows from the candidates, worked out for every lane at once.
//!
//! A vector holds one cell of many puzzles, with a bit for each of the cell's nine variables.
//! The cells of a house are then just different vectors, so propagation is plain bitwise logic,
//! with no shuffle, no table and no branch.
//!
//! Blocks talk to each other through triads: the three cells that a block shares with a row or a
//! column. The idea is from Tom Dillon's tdoku.

use super::lanes::{Lanes, MAX_WIDTH, NODE_WORDS, Node};

pub(super) const ALL_DIGITS: u16 = 0x1ff;

/// Each run of three blocks shares no band or stack, so the processor can overlap their work.
const BLOCK_ORDER: [usize; 9] = [0, 4, 8, 1, 5, 6, 2, 3, 7];

/// For each of the three rows, or columns, of a block, the digits still possible there.
type Triads<V> = [V; 3];

pub(super) struct Board<V> {
    pub cells: [V; NODE_WORDS],
    across: [Triads<V>; 9],
    down: [Triads<V>; 9],
}

/// What the last sweep found, with a bit for each lane.
pub(super) struct Verdicts {
    /// A cell has no digit left, or a digit has no place in a block.
    pub failed: u32,
    /// No triad changed, so more sweeps would find little or nothing.
    pub settled: u32,
    /// Every block has one place for each digit.
    pub complete: u32,
}

/// What a sweep gathers from its blocks, lane by lane.
struct Signs<V> {
    smallest_cell: V,
    digits_everywhere: V,
    placed_everywhere: V,
    changes: V,
}

impl<V: Lanes> Board<V> {
    #[inline(always)]
    pub fn new() -> Self {
        let zero = V::splat(0);
        Board { cells: [zero; NODE_WORDS], across: [[zero; 3]; 9], down: [[zero; 3]; 9] }
    }

    /// Puts node i into lane i.
    #[inline(always)]
    pub fn load(&mut self, nodes: &[Node; MAX_WIDTH]) {
        for start in (0..81).step_by(V::WIDTH) {
            let cells = &mut self.cells[start..start + V::WIDTH];
            V::transpose(
                #[inline(always)]
                |lane| V::load(&nodes[lane].0[start..]),
                #[inline(always)]
                |offset, vector| cells[offset] = vector,
            );
        }
        for block in 0..9 {
            (self.across[block], self.down[block]) = triads(&self.block(block));
        }
    }

    /// Puts lane i into node i.
    #[inline(always)]
    pub fn store(&self, nodes: &mut [Node; MAX_WIDTH]) {
        for start in (0..81).step_by(V::WIDTH) {
            let cells = &self.cells[start..start + V::WIDTH];
            V::transpose(
                #[inline(always)]
                |offset| cells[offset],
                #[inline(always)]
                |lane, vector| vector.store(&mut nodes[lane].0[start..]),
            );
        }
    }

    /// Sweeps the blocks a fixed number of times, so that no lane's path depends on another's.
    #[inline(always)]
    pub fn propagate(&mut self, sweeps: usize) -> Verdicts {
        let all = V::splat(ALL_DIGITS);
        let mut signs = Signs {
            smallest_cell: all,
            digits_everywhere: all,
            placed_everywhere: all,
            changes: V::splat(0),
        };
        for _ in 1..sweeps {
            for block in BLOCK_ORDER {
                self.update(block, None);
            }
        }
        for block in BLOCK_ORDER {
            self.update(block, Some(&mut signs));
        }
        Verdicts {
            failed: signs.digits_everywhere.where_equal(all, signs.smallest_cell).zero_lanes(),
            settled: signs.changes.zero_lanes(),
            complete: (signs.placed_everywhere ^ all).zero_lanes(),
        }
    }

    #[inline(always)]
    fn block(&self, block: usize) -> [V; 9] {
        let c = &self.cells[corner(block)..][..21];
        [c[0], c[1], c[2], c[9], c[10], c[11], c[18], c[19], c[20]]
    }

    #[inline(always)]
    fn update(&mut self, block: usize, signs: Option<&mut Signs<V>>) {
        let band = block / 3 * 3;
        let rows =
            left_open(&self.across[band + (block + 1) % 3], &self.across[band + (block + 2) % 3]);
        let columns = left_open(&self.down[(block + 3) % 9], &self.down[(block + 6) % 9]);

        // Naked singles: a cell's last digit leaves the other cells of the block. It leaves the
        // cell's row and column when the neighbouring blocks read the triads.
        let mut cells = self.block(block);
        let mut singles = cells;
        let mut taken = V::splat(0);
        for i in 0..9 {
            cells[i] = cells[i] & rows[i / 3] & columns[i % 3];
            singles[i] = cells[i].singles();
            taken = taken | singles[i];
        }
        for i in 0..9 {
            cells[i] = cells[i].without(taken) | singles[i];
        }

        // Hidden singles: a digit in just one row and one column of the block has one place.
        let (across, down) = triads(&cells);
        let placed = in_exactly_one(&across) & in_exactly_one(&down);
        let destination = &mut self.cells[corner(block)..][..21];
        for i in 0..9 {
            cells[i] = cells[i].narrowed_to(placed);
            destination[i / 3 * 9 + i % 3] = cells[i];
        }

        let (across, down) = triads(&cells);
        if let Some(signs) = signs {
            for cell in cells {
                signs.smallest_cell = signs.smallest_cell.min(cell);
            }
            for i in 0..3 {
                signs.changes = signs.changes
                    | (across[i] ^ self.across[block][i])
                    | (down[i] ^ self.down[block][i]);
            }
            signs.digits_everywhere = signs.digits_everywhere & (across[0] | across[1] | across[2]);
            signs.placed_everywhere = signs.placed_everywhere & placed;
        }
        (self.across[block], self.down[block]) = (across, down);
    }
}

/// The index of a block's top left cell.
#[inline(always)]
pub(super) fn corner(block: usize) -> usize {
    [0, 3, 6, 27, 30, 33, 54, 57, 60][block]
}

#[inline(always)]
fn triads<V: Lanes>(c: &[V; 9]) -> (Triads<V>, Triads<V>) {
    (
        [c[0] | c[1] | c[2], c[3] | c[4] | c[5], c[6] | c[7] | c[8]],
        [c[0] | c[3] | c[6], c[1] | c[4] | c[7], c[2] | c[5] | c[8]],
    )
}

/// The digits that two blocks leave to the third in each line of their band.
///
/// A digit takes a different line in each of the three blocks. So it can be in one line here only
/// if the other two blocks can share the other two lines between them. This one test covers both
/// kinds of locked candidates, and turns a line's hidden single into a block's.
#[inline(always)]
fn left_open<V: Lanes>(a: &Triads<V>, b: &Triads<V>) -> Triads<V> {
    [a[1] & b[2] | a[2] & b[1], a[0] & b[2] | a[2] & b[0], a[0] & b[1] | a[1] & b[0]]
}

#[inline(always)]
fn in_exactly_one<V: Lanes>(&[a, b, c]: &Triads<V>) -> V {
    (a ^ b ^ c).without(a & b)
}
