//! Solves a puzzle as a person would, one justified step at a time.

use crate::Error;
use crate::deadline::Deadline;
use crate::grid::{DigitSet, Grid};
use crate::prose::list;
use crate::puzzle::Puzzle;
use crate::rules::Rule;
use crate::solve::{Solver, Uniqueness};
use crate::techniques::{Board, ChainFinder, Grade, Step, Technique};

/// The work that all the branching chains of one explanation may take: up to 9x9, and in larger
/// grids, whose chains are too many to read anyway. It counts work and not time, so that every run
/// gives the same steps.
const WORK_FOR_BRANCHING: u64 = 300_000_000;
const WORK_IN_LARGE_GRIDS: u64 = 100_000_000;
/// The same for plain chains in a puzzle with layers, where each step may probe thousands of
/// candidates against clues that span the grid. After that, refutations take their place.
const WORK_FOR_PLAIN_CHAINS: u64 = 200_000_000;

/// The steps that solve a puzzle, each the easiest available. None is a guess.
///
/// ```
/// use sudoku_sat::{Technique, explain};
///
/// let puzzle = "1.....2..3.....4".parse()?;
/// let singles = explain(&puzzle)?.keeping_to(Technique::SingleCandidate)?.available()?;
/// assert_eq!(singles[0].text, "r1c4 is 3, the only digit left for that cell.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Explanation<'a> {
    puzzle: &'a Puzzle,
    board: Board<'a>,
    solution: Grid,
    deadline: Deadline,
    only: Option<Technique>,
    work_left: u64,
    work_left_for_plain_chains: u64,
    has_failed: bool,
}

/// Explains a puzzle that has exactly one solution.
///
/// ```
/// let puzzle = "1.....2..3.....4".parse()?;
/// let hint = sudoku_sat::explain(&puzzle)?.next().unwrap()?;
/// assert_eq!(hint.text, "r1c2 is 2, the only place left for 2 in block 1.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn explain(puzzle: &Puzzle) -> Result<Explanation<'_>, Error> {
    Solver::new().explain(puzzle)
}

/// The marks that a player would pencil into each cell, in reading order: the digits that no
/// given, pencilmark or single clue rules out. A filled cell has none.
///
/// Nothing is ruled out in a puzzle in doubt, unless a short search settles that as
/// [`Solver::settle_doubt`] does, nor under rules that are over a limit.
pub fn pencilmarks(puzzle: &Puzzle) -> Vec<DigitSet> {
    Solver::new().pencilmarks(puzzle).unwrap_or_else(|_| every_mark(puzzle))
}

fn every_mark(puzzle: &Puzzle) -> Vec<DigitSet> {
    let all = DigitSet::up_to(puzzle.shape().digit_count());
    let is_open = |cell| puzzle.givens().get(cell).is_none() && !puzzle.layout().is_hole(cell);
    puzzle.shape().cells().map(|cell| if is_open(cell) { all } else { DigitSet::EMPTY }).collect()
}

impl Solver {
    /// As [`pencilmarks`] does, but it fails at this solver's limits of time, and on rules that are
    /// over a limit.
    pub fn pencilmarks(&self, puzzle: &Puzzle) -> Result<Vec<DigitSet>, Error> {
        let deadline = self.deadline();
        let marks = if self.until(&deadline).soon_settles(puzzle) {
            board_of(puzzle, &deadline)?.pencilmarks()
        } else {
            every_mark(puzzle)
        };
        deadline.check()?;
        Ok(marks)
    }

    /// As [`explain`] does. This solver checks that the puzzle is proper, and its time limit
    /// bounds the whole explanation.
    pub fn explain<'a>(&self, puzzle: &'a Puzzle) -> Result<Explanation<'a>, Error> {
        let deadline = self.deadline();
        let solution = self.uniqueness(puzzle)?.into_solution()?;
        if puzzle.givens().is_full() {
            self.until(&deadline).vouch_for(puzzle, &solution)?;
        }
        let has_layers = !puzzle.layout().layers().is_empty();
        let is_small = puzzle.shape().side() <= 9 && !has_layers;
        let work_left = if is_small { WORK_FOR_BRANCHING } else { WORK_IN_LARGE_GRIDS };
        let board = board_of(puzzle, &deadline)?;
        Ok(Explanation {
            puzzle,
            board,
            solution,
            deadline,
            only: None,
            work_left,
            work_left_for_plain_chains: if has_layers { WORK_FOR_PLAIN_CHAINS } else { u64::MAX },
            has_failed: false,
        })
    }
}

impl Explanation<'_> {
    /// Allows the techniques that assume that the solution is unique. They are sought only in one
    /// whole grid with rows and columns, and no layers.
    pub fn assuming_uniqueness(mut self) -> Self {
        if !self.obstacles_to(Technique::UniqueRectangle).is_empty() {
            return self;
        }
        // Pencilmarks that the givens imply are a player's notes. Any others are part of the
        // puzzle, and could be all that forbids swapping two digits.
        let bare = self.puzzle.without_pencilmarks().ignoring_unread();
        let are_notes = self.puzzle.pencilmarks().is_none()
            || matches!(
                Solver::new().until(&self.deadline).uniqueness(&bare),
                Ok(Uniqueness::Unique(_))
            );
        self.board.swappable = Some(if are_notes { &bare } else { self.puzzle }.candidates());
        self
    }

    /// Gives only steps with this technique's name, and so may end before the grid is full. It
    /// refuses a technique that does not work at the puzzle's size, or in its layout.
    pub fn keeping_to(self, technique: Technique) -> Result<Self, Error> {
        let most = technique.max_side();
        let shape = self.puzzle.shape();
        if shape.side() > most {
            let text =
                format!("{technique} is sought in grids of up to {most}x{most}, not {shape}");
            return Err(Error::Unsupported(text));
        }
        let obstacles = self.obstacles_to(technique);
        if !obstacles.is_empty() {
            let text = format!("{technique} is not sought in a puzzle with {}", list(obstacles));
            return Err(Error::Unsupported(text));
        }
        Ok(Explanation { only: Some(technique.family()), ..self })
    }

    /// The features of the layout that keep a technique from being sought.
    fn obstacles_to(&self, technique: Technique) -> Vec<String> {
        let layout = self.puzzle.layout();
        let needs_lines = matches!(technique, Technique::FinnedFish | Technique::EmptyRectangle);
        let is_hindered = (needs_lines || technique.assumes_uniqueness())
            && !self.board.is_one_whole_grid()
            || technique.assumes_uniqueness() && !layout.layers().is_empty();
        if is_hindered { layout.features() } else { Vec::new() }
    }

    /// Starts from a player's pencilmarks, in each cell where they hold the solution's digit.
    pub(super) fn within(mut self, notes: &[DigitSet]) -> Self {
        for (index, (&notes, &digit)) in notes.iter().zip(self.solution.digits()).enumerate() {
            if digit != 0 && notes.contains(digit) {
                self.board.keep(index, notes);
            }
        }
        self
    }

    #[cfg(feature = "page")]
    pub(super) fn board(&self) -> &Board<'_> {
        &self.board
    }

    /// Where the steps lead.
    pub fn solution(&self) -> &Grid {
        &self.solution
    }

    /// The digits that are given or have been placed, with those of the layers, before the next step.
    pub fn grid(&self) -> &Grid {
        &self.board.grid
    }

    /// The candidates of each cell in reading order, before the next step. A filled cell has none.
    pub fn candidates(&self) -> &[DigitSet] {
        self.board.grid_candidates()
    }

    /// Every step that could come next, technique by technique, with none of them taken. Steps of
    /// one technique that do the same are listed once. A branching chain or a refutation is
    /// listed only if nothing else is.
    pub fn available(&mut self) -> Result<Vec<Step>, Error> {
        let mut steps = Vec::new();
        for technique in Technique::all() {
            if self.allows(technique) && !self.deadline.has_passed() {
                steps.extend(self.board.all_steps(technique));
            }
        }
        let searched = self.search(usize::MAX, steps.is_empty())?;
        Ok(steps.into_iter().chain(searched).map(|step| self.board.with_pattern(step)).collect())
    }

    fn allows(&self, technique: Technique) -> bool {
        self.only.is_none_or(|only| only == technique.family())
    }

    fn next_step(&mut self) -> Result<Option<Step>, Error> {
        let named = match self.only {
            Some(technique) => self.board.first_step(technique),
            None => self.board.easiest_step(Grade::Easy..=Grade::Extreme),
        };
        let step = if named.is_some() { named } else { self.search(1, true)?.pop() };
        self.in_time(step.map(|step| self.board.with_pattern(step)))
    }

    /// Up to so many plain chains or, with none and nothing else to offer, one last resort.
    fn search(&mut self, most: usize, is_stuck: bool) -> Result<Vec<Step>, Error> {
        use Technique::{BranchingChain, Chain, Refutation};
        let [plain, branching, refutation] =
            [Chain(0), BranchingChain, Refutation].map(|one| self.allows(one));
        let mut steps = Vec::new();
        if plain || branching || refutation {
            let sums = self.board.derived_sums();
            let mut finder = ChainFinder::new(&self.board, &sums, &self.solution, &self.deadline);
            let plain_work = &mut self.work_left_for_plain_chains;
            if plain && *plain_work > 0 {
                steps = finder.plain().take(most).collect::<Result<_, _>>()?;
                *plain_work = plain_work.saturating_sub(finder.work());
            }
            if branching && is_stuck && steps.is_empty() && *plain_work > 0 && self.work_left > 0 {
                steps.extend(finder.branching(&mut self.work_left).transpose()?);
            }
            if refutation && is_stuck && steps.is_empty() {
                steps.extend(finder.refutation());
            }
        }
        self.in_time(steps)
    }

    /// A search that was cut short may have missed an easier step.
    fn in_time<T>(&self, found: T) -> Result<T, Error> {
        if self.deadline.has_passed() { Err(Error::timed_out()) } else { Ok(found) }
    }
}

impl Iterator for Explanation<'_> {
    type Item = Result<Step, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed || self.board.grid == self.solution {
            return None;
        }
        let step = self.next_step().transpose()?;
        match &step {
            Ok(step) => self.board.apply(step),
            Err(_) => self.has_failed = true,
        }
        Some(step)
    }
}

pub(crate) fn board_of<'a>(puzzle: &'a Puzzle, deadline: &Deadline) -> Result<Board<'a>, Error> {
    let names = puzzle.rules().variants().iter().map(Rule::to_string);
    Ok(Board::with_clues(puzzle.givens(), puzzle.model(deadline)?, names.collect(), deadline)?)
}
