//! The scale: what each kind of step scores, and the order in which they are tried.

use super::chains::{self, ChainDepth};
use super::{RatedStep, Rater, aligned, bug, loops, patterns, singles};
use crate::techniques::Technique;

/// A named kind of step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepKind {
    pub name: &'static str,
    /// Its score. In the constants below, that is the least that such a step scores.
    pub tenths: u8,
}

pub const fn kind(name: &'static str, tenths: u8) -> StepKind {
    StepKind { name, tenths }
}

pub const NO_STEP: StepKind = kind("no step", 0);
pub const LAST_CELL: StepKind = kind("last cell of a house", 10);
pub const SINGLE_IN_BLOCK: StepKind = kind("hidden single in a block", 12);
pub const SINGLE_IN_LINE: StepKind = kind("hidden single in a line", 15);
pub const DIRECT_POINTING: StepKind = kind("direct pointing", 17);
pub const DIRECT_CLAIMING: StepKind = kind("direct claiming", 19);
pub const NAKED_SINGLE: StepKind = kind("naked single", 23);
pub const POINTING: StepKind = kind("pointing", 26);
pub const CLAIMING: StepKind = kind("claiming", 28);
pub const UNIQUE_RECTANGLE: StepKind = kind("unique rectangle", 45);
pub const UNIQUE_LOOP: StepKind = kind("unique loop", 45);
pub const BUG: StepKind = kind("bivalue universal grave", 56);
pub const X_CYCLE: StepKind = kind("X-cycle", 65);
pub const Y_CYCLE: StepKind = kind("Y-cycle", 65);
pub const X_CHAIN: StepKind = kind("X-chain", 66);
pub const MIXED_CYCLE: StepKind = kind("bidirectional cycle", 70);
pub const MIXED_CHAIN: StepKind = kind("forcing chain", 70);

type StepFinder = fn(&mut Rater) -> Option<RatedStep>;

/// The first of these to find a step supplies it, even if a later one has a step that scores less.
pub const ORDER: &[StepFinder] = {
    use patterns::SubsetKind::*;
    &[
        |rater| singles::hidden(&rater.marks),
        |rater| singles::after_locking(&rater.marks),
        |rater| singles::after_hidden_tuple(&rater.marks, 2, kind("direct hidden pair", 20)),
        |rater| singles::naked(&rater.marks),
        |rater| singles::after_hidden_tuple(&rater.marks, 3, kind("direct hidden triple", 25)),
        |rater| patterns::locking(&rater.marks),
        |rater| patterns::first_subset(&rater.marks, Naked, 2, kind("naked pair", 30)),
        |rater| patterns::first_subset(&rater.marks, Fish, 2, kind("X-wing", 32)),
        |rater| patterns::first_subset(&rater.marks, Hidden, 2, kind("hidden pair", 34)),
        |rater| patterns::first_subset(&rater.marks, Naked, 3, kind("naked triple", 36)),
        |rater| patterns::first_subset(&rater.marks, Fish, 3, kind("swordfish", 38)),
        |rater| patterns::first_subset(&rater.marks, Hidden, 3, kind("hidden triple", 40)),
        |rater| rater.step_from_explain(Technique::XyWing, kind("XY-wing", 42)),
        |rater| rater.step_from_explain(Technique::XyzWing, kind("XYZ-wing", 44)),
        |rater| loops::easiest(&rater.marks),
        |rater| patterns::first_subset(&rater.marks, Naked, 4, kind("naked quad", 50)),
        |rater| patterns::first_subset(&rater.marks, Fish, 4, kind("jellyfish", 52)),
        |rater| patterns::first_subset(&rater.marks, Hidden, 4, kind("hidden quad", 54)),
        |rater| bug::easiest(&rater.marks),
        |rater| aligned::pair(&rater.marks, kind("aligned pair exclusion", 62)),
        chains::alternating,
        |rater| aligned::triple(&rater.marks, kind("aligned triple exclusion", 75)),
        |rater| chains::forcing(rater, ChainDepth::OneDigit, kind("Nishio", 75)),
        |rater| chains::forcing(rater, ChainDepth::Static, kind("multiple forcing chains", 80)),
        |rater| chains::forcing(rater, ChainDepth::Dynamic(0), kind("dynamic forcing chains", 85)),
        |rater| {
            chains::forcing(rater, ChainDepth::Dynamic(1), kind("dynamic forcing chains plus", 90))
        },
        |rater| chains::forcing(rater, ChainDepth::Dynamic(2), kind("nested forcing chains", 95)),
        |rater| chains::forcing(rater, ChainDepth::Dynamic(3), kind("nested multiple chains", 100)),
        |rater| chains::forcing(rater, ChainDepth::Dynamic(4), kind("nested dynamic chains", 105)),
        |rater| chains::forcing(rater, ChainDepth::Dynamic(5), kind("doubly nested chains", 110)),
    ]
};

impl StepKind {
    pub fn plus(self, tenths: usize) -> StepKind {
        StepKind { tenths: self.tenths + tenths as u8, ..self }
    }

    /// A chain scores a tenth more for each threshold that its number of nodes is above. The
    /// thresholds are 2 more than 4, 6, 8, 12, 16, 24, 32 and so on, doubling at every second one.
    pub fn with_nodes(self, nodes: u32) -> StepKind {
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
