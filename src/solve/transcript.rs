//! A formula with words for its variables and clauses.

use super::sources::{Group, Sources, clue_names};
use super::{Presolve, Solver};
use crate::Error;
use crate::deadline::Deadline;
use crate::encode::{Encoding, Formula, Numbering};
use crate::grid::{Alphabet, Cell, DigitSet};
use crate::model::Model;
use crate::prose::choice;
use crate::puzzle::Puzzle;
use crate::sat::{ClauseSink, Cnf, Lit, Note};
use crate::solve::Reduction;

/// A puzzle's formula, held in memory with what each part of it says. Literals are numbered as in
/// the exported formula, and in a [trace](Solver::trace).
///
/// ```
/// use sudoku_sat::{Cell, DigitSet, Solver};
///
/// let transcript = Solver::new().transcript(&"1.....2..3.....4".parse()?)?;
/// assert_eq!(transcript.clauses().nth(5), Some((vec![-1, -2], "r1c1 has at most one digit")));
/// assert_eq!(transcript.words(-2), Some("r1c1 ≠ 2"));
/// assert_eq!(transcript.claim(-2), Some((Cell::new(0, 0), DigitSet::from_iter([1, 3, 4]))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Transcript {
    pub(crate) clauses: Cnf,
    pub(crate) sources: Sources,
    /// What each variable says if it is true and if it is false.
    pub(super) words: Vec<[String; 2]>,
    /// For the cell variables, which come first: the digits that each of the two values leaves.
    claims: Vec<(Cell, [DigitSet; 2])>,
    candidates: Vec<DigitSet>,
}

impl Solver {
    /// The formula that is exported for this solver's encoding and reduction, to be read.
    pub fn transcript(&self, puzzle: &Puzzle) -> Result<Transcript, Error> {
        let (_, transcript) = self.transcribe(puzzle, &self.deadline())?;
        Ok(transcript)
    }

    pub(super) fn transcribe<'a>(
        &'a self,
        puzzle: &'a Puzzle,
        deadline: &Deadline,
    ) -> Result<(Formula<'a>, Transcript), Error> {
        self.until(deadline).settle_doubt(puzzle)?;
        let model = puzzle.model(deadline)?;
        let presolve = Presolve::from(self.reduction.unwrap_or(Reduction::Off));
        let open = presolve.run(model.houses, model.domains(), deadline)?;
        let encoding = self.encoding.as_ref().unwrap_or(Encoding::textbook());
        let mut formula = presolve.formula(model, encoding, open.as_ref())?;
        formula.rule_names = clue_names(puzzle.rules(), deadline)?;
        formula.check_size(deadline)?;
        let mut transcript = Transcript::of_cells(&formula.model, &formula.numbering);
        formula.emit(&mut transcript, deadline)?;
        transcript.locate(&formula, puzzle.rules(), deadline)?;
        Ok((formula, transcript))
    }
}

impl Transcript {
    /// Each clause in order, with what it is there to say.
    pub fn clauses(&self) -> impl Iterator<Item = (Vec<i32>, &str)> {
        self.clauses.clauses().enumerate().map(|(number, clause)| {
            let literals = clause.iter().map(|lit| lit.number()).collect();
            (literals, self.sources.of_clause(number).map_or("", |group| &group.says))
        })
    }

    /// What a literal of the formula says.
    pub fn words(&self, literal: i32) -> Option<&str> {
        let (variable, value) = indices(literal)?;
        Some(&self.words.get(variable)?[value])
    }

    /// The cell of the grid or of a layer that a literal speaks of, and the digits that it leaves
    /// there. An auxiliary variable speaks of none.
    pub fn claim(&self, literal: i32) -> Option<(Cell, DigitSet)> {
        let (variable, value) = indices(literal)?;
        self.claims.get(variable).map(|&(cell, digits)| (cell, digits[value]))
    }

    /// The digits that the reduction has left to each cell, in reading order.
    pub fn candidates(&self) -> &[DigitSet] {
        &self.candidates
    }

    /// The variables of cells and layers alone, before any clause.
    pub(crate) fn of_cells(model: &Model, numbering: &Numbering) -> Transcript {
        let mut transcript = Transcript::default();
        let variables = model.variables;
        let Transcript { words, claims, candidates, .. } = &mut transcript;
        for variable in variables.iter() {
            let cell = variables.cell(variable);
            let alphabet = match cell.layer() {
                None => model.alphabet,
                Some(_) => Alphabet::From(variables.digits_of(variable).lowest as u16),
            };
            let literals = numbering.literals(variable);
            let digits: DigitSet = literals.clone().map(|(digit, _)| digit).collect();
            let claim = |if_true: DigitSet| (cell, [if_true, digits & !if_true]);
            candidates.push(digits);
            if let Some(coding) = numbering.coding() {
                let code = coding.code;
                for k in 0..coding.bits(variable).count() {
                    words.push(
                        [true, false].map(|is| format!("{cell} {}", code.meaning(k, is, alphabet))),
                    );
                    claims.push(claim(digits.iter().filter(|&it| code.is_set(k, it)).collect()));
                }
            } else {
                for (digit, _) in literals.filter(|&(_, lit)| lit != Lit::TRUE) {
                    words.push(
                        ['=', '≠'].map(|sign| format!("{cell} {sign} {}", alphabet.spell(digit))),
                    );
                    claims.push(claim(DigitSet::single(digit)));
                }
            }
        }
        for &hole in variables.holes.iter() {
            candidates[hole] = DigitSet::EMPTY;
        }
        candidates.truncate(variables.cell_count());
        transcript
    }

    /// For someone else's variables, from 1: what each says if it is true and if it is false.
    pub(crate) fn with_words(words: impl Iterator<Item = [String; 2]>) -> Transcript {
        Transcript { words: words.collect(), ..Transcript::default() }
    }

    /// What a literal says, among the clauses of a group or on its own. An auxiliary variable names
    /// its clue, unless that is the group's.
    pub(crate) fn say(&self, lit: Lit, among: Option<&Group>) -> String {
        let words = &self.words[lit.variable() - 1][usize::from(!lit.is_positive())];
        let clue = self.sources.clue_to_add(lit.number());
        let other_clue = clue.filter(|&clue| among.is_none_or(|group| group.clue != clue));
        match (other_clue, words.strip_suffix(']')) {
            (Some(clue), Some(open)) => format!("{open}, for {clue}]"),
            _ => words.clone(),
        }
    }

    pub(crate) fn say_clause(&self, clause: &[Lit], among: Option<&Group>) -> String {
        choice(clause.iter().map(|&lit| self.say(lit, among)))
    }
}

/// Where the tables have a literal's variable, and its value.
fn indices(literal: i32) -> Option<(usize, usize)> {
    Some(((literal.unsigned_abs() as usize).checked_sub(1)?, usize::from(literal < 0)))
}

impl ClauseSink for Transcript {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.clauses.add_clause(clause);
    }

    fn takes_notes(&self) -> bool {
        true
    }

    fn add_note(&mut self, note: Note) {
        match note {
            Note::Clauses(text) => self.sources.begin_group(self.clauses.len(), text),
            Note::Constraint(index) => self.sources.begin_constraint(index),
            Note::Variable(lit, meaning) => {
                let variable = lit.variable();
                self.words.push(["", "not "].map(|sign| format!("{sign}v{variable} [{meaning}]")));
            }
        }
    }
}
