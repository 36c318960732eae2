//! `dimacs` and `decode`.

use crate::support::*;

/// The example's solution as a model of the 729 variables.
fn model() -> String {
    let literals = SOLUTION.bytes().enumerate().flat_map(|(cell, digit)| {
        (1..=9)
            .map(move |d| (9 * cell as i32 + d) * if d == i32::from(digit - b'0') { 1 } else { -1 })
    });
    literals.map(|literal| format!("{literal} ")).collect()
}

fn exported() -> Folder {
    let folder = Folder::new();
    folder.write("f.cnf", run("dimacs puzzles/example.pl").text());
    folder
}

#[test]
fn the_formula_has_the_documented_numbering_and_an_exact_header() {
    let cnf = feed("dimacs", read("puzzles/example.pl")).shows("\np cnf 729 12024\n").text();
    let clauses: Vec<&str> = cnf.lines().filter(|line| !line.starts_with(['c', 'p'])).collect();
    assert_eq!(clauses.len(), 12024);
    // r1c3 is 8, and r9c7 is 7.
    assert!(clauses.contains(&"26 0") && clauses.contains(&"709 0"));
    let model = model();
    let trues: std::collections::HashSet<&str> = model.split(' ').collect();
    for clause in clauses {
        assert!(clause.split(' ').any(|literal| trues.contains(literal)), "{clause}");
    }
}

#[test]
fn a_presolved_formula_is_smaller_and_dense() {
    let cnf = run("dimacs --demo hard --presolve on").text();
    let (_, rest) = cnf.split_once("\np cnf ").unwrap();
    let mut numbers = rest.split_whitespace().map(|word| word.parse::<i32>().unwrap().abs());
    let variables = numbers.next().unwrap();
    let _ = numbers.next();
    assert!((1..300).contains(&variables));
    assert!(numbers.collect::<std::collections::BTreeSet<_>>().into_iter().eq(0..=variables));
}

#[test]
fn every_dialect_of_model_is_decoded() {
    let folder = exported();
    let model = model();
    let positive: String =
        model.split_inclusive(' ').filter(|word| !word.starts_with('-')).collect();
    for answer in [
        format!("SAT\n{model}0\n"),
        format!("c a remark\ns SATISFIABLE\nv {}0\n", model.replace("0 ", "0\nv ")),
        format!("{model}0\n"),
        format!("sat\n{positive}"),
    ] {
        folder.feed("decode f.cnf --to line", &answer).exits(0).prints(SOLUTION);
        folder
            .write("model", answer)
            .run("decode f.cnf model")
            .exits(0)
            .shows("[[3, 7, 8, 1, 9, 4, 5, 2, 6],");
    }
}

#[test]
fn other_answers_have_their_own_exit_codes() {
    let folder = exported();
    folder.feed("decode f.cnf", "s UNSATISFIABLE\n").exits(1).prints("unsolvable");
    for gave_up in ["INDET\n", "c UNKNOWN\n", "s UNKNOWN\n", "unknown\n"] {
        folder.feed("decode f.cnf", gave_up).exits(3).prints("unknown");
    }
    folder.feed("decode f.cnf", "").exits(2).says("no status");
}

#[test]
fn a_wrong_model_is_refused() {
    let folder = exported();
    let changed = model().replacen("-1 -2 3 ", "1 -2 -3 ", 1);
    folder.feed("decode f.cnf", &changed).exits(2).prints("").says("r1c1 and r1c4 are both 1");
    folder.feed("decode f.cnf", &model().replacen("-1 ", "1 ", 1)).exits(2).says("r1c1 holds both");
    folder.write("other.cnf", run("dimacs --demo hard").text());
    folder.feed("decode other.cnf", &model()).exits(2).says("its given is");
}

#[test]
fn a_foreign_or_newer_formula_is_refused() {
    let folder = exported();
    folder.write("foreign.cnf", "p cnf 1 1\n1 0\n");
    folder.feed("decode foreign.cnf", "SAT\n1 0\n").exits(2).says("no numbering fits");
    folder.write("newer.cnf", folder.read("f.cnf").replace("format 1", "format 99"));
    folder.feed("decode newer.cnf", &model()).exits(2).says("newer sudoku-sat");
}

#[test]
fn several_puzzles_need_a_folder() {
    let folder = Folder::new();
    folder.write("two.txt", format!("{EXAMPLE}\n{TWO_SOLUTIONS}\n"));
    folder.run("dimacs two.txt").exits(2).prints("").says("--out-dir");
    folder.run("dimacs two.txt --out-dir cnf").exits(0);
    assert!(folder.read("cnf/two-000001.cnf").contains("p cnf 729 12024"));
    assert!(folder.read("cnf/two-000002.cnf").contains("p cnf 64 454"));
}

#[test]
fn the_givens_and_the_rules_together_are_the_whole_formula() {
    let clauses = |cnf: &str| {
        Vec::from_iter(cnf.lines().filter(|line| !line.starts_with(['c', 'p'])).map(String::from))
    };
    for words in [
        "--demo easy",
        "--demo easy --numbering rcd --encoding sequential",
        "--demo 17 --encoding log",
        "tests/samples/pencilmarks-hodoku.txt --annotate",
        "puzzles/killer.json --implied",
    ] {
        let [givens, rules, whole] = ["--only givens", "--only rules", ""]
            .map(|only| run(&format!("dimacs {words} {only}")).exits(0).text());
        assert_eq!([clauses(&givens), clauses(&rules)].concat(), clauses(&whole), "{words}");
    }
}

#[test]
fn each_part_is_a_file_of_its_own() {
    let rules = run("dimacs --demo easy --only rules").shows("\np cnf 729 11988\n").text();
    assert_eq!(rules, run("dimacs --demo hard --only rules").text());
    feed("audit", rules.clone()).exits(0);
    let givens = run("dimacs --demo easy --only givens").shows("\np cnf 729 36\n").text();
    let in_rcd = run("dimacs --demo easy --only givens --numbering rcd").text();
    feed("solve --to line", in_rcd).exits(0).prints(SOLUTION);
    feed("audit", rules + &givens).exits(0).shows("36 givens");
    run("dimacs --demo easy --only rules --presolve on").exits(2).prints("").says("presolve off");
}
