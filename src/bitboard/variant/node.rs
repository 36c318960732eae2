//! The grid at one node of the search, and its propagation to a fixed point.

use super::program::{Agenda, Program, TIERS, narrow};
use super::propagator::Workshop;
use super::state::{CHUNK, CellId, Cells, Chunk, has_several};
use crate::puzzle::Candidates;

/// Why a node has no solution.
pub(super) enum Conflict<'a> {
    /// A cell has no digit left.
    Emptied(CellId),
    /// The propagator of these cells has failed.
    Failed(&'a [CellId]),
}

/// Propagators write to the grid and keep no records. What they changed is found afterwards, by
/// comparing the grid with a copy, which is a few vector instructions.
pub(super) struct Node<'a> {
    program: &'a Program,
    shop: Workshop<'a>,
    pub grid: Cells,
    /// Each cell as it was when its change was last acted on.
    seen: Cells,
    agenda: Agenda,
    /// The runs of propagators so far, and the looks for changes.
    pub work: u64,
}

impl<'a> Node<'a> {
    pub fn new(program: &'a Program, candidates: &Candidates) -> Self {
        let (mut grid, mut seen) = (Cells([1; 256]), Cells([1; 256]));
        for (cell, &digits) in candidates.iter().enumerate() {
            grid.0[cell] = narrow(digits) & program.allowed.0[cell];
            seen.0[cell] = !grid.0[cell];
        }
        let shop = program.workshop();
        Node { program, shop, grid, seen, agenda: [u64::MAX; TIERS], work: 0 }
    }

    pub fn contents(&self) -> &[Chunk] {
        &self.grid.chunks()[..self.shop.chunks]
    }

    /// Goes back to what [`Node::contents`] gave at a fixed point.
    pub fn restore(&mut self, contents: &[Chunk]) {
        self.grid.chunks_mut()[..self.shop.chunks].copy_from_slice(contents);
        self.seen.chunks_mut()[..self.shop.chunks].copy_from_slice(contents);
        self.agenda = [0; TIERS];
    }

    pub fn count_candidates(&self) -> u32 {
        let in_chunk =
            |chunk: &Chunk| chunk.iter().map(|digits| digits.count_ones() as u16).sum::<u16>();
        self.contents().iter().map(|chunk| u32::from(in_chunk(chunk))).sum()
    }

    /// Runs the first tier that has something due, until none has.
    pub fn propagate(&mut self) -> Result<(), Conflict<'a>> {
        loop {
            while self.act_on_changes()? {}
            let Some(tier) = self.agenda.iter().position(|&due| due != 0) else { return Ok(()) };
            let mut due = std::mem::take(&mut self.agenda[tier]);
            while due != 0 {
                let mut index = due.trailing_zeros() as usize;
                due &= due - 1;
                while let Some(entry) = self.program.tiers[tier].get(index) {
                    self.work += entry.work;
                    if !entry.propagator.propagate(&mut self.grid, &mut self.shop) {
                        return Err(Conflict::Failed(&entry.cells));
                    }
                    index += 64;
                }
            }
        }
    }

    /// For each cell that has changed: wakes its propagators, follows its relations, and takes a
    /// placed digit from its peers. It tells whether that may have changed more.
    #[inline]
    fn act_on_changes(&mut self) -> Result<bool, Conflict<'a>> {
        let (program, mut agenda, mut has_acted) = (self.program, self.agenda, false);
        self.work += 1;
        for chunk in 0..self.shop.chunks {
            let mut changed = differences(&self.grid.chunks()[chunk], &self.seen.chunks()[chunk]);
            while changed != 0 {
                let index = chunk * CHUNK + changed.trailing_zeros() as usize;
                changed &= changed - 1;
                let (cell, digits) = (index as CellId, self.grid[index as CellId]);
                if digits == 0 {
                    return Err(Conflict::Emptied(cell));
                }
                self.seen[cell] = digits;
                let watchers = &program.watchers[usize::from(cell)];
                agenda = std::array::from_fn(|tier| agenda[tier] | watchers[tier]);
                for support in &program.supports[index] {
                    support.propagate(&mut self.grid);
                    has_acted = true;
                }
                if !has_several(digits) {
                    let masks = &program.peer_masks[index * self.shop.chunks..][..self.shop.chunks];
                    for (cells, mask) in self.grid.chunks_mut().iter_mut().zip(masks) {
                        *cells = std::array::from_fn(|peer| cells[peer] & !(mask[peer] & digits));
                    }
                    has_acted = true;
                }
            }
        }
        self.agenda = agenda;
        Ok(has_acted)
    }
}

/// A bit for each cell that differs.
#[inline]
fn differences(a: &Chunk, b: &Chunk) -> u32 {
    // The product moves the low bit of each byte to its own place in the top byte.
    let gather = |flags: &[u8; 8]| {
        (u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32
    };
    let flags: [u8; CHUNK] = std::array::from_fn(|cell| u8::from(a[cell] != b[cell]));
    flags.as_chunks().0.iter().rev().fold(0, |bits, flags| bits << 8 | gather(flags))
}
