//! Depth-first search on many puzzles in step, one to a lane.
//!
//! After each round, a lane does what its verdict calls for: it guesses, backtracks, reports a
//! solution, or just carries on. A lane that finishes takes the next puzzle.

use super::board::LaneGrids;
use super::frontier::{Frontier, Quota};
use super::guess::Guesses;
use super::lanes::{Lanes, MAX_WIDTH, Task, each, first_lanes};
use super::node::Node;
use super::{Ending, Jobs, Plan};
use crate::deadline::{Deadline, TimeLimit};

/// Reading the clock for each lane takes about as long as a round, so it is done this seldom.
const ROUNDS_BETWEEN_REVIEWS: u64 = 8;
/// Few proper puzzles go this long without a solution. One that does may need the oracle.
const PATIENCE: u64 = 2000;
/// About what a short search takes once it has every lane. When no puzzle waits, those in the
/// lanes get this many rounds for each other one, and are then searched one at a time.
const ROUNDS_ALONE: u64 = 16;

/// A search that is better continued on all the lanes.
pub(super) struct Unfinished {
    pub job: usize,
    pub frontier: Frontier,
    pub quota: Quota,
    pub time: TimeLimit,
}

pub(super) struct Batch<'a, J> {
    pub jobs: &'a mut J,
    pub plan: &'a Plan<'a>,
}

impl<J: Jobs> Task for Batch<'_, J> {
    type Output = Vec<Unfinished>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Vec<Unfinished> {
        let Batch { jobs, plan } = self;
        let (mut grids, mut guesses) = (LaneGrids::<V>::new(), Guesses::default());
        let (mut lanes, mut waiting, mut unfinished) = (Searches::new(), 0..jobs.len(), Vec::new());
        let mut last_start = 0;
        for round in 0.. {
            for (lane, job) in each(first_lanes(V::WIDTH) & !lanes.busy).zip(&mut waiting) {
                jobs.start(job, lanes.nodes[lane].masks());
                let (quota, deadline) = (plan.quota, plan.time.start());
                lanes.searches[lane] =
                    LaneSearch { job, depth: 0, quota, last_news: round, deadline };
                lanes.busy |= 1 << lane;
                last_start = round;
            }
            if lanes.busy == 0 {
                break;
            }

            let verdicts = grids.round(&mut lanes.nodes, lanes.busy);
            if plan.oracle.is_some() {
                guesses.choose(&grids, verdicts.stalled);
                lanes.guess(verdicts.stalled, &guesses);
            } else {
                lanes.end(verdicts.stalled, jobs, |_| Ending::Stalled);
            }
            let mut satisfied = 0;
            for lane in each(verdicts.solved) {
                let search = &mut lanes.searches[lane];
                if search.quota.grids > 0 {
                    jobs.solution(search.job, &lanes.nodes[lane].digits());
                }
                search.quota.take(1, 1);
                search.last_news = round;
                satisfied |= u32::from(search.quota.is_met()) << lane;
            }
            let exhausted = lanes.backtrack((verdicts.failed | verdicts.solved) & !satisfied);
            lanes.end(satisfied | exhausted, jobs, |search| plan.ending(search.quota));

            if round % ROUNDS_BETWEEN_REVIEWS == 0 {
                let late = lanes.such_that(|search| search.deadline.has_passed());
                lanes.end(late, jobs, |search| plan.cut_short(search.quota));
                let others = u64::from(lanes.busy.count_ones()).saturating_sub(1);
                let is_tail = waiting.is_empty() && round - last_start >= ROUNDS_ALONE * others;
                let slow = lanes.such_that(|search| is_tail || round - search.last_news > PATIENCE);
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
    last_news: u64,
    deadline: Deadline,
}

/// The search in each lane.
struct Searches {
    nodes: [Node; MAX_WIDTH],
    /// The branches not yet taken, by depth and then by lane.
    stack: Vec<[Node; MAX_WIDTH]>,
    searches: [LaneSearch; MAX_WIDTH],
    /// A bit for each lane that has a puzzle.
    busy: u32,
}

impl Searches {
    #[inline(always)]
    fn new() -> Searches {
        let nodes = [Node::BLANK; MAX_WIDTH];
        Searches { nodes, stack: Vec::new(), searches: Default::default(), busy: 0 }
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
    fn end(&mut self, lanes: u32, jobs: &mut impl Jobs, ending: impl Fn(&LaneSearch) -> Ending) {
        for lane in each(lanes) {
            jobs.end(self.searches[lane].job, ending(&self.searches[lane]));
        }
        self.busy &= !lanes;
    }

    #[inline(always)]
    fn such_that(&self, test: impl Fn(&LaneSearch) -> bool) -> u32 {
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
