//! The techniques in one table, with their names, order, grades and finders.

use super::patterns::{DigitView, LinkKinds};
use super::{Board, CONTINUE, Flow, FoundSteps, Grade, Step, Technique};
use std::ops::RangeInclusive;

pub(super) struct TechniqueRow {
    pub technique: Technique,
    pub name: &'static str,
    pub grade: Grade,
    pub finder: TechniqueFinder,
}

const fn row(
    technique: Technique,
    name: &'static str,
    grade: Grade,
    finder: TechniqueFinder,
) -> TechniqueRow {
    TechniqueRow { technique, name, grade, finder }
}

/// Adds the steps of one technique, the simplest first, for as long as more are wanted.
#[derive(Clone, Copy)]
pub(super) enum TechniqueFinder {
    /// It works at any size.
    Any(fn(&mut Board, &mut FoundSteps) -> Flow),
    /// It works up to 16x16.
    Small(fn(&DigitView, &mut FoundSteps) -> Flow),
    /// The same, and it assumes that the solution is unique.
    Unique(fn(&DigitView, &mut FoundSteps) -> Flow),
    /// It needs the solution, so the `ChainFinder` finds it, once every other technique has failed.
    Search,
}

/// Every technique, in the order in which they are tried. A row with a size also stands for the
/// larger sizes up to the next such row. The simple kinds of `aic` come before its hard kind.
#[rustfmt::skip]
pub(super) const TABLE: &[TechniqueRow] = {
    use {TechniqueFinder::*, Grade::*, Technique::*};
    &[
        row(SinglePosition, "single position", Easy, Any(|b, f| b.single_positions(f))),
        row(SingleCandidate, "single candidate", Easy, Any(|b, f| b.single_candidates(f))),
        row(RuleOf45(1), "rule of 45", Easy, Any(|b, f| b.rule_of_45(1..=1, f))),
        row(Combinations, "combinations", Easy, Any(|b, f| b.clue_steps(Combinations, f))),
        row(Bounds, "bounds", Easy, Any(|b, f| b.clue_steps(Bounds, f))),
        row(Clue, "clue", Easy, Any(|b, f| b.clue_steps(Clue, f))),
        row(Pointing, "pointing", Medium, Any(|b, f| b.candidate_lines(Pointing, f))),
        row(Claiming, "claiming", Medium, Any(|b, f| b.candidate_lines(Claiming, f))),
        row(RequiredDigit, "required digit", Medium, Small(|s, f| s.interactions(RequiredDigit, f))),
        row(RuleOf45(2), "rule of 45", Medium, Any(|b, f| b.rule_of_45(2..=2, f))),
        row(NakedTuple(2), "naked pair", Hard, Any(|b, f| b.naked_tuples(2, f))),
        row(HiddenTuple(2), "hidden pair", Hard, Any(|b, f| b.hidden_tuples(2, f))),
        row(NakedTuple(3), "naked triple", Hard, Any(|b, f| b.naked_tuples(3, f))),
        row(HiddenTuple(3), "hidden triple", Hard, Any(|b, f| b.hidden_tuples(3, f))),
        row(NakedTuple(4), "naked quad", Hard, Any(|b, f| b.naked_tuples(4, f))),
        row(HiddenTuple(4), "hidden quad", Hard, Any(|b, f| b.hidden_tuples(4, f))),
        row(NakedTuple(5), "naked {}-tuple", Hard, Any(|b, f| b.naked_tuples(5, f))),
        row(HiddenTuple(5), "hidden {}-tuple", Hard, Any(|b, f| b.hidden_tuples(5, f))),
        row(NakedTuple(6), "naked {}-tuple", Hard, Any(|b, f| b.naked_tuples(6, f))),
        row(HiddenTuple(6), "hidden {}-tuple", Hard, Any(|b, f| b.hidden_tuples(6, f))),
        row(NakedTuple(7), "naked {}-tuple", Hard, Any(|b, f| b.naked_tuples(7, f))),
        row(HiddenTuple(7), "hidden {}-tuple", Hard, Any(|b, f| b.hidden_tuples(7, f))),
        row(NakedTuple(8), "naked {}-tuple", Hard, Any(|b, f| b.naked_tuples(8, f))),
        row(HiddenTuple(8), "hidden {}-tuple", Hard, Any(|b, f| b.hidden_tuples(8, f))),
        row(RuleOf45(3), "rule of 45", Hard, Any(|b, f| b.rule_of_45(3..=usize::MAX, f))),
        row(XWing, "X-wing", Expert, Any(|b, f| b.fish(2, XWing, f))),
        row(Swordfish, "swordfish", Expert, Any(|b, f| b.fish(3, Swordfish, f))),
        row(Jellyfish, "jellyfish", Expert, Any(|b, f| b.fish(4, Jellyfish, f))),
        row(Skyscraper, "skyscraper", Expert, Small(|s, f| s.turbots(Skyscraper, f))),
        row(TwoStringKite, "two-string-kite", Expert, Small(|s, f| s.turbots(TwoStringKite, f))),
        row(TurbotFish, "turbot-fish", Expert, Small(|s, f| s.turbots(TurbotFish, f))),
        row(EmptyRectangle, "empty-rectangle", Expert, Small(|s, f| s.turbots(EmptyRectangle, f))),
        row(XyWing, "XY-wing", Expert, Any(|b, f| b.wings(XyWing, f))),
        row(XyzWing, "xyz-wing", Expert, Any(|b, f| b.wings(XyzWing, f))),
        row(RemotePair, "remote-pair", Expert, Small(|s, f| s.remote_pairs(f))),
        row(WWing, "w-wing", Expert, Small(|s, f| s.w_wings(f))),
        row(UniqueRectangle, "unique-rectangle", Expert, Unique(|s, f| s.rectangles(UniqueRectangle, f))),
        row(HiddenRectangle, "hidden-rectangle", Expert, Unique(|s, f| s.rectangles(HiddenRectangle, f))),
        row(Bug, "bug", Expert, Unique(|s, f| s.bug(f))),
        row(CombinedSums, "combined sums", Expert, Any(|b, f| b.combined_sums(f))),
        row(ClueInteraction, "clue interaction", Expert, Small(|s, f| s.interactions(ClueInteraction, f))),
        row(FinnedFish, "finned-fish", Master, Small(|s, f| s.finned_fish(f))),
        row(SimpleColouring, "simple-colouring", Master, Small(|s, f| s.colourings(f))),
        row(XChain, "x-chain", Master, Small(|s, f| s.chains(LinkKinds::Places, f))),
        row(XyChain, "xy-chain", Master, Small(|s, f| s.chains(LinkKinds::Bivalues, f))),
        row(Chain(0), "chain", Master, Search),
        row(Aic, "aic", Fiendish, Small(|s, f| s.chains(LinkKinds::Mixed, f))),
        row(Aic, "aic", Fiendish, Small(|s, f| s.chains(LinkKinds::Groups, f))),
        row(SueDeCoq, "sue-de-coq", Fiendish, Small(|s, f| s.sue_de_coq(f))),
        row(AlsXz, "als-xz", Fiendish, Small(|s, f| s.als_xz(f))),
        row(Aic, "aic", Fiendish, Small(|s, f| s.chains(LinkKinds::Sets, f))),
        row(Chain(4), "chain", Fiendish, Search),
        row(Chain(6), "chain", Extreme, Search),
        row(BranchingChain, "branching chain", Extreme, Search),
        row(Refutation, "refutation", Extreme, Search),
    ]
};

impl Board<'_> {
    /// The first step that a technique of these grades gives.
    pub fn easiest_step(&mut self, grades: RangeInclusive<Grade>) -> Option<Step> {
        self.find(&|row| grades.contains(&row.grade), false).pop()
    }

    /// The first step of the technique, at any size that has the same name.
    pub fn first_step(&mut self, technique: Technique) -> Option<Step> {
        self.find(&|row| row.technique.family() == technique.family(), false).pop()
    }

    /// Every step of the technique, at any size that has the same name.
    pub fn all_steps(&mut self, technique: Technique) -> Vec<Step> {
        self.find(&|row| row.technique.family() == technique.family(), true)
    }

    fn find(&mut self, is_wanted: &dyn Fn(&TechniqueRow) -> bool, wants_all: bool) -> Vec<Step> {
        let mut found = FoundSteps::new(wants_all);
        let _ = TABLE.iter().filter(|row| is_wanted(row)).try_for_each(|row| match row.finder {
            TechniqueFinder::Any(find) => find(self, &mut found),
            TechniqueFinder::Unique(_) if self.swappable.is_none() => CONTINUE,
            TechniqueFinder::Small(find) | TechniqueFinder::Unique(find) => {
                DigitView::of(self).map_or(CONTINUE, |view| find(&view, &mut found))
            }
            TechniqueFinder::Search => CONTINUE,
        });
        found.steps
    }
}
