//! Thermometers and arrows: the longest of many random walks that the solution allows.

use super::{ClueDrawer, ClueLayout};
use crate::grid::{Cell, Digit, Grid};
use crate::rules::Rule;
use fastrand::Rng;

/// One line for this many cells leaves a grid that is full but still easy to read.
const CELLS_FOR_A_LINE: usize = 7;
/// Two cells would be a mere sign, or two equal digits.
const MIN_CELLS: usize = 3;
/// Walks tried for one line, for each cell of the grid.
const WALKS_FOR_A_CELL: usize = 3;
const KING_MOVES: [(isize, isize); 8] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];

pub(super) struct LineDrawer<'a> {
    solution: &'a Grid,
    /// Whether a line with these digits may go on to that one.
    may_take: fn(&[Digit], Digit) -> bool,
    /// Whether a line may end with these digits.
    is_whole: fn(&[Digit]) -> bool,
    rule: fn(Vec<Cell>) -> Rule,
}

fn turns_back((down, right): (isize, isize), (next_down, next_right): (isize, isize)) -> bool {
    down * next_down + right * next_right < 0
}

fn shaft(digits: &[Digit]) -> Digit {
    digits[1..].iter().sum()
}

impl<'a> LineDrawer<'a> {
    pub fn thermometers(solution: &'a Grid) -> LineDrawer<'a> {
        LineDrawer {
            solution,
            may_take: |digits, next| digits.last() < Some(&next),
            is_whole: |_| true,
            rule: |cells| Rule::Thermometer { cells },
        }
    }

    pub fn arrows(solution: &'a Grid) -> LineDrawer<'a> {
        LineDrawer {
            solution,
            may_take: |digits, next| shaft(digits) + next <= digits[0],
            is_whole: |digits| shaft(digits) == digits[0],
            rule: |cells| Rule::Arrow { bulb: cells[..1].to_vec(), shaft: cells[1..].to_vec() },
        }
    }

    /// Adds lines until there are enough, or no more fit.
    fn filled(&self, mut layout: ClueLayout, rng: &mut Rng) -> ClueLayout {
        let cells = self.solution.digits().len();
        let mut is_taken = vec![false; cells];
        while layout.len() < cells.div_ceil(CELLS_FOR_A_LINE) {
            for &cell in layout.iter().flatten() {
                is_taken[cell] = true;
            }
            let walks =
                (0..WALKS_FOR_A_CELL * cells).filter_map(|_| self.walk(&layout, &is_taken, rng));
            let Some(longest) = walks.max_by_key(Vec::len) else { break };
            layout.push(longest);
        }
        layout.sort_unstable();
        layout
    }

    /// A line that touches no other's cells, crosses nothing, and never turns back on itself.
    fn walk(&self, layout: &ClueLayout, is_taken: &[bool], rng: &mut Rng) -> Option<Vec<usize>> {
        let shape = self.solution.shape();
        let digit_of = |cell: usize| self.solution.digits()[cell];
        let start = Some(rng.usize(..is_taken.len())).filter(|&cell| !is_taken[cell])?;
        let mut line = vec![start];
        let mut digits = vec![digit_of(start)];
        let mut heading = (0, 0);
        loop {
            let from = shape.cell(line[line.len() - 1]);
            let option = |step: (isize, isize)| {
                let to = shape.step(from, step)?;
                let next = shape.index(to);
                // A diagonal step passes between these two. For any other, they are its own ends.
                let gate = [Cell::new(from.row, to.column), Cell::new(to.row, from.column)];
                let [a, b] = gate.map(|cell| shape.index(cell));
                let crosses =
                    |other: &Vec<usize>| other.windows(2).any(|it| it == [a, b] || it == [b, a]);
                let is_open = !turns_back(heading, step)
                    && !is_taken[next]
                    && !line.contains(&next)
                    && (self.may_take)(&digits, digit_of(next))
                    && !layout.iter().chain([&line]).any(crosses);
                is_open.then_some((next, step))
            };
            let options = Vec::from_iter(KING_MOVES.into_iter().filter_map(option));
            // The lower of two digits leaves more room to go on.
            let picks = [rng.choice(&options), rng.choice(&options)];
            let lower = picks.into_iter().flatten().min_by_key(|&&(next, _)| digit_of(next));
            let Some(&(next, step)) = lower else {
                return (line.len() >= MIN_CELLS && (self.is_whole)(&digits)).then_some(line);
            };
            line.push(next);
            digits.push(digit_of(next));
            heading = step;
        }
    }
}

impl ClueDrawer for LineDrawer<'_> {
    fn first(&self, rng: &mut Rng) -> ClueLayout {
        self.filled(Vec::new(), rng)
    }

    /// Takes out the two lines nearest to the cell.
    fn redrawn(&self, layout: &ClueLayout, near: usize, rng: &mut Rng) -> Option<ClueLayout> {
        let shape = self.solution.shape();
        let distance = |&cell: &usize| {
            let [a, b] = [cell, near].map(|cell| shape.cell(cell));
            a.row.abs_diff(b.row) + a.column.abs_diff(b.column)
        };
        let mut kept = layout.clone();
        kept.sort_by_key(|line| line.iter().map(distance).min());
        Some(self.filled(kept.into_iter().skip(2).collect(), rng))
    }

    fn weakened(&self, layout: &ClueLayout, rng: &mut Rng) -> ClueLayout {
        super::without_a_clue(layout, rng)
    }

    fn rules(&self, layout: &ClueLayout) -> Vec<Rule> {
        let cells =
            |line: &Vec<usize>| line.iter().map(|&it| self.solution.shape().cell(it)).collect();
        layout.iter().map(cells).map(self.rule).collect()
    }
}
