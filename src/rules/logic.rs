//! Rules made of other rules.

use super::kit::*;

pub(super) struct Or<'a> {
    pub rules: &'a [Rule],
}

impl Definition for Or<'_> {
    fn name(&self) -> &'static str {
        "choice of rules"
    }

    fn place(&self) -> Place {
        place_of_all(self.rules)
    }

    fn fault(&self, _: &Rules) -> Option<&'static str> {
        let must_hold = |part: &Rule| part.ask(|part| part.must_always_hold());
        if self.rules.iter().any(|rule| rule.has_part(&must_hold)) {
            Some(
                "has connected, yin-yang, loop, chaos or doppelganger within it, which must always hold",
            )
        } else {
            self.rules.is_empty().then_some("has no rules")
        }
    }

    fn parts(&self) -> &[Rule] {
        self.rules
    }

    fn lower(&self, to: &mut Lowering) {
        to.either(self.rules, |rule, to| to.rule(rule));
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let each: Vec<Breaches> =
            self.rules.iter().map(|rule| rule.breaches(grid.rules, grid.grid)).collect();
        if each.iter().any(Vec::is_empty) {
            Vec::new()
        } else {
            vec![without_repeats(each.concat().concat())]
        }
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::Or { rules: random_parts(random) }
    }
}

pub(super) struct And<'a> {
    pub rules: &'a [Rule],
}

impl Definition for And<'_> {
    fn name(&self) -> &'static str {
        "set of rules"
    }

    fn place(&self) -> Place {
        place_of_all(self.rules)
    }

    fn parts(&self) -> &[Rule] {
        self.rules
    }

    fn lower(&self, to: &mut Lowering) {
        for rule in self.rules {
            to.rule(rule);
        }
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        self.rules.iter().flat_map(|rule| rule.breaches(grid.rules, grid.grid)).collect()
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::And { rules: random_parts(random) }
    }
}

fn place_of_all(rules: &[Rule]) -> Place {
    let cells = without_repeats(rules.iter().flat_map(Rule::cells).collect());
    if cells.is_empty() { Place::Everywhere } else { Place::At(cells) }
}

#[cfg(test)]
fn random_parts(random: &mut Sampler) -> Vec<Rule> {
    (0..random.number(1..=3))
        .map(|_| super::EXAMPLES[random.rng.usize(..super::EXAMPLES.len())](random))
        .collect()
}
