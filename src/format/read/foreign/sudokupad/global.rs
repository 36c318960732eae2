//! The rules for the whole grid that SudokuPad lists under `global`, or in its settings.

use super::setting;
use crate::format::read::foreign::extras::Extras;
use crate::format::read::foreign::negative::{Edges, all_edges, forbid};
use crate::format::read::foreign::paint;
use crate::format::read::foreign::value::{items, text_of};
use crate::grid::{Cell, Shape};
use crate::prose::excerpt;
use crate::puzzle::{Drawing, GridPoint};
use crate::rules::Rule;
use serde_json::Value;
use std::collections::BTreeSet;

pub(super) fn lists(puzzle: &Value, name: &str) -> bool {
    items(&puzzle["global"]).iter().any(|listed| listed == name)
}

/// The drawings must have been read. A dot, an X or a V is only drawn, but still exempts its pair.
pub(super) fn read(puzzle: &Value, shape: Shape, extras: &mut Extras) -> Vec<Rule> {
    let mut dots = Edges::new();
    let mut letters = Edges::new();
    let mut labelled = Edges::new();
    for drawing in &extras.artwork.drawings {
        match drawing {
            Drawing::Circle(patch) => dots.extend(edge_at(patch.centre, shape)),
            Drawing::Rectangle(patch) => letters.extend(edge_at(patch.centre, shape)),
            Drawing::Text { centre, text, .. } => {
                let is_letter = ["x", "v"].contains(&&text.to_lowercase()[..]);
                let edges = if is_letter { &mut letters } else { &mut labelled };
                edges.extend(edge_at(*centre, shape));
            }
            _ => {}
        }
    }
    let undotted = || &all_edges(shape) - &dots;
    let switched_on =
        ["antiknight", "antiking"].into_iter().filter(|name| setting(puzzle, name) == "true");
    let names = items(&puzzle["global"]).iter().map(text_of).chain(switched_on.map(String::from));
    let mut rules = Vec::new();
    for name in BTreeSet::from_iter(names) {
        match &name[..] {
            "antiknight" => rules.push(Rule::AntiKnight),
            "antiking" => rules.push(Rule::AntiKing),
            "disjoint" => rules.push(Rule::Disjoint),
            "nonconsecutive" if dots.is_empty() => rules.push(Rule::NonConsecutive),
            "nonconsecutive" => rules.extend(forbid(&undotted(), shape, |a, b| a.abs_diff(b) == 1)),
            "antiratio" if dots.is_empty() => rules.push(Rule::NegativeRatio),
            // A number on a dot may change which ratios are meant.
            "antiratio" if dots.is_disjoint(&labelled) => {
                rules.extend(forbid(&undotted(), shape, |a, b| a == 2 * b || b == 2 * a))
            }
            "antixv" => {
                rules.push(Rule::NegativeXv);
                rules.extend(letters.iter().map(|&cells| Rule::Xv { cells, sum: 0 }));
            }
            _ => extras.unread.push(format!("the global rule {}", excerpt(&name))),
        }
    }
    rules
}

/// The two cells whose common edge has this point near its middle.
fn edge_at([row, column]: GridPoint, shape: Shape) -> Option<[Cell; 2]> {
    const REACH: f64 = 0.2;
    let across = |down: f64, right: f64| {
        let before = paint::cell_at([row - down, column - right], shape)?;
        let after = paint::cell_at([row + down, column + right], shape)?;
        (before != after).then_some([before, after])
    };
    across(REACH, 0.0).xor(across(0.0, REACH))
}
