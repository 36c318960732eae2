//! A progress bar on standard error, if that is a terminal.

use crate::prose::thousands;
use indicatif::{ProgressBar, ProgressStyle};
use std::io::IsTerminal;

/// It shows from the second puzzle on, and clears itself when dropped.
pub struct ProgressMeter {
    bar: Option<ProgressBar>,
    pub puzzles: usize,
}

impl ProgressMeter {
    /// `total` is the amount of work, in any unit, if that is known.
    pub fn new(total: Option<u64>) -> ProgressMeter {
        let bar = std::io::stderr().is_terminal().then(|| {
            let template = match total {
                Some(_) => "{bar:30} {percent}%  {msg}  {eta} left",
                None => "{spinner} {msg}",
            };
            let style = ProgressStyle::with_template(template).expect("the templates are valid");
            ProgressBar::new(total.unwrap_or(0)).with_style(style)
        });
        ProgressMeter { bar, puzzles: 0 }
    }

    pub fn advance(&mut self, work: u64, puzzles: usize) {
        self.puzzles += puzzles;
        if let Some(bar) = self.shown() {
            bar.set_message(format!("{} puzzles", thousands(self.puzzles as u64)));
            bar.inc(work);
        }
    }

    /// Takes the bar off the screen while something else is written.
    pub fn hide_during(&self, write: impl FnOnce()) {
        match self.shown() {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    fn shown(&self) -> Option<&ProgressBar> {
        self.bar.as_ref().filter(|_| self.puzzles > 1)
    }
}

impl Drop for ProgressMeter {
    fn drop(&mut self) {
        if let Some(bar) = self.shown() {
            bar.finish_and_clear();
        }
    }
}
