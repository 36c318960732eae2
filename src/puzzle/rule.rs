//! The rules that variants add to Sudoku.

use super::{Cell, Digit, PuzzleError, Shape};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A longer pill would be a number that no arrow in a 9x9 grid can reach.
const MAX_BULB_CELLS: usize = 3;

/// One rule beyond rows, columns and regions.
///
/// "Neighbours" share an edge, and a "dot" is a [`Rule::Difference`] or a [`Rule::Ratio`].
// The serialised names are stored in JSON output and in exported CNFs: add, never rename.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "rule", rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's sentence covers its fields")]
pub enum Rule {
    /// The diagonal from the bottom left has no repeats.
    RisingDiagonal,
    /// The diagonal from the top left has no repeats.
    FallingDiagonal,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells a king's move apart differ.
    AntiKing,
    /// The k-th cells of the regions all differ.
    Disjoint,
    /// The windows, blocks set one cell apart from each other and the edge, have no repeats.
    Windoku,
    /// Neighbours with no dot between them do not differ by 1.
    NonConsecutive,
    /// Neighbours with no dot between them are in none of the ratios in use (2 by default).
    NegativeRatio,
    /// Neighbours with no [`Rule::Xv`] between them sum to neither 5 nor 10.
    NegativeXv,
    /// The cells differ, and make the sum if there is one.
    Cage { cells: Vec<Cell>, sum: Option<u32> },
    /// The cells differ.
    ExtraRegion { cells: Vec<Cell> },
    /// The digits strictly rise.
    Thermometer { cells: Vec<Cell> },
    /// The shaft sums to the bulb, read as a decimal number.
    Arrow { bulb: Vec<Cell>, shaft: Vec<Cell> },
    /// The two digits differ by the value.
    Difference { cells: [Cell; 2], value: u32 },
    /// One digit is the other times the value.
    Ratio { cells: [Cell; 2], value: u32 },
    /// The two digits make the sum.
    Xv { cells: [Cell; 2], sum: u32 },
    /// The digit is odd.
    Odd { cell: Cell },
    /// The digit is even.
    Even { cell: Cell },
    /// The digit is below each neighbour that is not itself a minimum.
    Minimum { cell: Cell },
    /// The digit is above each neighbour that is not itself a maximum.
    Maximum { cell: Cell },
    /// The digits read the same backwards.
    Palindrome { cells: Vec<Cell> },
    /// The digits are distinct and consecutive, in any order.
    Renban { cells: Vec<Cell> },
    /// Each digit differs from the next by at least the gap.
    Whispers { cells: Vec<Cell>, gap: u32 },
    /// The inner digits lie strictly between the two ends.
    Between { cells: Vec<Cell> },
    /// The cells equal their copies, pair by pair.
    Clone { cells: Vec<Cell>, copies: Vec<Cell> },
    /// Each digit is in the cells at least as often as it is listed.
    Quadruple { cells: Vec<Cell>, digits: Vec<Digit> },
    /// The cells make the sum, with repeats allowed.
    LittleKiller { cells: Vec<Cell>, sum: u32 },
    /// In this row or column, the digits between 1 and the top digit make the sum.
    Sandwich { cells: Vec<Cell>, sum: u32 },
}

impl Rule {
    /// The cells that the rule names. A whole-grid rule names none.
    pub fn cells(&self) -> Vec<Cell> {
        self.parts().1.concat()
    }

    /// What to call the rule, without saying where it is.
    pub(crate) fn name(&self) -> &'static str {
        let phrase = self.parts().0;
        phrase.rsplit_once(' ').filter(|_| !self.is_whole_grid()).map_or(phrase, |(name, _)| name)
    }

    /// What to call the rule, and its lists of cells.
    fn parts(&self) -> (&'static str, [&[Cell]; 2]) {
        use std::slice::from_ref;
        let (name, cells): (_, &[Cell]) = match self {
            Rule::Arrow { bulb, shaft } => return ("arrow from", [bulb, shaft]),
            Rule::Clone { cells, copies } => return ("clone at", [cells, copies]),
            Rule::RisingDiagonal => ("rising diagonal", &[]),
            Rule::FallingDiagonal => ("falling diagonal", &[]),
            Rule::AntiKnight => ("anti-knight rule", &[]),
            Rule::AntiKing => ("anti-king rule", &[]),
            Rule::Disjoint => ("disjoint-groups rule", &[]),
            Rule::Windoku => ("windoku rule", &[]),
            Rule::NonConsecutive => ("non-consecutive rule", &[]),
            Rule::NegativeRatio => ("negative ratio rule", &[]),
            Rule::NegativeXv => ("negative XV rule", &[]),
            Rule::Cage { cells, .. } => ("cage at", cells),
            Rule::ExtraRegion { cells } => ("extra region at", cells),
            Rule::Thermometer { cells } => ("thermometer from", cells),
            Rule::Difference { cells, .. } => ("difference dot between", cells),
            Rule::Ratio { cells, .. } => ("ratio dot between", cells),
            Rule::Xv { cells, .. } => ("XV mark between", cells),
            Rule::Odd { cell } => ("odd mark at", from_ref(cell)),
            Rule::Even { cell } => ("even mark at", from_ref(cell)),
            Rule::Minimum { cell } => ("minimum at", from_ref(cell)),
            Rule::Maximum { cell } => ("maximum at", from_ref(cell)),
            Rule::Palindrome { cells } => ("palindrome from", cells),
            Rule::Renban { cells } => ("renban line from", cells),
            Rule::Whispers { cells, .. } => ("whispers line from", cells),
            Rule::Between { cells } => ("between line from", cells),
            Rule::Quadruple { cells, .. } => ("quadruple at", cells),
            Rule::LittleKiller { cells, .. } => ("little killer from", cells),
            Rule::Sandwich { cells, .. } => ("sandwich in", cells),
        };
        (name, [cells, &[]])
    }

    fn is_whole_grid(&self) -> bool {
        use Rule::*;
        matches!(
            self,
            RisingDiagonal
                | FallingDiagonal
                | AntiKnight
                | AntiKing
                | Disjoint
                | Windoku
                | NonConsecutive
                | NegativeRatio
                | NegativeXv
        )
    }

    /// Refuses a rule that has no meaning in a grid of this shape.
    pub(super) fn validate(&self, shape: Shape) -> Result<(), PuzzleError> {
        let cells = self.cells();
        let fault = match cells.iter().find(|&&cell| !shape.contains(cell)) {
            Some(cell) => Some(format!("names {cell}, which is outside the {shape} grid")),
            None => self.fault(&cells, shape).map(String::from),
        };
        fault.map_or(Ok(()), |fault| Err(PuzzleError(format!("{self} {fault}"))))
    }

    fn fault(&self, cells: &[Cell], shape: Shape) -> Option<&'static str> {
        let side = shape.side();
        let repeats = || cells.iter().collect::<std::collections::HashSet<_>>().len() < cells.len();
        Some(match self {
            Rule::Windoku if shape.block().is_none_or(|(rows, columns)| rows != columns) => {
                "needs square blocks"
            }
            _ if self.is_whole_grid() => return None,
            _ if cells.is_empty() => "has no cells",
            _ if cells.len() > 2 * shape.cell_count() => "is longer than the grid can hold",
            Rule::Cage { .. }
            | Rule::ExtraRegion { .. }
            | Rule::Renban { .. }
            | Rule::Quadruple { .. }
            | Rule::Difference { .. }
            | Rule::Ratio { .. }
            | Rule::Xv { .. }
                if repeats() =>
            {
                "names a cell twice"
            }
            Rule::Arrow { bulb, shaft } if bulb.is_empty() || shaft.is_empty() => {
                "needs a bulb and a shaft"
            }
            Rule::Arrow { bulb, .. } if bulb.len() > MAX_BULB_CELLS => {
                "has a bulb of more than 3 cells"
            }
            Rule::Arrow { bulb, .. } if bulb.len() > 1 && side > 9 => {
                "has a bulb of several cells, which is no decimal number above 9x9"
            }
            Rule::Ratio { value: 0, .. } => "has the value 0",
            Rule::Between { .. } if cells.len() < 2 => "needs two ends",
            Rule::Clone { cells, copies } if cells.len() != copies.len() => {
                "has two parts of different sizes"
            }
            Rule::Quadruple { digits, .. }
                if digits.iter().any(|&digit| digit == 0 || usize::from(digit) > side) =>
            {
                "lists a digit that is out of range"
            }
            Rule::Sandwich { .. } if side < 2 || !is_whole_line(cells, side) => {
                "must cover one whole row or column, in order"
            }
            _ => return None,
        })
    }
}

fn is_whole_line(cells: &[Cell], side: usize) -> bool {
    let row = (0..side).map(|column| Cell::new(cells[0].row, column));
    let column = (0..side).map(|row| Cell::new(row, cells[0].column));
    row.eq(cells.iter().copied()) || column.eq(cells.iter().copied())
}

impl fmt::Display for Rule {
    /// Names the rule for a message: `the cage at r2c2`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (name, [cells, _]) = self.parts();
        write!(f, "the {name}")?;
        match (self, cells) {
            (Rule::Difference { .. } | Rule::Ratio { .. } | Rule::Xv { .. }, [a, b]) => {
                write!(f, " {a} and {b}")
            }
            (Rule::Sandwich { .. }, [a, b, ..]) if a.row == b.row => {
                write!(f, " row {}", a.row.saturating_add(1))
            }
            (Rule::Sandwich { .. }, [a, ..]) => write!(f, " column {}", a.column.saturating_add(1)),
            (_, [first, ..]) => write!(f, " {first}"),
            (_, []) if self.is_whole_grid() => Ok(()),
            (_, []) => write!(f, " nowhere"),
        }
    }
}
