//! Constraints that follow from a puzzle's own, and that a solver would be slow to discover.
//! `docs/propagators.md` argues why each follows.

mod differing;
mod equation;
mod innies;
mod merged;
mod regions;

pub(crate) use regions::{Area, Split, regions};

use crate::deadline::{Deadline, TimedOut};
use crate::model::{CellSet, Constraint, Model, Peers};

/// There are none for a model with more variables than a 16x16 grid.
pub(super) fn derive(model: &Model, deadline: &Deadline) -> Result<Vec<Constraint>, TimedOut> {
    let variable_count = model.variables.count();
    if model.constraints.is_empty() || variable_count > CellSet::CAPACITY {
        return Ok(Vec::new());
    }
    let mut peers = Peers::new(variable_count, model.houses, model.constraints.iter());
    let mut implied = differing::derive(model, &mut peers, deadline)?;
    let mut sums = equation::Collector::new(model, &peers);
    innies::derive(model.houses, &mut sums, deadline)?;
    innies::complements(model, &mut sums, deadline)?;
    merged::derive(&mut sums);
    implied.extend(sums.into_constraints());
    Ok(implied)
}
