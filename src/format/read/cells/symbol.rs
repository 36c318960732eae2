//! What one cell looks like in text.

/// What programs and spreadsheets print for a missing value.
const NOTHING: [&str; 6] = ["null", "none", "nil", "nan", "na", "<>"];
pub(super) const LETTERS: usize = 26;
/// The widest that a column of cells is padded, as in `___`.
const MAX_BLANK_RUN: usize = 6;

/// A cell as written. What a zero or a letter means depends on the rest of its grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    /// A blank, with the character that stood for it. A space is an empty box or field.
    Blank(char),
    Number(u32),
    Letter(char),
    /// Something that is no cell, with its first character.
    Bad(char),
}

impl Symbol {
    pub const EMPTY: Symbol = Symbol::Blank(' ');
    /// A byte that was not UTF-8. Where it stands as a cell, it is likely Latin-1's `·`.
    pub const REPLACED: Symbol = Symbol::Blank(char::REPLACEMENT_CHARACTER);
    /// The blanks that rules are also drawn with.
    pub const STROKES: [Symbol; 3] = [Symbol::Blank('-'), Symbol::Blank('_'), Symbol::Blank('*')];

    pub fn of_char(c: char) -> Symbol {
        match c {
            '0'..='9' => Symbol::Number(u32::from(c) - u32::from('0')),
            '.' | 'x' | 'X' | '_' | '*' | '-' | '?' => Symbol::Blank(c),
            '·' | '•' | '⋅' | '∙' | '□' | char::REPLACEMENT_CHARACTER => Symbol::Blank(c),
            'a'..='z' | 'A'..='Z' => Symbol::Letter(c),
            _ => Symbol::Bad(c),
        }
    }

    /// A cell that stands apart from its neighbours, so that it may have several characters.
    pub fn of_word(word: &str) -> Symbol {
        let mut chars = word.chars();
        let Some(first) = chars.next() else { return Symbol::EMPTY };
        if chars.next().is_none() {
            return Symbol::of_char(first);
        }
        // Numeric tools print 5 as `5.`, `5.0` or `5.000e+00`.
        let number = word.parse::<f64>().ok().filter(|number| number.fract() == 0.0);
        let is_run = word.len() <= MAX_BLANK_RUN && word.chars().all(|c| c == first);
        match number {
            Some(-1.0) => Symbol::Blank('.'),
            Some(number) if first.is_ascii_digit() => Symbol::Number(number as u32),
            _ if NOTHING.iter().any(|name| word.eq_ignore_ascii_case(name)) => Symbol::Blank('.'),
            _ if is_run && matches!(Symbol::of_char(first), Symbol::Blank(_)) => {
                Symbol::Blank(first)
            }
            // Prolog prints a fresh variable as `_123` or `_G123`.
            _ if first == '_' && word[1..].chars().all(|c| c.is_ascii_alphanumeric()) => {
                Symbol::Blank('_')
            }
            _ => Symbol::Bad(first),
        }
    }

    /// Whether it is a blank, or a number short enough for a cell of some grid.
    pub fn is_plain(self) -> bool {
        matches!(self, Symbol::Blank(_) | Symbol::Number(..1000))
    }

    /// Whether it is a blank in every alphabet but the hexadecimal one.
    pub fn is_blank(self) -> bool {
        self.least_side() == 0
    }

    /// Whether it is one of 1 to 9.
    pub fn is_digit(self) -> bool {
        matches!(self, Symbol::Number(1..=9))
    }

    pub fn is_stroke(self) -> bool {
        Symbol::STROKES.contains(&self)
    }

    pub fn is_bad(self) -> bool {
        matches!(self, Symbol::Bad(_))
    }

    /// The least side of a grid that this can be a cell of.
    pub fn least_side(self) -> usize {
        match self {
            Symbol::Blank(_) => 0,
            Symbol::Number(number) => number as usize,
            Symbol::Letter(letter) => letter_index(letter).max(9) as usize + 1,
            Symbol::Bad(_) => usize::MAX,
        }
    }
}

pub(super) fn letter_index(letter: char) -> u32 {
    u32::from(letter.to_ascii_uppercase()) - u32::from('A')
}
