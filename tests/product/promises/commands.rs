//! The forms of output that no transcript can hold: files, times, and answers that may vary.

use super::{UNIQUE, UNIQUE_SOLUTION};
use crate::support::*;
use serde_json::{Value, json};

#[track_caller]
fn assert_members(object: &Value, names: &str) {
    for name in names.split([' ', ',']) {
        assert!(object.get(name).is_some(), "no {name} in {object}");
    }
}

fn sorted_lines(text: &str) -> Vec<&str> {
    let mut lines: Vec<_> = text.lines().collect();
    lines.sort_unstable();
    lines
}

#[test]
fn several_solutions_are_listed_counted_and_told_apart() {
    let listed = run(&format!("solve {TWO_SOLUTIONS} --all")).text();
    assert_eq!(sorted_lines(&listed), ["2431312412434312", "3421213412434312"]);
    assert_eq!(run(&format!("solve {EMPTY_4X4} --all --limit 3")).text().lines().count(), 3);
    assert_eq!(run(&format!("solve {TWO_SOLUTIONS} --all --to json")).objects().len(), 2);

    let counted = &run(&format!("count {EMPTY_4X4} --limit 5 --to json")).exits(0).objects()[0];
    assert_eq!((&counted["count"], &counted["exact"]), (&json!(5), &json!(false)));

    let judged = &run(&format!("unique {TWO_SOLUTIONS} --to json")).exits(1).objects()[0];
    assert_members(judged, "puzzle solution other_solution reason");
    assert_eq!((&judged["status"], &judged["verdict"]), (&json!("solved"), &json!("multiple")));
    assert_eq!(judged["differing"], json!(["r1c1", "r1c3", "r2c1", "r2c3"]));
}

#[test]
fn an_interactive_solve_reads_a_term() {
    let term = "[[1,x,x,x],[x,x,2,x],[x,3,x,x],[x,x,x,4]].\n";
    feed("solve -i", term).exits(0).shows("Please enter puzzle as matrix:").shows("| 1 2 | 4 3 |");
}

#[test]
fn stats_go_to_standard_error() {
    for (command, answer) in [("solve", UNIQUE_SOLUTION), ("count", "1"), ("unique", "unique")] {
        assert_eq!(run(&format!("{command} {UNIQUE}")).err, "");
        run(&format!("{command} {UNIQUE} --stats")).exits(0).prints(answer).says("route: ");
    }
    run("solve --demo easy --stats")
        .says("route: CNF and varisat (encoding extended, presolve off), 1 puzzle\n")
        .says("\n  formula: 729 variables, 12024 clauses\n")
        .says("\n  time: presolve ");
    feed("solve --stats", format!("{EXAMPLE}\n{EXAMPLE}\n")).says("route: bitboard");
}

#[test]
fn generate_prints_a_line_or_an_object_for_each_puzzle() {
    let lines = run("generate -n 2 --seed 1").text();
    assert_eq!(Vec::from_iter(lines.lines().map(str::len)), [81, 81]);
    feed("unique", lines).exits(0).prints("unique\nunique");
    let object = &run("generate --size 4 --to json").exits(0).objects()[0];
    assert_members(object, "status puzzle solution");
}

#[test]
fn files_keep_their_names() {
    let folder = Folder::new();
    folder.write("two.txt", format!("{UNIQUE}\n{UNIQUE}\n"));
    let names = folder.run("dimacs two.txt --out-dir cnf").text().replace('\\', "/");
    assert_eq!(names, "cnf/two-000001.cnf\ncnf/two-000002.cnf\n");
    folder.run("dimacs two.txt").exits(2);
    folder.run(&format!("unique {UNIQUE} --proof one")).exits(0);
    folder.run("unique two.txt --proof two").exits(0);
    folder.run("man --out-dir man").exits(0);
    folder.run("compare two.txt --encodings extended --plot plot.svg").exits(0);
    for file in [
        "cnf/two-000002.cnf",
        "one/formula.cnf",
        "one/proof.drat",
        "two/000001/formula.cnf",
        "two/000002/proof.drat",
        "man/sudoku-sat.1",
        "man/sudoku-sat-solve.1",
        "plot.svg",
    ] {
        assert!(folder.path().join(file).is_file(), "{file}");
    }
}

#[test]
fn encodings_lists_names_and_sizes_and_prints_a_file() {
    let table = run("encodings").text();
    let rows: Vec<_> =
        table.lines().map(|row| Vec::from_iter(row.split_whitespace().take(3)).join(" ")).collect();
    for row in [
        "name variables clauses",
        "minimal 729 8829",
        "efficient 729 11745",
        "extended 729 11988",
        "triads 1215 7695",
        "sequential 3321 7776",
        "commander 1701 7128",
        "product 2673 8100",
        "binary 2025 11988",
        "bimander 1377 9072",
    ] {
        assert!(rows.iter().any(|found| found == row), "no {row} in\n{table}");
    }
    let folder = Folder::new();
    folder.write("mine.toml", run("encodings triads").text());
    folder.run("dimacs --demo hard --encoding mine.toml").exits(0).shows("p cnf 1215 7722\n");
}

#[test]
fn compare_keeps_its_columns() {
    let columns = "encoding,solver,puzzles,variables,clauses,solved_by_propagation,\
        solved_by_probing,encode_ms,median_ms,p95_ms,worst_ms,timeouts,conflicts,decisions";
    let compare = |form: &str| run(&format!("compare {UNIQUE} --encodings extended --to {form}"));
    let csv = compare("csv").exits(0).shows("\nextended,varisat,1,64,452,1,1,").out;
    assert!(csv.starts_with(columns), "{csv}");
    assert_members(&compare("json").exits(0).objects()[0], columns);
    let table = Vec::from_iter(compare("table").text().split_whitespace()).join(" ");
    let headings = "encoding solver variables clauses propagation probing encode ms median ms \
        p95 ms worst ms timeouts conflicts decisions";
    assert!(table.starts_with(headings), "{table}");
    assert!(table.contains(" extended varisat 64 452 1 (100.0%) 1 (100.0%) "), "{table}");
}

#[test]
fn completions_and_man_pages_are_printed() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        run(&format!("completions {shell}")).exits(0).shows("minimize");
    }
    run("man").exits(0).shows(".TH sudoku-sat 1");
    run("man solve").exits(0).shows(".TH sudoku-sat-solve 1");
}
