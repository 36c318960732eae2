//! Variants whose clues are drawn from a solution.
//!
//! A layout of clues is redrawn where the techniques stall, and givens make up the rest. That they
//! solve it proves it unique. For a higher grade, it is then weakened for as long as it stays so.

mod cages;
mod dots;
mod jigsaw;
mod lines;

use super::fit::VARIANT_GRADE;
use super::pipeline::{Pipeline, WORK_TO_COUNT};
use super::symmetry::OrbitCounts;
use super::{Generated, hide, reveal};
use crate::Error;
use crate::explain::board_of;
use crate::grid::{Candidates, Grid, Shape};
use crate::puzzle::Puzzle;
use crate::rules::Rule;
use crate::solve::Count;
use crate::techniques::{Board, Grade};
use fastrand::Rng;
use std::cmp::Ordering::{self, Equal, Greater, Less};

/// How often a layout is redrawn, or a puzzle weakened, for each row of the grid.
const ROUNDS_FOR_A_ROW: usize = 8;

/// A kind of variant that can be generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Kind {
    /// Cages with sums cover the grid
    Killer,
    /// Irregular regions take the place of blocks
    Jigsaw,
    /// Digits rise along thermometers
    Thermo,
    /// Arrows sum to their bulbs
    Arrow,
    /// Dots mark neighbours that differ by 1, or of which one is twice the other
    Kropki,
}

impl Kind {
    /// Each one, with the name that users know it by.
    pub const NAMED: &[(&str, Kind)] = &[
        ("killer", Kind::Killer),
        ("jigsaw", Kind::Jigsaw),
        ("thermo", Kind::Thermo),
        ("arrow", Kind::Arrow),
        ("kropki", Kind::Kropki),
    ];
}

/// The cells of each clue, in an order that depends only on what the clues are.
type ClueLayout = Vec<Vec<usize>>;

/// Draws the clues of one kind from one solution.
trait ClueDrawer {
    fn first(&self, rng: &mut Rng) -> ClueLayout;
    /// Another layout that differs near this cell, if there can be any.
    fn redrawn(&self, layout: &ClueLayout, near: usize, rng: &mut Rng) -> Option<ClueLayout>;
    fn rules(&self, layout: &ClueLayout) -> Vec<Rule>;

    /// A layout that is likely to tell less.
    fn weakened(&self, layout: &ClueLayout, rng: &mut Rng) -> ClueLayout;
}

/// The last clue stays, or the puzzle would be of another kind.
fn without_a_clue(layout: &ClueLayout, rng: &mut Rng) -> ClueLayout {
    let mut layout = layout.clone();
    if layout.len() > 1 {
        layout.remove(rng.usize(..layout.len()));
    }
    layout
}

/// A variant in the making.
struct VariantDraft<'a> {
    pipeline: &'a Pipeline<'a>,
    drawer: &'a dyn ClueDrawer,
    solution: &'a Grid,
    layout: ClueLayout,
    puzzle: Puzzle,
    /// What the techniques leave open.
    open: Candidates,
}

impl Pipeline<'_> {
    /// A variant of this kind with this solution, if one can be had that meets the requirements.
    pub(super) fn draw_clues(
        &self,
        kind: Kind,
        solution: Grid,
        rng: &mut Rng,
    ) -> Result<Option<Generated>, Error> {
        let is_gentle = self.wanted.grade.is_none_or(|grade| grade <= Grade::Medium);
        let drawer: &dyn ClueDrawer = match kind {
            Kind::Thermo => &lines::LineDrawer::thermometers(&solution),
            Kind::Arrow => &lines::LineDrawer::arrows(&solution),
            Kind::Kropki => &dots::DotDrawer { solution: &solution, are_all_shown: is_gentle },
            Kind::Killer => {
                &cages::CageDrawer { solution: &solution, symmetry: self.wanted.symmetry }
            }
            Kind::Jigsaw => unreachable!("a jigsaw has no clues"),
        };
        let givens =
            self.wanted.givens_in_pattern(&solution).unwrap_or(Grid::empty(solution.shape()));

        let mut draft = VariantDraft {
            pipeline: self,
            drawer,
            solution: &solution,
            layout: drawer.first(rng),
            puzzle: self.blank.with_givens(givens),
            open: Vec::new(),
        };
        let Some(puzzle) = draft.finish(kind, rng)? else { return Ok(None) };
        // The techniques are trusted no further than the solver bears them out.
        let is_proper = puzzle.check(&solution).is_ok()
            && self.generator.solver.until(&self.deadline).count(&puzzle, 2)? == Count::Exactly(1);
        self.deadline.check()?;
        Ok(is_proper.then_some((puzzle, solution)))
    }
}

fn candidate_count(open: &Candidates) -> usize {
    open.iter().map(|digits| digits.len()).sum()
}

impl VariantDraft<'_> {
    fn finish(&mut self, kind: Kind, rng: &mut Rng) -> Result<Option<Puzzle>, Error> {
        let wanted = self.pipeline.wanted;
        self.puzzle = self.with_layout(&self.layout);
        self.open = self.deduce(&self.puzzle)?;
        if kind == Kind::Killer || wanted.pattern.is_some() {
            self.redraw(rng)?;
        }
        if wanted.pattern.is_none() {
            self.add_givens(rng)?;
        }
        let most = *wanted.counts(self.solution.shape()).end();
        while candidate_count(&self.open) == 0 && self.puzzle.givens().filled().count() > most {
            self.puzzle = self.without_a_given(rng);
            self.open = self.deduce(&self.puzzle)?;
            self.redraw(rng)?;
        }
        if candidate_count(&self.open) > 0 || self.layout.is_empty() {
            return Ok(None);
        }
        let fit = if wanted.grade.is_some() { self.harden(rng)? } else { Equal };
        self.pipeline.add_back(&self.puzzle, self.solution, fit, rng)
    }

    fn rounds(&self) -> usize {
        ROUNDS_FOR_A_ROW * self.solution.shape().rows()
    }

    fn with_layout(&self, layout: &ClueLayout) -> Puzzle {
        let rules = self.pipeline.blank.rules().clone().and(self.drawer.rules(layout));
        let puzzle = rules.and_then(|rules| self.puzzle.clone().with_rules(rules));
        puzzle.expect("the clues were drawn from a grid of this shape")
    }

    fn without_a_given(&self, rng: &mut Rng) -> Puzzle {
        let mut givens = self.puzzle.givens().clone();
        let orbits = self.pipeline.orbits(rng);
        if let Some(orbit) = orbits.iter().find(|orbit| givens.digits()[orbit[0]] != 0) {
            hide(&mut givens, orbit);
        }
        self.puzzle.with_givens(givens)
    }

    fn advance(&self, board: &mut Board) -> Result<(), Error> {
        let limit =
            self.pipeline.wanted.grade.map_or(VARIANT_GRADE, |grade| grade.min(VARIANT_GRADE));
        while !board.grid.is_full()
            && let Some(step) = board.easiest_step(Grade::Easy..=limit)
        {
            self.pipeline.deadline.check()?;
            board.apply(&step);
        }
        Ok(())
    }

    fn deduce(&self, puzzle: &Puzzle) -> Result<Candidates, Error> {
        let mut board = board_of(puzzle, &self.pipeline.deadline)?;
        self.advance(&mut board)?;
        Ok(board.candidates)
    }

    /// Redraws clues where cells stay open, and keeps each change that leaves no more open.
    fn redraw(&mut self, rng: &mut Rng) -> Result<(), Error> {
        for _ in 0..self.rounds() {
            let open =
                Vec::from_iter((0..self.open.len()).filter(|&cell| !self.open[cell].is_empty()));
            let redrawn =
                rng.choice(open).and_then(|near| self.drawer.redrawn(&self.layout, near, rng));
            let Some(layout) = redrawn else { break };
            if layout == self.layout {
                continue;
            }
            let puzzle = self.with_layout(&layout);
            let open = self.deduce(&puzzle)?;
            if candidate_count(&open) <= candidate_count(&self.open) {
                self.layout = layout;
                self.puzzle = puzzle;
                self.open = open;
            }
        }
        Ok(())
    }

    /// Gives the cells about which least is known until the techniques finish, and then takes back
    /// those that later ones made needless.
    fn add_givens(&mut self, rng: &mut Rng) -> Result<(), Error> {
        if candidate_count(&self.open) == 0 {
            return Ok(());
        }
        let orbits = self.pipeline.orbits(rng);
        let mut givens = self.puzzle.givens().clone();
        let mut board = board_of(&self.puzzle, &self.pipeline.deadline)?;
        let mut added = Vec::new();
        self.advance(&mut board)?;
        while !board.grid.is_full() {
            let mean_candidates = |orbit: &&Vec<usize>| {
                let candidates: usize =
                    orbit.iter().map(|&cell| board.candidates[cell].len()).sum();
                OrbitCounts::LARGEST * candidates / orbit.len()
            };
            let orbit = orbits.iter().max_by_key(mean_candidates).expect("a grid has cells");
            for &cell in orbit {
                board.place(cell, self.solution.digits()[cell]);
            }
            reveal(&mut givens, self.solution, orbit);
            added.push(orbit);
            self.advance(&mut board)?;
        }
        self.open = board.candidates;
        // The last was needed even with all the others.
        added.pop();
        for orbit in added {
            hide(&mut givens, orbit);
            if candidate_count(&self.deduce(&self.puzzle.with_givens(givens.clone()))?) > 0 {
                reveal(&mut givens, self.solution, orbit);
            }
        }
        self.puzzle = self.puzzle.with_givens(givens);
        Ok(())
    }

    /// Weakens the puzzle until it is as hard as is wanted, and tells how it then compares.
    fn harden(&mut self, rng: &mut Rng) -> Result<Ordering, Error> {
        let mut fit = self.pipeline.difficulty(&self.puzzle, self.solution)?.fit;
        let fewest = *self.pipeline.wanted.counts(self.solution.shape()).start();
        for _ in 0..self.rounds() {
            if fit != Less {
                break;
            }
            let mut layout = self.layout.clone();
            let puzzle = if self.puzzle.givens().filled().count() > fewest && rng.bool() {
                self.without_a_given(rng)
            } else {
                layout = self.drawer.weakened(&layout, rng);
                self.with_layout(&layout)
            };
            let solver =
                self.pipeline.generator.solver.until(&self.pipeline.deadline).work(WORK_TO_COUNT);
            if solver.count(&puzzle, 2)? == Count::Exactly(1) {
                let found = self.pipeline.difficulty(&puzzle, self.solution)?.fit;
                if found != Greater {
                    self.layout = layout;
                    self.puzzle = puzzle;
                    fit = found;
                }
            }
            self.pipeline.deadline.check()?;
        }
        Ok(fit)
    }
}

/// Each two cells that share an edge, the earlier first.
fn edges(shape: Shape) -> impl Iterator<Item = [usize; 2]> {
    let width = shape.columns();
    let across = (0..shape.cell_count()).filter(move |cell| cell % width + 1 < width);
    let down = (width..shape.cell_count()).map(move |cell| [cell - width, cell]);
    across.map(|cell| [cell, cell + 1]).chain(down)
}
