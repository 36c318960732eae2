//! When to restart, and when to reduce the clause database.

use super::tuning::{
    FAST_GLUE_WINDOW, FIRST_REDUCTION, MIN_RUN, REDUCTION_DELAY, RESTART_MARGIN, SLOW_GLUE_WINDOW,
};

/// Every moment here is a count of conflicts.
#[derive(Default)]
pub(super) struct Schedule {
    now: u64,
    last_restart: u64,
    last_reduction: u64,
    reductions: u64,
    /// Moving averages of the glue of learnt clauses.
    fast_glue: f32,
    slow_glue: f32,
}

impl Schedule {
    pub fn record_conflict(&mut self, glue: usize) {
        self.now += 1;
        // Until a window is full, its average is the plain mean.
        self.fast_glue += (glue as f32 - self.fast_glue) / self.now.min(FAST_GLUE_WINDOW) as f32;
        self.slow_glue += (glue as f32 - self.slow_glue) / self.now.min(SLOW_GLUE_WINDOW) as f32;
    }

    /// Whether to restart now, which is when the latest clauses are worse than usual (Biere and
    /// Fröhlich 2015).
    pub fn take_restart(&mut self) -> bool {
        let is_due = self.now - self.last_restart >= MIN_RUN
            && self.fast_glue > RESTART_MARGIN * self.slow_glue;
        if is_due {
            self.last_restart = self.now;
        }
        is_due
    }

    /// Whether to reduce now.
    pub fn take_reduction(&mut self) -> bool {
        let is_due =
            self.now - self.last_reduction >= FIRST_REDUCTION + REDUCTION_DELAY * self.reductions;
        if is_due {
            self.last_reduction = self.now;
            self.reductions += 1;
        }
        is_due
    }
}
