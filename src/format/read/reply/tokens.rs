//! A line of a reply as words, labels and runs of cells. Punctuation and markup are dropped.

use crate::format::read::cells::{FIRST_LARGE_SIDE, MIN_SIDE, Symbol};

/// What may stand for a blank. Dashes and stars are far more often rules, bullets and bold.
const BLANKS: &str = "._?·□";
/// Signs that begin a remark on a row, such as its sum.
const REMARK_SIGNS: &str = "=#→⇒←✓✔✅✗✘❌";
/// In a larger grid, R is a digit.
const MAX_SIDE_WITHOUT_R: usize = 17;

pub(super) enum Piece<'a> {
    Word(&'a str),
    /// A number that names what follows.
    Label(u32),
    RemarkSign,
    Cells(Vec<Symbol>),
}

pub(super) fn is_row_word(word: &str) -> bool {
    word.eq_ignore_ascii_case("row") || word.eq_ignore_ascii_case("r")
}

pub(super) fn tokens(line: &str, side: usize) -> Vec<Piece<'_>> {
    let mut tokens = Vec::new();
    // Whether more cells belong to the last token.
    let mut is_open = false;
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let (piece, after) = rest.split_at(piece_length(rest, first, side));
        rest = after;
        let is_labelling = || after.trim_start_matches(['*', '"', '\'', '`']).starts_with(':');
        let follows_row = matches!(tokens.last(), Some(Piece::Word(word)) if is_row_word(word));
        let number = piece.trim_end_matches('.').parse().ok().filter(|_| piece.len() <= 3);
        if REMARK_SIGNS.contains(first) {
            tokens.push(Piece::RemarkSign);
        } else if !first.is_alphanumeric() && !BLANKS.contains(first) {
            continue;
        } else if let Some(number) = number.filter(|_| follows_row || is_labelling()) {
            tokens.push(Piece::Label(number));
        } else if let Some(mut cells) =
            cells(piece, side).filter(|cells| cells.len() > 1 || !is_labelling())
        {
            let is_whole = |cells: &[Symbol]| cells.len() >= side * side;
            match tokens.last_mut() {
                Some(Piece::Cells(run)) if is_open && !is_whole(&cells) => run.append(&mut cells),
                _ if cells.is_empty() => continue,
                _ => tokens.push(Piece::Cells(cells)),
            }
            let Some(Piece::Cells(run)) = tokens.last_mut() else { continue };
            is_open = !is_whole(run);
            if has_full_stop(piece) {
                // It is a blank only where a row needs one more cell.
                if piece.len() >= MIN_SIDE && (run.len() + 1).is_multiple_of(side) {
                    run.push(Symbol::Blank('.'));
                }
                is_open &= !run.len().is_multiple_of(side);
            }
        } else {
            tokens.push(Piece::Word(piece.trim_end_matches(|c| BLANKS.contains(c))));
        }
    }
    tokens
}

/// The length of the word, the cells or the one sign that the text starts with.
fn piece_length(text: &str, first: char, side: usize) -> usize {
    let until = |text: &str, is_part: &dyn Fn(char) -> bool| {
        text.find(|c| !is_part(c)).unwrap_or(text.len())
    };
    let is_cell = |c: char| {
        c.is_ascii_digit()
            || BLANKS.contains(c)
            || "xX".contains(c)
            || side >= FIRST_LARGE_SIDE && c.is_ascii_alphabetic()
    };
    let word = until(text, &char::is_alphabetic);
    let is_numbered_row = is_row_word(&text[..word]) && side <= MAX_SIDE_WITHOUT_R;
    if word > 0 && (is_numbered_row || !text[..word].chars().all(is_cell)) {
        word + until(&text[word..], &|c| BLANKS.contains(c))
    } else if is_cell(first) {
        until(text, &is_cell)
    } else {
        first.len_utf8()
    }
}

fn has_full_stop(piece: &str) -> bool {
    piece.strip_suffix('.').is_some_and(|rest| rest.ends_with(char::is_alphanumeric))
}

/// The cells that a piece stands for, less a full stop. `None` if it is a word.
fn cells(piece: &str, side: usize) -> Option<Vec<Symbol>> {
    let piece = if has_full_stop(piece) { &piece[..piece.len() - 1] } else { piece };
    // Numeric tools print 5 as `5.0`, and Markdown may put it in italics.
    let lone = piece.strip_suffix(".0").unwrap_or(piece);
    let lone = lone.strip_prefix('_').and_then(|rest| rest.strip_suffix('_')).unwrap_or(lone);
    let longest = if side < FIRST_LARGE_SIDE { 1 } else { side.ilog10() as usize + 1 };
    if let Some(number) = lone.parse().ok().filter(|_| lone.len() <= longest) {
        return Some(vec![Symbol::Number(number)]);
    } else if piece.len() > 2 && piece.len() != side && piece.bytes().all(|byte| byte == b'_') {
        return Some(Vec::new());
    }
    let symbols = Vec::from_iter(piece.chars().map(Symbol::of_char));
    let is_letter = |symbol: &Symbol| matches!(symbol, Symbol::Letter(_));
    let fits = |symbol: &Symbol| match symbol {
        Symbol::Letter(letter) => {
            side >= FIRST_LARGE_SIDE && letter.to_digit(36).is_some_and(|n| n as usize - 10 < side)
        }
        other => !other.is_bad(),
    };
    // Letters that touch are a word, unless they are as many as a block or a row has.
    let is_word = symbols.len() > 1
        && symbols.iter().any(is_letter)
        && (symbols.len() < side.isqrt()
            || symbols.len() < side
                && piece.contains(char::is_lowercase)
                && symbols.iter().all(is_letter));
    let is_size = piece
        .split_once(['x', 'X'])
        .is_some_and(|(rows, columns)| rows == columns && rows.parse::<u8>().is_ok());
    (symbols.iter().all(fits) && !is_word && !is_size).then_some(symbols)
}
