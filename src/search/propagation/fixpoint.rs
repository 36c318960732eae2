//! The domains at one node of the search, and their propagation to a fixed point.
//!
//! Propagators write to the domains and keep no records. What they changed is found afterwards, by
//! comparing the domains with a copy, which is a few vector instructions. At a fixed point the two
//! are equal, no domain is empty, and no propagator is due.

use super::compiled::{CompiledModel, DueSet, TIERS, Tier};
use super::domains::{CHUNK, Domain, Domains, MAX_VARIABLES, VariableId, narrow, vectors, widen};
use super::house;
use super::propagator::PropagatorContext;
use crate::deadline::{Deadline, TimedOut};
use crate::grid::DigitSet;
use crate::search::lanes::{Kernel, LaneTask, Lanes, each, first_lanes};

/// Why propagation has not reached a fixed point.
pub(super) enum PropagationFailure<'a> {
    /// A variable has no digit left.
    Wipeout(VariableId),
    /// The propagator of these variables has failed.
    Violated(&'a [VariableId]),
    /// The deadline has passed, and the domains are of no more use.
    TimedOut,
}

impl CompiledModel {
    /// What the propagators leave of these domains before any decision, unless there is a conflict.
    pub fn narrow(
        &self,
        domains: &[DigitSet],
        deadline: &Deadline,
    ) -> Result<Option<Vec<DigitSet>>, TimedOut> {
        let mut node = Fixpoint::new(self, domains, deadline);
        match node.propagate() {
            Ok(()) => {
                Ok(Some(node.domains()[..domains.len()].iter().copied().map(widen).collect()))
            }
            Err(PropagationFailure::TimedOut) => Err(TimedOut),
            Err(_) => Ok(None),
        }
    }
}

pub(super) struct Fixpoint<'a> {
    model: &'a CompiledModel,
    pub kernel: Kernel,
    context: PropagatorContext<'a>,
    domains: Domains,
    /// Each domain as it was when its change was last acted on.
    seen: Domains,
    /// By chunk: the variables that have changed, and whose propagators are yet to be woken.
    changed: Vec<u32>,
    are_houses_due: bool,
    /// Leftovers only find conflicts sooner, so they are a waste where there are none.
    pub skips_leftovers: bool,
    due: Vec<DueSet>,
    work_between_looks: u64,
}

impl<'a> LaneTask for &mut Fixpoint<'a> {
    type Output = Result<(), PropagationFailure<'a>>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Self::Output {
        self.propagate_in::<V>()
    }
}

impl<'a> Fixpoint<'a> {
    /// Starts from these domains, one for each variable, with every propagator due.
    pub fn new(model: &'a CompiledModel, initial: &[DigitSet], deadline: &Deadline) -> Box<Self> {
        assert_eq!(initial.len(), model.variable_count());
        let mut node = Box::new(Fixpoint {
            model,
            kernel: Kernel::best(),
            context: PropagatorContext::new(&model.peers, model.most_groups, deadline),
            domains: Domains([1; MAX_VARIABLES]),
            seen: Domains([1; MAX_VARIABLES]),
            changed: vec![0; model.chunks()],
            are_houses_due: true,
            skips_leftovers: false,
            due: vec![[u64::MAX; TIERS]; model.due_sets],
            work_between_looks: model.work_between_looks(),
        });
        node.domains.0[model.chunks() * CHUNK..model.words].fill(Domain::MAX);
        for (variable, &digits) in initial.iter().enumerate() {
            let domain = narrow(digits) & model.allowed[variable];
            node.domains.0[variable] = domain;
            node.seen.0[variable] = !domain;
        }
        node
    }

    /// By variable, padded to whole chunks with variables that are placed for good. The flags of
    /// alternatives come after those.
    pub fn domains(&self) -> &[Domain] {
        &self.domains.0[..self.model.words]
    }

    pub fn domains_mut(&mut self) -> &mut [Domain] {
        &mut self.domains.0[..self.model.words]
    }

    /// Goes back to the domains of an earlier fixed point.
    pub fn restore(&mut self, domains: &[Domain]) {
        self.domains_mut().copy_from_slice(domains);
        self.seen.0[..domains.len()].copy_from_slice(domains);
        self.context.removals.0[..domains.len()].fill(0);
        self.changed.fill(0);
        self.are_houses_due = false;
        self.due.fill([0; TIERS]);
    }

    /// The runs of propagators so far, and the looks for changes.
    pub fn work(&self) -> u64 {
        self.context.work
    }

    pub fn propagate(&mut self) -> Result<(), PropagationFailure<'a>> {
        self.kernel.run(self)
    }

    /// Runs the first tier that has something due, until none has.
    #[inline(always)]
    fn propagate_in<V: Lanes>(&mut self) -> Result<(), PropagationFailure<'a>> {
        loop {
            self.check_deadline()?;
            while self.act_on_changes::<V>()? || self.place_hidden::<V>()? {}
            self.wake();
            let is_due = |&tier: &usize| self.due.iter().any(|due| due[tier] != 0);
            let Some(tier) = (0..TIERS).find(is_due) else { return Ok(()) };
            for set in 0..self.due.len() {
                let mut due = std::mem::take(&mut self.due[set][tier]);
                while due != 0 {
                    let mut index = 64 * set + due.trailing_zeros() as usize;
                    due &= due - 1;
                    while let Some(next) = self.model.tiers[tier].get(index) {
                        let holds =
                            next.propagator.propagate::<V>(&mut self.domains, &mut self.context);
                        self.check_deadline()?;
                        if !holds {
                            return Err(PropagationFailure::Violated(&next.scope));
                        }
                        index += 64 * self.due.len();
                    }
                }
            }
        }
    }

    /// With many large rules, one propagation can take seconds.
    #[inline(always)]
    fn check_deadline(&mut self) -> Result<(), PropagationFailure<'a>> {
        if self.context.work >= self.context.next_look {
            self.context.deadline.check().map_err(|_| PropagationFailure::TimedOut)?;
            self.context.next_look = self.context.work + self.work_between_looks;
        }
        Ok(())
    }

    /// For each variable that has changed: follows its relations, and takes a placed digit from its
    /// peers. It tells whether that may have changed more.
    #[inline(always)]
    fn act_on_changes<V: Lanes>(&mut self) -> Result<bool, PropagationFailure<'a>> {
        let model = self.model;
        let mut has_acted = false;
        self.context.work += 1 + model.roles.len() as u64 / 8;
        for (chunk, roles) in model.roles.iter().enumerate() {
            let mut changed = 0;
            let mut placed = 0;
            let mut empty = 0;
            for start in vectors::<V>() {
                let removals = &mut self.context.removals.chunk(chunk)[start..];
                let digits =
                    V::load(&self.domains.chunk(chunk)[start..]).without(V::load(removals));
                let seen = &mut self.seen.chunk(chunk)[start..];
                changed |= ((digits ^ V::load(seen)).zero_lanes() ^ first_lanes(V::WIDTH)) << start;
                placed |= (digits & digits.less_one()).zero_lanes() << start;
                empty |= digits.zero_lanes() << start;
                V::splat(0).store(removals);
                digits.store(seen);
                digits.store(&mut self.domains.chunk(chunk)[start..]);
            }
            let first = chunk * CHUNK;
            if let Some(lane) = each(empty).next() {
                return Err(PropagationFailure::Wipeout(VariableId::new(first + lane)));
            }
            self.changed[chunk] |= changed;
            self.are_houses_due |= changed & roles.with_peers != 0;
            placed &= changed & roles.with_peers;
            has_acted |= placed | changed & roles.with_supports != 0;
            for lane in each(placed) {
                let digit = self.domains.chunk(chunk)[lane];
                let variable = VariableId::new(first + lane);
                model.peers.point::<V>(&[variable], &[digit], digit, &mut self.context.removals);
            }
            for lane in each(changed & roles.with_supports) {
                for support in &model.supports[first + lane] {
                    support.propagate(&mut self.domains);
                }
            }
        }
        Ok(has_acted)
    }

    /// It tells whether a house has placed a digit.
    #[inline(always)]
    fn place_hidden<V: Lanes>(&mut self) -> Result<bool, PropagationFailure<'a>> {
        let mut has_placed = false;
        if std::mem::take(&mut self.are_houses_due) {
            for houses in &self.model.houses {
                self.context.work += houses.work();
                has_placed |= house::place_hidden::<V>(&mut self.domains, houses)
                    .map_err(PropagationFailure::Violated)?;
            }
        }
        Ok(has_placed)
    }

    #[inline(always)]
    fn wake(&mut self) {
        let variable_count = self.model.variable_count();
        for (due, watchers) in self.due.iter_mut().zip(self.model.watchers.chunks(variable_count)) {
            let mut woken = *due;
            for (chunk, &changed) in self.changed.iter().enumerate() {
                for lane in each(changed) {
                    for (woken, watching) in woken.iter_mut().zip(watchers[chunk * CHUNK + lane]) {
                        *woken |= watching;
                    }
                }
            }
            if self.skips_leftovers {
                woken[Tier::Leftovers as usize] = 0;
            }
            *due = woken;
        }
        self.changed.fill(0);
    }
}
