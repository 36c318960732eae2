//! The items of ISS that name cells, as rules.

use crate::draw::area::{Offset, meet};
use crate::format::iss::nfa::Nfa;
use crate::format::iss::{BASE_64, cell_named, diagonal_from, key_of, pairs_in};
use crate::format::read::foreign::Reading;
use crate::grid::{Cell, Digit, Shape};
use crate::prose::excerpt;
use crate::rules::{Rule, without_repeats};
use base64::Engine;
use percent_encoding::percent_decode_str;
use std::str::FromStr;

/// What parts the segments of one item.
const BREAK: &str = "-";

/// What an item's arguments are read against.
#[derive(Clone, Copy)]
pub(super) struct ItemContext {
    pub shape: Shape,
    pub shift: Offset,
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
        "Whisper" if cell_named(first).is_some() => Rule::Whispers { cells: all()?, gap: 5 },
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
            let Cell { row, column } = clue.cell(first)?;
            let cells =
                (0..4).map(|place| Cell::new(row + place / 2, column + place % 2)).collect();
            Rule::Quadruple { cells, digits: numbers(rest.iter().copied())? }
        }
        "Sandwich" => {
            Rule::Sandwich { sum: number(first)?, cells: clue.line(rest.first().unwrap_or(&""))? }
        }
        "LittleKiller" => {
            let diagonal = others()?.first().and_then(|&cell| diagonal_from(cell, clue.shape));
            Rule::LittleKiller {
                sum: number(first)?,
                cells: diagonal.ok_or("no diagonal starts at that cell")?,
            }
        }
        "PillArrow" => return pill_arrow(number(first)?, others()?, clue.shape),
        "WhiteDot" => return neighbours(all()?, |cells| Rule::Difference { cells, value: 1 }),
        "BlackDot" => return neighbours(all()?, |cells| Rule::Ratio { cells, value: 2 }),
        "X" => return neighbours(all()?, |cells| Rule::Xv { cells, sum: 10 }),
        "V" => return neighbours(all()?, |cells| Rule::Xv { cells, sum: 5 }),
        "GreaterThan" => return neighbours(all()?, |cells| Rule::GreaterThan { cells }),
        "Indexing" if first == "R" => {
            return Ok(others()?.into_iter().map(|cell| Rule::RowIndex { cell }).collect());
        }
        "Indexing" if first == "C" => {
            return Ok(others()?.into_iter().map(|cell| Rule::ColumnIndex { cell }).collect());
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
        "Pair" | "PairX" | "Binary" | "BinaryX" => {
            return lines(rest).map(|line| clue.relation(name, first, line)).collect();
        }
        "NFA" => return lines(rest).map(|line| clue.automaton(first, line)).collect(),
        "Regex" => {
            return lines(rest)
                .map(|line| Ok(Rule::Regex { pattern: pattern(first)?, cells: clue.cells(line)? }))
                .collect();
        }
        _ => return Err(format!("unsupported rule {}", excerpt(name))),
    };
    Ok(vec![one])
}

impl ItemContext {
    fn cell(self, name: &str) -> Reading<Cell> {
        let cell = cell_named(name)
            .ok_or_else(|| format!("found {}, expected a cell such as R1C1", excerpt(name)))?;
        self.shape
            .step(cell, self.shift)
            .ok_or_else(|| format!("{name} is outside the {} grid", self.shape))
    }

    fn cells(self, names: &[&str]) -> Reading<Vec<Cell>> {
        names.iter().map(|name| self.cell(name)).collect()
    }

    fn segments(self, names: &[&str]) -> Reading<Vec<Vec<Cell>>> {
        names.split(|&name| name == BREAK).map(|names| self.cells(names)).collect()
    }

    /// `R1C1_5`, or with several digits `R1C1_2_4`.
    fn given(self, text: &str) -> Reading<Rule> {
        let (cell, digits) = text
            .split_once('_')
            .ok_or_else(|| format!("found {}, expected a given such as R1C1_5", excerpt(text)))?;
        Ok(Rule::Allowed { cell: self.cell(cell)?, digits: numbers(digits.split('_'))? })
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

    fn relation(self, name: &str, key: &str, line: &[&str]) -> Reading<Rule> {
        // The older name has two signs of base 64 the other way round.
        let swap = |c| match c {
            '-' => '_',
            '_' => '-',
            _ => c,
        };
        let key: String =
            if name.starts_with("Binary") { key.chars().map(swap).collect() } else { key.into() };
        let digits = self.shape.digit_count();
        let pairs = pairs_in(&key, digits).ok_or("the table of pairs is damaged")?;
        let is = |holds: fn(Digit, Digit) -> bool| {
            pairs_in(&key_of(digits, holds), digits).as_ref() == Some(&pairs)
        };
        let cells = self.cells(line)?;
        let all = name.ends_with('X');
        let nabner = Rule::Nabner { cells: cells.clone() };
        Ok(
            if all
                && is(|a, b| a.abs_diff(b) > 1)
                && nabner.validate(&crate::rules::Rules::shared(self.shape)).is_ok()
            {
                nabner
            } else if !all && is(|a, b| a <= b) {
                Rule::SlowThermometer { cells }
            } else {
                Rule::Relation { cells, pairs, all }
            },
        )
    }

    fn automaton(self, packed: &str, line: &[&str]) -> Reading<Rule> {
        let Nfa { start, accept, steps } =
            Nfa::unpack(packed, self.shape.digit_count()).ok_or("the automaton is damaged")?;
        let segments = self.segments(line)?;
        let breaks =
            (1..segments.len()).map(|count| segments[..count].iter().map(Vec::len).sum()).collect();
        Ok(Rule::Automaton { cells: segments.concat(), start, accept, steps, breaks })
    }
}

fn number<T: FromStr>(text: &str) -> Reading<T> {
    text.parse().map_err(|_| format!("found {}, expected a whole number", excerpt(text)))
}

fn numbers<'a, T: FromStr>(texts: impl Iterator<Item = &'a str>) -> Reading<Vec<T>> {
    texts.map(number).collect()
}

/// One item may hold several lines, with a name or nothing between them.
fn lines<'a>(arguments: &'a [&'a str]) -> impl Iterator<Item = &'a [&'a str]> {
    arguments.split(|word| word.is_empty() || word.starts_with('_')).filter(|line| !line.is_empty())
}

/// Older links have it percent-encoded.
fn pattern(packed: &str) -> Reading<String> {
    let bytes = if packed.contains('%') {
        Ok(percent_decode_str(packed).collect())
    } else {
        BASE_64.decode(packed)
    };
    let text = bytes.ok().and_then(|bytes| String::from_utf8(bytes).ok());
    text.ok_or("the pattern is damaged".into())
}

/// A rule for each cell and each later one that shares an edge with it.
fn neighbours(cells: Vec<Cell>, rule: fn([Cell; 2]) -> Rule) -> Reading {
    let cells = without_repeats(cells);
    let mut rules = Vec::new();
    for (index, &a) in cells.iter().enumerate() {
        let touching = cells[index + 1..].iter().filter(|&&b| meet(&[a, b]));
        rules.extend(touching.map(|&b| rule([a, b])));
    }
    if rules.is_empty() { Err("no two of the cells are neighbours".into()) } else { Ok(rules) }
}

/// Above 9x9, the later cells of the pill are kept to single digits.
fn pill_arrow(size: usize, mut cells: Vec<Cell>, shape: Shape) -> Reading {
    if !(2..=3).contains(&size) || cells.len() <= size {
        return Err("expected a pill of 2 or 3 cells, and a shaft".into());
    }
    cells[..size].sort_unstable();
    let bulb = cells[..size].to_vec();
    let shaft = cells[size..].to_vec();
    if shape.digit_count() <= 9 {
        return Ok(vec![Rule::Arrow { bulb, shaft }]);
    }
    let weights = [&[-100, -10, -1][3 - size..], &vec![1; shaft.len()]].concat();
    let single_digits =
        bulb[1..].iter().map(|&cell| Rule::Allowed { cell, digits: (1..=9).collect() });
    Ok(single_digits.chain([Rule::Sum { cells, sum: 0, weights }]).collect())
}
