//! Other people's encoders: programs that read a puzzle and write DIMACS.

mod formula;
mod numbering;
mod search;

pub use formula::ForeignFormula;
pub use search::GridCount;

use crate::Error;
use crate::deadline::{Cancel, Duration, TimeLimit};
use crate::dimacs::{CnfFile, Scheme};
use crate::format::Form;
use crate::grid::Shape;
use crate::puzzle::Puzzle;
use crate::sat::{Program, SatError, reader};
use std::collections::HashMap;
use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::sync::{Arc, Mutex};

/// So that a program which hangs is ended, though nobody has set a limit.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

/// A program that reads one puzzle on standard input, as a line with `.` for blanks, and writes
/// DIMACS CNF to standard output. Above 9x9, the line has a space between cells.
///
/// It parses from a command line, as an [`ExternalSolver`](crate::ExternalSolver) does, and is run
/// without a shell. The word `{}` stands for a file that holds the line.
///
/// ```no_run
/// let encoder: sudoku_sat::ExternalEncoder = "python3 encode.py".parse()?;
/// let puzzle = "1.....2..3.....4".parse()?;
/// let formula = encoder.formula(&puzzle)?;
/// println!("{}", formula.solve(&sudoku_sat::Solver::new())?.into_solution()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct ExternalEncoder {
    program: Program,
    scheme: Option<Scheme>,
    time: TimeLimit,
    /// The numbering that a trial run has shown for each shape. Clones share it.
    probed: Arc<Mutex<HashMap<Shape, Option<Scheme>>>>,
}

impl FromStr for ExternalEncoder {
    type Err = Error;

    fn from_str(command: &str) -> Result<Self, Error> {
        Ok(ExternalEncoder {
            program: Program::parse("encoder", command)
                .map_err(|error| Error::Encoder(error.to_string()))?,
            scheme: None,
            time: TimeLimit { timeout: Some(DEFAULT_TIMEOUT), cancel: None },
            probed: Arc::default(),
        })
    }
}

impl fmt::Display for ExternalEncoder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.program.fmt(f)
    }
}

impl ExternalEncoder {
    /// Says how its cell variables are numbered. By default that is worked out.
    pub fn numbering(self, scheme: Scheme) -> ExternalEncoder {
        ExternalEncoder { scheme: Some(scheme), ..self }
    }

    /// Ends each run of the program after this long. The default is a minute.
    pub fn timeout(mut self, timeout: Duration) -> ExternalEncoder {
        self.time.timeout = Some(timeout);
        self
    }

    /// Lets another thread end the program.
    pub fn cancelled_by(mut self, cancel: &Cancel) -> ExternalEncoder {
        self.time.cancel = Some(cancel.clone());
        self
    }

    /// Checks that the program exists, so that a batch can fail once instead of on each puzzle.
    pub fn find(&self) -> Result<(), Error> {
        if self.program.is_found() {
            return Ok(());
        }
        let name = self.program.name();
        Err(Error::Encoder(if Path::new(name).is_file() {
            format!(
                "encoder {name} is a file, but not a program on the path; put its interpreter \
                 first, as in 'python3 {name}', or make it executable and give its path"
            )
        } else {
            format!("encoder {name} was not found")
        }))
    }

    /// Runs the program on a puzzle, and reads what it writes. Lines of other text are skipped, and
    /// are among the file's [warnings](CnfFile::warnings).
    ///
    /// A line cannot tell of a whole-grid rule, such as anti-king, so the program must know that.
    ///
    /// # Errors
    /// [`Error::Unsupported`] if the puzzle has any other clue than its givens. [`Error::Encoder`]
    /// if the program fails, reaches its time limit, or writes over 512 MiB or no DIMACS.
    pub fn encode(&self, puzzle: &Puzzle) -> Result<CnfFile, Error> {
        if let Some(clues) = beyond_a_line(puzzle) {
            return Err(Error::Unsupported(format!(
                "encoder {self} is given only a line of digits, which cannot hold {clues}"
            )));
        }
        self.find()?;
        let line = Form::Line.write(puzzle.givens());
        let listing = self.program.filter(&line, &self.time.start(), |output| {
            reader::read_printed(output)
                .map_err(|cause| SatError(format!("its standard output is not DIMACS: {cause}")))
        });
        if self.time.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            return Err(Error::timed_out());
        }
        Ok(CnfFile { listing: listing.map_err(|cause| self.fault(cause))? })
    }

    fn fault(&self, cause: impl fmt::Display) -> Error {
        Error::Encoder(format!("encoder {self}: {cause}"))
    }
}

/// Names a part of the puzzle that a program could know only by being told.
fn beyond_a_line(puzzle: &Puzzle) -> Option<String> {
    let mut rules = puzzle.rules().variants().iter();
    let placed = rules.find(|rule| !rule.cells().is_empty()).map(ToString::to_string);
    (puzzle.layout().features().into_iter().next())
        .or(placed)
        .or_else(|| puzzle.shape().block().is_none().then(|| "irregular regions".into()))
        .or_else(|| puzzle.pencilmarks().map(|_| "pencilmarks".into()))
}
