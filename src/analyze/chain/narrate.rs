//! Tells a chain in words, links and Eureka notation, and has a SAT solver confirm its core.

use super::trace::Chain;
use super::trail::{Conflict, Event, Need, Trail};
use crate::Error;
use crate::deadline::Deadline;
use crate::logic::{Claim, Link, Step, Technique};
use crate::prose::{choice, list};
use crate::puzzle::{Cell, Digit};
use crate::sat::{Answer, Lit, standard_engine};
use std::collections::BTreeSet;

/// The needs and the clues that a chain relies on.
#[derive(Default)]
struct Core {
    needs: BTreeSet<usize>,
    clues: BTreeSet<usize>,
}

impl Core {
    fn add(&mut self, chain: &Chain) {
        for (event, _) in &chain.links {
            match *event {
                Event::Assumed(_) => {}
                Event::Single { need, .. } => _ = self.needs.insert(need),
                Event::Clue(clue) => _ = self.clues.insert(clue),
            }
        }
        match chain.conflict {
            Conflict::Need(need) => self.needs.insert(need),
            Conflict::Clue(clue) => self.clues.insert(clue),
        };
        for case in &chain.cases {
            self.add(case);
        }
    }
}

impl Trail<'_> {
    pub fn narrate(&self, chain: &Chain) -> Result<Step, Error> {
        let (mut core, (cell, digit)) = (Core::default(), self.named(chain.assumed));
        core.add(chain);
        if core.clues.is_empty() && !self.is_refuted(chain.assumed, &core.needs)? {
            return Err(Error::WrongModel(format!(
                "the chain from {cell} is {digit} does not hold"
            )));
        }
        let text = format!("{cell} is not {digit}. {}", self.tell(chain, 0));
        let mut step =
            Step { eliminated: vec![(cell, digit)], ..Step::new(chain.technique(), text) };
        step.links = self.links(chain);
        if core.clues.is_empty() && chain.cases.is_empty() {
            step.eureka =
                self.terms(chain).map(|terms| self.board.eureka(&terms, &step.eliminated));
        }
        Ok(self.citing(&core, step))
    }

    /// Removes the other options of a need. The search that found no second solution refuted them.
    pub fn refutation(&self, need: usize, right: usize) -> Step {
        let wrong =
            Vec::from_iter(self.options[need].iter().copied().filter(|&option| option != right));
        let reason = format!(
            "No chain is short enough to tell, but the solver finds no solution in which {}",
            choice(wrong.iter().map(|&candidate| self.claim(candidate)))
        );
        let eliminated = wrong.iter().map(|&candidate| self.named(candidate)).collect();
        let step = Step::eliminating(Technique::Refutation, reason, eliminated);
        let all = Core { needs: (0..self.needs.len()).collect(), clues: BTreeSet::new() };
        let clues = (0..self.board.clues.rule_names.len()).collect();
        Step { clues, ..self.citing(&all, step) }
    }

    /// Whether the candidate cannot hold together with these needs.
    fn is_refuted(&self, assumed: usize, needs: &BTreeSet<usize>) -> Result<bool, Error> {
        let options = needs.iter().flat_map(|&need| &self.options[need]).copied();
        let involved = Vec::from_iter(BTreeSet::from_iter(options.chain([assumed])));
        let lit =
            |candidate: &usize| Lit::positive(involved.partition_point(|other| other <= candidate));
        let mut engine = standard_engine(&Deadline::NEVER);
        engine.add_clause(&[lit(&assumed)]);
        for &need in needs {
            engine.add_clause(&Vec::from_iter(self.options[need].iter().map(lit)));
        }
        for (index, first) in involved.iter().enumerate() {
            for second in involved[..index].iter().filter(|&&second| self.clash(*first, second)) {
                engine.add_clause(&[!lit(first), !lit(second)]);
            }
        }
        Ok(engine.solve(&[])? == Answer::Unsatisfiable)
    }

    fn clash(&self, first: usize, second: usize) -> bool {
        let ((a, x), (b, y)) = (self.candidates[first], self.candidates[second]);
        if a == b { x != y } else { x == y && self.board.sees(a, b) }
    }

    fn citing(&self, core: &Core, mut step: Step) -> Step {
        for &need in &core.needs {
            match self.needs[need] {
                Need::Cell(cell) => step.cells.push(self.board.cell(cell)),
                Need::Place(house, digit) => {
                    step.places.push((self.board.houses.name(house), digit))
                }
            }
        }
        core.clues.iter().fold(step, |step, &clue| self.board.citing(self.clues[clue], step))
    }

    fn named(&self, candidate: usize) -> (Cell, Digit) {
        let (cell, digit) = self.candidates[candidate];
        (self.board.cell(cell), digit)
    }

    fn claim(&self, candidate: usize) -> Claim {
        let (cell, digit) = self.candidates[candidate];
        self.board.claim([cell], digit)
    }

    /// The options of a need but one, as a claim, if they have the same digit.
    fn others(&self, need: usize, but: usize) -> Option<Claim> {
        let others = self.options[need].iter().filter(|&&option| option != but);
        let others = others.map(|&option| self.candidates[option]);
        let (_, digit) = others.clone().next()?;
        let is_one_digit = others.clone().all(|(_, other)| other == digit);
        is_one_digit.then(|| self.board.claim(others.map(|(cell, _)| cell), digit))
    }

    /// Those of the chain's trunk, before any case.
    fn links(&self, chain: &Chain) -> Vec<Link> {
        let mut links = Vec::new();
        for &(event, ref removed) in &chain.links {
            let Some(candidate) = event.candidate() else { continue };
            if let Event::Single { need, .. } = event
                && let Some(from) = self.others(need, candidate)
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

    /// Each need as a strong link from its false options to its last. The one that cannot be met
    /// ends with the option that was ruled out first.
    fn terms(&self, chain: &Chain) -> Option<Vec<String>> {
        let Conflict::Need(unmet) = chain.conflict else { return None };
        let mut removed = chain.links.iter().flat_map(|(_, removed)| removed);
        let last = *removed.find(|option| self.options[unmet].contains(option))?;
        let singles = chain.links.iter().filter_map(|(event, _)| match *event {
            Event::Single { candidate, need } => Some((candidate, need)),
            _ => None,
        });
        let term = |(candidate, need): (usize, usize)| {
            let (cell, digit) = self.named(candidate);
            if let Need::Cell(_) = self.needs[need] {
                let others = self.options[need].iter().filter(|&&option| option != candidate);
                let others = Vec::from_iter(others.map(|&option| self.named(option).1.to_string()));
                return (!others.is_empty())
                    .then(|| format!("({}={digit}){cell}", others.join("|")));
            }
            Some(format!("{} = ({digit}){cell}", self.board.term(&self.others(need, candidate)?)))
        };
        singles.chain([(last, unmet)]).map(term).collect()
    }

    fn tell(&self, chain: &Chain, depth: usize) -> String {
        let mut parts = Vec::from_iter(
            chain.links.iter().filter_map(|(event, removed)| self.tell_link(*event, removed)),
        );
        let and = if parts.is_empty() { "" } else { "and " };
        parts.push(format!("{and}{}", self.tell_ending(chain)));
        let mut text = format!("If {}, then {}", self.claim(chain.assumed), parts.join(", "));
        for case in &chain.cases {
            text += &format!("\n{}- {}", "  ".repeat(depth), self.tell(case, depth + 1));
        }
        text
    }

    fn tell_link(&self, event: Event, removed: &[usize]) -> Option<String> {
        Some(match event {
            Event::Assumed(_) => return None,
            Event::Single { candidate, need } => match self.needs[need] {
                Need::Cell(_) => format!("{} (last digit)", self.claim(candidate)),
                Need::Place(house, _) => {
                    format!(
                        "{} (last place in {})",
                        self.claim(candidate),
                        self.board.house_name(house)
                    )
                }
            },
            Event::Clue(clue) => {
                let removed =
                    Vec::from_iter(removed.iter().map(|&candidate| self.named(candidate)));
                let of_cells = removed.chunk_by(|a, b| a.0 == b.0).map(|part| {
                    format!("{} is not {}", part[0].0, choice(part.iter().map(|(_, digit)| digit)))
                });
                format!("{} ({})", list(of_cells), self.clues[clue].name)
            }
        })
    }

    fn tell_ending(&self, chain: &Chain) -> String {
        let need = match chain.conflict {
            Conflict::Clue(clue) => return format!("{} cannot hold.", self.clues[clue].name),
            Conflict::Need(need) => self.needs[need],
        };
        let (board, cases) = (self.board, chain.cases.iter().map(|case| self.named(case.assumed)));
        match (need, chain.cases.is_empty()) {
            (Need::Cell(cell), true) => format!("{} has no digit left.", board.cell(cell)),
            (Need::Place(house, digit), true) => {
                format!("{} has no place for {digit}.", board.house_name(house))
            }
            (Need::Cell(cell), false) => {
                format!(
                    "{} is {}. Each fails:",
                    board.cell(cell),
                    choice(cases.map(|(_, digit)| digit))
                )
            }
            (Need::Place(house, digit), false) => {
                let cells = choice(cases.map(|(cell, _)| cell));
                format!("{} has its {digit} in {cells}. Each fails:", board.house_name(house))
            }
        }
    }
}
