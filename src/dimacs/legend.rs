//! What a formula's variables mean, and so what grid a model stands for.

use super::{Scheme, Table};
use crate::encode::Numbering;
use crate::puzzle::Digit;
use crate::sat::{self, Answer, Lit, Model};
use crate::{Error, Grid, Outcome, Puzzle};
use std::io::Read;

/// A formula's puzzle, and what its variables mean. Our own exports say so in their comments.
#[derive(Clone, Debug)]
pub struct Legend {
    pub(crate) puzzle: Puzzle,
    pub(crate) numbering: Numbering,
    /// Where the variables of a full numbering are, if they are in someone else's order.
    pub(crate) table: Option<Table>,
    /// It is not known of someone else's formula.
    pub(super) variable_count: Option<usize>,
}

impl Legend {
    /// For anyone's formula of this puzzle, with its cell variables numbered in this way.
    pub fn numbered(puzzle: Puzzle, scheme: Scheme) -> Result<Legend, Error> {
        let (numbering, table) =
            (Numbering::full(puzzle.shape()), Some(scheme.table(puzzle.shape())?));
        Ok(Legend { puzzle, numbering, table, variable_count: None })
    }

    /// The puzzle that was exported.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Reads a solver's output or result file, and checks its model against the puzzle.
    pub fn decode(&self, answer: impl Read) -> Result<Outcome, Error> {
        let answer = match self.variable_count {
            Some(count) => sat::model::read(answer, count)?,
            None => sat::model::read_first(answer, self.highest())?,
        };
        Ok(match answer {
            Answer::Satisfiable(model) => Outcome::Solved(self.solution(model)?),
            Answer::Unsatisfiable => Outcome::Unsolvable,
            Answer::Unknown => Outcome::Unknown,
        })
    }

    /// The checked solution that a model stands for. Variables that it leaves out are false.
    pub fn decode_model(&self, literals: impl IntoIterator<Item = i32>) -> Result<Grid, Error> {
        let trues = literals.into_iter().filter_map(|number| usize::try_from(number).ok());
        let of_cells = trues.filter(|variable| (1..=self.highest()).contains(variable));
        self.solution(of_cells.map(Lit::positive).collect())
    }

    /// The last variable that stands for a cell.
    pub(super) fn highest(&self) -> usize {
        self.table.as_ref().map_or(self.numbering.count(), Table::highest)
    }

    fn solution(&self, mut model: Model) -> Result<Grid, Error> {
        if let Some(table) = &self.table {
            let is_true =
                |cell, digit: Digit| model.satisfies(Lit::positive(table.variable(cell, digit)));
            let trues =
                |cell| self.numbering.of_cell(cell).filter(move |&(digit, _)| is_true(cell, digit));
            model =
                (0..self.puzzle.shape().cell_count()).flat_map(trues).map(|(_, lit)| lit).collect();
        }
        let grid = self.numbering.decode(&model).map_err(Error::WrongModel)?;
        self.puzzle.check(&grid).map_err(|violation| Error::WrongModel(violation.to_string()))?;
        Ok(grid)
    }
}
