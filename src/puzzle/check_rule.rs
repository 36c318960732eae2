//! Each variant rule, stated directly on digits for the plain checker.

use super::{Cell, Digit, Grid, Rule, Rules};
use std::collections::{BTreeMap, HashSet};

const NEIGHBOURS: &[(isize, isize)] = &[(0, 1), (1, 0)];

/// The groups of cells that break a rule. A group with a blank in it is given the benefit
/// of the doubt.
pub(super) fn breach(rule: &Rule, rules: &Rules, grid: &Grid) -> Vec<Vec<Cell>> {
    let view = View { rules, grid };
    let side = rules.shape().side() as u32;
    let last = rules.shape().side() - 1;
    let cells = rule.cells();
    let whole = |holds: &dyn Fn(&[u32]) -> bool| view.failing([cells.clone()], holds);
    let steps = || cells.windows(2).map(<[Cell]>::to_vec);
    match rule {
        Rule::RisingDiagonal => view.repeats(|cell| (cell.row + cell.column == last).then_some(0)),
        Rule::FallingDiagonal => view.repeats(|cell| (cell.row == cell.column).then_some(0)),
        Rule::AntiKnight => view.apart(&[(1, 2), (1, -2), (2, 1), (2, -1)], &|d| d[0] != d[1]),
        Rule::AntiKing => view.apart(&[(0, 1), (1, -1), (1, 0), (1, 1)], &|d| d[0] != d[1]),
        Rule::Disjoint => view.repeats(|cell| {
            let region = &rules.blocks()[rules.region_of(cell)?];
            region.iter().position(|&index| index == rules.shape().index(cell))
        }),
        Rule::Windoku => view.repeats(|cell| {
            let pitch = rules.shape().block()?.0 + 1;
            let inside = !cell.row.is_multiple_of(pitch) && !cell.column.is_multiple_of(pitch);
            inside.then_some(cell.row / pitch * pitch + cell.column / pitch)
        }),
        Rule::NonConsecutive => view.unmarked(is_dot, &|d| d[0].abs_diff(d[1]) != 1),
        Rule::NegativeRatio => {
            let in_use = |rule: &Rule| match rule {
                Rule::Ratio { value, .. } => Some(*value),
                _ => None,
            };
            let mut ratios: HashSet<u32> = rules.variants().iter().filter_map(in_use).collect();
            if ratios.is_empty() {
                ratios.insert(2);
            }
            view.unmarked(is_dot, &|d| ratio(d).is_none_or(|ratio| !ratios.contains(&ratio)))
        }
        Rule::NegativeXv => {
            view.unmarked(|rule| matches!(rule, Rule::Xv { .. }), &|d| ![5, 10].contains(&total(d)))
        }
        Rule::Cage { sum: Some(sum), .. }
            if view.digits(&cells).is_some_and(|d| total(&d) != *sum) =>
        {
            vec![cells.clone()]
        }
        Rule::Cage { .. } | Rule::ExtraRegion { .. } => view.repeats_among(&cells),
        Rule::Thermometer { .. } => view.failing(steps(), &|d| d[0] < d[1]),
        Rule::Arrow { bulb, .. } => whole(&|d| {
            let (bulb, shaft) = d.split_at(bulb.len());
            bulb.iter().fold(0, |number, digit| 10 * number + digit) == total(shaft)
        }),
        Rule::Difference { value, .. } => whole(&|d| d[0].abs_diff(d[1]) == *value),
        Rule::Ratio { value, .. } => whole(&|d| ratio(d) == Some(*value)),
        Rule::Xv { sum, .. } | Rule::LittleKiller { sum, .. } => whole(&|d| total(d) == *sum),
        Rule::Odd { .. } => whole(&|d| d[0] % 2 == 1),
        Rule::Even { .. } => whole(&|d| d[0] % 2 == 0),
        Rule::Minimum { cell } => {
            view.around(*cell, |cell| Rule::Minimum { cell }, &|d| d[0] < d[1])
        }
        Rule::Maximum { cell } => {
            view.around(*cell, |cell| Rule::Maximum { cell }, &|d| d[0] > d[1])
        }
        Rule::Palindrome { .. } => {
            let mirrored = cells.iter().zip(cells.iter().rev()).take(cells.len() / 2);
            view.failing(mirrored.map(|(&a, &b)| vec![a, b]), &|d| d[0] == d[1])
        }
        Rule::Renban { .. } => whole(&|d| {
            let mut sorted = d.to_vec();
            sorted.sort_unstable();
            sorted.windows(2).all(|pair| pair[0] + 1 == pair[1])
        }),
        Rule::Whispers { gap, .. } => view.failing(steps(), &|d| d[0].abs_diff(d[1]) >= *gap),
        Rule::Between { .. } => whole(&|d| {
            let (a, b) = (d[0], d[d.len() - 1]);
            d[1..d.len() - 1].iter().all(|&inner| a.min(b) < inner && inner < a.max(b))
        }),
        Rule::Clone { cells, copies } => {
            view.failing(cells.iter().zip(copies).map(|(&a, &b)| vec![a, b]), &|d| d[0] == d[1])
        }
        Rule::Quadruple { digits, .. } => whole(&|d| {
            let listed = |digit: Digit| digits.iter().filter(|&&other| other == digit).count();
            let placed =
                |digit: Digit| d.iter().filter(|&&other| other == u32::from(digit)).count();
            digits.iter().all(|&digit| placed(digit) >= listed(digit))
        }),
        Rule::Sandwich { sum, .. } => whole(&|d| {
            let parts: Vec<_> = d.split(|&digit| digit == 1 || digit == side).collect();
            parts.len() == 3 && total(parts[1]) == *sum
        }),
    }
}

fn total(digits: &[u32]) -> u32 {
    digits.iter().sum()
}

/// The larger of two digits over the smaller, if that is whole.
fn ratio(digits: &[u32]) -> Option<u32> {
    let (low, high) = (digits[0].min(digits[1]), digits[0].max(digits[1]));
    high.is_multiple_of(low).then_some(high / low)
}

fn is_dot(rule: &Rule) -> bool {
    matches!(rule, Rule::Difference { .. } | Rule::Ratio { .. })
}

type Test<'a> = &'a dyn Fn(&[u32]) -> bool;

struct View<'a> {
    rules: &'a Rules,
    grid: &'a Grid,
}

impl View<'_> {
    fn digits(&self, cells: &[Cell]) -> Option<Vec<u32>> {
        cells.iter().map(|&cell| self.grid.get(cell).map(u32::from)).collect()
    }

    /// The filled groups whose digits fail the test.
    fn failing(&self, groups: impl IntoIterator<Item = Vec<Cell>>, holds: Test) -> Vec<Vec<Cell>> {
        let fails = |cells: &Vec<Cell>| self.digits(cells).is_some_and(|digits| !holds(&digits));
        groups.into_iter().filter(fails).collect()
    }

    /// Tests every two cells that are one of these moves apart.
    fn apart(&self, moves: &[(isize, isize)], holds: Test) -> Vec<Vec<Cell>> {
        let shape = self.grid.shape();
        let pairs = shape.cells().flat_map(|from| {
            moves.iter().filter_map(move |&step| Some(vec![from, shape.step(from, step)?]))
        });
        self.failing(pairs, holds)
    }

    /// Tests every two neighbours that have no such mark between them.
    fn unmarked(&self, is_mark: fn(&Rule) -> bool, holds: Test) -> Vec<Vec<Cell>> {
        let marks = self.rules.variants().iter().filter(|rule| is_mark(rule));
        let marked: HashSet<Vec<Cell>> = marks.map(Rule::cells).collect();
        let mut pairs = self.apart(NEIGHBOURS, holds);
        pairs.retain(|pair| !marked.contains(pair) && !marked.contains(&vec![pair[1], pair[0]]));
        pairs
    }

    /// Tests a marked cell against each neighbour that lacks the same mark.
    fn around(&self, cell: Cell, mark: fn(Cell) -> Rule, holds: Test) -> Vec<Vec<Cell>> {
        let neighbours = [(-1, 0), (0, -1), (0, 1), (1, 0)]
            .into_iter()
            .filter_map(|step| self.grid.shape().step(cell, step))
            .filter(|&other| !self.rules.variants().contains(&mark(other)));
        self.failing(neighbours.map(|other| vec![cell, other]), holds)
    }

    /// The repeats within groups of the whole grid, given the group of each cell.
    fn repeats(&self, group_of: impl Fn(Cell) -> Option<usize>) -> Vec<Vec<Cell>> {
        let mut groups: BTreeMap<usize, Vec<Cell>> = BTreeMap::new();
        for cell in self.grid.shape().cells() {
            if let Some(group) = group_of(cell) {
                groups.entry(group).or_default().push(cell);
            }
        }
        groups.values().flat_map(|cells| self.repeats_among(cells)).collect()
    }

    fn repeats_among(&self, cells: &[Cell]) -> Vec<Vec<Cell>> {
        let mut holders: BTreeMap<Digit, Vec<Cell>> = BTreeMap::new();
        for &cell in cells {
            if let Some(digit) = self.grid.get(cell) {
                holders.entry(digit).or_default().push(cell);
            }
        }
        holders.into_values().filter(|cells| cells.len() > 1).collect()
    }
}
