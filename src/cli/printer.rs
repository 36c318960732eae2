//! Prints reports in order, and adds them up.

use super::reasons::{Afterword, Conclusion};
use super::report::Report;
use super::status::Status;
use super::terminal::{self, Progress};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

/// Its clones are the same printer.
#[derive(Clone)]
pub struct Printer(Arc<(Mutex<State>, Condvar)>);

struct State {
    /// The number of the report that is due.
    turn: usize,
    progress: Progress,
    status: Status,
    invalid_records: u64,
    has_printed: bool,
    afterword: Option<Afterword>,
}

impl Printer {
    pub fn new(total_work: Option<u64>) -> Printer {
        let progress = Progress::new(total_work);
        let state = State {
            turn: 0,
            progress,
            status: Status::Yes,
            invalid_records: 0,
            has_printed: false,
            afterword: None,
        };
        Printer(Arc::new((Mutex::new(state), Condvar::new())))
    }

    /// The place in the order of the report with this number, counted from 0.
    pub fn turn(&self, number: usize) -> Turn {
        Turn { printer: self.clone(), number }
    }

    /// Prints what is left of the report that is due.
    pub fn print(&self, mut report: Report, work: u64, puzzles: usize) {
        let mut state = self.state();
        state.print(&mut report);
        state.progress.advance(work, puzzles);
        state.status.raise(report.status);
        state.afterword = report.afterword.filter(|_| state.progress.puzzles == 1);
        state.invalid_records += report.invalid_records;
        state.turn += 1;
        self.0.1.notify_all();
    }

    /// Has `fill` write a report that is the only one, and prints it.
    pub fn print_alone(report: Report, fill: impl FnOnce(&mut Report)) -> Conclusion {
        let printer = Printer::new(None);
        let mut report = report.in_turn(printer.turn(0));
        fill(&mut report);
        printer.print(report, 0, 1);
        printer.finish()
    }

    pub fn finish(self) -> Conclusion {
        let mut state = self.state();
        Conclusion {
            status: state.status,
            invalid_records: state.invalid_records,
            afterword: state.afterword.take(),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn print(&mut self, report: &mut Report) {
        let gap = self.gap_before(report);
        self.progress.aside(|| {
            terminal::print(gap);
            terminal::print(&report.output);
            terminal::print_aside(&report.notes);
        });
        report.clear();
    }

    fn print_soon(&mut self, report: &mut Report) {
        if !report.notes.is_empty() || !terminal::can_hold_output() {
            return self.print(report);
        }
        terminal::print_soon(self.gap_before(report).as_bytes());
        terminal::print_soon(&report.output);
        report.clear();
    }

    fn gap_before(&mut self, report: &Report) -> &'static str {
        let wants_gap = report.starts_paragraph && self.has_printed;
        self.has_printed |= !report.output.is_empty();
        if wants_gap { "\n" } else { "" }
    }
}

/// Lets a report be printed while it is still being written, once those before it are out.
pub struct Turn {
    printer: Printer,
    number: usize,
}

impl Turn {
    pub fn wait(&self) {
        drop(self.printer.0.1.wait_while(self.printer.state(), |state| state.turn < self.number));
    }

    pub fn print_if_due(&self, report: &mut Report) {
        let mut state = self.printer.state();
        if state.turn == self.number {
            state.print_soon(report);
        }
    }
}
