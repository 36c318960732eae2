//! Which variable stands for which digit in which cell.

use super::code::{Code, Spelling};
use crate::puzzle::{Candidates, Digit, DigitSet, Grid, Shape};
use crate::sat::{Lit, Model};

#[derive(Clone, Debug)]
pub(crate) struct Numbering {
    shape: Shape,
    /// `None` when every cell and digit has a variable: side * cell + digit.
    reduced: Option<Reduced>,
    /// The log or order variables, if the formula has those in place of the direct ones.
    spelling: Option<Spelling>,
}

/// Variables for the open candidates alone, numbered from 1 by cell and then by digit.
#[derive(Clone, Debug)]
struct Reduced {
    /// The candidates of a cell are `candidates[starts[cell]..starts[cell + 1]]`.
    starts: Vec<usize>,
    /// A settled cell's digit is a constant, not a variable.
    candidates: Vec<(Digit, Lit)>,
    count: usize,
}

impl Numbering {
    pub fn full(shape: Shape) -> Numbering {
        Numbering { shape, reduced: None, spelling: None }
    }

    /// A cell with one candidate is settled.
    pub fn reduced(shape: Shape, cells: &Candidates) -> Numbering {
        Numbering::reduced_where(shape, cells, |_| true)
    }

    /// A cell with one candidate is settled only if it `may_settle`.
    pub fn reduced_where(
        shape: Shape,
        cells: &Candidates,
        may_settle: impl Fn(usize) -> bool,
    ) -> Numbering {
        let (mut starts, mut candidates, mut count) = (vec![0], Vec::new(), 0);
        for (cell, digits) in cells.iter().enumerate() {
            match digits.only().filter(|_| may_settle(cell)) {
                Some(digit) => candidates.push((digit, Lit::TRUE)),
                None => candidates.extend(digits.iter().map(|digit| {
                    count += 1;
                    (digit, Lit::positive(count))
                })),
            }
            starts.push(candidates.len());
        }
        Numbering { shape, reduced: Some(Reduced { starts, candidates, count }), spelling: None }
    }

    /// The same cells and candidates in a code, with variables that come after `last`.
    pub fn spelling_after(&self, code: Code, last: usize) -> Spelling {
        let digits = |cell| self.of_cell(cell).map(|(digit, _)| digit).collect::<DigitSet>();
        let is_settled = |cell| self.of_cell(cell).any(|(_, lit)| lit == Lit::TRUE);
        Spelling::new(
            code,
            self.shape,
            (0..self.shape.cell_count()).map(digits).collect(),
            is_settled,
            last,
        )
    }

    /// Puts a code in place of the direct variables, whose literals then mean nothing.
    pub fn spelt_in(self, code: Code) -> Numbering {
        Numbering { spelling: Some(self.spelling_after(code, 0)), ..self }
    }

    pub fn unspelt(self) -> Numbering {
        Numbering { spelling: None, ..self }
    }

    pub fn spelling(&self) -> Option<&Spelling> {
        self.spelling.as_ref()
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

    /// How many variables stand for the cells.
    pub fn count(&self) -> usize {
        match (&self.spelling, &self.reduced) {
            (Some(spelling), _) => spelling.last,
            (None, Some(reduced)) => reduced.count,
            (None, None) => self.shape.side().pow(3),
        }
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
        mut visit: impl FnMut(Digit, &[Lit]) -> Result<(), E>,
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
            visit(digit, &plane)?;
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
            if let Some(spelling) = &self.spelling {
                let no_digit = || format!("{} spells no digit", self.shape.cell(cell));
                *slot = spelling.read(cell, model).ok_or_else(no_digit)?;
                continue;
            }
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
        let cells = grid.digits().iter().copied().enumerate();
        let mut clause: Vec<Lit> = match &self.spelling {
            Some(spelling) => cells.flat_map(|(cell, digit)| spelling.deny(cell, digit)).collect(),
            None => cells.map(|(cell, digit)| !self.lit(cell, digit)).collect(),
        };
        clause.retain(|&lit| lit != Lit::FALSE);
        (!clause.contains(&Lit::TRUE)).then_some(clause)
    }
}

impl Reduced {
    fn of_cell(&self, cell: usize) -> &[(Digit, Lit)] {
        &self.candidates[self.starts[cell]..self.starts[cell + 1]]
    }
}
