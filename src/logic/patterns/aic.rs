//! Alternating inference chains, of which X-chains and XY-chains are the simple kinds. A chain
//! starts and ends with a strong link, so one of its ends is true.

use super::Survey;
use super::graph::{Bond, Graph, Node, Reach};
use crate::logic::links::{Basis, Strong};
use crate::logic::{Findings, Flow, GO_ON, Step, Technique};
use crate::prose::{choice, list};
use crate::puzzle::{Cell, Digit, DigitSet};
use std::collections::HashMap;

/// One strong link alone is a simpler technique.
const MIN_LINKS: usize = 2;
/// Above this side, almost locked sets are too many to chain.
const MAX_SIDE_FOR_SETS: usize = 9;

/// The nodes at the two ends of each strong link.
type Path = Vec<[usize; 2]>;

struct AicSearch<'a> {
    survey: &'a Survey<'a>,
    graph: Graph,
    reach: Reach,
    /// For each node that is shown true, the false one before it; and the other way round.
    true_after: Vec<Option<usize>>,
    false_after: Vec<Option<usize>>,
    /// The shortest path to each set of eliminations.
    paths: HashMap<Vec<(Cell, Digit)>, Path>,
    max_links: usize,
}

impl Survey<'_> {
    pub(in crate::logic) fn chains(&self, reach: Reach, found: &mut Findings) -> Flow {
        let technique = match reach {
            Reach::Places => Technique::XChain,
            Reach::Bivalues => Technique::XyChain,
            Reach::Sets if self.side() > MAX_SIDE_FOR_SETS => return GO_ON,
            _ => Technique::Aic,
        };
        let mut search = AicSearch::new(self, reach);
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
    fn new(survey: &'a Survey<'a>, reach: Reach) -> Self {
        let graph = Graph::new(survey, reach);
        let unseen = vec![None; graph.nodes.len()];
        let (true_after, false_after) = (unseen.clone(), unseen);
        let (paths, max_links) = (HashMap::new(), usize::MAX);
        AicSearch { survey, graph, reach, true_after, false_after, paths, max_links }
    }

    /// Takes a node as false, and follows that breadth first, so that each path is the shortest.
    fn spread_from(&mut self, start: usize, wants_all: bool) {
        self.true_after.fill(None);
        self.false_after.fill(None);
        self.false_after[start] = Some(start);
        let (mut falses, mut trues, mut links) = (vec![start], Vec::new(), 0);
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
        self.reach >= Reach::Mixed && self.graph.nodes[start].excludes(&self.graph.nodes[end])
    }

    fn path(&self, start: usize, end: usize) -> Path {
        let link_to = |node: usize| Some([self.true_after[node]?, node]);
        let earlier =
            |&[from, _]: &[usize; 2]| link_to(self.false_after[from].filter(|_| from != start)?);
        let mut path = Vec::from_iter(std::iter::successors(link_to(end), earlier));
        path.reverse();
        path
    }

    /// The candidates that are false whichever of two nodes is true.
    fn excluded_by_both(&self, a: usize, b: usize) -> Vec<(Cell, Digit)> {
        let (a, b, board) = (&self.graph.nodes[a], &self.graph.nodes[b], self.survey.board);
        let mut excluded = Vec::new();
        if a.digit == b.digit && !(a.rivals & b.rivals).is_empty() {
            excluded = self.survey.candidates(a.rivals & b.rivals, a.digit);
        }
        if self.reach < Reach::Mixed {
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
    fn round_the_loop(&self, path: &Path) -> Vec<(Cell, Digit)> {
        let weak_links =
            path.windows(2).map(|links| self.excluded_by_both(links[0][1], links[1][0]));
        let mut eliminated = Vec::from_iter(weak_links.flatten());
        for &link in path {
            if let Bond::Cells(cells) = self.bond(link) {
                let linking = DigitSet::from_iter(link.map(|node| self.graph.nodes[node].digit));
                eliminated
                    .extend(self.survey.locked_out(cells, self.survey.union(cells) & !linking));
            }
        }
        eliminated
    }

    fn bond(&self, [from, to]: [usize; 2]) -> Bond {
        let index = self.graph.strong[from].iter().position(|&other| other == to);
        self.graph.bonds[from][index.expect("paths follow the links")]
    }

    fn step(&self, technique: Technique, path: &Path, eliminated: Vec<(Cell, Digit)>) -> Step {
        let board = self.survey.board;
        let claim = |node: usize| {
            let Node { cells, digit, .. } = self.graph.nodes[node];
            board.claim(cells.iter(), digit)
        };
        let (mut chain, mut consequences) = (Vec::new(), Vec::new());
        for &link in path {
            let (basis, why) = match self.bond(link) {
                Bond::House(house) => {
                    (Basis::House(house), format!("in {}", board.house_name(house)))
                }
                Bond::Cells(cells) => (
                    Basis::Cells(cells.iter().collect()),
                    match cells.len() {
                        1 => "last digit".into(),
                        _ => format!("to fill {}", list(self.survey.names(cells))),
                    },
                ),
            };
            consequences.push(format!("{} ({why})", claim(link[1])));
            chain.push(Strong(claim(link[0]), claim(link[1]), basis));
        }
        let (start, end) = (path[0][0], path[path.len() - 1][1]);
        let verdict = if start == end {
            format!("So {} either way", claim(start))
        } else if self.is_loop(start, end) {
            "That closes a loop, in which one end of every link is true".into()
        } else {
            "So one end of the chain is true, and whatever clashes with both is false".into()
        };
        let first = claim(start);
        let reason = format!(
            "If {} is not in {}, then {}. {verdict}",
            first.digit,
            choice(&first.cells),
            list(consequences)
        );
        board.chained(Step::eliminating(technique, reason, eliminated), chain)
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
