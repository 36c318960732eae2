//! `--encoder` and `--numbering`: a program of the user's own that writes the formula.

use crate::cli::system::terminal;
use std::time::Duration;
use sudoku_sat::ExternalEncoder;
use sudoku_sat::dimacs::Scheme;

/// A short `--timeout` is meant for the search, and would not let an interpreter start.
const LEAST_TIME: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
#[command(next_help_heading = "Your own encoder")]
pub struct EncoderArgs {
    /// A program that reads a puzzle as a line, with . for blanks, and writes DIMACS. It is run
    /// without a shell, and {} stands for a file that holds the line
    #[arg(long, value_name = "COMMAND")]
    encoder: Option<ExternalEncoder>,
    /// dense, rcd, or a linear expression in r, c and d, each from 1, such as 81d+9r+c-90
    /// [default: worked out from the formula]
    #[arg(long, value_name = "HOW", allow_hyphen_values = true)]
    pub numbering: Option<Scheme>,
}

impl EncoderArgs {
    /// The encoder, if one is named. It is an error if its program is not there.
    pub fn encoder(&self, timeout: Option<Duration>) -> anyhow::Result<Option<ExternalEncoder>> {
        let Some(encoder) = &self.encoder else { return Ok(None) };
        encoder.find()?;
        Ok(Some(ready_encoder(encoder, self.numbering, timeout)))
    }
}

/// The encoder with what the other flags say of it.
pub fn ready_encoder(
    encoder: &ExternalEncoder,
    numbering: Option<Scheme>,
    timeout: Option<Duration>,
) -> ExternalEncoder {
    // It must not outlive the run.
    terminal::clean_up_on_signal(|| {});
    let mut encoder = encoder.clone();
    if let Some(scheme) = numbering {
        encoder = encoder.numbering(scheme);
    }
    if let Some(timeout) = timeout {
        encoder = encoder.timeout(timeout.max(LEAST_TIME));
    }
    encoder
}
