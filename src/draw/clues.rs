//! Sorts each rule of a puzzle into what can be drawn and what must be said.

use super::area::{heading_across, is_unbroken, meet, pieces};
use super::brush;
use super::brush::length_in_digits;
use super::groups::setters_name;
use super::layer_views::LayerView;
use crate::grid::{Cell, Shape};
use crate::rules::{Colour, Mark, Pen, Rule, Rules, Texture};
use std::collections::{HashMap, HashSet};

/// In digits. A longer label would be too small to read.
const MAX_LABEL_LENGTH: f32 = 9.5;

const TRACES: [Colour; 5] =
    [Colour::DARK_GREY, Colour(0xd9772b), Colour(0x2f9e5b), Colour(0xb0509e), Colour::DARK_BLUE];

/// One rule, ready to draw.
pub(super) struct DrawnClue<'a> {
    pub rule: &'a Rule,
    /// What its setter calls it, unless its marks say it all.
    pub name: Option<&'a str>,
    /// Those of its marks that fit their cells.
    pub marks: Vec<Mark>,
    /// Whether the marks say all that there is to say of this one clue.
    pub is_drawn: bool,
    /// The colour of any shaded areas.
    pub tint: Colour,
}

/// Leaves out the rules that the views of the layers state.
pub(super) fn of<'a>(rules: &'a Rules, views: &[LayerView]) -> Vec<DrawnClue<'a>> {
    let shape = rules.shape();
    let mut tints_used = 0;
    let mut of_kind: HashMap<&str, usize> = HashMap::new();
    for rule in rules.variants() {
        *of_kind.entry(rule.name()).or_default() += 1;
    }
    let clue = |(index, rule): (usize, &'a Rule)| {
        // A mark on the grid would be taken for a clue about its digits.
        let is_on_digits = rule.cells().iter().all(|&cell| shape.contains(cell));
        let mut marks = if is_on_digits { rule.marks(shape) } else { Vec::new() };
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
        let name = setters_name(rules, index).filter(|_| !is_drawn);
        DrawnClue { rule, name, marks, is_drawn, tint }
    };
    let is_stated = |rule| views.iter().any(|view| view.states(rule));
    let unstated = rules.variants().iter().enumerate().filter(|(_, rule)| !is_stated(rule));
    let mut clues = Vec::from_iter(unstated.map(clue));
    sort_out_traces(&mut clues, shape);
    clues
}

/// The faint lines of each name get their own colour. Those that would cover the grid say nothing,
/// and are dropped.
fn sort_out_traces(clues: &mut [DrawnClue], shape: Shape) {
    let mut names = Vec::new();
    let mut lengths: HashMap<_, usize> = HashMap::new();
    for clue in clues.iter() {
        if let [Mark::Line { cells, pen: Pen(_, Texture::Faint), .. }] = &clue.marks[..] {
            *lengths.entry(clue.name).or_default() += cells.len() - 1;
            names.extend((!names.contains(&clue.name)).then_some(clue.name));
        }
    }
    names.retain(|name| lengths[name] <= shape.cell_count());
    for clue in clues {
        if let [Mark::Line { pen: Pen(colour, Texture::Faint), .. }] = &mut clue.marks[..] {
            match names.iter().position(|&name| name == clue.name) {
                Some(number) => *colour = TRACES[number % TRACES.len()],
                None => clue.marks.clear(),
            }
        }
    }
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
        Mark::Pointers { .. } | Mark::Caption(_) => true,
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
pub(super) fn meaning(DrawnClue { rule, marks, .. }: &DrawnClue) -> String {
    let mut meaning = rule.meaning();
    if !meaning.to_lowercase().contains(&rule.name().to_lowercase()) {
        meaning = format!("{}: {meaning}", rule.heading());
    }
    for mark in marks {
        if let Mark::Caption(sentence) = mark {
            meaning += &format!(" {sentence}");
        }
    }
    meaning
}
