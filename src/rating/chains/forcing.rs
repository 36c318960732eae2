//! Forcing chains: an assumption fails, or each of several cases leads to the same fact.

use super::harvest::{Cost, Form, Harvest, Support};
use super::trace::{Agenda, FACTS, Fact, ProofSize, Trace};
use super::{Depth, lemmas};
use crate::deadline::Deadline;
use crate::puzzle::{Bits, Grid};
use crate::rating::is_true;
use crate::rating::marks::{GROUPS, Group, Marks, is_cell, members_at};
use crate::rating::scale::Kind;

/// The trace of each assumption, and other memory that is kept between searches.
#[derive(Default)]
pub struct Traces {
    of: Vec<Option<Box<Trace>>>,
    agenda: Agenda,
    tally: ProofSize,
    /// For the searches that find lemmas.
    inner: Option<Box<Traces>>,
}

#[derive(Clone, Copy)]
pub struct ChainSearch<'a> {
    pub depth: Depth,
    pub kind: Kind,
    /// Under an assumption, there may be none.
    pub solution: Option<&'a Grid>,
    pub deadline: &'a Deadline,
}

impl ChainSearch<'_> {
    pub fn run(self, traces: &mut Traces, harvest: &mut Harvest) {
        let marks = harvest.marks;
        traces.of.resize_with(FACTS, || None);
        let open = marks.candidates().filter(|candidate| marks.0[candidate / 9].has_several());
        let facts = open.flat_map(|candidate| [true, false].map(|on| Fact::new(candidate, on)));
        let is_dynamic = self.depth != Depth::Static;
        let (doubtful, sure): (Vec<Fact>, Vec<Fact>) = facts
            .filter(|fact| is_dynamic || fact.is_on())
            .partition(|&fact| self.may_be_false(fact));

        for fact in doubtful {
            self.follow(fact, marks, traces);
            if let Some(end) = traces.get(fact).contradiction.filter(|_| is_dynamic) {
                let branches = [(fact, end), (fact, end.opposite())].into_iter();
                self.offer(fact.opposite(), branches, (Form::Contradiction, None), traces, harvest);
            }
        }
        // True assumptions never fail, so with lemmas they run on for long.
        let has_lemmas = matches!(self.depth, Depth::Dynamic(1..));
        if self.depth == Depth::OneDigit || (has_lemmas && harvest.has_free_move()) {
            return;
        }
        let has_three = |fact: &Fact| marks.0[fact.candidate() / 9].count() > 2;
        for fact in sure.into_iter().filter(|fact| fact.is_on() || has_three(fact)) {
            self.follow(fact, marks, traces);
        }
        for candidate in marks.candidates().filter(|_| is_dynamic) {
            let cases = [true, false].map(|on| Fact::new(candidate, on));
            if has_three(&cases[0]) {
                self.in_every_case(&cases, (Form::EitherWay, None), traces, harvest);
            }
        }
        let mut cases = Vec::new();
        for group in (0..GROUPS).filter(|&group| marks.0[group].has_several()) {
            cases.clear();
            cases.extend(marks.members(group).map(|candidate| Fact::new(candidate, true)));
            // The scale starts static chains only from cells of three or more candidates.
            if is_dynamic || has_three(&cases[0]) {
                let form = if is_cell(group) { Form::EachDigit } else { Form::EachPlace };
                self.in_every_case(&cases, (form, Some(group)), traces, harvest);
            }
        }
    }

    fn may_be_false(self, fact: Fact) -> bool {
        self.solution.is_none_or(|solution| is_true(solution, fact.candidate()) != fact.is_on())
    }

    fn follow(self, assumption: Fact, start: &Marks, traces: &mut Traces) {
        let Traces { of, agenda, inner, .. } = traces;
        let trace = of[assumption.index()].get_or_insert_with(Trace::new);
        let mut marks = start.clone();
        trace.assume(assumption, agenda);
        loop {
            trace.propagate(&mut marks, self.depth, agenda);
            let (Depth::Dynamic(level @ 1..), None) = (self.depth, trace.contradiction) else {
                return;
            };
            let found =
                lemmas::find((start, &marks), level, self.deadline, inner.get_or_insert_default());
            if found.is_empty() {
                return;
            }
            for (victim, lemma) in found {
                trace.add_lemma(victim, lemma, agenda);
            }
        }
    }

    fn in_every_case(
        self,
        cases: &[Fact],
        split: (Form, Option<Group>),
        traces: &mut Traces,
        harvest: &mut Harvest,
    ) {
        let first = traces.get(cases[0]).known;
        let shared = cases[1..].iter().fold(first, |all, &c| all.shared_with(&traces.get(c).known));
        for goal in shared.iter() {
            self.offer(goal, cases.iter().map(|&case| (case, goal)), split, traces, harvest);
        }
    }

    /// Each branch of the proof is an assumption and a fact in its trace. The cases may be those
    /// of a group.
    fn offer(
        self,
        conclusion: Fact,
        branches: impl Iterator<Item = (Fact, Fact)> + Clone,
        (form, group): (Form, Option<Group>),
        traces: &mut Traces,
        harvest: &mut Harvest,
    ) {
        let (marks, candidate) = (harvest.marks, conclusion.candidate());
        let (cell, digit) = (candidate / 9, 1 << (candidate % 9));
        let eliminated =
            members_at(cell, if conclusion.is_on() { marks.0[cell] & !digit } else { digit });
        let least = branches.clone().map(|(case, goal)| traces.get(case).least_nodes(goal)).sum();
        if !harvest.wants(Cost::new(self.kind, least, form), eliminated.clone()) {
            return;
        }
        let mut tally = std::mem::take(&mut traces.tally);
        tally.clear();
        for (case, goal) in branches {
            traces.get(case).tally(goal, marks, &mut tally);
        }
        let support = || Support {
            groups: tally.support.groups.iter().copied().chain(group).collect(),
            signature: tally.support.signature,
        };
        let placed = conclusion.is_on().then_some(candidate);
        harvest.offer(Cost::new(self.kind, tally.nodes, form), placed, eliminated, support);
        traces.tally = tally;
    }
}

impl Traces {
    fn get(&self, assumption: Fact) -> &Trace {
        self.of[assumption.index()].as_ref().expect("each case is followed before it is used")
    }
}
