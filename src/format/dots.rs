//! Kropki dots, on which the rules about unmarked neighbours depend.

use crate::rules::Rule;
use std::collections::BTreeSet;

pub(super) fn is_dot(rule: &Rule) -> bool {
    matches!(rule, Rule::Difference { .. } | Rule::Ratio { .. })
}

/// The ratios that the black dots state.
pub(super) fn ratios(rules: &[Rule]) -> BTreeSet<u32> {
    let mut ratios = BTreeSet::new();
    for rule in rules {
        if let Rule::Ratio { value, .. } = rule {
            ratios.insert(*value);
        }
    }
    ratios
}
