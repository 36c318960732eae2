//! The techniques in one table, with their names, order, grades and finders.

use super::patterns::{Reach, Survey};
use super::{Board, Findings, Flow, GO_ON, Grade, Step, Technique};
use std::ops::RangeInclusive;

/// A technique, its name, its grade, and how to find its steps.
pub(super) struct Row(pub Technique, pub &'static str, pub Grade, pub Finder);

/// Adds the steps of one technique, the simplest first, for as long as more are wanted.
#[derive(Clone, Copy)]
pub(super) enum Finder {
    /// It works at any size.
    Any(fn(&mut Board, &mut Findings) -> Flow),
    /// It works up to 16x16.
    Small(fn(&Survey, &mut Findings) -> Flow),
    /// The same, and it assumes that the solution is unique.
    Unique(fn(&Survey, &mut Findings) -> Flow),
    /// It needs the solution, so `analyze` finds it, once every other technique has failed.
    Search,
}

/// Every technique, in the order in which they are tried. A row with a size also stands for the
/// larger sizes up to the next such row. The simple kinds of `aic` come before its hard kind.
#[rustfmt::skip]
pub(super) const TABLE: &[Row] = {
    use {Finder::*, Grade::*, Technique::*};
    &[
        Row(SinglePosition, "single position", Easy, Any(|b, f| b.single_positions(f))),
        Row(SingleCandidate, "single candidate", Easy, Any(|b, f| b.single_candidates(f))),
        Row(RuleOf45(1), "rule of 45", Easy, Any(|b, f| b.rule_of_45(1..=1, f))),
        Row(Combinations, "combinations", Easy, Any(|b, f| b.clue_steps(Combinations, f))),
        Row(Bounds, "bounds", Easy, Any(|b, f| b.clue_steps(Bounds, f))),
        Row(Clue, "clue", Easy, Any(|b, f| b.clue_steps(Clue, f))),
        Row(Pointing, "pointing", Medium, Any(|b, f| b.candidate_lines(Pointing, f))),
        Row(Claiming, "claiming", Medium, Any(|b, f| b.candidate_lines(Claiming, f))),
        Row(RequiredDigit, "required digit", Medium, Small(|s, f| s.interactions(RequiredDigit, f))),
        Row(RuleOf45(2), "rule of 45", Medium, Any(|b, f| b.rule_of_45(2..=2, f))),
        Row(NakedTuple(2), "naked pair", Hard, Any(|b, f| b.naked_tuples(2, f))),
        Row(HiddenTuple(2), "hidden pair", Hard, Any(|b, f| b.hidden_tuples(2, f))),
        Row(NakedTuple(3), "naked triple", Hard, Any(|b, f| b.naked_tuples(3, f))),
        Row(HiddenTuple(3), "hidden triple", Hard, Any(|b, f| b.hidden_tuples(3, f))),
        Row(NakedTuple(4), "naked quad", Hard, Any(|b, f| b.naked_tuples(4, f))),
        Row(HiddenTuple(4), "hidden quad", Hard, Any(|b, f| b.hidden_tuples(4, f))),
        Row(NakedTuple(5), "naked {}-tuple", Hard, Any(|b, f| b.naked_tuples(5, f))),
        Row(HiddenTuple(5), "hidden {}-tuple", Hard, Any(|b, f| b.hidden_tuples(5, f))),
        Row(NakedTuple(6), "naked {}-tuple", Hard, Any(|b, f| b.naked_tuples(6, f))),
        Row(HiddenTuple(6), "hidden {}-tuple", Hard, Any(|b, f| b.hidden_tuples(6, f))),
        Row(NakedTuple(7), "naked {}-tuple", Hard, Any(|b, f| b.naked_tuples(7, f))),
        Row(HiddenTuple(7), "hidden {}-tuple", Hard, Any(|b, f| b.hidden_tuples(7, f))),
        Row(NakedTuple(8), "naked {}-tuple", Hard, Any(|b, f| b.naked_tuples(8, f))),
        Row(HiddenTuple(8), "hidden {}-tuple", Hard, Any(|b, f| b.hidden_tuples(8, f))),
        Row(RuleOf45(3), "rule of 45", Hard, Any(|b, f| b.rule_of_45(3..=usize::MAX, f))),
        Row(XWing, "X-wing", Expert, Any(|b, f| b.fish(2, XWing, f))),
        Row(Swordfish, "swordfish", Expert, Any(|b, f| b.fish(3, Swordfish, f))),
        Row(Jellyfish, "jellyfish", Expert, Any(|b, f| b.fish(4, Jellyfish, f))),
        Row(Skyscraper, "skyscraper", Expert, Small(|s, f| s.turbots(Skyscraper, f))),
        Row(TwoStringKite, "two-string-kite", Expert, Small(|s, f| s.turbots(TwoStringKite, f))),
        Row(TurbotFish, "turbot-fish", Expert, Small(|s, f| s.turbots(TurbotFish, f))),
        Row(EmptyRectangle, "empty-rectangle", Expert, Small(|s, f| s.turbots(EmptyRectangle, f))),
        Row(XyWing, "XY-wing", Expert, Any(|b, f| b.wings(XyWing, f))),
        Row(XyzWing, "xyz-wing", Expert, Any(|b, f| b.wings(XyzWing, f))),
        Row(RemotePair, "remote-pair", Expert, Small(|s, f| s.remote_pairs(f))),
        Row(WWing, "w-wing", Expert, Small(|s, f| s.w_wings(f))),
        Row(UniqueRectangle, "unique-rectangle", Expert, Unique(|s, f| s.rectangles(UniqueRectangle, f))),
        Row(HiddenRectangle, "hidden-rectangle", Expert, Unique(|s, f| s.rectangles(HiddenRectangle, f))),
        Row(Bug, "bug", Expert, Unique(|s, f| s.bug(f))),
        Row(CombinedSums, "combined sums", Expert, Any(|b, f| b.combined_sums(f))),
        Row(ClueInteraction, "clue interaction", Expert, Small(|s, f| s.interactions(ClueInteraction, f))),
        Row(FinnedFish, "finned-fish", Master, Small(|s, f| s.finned_fish(f))),
        Row(SimpleColouring, "simple-colouring", Master, Small(|s, f| s.colourings(f))),
        Row(XChain, "x-chain", Master, Small(|s, f| s.chains(Reach::Places, f))),
        Row(XyChain, "xy-chain", Master, Small(|s, f| s.chains(Reach::Bivalues, f))),
        Row(Chain(0), "chain", Master, Search),
        Row(Aic, "aic", Fiendish, Small(|s, f| s.chains(Reach::Mixed, f))),
        Row(Aic, "aic", Fiendish, Small(|s, f| s.chains(Reach::Groups, f))),
        Row(SueDeCoq, "sue-de-coq", Fiendish, Small(|s, f| s.sue_de_coq(f))),
        Row(AlsXz, "als-xz", Fiendish, Small(|s, f| s.als_xz(f))),
        Row(Aic, "aic", Fiendish, Small(|s, f| s.chains(Reach::Sets, f))),
        Row(Chain(4), "chain", Fiendish, Search),
        Row(Chain(6), "chain", Extreme, Search),
        Row(BranchingChain, "branching chain", Extreme, Search),
        Row(Refutation, "refutation", Extreme, Search),
    ]
};

impl Board<'_> {
    /// The first step that a technique of these grades gives.
    pub fn easiest_step(&mut self, grades: RangeInclusive<Grade>) -> Option<Step> {
        let rows = TABLE.iter().filter(|Row(_, _, grade, _)| grades.contains(grade));
        self.find(rows.map(|&Row(.., finder)| finder), false).pop()
    }

    /// The first step of the technique, at any size that has the same name.
    pub fn first_step(&mut self, technique: Technique) -> Option<Step> {
        self.find(finders_of(technique), false).pop()
    }

    /// Every step of the technique, at any size that has the same name.
    pub fn all_steps(&mut self, technique: Technique) -> Vec<Step> {
        self.find(finders_of(technique), true)
    }

    fn find(&mut self, mut finders: impl Iterator<Item = Finder>, wants_all: bool) -> Vec<Step> {
        let mut found = Findings::new(wants_all);
        let _ = finders.try_for_each(|finder| match finder {
            Finder::Any(find) => find(self, &mut found),
            Finder::Unique(_) if self.swappable.is_none() => GO_ON,
            Finder::Small(find) | Finder::Unique(find) => {
                Survey::of(self).map_or(GO_ON, |survey| find(&survey, &mut found))
            }
            Finder::Search => GO_ON,
        });
        found.steps
    }
}

fn finders_of(technique: Technique) -> impl Iterator<Item = Finder> {
    let family = technique.family();
    let rows = TABLE.iter().filter(move |Row(other, ..)| other.family() == family);
    rows.map(|&Row(.., finder)| finder)
}
