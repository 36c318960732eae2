//! `audit --encoder`, on programs that make each of the usual slips with the givens.

use super::as_text;
use crate::support::*;
use std::sync::LazyLock;
use sudoku_sat::audit::Audit;
use sudoku_sat::{Form, Grid, Shape};

/// A row, a column and a digit, each counted from 1.
type Given = [i32; 3];
type Clauses = Vec<Vec<i32>>;

fn dense([r, c, d]: Given) -> i32 {
    16 * (r - 1) + 4 * (c - 1) + d
}

fn rcd([r, c, d]: Given) -> i32 {
    100 * r + 10 * c + d
}

fn by_columns([r, c, d]: Given) -> i32 {
    dense([c, r, d])
}

/// The minimal encoding of a 4x4.
fn rules(variable: fn(Given) -> i32) -> Clauses {
    let cells = Vec::from_iter((0..16).map(|index| [index / 4 + 1, index % 4 + 1]));
    let mut clauses = Vec::new();
    for (index, &[r, c]) in cells.iter().enumerate() {
        clauses.push((1..=4).map(|d| variable([r, c, d])).collect());
        for &[s, t] in &cells[..index] {
            if r == s || c == t || [(r - 1) / 2, (c - 1) / 2] == [(s - 1) / 2, (t - 1) / 2] {
                clauses.extend((1..=4).map(|d| vec![-variable([r, c, d]), -variable([s, t, d])]));
            }
        }
    }
    clauses
}

fn battery(shape: Shape) -> Vec<Grid> {
    let encoder = format!("'{BINARY}' dimacs").parse().unwrap();
    let report = Audit::new().shape(shape).run_encoder(&encoder).unwrap();
    assert_eq!(report.verdict().to_string(), "right");
    report.trials.into_iter().map(|trial| trial.givens).collect()
}

static BATTERY: LazyLock<Vec<Grid>> = LazyLock::new(|| battery(Shape::for_side(4).unwrap()));

/// Audits a script that looks up what the function has written for each puzzle.
fn audit(flags: &str, encode: impl Fn(&[Given]) -> Clauses) -> Run {
    let folder = Folder::new();
    folder.write("encode", "read line; cat \"$line.cnf\"");
    for grid in BATTERY.iter() {
        let given = |(cell, digit): (sudoku_sat::Cell, u16)| {
            [cell.row as i32 + 1, cell.column as i32 + 1, i32::from(digit)]
        };
        let clauses = encode(&Vec::from_iter(grid.filled().map(given)));
        let text = as_text(&format!("p cnf 999 {}\n", clauses.len()), &clauses);
        folder.write(&format!("{}.cnf", Form::Line.write(grid).trim_end()), text);
    }
    folder.run(&format!("audit --size 4 --encoder 'sh encode' {flags}"))
}

/// For an encoder that has the right rules, and this unit for each given, if any.
fn audit_units(
    flags: &str,
    variable: fn(Given) -> i32,
    unit: impl Fn(Given) -> Option<i32>,
) -> Run {
    audit(flags, |givens| {
        let units = givens.iter().filter_map(|&given| Some(vec![unit(given)?]));
        rules(variable).into_iter().chain(units).collect()
    })
}

#[test]
fn the_battery_has_the_puzzles_that_it_names() {
    let solver = sudoku_sat::Solver::new();
    let describe = |grid: Grid| {
        let givens = grid.filled().count();
        format!("{givens}: {}", solver.count(&sudoku_sat::Puzzle::new(grid), 2).unwrap())
    };
    let found = Vec::from_iter(battery(Shape::CLASSIC).into_iter().map(describe));
    assert_eq!([&found[1], &found[2], &found[4]], ["36: 1", "17: 1", "9: 0"]);
    assert!(brute_force(&BATTERY[4]).is_empty() && !brute_force(&BATTERY[3]).is_empty());
}

#[test]
fn a_right_encoder_is_proved_in_any_numbering() {
    for variable in [dense, rcd, by_columns, |[r, c, d]: Given| dense([d, r, c])] {
        audit_units("", variable, |given| Some(variable(given)))
            .exits(0)
            .shows("corners      right");
    }
}

#[test]
fn givens_may_be_denials_or_be_substituted_away() {
    let denials =
        |&[r, c, d]: &Given| (1..=4).filter(move |&e| e != d).map(move |e| vec![-dense([r, c, e])]);
    audit("", |givens| rules(dense).into_iter().chain(givens.iter().flat_map(denials)).collect())
        .exits(0);
    for variable in [dense, by_columns] {
        let substituted = |givens: &[Given]| {
            let mut clauses = rules(variable);
            for &[r, c, d] in givens {
                for lit in (1..=4).map(|e| variable([r, c, e]) * if e == d { 1 } else { -1 }) {
                    clauses.retain(|clause| !clause.contains(&lit));
                    clauses.iter_mut().for_each(|clause| clause.retain(|&other| other != -lit));
                }
            }
            clauses
        };
        audit("", substituted).exits(0);
    }
}

#[test]
fn each_slip_with_the_givens_is_named() {
    type Slip = fn(Given) -> Given;
    let slips: [(Slip, &str); 6] = [
        (|[r, c, d]| [r, c + 1, d], "shifted one column right: r1c1 = 1 becomes r1c2 = 1"),
        (|[r, c, d]| [r + 1, c + 1, d], "shifted one row down and one column right"),
        (|[r, c, d]| [r, c, d - 1], "shifted one digit lower"),
        (|[r, c, d]| [r % 4 + 1, c, d], "shifted one row down"),
        (|[r, c, d]| [d, c, r], "row, column and digit in another order"),
        (|[r, c, d]| [5 - r, c, d], "misplaced: it lacks r1c1 = 1, and has"),
    ];
    for (slip, fault) in slips {
        audit_units("--to csv", rcd, |given| Some(rcd(slip(given)))).exits(1).shows(fault);
    }
    for variable in [dense, by_columns] {
        let slip =
            |unit: &dyn Fn(Given) -> Option<i32>| audit_units("--to csv", variable, unit).exits(1);
        slip(&|given| Some(variable(given) + 1)).shows("shifted one digit higher");
        slip(&|given| Some(-variable(given))).shows("negated");
        slip(&|_| None).shows(",too weak,").shows("all the givens are dropped");
        slip(&|given| (given[..2] != [4, 4]).then(|| variable(given)))
            .shows("on the puzzle 'corners', of 4 givens, it has dropped r4c4 = 4");
    }
}

#[test]
fn transposed_givens_are_a_note_or_a_fault_by_the_numbering_that_is_given() {
    let transposed = |flags| audit_units(flags, dense, |given| Some(by_columns(given)));
    transposed("").exits(0).shows("if dense was meant, they are transposed");
    let object = &transposed("--numbering dense --to json").exits(1).objects()[0];
    assert!(object["fault"].as_str().unwrap().contains("the givens are transposed"), "{object}");
    assert_eq!(object["puzzles"][0]["verdict"], "right");
}

#[test]
fn a_fault_of_the_rules_is_not_laid_to_the_givens() {
    let weak = |givens: &[Given]| {
        let units = givens.iter().map(|&given| vec![dense(given)]);
        rules(dense).into_iter().skip(1).chain(units).collect()
    };
    let fault = ",it allows a grid in which r1c1 has no digit\n";
    audit("--to csv", weak).exits(1).shows(fault);
}

#[test]
fn a_program_that_fails_costs_only_its_own_row() {
    let failing = "--encoder 'sh -c \"echo oops >&2; exit 3\"'";
    run(&format!("audit {failing}")).exits(2).prints("").says("puzzle 'empty'").says("said: oops");
    audit_units(&format!("{failing} --encoder no-such-program"), dense, |given| Some(dense(given)))
        .exits(2)
        .shows("sh encode: right\n")
        .shows("no-such-program: invalid: encoder no-such-program was not found");
    run("audit --encoder true --puzzle puzzles/killer.json").exits(2).says("only a line of digits");
}
