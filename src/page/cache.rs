//! Keeps the latest long results, so that stepping through one does not work it out again.

use super::{PageError, Request};
use crate::Error;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, PoisonError};

/// Enough for two tabs.
const KEPT: usize = 2;

/// Each result with its key, the latest first.
pub(super) struct Cache<T>(Mutex<Vec<(String, Arc<T>)>>);

impl<T> Cache<T> {
    pub fn new() -> Cache<T> {
        Cache(Mutex::default())
    }

    /// The key must hold all that the result depends on.
    pub fn get_or_make(
        &self,
        key: String,
        request: &Request,
        make: impl FnOnce() -> Result<T, PageError>,
    ) -> Result<Arc<T>, PageError> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, result)) = lock().iter().find(|(other, _)| *other == key) {
            return Ok(result.clone());
        }
        let result = Arc::new(make()?);
        // What was cut short must not pass for the whole later.
        if request.cancel.is_cancelled() {
            return Err(Error::timed_out().into());
        }
        let mut kept = lock();
        kept.insert(0, (key, result.clone()));
        kept.truncate(KEPT);
        request.page.has_cached.store(true, Ordering::Relaxed);
        Ok(result)
    }
}
