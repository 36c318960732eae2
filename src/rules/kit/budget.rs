//! The time and the memory that lowering may take, and the machines that rules share to save both.

use super::machines::{Machine, Surplus};
use crate::Error;
use crate::deadline::Deadline;
use crate::grid::Digit;
use crate::rules::automaton_table::{AutomatonTable, Breaks};
use std::collections::HashMap;

/// The constraints of one puzzle may take this much. Their propagators take about twice as much.
const MAX_MEBIBYTES: usize = 100;

/// All that a shared machine depends on.
#[derive(PartialEq, Eq, Hash)]
pub(in crate::rules) enum MachineKey {
    Contents(Vec<Digit>, Surplus),
    Pattern(String),
    Table(AutomatonTable, Breaks),
    Named(String, Breaks),
}

/// Why lowering has stopped.
pub(super) enum Refusal {
    TimedOut,
    TooLarge,
    /// A rule has a fault that takes too long to find while it is read.
    Fault(String),
}

/// One serves all the rules of a puzzle.
pub(in crate::rules) struct Budget<'a> {
    deadline: &'a Deadline,
    bytes: usize,
    pub(super) machines: HashMap<MachineKey, Machine>,
    /// Machines that read face values, by the address of their steps and the lowest value at each
    /// place. Each is kept, so that its address stays its own, beside its form that reads digits.
    pub(super) shifted: HashMap<(usize, Vec<Digit>), [Machine; 2]>,
    pub(super) refusal: Option<Refusal>,
}

impl<'a> Budget<'a> {
    pub fn new(deadline: &'a Deadline) -> Self {
        Budget {
            deadline,
            bytes: 0,
            machines: HashMap::new(),
            shifted: HashMap::new(),
            refusal: None,
        }
    }

    /// Counts memory that will be kept, and tells whether lowering may go on.
    pub(super) fn spend(&mut self, bytes: usize) -> bool {
        self.bytes += bytes;
        if self.refusal.is_some() {
            return false;
        } else if self.bytes > MAX_MEBIBYTES << 20 {
            self.refusal = Some(Refusal::TooLarge);
        } else if self.deadline.has_passed() {
            self.refusal = Some(Refusal::TimedOut);
        }
        self.refusal.is_none()
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        match &self.refusal {
            None => Ok(()),
            Some(Refusal::TimedOut) => Err(Error::timed_out()),
            Some(Refusal::TooLarge) => Err(Error::Unsupported(format!(
                "the rules are over the limit of {MAX_MEBIBYTES} MiB as constraints; remove some rules"
            ))),
            Some(Refusal::Fault(fault)) => Err(Error::Unsupported(fault.clone())),
        }
    }
}
