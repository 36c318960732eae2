//! SudokuMaker's rules about neighbours that depend on several elements.
//!
//! Each kind of mark lists the values that unmarked neighbours may not have, and a dot exempts its
//! pair from the other kind's list only if it says so.

use super::clues::{DIFFERENCE, Element, MAXIMUM, MINIMUM, RATIO, XV, read};
use crate::draw::area::HEADINGS;
use crate::format::dots::{is_dot, ratios};
use crate::format::read::foreign::negative::{Edges, all_edges, edges_marked, forbid};
use crate::format::read::foreign::value::number;
use crate::format::read::foreign::{Reading, negative};
use crate::grid::{Cell, Shape};
use crate::rules::Rule;
use std::collections::BTreeSet;

const OVERRIDES_DIFFERENCES: &str = "overrideNegativeDifferences";

pub(super) fn negative_rules(elements: &[Element], clues: &[Rule], shape: Shape) -> Reading {
    let mut rules = Vec::new();
    for (kind, overriding) in
        [(DIFFERENCE, OVERRIDES_DIFFERENCES), (RATIO, "overrideNegativeRatios"), (XV, "")]
    {
        let lists =
            of_type(elements, kind).filter_map(|element| element.value["negative"].as_array());
        let values: Option<BTreeSet<u32>> = lists.flatten().map(number).collect();
        let values = values.ok_or("a negative rule lists something that is no number")?;
        if values.is_empty() {
            continue;
        }
        let mut exempt = Edges::new();
        let is_exempting =
            |value: &serde_json::Value| value["type"] == kind || value[overriding] == true;
        for &element in elements.iter().filter(|element| is_exempting(element.value)) {
            let marks = read(number(&element.value["type"]).unwrap_or(kind), element)?;
            exempt.extend(edges_marked(&marks, |rule| {
                is_dot(rule) || matches!(rule, Rule::Xv { .. })
            }));
        }
        let is_as_ours = |ours: &[u32]| {
            values.iter().eq(ours) && (kind == XV || exempt == edges_marked(clues, is_dot))
        };
        match kind {
            DIFFERENCE if is_as_ours(&[1]) => rules.push(Rule::NonConsecutive),
            RATIO if is_as_ours(&[2]) && ratios(clues).is_subset(&values) => {
                rules.push(Rule::NegativeRatio)
            }
            XV if is_as_ours(&[5, 10]) => rules.push(Rule::NegativeXv),
            _ => rules.extend(forbid(&(&all_edges(shape) - &exempt), shape, |a, b| match kind {
                DIFFERENCE => values.contains(&a.abs_diff(b)),
                RATIO => values.iter().any(|&ratio| a.min(b).checked_mul(ratio) == Some(a.max(b))),
                _ => values.contains(&(a + b)),
            })),
        }
    }
    Ok(rules)
}

fn of_type<'a>(elements: &[Element<'a>], kind: u32) -> impl Iterator<Item = Element<'a>> {
    elements.iter().copied().filter(move |element| element.value["type"] == kind)
}

/// Every dot lifts our rule. There, only a white dot of 1 does, and a black one that says so. Any
/// other white dot keeps its digits from being consecutive by itself.
pub(super) fn non_consecutive(elements: &[Element], shape: Shape) -> Reading {
    let mut black = Edges::new();
    let mut lifted = Edges::new();
    for element in of_type(elements, RATIO) {
        let edges =
            if element.value[OVERRIDES_DIFFERENCES] == true { &mut lifted } else { &mut black };
        edges.extend(edges_marked(&read(RATIO, element)?, is_dot));
    }
    for element in of_type(elements, DIFFERENCE) {
        lifted.extend(edges_marked(&read(DIFFERENCE, element)?, is_dot));
    }
    Ok(negative::non_consecutive(&(&black - &lifted), shape))
}

/// Any two of our maximums exempt each other, but there only those of one element do. So with
/// minimums.
pub(super) fn between_extremes(elements: &[Element], shape: Shape) -> Reading {
    let mut pairs = BTreeSet::new();
    for kind in [MAXIMUM, MINIMUM] {
        let mut areas = Vec::new();
        for element in of_type(elements, kind) {
            areas.push(BTreeSet::from_iter(element.cells(&element.value["cells"])?));
        }
        let marked: BTreeSet<Cell> = areas.iter().flatten().copied().collect();
        for cells in &areas {
            for &cell in cells {
                for other in HEADINGS.into_iter().filter_map(|step| shape.step(cell, step)) {
                    if marked.contains(&other) && !cells.contains(&other) {
                        pairs.insert(if kind == MAXIMUM { [cell, other] } else { [other, cell] });
                    }
                }
            }
        }
    }
    Ok(pairs.into_iter().map(|cells| Rule::GreaterThan { cells }).collect())
}
