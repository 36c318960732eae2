//! Groups of cells that hold different digits.

use super::{Context, Emitted};
use crate::encode::encoding::Families;
use crate::puzzle::{Cell, Digit, DigitSet};
use crate::sat::Lit;

impl Context<'_, '_> {
    pub(super) fn all_different(&mut self, cells: &[Cell]) -> Emitted {
        let side = self.rules.shape().side();
        if cells.len() > side {
            // Said outright, because SAT solvers are famously slow to count pigeons.
            self.builder.clause([]);
            return Ok(());
        }
        let families = Families { at_least_one: cells.len() == side, at_most_one: true };
        for digit in 1..=self.side() {
            let places = self.places(cells, digit);
            self.builder.group(places, families);
        }
        self.builder.size().map(drop)
    }

    /// The cells hold exactly the digits of one of the sets, each of which has a digit for
    /// each cell. A variable for each set ties it to the digits in use.
    pub(super) fn one_of_sets(&mut self, cells: &[Cell], sets: &[DigitSet]) -> Emitted {
        self.all_different(cells)?;
        let choices = self.builder.new_variables(sets.len());
        self.builder.clause(choices.iter().copied());
        for digit in 1..=self.side() {
            let is_used = self.builder.new_variable();
            let places = self.places(cells, digit);
            places.iter().for_each(|&place| self.builder.implies(place, [is_used]));
            self.builder.implies(is_used, places);
            for (used, has) in [(is_used, true), (!is_used, false)] {
                let agreeing = sets
                    .iter()
                    .zip(&choices)
                    .filter(|(set, _)| set.contains(digit as Digit) == has);
                agreeing.clone().for_each(|(_, &choice)| self.builder.implies(choice, [used]));
                self.builder.implies(used, agreeing.map(|(_, &choice)| choice));
            }
        }
        self.builder.size().map(drop)
    }

    fn places(&self, cells: &[Cell], digit: u32) -> Vec<Lit> {
        cells.iter().map(|&cell| self.lit(cell, digit)).collect()
    }
}
