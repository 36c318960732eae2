//! Gathers the clues that a key or a note speaks of together, so that the words stay few.

use super::clues::DrawnClue;
use crate::prose::{count, thousands};
use crate::rules::{Rule, Rules};
use std::collections::HashMap;
use std::hash::Hash;

/// A group is listed clue by clue only within both these limits. One clue alone is cut short.
const MAX_LISTED: usize = 12;
const MAX_CHARACTERS: usize = 600;
/// Further groups get one line between them.
pub(super) const MAX_GROUPS: usize = 24;

/// What the setter calls a rule: its label, or else the name of its automaton.
pub(super) fn setters_name(rules: &Rules, index: usize) -> Option<&str> {
    let automaton = match &rules.variants()[index] {
        Rule::Follows { automaton, .. } => Some(automaton.as_str()),
        _ => None,
    };
    rules.label_of(index).filter(|label| !label.trim().is_empty()).or(automaton)
}

pub(super) struct Group<'a> {
    /// There is at least one.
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
    /// The cells and numbers of those clues that pass the test, or `None` if they are too many.
    pub fn listing(&self, is_listed: impl Fn(&DrawnClue) -> bool) -> Option<Vec<String>> {
        let listed = Vec::from_iter(self.clues.iter().filter(|clue| is_listed(clue)));
        if listed.len() > MAX_LISTED {
            return None;
        }
        let mut lines = Vec::from_iter(listed.into_iter().map(|clue| cut_short(data(clue))));
        lines.retain(|line| !line.is_empty());
        let length: usize = lines.iter().map(|line| line.chars().count()).sum();
        (lines.len() < 2 || length <= MAX_CHARACTERS).then_some(lines)
    }

    /// The setter's name for them and their number, if they have such a name.
    pub fn heading(&self) -> Option<String> {
        let name = cut_short(self.clues[0].name?.replace('\n', " "));
        Some(format!("“{name}”: {}.", count(self.clues.len(), "rule")))
    }
}

/// A setter's name stands in for a table that no player would read.
fn data(DrawnClue { rule, name, .. }: &DrawnClue) -> String {
    let is_table = matches!(
        rule,
        Rule::Follows { .. }
            | Rule::Automaton { .. }
            | Rule::Relation { .. }
            | Rule::Or { .. }
            | Rule::And { .. }
    );
    if name.is_some() && is_table {
        Vec::from_iter(rule.cells().iter().map(ToString::to_string)).join(" ")
    } else if name.is_some() {
        format!("{}: {}", rule.name(), rule.data())
    } else {
        rule.data()
    }
}

pub(super) fn cut_short(text: String) -> String {
    match text.char_indices().nth(MAX_CHARACTERS) {
        Some((end, _)) => format!("{} ... (the puzzle's JSON has the rest)", &text[..end]),
        None => text,
    }
}

/// Stands for clues that are too many to list.
pub(super) fn unlisted(number: usize) -> String {
    format!("{} of these, which the puzzle's JSON lists", thousands(number as u64))
}

/// Takes away the groups that are over the limit, and gives the words that stand for them.
pub(super) fn trim(groups: &mut Vec<Group>) -> Option<String> {
    let rest = groups.split_off(MAX_GROUPS.min(groups.len()));
    let clues: usize = rest.iter().map(|group| group.clues.len()).sum();
    (clues > 0).then(|| format!("The puzzle's JSON has {}.", count(clues, "further rule")))
}
