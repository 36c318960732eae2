//! Simple colouring: where a digit has two places in a house, they get opposite colours. Of all
//! the cells so joined, exactly those of one colour hold the digit.

use super::DigitView;
use crate::grid::Digit;
use crate::model::CellSet;
use crate::prose::list;
use crate::techniques::{CONTINUE, Flow, FoundSteps, Link, Step, Technique};

/// With fewer links, the pattern is a candidate line.
const MIN_LINKS: usize = 2;

struct ColourCluster {
    digit: Digit,
    colours: [CellSet; 2],
    /// The house and the two cells of each link that brought in a cell.
    links: Vec<(usize, [usize; 2])>,
}

impl DigitView<'_> {
    pub(in crate::techniques) fn colourings(&self, found: &mut FoundSteps) -> Flow {
        for digit in self.digits() {
            let pairs = Vec::from_iter(self.conjugates(digit));
            let mut coloured = CellSet::EMPTY;
            for &(_, [start, _]) in &pairs {
                if !coloured.contains(start) {
                    let cluster = ColourCluster::grown(digit, start, &pairs);
                    coloured = coloured | cluster.colours[0] | cluster.colours[1];
                    if cluster.links.len() >= MIN_LINKS {
                        self.conclude(&cluster, found)?;
                    }
                }
            }
        }
        CONTINUE
    }

    fn conclude(&self, cluster: &ColourCluster, found: &mut FoundSteps) -> Flow {
        let ColourCluster { digit, colours, .. } = *cluster;
        let seeing = colours.map(|cells| {
            cells.iter().fold(CellSet::EMPTY, |seeing, cell| seeing | self.peers.of(cell))
        });
        for (cells, seeing) in colours.into_iter().zip(seeing) {
            if let Some(cell) = (cells & seeing).iter().next() {
                let clash = (cells & self.peers.of(cell)).iter().take(1).chain([cell]).collect();
                let verdict = format!("But {} see each other", list(self.names(clash)));
                found.add(self.colouring(cluster, &verdict, cells))?;
            }
        }
        let trapped = (seeing[0] & seeing[1] & self.holders(digit)) - colours[0] - colours[1];
        if !trapped.is_empty() {
            let verdict =
                format!("So a cell that sees one of each is not {}", self.board.spell(digit));
            found.add(self.colouring(cluster, &verdict, trapped))?;
        }
        CONTINUE
    }

    fn colouring(&self, cluster: &ColourCluster, verdict: &str, targets: CellSet) -> Step {
        let board = self.board;
        let digit = cluster.digit;
        let [first, second] = cluster.colours.map(|cells| list(self.names(cells)));
        let reason = format!(
            "By the houses where it has two places, {} is either in {first}, or in {second}. {verdict}",
            board.spell(digit)
        );
        let mut step =
            board.eliminating(Technique::SimpleColouring, reason, self.candidates(targets, digit));
        for &(house, cells) in &cluster.links {
            let [from, to] = cells.map(|cell| board.claim([cell], digit));
            step.places.push((board.houses.name(house), digit));
            step.links.push(Link { from, to, is_strong: true });
        }
        step
    }
}

impl ColourCluster {
    fn grown(digit: Digit, start: usize, pairs: &[(usize, [usize; 2])]) -> ColourCluster {
        let mut colours = [CellSet::single(start), CellSet::EMPTY];
        let mut links = Vec::new();
        let mut open = vec![(start, 0)];
        while let Some((cell, colour)) = open.pop() {
            for &(house, [a, b]) in pairs.iter().filter(|(_, cells)| cells.contains(&cell)) {
                let other = if a == cell { b } else { a };
                if !(colours[0] | colours[1]).contains(other) {
                    colours[1 - colour].insert(other);
                    links.push((house, [cell, other]));
                    open.push((other, 1 - colour));
                }
            }
        }
        ColourCluster { digit, colours, links }
    }
}
