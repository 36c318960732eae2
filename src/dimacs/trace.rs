//! A search on anyone's formula, told in the grid's terms.

use super::{CnfFile, Legend};
use crate::Error;
use crate::grid::Digit;
use crate::model::{Model, Variable};
use crate::sat::{ClauseSink, Lit, Note};
use crate::solve::{Outcome, Solver, Traced, Transcript};
use std::collections::BTreeSet;

impl Solver {
    /// As [`Solver::trace`], but on the clauses of a file, whose own numbers the steps keep. A
    /// clause that states a given or a rule of plain Sudoku is told as that, and any other by its
    /// line. A model that is no solution of the legend's puzzle is an error.
    ///
    /// ```
    /// use sudoku_sat::dimacs::CnfFile;
    ///
    /// let file = CnfFile::read("p cnf 444 2\n111 0\n-111 -121 0\n".as_bytes())?;
    /// let legend = file.legend_for(Some("rcd".parse()?), &"1...............".parse()?)?;
    /// let mut steps = Vec::new();
    /// let outcome = sudoku_sat::Solver::new().trace_formula(&file, &legend, 9, |it| steps.push(it));
    /// assert_eq!(steps[1].to_string(), "  r1c2 ≠ 1, since row 1 has a 1 at most once, and r1c1 = 1");
    /// assert!(outcome.is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn trace_formula(
        &self,
        file: &CnfFile,
        legend: &Legend,
        limit: u64,
        mut listener: impl FnMut(Traced),
    ) -> Result<Outcome, Error> {
        let deadline = self.deadline();
        let model = legend.puzzle.model(&deadline)?;
        let ours = Transcript::of_cells(&model, &legend.numbering);
        let reading = Reading { legend, model, ours };
        let clauses = &file.listing.clauses;
        // The search numbers them from 1 in the same order, so that a huge number costs nothing.
        let mut used = BTreeSet::new();
        for clause in clauses.clauses() {
            deadline.check()?;
            used.extend(clause.iter().map(|lit| lit.variable()));
        }
        let used = Vec::from_iter(used);
        let packed =
            |lit: &Lit| lit.with_variable(used.partition_point(|&it| it <= lit.variable()));
        let unpacked =
            |number: i32| used[number.unsigned_abs() as usize - 1] as i32 * number.signum();

        let mut transcript = Transcript::with_words(used.iter().map(|&it| reading.words(it)));
        for (clause, line) in clauses.clauses().zip(&file.listing.lines) {
            deadline.check()?;
            let by_line = || format!("the clause on line {line} holds");
            transcript.add_note(Note::Clauses(reading.purpose(clause).unwrap_or_else(by_line)));
            transcript.add_clause(&Vec::from_iter(clause.iter().map(packed)));
        }
        let answer = self.narrate(&transcript, limit, &deadline, &mut |mut step| {
            for number in step.literal.iter_mut().chain(step.clause.iter_mut().flatten()) {
                *number = unpacked(*number);
            }
            listener(step);
        });
        Outcome::of_answer(answer, |assignment| {
            let trues = (1..=used.len()).filter(|&it| assignment.satisfies(Lit::positive(it)));
            legend.decode_model(trues.map(|variable| unpacked(variable as i32)))
        })
    }
}

/// What a file's variables and clauses say of the grid.
struct Reading<'a> {
    legend: &'a Legend,
    model: Model<'a>,
    /// The cell variables in our own numbering.
    ours: Transcript,
}

impl Reading<'_> {
    fn our_variable(&self, variable: usize) -> Option<i32> {
        let table = self.legend.table.as_ref();
        Some(table.map_or(Some(variable), |table| table.dense(variable))? as i32)
    }

    /// What a variable says if it is true and if it is false.
    fn words(&self, variable: usize) -> [String; 2] {
        [(1, ""), (-1, "not ")].map(|(sign, not)| {
            let words = self.our_variable(variable).and_then(|ours| self.ours.words(sign * ours));
            words.map_or_else(|| format!("{not}v{variable}"), Into::into)
        })
    }

    /// The cell and the digit, if the variable says just that the one holds the other.
    fn candidate(&self, variable: usize) -> Option<(usize, Digit)> {
        let (cell, digits) = self.ours.claim(self.our_variable(variable)?)?;
        let index = self.legend.puzzle.layout().index(cell)?;
        let is_direct = self.legend.numbering.coding().is_none() && cell.layer().is_none();
        Some((index, digits.only().filter(|_| is_direct)?))
    }

    /// What our own formula would say of the clause, if it is a given or a rule of plain Sudoku.
    fn purpose(&self, clause: &[Lit]) -> Option<String> {
        let Model { variables, houses, givens, alphabet, .. } = self.model;
        let candidates = clause.iter().map(|lit| self.candidate(lit.variable()));
        let candidates = candidates.collect::<Option<BTreeSet<_>>>()?;
        let &(cell, digit) = candidates.first()?;
        let name = variables.name(Variable::at(cell));
        let positives = clause.iter().filter(|lit| lit.is_positive()).count();
        let is_positive = positives == clause.len();
        let bound = match candidates.len() {
            1 if is_positive && givens[cell] == digit => {
                return Some(format!("{name} = {} is given", alphabet.spell(digit)));
            }
            2 if positives == 0 => "most",
            count if is_positive && count == self.model.digit_count() => "least",
            _ => return None,
        };
        if candidates.iter().all(|&(other, _)| other == cell) {
            return Some(format!("{name} has at {bound} one digit"));
        }
        let house = houses.plain_of(cell).find(|&house| {
            let cells = &houses.plain()[house];
            candidates.iter().all(|(other, its)| *its == digit && cells.contains(other))
        })?;
        Some(format!("{} at {bound} once", houses.name(house).has(digit, alphabet)))
    }
}
