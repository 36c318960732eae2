//! Jigsaws on one line: the givens, and then a label for each cell's region.

use super::Found;
use super::cells::{MIN_SIDE, Span, assemble};
use crate::format::{Record, Syntax};
use crate::rules::Rules;

pub(super) fn read(line: Span) -> Option<Found> {
    let words: Vec<Span> = line.words(char::is_whitespace).take(3).collect();
    let (givens, labels) = match words[..] {
        [givens, labels] => (givens, labels),
        [both] if both.text.is_ascii() => {
            (both.until(both.text.len() / 2), both.after(both.text.len() / 2))
        }
        _ => return None,
    };
    let side = labels.text.len().isqrt();
    let is_square =
        side >= MIN_SIDE && labels.text.len() == side * side && givens.text.len() == side * side;
    if !is_square || !are_regions(labels.text.as_bytes(), side) {
        return None;
    }
    let regions = Vec::from_iter(labels.text.bytes().map(|label| Some(label.into())));
    let with_regions = |record: Record| {
        let puzzle =
            Rules::with_regions(side, &regions).and_then(|rules| record.puzzle.with_rules(rules));
        Ok(Record {
            puzzle: puzzle.map_err(|error| labels.error(error))?,
            lacks_regions: false,
            ..record
        })
    };
    Some(
        assemble::flat(&Vec::from_iter(givens.as_cells()), line.line, Syntax::Line)
            .and_then(with_regions),
    )
}

/// Each label comes once for each digit, as in a solution. But in a solution no neighbours match.
fn are_regions(labels: &[u8], side: usize) -> bool {
    let mut counts = [0; 256];
    for &label in labels {
        counts[usize::from(label)] += 1;
    }
    let matches_a_neighbour = |cell: usize| {
        let across = [
            (!cell.is_multiple_of(side)).then(|| cell - 1),
            (cell % side + 1 < side).then_some(cell + 1),
        ];
        let others =
            across.into_iter().chain([cell.checked_sub(side), Some(cell + side)]).flatten();
        others.filter_map(|other| labels.get(other)).any(|&label| label == labels[cell])
    };
    // A region may wrap round the edges, and leave a few cells alone.
    let joined = (0..labels.len()).filter(|&cell| matches_a_neighbour(cell)).count();
    counts.iter().all(|&count| count == 0 || count == side) && 2 * joined > labels.len()
}
