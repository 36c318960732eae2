//! Shares one puzzle's search between threads, with the result that one thread would reach.
//!
//! Whenever there is room for another thread, a running one gives it the node that it would have
//! come to last. Each part so covers one stretch of the depth-first order.

use super::alone::{Context, LoneSearch};
use super::frontier::{Frontier, Harvest, Quota};
use super::threads::Seat;
use crate::puzzle::Classic;
use std::cmp::Reverse;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, Scope};

/// Where a part stands in the order: after the part that gave it, and before that one's earlier
/// gifts. It lists the number of each gift on the way from the root.
type Rank = Vec<Reverse<u64>>;

/// Searches until the quota is met or nothing is left. It tells whether the time lasted for that.
pub(super) fn search(
    context: &Context,
    frontier: Frontier,
    quota: Quota,
    seat: Seat,
) -> (Harvest, bool) {
    let team = Team { context, quota, pool: Mutex::default() };
    std::thread::scope(|scope| team.work(scope, frontier, Rank::new(), seat));
    let pool = team.pool();
    let grids = pool.first.iter().map(|&(_, grid)| grid).collect();
    (Harvest { nodes: 0, solutions: pool.solutions, grids }, !pool.is_out_of_time)
}

struct Team<'a> {
    context: &'a Context<'a>,
    quota: Quota,
    pool: Mutex<Pool>,
}

#[derive(Default)]
struct Pool {
    solutions: u64,
    /// The earliest solutions found so far, in order, and no more than the quota asks for.
    first: Vec<(Rank, Classic)>,
    is_out_of_time: bool,
}

impl Team<'_> {
    fn pool(&self) -> MutexGuard<'_, Pool> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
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
            let harvest = search.advance(self.context);
            let mut pool = self.pool();
            pool.add(harvest, &rank, self.quota);
            if search.is_over() || pool.can_do_without(&rank, self.quota) {
                break;
            }
            if self.context.deadline.has_passed() {
                pool.is_out_of_time = true;
                break;
            }
            drop(pool);
            if let Some(seat) = self.context.threads.spare_seat() {
                let rank = [&rank[..], &[Reverse(slice)]].concat();
                // If the system has no more threads, those running keep the work.
                search.frontier.offer_last(|gift| {
                    Builder::new()
                        .spawn_scoped(scope, move || self.work(scope, gift, rank, seat))
                        .is_ok()
                });
            }
        }
    }
}

impl Pool {
    fn add(&mut self, harvest: Harvest, rank: &Rank, quota: Quota) {
        self.solutions += harvest.solutions;
        for grid in harvest.grids {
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
