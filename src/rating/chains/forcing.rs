//! Forcing chains: an assumption fails, or each of several cases leads to the same literal.

use super::best_proofs::{BestProofs, ProofCost, ProofForm, ProofSupport};
use super::implications::{Implications, LITERALS, Literal, ProofSize, PropagationQueue};
use super::{ChainDepth, lemmas};
use crate::deadline::Deadline;
use crate::grid::{Bits, Grid};
use crate::rating::marks::{ITEMS, Item, Pencilmarks, is_cell, members_at};
use crate::rating::{is_true, scale::StepKind};

/// What follows from each assumption, and other memory that is kept between searches.
#[derive(Default)]
pub struct SearchMemory {
    of: Vec<Option<Box<Implications>>>,
    queue: PropagationQueue,
    tally: ProofSize,
    /// For the searches that find lemmas.
    inner: Option<Box<SearchMemory>>,
}

#[derive(Clone, Copy)]
pub struct ChainSearch<'a> {
    pub depth: ChainDepth,
    pub kind: StepKind,
    /// Under an assumption, there may be none.
    pub solution: Option<&'a Grid>,
    pub deadline: &'a Deadline,
}

/// What the branches of a proof are.
#[derive(Clone, Copy)]
enum CaseSplit {
    /// One assumption leads to a literal and to its opposite.
    Contradiction,
    /// A candidate is true, or it is false.
    EitherWay,
    /// One member of this item is true.
    Members(Item),
}

impl ChainSearch<'_> {
    pub fn run(self, memory: &mut SearchMemory, best: &mut BestProofs) {
        let marks = best.marks;
        memory.of.resize_with(LITERALS, || None);
        let open = marks.candidates().filter(|candidate| marks[candidate / 9].has_several());
        let literals =
            open.flat_map(|candidate| [true, false].map(|on| Literal::new(candidate, on)));
        let is_dynamic = self.depth != ChainDepth::Static;
        let (doubtful, sure): (Vec<Literal>, Vec<Literal>) = literals
            .filter(|literal| is_dynamic || literal.is_on())
            .partition(|&literal| self.may_be_false(literal));

        for literal in doubtful {
            self.follow(literal, marks, memory);
            if let Some(end) = memory.get(literal).contradiction.filter(|_| is_dynamic) {
                let branches = [(literal, end), (literal, end.opposite())].into_iter();
                self.offer(literal.opposite(), branches, CaseSplit::Contradiction, memory, best);
            }
        }
        // True assumptions never fail, so with lemmas they run on for long.
        let has_lemmas = matches!(self.depth, ChainDepth::Dynamic(1..));
        if self.depth == ChainDepth::OneDigit || (has_lemmas && best.has_free_step()) {
            return;
        }
        let has_three = |literal: &Literal| marks[literal.candidate() / 9].count() > 2;
        for literal in sure.into_iter().filter(|literal| literal.is_on() || has_three(literal)) {
            self.follow(literal, marks, memory);
        }
        for candidate in marks.candidates().filter(|_| is_dynamic) {
            let cases = [true, false].map(|on| Literal::new(candidate, on));
            if has_three(&cases[0]) {
                self.in_every_case(&cases, CaseSplit::EitherWay, memory, best);
            }
        }
        let mut cases = Vec::new();
        for item in (0..ITEMS).filter(|&item| marks[item].has_several()) {
            cases.clear();
            cases.extend(marks.members(item).map(|candidate| Literal::new(candidate, true)));
            // The scale starts static chains only from cells of three or more candidates.
            if is_dynamic || has_three(&cases[0]) {
                self.in_every_case(&cases, CaseSplit::Members(item), memory, best);
            }
        }
    }

    fn may_be_false(self, literal: Literal) -> bool {
        self.solution
            .is_none_or(|solution| is_true(solution, literal.candidate()) != literal.is_on())
    }

    fn follow(self, assumption: Literal, start: &Pencilmarks, memory: &mut SearchMemory) {
        let SearchMemory { of, queue, inner, .. } = memory;
        let implications = of[assumption.index()].get_or_insert_with(Implications::new);
        let mut marks = start.clone();
        implications.assume(assumption, queue);
        loop {
            implications.propagate(&mut marks, self.depth, queue);
            let ChainDepth::Dynamic(level @ 1..) = self.depth else { return };
            if implications.contradiction.is_some() {
                return;
            }
            let found =
                lemmas::find(start, &marks, level, self.deadline, inner.get_or_insert_default());
            if found.is_empty() {
                return;
            }
            for (victim, lemma) in found {
                implications.add_lemma(victim, lemma, queue);
            }
        }
    }

    fn in_every_case(
        self,
        cases: &[Literal],
        split: CaseSplit,
        memory: &mut SearchMemory,
        best: &mut BestProofs,
    ) {
        let first = memory.get(cases[0]).known;
        let shared = cases[1..].iter().fold(first, |all, &c| all.shared_with(&memory.get(c).known));
        for goal in shared.iter() {
            self.offer(goal, cases.iter().map(|&case| (case, goal)), split, memory, best);
        }
    }

    /// Each branch of the proof is an assumption and a literal that follows from it.
    fn offer(
        self,
        conclusion: Literal,
        branches: impl Iterator<Item = (Literal, Literal)> + Clone,
        split: CaseSplit,
        memory: &mut SearchMemory,
        best: &mut BestProofs,
    ) {
        let marks = best.marks;
        let candidate = conclusion.candidate();
        let cell = candidate / 9;
        let digit = 1 << (candidate % 9);
        let eliminated =
            members_at(cell, if conclusion.is_on() { marks[cell] & !digit } else { digit });
        let (form, item) = match split {
            CaseSplit::Contradiction => (ProofForm::Contradiction, None),
            CaseSplit::EitherWay => (ProofForm::EitherWay, None),
            CaseSplit::Members(item) if is_cell(item) => (ProofForm::EachDigit, Some(item)),
            CaseSplit::Members(item) => (ProofForm::EachPlace, Some(item)),
        };
        let least = branches.clone().map(|(case, goal)| memory.get(case).least_nodes(goal)).sum();
        if !best.wants(ProofCost::new(self.kind, least, form), eliminated.clone()) {
            return;
        }
        let mut tally = std::mem::take(&mut memory.tally);
        tally.clear();
        for (case, goal) in branches {
            memory.get(case).tally(goal, marks, &mut tally);
        }
        let support = || ProofSupport {
            items: tally.support.items.iter().copied().chain(item).collect(),
            signature: tally.support.signature,
        };
        let placed = conclusion.is_on().then_some(candidate);
        best.offer(ProofCost::new(self.kind, tally.nodes, form), placed, eliminated, support);
        memory.tally = tally;
    }
}

impl SearchMemory {
    fn get(&self, assumption: Literal) -> &Implications {
        self.of[assumption.index()].as_ref().expect("each case is followed before it is used")
    }
}
