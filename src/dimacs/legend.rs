//! What a formula's variables mean, and so what grid a model stands for.

use super::{Scheme, VariableTable};
use crate::Error;
use crate::encode::Numbering;
use crate::grid::Grid;
use crate::model::Variables;
use crate::puzzle::Puzzle;
use crate::sat::{self, Answer, Assignment, Lit};
use crate::solve::Outcome;
use std::io::Read;

/// A formula's puzzle, and what its variables mean. Our own exports say so in their comments.
#[derive(Clone, Debug)]
pub struct Legend {
    pub(crate) puzzle: Puzzle,
    pub(crate) numbering: Numbering,
    /// Where the variables of a full numbering are, if they are in someone else's order.
    pub(crate) table: Option<VariableTable>,
    /// It is not known of someone else's formula.
    pub(crate) variable_count: Option<usize>,
    pub(crate) origin: Origin,
}

/// How the numbering and the size of a formula are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Origin {
    /// The caller gave the numbering.
    Given,
    /// It is one of our exports, whose comments say.
    Comments,
    /// The numbering, the size or both were worked out from the clauses.
    Inferred,
}

impl Legend {
    /// For anyone's formula of this puzzle, with its cell variables numbered in this way. A layout
    /// with any [features](crate::Layout::features) can have only our own numbering.
    pub fn numbered(puzzle: Puzzle, scheme: Scheme) -> Result<Legend, Error> {
        let layout = puzzle.layout();
        let numbering = Numbering::full(&Variables::of(layout));
        let needs_table = layout.is_ordinary() || scheme != Scheme::default();
        let table = needs_table.then(|| scheme.table(layout)).transpose()?;
        Ok(Legend { puzzle, numbering, table, variable_count: None, origin: Origin::Given })
    }

    /// The puzzle that was exported.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The numbering of the cell variables. An export that is presolved or in a code may have none.
    pub fn scheme(&self) -> Option<Scheme> {
        let is_dense = self.numbering.is_full() && self.numbering.coding().is_none();
        match &self.table {
            Some(table) => Some(table.scheme.reordered([0, 1, 2], self.puzzle.shape().side())),
            None => is_dense.then(Scheme::default),
        }
    }

    /// How the numbering and the size are known.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// Reads a solver's output or result file, and checks its model against the puzzle.
    pub fn decode(&self, answer: impl Read) -> Result<Outcome, Error> {
        let answer = match self.variable_count {
            Some(count) => sat::assignment::read(answer, count)?,
            None => sat::assignment::read_first(answer, self.highest())?,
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

    /// The last variable that stands for a cell of the grid or of a layer.
    pub(crate) fn highest(&self) -> usize {
        self.table.as_ref().map_or(self.numbering.count(), VariableTable::highest)
    }

    fn solution(&self, mut model: Assignment) -> Result<Grid, Error> {
        if let Some(table) = &self.table {
            let mut trues = Vec::new();
            for cell in 0..self.puzzle.shape().cell_count() {
                for (digit, lit) in self.numbering.of_cell(cell) {
                    if model.satisfies(Lit::positive(table.variable(cell, digit))) {
                        trues.push(lit);
                    }
                }
            }
            model = trues.into_iter().collect();
        }
        let grid = self.puzzle.grid_of(self.numbering.decode(&model).map_err(Error::WrongModel)?);
        self.puzzle.check(&grid).map_err(|violation| Error::WrongModel(violation.to_string()))?;
        Ok(grid)
    }
}
