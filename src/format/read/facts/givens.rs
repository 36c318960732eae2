//! The facts under one name, and the grid that they make.

use super::statements::Statement;
use crate::format::ParseError;
use crate::grid::{Cell, Digit, Grid, Shape};
use crate::prose::excerpt;
use std::collections::HashSet;

/// A row, a column and a digit, as they are written.
#[derive(Clone, Copy)]
pub struct Triple {
    row: u16,
    column: u16,
    /// It is `None` for `_` and `x`.
    digit: Option<u16>,
}

impl Triple {
    pub fn of_arguments(arguments: &str) -> Option<Triple> {
        let mut words = arguments.split(',').map(str::trim);
        let row = words.next()?.parse().ok()?;
        let column = words.next()?.parse().ok()?;
        let digit = match words.next()? {
            "_" | "x" => None,
            number => Some(number.parse().ok()?),
        };
        words.next().is_none().then_some(Triple { row, column, digit })
    }

    fn given(self) -> Option<u16> {
        self.digit.filter(|&digit| digit > 0)
    }
}

#[derive(Default)]
pub struct Predicate {
    pub facts: Vec<(Triple, Statement)>,
    /// The first statement that may give a cell under this name, but is no plain fact.
    pub unreadable: Option<Statement>,
}

impl Predicate {
    fn triples(&self) -> impl Iterator<Item = Triple> {
        self.facts.iter().map(|&(triple, _)| triple)
    }

    /// A table such as the block of each cell has the same number many times in a row.
    pub fn could_be_givens(&self) -> bool {
        let cells: HashSet<_> =
            self.triples().filter_map(|it| Some((it.row, it.column, it.given()?))).collect();
        let in_rows: HashSet<_> = cells.iter().map(|&(row, _, digit)| (row, digit)).collect();
        4 * in_rows.len() >= 3 * cells.len()
    }

    pub fn counts_from_zero(&self) -> bool {
        self.triples().any(|it| it.row == 0 || it.column == 0)
    }

    /// The highest row, column and digit, each counted from 1.
    pub fn highest(&self) -> [usize; 3] {
        let shift = usize::from(self.counts_from_zero());
        let highest =
            |part: fn(Triple) -> u16| self.triples().map(part).max().map_or(0, usize::from);
        [
            highest(|it| it.row) + shift,
            highest(|it| it.column) + shift,
            highest(|it| it.digit.unwrap_or(0)),
        ]
    }

    pub fn grid(&self, shape: Shape) -> Result<Grid, ParseError> {
        self.check_zeros(shape)?;
        let first = usize::from(!self.counts_from_zero());
        let mut grid = Grid::empty(shape);
        for (triple, statement) in &self.facts {
            let fault = |what| statement.error(format!("{} {what}", excerpt(&statement.text)));
            let cell =
                Cell::new(usize::from(triple.row) - first, usize::from(triple.column) - first);
            let digit: Option<Digit> = triple.given();
            if !shape.contains(cell) || digit.is_some_and(|it| usize::from(it) > shape.side()) {
                return Err(fault(format!(
                    "does not fit a {shape} grid whose rows and columns count from {first}; \
                     a fact such as size(16). states another side"
                )));
            } else if digit.is_some() && grid.get(cell).is_some_and(|old| Some(old) != digit) {
                return Err(fault(format!(
                    "gives {cell} a second digit; expected a row, a column and a digit, \
                     and a fact such as size(9). before each of several puzzles"
                )));
            }
            grid.set(cell, digit.or(grid.get(cell)));
        }
        Ok(grid)
    }

    /// A 0 is a blank, unless there are so few that it may be a digit.
    fn check_zeros(&self, shape: Shape) -> Result<(), ParseError> {
        let zeros = || self.facts.iter().filter(|(triple, _)| triple.digit == Some(0));
        let [.., highest_digit] = self.highest();
        match zeros().next() {
            Some((_, zero)) if zeros().count() <= shape.side() && highest_digit < shape.side() => {
                Err(zero.error(format!(
                    "the digits may run from 0 to {}; count them from 1, and leave out the blanks",
                    shape.side() - 1
                )))
            }
            _ => Ok(()),
        }
    }
}
