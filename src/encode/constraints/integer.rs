//! Whole numbers in the order encoding (Tamura and others 2009), and their sums.

use super::{Emitted, Encoder};
use crate::encode::Stop;
use crate::model::Variable;
use crate::sat::Lit;
use std::ops::RangeInclusive;

/// A number that takes one of some values.
#[derive(Clone)]
pub(super) struct Integer {
    /// In rising order. There is at least one.
    pub values: Vec<i64>,
    /// For each value, the literal for "it is at least that". The first is true.
    pub at_least: Vec<Lit>,
}

impl Integer {
    pub fn constant(value: i64) -> Integer {
        Integer { values: vec![value], at_least: vec![Lit::TRUE] }
    }

    /// The number of true literals, where each implies the one before it.
    pub fn unary(lits: impl IntoIterator<Item = Lit>) -> Integer {
        let at_least = Vec::from_iter(
            [Lit::TRUE].into_iter().chain(lits.into_iter().take_while(|&lit| lit != Lit::FALSE)),
        );
        Integer { values: (0..at_least.len() as i64).collect(), at_least }
    }

    pub fn least(&self) -> i64 {
        self.values[0]
    }

    pub fn most(&self) -> i64 {
        self.values[self.values.len() - 1]
    }

    pub fn is_at_least(&self, bound: i64) -> Lit {
        let place = self.values.partition_point(|&value| value < bound);
        self.at_least.get(place).copied().unwrap_or(Lit::FALSE)
    }

    pub fn is_at_most(&self, bound: i64) -> Lit {
        !self.is_at_least(bound + 1)
    }

    /// The factor must not be 0.
    pub fn times(&self, factor: i64) -> Integer {
        let mut values = Vec::from_iter(self.values.iter().map(|value| value * factor));
        if factor > 0 {
            return Integer { values, at_least: self.at_least.clone() };
        }
        values.reverse();
        Integer {
            values,
            at_least: self.values.iter().rev().map(|&value| self.is_at_most(value)).collect(),
        }
    }
}

impl Encoder<'_, '_> {
    /// The digit of a variable.
    pub(super) fn digit_as_integer(&mut self, variable: Variable) -> Integer {
        let mut rest = self.numbering.domain(variable);
        let mut integer = Integer { values: Vec::new(), at_least: Vec::new() };
        for digit in rest.iter() {
            integer.values.push(digit.into());
            integer.at_least.push(self.holds_one_of(variable, rest));
            rest.remove(digit);
        }
        self.order(&integer);
        integer
    }

    /// A new number with these values. Nothing but their order binds it yet.
    pub(super) fn new_integer(&mut self, values: Vec<i64>, name: &dyn Fn() -> String) -> Integer {
        let mut at_least = vec![Lit::TRUE];
        for value in &values[1..] {
            at_least.push(self.builder.new_variable(|| format!("{} is at least {value}", name())));
        }
        let integer = Integer { values, at_least };
        self.order(&integer);
        integer
    }

    fn order(&mut self, integer: &Integer) {
        for pair in integer.at_least.windows(2).filter(|pair| pair[0] != pair[1]) {
            self.builder.definition([!pair[1], pair[0]]);
        }
    }

    /// Defines the sum of two numbers. All that is below the window counts as one value, and so does
    /// all that is above it.
    pub(super) fn add(
        &mut self,
        [a, b]: [&Integer; 2],
        window: RangeInclusive<i64>,
        name: &dyn Fn() -> String,
    ) -> Result<Integer, Stop> {
        for (constant, other) in [(a, b), (b, a)] {
            if let [shift] = constant.values[..] {
                let values = other.values.iter().map(|value| value + shift).collect();
                return Ok(Integer { values, at_least: other.at_least.clone() });
            }
        }
        self.builder.make_room_for((a.values.len() * b.values.len()) as u64)?;
        let clip = |value: i64| value.clamp(window.start() - 1, window.end() + 1);
        let mut values =
            Vec::from_iter(a.values.iter().flat_map(|x| b.values.iter().map(move |y| clip(x + y))));
        values.sort_unstable();
        values.dedup();
        let sum = self.new_integer(values, name);
        self.define(|encoder| encoder.bound_sum([a, b], &sum, &clip))?;
        Ok(sum)
    }

    /// The two numbers add up to the third.
    pub(super) fn assert_sum(&mut self, terms: [&Integer; 2], sum: &Integer) -> Emitted {
        self.bound_sum(terms, sum, &|value| value)
    }

    /// Lower bounds on the terms give one on the sum, and likewise upper bounds. So unit propagation
    /// keeps the bounds of all three consistent.
    fn bound_sum(
        &mut self,
        [a, b]: [&Integer; 2],
        sum: &Integer,
        clip: &dyn Fn(i64) -> i64,
    ) -> Emitted {
        for (a, b, sum, sign) in
            [(a.clone(), b.clone(), sum.clone(), 1), (a.times(-1), b.times(-1), sum.times(-1), -1)]
        {
            for (&x, &from_x) in a.values.iter().zip(&a.at_least) {
                let mut implied = Lit::TRUE;
                for (&y, &from_y) in b.values.iter().zip(&b.at_least) {
                    let bound = sum.is_at_least(sign * clip(sign * (x + y)));
                    // A lower value of the second term may have said as much already.
                    if std::mem::replace(&mut implied, bound) != bound {
                        self.builder.clause([!from_x, !from_y, bound]);
                    }
                }
                self.builder.size()?;
            }
        }
        Ok(())
    }

    /// Defines the sum of any number of terms, in a balanced tree (Bailleux and Boufkhad 2003). It
    /// is exact within the window.
    pub(super) fn add_all(
        &mut self,
        terms: &[Integer],
        window: RangeInclusive<i64>,
        name: &dyn Fn() -> String,
    ) -> Result<Integer, Stop> {
        match terms {
            [] => Ok(Integer::constant(0)),
            [only] => Ok(only.clone()),
            _ => {
                let [a, b] = self.add_halves(terms, &window, name)?;
                self.add([&a, &b], window, name)
            }
        }
    }

    /// The sums of the two halves. Each is exact wherever the other could bring the whole into the window.
    pub(super) fn add_halves(
        &mut self,
        terms: &[Integer],
        window: &RangeInclusive<i64>,
        name: &dyn Fn() -> String,
    ) -> Result<[Integer; 2], Stop> {
        let (first, second) = terms.split_at(terms.len() / 2);
        let least = |terms: &[Integer]| terms.iter().map(Integer::least).sum::<i64>();
        let most = |terms: &[Integer]| terms.iter().map(Integer::most).sum::<i64>();
        // A window far out of reach would have both halves stand for more than they can be.
        let low = (most(terms) + 1).min(*window.start());
        let high = (least(terms) - 1).max(*window.end());
        let beside = |others: &[Integer]| low - most(others)..=high - least(others);
        Ok([self.add_all(first, beside(second), name)?, self.add_all(second, beside(first), name)?])
    }

    /// Exactly so many of the literals are true.
    pub(super) fn assert_count(
        &mut self,
        lits: &[Lit],
        count: usize,
        name: &dyn Fn() -> String,
    ) -> Emitted {
        let terms = Vec::from_iter(lits.iter().map(|&lit| Integer::unary([lit])));
        self.assert_total(&terms, count as i64, name)
    }

    /// The terms add up to the total.
    pub(super) fn assert_total(
        &mut self,
        terms: &[Integer],
        total: i64,
        name: &dyn Fn() -> String,
    ) -> Emitted {
        let [a, b] = self.add_halves(terms, &(total..=total), name)?;
        self.assert_sum([&a, &b], &Integer::constant(total))
    }
}
