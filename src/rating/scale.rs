//! The scale: what each kind of step scores, and the order in which they are tried.

use super::chains::{self, Depth};
use super::{Job, Move, aligned, grave, loops, patterns, singles};
use crate::Technique;

/// A name, and the least that such a step scores, in tenths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind(pub &'static str, pub u8);

pub const LAST_CELL: Kind = Kind("last cell of a house", 10);
pub const SINGLE_IN_BLOCK: Kind = Kind("hidden single in a block", 12);
pub const SINGLE_IN_LINE: Kind = Kind("hidden single in a line", 15);
pub const DIRECT_POINTING: Kind = Kind("direct pointing", 17);
pub const DIRECT_CLAIMING: Kind = Kind("direct claiming", 19);
pub const NAKED_SINGLE: Kind = Kind("naked single", 23);
pub const POINTING: Kind = Kind("pointing", 26);
pub const CLAIMING: Kind = Kind("claiming", 28);
pub const UNIQUE_RECTANGLE: Kind = Kind("unique rectangle", 45);
pub const UNIQUE_LOOP: Kind = Kind("unique loop", 45);
pub const GRAVE: Kind = Kind("bivalue universal grave", 56);
pub const X_CYCLE: Kind = Kind("X-cycle", 65);
pub const Y_CYCLE: Kind = Kind("Y-cycle", 65);
pub const X_CHAIN: Kind = Kind("X-chain", 66);
pub const MIXED_CYCLE: Kind = Kind("bidirectional cycle", 70);
pub const MIXED_CHAIN: Kind = Kind("forcing chain", 70);

type Finder = fn(&mut Job) -> Option<Move>;

/// The first of these to find a step supplies it, even if a later one has a step that scores less.
pub const ORDER: &[Finder] = {
    use patterns::View::*;
    &[
        |job| singles::hidden(&job.marks),
        |job| singles::after_locking(&job.marks),
        |job| singles::after_hidden_tuple(&job.marks, 2, Kind("direct hidden pair", 20)),
        |job| singles::naked(&job.marks),
        |job| singles::after_hidden_tuple(&job.marks, 3, Kind("direct hidden triple", 25)),
        |job| patterns::locking(&job.marks),
        |job| patterns::subset(&job.marks, Naked, 2, Kind("naked pair", 30)),
        |job| patterns::subset(&job.marks, Fish, 2, Kind("X-wing", 32)),
        |job| patterns::subset(&job.marks, Hidden, 2, Kind("hidden pair", 34)),
        |job| patterns::subset(&job.marks, Naked, 3, Kind("naked triple", 36)),
        |job| patterns::subset(&job.marks, Fish, 3, Kind("swordfish", 38)),
        |job| patterns::subset(&job.marks, Hidden, 3, Kind("hidden triple", 40)),
        |job| job.as_explained(Technique::XyWing, Kind("XY-wing", 42)),
        |job| job.as_explained(Technique::XyzWing, Kind("XYZ-wing", 44)),
        |job| loops::easiest(&job.marks),
        |job| patterns::subset(&job.marks, Naked, 4, Kind("naked quad", 50)),
        |job| patterns::subset(&job.marks, Fish, 4, Kind("jellyfish", 52)),
        |job| patterns::subset(&job.marks, Hidden, 4, Kind("hidden quad", 54)),
        |job| grave::easiest(&job.marks),
        |job| aligned::pair(&job.marks, Kind("aligned pair exclusion", 62)),
        chains::alternating,
        |job| aligned::triple(&job.marks, Kind("aligned triple exclusion", 75)),
        |job| chains::forcing(job, Depth::OneDigit, Kind("Nishio", 75)),
        |job| chains::forcing(job, Depth::Static, Kind("multiple forcing chains", 80)),
        |job| chains::forcing(job, Depth::Dynamic(0), Kind("dynamic forcing chains", 85)),
        |job| chains::forcing(job, Depth::Dynamic(1), Kind("dynamic forcing chains plus", 90)),
        |job| chains::forcing(job, Depth::Dynamic(2), Kind("nested forcing chains", 95)),
        |job| chains::forcing(job, Depth::Dynamic(3), Kind("nested multiple chains", 100)),
        |job| chains::forcing(job, Depth::Dynamic(4), Kind("nested dynamic chains", 105)),
        |job| chains::forcing(job, Depth::Dynamic(5), Kind("doubly nested chains", 110)),
    ]
};

impl Kind {
    pub fn plus(self, tenths: usize) -> Kind {
        Kind(self.0, self.1 + tenths as u8)
    }

    /// A chain scores a tenth more for each of 4, 6, 8, 12, 16, 24, ... that its nodes, less 2,
    /// exceed.
    pub fn with_nodes(self, nodes: u32) -> Kind {
        let past = nodes.saturating_sub(3).max(3);
        let doublings = past.ilog2();
        let is_past_halfway = past >> (doublings - 1) & 1;
        self.plus((2 * doublings + is_past_halfway - 3) as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn length_adds_a_tenth_for_each_threshold() {
        let thresholds = [4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512];
        for nodes in 0..700 {
            let exceeded = thresholds.iter().filter(|&&threshold| nodes > threshold + 2).count();
            assert_eq!(X_CHAIN.with_nodes(nodes), X_CHAIN.plus(exceeded), "{nodes}");
        }
    }
}
