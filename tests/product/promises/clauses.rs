//! The clauses that each encoding gives a classic puzzle, in whatever order they come and however
//! their auxiliary variables are numbered.

use crate::support::*;
use std::collections::BTreeSet;

/// Each round lets an auxiliary variable see one clause further towards the cell variables.
const ROUNDS: usize = 4;

/// The finaliser of SplitMix64. The standard library's hashes may change between versions.
fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xbf58476d1ce4e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d049bb133111eb);
    word ^ word >> 31
}

fn clauses(cnf: &str) -> BTreeSet<BTreeSet<i64>> {
    let literals = |line: &str| {
        line.strip_suffix(" 0").unwrap().split(' ').map(|word| word.parse().unwrap()).collect()
    };
    cnf.lines().filter(|line| !line.starts_with(['c', 'p'])).map(literals).collect()
}

/// A hash of the set of clauses. A cell variable is known by its number, and an auxiliary one by
/// the clauses that it is in. Parts are combined by adding, which forgets their order.
fn digest(cnf: &str, cell_variables: usize) -> String {
    let clauses = clauses(cnf);
    let variable = |literal: &i64| literal.unsigned_abs() as usize;
    let highest = clauses.iter().flatten().map(variable).max().unwrap();
    let mut labels: Vec<u64> = (0..=cell_variables as u64).collect();
    labels.resize(highest + 1, 0);

    let signed = |label: u64, literal: &i64| mix(if *literal > 0 { label } else { !label });
    let hash = |clause: &BTreeSet<i64>, labels: &[u64]| {
        let parts = clause.iter().map(|literal| signed(labels[variable(literal)], literal));
        mix(parts.fold(1, u64::wrapping_add))
    };
    for _ in 0..ROUNDS {
        let before = labels.clone();
        for clause in &clauses {
            for literal in clause.iter().filter(|literal| variable(literal) > cell_variables) {
                let label = &mut labels[variable(literal)];
                *label = label.wrapping_add(signed(hash(clause, &before), literal));
            }
        }
    }
    let hashes = clauses.iter().map(|clause| hash(clause, &labels));
    format!("{:016x}", hashes.fold(0, u64::wrapping_add))
}

fn summary(cnf: &str, cell_variables: usize) -> String {
    let header = cnf.lines().find(|line| line.starts_with("p cnf ")).unwrap();
    format!("{header}, digest {}", digest(cnf, cell_variables))
}

#[test]
fn each_encoding_gives_the_same_set_of_clauses() {
    let mut table = String::new();
    for encoding in
        "minimal efficient extended triads sequential commander product binary bimander".split(' ')
    {
        for (presolve, cell_variables) in [("off", 729), ("on", 152)] {
            let flags = format!("--encoding {encoding} --presolve {presolve}");
            let cnf = run(&format!("dimacs --demo hard {flags}")).text();
            table += &format!("{flags}: {}\n", summary(&cnf, cell_variables));
        }
    }
    assert!(table == read("tests/stored/formulas.txt"), "the formulas are now\n{table}");
}

#[test]
fn encoding_files_with_the_later_keys_give_the_same_set_of_clauses() {
    let mut table = String::new();
    for (name, cell_variables) in
        [("ladder", 729), ("totalizer", 729), ("log", 324), ("order", 648), ("methods", 729)]
    {
        let cnf = run(&format!("dimacs --demo hard --encoding tests/stored/encodings/{name}.toml"));
        table += &format!("{name}: {}\n", summary(&cnf.text(), cell_variables));
    }
    assert_eq!(table, read("tests/stored/encodings/formulas.txt"));
}

#[test]
fn the_default_export_is_extended_without_presolve() {
    let named = run("dimacs --demo hard --encoding extended --presolve off").text();
    assert!(clauses(&run("dimacs --demo hard").text()) == clauses(&named));
}

#[test]
fn the_digest_forgets_only_order_and_auxiliary_numbers() {
    let original = digest("-1 3 0\n-2 4 0\n-3 -4 0\n3 2 0\n", 2);
    assert_eq!(digest("2 4 0\n-4 -3 0\n-2 3 0\n-1 4 0\n", 2), original);
    assert_ne!(digest("-2 3 0\n-1 4 0\n-3 -4 0\n3 1 0\n", 2), original);
    assert_ne!(digest("-1 3 0\n-2 4 0\n-3 -4 0\n4 2 0\n", 2), original);
    assert_ne!(digest("-1 3 0\n-2 4 0\n-3 4 0\n3 2 0\n", 2), original);
}
