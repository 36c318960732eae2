//! One step of a solve, its technique, and how hard that is.

use crate::puzzle::{Cell, Digit, House};
use std::fmt;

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
    /// A candidate leads, by singles alone, to a contradiction. The length counts the candidate
    /// and the singles.
    Chain(usize),
    /// A candidate leads to a contradiction in each of several cases.
    BranchingChain,
    /// The SAT solver refutes a candidate, and no chain short enough to tell was found.
    Refutation,
}

impl Technique {
    /// The grade of a puzzle whose hardest step is this.
    pub fn grade(self) -> Grade {
        use Technique::*;
        match self {
            SinglePosition | SingleCandidate => Grade::Easy,
            Pointing | Claiming => Grade::Medium,
            NakedTuple(_) | HiddenTuple(_) => Grade::Hard,
            XWing | Swordfish | Jellyfish | XyWing => Grade::Expert,
            Chain(..=3) => Grade::Master,
            Chain(4..=5) => Grade::Fiendish,
            Chain(_) | BranchingChain | Refutation => Grade::Extreme,
        }
    }

    /// Where it comes in the order in which techniques are tried.
    pub(crate) fn rank(self) -> impl Ord {
        use Technique::*;
        let within_grade = match self {
            SinglePosition | Pointing | XWing => 0,
            SingleCandidate | Claiming | Swordfish => 1,
            Jellyfish => 2,
            XyWing => 3,
            NakedTuple(size) => 2 * size,
            HiddenTuple(size) => 2 * size + 1,
            Chain(length) => length,
            BranchingChain => usize::MAX - 1,
            Refutation => usize::MAX,
        };
        (self.grade(), within_grade)
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tuple = |kind: &str, size: usize| match size {
            2 => format!("{kind} pair"),
            3 => format!("{kind} triple"),
            4 => format!("{kind} quad"),
            _ => format!("{kind} {size}-tuple"),
        };
        f.pad(match *self {
            Technique::NakedTuple(size) => return f.pad(&tuple("naked", size)),
            Technique::HiddenTuple(size) => return f.pad(&tuple("hidden", size)),
            Technique::SinglePosition => "single position",
            Technique::SingleCandidate => "single candidate",
            Technique::Pointing => "pointing",
            Technique::Claiming => "claiming",
            Technique::XWing => "X-wing",
            Technique::Swordfish => "swordfish",
            Technique::Jellyfish => "jellyfish",
            Technique::XyWing => "XY-wing",
            Technique::Chain(_) => "chain",
            Technique::BranchingChain => "branching chain",
            Technique::Refutation => "refutation",
        })
    }
}

/// One deduction. It follows from the candidates of `cells` and the `places` of digits, given
/// only that no house repeats a digit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// How it is found.
    pub technique: Technique,
    /// The digits placed. Each also leaves the cells that see it, which is not listed.
    pub placed: Vec<(Cell, Digit)>,
    /// The candidates ruled out.
    pub eliminated: Vec<(Cell, Digit)>,
    /// The cells that the step relies on to hold one of their candidates.
    pub cells: Vec<Cell>,
    /// The houses that the step relies on to hold a digit somewhere.
    pub places: Vec<(House, Digit)>,
    /// The reasoning, in words. A branching chain has an indented line for each case.
    pub text: String,
}

impl Step {
    pub(crate) fn new(technique: Technique, text: String) -> Step {
        Step { technique, placed: vec![], eliminated: vec![], cells: vec![], places: vec![], text }
    }

    /// A step whose `reason` rules out candidates, which the text goes on to list.
    pub(super) fn eliminating(
        technique: Technique,
        reason: String,
        eliminated: Vec<(Cell, Digit)>,
    ) -> Step {
        let mut by_digit = std::collections::BTreeMap::<Digit, Vec<Cell>>::new();
        eliminated.iter().for_each(|&(cell, digit)| by_digit.entry(digit).or_default().push(cell));
        let removals = by_digit
            .iter()
            .map(|(digit, cells)| format!("{digit} from {}", crate::prose::list(cells)));
        let text = format!("{reason}. Remove {}.", removals.collect::<Vec<_>>().join("; "));
        Step { eliminated, ..Step::new(technique, text) }
    }
}
