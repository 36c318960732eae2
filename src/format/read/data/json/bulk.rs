//! The fast path for files of millions of JSON lines.
//!
//! The general reader vouches for one line, which becomes a [`Template`]. The lines that differ from
//! it only where that cannot matter are then taken with no parsing. Any other is left to that reader.

use super::template::{Filling, Template};
use super::{kept, named};
use crate::format::read::cells::Span;
use crate::format::read::input::lines::Lines;
use crate::format::read::output::Output;
use crate::format::table::members::RawMembers;
use crate::format::table::{Header, Row};
use crate::format::{ReadOptions, Record};
use crate::grid::Grid;
use crate::puzzle::{Puzzle, Syntax};
use std::sync::Arc;

/// Making a template takes as long as reading a few lines, so a file that none fits pays for one
/// only this often.
const MISSES_BETWEEN_TRIES: u64 = 64;
/// A longer line holds more than a classic puzzle and a few labels.
const MAX_TEMPLATE_BYTES: usize = 4096;

#[derive(Default)]
pub struct ObjectLines {
    known: Option<(Template, Arc<Header>)>,
    /// How many lines have not fitted, less those that have.
    misses: u64,
}

impl ObjectLines {
    /// Takes the run of such lines that comes next, and tells whether there was one.
    pub fn read(&mut self, lines: &mut Lines, output: &mut Output) -> bool {
        let options = &output.options;
        let is_scoring = options.answer_column.is_some() || !options.other_columns.is_empty();
        if output.syntax != Some(Syntax::Json) || !output.takes_classic() || is_scoring {
            return false;
        } else if self.read_known(lines, output) {
            return true;
        }
        self.misses += 1;
        let is_due = self.misses == 1 || self.misses.is_multiple_of(MISSES_BETWEEN_TRIES);
        let Some(new) = is_due.then(|| learn(lines.line(), &output.options)).flatten() else {
            return false;
        };
        self.known = Some(new);
        self.read_known(lines, output)
    }

    fn read_known(&mut self, lines: &mut Lines, output: &mut Output) -> bool {
        let Some((template, header)) = &self.known else { return false };
        let first = lines.number();
        let held = lines.held();
        let mut filling = Filling::default();
        let mut count = 0;
        let mut taken = 0;
        while !output.is_full()
            && let Some(length) = template.fit(&held[taken..], &mut filling)
        {
            let line_end = match held[taken + length..] {
                [b'\n', ..] => 1,
                [b'\r', b'\n', ..] => 2,
                _ => break,
            };
            if count == 0 {
                output.reserve_rows(held.len());
            }
            let text = &held[taken..][..length];
            output.push_object(filling.givens, filling.solution.take(), first + count);
            output.keep(Row { header, text, is_even: true, values: &filling.values });
            count += 1;
            taken += length + line_end;
        }
        if count > 0 {
            lines.skip(count, taken);
            // The line that the template was made from says nothing for it.
            self.misses = self.misses.saturating_sub(count - 1);
        }
        count > 0
    }
}

/// The template of a line, if the general reader finds in it just what the template does.
fn learn(line: &[u8], options: &ReadOptions) -> Option<(Template, Arc<Header>)> {
    if line.len() > MAX_TEMPLATE_BYTES || !line.starts_with(b"{") {
        return None;
    }
    let text = std::str::from_utf8(line).ok()?;
    let RawMembers(members) = serde_json::from_str(text).ok()?;
    let header = kept::header(members.into_iter().map(|(key, _)| key).collect(), "", options);
    let template = Template::of(text, &header, options.column.is_some())?;
    let mut filling = Filling::default();
    template.fit(line, &mut filling)?;

    let object = Span::new(text, 1);
    let found = match options.column {
        Some(_) => vec![named::read(object, "", options).ok()?],
        None => super::read(object).ok()?,
    };
    let [Ok(Record { puzzle, syntax, warnings, solution, .. })] = &found[..] else { return None };
    let agrees = puzzle.to_json() == Puzzle::from_classic(&filling.givens).to_json()
        && *solution == filling.solution.as_deref().map(Grid::from_classic)
        && *syntax == Syntax::Json
        && warnings.is_empty();
    agrees.then_some((template, header))
}
