//! Canonical forms and shuffles, against brute force over the whole group.

use crate::support::*;
use std::collections::HashSet;
use sudoku_sat::{Form, Grid, Puzzle, Shape};

fn permutations(count: usize) -> Vec<Vec<usize>> {
    (0..count).fold(vec![vec![]], |shorter, new| {
        let inserted = |order: &Vec<usize>, at| [&order[..at], &[new], &order[at..]].concat();
        shorter.iter().flat_map(|order| (0..=new).map(move |at| inserted(order, at))).collect()
    })
}

/// Every order of lines that keeps the bands together.
fn line_orders(bands: usize, lines: usize) -> Vec<Vec<usize>> {
    let extended = |orders: Vec<Vec<usize>>, band: usize| {
        let with = |order: &Vec<usize>, within: &Vec<usize>| {
            order.iter().copied().chain(within.iter().map(|line| band * lines + line)).collect()
        };
        let withins = permutations(lines);
        Vec::from_iter(
            orders.iter().flat_map(|order| withins.iter().map(move |it| with(order, it))),
        )
    };
    permutations(bands)
        .into_iter()
        .flat_map(|all| all.into_iter().fold(vec![vec![]], extended))
        .collect()
}

/// Tries every arrangement of the cells, with the digits numbered as they appear.
fn least_by_brute_force(grid: &Grid) -> Vec<u16> {
    let (band, stack) = grid.shape().block().unwrap();
    let side = grid.shape().side();
    let all_rows = line_orders(stack, band);
    let all_columns = line_orders(band, stack);
    let mut least = vec![u16::MAX; side * side];
    let mut image = least.clone();
    for (down, across) in [(side, 1), (1, side)].into_iter().take(1 + usize::from(band == stack)) {
        for rows in &all_rows {
            for columns in &all_columns {
                let digit_at = |cell: usize| {
                    grid.digits()[rows[cell / side] * down + columns[cell % side] * across]
                };
                if relabel_if_less(&digit_at, &mut image, &least) {
                    least.clone_from(&image);
                }
            }
        }
    }
    least
}

/// Fills `image`, unless it turns out not to be less than `least`. This runs millions of times in
/// a build with no optimisation, so it is a bare loop that stops at the first greater cell.
fn relabel_if_less(digit_at: &dyn Fn(usize) -> u16, image: &mut [u16], least: &[u16]) -> bool {
    let mut labels = [0; 10];
    let mut count = 0;
    let mut is_less = false;
    let mut cell = 0;
    while cell < image.len() {
        let digit = digit_at(cell) as usize;
        if digit != 0 && labels[digit] == 0 {
            count += 1;
            labels[digit] = count;
        }
        image[cell] = labels[digit];
        if !is_less && image[cell] > least[cell] {
            return false;
        }
        is_less |= image[cell] < least[cell];
        cell += 1;
    }
    is_less
}

#[track_caller]
fn check(puzzle: &Puzzle) {
    let least = puzzle.canonical().unwrap();
    assert_eq!(least.givens().digits(), least_by_brute_force(puzzle.givens()), "{puzzle:?}");
}

#[test]
fn small_grids_agree_with_brute_force_even_if_their_givens_clash() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (rows, columns) in [(2, 2), (2, 3), (3, 2)] {
        let shape = Shape::with_blocks(rows, columns).unwrap();
        for percent in 0..=100 {
            check(&random_puzzle(shape, percent, percent.into()));
            let top = rng.u16(1..=shape.digit_count() as u16);
            let noise = |_| if rng.u8(..100) < percent { rng.u16(1..=top) } else { 0 };
            check(&Puzzle::new(
                Grid::from_digits(shape, shape.cells().map(noise).collect()).unwrap(),
            ));
        }
    }
}

#[test]
fn classic_grids_agree_with_brute_force() {
    for text in [EXAMPLE, SOLUTION, &read("puzzles/17-clue.pl"), &read("puzzles/hard.pl")] {
        check(&puzzle(text));
    }
    check(&random_puzzle(Shape::CLASSIC, 5, 1));
    check(&random_puzzle(Shape::for_side(8).unwrap(), 40, 1));
}

/// Full grids in which many orders tie. Most of them break the rules.
fn patterned_grids(shape: Shape) -> Vec<Vec<u16>> {
    let (band, stack) = shape.block().unwrap();
    let patterns: [&dyn Fn(usize, usize) -> usize; 6] = [
        &|_, _| 0,
        &|_, column| column,
        &|row, column| row + column,
        &|row, column| (row + column) % stack,
        &|row, column| row / band + column / stack,
        &|row, column| row % band * stack + row / band + column,
    ];
    let side = shape.side();
    let grid = |pattern: &dyn Fn(usize, usize) -> usize| {
        (0..side * side).map(|cell| (pattern(cell / side, cell % side) % side + 1) as u16).collect()
    };
    patterns.map(grid).into()
}

#[test]
fn full_and_nearly_full_grids_with_many_symmetries_have_one_form() {
    let mut rng = fastrand::Rng::with_seed(2);
    for (rows, columns) in [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3)] {
        let shape = Shape::with_blocks(rows, columns).unwrap();
        for mut digits in patterned_grids(shape) {
            for seed in 0..6 {
                let puzzle = Puzzle::new(Grid::from_digits(shape, digits.clone()).unwrap());
                if shape.side() <= 6 {
                    check(&puzzle);
                }
                let shuffled = puzzle.permuted(seed).unwrap();
                assert_eq!(shuffled.canonical().unwrap(), puzzle.canonical().unwrap());
                digits[rng.usize(..shape.cell_count())] =
                    if rng.bool() { 0 } else { rng.u16(1..=4) };
            }
        }
    }
}

#[test]
fn there_are_two_classes_of_full_4x4_grids() {
    let class =
        |grid: &Grid| Form::Line.write(Puzzle::new(grid.clone()).canonical().unwrap().givens());
    assert_eq!(HashSet::<String>::from_iter(ALL_4X4_GRIDS.iter().map(class)).len(), 2);
}

#[test]
fn shuffles_differ_and_fall_back_into_their_classes() {
    let folder = Folder::new();
    let originals = run("show puzzles/sample.txt --distinct").text();
    let shuffles = feed("show --shuffle 30 --seed 1 --jobs 3", originals.clone()).text();
    feed("show --shuffle 30 --seed 1 --jobs 1", originals.clone()).prints(&shuffles);
    assert_ne!(feed("show --shuffle 30 --seed 2", originals.clone()).text(), shuffles);
    assert_eq!(HashSet::<&str>::from_iter(shuffles.lines()).len(), 30 * originals.lines().count());

    let firsts = String::from_iter(shuffles.split_inclusive('\n').step_by(30));
    feed("show --distinct --jobs 3", shuffles.clone()).exits(0).prints(&firsts);
    let classes = feed("show --canonical", originals.clone()).text();
    feed("show --canonical --distinct", shuffles.clone()).prints(&classes);

    folder.write("test.txt", &originals[82..]);
    folder.feed("show --exclude test.txt", &shuffles).exits(0).prints(&shuffles[..30 * 82]);
    folder.write("test.txt", format!("{EXAMPLE}\n{}\n", &EXAMPLE[1..]));
    folder.feed("show --exclude test.txt", &shuffles).exits(2).prints("").says("test.txt, line 2");
}

#[test]
fn a_table_keeps_its_columns_and_its_solutions_follow() {
    let zeros = EXAMPLE.replace('.', "0");
    let matrix = serde_json::json!(Vec::from_iter(puzzle(SOLUTION).givens().rows()));
    let cells = |grid: &str| Vec::from_iter(grid.chars().map(String::from)).join(",");
    let csv = format!("id;quiz;solution;note\n007;{zeros};{SOLUTION};\"a;b\"\n");
    let objects = format!("{{\"id\":7,\"puzzle\":\"{zeros}\",\"solution\":{matrix}}}\n");
    for flags in ["--shuffle 3 --seed 1", "--canonical"] {
        let shown =
            [&csv, &objects].map(|input| feed(&format!("show {flags}"), input.clone()).text());
        for shown in &shown {
            assert!(!shown.contains(&zeros) && !shown.contains('.'), "{shown}");
            feed("verify --answer-column solution", shown.clone()).exits(0);
        }
        assert!(
            shown[0].lines().skip(1).all(|row| row.starts_with("007;") && row.ends_with("\"a;b\""))
        );
        assert!(shown[1].lines().all(|row| row.starts_with("{\"id\":7,") && row.ends_with("]]}")));
    }
    feed("show --distinct", format!("{csv}8;{EXAMPLE};;\n")).prints(&csv);
    feed("show --distinct", objects.repeat(2)).prints(&objects);

    let names = Vec::from_iter((0..162).map(|number| format!("c{number}"))).join(",");
    let wide =
        feed("show --canonical", format!("{names}\n{},{}\n", cells(&zeros), cells(SOLUTION)))
            .text();
    let digits = wide.lines().nth(1).unwrap().replace(',', "");
    assert_eq!(puzzle(&digits[..81]), puzzle(EXAMPLE).canonical().unwrap());
    assert!(puzzle(&digits[..81]).check(puzzle(&digits[81..]).givens()).is_ok());
}

#[test]
fn what_has_no_symmetries_is_refused_by_name() {
    run("show puzzles/killer.json --canonical").exits(2).says("not for the cage");
    run("show puzzles/killer.json --shuffle 2").exits(2).says("would break the cage");
    run("show puzzles/jigsaw.json --distinct").exits(2).says("irregular regions");
    run("show puzzles/16x16.txt --canonical").exits(2).says("a 16x16 grid");
    run("show puzzles/16x16.txt --shuffle 1").exits(0).says("using --seed");
}
