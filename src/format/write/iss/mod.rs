//! The text of Interactive Sudoku Solver (ISS). A rule that ISS has no name for is written as its
//! constraints, for each of which it has one.

mod constraints;
mod names;

use crate::draw::area::meet;
use crate::format::dots::is_dot;
use crate::format::has_usual_blocks;
use crate::format::iss::{MAX_SIDE, NOTES, diagonal_from, name_of, symbol};
use crate::grid::{Cell, Digit};
use crate::prose::printable;
use crate::puzzle::Puzzle;
use crate::rules::{Rule, Rules};
use std::collections::HashSet;
use std::fmt::Display;

/// ISS takes no larger weight in a sum.
const MAX_WEIGHT: i64 = 100;

pub(super) struct Written {
    pub text: String,
    /// The rules that are left out.
    pub lost: Vec<Rule>,
}

/// It is `None` if the grid is too large for ISS.
pub(super) fn write(puzzle: &Puzzle) -> Option<Written> {
    if puzzle.shape().side() > MAX_SIDE {
        return None;
    }
    let shape = puzzle.shape();
    let rules = puzzle.rules();
    let about = puzzle.about();
    let mut text = format!(".Shape~{shape}{}{}", regions(rules), clues(puzzle));
    let mut writer = IssWriter::new(rules);
    let mut lost = Vec::new();
    for rule in rules.variants() {
        match writer.at_the_top(rule).or_else(|| writer.anywhere(rule)) {
            Some(items) => text += &items,
            None => lost.push(rule.clone()),
        }
    }
    if writer.ties && !rules.variants().contains(&Rule::DistinctRanks) {
        text += ".FullRankTies~any";
    }
    for (mark, note) in NOTES.into_iter().zip([&about.title, &about.author, &about.rules_text]) {
        text.extend(note.lines().map(|line| format!("\n{mark} {}", printable(line))));
    }
    Some(Written { text: text + "\n", lost })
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
    if has_usual_blocks(shape) {
        String::new()
    } else if rules.houses().blocks().is_empty() {
        ".NoBoxes".into()
    } else {
        format!(".NoBoxes.Jigsaw~{}", String::from_iter(labels))
    }
}

fn clues(puzzle: &Puzzle) -> String {
    let cells = puzzle.shape().cells().zip(puzzle.candidates());
    let items = cells
        .filter(|(_, digits)| digits.len() < puzzle.shape().digit_count())
        .map(|(cell, digits)| allowed(cell, digits.iter()));
    let (givens, sums): (Vec<String>, Vec<String>) = items.partition(|item| item.starts_with(".~"));
    // All the givens share one item.
    let start = if givens.is_empty() { "" } else { "." };
    format!("{start}{}{}", givens.concat().replace('.', ""), sums.concat())
}

fn are_distinct(cells: &[Cell]) -> bool {
    HashSet::<&Cell>::from_iter(cells).len() == cells.len()
}

/// ISS may fail on a larger sum than that of all the digits but the lowest and the highest.
fn fits_between_crusts(sum: u32, top: usize) -> bool {
    sum as usize <= (2..top).sum()
}

/// ISS fails on its anti-taxicab rule beside a sum, a quadruple and several other clues.
fn suits_anti_taxicab(rule: &Rule) -> bool {
    match rule {
        Rule::Arrow { .. }
        | Rule::Thermometer { .. }
        | Rule::Whispers { .. }
        | Rule::Renban { .. }
        | Rule::Palindrome { .. } => are_distinct(&rule.cells()),
        _ => rule.cells().is_empty(),
    }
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
    meet(&cells).then(|| item(name, &cells))
}

struct IssWriter<'a> {
    rules: &'a Rules,
    /// Whether ranks may tie, which ISS has one switch for.
    ties: bool,
    /// The corners, the places outside the grid and the ranks that are used. ISS keeps only one
    /// clue in each.
    taken: HashSet<String>,
}

impl<'a> IssWriter<'a> {
    fn new(rules: &'a Rules) -> Self {
        let ties =
            rules.variants().iter().any(|rule| matches!(rule, Rule::FullRank { ties: true, .. }));
        IssWriter { rules, ties, taken: HashSet::new() }
    }

    /// The items that ISS takes only outside `Or` and `And`, or that mean more there.
    fn at_the_top(&mut self, rule: &Rule) -> Option<String> {
        let shape = self.rules.shape();
        let variants = self.rules.variants();
        let is_usual = has_usual_blocks(shape);
        let is_nine = shape.digit_count() == 9;
        let dots = || variants.iter().filter(|rule| is_dot(rule));
        let is_known_if_xv = |rule: &Rule| !matches!(rule, Rule::Xv { .. }) || mark(rule).is_some();
        let is_strict = || {
            [Rule::NonConsecutive, Rule::NegativeRatio].iter().all(|rule| variants.contains(rule))
                && dots().all(|dot| mark(dot).is_some())
        };
        let text = match rule {
            Rule::RisingDiagonal => ".Diagonal~1",
            Rule::FallingDiagonal => ".Diagonal~-1",
            Rule::AntiKnight => ".AntiKnight",
            Rule::AntiKing => ".AntiKing",
            Rule::AntiTaxicab if variants.iter().all(suits_anti_taxicab) => ".AntiTaxicab",
            Rule::Windoku => ".Windoku",
            Rule::Disjoint if is_usual => ".DisjointSets",
            Rule::DistinctRanks => ".FullRankTies~none",
            Rule::GlobalEntropy { groups } if groups.is_empty() && is_nine => ".GlobalEntropy",
            Rule::GlobalModularity if is_nine => ".GlobalMod",
            Rule::DutchFlatmates if is_nine => ".DutchFlatmates",
            Rule::NonConsecutive if is_strict() => ".StrictKropki",
            Rule::NegativeRatio if is_strict() => "",
            Rule::NonConsecutive if dots().next().is_none() => ".AntiConsecutive",
            Rule::NegativeXv if variants.iter().all(is_known_if_xv) => ".StrictXV",
            Rule::RowIndex { cell } => return Some(item("Indexing~R", &[*cell])),
            Rule::ColumnIndex { cell } => return Some(item("Indexing~C", &[*cell])),
            Rule::FullRank { cells, rank, ties }
                if *ties == self.ties && (*ties || self.taken.insert(rank.to_string())) =>
            {
                return self.at_an_end("FullRank", cells, *rank);
            }
            Rule::Quadruple { cells, digits }
                if !digits.is_empty() && cells.len() == 4 && meet(cells) =>
            {
                let corner = name_of(*cells.iter().min()?);
                return self.once("Quad", &corner, format!("{corner}~{}", joined(digits, "~")));
            }
            Rule::Sandwich { cells, sum } if fits_between_crusts(*sum, shape.digit_count()) => {
                let line = line_name(cells);
                return self.once("Sandwich", &line, format!("{sum}~{line}"));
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

    fn once(&mut self, name: &str, place: &str, arguments: String) -> Option<String> {
        self.taken.insert(format!("{name} {place}")).then(|| format!(".{name}~{arguments}"))
    }

    fn at_an_end(&mut self, name: &str, cells: &[Cell], clue: u32) -> Option<String> {
        let place = format!("{} {}", line_name(cells), cells.is_sorted());
        self.once(name, &place, line_and_clue(cells, clue))
    }

    /// In a choice, ISS has room for any number of clues in one place.
    fn in_a_choice(&self, rule: &Rule) -> Option<String> {
        match (rule, outside_clue(rule)) {
            (Rule::And { rules }, _) => rules.iter().map(|rule| self.in_a_choice(rule)).collect(),
            // ISS needs to know outside the choice that its digits differ.
            (Rule::Rellik { .. }, _) => self.as_constraints(rule),
            (_, Some((name, cells, clue))) => {
                Some(format!(".{name}~{}", line_and_clue(cells, clue)))
            }
            _ => self.anywhere(rule),
        }
    }

    fn anywhere(&self, rule: &Rule) -> Option<String> {
        self.by_name(rule).or_else(|| self.as_constraints(rule))
    }

    fn as_constraints(&self, rule: &Rule) -> Option<String> {
        constraints::write(&rule.lower(self.rules).ok()?, self.rules.shape())
    }
}

/// The name, the line and the number of a clue at one end of a row or column.
fn outside_clue(rule: &Rule) -> Option<(&'static str, &[Cell], u32)> {
    Some(match rule {
        Rule::XSum { cells, sum: sum @ 1.. } => ("XSum", cells, *sum),
        Rule::Skyscraper { cells, count } if (1..=cells.len()).contains(&(*count as usize)) => {
            ("Skyscraper", cells, *count)
        }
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
    if cells.iter().all(|cell| cell.row == cells[0].row) {
        format!("R{}", cells[0].row + 1)
    } else {
        format!("C{}", cells[0].column + 1)
    }
}
