//! Works out which digit each symbol of a grid stands for.

use super::symbol::{LETTERS, letter_index};
use super::{CELLS_PER_SLIP, FIRST_LARGE_SIDE, Symbol, Token};
use crate::format::ParseError;
use crate::grid::{Alphabet, Digit, MAX_SIDE};

/// How the symbols of one grid are to be read.
pub(super) struct Spelling {
    pub alphabet: Alphabet,
    /// What to say if another alphabet fits as well.
    pub doubt: Option<&'static str>,
    side: usize,
    /// The X that is a digit here, and not a blank.
    x: Option<char>,
}

impl Spelling {
    pub fn of(tokens: &[Token], side: usize) -> Spelling {
        let count =
            |test: &dyn Fn(Symbol) -> bool| tokens.iter().filter(|t| test(t.symbol)).count();
        let (alphabet, doubt) = alphabet(count, side);
        let mut digits = Spelling { alphabet, doubt, side, x: None };
        // An alphabet that reaches X uses it, in the case of its other letters, unless there are
        // more of them than a digit can have.
        if digits.value(Symbol::Letter('X')).is_some() {
            let is_upper = count(&|symbol| matches!(symbol, Symbol::Letter('A'..='Z'))) > 0;
            let x = if is_upper { 'X' } else { 'x' };
            digits.x = (count(&|symbol| symbol == Symbol::Blank(x)) <= side).then_some(x);
        }
        digits
    }

    /// The digit of a cell, with 0 for a blank.
    pub fn read(&self, token: &Token) -> Result<Digit, ParseError> {
        let symbol = match token.symbol {
            Symbol::Blank(c) if self.x == Some(c) => Symbol::Letter(c),
            symbol => symbol,
        };
        self.value(symbol).ok_or_else(|| misfit(token, self.alphabet, self.side))
    }

    /// Refuses a grid whose digits may run from 0, since its zeros may be blanks just as well.
    pub fn check_zeros(&self, tokens: &[Token]) -> Result<(), ParseError> {
        let zeros = || tokens.iter().filter(|token| token.symbol == Symbol::Number(0));
        let side = self.side;
        let may_start_at_zero = self.alphabet == Alphabet::Numbers
            && zeros().count() <= side
            && tokens.iter().any(|token| matches!(token.symbol, Symbol::Blank(_)))
            && !tokens.iter().any(|token| token.symbol == Symbol::Number(side as u32));
        match zeros().next() {
            Some(zero) if may_start_at_zero => Err(zero.error(format!(
                "the grid has both 0 and other blanks, and no {side}, so 0 may be a digit; \
                 write the digits from 1 to {side}, and every blank alike"
            ))),
            _ => Ok(()),
        }
    }

    fn value(&self, symbol: Symbol) -> Option<Digit> {
        let value = match (self.alphabet, symbol) {
            (_, Symbol::Blank(_)) => 0,
            (Alphabet::Hexadecimal, Symbol::Number(number)) => number + 1,
            (Alphabet::Letters, Symbol::Number(1..)) => return None,
            (_, Symbol::Number(number)) => number,
            (Alphabet::DigitsThenLetters, Symbol::Letter(letter)) => letter_index(letter) + 10,
            (Alphabet::Hexadecimal, Symbol::Letter(letter)) => letter_index(letter) + 11,
            (Alphabet::Letters, Symbol::Letter(letter)) => letter_index(letter) + 1,
            (_, Symbol::Letter(_) | Symbol::Bad(_)) => return None,
        };
        (value as usize <= self.side).then_some(value as Digit)
    }
}

fn alphabet(
    count: impl Fn(&dyn Fn(Symbol) -> bool) -> usize,
    side: usize,
) -> (Alphabet, Option<&'static str>) {
    if !(FIRST_LARGE_SIDE..=10 + LETTERS).contains(&side) {
        return (Alphabet::Numbers, None);
    }
    // A stray letter among numbers, or digit among letters, is a slip to be reported.
    let letters = count(&|symbol| matches!(symbol, Symbol::Letter(_)));
    let digits = count(&|symbol| matches!(symbol, Symbol::Number(1..=9)));
    if letters == 0 || count(&|symbol| matches!(symbol, Symbol::Number(10..))) > 0 {
        return (Alphabet::Numbers, None);
    } else if digits * CELLS_PER_SLIP < letters && side <= LETTERS {
        return (Alphabet::Letters, None);
    }
    let is_top =
        |symbol| matches!(symbol, Symbol::Letter(c) if letter_index(c) as usize + 10 == side);
    let has_top = count(&is_top) > 0;
    let zeros = count(&|symbol| symbol == Symbol::Number(0));
    let has_other_blanks = count(&|symbol| matches!(symbol, Symbol::Blank(_))) > 0;
    match zeros {
        0 if !has_top && side == 16 => {
            let doubt = "neither 0 nor G appears, so the digits were read as 1-9 and A-G, not 0-F";
            (Alphabet::DigitsThenLetters, Some(doubt))
        }
        1.. if zeros <= side && (has_other_blanks || !has_top && zeros == side) => {
            (Alphabet::Hexadecimal, None)
        }
        _ => (Alphabet::DigitsThenLetters, None),
    }
}

pub(super) fn misfit(token: &Token, alphabet: Alphabet, side: usize) -> ParseError {
    let found = match token.symbol {
        Symbol::Number(u32::MAX) => "a huge number".to_owned(),
        Symbol::Number(number) => number.to_string(),
        Symbol::Bad(c) if c.is_ascii_alphanumeric() || c == '-' => {
            format!("a word that starts with {c:?}")
        }
        Symbol::Blank(c) | Symbol::Letter(c) | Symbol::Bad(c) => format!("{c:?}"),
    };
    let first = alphabet.spell(1);
    let last = alphabet.spell(side.clamp(1, MAX_SIDE) as Digit);
    token.error(format!("found {found}, expected a digit from {first} to {last} or a blank"))
}
