//! Exit codes.

use sudoku_sat::Error;

/// How a run ended. In a batch, a later variant outranks an earlier one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Yes,
    No,
    GaveUp,
    BadInput,
}

impl Status {
    pub fn code(self) -> u8 {
        match self {
            Status::Yes => 0,
            Status::No => 1,
            Status::BadInput => 2,
            Status::GaveUp => 3,
        }
    }

    pub fn of_error(error: &Error) -> Status {
        match error {
            Error::NoSolution | Error::SeveralSolutions => Status::No,
            Error::GaveUp(_) => Status::GaveUp,
            _ => Status::BadInput,
        }
    }

    /// Keeps whichever outranks the other.
    pub fn raise(&mut self, other: Status) {
        *self = other.max(*self);
    }
}
