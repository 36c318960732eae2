//! The text of Interactive Sudoku Solver (ISS). A rule that ISS has no name for is written as its
//! constraints, for each of which it has one.

mod constraints;

use super::Written;
use crate::format::iss::nfa::Nfa;
use crate::format::iss::{BASE_64, NOTES, diagonal_from, key_of, name_of, symbol};
use crate::prose::printable;
use crate::puzzle::{Cell, Digit, Shape};
use crate::rules::{Puzzle, Rule, Rules};
use base64::Engine;
use std::collections::HashSet;
use std::fmt::Display;

/// ISS takes no larger weight in a sum, and no larger sum on a sum line.
const MAX_WEIGHT: i64 = 100;
const MAX_LINE_SUM: u32 = 30;

pub(super) fn write(puzzle: &Puzzle) -> Written<'_> {
    let (shape, rules, about) = (puzzle.shape(), puzzle.rules(), puzzle.about());
    let mut text = format!(".Shape~{shape}{}{}", regions(rules), clues(puzzle));
    let (mut writer, mut lost) = (Writer::new(rules), Vec::new());
    for rule in rules.variants() {
        match writer.at_the_top(rule).or_else(|| writer.anywhere(rule)) {
            Some(items) => text += &items,
            None => lost.push(rule),
        }
    }
    if writer.ties && !rules.variants().contains(&Rule::DistinctRanks) {
        text += ".FullRankTies~any";
    }
    for (mark, note) in NOTES.into_iter().zip([&about.title, &about.author, &about.rules_text]) {
        text.extend(note.lines().map(|line| format!("\n{mark} {}", printable(line))));
    }
    Written { text: text + "\n", lost }
}

/// `head` is the name and any arguments before the cells.
fn item(head: impl Display, cells: &[Cell]) -> String {
    format!(".{head}{}", String::from_iter(cells.iter().map(|&cell| format!("~{}", name_of(cell)))))
}

fn joined(numbers: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    Vec::from_iter(numbers.into_iter().map(|number| number.to_string())).join(separator)
}

/// A cell with no digit cannot be listed, but it can be given a sum that it cannot make.
fn allowed(cell: Cell, digits: impl IntoIterator<Item = Digit>) -> String {
    match joined(digits, "_") {
        digits if digits.is_empty() => item("Sum~0", &[cell]),
        digits => format!(".~{}_{digits}", name_of(cell)),
    }
}

fn regions(rules: &Rules) -> String {
    let shape = rules.shape();
    let labels = shape.cells().map(|cell| symbol(rules.region_of(cell).unwrap_or(shape.side())));
    match Shape::for_side(shape.side()) == Ok(shape) {
        true => String::new(),
        false if rules.houses().blocks().is_empty() => ".NoBoxes".into(),
        false => format!(".NoBoxes.Jigsaw~{}", String::from_iter(labels)),
    }
}

fn clues(puzzle: &Puzzle) -> String {
    let cells = puzzle.shape().cells().zip(puzzle.candidates());
    let items = cells
        .filter(|(_, digits)| digits.len() < puzzle.shape().side())
        .map(|(cell, digits)| allowed(cell, digits.iter()));
    let (givens, sums): (Vec<String>, Vec<String>) = items.partition(|item| item.starts_with(".~"));
    format!(
        "{}{}{}",
        if givens.is_empty() { "" } else { "." },
        givens.concat().replace('.', ""),
        sums.concat()
    )
}

fn are_neighbours([a, b]: [Cell; 2]) -> bool {
    a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1
}

/// The dots and XV marks that ISS has.
fn mark(rule: &Rule) -> Option<String> {
    let (name, cells) = match *rule {
        Rule::Difference { cells, value: 1 } => ("WhiteDot", cells),
        Rule::Ratio { cells, value: 2 } => ("BlackDot", cells),
        Rule::Xv { cells, sum: 10 } => ("X", cells),
        Rule::Xv { cells, sum: 5 } => ("V", cells),
        _ => return None,
    };
    are_neighbours(cells).then(|| item(name, &cells))
}

struct Writer<'a> {
    rules: &'a Rules,
    /// Whether ranks may tie, which ISS has one switch for.
    ties: bool,
    /// The places outside the grid, and the ranks, that are used. ISS has room for one clue in each.
    taken: HashSet<String>,
}

impl<'a> Writer<'a> {
    fn new(rules: &'a Rules) -> Self {
        let ties =
            rules.variants().iter().any(|rule| matches!(rule, Rule::FullRank { ties: true, .. }));
        Writer { rules, ties, taken: HashSet::new() }
    }

    /// The items that ISS takes only outside `Or` and `And`, or that mean more there.
    fn at_the_top(&mut self, rule: &Rule) -> Option<String> {
        let (shape, variants) = (self.rules.shape(), self.rules.variants());
        let (is_usual, is_nine) = (Shape::for_side(shape.side()) == Ok(shape), shape.side() == 9);
        let dots = || {
            variants
                .iter()
                .filter(|rule| matches!(rule, Rule::Difference { .. } | Rule::Ratio { .. }))
        };
        let is_strict = || {
            [Rule::NonConsecutive, Rule::NegativeRatio].iter().all(|rule| variants.contains(rule))
                && dots().all(|dot| mark(dot).is_some())
        };
        let text = match rule {
            Rule::RisingDiagonal => ".Diagonal~1",
            Rule::FallingDiagonal => ".Diagonal~-1",
            Rule::AntiKnight => ".AntiKnight",
            Rule::AntiKing => ".AntiKing",
            Rule::AntiTaxicab => ".AntiTaxicab",
            Rule::Windoku => ".Windoku",
            Rule::Disjoint if is_usual => ".DisjointSets",
            Rule::DistinctRanks => ".FullRankTies~none",
            Rule::GlobalEntropy { groups } if groups.is_empty() && is_nine => ".GlobalEntropy",
            Rule::GlobalModularity if is_nine => ".GlobalMod",
            Rule::DutchFlatmates if is_nine => ".DutchFlatmates",
            Rule::NonConsecutive if is_strict() => ".StrictKropki",
            Rule::NegativeRatio if is_strict() => "",
            Rule::NonConsecutive if dots().next().is_none() => ".AntiConsecutive",
            Rule::NegativeXv
                if variants
                    .iter()
                    .all(|rule| !matches!(rule, Rule::Xv { .. }) || mark(rule).is_some()) =>
            {
                ".StrictXV"
            }
            Rule::RowIndex { cell } => return Some(item("Indexing~R", &[*cell])),
            Rule::ColumnIndex { cell } => return Some(item("Indexing~C", &[*cell])),
            Rule::FullRank { cells, rank, ties }
                if *ties == self.ties && (*ties || self.taken.insert(rank.to_string())) =>
            {
                return self.at_an_end("FullRank", cells, *rank);
            }
            Rule::Sandwich { cells, sum } => {
                return self.once(
                    "Sandwich",
                    line_name(cells),
                    format!("{sum}~{}", line_name(cells)),
                );
            }
            Rule::LittleKiller { cells, sum } => {
                let mut ends = [cells[0], cells[cells.len() - 1]].into_iter();
                let is_ours =
                    |diagonal: Vec<Cell>| diagonal == *cells || diagonal.iter().rev().eq(cells);
                let start =
                    name_of(ends.find(|&end| diagonal_from(end, shape).is_some_and(is_ours))?);
                return self.once("LittleKiller", &start, format!("{sum}~{start}"));
            }
            _ => {
                return match outside_clue(rule) {
                    Some((name, cells, clue)) => self.at_an_end(name, cells, clue),
                    None => mark(rule),
                };
            }
        };
        Some(text.into())
    }

    fn once(&mut self, name: &str, place: impl Display, arguments: String) -> Option<String> {
        self.taken.insert(format!("{name} {place}")).then(|| format!(".{name}~{arguments}"))
    }

    fn at_an_end(&mut self, name: &str, cells: &[Cell], clue: u32) -> Option<String> {
        let place = format!("{} {}", line_name(cells), cells.is_sorted());
        self.once(name, place, line_and_clue(cells, clue))
    }

    /// In a choice, ISS has room for any number of clues in one place.
    fn in_a_choice(&self, rule: &Rule) -> Option<String> {
        match (rule, outside_clue(rule)) {
            (Rule::And { rules }, _) => rules.iter().map(|rule| self.in_a_choice(rule)).collect(),
            (_, Some((name, cells, clue))) => {
                Some(format!(".{name}~{}", line_and_clue(cells, clue)))
            }
            _ => self.anywhere(rule),
        }
    }

    fn anywhere(&self, rule: &Rule) -> Option<String> {
        self.by_name(rule)
            .or_else(|| constraints::write(&rule.lower(self.rules), self.rules.shape()))
    }

    fn by_name(&self, rule: &Rule) -> Option<String> {
        let (shape, side) = (self.rules.shape(), self.rules.shape().side());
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
            Rule::Between { cells } => long(&"Between", cells),
            Rule::Palindrome { cells } => long(&"Palindrome", cells),
            Rule::Zipper { cells } => long(&"Zipper", cells),
            Rule::DoubleArrow { cells } => long(&"DoubleArrow", cells),
            Rule::ValueIndex { cells } => long(&"ValueIndexing", cells),
            Rule::Equality { cells } => long(&"EqualityCage", cells),
            Rule::CountingCircles { cells } => long(&"CountingCircles", cells),
            Rule::Entropic { cells, groups } if groups.is_empty() && side == 9 => {
                long(&"Entropic", cells)
            }
            Rule::RegionSumLine { cells } if self.rules.houses().blocks().len() == side => {
                long(&"RegionSumLine", cells)
            }
            Rule::GreaterThan { cells } if are_neighbours(*cells) => long(&"GreaterThan", cells),
            Rule::Whispers { cells, gap } => long(&format_args!("Whisper~{gap}"), cells),
            Rule::Modular { cells, modulus } => long(&format_args!("Modular~{modulus}"), cells),
            Rule::Lockout { cells, gap: gap @ 1.. } => long(&format_args!("Lockout~{gap}"), cells),
            Rule::Rellik { cells, sum: sum @ 1.. } => {
                long(&format_args!("RellikCage~{sum}"), cells)
            }
            Rule::Lunchbox { cells, sum } => long(&format_args!("Lunchbox~{sum}"), cells),
            Rule::LookAndSay { cells, clue } => long(&format_args!("LookAndSay~{clue}"), cells),
            Rule::CountDistinct { .. } => long(&"CountDistinct", &rule.cells()),
            Rule::Allowed { cell, digits } => Some(allowed(*cell, digits.iter().copied())),
            Rule::SumLine { cells, sum: sum @ ..=MAX_LINE_SUM, closed } => Some(
                item(format_args!("SumLine~{sum}"), cells) + if *closed { "~LOOP" } else { "" },
            ),
            Rule::Arrow { bulb, .. } if bulb.len() == 1 => long(&"Arrow", &rule.cells()),
            Rule::Arrow { bulb, .. }
                if bulb.is_sorted()
                    && bulb.windows(2).all(|pair| are_neighbours([pair[0], pair[1]])) =>
            {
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
            Rule::Quadruple { cells, digits } if !digits.is_empty() && is_square(cells, shape) => {
                Some(format!(".Quad~{}~{}", name_of(*cells.iter().min()?), joined(digits, "~")))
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
            Rule::SlowThermometer { cells } => {
                long(&format_args!("Pair~{}~_slow", key_of(side, |a, b| a <= b)), cells)
            }
            Rule::Nabner { cells } => long(
                &format_args!("PairX~{}~_nabner", key_of(side, |a, b| a.abs_diff(b) > 1)),
                cells,
            ),
            Rule::Relation { cells, pairs, all }
                if !all || pairs.iter().all(|&[a, b]| pairs.contains(&[b, a])) =>
            {
                let key = key_of(side, |a, b| pairs.contains(&[a, b]));
                long(&format_args!("{}~{key}", if *all { "PairX" } else { "Pair" }), cells)
            }
            // ISS refuses a pattern that names a digit beyond the grid's.
            Rule::Regex { cells, pattern }
                if pattern
                    .chars()
                    .filter_map(|c| c.to_digit(36))
                    .all(|digit| (1..=side).contains(&(digit as usize))) =>
            {
                Some(item(format_args!("Regex~{}", BASE_64.encode(pattern)), cells))
            }
            Rule::Automaton { cells, start, accept, steps, breaks }
                if breaks.is_sorted()
                    && (breaks.is_empty() || steps.iter().any(|step| step.1.contains(&0))) =>
            {
                let packed =
                    Nfa { start: start.clone(), accept: accept.clone(), steps: steps.clone() }
                        .pack(side)?;
                let ends = [&[0], &breaks[..], &[cells.len()]].concat();
                Some(format!(
                    ".NFA~{packed}{}",
                    segments(&mut ends.windows(2).map(|ends| &cells[ends[0]..ends[1]]))
                ))
            }
            Rule::Or { rules } => Some(constraints::either(
                rules.iter().map(|rule| self.in_a_choice(rule)).collect::<Option<_>>()?,
            )),
            Rule::And { rules } => rules.iter().map(|rule| self.anywhere(rule)).collect(),
            _ => None,
        }
    }
}

/// The name, the line and the number of a clue at one end of a row or column.
fn outside_clue(rule: &Rule) -> Option<(&'static str, &[Cell], u32)> {
    Some(match rule {
        Rule::XSum { cells, sum: sum @ 1.. } => ("XSum", cells, *sum),
        Rule::Skyscraper { cells, count: count @ 1.. } => ("Skyscraper", cells, *count),
        Rule::HiddenSkyscraper { cells, digit } => ("HiddenSkyscraper", cells, (*digit).into()),
        Rule::NumberedRoom { cells, digit } => ("NumberedRoom", cells, (*digit).into()),
        _ => return None,
    })
}

/// `R3~5~` from the left or the top, and `R3~~5` from the other end.
fn line_and_clue(cells: &[Cell], clue: u32) -> String {
    let line = line_name(cells);
    if cells.is_sorted() { format!("{line}~{clue}~") } else { format!("{line}~~{clue}") }
}

/// `R3` or `C12`.
fn line_name(cells: &[Cell]) -> String {
    match cells.iter().all(|cell| cell.row == cells[0].row) {
        true => format!("R{}", cells[0].row + 1),
        false => format!("C{}", cells[0].column + 1),
    }
}

fn is_square(cells: &[Cell], shape: Shape) -> bool {
    let is_there =
        |corner, step| shape.step(corner, step).is_some_and(|cell| cells.contains(&cell));
    cells.len() == 4
        && cells.iter().min().is_some_and(|&corner| {
            [(0, 1), (1, 0), (1, 1)].into_iter().all(|step| is_there(corner, step))
        })
}
