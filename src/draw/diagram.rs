//! A puzzle in box-drawing characters, for a terminal.

use super::area::pieces;
use super::clues::DrawnClue;
use super::groups::Group;
use super::{clues, groups};
use crate::grid::{Cell, Shape};
use crate::prose::printable;
use crate::rules::{Mark, Rules};
use std::ops::Range;

/// The character at which lines meet, by the weight of those going up, right, down and left, as
/// the digits of a number in base 3.
const JUNCTIONS: &str =
    " ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋";

#[derive(Clone, Copy, PartialEq)]
enum Border {
    None,
    Light,
    Heavy,
    /// That of a region, where a cage runs across it.
    Crossed,
}

impl Border {
    fn weight(self) -> usize {
        (self as usize).min(Border::Heavy as usize)
    }
}

/// The borders of regions and cages, with blank cells, and the other clues in words.
///
/// Where there are cages, they have light borders with the sum in the top one. Regions then have
/// heavy borders, broken where a cage runs across.
///
/// ```
/// use sudoku_sat::{Puzzle, draw::Diagram};
///
/// let puzzle: Puzzle = "1.....2..3.....4".parse()?;
/// let text = Diagram::new(puzzle.rules()).write(|cell| puzzle.givens().get(cell));
/// assert!(text.starts_with("┌──────┬──────┐\n│ 1  . │ .  . │\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Diagram {
    lines: Vec<Vec<char>>,
    /// The line of each row, and the first character of each column.
    rows: Vec<usize>,
    columns: Vec<usize>,
    width: usize,
    /// The cells of the grid, less its holes.
    cells: Vec<Cell>,
    notes: Vec<String>,
}

/// The cages that can be drawn: those in one piece, with a label that fits, and on no other.
struct Cages<'a> {
    shape: Shape,
    of_cell: Vec<Option<usize>>,
    labels: Vec<(Cell, &'a str)>,
}

impl<'a> Cages<'a> {
    fn take(&mut self, clue: &'a DrawnClue, width: usize) -> bool {
        let [Mark::Cage { cells, label }] = &clue.marks[..] else { return false };
        let fits = clue.is_drawn
            && (1..=width).contains(&label.chars().count())
            && cells.iter().all(|&cell| self.of_cell[self.shape.index(cell)].is_none());
        let [piece] = &pieces(cells, self.shape)[..] else { return false };
        if fits {
            for &cell in cells {
                self.of_cell[self.shape.index(cell)] = Some(self.labels.len());
            }
            self.labels.push((piece[0], label));
        }
        fits
    }

    fn between(&self, a: Option<Cell>, b: Option<Cell>, rules: &Rules) -> Border {
        let of_region = if self.labels.is_empty() { Border::Light } else { Border::Heavy };
        let (a, b) = match (a, b) {
            (None, None) => return Border::None,
            (Some(a), Some(b)) => (a, b),
            _ => return of_region,
        };
        let [first, second] = [a, b].map(|cell| self.of_cell[self.shape.index(cell)]);
        match (rules.region_of(a) == rules.region_of(b), first == second) {
            (true, true) => Border::None,
            (true, false) => Border::Light,
            (false, true) if first.is_some() => Border::Crossed,
            (false, _) => of_region,
        }
    }
}

impl Diagram {
    /// The diagram of any puzzle with these rules.
    pub fn new(rules: &Rules) -> Diagram {
        Diagram::with_room(rules, 0)
    }

    /// The same, with room for at least so many characters in each cell.
    pub fn with_room(rules: &Rules, characters: usize) -> Diagram {
        let shape = rules.shape();
        let clues = clues::of(rules, &[]);
        let width = shape.values().end().to_string().len().max(characters) + 2;
        let mut cages =
            Cages { shape, of_cell: vec![None; shape.cell_count()], labels: Vec::new() };
        let mut listed = Vec::from_iter(&clues);
        listed.retain(|clue| !cages.take(clue, width));

        // A row or column before the first wraps round, and so is outside the grid.
        let is_there = |&cell: &Cell| shape.contains(cell) && !rules.layout().is_hole(cell);
        let cell = |row, column| Some(Cell::new(row, column)).filter(is_there);
        let above = |row: usize, column| {
            cages.between(cell(row.wrapping_sub(1), column), cell(row, column), rules)
        };
        let left_of = |row, column: usize| {
            cages.between(cell(row, column.wrapping_sub(1)), cell(row, column), rules)
        };
        let junctions: Vec<char> = JUNCTIONS.chars().collect();
        let junction = |row: usize, column: usize| {
            let up = left_of(row.wrapping_sub(1), column);
            let arms =
                [up, above(row, column), left_of(row, column), above(row, column.wrapping_sub(1))];
            junctions[arms.iter().fold(0, |number, arm| 3 * number + arm.weight())]
        };
        // Only a gap with some border in it takes up room.
        let is_ruled = |column| (0..shape.rows()).any(|row| left_of(row, column) != Border::None);
        let is_ruled = Vec::from_iter((0..=shape.columns()).map(is_ruled));
        let line = |edge: &dyn Fn(usize) -> char, inside: &dyn Fn(usize) -> char| {
            let mut line = Vec::new();
            for (column, is_ruled) in is_ruled.iter().enumerate() {
                line.extend(is_ruled.then(|| edge(column)));
                if column < shape.columns() {
                    line.extend(std::iter::repeat_n(inside(column), width));
                }
            }
            line
        };

        let mut lines = Vec::new();
        let mut rows = Vec::new();
        for row in 0..=shape.rows() {
            if (0..shape.columns()).any(|column| above(row, column) != Border::None) {
                let stroke = |column| [' ', '─', '━', '╍'][above(row, column) as usize];
                lines.push(line(&|column| junction(row, column), &stroke));
            }
            if row < shape.rows() {
                rows.push(lines.len());
                let bar = |column| [' ', '│', '┃', '╏'][left_of(row, column) as usize];
                lines.push(line(&bar, &|_| ' '));
            }
        }
        let start =
            |column: usize| column * width + is_ruled[..=column].iter().filter(|&&it| it).count();
        let columns = Vec::from_iter((0..shape.columns()).map(start));
        for (cell, label) in &cages.labels {
            let border = &mut lines[rows[cell.row] - 1][columns[cell.column]..];
            for (slot, letter) in border.iter_mut().zip(label.chars()) {
                *slot = letter;
            }
        }
        let cells = rules.layout().cells().collect();
        Diagram { lines, rows, columns, width, cells, notes: notes(listed) }
    }

    /// The lines of the drawing. Each character is one column wide.
    pub fn lines(&self) -> &[Vec<char>] {
        &self.lines
    }

    /// The line that a cell is on, and the characters that are its own, with a space at each end.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    pub fn place_of(&self, cell: Cell) -> (usize, Range<usize>) {
        let start = self.columns[cell.column];
        (self.rows[cell.row], start..start + self.width)
    }

    /// The clues that are not drawn, with a line for each kind.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The drawing with these digits in it, and the notes under it.
    pub fn write<T: ToString>(&self, digit_in: impl Fn(Cell) -> Option<T>) -> String {
        let drawing = self.filled(digit_in).into_iter().chain(self.notes.iter().cloned());
        drawing.map(|line| line + "\n").collect()
    }

    /// The drawing alone, with its rows and columns labelled from `first`.
    pub fn write_labelled<T: ToString>(
        &self,
        first: usize,
        digit_in: impl Fn(Cell) -> Option<T>,
    ) -> String {
        let digits = self.width - 2;
        let mut text = " ".repeat(digits + 1);
        for (number, &start) in (first..).zip(&self.columns) {
            let width = digits + start + self.width - text.len();
            text += &format!("{number:>width$}");
        }
        for (index, line) in self.filled(digit_in).iter().enumerate() {
            let row = self.rows.binary_search(&index);
            let label = row.map_or(String::new(), |row| (first + row).to_string());
            text += &format!("\n{label:>digits$} {line}");
        }
        text + "\n"
    }

    fn filled<T: ToString>(&self, digit_in: impl Fn(Cell) -> Option<T>) -> Vec<String> {
        let mut lines = self.lines.clone();
        for &cell in &self.cells {
            let (line, place) = self.place_of(cell);
            let text = digit_in(cell).map_or(".".into(), |digit| digit.to_string());
            let slots = lines[line][place].iter_mut().rev().skip(1);
            for (slot, letter) in slots.zip(text.chars().rev()) {
                *slot = letter;
            }
        }
        lines.into_iter().map(String::from_iter).collect()
    }
}

/// A line for each of the setter's names, and for each kind of rule that has none.
fn notes(listed: Vec<&DrawnClue>) -> Vec<String> {
    let mut groups = groups::by(listed, |clue| clue.name.ok_or(clue.rule.name()));
    let rest = groups::trim(&mut groups);
    let under_its_kind = |group: &Group| {
        let kind = group.clues[0].rule.heading();
        // Only cages are drawn here, so a player needs each clue that a picture would show.
        let is_listed = |clue: &&&DrawnClue| clue.is_drawn || clue.rule.cells().is_empty();
        let listed = group.clues.iter().filter(is_listed);
        let mut data = Vec::from_iter(listed.map(|clue| groups::cut_short(clue.rule.data())));
        data.retain(|data| !data.is_empty());
        let others = group.clues.iter().filter(|clue| !is_listed(clue));
        data.extend(Group { clues: others.copied().collect() }.listing());
        if data.is_empty() { kind } else { format!("{kind}: {}", data.join("; ")) }
    };
    let line = |group: &Group| group.under_its_name().unwrap_or_else(|| under_its_kind(group));
    groups.iter().map(line).map(printable).chain(rest).collect()
}
