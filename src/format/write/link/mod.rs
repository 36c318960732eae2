//! Links to f-puzzles and SudokuPad, which both hold packed f-puzzles JSON.

mod artwork;
mod clues;
mod entry;
mod looks;
mod margin;
mod shown;

pub(in crate::format) use shown::{Shown, shown};

use super::bounded_solver;
use super::losses::Losses;
use crate::format::has_usual_blocks;
use crate::format::wording::{UNREAD_KEY, with_our_sentences};
use crate::grid::{Cell, Digit, Grid};
use crate::puzzle::Puzzle;
use crate::solve::Uniqueness;
use entry::{Addition, ClueMembers};
use serde::Serialize;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Site {
    FPuzzles,
    SudokuPad,
}

#[derive(Serialize)]
struct LinkJson<'a> {
    size: usize,
    grid: Vec<Vec<GridEntry>>,
    #[serde(skip_serializing_if = "str::is_empty")]
    title: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    author: &'a str,
    ruleset: String,
    /// Without it, SudokuPad congratulates a grid that breaks the rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Vec<SolutionDigit>>,
    #[serde(flatten)]
    members: ClueMembers,
}

#[derive(Serialize)]
#[serde(untagged)]
enum SolutionDigit {
    Known(Digit),
    /// SudokuPad takes any digit for a `?`.
    Unknown(char),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct GridEntry {
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Digit>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    given: bool,
    /// These are the rule, but SudokuPad ignores them and shows the next.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    given_pencil_marks: Vec<Digit>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    center_pencil_marks: Vec<Digit>,
    /// Absent for the usual block, and null for none.
    #[serde(skip_serializing_if = "Option::is_none")]
    region: Option<Option<usize>>,
    #[serde(rename = "c", skip_serializing_if = "Option::is_none")]
    colour: Option<String>,
}

pub(super) fn losses(puzzle: &Puzzle, site: Site) -> Losses {
    let lost = shown(puzzle.rules()).into_iter().filter(|shown| shown.clue.is_none());
    let mut extras = Vec::from_iter(artwork::draw(puzzle, site).loss);
    match &puzzle.artwork().fog {
        Some(fog) if site == Site::FPuzzles && !fog.triggers.is_empty() => {
            extras.push("fog that lifts at a distance".into());
        }
        Some(_) if is_solution_out_of_reach(puzzle) => {
            extras.push("fog with no known solution".into());
        }
        _ => {}
    }
    Losses { rules: lost.map(|shown| shown.rule).collect(), extras }
}

/// A grid that no link can hold is written as a line.
pub(super) fn write(puzzle: &Puzzle, site: Site) -> String {
    if !puzzle.layout().is_latin_square() || !puzzle.shape().is_ordinary() {
        return super::line::write(puzzle.givens());
    }
    let artwork::Drawn { mut members, mut colours, .. } = artwork::draw(puzzle, site);
    for shown in shown(puzzle.rules()) {
        members.extend(shown.clue);
        members.extend(shown.look.drawings);
    }
    // Neither site knows this key. It keeps a doubt that the rest of the link might not raise.
    if let Some(unread) = puzzle.unread().filter(|unread| !unread.rests_on_solution) {
        members.extend(unread.parts.iter().map(|part| Addition::Word(UNREAD_KEY, part.clone())));
    }
    let shape = puzzle.shape();
    let mut entry = |cell| grid_entry(puzzle, cell, colours.remove(&cell));
    let row = |row| (0..shape.columns()).map(|column| entry(Cell::new(row, column))).collect();
    let link = LinkJson {
        size: shape.side(),
        grid: (0..shape.rows()).map(row).collect(),
        title: &puzzle.about().title,
        author: &puzzle.about().author,
        ruleset: with_our_sentences(puzzle),
        solution: solution(puzzle).as_ref().map(solution_digits),
        members,
    };
    let json = serde_json::to_string(&link).expect("a link has only string keys");
    let address = match site {
        Site::FPuzzles => "https://www.f-puzzles.com/?load=",
        Site::SudokuPad => "https://sudokupad.app/fpuzzles",
    };
    format!("{address}{}\n", lz_str::compress_to_base64(&json).trim_end_matches('='))
}

fn grid_entry(puzzle: &Puzzle, cell: Cell, colour: Option<String>) -> GridEntry {
    let shape = puzzle.shape();
    let value = puzzle.givens().get(cell);
    let marks = puzzle.pencilmarks().map(|marks| marks[shape.index(cell)]);
    let marks = marks.filter(|marks| marks.len() < shape.digit_count());
    let marks = marks.map_or(Vec::new(), |marks| marks.iter().collect());

    GridEntry {
        value,
        given: value.is_some(),
        center_pencil_marks: if value.is_some() { Vec::new() } else { marks.clone() },
        given_pencil_marks: marks,
        region: (!has_usual_blocks(shape)).then(|| puzzle.rules().region_of(cell)),
        colour,
    }
}

/// Ours would be a guess where a rule may be unread, and would then pass for the setter's.
fn solution(puzzle: &Puzzle) -> Option<Grid> {
    if let Some(unread) = puzzle.unread() {
        return unread.solution.clone();
    }
    match bounded_solver().uniqueness(puzzle) {
        Ok(Uniqueness::Unique(solution)) => Some(solution),
        _ => None,
    }
}

/// Fog lifts where a digit agrees with the link's solution.
fn is_solution_out_of_reach(puzzle: &Puzzle) -> bool {
    puzzle.unread().is_none()
        && matches!(bounded_solver().uniqueness(puzzle), Ok(Uniqueness::Unknown) | Err(_))
}

fn solution_digits(grid: &Grid) -> Vec<SolutionDigit> {
    let digit = |cell| grid.get(cell).map_or(SolutionDigit::Unknown('?'), SolutionDigit::Known);
    grid.shape().cells().map(digit).collect()
}
