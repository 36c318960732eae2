//! A samurai and its kin: 9x9 grids that overlap, drawn on one canvas with gaps between them.

use super::{CellRow, Span, Symbol, Token, is_bar};
use crate::format::read::Found;
use crate::format::{ParseError, Record};
use crate::grid::{Cell, Digit, Layout, PuzzleError, Shape};
use crate::prose::count;
use crate::puzzle::{Puzzle, Syntax};
use crate::rules::Rules;
use std::collections::{BTreeSet, HashSet};
use std::ops::{Range, RangeInclusive};

const SIDE: usize = 9;
/// Grids overlap by whole blocks.
const BLOCK: usize = 3;
/// The rows or columns of a canvas.
const EXTENTS: RangeInclusive<usize> = SIDE + BLOCK..=7 * SIDE;
pub const SAMURAI_SIDE: usize = 21;
const SAMURAI_CORNERS: [(usize, usize); 5] = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)];
/// Where gaps look like blanks, it takes this many givens to tell a samurai from a 21x21.
const MIN_GIVENS: usize = 17;
/// With more cells than this out of place, it is a 21x21 and no damaged samurai.
const MAX_SLIPS: usize = 2;

const UNCLEAR: &str = "these seem to be overlapping grids, but the gaps do not show where each \
    lies; give it as JSON, with its \"grids\"";

/// What is written in each place. Where spaces stand for a gap, nothing is.
type Canvas = Vec<Vec<Option<Token>>>;

/// The puzzle that the rows make, if they are of this kind.
pub fn read(rows: &[CellRow], syntax: Syntax) -> Option<Found> {
    if !EXTENTS.contains(&rows.len()) || rows.iter().all(|row| row.width() <= SIDE) {
        return None;
    }
    let canvas = match as_samurai(rows) {
        Some(Err(error)) => return Some(Err(error)),
        Some(Ok(canvas)) => canvas,
        None => as_aligned(rows)?,
    };
    let line = rows[0].line;
    let readings = by_gaps(&canvas);
    let clear = readings.iter().find(|corners| each_has_own_cells(corners));
    let corners = clear.cloned().map(Ok).or_else(|| by_givens(&canvas));
    let unclear = || (!readings.is_empty()).then(|| Err(ParseError::on(line, UNCLEAR)));
    let corners = match corners.or_else(unclear)? {
        Ok(corners) => corners,
        Err(error) => return Some(Err(error)),
    };
    let puzzle = puzzle(&canvas, &corners).map_err(|error| ParseError::on(line, error));
    Some(puzzle.map(|puzzle| Record::new(puzzle, line, syntax)))
}

/// The same where one samurai may follow another with no gap.
pub fn read_all(rows: &[CellRow], syntax: Syntax) -> Option<Vec<Found>> {
    let each: Option<Vec<Found>> =
        rows.chunks(SAMURAI_SIDE).map(|rows| read(rows, syntax)).collect();
    let is_whole = |each: &Vec<Found>| rows.len().is_multiple_of(SAMURAI_SIDE) && !each.is_empty();
    each.filter(is_whole).or_else(|| Some(vec![read(rows, syntax)?]))
}

/// The same for the rows of a samurai that are run together.
pub fn read_flat(tokens: &[Token], line: u64, syntax: Syntax) -> Option<Found> {
    let rows = || tokens.chunks(SAMURAI_SIDE).map(|row| CellRow::new(row.to_vec(), line));
    (tokens.len() == SAMURAI_SIDE.pow(2)).then(|| read(&Vec::from_iter(rows()), syntax))?
}

/// Whether the rows so far are those of a samurai with spaces for its gaps.
pub fn is_begun<'a>(rows: impl Iterator<Item = &'a CellRow>) -> bool {
    let widths = Vec::from_iter(rows.map(CellRow::width));
    (SIDE..=SAMURAI_SIDE).contains(&widths.len())
        && widths.iter().enumerate().all(|(row, &width)| width == open_columns(row).count())
}

/// A row of a samurai whose gaps have a mark that would make it a comment, a rule or words.
pub fn marked_row(line: Span) -> Option<CellRow> {
    let is_ink = |c: char| !c.is_whitespace() && !is_bar(c);
    if line.text.len() > 8 * SAMURAI_SIDE || !line.text.contains(['#', '-', '=', '~', '@', '%']) {
        return None;
    }
    let cells = line.text.chars().zip(line.as_cells()).filter(|&(c, _)| is_ink(c));
    let tokens = Vec::from_iter(cells.map(|(_, token)| token));
    let has_numbers =
        line.text.split(|c| !is_ink(c)).any(|word| word.len() > 1 && word.len() % BLOCK != 0);
    let fits = |row: usize| {
        let mark =
            tokens[(0..).find(|&column| !is_open(row, column)).expect("it has a gap")].symbol;
        let is_in_place = |(column, token): (usize, &Token)| {
            if is_open(row, column) {
                token.symbol.is_plain() && token.symbol != mark
            } else {
                token.symbol == mark
            }
        };
        !mark.is_digit() && tokens.iter().enumerate().all(is_in_place)
    };
    let is_row = match tokens.len() {
        SAMURAI_SIDE => fits(0) || fits(SIDE),
        15 => fits(SIDE),
        _ => false,
    };
    (is_row && !has_numbers).then(|| CellRow::new(tokens, line.line))
}

fn samurai_corners() -> [Cell; 5] {
    SAMURAI_CORNERS.map(|(row, column)| Cell::new(row, column))
}

fn reach(start: usize) -> Range<usize> {
    start..start + SIDE
}

fn covers(corner: Cell, cell: Cell) -> bool {
    reach(corner.row).contains(&cell.row) && reach(corner.column).contains(&cell.column)
}

fn cells_from(corner: Cell) -> impl Iterator<Item = Cell> {
    reach(corner.row).flat_map(move |row| reach(corner.column).map(move |it| Cell::new(row, it)))
}

/// Whether a samurai has a cell here.
fn is_open(row: usize, column: usize) -> bool {
    samurai_corners().into_iter().any(|corner| covers(corner, Cell::new(row, column)))
}

fn open_columns(row: usize) -> impl Iterator<Item = usize> {
    (0..SAMURAI_SIDE).filter(move |&column| is_open(row, column))
}

/// Rows that have just a samurai's cells. These tell where they lie, however they are indented.
fn as_samurai(rows: &[CellRow]) -> Option<Result<Canvas, ParseError>> {
    let is_misfit = |&(index, row): &(usize, &CellRow)| row.width() != open_columns(index).count();
    let misfits = Vec::from_iter(rows.iter().enumerate().filter(is_misfit));
    if rows.len().abs_diff(SAMURAI_SIDE) > BLOCK || misfits.len() > 2 * MAX_SLIPS {
        return None;
    } else if rows.len() != SAMURAI_SIDE {
        let cause = format!("the samurai has {} rows, expected {SAMURAI_SIDE}", rows.len());
        return Some(Err(ParseError::on(rows[0].line, cause)));
    } else if let Some((index, row)) = misfits.first() {
        let found = count(row.width(), "cell");
        let expected = open_columns(*index).count();
        let cause = format!("row {} of the samurai has {found}, expected {expected}", index + 1);
        return Some(Err(ParseError::on(row.line, cause)));
    }
    let placed = |(index, row): (usize, &CellRow)| {
        let mut places = vec![None; SAMURAI_SIDE];
        for (column, &token) in open_columns(index).zip(&row.tokens) {
            places[column] = Some(token);
        }
        places
    };
    Some(Ok(rows.iter().enumerate().map(placed).collect()))
}

/// Rows of one length, or else rows whose cells stand under each other.
fn as_aligned(rows: &[CellRow]) -> Option<Canvas> {
    if !rows.len().is_multiple_of(BLOCK) || rows.iter().any(|row| row.width() % BLOCK != 0) {
        return None;
    } else if rows.iter().all(|row| row.width() == rows[0].width()) {
        return Some(
            rows.iter().map(|row| row.tokens.iter().copied().map(Some).collect()).collect(),
        );
    }
    let columns = BTreeSet::from_iter(rows.iter().flat_map(|row| &row.tokens).map(|it| it.column));
    let placed = |row: &CellRow| {
        let at = |&column: &usize| row.tokens.iter().copied().find(|token| token.column == column);
        columns.iter().map(at).collect()
    };
    EXTENTS.contains(&columns.len()).then(|| rows.iter().map(placed).collect())
}

fn written(canvas: &Canvas) -> impl Iterator<Item = (Cell, Token)> {
    canvas.iter().enumerate().flat_map(|(row, places)| {
        let places = places.iter().enumerate();
        places.filter_map(move |(column, &token)| Some((Cell::new(row, column), token?)))
    })
}

/// For each thing that may stand for a gap, the corners of all the squares that have none in them,
/// if those squares hold every cell.
fn by_gaps(canvas: &Canvas) -> Vec<Vec<Cell>> {
    let height = canvas.len();
    let width = canvas[0].len();
    let symbols = || written(canvas).map(|(_, token)| token.symbol);
    let is_canvas = [height, width].iter().all(|it| EXTENTS.contains(it) && it % BLOCK == 0)
        && !symbols().any(|symbol| matches!(symbol, Symbol::Number(10..) | Symbol::Letter(_)));
    if !is_canvas {
        return Vec::new();
    }
    let with_gaps = |mark: Option<Symbol>| {
        let cells = written(canvas).filter(|(_, token)| Some(token.symbol) != mark);
        let cells = cells.map(|(cell, token)| token.symbol.is_plain().then_some(cell));
        let cells: HashSet<Cell> = cells.collect::<Option<_>>()?;
        let starts = |extent: usize| (0..=extent - SIDE).step_by(BLOCK);
        let corners =
            starts(height).flat_map(|row| starts(width).map(move |it| Cell::new(row, it)));
        let is_whole = |&corner: &Cell| cells_from(corner).all(|cell| cells.contains(&cell));
        let corners = Vec::from_iter(corners.filter(is_whole));
        let covered: HashSet<Cell> = corners.iter().copied().flat_map(cells_from).collect();
        let overlap = covered.len() < corners.len() * SIDE * SIDE;
        (overlap && covered == cells && cells.len() < height * width).then_some(corners)
    };
    let mut seen = HashSet::new();
    let marks = symbols().filter(|symbol| !symbol.is_digit() && seen.insert(*symbol));
    marks.map(Some).chain([None]).filter_map(with_gaps).collect()
}

/// A square that lies wholly within others may be a grid, and may not.
fn each_has_own_cells(corners: &[Cell]) -> bool {
    let is_own = |cell: Cell| corners.iter().filter(|&&corner| covers(corner, cell)).count() == 1;
    corners.iter().all(|&corner| cells_from(corner).any(is_own))
}

/// The corners of a samurai, if the digits are small and stay out of its gaps.
fn by_givens(canvas: &Canvas) -> Option<Result<Vec<Cell>, ParseError>> {
    if [canvas.len(), canvas[0].len()] != [SAMURAI_SIDE; 2] {
        return None;
    }
    let slip = |(cell, token): (Cell, Token)| {
        let fault = match token.symbol.least_side() {
            10.. if is_open(cell.row, cell.column) => "is neither a digit from 1 to 9 nor a blank",
            1.. if !is_open(cell.row, cell.column) && !token.symbol.is_bad() => "lies in a gap",
            _ => return None,
        };
        Some(token.error(format!("this seems to be a samurai, but what is in {cell} {fault}")))
    };
    let slips = Vec::from_iter(written(canvas).filter_map(slip));
    let givens = written(canvas).filter(|(_, token)| token.symbol.is_digit()).count();
    let is_written = |cell: Cell| canvas[cell.row][cell.column].is_some();
    let is_whole = samurai_corners().into_iter().flat_map(cells_from).all(is_written);
    (is_whole && givens >= MIN_GIVENS && slips.len() <= MAX_SLIPS)
        .then(|| slips.into_iter().next().map_or(Ok(samurai_corners().into()), Err))
}

fn puzzle(canvas: &Canvas, corners: &[Cell]) -> Result<Puzzle, PuzzleError> {
    let rules = Rules::laid_out(Layout::overlapping(Shape::CLASSIC, corners)?)?;
    let digit = |cell: Cell| match canvas[cell.row][cell.column].map(|token| token.symbol) {
        Some(Symbol::Number(number)) => number as Digit,
        _ => 0,
    };
    let givens = rules.grid_of_cells(rules.shape().cells().map(digit).collect())?;
    Ok(Puzzle::blank(rules).with_givens(givens))
}
