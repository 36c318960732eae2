//! Someone's formula, renumbered so that our own cell variables come first.

use crate::deadline::{Deadline, TimedOut};
use crate::dimacs::{Interpretation, Legend};
use crate::encode::Numbering;
use crate::grid::{Digit, DigitSet, Grid};
use crate::model::{Variable, Variables};
use crate::prose::{choice, list};
use crate::puzzle::Puzzle;
use crate::sat::reader::Listing;
use crate::sat::{ClauseSink, Cnf, Lit};
use std::collections::{BTreeSet, HashMap};

/// A cell, and the digits of it for which a literal is true.
#[derive(Clone, Copy)]
pub(super) struct Meaning {
    pub cell: usize,
    pub digits: DigitSet,
}

pub(super) struct AuditedFormula<'a> {
    pub puzzle: &'a Puzzle,
    /// The variables of our textbook formula, which come first whether the file has them or not.
    pub cells: Numbering,
    pub clauses: Cnf,
    pub lines: &'a [u64],
    /// If the file has other variables for its cells, the clauses that define ours from those.
    pub ties: Cnf,
    /// For each variable from 1, unless it is auxiliary.
    meanings: Vec<Option<Meaning>>,
    /// The file's own numbers for the variables that come after ours.
    others: Vec<usize>,
}

impl<'a> AuditedFormula<'a> {
    pub fn new(
        file: &'a Listing,
        reading: &Interpretation,
        puzzle: &'a Puzzle,
        deadline: &Deadline,
    ) -> Result<Self, TimedOut> {
        let legend = &reading.legend;
        let shape = puzzle.shape();
        let table = legend.table.as_ref();
        let cells = Numbering::full(&Variables::cells_of(shape));
        let ours = |variable: usize| table.and_then(|table| table.dense(variable));
        let mut others = BTreeSet::new();
        for clause in file.clauses.clauses() {
            deadline.check()?;
            others.extend(clause.iter().map(|lit| lit.variable()).filter(|&v| ours(v).is_none()));
        }
        others.extend((1..=legend.numbering.count()).filter(|_| table.is_none()));
        if reading.is_export {
            // A few of our auxiliary variables are in no clause, and must keep their places.
            let last = file.clauses.variables().min(legend.highest() + file.clauses.len());
            others.extend(legend.highest() + 1..=last);
        }
        let numbers: HashMap<usize, usize> =
            others.iter().copied().zip(cells.count() + 1..).collect();
        let renumber = |lit: Lit| match lit {
            Lit::TRUE | Lit::FALSE => lit,
            _ => {
                lit.with_variable(ours(lit.variable()).unwrap_or_else(|| numbers[&lit.variable()]))
            }
        };

        let mut meanings = Vec::new();
        for cell in 0..shape.cell_count() {
            for (digit, _) in cells.of_cell(cell) {
                meanings.push(Some(Meaning { cell, digits: DigitSet::single(digit) }));
            }
        }
        meanings.resize(cells.count() + others.len(), None);
        let mut formula = AuditedFormula {
            puzzle,
            cells,
            clauses: Cnf::default(),
            lines: &file.lines,
            ties: Cnf::default(),
            meanings,
            others: others.into_iter().collect(),
        };
        for clause in file.clauses.clauses() {
            deadline.check()?;
            formula.clauses.add_clause(&in_order(clause.iter().map(|&lit| renumber(lit))));
        }
        if table.is_none() {
            formula.tie_to(&legend.numbering, renumber);
        }
        Ok(formula)
    }

    /// For one of our own exports that is presolved, or in a code.
    fn tie_to(&mut self, theirs: &Numbering, renumber: impl Fn(Lit) -> Lit) {
        let all = DigitSet::up_to(self.puzzle.shape().digit_count());
        for cell in 0..self.puzzle.shape().cell_count() {
            for (digit, lit) in self.cells.of_cell(cell) {
                let mut parts: Vec<Lit> = match theirs.coding() {
                    Some(coding) => {
                        coding.codeword(Variable::at(cell), digit).map(&renumber).collect()
                    }
                    None => vec![renumber(theirs.lit(Variable::at(cell), digit))],
                };
                parts.retain(|&part| part != Lit::TRUE);
                if parts.contains(&Lit::FALSE) {
                    self.ties.add_clause(&[!lit]);
                    continue;
                }
                self.ties.add_clause(&Vec::from_iter(parts.iter().map(|&part| !part).chain([lit])));
                for part in parts {
                    self.ties.add_clause(&[!lit, part]);
                    let digits = DigitSet::single(digit);
                    self.meanings[part.variable() - 1] = Some(Meaning { cell, digits });
                }
            }
            let Some(coding) = theirs.coding() else { continue };
            for (k, variable) in coding.bits(Variable::at(cell)).enumerate() {
                let digits = all.iter().filter(|&digit| coding.code.is_set(k, digit)).collect();
                self.meanings[renumber(variable).variable() - 1] = Some(Meaning { cell, digits });
            }
        }
    }

    pub fn variables(&self) -> usize {
        self.meanings.len()
    }

    /// It is `None` for an auxiliary variable.
    pub fn meaning(&self, lit: Lit) -> Option<Meaning> {
        let Meaning { cell, digits } = self.meanings[lit.variable() - 1]?;
        let all = DigitSet::up_to(self.puzzle.shape().digit_count());
        Some(Meaning { cell, digits: if lit.is_positive() { digits } else { all & !digits } })
    }

    /// Whether a literal that has a meaning is true of a grid.
    pub fn holds(&self, lit: Lit, grid: &Grid) -> bool {
        self.meaning(lit)
            .is_some_and(|Meaning { cell, digits }| digits.contains(grid.digits()[cell]))
    }

    /// The first digit that is true in each cell.
    pub fn grid_of(&self, is_true: impl Fn(Lit) -> bool) -> Grid {
        let mut grid = Grid::empty(self.puzzle.shape());
        for (cell, slot) in grid.digits_mut().iter_mut().enumerate() {
            let first = self.cells.of_cell(cell).find(|&(_, lit)| is_true(lit));
            *slot = first.map_or(0, |(digit, _)| digit);
        }
        grid
    }

    pub fn say_clause(&self, clause: &[Lit]) -> String {
        let denied = || clause.iter().map(|&lit| self.say(!lit));
        match clause {
            [] => "the clause is empty, and so is false".into(),
            [only] => format!("{} must hold", self.say(*only)),
            _ if clause.iter().any(|lit| lit.is_positive()) => {
                format!("{} must hold", choice(clause.iter().map(|&lit| self.say(lit))))
            }
            [_, _] => format!("{} exclude each other", list(denied())),
            _ => format!("{} cannot all hold", list(denied())),
        }
    }

    fn say(&self, lit: Lit) -> String {
        if let Some((cell, digit)) = self.candidate(lit.variable()) {
            let sign = if lit.is_positive() { '=' } else { '≠' };
            let digit = self.puzzle.alphabet().spell(digit);
            return format!("{} {sign} {digit}", self.puzzle.shape().cell(cell));
        }
        let not = if lit.is_positive() { "" } else { "not " };
        format!("{not}variable {}", self.others[lit.variable() - self.cells.count() - 1])
    }

    /// The cell and the digit, if the variable stands for just one.
    pub fn candidate(&self, variable: usize) -> Option<(usize, Digit)> {
        let Meaning { cell, digits } = self.meanings[variable - 1]?;
        Some((cell, digits.only()?))
    }

    /// Our variable for one of an export's that has this legend, if the file uses as many.
    /// Auxiliary variables may have other numbers in the file, but must be in the same order.
    pub fn of_export(&self, legend: &Legend, variable: usize) -> usize {
        match &legend.table {
            Some(table) => table
                .dense(variable)
                .unwrap_or_else(|| self.cells.count() + variable - table.highest()),
            None => self.cells.count() + variable,
        }
    }

    /// The unit clauses on our variables for what the comments say that presolve has settled.
    pub fn presolved(&self) -> impl Iterator<Item = &[Lit]> {
        self.ties.clauses().filter(|clause| clause.len() == 1)
    }

    /// What a clause says of the cells when it is false.
    pub fn denial(&self, clause: &[Lit]) -> Vec<Meaning> {
        clause.iter().filter_map(|&lit| self.meaning(!lit)).collect()
    }

    pub fn is_auxiliary(&self, variable: usize) -> bool {
        self.meanings[variable - 1].is_none()
    }

    /// Hands a solver the file's clauses, and the ties.
    pub fn load(&self, solver: &mut dyn ClauseSink, deadline: &Deadline) -> Result<(), TimedOut> {
        for clause in self.clauses.clauses().chain(self.ties.clauses()) {
            deadline.check()?;
            solver.add_clause(clause);
        }
        Ok(())
    }
}

/// A clause with each literal once, by variable.
pub(super) fn in_order(lits: impl Iterator<Item = Lit>) -> Vec<Lit> {
    let mut clause = Vec::from_iter(lits);
    clause.sort_unstable_by_key(|lit| (lit.variable(), lit.is_positive()));
    clause.dedup();
    clause
}
