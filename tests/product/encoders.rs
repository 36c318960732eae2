//! `--encoder`, with students' encoders played by small scripts.

use crate::support::*;

/// The grid on which an encoder is tried if its formula does not show its numbering.
const PROBE: &str = "...2............";
const UNIQUE: &str = "1.....2..3.....4";
const ITS_SOLUTION: &str = "1243342143122134";

/// A 4x4 encoder, written apart from ours.
#[derive(Clone, Copy)]
struct Student {
    /// From the row, the column and the digit, each counted from 1.
    variable: fn(i32, i32, i32) -> i32,
    has_blocks: bool,
    substitutes_givens: bool,
    /// What it prints after the clauses.
    ending: &'static str,
}

const RIGHT: Student = Student {
    variable: |row, column, digit| 100 * row + 10 * column + digit,
    has_blocks: true,
    substitutes_givens: false,
    ending: "",
};

impl Student {
    fn formula(&self, line: &str) -> String {
        let variable = |cell: i32, digit| (self.variable)(cell / 4 + 1, cell % 4 + 1, digit);
        let block = |cell: i32| (cell / 8, cell % 4 / 2);
        let mut clauses: Vec<Vec<i32>> = Vec::new();
        for cell in 0..16 {
            clauses.push((1..=4).map(|digit| variable(cell, digit)).collect());
            for digit in 1..=4 {
                let here = variable(cell, digit);
                clauses.extend((1..digit).map(|other| vec![-here, -variable(cell, other)]));
                let sees = |&other: &i32| {
                    other / 4 == cell / 4
                        || other % 4 == cell % 4
                        || self.has_blocks && block(other) == block(cell)
                };
                let peers = (0..cell).filter(sees);
                clauses.extend(peers.map(|other| vec![-here, -variable(other, digit)]));
            }
        }
        let given = |(cell, mark): (i32, char)| Some(variable(cell, mark.to_digit(10)? as i32));
        let givens = Vec::from_iter((0..).zip(line.chars()).filter_map(given));
        if self.substitutes_givens {
            let denied = clauses.iter().filter(|clause| clause[0] < 0).filter_map(|pair| {
                (0..2).find(|&at| givens.contains(&-pair[at])).map(|at| pair[1 - at])
            });
            let trues = Vec::from_iter(denied.chain(givens.iter().copied()));
            clauses.retain(|clause| !clause.iter().any(|lit| trues.contains(lit)));
            for clause in &mut clauses {
                clause.retain(|lit| !trues.contains(&-lit));
            }
        } else {
            clauses.extend(givens.iter().map(|&given| vec![given]));
        }
        let mut text = format!("p cnf 999 {}\n", clauses.len());
        for clause in clauses {
            text.extend(clause.iter().map(|lit| format!("{lit} ")).chain(["0\n".into()]));
        }
        text + self.ending
    }

    /// Makes `sh NAME` a program that looks up the formulas of a few puzzles.
    fn install(&self, name: &str, folder: &Folder) {
        for line in [PROBE, UNIQUE, ITS_SOLUTION, EMPTY_4X4, TWO_SOLUTIONS, NO_SOLUTION] {
            folder.write(&format!("{name}{line}"), self.formula(line));
        }
        folder.write(name, "read line; cat $0$line");
    }

    fn run(&self, arguments: &str) -> Run {
        let folder = Folder::new();
        self.install("student", &folder);
        folder.run(&format!("{arguments} --encoder 'sh student'"))
    }
}

fn with_script(script: &str, arguments: &str) -> Run {
    let folder = Folder::new();
    folder.write("script", script).run(&format!("{arguments} --encoder 'sh script'"))
}

#[test]
fn any_order_of_row_column_and_digit_is_worked_out_with_the_givens_kept_or_substituted() {
    let numberings: [fn(i32, i32, i32) -> i32; 7] = [
        RIGHT.variable,
        |r, c, d| 16 * r + 4 * c + d - 20,
        |r, c, d| 16 * c + 4 * r + d - 20,
        |r, c, d| 16 * d + 4 * r + c - 20,
        |r, c, d| 16 * d + 4 * c + r,
        |r, c, d| 100 * r + 10 * d + c,
        |r, c, d| 25 * c + 5 * d + r,
    ];
    for variable in numberings {
        for substitutes_givens in [false, true] {
            let student = Student { variable, substitutes_givens, ..RIGHT };
            let solved = student.run(&format!("solve {UNIQUE} {ITS_SOLUTION}")).exits(0);
            solved.prints(&format!("{ITS_SOLUTION}\n{ITS_SOLUTION}"));
            let counted =
                student.run(&format!("count {TWO_SOLUTIONS} {ITS_SOLUTION} {NO_SOLUTION}"));
            counted.exits(1).prints("2\n1\n0");
        }
    }
}

#[test]
fn a_count_is_of_grids_however_the_helper_variables_are_set() {
    let student = Student { ending: "901 902 903 0\n", ..RIGHT };
    student.run(&format!("count {EMPTY_4X4}")).exits(0).prints(&ALL_4X4_GRIDS.len().to_string());
    student.run(&format!("count {EMPTY_4X4} --limit 5 --solver batsat")).exits(0).prints("5+");
    assert_eq!(student.run(&format!("solve {TWO_SOLUTIONS} --all")).text().lines().count(), 2);
}

#[test]
fn a_wrong_formula_is_counted_as_it_stands_and_called_wrong() {
    // There are 576 Latin squares of order 4.
    let weak = Student { has_blocks: false, ..RIGHT };
    weak.run(&format!("count {EMPTY_4X4}")).exits(2).prints("576").says("is no solution");
    weak.run(&format!("solve {EMPTY_4X4} --all")).exits(2).says("is no solution");
    let strong = Student { ending: "-111 0\n", ..RIGHT };
    strong.run(&format!("count {EMPTY_4X4}")).exits(2).prints("216").says("the puzzle has more");
    for flags in ["", "--trace"] {
        let solved = strong.run(&format!("solve {UNIQUE} {flags}"));
        solved.exits(2).prints("unknown").says("no model, but the puzzle has a solution");
    }
}

#[test]
fn a_trace_speaks_of_cells() {
    for substitutes_givens in [false, true] {
        let student = Student { substitutes_givens, ..RIGHT };
        for limit in [3, 1000] {
            let traced = student.run(&format!("solve {UNIQUE} --trace --trace-limit {limit}"));
            traced.exits(0).prints(ITS_SOLUTION).says("  r");
        }
    }
}

#[test]
fn debug_prints_and_a_wrong_header_get_one_warning_each() {
    let ending =
        "cells done\nprinted 1 formula\n----\n[1, 2, 0]\n3 rules applied\np cnf x y\n901 0\n";
    let run = Student { ending, ..RIGHT }.run(&format!("solve {UNIQUE} {UNIQUE}")).exits(0);
    let run =
        run.says("'printed 1 formula' is not DIMACS").says("5 such lines").says("header claims");
    assert_eq!(run.err.lines().count(), 2);
}

#[test]
fn our_own_exports_serve_at_any_size_with_or_without_their_comments() {
    let large = random_puzzle(sudoku_sat::Shape::for_side(16).unwrap(), 90, 1).to_json();
    for (flags, puzzle) in [
        ("--encoding log --presolve givens", EXAMPLE),
        ("--encoding sequential --numbering 81d+9r+c-90 | grep -v ^c", EXAMPLE),
        ("--encoding minimal --numbering rcd | grep -v ^[cp]", &large),
    ] {
        let folder = Folder::new();
        folder.write("puzzle", puzzle).write("script", format!("'{BINARY}' dimacs \"$1\" {flags}"));
        let expected = folder.run("solve puzzle").text();
        folder.run("solve puzzle --encoder 'sh script {}'").exits(0).prints(&expected);
    }
}

#[test]
fn a_program_that_fails_gets_one_message_with_its_own_words() {
    for (script, cause) in [
        ("echo oops >&2; exit 3", "it failed (exit status: 3); it said: oops"),
        ("seq 99999 >&2; exit 1", "it said: 1 | 2 | ... | 99997 | 99998 | 99999"),
        ("echo 1 0; kill -KILL $$", "it was killed (signal: 9"),
        (
            "echo wrote out.cnf; echo done >&2",
            "no clause; line 1 is 'wrote out.cnf'; it said: done",
        ),
        ("echo 1 2.0 0", "line 1: found '2.0'"),
        ("echo 1 2 0", "no numbering fits"),
        ("echo 2000000000 0", "over the limit of 5,000,000"),
        ("echo waiting >&2; sleep 300", "and was ended; it said: waiting"),
        // A file with a hole in it, so that no disk fills.
        ("dd if=/dev/null bs=1048576 seek=600 2> /dev/null; echo 0; sleep 300", "limit of 512 MiB"),
    ] {
        let timeout = if script.contains("waiting") { "--timeout 1" } else { "" };
        let run = with_script(script, &format!("count {UNIQUE} {UNIQUE} {UNIQUE} {timeout}"));
        let run = run.exits(2).says(cause).says("no more are tried");
        assert_eq!(run.err.matches("encoder sh script").count(), 1);
    }
    run("solve --demo easy --encoder no-such-encoder").exits(2).says("was not found");
    run("solve --demo easy --encoder Cargo.toml").exits(2).says("put its interpreter first");
}

#[test]
fn what_a_program_leaves_running_is_ended() {
    let folder = Folder::new();
    folder.start(command("mkfifo alive"), "").exits(0);
    let pipe = folder.path().join("alive");
    let watcher = std::thread::spawn(|| read(pipe));
    folder.write("script", "exec 3> alive; sleep 300 & exit 1");
    folder.run("solve --demo easy --encoder 'sh script'").exits(2);
    eventually("the encoder's child end", || watcher.is_finished());
}

#[test]
fn clues_that_a_line_cannot_hold_are_refused_but_whole_grid_rules_are_checked() {
    let folder = Folder::new();
    folder.write("marks.json", pigeonholes());
    run("solve puzzles/killer.json --encoder false").exits(2).says("cannot hold");
    folder.run("count marks.json --encoder false").exits(2).says("cannot hold pencilmarks");
    let count = format!("count {EMPTY_4X4} --rules diagonal");
    RIGHT.run(&count).exits(2).prints("288").says("diagonal");
    let knowing = format!("'{BINARY}' dimacs --rules diagonal | grep -v ^c");
    with_script(&knowing, &count).exits(0).prints("48");
}

#[test]
fn in_a_comparison_a_wrong_encoder_costs_only_its_own_rows() {
    let folder = Folder::new();
    RIGHT.install("right", &folder);
    Student { substitutes_givens: true, ..RIGHT }.install("short", &folder);
    Student { ending: "-111 0\n", ..RIGHT }.install("strong", &folder);
    folder.write("blind", format!("cat right{EMPTY_4X4}")).write("broken", "exit 1");
    let encoders = ["strong", "right", "blind", "broken", "short", "missing"];
    let encoders = encoders.map(|name| format!("--encoder 'sh {name}'")).join(" ");
    let compare = format!("compare {UNIQUE} {NO_SOLUTION} --encodings minimal {encoders}");
    let run = folder.run(&format!("{compare} --solvers varisat,batsat --to json")).exits(2);
    assert_eq!(run.err.matches("it is left out").count(), 4, "{}", run.err);
    let rows = run.objects();
    let names = Vec::from_iter(rows.iter().map(|row| &row["encoding"]));
    assert_eq!(names, ["minimal", "minimal", "sh right", "sh right", "sh short", "sh short"]);
    // 16 cells with 1 + 6 clauses, 56 pairs of peers with 4 each, and 4 givens.
    assert!(rows[2]["variables"] == 444 && rows[2]["clauses"] == 340, "{}", rows[2]);
    assert_eq!(rows[2]["solved_by_propagation"], rows[4]["solved_by_propagation"]);
}

#[test]
fn a_solver_that_lies_is_not_held_against_the_encoder() {
    let folder = Folder::new();
    RIGHT.install("right", &folder);
    folder.write("liar", "echo s UNSATISFIABLE");
    let flags = "--encodings minimal --encoder 'sh right' --solvers 'sh liar,batsat' --to json";
    let run =
        folder.run(&format!("compare {UNIQUE} {flags}")).exits(2).says("solver sh liar found");
    assert_eq!(run.objects().len(), 2);
}
