//! Linear expressions in r, c and d, as people write them: `81(d-1) + 9*(r-1) + c`.

use std::iter::Peekable;
use std::str::Chars;

/// It bounds the depth of brackets too.
const MAX_LENGTH: usize = 200;
/// No factor of a usable numbering comes near this, and products of two stay within 64 bits.
const MAX_FACTOR: i64 = 1 << 30;

/// The factors of r, c and d, and the constant.
type Coefficients = [i64; 4];
/// An error is the end of a sentence about the text.
type Parsed = Result<Coefficients, String>;

pub(super) fn linear(text: &str) -> Parsed {
    if text.len() > MAX_LENGTH {
        return Err(format!("is over the length limit of {MAX_LENGTH}"));
    }
    let mut parser = ExpressionParser { rest: text.chars().peekable() };
    let sum = parser.sum()?;
    parser.peek().map_or(Ok(sum), |stray| Err(format!("has a stray {stray:?}")))
}

struct ExpressionParser<'a> {
    rest: Peekable<Chars<'a>>,
}

impl ExpressionParser<'_> {
    fn peek(&mut self) -> Option<char> {
        while self.rest.next_if(|c| c.is_whitespace()).is_some() {}
        self.rest.peek().copied()
    }

    fn take(&mut self, wanted: char) -> bool {
        self.peek() == Some(wanted) && self.rest.next().is_some()
    }

    fn sum(&mut self) -> Parsed {
        let mut sum = [0; 4];
        let mut is_first = true;
        loop {
            let sign = if self.take('-') { -1 } else { 1 };
            if sign == 1 && !self.take('+') && !is_first {
                return Ok(sum);
            }
            let term = self.product()?;
            sum = bounded(std::array::from_fn(|part| sum[part] + sign * term[part]))?;
            is_first = false;
        }
    }

    fn product(&mut self) -> Parsed {
        let mut product = self.factor()?;
        while self.take('*') || matches!(self.peek(), Some('r' | 'c' | 'd' | '(')) {
            product = match (product, self.factor()?) {
                ([0, 0, 0, times], other) | (other, [0, 0, 0, times]) => {
                    bounded(other.map(|part| part * times))?
                }
                _ => return Err("is not linear".into()),
            };
        }
        Ok(product)
    }

    fn factor(&mut self) -> Parsed {
        if let Some(letter) = "rcd".chars().position(|letter| self.take(letter)) {
            return Ok(std::array::from_fn(|part| i64::from(part == letter)));
        } else if self.take('(') {
            let sum = self.sum()?;
            return if self.take(')') { Ok(sum) } else { Err("has an unclosed bracket".into()) };
        }
        let digits: String =
            std::iter::from_fn(|| self.rest.next_if(char::is_ascii_digit)).collect();
        match self.peek() {
            _ if !digits.is_empty() => bounded([0, 0, 0, digits.parse().unwrap_or(i64::MAX)]),
            Some(stray) => Err(format!("has a stray {stray:?}")),
            None => Err("ends too soon".into()),
        }
    }
}

fn bounded(linear: Coefficients) -> Parsed {
    let is_small = linear.iter().all(|part| part.abs() <= MAX_FACTOR);
    is_small.then_some(linear).ok_or_else(|| "has too large a number".into())
}

#[cfg(test)]
mod tests {
    use super::linear;

    #[test]
    fn it_reads_what_people_write() {
        for text in
            ["81d+9r+c-90", "81*(d-1) + 9*(r - 1) + c", "-90 + c + r*9 + 9(9d)", "(d-1)*81+9r-9+c"]
        {
            assert_eq!(linear(text), Ok([9, 1, 81, -90]), "{text}");
        }
        for text in ["", "rc", "9r+", "9x", "(r", "r)", "1 0r", "99999999999999999999r", "r/2"] {
            assert!(linear(text).is_err(), "{text}");
        }
    }
}
