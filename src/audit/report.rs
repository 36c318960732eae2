//! What an audit finds.

use crate::dimacs::{Origin, Scheme};
use crate::format::{Form, write_grid};
use crate::grid::{Alphabet, Grid, Shape};
use crate::prose::{count, list};
use std::fmt;

/// The findings of an audit. It prints as a short account of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The grid that the formula was held to.
    pub shape: Shape,
    /// How many givens that had.
    pub givens: usize,
    /// How many variant rules it had.
    pub rules: usize,
    /// The highest variable in the formula.
    pub variables: usize,
    /// How many clauses the formula has.
    pub clauses: usize,
    /// The numbering of the cell variables. An export that is presolved or in a code may have none.
    pub numbering: Option<Scheme>,
    /// How the numbering and the size are known.
    pub origin: Origin,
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
    /// Why the formula has no model, if its units are all that is known of its puzzle.
    pub contradiction: Option<Contradiction>,
    /// That of the puzzle, in which the account writes its digits.
    pub(super) alphabet: Alphabet,
}

/// The upshot of an audit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It is proved that the formula's models are the puzzle's solutions.
    Right,
    /// It allows a grid that is no solution.
    TooWeak,
    /// It forbids a solution, or has no model.
    TooStrong,
    /// It does both.
    TooWeakAndTooStrong,
    /// No fault was found, and no proof.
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
    /// It was left open at a limit of time or work.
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

/// Clauses that have no model between them.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Contradiction {
    /// A few of them, the shortest first. There are none if they were not found in time.
    pub clauses: Vec<Blamed>,
    /// How many more it takes.
    pub others: usize,
}

/// A clause of the file.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Blamed {
    /// The line on which it starts.
    pub line: u64,
    /// What it says, in words.
    pub clause: String,
}

impl Report {
    /// What is wrong with the formula, in one sentence, if a fault was found.
    pub fn fault(&self) -> Option<String> {
        let allows = |weakness: &Weakness| format!("it allows a grid in which {}", weakness.fault);
        let forbids = |overreach: &Overreach| {
            format!("line {} forbids a solution: {}", overreach.line, overreach.clause)
        };
        let contradicts = |contradiction: &Contradiction| match &contradiction.clauses[..] {
            [] => "it has no model".to_owned(),
            [only] => format!("it has no model: see line {}", only.line),
            all => format!("it has no model: see lines {}", list(all.iter().map(|it| it.line))),
        };
        let faults = [
            self.weakness.as_ref().map(allows),
            self.overreach.as_ref().map(forbids),
            self.contradiction.as_ref().map(contradicts),
        ];
        faults.into_iter().flatten().reduce(|first, second| format!("{first}, and {second}"))
    }

    /// What it states for each kind of group, as in `row: at most one`.
    pub fn families_stated(&self) -> Vec<String> {
        let say = |family: &Family| match family.stated {
            0 => None,
            all if all == family.groups => Some(family.bound.to_owned()),
            some => Some(format!("{} ({some} of {} groups)", family.bound, family.groups)),
        };
        let of_kind = |bounds: &[Family]| {
            let stated = Some(list(bounds.iter().filter_map(say))).filter(|said| !said.is_empty());
            format!("{}: {}", bounds[0].kind, stated.as_deref().unwrap_or("not stated"))
        };
        self.families.chunks(2).map(of_kind).collect()
    }

    pub(super) fn faults(&self) -> usize {
        let answers = [self.allows_only_solutions, self.keeps_solutions];
        answers.into_iter().filter(|&answer| answer == Certainty::Refuted).count()
    }

    pub(super) fn is_decided(&self) -> bool {
        let answers = [self.allows_only_solutions, self.keeps_solutions];
        answers.iter().all(|answer| matches!(answer, Certainty::Proved | Certainty::Refuted))
    }

    /// The upshot.
    pub fn verdict(&self) -> Verdict {
        match (self.allows_only_solutions, self.keeps_solutions) {
            (Certainty::Refuted, Certainty::Refuted) => Verdict::TooWeakAndTooStrong,
            (Certainty::Refuted, _) => Verdict::TooWeak,
            (_, Certainty::Refuted) => Verdict::TooStrong,
            (Certainty::Proved, Certainty::Proved) => Verdict::Right,
            _ => Verdict::Unknown,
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
        let mut traits = vec![count(self.givens, "given")];
        traits.extend((self.rules > 0).then(|| count(self.rules, "variant rule")));
        if let Some((rows, columns)) = self.shape.block().filter(|(rows, columns)| rows != columns)
        {
            traits.push(format!("{rows}x{columns} blocks"));
        }
        writeln!(f, "held to: a {} Sudoku with {}", self.shape, list(traits))?;
        self.write_description(f)?;
        writeln!(f, "every model is a solution: {}", self.allows_only_solutions)?;
        writeln!(f, "every solution is a model: {}", self.keeps_solutions)?;
        self.write_evidence(f)
    }
}

impl Report {
    /// The numbering, the families and the encoding.
    pub(super) fn write_description(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.numbering, self.origin) {
            (Some(scheme), Origin::Inferred) => {
                writeln!(f, "numbering: {scheme}, which fits the clauses")?
            }
            (Some(scheme), _) => writeln!(f, "numbering: {scheme}")?,
            (None, _) => writeln!(f, "numbering: as its comments say")?,
        }
        for kind in self.families_stated() {
            writeln!(f, "{kind}")?;
        }
        match &self.equals {
            Some(name) => writeln!(f, "encoding: the same clauses as {name}"),
            None => writeln!(f, "encoding: none of the built-in ones"),
        }
    }

    /// The grids and the clauses that show each fault.
    pub(super) fn write_evidence(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let drawn = |grid| write_grid(grid, Form::Grid, self.alphabet);
        if let Some(Weakness { grid, fault }) = &self.weakness {
            write!(f, "\nIt allows this grid, in which {fault}:\n{}", drawn(grid))?;
        }
        if let Some(Overreach { solution, line, clause, other_lines }) = &self.overreach {
            write!(f, "\nIt forbids this solution:\n{}line {line}: {clause}", drawn(solution))?;
            match other_lines.len() {
                0 => writeln!(f)?,
                1 => writeln!(f, " (together with line {})", other_lines[0])?,
                _ => writeln!(f, " (together with lines {})", list(other_lines))?,
            }
        }
        if let Some(Contradiction { clauses, others }) = &self.contradiction {
            writeln!(f, "\nIt has no model.")?;
            for Blamed { line, clause } in clauses {
                writeln!(f, "line {line}: {clause}")?;
            }
            if *others > 0 {
                writeln!(f, "(together with {})", count(*others, "more clause"))?;
            }
        }
        Ok(())
    }
}
