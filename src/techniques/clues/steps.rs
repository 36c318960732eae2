//! What one clue allows: the combinations of a cage, the bounds of a thermometer, and the rest.

use super::fillings::{Fillings, total_of};
use super::filter::{Filter, count};
use super::{CompiledClue, DigitWord};
use crate::grid::{Bits, Cell, Digit};
use crate::model::{Linear, Variable};
use crate::prose::{choice, list};
use crate::techniques::{Board, Flow, FoundSteps, Step, Technique, step::capitalised};
use std::cmp::Reverse;

/// More combinations than this are counted, and not listed.
const MAX_COMBINATIONS_LISTED: usize = 8;

impl CompiledClue {
    fn technique(&self) -> Technique {
        match &self.filter {
            Filter::Distinct(..) => Technique::Combinations,
            Filter::Sum(_) if self.cells.len() == 2 && !self.is_cage() => Technique::Clue,
            Filter::Sum(sum) if sum.groups.len() == 1 => Technique::Combinations,
            Filter::Sum(_) => Technique::Bounds,
            filter if filter.is_ordering() => Technique::Bounds,
            _ => Technique::Clue,
        }
    }

    fn is_cage(&self) -> bool {
        self.sum.as_ref().is_some_and(|sum| sum.is_distinct)
    }

    /// The sets that its cells can hold, if they all differ.
    fn combinations(&self, domains: &[DigitWord]) -> Option<Vec<DigitWord>> {
        let sets = |cells| Vec::from_iter(Fillings::new(cells, domains).sets()).into_iter();
        match &self.filter {
            Filter::Distinct(cells, None) => Some(sets(cells).collect()),
            Filter::Distinct(cells, Some(listed)) => {
                Some(sets(cells).filter(|set| listed.contains(set)).collect())
            }
            Filter::Sum(sum) => match &sum.groups[..] {
                [group] if group.cells.len() > 1 => {
                    let sets = sets(&group.cells);
                    Some(sets.filter(|&set| group.weight * total_of(set) == sum.total).collect())
                }
                _ => None,
            },
            _ => None,
        }
    }
}

impl Board<'_> {
    /// Those that leave the smallest share of their candidates come first, as they catch the eye.
    pub(in crate::techniques) fn clue_steps(
        &mut self,
        technique: Technique,
        found: &mut FoundSteps,
    ) -> Flow {
        let mut useful = Vec::new();
        for (index, clue) in self.clues.own.iter().enumerate() {
            let domains = clue.cells.iter().map(|&cell| self.domain(cell));
            if domains.eq(self.clues.settled[index].iter().copied())
                || clue.technique() != technique
            {
                continue;
            }
            match self.narrowed(clue) {
                Some(domains) => useful.push((clue, domains)),
                None => self.clues.settled[index] = self.domains(clue),
            }
        }
        useful.sort_by_cached_key(|(clue, left)| {
            Reverse(100 * count(&self.domains(clue)) / count(left))
        });
        useful.iter().try_for_each(|(clue, left)| found.add(self.clue_step(technique, clue, left)))
    }

    /// What the clue leaves of its cells' candidates, if that is less than all and there is time.
    pub(super) fn narrowed(&self, clue: &CompiledClue) -> Option<Vec<DigitWord>> {
        self.clues.deadline.check().ok()?;
        let mut domains = self.domains(clue);
        let before = count(&domains);
        (clue.narrow(&mut domains) && count(&domains) < before).then_some(domains)
    }

    pub(super) fn clue_step(
        &self,
        technique: Technique,
        clue: &CompiledClue,
        left: &[DigitWord],
    ) -> Step {
        let subject = match &clue.derivation {
            Some(derivation) => format!("{derivation}. That"),
            None => capitalised(&clue.name),
        };
        let own_sum = clue.sum.as_ref().filter(|_| clue.derivation.is_none());
        let sets = clue.combinations(left).filter(|sets| sets.len() <= MAX_COMBINATIONS_LISTED);
        let is_settled = count(left) as usize == left.len();
        let joined = |set: DigitWord, separator| {
            Vec::from_iter(self.spell_word(self.cell(clue.cells[0]), set)).join(separator)
        };
        let reason = match (sets, own_sum) {
            (Some(sets), Some(sum)) if sum.is_distinct && !is_settled => {
                let sets = choice(sets.iter().map(|&set| joined(set, "+")));
                format!(
                    "{subject} can make {} only as {sets}, so it {}",
                    self.face_total(sum),
                    self.leaves(clue, left)
                )
            }
            (Some(sets), _) if !is_settled => {
                let sets = choice(sets.iter().map(|&set| format!("{{{}}}", joined(set, ","))));
                format!("{subject} can hold only {sets}, so it {}", self.leaves(clue, left))
            }
            (_, Some(sum)) => {
                format!("{subject} needs {}, which {}", self.equation(sum), self.leaves(clue, left))
            }
            (_, None) => format!("{subject} {}", self.leaves(clue, left)),
        };
        self.citing(clue, self.eliminating(technique, reason, self.removed(clue, left)))
    }

    /// `leaves only 1 to 7 in r1c1 and 2 or 4 in r1c2`, for the cells that lose candidates.
    pub(super) fn leaves(&self, clue: &CompiledClue, left: &[DigitWord]) -> String {
        let mut alike: Vec<(DigitWord, Vec<Cell>)> = Vec::new();
        for (&cell, &digits) in clue.cells.iter().zip(left) {
            let layer = self.cell(cell).layer();
            match alike
                .iter_mut()
                .find(|(other, cells)| *other == digits && cells[0].layer() == layer)
            {
                _ if digits == self.domain(cell) => {}
                Some((_, cells)) => cells.push(self.cell(cell)),
                None => alike.push((digits, vec![self.cell(cell)])),
            }
        }
        let parts = alike
            .iter()
            .map(|(digits, cells)| format!("{} in {}", self.range(cells[0], *digits), list(cells)));
        format!("leaves only {}", Vec::from_iter(parts).join("; "))
    }

    pub(super) fn removed(&self, clue: &CompiledClue, left: &[DigitWord]) -> Vec<(Cell, Digit)> {
        let cells = clue.cells.iter().zip(left);
        cells.flat_map(|(&cell, digits)| self.among([cell], !digits.widen())).collect()
    }

    /// The step, as one that relies on the clue and on the candidates of its cells.
    pub fn citing(&self, clue: &CompiledClue, mut step: Step) -> Step {
        let open = clue.cells.iter().filter(|&&cell| !self.candidates[cell].is_empty());
        step.cells.extend(open.map(|&cell| self.cell(cell)));
        step.cells.sort_unstable();
        step.cells.dedup();
        step.clues.extend(&clue.rules);
        step.clues.sort_unstable();
        step.clues.dedup();
        step
    }

    /// What the face values add up to. The model states the sum in digits, which count from 1.
    fn face_total(&self, sum: &Linear) -> i64 {
        let offset = |cell: Variable| self.digits_of(self.cell(cell.index())).offset();
        sum.total + sum.terms.iter().map(|&(cell, weight)| weight * offset(cell)).sum::<i64>()
    }

    /// `r1c1 + r1c2 = r2c1 + 3`, at face value and with no minus sign.
    pub(super) fn equation(&self, sum: &Linear) -> String {
        let total = self.face_total(sum);
        let [left, right] = [1, -1].map(|sign| {
            let terms = sum.terms.iter().filter(|&&(_, weight)| sign * weight > 0);
            let terms = terms.map(|&(cell, weight)| match weight.abs() {
                1 => self.cell(cell.index()).to_string(),
                weight => format!("{weight} x {}", self.cell(cell.index())),
            });
            let constant = (sign * total < 0).then(|| total.abs().to_string());
            let parts = Vec::from_iter(terms.chain(constant));
            if parts.is_empty() { "0".into() } else { parts.join(" + ") }
        });
        format!("{left} = {right}")
    }

    fn spell_word(&self, cell: Cell, digits: DigitWord) -> impl Iterator<Item = String> {
        digits.widen().iter().map(move |digit| self.spell_in(cell, digit))
    }

    /// `3 to 7` for a run of digits, or else `1, 2 or 4`.
    fn range(&self, cell: Cell, digits: DigitWord) -> String {
        let low = digits.trailing_zeros() + 1;
        let high = DigitWord::BITS - digits.leading_zeros();
        match digits.count_ones() {
            count @ 3.. if low + count == high + 1 => {
                format!(
                    "{} to {}",
                    self.spell_in(cell, low as Digit),
                    self.spell_in(cell, high as Digit)
                )
            }
            _ => choice(self.spell_word(cell, digits)),
        }
    }
}
