//! Rules on groups of digits, such as low, middle and high, or the remainders of a division.

use super::kit::*;

pub(super) struct Modular<'a> {
    pub cells: &'a [Cell],
    pub modulus: &'a u32,
}

impl Definition for Modular<'_> {
    fn name(&self) -> &'static str {
        "modular line"
    }

    fn place(&self) -> Place {
        Place::From(self.cells.to_vec())
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        let most = range_of(self.cells, rules.layout()).count.max(rules.shape().digit_count());
        (!(1..=most).contains(&(*self.modulus as usize)))
            .then_some("needs a modulus from 1 to the number of digits")
    }

    fn lower(&self, to: &mut Lowering) {
        let modulus = *self.modulus;
        take_turns(to, self.cells, modulus as usize, move |digit| digit % modulus);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let length = self.cells.len().min(*self.modulus as usize);
        let test = |run| {
            grid.test(run, |digits| {
                are_all_different(digits.iter().map(|digit| digit % self.modulus))
            })
        };
        self.cells.windows(length).flat_map(test).collect()
    }

    fn marks(&self, to: &mut Sketch) {
        let modulus = unless_usual(*self.modulus, 3);
        to.labelled_line(self.cells, Pen(Colour::TEAL, Texture::Dashed), modulus);
    }

    fn usual_number(&self, _: Shape) -> Option<u32> {
        Some(3)
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::Modular { cells: random.line(1..=5), modulus: random.number(1..=4) }
    }
}

pub(super) struct Entropic<'a> {
    pub cells: &'a [Cell],
    pub groups: &'a [Vec<Digit>],
}

impl Definition for Entropic<'_> {
    fn name(&self) -> &'static str {
        "entropic line"
    }

    fn place(&self) -> Place {
        Place::From(self.cells.to_vec())
    }

    fn fault(&self, _: &Rules) -> Option<&'static str> {
        fault_in_groups(self.groups)
    }

    fn listed_digits(&self, _: &Layout) -> Vec<Digit> {
        self.groups.concat()
    }

    fn lower(&self, to: &mut Lowering) {
        let groups = listed_or_thirds(self.groups, to.range_of(self.cells));
        for &cell in self.cells {
            to.allow(cell, |digit| group_of(&groups, digit).is_some());
        }
        take_turns(to, self.cells, groups.len(), move |digit| group_of(&groups, digit));
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let groups = listed_or_thirds(self.groups, range_of(self.cells, grid.layout()));
        let test = |run| grid.test(run, |digits| groups_met(&groups, digits) == digits.len());
        self.cells.windows(self.cells.len().min(groups.len())).flat_map(test).collect()
    }

    fn marks(&self, to: &mut Sketch) {
        to.line(self.cells, Pen(Colour::PEACH, Texture::Broken));
        if !self.groups.is_empty() {
            to.words();
        }
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::Entropic { cells: random.line(1..=5), groups: random_groups(random) }
    }
}

pub(super) struct GlobalEntropy<'a> {
    pub groups: &'a [Vec<Digit>],
}

impl Definition for GlobalEntropy<'_> {
    fn name(&self) -> &'static str {
        "global entropy rule"
    }

    fn place(&self) -> Place {
        Place::Everywhere
    }

    fn fault(&self, _: &Rules) -> Option<&'static str> {
        fault_in_groups(self.groups).or((self.groups.len() > 4).then_some("has more than 4 groups"))
    }

    fn listed_digits(&self, _: &Layout) -> Vec<Digit> {
        self.groups.concat()
    }

    fn lower(&self, to: &mut Lowering) {
        let groups = listed_or_thirds(self.groups, to.shape().digits());
        meet_in_squares(to, groups.len(), move |digit| group_of(&groups, digit));
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let groups = listed_or_thirds(self.groups, grid.shape().digits());
        test_squares(grid, |digits| groups_met(&groups, digits) == groups.len())
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::GlobalEntropy { groups: random_groups(random) }
    }
}

pub(super) struct GlobalModularity;

impl Definition for GlobalModularity {
    fn name(&self) -> &'static str {
        "global modularity rule"
    }

    fn place(&self) -> Place {
        Place::Everywhere
    }

    fn lower(&self, to: &mut Lowering) {
        meet_in_squares(to, 3, |digit| Some(digit as usize % 3));
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        test_squares(grid, |digits| (0..3).all(|rest| digits.iter().any(|digit| digit % 3 == rest)))
    }

    #[cfg(test)]
    fn example(_: &mut Sampler) -> Rule {
        Rule::GlobalModularity
    }
}

/// The groups, or else low, middle and high digits. Where those do not split evenly, the middle
/// group is the one of another size.
fn listed_or_thirds(groups: &[Vec<Digit>], range: DigitRange) -> Vec<Vec<Digit>> {
    if !groups.is_empty() {
        return groups.to_vec();
    }
    let digits = Vec::from_iter(range.values().map(|value| value as Digit));
    let third = (range.count + 1) / 3;
    let (low, rest) = digits.split_at(third);
    let (middle, high) = rest.split_at(rest.len() - third);
    [low, middle, high].map(Vec::from).into()
}

fn fault_in_groups(groups: &[Vec<Digit>]) -> Option<&'static str> {
    if groups.iter().any(Vec::is_empty) {
        Some("has a group with no digits")
    } else {
        (!are_all_different(groups.concat())).then_some("lists a digit twice")
    }
}

fn group_of(groups: &[Vec<Digit>], digit: u32) -> Option<usize> {
    groups.iter().position(|group| group.contains(&(digit as Digit)))
}

/// Along a line, each of so many groups comes once, and then they come again in the same order.
fn take_turns<G: PartialEq>(
    to: &mut Lowering,
    line: &[Cell],
    groups: usize,
    group_of: impl Fn(u32) -> G + Clone + Shared,
) {
    for distance in 1..=groups.min(line.len()) {
        let pairs = line.iter().zip(&line[distance..]).map(|(&a, &b)| [a, b]);
        let group_of = group_of.clone();
        to.relate(pairs, move |a, b| (group_of(a) == group_of(b)) == (distance == groups));
    }
}

/// Each 2x2 square has a digit of each group. The state has a bit for each group met.
fn meet_in_squares(
    to: &mut Lowering,
    groups: usize,
    group_of: impl Fn(u32) -> Option<usize> + Shared,
) {
    let step = move |met, digit| Some(met | group_of(digit as u32).map_or(0, |group| 1 << group));
    let machine = machine(0, step, move |met| met == (1 << groups) - 1);
    for square in squares(to.layout(), &Vec::from_iter(to.layout().cells())) {
        to.accepted_by(&square, &machine);
    }
}

fn test_squares(grid: &Inspection, holds: impl Fn(&[u32]) -> bool) -> Breaches {
    let all = squares(grid.layout(), &Vec::from_iter(grid.layout().cells()));
    all.iter().flat_map(|square| grid.test(square, &holds)).collect()
}

fn groups_met(groups: &[Vec<Digit>], digits: &[u32]) -> usize {
    groups.iter().filter(|group| group.iter().any(|&digit| digits.contains(&digit.into()))).count()
}

#[cfg(test)]
fn random_groups(random: &mut Sampler) -> Vec<Vec<Digit>> {
    let mut digits: Vec<Digit> = random.shape.values().map(|value| value as Digit).collect();
    random.rng.shuffle(&mut digits);
    digits
        .chunks(digits.len() / 2)
        .take(2 * random.rng.usize(0..=1))
        .map(<[Digit]>::to_vec)
        .collect()
}
