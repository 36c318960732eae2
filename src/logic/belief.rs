//! Good guesses for large grids, from belief propagation.
//!
//! Each digit picks one cell in each block. Cells, rows and columns each want to be picked once,
//! and tell the candidates in them how welcome they are. A few rounds of such messages estimate
//! how many of the solutions use each candidate, and fixing the likeliest seldom loses them all.
//! The method is belief-guided decimation (Montanari, Ricci-Tersenghi and Semerjian 2007).

use super::{Halt, presolve};
use crate::deadline::Deadline;
use crate::puzzle::{Candidates, Cell, Digit, DigitSet, Houses};
use fastrand::Rng;

/// The rounds before the first guess. After that, one round keeps up with the guesses.
const OPENING_ROUNDS: usize = 7;
/// Each step guesses one in this many of the open candidates.
const CANDIDATES_FOR_A_GUESS: usize = 200;
/// Guesses that fail at once are taken back, and later steps guess half as many.
const MAX_SETBACKS: u32 = 2;
/// How much of its own message a candidate discounts in what it hears back. The textbook's 1 is
/// exact on a tree, but on Sudoku's short cycles it runs to false certainty.
const DISCOUNT: f32 = 0.9;
/// Keeps every quotient finite.
const FLOOR: f32 = 1e-5;
const MAX_MESSAGE: f32 = 1e8;

struct Candidate {
    cell: usize,
    digit: Digit,
    /// Its block and digit.
    choice: usize,
    /// Its ties to its cell, its row and its column.
    ties: [Tie; 3],
    bias: f32,
    /// The bias times the messages.
    weight: f32,
}

#[derive(Clone, Copy)]
struct Tie {
    /// What wants to be picked once: a cell, or a line and a digit.
    need: usize,
    /// Shared by the candidates of one choice that meet this need.
    bundle: usize,
    message: f32,
}

struct Beliefs {
    open: Vec<Candidate>,
    /// Sums of weights, by choice and by bundle, and of odds by need.
    choices: Vec<f32>,
    bundles: Vec<f32>,
    needs: Vec<f32>,
    odds: Vec<f32>,
}

/// Guesses digits, presolving as it goes, until only `target` candidates are open or the guesses
/// keep failing. The candidates must be presolved, and the grid must have regular blocks.
///
/// What is left may have no solution. With `noise`, each call guesses differently.
pub(crate) fn guess(
    houses: &Houses,
    candidates: &Candidates,
    target: usize,
    noise: Option<&mut Rng>,
    deadline: &Deadline,
) -> Candidates {
    let mut candidates = candidates.clone();
    let mut beliefs = Beliefs::new(houses, &candidates, noise);
    for _ in 1..OPENING_ROUNDS {
        beliefs.exchange();
    }
    let mut setbacks = 0;
    while beliefs.open.len() > target && setbacks < MAX_SETBACKS {
        beliefs.exchange();
        let count = beliefs.open.len().div_ceil(CANDIDATES_FOR_A_GUESS << setbacks);
        let mut next = candidates.clone();
        for (cell, digit) in beliefs.likeliest(count) {
            next[cell] = DigitSet::single(digit);
        }
        match presolve(houses, &mut next, deadline) {
            Ok(()) => candidates = next,
            Err(Halt::Contradiction) => setbacks += 1,
            Err(Halt::TimedOut) => break,
        }
        beliefs.open.retain(|open| {
            candidates[open.cell].contains(open.digit) && candidates[open.cell].only().is_none()
        });
    }
    candidates
}

impl Beliefs {
    fn new(houses: &Houses, candidates: &Candidates, mut noise: Option<&mut Rng>) -> Beliefs {
        let (shape, side) = (houses.shape(), houses.shape().side());
        let (block_rows, block_columns) = shape.block().unwrap_or((1, side));
        let mut open = Vec::new();
        for (cell, digits) in candidates.iter().enumerate().filter(|(_, set)| set.only().is_none())
        {
            let place @ Cell { row, column } = shape.cell(cell);
            let block = shape.block_of(place).unwrap_or(row);
            for digit in digits.iter() {
                let with_digit = |house: usize| house * side + usize::from(digit) - 1;
                let choice = with_digit(block);
                let ties = [
                    (cell, open.len()),
                    (with_digit(row), choice * block_rows + row % block_rows),
                    (with_digit(column), choice * block_columns + column % block_columns),
                ];
                let ties = ties.map(|(need, bundle)| Tie { need, bundle, message: 1.0 });
                let bias = 1.0 + noise.as_mut().map_or(0.0, |rng| rng.f32());
                open.push(Candidate { cell, digit, choice, ties, bias, weight: bias });
            }
        }
        let bundles = vec![0.0; open.len().max(side * side * block_rows.max(block_columns))];
        let sums = vec![0.0; side * side];
        Beliefs { open, choices: sums.clone(), bundles, needs: sums, odds: Vec::new() }
    }

    /// One round of messages: to the cells and back, then the rows, then the columns.
    fn exchange(&mut self) {
        let less_own = |sum: f32, own: f32| (sum - DISCOUNT * own).max(sum * FLOOR);
        for kind in 0..3 {
            self.add_weights(kind);
            self.needs.fill(0.0);
            self.odds.clear();
            for open in &self.open {
                let Tie { need, bundle, message } = open.ties[kind];
                let bundle = self.bundles[bundle];
                let scale = 1.0 / (message * less_own(self.choices[open.choice], bundle));
                self.needs[need] += open.weight * scale;
                self.odds.push(bundle * scale);
            }
            for (open, &odds) in self.open.iter_mut().zip(&self.odds) {
                let tie = &mut open.ties[kind];
                let welcome = 1.0 / less_own(self.needs[tie.need], odds);
                tie.message = welcome.clamp(1.0 / MAX_MESSAGE, MAX_MESSAGE);
                open.weight = open.ties.iter().fold(open.bias, |weight, tie| weight * tie.message);
            }
        }
    }

    fn add_weights(&mut self, kind: usize) {
        self.choices.fill(0.0);
        for open in &self.open {
            self.bundles[open.ties[kind].bundle] = 0.0;
        }
        for open in &self.open {
            self.choices[open.choice] += open.weight;
            self.bundles[open.ties[kind].bundle] += open.weight;
        }
    }

    /// The guesses of one step.
    fn likeliest(&mut self, count: usize) -> Vec<(usize, Digit)> {
        self.add_weights(0);
        let chance = |open: &Candidate| open.weight / self.choices[open.choice];
        let mut ranked: Vec<_> =
            self.open.iter().map(|open| (chance(open), open.cell, open.digit)).collect();
        ranked.select_nth_unstable_by(count - 1, |a, b| b.0.total_cmp(&a.0));
        ranked[..count].iter().map(|&(_, cell, digit)| (cell, digit)).collect()
    }
}
