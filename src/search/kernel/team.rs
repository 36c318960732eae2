//! Shares one puzzle's search between threads, with the result that one thread would reach.
//!
//! Whenever there is room for another thread, a running one gives it the node that it would have
//! come to last. Each part so covers one stretch of the depth-first order.

use super::alone::{LoneSearch, SearchContext};
use super::frontier::{Frontier, Quota, SliceOutput};
use super::threads::Seat;
use crate::grid::Classic;
use std::cmp::Reverse;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, Scope};

/// Where a part stands in the order: after the part that gave it, and before those that it gave
/// earlier. It lists the number of each donation on the way from the root.
type Rank = Vec<Reverse<u64>>;

/// Searches until the quota is met or nothing is left. It tells whether the time lasted for that.
pub(super) fn search(
    context: &SearchContext,
    frontier: Frontier,
    quota: Quota,
    seat: Seat,
) -> (SliceOutput, bool) {
    let team = Team { context, quota, shared: Mutex::default() };
    std::thread::scope(|scope| team.work(scope, frontier, Rank::new(), seat));
    let shared = team.shared();
    let grids = shared.first.iter().map(|&(_, grid)| grid).collect();
    (SliceOutput { nodes: 0, solutions: shared.solutions, grids }, !shared.is_out_of_time)
}

struct Team<'a> {
    context: &'a SearchContext<'a>,
    quota: Quota,
    shared: Mutex<TeamOutput>,
}

#[derive(Default)]
struct TeamOutput {
    solutions: u64,
    /// The earliest solutions found so far, in order, and no more than the quota asks for.
    first: Vec<(Rank, Classic)>,
    is_out_of_time: bool,
}

impl Team<'_> {
    fn shared(&self) -> MutexGuard<'_, TeamOutput> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        part: Frontier,
        rank: Rank,
        _seat: Seat,
    ) {
        let mut search = LoneSearch::new(part, self.quota);
        for slice in 0.. {
            let output = search.advance(self.context);
            let mut shared = self.shared();
            shared.add(output, &rank, self.quota);
            if search.is_over() || shared.can_do_without(&rank, self.quota) {
                break;
            }
            if self.context.deadline.has_passed() {
                shared.is_out_of_time = true;
                break;
            }
            drop(shared);
            if let Some(seat) = self.context.threads.spare_seat() {
                let rank = [&rank[..], &[Reverse(slice)]].concat();
                // If the system has no more threads, those running keep the work.
                search.frontier.offer_last(|donated| {
                    Builder::new()
                        .spawn_scoped(scope, move || self.work(scope, donated, rank, seat))
                        .is_ok()
                });
            }
        }
    }
}

impl TeamOutput {
    fn add(&mut self, output: SliceOutput, rank: &Rank, quota: Quota) {
        self.solutions += output.solutions;
        for grid in output.grids {
            let place = self.first.partition_point(|(other, _)| other <= rank);
            self.first.insert(place, (rank.clone(), grid));
        }
        self.first.truncate(quota.grids as usize);
    }

    /// Whether nothing that this part may yet find could change the result.
    fn can_do_without(&self, rank: &Rank, quota: Quota) -> bool {
        self.solutions >= quota.solutions
            && self.first.len() as u64 == quota.grids
            && self.first.last().is_none_or(|(last, _)| last <= rank)
    }
}
