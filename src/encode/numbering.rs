//! Which variable stands for which digit in which cell.

use crate::puzzle::{Candidates, Digit, Grid, Shape};
use crate::sat::{Lit, Model};

#[derive(Clone, Debug)]
pub(crate) struct Numbering {
    shape: Shape,
    /// `None` when every cell and digit has a variable: side * cell + digit.
    reduced: Option<Reduced>,
}

/// Variables for the open candidates alone, numbered from 1 by cell and then by digit.
#[derive(Clone, Debug)]
struct Reduced {
    /// The candidates of a cell are `candidates[starts[cell]..starts[cell + 1]]`.
    starts: Vec<usize>,
    /// A cell's only candidate is a constant, not a variable.
    candidates: Vec<(Digit, Lit)>,
    count: usize,
}

impl Numbering {
    pub fn full(shape: Shape) -> Numbering {
        Numbering { shape, reduced: None }
    }

    pub fn reduced(shape: Shape, cells: &Candidates) -> Numbering {
        let (mut starts, mut candidates, mut count) = (vec![0], Vec::new(), 0);
        for digits in cells {
            match digits.only() {
                Some(digit) => candidates.push((digit, Lit::TRUE)),
                None => candidates.extend(digits.iter().map(|digit| {
                    count += 1;
                    (digit, Lit::positive(count))
                })),
            }
            starts.push(candidates.len());
        }
        Numbering { shape, reduced: Some(Reduced { starts, candidates, count }) }
    }

    pub fn is_full(&self) -> bool {
        self.reduced.is_none()
    }

    /// Whether some cell has no candidate.
    pub fn is_contradictory(&self) -> bool {
        self.reduced
            .as_ref()
            .is_some_and(|reduced| reduced.starts.windows(2).any(|pair| pair[0] == pair[1]))
    }

    pub fn count(&self) -> usize {
        self.reduced.as_ref().map_or(self.shape.side().pow(3), |reduced| reduced.count)
    }

    /// The literal for "this cell holds this digit". It is a constant if that is settled.
    pub fn lit(&self, cell: usize, digit: Digit) -> Lit {
        let Some(reduced) = &self.reduced else {
            return Lit::positive(self.shape.side() * cell + usize::from(digit));
        };
        let candidates = reduced.of_cell(cell);
        let found = candidates.binary_search_by_key(&digit, |&(digit, _)| digit);
        found.map_or(Lit::FALSE, |index| candidates[index].1)
    }

    /// Calls `visit` for each digit in turn, with the digit's literal in every cell.
    /// Every cell must have a candidate.
    pub fn for_each_plane<E>(
        &self,
        mut visit: impl FnMut(&[Lit]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut plane = vec![Lit::FALSE; self.shape.cell_count()];
        // Each cell's first candidate that is not yet passed.
        let mut cursors = self.reduced.as_ref().map_or(Vec::new(), |open| open.starts.clone());
        for digit in 1..=self.shape.side() as Digit {
            for (cell, slot) in plane.iter_mut().enumerate() {
                *slot = match &self.reduced {
                    None => self.lit(cell, digit),
                    Some(reduced) => {
                        let (next, lit) = reduced.candidates[cursors[cell]];
                        let has_more = cursors[cell] + 1 < reduced.starts[cell + 1];
                        cursors[cell] += usize::from((next == digit) & has_more);
                        std::hint::select_unpredictable(next == digit, lit, Lit::FALSE)
                    }
                };
            }
            visit(&plane)?;
        }
        Ok(())
    }

    /// The digits that a cell may hold, with their literals.
    pub fn of_cell(&self, cell: usize) -> impl Iterator<Item = (Digit, Lit)> + Clone {
        let side = self.shape.side();
        let (all, open) = match &self.reduced {
            Some(reduced) => (0, reduced.of_cell(cell)),
            None => (side, &[][..]),
        };
        let all =
            (1..all + 1).map(move |digit| (digit as Digit, Lit::positive(side * cell + digit)));
        all.chain(open.iter().copied())
    }

    /// The grid that a model describes. It is yet to be checked.
    pub fn decode(&self, model: &Model) -> Result<Grid, String> {
        let mut grid = Grid::empty(self.shape);
        for (cell, slot) in grid.digits_mut().iter_mut().enumerate() {
            let mut digits = self.of_cell(cell).filter(|&(_, lit)| model.satisfies(lit));
            *slot = digits.next().map_or(0, |(digit, _)| digit);
            if let Some((second, _)) = digits.next() {
                return Err(format!("{} holds both {slot} and {second}", self.shape.cell(cell)));
            }
        }
        Ok(grid)
    }

    /// The clause that rules out one grid, unless the candidates do that already. It names cell
    /// variables only, so that a grid counts once however the auxiliary variables are set.
    pub fn excluding(&self, grid: &Grid) -> Option<Vec<Lit>> {
        let lits = grid.digits().iter().enumerate().map(|(cell, &digit)| !self.lit(cell, digit));
        let clause: Vec<Lit> = lits.filter(|&lit| lit != Lit::FALSE).collect();
        (!clause.contains(&Lit::TRUE)).then_some(clause)
    }
}

impl Reduced {
    fn of_cell(&self, cell: usize) -> &[(Digit, Lit)] {
        &self.candidates[self.starts[cell]..self.starts[cell + 1]]
    }
}
