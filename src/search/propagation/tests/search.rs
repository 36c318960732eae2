//! Whole searches, on grids that are too large for brute force.

use super::super::domains::each_digit;
use super::super::fixpoint::Fixpoint;
use super::*;
use crate::grid::{Cell, Layout, Shape};
use crate::search::lanes::Kernel;

/// A grid with sums all over it, and one of its solutions. Scattered sums make more conflicts.
fn crowded_grid(side: usize, is_scattered: bool, rng: &mut Rng) -> (Network, Vec<Digit>) {
    let layout = Layout::new(Shape::for_side(side).unwrap());
    let block = |cells: Vec<Cell>| cells.into_iter().map(|it| layout.shape().index(it)).collect();
    let houses = Houses::new(&layout, layout.blocks().into_iter().map(block).collect());
    let root = side.isqrt();
    let mut digits = Vec::from_iter(1..=side as i64);
    rng.shuffle(&mut digits);
    let digit = |cell: usize| digits[(cell / side * root + cell / side / root + cell) % side];
    let mut constraints = Vec::new();
    let mut order = Vec::from_iter(0..side * side);
    if is_scattered {
        rng.shuffle(&mut order);
    }
    let mut start = 0;
    while start < side * side {
        let end = (start + rng.usize(2..=7)).min(side * side);
        let cells = order[start..end].iter().copied();
        start = end;
        let total = cells.clone().map(digit).sum();
        let sum = |total| Linear::new(cells.clone().map(|cell| (Variable::at(cell), 1)), total);
        let mut cases = vec![vec![Constraint::Linear(sum(total))]];
        if rng.u8(..5) == 0 {
            cases.push(vec![Constraint::Linear(sum(total + 3))]);
            constraints.push(Constraint::Either(cases));
        } else {
            constraints.append(&mut cases[0]);
        }
    }
    let solution = (0..side * side).map(|cell| digit(cell) as Digit).collect();
    (Network::new(Variables::of(&layout), &houses, vec![constraints]), solution)
}

#[test]
fn every_instruction_set_takes_the_same_steps() {
    for (seed, side) in [(0, 9), (1, 9), (2, 16)] {
        let mut rng = Rng::with_seed(seed);
        let (network, _) = crowded_grid(side, false, &mut rng);
        let givens = vec![0; side * side];
        let model = Model::new(&network, &givens, None, Alphabet::default());
        let model = model.with_implied(&Deadline::NEVER).unwrap();
        let compiled = CompiledModel::new(&model, &Deadline::NEVER).unwrap();
        let descend = |kernel: Kernel| {
            let mut rng = rng.clone();
            let mut node = Fixpoint::new(&compiled, &model.domains(), &Deadline::NEVER);
            node.kernel = kernel;
            assert!(node.propagate().is_ok());
            let root = node.domains().to_vec();
            let mut steps = Vec::new();
            for _ in 0..100 {
                let cell = rng.usize(..side * side);
                let digits = Vec::from_iter(each_digit(node.domains()[cell]));
                node.domains_mut()[cell] = rng.choice(digits).unwrap();
                let holds = node.propagate().is_ok();
                steps.push((node.domains().to_vec(), node.work()));
                if !holds {
                    node.restore(&root);
                }
            }
            steps
        };
        let expected = descend(Kernel::Portable);
        assert!(Kernel::available().into_iter().all(|kernel| descend(kernel) == expected));
    }
}

#[test]
fn restarts_lose_no_solution_and_repeat_none() {
    let mut restarts = 0;
    for seed in 0..12 {
        let mut rng = Rng::with_seed(seed);
        let (network, mut givens) = crowded_grid(9, true, &mut rng);
        for cell in rng.choose_multiple(0..81, 61 + seed as usize) {
            givens[cell] = 0;
        }
        let model = Model::new(&network, &givens, None, Alphabet::default());
        let compiled = CompiledModel::new(&model, &Deadline::NEVER).unwrap();
        let mut solutions = |mut next_restart: u64| {
            let mut search = DepthFirstSearch::new(&compiled, &model.domains(), &Deadline::NEVER);
            let mut found = Vec::new();
            loop {
                match search.advance(next_restart) {
                    SearchEvent::Solution(digits) => {
                        found.push(digits);
                        next_restart = u64::MAX;
                    }
                    SearchEvent::Paused => {
                        let progress = search.progress();
                        search.restart(1.0);
                        restarts += usize::from(search.progress() < progress);
                        next_restart = search.work() * 3 / 2;
                    }
                    _ => break,
                }
            }
            found.sort_unstable();
            found
        };
        let expected = solutions(u64::MAX);
        assert!(!expected.is_empty());
        assert_eq!(solutions(2), expected, "seed {seed}");
    }
    assert!(restarts > 3, "{restarts}");
}
