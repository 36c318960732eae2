//! Functions that rearrange a matrix where it is written, so that the puzzle is not what it seems.

use crate::format::Record;
use crate::format::read::cells::Span;
use crate::format::read::output::Output;
use crate::grid::Cell;

pub(super) const BY_COLUMN: &str = "R fills this matrix column by column, so it was read so";
const TRANSPOSED: &str = "the program transposes this matrix, so it was read so";
const REARRANGED: &str = "the program rearranges this matrix in a way that is not followed; \
    write each puzzle row by row, as it is to be solved";

const TRANSPOSING: [&str; 7] =
    ["t", "transpose", "Transpose", "TRANSPOSE", "permutedims", "aperm", "matrix_transpose"];
const REARRANGING: [&str; 12] = [
    "flip", "fliplr", "flipud", "rot90", "rotl90", "rotr90", "rot180", "rev", "reverse",
    "reversed", "Reverse", "swapaxes",
];

/// Brackets, with any methods that are called on them.
#[derive(Clone, Copy, Default)]
pub(super) struct Expression {
    pub line: u64,
    /// How many records there had been when it began.
    pub records_before: u64,
    /// Whether it has R's vectors, so that `t` transposes. Elsewhere that is any name.
    pub is_r: bool,
    /// Whether `reshape` fills its matrix by columns. Programs that use it alone mostly take those
    /// for the rows, so it is read as written, and a transposition only makes that true.
    pub has_reshape: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rearrangement {
    Transpose,
    Other,
}

impl Rearrangement {
    /// What a function or a method does. Its name may run on, as in `m<-np.transpose`.
    pub fn of_function(name: &str) -> Option<Rearrangement> {
        let last = name.rsplit(['=', '-', '.', ':', '>']).next()?;
        if TRANSPOSING.contains(&last) {
            Some(Rearrangement::Transpose)
        } else {
            REARRANGING.contains(&last).then_some(Rearrangement::Other)
        }
    }

    /// What the text after a closing bracket does, unless it calls a method. An apostrophe
    /// transposes in MATLAB and Julia, but elsewhere it may end a string.
    pub fn of_suffix(rest: &str, may_be_in_string: bool) -> Option<Rearrangement> {
        let is_end =
            |after: &str| !after.starts_with(|c: char| c.is_alphanumeric() || "('".contains(c));
        let starts = |word| rest.strip_prefix(word).is_some_and(is_end);
        let is_piped = ["|>", "%>%"].into_iter().any(|pipe| {
            let Some(function) = rest.trim_start().strip_prefix(pipe) else { return false };
            let name = function.trim_start().split(|c: char| !c.is_alphanumeric()).next();
            name.and_then(Rearrangement::of_function) == Some(Rearrangement::Transpose)
        });
        let is_primed = !may_be_in_string && starts("'");
        if [".T", ".mT", ".transpose", ".'"].into_iter().any(starts) || is_primed || is_piped {
            Some(Rearrangement::Transpose)
        } else {
            let reversals = ["[::-1", "[:, ::-1", "[:,::-1"];
            reversals.iter().any(|slice| rest.starts_with(slice)).then_some(Rearrangement::Other)
        }
    }

    /// Rearranges the records that an expression has given, of which only the last is still held.
    pub fn apply(self, expression: Expression, place: Span, output: &mut Output) {
        let records = output.record_count() - expression.records_before;
        match output.pairing.newest() {
            _ if records == 0 => {}
            Some(record) if record.line < expression.line => {}
            Some(record) if records == 1 && self == Rearrangement::Transpose => transpose(record),
            _ => output.replace_newest(place.error(REARRANGED)),
        }
    }
}

fn transpose(record: &mut Record) {
    let before = record.puzzle.givens();
    let mut givens = before.clone();
    for cell in before.shape().cells() {
        let mirrored = Cell { row: cell.column, column: cell.row };
        givens.set(cell, before.get(mirrored));
    }
    record.puzzle = record.puzzle.with_givens(givens);
    // A second transposition undoes the first, and leaves nothing to say.
    let first = record.warnings.iter().position(|text| text == BY_COLUMN || text == TRANSPOSED);
    match first {
        Some(index) => drop(record.warnings.remove(index)),
        None => record.warnings.push(TRANSPOSED.into()),
    }
}
