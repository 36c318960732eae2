//! Tells a chain in words, links and Eureka notation, and has a SAT solver confirm its core.

use super::trace::Chain;
use super::trail::{ChainConflict, ChainTrail, TrailEvent};
use crate::Error;
use crate::deadline::Deadline;
use crate::grid::{Cell, Digit};
use crate::model::{Candidate, Item};
use crate::prose::{choice, list};
use crate::sat::{Answer, Lit, standard_engine};
use crate::techniques::{Claim, Link, Step, Technique, naming::noun};
use std::collections::BTreeSet;

/// The items and the clues that a chain relies on.
#[derive(Default)]
struct ChainCore {
    items: BTreeSet<usize>,
    clues: BTreeSet<usize>,
}

impl ChainCore {
    fn add(&mut self, chain: &Chain) {
        for (event, _) in &chain.links {
            match *event {
                TrailEvent::Assumed(_) => {}
                TrailEvent::Single { item, .. } => _ = self.items.insert(item),
                TrailEvent::Clue(clue) => _ = self.clues.insert(clue),
            }
        }
        match chain.conflict {
            ChainConflict::Item(item) => self.items.insert(item),
            ChainConflict::Clue(clue) => self.clues.insert(clue),
        };
        for case in &chain.cases {
            self.add(case);
        }
    }
}

impl ChainTrail<'_> {
    pub fn narrate(&self, chain: &Chain) -> Result<Step, Error> {
        let (cell, digit) = self.named(chain.assumed);
        let mut core = ChainCore::default();
        core.add(chain);
        let symbol = self.board.spell_in(cell, digit);
        if core.clues.is_empty() && !self.is_refuted(chain.assumed, &core.items)? {
            return Err(Error::WrongModel(format!(
                "the chain from {cell} is {symbol} does not hold"
            )));
        }
        let text = format!("{cell} is not {symbol}. {}", self.tell(chain, 0));
        let mut step =
            Step { eliminated: vec![(cell, digit)], ..Step::new(chain.technique(), text) };
        step.links = self.links(chain);
        if core.clues.is_empty() && chain.cases.is_empty() && cell.layer().is_none() {
            step.eureka =
                self.terms(chain).map(|terms| self.board.eureka(&terms, &step.eliminated));
        }
        Ok(self.citing(&core, step))
    }

    /// Removes the other options of an item. The search that found no second solution refuted them.
    pub fn refutation(&self, item: usize, right: usize) -> Step {
        let wrong = Vec::from_iter(self.options(item).filter(|&option| option != right));
        let reason = format!(
            "No chain is short enough to tell, but the solver finds no solution in which {}",
            choice(wrong.iter().map(|&candidate| self.say(candidate)))
        );
        let eliminated = wrong.iter().map(|&candidate| self.named(candidate)).collect();
        let step = self.board.eliminating(Technique::Refutation, reason, eliminated);
        let primary = (0..self.cover.items.len()).filter(|&item| self.cover.is_primary[item]);
        let all = ChainCore { items: primary.collect(), clues: BTreeSet::new() };
        let clues = (0..self.board.clues.rule_names.len()).collect();
        Step { clues, ..self.citing(&all, step) }
    }

    /// Whether the candidate cannot hold together with these items.
    fn is_refuted(&self, assumed: usize, items: &BTreeSet<usize>) -> Result<bool, Error> {
        let options = items.iter().flat_map(|&item| self.options(item));
        let involved = Vec::from_iter(BTreeSet::from_iter(options.chain([assumed])));
        let lit =
            |candidate: usize| Lit::positive(involved.partition_point(|&other| other <= candidate));
        let mut engine = standard_engine(&Deadline::NEVER);
        engine.add_clause(&[lit(assumed)]);
        for &item in items {
            engine.add_clause(&Vec::from_iter(self.options(item).map(lit)));
        }
        for (index, &first) in involved.iter().enumerate() {
            for &second in involved[..index].iter().filter(|&&second| self.clash(first, second)) {
                engine.add_clause(&[!lit(first), !lit(second)]);
            }
        }
        Ok(engine.solve(&[])? == Answer::Unsatisfiable)
    }

    fn clash(&self, first: usize, second: usize) -> bool {
        let [a, b] = [first, second].map(|candidate| self.cover.candidates[candidate]);
        if a.cell == b.cell {
            a.digit != b.digit
        } else {
            a.digit == b.digit && self.board.sees(a.cell, b.cell)
        }
    }

    fn citing(&self, core: &ChainCore, mut step: Step) -> Step {
        for &item in &core.items {
            match self.cover.items[item] {
                Item::Cell(cell) => step.cells.push(self.board.cell(cell)),
                Item::Place { house, digit } => {
                    step.places.push((self.board.houses.name(house), digit))
                }
            }
        }
        core.clues.iter().fold(step, |step, &clue| self.board.citing(self.clues[clue], step))
    }

    fn named(&self, candidate: usize) -> (Cell, Digit) {
        let Candidate { cell, digit } = self.cover.candidates[candidate];
        (self.board.cell(cell), digit)
    }

    fn claim(&self, candidate: usize) -> Claim {
        let Candidate { cell, digit } = self.cover.candidates[candidate];
        self.board.claim([cell], digit)
    }

    fn say(&self, candidate: usize) -> String {
        self.board.say(&self.claim(candidate))
    }

    /// The options of an item but one, as a claim, if they have the same digit.
    fn others(&self, item: usize, but: usize) -> Option<Claim> {
        let others = self.options(item).filter(|&option| option != but);
        let others = others.map(|option| self.cover.candidates[option]);
        let digit = others.clone().next()?.digit;
        let is_one_digit = others.clone().all(|other| other.digit == digit);
        is_one_digit.then(|| self.board.claim(others.map(|other| other.cell), digit))
    }

    /// Those of the chain's trunk, before any case.
    fn links(&self, chain: &Chain) -> Vec<Link> {
        let mut links = Vec::new();
        for &(event, ref removed) in &chain.links {
            let Some(candidate) = event.candidate() else { continue };
            if let TrailEvent::Single { item, .. } = event
                && let Some(from) = self.others(item, candidate)
            {
                links.push(Link { from, to: self.claim(candidate), is_strong: true });
            }
            let weak = |&other| Link {
                from: self.claim(candidate),
                to: self.claim(other),
                is_strong: false,
            };
            links.extend(removed.iter().map(weak));
        }
        links
    }

    /// Each item as a strong link from its false options to its last. The one that fails
    /// ends with the option that was ruled out first.
    fn terms(&self, chain: &Chain) -> Option<Vec<String>> {
        let ChainConflict::Item(uncovered) = chain.conflict else { return None };
        let mut removed = chain.links.iter().flat_map(|(_, removed)| removed);
        let last =
            *removed.find(|&&option| self.cover.options[uncovered].contains(&(option as u32)))?;
        let singles = chain.links.iter().filter_map(|(event, _)| match *event {
            TrailEvent::Single { candidate, item } => Some((candidate, item)),
            _ => None,
        });
        let term = |(candidate, item): (usize, usize)| {
            let (cell, digit) = self.named(candidate);
            let digit = self.board.spell(digit);
            if let Item::Cell(_) = self.cover.items[item] {
                let others = self.options(item).filter(|&option| option != candidate);
                let others = Vec::from_iter(
                    others.map(|option| self.board.spell(self.cover.candidates[option].digit)),
                );
                return (!others.is_empty())
                    .then(|| format!("({}={digit}){cell}", others.join("|")));
            }
            Some(format!("{} = ({digit}){cell}", self.board.term(&self.others(item, candidate)?)))
        };
        singles.chain([(last, uncovered)]).map(term).collect()
    }

    fn tell(&self, chain: &Chain, depth: usize) -> String {
        let mut parts = Vec::from_iter(
            chain.links.iter().filter_map(|(event, removed)| self.tell_link(*event, removed)),
        );
        let and = if parts.is_empty() { "" } else { "and " };
        parts.push(format!("{and}{}", self.tell_ending(chain)));
        let mut text = format!("If {}, then {}", self.say(chain.assumed), parts.join(", "));
        for case in &chain.cases {
            text += &format!("\n{}- {}", "  ".repeat(depth), self.tell(case, depth + 1));
        }
        text
    }

    fn tell_link(&self, event: TrailEvent, removed: &[usize]) -> Option<String> {
        Some(match event {
            TrailEvent::Assumed(_) => return None,
            TrailEvent::Single { candidate, item } => match self.cover.items[item] {
                Item::Cell(cell) => {
                    format!("{} (last {})", self.say(candidate), noun(self.board.cell(cell)))
                }
                Item::Place { house, .. } => {
                    format!(
                        "{} (last place in {})",
                        self.say(candidate),
                        self.board.house_name(house)
                    )
                }
            },
            TrailEvent::Clue(clue) => {
                let removed =
                    Vec::from_iter(removed.iter().map(|&candidate| self.named(candidate)));
                let of_cells = removed.chunk_by(|(a, _), (b, _)| a == b).map(|part| {
                    let (cell, _) = part[0];
                    let digits =
                        choice(part.iter().map(|&(_, digit)| self.board.spell_in(cell, digit)));
                    format!("{cell} is not {digits}")
                });
                format!("{} ({})", list(of_cells), self.clues[clue].name)
            }
        })
    }

    fn tell_ending(&self, chain: &Chain) -> String {
        let item = match chain.conflict {
            ChainConflict::Clue(clue) => return format!("{} cannot hold.", self.clues[clue].name),
            ChainConflict::Item(item) => self.cover.items[item],
        };
        let board = self.board;
        let cases = chain.cases.iter().map(|case| self.named(case.assumed));
        match item {
            Item::Cell(cell) if chain.cases.is_empty() => {
                let cell = board.cell(cell);
                format!("{cell} has no {} left.", noun(cell))
            }
            Item::Cell(cell) => {
                let digits = choice(cases.map(|(cell, digit)| board.spell_in(cell, digit)));
                format!("{} is {digits}. Each fails:", board.cell(cell))
            }
            Item::Place { house, digit } => {
                let house = board.house_name(house);
                let digit = board.spell(digit);
                if chain.cases.is_empty() {
                    return format!("{house} has no place for {digit}.");
                }
                let cells = choice(cases.map(|(cell, _)| cell));
                format!("{house} has its {digit} in {cells}. Each fails:")
            }
        }
    }
}
