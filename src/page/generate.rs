//! A new puzzle, made to order.

use super::limits::MAX_SIDE;
use super::reply::{PuzzleJson, puzzle_json};
use super::{PageError, Request};
use crate::generate::{Generator, Kind, Symmetry};
use crate::grid::Shape;
use crate::prose::excerpt;
use crate::rules::Rules;
use crate::techniques::Grade;
use serde::{Deserialize, Serialize};

/// The values that each member of an order may have.
#[derive(Serialize)]
pub(super) struct OrderMenus {
    grade: Vec<&'static str>,
    kind: Vec<&'static str>,
    symmetry: Vec<&'static str>,
}

pub(super) fn menus() -> OrderMenus {
    fn names<T>(menu: &[(&'static str, T)]) -> Vec<&'static str> {
        menu.iter().map(|&(name, _)| name).collect()
    }
    OrderMenus {
        grade: names(Grade::NAMED),
        kind: names(Kind::NAMED),
        symmetry: names(Symmetry::NAMED),
    }
}

fn choose<T: Copy>(name: &str, menu: &[(&str, T)]) -> Result<T, PageError> {
    match menu.iter().find(|&&(other, _)| other == name) {
        Some(&(_, value)) => Ok(value),
        None => Err(PageError(format!("{} is not on the generator's menus", excerpt(name)))),
    }
}

#[derive(Deserialize)]
struct GenerateRequest {
    side: usize,
    seed: u64,
    grade: Option<String>,
    kind: Option<String>,
    symmetry: Option<String>,
}

pub(super) fn generate(request: &Request) -> Result<PuzzleJson, PageError> {
    let GenerateRequest { side, seed, grade, kind, symmetry } = request.members()?;
    if side > MAX_SIDE {
        return Err(PageError(format!("the page takes sides of up to {MAX_SIDE}")));
    }
    let mut generator = Generator::new(Rules::new(Shape::for_side(side)?), seed)
        .timeout(request.page.time_for_a_job)
        .cancelled_by(request.cancel);
    if let Some(name) = symmetry {
        generator = generator.symmetry(choose(&name, Symmetry::NAMED)?);
    }
    if let Some(name) = grade {
        generator = generator.grade(choose(&name, Grade::NAMED)?);
    }
    if let Some(name) = kind {
        generator = generator.kind(choose(&name, Kind::NAMED)?);
    }
    generator.check()?;
    let (puzzle, _) = generator.generate(0..1).remove(0)?;
    Ok(puzzle_json(&puzzle))
}
