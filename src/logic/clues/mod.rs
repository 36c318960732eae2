//! The steps of variant solvers. A clue is a rule, or a part of one, on a few cells. It is known
//! here by the kinds of its constraints, and its rule's name is only repeated in the text.

mod fillings;
mod filter;
mod forty_five;
mod interaction;
mod steps;
mod sum;

pub(crate) use fillings::bits;

use super::Board;
use crate::puzzle::{Bits, CellSet, Constraint, DigitSet, Linear, Network, Problem};
use filter::{Compiler, Filter};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

/// A set of digits in one word. In a grid with more digits, clues give no steps.
pub(crate) type Digits = u64;

pub(crate) struct Clue {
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
pub(crate) struct Clues<'a> {
    problem: Option<Problem<'a>>,
    pub rule_names: Vec<String>,
    pub own: Vec<Clue>,
    /// For each of those, candidates from which it is known to remove nothing.
    settled: Vec<Vec<Digits>>,
    /// The unions of houses that the rule of 45 looks at.
    regions: OnceLock<Vec<forty_five::Region>>,
    /// The numbers of cells for which that rule has no sum, while these cells are the open ones.
    vain_searches: Vec<(RangeInclusive<usize>, CellSet)>,
}

impl Clue {
    fn new(board: &Board, name: String, rules: Vec<usize>, constraints: &[&Constraint]) -> Clue {
        let cells = cells_of(constraints);
        let filter = Compiler { board, cells: &cells }.all(constraints.iter().copied());
        let sum = match constraints {
            [Constraint::Linear(sum)] => Some(sum.clone()),
            _ => None,
        };
        Clue { name, rules, cells, sum, derivation: None, filter }
    }

    /// Removes what it rules out from the candidates of its cells. False means that it is broken.
    pub fn narrow(&self, domains: &mut [Digits]) -> bool {
        self.filter.narrow(domains)
    }
}

impl Clues<'_> {
    fn network(&self) -> Option<&Network> {
        self.problem.map(|problem| problem.network)
    }

    /// The cells of which a rule asks more than that they differ, in a grid of up to 16x16.
    pub(super) fn bound_cells(&self) -> CellSet {
        let constraints = self.network().into_iter().flat_map(|network| &network.constraints);
        let binding =
            constraints.filter(|constraint| !matches!(constraint, Constraint::Distinct(_)));
        binding.flat_map(Constraint::variables).collect()
    }
}

impl<'a> Board<'a> {
    /// A board that reasons from the variant rules too, and calls them by these names.
    pub fn with_clues(problem: Problem<'a>, rule_names: Vec<String>) -> Self {
        let mut board = Board::new(problem);
        let Network { constraints, origins, .. } = problem.network;
        let mut of_rule = vec![Vec::new(); rule_names.len()];
        for (constraint, &rule) in constraints.iter().zip(origins) {
            if board.needs_clue(constraint) {
                of_rule[rule].push(constraint);
            }
        }
        let own = of_rule.iter().zip(&rule_names).enumerate();
        let own =
            own.flat_map(|(rule, (constraints, name))| board.clues_of(rule, name, constraints));
        let own = Vec::from_iter(own);
        let (problem, settled) = (Some(problem), vec![Vec::new(); own.len()]);
        board.clues = Clues { problem, rule_names, own, settled, ..Clues::default() };
        board
    }

    /// The other techniques make all there is of a house, or of two cells that differ.
    fn needs_clue(&self, constraint: &Constraint) -> bool {
        let side = self.houses.side();
        side <= Digits::BITS as usize
            && !matches!(constraint, Constraint::Distinct(cells) if cells.len() <= 2 || cells.len() == side)
    }

    /// A rule is one clue, unless it is spread over more than two houses' worth of cells. Then
    /// the pairs around each cell are a clue, and so is each other constraint.
    fn clues_of(&self, rule: usize, name: &str, constraints: &[&Constraint]) -> Vec<Clue> {
        if constraints.is_empty() {
            return Vec::new();
        } else if constraints.len() == 1 || cells_of(constraints).len() <= 2 * self.houses.side() {
            return vec![Clue::new(self, name.into(), vec![rule], constraints)];
        }
        let (mut around, mut others) = (BTreeMap::<usize, Vec<&Constraint>>::new(), Vec::new());
        for &constraint in constraints {
            if let Constraint::Pair(cells, _) = constraint {
                for &cell in cells {
                    around.entry(cell).or_default().push(constraint);
                }
            } else {
                others.extend(constraint.variables().first().map(|&cell| (cell, vec![constraint])));
            }
        }
        let clue = |(cell, part): (usize, Vec<&Constraint>)| {
            Clue::new(self, format!("{name} around {}", self.cell(cell)), vec![rule], &part)
        };
        around.into_iter().chain(others).map(clue).collect()
    }

    /// The cell's digit, or its candidates.
    pub fn domain(&self, cell: usize) -> Digits {
        Digits::narrow(self.candidates[cell] | DigitSet::single(self.grid.digits()[cell]))
    }

    fn domains(&self, clue: &Clue) -> Vec<Digits> {
        clue.cells.iter().map(|&cell| self.domain(cell)).collect()
    }

    /// The candidates, less what each clue rules out by itself.
    pub fn pencilmarks(&self) -> Vec<DigitSet> {
        let mut marks = self.candidates.clone();
        for clue in &self.clues.own {
            let mut domains = self.domains(clue);
            if clue.narrow(&mut domains) {
                for (&cell, digits) in clue.cells.iter().zip(domains) {
                    marks[cell] &= digits.widen();
                }
            }
        }
        marks
    }
}

fn cells_of(constraints: &[&Constraint]) -> Vec<usize> {
    let mut cells =
        Vec::from_iter(constraints.iter().flat_map(|constraint| constraint.variables()));
    cells.sort_unstable();
    cells.dedup();
    cells
}
