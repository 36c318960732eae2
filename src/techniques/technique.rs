//! The techniques and their grades.

use super::table::{TABLE, TechniqueFinder, TechniqueRow};
use crate::grid::{MAX_SIDE, PuzzleError};
use crate::model::CellSet;
use crate::prose::{excerpt, list};
use std::cmp::Ordering;
use std::fmt;
use std::mem::discriminant;
use std::str::FromStr;

/// Other names that players know some techniques by.
const ALIASES: [(&str, Technique); 3] = [
    ("hidden single", Technique::SinglePosition),
    ("naked single", Technique::SingleCandidate),
    ("simple coloring", Technique::SimpleColouring),
];

/// How hard a puzzle is: the grade of its hardest step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Grade {
    /// Singles, and what one clue allows
    Easy,
    /// Candidate lines
    Medium,
    /// Naked and hidden tuples
    Hard,
    /// Fish, wings and other patterns of a few cells
    Expert,
    /// Finned fish, colouring, X-chains and XY-chains
    Master,
    /// Alternating chains and almost locked sets
    Fiendish,
    /// Long unnamed chains, or branching ones
    Extreme,
}

impl Grade {
    /// Each one, with the name that users know it by.
    pub const NAMED: &[(&str, Grade)] = &[
        ("easy", Grade::Easy),
        ("medium", Grade::Medium),
        ("hard", Grade::Hard),
        ("expert", Grade::Expert),
        ("master", Grade::Master),
        ("fiendish", Grade::Fiendish),
        ("extreme", Grade::Extreme),
    ];
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(Grade::NAMED[*self as usize].0)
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
    /// The solver refutes a candidate, and no chain short enough to tell was found.
    Refutation,
    /// Two parallel lines have two places each for a digit, and one of each is in line.
    Skyscraper,
    /// A row and a column have two places each for a digit, and one of each shares a block.
    TwoStringKite,
    /// Any two houses have two places each for a digit, and one of each sees the other.
    TurbotFish,
    /// A block confines a digit to a row and a column, and a line with two places meets one.
    EmptyRectangle,
    /// A fish but for a few more places, or a sashimi fish.
    FinnedFish,
    /// Two cells with the same two digits see all the places of one of those in a house.
    WWing,
    /// A path of cells with the same two digits.
    RemotePair,
    /// The places of a digit, in two colours of which one is true.
    SimpleColouring,
    /// An alternating chain on one digit.
    XChain,
    /// An alternating chain through cells of two digits.
    XyChain,
    /// Any alternating inference chain or loop, with groups and almost locked sets.
    Aic,
    /// Two almost locked sets that cannot both hold some digit.
    AlsXz,
    /// Cells of a line and a block that must use all their digits.
    SueDeCoq,
    /// Four corners must not be left with two digits. It assumes uniqueness.
    UniqueRectangle,
    /// The same, shown by the places of one of the digits. It assumes uniqueness.
    HiddenRectangle,
    /// The grid must not be left with two digits in every open cell. It assumes uniqueness.
    Bug,
    /// The sets of digits that a cage, or a like clue, can hold.
    Combinations,
    /// How low and how high a sum or an ordering lets its cells be.
    Bounds,
    /// What any other clue allows in its cells.
    Clue,
    /// The sums in some houses leave a known total for this many open cells.
    RuleOf45(usize),
    /// A clue cannot do without a digit.
    RequiredDigit,
    /// Several sums, and the totals of houses, are tighter together than apart.
    CombinedSums,
    /// A clue rules a candidate out however a nearby cell or house is filled.
    ClueInteraction,
}

impl Technique {
    /// One technique of each name, the easiest first.
    pub fn all() -> impl Iterator<Item = Technique> {
        let rows = TABLE.iter().map(|row| row.technique).enumerate();
        rows.filter(|&(row, one)| one == one.family() && one.row() == row).map(|(_, one)| one)
    }

    /// Whether it holds only because the puzzle has one solution.
    pub fn assumes_uniqueness(self) -> bool {
        matches!(TABLE[self.row()].finder, TechniqueFinder::Unique(_))
    }

    /// The largest grid in which it is sought.
    pub(crate) fn max_side(self) -> usize {
        match TABLE[self.row()].finder {
            TechniqueFinder::Small(_) | TechniqueFinder::Unique(_) => CellSet::MAX_SIDE,
            _ => MAX_SIDE,
        }
    }

    /// The easiest technique with the same name.
    pub(crate) fn family(self) -> Technique {
        match self {
            Technique::Chain(_) => Technique::Chain(0),
            Technique::RuleOf45(_) => Technique::RuleOf45(1),
            _ => self,
        }
    }

    /// The grade of a puzzle whose hardest step is this.
    pub fn grade(self) -> Grade {
        TABLE[self.row()].grade
    }

    fn size(self) -> usize {
        match self {
            Technique::NakedTuple(size) | Technique::HiddenTuple(size) => size,
            Technique::Chain(size) | Technique::RuleOf45(size) => size,
            _ => 0,
        }
    }

    /// The last row of its kind whose size it reaches, or else the first of its kind.
    fn row(self) -> usize {
        let is_alike = |row: &TechniqueRow| discriminant(&row.technique) == discriminant(&self);
        let reached =
            TABLE.iter().rposition(|row| is_alike(row) && row.technique.size() <= self.size());
        reached
            .or_else(|| TABLE.iter().position(is_alike))
            .expect("every technique is in the table")
    }
}

/// Techniques are ordered from the easiest.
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
        f.pad(&TABLE[self.row()].name.replace("{}", &self.size().to_string()))
    }
}

/// Reads a name as it prints, whatever its capitals, spaces and hyphens.
impl FromStr for Technique {
    type Err = PuzzleError;

    fn from_str(name: &str) -> Result<Technique, PuzzleError> {
        let plain = |name: &str| name.replace([' ', '-', '_'], "").to_lowercase();
        let aliases = ALIASES.map(|(alias, technique)| (alias.to_string(), technique));
        let mut known =
            Technique::all().map(|technique| (technique.to_string(), technique)).chain(aliases);
        let found = known.find(|(other, _)| plain(other) == plain(name));
        found.map(|(_, technique)| technique).ok_or_else(|| {
            let names =
                Technique::all().map(|one| one.to_string().to_lowercase().replace(' ', "-"));
            PuzzleError(format!("{} is no technique; they are {}", excerpt(name), list(names)))
        })
    }
}
