//! SudokuPad's cages, which also stand for extra regions, hidden groups and settings.

use super::{CAGES, CELLS, GridOnBoard, VALUE, drawings, global, member};
use crate::format::read::foreign::extras::Extras;
use crate::format::read::foreign::paint;
use crate::format::read::foreign::value::{items, number, text_of};
use crate::grid::{Cell, Shape};
use crate::puzzle::Drawing;
use crate::rules::Rule;
use serde_json::Value;
use std::collections::HashSet;

enum CageMeaning {
    Stated(Rule),
    /// A number in its corner is all that says so. Older links have their killer cages like this.
    Presumed(Rule),
    Drawn,
    Nothing,
}

/// The rules of the cages. Those whose meaning is not known become drawings.
pub(super) fn read(
    puzzle: &Value,
    frame: GridOnBoard,
    has_lines: bool,
    extras: &mut Extras,
) -> Vec<Rule> {
    let has_disjoint_rule = global::lists(puzzle, "disjoint");
    let is_clue = |cage: &&Value| {
        let is_disjoint_group = has_disjoint_rule && cage["type"] == "disjoint";
        !items(member(cage, CELLS)).is_empty() && !drawings::is_lamp(cage) && !is_disjoint_group
    };
    let cages = items(member(puzzle, CAGES)).iter().filter(is_clue);
    let cages = Vec::from_iter(cages.map(|cage| (cage, meaning(cage, frame, has_lines))));
    let are_killer_cages = cages.iter().all(|(_, meaning)| match meaning {
        CageMeaning::Presumed(rule) => may_hold(rule, &extras.solution, frame.shape),
        _ => true,
    });
    let mut rules = Vec::new();
    for (cage, meaning) in cages {
        match meaning {
            CageMeaning::Stated(rule) => rules.push(rule),
            CageMeaning::Presumed(rule) if are_killer_cages => rules.push(rule),
            CageMeaning::Presumed(_) | CageMeaning::Drawn => {
                extras.add_drawings([drawing(cage, frame)])
            }
            CageMeaning::Nothing => {}
        }
    }
    rules
}

fn meaning(cage: &Value, frame: GridOnBoard, has_lines: bool) -> CageMeaning {
    let text = text_of(member(cage, VALUE));
    let is_hidden =
        cage["hidden"] == true || cage["type"] == "rowcol" || cage["type"] == "disjoint";
    let is_unique = cage["unique"] == true;
    let sum = number(&cage["sum"]).or(text.parse().ok());
    if is_hidden && !is_unique && sum.is_none() && text.is_empty() {
        return CageMeaning::Nothing;
    }
    let Some(cells) = frame.cells(member(cage, CELLS)) else { return CageMeaning::Drawn };
    let is_in_one =
        |line: fn(&Cell) -> usize| cells.iter().all(|cell| line(cell) == line(&cells[0]));
    let is_in_a_line = is_in_one(|cell| cell.row) || is_in_one(|cell| cell.column);
    let can_differ = cage["unique"] != false && cells.len() <= frame.shape.digit_count();
    let is_stated = is_unique || !cage["sum"].is_null();
    let rule = match sum {
        // Its sum is 1 + ... + k, which only a region as long as a row need have.
        _ if cage["style"] == "extraregion" && is_unique => Rule::ExtraRegion { cells },
        Some(sum @ 1..) if can_differ => Rule::Cage { cells, sum: Some(sum) },
        Some(sum @ 1..) => match sum.try_into() {
            Ok(sum) => Rule::Sum { cells, sum, weights: Vec::new() },
            Err(_) => return CageMeaning::Drawn,
        },
        None if is_hidden && is_in_a_line && has_lines => return CageMeaning::Nothing,
        None if is_hidden && is_unique => Rule::ExtraRegion { cells },
        None if is_unique && ["", "?"].contains(&&text[..]) => Rule::Cage { cells, sum: None },
        _ => return CageMeaning::Drawn,
    };
    if is_stated { CageMeaning::Stated(rule) } else { CageMeaning::Presumed(rule) }
}

/// Whether the stored solution keeps a cage's rule, as far as it is known.
fn may_hold(rule: &Rule, solution: &[Option<u32>], shape: Shape) -> bool {
    let digit = |cell: Cell| {
        solution.get(shape.index(cell))?.filter(|value| shape.values().contains(value))
    };
    let Some(digits) = rule.cells().into_iter().map(digit).collect::<Option<Vec<_>>>() else {
        return true;
    };
    let total: i64 = digits.iter().map(|&digit| i64::from(digit)).sum();
    let differ = HashSet::<&u32>::from_iter(&digits).len() == digits.len();
    match *rule {
        Rule::Cage { sum: Some(sum), .. } => differ && total == i64::from(sum),
        Rule::Sum { sum, .. } => total == i64::from(sum),
        _ => true,
    }
}

fn drawing(cage: &Value, frame: GridOnBoard) -> Option<Vec<Drawing>> {
    let cells = frame.cells(member(cage, CELLS))?;
    Some(vec![paint::cage(cells, member(cage, VALUE), paint::colour(&cage["outlineC"]))])
}
