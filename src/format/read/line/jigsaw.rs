//! Jigsaws on one line: the givens, and then the map of regions.

use crate::format::read::Found;
use crate::format::read::cells::regions::{is_patchwork, sizes, with_rules};
use crate::format::read::cells::{MIN_SIDE, Span};
use crate::puzzle::Syntax;
use crate::rules::Rules;

pub fn read(line: Span) -> Option<Found> {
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
    let bytes = labels.text.as_bytes();
    if !is_square || !is_patchwork(bytes, side) || sizes(bytes).iter().any(|&size| size != side) {
        return None;
    }
    let regions = Vec::from_iter(bytes.iter().map(|&label| Some(label.into())));
    let with_regions = |record| {
        let rules = Rules::with_regions(side, &regions).map_err(|error| labels.error(error))?;
        with_rules(record, rules)
    };
    Some(givens.as_row().read_flat(Syntax::Line).and_then(with_regions))
}
