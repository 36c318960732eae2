//! Alternating chains of strong and weak links, as parts of a step and in Eureka notation.

use super::step::cells_by_digit;
use super::{Board, Claim, Link, Step};
use crate::grid::{Cell, Digit};
use crate::prose::choice;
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
pub(super) struct StrongLink {
    pub from: Claim,
    pub to: Claim,
    pub basis: Basis,
}

impl fmt::Display for Claim {
    /// `r1c1 is 5`, or `5 is in r1c1 or r1c2`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.in_words(self.digit))
    }
}

impl Claim {
    fn in_words(&self, symbol: impl fmt::Display) -> String {
        match &self.cells[..] {
            [cell] => format!("{cell} is {symbol}"),
            cells => format!("{symbol} is in {}", choice(cells)),
        }
    }
}

impl Board<'_> {
    /// A claim as the words of a step have it.
    pub(crate) fn say(&self, claim: &Claim) -> String {
        claim.in_words(self.spell_in(claim.cells[0], claim.digit))
    }

    pub(crate) fn claim(&self, cells: impl IntoIterator<Item = usize>, digit: Digit) -> Claim {
        Claim { cells: cells.into_iter().map(|cell| self.cell(cell)).collect(), digit }
    }

    /// The strong link between the two digits of a cell.
    pub(super) fn within(&self, cell: usize, from: Digit, to: Digit) -> StrongLink {
        let [from, to] = [from, to].map(|digit| self.claim([cell], digit));
        StrongLink { from, to, basis: Basis::Cells(vec![cell]) }
    }

    /// The step, with the chain that proves it. Each strong link is weakly linked to the next.
    pub(super) fn chained(&self, mut step: Step, chain: Vec<StrongLink>) -> Step {
        let mut terms = Vec::new();
        for StrongLink { from, to, basis } in chain {
            terms.push(match basis {
                Basis::Cells(cells) => {
                    let cells = Vec::from_iter(cells.into_iter().map(|cell| self.cell(cell)));
                    step.cells.extend(&cells);
                    format!(
                        "({}={}){}",
                        self.spell(from.digit),
                        self.spell(to.digit),
                        self.short_names(&cells)
                    )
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
            .map(|(digit, cells)| format!("{}<>{}", self.short_names(&cells), self.spell(digit)));
        format!("{} => {}", terms.join(" - "), Vec::from_iter(removals).join(", "))
    }

    /// `(5)r1c23`.
    pub(crate) fn term(&self, claim: &Claim) -> String {
        format!("({}){}", self.spell(claim.digit), self.short_names(&claim.cells))
    }

    /// `r1c23` for cells of one line, where every number has one figure; or else `r1c2,r2c3`.
    fn short_names(&self, cells: &[Cell]) -> String {
        let figures = |number: fn(&Cell) -> usize| {
            let mut numbers = Vec::from_iter(cells.iter().map(|cell| number(cell) + 1));
            numbers.dedup();
            String::from_iter(numbers.iter().map(usize::to_string))
        };
        let rows = figures(|cell| cell.row);
        let columns = figures(|cell| cell.column);
        let shape = self.houses.shape();
        if shape.rows().max(shape.columns()) <= 9 && (rows.len() == 1 || columns.len() == 1) {
            format!("r{rows}c{columns}")
        } else {
            Vec::from_iter(cells.iter().map(Cell::to_string)).join(",")
        }
    }
}
