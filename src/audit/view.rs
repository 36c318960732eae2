//! Someone's formula, renumbered so that our own cell variables come first.

use crate::deadline::Deadline;
use crate::dimacs::{Export, Legend};
use crate::encode::Numbering;
use crate::prose::{choice, list};
use crate::puzzle::{Digit, DigitSet, Grid};
use crate::sat::reader::Listing;
use crate::sat::{ClauseSink, Cnf, Lit};
use crate::{Encoding, Puzzle};
use std::collections::{BTreeSet, HashMap};

/// A cell, and the digits of it for which a literal is true.
pub(super) type Meaning = (usize, DigitSet);

pub(super) struct View<'a> {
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
    /// Whether the file has our cell variables, in some order.
    is_direct: bool,
}

impl<'a> View<'a> {
    pub fn new(file: &'a Listing, legend: &Legend, puzzle: &'a Puzzle) -> Self {
        let (shape, table) = (puzzle.shape(), legend.table.as_ref());
        let cells = Numbering::full(shape);
        let ours = |variable: usize| table.and_then(|table| table.dense(variable));
        let mut others: BTreeSet<usize> = file
            .clauses
            .clauses()
            .flatten()
            .map(|lit| lit.variable())
            .filter(|&variable| ours(variable).is_none())
            .collect();
        others.extend((1..=legend.numbering.count()).filter(|_| table.is_none()));
        let numbers: HashMap<usize, usize> =
            others.iter().copied().zip(cells.count() + 1..).collect();
        let renumber = |lit: Lit| match lit {
            Lit::TRUE | Lit::FALSE => lit,
            _ => {
                lit.with_variable(ours(lit.variable()).unwrap_or_else(|| numbers[&lit.variable()]))
            }
        };

        let mut meanings: Vec<Option<Meaning>> = (0..shape.cell_count())
            .flat_map(|cell| {
                cells.of_cell(cell).map(move |(digit, _)| Some((cell, DigitSet::single(digit))))
            })
            .collect();
        meanings.resize(cells.count() + others.len(), None);
        let (clauses, ties, others) =
            (Cnf::default(), Cnf::default(), others.into_iter().collect());
        let mut view = View {
            puzzle,
            cells,
            clauses,
            lines: &file.lines,
            ties,
            meanings,
            others,
            is_direct: table.is_some(),
        };
        for clause in file.clauses.clauses() {
            let mut clause: Vec<Lit> = clause.iter().map(|&lit| renumber(lit)).collect();
            clause.sort_unstable_by_key(|lit| (lit.variable(), lit.is_positive()));
            clause.dedup();
            view.clauses.add_clause(&clause);
        }
        if !view.is_direct {
            view.tie_to(&legend.numbering, renumber);
        }
        view
    }

    /// For one of our own exports that is presolved, or in a code.
    fn tie_to(&mut self, theirs: &Numbering, renumber: impl Fn(Lit) -> Lit) {
        let all = DigitSet::up_to(self.puzzle.shape().side());
        for cell in 0..self.puzzle.shape().cell_count() {
            for (digit, lit) in self.cells.of_cell(cell) {
                let mut parts: Vec<Lit> = match theirs.spelling() {
                    Some(spelling) => spelling.spell(cell, digit).map(&renumber).collect(),
                    None => vec![renumber(theirs.lit(cell, digit))],
                };
                parts.retain(|&part| part != Lit::TRUE);
                if parts.contains(&Lit::FALSE) {
                    self.ties.add_clause(&[!lit]);
                    continue;
                }
                self.ties.add_clause(&Vec::from_iter(parts.iter().map(|&part| !part).chain([lit])));
                for part in parts {
                    self.ties.add_clause(&[!lit, part]);
                    self.meanings[part.variable() - 1] = Some((cell, DigitSet::single(digit)));
                }
            }
            let Some(spelling) = theirs.spelling() else { continue };
            for (k, variable) in spelling.variables(cell).enumerate() {
                let digits = all.iter().filter(|&digit| spelling.code.is_set(k, digit)).collect();
                self.meanings[renumber(variable).variable() - 1] = Some((cell, digits));
            }
        }
    }

    pub fn variables(&self) -> usize {
        self.meanings.len()
    }

    /// It is `None` for an auxiliary variable.
    pub fn meaning(&self, lit: Lit) -> Option<Meaning> {
        let (cell, digits) = self.meanings[lit.variable() - 1]?;
        let all = DigitSet::up_to(self.puzzle.shape().side());
        Some((cell, if lit.is_positive() { digits } else { all & !digits }))
    }

    /// Whether a literal that has a meaning is true of a grid.
    pub fn holds(&self, lit: Lit, grid: &Grid) -> bool {
        self.meaning(lit).is_some_and(|(cell, digits)| digits.contains(grid.digits()[cell]))
    }

    /// The first digit that is true in each cell.
    pub fn grid_of(&self, is_true: impl Fn(Lit) -> bool) -> Grid {
        let mut grid = Grid::empty(self.puzzle.shape());
        for (cell, slot) in grid.digits_mut().iter_mut().enumerate() {
            *slot = self
                .cells
                .of_cell(cell)
                .find(|&(_, lit)| is_true(lit))
                .map_or(0, |(digit, _)| digit);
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
        let (sign, not) = if lit.is_positive() { ('=', "") } else { ('≠', "not ") };
        let only_digit =
            |(cell, digits): Meaning| -> Option<(usize, Digit)> { Some((cell, digits.only()?)) };
        match self.meanings[lit.variable() - 1].and_then(only_digit) {
            Some((cell, digit)) => format!("{} {sign} {digit}", self.puzzle.shape().cell(cell)),
            None => {
                format!("{not}variable {}", self.others[lit.variable() - self.cells.count() - 1])
            }
        }
    }

    /// The built-in encoding whose formula of the puzzle has just these clauses. Auxiliary variables
    /// may have other numbers, but must be in the same order.
    pub fn equal_encoding(&self, deadline: &Deadline) -> Option<String> {
        let shift = if self.is_direct { 0 } else { self.cells.count() };
        let theirs: BTreeSet<&[Lit]> = self.clauses.clauses().collect();
        let is_equal = |encoding: &&Encoding| {
            let (export, mut ours) = (
                Export::new().encoding((*encoding).clone()),
                Matcher { theirs: &theirs, shift, met: BTreeSet::new(), is_within: true },
            );
            export
                .draft(self.puzzle, deadline)
                .and_then(|draft| draft.emit(&mut ours, deadline))
                .is_ok()
                && ours.is_within
                && ours.met.len() == theirs.len()
        };
        Encoding::built_in().find(is_equal).map(|encoding| encoding.name().to_owned())
    }
}

/// Ticks our clauses off against theirs.
struct Matcher<'a> {
    theirs: &'a BTreeSet<&'a [Lit]>,
    shift: usize,
    met: BTreeSet<&'a [Lit]>,
    is_within: bool,
}

impl ClauseSink for Matcher<'_> {
    fn add_clause(&mut self, clause: &[Lit]) {
        if self.is_within {
            let mut clause: Vec<Lit> =
                clause.iter().map(|lit| lit.with_variable(lit.variable() + self.shift)).collect();
            clause.sort_unstable_by_key(|lit| (lit.variable(), lit.is_positive()));
            match self.theirs.get(&clause[..]) {
                Some(&same) => drop(self.met.insert(same)),
                None => self.is_within = false,
            }
        }
    }
}
