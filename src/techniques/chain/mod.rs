//! Finds a candidate with a small unsatisfiable core, when no named technique applies.
//!
//! What is left of the puzzle is an exact cover, and its clues. A wrong candidate is
//! assumed, and refuted by propagation, with case splits if it takes them. The items that the
//! conflict traces back to are the core, and the order in which they fired is the chain.

mod narrate;
mod trace;
mod trail;

use crate::Error;
use crate::deadline::Deadline;
use crate::grid::Grid;
use crate::model::Candidate;
use crate::techniques::{Board, CompiledClue, Grade, Step};
use trace::Chain;
use trail::{ChainConflict, ChainTrail};

/// The depths of case splits to try, in turn.
const DEPTHS: [usize; 6] = [1, 2, 3, 5, 8, 16];
/// The work that the search for one branching chain may take. A unit is a candidate ruled out.
const MAX_WORK: u64 = 20_000_000;
/// Once there is a branching chain, the search for a shorter one ends at this much work.
const WORK_TO_SHORTEN: u64 = 400_000;
/// Within a grade, an elimination that leaves a single is worth a chain longer by this many links.
const PROGRESS_BONUS: usize = 2;
/// A case that takes a further split counts as longer than any that does not.
const COST_OF_A_SPLIT: usize = 1000;

pub(crate) struct ChainFinder<'a> {
    trail: ChainTrail<'a>,
    solution: &'a Grid,
    deadline: &'a Deadline,
    max_work: u64,
}

impl<'a> ChainFinder<'a> {
    /// Chains run through the board's clues, and through these sums that follow from them.
    pub fn new(
        board: &'a Board,
        sums: &'a [CompiledClue],
        solution: &'a Grid,
        deadline: &'a Deadline,
    ) -> Self {
        let trail = ChainTrail::new(board, board.clues.own.iter().chain(sums).collect());
        ChainFinder { trail, solution, deadline, max_work: MAX_WORK }
    }

    /// The chains with no case split, the easiest first.
    pub fn plain(&mut self) -> impl Iterator<Item = Result<Step, Error>> {
        let mut chains = self.plain_chains();
        chains.sort_by_key(|chain| self.rank(chain));
        chains.into_iter().map(|chain| self.trail.narrate(&chain))
    }

    /// All the work so far.
    pub fn work(&self) -> u64 {
        self.trail.work
    }

    /// Each candidate that has such a chain, of at most this grade.
    pub fn refuted_within(&mut self, limit: Grade) -> Vec<Candidate> {
        let easy =
            self.plain_chains().into_iter().filter(|chain| chain.technique().grade() <= limit);
        easy.map(|chain| self.trail.cover.candidates[chain.assumed]).collect()
    }

    fn plain_chains(&mut self) -> Vec<Chain> {
        let deadline = self.deadline;
        let wrong = self.wrong_candidates().into_iter().take_while(|_| !deadline.has_passed());
        wrong.filter_map(|candidate| self.refute(candidate, 0)).collect()
    }

    /// A short chain among those with the fewest case splits. Its work is taken from the budget.
    pub fn branching(&mut self, budget: &mut u64) -> Option<Result<Step, Error>> {
        // Those that propagate furthest are likeliest to fail soon, should the work run out.
        let mut wrong = self.wrong_candidates();
        wrong.sort_by_cached_key(|&candidate| self.cost(candidate));
        wrong.retain(|&candidate| self.cost(candidate) >= COST_OF_A_SPLIT);
        self.trail.work = 0;
        self.max_work = MAX_WORK.min(*budget);
        let chain = DEPTHS.into_iter().find_map(|depth| self.easiest_chain(&wrong, depth));
        *budget = budget.saturating_sub(self.trail.work);
        chain.map(|chain| self.trail.narrate(&chain))
    }

    /// The last resort. It settles the item with the fewest options whose answer leads furthest.
    pub fn refutation(&mut self) -> Option<Step> {
        let mut choices = Vec::new();
        for candidate in 0..self.trail.cover.candidates.len() {
            // Another value of a helper may fit just as well.
            let is_helper = self.trail.board.is_helper(self.trail.cover.candidates[candidate].cell);
            if is_helper || self.is_wrong(candidate) || self.deadline.has_passed() {
                continue;
            }
            let cost = self.cost(candidate);
            for item in self.trail.primary_items(candidate) {
                let options = self.trail.options(item).len();
                if options > 1 {
                    choices.push((options, cost, item, candidate));
                }
            }
        }
        let (.., item, right) = choices.into_iter().min()?;
        Some(self.trail.refutation(item, right))
    }

    fn is_wrong(&self, candidate: usize) -> bool {
        let Candidate { cell, digit } = self.trail.cover.candidates[candidate];
        self.solution.variable_digits()[cell] != digit
    }

    fn wrong_candidates(&self) -> Vec<usize> {
        (0..self.trail.cover.candidates.len())
            .filter(|&candidate| self.is_wrong(candidate))
            .collect()
    }

    fn rank(&self, chain: &Chain) -> impl Ord + use<> {
        let mut items = self.trail.primary_items(chain.assumed);
        let leaves_single = items.any(|item| self.trail.options(item).len() == 2);
        (chain.technique().grade(), chain.length + if leaves_single { 0 } else { PROGRESS_BONUS })
    }

    fn is_spent(&self) -> bool {
        self.trail.work >= self.max_work || self.deadline.has_passed()
    }

    fn easiest_chain(&mut self, wrong: &[usize], depth: usize) -> Option<Chain> {
        let mut chains = Vec::new();
        let max_work = self.max_work;
        // Each depth leaves some work for the next.
        self.max_work = self.trail.work + max_work.saturating_sub(self.trail.work) / 2;
        for &candidate in wrong {
            if self.is_spent() {
                break;
            } else if let Some(chain) = self.refute(candidate, depth) {
                chains.push(chain);
                self.max_work = self.max_work.min(self.trail.work + WORK_TO_SHORTEN);
            }
        }
        self.max_work = max_work;
        chains.into_iter().min_by_key(|chain| self.rank(chain))
    }

    fn refute(&mut self, assumed: usize, depth: usize) -> Option<Chain> {
        let mark = self.trail.mark();
        let ending = match self.trail.assume(assumed) {
            Err(conflict) => Some((conflict, Vec::new())),
            Ok(()) if depth == 0 || self.is_spent() => None,
            Ok(()) => self.split(depth - 1),
        };
        let chain = ending.map(|(conflict, cases)| self.trail.trace(mark, conflict, cases));
        self.trail.undo(mark);
        chain
    }

    /// Picks the item whose options look quickest to refute, and refutes each.
    fn split(&mut self, depth: usize) -> Option<(ChainConflict, Vec<Chain>)> {
        let candidates = 0..self.trail.cover.candidates.len();
        let cost = |candidate| if self.trail.is_open(candidate) { self.cost(candidate) } else { 0 };
        let costs = Vec::from_iter(candidates.map(cost));
        let trail = &self.trail;
        let is_open = |&item: &usize| trail.open_options[item] > 1 && trail.cover.is_primary[item];
        let open_items = (0..trail.cover.items.len()).filter(is_open);
        let cost_of =
            |&item: &usize| trail.options(item).map(|option| costs[option]).sum::<usize>();
        let item = open_items.min_by_key(cost_of)?;

        let mut options =
            Vec::from_iter(trail.options(item).filter(|&option| trail.is_open(option)));
        options.sort_by_key(|&option| costs[option]);
        let mut cases = Vec::new();
        for option in options {
            let case = self.refute(option, depth)?;
            if case.links.is_empty() {
                // It never used its own assumption, so the split was not needed.
                return Some((case.conflict, case.cases));
            }
            cases.push(case);
        }
        Some((ChainConflict::Item(item), cases))
    }

    /// How hard a candidate looks to refute: the less it settles without failing, the harder.
    fn cost(&mut self, candidate: usize) -> usize {
        let mark = self.trail.mark();
        let outcome = self.trail.assume(candidate);
        let reached = self.trail.mark();
        let cost = match outcome {
            Ok(()) => COST_OF_A_SPLIT + 10 * COST_OF_A_SPLIT / (reached.falses - mark.falses + 1),
            Err(_) => (reached.events - mark.events).min(COST_OF_A_SPLIT - 1),
        };
        self.trail.undo(mark);
        cost
    }
}
