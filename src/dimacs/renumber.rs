//! Our clauses in someone else's numbering.

use super::scheme::VariableTable;
use crate::encode::Numbering;
use crate::grid::{Digit, Shape};
use crate::model::Variable;
use crate::sat::{ClauseSink, Lit, Note};

/// Sends each of a formula's variables to its number in a scheme.
pub(super) struct Renumbering {
    /// For each cell variable, from 1.
    cells: Vec<usize>,
    highest: usize,
    /// What presolve has settled. A scheme has a variable for that too, which needs its value.
    pub units: Vec<Lit>,
}

impl Renumbering {
    pub fn new(table: &VariableTable, numbering: &Numbering, shape: Shape) -> Renumbering {
        let mut cells = Vec::new();
        let mut units = Vec::new();
        for cell in 0..shape.cell_count() {
            for digit in 1..=shape.digit_count() as Digit {
                let variable = table.variable(cell, digit);
                match numbering.lit(Variable::at(cell), digit) {
                    Lit::TRUE => units.push(Lit::positive(variable)),
                    Lit::FALSE => units.push(!Lit::positive(variable)),
                    _ => cells.push(variable),
                }
            }
        }
        Renumbering { cells, highest: table.highest(), units }
    }

    /// The highest variable, for a formula that has this many of our own.
    pub fn variables(&self, count: usize) -> usize {
        self.highest + count - self.cells.len()
    }

    fn lit(&self, lit: Lit) -> Lit {
        let of_cell = self.cells.get(lit.variable() - 1).copied();
        lit.with_variable(of_cell.unwrap_or_else(|| self.variables(lit.variable())))
    }

    /// Sends the units, and returns a sink that renumbers the rest.
    pub fn onto<'a>(&'a self, sink: &'a mut dyn ClauseSink) -> impl ClauseSink {
        if sink.takes_notes() && !self.units.is_empty() {
            sink.add_note(Note::Clauses("what the clues and presolve settle".into()));
        }
        for unit in self.units.chunks(1) {
            sink.add_clause(unit);
        }
        Renumbered { renumbering: self, sink, clause: Vec::new() }
    }
}

struct Renumbered<'a> {
    renumbering: &'a Renumbering,
    sink: &'a mut dyn ClauseSink,
    clause: Vec<Lit>,
}

impl ClauseSink for Renumbered<'_> {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.clause.clear();
        self.clause.extend(clause.iter().map(|&lit| self.renumbering.lit(lit)));
        self.sink.add_clause(&self.clause);
    }

    fn takes_notes(&self) -> bool {
        self.sink.takes_notes()
    }

    fn add_note(&mut self, note: Note) {
        self.sink.add_note(match note {
            Note::Variable(lit, meaning) => Note::Variable(self.renumbering.lit(lit), meaning),
            note => note,
        });
    }
}
