//! The text of Interactive Sudoku Solver (ISS): `.Cage~10~R1C1~R1C2.~R5C5_3`.
//!
//! This file gathers a puzzle's lines. `items` parts them, and `puzzle` makes a puzzle of the items.

mod cell_groups;
mod clues;
mod custom;
mod houses;
mod items;
mod puzzle;
mod ranges;
mod whole_grid;

use super::extras::Extras;
use crate::format::ParseError;
use crate::format::iss::NOTES;
use crate::format::read::cells::Span;
use crate::format::read::output::Output;
use crate::format::read::{Found, MAX_LINE_BYTES};
use crate::puzzle::{About, Syntax};

/// The items that need no `~`, and so could pass for a row of letters.
const BARE_ITEMS: [&str; 19] = [
    "And",
    "AntiConsecutive",
    "AntiKing",
    "AntiKnight",
    "AntiTaxicab",
    "ChaosConstruction",
    "DisjointSets",
    "Doppelganger",
    "DutchFlatmates",
    "End",
    "GlobalEntropy",
    "GlobalMod",
    "NoBoxes",
    "Or",
    "RegionSameValues",
    "StrictKropki",
    "StrictXV",
    "Windoku",
    "YinYang",
];
const SHAPE: &str = ".Shape~";
const JOINED: &str = "these lines are read as one puzzle, as ISS reads them; to part them, start each puzzle with .Shape~9x9";
const AFTER_A_LINE: &str =
    "this is read as a puzzle of its own, without the givens on the line before it";

pub fn starts(text: &str) -> bool {
    let first = text
        .trim()
        .strip_prefix('.')
        .and_then(|rest| rest.split('.').find(|item| !item.is_empty()));
    first.is_some_and(|item| match item.split_once('~') {
        Some((name, _)) => name.chars().all(char::is_alphabetic),
        None => BARE_ITEMS.contains(&item.trim()),
    })
}

/// Reads a text that is all one puzzle, such as a link or a string holds.
pub fn read(text: &str, line: u64) -> Found {
    let mut held = PuzzleText::default();
    for text in text.lines() {
        held.add(Span::new(text, line));
    }
    held.read()
}

/// One puzzle's text so far. ISS takes all that it is given for one, so only a second shape, or a
/// line in some other form, starts another.
#[derive(Default)]
pub struct PuzzleText {
    /// It has no white space.
    text: String,
    /// Where each line starts in it, with the line's number.
    lines: Vec<(usize, u64)>,
    notes: [Vec<String>; 3],
    has_shape: bool,
    /// The lines that could be whole puzzles: not indented, and with several items or with givens.
    whole_lines: usize,
    lines_hang_together: bool,
    follows_a_puzzle: bool,
}

impl PuzzleText {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn claims(&self, line: Span) -> bool {
        let text = line.text.trim();
        let goes_on = text.contains('~') && !text.starts_with(['#', '{']) && !text.contains('/')
            || text == ".";
        starts(text)
            || !self.is_empty() && (goes_on || NOTES.iter().any(|note| text.starts_with(note)))
    }

    pub fn take(&mut self, line: Span, output: &mut Output) -> Result<(), ParseError> {
        if self.has_shape && line.text.contains(SHAPE) && !line.text.starts_with('#') {
            self.flush(output);
        }
        self.follows_a_puzzle |= self.is_empty() && output.in_collection;
        self.add(line);
        let size = self.text.len()
            + self.notes.iter().map(|lines| lines.len() * size_of::<String>()).sum::<usize>();
        if size > MAX_LINE_BYTES {
            let line = std::mem::take(self).line_at(0);
            return Err(ParseError::on(line, "the ISS text is over the size limit of 16 MiB"));
        }
        Ok(())
    }

    fn add(&mut self, line: Span) {
        let text = line.text.trim();
        if text.starts_with('#') {
            for (lines, mark) in self.notes.iter_mut().zip(NOTES) {
                lines.extend(text.strip_prefix(mark).map(|note| note.trim().to_owned()));
            }
            return;
        }
        self.lines.push((self.text.len(), line.line));
        self.text.extend(text.split_whitespace());
        self.has_shape |= text.contains(SHAPE);
        self.lines_hang_together |= text == ".End" || text.starts_with(".Var~");
        let is_rich = text.matches('.').count() > 2
            || text.starts_with(".~") && text.matches('~').count() > 9;
        self.whole_lines += usize::from(line.text.starts_with('.') && is_rich);
    }

    pub fn flush(&mut self, output: &mut Output) {
        if !self.is_empty() {
            output.syntax = Some(Syntax::Iss);
            output.push(std::mem::take(self).read());
        }
    }

    fn line_at(&self, offset: usize) -> u64 {
        let after = self.lines.partition_point(|&(start, _)| start <= offset);
        let (_, line) = self.lines[after.max(1) - 1];
        line
    }

    fn read(self) -> Found {
        let (puzzle, mut warnings) = puzzle::read(&self.text)
            .map_err(|fault| ParseError::on(self.line_at(fault.offset), fault.cause))?;
        // Lines within a group, or that use another line's cells, can be no puzzles of their own.
        let is_one_puzzle = self.has_shape || self.lines_hang_together;
        warnings.extend((self.whole_lines > 1 && !is_one_puzzle).then(|| JOINED.into()));
        warnings.extend((self.follows_a_puzzle && !self.has_shape).then(|| AFTER_A_LINE.into()));
        let [title, author, rules] = self.notes.each_ref().map(|lines| lines.join("\n"));
        let about = About::new(&title, &author, &rules);
        Extras { about, warnings, ..Extras::default() }.attach_to(
            puzzle,
            self.line_at(0),
            Syntax::Iss,
        )
    }
}
