//! `--to csv`, and the rows that records came in.

use crate::cli::forms::as_field;
use crate::cli::system::terminal;
use crate::prose::excerpt;
use std::collections::HashSet;
use std::sync::Arc;
use sudoku_sat::format::Item;
use sudoku_sat::format::table::{CsvWriter, Row, Rows};
use sudoku_sat::{Classic, Puzzle};

/// A file in which each row has keys of its own would get a warning for each.
const MAX_NAMES_LEFT_OUT: usize = 20;

/// The columns that a command adds. They are named as the members of its JSON.
pub type Columns = &'static [&'static str];

/// The table that a run writes. The first record decides its columns.
#[derive(Default)]
pub struct OutputTable {
    columns: Columns,
    /// Whether there is to be no table unless the first record is a row of CSV.
    needs_csv: bool,
    has_begun: bool,
    writer: Option<Arc<CsvWriter>>,
    left_out: HashSet<String>,
}

impl OutputTable {
    pub fn adding(columns: Columns) -> OutputTable {
        OutputTable { columns, ..OutputTable::default() }
    }

    pub fn only_for_csv() -> OutputTable {
        OutputTable { needs_csv: true, ..OutputTable::default() }
    }

    /// Takes the next batch of the input.
    pub fn admit(&mut self, source: &str, items: &[Item], cursor: &mut RowCursor) {
        let is_record = |item: &Item| match item {
            // An error with no syntax is about the whole source.
            Item::Other(found) => !matches!(&**found, Err(error) if error.syntax.is_none()),
            _ => true,
        };
        if !self.has_begun && items.iter().any(is_record) {
            let first = (0..items.len()).find_map(|index| cursor.rows.get(index));
            let is_wanted = !self.needs_csv || first.is_some_and(|row| !row.is_json());
            self.writer = is_wanted.then(|| Arc::new(CsvWriter::like(first)));
            self.has_begun = true;
            cursor.owes_header = true;
        }
        let Some(writer) = &self.writer else { return };
        for name in cursor.rows.names().filter(|name| !writer.has(name)) {
            if self.left_out.len() < MAX_NAMES_LEFT_OUT && self.left_out.insert(name.into()) {
                let name = excerpt(name);
                terminal::note(format_args!(
                    "{source}: warning: {name} is left out, since the first row has no such column"
                ));
            }
        }
        cursor.csv = Some((writer.clone(), self.columns));
    }
}

/// Follows the records of a chunk through the rows of their batch.
#[derive(Clone, Default)]
pub struct RowCursor {
    rows: Arc<Rows>,
    /// How many records of the batch have been reached.
    reached: usize,
    csv: Option<(Arc<CsvWriter>, Columns)>,
    owes_header: bool,
    /// The latest record, if it is a classic line with no row, and a table is being written.
    givens: Option<Classic>,
}

impl RowCursor {
    pub fn new(rows: Rows) -> RowCursor {
        RowCursor { rows: Arc::new(rows), ..RowCursor::default() }
    }

    /// A cursor for the next records, which this one then skips.
    pub fn split_off(&mut self, records: usize) -> RowCursor {
        let first = self.clone();
        self.reached += records;
        self.owes_header = false;
        first
    }

    /// Moves on to the next record. Before the first of all, it writes the header.
    #[inline]
    pub fn advance(&mut self, item: &Item, out: &mut Vec<u8>) {
        self.reached += 1;
        if let Some((writer, columns)) = &self.csv {
            if std::mem::take(&mut self.owes_header) {
                writer.write_header(columns, out);
            }
            self.givens = item.classic().filter(|_| self.row().is_none()).copied();
        }
    }

    /// The row of the latest record.
    #[inline]
    pub fn row(&self) -> Option<Row<'_>> {
        self.rows.get(self.reached.checked_sub(1)?)
    }

    /// The columns to add, if a table is being written.
    #[inline]
    pub fn columns(&self) -> Option<Columns> {
        self.csv.as_ref().map(|&(_, columns)| columns)
    }

    /// Writes a row of the table, with a field for each added column.
    #[inline]
    pub fn write(
        &self,
        row: Option<Row>,
        puzzle: Option<&Puzzle>,
        added: &[&[u8]],
        out: &mut Vec<u8>,
    ) {
        let Some((writer, _)) = &self.csv else { return };
        let text = || match (puzzle, self.givens) {
            (Some(puzzle), _) => as_field(puzzle),
            (None, Some(givens)) => {
                let cells = givens.map(|digit| if digit == 0 { b'.' } else { b'0' + digit });
                String::from_utf8(cells.into()).unwrap_or_default()
            }
            (None, None) => String::new(),
        };
        writer.write_row(row, text, added, out);
    }
}
