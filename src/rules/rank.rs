//! Full rank: each row and column is read as a number from both ends, and those are put in order.
//!
//! Each edge of the grid has every digit once. So four of the numbers start with each digit, one from
//! each edge, and a rank says which digit and how many of the other three are lower.

use super::kit::*;
use std::cmp::Ordering;

pub(super) struct FullRank<'a> {
    pub cells: &'a [Cell],
    pub rank: &'a u32,
    pub ties: &'a bool,
}

impl Definition for FullRank<'_> {
    fn name(&self) -> &'static str {
        "rank clue"
    }

    fn place(&self) -> Place {
        Place::From(self.cells.to_vec())
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        let shape = rules.shape();
        let is_a_rank = (1..=4 * shape.side()).contains(&(*self.rank as usize));
        fault_in_grid(rules.layout()).or(fault_in_view(self.cells, rules.layout())).or((shape
            .side()
            < 2
            || !is_a_rank)
            .then_some("needs a rank from 1 to four times the side"))
    }

    fn lower(&self, to: &mut Lowering) {
        let first = to.shape().digits().lowest + (self.rank - 1) / 4;
        let lower = (self.rank - 1) % 4;
        to.allow(self.cells[0], |digit| digit == first);
        let mut edges = views_by_edge(to.shape());
        edges.retain(|views| !views.iter().any(|view| view == self.cells));
        let is_below = comparison(Ordering::Less, false);
        let is_above = comparison(Ordering::Greater, *self.ties);
        // A case has a bit for each edge whose number is lower.
        to.either((0..8u32).filter(|case| case.count_ones() == lower), |case, to| {
            for (edge, views) in edges.iter().enumerate() {
                to.either(views, |view, to| {
                    to.allow(view[0], |digit| digit == first);
                    // The houses say this too, but only once the view is chosen.
                    let other_firsts =
                        views.iter().map(|other| other[0]).filter(|&cell| cell != view[0]);
                    for cell in other_firsts.chain([view[1]]) {
                        to.allow(cell, |digit| digit != first);
                    }
                    let in_turn: Vec<Cell> =
                        view.iter().zip(self.cells).skip(1).flat_map(|(&a, &b)| [a, b]).collect();
                    let is_lower = case >> edge & 1 == 1;
                    // As a relation, the second digits know whether they must differ.
                    let seconds = [view[1], self.cells[1]];
                    to.relate([seconds], move |a, b| a == b || (a < b) == is_lower);
                    to.accepted_by(&in_turn, if is_lower { &is_below } else { &is_above });
                });
            }
        });
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let (Some(numbers), Some(own)) = (numbers(grid), grid.digits(self.cells)) else {
            let fits = |digit: Digit| u32::from(digit) == self.rank.div_ceil(4);
            return grid.test(&self.cells[..1], |_| grid.grid.get(self.cells[0]).is_some_and(fits));
        };
        let count = |order| numbers.iter().filter(|(number, _)| number.cmp(&own) == order).count();
        let holds = count(Ordering::Less) + 1 == *self.rank as usize
            && (*self.ties || count(Ordering::Equal) == 1);
        grid.test(self.cells, |_| holds)
    }

    fn marks(&self, to: &mut Sketch) {
        to.outside(self.cells, Figure::Solid(Frame::Diamond, Colour::GREY), self.rank);
        if *self.ties {
            to.words();
        }
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::FullRank {
            cells: random.view(),
            rank: random.number(1..=4 * random.shape.side() as u32),
            ties: random.rng.bool(),
        }
    }
}

pub(super) struct DistinctRanks;

impl Definition for DistinctRanks {
    fn name(&self) -> &'static str {
        "distinct-ranks rule"
    }

    fn place(&self) -> Place {
        Place::Everywhere
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        let shape = rules.shape();
        fault_in_grid(rules.layout()).or((shape.side() < 2).then_some("needs a larger grid"))
    }

    fn lower(&self, to: &mut Lowering) {
        let views = views_by_edge(to.shape()).concat();
        // Two numbers are equal just when their reverses are, so the first need only read forwards.
        for (index, a) in views.iter().enumerate().filter(|(_, view)| view[0] < view[1]) {
            for b in views[index + 1..].iter().filter(|b| can_be_equal(a, b)) {
                to.either(a.iter().zip(b).filter(|(a, b)| a != b), |(&a, &b), to| {
                    to.relate([[a, b]], |x, y| x != y)
                });
            }
        }
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let mut numbers = numbers(grid).unwrap_or_default();
        numbers.sort();
        let pairs = numbers.iter().zip(numbers.iter().skip(1));
        let ties = pairs.filter(|((number, _), (next, _))| number == next);
        ties.map(|((_, a), (_, b))| vec![*a, *b]).collect()
    }

    #[cfg(test)]
    fn example(_: &mut Sampler) -> Rule {
        Rule::DistinctRanks
    }
}

fn fault_in_grid(layout: &Layout) -> Option<&'static str> {
    let fault = "needs one whole square grid, with every digit in each row and column";
    (!layout.is_latin_square()).then_some(fault).or(fault_in_size(layout))
}

/// The lines as seen from the left, the top, the right and the bottom.
fn views_by_edge(shape: Shape) -> Vec<Vec<Vec<Cell>>> {
    let side = shape.side();
    let last = shape.side() - 1;
    let cell = |edge, line, depth| match edge {
        0 => Cell::new(line, depth),
        1 => Cell::new(depth, line),
        2 => Cell::new(line, last - depth),
        _ => Cell::new(last - depth, line),
    };
    let view = |edge, line| (0..side).map(|depth| cell(edge, line, depth)).collect();
    (0..4).map(|edge| (0..side).map(|line| view(edge, line)).collect()).collect()
}

/// It is false if that would put a digit twice in a line.
fn can_be_equal(a: &[Cell], b: &[Cell]) -> bool {
    a.iter().zip(b).all(|(x, y)| x == y || x.row != y.row && x.column != y.column && !b.contains(x))
}

/// Reads the digits of two numbers in turn, and accepts if the first is in this order to the second.
/// Between the two digits of a place, the state is the first.
fn comparison(order: Ordering, or_equal: bool) -> Machine {
    const EQUAL_SO_FAR: i64 = -1;
    const DECIDED: i64 = -2;
    let step = move |state: i64, digit: i64| match state {
        EQUAL_SO_FAR => Some(digit),
        DECIDED => Some(DECIDED),
        first if first == digit => Some(EQUAL_SO_FAR),
        first => (first.cmp(&digit) == order).then_some(DECIDED),
    };
    machine(EQUAL_SO_FAR, step, move |state| state == DECIDED || or_equal)
}

/// Every number with its first cell, if the grid is full.
fn numbers(grid: &Inspection) -> Option<Vec<(Vec<u32>, Cell)>> {
    let side = grid.shape().side();
    let mut numbers = Vec::new();
    for line in 0..side {
        let mut row: Vec<Cell> = (0..side).map(|column| Cell::new(line, column)).collect();
        let mut column: Vec<Cell> = (0..side).map(|row| Cell::new(row, line)).collect();
        for cells in [&mut row, &mut column] {
            numbers.push((grid.digits(cells)?, cells[0]));
            cells.reverse();
            numbers.push((grid.digits(cells)?, cells[0]));
        }
    }
    Some(numbers)
}
