//! The built-in encodings, and those that users write.

use crate::support::*;
use std::collections::HashSet;
use sudoku_sat::{Backend, Count, Encoding, Outcome, Shape, Solver};

#[test]
fn sizes_are_pinned() {
    let listing = run("encodings").text();
    let size = |line: &str| line.split_whitespace().take(3).collect::<Vec<_>>().join(" ");
    assert_eq!(
        listing.lines().skip(1).map(size).collect::<Vec<_>>(),
        [
            "minimal 729 8829",
            "efficient 729 11745",
            "extended 729 11988",
            "triads 1215 7695",
            "sequential 3321 7776",
            "commander 1701 7128",
            "product 2673 8100",
            "binary 2025 11988",
            "bimander 1377 9072",
            "ladder 3645 11340",
            "totalizer 5913 10692",
            "log 324 7857",
            "order 648 7857",
        ]
    );
}

#[test]
fn each_admits_exactly_the_288_grids() {
    let expected: HashSet<_> = ALL_4X4_GRIDS.iter().cloned().collect();
    assert_eq!(expected.len(), 288);
    for encoding in Encoding::built_in() {
        for (backend, presolve) in [(Backend::Varisat, false), (Backend::Batsat, true)] {
            let solver =
                Solver::new().encoding(encoding.clone()).backend(backend).presolve(presolve);
            let (grids, count) = solver.solutions(&puzzle(EMPTY_4X4), 1000).unwrap();
            assert_eq!(count, Count::Exactly(288), "{}", encoding.name());
            assert_eq!(HashSet::from_iter(grids), expected);
        }
    }
}

#[test]
fn each_works_at_other_sizes_with_and_without_presolve() {
    for (rows, columns) in [(2, 3), (3, 2), (3, 3), (2, 5), (4, 3), (4, 4)] {
        // Without its hidden singles, a code is lost in a large grid that is half empty.
        let percent = if rows * columns > 9 { 65 } else { 50 };
        let puzzle = random_puzzle(Shape::with_blocks(rows, columns).unwrap(), percent, 2);
        for (encoding, presolve) in Encoding::built_in().flat_map(|e| [(e, false), (e, true)]) {
            let outcome =
                Solver::new().encoding(encoding.clone()).presolve(presolve).solve(&puzzle);
            assert!(matches!(outcome, Ok(Outcome::Solved(grid)) if puzzle.check(&grid).is_ok()));
        }
    }
}

#[test]
fn a_file_works_like_the_built_in_one_that_it_copies() {
    let folder = Folder::new();
    folder.write("my.toml", run("encodings triads").text());
    folder.run("solve --demo easy --encoding my.toml --to line").exits(0).prints(SOLUTION);
    folder.run("dimacs --demo easy --encoding my.toml").exits(0).shows("p cnf 1215 7731");
    folder
        .run("compare --demo easy --encodings my.toml --to csv")
        .exits(0)
        .shows("my,varisat,1,1215,7731,1,");
}

#[test]
fn a_mistyped_key_is_named() {
    let folder = Folder::new();
    folder.write("my.toml", run("encodings extended").text().replace("columns =", "colums ="));
    folder
        .run("solve --demo easy --encoding my.toml")
        .exits(2)
        .says("my.toml: line 13")
        .says("colums");
    folder.run("solve --demo easy --encoding extnded").exits(2).says("one of minimal, efficient");
}

#[test]
fn a_weak_encoding_is_exported_but_never_gives_a_wrong_grid() {
    let folder = Folder::new();
    let no_blocks = run("encodings extended").text().replace(
        "blocks = { at_least_one = true, at_most_one = true }",
        "blocks = { at_least_one = false, at_most_one = false }",
    );
    folder.write("weak.toml", no_blocks);
    folder.run("dimacs --demo 17 --encoding weak.toml").exits(0).shows("p cnf 729 9008");
    let run = folder.run("solve --demo 17 --encoding weak.toml");
    run.exits(2).prints("unknown").says(", in block ").says("too weak");
}

#[test]
fn a_file_can_choose_a_method_and_a_group_size_for_each_family() {
    let header = |edits: &[(&str, &str)]| {
        let text = edits
            .iter()
            .fold(run("encodings extended").text(), |text, (old, new)| text.replace(old, new));
        let folder = Folder::new();
        folder.write("my.toml", text).run(&format!("dimacs {} --encoding my.toml", ".".repeat(81)))
    };
    // A sequential counter on 9 has 23 clauses for 36, and 8 variables.
    header(&[("cells = {", "cells = { method = \"sequential\",")]).shows("p cnf 1377 10935\n");
    // In groups of 5 and 4, a commander has 10 + 6 + 9 + 1 clauses, and 2 variables.
    header(&[("rows = {", "rows = { method = \"commander\", group_size = 5,")])
        .shows("p cnf 891 11178\n");
    header(&[("= \"pairwise\"", "= \"commander\"\ngroup_size = 5")]).shows("p cnf 1377 8748\n");
    header(&[("houses =", "group_size = 1\nhouses =")]).exits(2).says("from 2 to 256");
    header(&[("houses =", "digits = \"log\"\nhouses =")]).exits(2).says("no at_least_one");
}

#[test]
fn each_keeps_pencilmarks_under_each_reduction() {
    use sudoku_sat::{DigitSet, Reduction};
    let mut rng = fastrand::Rng::with_seed(5);
    for seed in 0..6 {
        let givens = random_puzzle(Shape::for_side(4).unwrap(), 15, seed);
        let marks = (0..16).map(|_| (1..=4).filter(|_| rng.u8(..12) > 0).collect::<DigitSet>());
        let puzzle = givens.with_pencilmarks(marks.collect()).unwrap();
        let expected = ALL_4X4_GRIDS.iter().filter(|grid| puzzle.check(grid).is_ok()).count();
        for encoding in Encoding::built_in() {
            for reduction in [Reduction::Off, Reduction::Givens, Reduction::On] {
                let solver = Solver::new().encoding(encoding.clone()).reduction(reduction);
                assert_eq!(solver.count(&puzzle, 999).unwrap(), Count::Exactly(expected as u64));
            }
        }
    }
}

fn with_sums(style: &str) -> String {
    format!("sums = \"{style}\"\n{}", Encoding::built_in_text("extended").unwrap())
}

#[test]
fn each_style_of_sums_has_its_own_formula_and_the_same_solution() {
    let solution = run("solve puzzles/killer.json --to line").text();
    let folder = Folder::new();
    folder.write("killer.json", read("puzzles/killer.json"));
    let mut headers = HashSet::new();
    for style in ["sets", "automaton", "totalizer", "adder"] {
        folder.write("my.toml", with_sums(style));
        let solved = folder.run("solve killer.json --encoding my.toml --to line");
        assert_eq!(solved.exits(0).text(), solution, "{style}");
        let cnf = folder.run("dimacs killer.json --encoding my.toml").text();
        headers.insert(cnf.lines().find(|line| line.starts_with('p')).unwrap().to_owned());
        folder.feed("audit", &cnf).exits(0);
    }
    assert_eq!(headers.len(), 4);
    folder.write("my.toml", with_sums("bdd"));
    folder.run("dimacs killer.json --encoding my.toml").exits(2).says("line 1").says("`adder`");
}

fn leaving_out(base: &str, houses: &[&str]) -> String {
    format!("{}leave_out = {houses:?}\n", Encoding::built_in_text(base).unwrap())
}

#[test]
fn a_house_that_is_left_out_has_no_clauses() {
    let folder = Folder::new();
    folder.write("my.toml", leaving_out("extended", &["row 2", "Block 5", "column9"]));
    // A house has 37 clauses for each digit.
    let cnf = folder.run("dimacs --demo easy --encoding my.toml --annotate").exits(0);
    let cnf = cnf.shows(&format!("p cnf 729 {}\n", 12024 - 3 * 9 * 37)).text();
    assert!(["row 2 ", "block 5 ", "column 9 "].iter().all(|house| !cnf.contains(house)));
    let presolved = folder.run("dimacs --demo hard --encoding my.toml --annotate --presolve on");
    assert!(!presolved.exits(0).shows("row 3 ").text().contains("row 2 "));

    folder.write("my.toml", leaving_out("extended", &["row 0"]));
    folder.run("dimacs --demo easy --encoding my.toml").exits(2).says("\"row 0\" is no house");
    folder.write("my.toml", leaving_out("extended", &["block 5"]));
    for command in ["dimacs", "count"] {
        let refused = folder.run(&format!("{command} {EMPTY_4X4} --encoding my.toml"));
        refused.exits(2).says("leaves out block 5, which this grid does not have");
    }
}

/// A block follows from the rows of its band and the other blocks there. Two rows of one band do not.
#[test]
fn only_redundant_houses_can_be_left_out() {
    for base in ["minimal", "extended", "triads", "log", "order"] {
        let count = |houses: &[&str]| {
            let encoding = Encoding::from_toml("my", &leaving_out(base, houses)).unwrap();
            Solver::new().encoding(encoding).presolve(false).count(&puzzle(EMPTY_4X4), 1000)
        };
        assert_eq!(count(&["block 1", "block 4"]).unwrap(), Count::Exactly(288), "{base}");
        assert_eq!(count(&["row 1", "column 3"]).unwrap(), Count::Exactly(288), "{base}");
        let too_weak = count(&["row 1", "row 2"]).unwrap_err().to_string();
        assert!(too_weak.contains("in row") && too_weak.contains("too weak"), "{too_weak}");
    }
}

#[test]
fn a_stored_file_keeps_its_sums_and_its_houses() {
    let words = "puzzles/killer.json --encoding tests/stored/encodings/sums-and-houses.toml";
    let cnf = run(&format!("dimacs {words} --annotate")).shows("carries").shows("row 2 ").text();
    assert!(!cnf.contains("row 1 ") && !cnf.contains("column 3 "));
    run(&format!("solve {words} --to line")).exits(0).prints("2341413214233214");
}
