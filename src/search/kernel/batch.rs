//! Depth-first search on many puzzles in step, one to a lane.
//!
//! After each round, a lane does what its outcome calls for: it guesses, backtracks, reports a
//! solution, or just carries on. A lane that finishes takes the next puzzle.

use super::board::LaneGrids;
use super::frontier::{Frontier, Quota};
use super::guess::Guesses;
use super::lanes::{LaneTask, Lanes, MAX_WIDTH, each, first_lanes};
use super::node::SearchNode;
use super::tuning::{MAX_ROUNDS_IN_BATCH, ROUNDS_ALONE, ROUNDS_BETWEEN_REVIEWS};
use super::{JobEnd, Jobs, Plan};
use crate::deadline::{Deadline, TimeLimit};

/// A search that is better continued on all the lanes.
pub(super) struct Unfinished {
    pub job: usize,
    pub frontier: Frontier,
    pub quota: Quota,
    pub time: TimeLimit,
}

pub(super) struct LaneBatch<'a, J> {
    pub jobs: &'a mut J,
    pub plan: &'a Plan<'a>,
}

impl<J: Jobs> LaneTask for LaneBatch<'_, J> {
    type Output = Vec<Unfinished>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Vec<Unfinished> {
        let LaneBatch { jobs, plan } = self;
        let mut grids = LaneGrids::<V>::new();
        let mut guesses = Guesses::default();
        let mut lanes = LaneSearches::new();
        let mut waiting = 0..jobs.len();
        let mut unfinished = Vec::new();
        let mut last_start = 0;
        for round in 0.. {
            for (lane, job) in each(first_lanes(V::WIDTH) & !lanes.busy).zip(&mut waiting) {
                jobs.start(job, lanes.nodes[lane].masks());
                let deadline = plan.time.start();
                lanes.searches[lane] =
                    LaneSearch { job, depth: 0, quota: plan.quota, last_progress: round, deadline };
                lanes.busy |= 1 << lane;
                last_start = round;
            }
            if lanes.busy == 0 {
                break;
            }

            let outcome = grids.round(&mut lanes.nodes, lanes.busy);
            if plan.oracle.is_some() {
                guesses.choose(&grids, outcome.stalled);
                lanes.guess(outcome.stalled, &guesses);
            } else {
                lanes.end(outcome.stalled, jobs, |_| JobEnd::Stalled);
            }
            let mut satisfied = 0;
            for lane in each(outcome.solved) {
                let search = &mut lanes.searches[lane];
                if search.quota.grids > 0 {
                    jobs.solution(search.job, &lanes.nodes[lane].digits());
                }
                search.quota.take(1, 1);
                search.last_progress = round;
                satisfied |= u32::from(search.quota.is_met()) << lane;
            }
            let exhausted = lanes.backtrack((outcome.failed | outcome.solved) & !satisfied);
            lanes.end(satisfied | exhausted, jobs, |search| plan.ending(search.quota));

            if round % ROUNDS_BETWEEN_REVIEWS == 0 {
                let late = lanes.lanes_where(|search| search.deadline.has_passed());
                lanes.end(late, jobs, |search| plan.cut_short(search.quota));
                let others = u64::from(lanes.busy.count_ones()).saturating_sub(1);
                let is_tail = waiting.is_empty() && round - last_start >= ROUNDS_ALONE * others;
                let slow = lanes.lanes_where(|search| {
                    is_tail || round - search.last_progress > MAX_ROUNDS_IN_BATCH
                });
                if plan.oracle.is_some() {
                    unfinished.extend(each(slow).map(|lane| lanes.withdraw(lane)));
                }
            }
        }
        unfinished
    }
}

#[derive(Default)]
struct LaneSearch {
    job: usize,
    /// How many nodes wait on this lane's stack.
    depth: usize,
    quota: Quota,
    /// The round in which it started, or last found a solution.
    last_progress: u64,
    deadline: Deadline,
}

/// The search in each lane.
struct LaneSearches {
    nodes: [SearchNode; MAX_WIDTH],
    /// The branches not yet taken, by depth and then by lane.
    stack: Vec<[SearchNode; MAX_WIDTH]>,
    searches: [LaneSearch; MAX_WIDTH],
    /// A bit for each lane that has a puzzle.
    busy: u32,
}

impl LaneSearches {
    #[inline(always)]
    fn new() -> LaneSearches {
        let nodes = [SearchNode::BLANK; MAX_WIDTH];
        LaneSearches { nodes, stack: Vec::new(), searches: Default::default(), busy: 0 }
    }

    #[inline(always)]
    fn guess(&mut self, lanes: u32, guesses: &Guesses) {
        for lane in each(lanes) {
            let depth = self.searches[lane].depth;
            if depth == self.stack.len() {
                self.stack.push(self.nodes);
            }
            self.stack[depth][lane] = self.nodes[lane];
            self.nodes[lane].split(guesses.of(lane), &mut self.stack[depth][lane]);
            self.searches[lane].depth += 1;
        }
    }

    /// Returns those of the lanes that have no branch left.
    #[inline(always)]
    fn backtrack(&mut self, lanes: u32) -> u32 {
        let mut exhausted = 0;
        for lane in each(lanes) {
            match self.searches[lane].depth.checked_sub(1) {
                Some(depth) => {
                    self.nodes[lane] = self.stack[depth][lane];
                    self.searches[lane].depth = depth;
                }
                None => exhausted |= 1 << lane,
            }
        }
        exhausted
    }

    #[inline(always)]
    fn end(&mut self, lanes: u32, jobs: &mut impl Jobs, ending: impl Fn(&LaneSearch) -> JobEnd) {
        for lane in each(lanes) {
            jobs.end(self.searches[lane].job, ending(&self.searches[lane]));
        }
        self.busy &= !lanes;
    }

    #[inline(always)]
    fn lanes_where(&self, test: impl Fn(&LaneSearch) -> bool) -> u32 {
        each(self.busy).map(|lane| u32::from(test(&self.searches[lane])) << lane).sum()
    }

    fn withdraw(&mut self, lane: usize) -> Unfinished {
        let LaneSearch { job, depth, quota, ref deadline, .. } = self.searches[lane];
        let open = self.stack[..depth].iter().chain([&self.nodes]).map(|nodes| nodes[lane]);
        self.busy &= !(1 << lane);
        Unfinished {
            job,
            frontier: Frontier::new(open.collect()),
            quota,
            time: deadline.remaining(),
        }
    }
}
