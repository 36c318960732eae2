//! Each rule under its key of f-puzzles.

use super::entry::{Addition, ClueJson, name, names, under};
use super::margin::MarginPlace;
use crate::draw::area::meet;
use crate::grid::Cell;
use crate::rules::Rule;

/// It is `None` if there is no key for the rule, or the sites would draw it as another.
/// `margin` is the place of a clue outside the grid.
pub(super) fn clue(rule: &Rule, margin: Option<&MarginPlace>) -> Option<Addition> {
    let line = |key, cells: &[Cell]| under(key, ClueJson::line(cells));
    let area = |key, cells: &[Cell]| under(key, ClueJson::area(cells));
    let valued = |key, cells: &[Cell], value: &dyn ToString| {
        under(key, ClueJson::area(cells).valued(value.to_string()))
    };
    let mark = |key, cell: &Cell| under(key, ClueJson::at(name(*cell)));
    let outside = |value: &u32| Some(ClueJson::at(margin?.name()).valued(value));
    Some(match rule {
        Rule::RisingDiagonal => Addition::Switch("diagonal+"),
        Rule::FallingDiagonal => Addition::Switch("diagonal-"),
        Rule::AntiKnight => Addition::Switch("antiknight"),
        Rule::AntiKing => Addition::Switch("antiking"),
        Rule::NonConsecutive => Addition::Switch("nonconsecutive"),
        Rule::Disjoint => Addition::Switch("disjointgroups"),
        Rule::NegativeRatio => Addition::Word("negative", "ratio".into()),
        Rule::NegativeXv => Addition::Word("negative", "xv".into()),
        Rule::Cage { cells, sum: None } => area("killercage", cells),
        Rule::Cage { cells, sum: Some(sum @ 1..) } => valued("killercage", cells, sum),
        Rule::ExtraRegion { cells } => area("extraregion", cells),
        Rule::Thermometer { cells } => line("thermometer", cells),
        Rule::SlowThermometer { cells } => line("slowthermometer", cells),
        Rule::Palindrome { cells } => line("palindrome", cells),
        Rule::Renban { cells } => line("renban", cells),
        // SudokuPad cannot open a puzzle with a shorter one.
        Rule::Between { cells } if cells.len() > 1 => line("betweenline", cells),
        Rule::RegionSumLine { cells } => line("regionsumline", cells),
        Rule::Entropic { cells, groups } if groups.is_empty() => line("entropicline", cells),
        Rule::Modular { cells, modulus: 3 } => line("modularline", cells),
        Rule::Nabner { cells } => line("nabner", cells),
        Rule::DoubleArrow { cells } => line("doublearrow", cells),
        Rule::Zipper { cells } => line("zipperline", cells),
        Rule::Whispers { cells, gap } => under("whispers", ClueJson::line(cells).valued(gap)),
        Rule::Arrow { bulb, shaft } => {
            let distance = |cell: &&Cell| {
                cell.row.abs_diff(shaft[0].row).pow(2)
                    + cell.column.abs_diff(shaft[0].column).pow(2)
            };
            let start = *bulb.iter().min_by_key(distance)?;
            let line = ClueJson::line(&[&[start], &shaft[..]].concat());
            under("arrow", ClueJson { cells: names(bulb), ..line })
        }
        // These are drawn at the midpoint of their cells, whichever cells meet there.
        Rule::Difference { .. } | Rule::Ratio { .. } | Rule::Xv { .. } | Rule::Quadruple { .. }
            if !meet(&rule.cells()) =>
        {
            return None;
        }
        Rule::Difference { cells, value: 1 } => area("difference", cells),
        Rule::Difference { cells, value } => valued("difference", cells, value),
        Rule::Ratio { cells, value: 2 } => area("ratio", cells),
        Rule::Ratio { cells, value } => valued("ratio", cells, value),
        Rule::Xv { cells, sum: 0 } => area("xv", cells),
        Rule::Xv { cells, sum: 5 } => valued("xv", cells, &"V"),
        Rule::Xv { cells, sum: 10 } => valued("xv", cells, &"X"),
        Rule::Quadruple { cells, digits } => {
            under("quadruple", ClueJson { values: Some(digits.clone()), ..ClueJson::area(cells) })
        }
        Rule::Odd { cell } => mark("odd", cell),
        Rule::Even { cell } => mark("even", cell),
        Rule::Minimum { cell } => mark("minimum", cell),
        Rule::Maximum { cell } => mark("maximum", cell),
        Rule::RowIndex { cell } => area("rowindexer", &[*cell]),
        Rule::ColumnIndex { cell } => area("columnindexer", &[*cell]),
        Rule::BlockIndex { cell } => area("boxindexer", &[*cell]),
        Rule::Clone { cells, copies } => {
            under("clone", ClueJson { clone_cells: names(copies), ..ClueJson::area(cells) })
        }
        Rule::Sandwich { sum, .. } => under("sandwichsum", outside(sum)?),
        Rule::Skyscraper { count, .. } => under("skyscraper", outside(count)?),
        Rule::XSum { sum, .. } => under("xsum", outside(sum)?),
        Rule::LittleKiller { sum, .. } => {
            let direction = match margin?.heading {
                (-1, -1) => "UL",
                (-1, 1) => "UR",
                (1, -1) => "DL",
                (1, 1) => "DR",
                _ => return None,
            };
            let cells = names(&margin?.cells);
            under(
                "littlekillersum",
                ClueJson { cells, direction: Some(direction), ..outside(sum)? },
            )
        }
        _ => return None,
    })
}
