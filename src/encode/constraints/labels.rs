//! Constraints that ask only which variables are equal. Those on the labels of regions are stated on
//! the pairs of cells that share a region, since the labels themselves are known last.

use super::diagram::{Input, merge_parallel};
use super::integer::Integer;
use super::{Emitted, Encoder};
use crate::deadline::Stop;
use crate::grid::{Digit, DigitSet};
use crate::model::compile::{Edge, LayeredGraph};
use crate::model::{Automaton, Runs, Variable};
use crate::sat::Lit;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// Beyond this, an automaton reads the labels as it would any digits.
const MAX_STEPS: usize = 200_000;

/// Where an automaton on labels has got to.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Reading {
    node: u32,
    /// For each label met so far, the first variable that had it. The automaton was given those as
    /// the labels 1, 2 and so on. If it only counts them, these are stand-ins.
    met: Vec<Variable>,
}

impl Encoder<'_, '_> {
    pub(super) fn runs(&mut self, runs: &Runs) -> Emitted {
        let variables = self.model.variables;
        let mut lengths = Vec::new();
        for arm in &runs.arms {
            let mut unbroken = Lit::TRUE;
            let mut reaches = Vec::new();
            for &variable in arm {
                let is_equal = self.are_equal(runs.anchor, variable);
                unbroken = self.both(unbroken, is_equal, || {
                    format!(
                        "the run from {} reaches {}",
                        variables.name(runs.anchor),
                        variables.name(variable)
                    )
                });
                reaches.push(unbroken);
            }
            lengths.push(Integer::unary(reaches));
        }
        let mut total = (*self.sum_of(vec![runs.count])?).clone();
        for value in &mut total.values {
            *value += runs.offset;
        }
        let name = || format!("a part of what {} counts", variables.name(runs.count));
        let [a, b] = self.add_halves(&lengths, &(total.least()..=total.most()), &name)?;
        self.assert_sum([&a, &b], &total)
    }

    pub(super) fn is_label(&self, variable: Variable) -> bool {
        self.regions.as_ref().is_some_and(|labels| labels.binary_search(&variable).is_ok())
    }

    /// States a relation between two labels, and tells whether it could.
    pub(super) fn pair_of_labels(
        &mut self,
        [a, b]: [Variable; 2],
        holds: &dyn Fn(Digit, Digit) -> bool,
    ) -> bool {
        if !self.is_label(a) || !self.is_label(b) {
            return false;
        }
        let digits = self.model.variables.digits_of(a).iter();
        let [if_equal, if_different] = [holds(1, 1), holds(1, 2.min(*digits.end()))];
        let expected = |x, y| if x == y { if_equal } else { if_different };
        let is_blind =
            || digits.clone().all(|x| digits.clone().all(|y| holds(x, y) == expected(x, y)));
        if !is_blind() {
            return false;
        }
        let are_equal = self.are_equal(a, b);
        for (is_allowed, case) in [(if_equal, are_equal), (if_different, !are_equal)] {
            if !is_allowed {
                self.builder.clause([!case]);
            }
        }
        true
    }

    /// States an automaton that reads some labels, and tells whether it could. It must be blind to
    /// which label is which. Each label is then read as the earlier one that it equals, or as new.
    pub(super) fn automaton_on_labels(
        &mut self,
        variables: &[Variable],
        automaton: &Automaton,
    ) -> Result<bool, Stop> {
        let is_label = Vec::from_iter(variables.iter().map(|&variable| self.is_label(variable)));
        let Some(first) = is_label.iter().position(|&is_label| is_label) else { return Ok(false) };
        let label_count = self.model.variables.digits_of(variables[first]).count;
        let domain = |(&variable, &is_label): (&Variable, &bool)| {
            if is_label { DigitSet::up_to(label_count) } else { self.numbering.domain(variable) }
        };
        let domains = Vec::from_iter(variables.iter().zip(&is_label).map(domain));
        let graph = match LayeredGraph::new(automaton, &domains, MAX_STEPS, self.builder.deadline) {
            Err(Stop::TooLarge) => return Ok(false),
            made => made?,
        };
        // A swap and a rotation generate every permutation.
        let top = label_count as Digit;
        let swap = |label| if label <= 2.min(top) { 1 + 2.min(top) - label } else { label };
        let is_blind = keeps_language(&graph, &is_label, &swap)
            && keeps_language(&graph, &is_label, &|label| label % top + 1);
        if !is_blind {
            return Ok(false);
        }
        let only_counts = only_counts(&graph, &is_label);
        let Some(layers) = readings(&graph, variables, &is_label, only_counts) else {
            return Ok(false);
        };

        let mut sources = vec![Lit::TRUE];
        let mut earlier_labels = Vec::new();
        for ((&variable, is_label), (from, edges)) in variables.iter().zip(is_label).zip(layers) {
            let name = self.model.variables.name(variable);
            if !is_label {
                let input = Input { name, symbols: self.numbering.literals(variable).collect() };
                sources = self.layer(&sources, &input, &merge_parallel(edges, 0, 0), true)?;
                continue;
            }
            let mut entering =
                vec![Vec::new(); edges.iter().map(|edge| edge.to as usize + 1).max().unwrap_or(0)];
            let mut leaving = vec![Vec::new(); sources.len()];
            for edge in edges {
                let met = if only_counts { &earlier_labels } else { &from[edge.from as usize].met };
                let equals =
                    Vec::from_iter(met.iter().map(|&earlier| self.are_equal(earlier, variable)));
                let is_new = usize::from(edge.digit) > from[edge.from as usize].met.len();
                let is_read = match equals.get(usize::from(edge.digit) - 1) {
                    Some(&is_equal) if !only_counts => is_equal,
                    _ => {
                        let is_old =
                            self.any(equals, || format!("{name} equals one of some earlier cells"));
                        if is_new { !is_old } else { is_old }
                    }
                };
                let used = self.both(sources[edge.from as usize], is_read, || {
                    format!("{name} leads to state {}", edge.to + 1)
                });
                entering[edge.to as usize].push(used);
                leaving[edge.from as usize].push(used);
            }
            for (source, ways) in sources.into_iter().zip(leaving) {
                self.builder.implies(source, ways);
            }
            sources = entering
                .into_iter()
                .map(|ways| self.any(ways, || format!("a state after {name}")))
                .collect();
            earlier_labels.push(variable);
            self.builder.size()?;
        }
        Ok(true)
    }
}

/// Whether the graph is deterministic, and accepts the same when the labels are renamed so. It is
/// minimal, so it does just if its nodes can be matched up.
fn keeps_language(
    graph: &LayeredGraph,
    is_label: &[bool],
    rename: &dyn Fn(Digit) -> Digit,
) -> bool {
    let mut images = vec![None; graph.states.len()];
    images[0] = Some(0);
    for (layer, &is_label) in graph.layers.iter().zip(is_label) {
        for edges in layer.edges.chunk_by(|a, b| a.from == b.from) {
            let Some(image) = images[edges[0].from as usize] else { return false };
            let others = layer.leaving(image);
            if others.len() != edges.len()
                || edges.windows(2).any(|pair| pair[0].digit == pair[1].digit)
            {
                return false;
            }
            for edge in edges {
                let digit = if is_label { rename(edge.digit) } else { edge.digit };
                let Some(other) = others.iter().find(|other| other.digit == digit) else {
                    return false;
                };
                if *images[edge.to as usize].get_or_insert(other.to) != other.to {
                    return false;
                }
            }
        }
    }
    true
}

/// Whether the automaton asks of a label only whether it is new, and never which earlier one it is.
fn only_counts(graph: &LayeredGraph, is_label: &[bool]) -> bool {
    // Each node that can be reached, with the number of labels met on the way.
    let mut reached = BTreeSet::from([(0, 0)]);
    for (layer, &is_label) in graph.layers.iter().zip(is_label) {
        for (node, met) in std::mem::take(&mut reached) {
            let edges = layer.leaving(node);
            if !is_label {
                reached.extend(edges.iter().map(|edge| (edge.to, met)));
                continue;
            }
            let target = |label| edges.iter().find(|edge| edge.digit == label).map(|edge| edge.to);
            if (2..=met).any(|old| target(old) != target(1)) {
                return false;
            }
            reached.extend(target(1).filter(|_| met > 0).map(|to| (to, met)));
            reached.extend(target(met + 1).map(|to| (to, met + 1)));
        }
    }
    true
}

/// For each variable: the readings before it, and the edges from those to the next. It is `None` if
/// there are too many.
fn readings(
    graph: &LayeredGraph,
    variables: &[Variable],
    is_label: &[bool],
    only_counts: bool,
) -> Option<Vec<(Vec<Reading>, Vec<Edge>)>> {
    let mut layers = Vec::new();
    let mut sources = vec![Reading { node: 0, met: Vec::new() }];
    let mut steps_left = MAX_STEPS / 10;
    for (place, layer) in graph.layers.iter().enumerate() {
        let reads_more_labels = is_label[place + 1..].contains(&true);
        let mut numbers: FxHashMap<Reading, u32> = FxHashMap::default();
        let mut targets = Vec::new();
        let mut edges = Vec::new();
        for (from, reading) in (0..).zip(&sources) {
            for edge in layer.leaving(reading.node) {
                let mut met = reading.met.clone();
                match usize::from(edge.digit).checked_sub(met.len()).filter(|_| is_label[place]) {
                    Some(2..) => continue,
                    Some(1) => met.push(variables[if only_counts { 0 } else { place }]),
                    _ if only_counts && is_label[place] && edge.digit > 1 => continue,
                    _ => {}
                }
                if !reads_more_labels {
                    met.clear();
                }
                let to =
                    *numbers.entry(Reading { node: edge.to, met }).or_insert_with_key(|target| {
                        targets.push(target.clone());
                        targets.len() as u32 - 1
                    });
                steps_left = steps_left.checked_sub(1)?;
                edges.push(Edge { from, digit: edge.digit, to });
            }
        }
        layers.push((std::mem::replace(&mut sources, targets), edges));
    }
    Some(layers)
}
