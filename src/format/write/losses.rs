//! What each form cannot hold of a puzzle.

use super::link::Site;
use super::{Form, bounded_solver, iss, link};
use crate::prose::{count, list, printable};
use crate::puzzle::Puzzle;
use crate::rules::Rule;

const MAX_RULES_NAMED: usize = 4;

pub(super) struct Losses {
    pub rules: Vec<Rule>,
    /// What came with the puzzle besides its typed rules, each part by name.
    pub extras: Vec<String>,
}

impl Form {
    /// The parts of the puzzle that the form cannot hold, if there are any. Drawings, fog and what
    /// was not read count too, except after [`Puzzle::ignoring_unread`].
    pub fn loses(self, puzzle: &Puzzle) -> Option<String> {
        let Losses { rules, extras } = match self {
            Form::Json => return None,
            Form::FPuzzles => link::losses(puzzle, Site::FPuzzles),
            Form::SudokuPad => link::losses(puzzle, Site::SudokuPad),
            Form::Iss => match iss::write(puzzle) {
                Ok(written) => Losses { rules: written.lost, extras: extras(puzzle) },
                Err(misfits) => return Some(misfits),
            },
            _ => Losses { rules: puzzle.rules().variants().to_vec(), extras: extras(puzzle) },
        };
        let is_link = matches!(self, Form::FPuzzles | Form::SudokuPad);
        let mut lost = if is_link { puzzle.layout().features() } else { Vec::new() };
        lost.extend(rules.iter().take(MAX_RULES_NAMED).map(Rule::to_string));
        if rules.len() > MAX_RULES_NAMED {
            lost.push(count(rules.len() - MAX_RULES_NAMED, "more rule"));
        }
        if !self.holds_rules() {
            lost.splice(..0, self.lost_features(puzzle));
            lost.extend(lost_regions(puzzle).map(String::from));
        }
        if !self.holds_pencilmarks(puzzle) {
            lost.push("the pencilmarks".into());
        }
        if !puzzle.ignores_unread() {
            lost.extend(extras);
        }
        (!lost.is_empty()).then(|| list(lost))
    }

    /// Bare cells state no layout, but the gaps between overlapping grids may show it.
    fn lost_features(self, puzzle: &Puzzle) -> Vec<String> {
        let layout = puzzle.layout();
        let reads_back = || {
            let read = self.write(puzzle.givens()).parse::<Puzzle>();
            read.is_ok_and(|read| read.layout() == layout)
        };
        if layout.corners().len() > 1 && reads_back() { Vec::new() } else { layout.features() }
    }

    pub(super) fn holds_pencilmarks(self, puzzle: &Puzzle) -> bool {
        let Some(marks) = puzzle.pencilmarks() else { return true };
        match self {
            Form::Line => puzzle.shape().digit_count() == 9 && puzzle.layout().is_ordinary(),
            // To f-puzzles, an empty list allows every digit.
            Form::FPuzzles | Form::SudokuPad => !marks.iter().any(|digits| digits.is_empty()),
            _ => self.holds_rules(),
        }
    }
}

fn lost_regions(puzzle: &Puzzle) -> Option<&'static str> {
    let has_none = puzzle.rules().region_cells().is_empty() && !puzzle.layout().is_ordinary();
    let name = if has_none { "the lack of blocks" } else { "the irregular regions" };
    puzzle.shape().block().is_none().then_some(name)
}

/// What only JSON and the links hold.
fn extras(puzzle: &Puzzle) -> Vec<String> {
    let is_settled = || bounded_solver().settle_doubt(puzzle).is_ok();
    let doubt = puzzle.doubt().filter(|unread| !(unread.rests_on_solution && is_settled()));
    let mut extras = Vec::from_iter(doubt.iter().flat_map(|unread| &unread.parts).map(printable));
    let artwork = puzzle.artwork();
    // Where there is a doubt, its parts name the drawings.
    if doubt.is_none() && !artwork.drawings.is_empty() {
        extras.push("the drawings".into());
    }
    extras.extend(artwork.fog.as_ref().map(|_| "the fog".into()));
    extras
}
