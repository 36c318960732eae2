//! The techniques, in one table with their names, order and grades.

use super::{Board, Flow, Found, Step};
use std::cmp::Ordering;
use std::fmt;
use std::mem::discriminant;
use std::ops::RangeInclusive;

/// How hard a puzzle is: the grade of its hardest step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Grade {
    /// Singles
    Easy,
    /// Candidate lines
    Medium,
    /// Naked and hidden tuples
    Hard,
    /// Fish and XY-wings
    Expert,
    /// Chains of length 3 or less
    Master,
    /// Chains of length 4 or 5
    Fiendish,
    /// Longer chains, or branching ones
    Extreme,
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["easy", "medium", "hard", "expert", "master", "fiendish", "extreme"][*self as usize])
    }
}

/// A way to place or rule out a digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// A digit has one place left in a house.
    SinglePosition,
    /// A cell has one digit left.
    SingleCandidate,
    /// A block confines a digit to one line.
    Pointing,
    /// A line confines a digit to one block.
    Claiming,
    /// This many cells of a house share as many digits.
    NakedTuple(usize),
    /// This many digits of a house share as many cells.
    HiddenTuple(usize),
    /// Two lines confine a digit to two crossing lines.
    XWing,
    /// Three lines confine a digit to three crossing lines.
    Swordfish,
    /// Four lines confine a digit to four crossing lines.
    Jellyfish,
    /// Either digit of a two-digit cell forces the same digit in one of two others.
    XyWing,
    /// An XY-wing whose middle cell may be that digit too.
    XyzWing,
    /// A candidate leads, by singles alone, to a contradiction. The length counts the candidate
    /// and the singles.
    Chain(usize),
    /// A candidate leads to a contradiction in each of several cases.
    BranchingChain,
    /// The SAT solver refutes a candidate, and no chain short enough to tell was found.
    Refutation,
}

/// A technique, its name, its grade, and how to find a step of it.
struct Row(Technique, &'static str, Grade, Option<Finder>);

/// Adds the steps of one technique, the simplest first, for as long as more are wanted.
type Finder = fn(&mut Board, &mut Found) -> Flow;

/// Every technique, in the order in which they are tried. A row with a size also stands for the
/// larger sizes up to the next such row. Chains need the solution, so `analyze` finds them.
const TABLE: &[Row] = {
    use Grade::*;
    use Technique::*;
    &[
        Row(SinglePosition, "single position", Easy, Some(|b, f| b.single_positions(f))),
        Row(SingleCandidate, "single candidate", Easy, Some(|b, f| b.single_candidates(f))),
        Row(Pointing, "pointing", Medium, Some(|b, f| b.candidate_lines(Pointing, f))),
        Row(Claiming, "claiming", Medium, Some(|b, f| b.candidate_lines(Claiming, f))),
        Row(NakedTuple(2), "naked pair", Hard, Some(|b, f| b.naked_tuples(2, f))),
        Row(HiddenTuple(2), "hidden pair", Hard, Some(|b, f| b.hidden_tuples(2, f))),
        Row(NakedTuple(3), "naked triple", Hard, Some(|b, f| b.naked_tuples(3, f))),
        Row(HiddenTuple(3), "hidden triple", Hard, Some(|b, f| b.hidden_tuples(3, f))),
        Row(NakedTuple(4), "naked quad", Hard, Some(|b, f| b.naked_tuples(4, f))),
        Row(HiddenTuple(4), "hidden quad", Hard, Some(|b, f| b.hidden_tuples(4, f))),
        Row(NakedTuple(5), "naked {}-tuple", Hard, Some(|b, f| b.naked_tuples(5, f))),
        Row(HiddenTuple(5), "hidden {}-tuple", Hard, Some(|b, f| b.hidden_tuples(5, f))),
        Row(NakedTuple(6), "naked {}-tuple", Hard, Some(|b, f| b.naked_tuples(6, f))),
        Row(HiddenTuple(6), "hidden {}-tuple", Hard, Some(|b, f| b.hidden_tuples(6, f))),
        Row(NakedTuple(7), "naked {}-tuple", Hard, Some(|b, f| b.naked_tuples(7, f))),
        Row(HiddenTuple(7), "hidden {}-tuple", Hard, Some(|b, f| b.hidden_tuples(7, f))),
        Row(NakedTuple(8), "naked {}-tuple", Hard, Some(|b, f| b.naked_tuples(8, f))),
        Row(HiddenTuple(8), "hidden {}-tuple", Hard, Some(|b, f| b.hidden_tuples(8, f))),
        Row(XWing, "X-wing", Expert, Some(|b, f| b.fish(2, XWing, f))),
        Row(Swordfish, "swordfish", Expert, Some(|b, f| b.fish(3, Swordfish, f))),
        Row(Jellyfish, "jellyfish", Expert, Some(|b, f| b.fish(4, Jellyfish, f))),
        Row(XyWing, "XY-wing", Expert, Some(|b, f| b.wings(XyWing, f))),
        Row(XyzWing, "xyz-wing", Expert, Some(|b, f| b.wings(XyzWing, f))),
        Row(Chain(0), "chain", Master, None),
        Row(Chain(4), "chain", Fiendish, None),
        Row(Chain(6), "chain", Extreme, None),
        Row(BranchingChain, "branching chain", Extreme, None),
        Row(Refutation, "refutation", Extreme, None),
    ]
};

impl Board<'_> {
    /// The first step that a technique of these grades gives.
    pub fn easiest_step(&mut self, grades: RangeInclusive<Grade>) -> Option<Step> {
        let rows = TABLE.iter().filter(|Row(_, _, grade, _)| grades.contains(grade));
        rows.into_iter().find_map(|Row(.., find)| self.find((*find)?, false).pop())
    }

    /// The first step of one technique. Nothing is allocated unless there is one.
    pub fn first_step(&mut self, technique: Technique) -> Option<Step> {
        let Row(.., find) = TABLE[technique.row()];
        self.find(find?, false).pop()
    }

    /// Every step of one technique.
    #[allow(dead_code)]
    pub fn all_steps(&mut self, technique: Technique) -> Vec<Step> {
        let Row(.., find) = TABLE[technique.row()];
        find.map_or(Vec::new(), |find| self.find(find, true))
    }

    fn find(&mut self, find: Finder, wants_all: bool) -> Vec<Step> {
        let mut found = Found::new(wants_all);
        let _ = find(self, &mut found);
        found.steps
    }
}

impl Technique {
    /// The grade of a puzzle whose hardest step is this.
    pub fn grade(self) -> Grade {
        let Row(_, _, grade, _) = TABLE[self.row()];
        grade
    }

    fn size(self) -> usize {
        match self {
            Technique::NakedTuple(size) | Technique::HiddenTuple(size) | Technique::Chain(size) => {
                size
            }
            _ => 0,
        }
    }

    fn row(self) -> usize {
        let rows = TABLE.iter().map(|Row(technique, ..)| technique).enumerate();
        let alike = rows.filter(|(_, other)| discriminant(*other) == discriminant(&self));
        let last_reached =
            alike.reduce(|row, next| if next.1.size() <= self.size() { next } else { row });
        last_reached.expect("every technique is in the table").0
    }
}

/// Techniques are ordered from the easiest, which is tried first.
impl Ord for Technique {
    fn cmp(&self, other: &Technique) -> Ordering {
        (self.row(), self.size()).cmp(&(other.row(), other.size()))
    }
}

impl PartialOrd for Technique {
    fn partial_cmp(&self, other: &Technique) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Row(_, name, ..) = TABLE[self.row()];
        f.pad(&name.replace("{}", &self.size().to_string()))
    }
}
