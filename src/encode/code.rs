//! The log and order encodings, in which several variables together spell a cell's digit.

use super::{Builder, Encoding, Stop};
use crate::puzzle::{Candidates, Digit, DigitSet, Houses, Shape};
use crate::sat::{Lit, Model};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Code {
    /// Variable k of a cell, from 0, is bit k of its digit less 1.
    Log,
    /// Variable k of a cell, from 0, says that its digit is at least k + 2.
    Order,
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if *self == Code::Log { "log" } else { "order" })
    }
}

impl Code {
    /// The variables for a cell.
    pub fn width(self, side: usize) -> usize {
        match self {
            Code::Log => side.next_power_of_two().ilog2() as usize,
            Code::Order => side - 1,
        }
    }

    /// Whether variable k of a cell is true when the cell holds the digit.
    pub fn is_set(self, k: usize, digit: Digit) -> bool {
        match self {
            Code::Log => (digit - 1) >> k & 1 == 1,
            Code::Order => usize::from(digit) >= k + 2,
        }
    }

    /// What a value of variable k of a cell says, to follow the cell's name.
    pub fn meaning(self, k: usize, is_set: bool) -> String {
        match self {
            Code::Log => format!("has bit {k} {}", if is_set { "set" } else { "clear" }),
            Code::Order if is_set => format!("is at least {}", k + 2),
            Code::Order => format!("is at most {}", k + 1),
        }
    }
}

/// The variables of each cell that is still open, one cell after another.
#[derive(Clone, Debug)]
pub(crate) struct Spelling {
    pub code: Code,
    shape: Shape,
    pub candidates: Candidates,
    /// The first variable of each cell, unless it is settled.
    firsts: Vec<Option<usize>>,
    /// The last variable of all.
    pub last: usize,
}

impl Spelling {
    /// The variables come after `last`.
    pub fn new(
        code: Code,
        shape: Shape,
        candidates: Candidates,
        is_settled: impl Fn(usize) -> bool,
        mut last: usize,
    ) -> Spelling {
        let mut firsts = Vec::new();
        for cell in 0..candidates.len() {
            firsts.push((!is_settled(cell)).then_some(last + 1));
            last += if is_settled(cell) { 0 } else { code.width(shape.side()) };
        }
        Spelling { code, shape, candidates, firsts, last }
    }

    /// The variables of a cell, which are none if it is settled.
    pub fn variables(&self, cell: usize) -> impl Iterator<Item = Lit> + use<> {
        let width = self.code.width(self.shape.side());
        self.firsts[cell]
            .into_iter()
            .flat_map(move |first| (first..first + width).map(Lit::positive))
    }

    /// Literals that are all true if and only if the cell holds the digit.
    pub fn spell(&self, cell: usize, digit: Digit) -> impl Iterator<Item = Lit> + use<> {
        let (code, width, first) =
            (self.code, self.code.width(self.shape.side()), self.firsts[cell]);
        // In order, the two variables on either side of a digit fix all the others.
        let needed = match code {
            Code::Log => 0..width,
            Code::Order => usize::from(digit).saturating_sub(2)..width.min(digit.into()),
        };
        let lit = move |k: usize| {
            let variable = Lit::positive(first? + k);
            Some(if code.is_set(k, digit) { variable } else { !variable })
        };
        let is_impossible = first.is_none() && !self.candidates[cell].contains(digit);
        needed.filter_map(lit).chain(is_impossible.then_some(Lit::FALSE))
    }

    /// The clause that says that the cell does not hold the digit.
    pub fn deny(&self, cell: usize, digit: Digit) -> impl Iterator<Item = Lit> + use<> {
        self.spell(cell, digit).map(|lit| !lit)
    }

    /// The digit that a model spells in a cell, if it is one.
    pub fn read(&self, cell: usize, model: &Model) -> Option<Digit> {
        let is_spelt = |&digit: &Digit| self.spell(cell, digit).all(|lit| model.satisfies(lit));
        DigitSet::up_to(self.shape.side()).iter().find(is_spelt)
    }

    /// Each cell spells one of its candidates, and no two cells of a house spell the same.
    pub(super) fn emit(
        &self,
        builder: &mut Builder,
        houses: &Houses,
        encoding: &Encoding,
    ) -> Result<(), Stop> {
        for cell in (0..self.firsts.len()).filter(|&cell| self.firsts[cell].is_some()) {
            self.emit_cell(builder, cell);
        }
        let is_stated = |house: usize| encoding.clauses.of(houses.name(house).kind).at_most_one;
        for (house, cells) in
            houses.plain().iter().enumerate().filter(|&(house, _)| is_stated(house))
        {
            for digit in 1..=self.shape.side() as Digit {
                let places: Vec<usize> = cells
                    .iter()
                    .copied()
                    .filter(|&cell| self.candidates[cell].contains(digit))
                    .collect();
                if places.len() > 1 {
                    builder.about(|| format!("{} at most once", houses.name(house).has(digit)));
                }
                for (index, &a) in places.iter().enumerate() {
                    for &b in &places[..index] {
                        // Two cells that share a line and a block need it said only once.
                        let shared =
                            houses.plain_of(a).zip(houses.plain_of(b)).filter(|(a, b)| a == b);
                        if shared.map(|(house, _)| house).find(|&house| is_stated(house))
                            == Some(house)
                        {
                            builder.clause(self.deny(b, digit).chain(self.deny(a, digit)));
                        }
                    }
                }
                builder.size()?;
            }
        }
        Ok(())
    }

    fn emit_cell(&self, builder: &mut Builder, cell: usize) {
        let (name, side) = (self.shape.cell(cell), self.shape.side());
        let variables: Vec<Lit> = self.variables(cell).collect();
        let spellings = match self.code {
            Code::Log => 1 << variables.len(),
            Code::Order => side,
        };
        let unwanted =
            (1..=spellings as Digit).filter(|&digit| !self.candidates[cell].contains(digit));
        if self.code == Code::Order || unwanted.clone().next().is_some() {
            builder.about(|| format!("{name} spells a digit that it may hold"));
        }
        for pair in variables.windows(2).filter(|_| self.code == Code::Order) {
            builder.implies(pair[1], [pair[0]]);
        }
        for digit in unwanted {
            builder.clause(self.deny(cell, digit));
        }
    }
}
