//! Has a SAT solver confirm a chain's core, and tells the chain in words.

use super::chain::{Chain, ChainFinder, Need};
use crate::Error;
use crate::deadline::Deadline;
use crate::logic::{Step, Technique};
use crate::prose::{choice, count};
use crate::sat::{Answer, Lit, standard_engine};
use std::collections::BTreeSet;

impl ChainFinder<'_> {
    pub(super) fn narrate(&self, chain: &Chain) -> Result<Step, Error> {
        let mut core = BTreeSet::new();
        collect_core(chain, &mut core);
        if self.solve_under(chain.assumed, &core, &Deadline::NEVER)?.is_none() {
            return Err(Error::WrongModel(format!(
                "the chain from {} does not hold",
                self.claim(chain.assumed)
            )));
        }
        Ok(self.step(chain.technique(), chain.assumed, &core, self.tell(chain, 1)))
    }

    /// The last resort, in large grids: the solver's own core, which comes with no order to tell it in.
    pub(super) fn refute_by_solver(
        &self,
        candidate: usize,
        deadline: &Deadline,
    ) -> Result<Step, Error> {
        let all = (0..self.needs.len()).collect();
        let blamed = self.solve_under(candidate, &all, deadline)?.ok_or_else(Error::timed_out)?;
        let core =
            if self.solve_under(candidate, &blamed, deadline)?.is_some() { blamed } else { all };
        let text = format!(
            "If {}, the SAT solver finds no way to meet {} of cells and houses together; no short chain shows it.",
            self.claim(candidate),
            count(core.len(), "need")
        );
        Ok(self.step(Technique::Refutation, candidate, &core, text))
    }

    /// If the candidate cannot hold together with these needs, the needs that the solver blames.
    fn solve_under(
        &self,
        candidate: usize,
        needs: &BTreeSet<usize>,
        deadline: &Deadline,
    ) -> Result<Option<BTreeSet<usize>>, Error> {
        let lit = |candidate: usize| Lit::positive(candidate + 1);
        let switch = |need: usize| Lit::positive(self.candidates.len() + need + 1);
        let mut engine = standard_engine(deadline);
        engine.add_clause(&[lit(candidate)]);
        for (need, options) in self.options.iter().enumerate() {
            if needs.contains(&need) {
                engine.add_clause(&Vec::from_iter(
                    options.iter().map(|&option| lit(option)).chain([!switch(need)]),
                ));
            }
            for (index, &first) in options.iter().enumerate() {
                for &second in &options[..index] {
                    engine.add_clause(&[!lit(first), !lit(second)]);
                }
            }
        }
        let switches: Vec<Lit> = needs.iter().map(|&need| switch(need)).collect();
        if engine.solve(&switches)? != Answer::Unsatisfiable {
            return Ok(None);
        }
        let blamed = engine.core(&switches).into_iter();
        Ok(Some(blamed.map(|lit| lit.variable() - switch(0).variable()).collect()))
    }

    fn step(
        &self,
        technique: Technique,
        candidate: usize,
        core: &BTreeSet<usize>,
        reasoning: String,
    ) -> Step {
        let (cell, digit) =
            (self.board.cell(self.candidates[candidate].0), self.candidates[candidate].1);
        let mut step = Step::new(technique, format!("{cell} is not {digit}. {reasoning}"));
        step.eliminated.push((cell, digit));
        for &need in core {
            match self.needs[need] {
                Need::Cell(cell) => step.cells.push(self.board.cell(cell)),
                Need::Place(house, digit) => {
                    step.places.push((self.board.houses.name(house), digit))
                }
            }
        }
        step
    }

    fn claim(&self, candidate: usize) -> String {
        let (cell, digit) = self.candidates[candidate];
        format!("{} is {digit}", self.board.cell(cell))
    }

    fn tell(&self, chain: &Chain, depth: usize) -> String {
        let mut text = format!("If {}, then ", self.claim(chain.assumed));
        for &(candidate, need) in &chain.links {
            text += &match self.needs[need] {
                Need::Cell(_) => format!("{} (last digit), ", self.claim(candidate)),
                Need::Place(house, _) => format!(
                    "{} (last place in {}), ",
                    self.claim(candidate),
                    self.board.houses.name(house)
                ),
            };
        }
        text += if chain.links.is_empty() { "" } else { "and " };
        let cases = chain.cases.iter().map(|case| self.candidates[case.assumed]);
        text += &match (self.needs[chain.unmet], chain.cases.is_empty()) {
            (Need::Cell(cell), true) => format!("{} has no digit left.", self.board.cell(cell)),
            (Need::Place(house, digit), true) => {
                format!("{} has no place for {digit}.", self.board.houses.name(house))
            }
            (Need::Cell(cell), false) => format!(
                "{} is {}. Each fails:",
                self.board.cell(cell),
                choice(cases.map(|(_, digit)| digit))
            ),
            (Need::Place(house, digit), false) => {
                let cells = choice(cases.map(|(cell, _)| self.board.cell(cell)));
                format!("{} has its {digit} in {cells}. Each fails:", self.board.houses.name(house))
            }
        };
        for case in &chain.cases {
            text += &format!("\n{}- {}", "  ".repeat(depth - 1), self.tell(case, depth + 1));
        }
        text
    }
}

fn collect_core(chain: &Chain, core: &mut BTreeSet<usize>) {
    core.extend(chain.links.iter().map(|&(_, need)| need).chain([chain.unmet]));
    for case in &chain.cases {
        collect_core(case, core);
    }
}
