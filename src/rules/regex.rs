//! A regular expression that the digits of a line must match, all of them.

use super::kit::*;
use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::nfa::thompson::{self, NFA, WhichCaptures, pikevm::PikeVM};
use regex_automata::util::{primitives::StateID, start, syntax};
use regex_automata::{Anchored, MatchKind};
use std::sync::Arc;

const MAX_PATTERN: usize = 10_000;
/// In bytes, for each form that the pattern takes on the way to a table of steps.
const MAX_COMPILED: usize = 1 << 20;
const TOO_LARGE: &str = "is over the limit of 1 MiB as an automaton";
/// Digits above 9 are letters.
const BASE: u32 = 36;

type Dfa = dense::DFA<Vec<u32>>;

pub(super) struct Regex<'a> {
    pub cells: &'a [Cell],
    pub pattern: &'a str,
}

impl Definition for Regex<'_> {
    fn name(&self) -> &'static str {
        "regular expression"
    }

    fn place(&self) -> Place {
        Place::From(self.cells.to_vec())
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        let is_known =
            |c: char| c.is_digit(BASE) || c.is_whitespace() || "()|.[^-]*+?{,}".contains(c);
        if range_of(self.cells, rules.layout()).highest() >= BASE {
            Some("is for grids of up to 35x35, and digits up to 35")
        } else if self.pattern.len() > MAX_PATTERN {
            Some("is over the limit of 10,000 characters")
        } else if !self.pattern.chars().all(is_known) || self.pattern.contains("(?") {
            Some("has a sign other than ( ) | . [ ^ - ] * + ? { , }")
        } else {
            self.nfa().err()
        }
    }

    fn lower(&self, to: &mut Lowering) {
        to.accepted_by_shared(self.cells, MachineKey::Pattern(self.pattern.into()), |to| {
            // Determinising can take tens of milliseconds, so it waits until there is a deadline.
            let (table, start) = self.table().inspect_err(|fault| to.refuse(self, fault)).ok()?;
            to.keep(table.memory_usage());
            Some(machine_of(table, start))
        });
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |digits| {
            let text: String = digits.iter().map(|&digit| symbol(digit)).collect();
            let matcher = PikeVM::builder().syntax(options()).build(&self.anchored());
            matcher.is_ok_and(|matcher| matcher.is_match(&mut matcher.create_cache(), &text))
        })
    }

    fn marks(&self, to: &mut Sketch) {
        to.traced_words(self.cells);
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        let mut part = || {
            let atom = ["1", ".", "[12]", "[^3]", "[2-4]", "(1|23)", "(.4)"][random.rng.usize(..7)];
            format!("{atom}{}", ["", "*", "+", "?", "{2}", "{1,2}"][random.rng.usize(..6)])
        };
        Rule::Regex { pattern: [part(), part(), part()].concat(), cells: random.line(2..=4) }
    }
}

impl Regex<'_> {
    fn anchored(&self) -> String {
        format!("^(?:{})$", self.pattern.replace(char::is_whitespace, ""))
    }

    fn nfa(&self) -> Result<NFA, &'static str> {
        // Alone, so that a stray bracket cannot close the group that anchors it.
        syntax::parse_with(&self.pattern.replace(char::is_whitespace, ""), &options())
            .map_err(|_| "is not well formed")?;
        let config = thompson::Config::new()
            .which_captures(WhichCaptures::None)
            .nfa_size_limit(Some(MAX_COMPILED));
        let nfa = NFA::compiler().syntax(options()).configure(config).build(&self.anchored());
        nfa.map_err(|_| TOO_LARGE)
    }

    /// The deterministic automaton, and its first state.
    fn table(&self) -> Result<(Dfa, StateID), &'static str> {
        let limit = Some(MAX_COMPILED);
        let config = dense::Config::new()
            .start_kind(StartKind::Anchored)
            .match_kind(MatchKind::All)
            .accelerate(false);
        let table = dense::Builder::new()
            .configure(config.dfa_size_limit(limit).determinize_size_limit(limit))
            .build_from_nfa(&self.nfa()?)
            .map_err(|_| TOO_LARGE)?;
        let start = table
            .start_state(&start::Config::new().anchored(Anchored::Yes))
            .map_err(|_| TOO_LARGE)?;
        Ok((table, start))
    }
}

fn machine_of(table: Dfa, start: StateID) -> Machine {
    let id = |state: i64| StateID::must(state as usize);
    let table = Arc::new(table);
    let stepper = table.clone();
    let step = move |state, digit| {
        let next = stepper.next_state(id(state), symbol(digit as u32) as u8);
        (!stepper.is_dead_state(next)).then_some(next.as_usize() as i64)
    };
    let accepts = move |state| table.is_match_state(table.next_eoi_state(id(state)));
    machine(start.as_usize() as i64, step, accepts)
}

fn options() -> syntax::Config {
    syntax::Config::new().unicode(false).utf8(false).case_insensitive(true)
}

fn symbol(digit: u32) -> char {
    char::from_digit(digit, BASE).unwrap_or_default()
}
