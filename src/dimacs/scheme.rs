//! Other people's ways of numbering the cell variables.

use crate::Error;
use crate::prose::excerpt;
use crate::puzzle::{Digit, Shape};
use std::{fmt, str::FromStr};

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
pub struct Scheme(Kind);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Kind {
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
            "dense" => Ok(Scheme(Kind::Dense)),
            "rcd" => Ok(Scheme(Kind::Rcd)),
            _ => match super::expression::linear(&plain) {
                Ok(factors) => Ok(Scheme(Kind::Linear(factors))),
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
            Kind::Dense => f.write_str("dense"),
            Kind::Rcd => f.write_str("rcd"),
            Kind::Linear([r, c, d, 0]) => write!(f, "{r}r{c:+}c{d:+}d"),
            Kind::Linear([r, c, d, constant]) => write!(f, "{r}r{c:+}c{d:+}d{constant:+}"),
        }
    }
}

impl Scheme {
    /// The same scheme, as the expression that it comes to for this side.
    pub(super) fn for_side(self, side: usize) -> Scheme {
        Scheme(Kind::Linear(self.factors(side)))
    }

    fn factors(self, side: usize) -> [i64; 4] {
        let (side, base) = (side as i64, side.max(9) as i64 + 1);
        match self.0 {
            Kind::Dense => [side * side, side, 1, -side * side - side],
            Kind::Rcd => [base * base, base, 1, 0],
            Kind::Linear(factors) => factors,
        }
    }

    /// It refuses a scheme that sends two candidates to one variable, or any out of range.
    pub(crate) fn table(self, shape: Shape) -> Result<Table, Error> {
        let (side, [r, c, d, constant]) = (shape.side(), self.factors(shape.side()));
        let candidate =
            |index: usize| format!("{} = {}", shape.cell(index / side), index % side + 1);
        let refuse = |why: String| Err(Error::Unsupported(format!("the numbering {self} {why}")));
        let mut table = Table { side, theirs: Vec::new(), ours: Vec::new() };
        for index in 0..side.pow(3) {
            let [row, column, digit] = [index / side / side, index / side % side, index % side]
                .map(|part| part as i64 + 1);
            let variable = r * row + c * column + d * digit + constant;
            if !(1..=MAX_VARIABLE).contains(&variable) {
                return refuse(format!(
                    "sends {} to {variable}, expected 1 to {MAX_VARIABLE}",
                    candidate(index)
                ));
            }
            table.theirs.push(variable as u32);
            table.ours.push((variable as u32, index as u32));
        }
        table.ours.sort_unstable();
        match table.ours.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(&[(variable, a), (_, b)]) => refuse(format!(
                "sends both {} and {} to {variable}",
                candidate(a as usize),
                candidate(b as usize)
            )),
            _ => Ok(table),
        }
    }
}

/// A scheme, worked out for one side.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    side: usize,
    /// The variable of each candidate, by cell and then by digit.
    theirs: Vec<u32>,
    /// Each variable with the index of its candidate, in rising order.
    ours: Vec<(u32, u32)>,
}

impl Table {
    pub fn variable(&self, cell: usize, digit: Digit) -> usize {
        self.theirs[self.side * cell + usize::from(digit) - 1] as usize
    }

    /// Our own variable for one of the scheme's, unless that is auxiliary.
    pub fn dense(&self, variable: usize) -> Option<usize> {
        let found = self.ours.binary_search_by_key(&variable, |&(theirs, _)| theirs as usize);
        Some(self.ours[found.ok()?].1 as usize + 1)
    }

    pub fn highest(&self) -> usize {
        self.ours[self.ours.len() - 1].0 as usize
    }
}
