//! Sorts each rule of a puzzle into what can be drawn and what must be said.

use super::area::{heading_across, meet, touch};
use super::brush;
use crate::puzzle::{Cell, Shape};
use crate::rules::{Colour, Mark, Rule, Rules};
use serde_json::Value;

/// More of one rule's data than this would bury the picture, as an automaton's table can.
const MAX_CHARACTERS_OF_DATA: usize = 600;

/// One rule, ready to draw.
pub(super) struct Clue<'a> {
    pub rule: &'a Rule,
    /// Those of its marks that fit their cells.
    pub marks: Vec<Mark>,
    /// Whether the marks say all that there is to say of this one clue.
    pub is_drawn: bool,
    /// The colour of any shaded areas.
    pub tint: Colour,
}

pub(super) fn of(rules: &Rules) -> Vec<Clue<'_>> {
    let (shape, mut tints_used) = (rules.shape(), 0);
    let clue = |rule| {
        let mut marks = Rule::marks(rule, shape);
        let is_drawn = !marks.is_empty() && marks.iter().all(|mark| says_all(mark, shape));
        marks.retain(|mark| matches!(mark, Mark::Line { .. }) || says_all(mark, shape));
        let tint = brush::tint(tints_used);
        tints_used += usize::from(has_shade(&marks));
        Clue { rule, marks, is_drawn, tint }
    };
    rules.variants().iter().map(clue).collect()
}

pub(super) fn has_shade(marks: &[Mark]) -> bool {
    marks.iter().any(|mark| matches!(mark, Mark::Shade { .. }))
}

/// Whether a reader can tell from the mark which cells it means.
fn says_all(mark: &Mark, shape: Shape) -> bool {
    let is_unbroken = |cells: &[Cell]| cells.windows(2).all(|pair| touch(pair[0], pair[1]));
    match mark {
        Mark::Line { cells, .. } => cells.len() > 1 && is_unbroken(cells),
        // A number is read to the right or downward.
        Mark::Pill { cells } => is_unbroken(cells) && cells.is_sorted(),
        Mark::Badge { cells, .. } => meet(cells),
        Mark::Outside { cells, .. } => heading_across(cells, shape).is_some(),
        Mark::Cage { .. } | Mark::Shade { .. } | Mark::Diagonal { .. } | Mark::Symbol { .. } => {
            true
        }
        Mark::Words => false,
    }
}

/// The rule's name, as the start of a sentence.
pub(super) fn heading(rule: &Rule) -> String {
    let mut letters = rule.name().chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The cells and numbers of one clue, as in `r1c1 r1c2, sum 7`. A whole-grid rule has none.
pub(super) fn data(rule: &Rule) -> String {
    let mut value = serde_json::to_value(rule).expect("rules have only string keys");
    if let Some(members) = value.as_object_mut() {
        members.remove("rule");
    }
    let text = spell(&value);
    match text.char_indices().nth(MAX_CHARACTERS_OF_DATA) {
        Some((end, _)) => format!("{} ... (the puzzle's JSON has the rest)", &text[..end]),
        None => text,
    }
}

fn spell(value: &Value) -> String {
    let nested = |value: &Value| match value {
        Value::Array(_) | Value::Object(_) => format!("({})", spell(value)),
        _ => spell(value),
    };
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => Vec::from_iter(items.iter().map(nested)).join(" "),
        Value::Object(members) => {
            let speaks_for_itself = |name: &str| matches!(name, "rule" | "cell" | "cells");
            let mut members = Vec::from_iter(members.iter().filter(|(_, value)| !value.is_null()));
            members.sort_by_key(|(name, _)| (*name != "rule", !speaks_for_itself(name)));
            let member = |&(name, value): &(&String, &Value)| match speaks_for_itself(name) {
                true => spell(value),
                false => format!("{name} {}", spell(value)),
            };
            Vec::from_iter(members.iter().map(member)).join(", ")
        }
        _ => value.to_string(),
    }
}
