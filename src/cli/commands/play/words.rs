//! The messages of `play`, which alone counts rows and columns from 0.

use crate::cli::reasons::advice;
use crate::prose::list;
use sudoku_sat::{
    Alphabet, Cell, Digit, Error, Focus, Hint, House, HouseKind, Mistake, Shape, Step, Technique,
    Violation,
};

/// A cell of a layer keeps its own name.
pub fn cell(cell: Cell) -> String {
    if is_in_layer(cell) {
        cell.to_string()
    } else {
        format!("row {}, column {}", cell.row, cell.column)
    }
}

fn is_in_layer(cell: Cell) -> bool {
    cell.row >= sudoku_sat::MAX_SIDE
}

/// Which rows and columns there are.
pub fn extent(shape: Shape) -> String {
    match (shape.rows() - 1, shape.columns() - 1) {
        (row, column) if row == column => format!("rows and columns go from 0 to {row}"),
        (row, column) => format!("rows go from 0 to {row}, columns from 0 to {column}"),
    }
}

/// Names have commas in them, so semicolons part them.
fn cells(cells: &[Cell]) -> String {
    cells.iter().copied().map(cell).collect::<Vec<_>>().join("; ")
}

pub fn violation(violation: &Violation, alphabet: Alphabet) -> String {
    let spell = |digit: &Digit| alphabet.spell(*digit);
    match violation {
        Violation::Clash { cells: [a, b], digit, house } => {
            format!(
                "{} and {} are both {}, in the same {}",
                cell(*a),
                cell(*b),
                spell(digit),
                house.kind
            )
        }
        Violation::NotACandidate { cell: at, digit } => {
            format!("the pencilmarks of {} rule out {}", cell(*at), spell(digit))
        }
        Violation::Broken { rule, cells: at } => {
            format!("the {} is broken at {}", rule.name(), cells(at))
        }
        Violation::Filled { cell: at, digit } => {
            format!("{} already holds {}", cell(*at), spell(digit))
        }
        Violation::InHole { cell: at } => format!("{} is a hole", cell(*at)),
        other => other.describe(alphabet),
    }
}

/// Why a move to this cell is refused.
pub fn refusal(target: Cell, cause: &Violation, shape: Shape, alphabet: Alphabet) -> String {
    let reason = match cause {
        Violation::OutOfRange { .. } => format!(
            "it is out of range; {}, and numbers from {} to {}",
            extent(shape),
            alphabet.spell(1),
            alphabet.spell(shape.digit_count() as Digit)
        ),
        Violation::Clash { cells: [a, b], digit, house } => {
            let other = if *a == target { *b } else { *a };
            format!(
                "{} is in the same {} as the {} at {}",
                cell(target),
                house.kind,
                alphabet.spell(*digit),
                cell(other)
            )
        }
        _ => violation(cause, alphabet),
    };
    format!("This number cannot be added: {reason}")
}

pub fn mistake(mistake: &Mistake) -> String {
    let blamed = cells(&mistake.cells());
    match mistake {
        Mistake::Unsolvable(_) if blamed.is_empty() => {
            "The puzzle has no solution, whatever its numbers".into()
        }
        Mistake::Unsolvable(_) => {
            format!("The puzzle has no solution. These cannot hold together: {blamed}")
        }
        Mistake::WrongTogether(_) => {
            format!("Wrong together, though each alone could be right: {blamed}")
        }
        _ => format!("Wrong: {blamed}"),
    }
}

/// The placement that these hints end with, after the eliminations that it may need.
pub fn whole_hint(hints: &[Hint], alphabet: Alphabet) -> String {
    let (last, earlier) = hints.split_last().expect("every board has a hint");
    let Hint::Step { step, .. } = last else { return nudge(last, alphabet) };
    let eliminations = earlier.iter().filter_map(|hint| match hint {
        Hint::Step { step, .. } => Some(step.technique),
        _ => None,
    });
    let preparation = eliminations.max().map(|technique| {
        format!(", once candidates are ruled out (hardest technique: {technique})")
    });
    let placement = placement(step, alphabet).expect("the last step places a digit");
    format!("Hint: {placement}{}", preparation.unwrap_or_default())
}

fn placement(step: &Step, alphabet: Alphabet) -> Option<String> {
    let &(at, digit) = step.placed.first().filter(|(at, _)| !is_in_layer(*at))?;
    let digit = alphabet.spell(digit);
    let reason = match (step.technique, step.places.first()) {
        (Technique::SingleCandidate, _) => "the only number left for that cell".into(),
        (_, Some((house, _))) => format!("the only place left for {digit} in its {}", house.kind),
        (technique, None) => format!("by the {technique}"),
    };
    Some(format!("{} is {digit}, {reason}", cell(at)))
}

pub fn nudge(hint: &Hint, alphabet: Alphabet) -> String {
    match hint {
        Hint::Look { at } => format!("Nudge 1 of 3: look at {}", list(at.iter().map(focus))),
        Hint::Technique { technique, .. } => format!("Nudge 2 of 3: the technique is {technique}"),
        Hint::Step { step, .. } => match (step.technique, placement(step, alphabet)) {
            (Technique::SinglePosition | Technique::SingleCandidate, Some(placement)) => {
                format!("Nudge 3 of 3: {placement}")
            }
            _ => format!("Nudge 3 of 3, counting from 1 (r1c1 is row 0, column 0): {}", step.text),
        },
        Hint::Choice { cell: at, digit } => {
            let digit = alphabet.spell(*digit);
            format!("Hint: {} can be {digit} (the board has several solutions)", cell(*at))
        }
        Hint::Mistake(found) => mistake(found),
        other => other.describe(alphabet),
    }
}

fn focus(focus: &Focus) -> String {
    match *focus {
        Focus::House(House { kind: HouseKind::Block, corner: Some(at), .. }) => {
            format!("the block at ({})", cell(at))
        }
        Focus::House(house) if house.kind == HouseKind::Block => {
            format!("block {} (from 0, in reading order)", house.number)
        }
        Focus::House(house) => format!("{} {}", house.kind, house.number),
        Focus::Cell(at) => format!("({})", cell(at)),
        Focus::Clue { name, cell: Some(at) } => format!("the {name} at ({})", cell(at)),
        other => other.to_string(),
    }
}

/// Why a command has no answer.
pub fn cannot(what: &str, error: &Error) -> String {
    format!("{what}: {error}{}", advice(error))
}
