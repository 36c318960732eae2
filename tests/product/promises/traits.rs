//! The traits of public types, and what else the compiler checks: there is nothing to run.

use serde::{Serialize, de::DeserializeOwned};
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;
use sudoku_sat::dimacs::{Export, Legend};
use sudoku_sat::*;

macro_rules! implement {
    ([$($bounds:tt)*]: $($type:ty),*) => {
        const _: () = {
            const fn check<T: $($bounds)*>() {}
            $(check::<$type>();)*
        };
    };
}

implement!([Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static]:
    Backend, Cell, Count, DigitSet, Encoding, EncodingError, Export, ExternalSolver, Form,
    Generator, Grade, Grid, House, HouseKind, Legend, Outcome, ParseError, Puzzle, PuzzleError,
    ReadOptions, Reason, Record, Rule, Rules, SatError, Shape, Solver, Step, Symmetry, Syntax,
    Technique, Uniqueness, Violation);
implement!([Send + Sync + Unpin + UnwindSafe + RefUnwindSafe]: Explanation);
implement!([Send + Sync + Unpin + From<SatError> + From<std::io::Error> + 'static]: Error);
implement!([Send + Unpin]: Reader);

implement!([Copy]:
    Cell, Count, DigitSet, Form, Grade, House, HouseKind, Shape, Symmetry, Syntax, Technique);
implement!([Eq]:
    Backend, Cell, Count, DigitSet, Encoding, EncodingError, ExternalSolver, Form, Grade, Grid,
    House, HouseKind, Outcome, ParseError, Puzzle, PuzzleError, Reason, Rule, Rules, SatError,
    Shape, Step, Symmetry, Syntax, Technique, Uniqueness, Violation);
implement!([Ord]: Cell, Grade);
implement!([Hash]: Cell, DigitSet, Grade, Grid, House, HouseKind, Shape, Technique);
implement!([Default]: Backend, DigitSet, Export, ReadOptions, Reason, Solver, Symmetry);

implement!([Display]:
    Backend, Cell, Count, ExternalSolver, Form, Grade, Grid, House, HouseKind, Reason, Rule,
    Shape, Technique);
implement!([std::error::Error]: EncodingError, Error, ParseError, PuzzleError, SatError, Violation);
implement!([FromStr<Err = SatError>]: Backend, ExternalSolver);
implement!([FromStr<Err = ParseError>]: Puzzle);
implement!([FromStr<Err = PuzzleError> + TryFrom<String, Error = PuzzleError>]: Cell);
implement!([From<Cell>]: String);
implement!([Serialize]: Cell, Rule);
implement!([DeserializeOwned]: Cell, Encoding, Rule);

implement!([Iterator<Item = Result<Record, ParseError>>]: Reader);
implement!([Iterator<Item = Result<Step, Error>>]: Explanation);
implement!([BitAnd<Output = DigitSet> + BitOr<Output = DigitSet> + Not<Output = DigitSet>]: DigitSet);
implement!([BitAndAssign + BitOrAssign + FromIterator<Digit>]: DigitSet);

// Rustdoc shows neither the auto traits of an `impl Iterator` nor that a constant may be a pattern,
// so `.ci/api` cannot check these.
const _: fn(&Grid, &Transcript, &compare::Experiment, &format::table::Rows) =
    |grid, transcript, experiment, rows| {
        fn crosses_threads(_: impl Send + Sync) {}
        crosses_threads((grid.filled(), grid.rows(), grid.shape().cells(), DigitSet::EMPTY.iter()));
        crosses_threads((Encoding::built_in(), Technique::all()));
        crosses_threads((transcript.clauses(), experiment.failures(), rows.names()));
    };
const _: fn(Shape, DigitSet) -> bool =
    |shape, digits| matches!((shape, digits), (Shape::CLASSIC, DigitSet::EMPTY));
