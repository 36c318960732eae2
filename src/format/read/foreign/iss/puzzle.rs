//! Makes a puzzle of ISS's items.

use super::cell_groups::{CellGroups, Shift};
use super::clues::{self, ItemContext};
use super::custom::{self, Automata, Labelled};
use super::houses::Houses;
use super::items::{IssItem, TextFault, nest, without_replaced};
use super::ranges::{Givens, depends_on_the_range, fit, narrowed};
use super::whole_grid;
use crate::format::dots::is_dot;
use crate::format::iss::bits_in;
use crate::format::read::cells::candidates;
use crate::format::read::foreign::Reading;
use crate::format::read::foreign::negative::{edges_marked, non_consecutive};
use crate::grid::{Cell, Digit};
use crate::puzzle::Puzzle;
use crate::rules::{MAX_RULES, Rule, Rules};

const READS_LABELS: &str =
    "the rule reads the numbers of the regions, which ISS may give in another order than we do";

/// The puzzle, and warnings.
pub(super) fn read(text: &str) -> Result<(Puzzle, Vec<String>), TextFault> {
    let items = nest(text)?;
    let has = |name, argument: &[&str]| {
        items.iter().any(|item| item.name == name && item.arguments == argument)
    };
    let houses = Houses::of(&items)?;
    let shape = houses.shape;
    let groups = CellGroups::of(&items, shape)?;
    let layers = Vec::from_iter(groups.all.iter().map(|group| group.layer));
    let declared = houses.rules(shape.digits(), &layers)?;
    let mut automata = Automata::default();
    automata.gather(&items, shape.digits())?;

    let clue =
        ItemContext { shape, groups: &groups, shift: None, ties: has("FullRankTies", &["any"]) };
    let mut reader = ItemReader {
        houses: &houses,
        declared: &declared,
        automata: &automata,
        budget: 10 * MAX_RULES,
        warnings: Vec::new(),
    };
    let mut variants = Vec::new();
    for item in without_replaced(&items, &mut reader.warnings) {
        variants.extend(reader.rules_at_the_top(item, clue)?);
    }
    if has("AntiConsecutive", &[]) {
        let dots = variants.iter().map(|(rule, _)| rule).filter(|rule| is_dot(rule));
        let dots = edges_marked(&Vec::from_iter(dots.cloned()), is_dot);
        variants.extend(unlabelled(non_consecutive(&dots, shape)));
    }
    let warnings = reader.warnings;

    let mut givens = Givens::new(shape.digits());
    variants.retain(|(rule, _)| match rule {
        Rule::Allowed { cell, digits } => {
            givens.restrict(*cell, digits);
            false
        }
        _ => true,
    });
    let mut rules =
        narrowed(declared, &houses, &groups, &givens, variants.iter().map(|(rule, _)| rule))?;
    for (name, table) in automata.tables {
        rules = rules.with_automaton(&name, table)?;
    }
    Ok((assembled(rules, &givens, variants)?, warnings))
}

/// The givens that still say something are those of the puzzle, or rules if they are in a layer.
fn assembled(
    rules: Rules,
    givens: &Givens,
    mut variants: Vec<Labelled>,
) -> Result<Puzzle, TextFault> {
    let layout = rules.layout();
    let shape = rules.shape();
    if shape.digit_count() == shape.side() {
        variants.retain(|(rule, _)| *rule != Rule::SameDigits);
    }
    for (rule, _) in &mut variants {
        fit(rule, layout);
    }
    for layer in layout.layers() {
        for cell in layer.cells() {
            let allowed = givens.digits_at(cell, layer.digits);
            if allowed != layer.digits.all() {
                let digits =
                    allowed.iter().map(|digit| layer.digits.value(digit) as Digit).collect();
                variants.push((Rule::Allowed { cell, digits }, None));
            }
        }
    }
    let marks = shape.cells().map(|cell| givens.digits_at(cell, shape.digits())).collect();
    let rules = rules.and_labelled(variants)?;
    Ok(candidates::puzzle(marks, shape)?.with_rules(rules)?)
}

fn unlabelled(rules: Vec<Rule>) -> Vec<Labelled> {
    rules.into_iter().map(|rule| (rule, None)).collect()
}

/// One rule of several, under the first label that they have.
fn combined(parts: Vec<Labelled>, rule: fn(Vec<Rule>) -> Rule) -> Labelled {
    let (rules, labels): (_, Vec<_>) = parts.into_iter().unzip();
    (rule(rules), labels.into_iter().flatten().next())
}

struct ItemReader<'a> {
    houses: &'a Houses,
    /// The houses and layers with the whole range of values.
    declared: &'a Rules,
    automata: &'a Automata<'a>,
    /// How many more items may be read. Replicas of replicas would multiply without end.
    budget: usize,
    warnings: Vec<String>,
}

impl ItemReader<'_> {
    fn rules_at_the_top(
        &mut self,
        item: &IssItem,
        clue: ItemContext,
    ) -> Result<Vec<Labelled>, TextFault> {
        match whole_grid::read(clue, item, self.houses, &mut self.warnings) {
            Some(rules) => self.checked(item, clue, rules.map(unlabelled)),
            None => self.rules_of(item, clue),
        }
    }

    /// The rules of an item that may stand in a group. All must hold.
    fn rules_of(&mut self, item: &IssItem, clue: ItemContext) -> Result<Vec<Labelled>, TextFault> {
        let too_many =
            || item.fault(format_args!("the puzzle is over the rule limit of {MAX_RULES}"));
        self.budget = self.budget.checked_sub(1 + item.arguments.len() / 8).ok_or_else(too_many)?;
        let mut rules = Vec::new();
        match item.name {
            "Or" => {
                for choice in &item.within {
                    let mut all = self.rules_of(choice, clue)?;
                    rules.push(match all.len() {
                        1 => all.remove(0),
                        _ => combined(all, |rules| Rule::And { rules }),
                    });
                }
                Ok(vec![combined(rules, |rules| Rule::Or { rules })])
            }
            "And" | "Replicate" => {
                for shift in replicas(item, clue).map_err(|cause| item.fault(cause))? {
                    for part in &item.within {
                        rules.extend(self.rules_of(part, ItemContext { shift, ..clue })?);
                    }
                }
                Ok(rules)
            }
            "RegionSumLine" if clue.groups.with_prefix("CC").is_some() => {
                Err(item.fault("ISS has no such rule for regions that are to be found"))
            }
            _ if whole_grid::read(clue, item, self.houses, &mut Vec::new()).is_some() => {
                Err(item.fault("unsupported rule within Or, And or Replicate"))
            }
            name => {
                let rules = custom::read(clue, item, self.automata)
                    .unwrap_or_else(|| clues::read(clue, name, &item.arguments).map(unlabelled));
                self.checked(item, clue, rules)
            }
        }
    }

    /// Refuses an item while its place in the text is still known.
    fn checked(
        &mut self,
        item: &IssItem,
        clue: ItemContext,
        rules: Reading<Vec<Labelled>>,
    ) -> Result<Vec<Labelled>, TextFault> {
        if let Some(fault) = self.houses.fault_in(item) {
            return Err(item.fault(fault));
        }
        let layout = self.declared.layout();
        let mut rules = rules.map_err(|cause| item.fault(cause))?;
        for (rule, _) in &mut rules {
            fit(rule, layout);
            // The automata are added last.
            if !matches!(rule, Rule::Follows { .. }) {
                rule.validate(self.declared).map_err(|error| item.fault(error))?;
            }
            let has_own_range = |cell| layout.digits_of(cell) != clue.shape.digits();
            if depends_on_the_range(rule) && rule.cells().into_iter().any(has_own_range) {
                return Err(item.fault("unsupported rule on shades or on the numbers of regions"));
            }
        }
        if let Some(labels) = clue.groups.with_prefix("CC").map(|group| group.layer) {
            let is_label = |cell: Cell| labels.index(cell).is_some();
            if rules.iter().any(|(rule, _)| reads_numbers(rule, labels.digits.count, is_label)) {
                self.warnings.push(item.fault(READS_LABELS).cause);
            }
        }
        Ok(rules)
    }
}

/// Whether a rule plainly asks more of the regions' labels than which are equal.
fn reads_numbers(rule: &Rule, regions: usize, is_label: impl Fn(Cell) -> bool) -> bool {
    match rule {
        Rule::Allowed { digits, .. } if digits.len() == regions => false,
        Rule::CountDistinct { cell, .. } => is_label(*cell),
        Rule::SameValues { .. }
        | Rule::ExtraRegion { .. }
        | Rule::Cage { sum: None, .. }
        | Rule::Palindrome { .. }
        | Rule::Relation { .. }
        | Rule::Follows { .. } => false,
        _ => rule.cells().into_iter().any(is_label),
    }
}

/// How far each copy of a group is moved.
fn replicas(item: &IssItem, clue: ItemContext) -> Reading<Vec<Option<Shift>>> {
    if item.name == "And" {
        return Ok(vec![clue.shift]);
    }
    let origin = clue
        .groups
        .cell(Some(item.argument(1)).filter(|name| !name.is_empty()).unwrap_or("R1C1"))?;
    let layer = origin.layer();
    let outer = clue.shift.unwrap_or(Shift { layer, by: (0, 0) });
    if outer.layer != layer {
        return Err("it moves other cells than the Replicate around it".into());
    }
    let (rows, columns) = outer.by;
    let shift = |bit| {
        let (down, right) = clue.groups.offset_after(origin, bit)?;
        Some(Some(Shift { layer, by: (rows + down, columns + right) }))
    };
    let shifts = bits_in(item.argument(0)).and_then(|bits| bits.into_iter().map(shift).collect());
    shifts.ok_or("the cells to copy it to are damaged".into())
}
