//! Sorts each rule of a puzzle into what can be drawn and what must be said.

use super::area::{heading_across, is_unbroken, meet, pieces};
use super::brush;
use super::brush::length_in_digits;
use crate::grid::{Cell, Shape};
use crate::rules::{Colour, Mark, Rule, Rules};
use std::collections::{HashMap, HashSet};

/// More of one rule's data than this would bury the picture, as an automaton's table can.
const MAX_CHARACTERS_OF_DATA: usize = 600;

/// In digits. A longer label would be too small to read.
const MAX_LABEL_LENGTH: f32 = 9.5;

/// One rule, ready to draw.
pub(super) struct DrawnClue<'a> {
    pub rule: &'a Rule,
    /// Those of its marks that fit their cells.
    pub marks: Vec<Mark>,
    /// Whether the marks say all that there is to say of this one clue.
    pub is_drawn: bool,
    /// The colour of any shaded areas.
    pub tint: Colour,
}

pub(super) fn of(rules: &Rules) -> Vec<DrawnClue<'_>> {
    let shape = rules.shape();
    let mut tints_used = 0;
    let mut of_kind: HashMap<&str, usize> = HashMap::new();
    for rule in rules.variants() {
        *of_kind.entry(rule.name()).or_default() += 1;
    }
    let clue = |rule| {
        let mut marks = Rule::marks(rule, shape);
        marks.retain(|mark| *mark != Mark::WordsUnlessAlone || of_kind[rule.name()] > 1);
        let is_drawn = !marks.is_empty()
            && marks.iter().all(|mark| says_all(mark, shape))
            && are_areas_distinct(&marks, shape);
        // What is only unclear still helps the reader to find the cells that the words name.
        marks.retain_mut(|mark| {
            let says_all = says_all(mark, shape);
            match mark {
                Mark::Cage { label, .. } if !says_all => *label = "…".into(),
                Mark::Line { .. } => {}
                _ => return says_all,
            }
            true
        });
        let tint = brush::tint(tints_used);
        tints_used += usize::from(has_shade(&marks));
        DrawnClue { rule, marks, is_drawn, tint }
    };
    rules.variants().iter().map(clue).collect()
}

pub(super) fn has_shade(marks: &[Mark]) -> bool {
    marks.iter().any(|mark| matches!(mark, Mark::Shade { .. }))
}

/// Whether a reader can tell from the mark which cells it means.
fn says_all(mark: &Mark, shape: Shape) -> bool {
    match mark {
        Mark::Line { cells, .. } => cells.len() > 1 && is_unbroken(cells),
        // A number is read to the right or downward.
        Mark::Pill { cells } => is_unbroken(cells) && cells.is_sorted(),
        Mark::Badge { cells, .. } => meet(cells),
        Mark::Outside { cells, .. } => heading_across(cells, shape).is_some(),
        Mark::Sign { cells } => meet(cells),
        Mark::Cage { label: text, .. } | Mark::Label { text, .. } => {
            length_in_digits(text) <= MAX_LABEL_LENGTH
        }
        Mark::Shade { .. } | Mark::Diagonal { .. } | Mark::Symbol { .. } => true,
        Mark::Words | Mark::WordsUnlessAlone => false,
    }
}

/// Several areas in one tint can be told apart only if each is one piece, and none is on another.
fn are_areas_distinct(marks: &[Mark], shape: Shape) -> bool {
    let mut areas = Vec::new();
    for mark in marks {
        if let Mark::Shade { cells } = mark {
            areas.push(cells.as_slice());
        }
    }
    let cells = areas.concat();
    let are_whole = areas.len() < 2 || areas.iter().all(|area| pieces(area, shape).len() == 1);
    are_whole && HashSet::<&Cell>::from_iter(&cells).len() == cells.len()
}

/// What the rule asks, after its name unless the sentence has that already.
pub(super) fn meaning(rule: &Rule) -> String {
    let meaning = rule.meaning();
    let is_named = meaning.to_lowercase().contains(&rule.name().to_lowercase());
    if is_named { meaning } else { format!("{}: {meaning}", rule.heading()) }
}

/// As much of a rule's data as a picture has room for.
pub(super) fn data(rule: &Rule) -> String {
    let text = rule.data();
    match text.char_indices().nth(MAX_CHARACTERS_OF_DATA) {
        Some((end, _)) => format!("{} ... (the puzzle's JSON has the rest)", &text[..end]),
        None => text,
    }
}
