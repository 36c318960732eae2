//! Chains and cycles of alternating links. A strong link joins the two members of an item, of
//! which one is true. A weak link joins any two members, of which one is false.
//!
//! If a start being false makes an end true, then whatever clashes with both is false. So one
//! search from each end of each strong link finds the shortest chain against every candidate.

use super::best_proofs::{BestProofs, ProofCost, ProofForm, ProofSupport, hash};
use crate::bits::set_bits;
use crate::grid::Bits;
use crate::rating::marks::{
    CANDIDATES, Candidate, CellBits, ITEMS, Item, Pencilmarks, is_cell, items_of, members_at, peers,
};
use crate::rating::scale::{self, StepKind};

/// Which links a chain may use, and what it then scores.
#[derive(Clone, Copy)]
struct AllowedLinks {
    form: ProofForm,
    cycle: StepKind,
    /// The scale has no open chain of cells alone: it counts as mixed.
    chain: Option<StepKind>,
}

const LINKS: [AllowedLinks; 3] = [
    AllowedLinks { form: ProofForm::OneDigit, cycle: scale::X_CYCLE, chain: Some(scale::X_CHAIN) },
    AllowedLinks { form: ProofForm::CellLinks, cycle: scale::Y_CYCLE, chain: None },
    AllowedLinks {
        form: ProofForm::MixedLinks,
        cycle: scale::MIXED_CYCLE,
        chain: Some(scale::MIXED_CHAIN),
    },
];

/// A strong link, taken one way: if `off` is false, `on` is true.
#[derive(Clone, Copy)]
struct StrongArc {
    off: Candidate,
    on: Candidate,
    item: Item,
}

/// An arc that a search has reached.
#[derive(Clone, Copy)]
struct ReachedArc {
    arc: usize,
    previous: Option<usize>,
    nodes: u32,
}

struct ArcGraph {
    links: AllowedLinks,
    /// In the order of their `off` ends.
    arcs: Vec<StrongArc>,
    /// For each arc, the range of `successors` that has the arcs which can follow it.
    ranges: Vec<std::ops::Range<usize>>,
    successors: Vec<usize>,
    cells_with: [CellBits; 9],
}

pub fn search(best: &mut BestProofs) {
    for links in LINKS {
        if best.admits(links.cycle) {
            ArcGraph::new(best.marks, links).search(best);
        }
    }
}

impl ArcGraph {
    fn new(marks: &Pencilmarks, links: AllowedLinks) -> ArcGraph {
        let allows = |item| match links.form {
            ProofForm::OneDigit => !is_cell(item),
            ProofForm::CellLinks => is_cell(item),
            _ => true,
        };
        let mut arcs = Vec::<StrongArc>::new();
        // For each candidate, the range of the arcs that leave it.
        let mut leaving = [(0u16, 0u16); CANDIDATES];
        // For each item, the members that an arc leaves.
        let mut linked = [0; ITEMS];
        for off in marks.candidates() {
            let first = arcs.len();
            for (item, bit) in items_of(off) {
                if marks[item].has_two() && allows(item) {
                    for on in members_at(item, marks[item] & !bit) {
                        if arcs[first..].iter().all(|arc| arc.on != on) {
                            arcs.push(StrongArc { off, on, item });
                        }
                    }
                }
            }
            leaving[off] = (first as u16, arcs.len() as u16);
            for (item, bit) in items_of(off) {
                linked[item] |= bit * u16::from(arcs.len() > first);
            }
        }
        let mut ranges = Vec::with_capacity(arcs.len());
        let mut successors = Vec::new();
        for arc in &arcs {
            let first = successors.len();
            for &(item, bit) in &items_of(arc.on)[usize::from(links.form == ProofForm::OneDigit)..]
            {
                for off in members_at(item, linked[item] & !bit).filter(|&off| off != arc.off) {
                    let (start, end) = leaving[off];
                    successors.extend(usize::from(start)..end.into());
                }
            }
            ranges.push(first..successors.len());
        }
        let cells_with = std::array::from_fn(|digit| marks.cells_with(digit));
        ArcGraph { links, arcs, ranges, successors, cells_with }
    }

    fn search(&self, best: &mut BestProofs) {
        let mut visits = Vec::new();
        let mut reached_from = [u16::MAX; CANDIDATES];
        let mut first = 0;
        for leaving in self.arcs.chunk_by(|a, b| a.off == b.off) {
            let start = leaving[0].off as u16;
            visits.clear();
            for (arc, StrongArc { on, .. }) in (first..).zip(leaving) {
                reached_from[*on] = start;
                visits.push(ReachedArc { arc, previous: None, nodes: 2 });
            }
            first += leaving.len();
            let mut index = 0;
            while let Some(&ReachedArc { arc, nodes, previous }) = visits.get(index) {
                if !best.admits(self.links.cycle.with_nodes(nodes)) {
                    break;
                } else if previous.is_some() {
                    self.conclude(start.into(), &visits[..=index], best);
                }
                for &arc in &self.successors[self.ranges[arc].clone()] {
                    if std::mem::replace(&mut reached_from[self.arcs[arc].on], start) != start {
                        visits.push(ReachedArc { arc, previous: Some(index), nodes: nodes + 2 });
                    }
                }
                index += 1;
            }
        }
    }

    /// Offers what follows from the chain that ends with the last of the `visits`.
    fn conclude(&self, start: Candidate, visits: &[ReachedArc], best: &mut BestProofs) {
        let last = visits[visits.len() - 1];
        let path = std::iter::successors(Some(last), |visit| Some(visits[visit.previous?]))
            .map(|visit| self.arcs[visit.arc]);
        let support = || ProofSupport {
            items: path.clone().map(|arc| arc.item).collect(),
            signature: path.clone().fold(hash(start), |all, arc| all ^ hash(!arc.on)),
        };
        let marks = best.marks;
        let form = self.links.form;
        let end = self.arcs[last.arc].on;
        let [a, b] = [start, end].map(|candidate| candidate / 9);
        let [a_digit, b_digit] = [start, end].map(|candidate| candidate % 9);
        let are_peers = peers(a) >> b & 1 == 1;

        if (a == b && a_digit != b_digit) || (are_peers && a_digit == b_digit) {
            let eliminated = self.seeing_cycle(path.clone());
            let cost = ProofCost::new(self.links.cycle, last.nodes, form);
            best.offer(cost, None, eliminated.into_iter(), support);
        }
        let Some(kind) = self.links.chain else { return };
        // The victim counts twice: assumed true, and found false.
        let cost = || ProofCost::new(kind, last.nodes + 2, form);
        if start == end {
            let cost = ProofCost::new(kind, last.nodes, form);
            best.offer(cost, Some(start), marks.rivals(start), support);
        } else if a_digit == b_digit {
            let victims = set_bits(peers(a) & peers(b) & self.cells_with[a_digit]);
            best.offer(cost(), None, victims.map(|cell| 9 * cell + a_digit), support);
        } else if a == b {
            best.offer(cost(), None, marks.rivals(start).filter(|&other| other != end), support);
        } else if are_peers {
            let victims = [9 * a + b_digit, 9 * b + a_digit].into_iter();
            best.offer(cost(), None, victims.filter(|&victim| marks.has(victim)), support);
        }
    }

    /// Either all the `on` ends of a cycle are true, or all its `off` ends. The scale takes only
    /// the victims outside the cycle's cells.
    fn seeing_cycle(&self, cycle: impl Iterator<Item = StrongArc>) -> Vec<Candidate> {
        let mut seeing_on = [0; 9];
        let mut seeing_off = [0; 9];
        let mut own = 0;
        for StrongArc { off, on, .. } in cycle {
            seeing_on[on % 9] |= peers(on / 9);
            seeing_off[off % 9] |= peers(off / 9);
            own |= 1 << (on / 9) | 1 << (off / 9);
        }
        let victims = |digit: usize| {
            let cells = seeing_on[digit] & seeing_off[digit] & self.cells_with[digit] & !own;
            set_bits(cells).map(move |cell| 9 * cell + digit)
        };
        (0..9).flat_map(victims).collect()
    }
}
