//! The propagator of one area constraint, for use outside a search.

use super::connected::{AreaPropagator, ConnectedPropagator};
use super::domains::Domain;
use super::partition::{PartitionPropagator, RunsPropagator};
use crate::grid::BitSet;
use crate::model::{Constraint, Variable};
use std::sync::{Mutex, PoisonError};

const NARROW: usize = 4;
const WIDE: usize = 32;

pub(crate) struct LoneArea {
    /// A propagator has room to work in, so threads must take turns.
    propagator: Mutex<Box<dyn AreaPropagator + Send>>,
    variables: Vec<Variable>,
}

impl LoneArea {
    /// There is none for another kind of constraint, or too large a graph. No variable of the
    /// constraint may have more than 16 digits.
    pub fn of(constraint: &Constraint) -> Option<LoneArea> {
        let propagator: Box<dyn AreaPropagator + Send> = match constraint {
            Constraint::Connected(area) if area.nodes.len() <= BitSet::<NARROW>::CAPACITY => {
                Box::new(ConnectedPropagator::<NARROW>::new(area))
            }
            Constraint::Connected(area) if area.nodes.len() <= BitSet::<WIDE>::CAPACITY => {
                Box::new(ConnectedPropagator::<WIDE>::new(area))
            }
            Constraint::Partition(regions) if regions.cells.len() <= BitSet::<NARROW>::CAPACITY => {
                Box::new(PartitionPropagator::<NARROW>::new(regions))
            }
            Constraint::Runs(runs) => Box::new(RunsPropagator::new(runs)),
            _ => return None,
        };
        Some(LoneArea { propagator: Mutex::new(propagator), variables: constraint.variables() })
    }

    /// Narrows the digits of the constraint's variables, which are at these `places` in rising
    /// order. False means that it cannot hold.
    pub fn narrow(&self, places: &[usize], digits: &mut [u64]) -> bool {
        let mut domains = vec![0; self.variables.last().map_or(0, |last| last.index() + 1)];
        for (&variable, &place) in self.variables.iter().zip(places) {
            domains[variable] = digits[place] as Domain;
        }
        let propagator = self.propagator.lock().unwrap_or_else(PoisonError::into_inner);
        let holds = propagator.propagate(&mut domains);
        for (&variable, &place) in self.variables.iter().zip(places) {
            digits[place] = domains[variable].into();
        }
        holds && places.iter().all(|&place| digits[place] != 0)
    }
}
