//! Generating to order. Uniqueness is judged by a SAT solver on the plain formula, which the
//! generator does not use.

use crate::support::*;
use std::collections::{BTreeSet, HashSet};
use sudoku_sat::{Backend, Cell, Count, Grade, Puzzle, Rule, Solver, Technique};

/// The puzzles of an order, each checked to have one solution.
#[track_caller]
fn made(order: &str) -> Vec<Puzzle> {
    let made = puzzles(&run(&format!("generate --seed 1 --to json {order}")).text());
    for puzzle in &made {
        let count = Solver::new().backend(Backend::Batsat).count(puzzle, 2).unwrap();
        assert_eq!(count, Count::Exactly(1), "{order}: {}", puzzle.to_json());
    }
    assert!(!made.is_empty());
    made
}

fn given_cells(puzzle: &Puzzle) -> BTreeSet<Cell> {
    puzzle.givens().filled().map(|(cell, _)| cell).collect()
}

fn techniques(puzzle: &Puzzle) -> Vec<Technique> {
    sudoku_sat::explain(puzzle).unwrap().map(|step| step.unwrap().technique).collect()
}

fn grade(puzzle: &Puzzle) -> Grade {
    techniques(puzzle).into_iter().map(Technique::grade).max().unwrap()
}

fn is_connected(cells: &[Cell]) -> bool {
    let mut reached = vec![cells[0]];
    let touches = |a: &Cell, b: &Cell| a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1;
    while let Some(&next) =
        cells.iter().find(|a| !reached.contains(a) && reached.iter().any(|b| touches(a, b)))
    {
        reached.push(next);
    }
    reached.len() == cells.len()
}

#[test]
fn the_number_of_givens_is_as_asked() {
    let orders = [
        ("--clues 36", 36..=36),
        ("--clues 22", 22..=22),
        ("--clues 20", 20..=20),
        ("--clues 81", 81..=81),
        ("--clues 24-28 --symmetry dihedral", 24..=28),
        ("--clues 31 --symmetry rotational", 31..=31),
        ("--clues 4 --size 4", 4..=4),
        ("--clues 12 --size 6 --symmetry diagonal", 12..=12),
        ("--clues 19 --rules diagonal", 19..=19),
        ("--clues 150 --size 16", 150..=150),
    ];
    for (order, counts) in orders {
        for puzzle in made(&format!("-n 2 {order}")) {
            assert!(counts.contains(&given_cells(&puzzle).len()), "{order}");
        }
    }
    let counts = made("-n 30 --clues 30-32").iter().map(|it| given_cells(it).len()).collect();
    assert_eq!(BTreeSet::from([30, 31, 32]), counts);
}

#[test]
fn diagonal_and_dihedral_symmetries_hold() {
    let transposed: fn(&Cell) -> Cell = |cell| Cell::new(cell.column, cell.row);
    let turned: fn(&Cell) -> Cell = |cell| Cell::new(cell.column, 8 - cell.row);
    for (symmetry, moves) in [("diagonal", &[transposed][..]), ("dihedral", &[transposed, turned])]
    {
        for more in ["", "--clues 28"] {
            for cells in made(&format!("-n 3 --symmetry {symmetry} {more}")).iter().map(given_cells)
            {
                assert!(moves.iter().all(|image| cells == cells.iter().map(image).collect()));
            }
        }
    }
}

#[test]
fn a_pattern_is_kept_whatever_its_digits_are() {
    let heart = given_cells(&puzzle(&read("puzzles/pattern.txt")));
    for puzzle in made("-n 2 --pattern puzzles/pattern.txt --symmetry mirror") {
        assert_eq!(given_cells(&puzzle), heart);
    }
    let typed = made(&format!("--pattern {EXAMPLE} --difficulty medium")).remove(0);
    assert_eq!(
        (given_cells(&typed), grade(&typed)),
        (given_cells(&puzzle(EXAMPLE)), Grade::Medium)
    );
    assert_eq!(made("--pattern 1.....2..3.....4")[0].shape().side(), 4);
}

#[test]
fn ratings_and_grades_are_as_their_commands_give_them() {
    let orders = [("4.0-4.5", 40..=45), ("1.2", 12..=12), ("7.1 --clues 30", 71..=71)];
    for (order, tenths) in orders {
        for puzzle in made(&format!("-n 2 --rating {order}")) {
            assert!(tenths.contains(&sudoku_sat::rate(&puzzle).unwrap().score.tenths()), "{order}");
        }
    }
    for puzzle in made("-n 2 --clues 34 --difficulty hard") {
        assert_eq!((given_cells(&puzzle).len(), grade(&puzzle)), (34, Grade::Hard));
    }
}

#[test]
fn a_rare_rating_is_met_with_no_time_limit() {
    // This seed takes more than the 60 attempts that every order gets.
    let made = puzzle(&run("generate --rating 3.8 --seed 5").exits(0).text());
    assert_eq!(sudoku_sat::rate(&made).unwrap().score.to_string(), "3.8");
}

#[test]
fn an_impossible_order_is_refused() {
    let two_empty_rows = format!("--pattern {}{}", ".".repeat(18), &SOLUTION[18..]);
    let orders = [
        ("--clues 16", "at least 17"),
        ("--clues 82", "only 81 cells"),
        ("--clues 28-24", "rising range"),
        ("--clues 3 --size 4", "at least 4"),
        ("--clues 7 --rules diagonal", "at least 8"),
        ("--clues 26 --symmetry dihedral", "try 25 or 28"),
        ("--clues 13 --size 6 --symmetry rotational", "try 12 or 14"),
        ("--clues 80 --difficulty hard", "never that hard"),
        ("--pattern puzzles/pattern.txt --clues 30", "the pattern has 24"),
        ("--pattern puzzles/pattern.txt --symmetry rotational", "lacks rotational symmetry"),
        ("--pattern puzzles/pattern.txt --size 6", "the pattern is 9x9"),
        ("--pattern puzzles/easy.txt", "several puzzles"),
        (&two_empty_rows, "rows 1 and 2"),
        ("--rating 13", "no puzzle has such a rating"),
        ("--rating 3.1", "no puzzle has such a rating"),
        ("--rating nan", "expected a rating"),
        ("--rating 7 --difficulty easy", "2.3 at most"),
        ("--rating 4 --kind killer", "classic 9x9"),
        ("--kind killer --size 25", "up to 16x16"),
        ("--kind jigsaw --rules windoku", "square blocks"),
    ];
    for (order, cause) in orders {
        run(&format!("generate {order}")).exits(2).prints("").says(cause);
    }
}

#[test]
fn a_hard_order_gives_up_at_the_time_limit() {
    // The limit has passed before any work is done, so the speed of the machine does not matter.
    let order = "generate --seed 1 -n 2 --clues 17 --symmetry dihedral --timeout 1e-12";
    run(order).exits(3).prints("unknown\nunknown").says("puzzle 2: gave up");
}

#[test]
fn no_run_repeats_a_puzzle_and_threads_change_nothing() {
    // There are only 288 full 4x4 grids.
    let grids =
        |count, jobs| run(&format!("generate --seed 1 --size 4 --clues 16 -n {count} -j {jobs}"));
    let some = grids(150, 1).text();
    let all = grids(300, 3).exits(3).says("only 288").out;
    assert!(all.starts_with(&some) && some.lines().count() == 150);
    assert_eq!((all.lines().count(), HashSet::<&str>::from_iter(all.lines()).len()), (288, 288));
    for order in ["--clues 22", "--kind killer --size 6", "--kind jigsaw", "--rating 2-3"] {
        let on = |jobs| run(&format!("generate --seed 4 -n 5 -j {jobs} {order}")).text();
        assert_eq!(on(1), on(4));
    }
}

#[test]
fn a_kind_comes_as_json_and_rules_alone_as_a_line() {
    assert!(run("generate --size 4 --kind thermo").text().starts_with('{'));
    assert_eq!(run("generate --size 4 --rules diagonal").text().trim().len(), 16);
    run("generate --size 4 --kind killer --to line").exits(0).says("leaves out the cage");
}

#[test]
fn a_jigsaw_has_connected_regions() {
    for order in ["", "--size 5", "--size 6 --rules diagonal", "--size 7 --clues 20"] {
        for puzzle in made(&format!("-n 2 --kind jigsaw {order}")) {
            let shape = puzzle.shape();
            let rules = puzzle.rules();
            assert_eq!(shape.block(), None);
            for region in 0..shape.side() {
                let cells =
                    Vec::from_iter(shape.cells().filter(|&it| rules.region_of(it) == Some(region)));
                assert!(cells.len() == shape.house_size() && is_connected(&cells));
            }
        }
    }
}

#[test]
fn cages_are_small_and_connected_and_cover_the_grid() {
    for order in ["", "--size 6 --symmetry dihedral", "--symmetry rotational"] {
        for puzzle in made(&format!("-n 2 --kind killer {order}")) {
            let cages = Vec::from_iter(puzzle.rules().variants().iter().map(Rule::cells));
            assert!(cages.iter().all(|cage| cage.len() <= 5 && is_connected(cage)));
            assert!(4 * cages.iter().filter(|cage| cage.len() == 1).count() <= cages.len());
            let mut cells = cages.concat();
            cells.sort();
            assert!(cells.into_iter().eq(puzzle.shape().cells()));
        }
    }
}

#[test]
fn lines_neither_meet_nor_cross() {
    for puzzle in [made("-n 3 --kind thermo"), made("-n 3 --kind arrow")].concat() {
        // Two steps cross just if they have the same middle.
        let mut cells = HashSet::new();
        let mut middles = HashSet::new();
        assert!(puzzle.rules().variants().len() >= 6);
        for line in puzzle.rules().variants().iter().map(Rule::cells) {
            assert!(line.len() >= 3 && line.iter().all(|&cell| cells.insert(cell)));
            for (a, b) in line.iter().zip(&line[1..]) {
                assert_eq!(a.row.abs_diff(b.row).max(a.column.abs_diff(b.column)), 1);
                assert!(middles.insert((a.row + b.row, a.column + b.column)));
            }
        }
    }
}

#[test]
fn a_variant_has_few_givens_and_needs_no_chain() {
    for (kind, most) in
        [("killer", 0), ("kropki", 3), ("thermo", 14), ("arrow", 14), ("jigsaw", 27)]
    {
        for puzzle in made(&format!("-n 3 --kind {kind}")) {
            assert!(given_cells(&puzzle).len() <= most, "{}", puzzle.to_json());
            assert!(grade(&puzzle) <= Grade::Expert, "{}", puzzle.to_json());
        }
    }
}

#[test]
fn a_kind_combines_with_the_other_flags() {
    for (order, wanted) in [
        ("killer --difficulty easy", Grade::Easy),
        ("killer --size 6 --difficulty hard", Grade::Hard),
        ("thermo --size 6 --difficulty medium", Grade::Medium),
        ("jigsaw --difficulty hard", Grade::Hard),
    ] {
        assert_eq!(grade(&made(&format!("--kind {order}"))[0]), wanted, "{order}");
    }
    for (order, givens) in
        [("killer --clues 5", 5), ("arrow --size 6 --clues 2", 2), ("kropki --size 4 --clues 1", 1)]
    {
        assert_eq!(given_cells(&made(&format!("--kind {order}"))[0]).len(), givens, "{order}");
    }
    let heart = made("--kind thermo --pattern puzzles/pattern.txt --rules anti-king").remove(0);
    assert_eq!(given_cells(&heart), given_cells(&puzzle(&read("puzzles/pattern.txt"))));
    assert!(heart.rules().variants().contains(&Rule::AntiKing));
}
