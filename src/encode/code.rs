//! The log and order encodings, in which several Boolean variables, the bits, together spell a digit.

use super::{Builder, Encoding, Stop};
use crate::grid::{Alphabet, Candidates, Digit, DigitRange, DigitSet};
use crate::model::{Model, Variable};
use crate::sat::{Assignment, Lit};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Code {
    /// Bit k, from 0, is that bit of the digit less 1.
    Log,
    /// Bit k, from 0, says that the digit is at least k + 2.
    Order,
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if *self == Code::Log { "log" } else { "order" })
    }
}

impl Code {
    /// The number of bits that spell a digit.
    pub fn width(self, digit_count: usize) -> usize {
        match self {
            Code::Log => digit_count.next_power_of_two().ilog2() as usize,
            Code::Order => digit_count - 1,
        }
    }

    /// Whether bit k is true for this digit.
    pub fn is_set(self, k: usize, digit: Digit) -> bool {
        match self {
            Code::Log => (digit - 1) >> k & 1 == 1,
            Code::Order => usize::from(digit) >= k + 2,
        }
    }

    /// What a value of bit k says, to follow the variable's name.
    pub fn meaning(self, k: usize, is_set: bool, alphabet: Alphabet) -> String {
        match self {
            Code::Log => format!("has bit {k} {}", if is_set { "set" } else { "clear" }),
            Code::Order if is_set => format!("is at least {}", alphabet.spell(k as Digit + 2)),
            Code::Order => format!("is at most {}", alphabet.spell(k as Digit + 1)),
        }
    }
}

/// The bits of each variable that is still open, one variable after another.
#[derive(Clone, Debug)]
pub(crate) struct Coding {
    pub code: Code,
    digits: DigitRange,
    domains: Candidates,
    /// The number of each variable's first bit, unless it is settled.
    firsts: Vec<Option<usize>>,
    /// The number of the last bit of all.
    pub(super) last: usize,
}

impl Coding {
    /// It has no variables yet. Their bits will be numbered after `last`.
    pub(super) fn new(code: Code, digit_count: usize, last: usize) -> Coding {
        let digits = DigitRange { lowest: 1, count: digit_count };
        Coding { code, digits, domains: Vec::new(), firsts: Vec::new(), last }
    }

    pub(super) fn push(&mut self, domain: DigitSet, is_settled: bool) {
        self.domains.push(domain);
        self.firsts.push((!is_settled).then_some(self.last + 1));
        if !is_settled {
            self.last += self.width();
        }
    }

    fn width(&self) -> usize {
        self.code.width(self.digits.count)
    }

    /// The bits of a variable, which are none if it is settled.
    pub fn bits(&self, variable: Variable) -> impl ExactSizeIterator<Item = Lit> + use<> {
        self.firsts[variable].map_or(0..0, |first| first..first + self.width()).map(Lit::positive)
    }

    /// Literals that are all true if and only if the variable holds the digit.
    pub fn codeword(&self, variable: Variable, digit: Digit) -> impl Iterator<Item = Lit> + use<> {
        let code = self.code;
        let first = self.firsts[variable];
        // In the order code, the two bits on either side of a digit fix all the others.
        let needed = match code {
            Code::Log => 0..self.width(),
            Code::Order => usize::from(digit).saturating_sub(2)..self.width().min(digit.into()),
        };
        let lit = move |k: usize| {
            let bit = Lit::positive(first? + k);
            Some(if code.is_set(k, digit) { bit } else { !bit })
        };
        let is_impossible = first.is_none() && !self.domains[variable].contains(digit);
        needed.filter_map(lit).chain(is_impossible.then_some(Lit::FALSE))
    }

    /// The clause that says that the variable does not hold the digit.
    pub(super) fn deny(
        &self,
        variable: Variable,
        digit: Digit,
    ) -> impl Iterator<Item = Lit> + use<> {
        self.codeword(variable, digit).map(|lit| !lit)
    }

    /// The digit that an assignment spells for a variable, if it is one.
    pub(super) fn read(&self, variable: Variable, assignment: &Assignment) -> Option<Digit> {
        let is_spelt = |digit| self.codeword(variable, digit).all(|lit| assignment.satisfies(lit));
        self.digits.iter().find(|&digit| is_spelt(digit))
    }

    /// Each variable spells one of its candidates, and no two cells of a house spell the same.
    pub(super) fn emit(
        &self,
        builder: &mut Builder,
        model: &Model,
        encoding: &Encoding,
    ) -> Result<(), Stop> {
        for variable in model.variables.iter().filter(|&variable| self.firsts[variable].is_some()) {
            self.emit_domain(builder, model, variable);
        }
        let houses = model.houses;
        let is_stated = |house: usize| encoding.families_of(houses, house).at_most_one;
        for house in (0..houses.plain().len()).filter(|&house| is_stated(house)) {
            for digit in self.digits.iter() {
                let mut places = houses.plain()[house].clone();
                places.retain(|&cell| self.domains[cell].contains(digit));
                if places.len() > 1 {
                    builder.about(|| {
                        format!("{} at most once", houses.name(house).has(digit, model.alphabet))
                    });
                }
                let deny = |cell| self.deny(Variable::at(cell), digit);
                for (index, &a) in places.iter().enumerate() {
                    for &b in &places[..index] {
                        // Two cells that share a line and a block need it said only once.
                        if houses.shared_by(a, b).find(|&house| is_stated(house)) == Some(house) {
                            builder.clause(deny(b).chain(deny(a)));
                        }
                    }
                }
                builder.size()?;
            }
        }
        Ok(())
    }

    fn emit_domain(&self, builder: &mut Builder, model: &Model, variable: Variable) {
        let codewords = match self.code {
            Code::Log => 1 << self.width(),
            Code::Order => self.digits.count,
        };
        let unwanted = DigitSet::up_to(codewords) & !self.domains[variable];
        if self.code == Code::Order || !unwanted.is_empty() {
            builder.about(|| {
                format!("{} spells a digit that it may hold", model.variables.name(variable))
            });
        }
        if self.code == Code::Order {
            for (lower, higher) in self.bits(variable).zip(self.bits(variable).skip(1)) {
                builder.implies(higher, [lower]);
            }
        }
        for digit in unwanted.iter() {
            builder.clause(self.deny(variable, digit));
        }
    }
}
