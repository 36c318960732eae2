//! Boards for a puzzle whose layout is known, and is not the ordinary one. Text alone would not say
//! that 0 is a digit, or where the holes are. Layers may follow the grid, each under its name.

use super::Found;
use super::cells::{Span, face_values};
use super::output::Output;
use crate::format::stored::values;
use crate::format::{ParseError, Record};
use crate::grid::{Cell, Grid, Layer, Layout};
use crate::prose::count;
use crate::puzzle::{Puzzle, Syntax};

/// Face values, with `None` for a blank.
type Values = Vec<Option<u32>>;

/// The grid or a layer, as far as it has been written.
struct Sheet {
    name: String,
    cells: Vec<Cell>,
    columns: usize,
    highest: u32,
    values: Values,
}

impl Sheet {
    fn of_grid(layout: &Layout) -> Sheet {
        let shape = layout.shape();
        Sheet {
            name: "the board".into(),
            cells: shape.cells().collect(),
            columns: shape.columns(),
            highest: shape.digits().highest(),
            values: Vec::new(),
        }
    }

    fn of_layer(layer: &Layer) -> Sheet {
        Sheet {
            name: format!("the layer {}", layer.name),
            cells: layer.cells().collect(),
            columns: layer.size().map_or(layer.cell_count(), |(_, columns)| columns),
            highest: layer.digits.highest(),
            values: Vec::new(),
        }
    }

    fn is_full(&self, layout: &Layout) -> bool {
        self.cells[self.values.len()..].iter().all(|&cell| layout.is_hole(cell))
    }

    /// The values of the next rows, or of all that are left. Holes may be written or left out.
    fn placed(&self, row: &[Option<u32>], layout: &Layout) -> Option<Values> {
        let rest = &self.cells[self.values.len()..];
        let open = |cells: &[Cell]| cells.iter().filter(|&&cell| !layout.is_hole(cell)).count();
        let placed_in = |cells: &[Cell]| {
            let has_holes_written = cells.get(row.len()..).is_some_and(|after| open(after) == 0);
            let mut values = row.iter().copied();
            let next = |&cell: &Cell| {
                if has_holes_written || !layout.is_hole(cell) { values.next()? } else { None }
            };
            (has_holes_written || open(cells) == row.len())
                .then(|| cells.iter().map(next).collect())
        };
        let next_row = &rest[..self.columns.min(rest.len())];
        let several = rest.get(..row.len()).filter(|_| row.len().is_multiple_of(self.columns));
        [next_row, rest].into_iter().chain(several).find_map(placed_in)
    }

    /// A row of the wrong length still takes its place, so that the next board is not spoilt too.
    fn add(&mut self, row: &[Option<u32>], layout: &Layout) -> Result<(), String> {
        if let Some(values) = self.placed(row, layout) {
            self.values.extend(values);
            return Ok(());
        }
        let start = self.values.len();
        let length = if row.len() < 2 * self.columns { self.columns } else { self.cells.len() };
        self.values.resize(self.cells.len().min(start + length), None);
        let cells = self.cells[start..self.values.len()].iter();
        let expected = cells.filter(|&&cell| !layout.is_hole(cell)).count();
        Err(format!(
            "a line of {} has {}, expected {expected}",
            self.name,
            count(row.len(), "cell")
        ))
    }
}

/// One board, as its lines come.
pub(super) struct Board {
    puzzle: Puzzle,
    grid: Sheet,
    layers: Vec<Sheet>,
    /// The first thing that was wrong with it.
    fault: Option<String>,
}

impl Board {
    pub fn for_puzzle(puzzle: &Puzzle) -> Board {
        let grid = Sheet::of_grid(puzzle.layout());
        Board { puzzle: puzzle.clone(), grid, layers: Vec::new(), fault: None }
    }

    pub fn has_whole_grid(&self) -> bool {
        self.grid.is_full(self.puzzle.layout())
    }

    pub fn forget_grid(&mut self) {
        self.grid.values.clear();
    }

    pub fn add_row(&mut self, row: &[Option<u32>]) {
        let added = self.grid.add(row, self.puzzle.layout());
        self.fault = self.fault.take().or(added.err());
    }

    /// The layer that the line names, and what follows the name.
    fn heading<'a>(&self, line: &'a str) -> Option<(&Layer, &'a str)> {
        let (name, rest) = line.split_once(':')?;
        Some((self.puzzle.layout().layer_named(name.trim())?, rest))
    }

    fn open_layer(&self) -> Option<&Sheet> {
        self.layers.last().filter(|layer| !layer.is_full(self.puzzle.layout()))
    }

    /// Takes the line if it is the name of a layer, or one of its rows.
    pub fn take_layer_line(&mut self, line: &str) -> bool {
        let heading = self.heading(line).map(|(layer, rest)| (Sheet::of_layer(layer), rest));
        let text = heading.as_ref().map_or(line, |&(_, rest)| rest);
        let sheet = heading.as_ref().map(|(sheet, _)| sheet).or(self.open_layer());
        let Some(row) = sheet.and_then(|sheet| row_in(text, sheet)) else { return false };
        if let Some((sheet, _)) = heading {
            self.layers.retain(|earlier| earlier.name != sheet.name);
            self.layers.push(sheet);
        }
        if let Some(layer) = self.layers.last_mut().filter(|_| !row.is_empty()) {
            let added = layer.add(&row, self.puzzle.layout());
            self.fault = self.fault.take().or(added.err());
        }
        true
    }

    pub fn into_grid(self) -> Result<Grid, String> {
        self.fault.map_or(Ok(()), Err)?;
        let mut grid = self.puzzle.grid_of(Vec::new());
        for sheet in [self.grid].iter().chain(&self.layers) {
            if !sheet.is_full(self.puzzle.layout()) {
                let found = count(sheet.values.len() / sheet.columns, "row");
                let expected = sheet.cells.len() / sheet.columns;
                return Err(format!("{} has {found}, expected {expected}", sheet.name));
            }
            for (&cell, &value) in sheet.cells.iter().zip(&sheet.values) {
                values::fill(&mut grid, cell, value).map_err(|error| error.to_string())?;
            }
        }
        Ok(grid)
    }
}

/// The cells in a line, which are none if it is a rule. `None` if it is words.
fn row_in(line: &str, sheet: &Sheet) -> Option<Values> {
    // A Prolog term ends with a full stop.
    let line = line.trim_end().strip_suffix("].").unwrap_or(line);
    if !face_values::has_cells(line) {
        return Some(Vec::new());
    }
    face_values::of_row(line, None, Some(sheet.highest)).ok()
}

/// The boards in a text, where the options name their puzzle.
#[derive(Default)]
pub(super) struct Boards {
    /// The board that is under way, and its first line.
    held: Option<(Board, u64)>,
}

impl Boards {
    /// Whether the line goes on a board or begins one.
    pub fn claims(&self, line: Span, puzzle: &Puzzle) -> bool {
        let fresh = Sheet::of_grid(puzzle.layout());
        let row = row_in(line.text, &fresh);
        let begins = |row: &Values| !row.is_empty() && fresh.placed(row, puzzle.layout()).is_some();
        let goes_on = |(board, _): &(Board, u64)| {
            board.heading(line.text).is_some()
                || board.open_layer().is_some_and(|layer| row_in(line.text, layer).is_some())
                || !board.has_whole_grid() && row.is_some()
        };
        // A bracket alone may open a list of JSON objects.
        let is_rule = row.as_ref().is_some_and(Vec::is_empty) && !line.text.contains('[');
        is_rule || row.as_ref().is_some_and(begins) || self.held.as_ref().is_some_and(goes_on)
    }

    pub fn take(&mut self, line: Span, output: &mut Output) {
        let Some(puzzle) = output.options.boards_for.clone() else { return };
        if self.held.as_mut().is_some_and(|(board, _)| board.take_layer_line(line.text)) {
            return;
        }
        let row = row_in(line.text, &Sheet::of_grid(puzzle.layout()));
        let Some(row) = row.filter(|row| !row.is_empty()) else { return };
        if self.held.as_ref().is_some_and(|(board, _)| board.has_whole_grid()) {
            self.flush(output);
        }
        self.held.get_or_insert_with(|| (Board::for_puzzle(&puzzle), line.line)).0.add_row(&row);
    }

    pub fn flush(&mut self, output: &mut Output) {
        if let Some((board, line)) = self.held.take() {
            output.push(record(board, line));
        }
    }
}

fn record(board: Board, line: u64) -> Found {
    let record = Record::new(board.puzzle.clone(), line, Syntax::Grid);
    let grid = board.into_grid().map_err(|cause| ParseError::on(line, cause))?;
    Ok(Record { solution: Some(grid), ..record })
}
