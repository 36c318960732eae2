//! A choice among alternatives.

use super::{Emitted, Encoder};
use crate::grid::DigitSet;
use crate::model::{Constraint, Variable};
use crate::sat::Lit;

impl Encoder<'_, '_> {
    /// A selector literal for each alternative enables its clauses, and one of the selectors is true.
    pub(super) fn either(&mut self, alternatives: &[Vec<Constraint>]) -> Emitted {
        let open = Vec::from_iter(alternatives.iter().filter(|all| self.may_hold(all)));
        let mut selectors = Vec::new();
        for (case, constraints) in (1..).zip(&open) {
            if let Some(lit) = self.as_literal(constraints) {
                selectors.push(lit);
                continue;
            }
            let selector = match selectors[..] {
                // The last of two holds whenever the first does not.
                [first] if open.len() == 2 => !first,
                _ if open.len() == 1 => Lit::TRUE,
                _ => self.builder.new_variable(|| format!("case {case} holds")),
            };
            let outer = self.restrictions.len();
            self.restrictions.extend(constraints.iter().filter_map(restriction));
            self.when(selector, |encoder| {
                constraints.iter().try_for_each(|each| {
                    encoder.emit(each)?;
                    encoder.about_the_whole_clue();
                    Ok(())
                })
            })?;
            self.restrictions.truncate(outer);
            selectors.push(selector);
        }
        if !matches!(selectors[..], [first, second] if first == !second) {
            self.builder.clause(selectors.iter().copied());
            self.support_digits(&open, &selectors);
        }
        Ok(())
    }

    /// The digits that a variable may hold, if the alternatives in hand are chosen.
    pub(super) fn domain_here(&self, variable: Variable) -> DigitSet {
        let own = self.restrictions.iter().filter(|&&(other, _)| other == variable);
        own.fold(self.numbering.domain(variable), |domain, &(_, digits)| domain & digits)
    }

    /// It is false if an alternative asks a variable for digits that it no longer has.
    fn may_hold(&self, constraints: &[Constraint]) -> bool {
        let mut restrictions = constraints.iter().filter_map(restriction);
        restrictions.all(|(variable, digits)| !(self.domain_here(variable) & digits).is_empty())
    }

    /// A literal that is true just when the constraints hold, if one is cheap to define.
    fn as_literal(&mut self, constraints: &[Constraint]) -> Option<Lit> {
        let allowed: Vec<_> = constraints.iter().map(restriction).collect::<Option<_>>()?;
        let broken = allowed
            .iter()
            .map(|&(variable, digits)| !self.holds_one_of(variable, digits))
            .collect();
        Some(!self.any(broken, || "some cell lacks the digits that a case needs".into()))
    }

    /// Where every alternative restricts a variable, each digit needs one that allows it. So the
    /// first digit of an X-sum picks its case.
    fn support_digits(&mut self, alternatives: &[&Vec<Constraint>], selectors: &[Lit]) {
        let allowed_in = |constraints: &[Constraint], wanted: Variable| {
            let own =
                constraints.iter().filter_map(restriction).filter(|&(other, _)| other == wanted);
            let sets = own.map(|(_, digits)| digits);
            sets.reduce(|a, b| a & b)
        };
        for (variable, _) in
            alternatives.first().into_iter().copied().flatten().filter_map(restriction)
        {
            let sets: Option<Vec<DigitSet>> =
                alternatives.iter().map(|all| allowed_in(all, variable)).collect();
            let Some(sets) = sets else { continue };
            for (digit, lit) in self.numbering.literals(variable) {
                let allowing = sets.iter().zip(selectors).filter(|(set, _)| set.contains(digit));
                if allowing.clone().count() < selectors.len() {
                    self.builder.implies(lit, allowing.map(|(_, &selector)| selector));
                }
            }
        }
    }
}

fn restriction(constraint: &Constraint) -> Option<(Variable, DigitSet)> {
    match *constraint {
        Constraint::Allowed(variable, digits) => Some((variable, digits)),
        _ => None,
    }
}
