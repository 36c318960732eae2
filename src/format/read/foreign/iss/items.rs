//! Makes a puzzle of ISS's items, which may be nested in groups, and may replace one another.

use super::clues;
use super::clues::ItemContext;
use super::houses::{houses_of, shape_of, whole_grid_rules};
use crate::draw::area::{Offset, offset};
use crate::format::dots::is_dot;
use crate::format::iss::{bits_in, cell_named};
use crate::format::read::cells::candidates;
use crate::format::read::foreign::negative::{edges_marked, non_consecutive};
use crate::grid::{DigitSet, PuzzleError, Shape};
use crate::prose::excerpt;
use crate::puzzle::Puzzle;
use crate::rules::{MAX_RULES, Rule};
use std::collections::HashMap;

/// `Or`, `And` and `Replicate` nest no deeper than this.
const MAX_DEPTH: usize = 14;
/// Items that need more than the cells and the digits 1 to n.
const BEYOND_US: [(&str, &str); 7] = [
    ("Var", "variables beyond the cells"),
    ("ChaosConstruction", "regions that are to be found"),
    ("ChaosArrow", "regions that are to be found"),
    ("ChaosCount", "regions that are to be found"),
    ("ConnectedValues", "connected areas"),
    ("YinYang", "connected areas"),
    ("Doppelganger", "the digit 0"),
];

pub(super) struct TextFault {
    /// Where in the text it is.
    pub offset: usize,
    pub cause: String,
}

impl From<PuzzleError> for TextFault {
    fn from(error: PuzzleError) -> TextFault {
        TextFault { offset: 0, cause: error.to_string() }
    }
}

pub(super) struct IssItem<'a> {
    offset: usize,
    pub name: &'a str,
    pub arguments: Vec<&'a str>,
    /// What lies between it and its `.End`.
    within: Vec<IssItem<'a>>,
}

impl IssItem<'_> {
    pub fn fault(&self, cause: impl std::fmt::Display) -> TextFault {
        let text =
            [&[self.name], &self.arguments[..self.arguments.len().min(4)]].concat().join("~");
        TextFault {
            offset: self.offset,
            cause: format!("in {}, {cause}", excerpt(&format!(".{text}"))),
        }
    }
}

/// The puzzle, and warnings.
pub(super) fn read(text: &str) -> Result<(Puzzle, Vec<String>), TextFault> {
    let items = nest(text)?;
    let shape = shape_of(&items)?;
    let has = |name, argument: &[&str]| {
        items.iter().any(|item| item.name == name && item.arguments == argument)
    };
    let (houses, mut variants) = houses_of(&items, shape, has("NoBoxes", &[]))?;
    let mut reader = ItemReader {
        shape,
        ties: has("FullRankTies", &["any"]),
        budget: 10 * MAX_RULES,
        warnings: Vec::new(),
    };
    for item in reader.without_replaced(&items) {
        let whole_grid =
            whole_grid_rules(item, &houses).transpose().map_err(|cause| item.fault(cause))?;
        variants.extend(whole_grid.map_or_else(|| reader.rules_of(item, (0, 0)), Ok)?);
    }
    if has("AntiConsecutive", &[]) {
        variants.extend(non_consecutive(&edges_marked(&variants, is_dot), shape));
    }

    let mut marks = vec![DigitSet::up_to(shape.digit_count()); shape.cell_count()];
    for rule in variants.extract_if(.., |rule| matches!(rule, Rule::Allowed { .. })) {
        if let Rule::Allowed { cell, digits } = rule {
            marks[shape.index(cell)] &= digits.into_iter().collect();
        }
    }
    let rules = houses.and(variants)?;
    let puzzle = candidates::puzzle(marks, rules.shape())?.with_rules(rules)?;
    Ok((puzzle, reader.warnings))
}

fn nest(text: &str) -> Result<Vec<IssItem<'_>>, TextFault> {
    let mut open = Vec::<(IssItem, Vec<IssItem>)>::new();
    let mut items = Vec::new();
    let mut offset = 0;
    for part in text.split('.') {
        let mut words = part.split('~');
        let mut item = IssItem {
            offset,
            name: words.next().unwrap_or_default(),
            arguments: words.collect(),
            within: Vec::new(),
        };
        offset += part.len() + 1;
        if let Some((_, need)) = BEYOND_US.iter().find(|(name, _)| *name == item.name) {
            let cause = format!("unsupported rule {}, which needs {need}", item.name);
            return Err(TextFault { offset: item.offset, cause });
        }
        match item.name {
            "Or" | "And" | "Replicate" if open.len() == MAX_DEPTH => {
                return Err(
                    item.fault(format_args!("groups are over the nesting limit of {MAX_DEPTH}"))
                );
            }
            "Or" | "And" | "Replicate" => open.push((item, std::mem::take(&mut items))),
            "End" => {
                let (group, before) = open.pop().ok_or_else(|| item.fault("no group is open"))?;
                item = IssItem { within: std::mem::replace(&mut items, before), ..group };
                items.push(item);
            }
            _ if part.is_empty() => {}
            _ => items.push(item),
        }
    }
    open.pop().map_or(Ok(items), |(group, _)| Err(group.fault("the group has no .End")))
}

struct ItemReader {
    shape: Shape,
    /// Whether a line with a rank clue may tie with another.
    ties: bool,
    /// How many more items may be read. Replicas of replicas would multiply without end.
    budget: usize,
    warnings: Vec<String>,
}

impl ItemReader {
    /// Of two clues of a kind in one place outside the grid, or at one corner, ISS keeps the later.
    fn without_replaced<'a>(&mut self, items: &'a [IssItem<'a>]) -> Vec<&'a IssItem<'a>> {
        let place = |item: &'a IssItem| match (item.name, &item.arguments[..]) {
            ("Sandwich" | "LittleKiller", [_, place]) | ("Quad", [place, ..]) => {
                Some((item.name, *place, [true, true]))
            }
            (
                "XSum" | "Skyscraper" | "HiddenSkyscraper" | "NumberedRoom" | "FullRank",
                [line, clues @ ..],
            ) => Some((
                item.name,
                *line,
                [0, 1].map(|end| clues.get(end).is_some_and(|clue| !clue.is_empty())),
            )),
            _ => None,
        };
        let last: HashMap<_, _> =
            items.iter().filter_map(|item| Some((place(item)?, item))).collect();
        let mut kept = Vec::new();
        for item in items {
            match place(item).map(|place| last[&place]) {
                Some(later) if later.arguments != item.arguments => {
                    let fault =
                        item.fault("the clue is not applied, since a later one takes its place");
                    self.warnings.push(fault.cause);
                }
                _ => kept.push(item),
            }
        }
        kept
    }

    /// The rules of an item that is moved so many rows down and columns across. All must hold.
    fn rules_of(
        &mut self,
        item: &IssItem,
        shift @ (rows, columns): Offset,
    ) -> Result<Vec<Rule>, TextFault> {
        let too_many =
            || item.fault(format_args!("the puzzle is over the rule limit of {MAX_RULES}"));
        self.budget = self.budget.checked_sub(1 + item.arguments.len() / 8).ok_or_else(too_many)?;
        let mut rules = Vec::new();
        match item.name {
            "Or" => {
                for choice in &item.within {
                    let mut all = self.rules_of(choice, shift)?;
                    rules.push(if all.len() == 1 {
                        all.remove(0)
                    } else {
                        Rule::And { rules: all }
                    });
                }
                return Ok(vec![Rule::Or { rules }]);
            }
            "And" | "Replicate" => {
                let damaged = || item.fault("the cells to copy it to are damaged");
                for (down, across) in self.replicas(item).ok_or_else(damaged)? {
                    for part in &item.within {
                        rules.extend(self.rules_of(part, (rows + down, columns + across))?);
                    }
                }
            }
            name => {
                let clue = ItemContext { shape: self.shape, shift, ties: self.ties };
                rules =
                    clues::read(clue, name, &item.arguments).map_err(|cause| item.fault(cause))?;
                for rule in &rules {
                    rule.validate(&crate::rules::Rules::shared(self.shape))
                        .map_err(|error| item.fault(error))?;
                }
            }
        }
        Ok(rules)
    }

    /// How far each copy of a group is moved.
    fn replicas(&self, item: &IssItem) -> Option<Vec<Offset>> {
        if item.name == "And" {
            return Some(vec![(0, 0)]);
        }
        let origin = cell_named(item.arguments.get(1).unwrap_or(&"R1C1"))?;
        let shift = |bit| {
            let target = self.shape.cell(self.shape.index(origin) + bit);
            self.shape.contains(target).then(|| offset(origin, target))
        };
        bits_in(item.arguments.first()?)?.into_iter().map(shift).collect()
    }
}
