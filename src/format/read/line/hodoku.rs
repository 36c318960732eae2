//! HoDoKu's library lines: `:technique:digits:grid:deleted:eliminations:placements:`.
//!
//! The position is the grid less the deleted candidates. The later fields are the step to find.

use crate::format::read::Found;
use crate::format::read::cells::{Span, Symbol, assemble};
use crate::format::{ParseError, Record};
use crate::grid::{Digit, DigitSet, Shape};
use crate::prose::excerpt;
use crate::puzzle::Syntax;

/// A technique's code starts with this many digits.
const CODE_DIGITS: usize = 4;
/// The mark before a digit that was placed, and not given. Both are part of the position.
const PLACED: Symbol = Symbol::Bad('+');

pub fn read(line: Span) -> Option<Found> {
    let line = line.trim(char::is_whitespace);
    let code = line.text.strip_prefix(':')?.get(..CODE_DIGITS)?;
    let mut fields = line.split(|c| c == ':').skip(3);
    let grid = fields.next().filter(|_| code.bytes().all(|byte| byte.is_ascii_digit()))?;
    Some(position(grid, fields.next()))
}

fn position(grid: Span, deleted: Option<Span>) -> Found {
    let cells: Vec<_> = grid.as_cells().filter(|token| token.symbol != PLACED).collect();
    let record = assemble::flat(&cells, grid.line, Syntax::Line)?;
    let mut marks = vec![DigitSet::up_to(9); 81];
    for word in deleted.into_iter().flat_map(|field| field.words(char::is_whitespace)) {
        let [digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = *word.text.as_bytes()
        else {
            let found = excerpt(word.text);
            return Err(word.error(format!("found {found}, expected a digit, a row and a column")));
        };
        let index = usize::from(9 * (row - b'1') + (column - b'1'));
        marks[index].remove(Digit::from(digit - b'0'));
    }
    if record.puzzle.shape() != Shape::CLASSIC {
        return Err(grid.error(format!("the grid has {} cells, expected 81", cells.len())));
    }
    let puzzle = record.puzzle.with_pencilmarks(marks);
    Ok(Record { puzzle: puzzle.map_err(|error| ParseError::on(grid.line, error))?, ..record })
}
