//! The clauses of plain Sudoku: each cell has one digit, and each house has each digit once.

use super::at_most_one::Method;
use super::encoding::{Families, HouseStyle};
use super::{Builder, Encoding, Numbering, Stop};
use crate::puzzle::{Cell, HouseKind, Houses};
use crate::sat::Lit;

pub(super) fn emit(
    builder: &mut Builder,
    houses: &Houses,
    encoding: &Encoding,
    numbering: &Numbering,
) -> Result<(), Stop> {
    let shape = houses.shape();
    for cell in 0..shape.cell_count() {
        builder.group(numbering.of_cell(cell).map(|(_, lit)| lit), encoding.clauses.cells);
        if cell % shape.side() == 0 {
            builder.size()?;
        }
    }
    // The published formulas repeat a pair that shares both a line and a block, and so do ours.
    // A presolved formula has no published size to keep to.
    let skips_repeats = !numbering.is_full()
        && encoding.at_most_one == Method::Pairwise
        && [HouseKind::Row, HouseKind::Column, HouseKind::Block]
            .into_iter()
            .all(|kind| encoding.clauses.of(kind) == Families::EXACTLY_ONE);
    let mut open = Vec::new();
    numbering.for_each_plane(|plane| {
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

fn direct(builder: &mut Builder, houses: &Houses, encoding: &Encoding, plane: &[Lit]) {
    for (house, cells) in houses.plain().iter().enumerate() {
        let families = encoding.clauses.of(houses.name(house).kind);
        builder.group(cells.iter().map(|&cell| plane[cell]), families);
    }
}

/// Exactly one in each house, less the pairs of a block that a line has already excluded.
fn without_repeats(
    builder: &mut Builder,
    houses: &Houses,
    plane: &[Lit],
    open: &mut Vec<(Cell, Lit)>,
) {
    for cells in houses.lines() {
        builder.group(cells.iter().map(|&cell| plane[cell]), Families::EXACTLY_ONE);
    }
    for cells in houses.blocks() {
        let possible = cells.iter().filter(|&&cell| plane[cell] != Lit::FALSE);
        open.clear();
        open.extend(possible.map(|&cell| (houses.shape().cell(cell), plane[cell])));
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
fn through_triads(builder: &mut Builder, houses: &Houses, encoding: &Encoding, plane: &[Lit]) {
    let segments = houses.segments();
    let define = |cells: &[usize]| {
        let lits = cells.iter().map(|&cell| plane[cell]).filter(|&lit| lit != Lit::FALSE);
        match (lits.clone().next(), lits.clone().nth(1)) {
            (None, _) => Lit::FALSE,
            (Some(only), None) => only,
            _ => {
                let triad = builder.new_variable();
                builder.group(lits.chain([!triad]), Families::EXACTLY_ONE);
                triad
            }
        }
    };
    let triads: Vec<Lit> =
        segments.all.iter().map(|segment| &segment.cells[..]).map(define).collect();
    for (house, tiles) in &segments.tilings {
        let families = encoding.clauses.of(houses.name(*house).kind);
        builder.group(tiles.iter().map(|&tile| triads[tile]), families);
    }
}
