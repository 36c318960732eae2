//! Puzzles written on one line, among ids, ratings, solutions, links and comments.

pub mod bulk;
pub mod hodoku;
pub mod jigsaw;
pub mod killer;
pub mod prose;

use super::Found;
use super::cells::{CELLS_PER_SLIP, CellRow, MIN_LETTERED_PUZZLE, MIN_SIDE, Span, Symbol};
use super::foreign::{iss, link};
use crate::format::{Record, keeps_givens};
use crate::grid::Grid;
use crate::puzzle::Syntax;

/// A shorter word may be an id. The 16 cells of a 4x4 count only where nothing else does.
pub(super) const MIN_PUZZLE_WORD: usize = 32;
/// The length of a SHA-256 in hexadecimal. Beside a whole 9x9, a number up to it is an id.
const MAX_ID: usize = 64;
/// The shortest argument that is taken for a mistyped 4x4, and not for the name of a file.
const MIN_TYPED_PUZZLE: usize = 12;
/// No file system allows a longer name.
const MAX_FILE_NAME: usize = 255;
const COMMENT_MARKS: [&str; 3] = ["#", "%", "//"];

/// Whether a command-line argument is a puzzle typed out, rather than the name of a file.
pub fn looks_like_a_puzzle(text: &str) -> bool {
    let is_cell =
        |&c: &char| Symbol::of_char(c).is_plain() || " ,|:+".contains(c) || c.is_ascii_uppercase();
    let length = text.chars().count();
    let is_mostly_cells = text.chars().filter(is_cell).count() * 10 >= length * 9;
    text.trim_start().starts_with(['[', '{'])
        || iss::starts(text)
        || killer::read(Span::new(text, 1)).is_some()
        || text.contains('\n')
        || link::read(Span::new(text.trim(), 1)).is_some()
        || length >= MIN_TYPED_PUZZLE && is_mostly_cells
        || length > MAX_FILE_NAME && !text.contains('/')
}

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;:|\"'#=()[]{}<>`".contains(c)
}

#[derive(Default)]
pub(super) struct OneToALine {
    /// The blank of the last puzzle, if rules are drawn with it too. A line of nothing else is
    /// then an empty puzzle.
    stroke: Option<Symbol>,
}

impl OneToALine {
    /// Reads the line if it holds puzzles, or something meant as one.
    ///
    /// A bare line of 16 cells is left to the reader of grids, which can see its neighbours.
    pub fn read(
        &mut self,
        line: Span,
        wants: impl Fn(Syntax) -> bool,
        may_be_row: impl Fn() -> bool,
    ) -> Option<Vec<Found>> {
        let mut links = link::all_in(line);
        links.retain(|link| wants(link.syntax));
        let mut words = if wants(Syntax::Line) { self.puzzle_words(line) } else { Vec::new() };
        if words.is_empty() && links.is_empty() && wants(Syntax::Line) {
            words = small_puzzle_words(line);
            words.retain(|_| !may_be_row());
        }
        words.retain(|word| {
            let next = links.partition_point(|link| link.columns.end <= word.column);
            links.get(next).is_none_or(|link| word.column < link.columns.start)
        });
        if !words.is_empty() {
            links.retain(|link| !link.is_only_an_id);
        }
        let mut found: Vec<Found> = links.into_iter().map(|link| link.found).collect();
        if let Some(first) = words.first() {
            self.stroke = first.as_cells().map(|cell| cell.symbol).find(|s| s.is_stroke());
            found.extend(spaced_puzzle_before(*first, line));
            add_words(&words, &mut found);
        }
        (!found.is_empty()).then_some(found)
    }

    /// The words that are meant as puzzles or solutions, up to a comment that follows one.
    fn puzzle_words<'a>(&self, line: Span<'a>) -> Vec<Span<'a>> {
        if line.text.len() < MIN_PUZZLE_WORD {
            return Vec::new();
        }
        let whole = line.trim(is_separator);
        let is_empty_puzzle = |word: &Span| {
            word.text.len() == 81 && word.as_cells().all(|cell| Some(cell.symbol) == self.stroke)
        };
        // Whatever is in it, a lone word of just the right length is no title.
        let is_lone_word = |word: &Span| {
            word.text == whole.text && word.text.chars().count() == 81 && !is_drawn(word.text)
        };
        let is_meant =
            |word: &Span| is_puzzle_word(word.text) || is_lone_word(word) || is_empty_puzzle(word);
        let mut words: Vec<Span> = line.words(is_separator).filter(is_meant).collect();
        if words.len() > 1 {
            let rest = line.after(offset(words[0], line));
            let comment = COMMENT_MARKS.iter().filter_map(|mark| find_after_space(rest.text, mark));
            let end = comment.min().map_or(usize::MAX, |at| rest.after(at).column);
            words.retain(|word| word.column < end);
        }
        if words.iter().any(|word| word.text.len() >= 81) {
            words.retain(|word| word.text.len() > MAX_ID || word.text.contains('.'));
        }
        words
    }
}

fn find_after_space(text: &str, mark: &str) -> Option<usize> {
    text.match_indices(mark).map(|(at, _)| at).find(|&at| text[..at].ends_with([' ', '\t']))
}

/// Where a word starts in its line, in bytes.
fn offset(word: Span, line: Span) -> usize {
    line.text.char_indices().nth(word.column - line.column).map_or(line.text.len(), |(at, _)| at)
}

/// Whether the word is long, and made of cells but for a few slips.
pub(super) fn is_puzzle_word(word: &str) -> bool {
    if word.len() < MIN_PUZZLE_WORD {
        return false;
    }
    let count =
        |test: fn(Symbol) -> bool| word.chars().filter(|&c| test(Symbol::of_char(c))).count();
    let length = count(|_| true);
    let is_mostly_cells = (length - count(Symbol::is_plain)) * CELLS_PER_SLIP <= length;
    // Text in base 64 is letters too, but has more signs among them than one in fifty.
    let is_lettered = || length >= MIN_LETTERED_PUZZLE && count(Symbol::is_bad) * 50 < length;
    length >= MIN_PUZZLE_WORD && (is_mostly_cells || is_lettered()) && !is_drawn(word)
}

/// Whether the word is a rule, or has bars that part it into rows or blocks.
fn is_drawn(word: &str) -> bool {
    let symbols = || word.chars().map(Symbol::of_char);
    let has_digit =
        || symbols().any(|s| matches!(s, Symbol::Number(_) | Symbol::Letter('A'..='N')));
    symbols().all(|symbol| symbol.is_stroke() || symbol.is_bad())
        || symbols().all(|symbol| symbol == Symbol::REPLACED) && symbols().count() != 81
        || word.contains("-----") && word.len() != 81 && !has_digit()
        || word.matches(['/', '!']).count() + 1 >= MIN_SIDE
}

/// The 4x4 puzzles in a line that has other words too.
fn small_puzzle_words(line: Span) -> Vec<Span> {
    let mut words: Vec<Span> = line.words(is_separator).collect();
    let is_alone = words.len() == 1;
    words.retain(|word| word.text.chars().count() == 16);
    // Sixteen words of sixteen characters are the rows of one large puzzle.
    let is_grid = words.len() == 16;
    let is_small = |word: &Span| word.as_cells().all(|cell| cell.symbol.least_side() <= 4);
    words.retain(|word| is_small(word) && !word.as_cells().all(|cell| cell.symbol.is_stroke()));
    if is_alone || is_grid { Vec::new() } else { words }
}

/// A puzzle with gaps between its cells, which a solution in one word follows.
fn spaced_puzzle_before(word: Span, line: Span) -> Option<Found> {
    let before = line.until(offset(word, line)).trim(is_separator);
    let row = CellRow::split(before).filter(|row| row.width() > MAX_ID && row.is_plausible())?;
    (!before.words(is_separator).any(|word| word.text.len() >= MIN_PUZZLE_WORD))
        .then(|| row.read_flat(Syntax::Line))
}

/// Each word with blanks is a puzzle. A full grid is their solution, and a record only if the line
/// has nothing else. So a damaged puzzle is never passed over for its solution.
fn add_words(words: &[Span], found: &mut Vec<Found>) {
    let read = |word: &Span| {
        if bulk::is_rounded(word.text) {
            return Err(word.error(bulk::ROUNDED));
        }
        word.as_row().read_flat(Syntax::Line)
    };
    let is_open = |word: &&Span| word.as_cells().any(|cell| cell.symbol.is_blank());
    let (puzzles, full): (Vec<&Span>, Vec<&Span>) = words.iter().partition(is_open);
    let linked = found.first().and_then(givens).cloned();
    for word in puzzles {
        let next = read(word);
        // A link may repeat the puzzle, and blanks alone may hold the place of a solution.
        let is_repeat = linked.is_some() && givens(&next) == linked.as_ref();
        let is_placeholder =
            !found.is_empty() && word.as_cells().all(|cell| cell.symbol.is_blank());
        // The solution of a large puzzle may have its numbers run together, tens and all.
        let is_large =
            |first: &Found| givens(first).is_some_and(|grid| grid.shape().digit_count() > 9);
        let is_run_together = next.is_err()
            && found.first().is_some_and(is_large)
            && word.text.bytes().all(|b| b.is_ascii_digit());
        if !is_repeat && !is_placeholder && !is_run_together {
            found.push(next);
        }
    }
    if found.is_empty() {
        found.extend(full.into_iter().map(read));
        found
            .dedup_by(|later, earlier| givens(later).is_some() && givens(later) == givens(earlier));
        return;
    }
    for (place, word) in full.into_iter().enumerate() {
        let last = found.len() - 1;
        if let (Ok(grid), Ok(record)) = (read(word), &mut found[place.min(last)]) {
            warn_unless_solution(grid.puzzle.givens(), word.column, record);
        }
    }
}

fn givens(found: &Found) -> Option<&Grid> {
    found.as_ref().ok().map(|record| record.puzzle.givens())
}

/// Jigsaw puzzles are passed around as a line of givens and a line of regions.
fn warn_unless_solution(grid: &Grid, column: usize, record: &mut Record) {
    let givens = record.puzzle.givens();

    if givens.shape() == grid.shape() && !keeps_givens(grid, givens) {
        record.warnings.push(format!(
            "the full grid at column {column} is no solution; if it maps regions, they are not applied"
        ));
    }
}
