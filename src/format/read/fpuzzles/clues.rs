//! The keys of f-puzzles that are rules.

use super::number;
use crate::prose::excerpt;
use crate::puzzle::{Cell, Digit, Shape};
use crate::rules::{Rule, without_repeats};
use serde_json::Value;

type Reading = Result<Vec<Rule>, String>;

/// What an entry may carry: what its rule is read from, and how it is drawn.
const ENTRY_KEYS: [&str; 16] = [
    "cell",
    "cells",
    "cloneCells",
    "lines",
    "value",
    "values",
    "direction",
    "outlineC",
    "fontC",
    "baseC",
    "width",
    "height",
    "angle",
    "size",
    "fromConstraint",
    "isNewConstraint",
];

fn switch(key: &str) -> Option<Rule> {
    Some(match key {
        "diagonal+" => Rule::RisingDiagonal,
        "diagonal-" => Rule::FallingDiagonal,
        "antiknight" => Rule::AntiKnight,
        "antiking" => Rule::AntiKing,
        "disjointgroups" => Rule::Disjoint,
        "nonconsecutive" => Rule::NonConsecutive,
        _ => return None,
    })
}

/// How to read one entry of the list under a key.
fn reader(key: &str) -> Option<fn(&Clue) -> Reading> {
    Some(match key {
        "negative" => |clue| match clue.entry.as_str() {
            Some("ratio") => Ok(vec![Rule::NegativeRatio]),
            Some("xv") => Ok(vec![Rule::NegativeXv]),
            Some("foglight") => Ok(Vec::new()),
            _ => Err(format!(
                "unsupported rule {}",
                excerpt(clue.entry.as_str().unwrap_or_default())
            )),
        },
        // To f-puzzles, a cage whose value is 0, or text such as `?`, has no sum.
        "killercage" => |clue| {
            Ok(vec![Rule::Cage {
                cells: clue.cells("cells")?,
                sum: if is_text(&clue.entry["value"]) {
                    None
                } else {
                    clue.value()?.filter(|&sum| sum > 0)
                },
            }])
        },
        "extraregion" => |clue| Ok(vec![Rule::ExtraRegion { cells: clue.cells("cells")? }]),
        "thermometer" => |clue| clue.each_line(|cells| Rule::Thermometer { cells }),
        "palindrome" => |clue| clue.each_line(|cells| Rule::Palindrome { cells }),
        "betweenline" => |clue| clue.each_line(|cells| Rule::Between { cells }),
        "renban" => |clue| clue.each_line(|cells| Rule::Renban { cells: without_repeats(cells) }),
        "whispers" => |clue| {
            let gap = clue.value()?.unwrap_or(clue.shape.side().div_ceil(2) as u32);
            clue.each_line(|cells| Rule::Whispers { cells, gap })
        },
        "arrow" => |clue| {
            let bulb = clue.cells("cells")?;
            clue.each_line(|line| Rule::Arrow { bulb: bulb.clone(), shaft: line[1..].to_vec() })
        },
        "difference" => |clue| {
            Ok(vec![Rule::Difference { cells: clue.pair()?, value: clue.value()?.unwrap_or(1) }])
        },
        "ratio" => {
            |clue| Ok(vec![Rule::Ratio { cells: clue.pair()?, value: clue.value()?.unwrap_or(2) }])
        }
        "xv" => |clue| match clue.entry["value"].as_str() {
            Some("X" | "x") => Ok(vec![Rule::Xv { cells: clue.pair()?, sum: 10 }]),
            Some("V" | "v") => Ok(vec![Rule::Xv { cells: clue.pair()?, sum: 5 }]),
            // A mark with no letter sets no sum, but exempts its pair from the negative rule.
            Some("") | None if !clue.entry["value"].is_number() => {
                Ok(vec![Rule::Xv { cells: clue.pair()?, sum: 0 }])
            }
            _ => Err(format!(
                "the value is {}, expected X or V",
                excerpt(&clue.entry["value"].to_string())
            )),
        },
        "odd" => |clue| Ok(vec![Rule::Odd { cell: clue.cell()? }]),
        "even" => |clue| Ok(vec![Rule::Even { cell: clue.cell()? }]),
        "minimum" => |clue| Ok(vec![Rule::Minimum { cell: clue.cell()? }]),
        "maximum" => |clue| Ok(vec![Rule::Maximum { cell: clue.cell()? }]),
        "clone" => |clue| {
            Ok(vec![Rule::Clone { cells: clue.cells("cells")?, copies: clue.cells("cloneCells")? }])
        },
        "quadruple" => |clue| {
            let values =
                clue.entry["values"].as_array().ok_or("\"values\" must be a list of digits")?;
            let digits = values
                .iter()
                .map(|value| Digit::try_from(number(value)?).ok())
                .collect::<Option<_>>();
            Ok(vec![Rule::Quadruple {
                cells: clue.cells("cells")?,
                digits: digits.ok_or("\"values\" must be digits")?,
            }])
        },
        "littlekillersum" => little_killer,
        "sandwichsum" => sandwich,
        "skyscraper" => |clue| clue.facing_line(|cells, count| Rule::Skyscraper { cells, count }),
        "xsum" => |clue| clue.facing_line(|cells, sum| Rule::XSum { cells, sum }),
        "regionsumline" => |clue| clue.each_line(|cells| Rule::RegionSumLine { cells }),
        "entropicline" => {
            |clue| clue.each_line(|cells| Rule::Entropic { cells, groups: Vec::new() })
        }
        "modularline" => |clue| clue.each_line(|cells| Rule::Modular { cells, modulus: 3 }),
        "nabner" => |clue| clue.each_line(|cells| Rule::Nabner { cells: without_repeats(cells) }),
        "doublearrow" => |clue| clue.each_line(|cells| Rule::DoubleArrow { cells }),
        "zipperline" => |clue| clue.each_line(|cells| Rule::Zipper { cells }),
        "slowthermometer" => |clue| clue.each_line(|cells| Rule::SlowThermometer { cells }),
        "rowindexer" => |clue| clue.each_cell(|cell| Rule::RowIndex { cell }),
        "columnindexer" => |clue| clue.each_cell(|cell| Rule::ColumnIndex { cell }),
        "boxindexer" => |clue| clue.each_cell(|cell| Rule::BlockIndex { cell }),
        _ => return None,
    })
}

pub(in crate::format::read) fn is_rule_key(key: &str) -> bool {
    switch(key).is_some() || reader(key).is_some()
}

pub(super) fn read(key: &str, value: &Value, shape: Shape, warnings: &mut Vec<String>) -> Reading {
    match (switch(key), reader(key), value) {
        (Some(rule), _, Value::Bool(true)) => Ok(vec![rule]),
        (Some(_), ..) => Err(format!("\"{key}\" must be true or false")),
        (_, Some(read), Value::Array(entries)) => {
            let mut rules = Vec::new();
            for (number, entry) in (1..).zip(entries) {
                let in_entry = |cause| format!("{key} {number}: {cause}");
                warnings.extend(unread_part(key, entry).map_err(in_entry)?);
                rules.extend(read(&Clue { entry, shape }).map_err(in_entry)?);
            }
            Ok(rules)
        }
        _ => Err(format!("\"{key}\" must be a list")),
    }
}

/// A warning of anything in an entry that could change its rule. A number under a key that we do
/// not know, where the value is missing, is surely the value.
fn unread_part(key: &str, entry: &Value) -> Result<Option<String>, String> {
    let mut members = entry.as_object().into_iter().flatten();
    let unknown =
        members.find(|(name, value)| !ENTRY_KEYS.contains(&&name[..]) && !value.is_null());
    let text =
        entry["value"].as_str().filter(|text| is_text(&entry["value"]) && text.trim() != "?");
    match (unknown, text.filter(|_| key == "killercage")) {
        (Some((name, value)), _) if number(value).is_some() && entry["value"].is_null() => {
            Err(format!("found the key {}, expected \"value\"", excerpt(name)))
        }
        (Some((name, _)), _) => {
            Ok(Some(format!("the key {} of a {key} is not applied", excerpt(name))))
        }
        (None, Some(text)) => {
            Ok(Some(format!("a cage's value is {}, which sets no sum", excerpt(text))))
        }
        (None, None) => Ok(None),
    }
}

fn is_text(value: &Value) -> bool {
    value
        .as_str()
        .is_some_and(|text| !text.trim().is_empty() && text.trim().parse::<f64>().is_err())
}

struct Clue<'a> {
    entry: &'a Value,
    shape: Shape,
}

impl Clue<'_> {
    fn value(&self) -> Result<Option<u32>, String> {
        match &self.entry["value"] {
            value if value.is_null() || value == "" => Ok(None),
            value => number(value).map(Some).ok_or(format!(
                "the value is {}, expected a whole number",
                excerpt(&value.to_string())
            )),
        }
    }

    /// A row and column counted from 1, where 0 and side + 1 are the margins.
    fn position(name: &Value) -> Result<(usize, usize), String> {
        let fault =
            || format!("found {}, expected a cell such as R1C1", excerpt(&name.to_string()));
        name.as_str().and_then(Cell::numbers_in).ok_or_else(fault)
    }

    fn in_grid(&self, (row, column): (usize, usize)) -> Option<Cell> {
        Some(Cell::new(row.checked_sub(1)?, column.checked_sub(1)?))
            .filter(|&cell| self.shape.contains(cell))
    }

    fn named(&self, name: &Value) -> Result<Cell, String> {
        let (row, column) = Clue::position(name)?;
        self.in_grid((row, column))
            .ok_or(format!("R{row}C{column} is outside the {} grid", self.shape))
    }

    fn list(&self, names: &Value, key: &str) -> Result<Vec<Cell>, String> {
        let names = names
            .as_array()
            .filter(|names| !names.is_empty())
            .ok_or(format!("\"{key}\" must list some cells"))?;
        names.iter().map(|name| self.named(name)).collect()
    }

    fn cell(&self) -> Result<Cell, String> {
        self.named(&self.entry["cell"])
    }

    fn cells(&self, key: &str) -> Result<Vec<Cell>, String> {
        self.list(&self.entry[key], key)
    }

    fn pair(&self) -> Result<[Cell; 2], String> {
        self.cells("cells")?.try_into().map_err(|_| "\"cells\" must list two cells".into())
    }

    fn each_cell(&self, rule: impl Fn(Cell) -> Rule) -> Reading {
        Ok(self.cells("cells")?.into_iter().map(rule).collect())
    }

    fn each_line(&self, rule: impl Fn(Vec<Cell>) -> Rule) -> Reading {
        let lines =
            self.entry["lines"].as_array().ok_or("\"lines\" must be a list of lists of cells")?;
        lines.iter().map(|line| self.list(line, "lines").map(&rule)).collect()
    }

    /// A clue in the margin, about the row or column that it faces. One with no value says nothing.
    fn facing_line(&self, rule: impl FnOnce(Vec<Cell>, u32) -> Rule) -> Reading {
        let cells = self.ray(match Clue::position(&self.entry["cell"])? {
            (0, _) => (1, 0),
            (_, 0) => (0, 1),
            (row, _) if row == self.shape.side() + 1 => (-1, 0),
            _ => (0, -1),
        })?;
        Ok(Vec::from_iter(self.value()?.map(|value| rule(cells, value))))
    }

    /// The cells met on walking into the grid from the clue's place in the margin.
    fn ray(&self, step: (isize, isize)) -> Result<Vec<Cell>, String> {
        let (row, column) = Clue::position(&self.entry["cell"])?;
        let first = row.checked_add_signed(step.0).zip(column.checked_add_signed(step.1));
        let first = first
            .and_then(|first| self.in_grid(first))
            .filter(|_| self.in_grid((row, column)).is_none());
        let first = first.ok_or(format!(
            "R{row}C{column} must lie just outside the {} grid, facing into it",
            self.shape
        ))?;
        Ok(std::iter::successors(Some(first), |&cell| self.shape.step(cell, step)).collect())
    }
}

fn little_killer(clue: &Clue) -> Reading {
    let step = match clue.entry["direction"].as_str() {
        Some("UL") => (-1, -1),
        Some("UR") => (-1, 1),
        Some("DL") => (1, -1),
        Some("DR") => (1, 1),
        _ => {
            return Err(format!(
                "the direction is {}, expected UL, UR, DL or DR",
                excerpt(&clue.entry["direction"].to_string())
            ));
        }
    };
    let cells = clue.ray(step)?;
    Ok(Vec::from_iter(clue.value()?.map(|sum| Rule::LittleKiller { cells, sum })))
}

fn sandwich(clue: &Clue) -> Reading {
    clue.facing_line(|mut cells, sum| {
        cells.sort_unstable();
        Rule::Sandwich { cells, sum }
    })
}
