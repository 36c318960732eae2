//! The items of ISS that name cells, as rules.

use super::cell_groups::{CellGroups, Shift};
use super::items::{number, numbers};
use crate::format::iss::{cell_named, diagonal_from};
use crate::format::read::foreign::Reading;
use crate::grid::{Cell, Digit, DigitRange, Shape};
use crate::prose::excerpt;
use crate::rules::{Rule, without_repeats};
use std::str::FromStr;

/// What parts the segments of one item.
const BREAK: &str = "-";

/// What an item's arguments are read against.
#[derive(Clone, Copy)]
pub(super) struct ItemContext<'a> {
    /// It has the whole range of values that the text declares.
    pub shape: Shape,
    pub groups: &'a CellGroups,
    pub shift: Option<Shift>,
    pub ties: bool,
}

pub(super) fn read(clue: ItemContext, name: &str, arguments: &[&str]) -> Reading {
    let first = arguments.first().copied().unwrap_or_default();
    let rest = arguments.get(1..).unwrap_or_default();
    let all = || clue.cells(arguments);
    let others = || clue.cells(rest);
    let ends = |rule: &dyn Fn(Vec<Cell>, u32) -> Rule| clue.at_both_ends(arguments, rule);
    let one = match name {
        "" | "Given" => return arguments.iter().map(|given| clue.given(given)).collect(),
        "Thermo" => Rule::Thermometer { cells: all()? },
        "Renban" => Rule::Renban { cells: all()? },
        "Entropic" => Rule::Entropic { cells: all()?, groups: Vec::new() },
        "RegionSumLine" => Rule::RegionSumLine { cells: all()? },
        "Between" => Rule::Between { cells: all()? },
        "Palindrome" => Rule::Palindrome { cells: all()? },
        "Zipper" => Rule::Zipper { cells: all()? },
        "DoubleArrow" => Rule::DoubleArrow { cells: all()? },
        "ValueIndexing" => Rule::ValueIndex { cells: all()? },
        "AllDifferent" => Rule::ExtraRegion { cells: without_repeats(all()?) },
        "EqualityCage" => Rule::Equality { cells: all()? },
        "CountingCircles" => Rule::CountingCircles { cells: all()? },
        "CountDistinct" => Rule::CountDistinct { cell: clue.cell(first)?, cells: others()? },
        "Arrow" => Rule::Arrow { bulb: vec![clue.cell(first)?], shaft: others()? },
        "Whisper" if cell_named(first).is_some() || first.starts_with('V') => {
            Rule::Whispers { cells: all()?, gap: 5 }
        }
        "Whisper" => Rule::Whispers { gap: number(first)?, cells: others()? },
        "Modular" => Rule::Modular { modulus: number(first)?, cells: others()? },
        "Lockout" => Rule::Lockout { gap: number(first)?, cells: others()? },
        "Cage" if ["", "0"].contains(&first) => {
            Rule::Cage { sum: None, cells: without_repeats(others()?) }
        }
        // A cell that is named twice counts twice in the sum.
        "Cage" if without_repeats(others()?).len() < rest.len() => {
            let sum = Rule::Sum { sum: number(first)?, cells: others()?, weights: Vec::new() };
            return Ok(vec![sum, Rule::Cage { sum: None, cells: without_repeats(others()?) }]);
        }
        "Cage" => Rule::Cage { sum: Some(number(first)?), cells: others()? },
        "RellikCage" => Rule::Rellik { sum: number(first)?, cells: others()? },
        "Lunchbox" => Rule::Lunchbox { sum: number(first)?, cells: others()? },
        "LookAndSay" => Rule::LookAndSay { clue: first.into(), cells: others()? },
        "ContainAtLeast" => {
            Rule::ContainsAtLeast { digits: numbers(first.split('_'))?, cells: others()? }
        }
        "ContainExact" => {
            Rule::ContainsExactly { digits: numbers(first.split('_'))?, cells: others()? }
        }
        "EqualSum" => Rule::EqualSums { groups: clue.segments(arguments)? },
        "SumLine" => {
            let line = rest.strip_suffix(&["LOOP"]);
            let sum = number(first)?;
            Rule::SumLine { sum, cells: clue.cells(line.unwrap_or(rest))?, closed: line.is_some() }
        }
        "Sum" => match first.split_once("_=_") {
            Some((sum, weights)) => Rule::Sum {
                sum: number(sum)?,
                weights: numbers(weights.split('_'))?,
                cells: others()?,
            },
            None => Rule::Sum { sum: number(first)?, weights: Vec::new(), cells: others()? },
        },
        "SameValues" => match (number::<usize>(first)?, others()?) {
            (sets, cells) if cells.is_empty() || !cells.len().is_multiple_of(sets) => {
                return Err("the cells do not make that many equal sets".into());
            }
            (sets, cells) => Rule::SameValues {
                groups: cells.chunks(cells.len() / sets).map(<[Cell]>::to_vec).collect(),
            },
        },
        "Quad" => {
            let corner = clue.cell(first)?;
            let square =
                [(0, 0), (0, 1), (1, 0), (1, 1)].map(|step| clue.groups.step(corner, step));
            let cells = square.into_iter().collect::<Option<_>>();
            let cells = cells.ok_or("the square is not all within the grid")?;
            Rule::Quadruple { cells, digits: numbers(rest.iter().copied())? }
        }
        "Sandwich" => {
            Rule::Sandwich { sum: number(first)?, cells: clue.line(rest.first().unwrap_or(&""))? }
        }
        "LittleKiller" => {
            let diagonal =
                clue.grid_cells(rest)?.first().and_then(|&cell| diagonal_from(cell, clue.shape));
            Rule::LittleKiller {
                sum: number(first)?,
                cells: diagonal.ok_or("no diagonal starts at that cell")?,
            }
        }
        "PillArrow" => return pill_arrow(number(first)?, others()?, clue.shape.digits()),
        "WhiteDot" => return clue.neighbours(all()?, |cells| Rule::Difference { cells, value: 1 }),
        "BlackDot" => return clue.neighbours(all()?, |cells| Rule::Ratio { cells, value: 2 }),
        "X" => return clue.neighbours(all()?, |cells| Rule::Xv { cells, sum: 10 }),
        "V" => return clue.neighbours(all()?, |cells| Rule::Xv { cells, sum: 5 }),
        "GreaterThan" => return clue.neighbours(all()?, |cells| Rule::GreaterThan { cells }),
        "Indexing" if first == "R" => {
            return Ok(clue
                .grid_cells(rest)?
                .into_iter()
                .map(|cell| Rule::RowIndex { cell })
                .collect());
        }
        "Indexing" if first == "C" => {
            return Ok(clue
                .grid_cells(rest)?
                .into_iter()
                .map(|cell| Rule::ColumnIndex { cell })
                .collect());
        }
        "XSum" => return ends(&|cells, sum| Rule::XSum { cells, sum }),
        "Skyscraper" => return ends(&|cells, count| Rule::Skyscraper { cells, count }),
        "FullRank" => return ends(&|cells, rank| Rule::FullRank { cells, rank, ties: clue.ties }),
        "HiddenSkyscraper" => {
            return clue
                .at_both_ends(arguments, &|cells, digit| Rule::HiddenSkyscraper { cells, digit });
        }
        "NumberedRoom" => {
            return clue
                .at_both_ends(arguments, &|cells, digit| Rule::NumberedRoom { cells, digit });
        }
        _ => return Err(format!("unsupported rule {}", excerpt(name))),
    };
    Ok(vec![one])
}

impl ItemContext<'_> {
    pub fn cell(self, name: &str) -> Reading<Cell> {
        let cell = self.groups.cell(name)?;
        self.shift.map_or(Ok(cell), |shift| self.groups.shifted(cell, shift, name))
    }

    pub fn cells(self, names: &[&str]) -> Reading<Vec<Cell>> {
        names.iter().map(|name| self.cell(name)).collect()
    }

    fn grid_cells(self, names: &[&str]) -> Reading<Vec<Cell>> {
        let cells = self.cells(names)?;
        let are_in_grid = cells.iter().all(|&cell| self.shape.contains(cell));
        if are_in_grid { Ok(cells) } else { Err("expected cells of the grid".into()) }
    }

    pub fn segments(self, names: &[&str]) -> Reading<Vec<Vec<Cell>>> {
        names.split(|&name| name == BREAK).map(|names| self.cells(names)).collect()
    }

    /// `R1C1_5`, or with several digits `R1C1_2_4`.
    fn given(self, text: &str) -> Reading<Rule> {
        let (cell, digits) = text
            .split_once('_')
            .ok_or_else(|| format!("found {}, expected a given such as R1C1_5", excerpt(text)))?;
        Ok(Rule::Allowed { cell: self.cell(cell)?, digits: self.values(digits)? })
    }

    /// `2_4`.
    pub fn values(self, text: &str) -> Reading<Vec<Digit>> {
        let values: Vec<Digit> = numbers(text.split('_'))?;
        let range = self.shape.digits();
        match values.iter().find(|&&value| range.digit(value.into()).is_none()) {
            Some(value) => Err(format!("the digit {value} is out of range, expected {range}")),
            None => Ok(values),
        }
    }

    /// `R3` or `C12`, from the left or the top.
    fn line(self, name: &str) -> Reading<Vec<Cell>> {
        let index = name.get(1..).and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
        match (name.get(..1), index) {
            (Some("R" | "r"), Some(row)) => {
                Ok(self.shape.cells().filter(|cell| cell.row == row).collect())
            }
            (Some("C" | "c"), Some(column)) => {
                Ok(self.shape.cells().filter(|cell| cell.column == column).collect())
            }
            _ => Err(format!("found {}, expected a row or column such as R1", excerpt(name))),
        }
    }

    /// A line, and a clue or nothing for each of its ends.
    fn at_both_ends<T: FromStr>(
        self,
        arguments: &[&str],
        rule: &dyn Fn(Vec<Cell>, T) -> Rule,
    ) -> Reading {
        let ([name, clues @ ..], ..=3) = (arguments, arguments.len()) else {
            return Err("expected a line and two clues".into());
        };
        let mut cells = self.line(name)?;
        let mut rules = Vec::new();
        for clue in clues {
            if !clue.is_empty() {
                rules.push(rule(cells.clone(), number(clue)?));
            }
            cells.reverse();
        }
        Ok(rules)
    }

    /// A rule for each cell and each later one that shares an edge with it.
    fn neighbours(self, cells: Vec<Cell>, rule: fn([Cell; 2]) -> Rule) -> Reading {
        let cells = without_repeats(cells);
        let mut rules = Vec::new();
        for (index, &a) in cells.iter().enumerate() {
            let around = self.groups.neighbours(a);
            let touching = cells[index + 1..].iter().filter(|&&b| around.contains(&Some(b)));
            rules.extend(touching.map(|&b| rule([a, b])));
        }
        if rules.is_empty() { Err("no two of the cells are neighbours".into()) } else { Ok(rules) }
    }
}

/// With digits above 9, the later cells of the pill are kept to single digits.
fn pill_arrow(size: usize, mut cells: Vec<Cell>, range: DigitRange) -> Reading {
    if !(2..=3).contains(&size) || cells.len() <= size {
        return Err("expected a pill of 2 or 3 cells, and a shaft".into());
    }
    cells[..size].sort_unstable();
    let bulb = cells[..size].to_vec();
    let shaft = cells[size..].to_vec();
    if range.highest() <= 9 {
        return Ok(vec![Rule::Arrow { bulb, shaft }]);
    }
    let weights = [&[-100, -10, -1][3 - size..], &vec![1; shaft.len()]].concat();
    let single_digits = bulb[1..]
        .iter()
        .map(|&cell| Rule::Allowed { cell, digits: (range.lowest as Digit..=9).collect() });
    Ok(single_digits.chain([Rule::Sum { cells, sum: 0, weights }]).collect())
}
