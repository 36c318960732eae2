//! Whether a formula allows a grid that is no solution.

use super::facts::{Bound, Facts};
use super::view::View;
use super::{Certainty, Checked, Weakness};
use crate::Error;
use crate::deadline::Deadline;
use crate::puzzle::Digit;
use crate::sat::{Answer, Batsat, ClauseSink, Engine, Lit, Model};

/// The work that each open question gets in the first round: about two milliseconds. Each round
/// gives more, so a hard question never keeps an easy one waiting.
const FIRST_WORK: u64 = 20_000;
/// The models that are held to a puzzle's variant rules, if it has more than this.
const SAMPLES: usize = 200;

struct Inquiry<'a> {
    view: &'a View<'a>,
    engine: Batsat,
    variables: usize,
}

pub(super) fn check(view: &View, facts: Facts, deadline: &Deadline) -> Checked<Weakness> {
    let mut inquiry = Inquiry { view, engine: Batsat::new(deadline), variables: view.variables() };
    for clause in view.clauses.clauses().chain(view.ties.clauses()) {
        inquiry.engine.add_clause(clause);
    }
    if let Some(weakness) = inquiry.against_houses(facts, deadline)? {
        return Ok(Err(weakness));
    } else if let Some(weakness) = inquiry.against_clues()? {
        return Ok(Err(weakness));
    } else if view.puzzle.rules().variants().is_empty() {
        return Ok(Ok(Certainty::Proved));
    }
    inquiry.against_rules()
}

impl Inquiry<'_> {
    /// A new variable that, if it is assumed, makes the clauses hold.
    fn switch(&mut self, clauses: impl IntoIterator<Item = Vec<Lit>>) -> Lit {
        self.variables += 1;
        let switch = Lit::positive(self.variables);
        for mut clause in clauses {
            clause.push(!switch);
            self.engine.add_clause(&clause);
        }
        switch
    }

    /// Asks for a model that breaks each fact of Sudoku that is not yet known to hold.
    fn against_houses(
        &mut self,
        mut facts: Facts,
        deadline: &Deadline,
    ) -> Result<Option<Weakness>, Error> {
        facts.count(&mut self.engine);
        let mut questions = Vec::new();
        for fact @ (group, bound) in facts.needed().into_iter().filter(|&fact| !facts.holds(fact)) {
            let lits = &facts.groups[group];
            let without = |left_out: usize| [&lits[..left_out], &lits[left_out + 1..]].concat();
            questions.push((
                fact,
                match bound {
                    Bound::AtLeastOne => self.switch(lits.iter().map(|&lit| vec![!lit])),
                    // Two are true if, whichever is left out, one of the rest is.
                    Bound::AtMostOne => self.switch((0..lits.len()).map(without)),
                },
            ));
        }
        let mut work = FIRST_WORK;
        while !questions.is_empty() {
            for &(fact, switch) in &questions {
                self.engine.limit_work(work);
                match self.engine.solve(&[switch])? {
                    Answer::Satisfiable(model) => {
                        return Ok(Some(self.breach(&facts, fact.0, &model)));
                    }
                    Answer::Unsatisfiable => facts.add(fact, &mut self.engine),
                    Answer::Unknown if deadline.has_passed() => return Err(Error::timed_out()),
                    Answer::Unknown => {}
                }
            }
            facts.count(&mut self.engine);
            questions.retain(|&(fact, _)| !facts.holds(fact));
            work = work.saturating_mul(3);
        }
        Ok(None)
    }

    /// What a model gets wrong in a group.
    fn breach(&self, facts: &Facts, group: usize, model: &Model) -> Weakness {
        let (shape, houses) = (self.view.puzzle.shape(), self.view.puzzle.rules().houses());
        let mut grid = self.view.grid_of(|lit| model.satisfies(lit));
        let trues = facts.groups[group].iter().filter(|&&lit| model.satisfies(lit));
        let trues: Vec<(usize, Digit)> = trues
            .filter_map(|&lit| self.view.meaning(lit))
            .filter_map(|(cell, digits)| Some((cell, digits.only()?)))
            .collect();
        let fault = match (group.checked_sub(shape.cell_count()), &trues[..]) {
            (None, [(_, first), (_, second), ..]) => {
                format!("{} holds both {first} and {second}", shape.cell(group))
            }
            (Some(index), &[(first, digit), (second, _), ..]) => {
                (grid.digits_mut()[first], grid.digits_mut()[second]) = (digit, digit);
                let (house, first, second) =
                    (houses.name(index / shape.side()), shape.cell(first), shape.cell(second));
                format!("{house} has two {digit}s, at {first} and {second}")
            }
            _ => format!("{} has no digit", shape.cell(group)),
        };
        Weakness { grid, fault }
    }

    /// Asks for a model with a digit that the givens or the pencilmarks rule out.
    fn against_clues(&mut self) -> Result<Option<Weakness>, Error> {
        let (candidates, cells) = (self.view.puzzle.candidates(), &self.view.cells);
        let wrong_in = |cell: usize| {
            let allowed = candidates[cell];
            cells
                .of_cell(cell)
                .filter(move |&(digit, _)| !allowed.contains(digit))
                .map(|(_, lit)| lit)
        };
        let switch = self.switch([(0..candidates.len()).flat_map(wrong_in).collect()]);
        Ok(self.model(&[switch], u64::MAX)?.and_then(|model| self.judge(&model)))
    }

    /// Holds one model after another to the plain check of the variant rules.
    fn against_rules(&mut self) -> Checked<Weakness> {
        let mut rng = fastrand::Rng::with_seed(0);
        for _ in 0..SAMPLES {
            // A few digits at random keep the samples from being all alike.
            let nudges =
                [0; 3].map(|_| Lit::positive(rng.u32(1..=self.view.cells.count() as u32) as usize));
            let model = match self.model(&nudges, FIRST_WORK) {
                Ok(Some(model)) => Some(model),
                _ => self.model(&[], u64::MAX)?,
            };
            let Some(model) = model else { return Ok(Ok(Certainty::Proved)) };
            if let Some(weakness) = self.judge(&model) {
                return Ok(Err(weakness));
            }
            let grid = self.view.grid_of(|lit| model.satisfies(lit));
            self.engine.add_clause(&self.view.cells.excluding(&grid).unwrap_or_default());
        }
        Ok(Ok(Certainty::Sampled(SAMPLES)))
    }

    fn model(&mut self, assumptions: &[Lit], work: u64) -> Result<Option<Model>, Error> {
        self.engine.limit_work(work);
        match self.engine.solve(assumptions)? {
            Answer::Satisfiable(model) => Ok(Some(model)),
            Answer::Unsatisfiable => Ok(None),
            Answer::Unknown => Err(Error::timed_out()),
        }
    }

    fn judge(&self, model: &Model) -> Option<Weakness> {
        let grid = self.view.grid_of(|lit| model.satisfies(lit));
        let fault = self.view.puzzle.check(&grid).err()?.to_string();
        Some(Weakness { grid, fault })
    }
}
