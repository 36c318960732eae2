//! Variant rules as clauses. Each rule is a few calls to the primitives in the files beside this.

mod automaton;
mod distinct;
mod geometry;
mod relation;
mod sum;

use super::{Builder, Stop, Variables};
use crate::puzzle::{Cell, Digit, Rule, Rules};
use crate::sat::Lit;
use geometry::{DIAGONAL_STEPS, KNIGHT_MOVES};

/// What every primitive needs: somewhere to write, and the literals of the cells.
struct Context<'a, 'b> {
    builder: &'a mut Builder<'b>,
    rules: &'a Rules,
    variables: &'a Variables,
}

impl Context<'_, '_> {
    fn side(&self) -> u32 {
        self.rules.shape().side() as u32
    }

    fn lit(&self, cell: Cell, digit: u32) -> Lit {
        self.variables.lit(self.rules.shape().index(cell), digit as Digit)
    }

    /// The digits that a cell may hold, with their literals.
    fn options(&self, cell: Cell) -> Vec<(u32, Lit)> {
        let options = self.variables.of_cell(self.rules.shape().index(cell));
        options.map(|(digit, lit)| (digit.into(), lit)).collect()
    }

    fn when(&mut self, condition: Lit, emit: impl FnOnce(&mut Context) -> Emitted) -> Emitted {
        let (rules, variables) = (self.rules, self.variables);
        self.builder.when(condition, |builder| emit(&mut Context { builder, rules, variables }))
    }
}

type Emitted = Result<(), Stop>;

pub(super) fn emit(
    builder: &mut Builder,
    rules: &Rules,
    variables: &Variables,
    rule: &Rule,
) -> Emitted {
    let to = &mut Context { builder, rules, variables };
    let (shape, last) = (rules.shape(), rules.shape().side() - 1);
    let is_dot = |rule: &Rule| matches!(rule, Rule::Difference { .. } | Rule::Ratio { .. });
    match rule {
        Rule::RisingDiagonal => {
            to.all_different(&Vec::from_iter((0..=last).map(|i| Cell::new(last - i, i))))
        }
        Rule::FallingDiagonal => {
            to.all_different(&Vec::from_iter((0..=last).map(|i| Cell::new(i, i))))
        }
        Rule::AntiKnight => to.differ(geometry::apart(shape, KNIGHT_MOVES)),
        Rule::AntiKing => to.differ(geometry::apart(shape, DIAGONAL_STEPS)),
        Rule::Disjoint => {
            geometry::disjoint_groups(rules).try_for_each(|cells| to.all_different(&cells))
        }
        Rule::Windoku => geometry::windows(shape).try_for_each(|cells| to.all_different(&cells)),
        Rule::NonConsecutive => {
            to.relate(geometry::unmarked(rules, is_dot), |a, b| a.abs_diff(b) != 1)
        }
        Rule::NegativeRatio => {
            let ratios = ratios_in_use(rules);
            to.relate(geometry::unmarked(rules, is_dot), |a, b| {
                !ratios.iter().any(|&k| in_ratio(a, b, k))
            })
        }
        Rule::NegativeXv => {
            let pairs = geometry::unmarked(rules, |rule| matches!(rule, Rule::Xv { .. }));
            to.relate(pairs, |a, b| a + b != 5 && a + b != 10)
        }
        Rule::Cage { cells, sum: Some(sum) } => to.cage(cells, *sum),
        Rule::Cage { cells, sum: None } | Rule::ExtraRegion { cells } => to.all_different(cells),
        Rule::Thermometer { cells } => to.relate(geometry::along(cells), |a, b| a < b),
        Rule::Arrow { bulb, shaft } => {
            let places = bulb.iter().rev().zip(0..).map(|(&cell, place)| (cell, -10i64.pow(place)));
            to.weighted_sum(shaft.iter().map(|&cell| (cell, 1)).chain(places).collect(), 0)
        }
        Rule::Difference { cells, value } => to.relate([*cells], |a, b| a.abs_diff(b) == *value),
        Rule::Ratio { cells, value } => to.relate([*cells], |a, b| in_ratio(a, b, *value)),
        Rule::Xv { cells, sum } => to.relate([*cells], |a, b| a + b == *sum),
        Rule::Odd { cell } => to.restrict(*cell, |digit| digit % 2 == 1),
        Rule::Even { cell } => to.restrict(*cell, |digit| digit % 2 == 0),
        Rule::Minimum { cell } => {
            to.relate(geometry::border(rules, *cell, |cell| Rule::Minimum { cell }), |a, b| a < b)
        }
        Rule::Maximum { cell } => {
            to.relate(geometry::border(rules, *cell, |cell| Rule::Maximum { cell }), |a, b| a > b)
        }
        Rule::Palindrome { cells } => {
            let pairs = (0..cells.len() / 2).map(|i| [cells[i], cells[cells.len() - 1 - i]]);
            to.relate(pairs, |a, b| a == b)
        }
        Rule::Renban { cells } => {
            let length = cells.len() as Digit;
            let runs = (length..=to.side() as Digit).map(|top| (top - length + 1..=top).collect());
            to.one_of_sets(cells, &runs.collect::<Vec<_>>())
        }
        Rule::Whispers { cells, gap } => {
            to.relate(geometry::along(cells), |a, b| a.abs_diff(b) >= *gap)
        }
        Rule::Between { cells } => between(to, cells),
        Rule::Clone { cells, copies } => {
            to.relate(cells.iter().zip(copies).map(|(&a, &b)| [a, b]), |a, b| a == b)
        }
        Rule::Quadruple { cells, digits } => quadruple(to, cells, digits),
        Rule::LittleKiller { cells, sum } => {
            to.weighted_sum(cells.iter().map(|&cell| (cell, 1)).collect(), (*sum).into())
        }
        Rule::Sandwich { cells, sum } => to.sandwich(cells, *sum),
    }
}

fn in_ratio(a: u32, b: u32, ratio: u32) -> bool {
    a.saturating_mul(ratio) == b || b.saturating_mul(ratio) == a
}

fn ratios_in_use(rules: &Rules) -> std::collections::BTreeSet<u32> {
    let values = rules.variants().iter().filter_map(|rule| match rule {
        Rule::Ratio { value, .. } => Some(*value),
        _ => None,
    });
    Some(values.collect())
        .filter(|set: &std::collections::BTreeSet<u32>| !set.is_empty())
        .unwrap_or([2].into())
}

/// One variable chooses which end is the low one.
fn between(to: &mut Context, cells: &[Cell]) -> Emitted {
    let [first, inner @ .., last] = cells else { return Ok(()) };
    let rises = to.builder.new_variable();
    [(rises, *first, *last), (!rises, *last, *first)].into_iter().try_for_each(
        |(condition, low, high)| {
            let pairs = inner.iter().flat_map(|&cell| [[low, cell], [cell, high]]);
            to.when(condition, |to| to.relate(pairs, |a, b| a < b))
        },
    )
}

fn quadruple(to: &mut Context, cells: &[Cell], digits: &[Digit]) -> Emitted {
    let mut listed: Vec<u32> = digits.iter().map(|&digit| digit.into()).collect();
    listed.sort_unstable();
    for run in listed.chunk_by(|a, b| a == b) {
        // The state counts the appearances still owed.
        let step = |_, owed: i64, digit| Some((owed - i64::from(digit == run[0])).max(0));
        to.automaton(cells, run.len() as i64, step, |owed| owed == 0)?;
    }
    if listed.len() == cells.len() {
        cells.iter().try_for_each(|&cell| to.restrict(cell, |digit| listed.contains(&digit)))?;
    }
    Ok(())
}
