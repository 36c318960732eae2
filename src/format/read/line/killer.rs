//! Killers on one line, in the two forms that the forums use.

use crate::format::Record;
use crate::format::read::Found;
use crate::format::read::cells::Span;
use crate::grid::{Cell, Grid, PuzzleError, Shape};
use crate::puzzle::{Puzzle, Syntax};
use crate::rules::{Rule, Rules};
use std::collections::BTreeMap;

const SHAPE: Shape = Shape::CLASSIC;
/// In the short form, a cell points to another of its cage, or else is the cage's sum.
const POINTERS: [(char, (isize, isize)); 8] = [
    ('<', (0, -1)),
    ('>', (0, 1)),
    ('^', (-1, 0)),
    ('v', (1, 0)),
    ('`', (-1, -1)),
    ('\'', (-1, 1)),
    (',', (1, -1)),
    ('.', (1, 1)),
];
const SUMS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";
/// A word with this many of `<`, `>` and `^`, and as many sums, is meant as the short form.
const TELLING: usize = 4;
/// In the long form, a cell is its cage's sum times this, plus the cage's number.
const CAGE_NUMBERS: u32 = 256;

/// Reads the line if its first word is a killer.
pub fn read(line: Span) -> Option<Found> {
    let word = line.words(char::is_whitespace).next()?;
    let rules = if let Some(numbers) = word.text.strip_prefix("3x3::k:") {
        long_form(numbers)
    } else if let Some(numbers) = word.text.strip_prefix("3x3:d:k:") {
        long_form(numbers)
            .map(|cages| [vec![Rule::RisingDiagonal, Rule::FallingDiagonal], cages].concat())
    } else if is_short_form(word.text) {
        short_form(word.text.as_bytes())
    } else {
        return None;
    };
    let record = |rules| {
        let puzzle = Puzzle::new(Grid::empty(SHAPE)).with_rules(Rules::new(SHAPE).and(rules)?)?;
        Ok(Record::new(puzzle, line.line, Syntax::Line))
    };
    let placed = |error: PuzzleError| word.error(error);
    Some(rules.map_err(|cause| word.error(cause)).and_then(|rules| record(rules).map_err(placed)))
}

fn is_short_form(word: &str) -> bool {
    let is_pointer = |c: char| POINTERS.iter().any(|&(pointer, _)| pointer == c);
    let count = |signs: &str| word.chars().filter(|&c| signs.contains(c)).count();
    word.len() > SHAPE.cell_count() / 2
        && count("<>^") >= TELLING
        && count(SUMS) >= TELLING
        && word.chars().all(|c| is_pointer(c) || SUMS.contains(c))
}

fn check_count(found: usize) -> Result<(), String> {
    if found == SHAPE.cell_count() {
        Ok(())
    } else {
        Err(format!("the killer has {found} cells, expected 81"))
    }
}

fn short_form(signs: &[u8]) -> Result<Vec<Rule>, String> {
    check_count(signs.len())?;
    let sign = |cell| char::from(signs[SHAPE.index(cell)]);
    let next = |&cell: &Cell| {
        SHAPE.step(cell, POINTERS.iter().find(|&&(pointer, _)| pointer == sign(cell))?.1)
    };
    let mut cages: BTreeMap<(Cell, usize), Vec<Cell>> = BTreeMap::new();
    for cell in SHAPE.cells() {
        let head = std::iter::successors(Some(cell), next).take(signs.len()).last().unwrap_or(cell);
        let sum = SUMS.find(sign(head)).ok_or(format!("the arrows from {cell} lead to no sum"))?;
        cages.entry((head, sum)).or_default().push(cell);
    }
    let cages = cages.into_iter().filter(|((_, sum), cells)| *sum > 0 || cells.len() > 1);
    Ok(cages
        .map(|((_, sum), cells)| Rule::Cage { cells, sum: (sum > 0).then_some(sum as u32) })
        .collect())
}

fn long_form(numbers: &str) -> Result<Vec<Rule>, String> {
    let numbers: Vec<&str> = numbers.trim_end_matches(':').split(':').collect();
    check_count(numbers.len())?;
    let mut cages: BTreeMap<u32, (u32, Vec<Cell>)> = BTreeMap::new();
    for (cell, number) in SHAPE.cells().zip(numbers) {
        let number: u32 =
            number.parse().map_err(|_| format!("the killer has no number for {cell}"))?;
        // A cell with no sum is in no cage.
        if let sum @ 1.. = number / CAGE_NUMBERS {
            let (known, cells) = cages.entry(number % CAGE_NUMBERS).or_insert((sum, Vec::new()));
            if *known != sum {
                let first = cells[0];
                return Err(format!(
                    "{cell} has the sum {sum}, but {first} of its cage has {known}"
                ));
            }
            cells.push(cell);
        }
    }
    Ok(cages.into_values().map(|(sum, cells)| Rule::Cage { cells, sum: Some(sum) }).collect())
}
