use super::alone::{LoneSearch, SearchContext};
use super::frontier::Frontier;
use super::node::{ALL_DIGITS, SearchNode};
use super::*;
use fastrand::Rng;

const EVERYTHING: Quota = Quota { solutions: u64::MAX, grids: u64::MAX };

#[derive(Clone, Debug, Default, PartialEq)]
struct JobRecord {
    grids: Vec<Classic>,
    ending: Option<JobEnd>,
}

struct Recorder<'a> {
    puzzles: &'a [Masks],
    records: Vec<JobRecord>,
}

impl Jobs for Recorder<'_> {
    fn len(&self) -> usize {
        self.puzzles.len()
    }

    fn start(&self, job: usize, masks: &mut Masks) {
        *masks = self.puzzles[job];
    }

    fn solution(&mut self, job: usize, grid: &Classic) {
        self.records[job].grids.push(*grid);
    }

    fn end(&mut self, job: usize, ending: JobEnd) {
        assert_eq!(self.records[job].ending.replace(ending), None);
    }
}

fn search(kernel: Kernel, puzzles: &[Masks], quota: Quota, threads: usize) -> Vec<JobRecord> {
    let mut recorder = Recorder { puzzles, records: vec![JobRecord::default(); puzzles.len()] };
    let time = &TimeLimit::default();
    let threads = &Threads::up_to(threads);
    kernel.search(&mut recorder, &Plan { quota, oracle: Some(&|_, _, _| None), time, threads });
    recorder.records
}

/// Plain backtracking, which shares nothing with the kernel. It stops at `limit` solutions.
fn brute_force(masks: &Masks, grid: Classic, limit: usize, solutions: &mut Vec<Classic>) {
    let blanks = (0..81).filter(|&cell| grid[cell] == 0);
    let Some(cell) = blanks.min_by_key(|&cell| masks[cell].count_ones()) else {
        return solutions.push(grid);
    };
    for digit in (0..9).filter(|digit| masks[cell] >> digit & 1 != 0) {
        let mut masks = *masks;
        let mut grid = grid;
        grid[cell] = digit + 1;
        for i in 0..9 {
            let corner = cell / 27 * 27 + cell % 9 / 3 * 3;
            for peer in [cell / 9 * 9 + i, cell % 9 + 9 * i, corner + i / 3 * 9 + i % 3] {
                masks[peer] &= !(1 << digit);
            }
        }
        if solutions.len() < limit {
            brute_force(&masks, grid, limit, solutions);
        }
    }
}

fn solutions_of(masks: &Masks, limit: usize) -> Vec<Classic> {
    let mut solutions = Vec::new();
    brute_force(masks, [0; 81], limit, &mut solutions);
    solutions.sort_unstable();
    solutions
}

fn random_grid(rng: &mut Rng) -> Classic {
    let mut masks = [ALL_DIGITS; 81];
    // The blocks on the diagonal do not see each other, and can always be completed.
    for corner in [0, 30, 60] {
        let mut digits = [0, 1, 2, 3, 4, 5, 6, 7, 8];
        rng.shuffle(&mut digits);
        for (i, digit) in digits.into_iter().enumerate() {
            masks[corner + i / 3 * 9 + i % 3] = 1 << digit;
        }
    }
    solutions_of(&masks, 1)[0]
}

/// Givens, pencilmarks or both, with no, one or many solutions.
fn random_puzzles(count: usize) -> Vec<Masks> {
    let mut rng = Rng::with_seed(7);
    let make = |_| {
        let kinds = [(38, 100), (48, 100), (25, 65), (0, 40), (0, 25)];
        let (given, open) = kinds[rng.usize(..kinds.len())];
        let mut masks = random_grid(&mut rng).map(|digit| {
            let others: u16 = (0..9).map(|other| u16::from(rng.u8(..100) < open) << other).sum();
            1 << (digit - 1) | if rng.u8(..100) < given { 0 } else { others }
        });
        if rng.u8(..3) == 0 {
            masks[rng.usize(..81)] = ALL_DIGITS & 1 << rng.u8(..10);
        }
        masks
    };
    (0..count).map(make).collect()
}

/// Puzzles with tens of thousands of solutions: the first band is open, and so is each 1, 2 and 3.
fn long_searches() -> Vec<Masks> {
    let mut rng = Rng::with_seed(3);
    let make = |_| {
        let grid = random_grid(&mut rng);
        std::array::from_fn(|i| if i < 27 || grid[i] < 4 { ALL_DIGITS } else { 1 << (grid[i] - 1) })
    };
    let is_long = |puzzle: &Masks| {
        let record = search(Kernel::best(), &[*puzzle], Quota { solutions: 40_000, grids: 0 }, 1);
        matches!(record[0].ending, Some(JobEnd::Counted(10_000..40_000)))
    };
    (0..).map(make).filter(is_long).take(2).collect()
}

#[test]
fn the_solutions_are_those_of_brute_force() {
    let puzzles = random_puzzles(300);
    let records = search(Kernel::best(), &puzzles, Quota { solutions: 1000, grids: 1000 }, 1);
    for counts in [0..1, 1..2, 2..100, 100..1000] {
        assert!(records.iter().any(|record| counts.contains(&record.grids.len())), "{counts:?}");
    }
    for (puzzle, mut record) in puzzles.iter().zip(records) {
        let expected = solutions_of(puzzle, 1000);
        assert_eq!(record.ending, Some(JobEnd::Counted(expected.len() as u64)));
        record.grids.sort_unstable();
        assert!(expected.len() == 1000 || record.grids == expected);
    }
}

#[test]
fn every_kernel_finds_the_same_solutions_in_the_same_order() {
    let mut puzzles = random_puzzles(300);
    puzzles.push([ALL_DIGITS; 81]);
    let quota = Quota { solutions: 400, grids: 300 };
    let expected = search(Kernel::Portable, &puzzles, quota, 1);
    for kernel in Kernel::available() {
        assert!(search(kernel, &puzzles, quota, 1) == expected, "{kernel:?} differs");
    }
    #[cfg(target_arch = "aarch64")]
    assert_eq!(Kernel::available()[0], Kernel::Neon);
}

#[test]
fn a_puzzle_gets_the_same_answer_alone_as_among_others() {
    let puzzles = random_puzzles(150);
    for (solutions, grids) in [(1, 1), (2, 2), (50, 0), (50, 3), (500, 500)] {
        let quota = Quota { solutions, grids };
        for (puzzle, together) in puzzles.iter().zip(search(Kernel::best(), &puzzles, quota, 1)) {
            assert_eq!(search(Kernel::best(), &[*puzzle], quota, 1), [together]);
        }
    }
}

#[test]
fn threads_reach_the_result_of_one_thread() {
    for puzzle in long_searches() {
        let all = search(Kernel::best(), &[puzzle], EVERYTHING, 1).remove(0).grids;
        let total = all.len() as u64;
        for (limit, threads) in [(u64::MAX, 2), (total + 1, 5), (total - 1, 3)] {
            let quota = Quota { solutions: limit, grids: 2 };
            let ending = Some(JobEnd::Counted(total.min(limit)));
            let expected = JobRecord { grids: all[..2].to_vec(), ending };
            assert_eq!(search(Kernel::best(), &[puzzle], quota, threads), [expected]);
        }
    }
}

#[test]
fn a_team_reports_solutions_in_order_though_it_finds_them_out_of_order() {
    let oracle = &|_: &Masks, _, _: &Deadline| None;
    let threads = &Threads::up_to(4);
    let context =
        SearchContext { kernel: Kernel::best(), oracle, threads, deadline: Deadline::NEVER };
    for puzzle in long_searches() {
        let all = search(Kernel::best(), &[puzzle], EVERYTHING, 1).remove(0).grids;
        let quota = Quota { solutions: 5000, grids: 5000 };
        let (output, in_time) = team::search(&context, frontier_of(&puzzle), quota, threads.seat());
        assert!(in_time && output.grids == all[..5000]);
    }
}

#[test]
fn pruning_changes_neither_the_solutions_nor_their_order() {
    let oracle = &|masks: &Masks, _, _: &Deadline| {
        let record = search(Kernel::best(), &[*masks], Quota { solutions: 1, grids: 0 }, 1);
        Some(record[0].ending == Some(JobEnd::Counted(1)))
    };
    let threads = &Threads::up_to(4);
    let context =
        SearchContext { kernel: Kernel::best(), oracle, threads, deadline: Deadline::NEVER };
    let mut prunings = 0;
    for puzzle in [&random_puzzles(100), &long_searches()[..1]].concat() {
        let mut pruned = LoneSearch::new(frontier_of(&puzzle), EVERYTHING);
        let mut grids = Vec::new();
        while !pruned.is_over() {
            prunings += u32::from(pruned.prune(&context));
            grids.extend(pruned.advance(&context).grids);
        }
        assert!(grids == search(Kernel::best(), &[puzzle], EVERYTHING, 1)[0].grids);
    }
    assert!(prunings > 0);
}

#[test]
fn the_frontier_stays_small_while_the_empty_grid_is_listed() {
    let oracle = &|_: &Masks, _, _: &Deadline| None;
    let threads = &Threads::up_to(4);
    let context =
        SearchContext { kernel: Kernel::best(), oracle, threads, deadline: Deadline::NEVER };
    let mut search = LoneSearch::new(frontier_of(&[ALL_DIGITS; 81]), EVERYTHING);
    let mut counted = 0;
    let mut reported = 0;
    while reported < 50_000 {
        let output = search.advance(&context);
        counted += output.solutions;
        reported += output.grids.len() as u64;
        assert!(search.frontier.len() as u64 + counted - reported < 32 * 81);
    }
}

fn frontier_of(masks: &Masks) -> Frontier {
    let mut root = SearchNode::BLANK;
    *root.masks() = *masks;
    Frontier::new(vec![root])
}
