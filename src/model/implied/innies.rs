//! Sums that follow from the rule of 45: innies, outies and complements.

use super::equation::{Collector, Equation};
use super::regions::{Area, Split, regions};
use crate::deadline::{Deadline, TimedOut};
use crate::model::{CellSet, Constraint, Houses, Linear, Model, Variable};

/// For each region of full houses: what the sums in it leave over, or stick out of it.
pub(super) fn derive(
    houses: &Houses,
    sums: &mut Collector,
    deadline: &Deadline,
) -> Result<(), TimedOut> {
    if sums.areas.is_empty() {
        return Ok(());
    }
    let mut areas = sums.areas.clone();
    let mut plain = Vec::new();
    for (house, &cells) in sums.peers.houses().iter().enumerate() {
        if houses.is_full(house) {
            let list = if house < houses.plain().len() { &mut plain } else { &mut areas };
            list.push(Area::of_houses(cells, houses.digit_count()));
        }
    }
    let sizes = Vec::from_iter(areas.iter().map(|area| area.cells.len()));
    for region in regions(houses, sums.peers.houses()) {
        deadline.check()?;
        let others =
            areas.iter().copied().enumerate().filter(|(_, area)| area.cells != region.cells);
        let Split { crossing, innies, .. } = Split::new(region, others);
        if innies.cells != region.cells {
            sums.offer(innies.into());
        } else if crossing.is_empty() {
            continue;
        }
        // One takes away every area that crosses the region, and one those that are mostly in it.
        let mut outies = Equation::from(innies);
        let mut mixed = outies;
        for number in crossing {
            let area = areas[number];
            let within = area.cells & region.cells;
            // One that overlaps those before it would bring in more cells than it takes away.
            if (within - outies.plus).is_empty() {
                outies.subtract(area);
            }
            if 2 * within.len() > sizes[number] {
                mixed.subtract(area);
            }
        }
        for house in &plain {
            if (house.cells - outies.minus).is_empty() {
                outies.minus = outies.minus - house.cells;
                outies.total += house.total;
            }
        }
        for equation in [outies, mixed] {
            if equation.plus != region.cells {
                sums.offer(equation);
            }
        }
    }
    Ok(())
}

/// Shortens each long sum, by subtracting the full houses that it covers most of. The result must
/// be a fifth shorter to be worth having as well.
pub(super) fn complements(
    model: &Model,
    sums: &mut Collector,
    deadline: &Deadline,
) -> Result<(), TimedOut> {
    let digit_count = model.digit_count();
    for constraint in model.constraints {
        let Constraint::Linear(sum) = constraint else { continue };
        if sum.is_distinct || 2 * sum.terms.len() <= digit_count {
            continue;
        }
        deadline.check()?;
        let units = sum.terms.iter().filter(|&&(_, weight)| weight == 1);
        let units: CellSet = units.map(|(variable, _)| variable.index()).collect();
        for kind in sums.peers.houses_by_kind() {
            let mut terms = sum.terms.clone();
            let mut total = sum.total;
            for &house in kind {
                if 2 * (house & units).len() > digit_count && house.len() == digit_count {
                    terms.extend(house.iter().map(|cell| (Variable::at(cell), -1)));
                    total -= Area::of_houses(house, digit_count).total;
                }
            }
            let shorter = Linear::new(terms, total);
            if 5 * shorter.terms.len() < 4 * sum.terms.len() {
                sums.keep(shorter);
            }
        }
    }
    Ok(())
}
