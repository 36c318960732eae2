//! Constraints that follow from a puzzle's own, and that a solver would be slow to discover.
//! `docs/propagators.md` argues why each follows.

mod differing;
mod equation;
mod innies;
mod merged;
mod regions;
mod shards;

pub(crate) use regions::{Area, Split, regions};

use crate::deadline::{Deadline, TimedOut};
use crate::model::{CellSet, Constraint, Model, Peers};

/// They follow from the constraints on cells alone. There are none for a grid above 16x16.
pub(super) fn derive(model: &Model, deadline: &Deadline) -> Result<Vec<Constraint>, TimedOut> {
    let cell_count = model.variables.cell_count();
    if model.constraints.is_empty() || cell_count > CellSet::CAPACITY {
        return Ok(Vec::new());
    }
    let is_on_cells = |constraint: &&Constraint| {
        !matches!(constraint, Constraint::Either(_))
            && constraint.variables().iter().all(|&variable| model.variables.is_cell(variable))
    };
    let on_cells = Vec::from_iter(model.constraints.iter().filter(is_on_cells).cloned());
    let mut implied = shards::derive(model);
    let model = &Model { constraints: &on_cells, ..*model };
    let mut peers = Peers::new(cell_count, model.houses, model.constraints.iter().chain(&implied));
    implied.extend(differing::derive(model, &mut peers, deadline)?);
    let mut sums = equation::Collector::new(model, &peers);
    innies::derive(model.houses, &mut sums, deadline)?;
    innies::complements(model, &mut sums, deadline)?;
    merged::derive(&mut sums);
    implied.extend(sums.into_constraints());
    Ok(implied)
}
