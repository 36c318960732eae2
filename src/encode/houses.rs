//! The clauses of plain Sudoku: each variable has one digit, and no house has a digit twice.

use super::at_most_one::Method;
use super::encoding::{Families, HouseStyle};
use super::{Builder, Encoding, Numbering, Stop};
use crate::grid::{Alphabet, Cell, Digit, HouseKind};
use crate::model::{Houses, Model, Segment};
use crate::prose::choice;
use crate::sat::Lit;

/// The published formulas repeat a pair that shares both a line and a block. A presolved formula has
/// no published size to keep to, and need not keep the repeats.
pub(super) fn emit(
    builder: &mut Builder,
    model: &Model,
    encoding: &Encoding,
    numbering: &Numbering,
    keeps_repeats: bool,
) -> Result<(), Stop> {
    let houses = model.houses;
    let shape = houses.shape();
    let is_latin_square = houses.lines().len() == 2 * shape.side()
        && houses.lines().iter().all(|line| line.len() == shape.side());
    let are_full = is_latin_square && (0..houses.plain().len()).all(|house| houses.is_full(house));
    for variable in model.variables.iter() {
        let mut families = encoding.clauses.cells;
        // Only a whole square of full houses can make up for clauses that an encoding leaves out.
        if !are_full || !model.variables.is_cell(variable) {
            families = Families { at_least_one: true, at_most_one: true, ..families };
        }
        let says =
            |bound: &str| format!("{} has at {bound} one digit", model.variables.name(variable));
        builder.group(numbering.literals(variable).map(|(_, lit)| lit), families, says);
        if variable.index() % model.digit_count() == 0 {
            builder.size()?;
        }
    }
    let skips_repeats = !keeps_repeats
        && are_full
        && encoding.clauses.leave_out.is_empty()
        && encoding.style().method == Method::Pairwise
        && [HouseKind::Row, HouseKind::Column, HouseKind::Block]
            .into_iter()
            .all(|kind| encoding.clauses.of(kind) == Families::EXACTLY_ONE);
    let mut open = Vec::new();
    numbering.for_each_plane(|digit, lits| {
        let plane = Plane { digit, lits, alphabet: model.alphabet };
        match encoding.houses {
            HouseStyle::Direct if skips_repeats => {
                without_repeats(builder, houses, plane, &mut open)
            }
            HouseStyle::Direct => direct(builder, houses, encoding, plane),
            HouseStyle::Triads => through_triads(builder, houses, encoding, plane),
        }
        builder.size().map(drop)
    })
}

/// One digit, with its literal in every cell.
#[derive(Clone, Copy)]
struct Plane<'a> {
    digit: Digit,
    lits: &'a [Lit],
    alphabet: Alphabet,
}

impl Plane<'_> {
    /// `row 3 has a 7 at most once`, given "most".
    fn says(self, houses: &Houses, house: usize) -> impl Fn(&str) -> String {
        move |bound| {
            format!("{} at {bound} once", houses.name(house).has(self.digit, self.alphabet))
        }
    }
}

fn direct(builder: &mut Builder, houses: &Houses, encoding: &Encoding, plane: Plane) {
    for (house, cells) in houses.plain().iter().enumerate() {
        let families = encoding.families_of(houses, house);
        builder.group(
            cells.iter().map(|&cell| plane.lits[cell]),
            families,
            plane.says(houses, house),
        );
    }
}

/// Exactly one in each house, less the pairs of a block that a line has already excluded.
fn without_repeats(
    builder: &mut Builder,
    houses: &Houses,
    plane: Plane,
    open: &mut Vec<(Cell, Lit)>,
) {
    for (house, cells) in houses.lines().iter().enumerate() {
        builder.group(
            cells.iter().map(|&cell| plane.lits[cell]),
            Families::EXACTLY_ONE,
            plane.says(houses, house),
        );
    }
    for (house, cells) in (houses.lines().len()..).zip(houses.blocks()) {
        let possible = cells.iter().filter(|&&cell| plane.lits[cell] != Lit::FALSE);
        open.clear();
        open.extend(possible.map(|&cell| (houses.shape().cell(cell), plane.lits[cell])));
        if matches!(open[..], [(_, Lit::TRUE)]) {
            continue;
        }
        builder.about(|| {
            format!("{} exactly once", houses.name(house).has(plane.digit, plane.alphabet))
        });
        builder.clause(open.iter().map(|&(_, lit)| lit));
        for (index, &(a, first)) in open.iter().enumerate() {
            for &(b, second) in &open[index + 1..] {
                if a.row != b.row && a.column != b.column {
                    builder.clause([!first, !second]);
                }
            }
        }
    }
}

/// A triad's literal is true when the digit is in one of the cells that a line shares with a
/// block. Lines and blocks then speak of the same literals, so that unit propagation finds
/// locked candidates (Dillon's tdoku).
fn through_triads(builder: &mut Builder, houses: &Houses, encoding: &Encoding, plane: Plane) {
    let segments = houses.segments();
    let is_left_out = |house: usize| encoding.clauses.leave_out.contains(houses.name(house));
    let define = |Segment { line, block, cells }: &Segment| {
        let lits = cells.iter().map(|&cell| plane.lits[cell]).filter(|&lit| lit != Lit::FALSE);
        match (lits.clone().next(), lits.clone().nth(1)) {
            (None, _) => Lit::FALSE,
            // A triad's own clauses would state a part of those houses.
            _ if is_left_out(*line) && block.is_none_or(is_left_out) => Lit::FALSE,
            (Some(only), None) => only,
            _ => {
                let place = || {
                    format!(
                        "{} in {}",
                        plane.alphabet.spell(plane.digit),
                        choice(cells.iter().map(|&cell| houses.shape().cell(cell)))
                    )
                };
                let triad = builder.new_variable(|| format!("there is the digit {}", place()));
                let says = |bound: &str| match bound {
                    "least" => format!("the triad for {} needs a cell", place()),
                    _ => format!("one cell at most has the {}, and then the triad holds", place()),
                };
                builder.group(lits.chain([!triad]), Families::EXACTLY_ONE, says);
                triad
            }
        }
    };
    let triads: Vec<Lit> = segments.all.iter().map(define).collect();
    for (house, tiles) in &segments.tilings {
        let families = encoding.families_of(houses, *house);
        builder.group(tiles.iter().map(|&tile| triads[tile]), families, plane.says(houses, *house));
    }
    // With no rows and columns, nothing tiles the blocks.
    if houses.lines().is_empty() {
        direct(builder, houses, encoding, plane);
    }
}
