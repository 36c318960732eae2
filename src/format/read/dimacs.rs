//! Givens as DIMACS unit clauses, in the `rcd` numbering that courses use.
//!
//! With row, column and digit counted from 1, the variable is 100r + 10c + d up to 9x9, and
//! 289r + 17c + d at 16x16. A negative unit rules a candidate out.

use super::Found;
use super::cells::{Span, candidates};
use super::output::Output;
use crate::format::ParseError;
use crate::grid::{Cell, Digit, DigitSet, Shape};
use crate::puzzle::Syntax;
use std::collections::BTreeMap;

/// The variables of r1c1 as 1, and of r16c16 as 16.
const FIRST_VARIABLE: u32 = 111;
const LAST_VARIABLE: u32 = 4912;
const SIDES: [usize; 4] = [4, 6, 9, 16];
const WHOLE_FORMULA: &str = "this seems to be a whole CNF formula; \
    only givens are read, as unit clauses in the rcd numbering";

#[derive(Default)]
pub(super) struct Units {
    /// The line on which the clauses start, if they have.
    start: Option<u64>,
    /// The number of variables in the header, if there is one.
    declared: Option<u32>,
    /// Each literal, and the line that first had it.
    literals: BTreeMap<i32, u64>,
    /// Whether the clauses have had their one message, so that the rest are passed over.
    is_refused: bool,
}

impl Units {
    pub fn is_empty(&self) -> bool {
        self.start.is_none()
    }

    pub fn claim(&self, line: Span) -> bool {
        let mut words = line.text.split_whitespace();
        match words.next() {
            Some("p") => words.next() == Some("cnf"),
            Some("c") => self.start.is_some() || line.text.starts_with("c sudoku-sat format"),
            _ if self.start.is_some() => numbers(line).is_some(),
            // With no header, only variables too large for cells tell clauses from a row.
            Some(first) if first.len() >= 3 && line.text.trim_end().ends_with(" 0") => {
                let is_large = |number: &i32| number.unsigned_abs() >= FIRST_VARIABLE;
                let Some(numbers) = numbers(line) else { return false };
                let mut clauses = numbers.split(|&number| number == 0).rev().skip(1);
                clauses.all(|clause| !clause.is_empty() && clause.iter().all(is_large))
            }
            _ => false,
        }
    }

    pub fn take(&mut self, line: Span, output: &mut Output) {
        let words: Vec<&str> = line.text.split_whitespace().take(3).collect();
        if words[0] == "p" && !self.literals.is_empty() {
            self.flush(output);
        }
        let start = *self.start.get_or_insert(line.line);
        let refusal = match words[..] {
            _ if self.is_refused => return,
            ["c", "sudoku-sat", "format"] => {
                "this is an exported CNF formula, and not a puzzle; decode it with a model"
            }
            ["p", _, variables] => return self.declared = variables.parse().ok(),
            _ => match self.take_clauses(line) {
                Some(()) => return,
                None => WHOLE_FORMULA,
            },
        };
        self.is_refused = true;
        self.literals.clear();
        output.fault(ParseError::on(start, refusal));
    }

    /// `None` if a clause is no unit of the numbering.
    fn take_clauses(&mut self, line: Span) -> Option<()> {
        for clause in numbers(line).unwrap_or_default().split(|&number| number == 0) {
            match *clause {
                [] => {}
                [unit] if unit.unsigned_abs() <= LAST_VARIABLE => {
                    self.literals.entry(unit).or_insert(line.line);
                }
                _ => return None,
            }
        }
        Some(())
    }

    pub fn flush(&mut self, output: &mut Output) {
        if let Some(start) = self.start {
            let units = std::mem::take(self);
            if !units.is_refused {
                output.push(units.read(start, output.options.shape));
            }
        }
    }

    fn read(&self, start: u64, wanted: Option<Shape>) -> Found {
        let givens = || self.literals.iter().filter(|&(&literal, _)| literal > 0);
        let largest = self.literals.keys().map(|literal| literal.unsigned_abs()).max();
        let largest = largest.ok_or(ParseError::on(start, "the formula has no unit clauses"))?;
        let fits = |&side: &usize| {
            largest <= last_variable(side) && givens().all(|(&v, _)| decode(v, side).is_some())
        };
        let stated = wanted
            .map(Shape::side)
            .or_else(|| SIDES.into_iter().find(|&side| self.declared == Some(last_variable(side))));
        let usual = if largest > last_variable(9) { 16 } else { 9 };
        let side = stated.or_else(|| SIDES.into_iter().find(fits)).unwrap_or(usual);
        let shape = Shape::for_side(side).map_err(|error| ParseError::on(start, error))?;

        let mut marks = vec![DigitSet::up_to(shape.digit_count()); shape.cell_count()];
        let mut given = vec![false; shape.cell_count()];
        for (&literal, &line) in &self.literals {
            let fault = |cause| Err(ParseError::on(line, cause));
            match decode(literal, side).map(|(cell, digit)| (cell, shape.index(cell), digit)) {
                Some((_, index, digit)) if literal < 0 => marks[index].remove(digit),
                Some((cell, index, _)) if given[index] => {
                    return fault(format!("{literal} gives {cell} a second digit"));
                }
                Some((_, index, digit)) => {
                    marks[index] &= DigitSet::single(digit);
                    given[index] = true;
                }
                // A model also denies the numbers that stand for nothing.
                None if literal < 0 => {}
                None => {
                    return fault(format!(
                        "{literal} is no variable of a {shape} grid in the rcd numbering"
                    ));
                }
            }
        }
        let mut record = candidates::record(marks, shape, start, Syntax::Dimacs)?;
        if stated.is_none() && side < 9 {
            record.warnings.push(format!("nothing states the size, so it was read as {shape}"));
        }
        Ok(record)
    }
}

fn numbers(line: Span) -> Option<Vec<i32>> {
    line.text.split_whitespace().map(|word| word.parse().ok()).collect()
}

fn base(side: usize) -> u32 {
    side.max(9) as u32 + 1
}

fn last_variable(side: usize) -> u32 {
    side as u32 * (base(side).pow(2) + base(side) + 1)
}

fn decode(literal: i32, side: usize) -> Option<(Cell, Digit)> {
    let variable = literal.unsigned_abs();
    let base = base(side);
    let places = [variable / base / base, variable / base % base, variable % base];
    let [row, column, digit] = places.map(|place| place as usize);
    let is_valid = [row, column, digit].iter().all(|place| (1..=side).contains(place));
    is_valid.then(|| (Cell::new(row - 1, column - 1), digit as Digit))
}
