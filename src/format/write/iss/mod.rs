//! The text of Interactive Sudoku Solver (ISS). A rule that ISS has no name for is written as its
//! constraints, for each of which it has one.

mod areas;
mod canvas;
mod constraints;
mod grid;
mod labels;
mod merge;
mod names;
mod places;

use crate::format::iss::{NOTES, nfa};
use crate::grid::Cell;
use crate::model::Variables;
use crate::prose::printable;
use crate::puzzle::Puzzle;
use crate::rules::{Rule, Rules};
use canvas::Canvas;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use std::collections::{HashMap, HashSet};
use std::fmt::Display;

/// ISS takes no larger weight in a sum.
const MAX_WEIGHT: i64 = 100;
const ESCAPED_IN_LABELS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'_').remove(b'-');

pub(super) struct Written {
    pub text: String,
    /// The rules that are left out.
    pub lost: Vec<Rule>,
}

/// The error names what ISS cannot hold of the layout.
pub(super) fn write(puzzle: &Puzzle) -> Result<Written, String> {
    let rules = puzzle.rules();
    let about = puzzle.about();
    let mut writer = IssWriter::new(rules)?;
    let mut text = grid::write(puzzle, &writer.canvas);
    let mut lost = Vec::new();
    for (index, rule) in rules.variants().iter().enumerate() {
        writer.label = rules.label_of(index);
        writer.is_in_a_group = matches!(rule, Rule::Or { .. } | Rule::And { .. });
        match writer.rule(rule) {
            Some(items) => text += &items,
            None => lost.push(rule.clone()),
        }
    }
    if writer.ties && writer.has_ranks() && !rules.variants().contains(&Rule::DistinctRanks) {
        text += ".FullRankTies~any";
    }
    let mut text = merge::merged(&text);
    for (mark, note) in NOTES.into_iter().zip([&about.title, &about.author, &about.rules_text]) {
        text.extend(note.lines().map(|line| format!("\n{mark} {}", printable(line))));
    }
    Ok(Written { text: text + "\n", lost })
}

fn joined(numbers: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    Vec::from_iter(numbers.into_iter().map(|number| number.to_string())).join(separator)
}

fn encoded(label: &str) -> impl Display {
    utf8_percent_encode(label, ESCAPED_IN_LABELS)
}

fn are_distinct(cells: &[Cell]) -> bool {
    HashSet::<&Cell>::from_iter(cells).len() == cells.len()
}

struct IssWriter<'a> {
    rules: &'a Rules,
    canvas: Canvas<'a>,
    variables: Variables,
    /// The puzzle's automata, unless they are too large.
    packed: HashMap<&'a str, String>,
    /// That of the rule which is being written.
    label: Option<&'a str>,
    is_in_a_group: bool,
    /// Whether ranks may tie, which ISS has one switch for.
    ties: bool,
    /// The corners, the places outside the grid and the ranks that are used. ISS keeps only one
    /// clue in each.
    taken: HashSet<String>,
    /// How many loops have been given a `Var` for their two sides.
    loops: usize,
}

impl<'a> IssWriter<'a> {
    fn new(rules: &'a Rules) -> Result<Self, String> {
        let canvas = Canvas::of(rules)?;
        let packed = |(name, table)| Some((name, nfa::pack(table, canvas.range)?));
        let ties =
            rules.variants().iter().any(|rule| matches!(rule, Rule::FullRank { ties: true, .. }));
        Ok(IssWriter {
            rules,
            variables: Variables::of(rules.layout()),
            packed: rules.automata().filter_map(packed).collect(),
            canvas,
            label: None,
            is_in_a_group: false,
            ties,
            taken: HashSet::new(),
            loops: 0,
        })
    }

    fn rule(&mut self, rule: &Rule) -> Option<String> {
        let named =
            self.area(rule).or_else(|| self.is_portable(rule).then(|| self.at_the_top(rule))?);
        named.or_else(|| self.anywhere(rule))
    }

    fn anywhere(&self, rule: &Rule) -> Option<String> {
        let named = if self.is_portable(rule) { self.by_name(rule) } else { None };
        named.or_else(|| self.as_constraints(rule))
    }

    fn as_constraints(&self, rule: &Rule) -> Option<String> {
        self.constraints(&rule.lower(self.rules).ok()?)
    }

    /// The argument that labels a table or an automaton, if there is a label.
    fn label_or(&self, usual: &str) -> String {
        match self.label.unwrap_or(usual) {
            "" => String::new(),
            label => format!("~_{}", encoded(label)),
        }
    }

    /// Whether ISS has our regions as boxes or as jigsaw pieces.
    fn has_own_regions(&self) -> bool {
        self.canvas.has_boxes() || grid::has_jigsaw(self.rules, &self.canvas)
    }

    /// ISS may fail on a larger sum than that of all the values but the lowest and the highest, and
    /// loses solutions where 0 is a value.
    fn fits_between_crusts(&self, sum: u32) -> bool {
        let range = self.canvas.range;
        range.lowest == 1 && sum <= (2..range.highest()).sum()
    }
}
