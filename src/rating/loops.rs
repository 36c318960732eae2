//! Unique rectangles and loops. If some cells, two in each house that they touch, held only the
//! same two digits, those could be swapped for a second solution. So one has another digit.

use super::RatedStep;
use super::marks::{Candidate, Pencilmarks, cell_at, houses_of, members_at, peers, places_of};
use super::patterns::{joint_tuple, shared_houses};
use super::scale::{self, StepKind};
use crate::bits::set_bits;
use crate::grid::Bits;
use crate::techniques::closed_subsets;
use std::ops::ControlFlow::{Break, Continue};

pub fn easiest(marks: &Pencilmarks) -> Option<RatedStep> {
    let mut search = LoopSearch { marks, pair: 0, cells: Vec::new(), best: None };
    for start in (0..81).filter(|&cell| marks[cell].has_two()) {
        search.pair = marks[start];
        search.add(start, 0, [0, 0]);
    }
    search.best.map(|best| best.step)
}

struct LoopSearch<'a> {
    marks: &'a Pencilmarks,
    pair: u16,
    cells: Vec<usize>,
    best: Option<LoopStep>,
}

struct LoopStep {
    step: RatedStep,
    /// Type 1 to 4, as players number them. The lower wins a tie.
    type_number: u8,
}

impl LoopSearch<'_> {
    /// The cells take one of two sides, and `houses` has, for each side, the houses that it is in.
    /// The loop is closed when both sides are in the same houses.
    fn add(&mut self, cell: usize, side: usize, mut houses: [u32; 2]) {
        let own: u32 = houses_of(cell).iter().map(|house| 1 << house).sum();
        if houses[side] & own != 0 || self.cells.contains(&cell) {
            return;
        }
        houses[side] |= own;
        self.cells.push(cell);
        let uneven = houses[0] ^ houses[1];
        if uneven == 0 {
            self.conclude();
        } else if self.roof().count() <= 2 || self.extras().count() == 1 {
            let house = uneven.trailing_zeros() as usize;
            let places = self.marks.places_in(house);
            for position in
                set_bits(set_bits(self.pair).fold(!0, |both, digit| both & places[digit]))
            {
                let next = cell_at(house, position);
                // A loop is found once, from the first of its cells that has only the pair.
                if next > self.cells[0] || self.marks[next] != self.pair {
                    self.add(next, (houses[0] >> house & 1) as usize, houses);
                }
            }
        }
        self.cells.pop();
    }

    /// The cells that have more than the pair.
    fn roof(&self) -> impl Iterator<Item = usize> {
        self.cells.iter().copied().filter(|&cell| self.marks[cell] != self.pair)
    }

    fn extras(&self) -> u16 {
        self.cells.iter().fold(0, |all, &cell| all | self.marks[cell]) & !self.pair
    }

    fn conclude(&mut self) {
        let kind = match self.cells.len() {
            4 => scale::UNIQUE_RECTANGLE,
            6 => scale::UNIQUE_LOOP.plus(1),
            8 => scale::UNIQUE_LOOP.plus(2),
            _ => scale::UNIQUE_LOOP.plus(5),
        };
        let roof: Vec<usize> = self.roof().collect();
        let extras = self.extras();
        if let [only] = roof[..] {
            return self.offer(1, kind, members_at(only, self.pair));
        }
        if extras.count() == 1 {
            let seeing_all = roof.iter().fold(!0, |all, &cell| all & peers(cell));
            self.offer(2, kind, self.marks.among(seeing_all, extras.trailing_zeros() as usize));
        }
        if roof.len() == 2 {
            for house in shared_houses(&roof) {
                self.in_shared_house(house, &roof, kind);
            }
        }
    }

    fn in_shared_house(&mut self, house: usize, roof: &[usize], kind: StepKind) {
        let marks = self.marks;
        let extras = self.extras();
        if let Some(locked) =
            set_bits(self.pair).find(|&digit| marks[places_of(house, digit)].has_two())
        {
            let other = self.pair & !(1 << locked);
            self.offer(4, kind, roof.iter().flat_map(|&cell| members_at(cell, other)));
        }
        let empty = marks.empty_cells_in(house);
        for size in (extras.count()..=empty / 2).filter(|_| extras.has_several()) {
            self.offer(3, kind.plus(size - 1), joint_tuple(marks, house, roof, extras, size));
            if 2 * size < empty {
                self.offer(3, kind.plus(size - 2), self.hidden_tuple(house, roof[1], size));
            }
        }
    }

    /// The roof holds at most one of the pair, so it counts as one place in a hidden tuple that
    /// has the pair and no extra. `ignored` is either cell of the roof.
    fn hidden_tuple(&self, house: usize, ignored: usize, size: usize) -> Vec<Candidate> {
        let kept: u16 = (0..9).filter(|&at| cell_at(house, at) != ignored).map(|at| 1 << at).sum();
        let mut places: [u16; 9] = std::array::from_fn(|digit| self.marks.places_in(house)[digit]);
        for (digit, places) in places.iter_mut().enumerate() {
            *places &= if self.extras() >> digit & 1 == 1 { 0 } else { kept };
        }
        let found = closed_subsets(
            9,
            |digit| places[digit],
            size,
            |chosen, positions| {
                let tuple: u16 = chosen.iter().map(|digit| 1 << digit).sum();
                let cells = set_bits(positions).map(|position| cell_at(house, position));
                let eliminated: Vec<Candidate> = cells
                    .filter(|cell| tuple & self.pair == self.pair && !self.cells.contains(cell))
                    .flat_map(|cell| members_at(cell, self.marks[cell] & !tuple))
                    .collect();
                if eliminated.is_empty() { Continue(()) } else { Break(eliminated) }
            },
        );
        found.break_value().unwrap_or_default()
    }

    fn offer(
        &mut self,
        type_number: u8,
        kind: StepKind,
        eliminated: impl IntoIterator<Item = Candidate>,
    ) {
        let beats = |best: &LoopStep| {
            (kind.tenths, type_number) < (best.step.kind.tenths, best.type_number)
        };
        if self.best.as_ref().is_none_or(beats)
            && let Some(step) = RatedStep::eliminating(kind, eliminated)
        {
            self.best = Some(LoopStep { step, type_number });
        }
    }
}
