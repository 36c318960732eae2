//! Sees one puzzle's search to its end, slice by slice, with the help of an oracle and of threads.

use super::batch::Unfinished;
use super::frontier::{Frontier, Quota, Slice, SliceOutput};
use super::tuning::{FIRST_PATIENCE, MAX_GRIDS_WITH_THREADS, NODES_BEFORE_THREADS};
use super::{Jobs, Kernel, Oracle, Plan, Threads, team};
use crate::deadline::Deadline;

pub(super) fn finish(
    kernel: Kernel,
    oracle: &Oracle,
    plan: &Plan,
    rest: Unfinished,
    jobs: &mut impl Jobs,
) {
    let Unfinished { job, frontier, quota, time } = rest;
    let context = SearchContext { kernel, oracle, threads: plan.threads, deadline: time.start() };
    let mut search = LoneSearch::new(frontier, quota);
    let seat = plan.threads.seat();
    let mut nodes = 0;
    while !search.is_over() {
        if context.deadline.has_passed() {
            return jobs.end(job, plan.cut_short(search.quota));
        }
        let can_share = search.quota.grids <= MAX_GRIDS_WITH_THREADS && plan.threads.has_spare();
        if can_share && nodes >= NODES_BEFORE_THREADS {
            let (output, is_whole) = team::search(&context, search.frontier, search.quota, seat);
            search.quota.take(output.solutions, 0);
            if !is_whole {
                return jobs.end(job, plan.cut_short(search.quota));
            }
            report(&output, job, jobs);
            break;
        }
        let output = search.advance(&context);
        nodes += output.nodes;
        report(&output, job, jobs);
    }
    jobs.end(job, plan.ending(search.quota));
}

fn report(output: &SliceOutput, job: usize, jobs: &mut impl Jobs) {
    for grid in &output.grids {
        jobs.solution(job, grid);
    }
}

/// What every part of one puzzle's search has in common.
pub(super) struct SearchContext<'a> {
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
    nodes_since_progress: u64,
    patience: u64,
}

impl LoneSearch {
    pub fn new(frontier: Frontier, quota: Quota) -> LoneSearch {
        LoneSearch { frontier, quota, nodes_since_progress: 0, patience: FIRST_PATIENCE }
    }

    pub fn is_over(&self) -> bool {
        self.frontier.is_empty() || self.quota.is_met()
    }

    pub fn advance(&mut self, context: &SearchContext) -> SliceOutput {
        if self.nodes_since_progress >= self.patience {
            self.nodes_since_progress = 0;
            if !self.prune(context) {
                self.patience = self.patience.saturating_mul(2);
            }
        }
        let slice = Slice { frontier: &mut self.frontier, quota: &mut self.quota };
        let output = context.kernel.run(slice);
        self.nodes_since_progress =
            if output.solutions > 0 { 0 } else { self.nodes_since_progress + output.nodes };
        output
    }

    /// DPLL learns nothing from a conflict, so it can meet the same one in millions of nodes. This
    /// discards as many of the next nodes as the oracle can refute together. They hold no
    /// solution, so the answer is the same whenever it is done. It tells whether the oracle refuted
    /// some nodes and answered every question.
    pub fn prune(&mut self, context: &SearchContext) -> bool {
        let mut refuted = 0;
        let mut solvable = self.frontier.len() + 1;
        // Bisection: the next `refuted` nodes have no solution, and the next `solvable` have one.
        let mut count = self.frontier.len();
        while count > refuted {
            let union = self.frontier.union_of_next(count);
            match (context.oracle)(&union, self.patience, &context.deadline) {
                Some(true) => solvable = count,
                Some(false) => refuted = count,
                None => break,
            }
            count = refuted.midpoint(solvable);
        }
        debug_assert!(refuted < solvable);
        self.frontier.discard_next(refuted);
        refuted > 0 && count == refuted
    }
}
