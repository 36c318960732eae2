//! Works through the records of the input on one thread.

use crate::cli::input::{Chunk, Input};
use crate::cli::output::{Printer, Report, RunSummary};
use sudoku_sat::{Form, Record};

/// Where a record stands in the whole input.
#[derive(Clone, Copy)]
pub struct InputPosition {
    /// Counted from 1.
    pub number: usize,
    pub is_only: bool,
}

/// Has `answer` take each readable record. With no `form`, the command prints no record for each
/// puzzle. An error ends the run.
pub fn one_at_a_time(
    input: Input,
    form: Option<Form>,
    answer: &mut dyn FnMut(&Record, InputPosition, &mut Report) -> anyhow::Result<()>,
) -> anyhow::Result<RunSummary> {
    let chunks = input.chunks();
    let printer = Printer::new(chunks.bytes);
    let mut chunks = chunks.peekable();
    let mut number = 0;
    while let Some(Chunk { source, items, bytes, mut cursor }) = chunks.next() {
        let length = items.len();
        for item in items {
            number += 1;
            let is_only = number == 1 && length == 1 && chunks.peek().is_none();
            let mut report = Report::new(source.clone(), form).at(cursor.split_off(1));
            let result = match report.open(item) {
                Some(record) => answer(&record, InputPosition { number, is_only }, &mut report),
                None => Ok(()),
            };
            if form.is_none() {
                report.printout.output.clear();
            }
            printer.print(report.printout, bytes / length as u64, 1);
            result?;
        }
    }
    Ok(printer.finish())
}
