//! Other people's ways of numbering the cell variables.

use super::lattice::Lattice;
use crate::Error;
use crate::grid::{Digit, Layout};
use crate::prose::{excerpt, list};
use std::fmt;
use std::str::FromStr;

/// A model is held as a flag for each variable, so the numbers cannot be as high as DIMACS allows.
const MAX_VARIABLE: i64 = 1 << 26;

/// Which variable says that a cell holds a digit. Auxiliary variables come after the highest.
///
/// It parses from `dense`, which is ours; from `rcd`, in which r1c2 = 3 is 123; or from a linear
/// expression in r, c and d, each counted from 1.
///
/// ```
/// use sudoku_sat::dimacs::Export;
///
/// let mut first = None;
/// let export = Export::new().numbering("100d + 10r + c".parse()?);
/// export.clauses(&".3..............".parse()?, |clause| drop(first.get_or_insert(clause[0])))?;
/// assert_eq!(first, Some(312));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scheme(SchemeKind);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum SchemeKind {
    #[default]
    Dense,
    Rcd,
    /// The factors of r, c and d, and the constant.
    Linear([i64; 4]),
}

impl FromStr for Scheme {
    type Err = Error;

    fn from_str(text: &str) -> Result<Scheme, Error> {
        let plain = text.to_lowercase().replace('\u{2212}', "-");
        match plain.trim() {
            "dense" => Ok(Scheme(SchemeKind::Dense)),
            "rcd" => Ok(Scheme(SchemeKind::Rcd)),
            _ => match super::expression::linear(&plain) {
                Ok(factors) => Ok(Scheme(SchemeKind::Linear(factors))),
                Err(cause) => Err(Error::Unsupported(format!(
                    "the numbering {} {cause}; expected dense, rcd, or a linear expression in r, c and d such as 81d+9r+c-90",
                    excerpt(text)
                ))),
            },
        }
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            SchemeKind::Dense => f.write_str("dense"),
            SchemeKind::Rcd => f.write_str("rcd"),
            SchemeKind::Linear([r, c, d, 0]) => write!(f, "{r}r{c:+}c{d:+}d"),
            SchemeKind::Linear([r, c, d, constant]) => write!(f, "{r}r{c:+}c{d:+}d{constant:+}"),
        }
    }
}

impl Scheme {
    pub(super) const RCD: Scheme = Scheme(SchemeKind::Rcd);

    /// The same scheme, as the expression that it comes to for this side.
    pub(super) fn for_side(self, side: usize) -> Scheme {
        Scheme(SchemeKind::Linear(self.factors(side)))
    }

    /// The one whose row, column and digit are the lattice's axes.
    pub(super) fn of_lattice(lattice: Lattice) -> Scheme {
        let [r, c, d] = lattice.strides.map(|stride| stride as i64);
        Scheme(SchemeKind::Linear([r, c, d, lattice.first as i64 - r - c - d]))
    }

    /// The same variables, with the row, the column and the digit on these axes. It has its name,
    /// if there is one.
    pub(super) fn reordered(self, [row, column, digit]: [usize; 3], side: usize) -> Scheme {
        let old = self.factors(side);
        let factors = [old[row], old[column], old[digit], old[3]];
        let mut named = [SchemeKind::Dense, SchemeKind::Rcd].into_iter().map(Scheme);
        named
            .find(|named| named.factors(side) == factors)
            .unwrap_or(Scheme(SchemeKind::Linear(factors)))
    }

    /// Of two that fit a formula as well, the lower is taken.
    pub(super) fn rank(self) -> u8 {
        match self.0 {
            SchemeKind::Dense => 0,
            SchemeKind::Rcd => 1,
            SchemeKind::Linear(_) => 2,
        }
    }

    fn factors(self, side: usize) -> [i64; 4] {
        let side = side as i64;
        let base = side.max(9) + 1;
        match self.0 {
            SchemeKind::Dense => [side * side, side, 1, -side * side - side],
            SchemeKind::Rcd => [base * base, base, 1, 0],
            SchemeKind::Linear(factors) => factors,
        }
    }

    /// It refuses a scheme that sends two candidates to one variable, or any out of range, and a
    /// layout that is not just a square.
    pub(crate) fn table(self, layout: &Layout) -> Result<VariableTable, Error> {
        let shape = layout.shape();
        let side = shape.side();
        let [r, c, d, constant] = self.factors(side);
        let candidate =
            |index: usize| format!("{} = {}", shape.cell(index / side), index % side + 1);
        let refuse = |why: String| Err(Error::Unsupported(format!("the numbering {self} {why}")));
        if !layout.is_ordinary() {
            return refuse(format!(
                "cannot apply to a puzzle with {}; use dense",
                list(layout.features())
            ));
        }
        let mut table = VariableTable { scheme: self, side, theirs: Vec::new(), ours: Vec::new() };
        for index in 0..side.pow(3) {
            let [row, column, digit] = [index / side / side, index / side % side, index % side]
                .map(|part| part as i64 + 1);
            let variable = r * row + c * column + d * digit + constant;
            if !(1..=MAX_VARIABLE).contains(&variable) {
                let candidate = candidate(index);
                return refuse(format!(
                    "sends {candidate} to {variable}, expected 1 to {MAX_VARIABLE}"
                ));
            }
            table.theirs.push(variable as u32);
            table
                .ours
                .push(NumberedCandidate { variable: variable as u32, candidate: index as u32 });
        }
        table.ours.sort_unstable();
        if let Some(&[a, b]) = table.ours.windows(2).find(|two| two[0].variable == two[1].variable)
        {
            let [first, second] = [a, b].map(|entry| candidate(entry.candidate as usize));
            return refuse(format!("sends both {first} and {second} to {}", a.variable));
        }
        Ok(table)
    }
}

/// A scheme, worked out for one side.
#[derive(Clone, Debug)]
pub(crate) struct VariableTable {
    pub scheme: Scheme,
    side: usize,
    /// The variable of each candidate, by cell and then by digit.
    theirs: Vec<u32>,
    /// Each variable with the index of its candidate, in rising order.
    ours: Vec<NumberedCandidate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct NumberedCandidate {
    variable: u32,
    candidate: u32,
}

impl VariableTable {
    pub fn variable(&self, cell: usize, digit: Digit) -> usize {
        self.theirs[self.side * cell + usize::from(digit) - 1] as usize
    }

    /// Our own variable for one of the scheme's, unless that is auxiliary.
    pub fn dense(&self, variable: usize) -> Option<usize> {
        let found = self.ours.binary_search_by_key(&variable, |entry| entry.variable as usize);
        Some(self.ours[found.ok()?].candidate as usize + 1)
    }

    pub fn highest(&self) -> usize {
        self.ours[self.ours.len() - 1].variable as usize
    }
}
