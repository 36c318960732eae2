//! One solver's run on one formula, with its times.

use super::entrant::Made;
use crate::Error;
use crate::deadline::{Deadline, Duration, Stop, Stopwatch, TimeLimit};
use crate::puzzle::Puzzle;
use crate::sat::{Answer, Engine, Resources, SearchCounts};

#[derive(Clone, Copy)]
pub(super) struct Run {
    pub encoding: Duration,
    pub solving: Duration,
    pub effort: SearchCounts,
    pub resources: Resources,
    pub end: RunEnd,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum RunEnd {
    Solved,
    Unsolvable,
    TimedOut,
}

pub(super) fn timed(
    puzzle: &Puzzle,
    formula: &Made,
    engine: &dyn Fn(&Deadline) -> Box<dyn Engine>,
    time: &TimeLimit,
) -> Result<Run, Error> {
    let deadline = time.start();
    let start = Stopwatch::start();
    let mut engine = engine(&deadline);
    let is_loaded = match formula.emit(&mut *engine, &deadline) {
        Err(Stop::TooLarge) => return Err(Error::FormulaTooLarge),
        result => result.is_ok(),
    };
    let loading = start.elapsed();
    let cpu_before = thread_cpu_time();
    let answer = if is_loaded { engine.solve(&[])? } else { Answer::Unknown };
    let cpu = thread_cpu_time().zip(cpu_before).map(|(after, before)| after - before);
    let mut solving = start.elapsed() - loading;
    if answer == Answer::Unknown {
        // A run that ends while its clauses load, or that gives up early, must not look fast.
        solving = solving.max(time.timeout.unwrap_or_default());
    }
    let end = match answer {
        Answer::Satisfiable(model) => formula.check(&model, puzzle).map(|()| RunEnd::Solved)?,
        Answer::Unsatisfiable => RunEnd::Unsolvable,
        Answer::Unknown => RunEnd::TimedOut,
    };
    // A solver in our own process has no memory of its own to tell.
    let resources = engine.resources().unwrap_or(Resources { cpu, memory: None });
    let encoding = formula.time_to_make() + loading;
    Ok(Run { encoding, solving, effort: engine.effort(), resources, end })
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn thread_cpu_time() -> Option<Duration> {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().ok()
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn thread_cpu_time() -> Option<Duration> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{DigitSet, Grid, Shape};
    use crate::sat::Batsat;

    /// The limit of work ends the search, and the limit of time is never near.
    #[test]
    fn a_search_that_is_cut_short_keeps_its_effort_and_counts_as_the_whole_limit() {
        // Eight cells of a row share seven digits, which takes a solver thousands of conflicts.
        let mut marks = vec![DigitSet::up_to(9); 81];
        marks[..8].fill(DigitSet::up_to(7));
        let puzzle = Puzzle::new(Grid::empty(Shape::CLASSIC)).with_pencilmarks(marks).unwrap();
        let export = crate::dimacs::Export::new()
            .encoding(crate::Encoding::named("minimal").unwrap().clone());
        let draft = export.draft(&puzzle, &Deadline::NEVER).unwrap();
        let engine = |deadline: &Deadline| -> Box<dyn Engine> {
            let mut engine = Batsat::new(deadline);
            engine.limit_work(100_000);
            Box::new(engine)
        };
        let limit = Duration::from_secs(86_400);
        let time = TimeLimit { timeout: Some(limit), ..TimeLimit::default() };
        let run = timed(&puzzle, &Made::Ours(Box::new(draft.formula)), &engine, &time).unwrap();
        assert!(run.end == RunEnd::TimedOut);
        assert!(run.effort.conflicts > Some(0));
        assert!(run.encoding < limit);
        assert_eq!(run.solving, limit);
    }
}
