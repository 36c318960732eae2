//! Literals that are defined by others (Tseitin 1968). Each is made once, however often it is asked for.

use super::Encoder;
use crate::grid::DigitSet;
use crate::model::Variable;
use crate::prose::choice;
use crate::sat::Lit;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Gates {
    conjunctions: FxHashMap<[Lit; 2], Lit>,
    disjunctions: FxHashMap<Vec<Lit>, Lit>,
    /// By the lesser of the two.
    pub equalities: FxHashMap<[Variable; 2], Lit>,
}

impl Encoder<'_, '_> {
    /// Both are true.
    pub(super) fn both(&mut self, a: Lit, b: Lit, meaning: impl FnOnce() -> String) -> Lit {
        match (a, b) {
            (Lit::TRUE, other) | (other, Lit::TRUE) => return other,
            (Lit::FALSE, _) | (_, Lit::FALSE) => return Lit::FALSE,
            _ if a == b => return a,
            _ if a == !b => return Lit::FALSE,
            _ => {}
        }
        *self.gates.conjunctions.entry([a.min(b), a.max(b)]).or_insert_with(|| {
            let both = self.builder.new_variable(meaning);
            self.builder.definition([!both, a]);
            self.builder.definition([!both, b]);
            self.builder.definition([both, !a, !b]);
            both
        })
    }

    /// At least one is true.
    pub(super) fn any(&mut self, mut lits: Vec<Lit>, meaning: impl FnOnce() -> String) -> Lit {
        lits.retain(|&lit| lit != Lit::FALSE);
        lits.sort_unstable();
        lits.dedup();
        match lits[..] {
            [] => return Lit::FALSE,
            [only] | [.., only @ Lit::TRUE] => return only,
            _ => {}
        }
        *self.gates.disjunctions.entry(lits).or_insert_with_key(|lits| {
            let any = self.builder.new_variable(meaning);
            for &lit in lits {
                self.builder.definition([!lit, any]);
            }
            self.builder.definition(lits.iter().copied().chain([!any]));
            any
        })
    }

    /// One of the `inside` literals is true, where exactly one of those and the `outside` ones is.
    /// So the opposite set gets the opposite literal.
    pub(super) fn one_of(
        &mut self,
        mut inside: Vec<Lit>,
        mut outside: Vec<Lit>,
        meaning: impl FnOnce() -> String,
    ) -> Lit {
        for lits in [&mut inside, &mut outside] {
            lits.retain(|&lit| lit != Lit::FALSE);
            lits.sort_unstable();
        }
        match (&inside[..], &outside[..]) {
            ([], _) | (_, [.., Lit::TRUE]) => return Lit::FALSE,
            (_, []) | ([.., Lit::TRUE], _) => return Lit::TRUE,
            (&[only], _) => return only,
            (_, &[only]) => return !only,
            _ => {}
        }
        if let Some(&known) = self.gates.disjunctions.get(&inside) {
            return known;
        }
        let is_inside = self.any(inside, meaning);
        for &lit in &outside {
            self.builder.definition([!lit, !is_inside]);
        }
        self.builder.definition(outside.iter().copied().chain([is_inside]));
        self.gates.disjunctions.insert(outside, !is_inside);
        is_inside
    }

    /// The variable holds one of these digits.
    pub(super) fn holds_one_of(&mut self, variable: Variable, digits: DigitSet) -> Lit {
        let mut inside = Vec::new();
        let mut outside = Vec::new();
        for (digit, lit) in self.numbering.literals(variable) {
            if digits.contains(digit) { inside.push(lit) } else { outside.push(lit) }
        }
        let variables = self.model.variables;
        let domain = self.numbering.domain(variable);
        self.one_of(inside, outside, || {
            let values =
                (digits & domain).iter().map(|digit| variables.digits_of(variable).value(digit));
            format!("{} is {}", variables.name(variable), choice(values))
        })
    }

    /// Two variables hold the same digit.
    pub(super) fn are_equal(&mut self, a: Variable, b: Variable) -> Lit {
        let key = [a.min(b), a.max(b)];
        if a == b {
            return Lit::TRUE;
        } else if let Some(&known) = self.gates.equalities.get(&key) {
            return known;
        }
        let variables = self.model.variables;
        let equal = self
            .builder
            .new_variable(|| format!("{} equals {}", variables.name(a), variables.name(b)));
        self.tie_to_equality(equal, a, b);
        self.gates.equalities.insert(key, equal);
        equal
    }

    /// The literal is true just when the two variables hold the same digit.
    pub(super) fn tie_to_equality(&mut self, equal: Lit, a: Variable, b: Variable) {
        for digit in (self.numbering.domain(a) | self.numbering.domain(b)).iter() {
            let [in_a, in_b] = [a, b].map(|variable| self.numbering.lit(variable, digit));
            self.builder.definition([!equal, !in_a, in_b]);
            self.builder.definition([!equal, in_a, !in_b]);
            self.builder.definition([equal, !in_a, !in_b]);
        }
    }
}
