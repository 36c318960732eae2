//! What an audit finds.

use crate::prose::{count, list};
use crate::{Form, Grid, Shape};
use std::fmt;

/// The findings of an audit. It prints as a short account of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The grid that the formula was held to.
    pub shape: Shape,
    /// How many givens that had.
    pub givens: usize,
    /// What the formula says outright, so that unit propagation shows it.
    pub families: Vec<Family>,
    /// The built-in encoding that has just the same clauses, in any order.
    pub equals: Option<String>,
    /// Whether each model stands for a solution.
    pub allows_only_solutions: Certainty,
    /// A model that does not.
    pub weakness: Option<Weakness>,
    /// Whether each solution has a model.
    pub keeps_solutions: Certainty,
    /// A solution that has none.
    pub overreach: Option<Overreach>,
}

/// The upshot of an audit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The formula's models are the puzzle's solutions, as far as was proved or sampled.
    Right,
    /// It allows a grid that is no solution.
    TooWeak,
    /// It forbids a solution.
    TooStrong,
    /// It does both.
    TooWeakAndTooStrong,
    /// Time ran out, with no fault found.
    Unknown,
}

/// How sure an answer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Certainty {
    /// It holds.
    Proved,
    /// It held in this many cases, which are not all that there are.
    Sampled(usize),
    /// It does not hold.
    Refuted,
    /// Time ran out.
    Undecided,
}

/// One family of clauses, such as "each row has each digit at most once".
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Family {
    /// `cell`, `row`, `column` or `block`.
    pub kind: String,
    /// `at least one` or `at most one`.
    pub bound: &'static str,
    /// For how many of its groups the formula says that.
    pub stated: usize,
    /// How many groups it has.
    pub groups: usize,
}

/// A grid that the formula allows, though it is no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Weakness {
    /// Where the model gives a cell several digits, this has one of them.
    pub grid: Grid,
    /// The rule that it breaks: `block 1 has two 5s`.
    pub fault: String,
}

/// A solution that the formula forbids.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overreach {
    /// The solution.
    pub solution: Grid,
    /// The line of a clause to blame.
    pub line: u64,
    /// That clause in words.
    pub clause: String,
    /// If it has auxiliary variables, the lines that it forbids the solution together with.
    pub other_lines: Vec<u64>,
}

impl Report {
    /// The upshot.
    pub fn verdict(&self) -> Verdict {
        match (self.allows_only_solutions, self.keeps_solutions) {
            (Certainty::Refuted, Certainty::Refuted) => Verdict::TooWeakAndTooStrong,
            (Certainty::Refuted, _) => Verdict::TooWeak,
            (_, Certainty::Refuted) => Verdict::TooStrong,
            (Certainty::Undecided, _) | (_, Certainty::Undecided) => Verdict::Unknown,
            _ => Verdict::Right,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(
            ["right", "too weak", "too strong", "too weak and too strong", "unknown"]
                [*self as usize],
        )
    }
}

impl fmt::Display for Certainty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Certainty::Proved => f.write_str("proved"),
            Certainty::Sampled(cases) => write!(f, "sampled, in {}", count(*cases, "case")),
            Certainty::Refuted => f.write_str("no"),
            Certainty::Undecided => f.write_str("not decided in time"),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.verdict())?;
        writeln!(f, "held to: a {} Sudoku with {}", self.shape, count(self.givens, "given"))?;
        for bounds in self.families.chunks(2) {
            let say = |family: &Family| match family.stated {
                0 => None,
                all if all == family.groups => Some(family.bound.to_owned()),
                some => Some(format!("{} ({some} of {} groups)", family.bound, family.groups)),
            };
            let stated = Some(list(bounds.iter().filter_map(say))).filter(|said| !said.is_empty());
            writeln!(f, "{}: {}", bounds[0].kind, stated.as_deref().unwrap_or("not stated"))?;
        }
        match &self.equals {
            Some(name) => writeln!(f, "encoding: the same clauses as {name}")?,
            None => writeln!(f, "encoding: none of the built-in ones")?,
        }
        writeln!(f, "every model is a solution: {}", self.allows_only_solutions)?;
        writeln!(f, "every solution is a model: {}", self.keeps_solutions)?;
        if let Some(Weakness { grid, fault }) = &self.weakness {
            write!(f, "\nIt allows this grid, in which {fault}:\n{}", Form::Grid.write(grid))?;
        }
        if let Some(Overreach { solution, line, clause, other_lines }) = &self.overreach {
            write!(
                f,
                "\nIt forbids this solution:\n{}line {line}: {clause}",
                Form::Grid.write(solution)
            )?;
            match other_lines.len() {
                0 => writeln!(f)?,
                1 => writeln!(f, " (together with line {})", other_lines[0])?,
                _ => writeln!(f, " (together with lines {})", list(other_lines))?,
            }
        }
        Ok(())
    }
}
