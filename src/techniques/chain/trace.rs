//! Walks back from a conflict, keeping only the events that it depends on.

use super::trail::{ChainConflict, ChainTrail, TrailEvent, TrailMark};
use crate::model::Candidate;
use crate::techniques::Technique;

/// Why a candidate is wrong.
pub(super) struct Chain {
    pub assumed: usize,
    /// What follows in turn, from the assumption on, with the false candidates that matter later.
    pub links: Vec<(TrailEvent, Vec<usize>)>,
    /// What then fails.
    pub conflict: ChainConflict,
    /// Why each candidate that is still open for that item is wrong too.
    pub cases: Vec<Chain>,
    /// The candidates that it takes as false without ruling them out.
    premises: Vec<usize>,
    pub length: usize,
}

impl Chain {
    pub fn technique(&self) -> Technique {
        if self.cases.is_empty() {
            Technique::Chain(self.length)
        } else {
            Technique::BranchingChain
        }
    }
}

impl ChainTrail<'_> {
    /// The mark is from just before the assumption.
    pub fn trace(&mut self, mark: TrailMark, conflict: ChainConflict, cases: Vec<Chain>) -> Chain {
        let start = mark.events;
        let mut wanted = match conflict {
            ChainConflict::Item(item) => self.false_options(item),
            ChainConflict::Clue(clue) => self.antecedents(clue, self.events.len(), None),
        };
        wanted.extend(cases.iter().flat_map(|case| &case.premises));
        let mut links = Vec::new();
        while let Some(latest) =
            wanted.iter().filter_map(|&false_one| self.ruled_out_by[false_one]).max()
            && latest as usize >= start
        {
            let is_of_latest =
                |false_one: &mut usize| self.ruled_out_by[*false_one] == Some(latest);
            let mut removed = Vec::from_iter(wanted.extract_if(.., is_of_latest));
            removed.sort_unstable();
            removed.dedup();
            let event = self.events[latest as usize];
            wanted.extend(match event {
                TrailEvent::Assumed(_) => Vec::new(),
                TrailEvent::Single { candidate, item } => {
                    self.options(item).filter(|&other| other != candidate).collect()
                }
                TrailEvent::Clue(clue) => self.antecedents(clue, latest as usize, Some(&removed)),
            });
            links.push((event, removed));
        }
        links.reverse();
        wanted.sort_unstable();
        wanted.dedup();
        let length = links.len() + cases.iter().map(|case| case.length).sum::<usize>();
        let assumed = self.events[start].candidate().expect("a chain starts with its assumption");
        Chain { assumed, links, conflict, cases, premises: wanted, length }
    }

    fn false_options(&self, item: usize) -> Vec<usize> {
        self.options(item).filter(|&option| self.ruled_out_by[option].is_some()).collect()
    }

    /// Candidates, ruled out before an event, without which a clue removes these others or, with
    /// none named, is broken. It spares the latest events that it can, since those have the
    /// longest chains behind them.
    fn antecedents(&mut self, clue: usize, event: usize, removed: Option<&[usize]>) -> Vec<usize> {
        let cells = &self.clues[clue].cells;
        let candidates = cells.iter().flat_map(|&cell| self.cover.candidates_of(cell));
        let earlier =
            candidates.filter_map(|candidate| Some((self.ruled_out_by[candidate]?, candidate)));
        let mut earlier = Vec::from_iter(earlier.filter(|&(by, _)| (by as usize) < event));
        earlier.sort_unstable();
        let place = |trail: &Self, candidate: usize| {
            let Candidate { cell, digit } = trail.cover.candidates[candidate];
            (cells.partition_point(|&other| other < cell), 1 << (digit - 1))
        };
        let flip = |trail: &Self, domains: &mut [u64], part: &[(u32, usize)]| {
            for (index, bit) in part.iter().map(|&(_, candidate)| place(trail, candidate)) {
                domains[index] ^= bit;
            }
        };
        let goals =
            removed.map(|removed| Vec::from_iter(removed.iter().map(|&one| place(self, one))));
        let mut domains = Vec::from_iter(cells.iter().map(|&cell| self.board.domain(cell)));
        flip(self, &mut domains, &earlier);
        let mut antecedents = Vec::new();
        for part in earlier.chunk_by(|(a, _), (b, _)| a == b).rev() {
            flip(self, &mut domains, part);
            let still_holds = self.answer(clue, &domains).is_none_or(|left| {
                goals
                    .as_ref()
                    .is_some_and(|goals| goals.iter().all(|&(index, bit)| left[index] & bit == 0))
            });
            if !still_holds {
                flip(self, &mut domains, part);
                antecedents.extend(part.iter().map(|&(_, candidate)| candidate));
            }
        }
        antecedents
    }
}
