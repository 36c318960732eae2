//! Links that carry a puzzle: as its cells, or as packed f-puzzles JSON.

use super::cells::{MIN_SIDE, Span, assemble};
use super::{Found, fpuzzles, line};
use crate::format::{Record, Syntax};
use std::ops::Range;

/// Where a site's links hold a puzzle in a packing that is not read.
const OTHER_PACKINGS: [(&str, &str); 6] = [
    ("sudokumaker.app/?puzzle=", "SudokuMaker"),
    ("Interactive-Sudoku-Solver/?q=", "Interactive Sudoku Solver"),
    ("penpa-edit/", "Penpa+"),
    ("sudokuwiki.org/sudoku.htm?bd=", "SudokuWiki"),
    ("sudokuexchange.com/play/?s=", "Sudoku Exchange"),
    ("/sudoku/scl", "SudokuPad"),
];
/// Sites whose other links only name a puzzle that they keep.
const HOSTS: [&str; 4] =
    ["f-puzzles.com/", "sudokupad.app/", "crackingthecryptic.com/sudoku/", "sudoku.coach/en/s/"];
/// What comes before the cells at SudokuWiki, sudoku.coach and Sudoku Exchange.
const CELL_MARKS: [&str; 3] = ["?bd=", "/play/", "/solver/"];
/// What comes before packed f-puzzles JSON.
const FPUZZLES_MARKS: [&str; 3] = ["load=", "fpuzzles", "fpuz"];
/// Even `{"size":4}` packs to more characters than this.
const MIN_PACKED: usize = 16;
/// With no link around it, a word must be longer than this to be taken for packed JSON.
const MIN_BARE_PACKED: usize = 24;
/// An id in a link is shorter than this, so a longer link holds a puzzle itself.
const MAX_ID_LINK: usize = 120;

pub(super) struct Link {
    pub found: Found,
    /// The kind of input that it counts as.
    pub syntax: Syntax,
    pub columns: Range<usize>,
    /// Whether it only names a puzzle, so that it is no loss beside the puzzle itself.
    pub is_only_an_id: bool,
}

pub(super) fn all_in(line: Span) -> Vec<Link> {
    if !line.text.contains('/') && !line.text.contains("N4") && !line.text.contains("fpuz") {
        return Vec::new();
    }
    line.words(|c| c.is_whitespace() || "\"',;<>()[]|`".contains(c)).filter_map(read).collect()
}

/// Reads the word if it is a link to a puzzle, or the packed value of one.
pub(super) fn read(word: Span) -> Option<Link> {
    let link = |found, syntax, is_only_an_id| {
        let columns = word.column..word.column + word.text.chars().count();
        Some(Link { found, syntax, columns, is_only_an_id })
    };
    let has = |mark: &str| word.text.contains(mark);
    if let Some(packed) = packed_fpuzzles(word.text) {
        link(fpuzzles::read_packed(packed, word.line), Syntax::FPuzzles, false)
    } else if let Some(cells) = carried_cells(word) {
        let found = assemble::flat(&Vec::from_iter(cells.as_cells()), word.line, Syntax::Line);
        link(found.map(|record| warn_of_variant(record, word)), Syntax::Line, false)
    } else if let Some((_, site)) = OTHER_PACKINGS.iter().find(|(mark, _)| has(mark)) {
        let cause = format!(
            "this seems to be a {site} link in a packing that is not read; \
             export the puzzle as 81 cells or as f-puzzles"
        );
        link(Err(word.error(cause)), Syntax::FPuzzles, word.text.ends_with(['/', '=']))
    } else if HOSTS.into_iter().any(has) {
        let cause = "the link holds no f-puzzles puzzle, only an id or another format; \
                     open it and export the long link, which has ?load=";
        link(Err(word.error(cause)), Syntax::FPuzzles, word.text.len() <= MAX_ID_LINK)
    } else {
        None
    }
}

fn packed_fpuzzles(word: &str) -> Option<&str> {
    // Packed JSON starts with `N4`, because it starts with a brace.
    let is_bare = word.starts_with("N4")
        && word.len() >= MIN_BARE_PACKED
        && word.contains(char::is_lowercase);
    let after = |mark| Some(word.split_once(mark)?.1).filter(|rest| rest.len() >= MIN_PACKED);
    let packed = if is_bare { word } else { FPUZZLES_MARKS.into_iter().find_map(after)? };
    packed.split(['&', '?', '#']).next().filter(|packed| packed.starts_with('N'))
}

fn parts(link: Span) -> impl Iterator<Item = Span> {
    link.words(|c| "/?&=#".contains(c))
}

/// The part of a link's path or query that is made of cells. On a site that is not about Sudoku,
/// only a whole 9x9 counts.
fn carried_cells(word: Span) -> Option<Span> {
    let (host, _) = word.text.split_once('/')?;
    let is_on_sudoku = word.text.to_ascii_lowercase().contains("sudoku");
    let is_link = word.text.contains("://") || is_on_sudoku && host.contains('.');
    let is_known = is_on_sudoku && CELL_MARKS.iter().any(|mark| word.text.contains(mark));
    let is_cells = |part: &Span| match line::is_puzzle_word(part.text) {
        true => is_on_sudoku || part.text.len() == 81,
        // A link that was cut short.
        false => {
            is_known
                && part.text.len() >= MIN_SIDE
                && part.text.chars().all(|c| c == '.' || c.is_ascii_digit())
        }
    };
    parts(word).filter(|_| is_link).find(is_cells)
}

/// SudokuWiki's variants have pages of their own, whose links carry the same 81 cells.
fn warn_of_variant(mut record: Record, link: Span) -> Record {
    const VARIANT_PAGES: [&str; 5] = ["sudokux.", "jigsaw", "killer", "windoku", "coloursudoku"];
    let address = link.text.to_ascii_lowercase();
    if let Some(page) = VARIANT_PAGES.iter().find(|page| address.contains(*page)) {
        let name = page.trim_end_matches('.');
        record
            .warnings
            .push(format!("the link names a variant ({name}), whose rule is not applied"));
    }
    record
}
