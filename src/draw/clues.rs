//! Sorts each rule of a puzzle into what can be drawn and what must be said.

use super::area::{heading_across, is_unbroken, meet, pieces};
use super::brush;
use super::brush::length_in_digits;
use super::groups::{self, Group, MAX_LISTED, setters_name};
use super::layer_views::LayerView;
use crate::grid::{Cell, Shape};
use crate::rules::{Colour, Mark, Pen, Rule, Rules, Texture};
use std::collections::{HashMap, HashSet};

/// In digits. A longer label would be too small to read.
const MAX_LABEL_LENGTH: f32 = 9.5;

/// Areas of one kind that cover the grid more often than this could not be told apart.
const MAX_COVERINGS: usize = 2;

const TRACES: [Colour; 5] =
    [Colour::DARK_GREY, Colour(0xd9772b), Colour(0x2f9e5b), Colour(0xb0509e), Colour::DARK_BLUE];

/// One rule, ready to draw.
pub(super) struct DrawnClue<'a> {
    pub rule: &'a Rule,
    /// What its setter calls it, if it has no picture.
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
    let mut cells_of_kind: HashMap<&str, usize> = HashMap::new();
    for rule in rules.variants() {
        *cells_of_kind.entry(rule.name()).or_default() += rule.cells().len();
        *of_kind.entry(rule.name()).or_default() += 1;
    }
    let clue = |(index, rule): (usize, &'a Rule)| {
        // A mark on the grid would be taken for a clue about its digits.
        let is_on_digits = rule.cells().iter().all(|&cell| shape.contains(cell));
        let mut marks = if is_on_digits { rule.marks_in(rules.layout()) } else { Vec::new() };
        let is_area = |mark: &Mark| matches!(mark, Mark::Cage { .. } | Mark::Shade { .. });
        let is_crowded = cells_of_kind[rule.name()] > MAX_COVERINGS * shape.cell_count();
        if is_crowded && marks.iter().any(is_area) {
            marks.clear();
        }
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
        let has_picture = !marks.is_empty() && trace(&marks).is_none();
        let name = setters_name(rules, index).filter(|_| !has_picture);
        DrawnClue { rule, name, marks, is_drawn, tint }
    };
    let is_stated = |rule| views.iter().any(|view| view.states(rule));
    let unstated = rules.variants().iter().enumerate().filter(|(_, rule)| !is_stated(rule));
    let mut clues = Vec::from_iter(unstated.map(clue));
    sort_out_traces(&mut clues, shape);
    clues
}

/// The faint line by which a rule with no picture is found.
fn trace(marks: &[Mark]) -> Option<&[Cell]> {
    match marks {
        [Mark::Line { cells, pen: Pen(_, Texture::Faint), .. }] => Some(cells),
        _ => None,
    }
}

/// The traces of each name get their own colour. They are dropped if they would cover the grid, or
/// pass for all the rules of a group that is not listed.
fn sort_out_traces(clues: &mut [DrawnClue], shape: Shape) {
    let is_clear = |group: &&Group| {
        let traces = Vec::from_iter(group.clues.iter().filter_map(|clue| trace(&clue.marks)));
        let steps: usize = traces.iter().map(|cells| cells.len() - 1).sum();
        let is_listed = group.clues[0].name.is_none() && group.clues.len() <= MAX_LISTED;
        (1..=shape.cell_count()).contains(&steps)
            && (is_listed || traces.len() == group.clues.len())
    };
    let key = |clue: &DrawnClue| clue.name.map(String::from).ok_or(clue.rule.name());
    let groups = groups::by(clues.iter(), key);
    let clear = groups.iter().filter(is_clear).map(|group| key(group.clues[0]));
    let colours: HashMap<_, _> = clear.zip(TRACES.into_iter().cycle()).collect();
    for clue in clues.iter_mut().filter(|clue| trace(&clue.marks).is_some()) {
        match (colours.get(&key(clue)), &mut clue.marks[..]) {
            (Some(&colour), [Mark::Line { pen, .. }]) => *pen = Pen(colour, Texture::Faint),
            _ => clue.marks.clear(),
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
