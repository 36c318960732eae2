//! The messages of `play`, which alone counts rows and columns from 0.

use crate::cli::nudges::{Stage, whereabouts};
use sudoku_sat::{Cell, House, HouseKind, Puzzle, Step, Technique, Violation};

const NOTHING_LEFT: &str = "There is no cell left to fill";

pub fn cell(cell: Cell) -> String {
    format!("row {}, column {}", cell.row, cell.column)
}

/// Names have commas in them, so semicolons part them.
pub fn cells(cells: &[Cell]) -> String {
    cells.iter().copied().map(cell).collect::<Vec<_>>().join("; ")
}

pub fn violation(violation: &Violation) -> String {
    match violation {
        Violation::Clash { cells: [a, b], digit, house } => {
            format!("{} and {} are both {digit}, in the same {}", cell(*a), cell(*b), house.kind)
        }
        Violation::NotACandidate { cell: at, digit } => {
            format!("the pencilmarks of {} rule out {digit}", cell(*at))
        }
        Violation::Broken { rule, cells: at } => {
            format!("the {} is broken at {}", rule.name(), cells(at))
        }
        Violation::Filled { cell: at, digit } => format!("{} already holds {digit}", cell(*at)),
        Violation::OutOfRange { side } => {
            format!(
                "it is out of range; rows and columns go from 0 to {}, and numbers from 1 to {side}",
                side - 1
            )
        }
        other => other.to_string(),
    }
}

/// Why a move to this cell is refused.
pub fn refusal(target: Cell, cause: &Violation) -> String {
    let reason = match cause {
        Violation::Clash { cells: [a, b], digit, house } => {
            let other = if *a == target { *b } else { *a };
            format!(
                "{} is in the same {} as the {digit} at {}",
                cell(target),
                house.kind,
                cell(other)
            )
        }
        _ => violation(cause),
    };
    format!("This number cannot be added: {reason}")
}

/// The placement that these steps end with, after the eliminations that it may need.
pub fn hint(steps: &[Step]) -> String {
    let placement = steps.split_last().and_then(|(last, before)| Some((placement(last)?, before)));
    let Some((placement, before)) = placement else { return NOTHING_LEFT.into() };
    let hardest = before.iter().map(|step| step.technique).max();
    let preparation = hardest.map(|technique| {
        format!(", once candidates are ruled out (hardest technique: {technique})")
    });
    format!("Hint: {placement}{}", preparation.unwrap_or_default())
}

fn placement(step: &Step) -> Option<String> {
    let &(at, digit) = step.placed.first()?;
    let reason = match (step.technique, step.places.first()) {
        (Technique::SingleCandidate, _) => "the only number left for that cell".into(),
        (_, Some((house, _))) => format!("the only place left for {digit} in its {}", house.kind),
        (technique, None) => format!("by the {technique}"),
    };
    Some(format!("{} is {digit}, {reason}", cell(at)))
}

pub fn nudge(next: Option<(Stage, &Step)>, puzzle: &Puzzle) -> String {
    let house = |house: House| match house.kind {
        HouseKind::Block => format!("block {} (from 0, in reading order)", house.number),
        kind => format!("{kind} {}", house.number),
    };
    match next {
        None => NOTHING_LEFT.into(),
        Some((Stage::Place, step)) => {
            let cell = |at| format!("({})", cell(at));
            format!("Nudge 1 of 3: look at {}", whereabouts(step, puzzle, cell, house))
        }
        Some((Stage::Technique, step)) => {
            format!("Nudge 2 of 3: the technique is {}", step.technique)
        }
        Some((Stage::Step, step)) => match (step.technique, placement(step)) {
            (Technique::SinglePosition | Technique::SingleCandidate, Some(placement)) => {
                format!("Nudge 3 of 3: {placement}")
            }
            _ => format!("Nudge 3 of 3, counting from 1 (r1c1 is row 0, column 0): {}", step.text),
        },
    }
}
