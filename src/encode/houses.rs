//! The clauses of plain Sudoku: each cell has one digit, and each house has each digit once.

use super::encoding::{Families, Houses};
use super::{Builder, Encoding, Stop, Variables};
use crate::puzzle::{Digit, Rules};
use crate::sat::Lit;

pub(super) fn emit(
    builder: &mut Builder,
    rules: &Rules,
    encoding: &Encoding,
    variables: &Variables,
) -> Result<(), Stop> {
    let shape = rules.shape();
    for cell in 0..shape.cell_count() {
        builder.group(variables.of_cell(cell).map(|(_, lit)| lit), encoding.clauses.cells);
        if cell % shape.side() == 0 {
            builder.size()?;
        }
    }
    // The literal of each cell for one digit at a time.
    let mut plane = vec![Lit::FALSE; shape.cell_count()];
    for digit in 1..=shape.side() as Digit {
        plane.iter_mut().enumerate().for_each(|(cell, lit)| *lit = variables.lit(cell, digit));
        match encoding.houses {
            Houses::Direct => direct(builder, rules, encoding, &plane),
            Houses::Triads => through_triads(builder, rules, encoding, &plane),
        }
        builder.size()?;
    }
    Ok(())
}

fn direct(builder: &mut Builder, rules: &Rules, encoding: &Encoding, plane: &[Lit]) {
    for (house, cells) in rules.houses().iter().enumerate() {
        let families = encoding.clauses.of(rules.house(house).kind);
        builder.group(cells.iter().map(|&cell| plane[cell]), families);
    }
}

/// A triad's literal is true when the digit is in one of the cells that a line shares with a
/// block. Lines and blocks then speak of the same literals, so that unit propagation finds
/// locked candidates (Dillon's tdoku).
fn through_triads(builder: &mut Builder, rules: &Rules, encoding: &Encoding, plane: &[Lit]) {
    let segments = rules.segments();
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
        let families = encoding.clauses.of(rules.house(*house).kind);
        builder.group(tiles.iter().map(|&tile| triads[tile]), families);
    }
}
