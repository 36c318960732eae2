//! ISS's items, which may be nested in groups, and may replace one another.

use crate::format::read::foreign::Reading;
use crate::grid::PuzzleError;
use crate::prose::excerpt;
use percent_encoding::percent_decode_str;
use std::collections::HashMap;
use std::str::FromStr;

/// `Or`, `And` and `Replicate` nest no deeper than this.
const MAX_DEPTH: usize = 14;
/// A longer label is cut short, since each copy of its item has it.
const MAX_LABEL_BYTES: usize = 600;

pub(super) struct TextFault {
    /// Where in the text it is.
    pub offset: usize,
    pub cause: String,
}

impl From<PuzzleError> for TextFault {
    fn from(error: PuzzleError) -> TextFault {
        TextFault { offset: 0, cause: error.to_string() }
    }
}

pub(super) struct IssItem<'a> {
    pub offset: usize,
    pub name: &'a str,
    pub arguments: Vec<&'a str>,
    /// What lies between it and its `.End`.
    pub within: Vec<IssItem<'a>>,
}

impl<'a> IssItem<'a> {
    /// One that is left out is empty.
    pub fn argument(&self, index: usize) -> &'a str {
        self.arguments.get(index).copied().unwrap_or_default()
    }

    pub fn fault(&self, cause: impl std::fmt::Display) -> TextFault {
        let text =
            [&[self.name], &self.arguments[..self.arguments.len().min(4)]].concat().join("~");
        TextFault {
            offset: self.offset,
            cause: format!("in {}, {cause}", excerpt(&format!(".{text}"))),
        }
    }
}

pub(super) fn nest(text: &str) -> Result<Vec<IssItem<'_>>, TextFault> {
    let mut open = Vec::<(IssItem, Vec<IssItem>)>::new();
    let mut items = Vec::new();
    let mut offset = 0;
    for part in text.split('.') {
        let mut words = part.split('~');
        let mut item = IssItem {
            offset,
            name: words.next().unwrap_or_default(),
            arguments: words.collect(),
            within: Vec::new(),
        };
        offset += part.len() + 1;
        match item.name {
            "Or" | "And" | "Replicate" if open.len() == MAX_DEPTH => {
                return Err(
                    item.fault(format_args!("groups are over the nesting limit of {MAX_DEPTH}"))
                );
            }
            "Or" | "And" | "Replicate" => open.push((item, std::mem::take(&mut items))),
            "End" => {
                let (group, before) = open.pop().ok_or_else(|| item.fault("no group is open"))?;
                item = IssItem { within: std::mem::replace(&mut items, before), ..group };
                items.push(item);
            }
            _ if part.is_empty() => {}
            _ => items.push(item),
        }
    }
    open.pop().map_or(Ok(items), |(group, _)| Err(group.fault("the group has no .End")))
}

/// Of two clues of a kind in one place outside the grid, or at one corner, ISS keeps the later.
pub(super) fn without_replaced<'a>(
    items: &'a [IssItem<'a>],
    warnings: &mut Vec<String>,
) -> Vec<&'a IssItem<'a>> {
    let place = |item: &'a IssItem| match (item.name, &item.arguments[..]) {
        ("Sandwich" | "LittleKiller", [_, place]) | ("Quad", [place, ..]) => {
            Some((item.name, *place, [true, true]))
        }
        (
            "XSum" | "Skyscraper" | "HiddenSkyscraper" | "NumberedRoom" | "FullRank",
            [line, clues @ ..],
        ) => Some((
            item.name,
            *line,
            [0, 1].map(|end| clues.get(end).is_some_and(|clue| !clue.is_empty())),
        )),
        _ => None,
    };
    let last: HashMap<_, _> = items.iter().filter_map(|item| Some((place(item)?, item))).collect();
    let mut kept = Vec::new();
    for item in items {
        match place(item).map(|place| last[&place]) {
            Some(later) if later.arguments != item.arguments => {
                let fault =
                    item.fault("the clue is not applied, since a later one takes its place");
                warnings.push(fault.cause);
            }
            _ => kept.push(item),
        }
    }
    kept
}

pub(super) fn number<T: FromStr>(text: &str) -> Reading<T> {
    text.parse().map_err(|_| format!("found {}, expected a whole number", excerpt(text)))
}

pub(super) fn numbers<'a, T: FromStr>(texts: impl Iterator<Item = &'a str>) -> Reading<Vec<T>> {
    texts.map(number).collect()
}

/// The setter's words, which are percent-encoded.
pub(super) fn label_in(text: &str) -> String {
    let bytes = Vec::from_iter(percent_decode_str(text).take(MAX_LABEL_BYTES));
    String::from_utf8_lossy(&bytes).trim().into()
}

/// One item may hold several lines, with a label or nothing between them. A label holds for each
/// line up to the next label.
pub(super) fn labelled_lines<'a>(arguments: &'a [&'a str]) -> Vec<(&'a str, &'a [&'a str])> {
    let mut lines = Vec::new();
    let mut label = "";
    let is_cell = |word: &str| !word.is_empty() && !word.starts_with('_');
    for run in arguments.chunk_by(|a, b| is_cell(a) && is_cell(b)) {
        match run[0].strip_prefix('_') {
            Some(next) => label = next,
            None if is_cell(run[0]) => lines.push((label, run)),
            None => {}
        }
    }
    lines
}
