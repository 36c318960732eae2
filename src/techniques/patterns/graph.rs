//! The strong and weak links that alternating chains follow.

use super::DigitView;
use crate::grid::Digit;
use crate::model::CellSet;
use std::collections::HashMap;

/// Which strong links a chain may use. Each of the last three adds to those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(in crate::techniques) enum LinkKinds {
    /// A digit's two places in a house.
    Places,
    /// A cell's two digits.
    Bivalues,
    /// Both of those. From here on, two digits of a cell are also weakly linked.
    Mixed,
    /// Two groups of places in a house.
    Groups,
    /// Two digits of an almost locked set.
    Sets,
}

/// That a digit is in one of some cells.
pub(super) struct LinkNode {
    pub digit: Digit,
    pub cells: CellSet,
    /// The cell, if there is just one.
    pub cell: Option<usize>,
    /// The cells that then lose the digit.
    pub rivals: CellSet,
}

/// Why two nodes are strongly linked.
#[derive(Clone, Copy)]
pub(super) enum LinkSource {
    House(usize),
    Cells(CellSet),
}

pub(super) struct LinkGraph {
    pub nodes: Vec<LinkNode>,
    pub strong: Vec<Vec<usize>>,
    /// The source of each strong link.
    pub sources: Vec<Vec<LinkSource>>,
    pub weak: Vec<Vec<usize>>,
}

struct LinkGraphBuilder<'a> {
    view: &'a DigitView<'a>,
    numbers: HashMap<(CellSet, Digit), usize>,
    graph: LinkGraph,
}

impl LinkGraph {
    pub fn new(view: &DigitView, kinds: LinkKinds) -> LinkGraph {
        let graph = LinkGraph { nodes: vec![], strong: vec![], sources: vec![], weak: vec![] };
        let mut builder = LinkGraphBuilder { view, numbers: HashMap::new(), graph };
        if kinds != LinkKinds::Places {
            for cell in view.bivalues().iter() {
                builder.link_digits(CellSet::single(cell));
            }
        }
        for digit in view.digits().filter(|_| kinds != LinkKinds::Bivalues) {
            for (house, [a, b]) in view.conjugates(digit) {
                builder.link(
                    [(CellSet::single(a), digit), (CellSet::single(b), digit)],
                    LinkSource::House(house),
                );
            }
            if kinds >= LinkKinds::Groups {
                builder.link_groups(digit);
            }
        }
        if kinds >= LinkKinds::Sets {
            for set in view.almost_locked_sets() {
                builder.link_digits(set.cells);
            }
        }
        builder.link_weakly(kinds);
        builder.graph
    }
}

impl LinkGraphBuilder<'_> {
    fn link(&mut self, ends: [(CellSet, Digit); 2], source: LinkSource) {
        let [a, b] = ends.map(|(cells, digit)| self.node(cells, digit));
        if !self.graph.strong[a].contains(&b) {
            for (from, to) in [(a, b), (b, a)] {
                self.graph.strong[from].push(to);
                self.graph.sources[from].push(source);
            }
        }
    }

    fn node(&mut self, cells: CellSet, digit: Digit) -> usize {
        *self.numbers.entry((cells, digit)).or_insert_with(|| {
            let cell = cells.iter().next().filter(|_| cells.len() == 1);
            let rivals = self.view.rivals(cells, digit);
            self.graph.nodes.push(LinkNode { digit, cells, cell, rivals });
            self.graph.strong.push(Vec::new());
            self.graph.sources.push(Vec::new());
            self.graph.nodes.len() - 1
        })
    }

    /// Whether a node would rule anything out, and so could lead on.
    fn leads_on(&self, (cells, digit): (CellSet, Digit)) -> bool {
        cells.len() == 1 || !self.view.rivals(cells, digit).is_empty()
    }

    /// The cells must have one digit more than there are cells.
    fn link_digits(&mut self, cells: CellSet) {
        let view = self.view;
        let ends = view.union(cells).iter().map(|digit| (cells & view.holders(digit), digit));
        let ends = Vec::from_iter(ends.filter(|&end| self.leads_on(end)));
        for (index, &first) in ends.iter().enumerate() {
            for &second in &ends[..index] {
                self.link([first, second], LinkSource::Cells(cells));
            }
        }
    }

    /// Splits the digit's places in each house into those in another house, and the rest.
    fn link_groups(&mut self, digit: Digit) {
        let view = self.view;
        for house in 0..view.peers.houses().len() {
            let places = view.places(house, digit);
            for other in places.iter().flat_map(|cell| view.board.houses.of(cell)) {
                let parts = [places & view.house(other), places - view.house(other)];
                let leads_out = |&part: &CellSet| {
                    part.len() == 1 || !(view.rivals(part, digit) - places).is_empty()
                };
                if parts[0].len() > 1 && !parts[1].is_empty() && parts.iter().all(leads_out) {
                    self.link(parts.map(|part| (part, digit)), LinkSource::House(house));
                }
            }
        }
    }

    fn link_weakly(&mut self, kinds: LinkKinds) {
        let LinkGraph { nodes, weak, .. } = &mut self.graph;
        // Each node is filed under its first cell, which a node that excludes it must see.
        let mut starting_at = vec![Vec::new(); self.view.board.candidates.len()];
        for (number, node) in nodes.iter().enumerate() {
            if let Some(cell) = node.cells.iter().next() {
                starting_at[cell].push(number);
            }
        }
        weak.extend(nodes.iter().map(|node| {
            let cells = node.rivals.iter().chain(node.cell.filter(|_| kinds >= LinkKinds::Mixed));
            let near = cells.flat_map(|cell| &starting_at[cell]).copied();
            near.filter(|&other| node.excludes(&nodes[other])).collect()
        }));
    }
}

impl LinkNode {
    /// Whether the two cannot both be true.
    pub fn excludes(&self, other: &LinkNode) -> bool {
        if self.digit == other.digit {
            (other.cells - self.rivals).is_empty()
        } else {
            self.cell.is_some() && self.cell == other.cell
        }
    }
}
