//! Works through a stream on several threads, and gives the results in the stream's order.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::Scope;

/// How far the other threads may run ahead of a slow item. This is what bounds memory.
const LEAD: usize = 24;

/// Works through a stream on several threads, and delivers the results in the stream's order.
/// Memory stays bounded however long the stream is.
///
/// ```
/// let text = ".....1..1.43.31.\n1.....2..3.....4\n";
/// let count = |record: sudoku_sat::Record| sudoku_sat::Solver::new().count(&record.puzzle, 9);
/// let mut counts = Vec::new();
/// let records = sudoku_sat::Reader::new(text.as_bytes()).flatten();
/// sudoku_sat::map_in_order(2, records, count, |count| counts.push(count.unwrap().to_string()));
/// assert_eq!(counts, ["2", "1"]);
/// ```
///
/// Each thread takes its own input and delivers whatever results are due, so a result never
/// waits for more input, and no thread is spent on reading or writing alone.
pub fn map_in_order<T, R: Send>(
    threads: usize,
    input: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
    deliver: impl FnMut(R) + Send,
) {
    let pool = Pool {
        input: Mutex::new(input.fuse().enumerate()),
        work,
        deliver: Mutex::new(deliver),
        queue: Mutex::new(Queue { ready: BTreeMap::new(), due: 0, in_flight: 0, is_broken: false }),
        has_room: Condvar::new(),
        max_in_flight: threads.saturating_add(LEAD),
    };
    std::thread::scope(|scope| pool.run(scope, threads.saturating_sub(1)));
}

struct Pool<I, W, D, R> {
    input: Mutex<I>,
    work: W,
    deliver: Mutex<D>,
    queue: Mutex<Queue<R>>,
    has_room: Condvar,
    max_in_flight: usize,
}

struct Queue<R> {
    ready: BTreeMap<usize, R>,
    /// The next result to deliver. It moves on only after delivery, so one thread delivers at a time.
    due: usize,
    in_flight: usize,
    /// Whether a thread has panicked, so that the others must not wait for its result.
    is_broken: bool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct PanicAlarm<'a, R>(&'a Mutex<Queue<R>>, &'a Condvar);

impl<R> Drop for PanicAlarm<'_, R> {
    fn drop(&mut self) {
        lock(self.0).is_broken |= std::thread::panicking();
        self.1.notify_all();
    }
}

impl<T, I, W, D, R> Pool<I, W, D, R>
where
    I: Iterator<Item = (usize, T)> + Send,
    W: Fn(T) -> R + Sync,
    D: FnMut(R) + Send,
    R: Send,
{
    fn run<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, mut spare_threads: usize) {
        let _alarm = PanicAlarm(&self.queue, &self.has_room);
        while let Some((index, item)) = self.take() {
            // Each thread starts the next once it has work, so a short input starts few.
            if let Some(spare) = std::mem::take(&mut spare_threads).checked_sub(1) {
                // If the system has no more threads, those running will do the work.
                let _ =
                    std::thread::Builder::new().spawn_scoped(scope, move || self.run(scope, spare));
            }
            self.finish(index, (self.work)(item));
        }
    }

    fn take(&self) -> Option<(usize, T)> {
        let is_full =
            |queue: &mut Queue<R>| queue.in_flight >= self.max_in_flight && !queue.is_broken;
        let mut queue = self
            .has_room
            .wait_while(lock(&self.queue), is_full)
            .ok()
            .filter(|queue| !queue.is_broken)?;
        queue.in_flight += 1;
        drop(queue);
        let next = lock(&self.input).next();
        lock(&self.queue).in_flight -= usize::from(next.is_none());
        next
    }

    fn finish(&self, index: usize, result: R) {
        let mut queue = lock(&self.queue);
        queue.ready.insert(index, result);
        loop {
            let due = queue.due;
            let Some(result) = queue.ready.remove(&due) else { return };
            drop(queue);
            lock(&self.deliver)(result);
            queue = lock(&self.queue);
            (queue.due, queue.in_flight) = (due + 1, queue.in_flight - 1);
            self.has_room.notify_all();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_however_long_each_takes() {
        for threads in [1, 2, 7] {
            let mut results = Vec::new();
            let work = |number: u64| {
                std::thread::sleep(std::time::Duration::from_micros(if number % 100 == 3 {
                    5000
                } else {
                    number % 5
                }));
                number * 2
            };
            map_in_order(threads, 0..300, work, |result| results.push(result));
            assert_eq!(results, Vec::from_iter((0..300).map(|number| number * 2)));
        }
    }
}
