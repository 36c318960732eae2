//! Alternating chains of strong and weak links, as parts of a step and in Eureka notation.

use super::step::cells_by_digit;
use super::{Board, Claim, Link, Step};
use crate::prose::choice;
use crate::puzzle::{Cell, Digit};
use std::fmt;

/// Why at least one of two claims is true.
#[derive(Clone)]
pub(super) enum Basis {
    /// These cells have only one digit more than there are cells, so they cannot lack two.
    Cells(Vec<usize>),
    /// The digit has no other place in this house.
    House(usize),
}

/// Two claims of which at least one is true.
pub(super) struct Strong(pub Claim, pub Claim, pub Basis);

impl fmt::Display for Claim {
    /// `r1c1 is 5`, or `5 is in r1c1 or r1c2`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.cells[..] {
            [cell] => write!(f, "{cell} is {}", self.digit),
            cells => write!(f, "{} is in {}", self.digit, choice(cells)),
        }
    }
}

impl Board<'_> {
    pub(crate) fn claim(&self, cells: impl IntoIterator<Item = usize>, digit: Digit) -> Claim {
        Claim { cells: cells.into_iter().map(|cell| self.cell(cell)).collect(), digit }
    }

    /// The strong link between the two digits of a cell.
    pub(super) fn within(&self, cell: usize, from: Digit, to: Digit) -> Strong {
        Strong(self.claim([cell], from), self.claim([cell], to), Basis::Cells(vec![cell]))
    }

    /// The step, with the chain that proves it. Each strong link is weakly linked to the next.
    pub(super) fn chained(&self, mut step: Step, chain: Vec<Strong>) -> Step {
        let mut terms = Vec::new();
        for Strong(from, to, basis) in chain {
            terms.push(match basis {
                Basis::Cells(cells) => {
                    let cells = Vec::from_iter(cells.into_iter().map(|cell| self.cell(cell)));
                    step.cells.extend(&cells);
                    format!("({}={}){}", from.digit, to.digit, self.short_names(&cells))
                }
                Basis::House(house) => {
                    step.places.push((self.houses.name(house), from.digit));
                    format!("{} = {}", self.term(&from), self.term(&to))
                }
            });
            if let Some(Link { to: last, .. }) = step.links.last() {
                step.links.push(Link { from: last.clone(), to: from.clone(), is_strong: false });
            }
            step.links.push(Link { from, to, is_strong: true });
        }
        step.eureka = Some(self.eureka(&terms, &step.eliminated));
        step
    }

    /// Joins strong links by weak ones, and adds what follows.
    pub(crate) fn eureka(&self, terms: &[String], eliminated: &[(Cell, Digit)]) -> String {
        let removals = cells_by_digit(eliminated)
            .into_iter()
            .map(|(digit, cells)| format!("{}<>{digit}", self.short_names(&cells)));
        format!("{} => {}", terms.join(" - "), Vec::from_iter(removals).join(", "))
    }

    /// `(5)r1c23`.
    pub(crate) fn term(&self, claim: &Claim) -> String {
        format!("({}){}", claim.digit, self.short_names(&claim.cells))
    }

    /// `r1c23` for cells of one line, where every number has one figure; or else `r1c2,r2c3`.
    fn short_names(&self, cells: &[Cell]) -> String {
        let figures = |number: fn(&Cell) -> usize| {
            let mut numbers = Vec::from_iter(cells.iter().map(|cell| number(cell) + 1));
            numbers.dedup();
            String::from_iter(numbers.iter().map(usize::to_string))
        };
        let (rows, columns) = (figures(|cell| cell.row), figures(|cell| cell.column));
        if self.houses.side() <= 9 && (rows.len() == 1 || columns.len() == 1) {
            format!("r{rows}c{columns}")
        } else {
            Vec::from_iter(cells.iter().map(Cell::to_string)).join(",")
        }
    }
}
