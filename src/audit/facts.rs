//! What is known to hold of each group of candidates, in every model of a formula.
//!
//! A group is the digits of a cell, or the places of a digit in a house. A formula need not state
//! that each has exactly one true candidate: some of that follows from the rest by counting, which
//! SAT solvers are very slow to find. So the counting is done here.

use super::Family;
use super::formula::AuditedFormula;
use crate::Error;
use crate::deadline::Deadline;
use crate::grid::Digit;
use crate::model::{Houses, Variable};
use crate::sat::propagate::UnitPropagator;
use crate::sat::{ClauseSink, Cnf, Lit};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bound {
    AtLeastOne,
    AtMostOne,
}

#[derive(Clone, Copy)]
pub(super) struct Fact {
    pub group: usize,
    pub bound: Bound,
}

pub(super) struct Facts<'a> {
    houses: &'a Houses,
    /// The cells, and then each house with each digit.
    pub groups: Vec<Vec<Lit>>,
    /// By bound, and then by group.
    known: [Vec<bool>; 2],
    /// Two ways to split the same candidates into as many groups.
    tilings: Vec<[Vec<usize>; 2]>,
}

impl<'a> Facts<'a> {
    /// What unit propagation shows of the formula, less its givens.
    pub fn stated_by(formula: &AuditedFormula<'a>, deadline: &Deadline) -> Result<Self, Error> {
        let houses = formula.puzzle.model(deadline)?.houses;
        let of_cell = |cell| formula.cells.of_cell(cell).map(|(_, lit)| lit).collect();
        let mut groups: Vec<Vec<Lit>> = (0..houses.shape().cell_count()).map(of_cell).collect();
        for cells in houses.all() {
            let places = |digit| {
                cells.iter().map(|&cell| formula.cells.lit(Variable::at(cell), digit)).collect()
            };
            groups.extend((1..=houses.shape().digit_count() as Digit).map(places));
        }
        let mut rules = Cnf::default();
        let is_given =
            |clause: &[Lit]| matches!(*clause, [unit] if formula.meaning(unit).is_some());
        let stated = formula.clauses.clauses().filter(|clause| !is_given(clause));
        for clause in stated.chain(formula.ties.clauses()) {
            deadline.check()?;
            rules.add_clause(clause);
        }
        // It says nothing, but makes room for a variable that no clause has.
        rules
            .add_clause(&[Lit::positive(formula.variables()), !Lit::positive(formula.variables())]);

        let mut known = [vec![false; groups.len()], vec![false; groups.len()]];
        if let Some(mut propagator) = UnitPropagator::new(&rules) {
            for (group, lits) in groups.iter().enumerate() {
                deadline.check()?;
                known[Bound::AtLeastOne as usize][group] = has_at_least_one(lits, &mut propagator);
                known[Bound::AtMostOne as usize][group] = has_at_most_one(lits, &mut propagator);
            }
        }
        Ok(Facts { houses, groups, known, tilings: tilings(houses) })
    }

    /// How many groups come before those of the houses that variant rules add.
    fn plain_count(&self) -> usize {
        self.houses.shape().cell_count()
            + self.houses.plain().len() * self.houses.shape().digit_count()
    }

    pub fn families(&self) -> Vec<Family> {
        let cells = self.houses.shape().cell_count();
        let mut families = Vec::new();
        let firsts = (0..self.plain_count()).step_by(cells);
        for (kind, first) in ["cell", "row", "column", "block"].into_iter().zip(firsts) {
            for (known, bound) in self.known.iter().zip(["at least one", "at most one"]) {
                let known = &known[first..self.plain_count().min(first + cells)];
                let stated = known.iter().filter(|&&is_known| is_known).count();
                families.push(Family { kind: kind.into(), bound, stated, groups: known.len() });
            }
        }
        families
    }

    pub fn holds(&self, Fact { group, bound }: Fact) -> bool {
        self.known[bound as usize][group]
    }

    /// Adds a fact, and hands it to a solver as clauses.
    pub fn add(&mut self, Fact { group, bound }: Fact, solver: &mut dyn ClauseSink) {
        self.known[bound as usize][group] = true;
        let lits = &self.groups[group];
        if bound == Bound::AtLeastOne {
            return solver.add_clause(lits);
        }
        for (index, &first) in lits.iter().enumerate() {
            for &second in &lits[..index] {
                solver.add_clause(&[!first, !second]);
            }
        }
    }

    /// Adds all that follows by counting. If each of n groups has at most one true candidate, they
    /// have at most n. Split those into n other groups: if all but one have at least one, the last
    /// has at most one. The same holds with "least" and "most" swapped.
    pub fn count(&mut self, solver: &mut dyn ClauseSink) {
        loop {
            let mut found = Vec::new();
            for [one, other] in &self.tilings {
                for [whole, parts] in [[one, other], [other, one]] {
                    found.extend(self.counted(whole, parts, Bound::AtMostOne, Bound::AtLeastOne));
                    found.extend(self.counted(whole, parts, Bound::AtLeastOne, Bound::AtMostOne));
                }
            }
            found.retain(|&fact| !self.holds(fact));
            if found.is_empty() {
                return;
            }
            for fact in found {
                if !self.holds(fact) {
                    self.add(fact, solver);
                }
            }
        }
    }

    /// What follows for the parts, if each group of the whole has the bound.
    fn counted(
        &self,
        whole: &[usize],
        parts: &[usize],
        bound: Bound,
        opposite: Bound,
    ) -> Vec<Fact> {
        if !whole.iter().all(|&group| self.holds(Fact { group, bound })) {
            return Vec::new();
        }
        let mut lacking = parts.to_vec();
        lacking.retain(|&group| !self.holds(Fact { group, bound: opposite }));
        let bounded = match lacking.len() {
            0 => parts,
            1 => &lacking,
            _ => &[],
        };
        bounded.iter().map(|&group| Fact { group, bound }).collect()
    }

    /// The facts that make Sudoku, in the order in which a fault is best shown.
    pub fn needed(&self) -> Vec<Fact> {
        let cells = self.houses.shape().cell_count();
        let mut facts = Vec::new();
        for (groups, bound) in [
            (cells..self.plain_count(), Bound::AtMostOne),
            (0..cells, Bound::AtLeastOne),
            (0..cells, Bound::AtMostOne),
        ] {
            facts.extend(groups.map(|group| Fact { group, bound }));
        }
        facts
    }
}

fn has_at_least_one(lits: &[Lit], propagator: &mut UnitPropagator) -> bool {
    let none = Vec::from_iter(lits.iter().map(|&lit| !lit));
    propagator.supposing(&none, |_| ()).is_none()
}

fn has_at_most_one(lits: &[Lit], propagator: &mut UnitPropagator) -> bool {
    (0..lits.len()).all(|index| {
        let excludes_earlier = |propagator: &mut UnitPropagator| {
            lits[..index].iter().all(|&other| propagator.supposing(&[other], |_| ()).is_none())
        };
        propagator.supposing(&[lits[index]], excludes_earlier) != Some(false)
    })
}

fn tilings(houses: &Houses) -> Vec<[Vec<usize>; 2]> {
    let side = houses.shape().side();
    let cells = houses.shape().cell_count();
    let group = |house: usize, digit: usize| cells + house * side + digit;
    // The cells of a house, against its digits; and the same for the whole grid.
    let of_house = |(house, members): (usize, &Vec<usize>)| {
        [members.clone(), (0..side).map(|digit| group(house, digit)).collect()]
    };
    let mut tilings: Vec<[Vec<usize>; 2]> = houses.all().iter().enumerate().map(of_house).collect();
    let kinds: Vec<Vec<usize>> =
        Vec::from_iter(0..houses.plain().len()).chunks_exact(side).map(<[_]>::to_vec).collect();
    for kind in &kinds {
        let groups = group(kind[0], 0)..group(kind[0] + side, 0);
        tilings.push([(0..cells).collect(), groups.collect()]);
    }
    // For one digit: houses of one kind, against those of another that cover the same cells.
    let mut covers = Vec::new();
    for (index, kind) in kinds.iter().enumerate() {
        covers.extend(kinds[..index].iter().map(|other| [kind.clone(), other.clone()]));
    }
    if let Some((rows, columns)) = houses.shape().block() {
        for band in kinds[0].chunks(rows).chain(kinds[1].chunks(columns)) {
            let meets = |&block: &usize| {
                houses.plain_of(houses.plain()[block][0]).any(|line| line == band[0])
            };
            covers.push([band.to_vec(), kinds[2].iter().copied().filter(meets).collect()]);
        }
    }
    for digit in 0..side {
        let for_digit =
            |houses: &Vec<usize>| houses.iter().map(|&house| group(house, digit)).collect();
        tilings.extend(covers.iter().map(|cover| cover.each_ref().map(for_digit)));
    }
    tilings
}
