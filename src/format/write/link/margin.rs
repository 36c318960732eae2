//! Finds each outside clue a place. The margin is one cell deep, and a place shows one clue.

use crate::draw::area::{Offset, heading_across, place};
use crate::grid::{Cell, Shape};
use crate::rules::Rule;
use std::collections::HashSet;

/// A place in the margin, and the cells that it faces.
#[derive(Clone)]
pub(super) struct MarginPlace {
    pub cells: Vec<Cell>,
    pub heading: Offset,
    /// Whether another clue is drawn there, so that this one must be told in words.
    pub is_hidden: bool,
}

impl MarginPlace {
    fn facing(cells: Vec<Cell>, shape: Shape) -> Option<MarginPlace> {
        Some(MarginPlace { heading: heading_across(&cells, shape)?, cells, is_hidden: false })
    }

    fn opposite(&self) -> MarginPlace {
        let cells = self.cells.iter().rev().copied().collect();
        let (down, right) = self.heading;
        MarginPlace { cells, heading: (-down, -right), is_hidden: false }
    }

    fn spot(&self) -> Offset {
        let (row, column) = place(self.cells[0]);
        let (down, right) = self.heading;
        (row - down, column - right)
    }

    pub fn name(&self) -> String {
        let (row, column) = self.spot();
        format!("R{}C{}", row + 1, column + 1)
    }
}

/// The place of each of these rules. It is the same in whatever order they come.
///
/// The sites draw little killers and sandwiches themselves, so those need a free place, but either
/// end of the line will do. We draw the other kinds, and can leave them out.
pub(super) fn margin_places(rules: &[Rule], shape: Shape) -> Vec<Option<MarginPlace>> {
    let mut claims = Vec::new();
    for (index, rule) in rules.iter().enumerate() {
        let rank = match *rule {
            Rule::LittleKiller { sum, .. } => (0, sum),
            Rule::Sandwich { sum, .. } => (1, sum),
            Rule::XSum { sum, .. } => (2, sum),
            Rule::Skyscraper { count, .. } => (3, count),
            _ => continue,
        };
        claims.extend(MarginPlace::facing(rule.cells(), shape).map(|margin| (rank, margin, index)));
    }
    claims.sort_by_key(|(rank, margin, _)| (*rank, margin.spot(), margin.heading));
    let has_one_end =
        |index: usize| matches!(rules[index], Rule::XSum { .. } | Rule::Skyscraper { .. });
    let fixed = claims.iter().filter(|(.., index)| has_one_end(*index));
    let wanted: HashSet<Offset> = fixed.map(|(_, margin, _)| margin.spot()).collect();

    let mut margin_places = vec![None; rules.len()];
    let mut taken = HashSet::new();
    for (_, margin, index) in claims {
        if has_one_end(index) {
            margin_places[index] =
                Some(MarginPlace { is_hidden: !taken.insert(margin.spot()), ..margin });
            continue;
        }
        let opposite = margin.opposite();
        let mut ends = [margin, opposite];
        if matches!(rules[index], Rule::Sandwich { .. }) {
            ends.sort_by_key(|end| wanted.contains(&end.spot()));
        }
        margin_places[index] = ends.into_iter().find(|end| taken.insert(end.spot()));
    }
    margin_places
}
