//! The nodes that are on hang together.
//!
//! Every lemma is a cut: a path between two nodes that are on must leave any set that holds just one
//! of them, and so one of the nodes around that set is on.

use crate::model::Neighbours;
use crate::sat::{Lemmas, Lit, Theory, Values};

const UNSEEN: usize = usize::MAX;

#[derive(Clone, Copy, PartialEq)]
enum Status {
    On,
    Off,
    Open,
}

pub(in crate::encode) struct AreaTheory {
    on: Vec<Lit>,
    neighbours: Neighbours,
    size: Option<usize>,
    /// It holds only if all of these are true.
    selectors: Vec<Lit>,
    // The rest is room to work in, by node.
    statuses: Vec<Status>,
    /// The place of each node in `visited`.
    places: Vec<usize>,
    visited: Vec<usize>,
    stack: Vec<Frame>,
}

/// A node on the path of the depth-first search.
struct Frame {
    node: usize,
    next_neighbour: usize,
    /// The earliest place that its subtree has an edge to.
    low: usize,
    /// A node of its subtree that is on.
    witness: Option<usize>,
}

impl Theory for AreaTheory {
    fn watched(&self) -> Vec<Lit> {
        [&self.on[..], &self.selectors].concat()
    }

    fn propagate(&mut self, values: &Values, lemmas: &mut Lemmas) -> u64 {
        for (status, &lit) in self.statuses.iter_mut().zip(&self.on) {
            *status = match (values.is_true(lit), values.is_false(lit)) {
                (true, _) => Status::On,
                (_, true) => Status::Off,
                _ => Status::Open,
            };
        }
        let on = (0..self.on.len()).filter(|&node| self.statuses[node] == Status::On);
        let root = on.min_by_key(|&node| values.level(self.on[node]));
        if let Some(root) = root.filter(|_| self.selectors.iter().all(|&lit| values.is_true(lit))) {
            self.places.fill(UNSEEN);
            self.visited.clear();
            self.keep_cut_vertices(root, lemmas);
            self.drop_unreached(root, lemmas);
            if let Some(size) = self.size {
                self.keep_within_reach(root, size, lemmas);
            }
        }
        1 + self.on.len() as u64 / 8
    }
}

impl AreaTheory {
    pub fn new(
        on: Vec<Lit>,
        neighbours: Neighbours,
        size: Option<usize>,
        selectors: Vec<Lit>,
    ) -> Self {
        AreaTheory {
            statuses: vec![Status::Open; on.len()],
            places: vec![UNSEEN; on.len()],
            visited: Vec::new(),
            stack: Vec::new(),
            on,
            neighbours,
            size,
            selectors,
        }
    }

    fn visit(&mut self, node: usize) -> Frame {
        self.places[node] = self.visited.len();
        self.visited.push(node);
        let witness = (self.statuses[node] == Status::On).then_some(node);
        Frame { node, next_neighbour: 0, low: self.places[node], witness }
    }

    /// That these nodes are on, and that the nodes around those visited since `start` are off.
    fn cut(&self, on: &[usize], start: usize) -> Vec<Lit> {
        let around = self.visited[start..].iter().flat_map(|&node| &self.neighbours[node]);
        let mut reason = Vec::from_iter(
            around.filter(|&&node| self.statuses[node] == Status::Off).map(|&node| !self.on[node]),
        );
        reason.extend(on.iter().map(|&node| self.on[node]));
        reason.extend(&self.selectors);
        reason
    }

    /// Visits all that the root can reach. A node that alone joins it to another that is on must be
    /// on too (Tarjan 1972).
    fn keep_cut_vertices(&mut self, root: usize, lemmas: &mut Lemmas) {
        let mut top = self.visit(root);
        loop {
            if let Some(&next) = self.neighbours[top.node].get(top.next_neighbour) {
                top.next_neighbour += 1;
                if self.places[next] != UNSEEN {
                    top.low = top.low.min(self.places[next]);
                } else if self.statuses[next] != Status::Off {
                    let child = self.visit(next);
                    self.stack.push(std::mem::replace(&mut top, child));
                }
                continue;
            }
            let Some(parent) = self.stack.pop() else { return };
            let child = std::mem::replace(&mut top, parent);
            let is_cut_vertex =
                child.low >= self.places[top.node] && self.statuses[top.node] == Status::Open;
            if let Some(witness) = child.witness.filter(|_| is_cut_vertex) {
                lemmas
                    .imply(self.on[top.node], &self.cut(&[root, witness], self.places[child.node]));
            }
            top.low = top.low.min(child.low);
            top.witness = top.witness.or(child.witness);
        }
    }

    /// What the root cannot reach is off. The reason is the smaller of the two borders.
    fn drop_unreached(&mut self, root: usize, lemmas: &mut Lemmas) {
        let is_lost = |area: &Self, node: usize| {
            area.places[node] == UNSEEN && area.statuses[node] != Status::Off
        };
        if !(0..self.on.len()).any(|node| is_lost(self, node)) {
            return;
        }
        let around_root = self.cut(&[root], 0);
        for first in 0..self.on.len() {
            if !is_lost(self, first) {
                continue;
            }
            let start = self.visited.len();
            self.visit(first);
            for place in start.. {
                let Some(&node) = self.visited.get(place) else { break };
                for index in 0..self.neighbours[node].len() {
                    let next = self.neighbours[node][index];
                    if is_lost(self, next) {
                        self.visit(next);
                    }
                }
            }
            let off = Vec::from_iter(self.visited[start..].iter().map(|&node| !self.on[node]));
            let around = self.cut(&[root], start);
            lemmas.imply_all(
                &off,
                if around.len() < around_root.len() { &around } else { &around_root },
            );
        }
    }

    /// Only so many more nodes can be on. A node is off if every path to it from the root would take more.
    fn keep_within_reach(&mut self, root: usize, size: usize, lemmas: &mut Lemmas) {
        let on =
            Vec::from_iter((0..self.on.len()).filter(|&node| self.statuses[node] == Status::On));
        self.places.fill(UNSEEN);
        self.visited.clear();
        self.visit(root);
        let mut start = 0;
        for budget in (0..=size.saturating_sub(on.len())).rev() {
            // Nodes that are on cost nothing, and then each that is open costs one.
            self.spread(start, Status::On, true);
            let end = self.visited.len();
            if budget > 0 {
                self.spread(start, Status::Open, false);
            }
            start = end;
        }
        let is_too_far =
            |&node: &usize| self.places[node] == UNSEEN && self.statuses[node] != Status::Off;
        let off = Vec::from_iter((0..self.on.len()).filter(is_too_far).map(|node| !self.on[node]));
        if !off.is_empty() {
            lemmas.imply_all(&off, &self.cut(&on, 0));
        }
    }

    /// Visits the neighbours with this status of the nodes visited since `start`, and perhaps theirs in turn.
    fn spread(&mut self, start: usize, status: Status, goes_on: bool) {
        let end = if goes_on { usize::MAX } else { self.visited.len() };
        for place in start..end {
            let Some(&node) = self.visited.get(place) else { break };
            for index in 0..self.neighbours[node].len() {
                let next = self.neighbours[node][index];
                if self.places[next] == UNSEEN && self.statuses[next] == status {
                    self.visit(next);
                }
            }
        }
    }
}
