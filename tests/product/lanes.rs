//! Long searches of one classic puzzle: counts, pencilmarks and lists.

use crate::support::*;
use std::collections::HashSet;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use sudoku_sat::{Backend, Count, DigitSet, Grid, Puzzle, Shape, Solver};

fn pencilmarks(mut allows: impl FnMut(usize, u16) -> bool) -> Puzzle {
    let marks = |cell| DigitSet::from_iter((1..=9).filter(|&digit| allows(cell, digit)));
    Puzzle::new(Grid::empty(Shape::CLASSIC)).with_pencilmarks((0..81).map(marks).collect()).unwrap()
}

#[test]
fn pencilmark_puzzles_have_the_solutions_that_varisat_finds() {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut counts = HashSet::new();
    for percent in (44..54).chain(44..54) {
        let grid = Puzzle::new(pattern(Shape::CLASSIC)).permuted(rng.u64(..)).unwrap();
        let is_planted = rng.u8(..4) > 0;
        let puzzle = pencilmarks(|cell, digit| {
            is_planted && grid.givens().digits()[cell] == digit || rng.u8(..100) < percent
        });
        let (expected, count) =
            Solver::new().backend(Backend::Varisat).solutions(&puzzle, 60).unwrap();
        let (found, our_count) = Solver::new().solutions(&puzzle, 60).unwrap();
        assert_eq!(our_count, count);
        assert!(count == Count::AtLeast(60) || expected.iter().all(|grid| found.contains(grid)));
        counts.insert(expected.len().min(2));
    }
    assert!(counts.contains(&0) && counts.contains(&2));
}

#[test]
fn a_contradiction_that_propagation_cannot_see_does_not_stall_the_search() {
    // In the last row, three digits have two places, in different blocks.
    let puzzle = pencilmarks(|cell, digit| cell < 72 || digit < 7 || cell == 72 || cell == 80);
    for threads in [1, 3] {
        let solver = Solver::new().threads(threads);
        assert_eq!(solver.count(&puzzle, 2).unwrap(), Count::Exactly(0));
    }
}

#[test]
fn counts_and_lists_are_the_same_on_any_threads_and_processor() {
    let open = |(cell, symbol)| if cell < 27 || symbol < '5' { '.' } else { symbol };
    let line: String = SOLUTION.chars().enumerate().map(open).collect();
    let input = format!("{line}\n{EXAMPLE}\n");
    let outputs = |options: &str, kernel: &str| {
        let commands = ["count --limit 30000 --to json", "solve --all --limit 3000", "solve"];
        commands.map(|arguments| {
            let mut command = tool(&format!("{arguments} {options}"));
            command.env("SUDOKU_SAT_KERNEL", kernel);
            Run::of(command, input.clone()).exits(0).text()
        })
    };
    let [count, list, first] = outputs("--jobs 1", "");
    assert_eq!(list.lines().collect::<HashSet<_>>().len(), 3000 + 2);
    assert_eq!(list.lines().next(), first.lines().next());
    assert!([count, list, first] == outputs("--jobs 4", "portable"));
}

#[test]
fn a_long_list_begins_as_a_short_one_does() {
    let input = format!("{}\n{EXAMPLE}\n", ".".repeat(81));
    let list = |limit| feed(&format!("solve --all --to grid --limit {limit}"), &input[..]).text();
    let short = list(1000);
    let long = list(1001);
    let mut grids = Vec::from_iter(long.split("\n\n"));
    grids.remove(1000);
    assert!(grids.join("\n\n") == short);
}

#[test]
fn an_endless_list_is_printed_as_it_grows() {
    let mut child = Command::new(BINARY)
        .args(["solve", "--all", "--limit", &u64::MAX.to_string(), &".".repeat(81)])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().take(2000);
    assert_eq!(lines.map(Result::unwrap).collect::<HashSet<_>>().len(), 2000);
    assert!(child.wait().unwrap().success());
}
