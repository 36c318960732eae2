//! What stands for other programs in WebAssembly, which can start none.

use super::{Engine, SatError};
use crate::deadline::Deadline;
use std::convert::Infallible;
use std::io::{self, Read};
use std::{fmt, str::FromStr};

/// There is no such value.
#[derive(Clone, Debug)]
pub(crate) struct Program(Infallible);

impl Program {
    pub fn parse(role: &str, command: &str) -> Result<Program, SatError> {
        Err(SatError(format!("{role} {command} is a program, and WebAssembly can run none")))
    }

    pub fn name(&self) -> &str {
        match self.0 {}
    }

    pub fn is_found(&self) -> bool {
        match self.0 {}
    }

    pub fn filter<T>(
        &self,
        _: &str,
        _: &Deadline,
        _: impl FnOnce(&mut dyn Read) -> Result<T, SatError>,
    ) -> io::Result<T> {
        match self.0 {}
    }
}

impl fmt::Display for Program {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {}
    }
}

/// A solver program. In WebAssembly there is no such value, and parsing one is an error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ExternalSolver {}

impl FromStr for ExternalSolver {
    type Err = SatError;

    fn from_str(command: &str) -> Result<Self, SatError> {
        Err(SatError(format!(
            "solver {command} is not built in, and WebAssembly can run no other program; use \
             varisat, batsat, bitboard or logic"
        )))
    }
}

impl fmt::Display for ExternalSolver {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        match *self {}
    }
}

impl ExternalSolver {
    pub(crate) fn engine(&self, _: &Deadline) -> Box<dyn Engine> {
        match *self {}
    }

    /// Does nothing, since no solver program is running.
    pub fn end_all() {}

    /// Checks that the program exists.
    pub fn find(&self) -> Result<(), SatError> {
        match *self {}
    }
}
