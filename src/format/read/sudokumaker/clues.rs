//! SudokuMaker's elements as rules. Cells, edges, corners and places outside the grid are each
//! numbered in reading order.

use crate::format::read::fpuzzles::number;
use crate::prose::excerpt;
use crate::puzzle::{Cell, Digit, Shape};
use crate::rules::{Rule, without_repeats};
use serde_json::Value;

pub(super) const DIFFERENCE: u32 = 200;
pub(super) const RATIO: u32 = 201;
pub(super) const XV: u32 = 202;

type Reading<T = Vec<Rule>> = Result<T, String>;

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    pub value: &'a Value,
    pub shape: Shape,
    /// The puzzle's region for each cell.
    pub regions: &'a Value,
}

pub(super) fn read(kind: u32, element: Element) -> Reading {
    let (value, side) = (element.value, element.shape.side());
    let cells = || element.cells(&value["cells"]);
    let each_cell = |rule: fn(Cell) -> Rule| Ok(cells()?.into_iter().map(rule).collect());
    let each_line = |rule: &dyn Fn(Vec<Cell>) -> Rule| element.each_line("lines", rule);
    match kind {
        10 => Ok(vec![Rule::FallingDiagonal]),
        11 => Ok(vec![Rule::RisingDiagonal]),
        12 => Ok(vec![Rule::AntiKing]),
        13 => Ok(vec![Rule::AntiKnight]),
        14 => Ok(vec![Rule::Disjoint]),
        16 => Ok(vec![Rule::GlobalEntropy { groups: element.groups()? }]),
        100 => each_cell(|cell| Rule::Even { cell }),
        101 => each_cell(|cell| Rule::Odd { cell }),
        102 => each_cell(|cell| Rule::Maximum { cell }),
        103 => each_cell(|cell| Rule::Minimum { cell }),
        DIFFERENCE => element.each_edge(1, |cells, value| Rule::Difference { cells, value }),
        RATIO => element.each_edge(2, |cells, value| Rule::Ratio { cells, value }),
        XV => element.each_edge(0, |cells, sum| Rule::Xv { cells, sum }),
        300 if value["slow"] == true => {
            element.each_line("thermometers", &|cells| Rule::SlowThermometer { cells })
        }
        300 => element.each_line("thermometers", &|cells| Rule::Thermometer { cells }),
        301 => element.each("cages", |cage| {
            Ok(Some(Rule::Cage {
                cells: element.cells(&cage["cells"])?,
                sum: clue_of(cage)?.filter(|&sum| sum > 0),
            }))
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
        305 => cells().map(|cells| {
            Vec::from_iter((!cells.is_empty()).then_some(Rule::ExtraRegion { cells }))
        }),
        306 => cells().map(|cells| {
            Vec::from_iter((!cells.is_empty()).then_some(Rule::CountingCircles { cells }))
        }),
        400 => each_line(&|cells| Rule::Renban { cells: without_repeats(cells) }),
        401 => {
            let gap = number(&value["minDifference"]).ok_or("the least difference is missing")?;
            each_line(&|cells| Rule::Whispers { cells, gap })
        }
        402 => each_line(&|cells| Rule::Palindrome { cells }),
        403 => each_line(&|cells| Rule::Between { cells }),
        404 => each_line(&|cells| element.region_sum_line(cells)),
        405 => each_line(&|cells| Rule::Sequence { cells }),
        406 => {
            let groups = element.groups()?;
            each_line(&|cells| Rule::Entropic { cells, groups: groups.clone() })
        }
        407 => each_line(&|cells| Rule::Lockout { cells, gap: side as u32 / 2 }),
        408 => Ok(element
            .list("bulbsWithArrows")?
            .iter()
            .map(|bulb| element.arrows(bulb))
            .collect::<Reading<Vec<_>>>()?
            .concat()),
        409 => each_line(&|cells| Rule::DoubleArrow { cells }),
        500 => element.each_outside(|cells, sum| Rule::LittleKiller { cells, sum }),
        501 => element.each_outside(|mut cells, sum| {
            cells.sort_unstable();
            Rule::Sandwich { cells, sum }
        }),
        502 => element.each_outside(|cells, sum| Rule::XSum { cells, sum }),
        503 => element.each_outside(|cells, count| Rule::Skyscraper { cells, count }),
        504 => element.each_outside(|cells, digit| Rule::NumberedRoom {
            cells,
            digit: digit.try_into().unwrap_or(0),
        }),
        600 => each_cell(|cell| Rule::RowIndex { cell }),
        601 => each_cell(|cell| Rule::ColumnIndex { cell }),
        _ => Err("unsupported rule".into()),
    }
}

/// Digit d is bit d.
pub(super) fn digits_in(mask: u32) -> Vec<Digit> {
    (1..32).filter(|digit| mask >> digit & 1 == 1).collect()
}

fn whole(value: &Value) -> Reading<u32> {
    number(value)
        .ok_or_else(|| format!("found {}, expected a whole number", excerpt(&value.to_string())))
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

    fn cells(self, list: &Value) -> Reading<Vec<Cell>> {
        let numbers = list.as_array().ok_or("a list of cells is missing")?;
        numbers.iter().map(|index| Ok(self.shape.cell(whole(index)? as usize))).collect()
    }

    fn each_line(self, key: &str, rule: &dyn Fn(Vec<Cell>) -> Rule) -> Reading {
        self.each(key, |line| {
            Ok(Some(self.cells(line)?).filter(|cells| !cells.is_empty()).map(rule))
        })
    }

    fn groups(self) -> Reading<Vec<Vec<Digit>>> {
        let groups: Vec<_> = self
            .list("groups")?
            .iter()
            .map(|mask| whole(mask).map(digits_in))
            .collect::<Reading<_>>()?;
        let is_usual = self.shape.side() == 9 && groups == [[1, 2, 3], [4, 5, 6], [7, 8, 9]];
        match groups.is_empty() {
            true => Err("there are no groups of digits".into()),
            false => Ok(if is_usual { Vec::new() } else { groups }),
        }
    }

    /// Each row has the edges to the left of its cells, and then those below them.
    fn each_edge(self, default: u32, rule: fn([Cell; 2], u32) -> Rule) -> Reading {
        self.each("clues", |clue| {
            let (edge, side) = (whole(&clue["edge"])? as usize, self.shape.side());
            let cell = Cell::new(edge / (2 * side), edge % side);
            let other = self.shape.step(cell, if edge / side % 2 == 0 { (0, -1) } else { (1, 0) });
            let other = other.ok_or(format!("edge {edge} is not between two cells"))?;
            Ok(Some(rule([cell.min(other), cell.max(other)], clue_of(clue)?.unwrap_or(default))))
        })
    }

    fn quadruple(self, clue: &Value) -> Reading<Rule> {
        let (corner, corners) = (whole(&clue["corner"])? as usize, self.shape.side() + 1);
        let below = Cell::new(corner / corners, corner % corners);
        let cells = [(-1, -1), (-1, 0), (0, -1), (0, 0)]
            .into_iter()
            .filter_map(|step| self.shape.step(below, step))
            .collect();
        let digits = clue["digits"].as_array().ok_or("a quadruple has no list of digits")?;
        let digits = digits
            .iter()
            .map(|digit| Ok(whole(digit)?.try_into().unwrap_or(0)))
            .collect::<Reading<_>>()?;
        Ok(Rule::Quadruple { cells, digits })
    }

    fn arrows(self, entry: &Value) -> Reading {
        let mut bulb = self.cells(&entry["bulbCells"])?;
        bulb.sort_unstable();
        let arrow = |line: Vec<Cell>| Rule::Arrow { bulb: bulb.clone(), shaft: line[1..].to_vec() };
        Element { value: entry, ..self }.each_line("arrows", &arrow)
    }

    /// The clues in the margin, each with the cells that it faces: along a diagonal if it has one.
    fn each_outside(self, rule: fn(Vec<Cell>, u32) -> Rule) -> Reading {
        self.each("clues", |clue| {
            let (place, width) = (whole(&clue["outerCell"])? as usize, self.shape.side() + 2);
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
            let cells =
                std::iter::successors(Some(first), |&cell| self.shape.step(cell, step)).collect();
            Ok(clue_of(clue)?.map(|value| rule(cells, value)))
        })
    }

    /// A loop is cut where it leaves a region. With single totals, all of a region's cells count as one.
    fn region_sum_line(self, mut cells: Vec<Cell>) -> Rule {
        let region = |cell: &Cell| self.regions[self.shape.index(*cell)].as_i64();
        if self.value["singleRegionTotals"] == true {
            cells = without_repeats(cells);
            cells.sort_by_key(region);
            let groups =
                cells.chunk_by(|a, b| region(a) == region(b)).map(<[Cell]>::to_vec).collect();
            return Rule::EqualSums { groups };
        } else if cells.len() > 1 && cells.first() == cells.last() {
            cells.pop();
            let cut = cells.iter().position(|cell| region(cell) != region(&cells[0]));
            cells.rotate_left(cut.unwrap_or(0));
        }
        Rule::RegionSumLine { cells }
    }
}
