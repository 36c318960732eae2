//! Writes clauses in the DIMACS CNF format.

use super::{ClauseSink, Lit, Note};
use std::io::{self, Write};

/// A sink that writes each clause as it comes. The first error is kept for `finish`.
pub(crate) struct DimacsWriter<W: Write> {
    output: io::BufWriter<W>,
    status: io::Result<()>,
    /// Whether notes become comments among the clauses.
    pub annotates: bool,
}

impl<W: Write> DimacsWriter<W> {
    /// Several solvers reject a header whose counts are off, so they must be known beforehand.
    pub fn new(output: W, comments: &str, variables: usize, clauses: u64) -> Self {
        let mut output = io::BufWriter::with_capacity(1 << 16, output);
        let status = comments
            .lines()
            .try_for_each(|line| writeln!(output, "c {line}"))
            .and_then(|()| writeln!(output, "p cnf {variables} {clauses}"));
        DimacsWriter { output, status, annotates: false }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.status?;
        self.output.flush()
    }
}

impl<W: Write> ClauseSink for DimacsWriter<W> {
    fn takes_notes(&self) -> bool {
        self.annotates
    }

    fn add_note(&mut self, note: Note) {
        if self.status.is_ok() {
            self.status = match note {
                Note::Clauses(text) => writeln!(self.output, "c {text}"),
                Note::Constraint(_) => Ok(()),
                Note::Variable(lit, text) => {
                    writeln!(self.output, "c variable {}: {text}", lit.number())
                }
            };
        }
    }

    fn add_clause(&mut self, clause: &[Lit]) {
        if self.status.is_ok() {
            let mut number = itoa::Buffer::new();
            self.status = clause
                .iter()
                .try_for_each(|lit| {
                    self.output.write_all(number.format(lit.number()).as_bytes())?;
                    self.output.write_all(b" ")
                })
                .and_then(|()| self.output.write_all(b"0\n"));
        }
    }
}
