//! Which clue each clause and auxiliary variable of a transcript comes from, and its cells.

use super::Transcript;
use crate::deadline::{Deadline, TimedOut};
use crate::encode::Formula;
use crate::grid::Cell;
use crate::rules::{Rule, Rules};
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

#[derive(Default)]
pub(crate) struct Sources {
    groups: Vec<Group>,
    /// By variable, for the auxiliary ones.
    homes: Vec<Option<Home>>,
    /// The model's constraint whose clauses are arriving.
    constraint: Option<usize>,
}

/// A run of clauses that together say one thing.
pub(crate) struct Group {
    first_clause: usize,
    constraint: Option<usize>,
    pub says: String,
    /// The name of its variant rule, or else what it says, in quotes.
    pub clue: String,
    /// The cells of that rule, or else those that its clauses speak of.
    pub cells: Arc<[Cell]>,
}

/// The first group that uses an auxiliary variable.
#[derive(Clone, Copy)]
struct Home {
    group: usize,
    /// Whether its words name all the cells of a group that is no rule's, as a bit's or a triad's
    /// do. It then needs no clue to explain it.
    names_its_cells: bool,
}

impl Sources {
    pub(super) fn begin_constraint(&mut self, index: usize) {
        self.constraint = Some(index);
    }

    pub(super) fn begin_group(&mut self, first_clause: usize, says: String) {
        self.groups.push(Group {
            first_clause,
            constraint: self.constraint,
            says,
            clue: String::new(),
            cells: Arc::default(),
        });
    }

    /// The number must be that of one of the formula's own clauses, and not of a learnt one.
    pub fn of_clause(&self, number: usize) -> Option<&Group> {
        self.groups[..self.groups.partition_point(|group| group.first_clause <= number)].last()
    }

    /// The group that an auxiliary variable is there for.
    #[cfg(feature = "page")]
    pub fn of_literal(&self, literal: i32) -> Option<&Group> {
        Some(&self.groups[self.home(literal)?.group])
    }

    /// The clue of an auxiliary variable, unless its words explain it.
    pub(super) fn clue_to_add(&self, literal: i32) -> Option<&str> {
        let home = self.home(literal).filter(|home| !home.names_its_cells)?;
        Some(&self.groups[home.group].clue)
    }

    fn home(&self, literal: i32) -> Option<Home> {
        *self.homes.get(literal.unsigned_abs() as usize)?
    }
}

impl Transcript {
    /// The one cell that a literal speaks of. An auxiliary variable does so if it is a bit of that
    /// cell's digit.
    #[cfg(feature = "page")]
    pub(crate) fn cell_of(&self, literal: i32) -> Option<Cell> {
        let Some(home) = self.sources.home(literal) else {
            return self.claim(literal).map(|(cell, _)| cell);
        };
        let cells = &self.sources.groups[home.group].cells;
        (home.names_its_cells && cells.len() == 1).then(|| cells[0])
    }

    /// Gives each group its clue and its cells, and each auxiliary variable its group.
    pub(super) fn locate(
        &mut self,
        formula: &Formula,
        rules: &Rules,
        deadline: &Deadline,
    ) -> Result<(), TimedOut> {
        let model = formula.model;
        self.sources.homes = vec![None; self.clauses.variables() + 1];
        let mut of_constraints = HashMap::new();
        for index in 0..self.sources.groups.len() {
            deadline.check()?;
            let spoken_of = self.settle_variables(index);
            let group = &mut self.sources.groups[index];
            let Some(constraint) = group.constraint else {
                group.clue = format!("\"{}\"", group.says);
                group.cells = spoken_of.into_iter().collect();
                continue;
            };
            let rule = model.origins[constraint];
            let cells = of_constraints.entry(constraint).or_insert_with(|| {
                // A rule for the whole grid names no cells, and a clue outside it only a line's end.
                let mut cells = BTreeSet::from_iter(rules.variants()[rule].cells());
                let variables = model.constraints[constraint].variables();
                cells.extend(variables.iter().map(|&variable| model.variables.cell(variable)));
                Arc::from_iter(cells)
            });
            group.clue.clone_from(&formula.rule_names[rule]);
            group.cells = Arc::clone(cells);
        }
        let Transcript { sources, words, .. } = self;
        for (home, [words, _]) in sources.homes[1..].iter_mut().zip(words) {
            let Some(home) = home else { continue };
            let Group { constraint, cells, .. } = &sources.groups[home.group];
            home.names_its_cells =
                constraint.is_none() && cells.iter().all(|cell| words.contains(&cell.to_string()));
        }
        Ok(())
    }

    /// Makes a group the home of the auxiliary variables that it is the first to use. For a group
    /// that is no rule's, it returns the cells that its other variables speak of.
    fn settle_variables(&mut self, index: usize) -> BTreeSet<Cell> {
        let group = &self.sources.groups[index];
        let next = self.sources.groups.get(index + 1);
        let numbers = group.first_clause..next.map_or(self.clauses.len(), |it| it.first_clause);
        let mut cells = BTreeSet::new();
        for lit in numbers.flat_map(|number| self.clauses.clause(number)) {
            if let Some((cell, _)) = self.claim(lit.number()) {
                cells.insert(cell);
                continue;
            }
            let here = Home { group: index, names_its_cells: false };
            let home = self.sources.homes[lit.variable()].get_or_insert(here).group;
            if group.constraint.is_none() {
                cells.extend(self.sources.groups[home].cells.iter());
            }
        }
        cells
    }
}

/// What to call each variant rule, so that two that start at one cell can be told apart.
pub(super) fn clue_names(rules: &Rules, deadline: &Deadline) -> Result<Vec<String>, TimedOut> {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for rule in rules.variants() {
        *counts.entry(rule.to_string()).or_default() += 1;
    }
    let name = |rule: &Rule| {
        deadline.check()?;
        let plain = rule.to_string();
        Ok(if counts[&plain] == 1 { plain } else { rules.name_of(rule) })
    };
    rules.variants().iter().map(name).collect()
}

#[cfg(test)]
mod tests {
    use crate::grid::Shape;
    use crate::puzzle::Puzzle;
    use crate::rules::{Rule, Rules};
    use crate::solve::Solver;

    #[test]
    fn the_clauses_of_every_kind_of_rule_name_it_and_have_cells() {
        let shape = Shape::for_side(4).unwrap();
        let mut tried = 0;
        for rule in Rule::examples(shape, 1) {
            let name = rule.to_string();
            let Ok(rules) = Rules::new(shape).and([rule]) else { continue };
            let puzzle = Puzzle::blank(rules);
            for group in Solver::new().transcript(&puzzle).unwrap().sources.groups {
                assert!(!group.cells.is_empty(), "{name}: {}", group.says);
                assert_eq!(group.constraint.is_some(), group.says.starts_with(&name));
            }
            tried += 1;
        }
        assert!(tried > 30, "{tried}");
    }
}
