//! Which Boolean variable stands for which digit of which variable of the model.

use super::code::{Code, Coding};
use crate::grid::{Candidates, Digit, DigitSet};
use crate::model::{Variable, Variables};
use crate::sat::{Assignment, Lit};

#[derive(Clone, Debug)]
pub(crate) struct Numbering {
    variables: Variables,
    /// `None` when every digit of every variable has a number. That of a cell is then
    /// digit count * index + digit.
    reduced: Option<Reduced>,
    /// The last such number of the cells, and then of each other variable.
    ends: Vec<usize>,
    /// The log or order bits, if the formula has those in place of the direct variables.
    coding: Option<Coding>,
}

/// Numbers for the open candidates alone, from 1, by variable and then by digit.
#[derive(Clone, Debug)]
struct Reduced {
    /// The candidates of a variable are `candidates[starts[index]..starts[index + 1]]`.
    starts: Vec<usize>,
    /// A settled variable's digit has a constant for its literal.
    candidates: Vec<(Digit, Lit)>,
    count: usize,
}

impl Numbering {
    pub fn full(variables: &Variables) -> Numbering {
        let mut ends = vec![variables.cell_count() * variables.digits.count];
        for (index, other) in variables.others.iter().enumerate() {
            ends.push(ends[index] + other.digits.count);
        }
        Numbering { variables: variables.clone(), reduced: None, ends, coding: None }
    }

    /// The number that comes before a variable's digits, when all have one.
    #[inline]
    fn before(&self, variable: Variable) -> usize {
        match variable.index().checked_sub(self.variables.cell_count()) {
            None => self.variables.digits.count * variable.index(),
            Some(other) => self.ends[other],
        }
    }

    /// A variable with one candidate is settled if it `may_settle`, which is asked by its index.
    pub fn reduced_where(
        variables: &Variables,
        domains: &Candidates,
        may_settle: impl Fn(usize) -> bool,
    ) -> Numbering {
        debug_assert_eq!(domains.len(), variables.count());
        let mut starts = vec![0];
        let mut candidates = Vec::new();
        let mut count = 0;
        for (index, digits) in domains.iter().enumerate() {
            match digits.only().filter(|_| may_settle(index)) {
                Some(digit) => candidates.push((digit, Lit::TRUE)),
                None => candidates.extend(digits.iter().map(|digit| {
                    count += 1;
                    (digit, Lit::positive(count))
                })),
            }
            starts.push(candidates.len());
        }
        Numbering { reduced: Some(Reduced { starts, candidates, count }), ..Self::full(variables) }
    }

    /// The same variables and candidates in a code, whose bits are numbered after `last`.
    pub(super) fn coding_after(&self, code: Code, last: usize) -> Coding {
        let mut coding = Coding::new(code, self.variables.most_digits(), last);
        for variable in self.variables.iter() {
            let is_settled = self.literals(variable).any(|(_, lit)| lit == Lit::TRUE);
            coding.push(self.domain(variable), is_settled);
        }
        coding
    }

    /// Puts a code in place of the direct variables, whose literals then mean nothing.
    pub fn in_code(self, code: Code) -> Numbering {
        Numbering { coding: Some(self.coding_after(code, 0)), ..self }
    }

    pub(super) fn without_code(self) -> Numbering {
        Numbering { coding: None, ..self }
    }

    pub fn coding(&self) -> Option<&Coding> {
        self.coding.as_ref()
    }

    pub fn is_full(&self) -> bool {
        self.reduced.is_none()
    }

    /// Whether some variable has no candidate.
    pub fn is_contradictory(&self) -> bool {
        self.reduced
            .as_ref()
            .is_some_and(|reduced| reduced.starts.windows(2).any(|pair| pair[0] == pair[1]))
    }

    /// How many Boolean variables stand for those of the model.
    pub fn count(&self) -> usize {
        match (&self.coding, &self.reduced) {
            (Some(coding), _) => coding.last,
            (None, Some(reduced)) => reduced.count,
            (None, None) => self.ends[self.variables.others.len()],
        }
    }

    /// The literal for "this variable holds this digit". It is a constant if that is settled.
    pub fn lit(&self, variable: Variable, digit: Digit) -> Lit {
        let Some(reduced) = &self.reduced else {
            return if usize::from(digit) <= self.variables.digits_of(variable).count {
                Lit::positive(self.before(variable) + usize::from(digit))
            } else {
                Lit::FALSE
            };
        };
        let candidates = reduced.candidates_of(variable);
        match candidates.binary_search_by_key(&digit, |&(digit, _)| digit).map(|at| candidates[at])
        {
            Ok((_, lit)) => lit,
            Err(_) => Lit::FALSE,
        }
    }

    /// Calls `visit` for each digit in turn, with the digit's literal in every cell.
    /// Every cell must have a candidate.
    pub(super) fn for_each_plane<E>(
        &self,
        mut visit: impl FnMut(Digit, &[Lit]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut plane = vec![Lit::FALSE; self.variables.cell_count()];
        // Each cell's first candidate that is not yet passed.
        let mut cursors = self.reduced.as_ref().map_or(Vec::new(), |open| open.starts.clone());
        for digit in self.variables.digits.iter() {
            for (cell, slot) in plane.iter_mut().enumerate() {
                *slot = match &self.reduced {
                    None => self.lit(Variable::at(cell), digit),
                    Some(reduced) => {
                        let (next, lit) = reduced.candidates[cursors[cell]];
                        let has_more = cursors[cell] + 1 < reduced.starts[cell + 1];
                        cursors[cell] += usize::from((next == digit) & has_more);
                        std::hint::select_unpredictable(next == digit, lit, Lit::FALSE)
                    }
                };
            }
            visit(digit, &plane)?;
        }
        Ok(())
    }

    /// The digits that a variable may hold, with their literals.
    pub fn literals(&self, variable: Variable) -> impl Iterator<Item = (Digit, Lit)> + Clone {
        let count = self.variables.digits_of(variable).count;
        let (dense, listed) = match &self.reduced {
            Some(reduced) => (0..0, reduced.candidates_of(variable)),
            None => (1..count + 1, &[][..]),
        };
        let before = self.before(variable);
        let dense = dense.map(move |digit| (digit as Digit, Lit::positive(before + digit)));
        dense.chain(listed.iter().copied())
    }

    /// The same for a cell, by its index in reading order.
    pub fn of_cell(&self, cell: usize) -> impl Iterator<Item = (Digit, Lit)> + Clone {
        self.literals(Variable::at(cell))
    }

    pub(super) fn domain(&self, variable: Variable) -> DigitSet {
        self.literals(variable).map(|(digit, _)| digit).collect()
    }

    /// The digit that an assignment gives each variable, or 0 for none. They are yet to be checked.
    pub fn decode(&self, assignment: &Assignment) -> Result<Vec<Digit>, String> {
        self.variables.iter().map(|variable| self.digit_of(variable, assignment)).collect()
    }

    fn digit_of(&self, variable: Variable, assignment: &Assignment) -> Result<Digit, String> {
        let name = || self.variables.name(variable);
        if let Some(coding) = &self.coding {
            let digit = coding.read(variable, assignment);
            return digit.ok_or_else(|| format!("{} spells no digit", name()));
        }
        let mut trues = self.literals(variable).filter(|&(_, lit)| assignment.satisfies(lit));
        let Some((digit, _)) = trues.next() else { return Ok(0) };
        let Some((second, _)) = trues.next() else { return Ok(digit) };
        let [first, second] =
            [digit, second].map(|digit| self.variables.digits_of(variable).value(digit));
        Err(format!("{} holds both {first} and {second}", name()))
    }

    /// The clause that rules out one solution, unless the candidates do that already. It names the
    /// counted variables only, so that a solution counts once however the others are set.
    pub fn blocking_clause(&self, solution: &[Digit]) -> Option<Vec<Lit>> {
        let mut clause = Vec::new();
        for (variable, &digit) in self.variables.iter().zip(&solution[..self.variables.counted]) {
            match &self.coding {
                Some(coding) => clause.extend(coding.deny(variable, digit)),
                None => clause.push(!self.lit(variable, digit)),
            }
        }
        clause.retain(|&lit| lit != Lit::FALSE);
        (!clause.contains(&Lit::TRUE)).then_some(clause)
    }
}

impl Reduced {
    fn candidates_of(&self, variable: Variable) -> &[(Digit, Lit)] {
        &self.candidates[self.starts[variable]..self.starts[variable.index() + 1]]
    }
}
