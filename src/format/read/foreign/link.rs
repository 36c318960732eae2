//! Links that carry a puzzle: as its cells, as packed JSON, or as the text of ISS.

use super::{fpuzzles, iss, sudokumaker, sudokupad};
use crate::format::Record;
use crate::format::read::cells::{MIN_SIDE, Span};
use crate::format::read::{Found, line};
use crate::puzzle::{Syntax, Unread};
use std::ops::Range;

/// Where a site's links hold a puzzle in a packing that is not read, and what to paste instead.
const OTHER_PACKINGS: [(&str, &str, &str); 3] = [
    (
        "penpa-edit/",
        "Penpa+",
        "it holds only drawings, so set the puzzle in SudokuMaker or f-puzzles and paste that link",
    ),
    ("sudokuwiki.org/sudoku.htm?bd=", "SudokuWiki", "export the puzzle as 81 cells"),
    ("sudokuexchange.com/play/?s=", "Sudoku Exchange", "export the puzzle as 81 cells"),
];
/// Sites whose other links only name a puzzle that they keep, or another link.
const HOSTS: [&str; 8] = [
    "f-puzzles.com/",
    "sudokupad.app/",
    "crackingthecryptic.com/sudoku/",
    "sudoku.coach/en/s/",
    "sudokumaker.app/",
    "tinyurl.com/",
    "bit.ly/",
    "git.io/",
];
/// What comes before the cells at SudokuWiki, sudoku.coach and Sudoku Exchange.
const CELL_MARKS: [&str; 3] = ["?bd=", "/play/", "/solver/"];
/// What comes before packed f-puzzles JSON.
const FPUZZLES_MARKS: [&str; 3] = ["load=", "fpuzzles", "fpuz"];
/// The same for SudokuPad's own JSON. Its links may have a query in place of the path.
const SUDOKUPAD_MARKS: [&str; 4] = ["/scl", "/ctc", "=scl", "=ctc"];
/// Even `{"size":4}` packs to more characters than this.
const MIN_PACKED: usize = 16;
/// With no link around it, a word must be longer than this to be taken for packed JSON.
const MIN_BARE_PACKED: usize = 24;
/// An id in a link is shorter than this, so a longer link holds a puzzle itself.
const MAX_ID_LINK: usize = 120;

pub struct FoundLink {
    pub found: Found,
    /// The kind of input that it counts as.
    pub syntax: Syntax,
    pub columns: Range<usize>,
    /// Whether it only names a puzzle, so that it is no loss beside the puzzle itself.
    pub is_only_an_id: bool,
}

pub fn all_in(line: Span) -> Vec<FoundLink> {
    if !line.text.contains('/')
        && !line.text.contains("N4")
        && !line.text.contains("fpuz")
        && !line.text.contains("?q=")
    {
        return Vec::new();
    }
    line.words(|c| c.is_whitespace() || "\"',;<>()[]|`".contains(c)).filter_map(read).collect()
}

/// Reads the word if it is a link to a puzzle, or the packed value of one.
pub fn read(word: Span) -> Option<FoundLink> {
    let link = |found, syntax, is_only_an_id| {
        let columns = word.column..word.column + word.text.chars().count();
        Some(FoundLink { found, syntax, columns, is_only_an_id })
    };
    let has = |mark: &str| word.text.contains(mark);
    if let Some(packed) = packed_after(word.text, &["puzzle="]).filter(|_| has("sudokumaker")) {
        link(sudokumaker::read_packed(packed, word.line), Syntax::SudokuMaker, false)
    } else if let Some(text) = iss_text(word.text) {
        link(iss::read(&text, word.line), Syntax::Iss, false)
    } else if let Some(packed) = packed_after(word.text, &SUDOKUPAD_MARKS) {
        link(sudokupad::read_packed(packed, word.line), Syntax::SudokuPad, false)
    } else if let Some(packed) = packed_fpuzzles(word.text) {
        link(fpuzzles::read_packed(packed, word.line), Syntax::FPuzzles, false)
    } else if let Some(cells) = carried_cells(word) {
        let found = cells.as_row().read_flat(Syntax::Line);
        link(found.map(|record| doubt_variant(record, word)), Syntax::Line, false)
    } else if let Some((_, site, advice)) = OTHER_PACKINGS.iter().find(|(mark, ..)| has(mark)) {
        let cause =
            format!("this seems to be a {site} link, in a packing that is not read; {advice}");
        link(Err(word.error(cause)), Syntax::FPuzzles, word.text.ends_with(['/', '=']))
    } else if HOSTS.into_iter().any(has) {
        let cause = "the link holds no puzzle, only an id or another format; \
                     open it and paste the long link, which has ?load=, ?puzzle=, /fpuzzles or /scl";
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
    if is_bare { word.split(['&', '?', '#']).next() } else { packed_after(word, &FPUZZLES_MARKS) }
}

/// The packed JSON that directly follows one of the marks. Only what comes before it is searched,
/// since packed text may spell a mark by chance.
fn packed_after<'a>(word: &'a str, marks: &[&str]) -> Option<&'a str> {
    let head = &word[..word.find("N4").or(word.find('N'))?];
    let is_marked =
        marks.iter().any(|mark| head.ends_with(mark) || head == mark.trim_start_matches('/'));
    word[head.len()..]
        .split(['&', '?', '#'])
        .next()
        .filter(|packed| is_marked && packed.len() >= MIN_PACKED)
}

fn iss_text(word: &str) -> Option<String> {
    let (_, query) = word.split_once("?q=").or(word.split_once("&q="))?;
    let query = query.split(['&', '#']).next()?.replace('+', " ");
    let text = percent_encoding::percent_decode_str(&query).decode_utf8_lossy();
    iss::starts(&text).then(|| text.into_owned())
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
    let is_cells = |part: &Span| {
        if line::is_puzzle_word(part.text) {
            return is_on_sudoku || part.text.len() == 81;
        }
        // A link that was cut short.
        let has_only_cells = part.text.chars().all(|c| c == '.' || c.is_ascii_digit());
        is_known && part.text.len() >= MIN_SIDE && has_only_cells
    };
    parts(word).filter(|_| is_link).find(is_cells)
}

/// SudokuWiki's variants have pages of their own, whose links carry the same 81 cells.
fn doubt_variant(mut record: Record, link: Span) -> Record {
    const VARIANT_PAGES: [&str; 5] = ["sudokux.", "jigsaw", "killer", "windoku", "coloursudoku"];
    let address = link.text.to_ascii_lowercase();
    if let Some(page) = VARIANT_PAGES.iter().find(|page| address.contains(*page)) {
        let name = page.trim_end_matches('.');
        let part = format!("the variant that the link names ({name})");
        record.puzzle = record.puzzle.with_unread(Unread::new(vec![part], None));
    }
    record
}
