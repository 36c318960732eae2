//! Names what an encoder has done to the givens: dropped, negated, transposed or shifted them.
//!
//! It goes by the unit clauses, and so only explains a fault. The audit is what proves one.

use crate::dimacs::{CnfFile, VariableTable};
use crate::grid::Digit;
use crate::prose::{count, list};
use crate::puzzle::Puzzle;
use crate::sat::{ClauseSink, Lit};
use std::collections::{BTreeSet, HashSet};

/// The line of a unit that the file does not have.
pub(super) const RESTORED_LINE: u64 = 0;
const MAX_NAMED: usize = 3;
const TRANSPOSED: [usize; 3] = [1, 0, 2];
/// The other orders of the row, the column and the digit.
const MISORDERED: [[usize; 3]; 4] = [[0, 2, 1], [2, 1, 0], [1, 2, 0], [2, 0, 1]];

/// A row, a column and a digit, each counted from 0.
type Candidate = [usize; 3];

pub(super) enum GivensFault {
    /// A slip that accounts for all that is amiss.
    Explained(String),
    Unexplained(String),
}

/// The givens of a puzzle, beside what its formula says outright.
pub(super) struct StatedGivens<'a> {
    puzzle: &'a Puzzle,
    table: &'a VariableTable,
    /// The unit clauses, less those that the formula has for an empty grid too.
    units: HashSet<Lit>,
    /// The variables that are in any clause.
    used: HashSet<usize>,
}

impl<'a> StatedGivens<'a> {
    pub fn new(
        file: &CnfFile,
        of_empty_grid: &CnfFile,
        puzzle: &'a Puzzle,
        table: &'a VariableTable,
    ) -> Self {
        let used = file.listing.clauses.clauses().flatten().map(|lit| lit.variable()).collect();
        StatedGivens { puzzle, table, units: &units(file) - &units(of_empty_grid), used }
    }

    /// An encoder may leave out the variables that the givens settle. One that is in no clause is
    /// true if it is a given's, and otherwise false. This adds those units.
    pub fn restore_substituted(&self, file: &mut CnfFile) {
        for (cell, &given) in self.puzzle.givens().digits().iter().enumerate() {
            for digit in 1..=self.side() as Digit {
                let lit = Lit::positive(self.table.variable(cell, digit));
                if !self.used.contains(&lit.variable()) {
                    file.listing.clauses.add_clause(&[if digit == given { lit } else { !lit }]);
                    file.listing.lines.push(RESTORED_LINE);
                }
            }
        }
    }

    pub fn fault(&self) -> Option<GivensFault> {
        let givens = self.givens();
        let missing = Vec::from_iter(givens.iter().copied().filter(|&it| !self.is_stated(it)));
        let &first_missing = missing.first()?;
        let stated = self.units.iter().filter(|lit| lit.is_positive());
        let stated: BTreeSet<_> = stated.filter_map(|lit| self.candidate(lit.variable())).collect();
        let Some(&stray) = stated.iter().find(|it| !givens.contains(it)) else {
            return Some(self.loss(&missing, givens.len()));
        };
        Some(self.movement(&givens, &stated).map_or_else(
            || {
                let missing = self.say(first_missing);
                let stray = self.say(stray);
                GivensFault::Unexplained(format!(
                    "the givens are misplaced: it lacks {missing}, and has {stray}"
                ))
            },
            GivensFault::Explained,
        ))
    }

    /// By a unit, by units against the cell's other digits, or by being substituted away.
    fn is_stated(&self, given: Candidate) -> bool {
        let mut others = self.in_cell_of(given).filter(|&other| other != given);
        self.units.contains(&self.lit(given))
            || !self.used.contains(&self.lit(given).variable())
            || others.all(|other| self.units.contains(&!self.lit(other)))
    }

    fn loss(&self, missing: &[Candidate], total: usize) -> GivensFault {
        if missing.iter().all(|&given| self.units.contains(&!self.lit(given))) {
            let example = self.say(missing[0]);
            return GivensFault::Explained(format!("the givens are negated: it forbids {example}"));
        } else if missing.len() < total {
            let mut named = Vec::from_iter(missing.iter().take(MAX_NAMED).map(|&it| self.say(it)));
            let more = missing.len() - named.len();
            named.extend((more > 0).then(|| format!("{more} more")));
            let total = count(total, "given");
            return GivensFault::Explained(format!("of {total}, it has dropped {}", list(named)));
        }
        match self.units.is_empty() {
            true => GivensFault::Explained("all the givens are dropped".into()),
            false => GivensFault::Unexplained("none of its unit clauses states a given".into()),
        }
    }

    /// One move that takes most of the givens to all that is stated. The rest may fall off the grid.
    fn movement(&self, givens: &[Candidate], stated: &BTreeSet<Candidate>) -> Option<String> {
        let example = |images: &dyn Fn(Candidate) -> Vec<Candidate>| {
            let moves =
                givens.iter().flat_map(|&from| images(from).into_iter().map(move |to| (from, to)));
            let moves = Vec::from_iter(moves.filter(|(_, to)| stated.contains(to)));
            let reached: BTreeSet<_> = moves.iter().map(|&(_, to)| to).collect();
            let &(from, to) = moves.iter().find(|(from, to)| from != to)?;
            (reached == *stated && 2 * stated.len() > givens.len())
                .then(|| format!("{} becomes {}", self.say(from), self.say(to)))
        };
        let reordered = |order: [usize; 3]| example(&|given| vec![order.map(|axis| given[axis])]);
        if let Some(example) = reordered(TRANSPOSED) {
            return Some(format!("the givens are transposed: {example}"));
        } else if let Some(example) = MISORDERED.into_iter().find_map(reordered) {
            return Some(format!(
                "the givens have row, column and digit in another order: {example}"
            ));
        }
        (0..27).map(|index| [index / 9 - 1, index / 3 % 3 - 1, index % 3 - 1]).find_map(|step| {
            let example = example(&|given| self.shifted(given, step))?;
            Some(format!("the givens are shifted {}: {example}", say_step(step)))
        })
    }

    /// Where a step may lead. At an edge it wraps round, runs on into the next row, or gives
    /// whichever variable the numbering's sum comes to.
    fn shifted(&self, given: Candidate, step: [isize; 3]) -> Vec<Candidate> {
        let side = self.side() as isize;
        let moved = [0, 1, 2].map(|axis| given[axis] as isize + step[axis]);
        let wrapped = |place: [isize; 3]| place.map(|part| part.rem_euclid(side) as usize);
        let run_on = [moved[0] + moved[1].div_euclid(side), moved[1], moved[2]];
        let variable = |candidate| self.lit(candidate).variable() as isize;
        let strides = [[1, 0, 0], [0, 1, 0], [0, 0, 1]].map(|it| variable(it) - variable([0; 3]));
        let sum = variable(given) + (0..3).map(|axis| strides[axis] * step[axis]).sum::<isize>();
        let by_sum = usize::try_from(sum).ok().and_then(|variable| self.candidate(variable));
        [wrapped(moved), wrapped(run_on)].into_iter().chain(by_sum).collect()
    }

    fn side(&self) -> usize {
        self.puzzle.shape().side()
    }

    fn givens(&self) -> Vec<Candidate> {
        let filled = self.puzzle.givens().filled();
        filled.map(|(cell, digit)| [cell.row, cell.column, usize::from(digit) - 1]).collect()
    }

    fn in_cell_of(&self, [row, column, _]: Candidate) -> impl Iterator<Item = Candidate> {
        (0..self.side()).map(move |digit| [row, column, digit])
    }

    fn lit(&self, [row, column, digit]: Candidate) -> Lit {
        Lit::positive(self.table.variable(row * self.side() + column, digit as Digit + 1))
    }

    fn candidate(&self, variable: usize) -> Option<Candidate> {
        let index = self.table.dense(variable)? - 1;
        let side = self.side();
        Some([index / side / side, index / side % side, index % side])
    }

    fn say(&self, [row, column, digit]: Candidate) -> String {
        format!("r{}c{} = {}", row + 1, column + 1, digit + 1)
    }
}

fn units(file: &CnfFile) -> HashSet<Lit> {
    file.listing.clauses.clauses().filter(|clause| clause.len() == 1).map(|unit| unit[0]).collect()
}

fn say_step(step: [isize; 3]) -> String {
    let words = [
        ["one row up", "one row down"],
        ["one column left", "one column right"],
        ["one digit lower", "one digit higher"],
    ];
    let moves = words.into_iter().zip(step).filter(|&(_, amount)| amount != 0);
    list(moves.map(|([back, forth], amount)| if amount < 0 { back } else { forth }))
}
