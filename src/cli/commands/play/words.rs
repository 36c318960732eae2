//! The messages of `play`, which alone counts rows and columns from 0.

use sudoku_sat::{Cell, Digit, HouseKind, Step, Technique, Violation};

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

/// A placement, after the eliminations that it may need.
pub fn hint(at: Cell, digit: Digit, step: &Step, before: &[Technique]) -> String {
    let reason = match step.places.first().map(|(house, _)| house.kind) {
        Some(HouseKind::Row) => format!("the only place left for {digit} in its row"),
        Some(HouseKind::Column) => format!("the only place left for {digit} in its column"),
        Some(_) => format!("the only place left for {digit} in its block"),
        None => "the only number left for that cell".into(),
    };
    let hardest = before.iter().max();
    let preparation = hardest.map(|technique| {
        format!(", once candidates are ruled out (hardest technique: {technique})")
    });
    format!("Hint: {} is {digit}, {reason}{}", cell(at), preparation.unwrap_or_default())
}
