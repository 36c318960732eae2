//! A DRAT proof that a puzzle has no solution, or no other than one.

use crate::Error;
use crate::deadline::Deadline;
use crate::dimacs::{Export, write_formula};
use crate::puzzle::{Grid, Puzzle};
use crate::sat::{Answer, ClauseSink, Engine, Varisat};
use crate::solve::decode;
use std::io::{self, Write};

/// Passes the proof on. It keeps the first error, which varisat would reduce to "stopped".
struct Recorder<W> {
    output: W,
    deadline: Deadline,
    error: Option<Error>,
    /// The last bytes written, to tell whether the proof ends with the empty clause.
    tail: Vec<u8>,
}

impl<W: Write> Write for Recorder<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.error.is_none() {
            self.error = match self.deadline.has_passed() {
                true => Some(Error::timed_out()),
                false => self.output.write_all(bytes).err().map(Error::Io),
            };
        }
        self.tail.extend(bytes);
        self.tail.drain(..self.tail.len().saturating_sub(3));
        if self.error.is_some() { Err(io::ErrorKind::Other.into()) } else { Ok(bytes.len()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

/// Writes the exported formula with a clause that excludes the solution, and its refutation.
pub(crate) fn write_proof(
    export: &Export,
    puzzle: &Puzzle,
    solution: Option<&Grid>,
    deadline: Deadline,
    [formula_file, proof_file]: [impl Write; 2],
) -> Result<(), Error> {
    let formula = export.formula(puzzle)?;
    let exclusion = solution.map(|grid| formula.variables.excluding(grid));
    write_formula(&formula, exclusion.as_deref(), formula_file)?;

    let mut recorder = Recorder { output: proof_file, deadline, error: None, tail: b"\n".to_vec() };
    let mut engine = Varisat::with_proof(&mut recorder);
    formula.emit(&mut engine, deadline)?;
    exclusion.iter().for_each(|clause| engine.add_clause(clause));
    let answer = engine.solve(&[])?;
    drop(engine);
    if let Some(error) = recorder.error {
        return Err(error);
    } else if answer != Answer::Unsatisfiable {
        // The verdict is already known, so only a weak encoding can have a model.
        return decode(&formula, answer).and(Err(Error::SeveralSolutions));
    } else if recorder.tail != b"\n0\n" {
        // varisat leaves it out when the conflict arises as the clauses load.
        recorder.output.write_all(b"0\n")?;
    }
    Ok(recorder.output.flush()?)
}
