//! A puzzle as our JSON holds it.

mod layout;
mod unread;
pub(crate) mod values;

pub(super) use layout::StoredLayout;
pub(super) use unread::StoredUnread;

use crate::grid::PuzzleError;
use crate::puzzle::{About, Artwork, Drawing, Fog, Puzzle};
use crate::rules::{AutomatonTable, Rule};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use values::ValueRows;

/// A puzzle as we write it. Users store this, and so do exported CNFs: add fields, never change one.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Stored {
    pub(super) puzzle: ValueRows,
    #[serde(flatten)]
    pub(super) layout: StoredLayout,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) pencilmarks: Option<Vec<Vec<Vec<u32>>>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) automata: BTreeMap<String, AutomatonTable>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) rules: Vec<LabelledRule>,
    #[serde(flatten)]
    about: About,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) drawings: Vec<Drawing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) fog: Option<Fog>,
    /// The only member that puts a puzzle in doubt.
    #[serde(skip_serializing_if = "Option::is_none")]
    unread: Option<StoredUnread>,
}

/// A rule's own members, and beside them what its setter calls it.
#[derive(Serialize)]
pub(super) struct LabelledRule {
    #[serde(flatten)]
    rule: Rule,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<String>,
}

/// With `flatten`, a rule would no longer refuse members that it does not know.
impl<'de> Deserialize<'de> for LabelledRule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<LabelledRule, D::Error> {
        let mut value = Value::deserialize(deserializer)?;
        let label = match value.as_object_mut().and_then(|members| members.remove("label")) {
            None | Some(Value::Null) => None,
            Some(Value::String(label)) => Some(label),
            Some(_) => return Err(D::Error::custom("a \"label\" must be a string")),
        };
        Ok(LabelledRule { rule: Rule::from_json(&value).map_err(D::Error::custom)?, label })
    }
}

impl From<&Puzzle> for Stored {
    fn from(puzzle: &Puzzle) -> Stored {
        let rules = puzzle.rules();
        let labelled = |(index, rule): (usize, &Rule)| LabelledRule {
            rule: rule.clone(),
            label: rules.label_of(index).map(String::from),
        };
        Stored {
            puzzle: puzzle.givens().json_rows(),
            layout: StoredLayout::from(rules),
            pencilmarks: puzzle.pencilmarks().map(|marks| values::of_marks(marks, puzzle.layout())),
            automata: rules.automata().map(|(name, table)| (name.into(), table.clone())).collect(),
            rules: rules.variants().iter().enumerate().map(labelled).collect(),
            about: puzzle.about().clone(),
            drawings: puzzle.artwork().drawings.clone(),
            fog: puzzle.artwork().fog.clone(),
            unread: puzzle.unread().map(StoredUnread::from),
        }
    }
}

impl TryFrom<Stored> for Puzzle {
    type Error = PuzzleError;

    fn try_from(stored: Stored) -> Result<Puzzle, PuzzleError> {
        let size = (stored.puzzle.len(), stored.puzzle.first().map_or(0, Vec::len));
        let has_chaos = stored.rules.iter().any(|labelled| labelled.rule == Rule::Chaos);
        let mut rules = stored.layout.into_rules(size, has_chaos)?;
        for (name, table) in stored.automata {
            rules = rules.with_automaton(&name, table)?;
        }
        let givens = values::grid("puzzle", stored.puzzle, &rules)?;
        let artwork = Artwork { drawings: stored.drawings, fog: stored.fog };
        artwork.validate(rules.shape())?;
        let variants = stored.rules.into_iter().map(|it| (it.rule, it.label.map(Into::into)));
        let rules = rules.and_labelled(variants.collect())?;
        let unread = stored.unread.map(|unread| unread.under(&rules)).transpose()?;
        let puzzle = Puzzle::blank(rules)
            .with_givens(givens)
            .with_about(stored.about)
            .with_artwork(artwork)
            .with_unread(unread.unwrap_or_default());
        let Some(marks) = stored.pencilmarks else { return Ok(puzzle) };
        let marks = values::marks(marks, puzzle.layout())?;
        puzzle.with_pencilmarks(marks)
    }
}

/// Names the member that is at fault.
fn in_member(name: &str) -> impl Fn(PuzzleError) -> PuzzleError {
    move |error| PuzzleError(format!("in \"{name}\", {error}"))
}
