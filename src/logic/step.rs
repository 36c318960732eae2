//! One step of a solve.

use super::Technique;
use crate::puzzle::{Cell, Digit, House};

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
        for &(cell, digit) in &eliminated {
            by_digit.entry(digit).or_default().push(cell);
        }
        let removals = by_digit
            .iter()
            .map(|(digit, cells)| format!("{digit} from {}", crate::prose::list(cells)));
        let text = format!("{reason}. Remove {}.", removals.collect::<Vec<_>>().join("; "));
        Step { eliminated, ..Step::new(technique, text) }
    }
}
