//! The propagators and the implied constraints, held against the plain CNF on puzzles full of
//! clues. An unsound one loses solutions, which no check of a solution would notice.

use crate::support::*;
use fastrand::Rng;
use std::collections::HashSet;
use sudoku_sat::{Backend, Cell, Count, Encoding, Grid, Puzzle, Rule, Rules, Shape, Solver};

/// Makes clues that a solved grid keeps.
struct Setter {
    solution: Grid,
    rng: Rng,
}

impl Setter {
    fn digit(&self, cell: Cell) -> u32 {
        self.solution.get(cell).unwrap().into()
    }

    fn total(&self, cells: &[Cell]) -> u32 {
        cells.iter().map(|&cell| self.digit(cell)).sum()
    }

    fn line(&self, from: Cell, (down, right): (isize, isize)) -> Vec<Cell> {
        let step = |cell: &Cell| {
            Some(Cell::new(
                cell.row.checked_add_signed(down)?,
                cell.column.checked_add_signed(right)?,
            ))
        };
        std::iter::successors(Some(from), step)
            .take_while(|&cell| self.solution.shape().contains(cell))
            .collect()
    }

    /// Grows from a cell into its free neighbours, for as long as `fits` allows.
    fn grow(
        &mut self,
        free: &mut Vec<Cell>,
        most: usize,
        fits: fn(&Self, &[Cell], Cell) -> bool,
    ) -> Vec<Cell> {
        let mut cells = Vec::from_iter(free.pop());
        let size = self.rng.usize(2..=most);
        while cells.len() < size {
            let touches =
                |a: &Cell, b: Cell| a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1;
            let is_next = |&cell: &Cell| {
                cells.iter().any(|other| touches(other, cell)) && fits(self, &cells, cell)
            };
            let Some(next) = free.iter().position(is_next) else { break };
            cells.push(free.remove(next));
        }
        cells
    }

    fn shuffled_cells(&mut self) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.solution.shape().cells().collect();
        self.rng.shuffle(&mut cells);
        cells
    }

    fn cages(&mut self) -> Vec<Rule> {
        let mut free = self.shuffled_cells();
        let mut cages = Vec::new();
        while !free.is_empty() {
            let cells = self.grow(&mut free, 7, |setter, cells, cell| {
                cells.iter().all(|&other| setter.digit(other) != setter.digit(cell))
            });
            let sum = (self.rng.u8(..8) > 0).then(|| self.total(&cells));
            cages.push(Rule::Cage { cells, sum });
        }
        cages
    }

    /// Diagonals, and blobs that cover much of several houses.
    fn loose_sums(&mut self) -> Vec<Rule> {
        let side = self.solution.shape().side();
        let mut areas: Vec<Vec<Cell>> =
            (0..side).map(|row| self.line(Cell::new(row, 0), (1, 1))).collect();
        areas.extend((1..side).map(|column| self.line(Cell::new(0, column), (1, 1))));
        areas.push(self.line(Cell::new(0, side - 1), (1, -1)));
        areas.retain(|_| self.rng.bool());
        let mut free = self.shuffled_cells();
        areas.push(self.grow(&mut free, 3 * side, |_, _, _| true));
        areas
            .into_iter()
            .map(|cells| Rule::LittleKiller { sum: self.total(&cells), cells })
            .collect()
    }

    fn lines(&mut self) -> Vec<Rule> {
        let mut free = self.shuffled_cells();
        let mut rules = Vec::new();
        while free.len() > 8 {
            let rises = |setter: &Self, cells: &[Cell], cell| {
                setter.digit(cell) > setter.digit(cells[cells.len() - 1])
            };
            let cells = self.grow(&mut free, 4, rises);
            let twin = free.iter().find(|&&cell| self.digit(cell) == self.digit(cells[0]));
            rules.extend(
                twin.map(|&twin| Rule::Clone { cells: vec![cells[0]], copies: vec![twin] }),
            );
            let bulb = free.iter().find(|&&cell| self.digit(cell) == self.total(&cells));
            rules.extend(bulb.map(|&bulb| Rule::Arrow { bulb: vec![bulb], shaft: cells.clone() }));
            rules.push(Rule::Thermometer { cells });
        }
        rules.retain(|_| self.rng.u8(..3) == 0);
        rules
    }

    fn outside_clues(&mut self) -> Vec<Rule> {
        let side = self.solution.shape().side();
        let [row, column] = [0; 2].map(|_| self.rng.usize(..side));
        let row = self.line(Cell::new(row, 0), (0, 1));
        let column = self.line(Cell::new(0, column), (1, 0));
        let mut parts = row.split(|&cell| [1, side as u32].contains(&self.digit(cell)));
        let filling = parts.nth(1).unwrap();
        let first = self.digit(column[0]) as usize;
        vec![
            Rule::Sandwich { sum: self.total(filling), cells: row.clone() },
            Rule::XSum { sum: self.total(&column[..first]), cells: column },
        ]
    }
}

/// A puzzle with a few of the kinds of clue, and with givens dropped until it has several solutions.
fn dense_puzzle(shape: Shape, seed: u64) -> Puzzle {
    let solution = random_puzzle(shape, 100, seed).givens().clone();
    let mut setter = Setter { solution: solution.clone(), rng: Rng::with_seed(seed) };
    let mut clues = match seed % 4 {
        0 => setter.cages(),
        1 => setter.loose_sums(),
        2 => [setter.lines(), setter.outside_clues()].concat(),
        _ => [setter.cages(), setter.loose_sums(), setter.lines()].concat(),
    };
    setter.rng.shuffle(&mut clues);
    let mut givens = solution;
    let mut cells = setter.shuffled_cells();
    loop {
        let rules = Rules::new(shape).and(clues.clone()).unwrap();
        let puzzle = Puzzle::new(givens.clone()).with_rules(rules).unwrap();
        if Solver::new().count(&puzzle, 4).unwrap() == Count::AtLeast(4) {
            return puzzle;
        }
        // The givens go first, so that the clues must do the work. A large grid keeps more, for speed.
        for cell in cells.drain(..cells.len().min(shape.columns() / 2)) {
            givens.set(cell, None);
        }
        let percent_given = 100 * cells.len() / shape.cell_count();
        let fewest_percent = match shape.digit_count() {
            ..=6 => 0,
            9 => 40,
            _ => 60,
        };
        if percent_given <= fewest_percent {
            clues.truncate(clues.len() * 5 / 6);
        }
    }
}

fn check_side(side: usize, seeds: u64) {
    let plain = Solver::new().backend(Backend::Batsat).encoding(Encoding::textbook().clone());
    let mut compared = 0;
    for seed in 0..seeds {
        let puzzle = dense_puzzle(Shape::for_side(side).unwrap(), seed);
        let solutions = |solver: &Solver| {
            let (grids, count) = solver.solutions(&puzzle, 200).unwrap();
            (
                count,
                matches!(count, Count::Exactly(_))
                    .then(|| grids.into_iter().collect::<HashSet<_>>()),
            )
        };
        let expected = solutions(&plain);
        compared += u64::from(matches!(expected, (Count::Exactly(_), _)));
        // Left to itself, varisat is given the implied constraints.
        for backend in [Backend::Bitboard, Backend::Varisat] {
            assert_eq!(
                solutions(&Solver::new().backend(backend)),
                expected,
                "{}",
                puzzle.to_json()
            );
        }
    }
    assert!(3 * compared > seeds, "only {compared} had few enough solutions to list");
}

#[test]
fn small_grids_have_the_solutions_of_the_plain_formula() {
    check_side(4, 100);
    check_side(6, 60);
}

#[test]
fn nine_by_nine_has_the_solutions_of_the_plain_formula() {
    check_side(9, 24);
}

#[test]
fn large_grids_have_the_solutions_of_the_plain_formula() {
    check_side(12, 5);
    check_side(16, 5);
}

#[test]
fn implied_constraints_are_exported_on_request() {
    let header = |flags: &str| {
        let cnf = run(&format!("dimacs puzzles/killer.json {flags}")).exits(0).text();
        let header = cnf.lines().find(|line| line.starts_with("p cnf")).unwrap().to_owned();
        header.rsplit(' ').next().unwrap().parse::<u32>().unwrap()
    };
    assert!(header("--implied") > header(""));
    let classic = |flags: &str| run(&format!("dimacs --demo easy {flags}")).exits(0).text();
    assert_eq!(classic("--implied"), classic(""));
}

#[test]
fn a_sum_that_only_counting_refutes_has_no_solution() {
    // Three rows hold 135, and these cells are all of them but one.
    let cells: Vec<Cell> = Shape::CLASSIC.cells().take(26).collect();
    let rules = Rules::new(Shape::CLASSIC).and([Rule::LittleKiller { cells, sum: 125 }]).unwrap();
    let puzzle = Puzzle::new(Grid::empty(Shape::CLASSIC)).with_rules(rules).unwrap();
    for backend in [Backend::Auto, Backend::Bitboard, Backend::Varisat] {
        assert_eq!(Solver::new().backend(backend).count(&puzzle, 1).unwrap(), Count::Exactly(0));
    }
}
