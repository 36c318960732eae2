//! Exit codes.

use sudoku_sat::Error;

/// How a run ended. In a batch, a later variant outranks an earlier one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Yes,
    No,
    GaveUp,
    BadInput,
    Interrupted,
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Exit::Yes => 0,
            Exit::No => 1,
            Exit::BadInput => 2,
            Exit::GaveUp => 3,
            // What shells report for a program that Ctrl-C ended.
            Exit::Interrupted => 130,
        }
    }

    pub fn of_error(error: &Error) -> Exit {
        match error {
            Error::NoSolution | Error::SeveralSolutions => Exit::No,
            Error::GaveUp(_) => Exit::GaveUp,
            _ => Exit::BadInput,
        }
    }

    /// An error that is not the library's is one of input or usage.
    pub fn of_any_error(error: &anyhow::Error) -> Exit {
        error.downcast_ref().map_or(Exit::BadInput, Exit::of_error)
    }

    /// Keeps whichever outranks the other.
    pub fn raise(&mut self, other: Exit) {
        *self = other.max(*self);
    }
}
