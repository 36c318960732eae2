//! Tells the header of a table of puzzles from a title or a line of code.

use crate::format::read::data::names::Name;
use std::collections::HashSet;
use std::ops::Range;

pub(super) const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// The delimiter of a line that could be a header. It spares most lines being cut into fields.
pub(super) fn delimiter(line: &str) -> Option<char> {
    let count = |&delimiter: &char| line.matches(delimiter).count();
    let delimiter = DELIMITERS.into_iter().max_by_key(count).filter(|d| count(d) > 0)?;
    let names_puzzle = |name: &str| name.len() > 3 && Name::new(name).puzzle_rank().is_some();
    (count(&delimiter) >= 80 || line.split(delimiter).any(names_puzzle)).then_some(delimiter)
}

/// The one column of puzzles, or the 81 of their cells.
pub(super) fn puzzle_columns(names: &[&str]) -> Option<Range<usize>> {
    cell_columns(names).or_else(|| named_column(names).map(|at| at..at + 1))
}

fn named_column(names: &[&str]) -> Option<usize> {
    let is_name = |name: &&&str| name.starts_with(char::is_alphabetic);
    // A title above a sheet has one name and many empty fields. pandas leaves its index unnamed.
    let is_table = names.iter().filter(is_name).count() > 1 || matches!(names, ["" | "#", _]);
    let is_code = |name: &&str| {
        name.contains('=') || name.matches(['(', '[']).count() != name.matches([')', ']']).count()
    };
    if !is_table || names.iter().any(is_code) {
        return None;
    }
    let is_plain = |name: &str| name.chars().all(|c| c.is_alphanumeric() || " _-".contains(c));
    let rank = |(at, &name): (usize, &&str)| {
        Some((Name::new(name).puzzle_rank().filter(|_| is_plain(name))?, at))
    };
    names.iter().enumerate().filter_map(rank).min().map(|(_, at)| at)
}

/// 81 columns that are numbered, as `0` to `80` or `r1c1` to `r9c9`. As many more are a solution.
fn cell_columns(names: &[&str]) -> Option<Range<usize>> {
    // pandas calls an index that it has read back `Unnamed: 0`.
    let is_numbered =
        |name: &&str| name.ends_with(|c: char| c.is_ascii_digit()) && !name.contains(':');
    let start = names.iter().position(is_numbered)?;
    let length = names[start..].iter().take_while(|name| is_numbered(name)).count();
    let names = names[start..].get(..81).filter(|_| length == 81 || length == 162)?;
    let numbers: Option<Vec<u32>> = names.iter().map(|name| name.parse().ok()).collect();
    let are_different = HashSet::<&&str>::from_iter(names).len() == 81;
    // Bare numbers in another order are a row of an 81x81.
    (are_different && numbers.is_none_or(|numbers| numbers.is_sorted()))
        .then_some(start..start + 81)
}
