//! What a logic program says of one puzzle, and which of its predicates holds the givens.

use super::givens::{Predicate, Triple};
use super::size::{self, StatedSize};
use super::statements::{Atom, Statement};
use crate::format::read::Found;
use crate::format::{ParseError, Record};
use crate::grid::{MAX_SIDE, Shape};
use crate::prose::{excerpt, list, thousands};
use crate::puzzle::{Puzzle, Syntax};
use std::collections::{BTreeMap, BTreeSet};

/// Facts under these names are givens, however few they are.
const USUAL_NAMES: [&str; 6] = ["initial", "init", "given", "clue", "hint", "sudoku"];
/// So many make a puzzle under any name, whatever else the text holds.
const MANY_FACTS: usize = 16;
/// The cells of the largest grid, and a table or two beside them.
const MAX_FACTS: usize = 4 * MAX_SIDE * MAX_SIDE;
const MAX_NAMES: usize = 1024;

#[derive(Default)]
pub struct LogicProgram {
    predicates: BTreeMap<String, Predicate>,
    fact_count: usize,
    pub sizes: Vec<StatedSize>,
    interval_ends: BTreeSet<usize>,
}

impl LogicProgram {
    pub fn has_facts(&self) -> bool {
        self.fact_count > 0
    }

    /// Tells whether the statement is a fact of three numbers.
    pub fn add(&mut self, statement: Statement) -> Result<bool, ParseError> {
        let whole = Atom::whole(&statement.text);
        if let Some(atom) = &whole
            && let Some(triple) = Triple::of_arguments(atom.arguments)
        {
            self.fact_count += 1;
            if self.fact_count > MAX_FACTS {
                let limit = thousands(MAX_FACTS as u64);
                return Err(
                    statement.error(format!("the puzzle is over the limit of {limit} facts"))
                );
            }
            self.predicates.entry(atom.name.into()).or_default().facts.push((triple, statement));
            return Ok(true);
        }
        self.interval_ends.extend(size::end_of_interval(&statement));
        let is_fact = whole.is_some() && statement.has_full_stop;
        for (_, atom) in Atom::all_in(&statement.text) {
            let has_variables = atom.arguments.contains(|c: char| c.is_uppercase() || c == '_');
            let has_number = atom.arguments.contains(|c: char| c.is_ascii_digit());
            let may_give_a_cell = has_number && (is_fact || !has_variables);
            let has_room = self.predicates.len() < MAX_NAMES;
            if may_give_a_cell && (has_room || self.predicates.contains_key(atom.name)) {
                let predicate = self.predicates.entry(atom.name.into()).or_default();
                predicate.unreadable.get_or_insert_with(|| statement.clone());
            }
        }
        Ok(false)
    }

    /// The puzzle, if some facts are meant as one. Where the text has no other, a few will do.
    pub fn read(&self, wanted: Option<Shape>, is_only_hope: bool) -> Option<Found> {
        let is_usual = |name: &str| USUAL_NAMES.contains(&name);
        let mut all = Vec::from_iter(self.predicates.iter().map(|(name, it)| (name.as_str(), it)));
        // A few atoms with no full stop are rather calls in some other language.
        all.retain(|(_, it)| {
            it.facts.len() >= MANY_FACTS || it.facts.iter().any(|(_, fact)| fact.has_full_stop)
        });
        let is_meant = |&(name, it): &(&str, &Predicate)| {
            is_only_hope || is_usual(name) || it.facts.len() >= MANY_FACTS && it.could_be_givens()
        };
        if !all.iter().any(is_meant) {
            return None;
        }
        let (likely, tables): (Vec<_>, Vec<_>) =
            all.iter().partition(|(_, it)| all.len() == 1 || it.could_be_givens());
        let &[&(name, givens)] = &likely[..] else { return Some(Err(several_names(&all))) };
        let passed_over = tables.iter().map(|(table, _)| {
            format!("the givens are read from {name}, and the facts of {table} are passed over")
        });
        Some(self.record(givens, wanted).map(|mut record| {
            record.warnings.extend(passed_over);
            record
        }))
    }

    /// The empty grid of the size that is stated.
    pub fn read_blank(&self, wanted: Option<Shape>) -> Option<Found> {
        self.sizes
            .iter()
            .any(|it| it.name == "size")
            .then(|| self.record(&Predicate::default(), wanted))
    }

    /// What to say if the text turns out to have no puzzle.
    pub fn near_miss(&self) -> Option<ParseError> {
        let mut usual = USUAL_NAMES.iter().filter_map(|&name| self.predicates.get(name));
        usual
            .find_map(|it| it.unreadable.as_ref().or(it.facts.first().map(|(_, fact)| fact)))
            .map(no_fact)
    }

    fn record(&self, givens: &Predicate, wanted: Option<Shape>) -> Found {
        if let Some(statement) = &givens.unreadable {
            return Err(no_fact(statement));
        }
        let first_fact = givens.facts.first().map(|(_, fact)| fact.line);
        let line = self.sizes.iter().map(|it| it.line).chain(first_fact).min().unwrap_or(1);
        let highest = givens.highest();
        let largest = highest.into_iter().max().unwrap_or(0);
        let stated = size::stated(&self.sizes, largest)?
            .or(wanted.map(Shape::side))
            .or(size::of_intervals(self.interval_ends.iter().copied(), largest));
        let side = stated.unwrap_or_else(|| size::likeliest(highest));
        let shape = Shape::for_side(side).map_err(|error| ParseError::on(line, error))?;
        let mut record = Record::new(Puzzle::new(givens.grid(shape)?), line, Syntax::Facts);
        if stated.is_none() && (side < Shape::CLASSIC.side() || side > largest) {
            record.warnings.push(format!("nothing states the size, so it was read as {shape}"));
        }
        if givens.counts_from_zero() {
            record.warnings.push("a row or a column is 0, so all were counted from 0".into());
        }
        Ok(record)
    }
}

fn no_fact(statement: &Statement) -> ParseError {
    let found = excerpt(statement.text.trim_end());
    statement.error(format!("found {found}, expected a fact such as initial(1,4,7)."))
}

fn several_names(predicates: &[(&str, &Predicate)]) -> ParseError {
    const MAX_NAMED: usize = 4;
    let mut firsts = Vec::from_iter(predicates.iter().map(|(name, it)| (it.facts[0].1.line, name)));
    firsts.sort_unstable();
    let places = firsts.iter().map(|(line, name)| format!("{} from line {line}", excerpt(name)));
    let names = list(places.take(MAX_NAMED));
    ParseError::on(
        firsts[0].0,
        format!("there are facts of {names}; expected givens under one name"),
    )
}
