//! The items of ISS that state a setter's own rule, under the setter's label: tables of pairs,
//! automata and regular expressions.

use super::clues::ItemContext;
use super::items::{IssItem, TextFault, label_in, labelled_lines};
use crate::format::iss::{BASE_64, UNNAMED_AUTOMATON, all_pairs, nfa, pairs_in};
use crate::format::read::foreign::Reading;
use crate::grid::{Digit, DigitRange};
use crate::rules::{AutomatonTable, Rule};
use base64::Engine;
use percent_encoding::percent_decode_str;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// A rule, and what its setter calls it.
pub(super) type Labelled = (Rule, Option<Arc<str>>);

/// The automata of a text. Each is unpacked once, however many items have it.
#[derive(Default)]
pub(super) struct Automata<'a> {
    pub tables: BTreeMap<String, AutomatonTable>,
    names_by_text: HashMap<&'a str, String>,
    /// By the item's place in the text, so that its copies need not compare the packed text.
    names_by_item: HashMap<usize, String>,
}

impl<'a> Automata<'a> {
    pub fn gather(&mut self, items: &[IssItem<'a>], range: DigitRange) -> Result<(), TextFault> {
        for item in items {
            self.gather(&item.within, range)?;
            if item.name != "NFA" {
                continue;
            }
            let packed = item.argument(0);
            let name = match self.names_by_text.get(packed) {
                Some(name) => name.clone(),
                None => {
                    let table = nfa::unpack(packed, range);
                    let table = table.ok_or_else(|| item.fault("the automaton is damaged"))?;
                    let name = self.free_name(item.argument(1));
                    self.tables.insert(name.clone(), table);
                    self.names_by_text.insert(packed, name.clone());
                    name
                }
            };
            self.names_by_item.insert(item.offset, name);
        }
        Ok(())
    }

    /// The label, with the automaton's own number if another has that label.
    fn free_name(&self, argument: &str) -> String {
        let label = argument.strip_prefix('_').map(label_in).filter(|label| !label.is_empty());
        let mut name = label.unwrap_or(UNNAMED_AUTOMATON.into());
        while self.tables.contains_key(&name) {
            name = format!("{name} {}", self.tables.len() + 1);
        }
        name
    }
}

/// The rules of the item, if it is of these kinds.
pub(super) fn read(
    clue: ItemContext,
    item: &IssItem,
    automata: &Automata,
) -> Option<Reading<Vec<Labelled>>> {
    Some(match item.name {
        "Pair" | "PairX" | "Binary" | "BinaryX" => relations(clue, item),
        "NFA" => each_line(item, |line| {
            let segments = clue.segments(line)?;
            let ends = segments.iter().scan(0, |end, segment| {
                *end += segment.len();
                Some(*end)
            });
            Ok(Rule::Follows {
                automaton: automata.names_by_item[&item.offset].clone(),
                breaks: ends.take(segments.len() - 1).collect(),
                cells: segments.concat(),
            })
        }),
        "Regex" => pattern(item.argument(0)).and_then(|pattern| {
            each_line(item, |line| {
                Ok(Rule::Regex { pattern: pattern.clone(), cells: clue.cells(line)? })
            })
        }),
        _ => return None,
    })
}

fn each_line(item: &IssItem, rule: impl Fn(&[&str]) -> Reading<Rule>) -> Reading<Vec<Labelled>> {
    let lines = labelled_lines(item.arguments.get(1..).unwrap_or_default());
    let labelled = |(label, line)| {
        let label = Some(label_in(label)).filter(|label| !label.is_empty());
        Ok((rule(line)?, label.map(Arc::from)))
    };
    lines.into_iter().map(labelled).collect()
}

fn relations(clue: ItemContext, item: &IssItem) -> Reading<Vec<Labelled>> {
    // The older name has two signs of base 64 the other way round.
    let swap = |c| match c {
        '-' if item.name.starts_with("Binary") => '_',
        '_' if item.name.starts_with("Binary") => '-',
        _ => c,
    };
    let key: String = item.argument(0).chars().map(swap).collect();
    let range = clue.shape.digits();
    let pairs = pairs_in(&key, range).ok_or("the table of pairs is damaged")?;
    let is = |holds: fn(Digit, Digit) -> bool| {
        all_pairs(range).filter(|&[a, b]| holds(a, b)).eq(pairs.iter().copied())
    };
    let all = item.name.ends_with('X');
    let is_nabner = all && is(|a, b| a.abs_diff(b) > 1);
    let is_slow_thermometer = !all && is(|a, b| a <= b);
    let mut rules = each_line(item, |line| {
        let cells = clue.cells(line)?;
        let is_a_set = || {
            cells.len() <= range.count
                && cells.iter().enumerate().all(|(place, cell)| {
                    clue.shape.contains(*cell) && !cells[..place].contains(cell)
                })
        };
        Ok(if is_nabner && is_a_set() {
            Rule::Nabner { cells }
        } else if is_slow_thermometer {
            Rule::SlowThermometer { cells }
        } else {
            Rule::Relation { cells, pairs: pairs.clone(), all }
        })
    })?;
    // These are the labels that we write for want of one.
    for (rule, label) in &mut rules {
        if let (Rule::Nabner { .. }, Some("nabner"))
        | (Rule::SlowThermometer { .. }, Some("slow")) = (rule, label.as_deref())
        {
            *label = None;
        }
    }
    Ok(rules)
}

/// Older links have it percent-encoded.
fn pattern(packed: &str) -> Reading<String> {
    let bytes = if packed.contains('%') {
        Ok(percent_decode_str(packed).collect())
    } else {
        BASE_64.decode(packed)
    };
    let text = bytes.ok().and_then(|bytes| String::from_utf8(bytes).ok());
    text.ok_or("the pattern is damaged".into())
}
