//! Alternating inference chains, of which X-chains and XY-chains are the simple kinds. A chain
//! starts and ends with a strong link, so one of its ends is true.

use super::DigitView;
use super::graph::{LinkGraph, LinkKinds, LinkNode, LinkSource};
use crate::grid::{Cell, Digit, DigitSet};
use crate::prose::{choice, list};
use crate::techniques::links::{Basis, StrongLink};
use crate::techniques::{CONTINUE, Flow, FoundSteps, Step, Technique};
use std::collections::HashMap;

/// One strong link alone is a simpler technique.
const MIN_LINKS: usize = 2;
/// With more digits, almost locked sets are too many to chain.
const MAX_DIGITS_FOR_SETS: usize = 9;

/// The nodes at the two ends of each strong link.
type AicPath = Vec<[usize; 2]>;

struct AicSearch<'a> {
    view: &'a DigitView<'a>,
    graph: LinkGraph,
    kinds: LinkKinds,
    /// For each node that is shown true, the false one before it; and the other way round.
    true_after: Vec<Option<usize>>,
    false_after: Vec<Option<usize>>,
    /// The shortest path to each set of eliminations.
    paths: HashMap<Vec<(Cell, Digit)>, AicPath>,
    max_links: usize,
}

impl DigitView<'_> {
    pub(in crate::techniques) fn chains(&self, kinds: LinkKinds, found: &mut FoundSteps) -> Flow {
        let technique = match kinds {
            LinkKinds::Places => Technique::XChain,
            LinkKinds::Bivalues => Technique::XyChain,
            LinkKinds::Sets if self.digit_count() > MAX_DIGITS_FOR_SETS => return CONTINUE,
            _ => Technique::Aic,
        };
        let mut search = AicSearch::new(self, kinds);
        for start in 0..search.graph.nodes.len() {
            search.spread_from(start, found.wants_all);
        }
        let mut paths = Vec::from_iter(std::mem::take(&mut search.paths));
        // The shortest come first, and among those the ones that rule out most.
        paths.sort_by(|(a, first), (b, second)| {
            (first.len(), b.len(), a).cmp(&(second.len(), a.len(), b))
        });
        paths
            .into_iter()
            .try_for_each(|(eliminated, path)| found.add(search.step(technique, &path, eliminated)))
    }
}

impl<'a> AicSearch<'a> {
    fn new(view: &'a DigitView<'a>, kinds: LinkKinds) -> Self {
        let graph = LinkGraph::new(view, kinds);
        AicSearch {
            view,
            kinds,
            true_after: vec![None; graph.nodes.len()],
            false_after: vec![None; graph.nodes.len()],
            paths: HashMap::new(),
            max_links: usize::MAX,
            graph,
        }
    }

    /// Takes a node as false, and follows that breadth first, so that each path is the shortest.
    fn spread_from(&mut self, start: usize, wants_all: bool) {
        self.true_after.fill(None);
        self.false_after.fill(None);
        self.false_after[start] = Some(start);
        let mut falses = vec![start];
        let mut trues = Vec::new();
        let mut links = 0;
        while !falses.is_empty() && links < self.max_links {
            links += 1;
            advance(&mut falses, &self.graph.strong, &mut self.true_after, &mut trues);
            // A chain reads both ways, so it is taken from its lower end alone.
            for &end in trues.iter().filter(|&&end| end >= start && links >= MIN_LINKS) {
                if self.record(start, end) && !wants_all {
                    self.max_links = links;
                }
            }
            advance(&mut trues, &self.graph.weak, &mut self.false_after, &mut falses);
        }
    }

    /// Keeps the path, if it rules anything out.
    fn record(&mut self, start: usize, end: usize) -> bool {
        let mut eliminated = self.excluded_by_both(start, end);
        let is_loop = self.is_loop(start, end);
        if eliminated.is_empty() && !is_loop {
            return false;
        }
        let path = self.path(start, end);
        if is_loop {
            eliminated.extend(self.round_the_loop(&path));
        }
        eliminated.sort_unstable();
        eliminated.dedup();
        let is_useful = !eliminated.is_empty();
        if is_useful && self.paths.get(&eliminated).is_none_or(|old| path.len() < old.len()) {
            self.paths.insert(eliminated, path);
        }
        is_useful
    }

    fn is_loop(&self, start: usize, end: usize) -> bool {
        self.kinds >= LinkKinds::Mixed && self.graph.nodes[start].excludes(&self.graph.nodes[end])
    }

    fn path(&self, start: usize, end: usize) -> AicPath {
        let link_to = |node: usize| Some([self.true_after[node]?, node]);
        let earlier =
            |&[from, _]: &[usize; 2]| link_to(self.false_after[from].filter(|_| from != start)?);
        let mut path = Vec::from_iter(std::iter::successors(link_to(end), earlier));
        path.reverse();
        path
    }

    /// The candidates that are false whichever of two nodes is true.
    fn excluded_by_both(&self, a: usize, b: usize) -> Vec<(Cell, Digit)> {
        let [a, b] = [a, b].map(|node| &self.graph.nodes[node]);
        let board = self.view.board;
        let mut excluded = Vec::new();
        if a.digit == b.digit && !(a.rivals & b.rivals).is_empty() {
            excluded = self.view.candidates(a.rivals & b.rivals, a.digit);
        }
        if self.kinds < LinkKinds::Mixed {
            return excluded;
        }
        for (node, other) in [(a, b), (b, a)] {
            match node.cell {
                Some(cell) if node.cell == other.cell => {
                    excluded.extend(board.among([cell], !DigitSet::from_iter([a.digit, b.digit])));
                }
                Some(cell) if a.digit != b.digit && other.rivals.contains(cell) => {
                    excluded.push((board.cell(cell), other.digit));
                }
                _ => {}
            }
        }
        excluded
    }

    /// In a loop, exactly one end of every link is true. So each weak link is strong too, and each
    /// almost locked set holds all the digits that it is not linked by.
    fn round_the_loop(&self, path: &AicPath) -> Vec<(Cell, Digit)> {
        let weak_links =
            path.windows(2).map(|links| self.excluded_by_both(links[0][1], links[1][0]));
        let mut eliminated = Vec::from_iter(weak_links.flatten());
        for &link in path {
            if let LinkSource::Cells(cells) = self.source(link) {
                let linking = DigitSet::from_iter(link.map(|node| self.graph.nodes[node].digit));
                eliminated.extend(self.view.locked_out(cells, self.view.union(cells) & !linking));
            }
        }
        eliminated
    }

    fn source(&self, [from, to]: [usize; 2]) -> LinkSource {
        let index = self.graph.strong[from].iter().position(|&other| other == to);
        self.graph.sources[from][index.expect("paths follow the links")]
    }

    fn step(&self, technique: Technique, path: &AicPath, eliminated: Vec<(Cell, Digit)>) -> Step {
        let board = self.view.board;
        let claim = |node: usize| {
            let LinkNode { cells, digit, .. } = self.graph.nodes[node];
            board.claim(cells.iter(), digit)
        };
        let mut chain = Vec::new();
        let mut consequences = Vec::new();
        for &link in path {
            let source = self.source(link);
            let why = match source {
                LinkSource::House(house) => format!("in {}", board.house_name(house)),
                LinkSource::Cells(cells) if cells.len() == 1 => "last digit".into(),
                LinkSource::Cells(cells) => format!("to fill {}", list(self.view.names(cells))),
            };
            let basis = match source {
                LinkSource::House(house) => Basis::House(house),
                LinkSource::Cells(cells) => Basis::Cells(cells.iter().collect()),
            };
            let [from, to] = link.map(claim);
            consequences.push(format!("{} ({why})", board.say(&to)));
            chain.push(StrongLink { from, to, basis });
        }
        let [start, _] = path[0];
        let [_, end] = path[path.len() - 1];
        let verdict = if start == end {
            format!("So {} either way", board.say(&claim(start)))
        } else if self.is_loop(start, end) {
            "That closes a loop, in which one end of every link is true".into()
        } else {
            "So one end of the chain is true, and whatever clashes with both is false".into()
        };
        let first = claim(start);
        let reason = format!(
            "If {} is not in {}, then {}. {verdict}",
            board.spell(first.digit),
            choice(&first.cells),
            list(consequences)
        );
        board.chained(board.eliminating(technique, reason, eliminated), chain)
    }
}

/// Empties `from`, and gives `to` the nodes one link away that were not reached before.
fn advance(
    from: &mut Vec<usize>,
    links: &[Vec<usize>],
    reached_from: &mut [Option<usize>],
    to: &mut Vec<usize>,
) {
    for node in from.drain(..) {
        for &next in &links[node] {
            if reached_from[next].is_none() {
                reached_from[next] = Some(node);
                to.push(next);
            }
        }
    }
}
