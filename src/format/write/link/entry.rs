//! The members of f-puzzles JSON that hold its clues and drawings.

use crate::grid::{Cell, Digit};
use serde::Serialize;
use std::collections::BTreeMap;

/// One clue or drawing. Each key uses a few of the fields.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ClueJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cell: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clone_cells: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub direction: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub values: Option<Vec<Digit>>,
    #[serde(rename = "baseC", skip_serializing_if = "Option::is_none")]
    pub fill: Option<String>,
    #[serde(rename = "outlineC", skip_serializing_if = "Option::is_none")]
    pub outline: Option<String>,
    #[serde(rename = "fontC", skip_serializing_if = "Option::is_none")]
    pub ink: Option<String>,
    /// In cells, but in half cells for a line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub width: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub angle: Option<f64>,
    /// That of a text, in half cells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<f64>,
    /// Marks a drawing that only shows a typed rule.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from_constraint: Option<&'static str>,
}

impl ClueJson {
    pub(super) fn area(cells: &[Cell]) -> ClueJson {
        ClueJson { cells: names(cells), ..ClueJson::default() }
    }

    pub(super) fn line(cells: &[Cell]) -> ClueJson {
        ClueJson { lines: vec![names(cells)], ..ClueJson::default() }
    }

    pub(super) fn at(place: String) -> ClueJson {
        ClueJson { cell: Some(place), ..ClueJson::default() }
    }

    pub(super) fn valued(self, value: impl ToString) -> ClueJson {
        ClueJson { value: Some(value.to_string()), ..self }
    }
}

/// Right digits in some cells lift the fog from others. Only SudokuPad knows it.
#[derive(Serialize)]
pub(super) struct TriggerEffect {
    pub trigger: Cause,
    pub effect: Effect,
}

#[derive(Serialize)]
pub(super) struct Cause {
    #[serde(rename = "type")]
    pub kind: &'static str,
    pub cell: String,
}

#[derive(Serialize)]
pub(super) struct Effect {
    #[serde(rename = "type")]
    pub kind: &'static str,
    pub cells: String,
}

/// What is put under a key.
pub(super) enum Addition {
    Switch(&'static str),
    Word(&'static str, String),
    Entry(&'static str, Box<ClueJson>),
    Trigger(TriggerEffect),
}

pub(super) fn under(key: &'static str, entry: ClueJson) -> Addition {
    Addition::Entry(key, Box::new(entry))
}

#[derive(Default, Serialize)]
pub(super) struct ClueMembers {
    #[serde(flatten)]
    switches: BTreeMap<&'static str, bool>,
    #[serde(flatten)]
    words: BTreeMap<&'static str, Vec<String>>,
    #[serde(flatten)]
    entries: BTreeMap<&'static str, Vec<ClueJson>>,
    #[serde(rename = "triggereffect", skip_serializing_if = "Vec::is_empty")]
    triggers: Vec<TriggerEffect>,
}

impl ClueMembers {
    pub fn extend(&mut self, additions: impl IntoIterator<Item = Addition>) {
        for addition in additions {
            match addition {
                Addition::Switch(key) => *self.switches.entry(key).or_default() = true,
                Addition::Word(key, word) => self.words.entry(key).or_default().push(word),
                Addition::Entry(key, entry) => self.entries.entry(key).or_default().push(*entry),
                Addition::Trigger(trigger) => self.triggers.push(trigger),
            }
        }
    }
}

pub(super) fn name(cell: Cell) -> String {
    cell.to_string().to_uppercase()
}

pub(super) fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().copied().map(name).collect()
}
