//! Formulas as other people write them, from an encoder that shares nothing with ours.

use super::as_text;
use crate::support::*;
use sudoku_sat::audit::{Audit, Report, Verdict};
use sudoku_sat::dimacs::CnfFile;
use sudoku_sat::{Puzzle, Rule};

type AtMostOne = fn(&mut Draft, &[i32]);

struct Draft {
    /// The rows and columns of a block.
    block: (i32, i32),
    /// The factors of r, c and d, each from 0, and the first variable.
    numbering: [i32; 4],
    last_variable: i32,
    clauses: Vec<Vec<i32>>,
}

impl Draft {
    fn new(block: (i32, i32), numbering: [i32; 4]) -> Draft {
        Draft { block, numbering, last_variable: 500_000, clauses: Vec::new() }
    }

    fn variable(&self, r: i32, c: i32, d: i32) -> i32 {
        let [of_r, of_c, of_d, first] = self.numbering;
        of_r * r + of_c * c + of_d * d + first
    }

    /// They count down, unlike ours.
    fn fresh(&mut self, count: usize) -> Vec<i32> {
        self.last_variable -= count as i32;
        (self.last_variable..).take(count).collect()
    }

    /// With no blocks unless `kinds` is 4: the cells, the rows, the columns and the blocks.
    fn state(mut self, kinds: usize, is_extended: bool, at_most_one: AtMostOne) -> Draft {
        let (rows, columns) = self.block;
        let side = rows * columns;
        for (a, b) in (0..side * side).map(|index| (index / side, index % side)) {
            let places = |k: i32| {
                let in_block = (a / rows * rows + k / columns, a % rows * columns + k % columns, b);
                [(a, b, k), (a, k, b), (k, a, b), in_block]
            };
            for kind in 0..kinds {
                let members = (0..side).map(|k| places(k)[kind]);
                let group = Vec::from_iter(members.map(|(r, c, d)| self.variable(r, c, d)));
                if kind > 0 || is_extended {
                    at_most_one(&mut self, &group);
                }
                if kind == 0 || is_extended {
                    self.clauses.push(group);
                }
            }
        }
        self
    }

    fn given(mut self, puzzle: &Puzzle) -> Draft {
        for (cell, digit) in puzzle.givens().filled() {
            let unit = self.variable(cell.row as i32, cell.column as i32, i32::from(digit) - 1);
            self.clauses.push(vec![unit]);
        }
        self
    }

    fn text(&self) -> String {
        as_text("", &self.clauses)
    }

    fn audit(&self, audit: Audit) -> Report {
        audit.run(&CnfFile::read(self.text().as_bytes()).unwrap()).unwrap()
    }
}

fn pairwise(draft: &mut Draft, group: &[i32]) {
    for (index, &a) in group.iter().enumerate() {
        draft.clauses.extend(group[..index].iter().map(|&b| vec![-a, -b]));
    }
}

fn sequential(draft: &mut Draft, group: &[i32]) {
    let seen = draft.fresh(group.len());
    for (index, &lit) in group.iter().enumerate() {
        draft.clauses.push(vec![-lit, seen[index]]);
        if index > 0 {
            draft
                .clauses
                .extend([vec![-seen[index - 1], seen[index]], vec![-seen[index - 1], -lit]]);
        }
    }
}

/// A commander is true just when one of its group is.
fn commander(draft: &mut Draft, group: &[i32]) {
    let commanders = draft.fresh(group.len().div_ceil(3));
    for (part, commander) in group.chunks(3).zip(&commanders) {
        let with_commander = [part, &[-commander]].concat();
        pairwise(draft, &with_commander);
        draft.clauses.push(with_commander);
    }
    pairwise(draft, &commanders);
}

fn binary(draft: &mut Draft, group: &[i32]) {
    for (place, bit) in draft.fresh(4).into_iter().enumerate() {
        let spell = |(index, &lit): (usize, &i32)| {
            vec![-lit, if index >> place & 1 == 1 { bit } else { -bit }]
        };
        draft.clauses.extend(group.iter().enumerate().map(spell));
    }
}

const DENSE: [i32; 4] = [81, 9, 1, 1];
const DIGIT_FIRST: [i32; 4] = [9, 1, 81, 1];

#[test]
fn the_usual_methods_are_proved_in_any_order_of_their_variables() {
    for method in [sequential, commander, binary] {
        let report = Draft::new((3, 3), DIGIT_FIRST).state(4, true, method).audit(Audit::new());
        assert_eq!(report.verdict(), Verdict::Right, "{report}");
        assert_eq!(report.numbering.unwrap().to_string(), "9r+1c+81d-90");
    }
    for encoding in
        sudoku_sat::Encoding::built_in().filter(|it| !["log", "order"].contains(&it.name()))
    {
        let (_, mut clauses) = super::export(&empty_grid(6), encoding);
        for lit in clauses.iter_mut().flatten().filter(|lit| lit.abs() > 216) {
            *lit = lit.signum() * (9000 - lit.abs());
        }
        let report = Audit::new().run(&CnfFile::read(as_text("", &clauses).as_bytes()).unwrap());
        assert_eq!(report.unwrap().verdict(), Verdict::Right, "{}", encoding.name());
    }
}

#[test]
fn every_order_stride_and_offset_is_worked_out() {
    let puzzle = puzzle("1.....2..3.....4");
    for (radix, first) in [(4, 1), (4, 22), (5, 32), (10, 1), (10, 111), (17, 307)] {
        for order in [[2, 1, 0], [1, 2, 0], [2, 0, 1], [0, 2, 1], [1, 0, 2], [0, 1, 2]] {
            let [r, c, d] = order.map(|power| i32::pow(radix, power));
            for is_extended in [false, true] {
                let draft = Draft::new((2, 2), [r, c, d, first]).state(4, is_extended, pairwise);
                let draft = draft.given(&puzzle);
                for audit in [Audit::new(), Audit::new().puzzle(puzzle.clone())] {
                    let report = draft.audit(audit);
                    assert_eq!(report.verdict(), Verdict::Right, "{r} {c} {d} {first}\n{report}");
                }
            }
        }
    }
}

#[test]
fn the_size_and_the_blocks_are_worked_out() {
    for block in [(2, 3), (3, 2), (2, 4)] {
        let draft = Draft::new(block, [100, 10, 1, 111]).state(4, false, pairwise);
        for audit in [Audit::new(), Audit::new().numbering("rcd".parse().unwrap())] {
            let report = draft.audit(audit);
            assert_eq!(report.verdict(), Verdict::Right, "{report}");
            assert_eq!(report.shape.block(), Some((block.0 as usize, block.1 as usize)));
            assert_eq!(report.numbering.unwrap().to_string(), "rcd");
        }
    }
}

#[test]
fn missing_houses_are_a_finding_and_missing_cells_are_no_fit() {
    for (kinds, fault) in [(1, "row 1 has two"), (2, "column 1 has two"), (3, "block 1 has two")] {
        let report =
            Draft::new((3, 3), DIGIT_FIRST).state(kinds, false, pairwise).audit(Audit::new());
        assert_eq!(report.verdict(), Verdict::TooWeak);
        assert_eq!(report.numbering.unwrap().to_string(), "9r+1c+81d-90");
        assert!(report.fault().unwrap().contains(fault), "{report}");
    }
    let mut scrambled = Draft::new((3, 3), DENSE).state(4, true, pairwise);
    let mut variables = Vec::from_iter(1..=729);
    fastrand::Rng::with_seed(0).shuffle(&mut variables);
    for lit in scrambled.clauses.iter_mut().flatten() {
        *lit = lit.signum() * variables[lit.unsigned_abs() as usize - 1];
    }
    feed("audit", scrambled.text()).exits(2).prints("").says("no numbering fits");
}

/// With "at least one" for the houses and "at most one" for the cells, a solver is slow to find
/// any model.
#[test]
fn a_fault_is_found_in_a_formula_that_is_hard_to_satisfy() {
    let mut draft = Draft::new((3, 3), DENSE).state(4, true, pairwise);
    let cell = |lit: &i32| (lit.abs() - 1) / 9;
    let is_of_a_cell = |clause: &[i32]| cell(&clause[0]) == cell(&clause[1]);
    draft.clauses.retain(|clause| is_of_a_cell(clause) == (clause.len() == 2));
    draft.clauses.retain(|clause| clause.iter().all(|lit| lit % 9 != 0));
    let report = draft.audit(Audit::new());
    assert_eq!(report.verdict(), Verdict::TooWeak, "{report}");
}

#[test]
fn a_puzzles_rules_can_tell_the_rows_from_the_columns() {
    let mut draft = Draft::new((2, 2), [4, 16, 1, 1]).state(4, true, pairwise);
    draft.clauses.push(vec![draft.variable(0, 3, 0), draft.variable(0, 3, 2)]);
    let puzzle = super::variant(&".".repeat(16), r#"{"rule":"odd","cell":"r1c4"}"#);
    let report = draft.audit(Audit::new().puzzle(puzzle));
    assert_eq!(report.verdict(), Verdict::Right);
    assert_eq!(report.numbering.unwrap().to_string(), "4r+16c+1d-20");
}

#[test]
fn non_consecutive_is_proved_on_an_empty_grid() {
    let mut draft = Draft::new((3, 3), DENSE).state(4, false, pairwise);
    for (line, place, d) in (0..9 * 8 * 8).map(|index| (index / 64, index / 8 % 8, index % 8)) {
        for (x, y) in [(d, d + 1), (d + 1, d)] {
            let across = vec![-draft.variable(line, place, x), -draft.variable(line, place + 1, y)];
            let down = vec![-draft.variable(place, line, x), -draft.variable(place + 1, line, y)];
            draft.clauses.extend([across, down]);
        }
    }
    assert_eq!(
        draft.audit(Audit::new().rules(vec![Rule::NonConsecutive])).verdict(),
        Verdict::Right
    );
    assert_eq!(draft.audit(Audit::new()).verdict(), Verdict::TooStrong);
}

#[test]
fn decode_works_out_the_numbering_too() {
    let draft = Draft::new((2, 2), [1, 10, 100, 111]).state(4, true, pairwise);
    let draft = draft.given(&puzzle("1.....2..3.....4"));
    let digits = (0..).zip("1243342143122134".bytes());
    let variables =
        digits.map(|(cell, digit)| draft.variable(cell / 4, cell % 4, i32::from(digit - b'1')));
    let model: String = variables.map(|variable| format!("{variable} ")).collect();
    let folder = Folder::new();
    folder.write("f.cnf", draft.text());
    folder
        .feed("decode f.cnf --to line --puzzle 1.....2..3.....4", &model)
        .exits(0)
        .prints("1243342143122134")
        .says("a 4x4 grid in the numbering 1r+10c+100d");
    // Nothing in the formula alone tells its rows from its columns.
    folder.feed("decode f.cnf --to line", &model).exits(0).prints("1342243142133124");
}
