//! What a step calls digits and houses, and the candidates and rules that its names point to.

use super::{Board, Step, Technique};
use crate::grid::{Alphabet, Cell, Digit, DigitSet, House};

/// What a cell holds.
pub(super) fn noun(cell: Cell) -> &'static str {
    if cell.layer().is_some() { "value" } else { "digit" }
}

impl Board<'_> {
    /// A digit as the words of a step have it.
    pub fn spell(&self, digit: Digit) -> String {
        match self.alphabet {
            Alphabet::Numbers => self.digits.value(digit).to_string(),
            alphabet => alphabet.spell(digit),
        }
    }

    /// The same for a cell that may be in a layer.
    pub(super) fn spell_in(&self, cell: Cell, digit: Digit) -> String {
        match cell.layer() {
            None => self.spell(digit),
            Some(_) => self.digits_of(cell).value(digit).to_string(),
        }
    }

    pub fn spell_all(&self, digits: DigitSet) -> impl Iterator<Item = String> {
        digits.iter().map(|digit| self.spell(digit))
    }

    /// `row 1`, or for an extra house its rule's name, with its first cell if the rule has more.
    pub fn house_name(&self, house: usize) -> String {
        let named =
            self.rule_of(house).and_then(|rule| Some((rule, self.clues.rule_names.get(rule)?)));
        match named {
            None => self.houses.name(house).to_string(),
            Some((rule, name))
                if self.groups.iter().filter(|group| group.rule == rule).count() == 1 =>
            {
                name.clone()
            }
            Some((_, name)) => {
                format!("{name}'s house at {}", self.cell(self.houses.all()[house][0]))
            }
        }
    }

    fn rule_of(&self, house: usize) -> Option<usize> {
        let cells =
            Some(&self.houses.all()[house]).filter(|_| house >= self.houses.plain().len())?;
        self.groups.iter().find(|group| group.cells == *cells).map(|group| group.rule)
    }

    /// Completes a step's pattern with the candidates of all that it cites, and its clues with the
    /// rules of its houses. A refutation cites everything, which makes no pattern.
    pub fn with_pattern(&self, mut step: Step) -> Step {
        if step.technique == Technique::Refutation {
            return step;
        }
        let cells = step.cells.iter().map(|&cell| self.index(cell));
        step.pattern.extend(self.among(cells, !DigitSet::EMPTY));
        for &(house, digit) in &step.places {
            let cells = self.houses.all()[self.number_of(house)].iter().copied();
            step.pattern.extend(self.among(cells, DigitSet::single(digit)));
            step.clues.extend(self.rule_of(self.number_of(house)));
        }
        step.clues.sort_unstable();
        step.clues.dedup();
        step.pattern.sort_unstable();
        step.pattern.dedup();
        step.pattern.retain(|candidate| step.eliminated.binary_search(candidate).is_err());
        step
    }

    fn number_of(&self, house: House) -> usize {
        let is_it = |&number: &usize| self.houses.name(number) == house;
        (0..self.houses.all().len()).find(is_it).expect("a step names the houses of its board")
    }
}
