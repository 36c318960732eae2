//! Unique and hidden rectangles. If four corners held just two digits, those could be swapped to
//! give a second solution. So in a proper puzzle, some corner holds another digit.

use super::{Survey, one};
use crate::logic::{Findings, Flow, GO_ON, Step, Technique};
use crate::prose::{choice, list};
use crate::puzzle::{Cell, CellSet, Digit, DigitSet};

struct Rectangle {
    /// Opposite corners have indices that add up to 3.
    corners: [usize; 4],
    pair: [Digit; 2],
    /// The corners that have other candidates, and those candidates.
    roof: CellSet,
    extras: DigitSet,
}

/// What follows from a rectangle, and why.
struct Escape {
    reason: String,
    eliminated: Vec<(Cell, Digit)>,
    /// The further cells, and the places of digits in houses, that it relies on.
    cells: CellSet,
    places: Vec<(usize, Digit)>,
}

impl Escape {
    fn new(reason: String, eliminated: Vec<(Cell, Digit)>) -> Escape {
        Escape { reason, eliminated, cells: CellSet::EMPTY, places: Vec::new() }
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

impl Survey<'_> {
    pub(in crate::logic) fn rectangles(&self, technique: Technique, found: &mut Findings) -> Flow {
        for rectangle in self.deadly_rectangles() {
            let escapes = match technique {
                Technique::HiddenRectangle => self.hidden(&rectangle),
                _ => self.types_1_to_6(&rectangle),
            };
            for escape in escapes.into_iter().filter(|escape| !escape.eliminated.is_empty()) {
                let reason = format!(
                    "If {} were all {}, the two could be swapped for a second solution. {}",
                    list(self.names(rectangle.cells())),
                    choice(rectangle.pair),
                    escape.reason
                );
                let name = |(house, digit)| (self.board.houses.name(house), digit);
                found.add(Step {
                    cells: self.names(rectangle.cells() | escape.cells),
                    places: escape.places.into_iter().map(name).collect(),
                    ..Step::eliminating(technique, reason, escape.eliminated)
                })?;
            }
        }
        GO_ON
    }

    /// Those with a corner that has just the two digits, as every type needs.
    fn deadly_rectangles(&self) -> Vec<Rectangle> {
        let (board, side) = (self.board, self.side());
        let Some(allowed) = &board.swappable else { return Vec::new() };
        let free = self.open() - board.clues.bound_cells();
        let mut rectangles = Vec::new();
        for first in (self.bivalues() & free).iter() {
            let digits = board.candidates[first];
            let pair = [0, 1].map(|index| digits.iter().nth(index).unwrap_or_default());
            for last in free
                .iter()
                .filter(|last| last / side != first / side && last % side != first % side)
            {
                let corner = |row: usize, column: usize| row / side * side + column % side;
                let corners = [first, corner(first, last), corner(last, first), last];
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

    fn types_1_to_6(&self, rectangle: &Rectangle) -> Vec<Escape> {
        let &Rectangle { roof, extras, pair, .. } = rectangle;
        let (board, names) = (self.board, choice(self.names(roof)));
        let holds_roof = |&house: &usize| (roof - self.house(house)).is_empty();
        let shared = Vec::from_iter((0..self.peers.houses().len()).filter(holds_roof));
        if roof.len() <= 1 {
            let reason = format!("Only {names} has another digit (type 1)");
            return vec![Escape::new(reason, board.among(roof.iter(), DigitSet::from_iter(pair)))];
        }
        let mut escapes = Vec::new();
        if let Some(extra) = extras.only() {
            let kind = if shared.is_empty() { 5 } else { 2 };
            let reason =
                format!("So {names} is {extra}, and a cell that sees each is not (type {kind})");
            escapes.push(Escape::new(reason, self.locked_out(roof, extras)));
        }
        for &house in &shared {
            escapes.extend(self.type_4(rectangle, house));
            escapes.extend(self.type_3(rectangle, house));
        }
        if roof.len() == 2 && shared.is_empty() {
            escapes.extend(self.type_6(rectangle));
        }
        escapes
    }

    /// The roof acts as one cell with the extra digits, in a naked tuple.
    fn type_3(&self, &Rectangle { roof, extras, .. }: &Rectangle, house: usize) -> Vec<Escape> {
        let (others, mut escapes) = ((self.house(house) & self.open()) - roof, Vec::new());
        self.each_subset(others, others.len().min(self.side() / 2 + 1), &mut |cells, digits| {
            let digits = digits | extras;
            if digits.len() == cells.len() + 1 && extras.len() > 1 {
                let reason = format!(
                    "So {} is {}, and with {} it holds {} (type 3)",
                    choice(self.names(roof)),
                    choice(extras.iter()),
                    list(self.names(cells)),
                    list(digits.iter())
                );
                escapes.push(Escape {
                    cells,
                    ..Escape::new(reason, self.locked_out(cells | roof, digits))
                });
            }
        });
        escapes.sort_by_key(|escape| escape.cells.len());
        escapes
    }

    fn type_4(&self, rectangle: &Rectangle, house: usize) -> Option<Escape> {
        let mut ways = rectangle.both_ways().into_iter();
        let [a, b] = ways.find(|&[a, _]| self.confines(house, a, rectangle))?;
        let reason = format!(
            "In {}, {a} fits only in {}, so neither is {b} (type 4)",
            self.board.house_name(house),
            choice(self.names(rectangle.roof))
        );
        Some(Escape {
            places: vec![(house, a)],
            ..Escape::new(reason, self.candidates(rectangle.roof, b))
        })
    }

    fn type_6(&self, rectangle: &Rectangle) -> Vec<Escape> {
        let ([row, column], [other_row, other_column]) =
            (self.lines_of(rectangle.corners[0]), self.lines_of(rectangle.corners[3]));
        let mut escapes = Vec::new();
        for lines in [[row, other_row], [column, other_column]] {
            for digit in rectangle.pair {
                if lines.iter().all(|&line| self.confines(line, digit, rectangle)) {
                    let reason = format!(
                        "In {}, {digit} fits only in those cells, and in {} it would complete the pattern (type 6)",
                        list(lines.map(|line| self.board.house_name(line))),
                        choice(self.names(rectangle.roof))
                    );
                    let places = lines.map(|line| (line, digit)).into();
                    escapes.push(Escape {
                        places,
                        ..Escape::new(reason, self.candidates(rectangle.roof, digit))
                    });
                }
            }
        }
        escapes
    }

    /// The first corner has just the two digits, so the last is the one that could complete it.
    fn hidden(&self, rectangle: &Rectangle) -> Vec<Escape> {
        let (last, lines) = (rectangle.corners[3], self.lines_of(rectangle.corners[3]));
        let ways = rectangle.both_ways().into_iter();
        let ways =
            ways.filter(|&[a, _]| lines.iter().all(|&line| self.confines(line, a, rectangle)));
        let escape = |[a, b]: [Digit; 2]| {
            let reason = format!(
                "In {}, {a} fits only in those cells, so {b} in {} would complete the pattern",
                list(lines.map(|line| self.board.house_name(line))),
                self.board.cell(last)
            );
            let places = lines.map(|line| (line, a)).into();
            Escape { places, ..Escape::new(reason, self.candidates(one(last), b)) }
        };
        ways.map(escape).collect()
    }

    fn lines_of(&self, cell: usize) -> [usize; 2] {
        [cell / self.side(), self.side() + cell % self.side()]
    }

    /// Whether the house has its digit in a corner of the rectangle.
    fn confines(&self, house: usize, digit: Digit, rectangle: &Rectangle) -> bool {
        let places = self.house(house) & self.holders(digit);
        !places.is_empty() && (places - rectangle.cells()).is_empty()
    }
}
