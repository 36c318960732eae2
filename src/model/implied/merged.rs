//! Sums that are tighter together than apart, because their cells crowd the same houses.

use super::Area;
use super::equation::{Collector, Equation};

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

/// Two parts that share no cell, the sum that they make, and the slack that it takes away.
#[derive(Clone, Copy)]
struct Merger {
    parts: [usize; 2],
    merged: Part,
    gain: i64,
}

impl Part {
    fn new(area: Area, sums: &Collector) -> Part {
        Part { area, slack: sums.freedom(area.into()).slack }
    }
}

/// Merges the two sums that gain most by it, for as long as any do. Cages are left out, since
/// their own lack of repeats bounds them better.
pub(super) fn derive(sums: &mut Collector) {
    let loose = sums.areas.iter().filter(|area| !sums.peers.all_differ(area.cells));
    let mut parts: Vec<Part> = loose.take(MAX_PARTS).map(|&area| Part::new(area, sums)).collect();
    let mut mergers = Vec::new();
    let mut is_merged = Vec::new();
    while is_merged.len() < parts.len() {
        for new in is_merged.len()..parts.len() {
            is_merged.push(false);
            for old in (0..new).filter(|&old| !is_merged[old]) {
                let [a, b] = [old, new].map(|part| parts[part]);
                if (a.area.cells & b.area.cells).is_empty() {
                    let cells = a.area.cells | b.area.cells;
                    let total = a.area.total + b.area.total;
                    let merged = Part::new(Area { cells, total }, sums);
                    let gain = a.slack + b.slack - merged.slack;
                    mergers.push(Merger { parts: [old, new], merged, gain });
                }
            }
        }
        mergers.retain(|merger| {
            merger.gain >= MIN_GAIN && !merger.parts.iter().any(|&part| is_merged[part])
        });
        if let Some(&best) = mergers.iter().min_by_key(|merger| -merger.gain) {
            for part in best.parts {
                is_merged[part] = true;
            }
            parts.push(best.merged);
            if best.merged.slack < MAX_SLACK_FOR_A_CELL * best.merged.area.cells.len() as i64 {
                sums.keep(Equation::from(best.merged.area).into());
            }
        }
    }
}
