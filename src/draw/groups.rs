//! Gathers the clues that a key or a note speaks of together, so that the words stay few.

use super::clues::DrawnClue;
use crate::grid::Cell;
use crate::prose::{count, thousands};
use crate::rules::{Rule, Rules};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::Hash;

/// A group is listed clue by clue only within both these limits. One clue alone is cut short.
pub(super) const MAX_LISTED: usize = 12;
const MAX_CHARACTERS: usize = 600;
const MAX_CELLS_UNDER_A_NAME: usize = 12;
/// Further groups get one line between them.
const MAX_GROUPS: usize = 24;

/// What the setter calls a rule: its label, or else the name of its automaton.
pub(super) fn setters_name(rules: &Rules, index: usize) -> Option<&str> {
    let automaton = match &rules.variants()[index] {
        Rule::Follows { automaton, .. } => Some(automaton.as_str()),
        _ => None,
    };
    rules.label_of(index).filter(|label| !label.trim().is_empty()).or(automaton)
}

pub(super) struct Group<'a> {
    pub clues: Vec<&'a DrawnClue<'a>>,
}

/// The clues that have one key, in the order of the first of each.
pub(super) fn by<'a, Key: Hash + Eq>(
    clues: impl IntoIterator<Item = &'a DrawnClue<'a>>,
    key: impl Fn(&'a DrawnClue<'a>) -> Key,
) -> Vec<Group<'a>> {
    let mut groups: Vec<Group> = Vec::new();
    let mut numbers = HashMap::new();
    for clue in clues {
        let number = *numbers.entry(key(clue)).or_insert(groups.len());
        if number == groups.len() {
            groups.push(Group { clues: Vec::new() });
        }
        groups[number].clues.push(clue);
    }
    groups
}

impl Group<'_> {
    /// The cells and numbers of the clues that are not drawn, or else a count of them.
    pub fn listing(&self) -> Vec<String> {
        let undrawn = Vec::from_iter(self.clues.iter().filter(|clue| !clue.is_drawn));
        let shown = undrawn.iter().take(MAX_LISTED + 1).map(|clue| cut_short(data(clue.rule)));
        let lines = Vec::from_iter(shown.filter(|line| !line.is_empty()));
        let length: usize = lines.iter().map(|line| line.chars().count()).sum();
        if lines.len() < 2 || lines.len() <= MAX_LISTED && length <= MAX_CHARACTERS {
            lines
        } else {
            vec![format!(
                "{} of these, which the puzzle's JSON lists",
                thousands(undrawn.len() as u64)
            )]
        }
    }

    /// The setter's name for them, if they have one, with their number and, if few, their cells.
    pub fn under_its_name(&self) -> Option<String> {
        let name = cut_short(self.clues[0].name?.replace('\n', " "));
        let rules = count(self.clues.len(), "rule");
        let cells = Vec::from_iter(self.clues.iter().map(|clue| clue.rule.cells()));
        if !(1..=MAX_CELLS_UNDER_A_NAME).contains(&cells.concat().len()) {
            return Some(format!("“{name}”: {rules}."));
        }
        let spelt = |cells: &Vec<Cell>| Vec::from_iter(cells.iter().map(Cell::to_string)).join(" ");
        let places = Vec::from_iter(cells.iter().map(spelt)).join("; ");
        Some(format!("“{name}”: {rules}, at {places}."))
    }
}

/// What a rule's sentence leaves out.
fn data(rule: &Rule) -> String {
    let says_all =
        matches!(rule, Rule::Connected { .. } | Rule::YinYang { .. } | Rule::Loop { .. });
    if says_all { String::new() } else { rule.data() }
}

pub(super) fn cut_short(text: String) -> String {
    match text.char_indices().nth(MAX_CHARACTERS) {
        Some((end, _)) => format!("{} ... (the puzzle's JSON has the rest)", &text[..end]),
        None => text,
    }
}

/// Takes away the smallest groups, if there are too many, and gives the words that stand for them.
pub(super) fn trim(groups: &mut Vec<Group>) -> Option<String> {
    if groups.len() > MAX_GROUPS {
        groups.sort_by_key(|group| Reverse(group.clues.len()));
    }
    let rest = groups.split_off(MAX_GROUPS.min(groups.len()));
    let clues: usize = rest.iter().map(|group| group.clues.len()).sum();
    (clues > 0).then(|| format!("The puzzle's JSON has {}.", count(clues, "further rule")))
}
