//! Rules about unmarked neighbours, where another program exempts other pairs than ours do.

use crate::grid::{Cell, Digit, Shape};
use crate::rules::Rule;
use std::collections::BTreeSet;

/// Pairs of neighbours, each in reading order.
pub(super) type Edges = BTreeSet<[Cell; 2]>;

pub(super) fn all_edges(shape: Shape) -> Edges {
    let edges = |cell| {
        [(0, 1), (1, 0)].into_iter().filter_map(move |step| Some([cell, shape.step(cell, step)?]))
    };
    shape.cells().flat_map(edges).collect()
}

pub(super) fn edges_marked(rules: &[Rule], is_mark: impl Fn(&Rule) -> bool) -> Edges {
    let ends = rules.iter().filter(|rule| is_mark(rule)).map(Rule::cells);
    let ends = ends.filter(|ends| ends.iter().all(|cell| cell.layer().is_none()));
    ends.map(|ends| [ends[0].min(ends[1]), ends[0].max(ends[1])]).collect()
}

/// A relation on each of the edges.
pub(super) fn forbid(
    edges: &Edges,
    shape: Shape,
    is_forbidden: impl Fn(u32, u32) -> bool,
) -> Vec<Rule> {
    let digits = || shape.values().map(|value| value as Digit);
    let mut pairs: Vec<[Digit; 2]> = digits().flat_map(|a| digits().map(move |b| [a, b])).collect();
    pairs.retain(|&[a, b]| !is_forbidden(a.into(), b.into()));
    let relation = |cells| Rule::Relation { cells, pairs: pairs.clone(), all: false };
    edges.iter().map(|edge| relation(edge.to_vec())).collect()
}

/// No neighbours are consecutive, not even those at these dots, which our own rule exempts.
pub(super) fn non_consecutive(dots: &Edges, shape: Shape) -> Vec<Rule> {
    [vec![Rule::NonConsecutive], forbid(dots, shape, |a, b| a.abs_diff(b) == 1)].concat()
}
