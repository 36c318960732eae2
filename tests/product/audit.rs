//! `audit`, on formulas that are right, and on every encoding with a clause deleted, added or flipped.

use crate::support::*;
use std::collections::HashSet;
use sudoku_sat::audit::{Audit, Certainty, Report, Verdict};
use sudoku_sat::dimacs::{CnfFile, Export};
use sudoku_sat::{Encoding, Grid};
use varisat::ExtendFormula;

fn empty_9x9() -> String {
    ".".repeat(81)
}

/// An export's comments, and its clauses.
fn export(text: &str, encoding: &Encoding) -> (String, Vec<Vec<i32>>) {
    let (export, mut cnf, mut clauses) =
        (Export::new().encoding(encoding.clone()), Vec::new(), Vec::new());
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
    let (mut solver, mut others, mut forbidden) = (load(), load(), HashSet::new());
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
            let (mut clauses, index) = (sound.clone(), rng.usize(..sound.len()));
            let mut any_literal = || sound[rng.usize(..sound.len())][0];
            match trial % 3 {
                0 => clauses.insert(index, vec![any_literal(), any_literal()]),
                1 => clauses[index][0] *= -1,
                _ => clauses.retain(|_| rng.usize(..100) >= trial * trial),
            }
            let (report, (is_weak, forbidden)) =
                (audit(&head, &clauses), truth(&clauses, encoding));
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
        assert_eq!(report.allows_only_solutions, Certainty::Proved, "{}", encoding.name());
        match encoding.name() {
            // The clauses of a digit all hang together, and it can be placed in 46,656 ways.
            "triads" => assert!(matches!(report.keeps_solutions, Certainty::Sampled(100..))),
            name => assert_eq!(report.keeps_solutions, Certainty::Proved, "{name}"),
        }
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
    feed("audit", rules).exits(1).shows("too weak");
}

#[test]
fn what_follows_only_by_counting_is_proved_and_what_does_not_is_shown() {
    let (_, minimal) = export(&empty_9x9(), Encoding::named("minimal").unwrap());
    let cell = |lit: &i32| (lit.abs() - 1) / 9;
    let without_blocks = |is_dropped: fn(i32) -> bool| {
        let is_kept = |clause: &&Vec<i32>| {
            let (a, b) = (cell(&clause[0]), cell(&clause[1]));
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
    feed("audit", "1 99999999999 0\n").exits(2).says("line 1");
    feed("audit --size 4", "p cnf 1 1\n2000000000 0\n").exits(1).says("2000000000 is used");
    feed("audit --timeout 0.000001", run("dimacs --demo hard").text())
        .exits(3)
        .shows("not decided in time");
}
