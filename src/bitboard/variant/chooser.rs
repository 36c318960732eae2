//! Where to guess. It learns from the search, and has no bearing on which solutions are found.
//!
//! A guess is made in a group of candidates of which exactly one is true: the digits of a cell, or
//! the places of a digit in a house. The best group has few candidates, each of which has settled
//! much of the grid when it was tried (Refalo 2004), in cells that take part in many conflicts
//! (Boussemart, Hemery, Lecoutre and Sais 2004).

use super::program::Program;
use super::state::{CellId, Cells, Digits, each_digit, has_several};

// These were tuned on killers, little killers, thermometers, renban lines and 16x16 grids. None
// is sensitive: halving or doubling one changes the work by about a tenth.
/// The blame that a cell starts with for each short constraint on it.
const BLAME_FOR_A_RULE: f32 = 4.0;
/// The share of a conflict's blame that goes to the last guess.
const BLAME_FOR_A_GUESS: f32 = 0.5;
/// How much more each conflict counts than the one before.
const CHARGE_GROWTH: f32 = 1.003;
/// Blame is scaled down here, long before a float overflows.
const MAX_CHARGE: f32 = 1e12;
/// The remainder of a candidate that has not been guessed yet.
const UNTRIED: f32 = 0.4;
/// How far each later guess moves a remainder.
const LEARNING_RATE: f32 = 0.2;
/// What a guess costs even if it fails at once.
const COST_OF_A_GUESS: f32 = 0.1;
/// A digit's places must cost less than this share of the best cell, whose digits tell sums more.
const PLACE_HANDICAP: f32 = 0.85;

/// A number for each digit.
type ByDigit = [f32; 16];

pub(super) struct Chooser<'a> {
    program: &'a Program,
    /// For each candidate, about what share of the search is left after guessing it.
    remainders: Vec<ByDigit>,
    blame: Vec<f32>,
    /// What a conflict adds to blame. It grows, so that old conflicts fade.
    charge: f32,
    /// The costs of each cell's candidates, worked out afresh for each choice.
    costs: Vec<ByDigit>,
}

impl<'a> Chooser<'a> {
    pub fn new(program: &'a Program) -> Self {
        let cells = program.shape.cell_count();
        let for_relations = |supports: &Vec<_>| 1.0 + BLAME_FOR_A_RULE * supports.len() as f32;
        let mut blame: Vec<f32> = program.supports.iter().map(for_relations).collect();
        for cells in program.scopes_of_rules() {
            for &cell in cells {
                blame[usize::from(cell)] += BLAME_FOR_A_RULE * 2.0 / cells.len() as f32;
            }
        }
        let remainders = vec![[UNTRIED; 16]; cells];
        Chooser { program, remainders, blame, charge: 1.0, costs: vec![[0.0; 16]; cells] }
    }

    /// Learns how many candidates a guess has ruled out, or that it has failed at once.
    pub fn note_guess(&mut self, cell: CellId, digit: Digits, removed: Option<u32>) {
        // It halves for each 35 candidates. `exp` would do, but its last bit differs by platform.
        let square = |x: f32| x * x;
        let left = removed.map_or(0.0, |removed| square(square(200.0 / (200.0 + removed as f32))));
        let remainder = &mut self.remainders[usize::from(cell)][digit.trailing_zeros() as usize];
        let rate = if *remainder == UNTRIED { 1.0 } else { LEARNING_RATE };
        *remainder += rate * (left - *remainder);
    }

    pub fn note_conflict(&mut self, culprits: &[CellId], last_guess: Option<CellId>) {
        for &cell in culprits {
            self.blame[usize::from(cell)] += self.charge;
        }
        if let Some(cell) = last_guess {
            self.blame[usize::from(cell)] += BLAME_FOR_A_GUESS * self.charge;
        }
        self.charge *= CHARGE_GROWTH;
        if self.charge > MAX_CHARGE {
            for blame in &mut self.blame {
                *blame = (*blame / self.charge).max(1.0 / MAX_CHARGE);
            }
            self.charge = 1.0;
        }
    }

    /// The cheapest candidate of the cheapest group, unless every cell is placed.
    pub fn choose(&mut self, grid: &Cells) -> Option<(CellId, Digits)> {
        let (cell, cost) = self.cheapest_cell(grid)?;
        // The bits of positive floats are in the same order as they are.
        let cost_of = |&(cell, digit): &(CellId, Digits)| {
            self.costs[usize::from(cell)][digit.trailing_zeros() as usize].to_bits()
        };
        match self.cheapest_places(PLACE_HANDICAP * cost) {
            Some((house, digit)) => {
                let places = house.iter().filter(|&&cell| grid[cell] & digit != 0);
                places.map(|&cell| (cell, digit)).min_by_key(cost_of)
            }
            None => each_digit(grid[cell]).map(|digit| (cell, digit)).min_by_key(cost_of),
        }
    }

    /// It also works out the costs of all the candidates.
    fn cheapest_cell(&mut self, grid: &Cells) -> Option<(CellId, f32)> {
        let (mut best, mut lowest) = (None, f32::INFINITY);
        for (cell, costs) in self.costs.iter_mut().enumerate() {
            let digits = grid[cell as CellId];
            if !has_several(digits) {
                *costs = [0.0; 16];
                continue;
            }
            let (scale, remainders) = (self.blame[cell].sqrt().recip(), &self.remainders[cell]);
            *costs = std::array::from_fn(|digit| {
                let cost = (remainders[digit] + COST_OF_A_GUESS) * scale;
                if u32::from(digits) & 1 << digit != 0 { cost } else { 0.0 }
            });
            // Added in fours, which is an order that a vector can follow.
            let fours: [f32; 4] =
                std::array::from_fn(|i| costs[i] + costs[i + 4] + costs[i + 8] + costs[i + 12]);
            let cost = fours.iter().sum();
            if cost < lowest {
                (best, lowest) = (Some(cell as CellId), cost);
            }
        }
        Some((best?, lowest))
    }

    /// The house and the digit whose places cost least, if that is less than `lowest`.
    fn cheapest_places(&self, mut lowest: f32) -> Option<(&'a [CellId], Digits)> {
        let mut best = None;
        for house in self.program.houses() {
            let mut sums: ByDigit = [0.0; 16];
            for &cell in house {
                let costs = &self.costs[usize::from(cell)];
                sums = std::array::from_fn(|digit| sums[digit] + costs[digit]);
            }
            // A digit that is placed costs nothing. Most houses fail this test, which has no branch.
            if sums.iter().fold(false, |any, &sum| any | (sum > 0.0) & (sum < lowest)) {
                for (digit, &sum) in sums.iter().enumerate() {
                    if sum > 0.0 && sum < lowest {
                        (best, lowest) = (Some((house, 1 << digit)), sum);
                    }
                }
            }
        }
        best
    }
}
