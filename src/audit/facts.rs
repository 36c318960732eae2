//! What is known to hold of each group of candidates, in every model of a formula.
//!
//! A group is the digits of a cell, or the places of a digit in a house. A formula need not state
//! that each has exactly one true candidate: some of that follows from the rest by counting, which
//! SAT solvers are very slow to find. So the counting is done here.

use super::Family;
use super::view::View;
use crate::deadline::Deadline;
use crate::puzzle::{Digit, Houses};
use crate::sat::propagate::Propagator;
use crate::sat::{ClauseSink, Cnf, Lit};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bound {
    AtLeastOne,
    AtMostOne,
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
    pub fn stated_by(view: &View<'a>, deadline: &Deadline) -> Self {
        let houses = view.puzzle.rules().houses();
        let of_cell = |cell| view.cells.of_cell(cell).map(|(_, lit)| lit).collect();
        let mut groups: Vec<Vec<Lit>> = (0..houses.shape().cell_count()).map(of_cell).collect();
        for cells in houses.plain() {
            let places = |digit| cells.iter().map(|&cell| view.cells.lit(cell, digit)).collect();
            groups.extend((1..=houses.side() as Digit).map(places));
        }
        let mut rules = Cnf::default();
        let is_given = |clause: &[Lit]| matches!(*clause, [unit] if view.meaning(unit).is_some());
        for clause in
            view.clauses.clauses().filter(|clause| !is_given(clause)).chain(view.ties.clauses())
        {
            rules.add_clause(clause);
        }
        // It says nothing, but makes room for a variable that no clause has.
        rules.add_clause(&[Lit::positive(view.variables()), !Lit::positive(view.variables())]);

        let mut known = [vec![false; groups.len()], vec![false; groups.len()]];
        if let Some(mut propagator) = Propagator::new(&rules) {
            for (group, lits) in groups.iter().enumerate().take_while(|_| !deadline.has_passed()) {
                let none: Vec<Lit> = lits.iter().map(|&lit| !lit).collect();
                known[Bound::AtLeastOne as usize][group] =
                    propagator.supposing(&none, |_| ()).is_none();
                known[Bound::AtMostOne as usize][group] = (0..lits.len()).all(|index| {
                    let excludes_others = |propagator: &mut Propagator| {
                        lits[..index]
                            .iter()
                            .all(|&other| propagator.supposing(&[other], |_| ()).is_none())
                    };
                    propagator.supposing(&[lits[index]], excludes_others) != Some(false)
                });
            }
        }
        Facts { houses, groups, known, tilings: tilings(houses) }
    }

    pub fn families(&self) -> Vec<Family> {
        let cells = self.houses.shape().cell_count();
        let mut families = Vec::new();
        for (kind, first) in ["cell", "row", "column", "block"]
            .into_iter()
            .zip((0..self.groups.len()).step_by(cells))
        {
            for (known, bound) in self.known.iter().zip(["at least one", "at most one"]) {
                let known = &known[first..known.len().min(first + cells)];
                let stated = known.iter().filter(|&&is_known| is_known).count();
                families.push(Family { kind: kind.into(), bound, stated, groups: known.len() });
            }
        }
        families
    }

    pub fn holds(&self, (group, bound): (usize, Bound)) -> bool {
        self.known[bound as usize][group]
    }

    /// Adds a fact, and hands it to a solver as clauses.
    pub fn add(&mut self, (group, bound): (usize, Bound), solver: &mut dyn ClauseSink) {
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
            for [whole, parts] in self.tilings.iter().flat_map(|[a, b]| [[a, b], [b, a]]) {
                for (bound, opposite) in
                    [(Bound::AtMostOne, Bound::AtLeastOne), (Bound::AtLeastOne, Bound::AtMostOne)]
                {
                    if whole.iter().all(|&group| self.holds((group, bound))) {
                        let lacking: Vec<usize> = parts
                            .iter()
                            .copied()
                            .filter(|&part| !self.holds((part, opposite)))
                            .collect();
                        let bounded = if lacking.is_empty() { parts } else { &lacking };
                        found.extend(
                            bounded
                                .iter()
                                .filter(|_| lacking.len() <= 1)
                                .map(|&part| (part, bound)),
                        );
                    }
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

    /// The facts that make Sudoku, in the order in which a fault is best shown.
    pub fn needed(&self) -> Vec<(usize, Bound)> {
        let cells = 0..self.houses.shape().cell_count();
        let of_houses = (cells.end..self.groups.len()).map(|group| (group, Bound::AtMostOne));
        let of_cells = [Bound::AtLeastOne, Bound::AtMostOne]
            .into_iter()
            .flat_map(|bound| cells.clone().map(move |cell| (cell, bound)));
        of_houses.chain(of_cells).collect()
    }
}

fn tilings(houses: &Houses) -> Vec<[Vec<usize>; 2]> {
    let (side, cells) = (houses.side(), houses.shape().cell_count());
    let group = |house: usize, digit: usize| cells + house * side + digit;
    // The cells of a house, against its digits; and the same for the whole grid.
    let of_house = |(house, members): (usize, &Vec<usize>)| {
        [members.clone(), (0..side).map(|digit| group(house, digit)).collect()]
    };
    let mut tilings: Vec<[Vec<usize>; 2]> =
        houses.plain().iter().enumerate().map(of_house).collect();
    let kinds: Vec<Vec<usize>> =
        Vec::from_iter(0..houses.plain().len()).chunks_exact(side).map(<[_]>::to_vec).collect();
    for kind in &kinds {
        tilings
            .push([(0..cells).collect(), (group(kind[0], 0)..group(kind[0] + side, 0)).collect()]);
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
