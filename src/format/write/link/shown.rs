//! Each rule as a link has it: its clue, its look, and whether a player can make it out.

use super::clues::clue;
use super::entry::Addition;
use super::looks::{Look, look};
use super::margin::margin_places;
use crate::draw::area::{is_unbroken, pieces};
use crate::format::has_usual_blocks;
use crate::grid::{Cell, Shape};
use crate::rules::{Mark, Rule, Rules};
use std::collections::{BTreeSet, HashMap, HashSet};

pub(in crate::format) struct Shown {
    /// The rule that a reader of the link will find.
    pub rule: Rule,
    /// It is `None` if the link cannot hold the rule.
    pub(super) clue: Option<Addition>,
    pub look: Look,
    /// Whether its drawing alone tells which cells it means, and in which order.
    pub is_legible: bool,
}

/// Only the order of the result, and the tints of clones, depend on the order of the rules.
pub(in crate::format) fn shown(rules: &Rules) -> Vec<Shown> {
    let shape = rules.shape();
    let is_in_the_grid = |rule: &Rule| rule.cells().into_iter().all(|cell| shape.contains(cell));
    let (linked, in_layers): (Vec<_>, Vec<_>) =
        as_linked(rules).into_iter().partition(is_in_the_grid);
    let lost = |rule| Shown { rule, clue: None, look: Look::default(), is_legible: false };
    let mut clones = 0;
    let mut all = Vec::new();
    for (margin, rule) in margin_places(&linked, shape).into_iter().zip(linked) {
        let Some(clue) = clue(&rule, margin.as_ref()) else {
            all.push(lost(rule));
            continue;
        };
        let look = look(&rule, margin.as_ref(), shape, clones);
        clones += usize::from(matches!(rule, Rule::Clone { .. }));
        let is_legible =
            margin.map_or_else(|| is_legible_alone(&rule, shape), |margin| !margin.is_hidden);
        all.push(Shown { rule, clue: Some(clue), look, is_legible });
    }
    mark_overlaps(&mut all, shape);
    all.extend(in_layers.into_iter().map(lost));
    all
}

/// The same rules, with those that have no key of their own put in terms of others.
fn as_linked(rules: &Rules) -> Vec<Rule> {
    let shape = rules.shape();
    // SudokuPad takes an extra region to hold the digits from 1 up to its size.
    let all_differ = |cells: Vec<Cell>| {
        if cells.len() == shape.house_size() {
            Rule::ExtraRegion { cells }
        } else {
            Rule::Cage { cells, sum: None }
        }
    };
    let has_negative_xv = rules.variants().contains(&Rule::NegativeXv);
    let mut linked = Vec::new();
    for rule in rules.variants() {
        match rule {
            Rule::Disjoint if has_usual_blocks(shape) => linked.push(rule.clone()),
            Rule::Disjoint => {
                let regions = rules.houses().blocks();
                let group = |place: usize| regions.iter().map(|it| shape.cell(it[place])).collect();
                let groups = (0..shape.house_size()).filter(|_| regions.len() > 1).map(group);
                linked.extend(groups.map(all_differ));
            }
            Rule::Windoku => {
                for mark in rule.marks(shape) {
                    if let Mark::Shade { cells } = mark {
                        linked.push(all_differ(cells));
                    }
                }
            }
            Rule::ExtraRegion { cells } => linked.push(all_differ(cells.clone())),
            // All that it does is to exempt its cells from that rule.
            Rule::Xv { sum: 0, .. } if !has_negative_xv => {}
            _ => linked.push(rule.clone()),
        }
    }
    let mut groups = HashSet::new();
    linked.retain(|rule| match rule {
        Rule::ExtraRegion { cells } | Rule::Cage { cells, sum: None } => {
            groups.insert((rule.name(), cells.clone()))
        }
        _ => true,
    });
    linked
}

fn is_legible_alone(rule: &Rule, shape: Shape) -> bool {
    let is_legible = |mark: &Mark| match mark {
        Mark::Line { cells, .. } => {
            // It may close a loop, but where it meets itself otherwise, its way on is open.
            let visited: HashSet<&Cell> = cells.iter().skip(1).collect();
            cells.len() > 1 && visited.len() == cells.len() - 1 && is_unbroken(cells)
        }
        Mark::Pill { cells } => is_unbroken(cells) && cells.is_sorted(),
        Mark::Cage { cells, .. } | Mark::Shade { cells } => pieces(cells, shape).len() == 1,
        _ => true,
    };
    !matches!(rule, Rule::Clone { .. }) && rule.marks(shape).iter().all(is_legible)
}

/// Somewhere that only one drawing can be made out, since the sites move nothing aside.
#[derive(PartialEq, Eq, Hash)]
enum DrawingSpot {
    Symbol(Cell),
    Cage(Cell),
    Shade(Cell),
    /// The edge or the corner between these cells.
    Joint(BTreeSet<Cell>),
    Step(BTreeSet<Cell>),
    /// A cell on a line with this look.
    Junction(Cell, String),
}

fn spots(shown: &Shown, shape: Shape) -> Vec<DrawingSpot> {
    let set = |cells: &[Cell]| BTreeSet::from_iter(cells.iter().copied());
    let mut spots = Vec::new();
    for mark in shown.rule.marks(shape) {
        match mark {
            Mark::Symbol { cell, .. } => spots.push(DrawingSpot::Symbol(cell)),
            Mark::Pill { cells } => spots.extend(cells.into_iter().map(DrawingSpot::Symbol)),
            Mark::Cage { cells, .. } => spots.extend(cells.into_iter().map(DrawingSpot::Cage)),
            Mark::Shade { cells } => spots.extend(cells.into_iter().map(DrawingSpot::Shade)),
            Mark::Badge { cells, .. } => spots.push(DrawingSpot::Joint(set(&cells))),
            Mark::Line { cells, .. } => {
                spots.extend(cells.windows(2).map(|pair| DrawingSpot::Step(set(pair))));
                spots.extend(
                    cells.iter().map(|&cell| DrawingSpot::Junction(cell, shown.look.name.clone())),
                );
            }
            _ => {}
        }
    }
    spots
}

fn mark_overlaps(all: &mut [Shown], shape: Shape) {
    let mut users: HashMap<DrawingSpot, BTreeSet<usize>> = HashMap::new();
    for (index, shown) in all.iter().enumerate().filter(|(_, shown)| shown.clue.is_some()) {
        for spot in spots(shown, shape) {
            users.entry(spot).or_default().insert(index);
        }
    }
    for users in users.into_values().filter(|users| users.len() > 1) {
        let looks: HashSet<&str> = users.iter().map(|&user| &all[user].look.name[..]).collect();
        let are_branches =
            looks.len() == 1 && users.iter().all(|&user| may_branch(&all[user].rule));
        for user in users {
            all[user].is_legible &= are_branches;
        }
    }
}

/// Whether players read such lines that meet as the branches of one, and rightly.
fn may_branch(rule: &Rule) -> bool {
    matches!(
        rule,
        Rule::Thermometer { .. }
            | Rule::SlowThermometer { .. }
            | Rule::Arrow { .. }
            | Rule::Whispers { .. }
    )
}
