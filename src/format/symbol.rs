//! What one cell looks like in text, and the alphabets that large grids are written in.

use crate::puzzle::Digit;

/// A cell as written. What a zero or a letter means depends on the rest of its grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    /// A blank, with the character that stood for it. A space is an empty box or field.
    Blank(char),
    Number(u32),
    Letter(char),
    /// Something that is no cell, with its first character.
    Bad(char),
}

impl Symbol {
    pub const EMPTY: Symbol = Symbol::Blank(' ');

    pub fn of_char(c: char) -> Symbol {
        match c {
            '0'..='9' => Symbol::Number(u32::from(c) - u32::from('0')),
            '.' | 'x' | 'X' | '_' | '*' | '-' | '?' | '·' | '•' | '⋅' | '∙' | '□' => {
                Symbol::Blank(c)
            }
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
        let is_nothing = |name: &&str| word.eq_ignore_ascii_case(name);
        let is_run = word.len() <= 6 && word.chars().all(|c| c == first);
        match number {
            Some(-1.0) => Symbol::Blank('.'),
            Some(number) if first.is_ascii_digit() => Symbol::Number(number as u32),
            _ if ["null", "none", "nil", "nan", "na", "<>"].iter().any(is_nothing) => {
                Symbol::Blank('.')
            }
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

    /// Whether it could be a cell of a 9x9 grid, size aside.
    pub fn is_plain(self) -> bool {
        matches!(self, Symbol::Blank(_) | Symbol::Number(..1000))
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

fn letter_index(letter: char) -> u32 {
    u32::from(letter.to_ascii_uppercase()) - u32::from('A')
}

/// The symbols in which a puzzle's digits are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Alphabet {
    #[default]
    Numbers,
    /// 1 to 9, then A for 10.
    DigitsThenLetters,
    /// 0 for 1, up to F for 16.
    Hexadecimal,
    /// A for 1.
    Letters,
}

impl Alphabet {
    /// Works out the alphabet of a whole grid, and says so if another fits as well.
    pub(super) fn of(
        symbols: impl Iterator<Item = Symbol> + Clone,
        side: usize,
    ) -> (Alphabet, Option<String>) {
        let count =
            |test: &dyn Fn(Symbol) -> bool| symbols.clone().filter(|&symbol| test(symbol)).count();
        let letters =
            if (10..=36).contains(&side) { count(&|s| matches!(s, Symbol::Letter(_))) } else { 0 };
        let digits = count(&|s| matches!(s, Symbol::Number(1..=9)));
        // A stray letter among numbers, or digit among letters, is a slip to be reported.
        if letters == 0 || count(&|s| matches!(s, Symbol::Number(10..))) > 0 {
            return (Alphabet::Numbers, None);
        } else if digits * 8 < letters && side <= 26 {
            return (Alphabet::Letters, None);
        }
        let has_top =
            count(&|s| matches!(s, Symbol::Letter(c) if letter_index(c) as usize + 10 == side)) > 0;
        let (zeros, blanks) =
            (count(&|s| s == Symbol::Number(0)), count(&|s| matches!(s, Symbol::Blank(_))));
        match zeros {
            0 if !has_top && side == 16 => {
                let doubt =
                    "neither 0 nor G appears, so the digits were read as 1-9 and A-G, not 0-F";
                (Alphabet::DigitsThenLetters, Some(doubt.into()))
            }
            1.. if zeros <= side && (blanks > 0 || !has_top && zeros == side) => {
                (Alphabet::Hexadecimal, None)
            }
            _ => (Alphabet::DigitsThenLetters, None),
        }
    }

    /// The digit that a symbol stands for, with 0 for a blank.
    pub(super) fn digit(self, symbol: Symbol, side: usize) -> Option<Digit> {
        let value = match (self, symbol) {
            (_, Symbol::Blank(_)) => 0,
            (Alphabet::Hexadecimal, Symbol::Number(number)) => number + 1,
            (Alphabet::Letters, Symbol::Number(1..)) => return None,
            (_, Symbol::Number(number)) => number,
            (Alphabet::DigitsThenLetters, Symbol::Letter(letter)) => letter_index(letter) + 10,
            (Alphabet::Hexadecimal, Symbol::Letter(letter)) => letter_index(letter) + 11,
            (Alphabet::Letters, Symbol::Letter(letter)) => letter_index(letter) + 1,
            (_, Symbol::Letter(_) | Symbol::Bad(_)) => return None,
        };
        (value as usize <= side).then_some(value as Digit)
    }

    pub(crate) fn spell(self, digit: Digit) -> String {
        let value = match self {
            Alphabet::Numbers => return digit.to_string(),
            Alphabet::DigitsThenLetters => digit,
            Alphabet::Hexadecimal => digit - 1,
            Alphabet::Letters => digit + 9,
        };
        char::from_digit(value.into(), 36)
            .map_or_else(|| digit.to_string(), |c| c.to_ascii_uppercase().into())
    }
}
