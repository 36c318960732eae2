//! The domains at one node of the search, and their propagation to a fixed point.
//!
//! Propagators write to the domains and keep no records. What they changed is found afterwards, by
//! comparing the domains with a copy, which is a few vector instructions. At a fixed point the two
//! are equal, no domain is empty, and no propagator is due.

use super::compiled::{CompiledModel, DueSet, PeersOfWidth, PropagatorTables, TIERS};
use super::domains::{CHUNK, Domain, DomainChunk, Domains, VariableId, has_several, narrow, widen};
use super::propagator::PropagatorContext;
use crate::deadline::{Deadline, TimedOut};
use crate::grid::DigitSet;
use crate::model::Peers;

/// Why propagation has not reached a fixed point.
pub(super) enum PropagationFailure<'a> {
    /// A variable has no digit left.
    Wipeout(VariableId),
    /// The propagator of these variables has failed.
    Violated(&'a [VariableId]),
    /// The deadline has passed, and the domains are of no more use.
    TimedOut,
}

/// A [`Fixpoint`] of either width, so that the searches above it are compiled once.
pub(super) trait Propagation<'a> {
    /// By variable, padded to whole chunks with variables that are placed for good.
    fn domains(&self) -> &[Domain];
    fn domains_mut(&mut self) -> &mut [Domain];
    /// Goes back to the domains of an earlier fixed point.
    fn restore(&mut self, domains: &[Domain]);
    fn propagate(&mut self) -> Result<(), PropagationFailure<'a>>;
    /// The runs of propagators so far, and the looks for changes.
    fn work(&self) -> u64;
}

impl CompiledModel {
    /// What the propagators leave of these domains before any decision, unless there is a conflict.
    pub fn narrow(
        &self,
        domains: &[DigitSet],
        deadline: &Deadline,
    ) -> Result<Option<Vec<DigitSet>>, TimedOut> {
        let mut node = self.start(domains, deadline);
        match node.propagate() {
            Ok(()) => {
                Ok(Some(node.domains()[..domains.len()].iter().copied().map(widen).collect()))
            }
            Err(PropagationFailure::TimedOut) => Err(TimedOut),
            Err(_) => Ok(None),
        }
    }

    /// Starts from these domains, one for each variable, with every propagator due.
    pub(super) fn start<'a>(
        &'a self,
        domains: &[DigitSet],
        deadline: &Deadline,
    ) -> Box<dyn Propagation<'a> + 'a> {
        assert_eq!(domains.len(), self.tables.variable_count());
        match &self.peers {
            PeersOfWidth::Narrow(peers) => {
                Box::new(Fixpoint::new(&self.tables, peers, domains, deadline))
            }
            PeersOfWidth::Wide(peers) => {
                Box::new(Fixpoint::new(&self.tables, peers, domains, deadline))
            }
        }
    }
}

struct Fixpoint<'a, const WORDS: usize> {
    tables: &'a PropagatorTables,
    context: PropagatorContext<'a, WORDS>,
    domains: Domains<WORDS>,
    /// Each domain as it was when its change was last acted on.
    seen: Domains<WORDS>,
    due: DueSet,
    work: u64,
    work_between_looks: u64,
}

impl<'a, const WORDS: usize> Propagation<'a> for Fixpoint<'a, WORDS> {
    fn domains(&self) -> &[Domain] {
        &self.domains.all()[..self.context.chunks * CHUNK]
    }

    fn domains_mut(&mut self) -> &mut [Domain] {
        &mut self.domains.all_mut()[..self.context.chunks * CHUNK]
    }

    fn restore(&mut self, domains: &[Domain]) {
        self.domains_mut().copy_from_slice(domains);
        self.seen.all_mut()[..domains.len()].copy_from_slice(domains);
        self.due = [0; TIERS];
    }

    /// Runs the first tier that has something due, until none has.
    fn propagate(&mut self) -> Result<(), PropagationFailure<'a>> {
        loop {
            self.check_deadline()?;
            while self.act_on_changes()? {}
            let Some(tier) = self.due.iter().position(|&due| due != 0) else {
                debug_assert!(self.domains.all() == self.seen.all());
                return Ok(());
            };
            let mut due = std::mem::take(&mut self.due[tier]);
            while due != 0 {
                let mut index = due.trailing_zeros() as usize;
                due &= due - 1;
                while let Some(next) = self.tables.tiers[tier].get(index) {
                    self.work += next.work;
                    let holds = next.propagator.propagate(&mut self.domains, &mut self.context);
                    self.check_deadline()?;
                    if !holds {
                        return Err(PropagationFailure::Violated(&next.scope));
                    }
                    index += 64;
                }
            }
        }
    }

    fn work(&self) -> u64 {
        self.work
    }
}

impl<'a, const WORDS: usize> Fixpoint<'a, WORDS> {
    fn new(
        tables: &'a PropagatorTables,
        peers: &'a Peers<WORDS>,
        initial: &[DigitSet],
        deadline: &Deadline,
    ) -> Self {
        let mut domains = Domains::filled_with(1);
        let mut seen = Domains::filled_with(1);
        for (variable, &digits) in initial.iter().enumerate() {
            let domain = narrow(digits) & tables.allowed[variable];
            domains.all_mut()[variable] = domain;
            seen.all_mut()[variable] = !domain;
        }
        let context = PropagatorContext {
            chunks: tables.chunks(),
            peers,
            groups: vec![Default::default(); tables.most_groups + 1],
            marks: vec![false; 2 * tables.most_nodes],
            deadline: deadline.clone(),
            next_look: 0,
        };
        let work_between_looks = tables.work_between_looks();
        Fixpoint {
            tables,
            context,
            domains,
            seen,
            due: [u64::MAX; TIERS],
            work: 0,
            work_between_looks,
        }
    }

    /// With many large rules, one propagation can take seconds.
    #[inline]
    fn check_deadline(&mut self) -> Result<(), PropagationFailure<'a>> {
        if self.work >= self.context.next_look {
            self.context.deadline.check().map_err(|_| PropagationFailure::TimedOut)?;
            self.context.next_look = self.work + self.work_between_looks;
        }
        Ok(())
    }

    /// For each variable that has changed: wakes its propagators, follows its relations, and takes a
    /// placed digit from its peers. It tells whether that may have changed more.
    #[inline]
    fn act_on_changes(&mut self) -> Result<bool, PropagationFailure<'a>> {
        let tables = self.tables;
        let chunks = self.context.chunks;
        let mut due = self.due;
        let mut has_acted = false;
        self.work += 1;
        for chunk in 0..chunks {
            let mut changed =
                differences(&self.domains.chunks()[chunk], &self.seen.chunks()[chunk]);
            while changed != 0 {
                let variable = chunk * CHUNK + changed.trailing_zeros() as usize % CHUNK;
                changed &= changed - 1;
                let digits = self.domains.all()[variable];
                if digits == 0 {
                    return Err(PropagationFailure::Wipeout(VariableId::new(variable)));
                }
                self.seen.all_mut()[variable] = digits;
                let watchers = &tables.watchers[variable];
                due = std::array::from_fn(|tier| due[tier] | watchers.propagators[tier]);
                for support in &watchers.supports {
                    support.propagate(&mut self.domains);
                    has_acted = true;
                }
                if !has_several(digits) {
                    let masks = &tables.peer_masks[variable * chunks..][..chunks];
                    for (others, mask) in self.domains.chunks_mut().iter_mut().zip(masks) {
                        *others = std::array::from_fn(|peer| others[peer] & !(mask[peer] & digits));
                    }
                    has_acted = true;
                }
            }
        }
        self.due = due;
        Ok(has_acted)
    }
}

/// A bit for each variable that differs.
#[inline(always)]
fn differences(a: &DomainChunk, b: &DomainChunk) -> u32 {
    // The product moves the low bit of each byte to its own place in the top byte.
    let gather = |flags: &[u8; 8]| {
        (u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32
    };
    let flags: [u8; CHUNK] = std::array::from_fn(|variable| u8::from(a[variable] != b[variable]));
    flags.as_chunks().0.iter().rev().fold(0, |bits, flags| bits << 8 | gather(flags))
}
