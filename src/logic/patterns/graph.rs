//! The strong and weak links that alternating chains follow.

use super::{Survey, one};
use crate::puzzle::{CellSet, Digit};
use std::collections::HashMap;

/// Which strong links a chain may use. Each of the last three adds to those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(in crate::logic) enum Reach {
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
pub(super) struct Node {
    pub digit: Digit,
    pub cells: CellSet,
    /// The cell, if there is just one.
    pub cell: Option<usize>,
    /// The cells that then lose the digit.
    pub rivals: CellSet,
}

/// Why two nodes are strongly linked.
#[derive(Clone, Copy)]
pub(super) enum Bond {
    House(usize),
    Cells(CellSet),
}

pub(super) struct Graph {
    pub nodes: Vec<Node>,
    pub strong: Vec<Vec<usize>>,
    /// The bond of each strong link.
    pub bonds: Vec<Vec<Bond>>,
    pub weak: Vec<Vec<usize>>,
}

struct Builder<'a> {
    survey: &'a Survey<'a>,
    numbers: HashMap<(CellSet, Digit), usize>,
    graph: Graph,
}

impl Graph {
    pub fn new(survey: &Survey, reach: Reach) -> Graph {
        let graph = Graph { nodes: vec![], strong: vec![], bonds: vec![], weak: vec![] };
        let mut builder = Builder { survey, numbers: HashMap::new(), graph };
        if reach != Reach::Places {
            for cell in survey.bivalues().iter() {
                builder.link_digits(one(cell));
            }
        }
        for digit in survey.digits().filter(|_| reach != Reach::Bivalues) {
            for (house, [a, b]) in survey.conjugates(digit) {
                builder.link([(one(a), digit), (one(b), digit)], Bond::House(house));
            }
            if reach >= Reach::Groups {
                builder.link_groups(digit);
            }
        }
        if reach >= Reach::Sets {
            for set in survey.almost_locked_sets() {
                builder.link_digits(set.cells);
            }
        }
        builder.link_weakly(reach);
        builder.graph
    }
}

impl Builder<'_> {
    fn link(&mut self, ends: [(CellSet, Digit); 2], bond: Bond) {
        let [a, b] = ends.map(|(cells, digit)| self.node(cells, digit));
        if !self.graph.strong[a].contains(&b) {
            for (from, to) in [(a, b), (b, a)] {
                self.graph.strong[from].push(to);
                self.graph.bonds[from].push(bond);
            }
        }
    }

    fn node(&mut self, cells: CellSet, digit: Digit) -> usize {
        *self.numbers.entry((cells, digit)).or_insert_with(|| {
            let cell = cells.iter().next().filter(|_| cells.len() == 1);
            let rivals = self.survey.rivals(cells, digit);
            self.graph.nodes.push(Node { digit, cells, cell, rivals });
            self.graph.strong.push(Vec::new());
            self.graph.bonds.push(Vec::new());
            self.graph.nodes.len() - 1
        })
    }

    /// Whether a node would rule anything out, and so could lead on.
    fn leads_on(&self, (cells, digit): (CellSet, Digit)) -> bool {
        cells.len() == 1 || !self.survey.rivals(cells, digit).is_empty()
    }

    /// The cells must have one digit more than there are cells.
    fn link_digits(&mut self, cells: CellSet) {
        let survey = self.survey;
        let ends = survey.union(cells).iter().map(|digit| (cells & survey.holders(digit), digit));
        let ends = Vec::from_iter(ends.filter(|&end| self.leads_on(end)));
        for (index, &first) in ends.iter().enumerate() {
            for &second in &ends[..index] {
                self.link([first, second], Bond::Cells(cells));
            }
        }
    }

    /// Splits the digit's places in each house into those in another house, and the rest.
    fn link_groups(&mut self, digit: Digit) {
        let survey = self.survey;
        for house in 0..survey.peers.houses().len() {
            let places = survey.house(house) & survey.holders(digit);
            for other in places.iter().flat_map(|cell| survey.board.houses.of(cell)) {
                let parts = [places & survey.house(other), places - survey.house(other)];
                let leads_out = |&part: &CellSet| {
                    part.len() == 1 || !(survey.rivals(part, digit) - places).is_empty()
                };
                if parts[0].len() > 1 && !parts[1].is_empty() && parts.iter().all(leads_out) {
                    self.link(parts.map(|part| (part, digit)), Bond::House(house));
                }
            }
        }
    }

    fn link_weakly(&mut self, reach: Reach) {
        let Graph { nodes, weak, .. } = &mut self.graph;
        // Each node is filed under its first cell, which a node that excludes it must see.
        let mut starting_at = vec![Vec::new(); self.survey.board.candidates.len()];
        for (number, node) in nodes.iter().enumerate() {
            if let Some(cell) = node.cells.iter().next() {
                starting_at[cell].push(number);
            }
        }
        weak.extend(nodes.iter().map(|node| {
            let cells = node.rivals.iter().chain(node.cell.filter(|_| reach >= Reach::Mixed));
            let near = cells.flat_map(|cell| &starting_at[cell]).copied();
            near.filter(|&other| node.excludes(&nodes[other])).collect()
        }));
    }
}

impl Node {
    /// Whether the two cannot both be true.
    pub fn excludes(&self, other: &Node) -> bool {
        match self.digit == other.digit {
            true => (other.cells - self.rivals).is_empty(),
            false => self.cell.is_some() && self.cell == other.cell,
        }
    }
}
