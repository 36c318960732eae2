//! SudokuMaker's negative rules. Each kind of mark lists the values that unmarked neighbours may
//! not have, and a dot exempts its pair from the other kind's list only if it says so.

use super::clues::{DIFFERENCE, Element, RATIO, XV, read};
use crate::format::read::fpuzzles::number;
use crate::format::read::negative::{Edges, all_edges, edges_marked, forbid, is_dot};
use crate::puzzle::Shape;
use crate::rules::Rule;
use serde_json::Value;
use std::collections::BTreeSet;

pub(super) fn negative_rules(
    elements: &[&Value],
    clues: &[Rule],
    shape: Shape,
) -> Result<Vec<Rule>, String> {
    let ratios = BTreeSet::from_iter(clues.iter().filter_map(|rule| match rule {
        Rule::Ratio { value, .. } => Some(*value),
        _ => None,
    }));
    let mut rules = Vec::new();
    for (kind, overriding) in
        [(DIFFERENCE, "overrideNegativeDifferences"), (RATIO, "overrideNegativeRatios"), (XV, "")]
    {
        let lists = elements
            .iter()
            .filter(|element| element["type"] == kind)
            .filter_map(|element| element["negative"].as_array());
        let values: BTreeSet<u32> = lists
            .flatten()
            .map(number)
            .collect::<Option<_>>()
            .ok_or("a negative rule lists something that is no number")?;
        if values.is_empty() {
            continue;
        }
        let mut exempt = Edges::new();
        for &value in
            elements.iter().filter(|element| element["type"] == kind || element[overriding] == true)
        {
            let marks = read(
                number(&value["type"]).unwrap_or(kind),
                Element { value, shape, regions: &Value::Null },
            )?;
            exempt.extend(edges_marked(&marks, |rule| {
                is_dot(rule) || matches!(rule, Rule::Xv { .. })
            }));
        }
        let is_as_ours = |ours: &[u32]| {
            values.iter().eq(ours) && (kind == XV || exempt == edges_marked(clues, is_dot))
        };
        match kind {
            DIFFERENCE if is_as_ours(&[1]) => rules.push(Rule::NonConsecutive),
            RATIO if is_as_ours(&[2]) && ratios.is_subset(&values) => {
                rules.push(Rule::NegativeRatio)
            }
            XV if is_as_ours(&[5, 10]) => rules.push(Rule::NegativeXv),
            _ => rules.extend(forbid(&(&all_edges(shape) - &exempt), shape, |a, b| match kind {
                DIFFERENCE => values.contains(&a.abs_diff(b)),
                RATIO => {
                    a.max(b).is_multiple_of(a.min(b)) && values.contains(&(a.max(b) / a.min(b)))
                }
                _ => values.contains(&(a + b)),
            })),
        }
    }
    Ok(rules)
}
