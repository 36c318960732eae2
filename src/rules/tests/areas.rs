//! The rules that bring layers: against brute force, and against counts from elsewhere.

use super::brute_force::{assert_solutions, fillings};
use super::layouts::{rectangle, with_holes};
use crate::Puzzle;
use crate::grid::{Cell, Layer, Layout, Shape};
use crate::rules::kit::{Definition, Sampler};
use crate::rules::{Rule, Rules, chaos};
use crate::solve::{Backend, Count, Solver};

fn puzzle(layout: Layout, rules: impl IntoIterator<Item = Rule>) -> Puzzle {
    Puzzle::blank(Rules::laid_out(layout).and_then(|plain| plain.and(rules)).unwrap())
}

/// Cells that can each hold just one digit, so that only the layers count.
fn bare(rows: usize, columns: usize, holes: &[(usize, usize)]) -> Layout {
    with_holes(rectangle(rows, columns, 1..=1), holes).without_lines()
}

fn a_loop(no_touching: bool, no_diagonal_touching: bool) -> Rule {
    Rule::Loop { layer: None, no_touching, no_diagonal_touching }
}

/// Gives the number of fillings.
fn compare(puzzle: &Puzzle) -> usize {
    let all = fillings(puzzle);
    assert_solutions(puzzle, &all);
    all.len()
}

fn assert_count(puzzle: &Puzzle, backends: &[Backend], count: u64) {
    for backend in backends {
        let found = Solver::new().backend(backend.clone()).count(puzzle, u64::MAX).unwrap();
        assert_eq!(found, Count::Exactly(count), "{backend:?}");
    }
}

/// The counts are those of the cycles in a grid graph.
#[test]
fn each_loop_counts_once() {
    assert_eq!(compare(&puzzle(bare(3, 3, &[]), [a_loop(false, false)])), 13);
    assert_eq!(compare(&puzzle(bare(1, 1, &[]), [a_loop(false, false)])), 0);
    let backends = [Backend::Auto, Backend::Bitboard, Backend::Varisat, Backend::Batsat];
    assert_count(&puzzle(bare(4, 4, &[]), [a_loop(false, false)]), &backends, 213);
}

#[test]
fn a_loop_may_be_told_not_to_touch_itself() {
    // The four small squares, and the ring.
    assert_eq!(compare(&puzzle(bare(3, 3, &[]), [a_loop(true, false)])), 5);
    // The last has a ring that touches itself just where its two holes meet.
    for holes in [&[(1, 1)][..], &[(0, 3), (3, 0)], &[(1, 1), (2, 2)]] {
        for rule in [a_loop(false, false), a_loop(true, false), a_loop(false, true)] {
            compare(&puzzle(bare(4, 4, holes), [rule]));
        }
    }
}

#[test]
fn a_loop_in_a_helper_layer_need_only_exist() {
    let layout = Layout::new(rectangle(2, 3, 1..=3));
    let helper = Layer::over(layout.shape(), "loop", 0..=1).unwrap().helper();
    let puzzle = puzzle(layout.with_layer(helper).unwrap(), [a_loop(false, false)]);
    assert_eq!(compare(&puzzle), 12 * 3);
    assert_count(&puzzle, &[Backend::Auto], 12);
}

#[test]
fn yin_yang_has_the_shadings_that_brute_force_finds() {
    let rule = || [Rule::YinYang { layer: None }];
    assert_eq!(compare(&puzzle(bare(3, 3, &[]), rule())), 34);
    for layout in [bare(1, 1, &[]), bare(1, 4, &[]), bare(2, 4, &[]), bare(3, 4, &[(1, 1), (2, 3)])]
    {
        compare(&puzzle(layout, rule()));
    }
    let own = Layer::over(rectangle(2, 3, 1..=1), "shade", 4..=5).unwrap();
    compare(&puzzle(bare(2, 3, &[]).with_layer(own).unwrap(), rule()));
    assert_count(&puzzle(bare(4, 4, &[]), rule()), &[Backend::Auto, Backend::Varisat], 96);
}

#[test]
fn connected_areas_are_as_many_as_are_published() {
    let layout = Layout::new(rectangle(3, 3, 1..=2)).without_lines();
    let rule = Rule::Connected { layer: None, digits: vec![1], size: None };
    assert_eq!(compare(&puzzle(layout, [rule])), 218);
}

fn chaotic_layouts() -> [Layout; 4] {
    let in_pairs = rectangle(2, 3, 0..=1).with_region_size(2).unwrap();
    let roomy = Layer::over(in_pairs, "region", 2..=5).unwrap();
    [
        Layout::new(rectangle(2, 3, 1..=3)),
        Layout::new(rectangle(2, 2, 2..=4)),
        with_holes(rectangle(3, 3, 0..=2), &[(0, 0), (0, 1), (2, 2)]),
        Layout::new(in_pairs).without_lines().with_layer(roomy).unwrap(),
    ]
}

#[test]
fn chaos_and_its_clues_have_the_solutions_that_brute_force_finds() {
    for layout in chaotic_layouts() {
        let mut random = Sampler::new(layout.clone(), 1);
        let plain = puzzle(layout, [Rule::Chaos]);
        let all = fillings(&plain);
        assert!(!all.is_empty());
        assert_solutions(&plain, &all);
        for _ in 0..10 {
            let arrow = chaos::ChaosArrow::example(&mut random);
            let count = chaos::ChaosCount::example(&mut random);
            let either = Rule::Or { rules: vec![arrow.clone(), count.clone()] };
            for rules in [arrow, count, either].map(|clue| plain.rules().clone().and([clue])) {
                let Ok(puzzle) = rules.map(Puzzle::blank) else { continue };
                assert_solutions(&puzzle, all.iter().filter(|grid| puzzle.check(grid).is_ok()));
            }
        }
    }
}

/// These are the counts of Interactive Sudoku Solver.
#[test]
fn an_empty_4x4_has_as_many_partitions_as_another_solver_finds() {
    let layout = Layout::new(Shape::rectangle(4, 4).unwrap());
    assert_count(&puzzle(layout.clone(), [Rule::Chaos]), &[Backend::Auto], 13_872);
    let arrow = Rule::ChaosArrow { cell: Cell::new(1, 1), arms: Vec::new(), offset: 0 };
    assert_count(&puzzle(layout, [Rule::Chaos, arrow]), &[Backend::Auto], 3468);
}

#[test]
fn doppelganger_has_the_solutions_that_brute_force_finds() {
    assert_eq!(compare(&puzzle(Layout::new(rectangle(2, 2, 0..=2)), [Rule::Doppelganger])), 4);
    assert_eq!(compare(&puzzle(Layout::new(rectangle(3, 3, 0..=3)), [Rule::Doppelganger])), 0);
    let blocked = Layout::new(rectangle(4, 4, 0..=4).with_block(2, 2).unwrap());
    let backends = [Backend::Auto, Backend::Varisat];
    assert_count(&puzzle(blocked, [Rule::Doppelganger]), &backends, 768);
}

#[test]
fn the_same_digits_are_any_set_in_any_order() {
    let layout = Layout::new(rectangle(4, 4, 1..=5).with_block(2, 2).unwrap());
    assert_count(&puzzle(layout, [Rule::SameDigits]), &[Backend::Auto], 5 * 288);
}

#[test]
fn each_stored_rule_reads_counts_and_writes_the_same() {
    let counts = [
        ("follows", 48),
        ("connected", 216),
        ("yin-yang", 96),
        ("loop", 213),
        ("chaos", 578),
        ("chaos-arrow", 225),
        ("chaos-count", 283),
        ("doppelganger", 768),
        ("same-digits", 288),
    ];
    for (name, count) in counts {
        let json = std::fs::read_to_string(format!("tests/stored/rules/{name}.json")).unwrap();
        let puzzle: Puzzle = json.parse().unwrap();
        assert_eq!(puzzle.to_json(), json.trim_end());
        assert_count(&puzzle, &[Backend::Auto], count);
    }
}
