//! The steps of variant solvers. A clue is a rule, or a part of one, on a few cells. It is known
//! here by the kinds of its constraints, and its rule's name is only repeated in the text.

mod fillings;
mod filter;
mod forty_five;
mod interaction;
mod steps;
mod sum;

use super::Board;
use crate::deadline::{Deadline, TimedOut};
use crate::grid::{Bits, DigitSet, Grid};
use crate::model::{CellSet, Constraint, Linear, Model, Variable};
use filter::{Filter, FilterBuilder};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;

/// A set of digits in one word. A clue on a cell with more digits gives no steps.
pub(crate) type DigitWord = u64;

pub(crate) struct CompiledClue {
    /// `the cage at r1c1`.
    pub name: String,
    /// The rules that it comes from.
    pub rules: Vec<usize>,
    /// In reading order.
    pub cells: Vec<usize>,
    /// The sum, if that is all that it says.
    sum: Option<Linear>,
    /// For a sum that is no rule of the puzzle, why it holds.
    derivation: Option<String>,
    filter: Filter,
}

/// All that a board knows of its variant rules.
#[derive(Default)]
pub(crate) struct CompiledClues<'a> {
    model: Option<Model<'a>>,
    deadline: Deadline,
    /// The edges of all the automata that have been unrolled.
    edge_count: AtomicUsize,
    pub rule_names: Vec<String>,
    pub own: Vec<CompiledClue>,
    /// For each of those, candidates from which it is known to remove nothing.
    settled: Vec<Vec<DigitWord>>,
    /// The unions of houses that the rule of 45 looks at.
    regions: OnceLock<forty_five::Regions>,
    /// The numbers of cells for which that rule has no sum, while these cells are the open ones.
    fruitless_searches: Vec<(RangeInclusive<usize>, CellSet)>,
}

impl CompiledClue {
    fn new(
        board: &Board,
        name: String,
        rules: Vec<usize>,
        constraints: &[&Constraint],
    ) -> CompiledClue {
        let cells = cells_of(constraints);
        let filter = FilterBuilder { board, cells: &cells }.all(constraints.iter().copied());
        let sum = match constraints {
            [Constraint::Linear(sum)] => Some(sum.clone()),
            _ => None,
        };
        CompiledClue { name, rules, cells, sum, derivation: None, filter }
    }

    /// Removes what it rules out from the candidates of its cells. False means that it is broken.
    pub fn narrow(&self, domains: &mut [DigitWord]) -> bool {
        self.filter.narrow(domains)
    }
}

impl CompiledClues<'_> {
    /// The cells of which a rule asks more than that they differ, in a grid of up to 16x16.
    pub(super) fn bound_cells(&self) -> CellSet {
        let Some(model) = self.model else { return CellSet::EMPTY };
        let mut bound = CellSet::EMPTY;
        for constraint in model.constraints {
            if !matches!(constraint, Constraint::Distinct(_)) {
                let cells =
                    constraint.variables().into_iter().filter(|&it| model.variables.is_cell(it));
                bound |= cells.map(Variable::index).collect();
            }
        }
        bound
    }
}

impl<'a> Board<'a> {
    /// A board that reasons from the variant rules too, and calls them by these names. The
    /// givens bring the model's holes and layers.
    pub fn with_clues(
        givens: &Grid,
        model: Model<'a>,
        rule_names: Vec<String>,
        deadline: &Deadline,
    ) -> Result<Self, TimedOut> {
        let mut board = Board::on(givens.clone(), model);
        board.clues.deadline = deadline.clone();

        let mut of_rule = vec![Vec::new(); rule_names.len()];
        for (constraint, &rule) in model.constraints.iter().zip(model.origins) {
            if board.needs_clue(constraint) {
                of_rule[rule].push(constraint);
            }
        }
        let mut own = Vec::new();
        for (rule, constraints) in of_rule.iter().enumerate() {
            own.extend(board.clues_of(rule, &rule_names[rule], constraints));
        }
        let settled = vec![Vec::new(); own.len()];
        board.clues = CompiledClues { model: Some(model), rule_names, own, settled, ..board.clues };
        deadline.check().map(|()| board)
    }

    fn needs_clue(&self, constraint: &Constraint) -> bool {
        // The other techniques make all there is of two cells that differ, and of a group with a
        // cell for each digit, which the model makes a full house.
        // A layer starts with only the values that are allowed.
        let cells = cells_of(&[constraint]);
        let is_covered = match constraint {
            Constraint::Distinct(_) if self.are_in_grid(&cells) => {
                cells.len() <= 2 || cells.len() == self.digits.count
            }
            Constraint::Allowed(..) => !self.are_in_grid(&cells),
            _ => false,
        };
        !is_covered && self.most_digits_of(&cells) <= DigitWord::BITS as usize
    }

    fn are_in_grid(&self, cells: &[usize]) -> bool {
        cells.iter().all(|&cell| cell < self.cell_count())
    }

    fn most_digits_of(&self, cells: &[usize]) -> usize {
        cells.iter().map(|&cell| self.digits_of(self.cell(cell)).count).fold(1, usize::max)
    }

    /// A rule is one clue, unless it is spread over more than two houses' worth of cells. Then
    /// the pairs around each cell are a clue, and so is each other constraint.
    fn clues_of(&self, rule: usize, name: &str, constraints: &[&Constraint]) -> Vec<CompiledClue> {
        if constraints.is_empty() {
            return Vec::new();
        } else if constraints.len() == 1
            || cells_of(constraints).len() <= 2 * self.houses.shape().house_size()
        {
            return vec![CompiledClue::new(self, name.into(), vec![rule], constraints)];
        }
        let mut around = BTreeMap::<usize, Vec<&Constraint>>::new();
        let mut others = Vec::new();
        let mut areas = Vec::new();
        for &constraint in constraints {
            if let Constraint::Pair(cells, _) = constraint {
                for &cell in cells {
                    around.entry(cell.index()).or_default().push(constraint);
                }
            } else if let Constraint::Connected(_) = constraint {
                let name = format!("the connected area of {name}");
                areas.push(CompiledClue::new(self, name, vec![rule], &[constraint]));
            } else if let Some(cell) = constraint.variables().first() {
                others.push((cell.index(), vec![constraint]));
            }
        }
        let clue = |(cell, part): (usize, Vec<&Constraint>)| {
            CompiledClue::new(self, format!("{name} around {}", self.cell(cell)), vec![rule], &part)
        };
        around.into_iter().chain(others).map(clue).chain(areas).collect()
    }

    /// The cell's digit, or its candidates.
    pub fn domain(&self, cell: usize) -> DigitWord {
        DigitWord::narrow(
            self.candidates[cell] | DigitSet::single(self.grid.variable_digits()[cell]),
        )
    }

    fn domains(&self, clue: &CompiledClue) -> Vec<DigitWord> {
        clue.cells.iter().map(|&cell| self.domain(cell)).collect()
    }

    /// The candidates of the grid, less what each clue rules out by itself.
    pub fn pencilmarks(&self) -> Vec<DigitSet> {
        let mut marks = self.candidates.clone();
        for clue in self.clues.own.iter().take_while(|_| !self.clues.deadline.has_passed()) {
            let mut domains = self.domains(clue);
            if clue.narrow(&mut domains) {
                for (&cell, digits) in clue.cells.iter().zip(domains) {
                    marks[cell] &= digits.widen();
                }
            }
        }
        marks.truncate(self.cell_count());
        marks
    }
}

fn cells_of(constraints: &[&Constraint]) -> Vec<usize> {
    let mut cells = Vec::new();
    for constraint in constraints {
        cells.extend(Variable::indices(&constraint.variables()));
    }
    cells.sort_unstable();
    cells.dedup();
    cells
}
