//! The part of a model that comes from the rules, and that many puzzles can share.

use super::{Constraint, Houses, Variables};
use std::fmt;
use std::sync::OnceLock;

/// A constraint network: a [`Model`](super::Model) less one puzzle's givens and pencilmarks.
#[derive(Clone)]
pub(crate) struct Network {
    pub(super) variables: Variables,
    pub(super) houses: Houses,
    pub(super) constraints: Vec<Constraint>,
    pub(super) origins: Vec<usize>,
    /// What follows from the constraints, once some solver has asked.
    pub(super) implied: OnceLock<Vec<Constraint>>,
}

impl Network {
    /// Takes the plain houses, and the constraints of each rule in turn.
    pub fn new(variables: Variables, houses: &Houses, rules: Vec<Vec<Constraint>>) -> Network {
        debug_assert_eq!(variables.digits.count, houses.digit_count());
        let mut constraints = Vec::new();
        let mut origins = Vec::new();
        for (rule, lowered) in rules.into_iter().enumerate() {
            constraints.extend(lowered);
            origins.resize(constraints.len(), rule);
        }
        let houses = houses.with_extras(&constraints);
        Network { variables, houses, constraints, origins, implied: OnceLock::new() }
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Network").field("origins", &self.origins).finish_non_exhaustive()
    }
}
