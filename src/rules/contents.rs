//! Rules that say which digits some cells hold.

use super::kit::*;

pub(super) struct Allowed<'a> {
    pub cell: &'a Cell,
    pub digits: &'a [Digit],
}

impl Definition for Allowed<'_> {
    fn name(&self) -> &'static str {
        "list of digits"
    }

    fn place(&self) -> Place {
        Place::At(vec![*self.cell])
    }

    fn listed_digits(&self, _: &Layout) -> Vec<Digit> {
        self.digits.to_vec()
    }

    fn lower(&self, to: &mut Lowering) {
        to.allow(*self.cell, |digit| self.digits.contains(&(digit as Digit)));
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(&[*self.cell], |found| self.digits.iter().any(|&digit| times(found, digit) > 0))
    }

    fn marks(&self, to: &mut Sketch) {
        to.label(*self.cell, format!("({})", spaced(self.digits)));
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::Allowed { cell: random.cell(), digits: vec![random.digit(), random.digit()] }
    }
}

pub(super) struct ContainsAtLeast<'a> {
    pub cells: &'a [Cell],
    pub digits: &'a [Digit],
}

impl Definition for ContainsAtLeast<'_> {
    fn name(&self) -> &'static str {
        "at-least cage"
    }

    fn place(&self) -> Place {
        Place::At(self.cells.to_vec())
    }

    fn fault(&self, _: &Rules) -> Option<&'static str> {
        fault_in_area(self.cells)
    }

    fn listed_digits(&self, _: &Layout) -> Vec<Digit> {
        self.digits.to_vec()
    }

    fn lower(&self, to: &mut Lowering) {
        to.contain(self.cells, self.digits, Surplus::Allowed);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |found| {
            self.digits.iter().all(|&digit| times(found, digit) >= times(self.digits, digit))
        })
    }

    fn marks(&self, to: &mut Sketch) {
        to.cage(self.cells, format!("[{}]+", spaced(self.digits)));
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::ContainsAtLeast {
            cells: random.cells(2..=5),
            digits: (0..random.number(1..=3)).map(|_| random.digit()).collect(),
        }
    }
}

pub(super) struct ContainsExactly<'a> {
    pub cells: &'a [Cell],
    pub digits: &'a [Digit],
}

impl Definition for ContainsExactly<'_> {
    fn name(&self) -> &'static str {
        "exact cage"
    }

    fn place(&self) -> Place {
        Place::At(self.cells.to_vec())
    }

    fn fault(&self, _: &Rules) -> Option<&'static str> {
        fault_in_area(self.cells)
    }

    fn listed_digits(&self, _: &Layout) -> Vec<Digit> {
        self.digits.to_vec()
    }

    fn lower(&self, to: &mut Lowering) {
        to.contain(self.cells, self.digits, Surplus::Forbidden);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |found| {
            self.digits.iter().all(|&digit| times(found, digit) == times(self.digits, digit))
        })
    }

    fn marks(&self, to: &mut Sketch) {
        to.cage(self.cells, format!("[{}]", spaced(self.digits)));
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::ContainsExactly {
            cells: random.cells(2..=5),
            digits: (0..random.number(1..=3)).map(|_| random.digit()).collect(),
        }
    }
}

pub(super) struct LookAndSay<'a> {
    pub cells: &'a [Cell],
    pub clue: &'a str,
}

impl Definition for LookAndSay<'_> {
    fn name(&self) -> &'static str {
        "look-and-say cage"
    }

    fn place(&self) -> Place {
        Place::At(self.cells.to_vec())
    }

    fn fault(&self, _: &Rules) -> Option<&'static str> {
        let is_pairs = self.clue.len().is_multiple_of(2)
            && self.clue.bytes().all(|byte| byte.is_ascii_digit());
        if self.clue.is_empty() || !is_pairs {
            return Some("needs a clue of counts and digits in turn, such as 1223");
        }
        let is_repeated = !are_all_different(self.said().into_iter().map(|(_, digit)| digit));
        fault_in_area(self.cells).or(is_repeated.then_some("counts a digit twice"))
    }

    fn listed_digits(&self, _: &Layout) -> Vec<Digit> {
        self.said().into_iter().map(|(_, digit)| digit).collect()
    }

    fn lower(&self, to: &mut Lowering) {
        let said = self.said();
        for &cell in self.cells {
            to.allow(cell, |digit| !said.contains(&(0, digit as Digit)));
        }
        let digits: Vec<Digit> =
            said.iter().flat_map(|&(count, digit)| vec![digit; count]).collect();
        to.contain(self.cells, &digits, Surplus::Forbidden);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |found| {
            self.said().into_iter().all(|(count, digit)| times(found, digit) == count)
        })
    }

    fn marks(&self, to: &mut Sketch) {
        to.cage(self.cells, format!("“{}”", self.clue));
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        let pairs = (0..random.number(1..=2))
            .map(|_| format!("{}{}", random.number(0..=2), random.digit()));
        Rule::LookAndSay { clue: pairs.collect(), cells: random.cells(2..=5) }
    }
}

impl LookAndSay<'_> {
    /// The counts and their digits.
    fn said(&self) -> Vec<(usize, Digit)> {
        self.clue
            .as_bytes()
            .chunks(2)
            .map(|pair| ((pair[0] - b'0').into(), (pair[1] - b'0').into()))
            .collect()
    }
}

pub(super) struct SameValues<'a> {
    pub groups: &'a [Vec<Cell>],
}

impl Definition for SameValues<'_> {
    fn name(&self) -> &'static str {
        "same-values rule"
    }

    fn place(&self) -> Place {
        Place::At(self.groups.concat())
    }

    fn fault(&self, _: &Rules) -> Option<&'static str> {
        self.groups
            .iter()
            .any(|group| group.len() != self.groups[0].len())
            .then_some("needs groups of one size")
    }

    fn lower(&self, to: &mut Lowering) {
        let size = self.groups[0].len();
        if size == 1 {
            return to.relate_along(&self.groups.concat(), |a, b| a == b);
        }
        to.equal_sums(self.groups);
        // A digit comes once at most in a house, which bounds its count sooner.
        let by_house = |group: &[Cell]| {
            let orders = to.house_by_house(group).into_iter();
            orders.min_by_key(|order| order.iter().filter(|(_, is_first)| *is_first).count())
        };
        let groups = Vec::from_iter(self.groups.iter().filter_map(|group| by_house(group)));
        for other in &groups[1..] {
            if to.has_stopped() {
                break;
            }
            let (cells, firsts): (Vec<Cell>, Vec<bool>) =
                groups[0].iter().chain(other).copied().unzip();
            for wanted in to.range_of(&cells).values().map(i64::from) {
                let change = move |place| if place < size { 1 } else { -1 };
                to.accepted_by(
                    &cells,
                    &counter(wanted, firsts.clone(), change, 0..=size as i64, |lead| lead == 0),
                );
            }
        }
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(&self.groups.concat(), |digits| {
            let mut groups: Vec<Vec<u32>> =
                digits.chunks(self.groups[0].len()).map(<[u32]>::to_vec).collect();
            for group in &mut groups {
                group.sort_unstable();
            }
            groups.iter().all(|group| *group == groups[0])
        })
    }

    fn marks(&self, to: &mut Sketch) {
        to.areas(self.groups, "≡");
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        let size = random.rng.usize(1..=3);
        Rule::SameValues {
            groups: (0..random.number(2..=3)).map(|_| random.cells(size..=size)).collect(),
        }
    }
}
