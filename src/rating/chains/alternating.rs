//! Chains and cycles of alternating links. A strong link joins the two members of a group, of
//! which one is true. A weak link joins any two members, of which one is false.
//!
//! If a start being false makes an end true, then whatever clashes with both is false. So one
//! search from each end of each strong link finds the shortest chain against every candidate.

use super::harvest::{Cost, Form, Harvest, Support, scatter};
use crate::puzzle::Bits;
use crate::rating::marks::{
    CANDIDATES, Candidate, Cells, GROUPS, Group, Marks, cells_in, is_cell, members_at, peers, seats,
};
use crate::rating::scale::{self, Kind};

/// Which links a chain may use, and what it then scores.
#[derive(Clone, Copy)]
struct Links {
    form: Form,
    cycle: Kind,
    /// The scale has no open chain of cells alone: it counts as mixed.
    chain: Option<Kind>,
}

const LINKS: [Links; 3] = [
    Links { form: Form::OneDigit, cycle: scale::X_CYCLE, chain: Some(scale::X_CHAIN) },
    Links { form: Form::CellLinks, cycle: scale::Y_CYCLE, chain: None },
    Links { form: Form::MixedLinks, cycle: scale::MIXED_CYCLE, chain: Some(scale::MIXED_CHAIN) },
];

/// A strong link, taken one way: if `off` is false, `on` is true.
#[derive(Clone, Copy)]
struct Arc {
    off: Candidate,
    on: Candidate,
    group: Group,
}

/// An arc that a search has reached.
#[derive(Clone, Copy)]
struct Visit {
    arc: usize,
    previous: Option<usize>,
    nodes: u32,
}

struct Graph {
    links: Links,
    /// In the order of their `off` ends.
    arcs: Vec<Arc>,
    /// For each arc, the range of `successors` that has the arcs which can follow it.
    ranges: Vec<std::ops::Range<usize>>,
    successors: Vec<usize>,
    cells_with: [Cells; 9],
}

pub fn search(harvest: &mut Harvest) {
    for links in LINKS {
        if harvest.admits(links.cycle) {
            Graph::new(harvest.marks, links).search(harvest);
        }
    }
}

impl Graph {
    fn new(marks: &Marks, links: Links) -> Graph {
        let allows = |group| match links.form {
            Form::OneDigit => !is_cell(group),
            Form::CellLinks => is_cell(group),
            _ => true,
        };
        let (mut arcs, mut leaving) = (Vec::<Arc>::new(), [(0u16, 0u16); CANDIDATES]);
        // For each group, the members that an arc leaves.
        let mut linked = [0; GROUPS];
        for off in marks.candidates() {
            let first = arcs.len();
            for (group, bit) in seats(off) {
                if marks.0[group].has_two() && allows(group) {
                    for on in members_at(group, marks.0[group] & !bit) {
                        if arcs[first..].iter().all(|arc| arc.on != on) {
                            arcs.push(Arc { off, on, group });
                        }
                    }
                }
            }
            leaving[off] = (first as u16, arcs.len() as u16);
            for (group, bit) in seats(off) {
                linked[group] |= bit * u16::from(arcs.len() > first);
            }
        }
        let (mut ranges, mut successors) = (Vec::with_capacity(arcs.len()), Vec::new());
        for arc in &arcs {
            let first = successors.len();
            for &(group, bit) in &seats(arc.on)[usize::from(links.form == Form::OneDigit)..] {
                for off in members_at(group, linked[group] & !bit).filter(|&off| off != arc.off) {
                    successors.extend(usize::from(leaving[off].0)..leaving[off].1.into());
                }
            }
            ranges.push(first..successors.len());
        }
        let cells_with = std::array::from_fn(|digit| marks.cells_with(digit));
        Graph { links, arcs, ranges, successors, cells_with }
    }

    fn search(&self, harvest: &mut Harvest) {
        let (mut visits, mut reached_from) = (Vec::new(), [u16::MAX; CANDIDATES]);
        let mut first = 0;
        for leaving in self.arcs.chunk_by(|a, b| a.off == b.off) {
            let start = leaving[0].off as u16;
            visits.clear();
            for (arc, Arc { on, .. }) in (first..).zip(leaving) {
                reached_from[*on] = start;
                visits.push(Visit { arc, previous: None, nodes: 2 });
            }
            first += leaving.len();
            let mut index = 0;
            while let Some(&Visit { arc, nodes, previous }) = visits.get(index) {
                if !harvest.admits(self.links.cycle.with_nodes(nodes)) {
                    break;
                } else if previous.is_some() {
                    self.conclude(start.into(), &visits[..=index], harvest);
                }
                for &arc in &self.successors[self.ranges[arc].clone()] {
                    if std::mem::replace(&mut reached_from[self.arcs[arc].on], start) != start {
                        visits.push(Visit { arc, previous: Some(index), nodes: nodes + 2 });
                    }
                }
                index += 1;
            }
        }
    }

    /// Offers what follows from the chain that ends with the last of the `visits`.
    fn conclude(&self, start: Candidate, visits: &[Visit], harvest: &mut Harvest) {
        let last = visits[visits.len() - 1];
        let path = std::iter::successors(Some(last), |visit| Some(visits[visit.previous?]))
            .map(|visit| self.arcs[visit.arc]);
        let support = || Support {
            groups: path.clone().map(|arc| arc.group).collect(),
            signature: path.clone().fold(scatter(start), |all, arc| all ^ scatter(!arc.on)),
        };
        let (marks, end, form) = (harvest.marks, self.arcs[last.arc].on, self.links.form);
        let ((a, a_digit), (b, b_digit)) = ((start / 9, start % 9), (end / 9, end % 9));
        let are_peers = peers(a) >> b & 1 == 1;

        if (a == b && a_digit != b_digit) || (are_peers && a_digit == b_digit) {
            let eliminated = self.seeing_cycle(path.clone());
            let cost = Cost::new(self.links.cycle, last.nodes, form);
            harvest.offer(cost, None, eliminated.into_iter(), support);
        }
        let Some(kind) = self.links.chain else { return };
        // The victim counts twice: assumed true, and found false.
        let cost = || Cost::new(kind, last.nodes + 2, form);
        if start == end {
            let cost = Cost::new(kind, last.nodes, form);
            harvest.offer(cost, Some(start), marks.rivals(start), support);
        } else if a_digit == b_digit {
            let victims = cells_in(peers(a) & peers(b) & self.cells_with[a_digit]);
            harvest.offer(cost(), None, victims.map(|cell| 9 * cell + a_digit), support);
        } else if a == b {
            harvest.offer(cost(), None, marks.rivals(start).filter(|&other| other != end), support);
        } else if are_peers {
            let victims = [9 * a + b_digit, 9 * b + a_digit].into_iter();
            harvest.offer(cost(), None, victims.filter(|&victim| marks.has(victim)), support);
        }
    }

    /// Either all the `on` ends of a cycle are true, or all its `off` ends. The scale takes only
    /// the victims outside the cycle's cells.
    fn seeing_cycle(&self, cycle: impl Iterator<Item = Arc>) -> Vec<Candidate> {
        let (mut seeing_on, mut seeing_off, mut own) = ([0; 9], [0; 9], 0);
        for Arc { off, on, .. } in cycle {
            seeing_on[on % 9] |= peers(on / 9);
            seeing_off[off % 9] |= peers(off / 9);
            own |= 1 << (on / 9) | 1 << (off / 9);
        }
        let victims = |digit: usize| {
            let cells = seeing_on[digit] & seeing_off[digit] & self.cells_with[digit] & !own;
            cells_in(cells).map(move |cell| 9 * cell + digit)
        };
        (0..9).flat_map(victims).collect()
    }
}
