//! Propagation: what follows from the candidates, worked out for every lane at once.
//!
//! A vector holds one cell of many nodes, with a bit for each of the cell's nine variables.
//! The cells of a house are then just different vectors, so propagation is plain bitwise logic,
//! with no shuffle, no table and no branch.
//!
//! Blocks talk to each other through triads: the three cells that a block shares with a row or a
//! column. The idea is from Tom Dillon's tdoku.

use super::lanes::{Lanes, MAX_WIDTH};
use super::node::{ALL_DIGITS, NODE_WORDS, SearchNode};

/// Each run of three blocks shares no band or stack, so the processor can overlap their work.
const BLOCK_ORDER: [usize; 9] = [0, 4, 8, 1, 5, 6, 2, 3, 7];

/// For each of the three rows, or columns, of a block, the digits still possible there.
pub(super) type Triads<V> = [V; 3];

pub(super) struct LaneGrids<V> {
    pub cells: [V; NODE_WORDS],
    pub across: [Triads<V>; 9],
    pub down: [Triads<V>; 9],
}

/// What a round found, with a bit for each lane. A lane in none of these needs another round.
pub(super) struct RoundOutcome {
    pub failed: u32,
    pub solved: u32,
    /// No triad changed in the last sweep, so it is time for a guess.
    pub stalled: u32,
}

/// What the last sweep gathers from its blocks, lane by lane.
struct SweepFlags<V> {
    smallest_cell: V,
    /// Not 0 if a block has no place for some digit, or has a digit twice.
    faults: V,
    placed_everywhere: V,
    changes: V,
}

/// The sweeps of a round. More would waste work in lanes that have stalled, and fewer would
/// transpose too often. Their number is fixed, so that no lane's path depends on another's.
enum Sweep<'a, V> {
    /// It also looks for full triads, which is too dear to do every time.
    First,
    Second,
    Last(&'a mut SweepFlags<V>),
}

impl<V: Lanes> LaneGrids<V> {
    #[inline(always)]
    pub fn new() -> Self {
        let zero = V::splat(0);
        LaneGrids { cells: [zero; NODE_WORDS], across: [[zero; 3]; 9], down: [[zero; 3]; 9] }
    }

    /// Narrows the first `V::WIDTH` nodes, and judges those in the `busy` lanes.
    #[inline(always)]
    pub fn round(&mut self, nodes: &mut [SearchNode; MAX_WIDTH], busy: u32) -> RoundOutcome {
        V::enable(
            #[inline(always)]
            || self.propagate(nodes, busy),
        )
    }

    #[inline(always)]
    fn propagate(&mut self, nodes: &mut [SearchNode; MAX_WIDTH], busy: u32) -> RoundOutcome {
        let all = V::splat(ALL_DIGITS);
        let zero = V::splat(0);
        let mut flags =
            SweepFlags { smallest_cell: all, faults: zero, placed_everywhere: all, changes: zero };
        self.load(nodes);
        for block in BLOCK_ORDER {
            self.update(block, Sweep::First);
        }
        for block in BLOCK_ORDER {
            self.update(block, Sweep::Second);
        }
        for block in BLOCK_ORDER {
            self.update(block, Sweep::Last(&mut flags));
        }
        self.store(nodes);

        let failed = busy & flags.faults.where_equal(zero, flags.smallest_cell).zero_lanes();
        // If every block is complete, the last of each band was held to the final lines of the
        // other two, so no further sweep is needed to confirm a solution.
        let solved = busy & !failed & (flags.placed_everywhere ^ all).zero_lanes();
        RoundOutcome {
            failed,
            solved,
            stalled: busy & !failed & !solved & flags.changes.zero_lanes(),
        }
    }

    /// Puts node i into lane i.
    #[inline(always)]
    fn load(&mut self, nodes: &[SearchNode; MAX_WIDTH]) {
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
            let (across, down) = triads(&self.block(block));
            self.across[block] = across;
            self.down[block] = down;
        }
    }

    /// Puts lane i into node i.
    #[inline(always)]
    fn store(&self, nodes: &mut [SearchNode; MAX_WIDTH]) {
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

    #[inline(always)]
    fn block(&self, block: usize) -> [V; 9] {
        let c = &self.cells[corner(block)..][..21];
        [c[0], c[1], c[2], c[9], c[10], c[11], c[18], c[19], c[20]]
    }

    #[inline(always)]
    fn update(&mut self, block: usize, sweep: Sweep<V>) {
        let band = block / 3 * 3;
        let mut rows =
            left_open(&self.across[band + (block + 1) % 3], &self.across[band + (block + 2) % 3]);
        let mut columns = left_open(&self.down[(block + 3) % 9], &self.down[(block + 6) % 9]);
        if let Sweep::First = sweep {
            rows = closed_where_full(rows, &self.across[block]);
            columns = closed_where_full(columns, &self.down[block]);
        }

        // Naked singles: a cell's last digit leaves the other cells of the block. It leaves the
        // cell's row and column when the neighbouring blocks read the triads.
        let mut cells = self.block(block);
        let mut singles = cells;
        let mut taken = V::splat(0);
        let mut sum = V::splat(0);
        for i in 0..9 {
            cells[i] = cells[i] & rows[i / 3] & columns[i % 3];
            singles[i] = cells[i].singles();
            taken = taken | singles[i];
            sum = sum.plus(singles[i]);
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
        if let Sweep::Last(flags) = sweep {
            for cell in cells {
                flags.smallest_cell = flags.smallest_cell.min(cell);
            }
            for i in 0..3 {
                flags.changes = flags.changes
                    | (across[i] ^ self.across[block][i])
                    | (down[i] ^ self.down[block][i]);
            }
            // The sum of the singles differs from their union only if two are the same.
            let missing = (across[0] | across[1] | across[2]) ^ V::splat(ALL_DIGITS);
            flags.faults = flags.faults | missing | (sum ^ taken);
            flags.placed_everywhere = flags.placed_everywhere & placed;
        }
        self.across[block] = across;
        self.down[block] = down;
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

/// A triad has three cells. Once three digits have nowhere else to go, it is closed to the rest.
#[inline(always)]
fn closed_where_full<V: Lanes>(mut open: Triads<V>, own: &Triads<V>) -> Triads<V> {
    let possible = [open[0] & own[0], open[1] & own[1], open[2] & own[2]];
    let confined = in_exactly_one(&possible);
    for i in 0..3 {
        let certain = possible[i] & confined;
        let beyond_one = certain & certain.less_one();
        let beyond_two = beyond_one & beyond_one.less_one();
        open[i] = certain | beyond_two.where_equal(V::splat(0), open[i]);
    }
    open
}

#[inline(always)]
fn in_exactly_one<V: Lanes>(&[a, b, c]: &Triads<V>) -> V {
    (a ^ b ^ c).without(a & b)
}
