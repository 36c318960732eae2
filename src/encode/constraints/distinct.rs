//! Groups of variables that hold different digits.

use super::Encoder;
use crate::encode::encoding::Families;
use crate::grid::{Digit, DigitRange, DigitSet};
use crate::model::Variable;
use crate::prose::list;
use crate::sat::Lit;

impl Encoder<'_, '_> {
    pub(super) fn distinct(&mut self, variables: &[Variable]) {
        let digits = self.range_of(variables);
        match *variables {
            [] => {}
            _ if variables.iter().all(|&variable| self.is_label(variable)) => {
                for (index, &a) in variables.iter().enumerate() {
                    for &b in &variables[..index] {
                        let are_equal = self.are_equal(a, b);
                        self.builder.clause([!are_equal]);
                    }
                }
            }
            _ if self.lie_in_one_house(variables) => {}
            [a, b] if digits.count > 2 => {
                for (digit, lit) in self.numbering.literals(a) {
                    self.builder.clause([!lit, !self.numbering.lit(b, digit)]);
                }
            }
            // Said outright, because SAT solvers are famously slow to count pigeons.
            _ if variables.len() > digits.count => self.builder.clause([]),
            _ => {
                let families = Families {
                    at_least_one: variables.len() == digits.count,
                    ..Families::EXACTLY_ONE
                };
                let cells = self.names_for_notes(variables);
                for digit in digits.iter() {
                    self.builder.group(self.places(variables, digit), families, |bound| {
                        let value = digits.value(digit);
                        format!(
                            "{} puts the digit {value} at {bound} once in {cells}",
                            self.clue.name
                        )
                    });
                }
            }
        }
    }

    pub(super) fn one_of_sets(&mut self, variables: &[Variable], sets: &[DigitSet]) {
        let domains = Vec::from_iter(variables.iter().map(|&each| self.numbering.domain(each)));
        let present = domains.iter().fold(DigitSet::EMPTY, |present, &domain| present | domain);
        let may_fit = |&set: &DigitSet| {
            (set & !present).is_empty() && domains.iter().all(|&domain| !(domain & set).is_empty())
        };
        self.distinct(variables);
        self.choose_a_set(variables, &Vec::from_iter(sets.iter().copied().filter(may_fit)));
    }

    /// A variable for each set ties it to the digits in use. The variables must differ.
    pub(super) fn choose_a_set(&mut self, variables: &[Variable], sets: &[DigitSet]) -> Vec<Lit> {
        let digits = self.range_of(variables);
        let cells = self.names_for_notes(variables);
        self.builder
            .about(|| format!("{} needs a set of digits that fits {cells}", self.clue.name));
        let choices = self.builder.new_variables(sets.len(), |place| {
            let set = list(sets[place - 1].iter().map(|digit| digits.value(digit)));
            format!("the set in {cells} is {set}")
        });
        self.builder.clause(choices.iter().copied());
        for digit in digits.iter() {
            let places = self.places(variables, digit);
            let is_used =
                self.any(places, || format!("the set in {cells} has {}", digits.value(digit)));
            for (used, has) in [(is_used, true), (!is_used, false)] {
                let agreeing =
                    sets.iter().zip(&choices).filter(|(set, _)| set.contains(digit) == has);
                let agreeing = agreeing.map(|(_, &choice)| choice);
                for choice in agreeing.clone() {
                    self.builder.implies(choice, [used]);
                }
                self.builder.implies(used, agreeing);
            }
        }
        choices
    }

    /// Whether the clauses of a row, a column or a block already keep them different.
    fn lie_in_one_house(&self, variables: &[Variable]) -> bool {
        let houses = self.model.houses;
        let holds_all = |house: usize| {
            variables.iter().all(|variable| houses.all()[house].contains(&variable.index()))
        };
        self.model.variables.is_cell(variables[0])
            && houses.plain_of(variables[0].index()).any(holds_all)
    }

    /// The digits that any of them may hold. Their ranges start alike.
    fn range_of(&self, variables: &[Variable]) -> DigitRange {
        let ranges = variables.iter().map(|&variable| self.model.variables.digits_of(variable));
        ranges.reduce(DigitRange::joined).unwrap_or(self.model.variables.digits)
    }

    fn places(&self, variables: &[Variable], digit: Digit) -> Vec<Lit> {
        variables.iter().map(|&variable| self.numbering.lit(variable, digit)).collect()
    }
}
