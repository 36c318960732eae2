//! Sees one puzzle's search to its end, slice by slice, with the help of an oracle and of threads.

use super::batch::Unfinished;
use super::frontier::{Frontier, Harvest, Quota, Slice};
use super::{Jobs, Kernel, Oracle, Plan, Threads, team};
use crate::deadline::Deadline;

/// How many nodes go by without a solution before the oracle is first asked. They take several
/// times as long as a SAT solver needs for an easy question.
const FIRST_PATIENCE: u64 = 100_000;
/// About a millisecond. A shorter search would not repay the start of a thread.
const NODES_BEFORE_THREADS: u64 = 8_000;
/// Threads find solutions out of order, and report them at the end. That serves a solution, a
/// verdict or a count. A longer list stays on one thread, so that it streams.
const MAX_GRIDS_WITH_THREADS: u64 = 2;

pub(super) fn finish(
    kernel: Kernel,
    oracle: &Oracle,
    plan: &Plan,
    rest: Unfinished,
    jobs: &mut impl Jobs,
) {
    let Unfinished { job, frontier, quota, time } = rest;
    let context = Context { kernel, oracle, threads: plan.threads, deadline: time.start() };
    let mut search = LoneSearch::new(frontier, quota);
    let (seat, mut nodes) = (plan.threads.seat(), 0);
    while !search.is_over() {
        if context.deadline.has_passed() {
            return jobs.end(job, plan.cut_short(search.quota));
        }
        let can_share = search.quota.grids <= MAX_GRIDS_WITH_THREADS && plan.threads.has_spare();
        if can_share && nodes >= NODES_BEFORE_THREADS {
            let (harvest, is_whole) = team::search(&context, search.frontier, search.quota, seat);
            search.quota.take(harvest.solutions, 0);
            if !is_whole {
                return jobs.end(job, plan.cut_short(search.quota));
            }
            report(&harvest, job, jobs);
            break;
        }
        let harvest = search.advance(&context);
        nodes += harvest.nodes;
        report(&harvest, job, jobs);
    }
    jobs.end(job, plan.ending(search.quota));
}

fn report(harvest: &Harvest, job: usize, jobs: &mut impl Jobs) {
    for grid in &harvest.grids {
        jobs.solution(job, grid);
    }
}

/// What every part of one puzzle's search has in common.
pub(super) struct Context<'a> {
    pub kernel: Kernel,
    pub oracle: &'a Oracle<'a>,
    pub threads: &'a Threads,
    pub deadline: Deadline,
}

/// One thread's part of a search.
pub(super) struct LoneSearch {
    pub frontier: Frontier,
    quota: Quota,
    /// The nodes since the last solution or question, and how many call for the next question.
    fruitless: u64,
    patience: u64,
}

impl LoneSearch {
    pub fn new(frontier: Frontier, quota: Quota) -> LoneSearch {
        LoneSearch { frontier, quota, fruitless: 0, patience: FIRST_PATIENCE }
    }

    pub fn is_over(&self) -> bool {
        self.frontier.is_empty() || self.quota.is_met()
    }

    pub fn advance(&mut self, context: &Context) -> Harvest {
        if self.fruitless >= self.patience {
            self.fruitless = 0;
            if !self.prune(context) {
                self.patience = self.patience.saturating_mul(2);
            }
        }
        let slice = Slice { frontier: &mut self.frontier, quota: &mut self.quota };
        let harvest = context.kernel.run(slice);
        self.fruitless = if harvest.solutions > 0 { 0 } else { self.fruitless + harvest.nodes };
        harvest
    }

    /// DPLL learns nothing from a conflict, so it can meet the same one in millions of nodes. This
    /// discards as many of the next nodes as the oracle can refute together. They hold no
    /// solution, so the answer is the same whenever it is done. Returns whether it went well.
    pub fn prune(&mut self, context: &Context) -> bool {
        let (mut barren, mut fertile) = (0, self.frontier.len() + 1);
        let mut count = self.frontier.len();
        while count > barren {
            let union = self.frontier.union_of_next(count);
            match (context.oracle)(&union, self.patience, &context.deadline) {
                Some(true) => fertile = count,
                Some(false) => barren = count,
                None => break,
            }
            count = barren.midpoint(fertile);
        }
        self.frontier.discard_next(barren);
        barren > 0 && count == barren
    }
}
