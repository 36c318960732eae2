//! The keys of f-puzzles that are rules.

use crate::draw::area::{Offset, ray};
use crate::format::read::foreign::extras::Extras;
use crate::format::read::foreign::value::{items, number, quoted};
use crate::format::read::foreign::{Reading, paint, sandwich};
use crate::grid::{Cell, Digit, Shape};
use crate::prose::excerpt;
use crate::puzzle::Drawing;
use crate::rules::{Rule, without_repeats};
use serde_json::Value;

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
fn reader(key: &str) -> Option<fn(&ClueEntry) -> Reading> {
    Some(match key {
        "negative" => |clue| match clue.entry.as_str() {
            Some("ratio") => Ok(vec![Rule::NegativeRatio]),
            Some("xv") => Ok(vec![Rule::NegativeXv]),
            Some("foglight") => Ok(Vec::new()),
            other => Err(format!("unsupported rule {}", excerpt(other.unwrap_or_default()))),
        },
        // To f-puzzles, a cage whose value is 0, or text such as `?`, has no sum.
        "killercage" => |clue| {
            let cells = clue.cells("cells")?;
            let value = if is_text(&clue.entry["value"]) { None } else { clue.value()? };
            Ok(vec![Rule::Cage { cells, sum: value.filter(|&sum| sum > 0) }])
        },
        "extraregion" => |clue| Ok(vec![Rule::ExtraRegion { cells: clue.cells("cells")? }]),
        "thermometer" => |clue| clue.each_line(|cells| Rule::Thermometer { cells }),
        "palindrome" => |clue| clue.each_line(|cells| Rule::Palindrome { cells }),
        "betweenline" => |clue| clue.each_line(|cells| Rule::Between { cells }),
        "renban" => |clue| clue.each_line(|cells| Rule::Renban { cells: without_repeats(cells) }),
        "whispers" => |clue| {
            let gap = clue.value()?.unwrap_or(clue.shape.digit_count().div_ceil(2) as u32);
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
            _ => Err(format!("the value is {}, expected X or V", quoted(&clue.entry["value"]))),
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
            let digit = |value| Digit::try_from(number(value)?).ok();
            let cells = clue.cells("cells")?;
            let digits: Option<_> = values.iter().map(digit).collect();
            Ok(vec![Rule::Quadruple { cells, digits: digits.ok_or("\"values\" must be digits")? }])
        },
        "littlekillersum" => little_killer,
        "sandwichsum" => |clue| clue.facing_line(sandwich),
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

pub fn is_rule_key(key: &str) -> bool {
    switch(key).is_some() || reader(key).is_some()
}

pub(super) fn read(key: &str, value: &Value, shape: Shape, extras: &mut Extras) -> Reading {
    match (switch(key), reader(key), value) {
        (Some(rule), _, Value::Bool(true)) => Ok(vec![rule]),
        (Some(_), ..) => Err(format!("\"{key}\" must be true or false")),
        (_, Some(read), Value::Array(entries)) => {
            let mut rules = Vec::new();
            for (number, entry) in (1..).zip(entries) {
                let in_entry = |cause| format!("{key} {number}: {cause}");
                let clue = ClueEntry { entry, shape };
                extras.unread.extend(unread_key(key, entry).map_err(in_entry)?);
                rules.extend(read(&clue).map_err(in_entry)?);
                if key == "killercage" {
                    extras.artwork.drawings.extend(clue.cage_with_text());
                }
            }
            Ok(rules)
        }
        _ => Err(format!("\"{key}\" must be a list")),
    }
}

/// Names a key of an entry that we do not know, which could change its rule. A number there, where
/// the value is missing, is surely the value.
fn unread_key(key: &str, entry: &Value) -> Reading<Option<String>> {
    let mut members = entry.as_object().into_iter().flatten();
    match members.find(|(name, value)| !ENTRY_KEYS.contains(&&name[..]) && !value.is_null()) {
        Some((name, value)) if number(value).is_some() && entry["value"].is_null() => {
            Err(format!("found the key {}, expected \"value\"", excerpt(name)))
        }
        Some((name, _)) => Ok(Some(format!("the key {} of a {key}", excerpt(name)))),
        None => Ok(None),
    }
}

fn is_text(value: &Value) -> bool {
    value
        .as_str()
        .is_some_and(|text| !text.trim().is_empty() && text.trim().parse::<f64>().is_err())
}

struct ClueEntry<'a> {
    entry: &'a Value,
    shape: Shape,
}

impl ClueEntry<'_> {
    fn value(&self) -> Reading<Option<u32>> {
        match &self.entry["value"] {
            value if value.is_null() || value == "" => Ok(None),
            value => number(value)
                .map(Some)
                .ok_or_else(|| format!("the value is {}, expected a whole number", quoted(value))),
        }
    }

    /// A value such as `<5` sets no sum, so only a drawing can keep it.
    fn cage_with_text(&self) -> Option<Drawing> {
        let value = &self.entry["value"];
        let has_text = is_text(value) && paint::label(value) != "?";
        self.cells("cells").ok().filter(|_| has_text).map(|cells| paint::cage(cells, value, None))
    }

    /// A row and column counted from 1, where 0 and side + 1 are the margins.
    fn position(name: &Value) -> Reading<(usize, usize)> {
        let fault = || format!("found {}, expected a cell such as R1C1", quoted(name));
        name.as_str().and_then(Cell::numbers_in).ok_or_else(fault)
    }

    fn in_grid(&self, (row, column): (usize, usize)) -> Option<Cell> {
        Some(Cell::new(row.checked_sub(1)?, column.checked_sub(1)?))
            .filter(|&cell| self.shape.contains(cell))
    }

    fn named(&self, name: &Value) -> Reading<Cell> {
        let (row, column) = ClueEntry::position(name)?;
        self.in_grid((row, column))
            .ok_or(format!("R{row}C{column} is outside the {} grid", self.shape))
    }

    fn list(&self, names: &Value, key: &str) -> Reading<Vec<Cell>> {
        let names = items(names);
        if names.is_empty() {
            return Err(format!("\"{key}\" must list some cells"));
        }
        names.iter().map(|name| self.named(name)).collect()
    }

    fn cell(&self) -> Reading<Cell> {
        self.named(&self.entry["cell"])
    }

    fn cells(&self, key: &str) -> Reading<Vec<Cell>> {
        self.list(&self.entry[key], key)
    }

    fn pair(&self) -> Reading<[Cell; 2]> {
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
        let cells = self.cells_faced(match ClueEntry::position(&self.entry["cell"])? {
            (0, _) => (1, 0),
            (_, 0) => (0, 1),
            (row, _) if row == self.shape.rows() + 1 => (-1, 0),
            _ => (0, -1),
        })?;
        Ok(Vec::from_iter(self.value()?.map(|value| rule(cells, value))))
    }

    /// The cells met on walking into the grid from the clue's place in the margin.
    fn cells_faced(&self, step @ (down, right): Offset) -> Reading<Vec<Cell>> {
        let (row, column) = ClueEntry::position(&self.entry["cell"])?;
        let next = row.checked_add_signed(down).zip(column.checked_add_signed(right));
        let shape = self.shape;
        match next.and_then(|next| self.in_grid(next)) {
            Some(first) if self.in_grid((row, column)).is_none() => Ok(ray(first, step, shape)),
            _ => Err(format!(
                "R{row}C{column} must lie just outside the {shape} grid, facing into it"
            )),
        }
    }
}

fn little_killer(clue: &ClueEntry) -> Reading {
    let step = match clue.entry["direction"].as_str() {
        Some("UL") => (-1, -1),
        Some("UR") => (-1, 1),
        Some("DL") => (1, -1),
        Some("DR") => (1, 1),
        _ => {
            let found = quoted(&clue.entry["direction"]);
            return Err(format!("the direction is {found}, expected UL, UR, DL or DR"));
        }
    };
    let cells = clue.cells_faced(step)?;
    Ok(Vec::from_iter(clue.value()?.map(|sum| Rule::LittleKiller { cells, sum })))
}
