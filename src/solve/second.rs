//! A brief look for a second solution, which nobody has asked for.

use super::route::fits_propagators;
use super::{Backend, Solver};
use crate::grid::{Digit, Grid, UnionFind};
use crate::puzzle::Puzzle;

/// Some hundredths of a second.
const MAX_WORK: u64 = 500_000;
/// With more digits, even setting a search up takes longer than that.
const MAX_DIGITS: usize = 25;

impl Solver {
    /// Another solution than this one, if a little work finds one. So `None` proves nothing. Of
    /// this solver's choices, only its limits of time apply.
    pub fn second_solution(&self, puzzle: &Puzzle, first: &Grid) -> Option<Grid> {
        // A puzzle in doubt has a first solution only if it has no second.
        if puzzle.shape().digit_count() > MAX_DIGITS || puzzle.doubt().is_some() {
            return None;
        }
        let search = |backend| {
            let solver = Solver::new().backend(backend).until(&self.deadline()).work(MAX_WORK);
            let (solutions, _) = solver.solutions(puzzle, 2).ok()?;
            solutions.into_iter().find(|grid| grid != first)
        };
        // No limit on work would bound the making of a variant's formula.
        if fits_propagators(puzzle.layout()) {
            search(Backend::Bitboard)
        } else if puzzle.rules().variants().is_empty() {
            with_any_swap(puzzle, first).or_else(|| search(Backend::Auto))
        } else {
            None
        }
    }
}

/// A large grid with many solutions mostly has one that needs no search.
fn with_any_swap(puzzle: &Puzzle, solution: &Grid) -> Option<Grid> {
    puzzle.check(solution).ok()?;
    let highest = puzzle.shape().digit_count() as Digit;
    let mut pairs = (1..=highest).flat_map(|a| (1..a).map(move |b| [a, b]));
    pairs.find_map(|pair| with_swap(puzzle, solution, pair))
}

/// Swaps two digits in an unavoidable set that has no given: cells that hold them, and that share
/// no house with any other such cell.
fn with_swap(puzzle: &Puzzle, solution: &Grid, pair: [Digit; 2]) -> Option<Grid> {
    let digits = solution.digits();
    let holds_one = |&cell: &usize| pair.contains(&digits[cell]);
    let mut sets = UnionFind::new(digits.len());
    for house in puzzle.rules().houses().all() {
        let mut holders = house.iter().copied().filter(holds_one);
        if let Some((a, b)) = holders.next().zip(holders.next()) {
            sets.join(a, b);
        }
    }
    let holders = Vec::from_iter((0..digits.len()).filter(holds_one));
    let givens = holders.iter().filter(|&&cell| puzzle.givens().digits()[cell] != 0);
    let pinned = Vec::from_iter(givens.map(|&cell| sets.root(cell)));
    let free = holders.iter().map(|&cell| sets.root(cell)).find(|set| !pinned.contains(set))?;
    let mut swapped = solution.clone();
    for cell in holders.into_iter().filter(|&cell| sets.root(cell) == free) {
        swapped.digits_mut()[cell] = pair[0] + pair[1] - digits[cell];
    }
    puzzle.check(&swapped).is_ok().then_some(swapped)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_swap_is_found_just_where_no_given_pins_it() {
        let solution: Puzzle = "1234341221434321".parse().unwrap();
        let swap = |text: &str| with_any_swap(&text.parse().unwrap(), solution.givens());
        let other: Puzzle = "2134341212434321".parse().unwrap();
        assert_eq!(swap("..343412..434321").as_ref(), Some(other.givens()));
        assert_eq!(swap(".2343412..434321"), None);
    }
}
