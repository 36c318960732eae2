//! Works out the size and the numbering of someone's formula from its clauses.
//!
//! The cell variables form a cube, in which a cell, and a digit's places in a row or a column, are
//! lines. A numbering fits if most lines along some axis have their clauses. The three axes are
//! alike but for the blocks and the givens, so those say which is which.

use super::lattice::{ClauseCensus, CubePoint, Lattice};
use super::{Scheme, VariableTable};
use crate::Error;
use crate::deadline::Deadline;
use crate::grid::{Grid, Layout, Shape};
use crate::model::Houses;
use crate::puzzle::Puzzle;
use crate::sat::Cnf;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

const MIN_SIDE: usize = 4;
/// Above this side, even the textbook formula is over the reader's limit.
pub(crate) const MAX_SIDE: usize = 49;

/// The axes of the row, the column and the digit. Of two that do as well, the earlier is taken.
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 0, 2], [1, 2, 0], [2, 1, 0], [0, 2, 1], [2, 0, 1]];

/// A way to read a formula.
pub(super) struct Fit {
    pub scheme: Scheme,
    /// With the givens and the regions of the puzzle that was named, if any.
    pub puzzle: Puzzle,
    score: Evidence,
}

/// The evidence for a fit, the weightiest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Evidence {
    /// The cells, and the houses with a digit, that have their clauses.
    stated: usize,
    /// Whether most cells have a clause that asks for a digit.
    has_cell_clauses: bool,
    /// The givens that are unit clauses, if most are.
    givens: usize,
    /// The groups that lie in no line but speak of one digit, as those of a faulty block do.
    of_one_digit: usize,
}

/// The readings that fit best, the most usual first. There are none if nothing fits.
pub(super) fn best_fits(
    formula: &Cnf,
    scheme: Option<Scheme>,
    puzzle: Option<&Puzzle>,
    deadline: &Deadline,
) -> Result<Vec<Fit>, Error> {
    let usage = VariableUsage::of(formula);
    let sides = match puzzle {
        Some(puzzle) => vec![puzzle.shape().side()],
        None => usage.sides(),
    };
    let mut fits = Vec::new();
    for side in sides {
        let puzzles = puzzle.map_or_else(|| blank_puzzles(side), |puzzle| vec![puzzle.clone()]);
        let Some(shape) = puzzles.first().map(Puzzle::shape) else { continue };
        let (bases, orders) = match scheme {
            Some(scheme) => (vec![scheme], &ORDERS[..1]),
            None => (usage.lattices(side).map(Scheme::of_lattice).collect(), &ORDERS[..]),
        };
        for base in bases {
            deadline.check()?;
            let Some(table) =
                base.table(&Layout::new(shape)).ok().filter(|table| usage.covers(table, side))
            else {
                continue;
            };
            let census = ClauseCensus::of(formula, &table, side, deadline)?;
            if census.lines.iter().all(|lines| 2 * lines.stated <= side * side) {
                continue;
            }
            for &order in orders {
                fits.extend(puzzles.iter().map(|puzzle| Fit {
                    scheme: scheme.unwrap_or_else(|| base.reordered(order, side)),
                    puzzle: puzzle.clone(),
                    score: score(&census, order, puzzle),
                }));
            }
        }
    }
    let best = fits.iter().map(|fit| fit.score).max();
    fits.retain(|fit| Some(fit.score) == best);
    fits.sort_by_key(|fit| fit.scheme.rank());
    Ok(fits)
}

/// With blocks that are wide, and with those that are tall.
fn blank_puzzles(side: usize) -> Vec<Puzzle> {
    let usual = Shape::for_side(side).ok();
    let shapes = usual.into_iter().chain(usual.and_then(Shape::transposed));
    shapes.map(|shape| Puzzle::new(Grid::empty(shape))).collect()
}

fn score(census: &ClauseCensus, [row, column, digit]: [usize; 3], puzzle: &Puzzle) -> Evidence {
    let houses: &Houses = puzzle.rules().houses();
    let side = houses.shape().side();
    let cell = |point: &CubePoint| point[row] * side + point[column];
    // A block has at least this many pairs of cells in no line, if it is a rectangle.
    let off_line_pairs = side * (side / 2 - 1) / 2;
    let mut of_one_digit = 0;
    let mut blocks: HashMap<(usize, usize), usize> = HashMap::new();
    for group in &census.off_line {
        let Some(level) = group.level(digit) else { continue };
        of_one_digit += 1;
        if let Some(block) = houses.block_of(cell(&group.points[0]))
            && group.points.iter().all(|point| houses.block_of(cell(point)) == Some(block))
        {
            let weight = if group.points.len() == side { off_line_pairs } else { 1 };
            *blocks.entry((block, level)).or_default() += weight;
        }
    }
    let stated_blocks = blocks.values().filter(|&&weight| weight >= off_line_pairs).count();
    let is_given =
        |point: &&CubePoint| usize::from(puzzle.givens().digits()[cell(point)]) == point[digit] + 1;
    let givens = census.units.iter().filter(is_given).count();
    Evidence {
        stated: stated_blocks + census.lines.iter().map(|lines| lines.stated).sum::<usize>(),
        has_cell_clauses: 2 * census.lines[digit].positive > side * side,
        givens: if 2 * givens > puzzle.givens().filled().count() { givens } else { 0 },
        of_one_digit,
    }
}

/// Which variables a formula uses, and how.
struct VariableUsage {
    /// In rising order.
    all: Vec<usize>,
    /// Those in positive clauses of the usual length, which are seldom auxiliary.
    chosen_among: Vec<usize>,
    /// The greatest length that many positive clauses have.
    usual_length: Option<usize>,
}

impl VariableUsage {
    fn of(formula: &Cnf) -> VariableUsage {
        let positive =
            || formula.clauses().filter(|clause| clause.iter().all(|lit| lit.is_positive()));
        let mut lengths: BTreeMap<usize, usize> = BTreeMap::new();
        for clause in positive() {
            *lengths.entry(clause.len()).or_default() += 1;
        }
        let is_usual = |&(&length, &count): &(&usize, &usize)| {
            length + 1 >= MIN_SIDE && 4 * count >= length * length
        };
        let usual_length = lengths.iter().rev().find(is_usual).map(|(&length, _)| length);
        let usual = positive().filter(|clause| Some(clause.len()) == usual_length);
        VariableUsage {
            all: sorted(formula.clauses().flatten().map(|lit| lit.variable())),
            chosen_among: sorted(usual.flatten().map(|lit| lit.variable())),
            usual_length,
        }
    }

    /// Whether the positive clauses have just the variables of a grid of this side.
    fn is_exactly(&self, side: usize) -> bool {
        self.usual_length == Some(side) && self.chosen_among.len() == side.pow(3)
    }

    fn sides(&self) -> Vec<usize> {
        if let Some(side) = (MIN_SIDE..=MAX_SIDE).find(|&side| self.is_exactly(side)) {
            return vec![side];
        }
        // A loop over the digits may be off by one.
        let is_near = |side: usize| self.usual_length.is_none_or(|usual| usual.abs_diff(side) <= 1);
        (MIN_SIDE..=MAX_SIDE).filter(|&side| is_near(side) && self.has_room(side)).collect()
    }

    fn has_room(&self, side: usize) -> bool {
        2 * self.all.len() > side.pow(3)
    }

    /// Those that the variables suggest, and the customary ones, in case some variables are missing.
    fn lattices(&self, side: usize) -> impl Iterator<Item = Lattice> {
        let mut lattices = BTreeSet::from_iter(Lattice::starting_as(&self.chosen_among, side));
        if self.has_room(side) && !self.is_exactly(side) {
            lattices.extend(Lattice::starting_as(&self.all, side));

            for radix in [side, side + 1, 10, 100].into_iter().filter(|&radix| radix >= side) {
                let firsts = [self.all[0], radix * radix + radix + 1];
                lattices.extend(firsts.map(|first| Lattice::positional(side, radix, first)));
            }
        }
        lattices.into_iter()
    }

    /// Whether most of a table's variables are in use.
    fn covers(&self, table: &VariableTable, side: usize) -> bool {
        let used = self.all.iter().filter(|&&variable| table.dense(variable).is_some()).count();
        3 * used > 2 * side.pow(3)
    }
}

fn sorted(variables: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut distinct = Vec::from_iter(variables.collect::<HashSet<_>>());
    distinct.sort_unstable();
    distinct
}
