//! Unique and hidden rectangles. If four corners held just two digits, those could be swapped to
//! give a second solution. So in a proper puzzle, some corner holds another digit.

use super::DigitView;
use crate::grid::{Cell, Digit, DigitSet};
use crate::model::CellSet;
use crate::prose::{choice, list};
use crate::techniques::{CONTINUE, Flow, FoundSteps, Step, Technique};

struct Rectangle {
    /// Opposite corners have indices that add up to 3.
    corners: [usize; 4],
    pair: [Digit; 2],
    /// The corners that have other candidates, and those candidates.
    roof: CellSet,
    extras: DigitSet,
}

/// What follows from a rectangle, and why.
struct Deduction {
    reason: String,
    eliminated: Vec<(Cell, Digit)>,
    /// The further cells, and the places of digits in houses, that it relies on.
    cells: CellSet,
    places: Vec<(usize, Digit)>,
}

impl Deduction {
    fn new(reason: String, eliminated: Vec<(Cell, Digit)>) -> Deduction {
        Deduction { reason, eliminated, cells: CellSet::EMPTY, places: Vec::new() }
    }
}

impl Rectangle {
    fn cells(&self) -> CellSet {
        CellSet::of(&self.corners)
    }

    fn both_ways(&self) -> [[Digit; 2]; 2] {
        [self.pair, [self.pair[1], self.pair[0]]]
    }
}

impl DigitView<'_> {
    pub(in crate::techniques) fn rectangles(
        &self,
        technique: Technique,
        found: &mut FoundSteps,
    ) -> Flow {
        for rectangle in self.deadly_rectangles() {
            let deductions = match technique {
                Technique::HiddenRectangle => self.hidden(&rectangle),
                _ => self.types_1_to_6(&rectangle),
            };
            for deduction in
                deductions.into_iter().filter(|deduction| !deduction.eliminated.is_empty())
            {
                let reason = format!(
                    "If {} were all {}, the two could be swapped for a second solution. {}",
                    list(self.names(rectangle.cells())),
                    choice(rectangle.pair.map(|digit| self.board.spell(digit))),
                    deduction.reason
                );
                let name = |(house, digit)| (self.board.houses.name(house), digit);
                found.add(Step {
                    cells: self.names(rectangle.cells() | deduction.cells),
                    places: deduction.places.into_iter().map(name).collect(),
                    ..self.board.eliminating(technique, reason, deduction.eliminated)
                })?;
            }
        }
        CONTINUE
    }

    /// Those with a corner that has just the two digits, as every type needs.
    fn deadly_rectangles(&self) -> Vec<Rectangle> {
        let board = self.board;
        let shape = board.houses.shape();
        let Some(allowed) = &board.swappable else { return Vec::new() };
        let free = self.open() - board.clues.bound_cells();
        let mut rectangles = Vec::new();
        for first in (self.bivalues() & free).iter() {
            let digits = board.candidates[first];
            let pair = [0, 1].map(|index| digits.iter().nth(index).unwrap_or_default());
            let near = shape.cell(first);
            for last in free.iter() {
                let far = shape.cell(last);
                if far.row == near.row || far.column == near.column {
                    continue;
                }
                let corner = |row, column| shape.index(Cell::new(row, column));
                let corners =
                    [first, corner(near.row, far.column), corner(far.row, near.column), last];
                let diagonals =
                    [[0, 3], [1, 2]].map(|ends| CellSet::of(&ends.map(|end| corners[end])));
                let can_hold = |[a, b]: [Digit; 2]| {
                    (diagonals[0] - self.holders(a)).is_empty()
                        && (diagonals[1] - self.holders(b)).is_empty()
                };
                if corners
                    .iter()
                    .all(|&cell| free.contains(cell) && allowed[cell] & digits == digits)
                    && (can_hold(pair) || can_hold([pair[1], pair[0]]))
                    && self.can_swap(diagonals)
                {
                    let has_extras = |&cell: &usize| !(board.candidates[cell] & !digits).is_empty();
                    let roof = corners.into_iter().filter(has_extras).collect();
                    let extras = self.union(roof) & !digits;
                    rectangles.push(Rectangle { corners, pair, roof, extras });
                }
            }
        }
        rectangles
    }

    /// Whether every house and group has one cell of each diagonal, or none of either.
    fn can_swap(&self, diagonals: [CellSet; 2]) -> bool {
        let groups = self.board.groups.iter().map(|group| CellSet::of(&group.cells));
        let mut all = self.peers.houses().iter().copied().chain(groups);
        all.all(|cells| matches!(diagonals.map(|ends| (cells & ends).len()), [0, 0] | [1, 1]))
    }

    fn types_1_to_6(&self, rectangle: &Rectangle) -> Vec<Deduction> {
        let &Rectangle { roof, extras, pair, .. } = rectangle;
        let board = self.board;
        let names = choice(self.names(roof));
        let holds_roof = |&house: &usize| (roof - self.house(house)).is_empty();
        let shared = Vec::from_iter((0..self.peers.houses().len()).filter(holds_roof));
        if roof.len() <= 1 {
            let reason = format!("Only {names} has another digit (type 1)");
            return vec![Deduction::new(
                reason,
                board.among(roof.iter(), DigitSet::from_iter(pair)),
            )];
        }
        let mut deductions = Vec::new();
        if let Some(extra) = extras.only() {
            let kind = if shared.is_empty() { 5 } else { 2 };
            let reason = format!(
                "So {names} is {}, and a cell that sees each is not (type {kind})",
                self.board.spell(extra)
            );
            deductions.push(Deduction::new(reason, self.locked_out(roof, extras)));
        }
        for &house in &shared {
            deductions.extend(self.type_4(rectangle, house));
            deductions.extend(self.type_3(rectangle, house));
        }
        if roof.len() == 2 && shared.is_empty() {
            deductions.extend(self.type_6(rectangle));
        }
        deductions
    }

    /// The roof acts as one cell with the extra digits, in a naked tuple.
    fn type_3(&self, &Rectangle { roof, extras, .. }: &Rectangle, house: usize) -> Vec<Deduction> {
        let others = (self.house(house) & self.open()) - roof;
        let most_digits = others.len().min(self.digit_count() / 2 + 1);
        let mut deductions = Vec::new();
        self.each_subset(others, most_digits, &mut |cells, digits| {
            let digits = digits | extras;
            if digits.len() == cells.len() + 1 && extras.len() > 1 {
                let reason = format!(
                    "So {} is {}, and with {} it holds {} (type 3)",
                    choice(self.names(roof)),
                    choice(self.board.spell_all(extras)),
                    list(self.names(cells)),
                    list(self.board.spell_all(digits))
                );
                deductions.push(Deduction {
                    cells,
                    ..Deduction::new(reason, self.locked_out(cells | roof, digits))
                });
            }
        });
        deductions.sort_by_key(|deduction| deduction.cells.len());
        deductions
    }

    fn type_4(&self, rectangle: &Rectangle, house: usize) -> Option<Deduction> {
        let mut ways = rectangle.both_ways().into_iter();
        let [a, b] = ways.find(|&[a, _]| self.confines(house, a, rectangle))?;
        let reason = format!(
            "In {}, {} fits only in {}, so neither is {} (type 4)",
            self.board.house_name(house),
            self.board.spell(a),
            choice(self.names(rectangle.roof)),
            self.board.spell(b)
        );
        Some(Deduction {
            places: vec![(house, a)],
            ..Deduction::new(reason, self.candidates(rectangle.roof, b))
        })
    }

    fn type_6(&self, rectangle: &Rectangle) -> Vec<Deduction> {
        let [row, column] = self.board.lines_of(rectangle.corners[0]);
        let [other_row, other_column] = self.board.lines_of(rectangle.corners[3]);
        let mut deductions = Vec::new();
        for lines in [[row, other_row], [column, other_column]] {
            for digit in rectangle.pair {
                if lines.iter().all(|&line| self.confines(line, digit, rectangle)) {
                    let reason = format!(
                        "In {}, {} fits only in those cells, and in {} it would complete the pattern (type 6)",
                        list(lines.map(|line| self.board.house_name(line))),
                        self.board.spell(digit),
                        choice(self.names(rectangle.roof))
                    );
                    let places = lines.map(|line| (line, digit)).into();
                    deductions.push(Deduction {
                        places,
                        ..Deduction::new(reason, self.candidates(rectangle.roof, digit))
                    });
                }
            }
        }
        deductions
    }

    /// The first corner has just the two digits, so the last is the one that could complete it.
    fn hidden(&self, rectangle: &Rectangle) -> Vec<Deduction> {
        let last = rectangle.corners[3];
        let lines = self.board.lines_of(last);
        let ways = rectangle.both_ways().into_iter();
        let ways =
            ways.filter(|&[a, _]| lines.iter().all(|&line| self.confines(line, a, rectangle)));
        let deduction = |[a, b]: [Digit; 2]| {
            let reason = format!(
                "In {}, {} fits only in those cells, so {} in {} would complete the pattern",
                list(lines.map(|line| self.board.house_name(line))),
                self.board.spell(a),
                self.board.spell(b),
                self.board.cell(last)
            );
            let places = lines.map(|line| (line, a)).into();
            Deduction {
                places,
                ..Deduction::new(reason, self.candidates(CellSet::single(last), b))
            }
        };
        ways.map(deduction).collect()
    }

    /// Whether the house has its digit in a corner of the rectangle.
    fn confines(&self, house: usize, digit: Digit, rectangle: &Rectangle) -> bool {
        let places = self.places(house, digit);
        !places.is_empty() && (places - rectangle.cells()).is_empty()
    }
}
