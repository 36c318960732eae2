//! Keeps the latest long results, so that stepping through one does not work it out again.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};
use sudoku_sat::{Cancel, Error};

/// Enough for two tabs.
const KEPT: usize = 2;

pub struct Memo<T>(Mutex<VecDeque<(String, Arc<T>)>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Memo(Mutex::default())
    }
}

impl<T> Memo<T> {
    /// The key must hold all that the result depends on.
    pub fn get_or_make(
        &self,
        key: String,
        cancel: &Cancel,
        make: impl FnOnce() -> anyhow::Result<T>,
    ) -> anyhow::Result<Arc<T>> {
        let kept = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, result)) = kept().iter().find(|(other, _)| *other == key) {
            return Ok(result.clone());
        }
        let result = Arc::new(make()?);
        // What was cut short must not pass for the whole later.
        anyhow::ensure!(!cancel.is_cancelled(), Error::timed_out());
        let mut kept = kept();
        kept.push_front((key, result.clone()));
        kept.truncate(KEPT);
        Ok(result)
    }
}
