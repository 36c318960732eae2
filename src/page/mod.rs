//! The jobs of the page in a browser, as functions from a request to a reply.
//!
//! Each request holds the whole puzzle, so nothing here reads a file or keeps a user's state.
//! Carrying requests and saving work are left to the host, such as `sudoku-sat serve`. The JSON is
//! meant for the script in `web`, whose `types.d.ts` files describe it, and changes with that script.
//!
//! ```
//! use std::time::Duration;
//! use sudoku_sat::Cancel;
//! use sudoku_sat::page::{Job, Page};
//!
//! let page = Page::new(Duration::from_secs(60), Duration::from_secs(1));
//! let request = br#"{"puzzle": {"puzzle": "1.....2..3.....4"}}"#;
//! let reply = page.answer(Job::named("verdict").unwrap(), request, &Cancel::new())?;
//! assert!(reply.bytes.starts_with(br#"{"verdict":"unique""#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cache;
mod compare;
mod exchange;
mod explanation;
mod formula;
mod generate;
mod hint;
mod layout;
mod limits;
mod play;
mod presolved;
mod reply;
mod request;
mod set;
mod trace;
mod trail;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use crate::deadline::set_clock;
pub use exchange::Opened;
pub use limits::MAX_REQUEST_BYTES;
pub use reply::{PageError, Reply};

use crate::deadline::Cancel;
use crate::solve::Transcript;
use cache::Cache;
use core::time::Duration;
use request::Request;
use std::sync::atomic::{AtomicBool, Ordering};

/// One kind of request.
#[derive(Clone, Copy)]
pub struct Job {
    run: fn(&Request) -> Result<Reply, PageError>,
    is_search: bool,
}

impl Job {
    /// The job that the script asks for by this name.
    pub fn named(name: &str) -> Option<Job> {
        let quick = |run| Job { run, is_search: false };
        let search = |run| Job { run, is_search: true };
        Some(match name {
            "read" => quick(|it| exchange::read(it).map(Reply::json)),
            "preview" => quick(|it| exchange::preview(it).map(Reply::json)),
            "export" => quick(exchange::export),
            "palette" => quick(|_| set::palette().map(Reply::json)),
            "draw" => quick(|it| set::draw(it).map(Reply::json)),
            "verdict" => search(|it| set::verdict(it).map(Reply::json)),
            "reason" => search(|it| set::reason(it).map(Reply::json)),
            "candidates" => search(|it| set::candidates(it).map(Reply::json)),
            "redundant" => search(|it| set::redundant(it).map(Reply::json)),
            "board" => quick(|it| play::board(it).map(Reply::json)),
            "marks" => search(|it| play::marks(it).map(Reply::json)),
            "check" => search(|it| play::check(it).map(Reply::json)),
            "hint" => search(|it| hint::hint(it).map(Reply::json)),
            "generate" => search(|it| generate::generate(it).map(Reply::json)),
            "explain" => search(|it| explanation::step(it).map(Reply::json)),
            "size" => search(|it| formula::size(it).map(Reply::json)),
            "clauses" => search(|it| formula::clauses(it).map(Reply::json)),
            "dimacs" => search(formula::dimacs),
            "trace" => search(|it| trace::step(it).map(Reply::json)),
            "compare" => search(|it| compare::compare(it).map(Reply::json)),
            _ => return None,
        })
    }

    /// Whether it may run until the time limit. A host should keep no other job waiting for it.
    pub fn is_search(self) -> bool {
        self.is_search
    }
}

/// Answers jobs, and keeps its latest long results. Threads may share one.
pub struct Page {
    time_for_a_job: Duration,
    time_for_a_compared_run: Duration,
    has_cached: AtomicBool,
    explanations: Cache<explanation::ExplainedSteps>,
    hints: Cache<crate::explain::Advice>,
    transcripts: Cache<Transcript>,
    traces: Cache<trace::TracedSearch>,
}

impl Page {
    /// Takes the time limit of a job, and that of each run in a comparison of encodings.
    pub fn new(time_for_a_job: Duration, time_for_a_compared_run: Duration) -> Page {
        Page {
            time_for_a_job,
            time_for_a_compared_run,
            has_cached: AtomicBool::new(false),
            explanations: Cache::new(),
            hints: Cache::new(),
            transcripts: Cache::new(),
            traces: Cache::new(),
        }
    }

    /// Whether it has kept a result. A host with several pages should bring such a job back to this one.
    pub fn has_cached(&self) -> bool {
        self.has_cached.load(Ordering::Relaxed)
    }

    /// Does a job on the calling thread, given the body of its request.
    pub fn answer(&self, job: Job, body: &[u8], cancel: &Cancel) -> Result<Reply, PageError> {
        (job.run)(&Request { page: self, body, cancel })
    }
}
