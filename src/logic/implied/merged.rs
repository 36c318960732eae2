//! Sums that are tighter together than apart, because their cells crowd the same houses.

use super::equation::{Area, Collector, Equation};

/// Merging looks at every pair of sums, again and again. No grid has more diagonals than this.
const MAX_PARTS: usize = 64;
/// The slack that merging two sums must take away.
const MIN_GAIN: i64 = 3;
/// With more slack than this for each cell, a sum rules out nothing until it is nearly full.
const MAX_SLACK_FOR_A_CELL: i64 = 2;

/// An area, and how far its total is from an end of its range.
#[derive(Clone, Copy)]
struct Part {
    area: Area,
    slack: i64,
}

/// Merges the two sums that gain most by it, for as long as any do. Cages are left out, since
/// their own lack of repeats bounds them better.
pub(super) fn derive(sums: &mut Collector) {
    let part = |sums: &Collector, area: Area| Part { area, slack: sums.freedom(area.into()).slack };
    let loose = sums.areas.iter().filter(|area| !sums.peers.all_differ(area.cells));
    let mut parts: Vec<Part> = loose.take(MAX_PARTS).map(|&area| part(sums, area)).collect();
    // Each merger that is worth making: its gain, and the sum that it makes.
    let mut mergers: Vec<(i64, [usize; 2], Part)> = Vec::new();
    let mut is_merged = Vec::new();
    while is_merged.len() < parts.len() {
        for new in is_merged.len()..parts.len() {
            is_merged.push(false);
            for old in (0..new).filter(|&old| !is_merged[old]) {
                let (a, b) = (parts[old], parts[new]);
                if (a.area.cells & b.area.cells).is_empty() {
                    let both = part(
                        sums,
                        Area {
                            cells: a.area.cells | b.area.cells,
                            total: a.area.total + b.area.total,
                        },
                    );
                    mergers.push((a.slack + b.slack - both.slack, [old, new], both));
                }
            }
        }
        mergers.retain(|(gain, pair, _)| {
            *gain >= MIN_GAIN && !pair.iter().any(|&part| is_merged[part])
        });
        if let Some(&(_, [a, b], both)) = mergers.iter().min_by_key(|(gain, ..)| -gain) {
            (is_merged[a], is_merged[b]) = (true, true);
            parts.push(both);
            if both.slack < MAX_SLACK_FOR_A_CELL * both.area.cells.len() as i64 {
                sums.keep(Equation::from(both.area).into());
            }
        }
    }
}
