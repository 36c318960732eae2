//! Variants whose clues are drawn from a solution.
//!
//! A layout of clues is redrawn where the techniques stall, and givens make up the rest. That they
//! solve it proves it unique. For a higher grade, it is then weakened for as long as it stays so.

mod cages;
mod dots;
mod jigsaw;
mod lines;

use super::WORK_TO_DIG;
use super::workshop::{USUAL_LIMIT, Workshop, hide, reveal};
use crate::analyze::explain::board_of;
use crate::logic::{Board, Grade};
use crate::puzzle::{Candidates, Grid};
use crate::{Count, Error, Puzzle, Rule};
use fastrand::Rng;
use std::cmp::Ordering::{Equal, Greater, Less};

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

/// The cells of each clue, in an order that depends only on what the clues are.
type Layout = Vec<Vec<usize>>;

/// Draws the clues of one kind from one solution.
trait Setter {
    fn first(&self, rng: &mut Rng) -> Layout;
    /// Another layout that differs near this cell, if there can be any.
    fn redrawn(&self, layout: &Layout, near: usize, rng: &mut Rng) -> Option<Layout>;
    fn rules(&self, layout: &Layout) -> Vec<Rule>;

    /// A layout that is likely to tell less.
    fn weakened(&self, layout: &Layout, rng: &mut Rng) -> Layout;
}

/// The last clue stays, or the puzzle would be of another kind.
fn without_a_clue(layout: &Layout, rng: &mut Rng) -> Layout {
    let mut layout = layout.clone();
    if layout.len() > 1 {
        layout.remove(rng.usize(..layout.len()));
    }
    layout
}

/// A variant in the making.
struct Draft<'a> {
    shop: &'a Workshop<'a>,
    setter: &'a dyn Setter,
    solution: &'a Grid,
    layout: Layout,
    puzzle: Puzzle,
    /// What the techniques leave open.
    open: Candidates,
}

impl Workshop<'_> {
    pub(super) fn variant(
        &self,
        kind: Kind,
        rng: &mut Rng,
    ) -> Result<Option<(Puzzle, Grid)>, Error> {
        let (blank, order) = (&self.generator.blank, self.order);
        let solution = self.generator.fill(&mut [rng.fork()], &self.deadline).remove(0)?;
        let is_gentle = order.grade.is_none_or(|grade| grade <= Grade::Medium);
        let setter: &dyn Setter = match kind {
            Kind::Thermo => &lines::Lines::thermometers(&solution),
            Kind::Arrow => &lines::Lines::arrows(&solution),
            Kind::Kropki => &dots::Dots { solution: &solution, are_all_shown: is_gentle },
            _ => &cages::Cages { solution: &solution, symmetry: order.symmetry },
        };
        let givens = order.stencil(&solution).unwrap_or(Grid::empty(solution.shape()));
        let (layout, puzzle) = (setter.first(rng), blank.with_givens(givens));
        let mut draft =
            Draft { shop: self, setter, solution: &solution, layout, puzzle, open: Vec::new() };
        let Some(puzzle) = draft.finish(kind, rng)? else { return Ok(None) };
        // The techniques are trusted no further than the solver bears them out.
        let is_proper = puzzle.check(&solution).is_ok()
            && self.generator.solver.until(&self.deadline).count(&puzzle, 2)? == Count::Exactly(1);
        self.mind_the_time()?;
        Ok(is_proper.then_some((puzzle, solution)))
    }
}

fn size(open: &Candidates) -> usize {
    open.iter().map(|digits| digits.len()).sum()
}

impl Draft<'_> {
    fn finish(&mut self, kind: Kind, rng: &mut Rng) -> Result<Option<Puzzle>, Error> {
        let order = self.shop.order;
        self.puzzle = self.with_layout(&self.layout);
        self.open = self.deduce(&self.puzzle)?;
        if kind == Kind::Killer || order.pattern.is_some() {
            self.redraw(rng)?;
        }
        if order.pattern.is_none() {
            self.add_givens(rng)?;
        }
        let most = *order.counts(self.solution.shape()).end();
        while size(&self.open) == 0 && self.puzzle.givens().filled().count() > most {
            self.puzzle = self.without_a_given(rng);
            self.open = self.deduce(&self.puzzle)?;
            self.redraw(rng)?;
        }
        if size(&self.open) > 0 || self.layout.is_empty() {
            return Ok(None);
        }
        let fit = if order.grade.is_some() { self.harden(rng)? } else { Equal };
        self.shop.pad(&self.puzzle, self.solution, fit, rng)
    }

    fn rounds(&self) -> usize {
        ROUNDS_FOR_A_ROW * self.solution.shape().side()
    }

    fn with_layout(&self, layout: &Layout) -> Puzzle {
        let rules = self.shop.generator.blank.rules().clone().and(self.setter.rules(layout));
        let puzzle = rules.and_then(|rules| self.puzzle.clone().with_rules(rules));
        puzzle.expect("the clues were drawn from a grid of this shape")
    }

    fn without_a_given(&self, rng: &mut Rng) -> Puzzle {
        let mut givens = self.puzzle.givens().clone();
        let orbits = self.shop.generator.orbits(rng);
        if let Some(orbit) = orbits.iter().find(|orbit| givens.digits()[orbit[0]] != 0) {
            hide(&mut givens, orbit);
        }
        self.puzzle.with_givens(givens)
    }

    fn advance(&self, board: &mut Board) -> Result<(), Error> {
        let limit = self.shop.order.grade.map_or(USUAL_LIMIT, |grade| grade.min(USUAL_LIMIT));
        while !board.grid.is_full()
            && let Some(step) = board.easiest_step(Grade::Easy..=limit)
        {
            self.shop.mind_the_time()?;
            board.apply(&step);
        }
        Ok(())
    }

    fn deduce(&self, puzzle: &Puzzle) -> Result<Candidates, Error> {
        let mut board = board_of(puzzle);
        self.advance(&mut board)?;
        Ok(board.candidates)
    }

    /// Redraws clues where cells stay open, and keeps each change that leaves no more open.
    fn redraw(&mut self, rng: &mut Rng) -> Result<(), Error> {
        for _ in 0..self.rounds() {
            let open =
                Vec::from_iter((0..self.open.len()).filter(|&cell| !self.open[cell].is_empty()));
            let redrawn =
                rng.choice(open).and_then(|near| self.setter.redrawn(&self.layout, near, rng));
            let Some(layout) = redrawn else { break };
            if layout == self.layout {
                continue;
            }
            let puzzle = self.with_layout(&layout);
            let open = self.deduce(&puzzle)?;
            if size(&open) <= size(&self.open) {
                (self.layout, self.puzzle, self.open) = (layout, puzzle, open);
            }
        }
        Ok(())
    }

    /// Gives the cells about which least is known until the techniques finish, and then takes back
    /// those that later ones made needless.
    fn add_givens(&mut self, rng: &mut Rng) -> Result<(), Error> {
        if size(&self.open) == 0 {
            return Ok(());
        }
        let (orbits, mut givens) = (self.shop.generator.orbits(rng), self.puzzle.givens().clone());
        let (mut board, mut added) = (board_of(&self.puzzle), Vec::new());
        self.advance(&mut board)?;
        while !board.grid.is_full() {
            let doubt = |orbit: &&Vec<usize>| {
                let candidates: usize =
                    orbit.iter().map(|&cell| board.candidates[cell].len()).sum();
                8 * candidates / orbit.len()
            };
            let orbit = orbits.iter().max_by_key(doubt).expect("a grid has cells");
            for &cell in orbit {
                board.place(board.cell(cell), self.solution.digits()[cell]);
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
            if size(&self.deduce(&self.puzzle.with_givens(givens.clone()))?) > 0 {
                reveal(&mut givens, self.solution, orbit);
            }
        }
        self.puzzle = self.puzzle.with_givens(givens);
        Ok(())
    }

    /// Weakens the puzzle until it is as hard as the order asks, and tells how it then compares.
    fn harden(&mut self, rng: &mut Rng) -> Result<std::cmp::Ordering, Error> {
        let mut fit = self.shop.judge(&self.puzzle, self.solution)?.fit;
        let fewest = *self.shop.order.counts(self.solution.shape()).start();
        for _ in 0..self.rounds() {
            if fit != Less {
                break;
            }
            let (layout, puzzle) = if self.puzzle.givens().filled().count() > fewest && rng.bool() {
                (self.layout.clone(), self.without_a_given(rng))
            } else {
                let layout = self.setter.weakened(&self.layout, rng);
                (layout.clone(), self.with_layout(&layout))
            };
            if self.shop.solver().work(WORK_TO_DIG).count(&puzzle, 2)? == Count::Exactly(1) {
                let found = self.shop.judge(&puzzle, self.solution)?.fit;
                if found != Greater {
                    (self.layout, self.puzzle, fit) = (layout, puzzle, found);
                }
            }
            self.shop.mind_the_time()?;
        }
        Ok(fit)
    }
}

/// Each two cells that share an edge, the earlier first.
fn edges(side: usize) -> impl Iterator<Item = [usize; 2]> {
    let across =
        (0..side * side).filter(move |cell| cell % side + 1 < side).map(|cell| [cell, cell + 1]);
    across.chain((side..side * side).map(move |cell| [cell - side, cell]))
}
