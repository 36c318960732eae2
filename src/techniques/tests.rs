//! Every technique against brute force, on models that no puzzle lowers to: their houses need not
//! hold every digit, or their digits are not their face values.

use super::{Board, ChainFinder, Step, Technique};
use crate::deadline::Deadline;
use crate::grid::{Alphabet, Digit, DigitRange, DigitSet, Grid, Shape};
use crate::model::{Constraint, Houses, Linear, Model, Network, Variable, Variables};
use fastrand::Rng;
use std::collections::HashSet;

const SIDE: usize = 4;
const CELLS: usize = SIDE * SIDE;
const BLOCKS: [[usize; SIDE]; SIDE] =
    [[0, 1, 4, 5], [2, 3, 6, 7], [8, 9, 12, 13], [10, 11, 14, 15]];

/// Cells whose face values differ and make a total.
struct PlainCage {
    cells: Vec<usize>,
    total: u32,
}

fn shape() -> Shape {
    Shape::for_side(SIDE).unwrap()
}

fn network(digits: DigitRange, cages: &[PlainCage]) -> Network {
    let layout = crate::model::tests::layout(digits.values(), 0, 0);
    let variables = Variables::of(&layout);
    let houses = Houses::new(&layout, BLOCKS.map(Vec::from).into());
    let lowered = cages.iter().map(|cage| {
        let cells = cage.cells.iter().map(|&cell| Variable::at(cell));
        vec![Constraint::Linear(
            Linear::of_distinct(cells, cage.total.into()).at_face_value(digits),
        )]
    });
    Network::new(variables, &houses, lowered.collect())
}

fn board<'a>(network: &'a Network, marks: &'a [DigitSet]) -> Board<'a> {
    let model = Model::new(network, &[0; CELLS], Some(marks), Alphabet::Numbers);
    let names = vec!["the cage".to_string(); model.constraints.len()];
    Board::with_clues(&Grid::empty(model.houses.shape()), model, names, &Deadline::NEVER).unwrap()
}

/// Adds each way to go on from the first cells with no repeat in a house, up to `most` in all.
fn extend(first: &mut Vec<Digit>, options: &[Vec<Digit>], most: usize, all: &mut Vec<Vec<Digit>>) {
    let cell = first.len();
    if cell == CELLS {
        return all.push(first.clone());
    }
    let block = BLOCKS.iter().find(|block| block.contains(&cell)).unwrap();
    let sees = |other: usize| {
        other / SIDE == cell / SIDE || other % SIDE == cell % SIDE || block.contains(&other)
    };
    for &digit in &options[cell] {
        if all.len() < most && !(0..cell).any(|other| first[other] == digit && sees(other)) {
            first.push(digit);
            extend(first, options, most, all);
            first.pop();
        }
    }
}

fn random_grid(digits: DigitRange, rng: &mut Rng) -> Vec<Digit> {
    let mut options = vec![Vec::from_iter(digits.iter()); CELLS];
    for digits in &mut options {
        rng.shuffle(digits);
    }
    let mut grids = Vec::new();
    extend(&mut Vec::new(), &options, 1, &mut grids);
    grids.remove(0)
}

fn steps_on_offer(board: &mut Board, solution: &Grid) -> Vec<Step> {
    let mut steps = Vec::from_iter(Technique::all().flat_map(|one| board.all_steps(one)));
    let sums = board.derived_sums();
    let mut finder = ChainFinder::new(board, &sums, solution, &Deadline::NEVER);
    steps.extend(finder.plain().map(Result::unwrap));
    steps.extend(finder.branching(&mut 2000).map(Result::unwrap));
    steps
}

/// Checks every step in some random positions, and gives the techniques that had any.
fn sound_techniques(digits: DigitRange, positions: u64) -> HashSet<Technique> {
    let mut techniques = HashSet::new();
    for seed in 0..positions {
        let mut rng = Rng::with_seed(seed);
        let planted = random_grid(digits, &mut rng);
        let total = |grid: &[Digit], cells: &[usize]| -> u32 {
            cells.iter().map(|&cell| digits.value(grid[cell])).sum()
        };
        let mut cages = Vec::new();
        for cells in [vec![0, 1, 2], vec![4, 8], vec![10, 11, 15]] {
            if rng.bool() {
                cages.push(PlainCage { total: total(&planted, &cells), cells });
            }
        }
        let mut marks = Vec::new();
        for &digit in &planted {
            let others = digits.iter().filter(|_| rng.u8(..100) < 35);
            marks.push(DigitSet::from_iter(others.chain([digit])));
        }
        let options = Vec::from_iter(marks.iter().map(|marks| Vec::from_iter(marks.iter())));
        let mut solutions = Vec::new();
        extend(&mut Vec::new(), &options, usize::MAX, &mut solutions);
        solutions.retain(|grid| cages.iter().all(|cage| total(grid, &cage.cells) == cage.total));

        let mut solution = Grid::empty(shape());
        solution.digits_mut().copy_from_slice(&planted);
        let network = network(digits, &cages);
        for step in steps_on_offer(&mut board(&network, &marks), &solution) {
            for grid in &solutions {
                let holds = |&(cell, digit): &_| grid[shape().index(cell)] == digit;
                let is_sound = step.placed.iter().all(holds) && !step.eliminated.iter().any(holds);
                assert!(is_sound, "seed {seed}: {step:?} in {grid:?}");
            }
            assert!(digits.count == SIDE || step.places.is_empty(), "seed {seed}: {step:?}");
            techniques.insert(step.technique.family());
        }
    }
    techniques
}

#[test]
fn no_step_takes_a_house_to_hold_a_digit_that_it_need_not() {
    use Technique::*;
    let used = sound_techniques(DigitRange { lowest: 1, count: SIDE + 1 }, 40);
    for technique in [SingleCandidate, NakedTuple(2), Combinations, XyWing, Aic, Chain(0)] {
        assert!(used.contains(&technique), "{technique} is not among {used:?}");
    }
    assert!(!used.contains(&RuleOf45(1)));
}

#[test]
fn steps_hold_where_digits_start_at_0() {
    let used = sound_techniques(DigitRange { lowest: 0, count: SIDE }, 10);
    assert!(used.contains(&Technique::RuleOf45(1)) && used.contains(&Technique::SinglePosition));
}

#[test]
fn sums_are_told_at_face_value() {
    let digits = DigitRange { lowest: 0, count: SIDE };
    let marks = [digits.all(); CELLS];
    let network = network(digits, &[PlainCage { cells: vec![0, 1, 2], total: 6 }]);
    let mut board = board(&network, &marks);
    assert_eq!(
        board.first_step(Technique::RuleOf45(1)).unwrap().text,
        "The cage makes 6 against the 6 of row 1, so r1c4 is 0."
    );
    let text = board.first_step(Technique::Combinations).unwrap().text;
    assert!(text.starts_with("The cage can make 6 only as 1+2+3,"), "{text}");
}
