//! Groups of cells that hold different digits.

use super::Encoder;
use crate::encode::encoding::Families;
use crate::prose::list;
use crate::puzzle::{Digit, DigitSet, Variable};
use crate::sat::Lit;

impl Encoder<'_, '_> {
    pub(super) fn distinct(&mut self, cells: &[Variable]) {
        let side = self.houses.side();
        match *cells {
            [] => {}
            [a, b] if self.houses.share_plain_house(a, b) => {}
            [a, b] if side > 2 => {
                for (digit, lit) in self.numbering.of_cell(a) {
                    self.builder.clause([!lit, !self.numbering.lit(b, digit)]);
                }
            }
            // Said outright, because SAT solvers are famously slow to count pigeons.
            _ if cells.len() > side => self.builder.clause([]),
            _ => {
                let first = self.name(cells[0]);
                let families =
                    Families { at_least_one: cells.len() == side, ..Families::EXACTLY_ONE };
                for digit in 1..=self.top() {
                    self.builder.group(self.places(cells, digit), families, |bound| {
                        format!("the cells from {first} have the digit {digit} at {bound} once")
                    });
                }
            }
        }
    }

    /// A variable for each set ties it to the digits in use.
    pub(super) fn one_of_sets(&mut self, cells: &[Variable], sets: &[DigitSet]) {
        self.distinct(cells);
        self.builder.about(|| "those cells hold one of the sets of digits that fit".into());
        let choices = self.builder.new_variables(sets.len(), |place| {
            format!("the cells hold {}", list(sets[place - 1].iter()))
        });
        self.builder.clause(choices.iter().copied());
        for digit in 1..=self.top() {
            let is_used = self.builder.new_variable(|| format!("one of the cells is {digit}"));
            let places = self.places(cells, digit);
            for &place in &places {
                self.builder.implies(place, [is_used]);
            }
            self.builder.implies(is_used, places);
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
    }

    fn places(&self, cells: &[Variable], digit: Digit) -> Vec<Lit> {
        cells.iter().map(|&cell| self.numbering.lit(cell, digit)).collect()
    }
}
