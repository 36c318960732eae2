//! The rules that ISS has a name for, wherever they stand.

use super::{
    IssWriter, MAX_WEIGHT, allowed, are_distinct, constraints, fits_between_crusts, item, joined,
};
use crate::draw::area::meet;
use crate::format::iss::{BASE_64, key_of};
use crate::grid::Cell;
use crate::rules::Rule;
use base64::Engine;
use std::fmt::Display;

/// ISS takes no larger sum on a sum line.
const MAX_LINE_SUM: u32 = 30;

impl IssWriter<'_> {
    pub(super) fn by_name(&self, rule: &Rule) -> Option<String> {
        let digit_count = self.rules.shape().digit_count();
        let long =
            |head: &dyn Display, cells: &[Cell]| (cells.len() > 1).then(|| item(head, cells));
        let segments = |groups: &mut dyn Iterator<Item = &[Cell]>| {
            joined(groups.map(|cells| item("", cells).replace('.', "")), "~-")
        };
        match rule {
            Rule::Cage { cells, sum: sum @ (None | Some(1..)) } => {
                Some(item(format_args!("Cage~{}", sum.unwrap_or(0)), cells))
            }
            Rule::ExtraRegion { cells } => Some(item("AllDifferent", cells)),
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
            Rule::Equality { cells } => long(&"EqualityCage", cells),
            Rule::CountingCircles { cells } => long(&"CountingCircles", cells),
            Rule::Entropic { cells, groups } if groups.is_empty() && digit_count == 9 => {
                long(&"Entropic", cells)
            }
            Rule::RegionSumLine { cells }
                if self.rules.houses().blocks().len() == self.rules.shape().rows() =>
            {
                long(&"RegionSumLine", cells)
            }
            Rule::GreaterThan { cells } if meet(cells) => long(&"GreaterThan", cells),
            Rule::Whispers { cells, gap } => long(&format_args!("Whisper~{gap}"), cells),
            Rule::Modular { cells, modulus } => long(&format_args!("Modular~{modulus}"), cells),
            Rule::Lockout { cells, gap: gap @ 1.. } => long(&format_args!("Lockout~{gap}"), cells),
            Rule::Rellik { cells, sum: sum @ 1.. } => {
                long(&format_args!("RellikCage~{sum}"), cells)
            }
            Rule::Lunchbox { cells, sum } if fits_between_crusts(*sum, digit_count) => {
                long(&format_args!("Lunchbox~{sum}"), cells)
            }
            Rule::LookAndSay { cells, clue } => long(&format_args!("LookAndSay~{clue}"), cells),
            Rule::CountDistinct { .. } => long(&"CountDistinct", &rule.cells()),
            Rule::Allowed { cell, digits } => Some(allowed(*cell, digits.iter().copied())),
            Rule::SumLine { cells, sum: sum @ ..=MAX_LINE_SUM, closed } => Some(
                item(format_args!("SumLine~{sum}"), cells) + if *closed { "~LOOP" } else { "" },
            ),
            Rule::Arrow { bulb, .. } if bulb.len() == 1 => long(&"Arrow", &rule.cells()),
            Rule::Arrow { bulb, .. } if bulb.is_sorted() && bulb.windows(2).all(meet) => {
                long(&format_args!("PillArrow~{}", bulb.len()), &rule.cells())
            }
            Rule::Sum { cells, sum, weights } if weights.is_empty() => {
                Some(item(format_args!("Sum~{sum}"), cells))
            }
            Rule::Sum { cells, sum, weights }
                if weights.iter().all(|&weight| i64::from(weight).abs() <= MAX_WEIGHT) =>
            {
                Some(item(format_args!("Sum~{sum}_=_{}", joined(weights, "_")), cells))
            }
            Rule::Quadruple { cells, digits } | Rule::ContainsAtLeast { cells, digits }
                if !digits.is_empty() =>
            {
                Some(item(format_args!("ContainAtLeast~{}", joined(digits, "_")), cells))
            }
            Rule::ContainsExactly { cells, digits } if !digits.is_empty() => {
                Some(item(format_args!("ContainExact~{}", joined(digits, "_")), cells))
            }
            Rule::SameValues { groups } if groups.len() > 1 => {
                Some(item(format_args!("SameValues~{}", groups.len()), &groups.concat()))
            }
            Rule::EqualSums { groups } => {
                Some(format!(".EqualSum{}", segments(&mut groups.iter().map(Vec::as_slice))))
            }
            Rule::SlowThermometer { cells } => long(
                &format_args!("Pair~{}~_slow", key_of(self.rules.shape().digits(), |a, b| a <= b)),
                cells,
            ),
            Rule::Nabner { cells } => long(
                &format_args!(
                    "PairX~{}~_nabner",
                    key_of(self.rules.shape().digits(), |a, b| a.abs_diff(b) > 1)
                ),
                cells,
            ),
            Rule::Relation { cells, pairs, all }
                if !all || pairs.iter().all(|&[a, b]| pairs.contains(&[b, a])) =>
            {
                let key = key_of(self.rules.shape().digits(), |a, b| pairs.contains(&[a, b]));
                long(&format_args!("{}~{key}", if *all { "PairX" } else { "Pair" }), cells)
            }
            // ISS refuses a pattern that names a digit beyond the grid's.
            Rule::Regex { cells, pattern }
                if pattern
                    .chars()
                    .filter_map(|c| c.to_digit(36))
                    .all(|digit| (1..=digit_count).contains(&(digit as usize))) =>
            {
                Some(item(format_args!("Regex~{}", BASE_64.encode(pattern)), cells))
            }
            Rule::Or { rules } => Some(constraints::either(
                rules.iter().map(|rule| self.in_a_choice(rule)).collect::<Option<_>>()?,
            )),
            Rule::And { rules } => rules.iter().map(|rule| self.anywhere(rule)).collect(),
            _ => None,
        }
    }
}
