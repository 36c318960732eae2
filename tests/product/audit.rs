//! `audit`, on formulas that are right, and on every encoding with a clause deleted, added or flipped.

#[cfg(unix)]
mod encoders;
mod marking;
mod students;

use crate::support::*;
use std::collections::HashSet;
use sudoku_sat::audit::{Audit, Report, Verdict};
use sudoku_sat::dimacs::{CnfFile, Export};
use sudoku_sat::{Alphabet, Cancel, Encoding, Grid, Puzzle, Reduction};
use varisat::ExtendFormula;

fn empty_9x9() -> String {
    ".".repeat(81)
}

/// An export's comments, and its clauses.
fn export(text: &str, encoding: &Encoding) -> (String, Vec<Vec<i32>>) {
    let export = Export::new().encoding(encoding.clone());
    let mut cnf = Vec::new();
    let mut clauses = Vec::new();
    export.write(&puzzle(text), &mut cnf).unwrap();
    export.clauses(&puzzle(text), |clause| clauses.push(clause.to_vec())).unwrap();
    (
        String::from_utf8(cnf)
            .unwrap()
            .split_inclusive('\n')
            .filter(|line| line.starts_with(['c', 'p']))
            .collect(),
        clauses,
    )
}

fn as_text(head: &str, clauses: &[Vec<i32>]) -> String {
    let line =
        |clause: &Vec<i32>| clause.iter().map(|lit| format!("{lit} ")).collect::<String>() + "0\n";
    head.to_owned() + &clauses.iter().map(line).collect::<String>()
}

fn audit(head: &str, clauses: &[Vec<i32>]) -> Report {
    let file = CnfFile::read(as_text(head, clauses).as_bytes()).unwrap();
    Audit::new().puzzle(puzzle(EMPTY_4X4)).run(&file).unwrap()
}

/// The values of the cell variables that stand for a grid.
fn literals_of(grid: &Grid, encoding: &Encoding) -> Vec<i32> {
    let of_digit = |&digit: &u16| match encoding.name() {
        "log" => vec![(digit - 1) & 1 != 0, (digit - 1) & 2 != 0],
        "order" => (2..=4).map(|least| digit >= least).collect(),
        _ => (1..=4).map(|other| other == digit).collect(),
    };
    grid.digits()
        .iter()
        .flat_map(of_digit)
        .zip(1..)
        .map(|(is_true, variable)| if is_true { variable } else { -variable })
        .collect()
}

/// By brute force: whether the formula allows anything else, and the grids that it forbids.
fn truth(clauses: &[Vec<i32>], encoding: &Encoding) -> (bool, HashSet<Grid>) {
    let convert = |lits: &[i32], sign: isize| {
        Vec::from_iter(lits.iter().map(|&lit| varisat::Lit::from_dimacs(sign * lit as isize)))
    };
    let load = || {
        let mut solver = varisat::Solver::new();
        for clause in clauses {
            solver.add_clause(&convert(clause, 1));
        }
        solver
    };
    let mut solver = load();
    let mut others = load();
    let mut forbidden = HashSet::new();
    for grid in ALL_4X4_GRIDS.iter() {
        let literals = literals_of(grid, encoding);
        solver.assume(&convert(&literals, 1));
        if !solver.solve().unwrap() {
            forbidden.insert(grid.clone());
        }
        others.add_clause(&convert(&literals, -1));
    }
    (others.solve().unwrap(), forbidden)
}

#[test]
fn a_damaged_encoding_is_judged_as_brute_force_judges_it() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut verdicts = Vec::new();
    for encoding in Encoding::built_in() {
        let (head, sound) = export(EMPTY_4X4, encoding);
        assert_eq!(audit(&head, &sound).verdict(), Verdict::Right);
        for trial in 0..9 {
            let mut clauses = sound.clone();
            let index = rng.usize(..sound.len());
            let mut any_literal = || sound[rng.usize(..sound.len())][0];
            match trial % 3 {
                0 => clauses.insert(index, vec![any_literal(), any_literal()]),
                1 => clauses[index][0] *= -1,
                _ => clauses.retain(|_| rng.usize(..100) >= trial * trial),
            }
            let report = audit(&head, &clauses);
            let (is_weak, forbidden) = truth(&clauses, encoding);
            let case = format!("{} {trial}\n{report}", encoding.name());
            // In the order code, variables out of order can still spell a digit that the audit reads.
            if encoding.name() != "order" || !is_weak {
                assert_eq!(report.weakness.is_some(), is_weak, "{case}");
            }
            assert_eq!(report.overreach.is_some(), !forbidden.is_empty(), "{case}");
            if let Some(overreach) = &report.overreach {
                assert!(forbidden.contains(&overreach.solution), "{case}");
                let line = (head.lines().count() + index + 1) as u64;
                assert!(overreach.line == line || overreach.other_lines.contains(&line), "{case}");
            }
            verdicts.push(report.verdict());
        }
    }
    for verdict in [Verdict::Right, Verdict::TooWeak, Verdict::TooStrong] {
        assert!(verdicts.contains(&verdict));
    }
}

#[test]
fn each_encoding_of_9x9_is_proved_right_and_named() {
    for encoding in Encoding::built_in() {
        let (head, clauses) = export(&empty_9x9(), encoding);
        let report =
            Audit::new().run(&CnfFile::read(as_text(&head, &clauses).as_bytes()).unwrap()).unwrap();
        assert_eq!(report.equals.as_deref(), Some(encoding.name()));
        assert_eq!(report.verdict(), Verdict::Right, "{}", encoding.name());
    }
}

#[test]
fn a_courses_rules_are_right_despite_their_header() {
    let cnf = run(&format!("dimacs {} --numbering rcd", empty_9x9())).text();
    let clauses: String =
        cnf.split_inclusive('\n').filter(|line| !line.starts_with(['c', 'p'])).collect();
    let rules = format!("p cnf 999 12016\r\n{}", clauses.replace('\n', "\r\n"));
    let right = feed("audit --numbering rcd", rules.clone())
        .exits(0)
        .says("claims 12,016 clauses, but there are 11,988");
    right.shows("row: at least one and at most one").shows("the same clauses as extended");
    feed("audit --numbering rcd", rules.clone() + "-111 -551 0\n")
        .exits(1)
        .shows("line 11990: r1c1 = 1 and r5c5 = 1 exclude each other");
    feed("audit", rules).exits(0).shows("numbering: rcd, which fits the clauses");
}

#[test]
fn a_formula_is_too_weak_in_a_numbering_that_is_not_its_own() {
    let cnf = run(&format!("dimacs {EMPTY_4X4} --numbering rcd")).text();
    let clauses: String = cnf.split_inclusive('\n').filter(|line| !line.starts_with('c')).collect();
    feed("audit --numbering dense --size 4", clauses).exits(1).shows("too weak");
}

#[test]
fn digits_are_written_in_the_alphabet_of_the_puzzle() {
    let (head, clauses) = export(EMPTY_4X4, Encoding::named("extended").unwrap());
    let report = |text: &str, clauses: &[Vec<i32>]| {
        let lettered = puzzle(text).written_in(Alphabet::Letters);
        let file = CnfFile::read(as_text(&head, clauses).as_bytes()).unwrap();
        Audit::new().puzzle(lettered).run(&file).unwrap().to_string()
    };
    let without = |is_dropped: fn(&[i32]) -> bool| {
        Vec::from_iter(clauses.iter().filter(|clause| !is_dropped(clause)).cloned())
    };
    let only_cells =
        without(|clause| clause.iter().any(|lit| (lit.abs() - 1) / 4 != (clause[0].abs() - 1) / 4));
    for (found, expected) in [
        (
            report(EMPTY_4X4, &[&clauses[..], &[vec![-1, -6]]].concat()),
            "r1c1 = A and r1c2 = B exclude",
        ),
        (report(EMPTY_4X4, &only_cells), "row 1 has two As"),
        (report("2...............", &clauses), "but its given is B"),
    ] {
        assert!(found.contains(expected), "{found}");
        let mut rows = found.lines().filter(|line| line.starts_with('|')).peekable();
        assert!(
            rows.peek().is_some() && !rows.any(|row| row.contains(char::is_numeric)),
            "{found}"
        );
    }
}

#[test]
fn what_follows_only_by_counting_is_proved_and_what_does_not_is_shown() {
    let (_, minimal) = export(&empty_9x9(), Encoding::named("minimal").unwrap());
    let cell = |lit: &i32| (lit.abs() - 1) / 9;
    let without_blocks = |is_dropped: fn(i32) -> bool| {
        let is_kept = |clause: &&Vec<i32>| {
            let a = cell(&clause[0]);
            let b = cell(&clause[1]);
            a / 9 == b / 9 || a % 9 == b % 9 || !is_dropped(a / 27 * 3 + a % 9 / 3)
        };
        feed(
            "audit --to json",
            as_text("", &Vec::from_iter(minimal.iter().filter(is_kept).cloned())),
        )
    };
    without_blocks(|block| block == 4).exits(0).shows(r#""models_are_solutions":"proved""#);
    without_blocks(|block| [0, 1, 3, 4].contains(&block)).exits(1).shows("block 1 has two");
}

#[test]
fn a_puzzle_brings_its_givens_and_rules() {
    let folder = Folder::new();
    folder
        .write("killer.json", read("puzzles/killer.json"))
        .write("easy.pl", read("puzzles/example.pl"));
    folder.write("killer.cnf", run("dimacs puzzles/killer.json").text());
    folder
        .run("audit killer.cnf --puzzle killer.json")
        .exits(0)
        .shows("every model is a solution: proved");
    folder.run(&format!("audit killer.cnf --puzzle {EMPTY_4X4}")).exits(1).shows("too strong");
    folder.write("plain.cnf", run(&format!("dimacs {EMPTY_4X4}")).text());
    folder.run("audit plain.cnf --puzzle killer.json").exits(1).shows("the cage at");
    folder.write("empty.cnf", run(&format!("dimacs {}", empty_9x9())).text());
    folder.run("audit empty.cnf --puzzle easy.pl").exits(1).shows("but its given is");
}

#[test]
fn bad_dimacs_is_refused_with_its_line() {
    feed("audit", "p cnf 3 1\n1 x 0\n").exits(2).says("stdin: line 2: found 'x'");
    run("audit tests/wrong/audit-no-zeros.cnf --numbering rcd --size 4")
        .exits(2)
        .says("end each clause with 0");
    feed("audit", "1 99999999999 0\n").exits(2).says("line 1");
    feed("audit --numbering dense --size 4", "p cnf 1 1\n2000000000 0\n")
        .exits(1)
        .says("2000000000 is used");
    feed("audit --timeout 0.000001", run("dimacs --demo hard").text())
        .exits(3)
        .shows("not decided in time");
}

fn read_back(export: &Export, puzzle: &Puzzle) -> CnfFile {
    let mut cnf = Vec::new();
    export.write(puzzle, &mut cnf).unwrap();
    CnfFile::read(&cnf[..]).unwrap()
}

/// Rules that lower to each kind of constraint, and leave a 4x4 many solutions.
const RULES: [&str; 8] = [
    r#"{"rule":"odd","cell":"r1c1"}"#,
    r#"{"rule":"rising-diagonal"}"#,
    r#"{"rule":"difference","cells":["r1c2","r1c3"],"value":1}"#,
    r#"{"rule":"sum","cells":["r1c1","r2c3","r3c2"],"sum":7}"#,
    r#"{"rule":"renban","cells":["r2c1","r2c2","r3c3"]}"#,
    r#"{"rule":"regex","cells":["r1c1","r2c3","r3c4"],"pattern":".*[12]3.*"}"#,
    r#"{"rule":"between","cells":["r1c1","r2c3","r3c4"]}"#,
    r#"{"rule":"or","rules":[{"rule":"even","cell":"r1c1"},{"rule":"sum","cells":["r4c4","r3c2","r2c1"],"sum":5}]}"#,
];

fn variant(givens: &str, rules: &str) -> Puzzle {
    puzzle(&format!(r#"{{"puzzle":"{givens}","rules":[{rules}]}}"#))
}

#[test]
fn our_exports_are_right_whatever_the_flags() {
    let classic = ["1.....2.........", NO_SOLUTION, "11.............."].map(puzzle);
    let variants =
        [variant("1...............", &RULES[2..].join(",")), puzzle(&read("puzzles/killer.json"))];
    for puzzle in classic.iter().chain(&variants) {
        for encoding in Encoding::built_in() {
            for (reduction, numbering) in [
                (Reduction::Off, "dense"),
                (Reduction::Givens, "dense"),
                (Reduction::On, "dense"),
                (Reduction::On, "rcd"),
            ] {
                let export = Export::new()
                    .encoding(encoding.clone())
                    .reduction(reduction)
                    .implied(reduction == Reduction::Givens)
                    .numbering(numbering.parse().unwrap());
                let report = Audit::new().run(&read_back(&export, puzzle)).unwrap();
                let case = format!("{} {reduction:?} {numbering}\n{report}", encoding.name());
                assert_eq!(report.verdict(), Verdict::Right, "{case}");
            }
        }
    }
}

#[test]
fn a_damaged_variant_is_judged_as_brute_force_judges_it() {
    let mut rng = fastrand::Rng::with_seed(2);
    let textbook = Encoding::named("extended").unwrap();
    let houses = export(EMPTY_4X4, textbook).1.len();
    let mut verdicts = Vec::new();
    for rule in RULES {
        let puzzle = variant(&".".repeat(16), rule);
        let mut sound = Vec::new();
        Export::new().clauses(&puzzle, |clause| sound.push(clause.to_vec())).unwrap();
        // With the auxiliary variables in another order, it is no longer our own formula.
        for lit in sound.iter_mut().flatten().filter(|lit| lit.abs() > 64) {
            *lit = lit.signum() * (5000 - lit.abs());
        }
        for trial in 0..10 {
            let mut clauses = sound.clone();
            let index = rng.usize(houses..sound.len());
            match trial % 3 {
                _ if trial == 0 => {}
                0 => clauses.truncate(index),
                1 => clauses[index][0] *= -1,
                _ => clauses[index].truncate(1),
            }
            let file = CnfFile::read(as_text("", &clauses).as_bytes()).unwrap();
            let audit = Audit::new().numbering("dense".parse().unwrap()).puzzle(puzzle.clone());
            let report = audit.run(&file).unwrap();
            let (_, forbidden) = truth(&clauses, textbook);
            let is_some = |is_solution: bool| {
                let mut grids =
                    ALL_4X4_GRIDS.iter().filter(|grid| puzzle.check(grid).is_ok() == is_solution);
                grids.any(|grid| forbidden.contains(grid) == is_solution)
            };
            let expected = match (is_some(false), is_some(true)) {
                (false, false) => Verdict::Right,
                (true, false) => Verdict::TooWeak,
                (false, true) => Verdict::TooStrong,
                (true, true) => Verdict::TooWeakAndTooStrong,
            };
            assert_eq!(report.verdict(), expected, "{rule} {trial}\n{report}");
            verdicts.push(expected);
        }
    }
    for verdict in [Verdict::Right, Verdict::TooWeak, Verdict::TooStrong] {
        assert!(verdicts.contains(&verdict));
    }
}

#[test]
fn one_clause_in_thousands_is_found() {
    for flags in ["--puzzle tests/wrong/audit-anti-king.json", "--rules anti-king"] {
        run(&format!("audit tests/wrong/audit-anti-king-weak.cnf {flags}"))
            .exits(1)
            .shows("too weak\n")
            .shows("every solution is a model: proved");
    }
    run("audit tests/wrong/audit-extra-clause.cnf")
        .exits(1)
        .shows("too strong\n")
        .shows("line 11991");
}

#[test]
fn a_formula_with_no_model_is_too_strong_unless_its_puzzle_has_no_solution() {
    let blamed = run("audit tests/wrong/audit-no-rules.cnf --numbering dense --to json").exits(1);
    let object = &blamed.objects()[0];
    assert_eq!(object["verdict"], "too strong");
    assert_eq!(object["fault"], "it has no model: see lines 2, 3 and 4");

    let (head, clauses) = export(NO_SOLUTION, Encoding::named("extended").unwrap());
    feed("audit", as_text(&head, &clauses)).exits(0);
    feed(&format!("audit --puzzle {NO_SOLUTION}"), as_text("", &clauses)).exits(0);
    feed("audit", as_text("", &clauses)).exits(1).shows("too strong\n").shows("It has no model");

    // A unit is one more given, unless it spoils the puzzle in the comments.
    let cnf = run("dimacs 1...............").text();
    feed("audit", cnf.clone() + "6 0\n").exits(0).shows("with 2 givens");
    feed("audit", cnf + "5 0\n").exits(1).shows("too strong\n").shows("r1c2 = 1 must hold");
}

#[test]
fn what_presolve_has_settled_counts_against_a_looser_puzzle() {
    let file = read_back(&Export::new().presolve(true), &puzzle("1.....2..3.....4"));
    let report = Audit::new().puzzle(puzzle("1...............")).run(&file).unwrap();
    assert_eq!(report.verdict(), Verdict::TooStrong);
}

#[test]
fn only_a_proof_is_right() {
    let file = read_back(&Export::new(), &puzzle(EMPTY_4X4));
    let mut report = Audit::new().run(&file).unwrap();
    report.keeps_solutions = sudoku_sat::audit::Certainty::Sampled(100);
    assert_eq!(report.verdict(), Verdict::Unknown);

    let cancel = Cancel::new();
    cancel.cancel();
    assert_eq!(Audit::new().cancelled_by(&cancel).run(&file).unwrap().verdict(), Verdict::Unknown);
}
