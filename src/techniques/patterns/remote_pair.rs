//! Remote pairs: a path of cells with the same two candidates, whose digits must alternate.

use super::DigitView;
use crate::grid::Digit;
use crate::model::CellSet;
use crate::prose::list;
use crate::techniques::{CONTINUE, Flow, FoundSteps, Step, Technique};

/// A shorter path is a naked pair. Longer ones are rare, and their number grows fast.
const LENGTHS: [usize; 5] = [4, 6, 8, 10, 12];

impl DigitView<'_> {
    pub(in crate::techniques) fn remote_pairs(&self, found: &mut FoundSteps) -> Flow {
        let bivalues = self.bivalues();
        for length in LENGTHS {
            for start in bivalues.iter() {
                let digits = self.board.candidates[start].iter();
                let alike = digits.fold(bivalues, |alike, digit| alike & self.holders(digit));
                if alike.len() >= length {
                    self.extend_path(&mut vec![start], alike, length, found)?;
                }
            }
        }
        CONTINUE
    }

    fn extend_path(
        &self,
        path: &mut Vec<usize>,
        alike: CellSet,
        length: usize,
        found: &mut FoundSteps,
    ) -> Flow {
        if path.len() == length {
            return self.remote_pair(path).map_or(CONTINUE, |step| found.add(step));
        }
        for next in ((alike & self.peers.of(path[path.len() - 1])) - CellSet::of(path)).iter() {
            path.push(next);
            self.extend_path(path, alike, length, found)?;
            path.pop();
        }
        CONTINUE
    }

    fn remote_pair(&self, path: &[usize]) -> Option<Step> {
        let board = self.board;
        let digits = board.candidates[path[0]];
        let seeing = |first: usize| {
            let every_other = path[first..].iter().step_by(2);
            every_other.fold(CellSet::EMPTY, |seeing, &cell| seeing | self.peers.of(cell))
        };
        let eliminated = board.among(((seeing(0) & seeing(1)) - CellSet::of(path)).iter(), digits);
        if eliminated.is_empty() {
            return None;
        }
        let pair: Vec<Digit> = digits.iter().collect();
        let reason = format!(
            "{} are {} and {} by turns, since each sees the next. A cell that sees two of them \
             an odd number of steps apart sees both digits",
            list(path.iter().map(|&cell| board.cell(cell))),
            board.spell(pair[0]),
            board.spell(pair[1])
        );
        let chain = path.iter().enumerate();
        let chain =
            chain.map(|(turn, &cell)| board.within(cell, pair[turn % 2], pair[1 - turn % 2]));
        let step = board.eliminating(Technique::RemotePair, reason, eliminated);
        Some(board.chained(step, chain.collect()))
    }
}
