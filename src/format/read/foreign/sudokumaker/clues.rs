//! SudokuMaker's elements as rules. Cells, edges, corners and places outside the grid are each
//! numbered in reading order.

use super::lines;
use crate::draw::area::ray;
use crate::format::read::foreign::value::{number, quoted};
use crate::format::read::foreign::{Reading, sandwich};
use crate::grid::{Cell, Digit, Shape};
use crate::rules::Rule;
use serde_json::Value;

pub(super) const MAXIMUM: u32 = 102;
pub(super) const MINIMUM: u32 = 103;
pub(super) const DIFFERENCE: u32 = 200;
pub(super) const RATIO: u32 = 201;
pub(super) const XV: u32 = 202;

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    pub value: &'a Value,
    pub shape: Shape,
    /// The puzzle's region for each cell.
    pub regions: &'a [Value],
    /// Whether none is too small to be a house of ours.
    pub are_regions_houses: bool,
    /// Whether a clue of 0 outside the grid is an empty one, as in the first format.
    pub zero_is_empty: bool,
}

pub(super) fn read(kind: u32, element: Element) -> Reading {
    let value = element.value;
    let cells = || element.cells(&value["cells"]);
    let each_cell = |rule: fn(Cell) -> Rule| Ok(cells()?.into_iter().map(rule).collect());
    let area = |rule: fn(Vec<Cell>) -> Rule| {
        Ok(Vec::from_iter(Some(cells()?).filter(|cells| !cells.is_empty()).map(rule)))
    };
    let each_line = |rule: &dyn Fn(Vec<Cell>) -> Rule| element.each_line("lines", rule);
    match kind {
        10 => Ok(vec![Rule::FallingDiagonal]),
        11 => Ok(vec![Rule::RisingDiagonal]),
        12 => Ok(vec![Rule::AntiKing]),
        13 => Ok(vec![Rule::AntiKnight]),
        14 if !element.are_regions_houses => {
            Err("unsupported rule: the regions are too small, or differ in size".into())
        }
        14 => Ok(vec![Rule::Disjoint]),
        16 => Ok(vec![Rule::GlobalEntropy { groups: element.groups()? }]),
        100 => each_cell(|cell| Rule::Even { cell }),
        101 => each_cell(|cell| Rule::Odd { cell }),
        MAXIMUM => each_cell(|cell| Rule::Maximum { cell }),
        MINIMUM => each_cell(|cell| Rule::Minimum { cell }),
        DIFFERENCE => element.each_edge(1, |cells, value| Rule::Difference { cells, value }),
        RATIO => element.each_edge(2, |cells, value| Rule::Ratio { cells, value }),
        XV => element.each_edge(0, |cells, sum| Rule::Xv { cells, sum }),
        300 if value["slow"] == true => {
            element.each_line("thermometers", &|cells| Rule::SlowThermometer { cells })
        }
        300 => element.each_line("thermometers", &|cells| Rule::Thermometer { cells }),
        301 => element.each("cages", |cage| {
            let cells = element.cells(&cage["cells"])?;
            Ok(Some(Rule::Cage { cells, sum: clue_of(cage)?.filter(|&sum| sum > 0) }))
        }),
        302 => element.each_line("groups", &|cells| Rule::SameValues {
            groups: cells.into_iter().map(|cell| vec![cell]).collect(),
        }),
        303 => element.each("clues", |clue| element.quadruple(clue).map(Some)),
        304 => element.each("cages", |cage| {
            let clue = cage["value"].as_str().ok_or("a cage's value is not text")?.to_owned();
            Ok((!clue.is_empty())
                .then_some(Rule::LookAndSay { cells: element.cells(&cage["cells"])?, clue }))
        }),
        305 => area(|cells| Rule::ExtraRegion { cells }),
        306 => area(|cells| Rule::CountingCircles { cells }),
        400 => Ok(lines::renbans(element.lines("lines")?)),
        401 => {
            let gap = number(&value["minDifference"]).ok_or("the least difference is missing")?;
            each_line(&|cells| Rule::Whispers { cells, gap })
        }
        402 => each_line(&|cells| Rule::Palindrome { cells }),
        403 => each_line(&|cells| Rule::Between { cells }),
        404 => Ok(lines::region_sums(element.lines("lines")?, element)),
        405 => each_line(&|cells| Rule::Sequence { cells }),
        406 => {
            let groups = element.groups()?;
            each_line(&|cells| Rule::Entropic { cells, groups: groups.clone() })
        }
        407 => {
            each_line(&|cells| Rule::Lockout { cells, gap: element.shape.digit_count() as u32 / 2 })
        }
        408 => element.arrows(),
        409 => {
            let lines = element.lines("lines")?.into_iter().filter(|cells| cells.len() > 2);
            Ok(lines.map(|cells| Rule::DoubleArrow { cells }).collect())
        }
        500 => element.each_outside(|cells, sum| Rule::LittleKiller { cells, sum }),
        501 => Ok(with_crusts(element.each_outside(sandwich)?, element.shape)),
        502 if element.shape.values().contains(&0) => {
            element.each_outside(|cells, sum| match sum {
                0 => Rule::Allowed { cell: cells[0], digits: vec![0] },
                _ => Rule::XSum { cells, sum },
            })
        }
        502 => element.each_outside(|cells, sum| Rule::XSum { cells, sum }),
        503 => element.each_outside(|cells, count| Rule::Skyscraper { cells, count }),
        504 => element.each_outside(|cells, digit| Rule::NumberedRoom {
            cells,
            digit: digit.try_into().unwrap_or(Digit::MAX),
        }),
        600 => each_cell(|cell| Rule::RowIndex { cell }),
        601 => each_cell(|cell| Rule::ColumnIndex { cell }),
        _ => Err("unsupported rule".into()),
    }
}

/// Our crusts are the lowest and the highest of the line. There they are those of the range, which
/// a short line must then have.
fn with_crusts(mut sandwiches: Vec<Rule>, shape: Shape) -> Vec<Rule> {
    let crusts = [shape.digits().lowest, shape.digits().highest()].map(|value| value as Digit);
    let short =
        sandwiches.iter().map(Rule::cells).filter(|cells| cells.len() < shape.digit_count());
    let needs =
        Vec::from_iter(short.map(|cells| Rule::ContainsAtLeast { cells, digits: crusts.into() }));
    sandwiches.extend(needs);
    sandwiches
}

/// Digit d is bit d.
fn digits_in(mask: u32, shape: Shape) -> Vec<Digit> {
    shape.values().filter(|value| mask >> value & 1 == 1).map(|value| value as Digit).collect()
}

fn whole(value: &Value) -> Reading<u32> {
    number(value).ok_or_else(|| format!("found {}, expected a whole number", quoted(value)))
}

fn clue_of(entry: &Value) -> Reading<Option<u32>> {
    Some(&entry["value"]).filter(|value| !value.is_null() && *value != "").map(whole).transpose()
}

impl<'a> Element<'a> {
    fn list(self, key: &str) -> Reading<&'a Vec<Value>> {
        self.value[key].as_array().ok_or(format!("\"{key}\" is not a list"))
    }

    fn each(self, key: &str, rule: impl Fn(&Value) -> Reading<Option<Rule>>) -> Reading {
        self.list(key)?.iter().filter_map(|entry| rule(entry).transpose()).collect()
    }

    pub fn cells(self, list: &Value) -> Reading<Vec<Cell>> {
        let numbers = list.as_array().ok_or("a list of cells is missing")?;
        numbers.iter().map(|index| Ok(self.shape.cell(whole(index)? as usize))).collect()
    }

    fn lines(self, key: &str) -> Reading<Vec<Vec<Cell>>> {
        let lines = self.list(key)?.iter().map(|line| self.cells(line));
        lines.filter(|line| !line.as_ref().is_ok_and(Vec::is_empty)).collect()
    }

    fn each_line(self, key: &str, rule: &dyn Fn(Vec<Cell>) -> Rule) -> Reading {
        Ok(self.lines(key)?.into_iter().map(rule).collect())
    }

    fn groups(self) -> Reading<Vec<Vec<Digit>>> {
        let digits = |mask| whole(mask).map(|mask| digits_in(mask, self.shape));
        let groups: Vec<_> = self.list("groups")?.iter().map(digits).collect::<Reading<_>>()?;
        let is_usual =
            self.shape.values() == (1..=9) && groups == [[1, 2, 3], [4, 5, 6], [7, 8, 9]];
        if groups.is_empty() {
            Err("there are no groups of digits".into())
        } else {
            Ok(if is_usual { Vec::new() } else { groups })
        }
    }

    /// Each row has the edges to the left of its cells, and then those below them.
    fn each_edge(self, default: u32, rule: fn([Cell; 2], u32) -> Rule) -> Reading {
        self.each("clues", |clue| {
            let edge = whole(&clue["edge"])? as usize;
            let width = self.shape.columns();
            let cell = Cell::new(edge / (2 * width), edge % width);
            let step = if (edge / width).is_multiple_of(2) { (0, -1) } else { (1, 0) };
            let other = self.shape.step(cell, step);
            let other = other.ok_or(format!("edge {edge} is not between two cells"))?;
            Ok(Some(rule([cell.min(other), cell.max(other)], clue_of(clue)?.unwrap_or(default))))
        })
    }

    fn quadruple(self, clue: &Value) -> Reading<Rule> {
        let corner = whole(&clue["corner"])? as usize;
        let corners = self.shape.columns() + 1;
        let below = Cell::new(corner / corners, corner % corners);
        let steps = [(-1, -1), (-1, 0), (0, -1), (0, 0)];
        let cells = steps.into_iter().filter_map(|step| self.shape.step(below, step)).collect();
        let listed = clue["digits"].as_array().ok_or("a quadruple has no list of digits")?;
        let digit = |digit| Ok(whole(digit)?.try_into().unwrap_or(Digit::MAX));
        Ok(Rule::Quadruple { cells, digits: listed.iter().map(digit).collect::<Reading<_>>()? })
    }

    fn arrows(self) -> Reading {
        let mut rules = Vec::new();
        for entry in self.list("bulbsWithArrows")? {
            let mut bulb = self.cells(&entry["bulbCells"])?;
            bulb.sort_unstable();
            for line in (Element { value: entry, ..self }).lines("arrows")? {
                rules.push(Rule::Arrow { bulb: bulb.clone(), shaft: line[1..].to_vec() });
            }
        }
        Ok(rules)
    }

    /// The clues in the margin, each with the cells that it faces: along a diagonal if it has one.
    fn each_outside(self, rule: fn(Vec<Cell>, u32) -> Rule) -> Reading {
        self.each("clues", |clue| {
            let place = whole(&clue["outerCell"])? as usize;
            let width = self.shape.columns() + 2;
            let steps: &[(isize, isize)] =
                match clue["diagonal"].as_i64().filter(|_| self.value["type"] == 500) {
                    Some(1) => &[(-1, 1), (1, -1)],
                    Some(_) => &[(1, 1), (-1, -1)],
                    None => &[(0, 1), (1, 0), (0, -1), (-1, 0)],
                };
            // The margin's numbers are one too high in both directions.
            let outside = Cell::new(place / width, place % width);
            let entry = |&(down, across): &(isize, isize)| {
                Some((self.shape.step(outside, (down - 1, across - 1))?, (down, across)))
            };
            let (first, step) = steps
                .iter()
                .find_map(entry)
                .filter(|_| self.shape.step(outside, (-1, -1)).is_none())
                .ok_or(format!("the clue at place {place} does not face the grid"))?;
            let cells = ray(first, step, self.shape);
            let value = clue_of(clue)?.filter(|&value| value > 0 || !self.zero_is_empty);
            Ok(value.map(|value| rule(cells, value)))
        })
    }
}
