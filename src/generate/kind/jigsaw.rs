//! Irregular regions, made by trading cells between neighbouring ones.

use super::edges;
use crate::Error;
use crate::generate::Generated;
use crate::generate::pipeline::Pipeline;
use crate::grid::{Grid, Shape};
use crate::puzzle::Puzzle;
use crate::rules::Rules;
use crate::solve::Outcome;
use fastrand::Rng;

/// Trades tried for each cell of the grid: enough that no trace of the blocks is left.
const TRADES_FOR_A_CELL: usize = 12;
/// Some layouts have no solution, and it is quicker to try another than to prove that.
const WORK_TO_FILL: u64 = 200_000;
const LAYOUTS: usize = 40;
/// Above this side, hardly any random layout can be filled in that time.
const MAX_SIDE_FOR_FREE_TRADE: usize = 11;

impl Pipeline<'_> {
    /// A jigsaw in which every cell is given.
    pub(in crate::generate) fn fill_jigsaw(
        &self,
        rng: &mut Rng,
    ) -> Result<Option<Generated>, Error> {
        let shape = self.blank.shape();
        let trades_freely = shape.side() <= MAX_SIDE_FOR_FREE_TRADE || shape.block().is_none();
        for _ in (0..LAYOUTS).filter(|_| trades_freely) {
            self.deadline.check()?;
            let Some(blank) = self.blank_with(&traded(shape, None, rng)) else { continue };
            // A first row in random order loses no solution, unless the rules tell digits apart.
            let mut row = Vec::from_iter(1..=shape.digit_count() as u16);
            rng.shuffle(&mut row);
            row.truncate(if blank.rules().variants().is_empty() { shape.columns() } else { 2 });
            let mut start = blank.givens().clone();
            start.digits_mut()[..row.len()].copy_from_slice(&row);
            let solver = self.generator.solver.until(&self.deadline).work(WORK_TO_FILL);
            if let Outcome::Solved(solution) = solver.solve(&blank.with_givens(start))? {
                return Ok(Some((blank.with_givens(solution.clone()), solution)));
            }
        }
        // Trading only equal digits keeps a solution, though the regions stay nearer to blocks.
        let (_, solution) = self.fill(&mut [rng.fork()]).remove(0)?;
        let Some(blank) = self.blank_with(&traded(shape, Some(&solution), rng)) else {
            return Ok(None);
        };
        let solution = Grid::from_digits(blank.shape(), solution.digits().to_vec()).ok();
        Ok(solution
            .filter(|solution| blank.check(solution).is_ok())
            .map(|solution| (blank.with_givens(solution.clone()), solution)))
    }

    /// `None` if the regions have come out as blocks, or one of them as a whole line.
    fn blank_with(&self, regions: &[usize]) -> Option<Puzzle> {
        let plain = self.blank.rules();
        let regions = Vec::from_iter(regions.iter().copied().map(Some));
        let rules = Rules::with_regions(plain.shape().side(), &regions).ok()?;
        let rules = rules.and(plain.variants().to_vec()).ok()?;
        let houses = rules.houses();
        let shape = rules.shape();
        let has_line = houses.blocks().iter().any(|region| houses.lines().contains(region));
        let is_jigsaw = shape.block().is_none() && !has_line;
        Puzzle::new(Grid::empty(shape)).with_rules(rules).ok().filter(|_| is_jigsaw)
    }
}

/// The region of each cell, starting from the blocks or else the rows. Each stays in one piece.
fn traded(shape: Shape, keeping: Option<&Grid>, rng: &mut Rng) -> Vec<usize> {
    let mut regions =
        Vec::from_iter(shape.cells().map(|cell| shape.block_of(cell).unwrap_or(cell.row)));
    let steps = Vec::from_iter(edges(shape).flat_map(|[a, b]| [[a, b], [b, a]]));
    for _ in 0..TRADES_FOR_A_CELL * regions.len() {
        let [given, neighbour] = steps[rng.usize(..steps.len())];
        let home = regions[given];
        let away = regions[neighbour];
        if home == away {
            continue;
        }
        let is_fair =
            |taken: usize| keeping.is_none_or(|grid| grid.digits()[taken] == grid.digits()[given]);
        let offers =
            steps.iter().filter(|&&[a, b]| regions[a] == away && regions[b] == home && is_fair(a));
        let Some(&[taken, _]) = rng.choice(Vec::from_iter(offers)) else { continue };
        regions.swap(given, taken);
        if !is_in_one_piece(shape, &regions, given) || !is_in_one_piece(shape, &regions, taken) {
            regions.swap(given, taken);
        }
    }
    regions
}

fn is_in_one_piece(shape: Shape, regions: &[usize], member: usize) -> bool {
    let mut piece = vec![member];
    let mut done = 0;
    while let Some(&cell) = piece.get(done) {
        for step in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
            let next = shape.step(shape.cell(cell), step).map(|next| shape.index(next));
            if let Some(next) =
                next.filter(|next| regions[*next] == regions[member] && !piece.contains(next))
            {
                piece.push(next);
            }
        }
        done += 1;
    }
    piece.len() == shape.house_size()
}
