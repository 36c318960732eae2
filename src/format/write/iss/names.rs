//! The rules that ISS has a name for, wherever they stand.

use super::{IssWriter, MAX_WEIGHT, are_distinct, encoded, joined};
use crate::format::iss::{BASE_64, UNNAMED_AUTOMATON, key_of, nfa};
use crate::grid::{Cell, DigitRange};
use crate::rules::{AutomatonTable, Rule};
use base64::Engine;
use std::fmt::Display;

/// ISS takes no larger sum on a sum line.
const MAX_LINE_SUM: u32 = 30;

impl IssWriter<'_> {
    pub(super) fn by_name(&self, rule: &Rule) -> Option<String> {
        let canvas = &self.canvas;
        let range = canvas.range;
        let has_every_value = |cells: &[Cell]| {
            cells.iter().map(|&cell| canvas.range_of(cell)).reduce(DigitRange::joined)
                == Some(range)
        };
        let long = |head: &dyn Display, cells: &[Cell]| {
            (cells.len() > 1).then(|| canvas.item(head, cells))
        };
        match rule {
            Rule::Cage { cells, sum: sum @ (None | Some(1..)) } => {
                Some(canvas.item(format_args!("Cage~{}", sum.unwrap_or(0)), cells))
            }
            Rule::ExtraRegion { cells } => Some(canvas.item("AllDifferent", cells)),
            Rule::Thermometer { cells } => long(&"Thermo", cells),
            Rule::Renban { cells } => long(&"Renban", cells),
            // ISS fails on a line with no inner cell, and never ends on one that meets itself.
            Rule::Between { cells } if cells.len() > 2 && are_distinct(cells) => {
                long(&"Between", cells)
            }
            Rule::Palindrome { cells } => long(&"Palindrome", cells),
            Rule::Zipper { cells } => long(&"Zipper", cells),
            Rule::DoubleArrow { cells } => long(&"DoubleArrow", cells),
            Rule::ValueIndex { cells } => long(&"ValueIndexing", cells),
            Rule::Equality { cells } if has_every_value(cells) => long(&"EqualityCage", cells),
            Rule::CountingCircles { cells } => long(&"CountingCircles", cells),
            Rule::Entropic { cells, groups }
                if groups.is_empty() && range.values() == (1..=9) && has_every_value(cells) =>
            {
                long(&"Entropic", cells)
            }
            Rule::RegionSumLine { cells }
                if self.has_own_regions() && !self.rules.regions().contains(&None) =>
            {
                long(&"RegionSumLine", cells)
            }
            Rule::GreaterThan { cells } if canvas.are_neighbours(*cells) => {
                long(&"GreaterThan", cells)
            }
            Rule::Whispers { cells, gap } => long(&format_args!("Whisper~{gap}"), cells),
            Rule::Modular { cells, modulus } => long(&format_args!("Modular~{modulus}"), cells),
            Rule::Lockout { cells, gap: gap @ 1.. } => long(&format_args!("Lockout~{gap}"), cells),
            Rule::Rellik { cells, sum: sum @ 1.. } => {
                long(&format_args!("RellikCage~{sum}"), cells)
            }
            Rule::Lunchbox { cells, sum } if self.fits_between_crusts(*sum) => {
                long(&format_args!("Lunchbox~{sum}"), cells)
            }
            Rule::LookAndSay { cells, clue } => long(&format_args!("LookAndSay~{clue}"), cells),
            Rule::CountDistinct { .. } => long(&"CountDistinct", &rule.cells()),
            Rule::Allowed { cell, digits } => {
                Some(canvas.allowed(*cell, digits.iter().map(|&digit| digit.into())))
            }
            Rule::SumLine { cells, sum: sum @ ..=MAX_LINE_SUM, closed } => Some(
                canvas.item(format_args!("SumLine~{sum}"), cells)
                    + if *closed { "~LOOP" } else { "" },
            ),
            Rule::Arrow { bulb, .. } if bulb.len() == 1 => long(&"Arrow", &rule.cells()),
            Rule::Arrow { bulb, .. }
                if bulb.is_sorted()
                    && bulb.windows(2).all(|pair| canvas.are_neighbours([pair[0], pair[1]])) =>
            {
                long(&format_args!("PillArrow~{}", bulb.len()), &rule.cells())
            }
            Rule::Sum { cells, sum, weights } if weights.is_empty() => {
                Some(canvas.item(format_args!("Sum~{sum}"), cells))
            }
            Rule::Sum { cells, sum, weights }
                if weights.iter().all(|&weight| i64::from(weight).abs() <= MAX_WEIGHT) =>
            {
                Some(canvas.item(format_args!("Sum~{sum}_=_{}", joined(weights, "_")), cells))
            }
            Rule::Quadruple { cells, digits } | Rule::ContainsAtLeast { cells, digits }
                if !digits.is_empty() =>
            {
                Some(canvas.item(format_args!("ContainAtLeast~{}", joined(digits, "_")), cells))
            }
            Rule::ContainsExactly { cells, digits } if !digits.is_empty() => {
                Some(canvas.item(format_args!("ContainExact~{}", joined(digits, "_")), cells))
            }
            Rule::SameValues { groups } if groups.len() > 1 => {
                Some(canvas.item(format_args!("SameValues~{}", groups.len()), &groups.concat()))
            }
            Rule::EqualSums { groups } => Some(format!(
                ".EqualSum{}",
                joined(groups.iter().map(|cells| canvas.names(cells)), "~-")
            )),
            Rule::SlowThermometer { cells } => long(
                &format_args!("Pair~{}{}", key_of(range, |a, b| a <= b), self.label_or("slow")),
                cells,
            ),
            Rule::Nabner { cells } => long(
                &format_args!(
                    "PairX~{}{}",
                    key_of(range, |a, b| a.abs_diff(b) > 1),
                    self.label_or("nabner")
                ),
                cells,
            ),
            Rule::Relation { cells, pairs, all }
                if !all || pairs.iter().all(|&[a, b]| pairs.contains(&[b, a])) =>
            {
                let key = key_of(range, |a, b| pairs.contains(&[a, b]));
                let name = if *all { "PairX" } else { "Pair" };
                long(&format_args!("{name}~{key}{}", self.label_or("")), cells)
            }
            // ISS refuses a pattern that names a digit beyond the grid's.
            Rule::Regex { cells, pattern }
                if pattern
                    .chars()
                    .filter_map(|c| c.to_digit(36))
                    .all(|digit| range.values().contains(&digit)) =>
            {
                Some(canvas.item(format_args!("Regex~{}", BASE_64.encode(pattern)), cells))
            }
            Rule::Automaton { cells, start, accept, steps, breaks } => {
                // Where there are breaks, no cell holds 0, which then stands for one.
                let at_break =
                    steps.iter().filter(|(_, values, _)| !breaks.is_empty() && values.contains(&0));
                let table = AutomatonTable {
                    start: start.to_vec(),
                    accept: accept.to_vec(),
                    steps: steps.clone(),
                    at_break: at_break.map(|&(from, _, to)| (from, to)).collect(),
                };
                let head = format!("{}{}", nfa::pack(&table, range)?, self.label_or(""));
                self.automaton_line(&head, &table, cells, breaks)
            }
            Rule::Follows { automaton, cells, breaks } => {
                let head =
                    format!("{}{}", self.packed.get(&automaton[..])?, self.label_for(automaton));
                self.automaton_line(&head, self.rules.automaton(automaton)?, cells, breaks)
            }
            Rule::Or { rules } => {
                Some(self.either(
                    rules.iter().map(|rule| self.in_a_choice(rule)).collect::<Option<_>>()?,
                ))
            }
            Rule::And { rules } => rules.iter().map(|rule| self.anywhere(rule)).collect(),
            _ => None,
        }
    }

    /// ISS has no names for automata, so a name stands in for a label. A group has only the
    /// label of its first part.
    fn label_for(&self, automaton: &str) -> String {
        let is_its_own = |label| !self.is_in_a_group || automaton.starts_with(label);
        if self.label.is_some_and(is_its_own) || automaton.starts_with(UNNAMED_AUTOMATON) {
            self.label_or("")
        } else {
            format!("~_{}", encoded(automaton))
        }
    }

    /// ISS refuses a break unless the automaton has a step for one.
    fn automaton_line(
        &self,
        head: &str,
        table: &AutomatonTable,
        cells: &[Cell],
        breaks: &[usize],
    ) -> Option<String> {
        if !breaks.is_sorted() || !breaks.is_empty() && table.at_break.is_empty() {
            return None;
        }
        let ends = [&[0], breaks, &[cells.len()]].concat();
        let segments = ends.windows(2).map(|ends| self.canvas.names(&cells[ends[0]..ends[1]]));
        Some(format!(".NFA~{head}{}", joined(segments, "~-")))
    }
}
