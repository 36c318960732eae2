//! What a job gives back, and the parts that several replies share.

use crate::Error;
use crate::draw::Picture;
use crate::grid::{Digit, DigitSet, PuzzleError};
use crate::puzzle::Puzzle;
use serde::Serialize;
use serde_json::value::RawValue;
use std::fmt::Display;

/// JSON for the script, or a file for the user.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reply {
    /// As HTTP's `Content-Type` has it.
    pub media_type: &'static str,
    /// The content.
    pub bytes: Vec<u8>,
}

impl Reply {
    /// A reply of any kind, for what the host answers itself.
    pub fn new(media_type: &'static str, bytes: Vec<u8>) -> Reply {
        Reply { media_type, bytes }
    }

    pub(super) fn text(bytes: Vec<u8>) -> Reply {
        Reply::new("text/plain; charset=utf-8", bytes)
    }

    pub(super) fn json(record: impl Serialize) -> Reply {
        let bytes = serde_json::to_vec(&record).expect("a reply has only strings for keys");
        Reply::new("application/json", bytes)
    }
}

/// Why a request has no reply. It prints as a message for the page's user.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct PageError(pub(super) String);

impl PageError {
    /// For `map_err`: says what failed, and then why.
    pub(super) fn under<E: Display>(heading: &str) -> impl FnOnce(E) -> PageError {
        move |cause| PageError(format!("{heading}: {cause}"))
    }
}

impl From<Error> for PageError {
    fn from(error: Error) -> PageError {
        PageError(error.to_string())
    }
}

impl From<PuzzleError> for PageError {
    fn from(error: PuzzleError) -> PageError {
        PageError(error.to_string())
    }
}

/// A picture as two SVG documents, which the script lays out.
#[derive(Serialize)]
pub(super) struct SvgParts {
    grid: String,
    key: Option<String>,
}

impl SvgParts {
    pub fn of(picture: Picture) -> SvgParts {
        let (grid, key) = picture.to_svg_parts();
        SvgParts { grid, key }
    }
}

/// A puzzle in our JSON.
pub(super) type PuzzleJson = Box<RawValue>;

pub(super) fn puzzle_json(puzzle: &Puzzle) -> PuzzleJson {
    RawValue::from_string(puzzle.to_json()).expect("a puzzle is written as JSON")
}

pub(super) fn digit_lists(sets: &[DigitSet]) -> Vec<Vec<Digit>> {
    sets.iter().map(|digits| digits.iter().collect()).collect()
}
