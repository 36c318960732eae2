//! What another program's puzzle has beside its typed rules, and whether that puts it in doubt.

use super::ordinary;
use crate::format::read::Found;
use crate::format::wording::without_our_sentences;
use crate::format::{ParseError, Record};
use crate::grid::Grid;
use crate::prose::count;
use crate::puzzle::{About, Artwork, Drawing, Puzzle, Syntax, Unread};
use crate::rules::Rules;
use std::collections::HashSet;

const RULES_TEXT: &str = "the rules text";
/// The names of the kinds of drawing, in the order of [`tally`].
const DRAWN: [&str; 6] =
    ["coloured cell", "drawn line", "drawn circle", "drawn rectangle", "drawn text", "drawn cage"];

/// A reader gathers these as it goes.
#[derive(Default)]
pub(super) struct Extras {
    pub about: About,
    /// Only the drawings that no typed rule accounts for.
    pub artwork: Artwork,
    /// How many more drawings there are, which we have no way to hold.
    pub lost_drawings: usize,
    /// The stored solution in reading order, at face value. It is empty if there is none.
    pub solution: Vec<Option<u32>>,
    /// Anything else that may be a rule, by name.
    pub unread: Vec<String>,
    pub warnings: Vec<String>,
}

impl Extras {
    /// Adds what each entry of the source shows. `None` is an entry that we cannot hold.
    pub fn add_drawings(&mut self, entries: impl IntoIterator<Item = Option<Vec<Drawing>>>) {
        for entry in entries {
            match entry {
                Some(drawings) => self.artwork.drawings.extend(drawings),
                None => self.lost_drawings += 1,
            }
        }
    }

    /// The record of the puzzle with all this.
    pub fn attach_to(mut self, puzzle: Puzzle, line: u64, syntax: Syntax) -> Found {
        let shape = puzzle.shape();
        let misfits =
            self.artwork.drawings.extract_if(.., |drawing| drawing.validate(shape).is_err());
        self.lost_drawings += misfits.count();
        self.artwork.validate(shape).map_err(|cause| ParseError::on(line, cause))?;

        let text = without_our_sentences(&self.about.rules_text, puzzle.rules());
        // Where digits may repeat, even the usual words say more than the typed rules.
        let says_more =
            !puzzle.layout().has_lines() && !text.is_empty() && !ordinary::is_placeholder(&text);
        let has_rules_text = says_more || !ordinary::is_all_it_says_of(&text, shape);
        let is_missing = !has_rules_text && ordinary::is_placeholder(&text);
        self.about.rules_text = if is_missing { String::new() } else { text };

        let unread = self.doubt(&puzzle, has_rules_text, syntax);
        let puzzle = puzzle.with_about(self.about).with_artwork(self.artwork).with_unread(unread);
        self.warnings.dedup();
        Ok(Record { warnings: self.warnings, ..Record::new(puzzle, line, syntax) })
    }

    /// A rules text beside typed rules is taken to describe them, unless the stored solution shows
    /// otherwise. That does not hold for SudokuPad, which can type hardly any rule.
    fn doubt(&self, puzzle: &Puzzle, has_rules_text: bool, syntax: Syntax) -> Unread {
        let solution = self.stored_solution(puzzle);
        let others = self.other_parts();
        let is_described =
            others.is_empty() && has_typed_rule(puzzle.rules()) && syntax != Syntax::SudokuPad;
        if is_described && solution.is_none() {
            return Unread::default();
        }
        let mut seen = HashSet::new();
        let parts = has_rules_text.then(|| RULES_TEXT.to_owned()).into_iter().chain(others);
        let parts = parts.filter(|part| seen.insert(part.clone())).collect();
        Unread { rests_on_solution: is_described, ..Unread::new(parts, solution) }
    }

    /// The names of all that was not read, but for the rules text.
    fn other_parts(&self) -> Vec<String> {
        let drawn = tally(&self.artwork.drawings).into_iter().zip(DRAWN);
        let drawn = drawn.chain([(self.lost_drawings, "unusual drawing")]);
        let drawn =
            drawn.filter(|&(number, _)| number > 0).map(|(number, noun)| count(number, noun));
        drawn.chain(self.unread.iter().cloned()).collect()
    }

    /// It may leave cells out. One that is unfinished, and adds nothing to the givens, is none.
    fn stored_solution(&self, puzzle: &Puzzle) -> Option<Grid> {
        let givens = puzzle.givens();
        let range = puzzle.shape().digits();
        let digits =
            self.solution.iter().map(|value| value.and_then(|it| range.digit(it)).unwrap_or(0));
        let grid = puzzle.rules().grid_of_cells(digits.collect()).ok()?;
        let adds_digits = grid.filled().any(|(cell, _)| givens.get(cell).is_none());
        (adds_digits || grid.is_full()).then_some(grid)
    }
}

fn tally(drawings: &[Drawing]) -> [usize; DRAWN.len()] {
    let mut counts = [0; DRAWN.len()];
    for drawing in drawings {
        match drawing {
            Drawing::Shading { cells, .. } => counts[0] += cells.len(),
            Drawing::Line { .. } => counts[1] += 1,
            Drawing::Circle(_) => counts[2] += 1,
            Drawing::Rectangle(_) => counts[3] += 1,
            Drawing::Text { .. } => counts[4] += 1,
            Drawing::Cage { .. } => counts[5] += 1,
        }
    }
    counts
}

/// Irregular regions count. To have none, or only the rows, does not: they may be for the solver
/// to find.
fn has_typed_rule(rules: &Rules) -> bool {
    let shape = rules.shape();
    let has_regions =
        shape.cells().any(|cell| rules.region_of(cell).is_some_and(|region| region != cell.row));
    !rules.variants().is_empty() || shape.block().is_none() && has_regions
}
