//! Works through a stream on several threads, and gives the results in the stream's order.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, Scope};

/// How far the other threads may run ahead of a slow item. This is what bounds memory.
const LEAD: usize = 24;

/// The work on one item. Its types are erased, so that the pool is compiled once for all callers.
type WorkItem<'a> = Box<dyn FnOnce() -> Delivery<'a> + 'a>;
/// Hands over the result of one item.
type Delivery<'a> = Box<dyn FnOnce() + Send + 'a>;
type WorkItems<'a> = dyn Iterator<Item = WorkItem<'a>> + Send + 'a;

/// Works through a stream on several threads, and delivers the results in the stream's order.
/// Memory stays bounded however long the stream is. For one thread, it starts none.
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
    let work = &work;
    let deliver = &Mutex::new(deliver);
    let items = input.map(move |item| -> WorkItem<'_> {
        Box::new(move || {
            let result = work(item);
            Box::new(move || lock(deliver)(result))
        })
    });
    run_in_order(threads, Box::new(items));
}

fn run_in_order(threads: usize, items: Box<WorkItems>) {
    if threads <= 1 {
        for item in items {
            let delivery = item();
            delivery();
        }
        return;
    }
    let pool = ThreadPool {
        input: Mutex::new(items.fuse().enumerate()),
        queue: Mutex::default(),
        has_room: Condvar::new(),
        max_in_flight: threads.saturating_add(LEAD),
    };
    std::thread::scope(|scope| pool.run(scope, threads - 1));
}

struct ThreadPool<'a> {
    input: Mutex<std::iter::Enumerate<std::iter::Fuse<Box<WorkItems<'a>>>>>,
    queue: Mutex<DeliveryQueue<'a>>,
    has_room: Condvar,
    max_in_flight: usize,
}

#[derive(Default)]
struct DeliveryQueue<'a> {
    /// The results from the one that is due on, with gaps for those that are not ready.
    ready: VecDeque<Option<Delivery<'a>>>,
    /// The next result to deliver. It moves on only after delivery, so one thread delivers at a time.
    due: usize,
    in_flight: usize,
    /// Whether a thread has panicked, so that the others must not wait for its result.
    is_broken: bool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Wakes the other threads when this one ends, and tells them if it has panicked.
struct PanicAlarm<'p, 'a>(&'p ThreadPool<'a>);

impl Drop for PanicAlarm<'_, '_> {
    fn drop(&mut self) {
        let PanicAlarm(pool) = self;
        lock(&pool.queue).is_broken |= std::thread::panicking();
        pool.has_room.notify_all();
    }
}

impl<'a> ThreadPool<'a> {
    fn run<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, mut spare_threads: usize) {
        let _alarm = PanicAlarm(self);
        while let Some((index, item)) = self.take() {
            // Each thread starts the next once it has work, so a short input starts few.
            if let Some(spare) = std::mem::take(&mut spare_threads).checked_sub(1) {
                // If the system has no more threads, those running will do the work.
                let _ = Builder::new().spawn_scoped(scope, move || self.run(scope, spare));
            }
            self.finish(index, item());
        }
    }

    fn take(&self) -> Option<(usize, WorkItem<'a>)> {
        let mut queue = lock(&self.queue);
        while queue.in_flight >= self.max_in_flight && !queue.is_broken {
            queue = self.has_room.wait(queue).ok()?;
        }
        if queue.is_broken {
            return None;
        }
        queue.in_flight += 1;
        drop(queue);
        let next = lock(&self.input).next();
        lock(&self.queue).in_flight -= usize::from(next.is_none());
        next
    }

    fn finish(&self, index: usize, delivery: Delivery<'a>) {
        let mut queue = lock(&self.queue);
        let place = index - queue.due;
        if queue.ready.len() <= place {
            queue.ready.resize_with(place + 1, || None);
        }
        queue.ready[place] = Some(delivery);
        while let Some(delivery) = queue.ready.front_mut().and_then(Option::take) {
            drop(queue);
            delivery();
            queue = lock(&self.queue);
            queue.ready.pop_front();
            queue.due += 1;
            queue.in_flight -= 1;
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
                let micros = if number % 100 == 3 { 5000 } else { number % 5 };
                std::thread::sleep(crate::deadline::Duration::from_micros(micros));
                number * 2
            };
            map_in_order(threads, 0..300, work, |result| results.push(result));
            assert_eq!(results, Vec::from_iter((0..300).map(|number| number * 2)));
        }
    }
}
