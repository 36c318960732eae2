//! How often a digit comes in some cells. Each count is defined once, for all the rules that ask.

use super::integer::Integer;
use super::{Emitted, Encoder};
use crate::encode::Stop;
use crate::grid::Digit;
use crate::model::{Tally, Variable};
use rustc_hash::FxHashMap;

/// The counts that are defined, by digit and by variables. Each is kept under their rising order,
/// and under every other order in which they have been counted.
#[derive(Default)]
pub(super) struct Counts(FxHashMap<(Digit, Vec<Variable>), Integer>);

impl Encoder<'_, '_> {
    pub(super) fn tally(&mut self, variables: &[Variable], tally: &Tally) -> Emitted {
        let count = self.count_of(variables, tally.digit)?;
        let [least, most] =
            [tally.times.start(), tally.times.end()].map(|&times| times.min(variables.len() + 1));
        let is_absent = tally.may_be_absent.then(|| count.is_at_most(0));
        self.builder.clause(is_absent.into_iter().chain([count.is_at_least(least as i64)]));
        self.builder.clause([count.is_at_most(most as i64)]);
        Ok(())
    }

    /// A run of cells that all differ has the digit once at most, so it is a single term. Counting
    /// the same cells again in another order, by columns and not by rows, bounds the count anew.
    fn count_of(&mut self, variables: &[Variable], digit: Digit) -> Result<Integer, Stop> {
        let mut sorted = variables.to_vec();
        sorted.sort_unstable();
        let known = self.counts.0.get(&(digit, sorted.clone())).cloned();
        if let Some(known) = &known
            && (self.builder.is_guarded()
                || self.counts.0.contains_key(&(digit, variables.to_vec())))
        {
            return Ok(known.clone());
        }
        let all = self.model.variables;
        let value = all.digits_of(variables[0]).value(digit);
        let mut terms = Vec::new();
        let mut rest = variables;
        while let Some(&first) = rest.first() {
            let length =
                (2..=rest.len()).take_while(|&end| self.all_differ(&rest[..end])).count() + 1;
            let places = rest[..length]
                .iter()
                .map(|&variable| self.numbering.lit(variable, digit))
                .collect();
            let is_there = self
                .any(places, || format!("one of the cells from {} is {value}", all.name(first)));
            terms.push(Integer::unary([is_there]));
            rest = &rest[length..];
        }
        let name = || format!("the count of {value} in some cells from {}", all.name(variables[0]));
        let window = 0..=terms.len() as i64;
        let count = match known {
            None => self.add_all(&terms, window, &name)?,
            Some(known) => {
                let [a, b] = self.add_halves(&terms, &window, &name)?;
                self.assert_sum([&a, &b], &known)?;
                known
            }
        };
        self.counts
            .0
            .extend([sorted, variables.to_vec()].map(|order| ((digit, order), count.clone())));
        Ok(count)
    }
}
