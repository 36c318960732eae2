//! A program of the user's own that writes the formula.

use crate::errors::bad_input;
use crate::waiting::time_limit;
use pyo3::prelude::*;
use std::time::Duration;
use sudoku_sat::{Cancel, ExternalEncoder};

/// A short time limit is meant for the search, and would not let an interpreter start.
const LEAST_TIME: Duration = Duration::from_secs(1);

/// Its command, and its numbering if that is given.
#[derive(FromPyObject)]
pub struct Encoder(String, Option<String>);

impl Encoder {
    pub fn ready(&self, timeout: Option<f64>, cancel: &Cancel) -> PyResult<ExternalEncoder> {
        let Encoder(command, numbering) = self;
        let mut encoder = command.parse::<ExternalEncoder>().map_err(bad_input)?;
        if let Some(numbering) = numbering {
            encoder = encoder.numbering(numbering.parse().map_err(bad_input)?);
        }
        if let Some(limit) = time_limit(timeout) {
            encoder = encoder.timeout(limit.max(LEAST_TIME));
        }
        Ok(encoder.cancelled_by(cancel))
    }
}
