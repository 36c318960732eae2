//! Prints what threads have written, in the order of the input, and adds it up.

use super::progress::ProgressMeter;
use super::summary::RunSummary;
use crate::cli::system::{lock, terminal};
use std::sync::{Arc, Condvar, Mutex};

/// What there is to print for one chunk of records.
#[derive(Default)]
pub struct Printout {
    pub output: Vec<u8>,
    /// Whole lines for standard error.
    pub notes: String,
    /// Whether the output wants a blank line between it and any before.
    pub starts_paragraph: bool,
    pub summary: RunSummary,
}

/// Its clones are the same printer.
#[derive(Clone)]
pub struct Printer {
    state: Arc<Mutex<PrinterState>>,
    has_moved_on: Arc<Condvar>,
}

struct PrinterState {
    /// The number of the printout that is next.
    due: usize,
    progress: ProgressMeter,
    has_printed: bool,
    summary: RunSummary,
}

impl Printer {
    pub fn new(total_work: Option<u64>) -> Printer {
        let state = PrinterState {
            due: 0,
            progress: ProgressMeter::new(total_work),
            has_printed: false,
            summary: RunSummary::default(),
        };
        Printer { state: Arc::new(Mutex::new(state)), has_moved_on: Arc::default() }
    }

    /// The place in the order of the printout with this number, counted from 0.
    pub fn turn(&self, number: usize) -> Turn {
        Turn { printer: self.clone(), number }
    }

    /// Prints what is left of the printout that is due.
    pub fn print(&self, mut printout: Printout, work: u64, puzzles: usize) {
        let mut state = lock(&self.state);
        state.print(&mut printout, false);
        state.progress.advance(work, puzzles);
        let RunSummary { exit, invalid_records, follow_up } = printout.summary;
        state.summary.exit.raise(exit);
        state.summary.invalid_records += invalid_records;
        state.summary.follow_up = follow_up.filter(|_| state.progress.puzzles == 1);
        state.due += 1;
        self.has_moved_on.notify_all();
    }

    pub fn finish(self) -> RunSummary {
        std::mem::take(&mut lock(&self.state).summary)
    }
}

impl PrinterState {
    /// Prints the text, and takes it out of the printout.
    fn print(&mut self, printout: &mut Printout, may_wait: bool) {
        let gap = if printout.starts_paragraph && self.has_printed { "\n" } else { "" };
        self.has_printed |= !printout.output.is_empty();
        if may_wait && printout.notes.is_empty() && terminal::can_hold_output() {
            terminal::print_soon(gap.as_bytes());
            terminal::print_soon(&printout.output);
        } else {
            self.progress.hide_during(|| {
                terminal::print(gap);
                terminal::print(&printout.output);
                terminal::print_aside(&printout.notes);
            });
        }
        printout.output.clear();
        printout.notes.clear();
        printout.starts_paragraph = false;
    }
}

/// Lets a printout be printed while it is still being written, once those before it are out.
pub struct Turn {
    printer: Printer,
    number: usize,
}

impl Turn {
    pub fn is_first(&self) -> bool {
        self.number == 0
    }

    pub fn wait(&self) {
        let state = lock(&self.printer.state);
        drop(self.printer.has_moved_on.wait_while(state, |state| state.due < self.number));
    }

    pub fn print_if_due(&self, printout: &mut Printout) {
        let mut state = lock(&self.printer.state);
        if state.due == self.number {
            state.print(printout, true);
        }
    }
}
