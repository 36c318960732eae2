//! What a puzzle came with that may be a rule, and that no typed rule accounts for.

use super::Puzzle;
use crate::grid::Grid;
use crate::prose::list;
use std::collections::HashSet;

/// The parts of a puzzle that were not read as rules, and so put its answer in doubt.
///
/// Such a puzzle is answered only if its typed rules leave exactly one solution, and that is the
/// source's own where it stores one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unread {
    /// Each part by name, such as `the rules text` or `3 drawn lines`.
    pub parts: Vec<String>,
    /// The solution that the source stores.
    pub solution: Option<Grid>,
    /// Whether the stored solution is the only ground for doubt. That is so for a rules text
    /// beside typed rules: it is taken to describe them, if they leave just that solution.
    pub(crate) rests_on_solution: bool,
}

impl Unread {
    pub(crate) fn new(parts: Vec<String>, solution: Option<Grid>) -> Unread {
        Unread { parts, solution, ..Unread::default() }
    }
}

impl Puzzle {
    /// The same puzzle with these parts unread as well. A solution that it already stores stays.
    pub(crate) fn with_further_unread(self, further: Unread) -> Puzzle {
        let Some(mut unread) = self.unread().cloned() else { return self.with_unread(further) };
        let known: HashSet<String> = unread.parts.iter().cloned().collect();
        unread.rests_on_solution &= further.parts.is_empty() || further.rests_on_solution;
        unread.parts.extend(further.parts.into_iter().filter(|part| !known.contains(part)));
        unread.solution = unread.solution.or(further.solution);
        self.with_unread(unread)
    }
}

impl std::fmt::Display for Unread {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&list(&self.parts))
    }
}
