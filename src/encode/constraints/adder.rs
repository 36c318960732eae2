//! A sum in binary, through a network of adders (Warners 1998; Eén and Sörensson 2006).
//!
//! It grows slowly with the weights, but says little until its inputs are known.

use super::{Emitted, Encoder};
use crate::grid::{Digit, DigitSet};
use crate::model::Linear;
use crate::sat::Lit;
use std::collections::VecDeque;

impl Encoder<'_, '_> {
    pub(super) fn adder(&mut self, sum: &Linear) -> Emitted {
        // The bits that are still to be added, by their place. Each term counts up from its least
        // value, so none is negative.
        let mut places = vec![VecDeque::new(); i64::BITS as usize];
        let mut total = sum.total;
        for &(variable, weight) in &sum.terms {
            let domain = self.numbering.domain(variable);
            let term = |digit: Digit| weight * i64::from(digit);
            let least = domain.iter().map(term).min().unwrap_or(0);
            total -= least;
            for (place, bits) in places.iter_mut().enumerate() {
                let has_bit = |&digit: &Digit| (term(digit) - least) >> place & 1 == 1;
                let digits: DigitSet = domain.iter().filter(has_bit).collect();
                if !digits.is_empty() {
                    bits.push_back(self.holds_one_of(variable, digits));
                }
            }
        }
        if total < 0 {
            self.builder.clause([]);
            return Ok(());
        }
        let mut carries = VecDeque::new();
        for (place, mut bits) in places.into_iter().enumerate() {
            bits.append(&mut carries);
            while bits.len() > 1 {
                let inputs = Vec::from_iter(bits.drain(..bits.len().min(3)));
                let [low, carry] = self.add_bits(&inputs, place);
                bits.push_back(low);
                carries.push_back(carry);
            }
            let bit = bits.pop_front().unwrap_or(Lit::FALSE);
            self.builder.clause([if total >> place & 1 == 1 { bit } else { !bit }]);
        }
        Ok(())
    }

    /// A half adder or a full one: the low bit and the carry of two or three bits.
    fn add_bits(&mut self, inputs: &[Lit], place: usize) -> [Lit; 2] {
        let low = self.builder.new_variable(|| format!("bit {place} of a part of the sum is set"));
        let carry =
            self.builder.new_variable(|| format!("a part of the sum carries from bit {place}"));
        // The low bit is their parity: a clause for each row of its truth table.
        for row in 0..1_u32 << inputs.len() {
            let differs =
                |(k, &input): (usize, &Lit)| if row >> k & 1 == 1 { !input } else { input };
            let parity = if row.count_ones() % 2 == 1 { low } else { !low };
            self.builder.definition(inputs.iter().enumerate().map(differs).chain([parity]));
        }
        // There is a carry just if two are set, and so just if one is set besides any given one.
        for (index, &a) in inputs.iter().enumerate() {
            for &b in &inputs[..index] {
                self.builder.definition([!a, !b, carry]);
            }
            let others = inputs[..index].iter().chain(&inputs[index + 1..]);
            self.builder.definition(others.copied().chain([!carry]));
        }
        [low, carry]
    }
}
