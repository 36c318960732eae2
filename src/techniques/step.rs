//! One step of a solve, and where finders put the steps that they find.

use super::{Board, Technique};
use crate::grid::{Cell, Digit, DigitSet, House};
use crate::prose::list;
use std::collections::HashSet;
use std::ops::ControlFlow;

/// One deduction. It follows from the candidates of `cells`, the `places` of digits and the
/// `clues`, given only that cells which see each other differ. A technique that
/// assumes a unique solution relies on that as well. Any of its cells may be in a layer.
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
    /// The variant rules that it reasons from, as indices into [`crate::Rules::variants`].
    pub clues: Vec<usize>,
    /// The candidates that make the pattern, in reading order: those to highlight in a drawing.
    pub pattern: Vec<(Cell, Digit)>,
    /// The links between them, in the order in which a chain follows them.
    pub links: Vec<Link>,
    /// A chain in Eureka notation, such as `(6)r1c1 = (6)r1c5 - (6)r3c4 = (6)r3c9 => r2c7<>6`.
    pub eureka: Option<String>,
    /// The reasoning, in words. A branching chain has an indented line for each case.
    pub text: String,
}

/// An inference between two claims.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// Where it starts.
    pub from: Claim,
    /// Where it leads.
    pub to: Claim,
    /// A strong link says that at least one of the claims is true, and a weak one at most one.
    pub is_strong: bool,
}

/// That a digit is in one of some cells. Most claims have one cell, and so are a candidate.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// The cells, in reading order.
    pub cells: Vec<Cell>,
    /// The digit.
    pub digit: Digit,
}

impl Step {
    pub(crate) fn new(technique: Technique, text: String) -> Step {
        Step {
            technique,
            placed: Vec::new(),
            eliminated: Vec::new(),
            cells: Vec::new(),
            places: Vec::new(),
            clues: Vec::new(),
            pattern: Vec::new(),
            links: Vec::new(),
            eureka: None,
            text,
        }
    }
}

impl Board<'_> {
    /// A step whose `reason` rules out candidates, which the text goes on to list.
    pub(crate) fn eliminating(
        &self,
        technique: Technique,
        reason: String,
        mut eliminated: Vec<(Cell, Digit)>,
    ) -> Step {
        eliminated.sort_unstable();
        eliminated.dedup();
        let mut alike: Vec<(Vec<String>, Vec<Cell>)> = Vec::new();
        let layers = eliminated.chunk_by(|(a, _), (b, _)| a.layer() == b.layer());
        for (digit, cells) in layers.flat_map(cells_by_digit) {
            let symbol = self.spell_in(cells[0], digit);
            match alike.iter_mut().find(|(_, others)| *others == cells) {
                Some((digits, _)) => digits.push(symbol),
                None => alike.push((vec![symbol], cells)),
            }
        }
        let removals =
            alike.iter().map(|(digits, cells)| format!("{} from {}", list(digits), list(cells)));
        let text = format!("{reason}. Remove {}.", Vec::from_iter(removals).join("; "));
        Step { eliminated, ..Step::new(technique, text) }
    }
}

/// The text as the start of a sentence.
pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// In order of digit.
pub(super) fn cells_by_digit(candidates: &[(Cell, Digit)]) -> Vec<(Digit, Vec<Cell>)> {
    let digits: DigitSet = candidates.iter().map(|&(_, digit)| digit).collect();
    let cells_with = |digit: Digit| {
        candidates.iter().filter(|&&(_, other)| other == digit).map(|&(cell, _)| cell).collect()
    };
    digits.iter().map(|digit| (digit, cells_with(digit))).collect()
}

/// Whether a finder should go on. It passes a `Break` up with `?`.
pub(crate) type Flow = ControlFlow<()>;
pub(crate) const CONTINUE: Flow = Flow::Continue(());

/// The steps that one finder has found.
pub(crate) struct FoundSteps {
    pub wants_all: bool,
    pub steps: Vec<Step>,
    /// Of several steps that do the same, only the first is kept.
    effects: HashSet<[Vec<(Cell, Digit)>; 2]>,
}

impl FoundSteps {
    pub fn new(wants_all: bool) -> FoundSteps {
        FoundSteps { wants_all, steps: Vec::new(), effects: HashSet::new() }
    }

    pub fn add(&mut self, step: Step) -> Flow {
        if !self.wants_all || self.effects.insert([step.placed.clone(), step.eliminated.clone()]) {
            self.steps.push(step);
        }
        if self.wants_all { CONTINUE } else { Flow::Break(()) }
    }
}
