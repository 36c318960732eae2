//! The sentences that a link's rules text has from us, since a player sees only that text and what
//! is drawn. They depend on the rules alone, so a reader can tell them from the setter's.

use super::dots::ratios;
use super::write::link::{Shown, shown};
use crate::draw::area::pieces;
use crate::grid::Cell;
use crate::prose::choice;
use crate::puzzle::Puzzle;
use crate::rules::{Rule, Rules};
use std::collections::{HashMap, HashSet};

/// The member of f-puzzles JSON that lists, as strings, the parts of the source that were not read.
/// We write it for a puzzle in doubt, and a link that has it is in doubt for those parts.
pub(crate) const UNREAD_KEY: &str = "unread";

const PENCILMARKS: &str = "A cell that starts with small digits holds one of those digits.";
const NEIGHBOURS: &str = "Neighbours are cells that share an edge.";

/// The setter's text, and then a line for each thing that the rules ask.
pub(super) fn with_our_sentences(puzzle: &Puzzle) -> String {
    let text = &puzzle.about().rules_text;
    let mut lines = Vec::new();
    // A setter's own text says how the grid is filled, and may know better.
    lines.push(if text.is_empty() { basic_rule(puzzle.rules()) } else { format!("{text}\n") });
    lines.extend(puzzle.pencilmarks().map(|_| PENCILMARKS.into()));
    lines.extend(sentences(puzzle.rules()));
    if lines.len() == 1 && !text.is_empty() { text.clone() } else { lines.join("\n") }
}

/// The setter's own part of a rules text. A sentence of ours stays if these rules do not bear it
/// out, since it then states a rule that is not typed.
pub(crate) fn without_our_sentences(text: &str, rules: &Rules) -> String {
    if text.is_empty() {
        return String::new();
    }
    let mut ours: HashSet<String> = sentences(rules).into_iter().collect();
    ours.extend([basic_rule(rules), PENCILMARKS.into()]);
    let mut lines: Vec<&str> = text.split('\n').collect();
    let ends_with_ours = lines.last().is_some_and(|&line| ours.contains(line));
    lines.retain(|&line| !ours.contains(line));
    if ends_with_ours && lines.last() == Some(&"") {
        lines.pop();
    }
    lines.join("\n")
}

fn basic_rule(rules: &Rules) -> String {
    format!("Put 1 to {} once in each {}.", rules.shape().digit_count(), rules.houses_in_words())
}

/// A line for each kind of clue, and under it one for each such clue that is not plain to see.
fn sentences(rules: &Rules) -> Vec<String> {
    let mut paragraphs: Vec<Vec<String>> = Vec::new();
    let mut numbers = HashMap::new();
    for shown in shown(rules) {
        let number = *numbers.entry(legend(&shown, rules)).or_insert_with_key(|legend| {
            paragraphs.push(vec![legend.clone()]);
            paragraphs.len() - 1
        });
        paragraphs[number].extend(particulars(&shown));
    }
    let mut lines = scattered_regions(rules);
    lines.extend(paragraphs.into_iter().flatten());
    if lines.iter().any(|line| line.to_lowercase().contains("neighbour")) {
        lines.push(NEIGHBOURS.into());
    }
    lines
}

fn legend(Shown { rule, look, .. }: &Shown, rules: &Rules) -> String {
    let heading = if look.name.is_empty() { rule.heading() } else { look.name.clone() };
    let meaning = match rule {
        Rule::NegativeRatio => {
            let mut ratios = ratios(rules.variants());
            if ratios.is_empty() {
                ratios.insert(2);
            }
            let ratios = choice(ratios.iter().map(|ratio| format!("1:{ratio}")));
            format!("Neighbours with no dot between them are not in the ratio {ratios}.")
        }
        Rule::Entropic { groups, .. } if groups.is_empty() => {
            let top = rules.shape().digit_count();
            let third = (top + 1) / 3;
            format!(
                "Any three cells in turn along an entropic line have a low digit (up to {third}), \
                 a middle one, and a high one (from {}).",
                top - third + 1
            )
        }
        Rule::Xv { sum: 0, .. } => {
            "It counts as an X or a V, but its two digits may have any sum.".into()
        }
        _ => rule.meaning(),
    };
    format!("{heading}: {meaning}")
}

fn particulars(shown: &Shown) -> Option<String> {
    let data = (!shown.is_legible).then(|| shown.rule.data()).filter(|data| !data.is_empty())?;
    Some(format!("• {}: {data}", shown.rule.heading()))
}

/// Outlines cannot show which pieces make one region.
fn scattered_regions(rules: &Rules) -> Vec<String> {
    let shape = rules.shape();
    let mut lines = Vec::new();
    for region in rules.houses().blocks() {
        let cells = Vec::from_iter(region.iter().map(|&index| shape.cell(index)));
        if pieces(&cells, shape).len() > 1 {
            let names = Vec::from_iter(cells.iter().map(Cell::to_string));
            lines.push(format!("These cells are one region: {}.", names.join(" ")));
        }
    }
    lines
}
