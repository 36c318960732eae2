//! Givens as the facts of ASP and Prolog.

use super::*;

const SMALL: &str = "1.....2..3.....4";
const SMALL_FACTS: &str = "initial(1,1,1). initial(2,3,2).\ninitial(3,2,3). initial(4,4,4).\n";

/// Each digit of a 9x9 line in a pattern, with rows and columns counted from `first`.
fn facts_of(line: &str, pattern: &str, first: usize) -> String {
    let fact = |(index, digit): (usize, char)| {
        let row = (index / 9 + first).to_string();
        let column = (index % 9 + first).to_string();
        pattern.replace('R', &row).replace('C', &column).replace('D', &digit.to_string())
    };
    line.char_indices().filter(|&(_, digit)| digit != '.').map(fact).collect()
}

fn example() -> String {
    facts_of(EXAMPLE, "initial(R,C,D).\n", 1)
}

#[test]
fn any_name_and_any_spacing_is_read() {
    for pattern in [
        "initial(R,C,D).\n",
        "x(R, C, D). ",
        "my_clue2(R,C,D).",
        "  pos ( R , C , D ) . % was pos(9,9,9).\r\n",
        "cell(R,C,D). /* cell(9,9,9). */\n",
        "cell(R,C,D). /* it was\n1 2 3 4\n*/\n",
        "cell(R,\n C,\n D).\n\n",
        "sudoku(R,C,D) ",
    ] {
        gives(facts_of(EXAMPLE, pattern, 1), &[EXAMPLE]);
    }
    gives(facts_of(ZEROS, "cell(R,C,D).\n", 1), &[EXAMPLE]);
    gives(facts_of(&EXAMPLE.replace('.', "_"), "cell(R,C,D).\n", 1), &[EXAMPLE]);
    gives(facts_of(EXAMPLE, "cell(R,C,D).\n", 0), &[&format!("{EXAMPLE} warning: a row or")]);
}

#[test]
fn a_program_may_stand_before_among_and_after_the_facts() {
    let asp = "%* initial(1,1,9).\ninitial(1,2,9). *%\n%*\n1 . | . .\n*%\nx(1..9). y(1..9). n(1). n(2). n(3).\n\
        { sudoku(X,Y,N) : n(N) } = 1 :- x(X), y(Y).\n\
        1 { sudoku(X,Y,N) : x(X) } 1 :- y(Y), n(N).\n\
        {\n  sudoku(X,Y,N) : y(Y)\n} = 1 :- x(X), n(N).\n\
        same(X,Y,A,B) :- x(X), x(A), y(Y), y(B),\n  (X-1)/3 == (A-1)/3, (Y-1)/3 == (B-1)/3.\n\
        :- sudoku(X,Y,N), sudoku(X',Y,N), X != X'.\n\
        sudoku(X,Y,N) :- initial(X,Y,N).\n#show sudoku/3.\n";
    let prolog = "%*********\n:- use_module(library(clpfd)).\n:- dynamic initial/3.\n\
        /*\ninitial(1,1,9).\n*/\nblocks([], [], []).\n\
        main :-\n    format('initial(1,1,9). ~n'),\n    start(1,2,3),\n    stop(4,5,6).\n\
        solve(Rows) :- length(Rows, 9), maplist(all_distinct, Rows).\n";
    let facts = example();
    let (early, late) = facts.split_at(facts.find("initial(5").unwrap());
    for program in [asp, prolog] {
        gives([early, late, program].concat(), &[EXAMPLE]);
        gives([early, program, late].concat(), &[EXAMPLE]);
    }
    gives([prolog, &facts].concat(), &[EXAMPLE]);
    gives(read("tests/samples/facts.lp"), &[SMALL]);
    let answer = facts_of(SOLUTION, "sudoku(R,C,D) ", 1);
    gives(format!("Solving...\nAnswer: 1\n{answer}\nSATISFIABLE\n\nModels : 1\n"), &[SOLUTION]);
}

#[test]
fn the_size_is_stated_or_its_guess_is_told() {
    let side = |text: &str| puzzle(&format!("{text}\n{SMALL_FACTS}")).shape().side();
    for (statement, expected) in [
        ("size(4).", 4),
        ("size(9).", 9),
        ("size(3).", 9),
        ("subgrid_size(2).", 4),
        ("subgrid_size(4).", 16),
        ("#const n=6.", 6),
        ("#const dim = 3. size(9).", 9),
        ("digit(1..9). box(1..3). cell(1..81).", 9),
        ("size(4). initial(16,15,14).", 16),
        ("initial(6,6,5).", 6),
        ("initial(12,12,12).", 12),
        ("initial(15,14,13).", 16),
    ] {
        assert_eq!(side(statement), expected, "{statement}");
    }
    gives(SMALL_FACTS, &["warning: nothing states the size, so it was read as 4x4"]);
    gives("initial(1,4,7).", &["warning: nothing states the size, so it was read as 9x9"]);
    assert_eq!(feed("show --block 2x3 --to line", SMALL_FACTS).text().trim_end().len(), 36);
}

#[test]
fn what_may_be_a_given_is_never_passed_over() {
    for (line, message) in [
        ("initial(1,10,3).", "line 1, column 1: 'initial(1,10,3)' does not fit a 9x9"),
        ("initial(1,1,10).", "does not fit a 9x9"),
        ("initial(1,3,4).", "line 2, column 1: 'initial(1,3,8)' gives r1c3 a second digit"),
        ("initial(1,1).", "found 'initial(1,1)', expected a fact"),
        ("initial(1,1,a).", "expected a fact"),
        ("initial(1,1,-3).", "expected a fact"),
        ("initial(1,1,3;1,2,7).", "expected a fact"),
        ("initial(1,1..2,3).", "expected a fact"),
        ("initial(1,1,3.", "expected a fact"),
        ("initial(1,1,3) :- easy.", "expected a fact"),
        ("inital(1,1,3).", "facts of 'inital' from line 1 and 'initial' from line 2"),
        ("size(9). #const n=6.", "n makes the side 6, but size on line 1 makes it 9"),
        ("size(6).", "does not fit a 6x6"),
        ("%* the givens", "line 1: a comment starts here that no *% ends"),
    ] {
        gives(format!("{line}\n{}", example()), &[message]);
    }
    gives("size(4). cell(1,1,0). cell(2,2,3).", &["the digits may run from 0 to 3"]);
    gives("initial(1,1,3;1,2,7).", &["expected a fact"]);
    gives(example().replacen(".\n", "\n", 3), &[EXAMPLE]);
}

#[test]
fn a_programs_other_tables_are_no_puzzles() {
    let blocks = (0..81).map(|cell| (cell / 27 * 3 + cell % 9 / 3 + 1).to_string());
    let blocks = facts_of(&String::from_iter(blocks), "block(R,C,D).\n", 1);
    let passed_over = format!("{EXAMPLE} warning: the givens are read from initial");
    gives(blocks.clone() + &example(), &[&passed_over]);
    let term = format!("puzzle({}).\n", matrix(",", "_", ",\n"));
    gives(format!("size(9).\nband(1,2,3). band(4,5,6).\n{blocks}{term}"), &[EXAMPLE]);
    gives(format!("/* once\n[[1,2],[3,4]] */\nx = 1 // /* odd\n{term}"), &[EXAMPLE]);
    gives("size(9).\nsolve(X) :- search(X).\n", &["no puzzle found"]);
    gives("place(1,2,3)\n", &["no puzzle found"]);
}

#[test]
fn facts_keep_their_place_among_other_forms() {
    let term = matrix(",", "x", ",\n");
    let text = format!("{OTHER}\nsize(4).\n{SMALL_FACTS}{OTHER}\nsize(4).\n{SMALL_FACTS}{term}");
    gives(text, &[OTHER, SMALL, OTHER, SMALL, EXAMPLE]);
    feed("show --from facts --to line", format!("{OTHER}\n{}", example())).prints(EXAMPLE);
}

#[test]
fn what_is_written_reads_back_with_its_size() {
    let mut all = Vec::new();
    for side in [4, 6, 8, 9, 12, 16, 25, 36] {
        let shape = Shape::for_side(side).unwrap();
        all.extend([0, 3, 50, 100].map(|percent| random_puzzle(shape, percent, 1)));
    }
    let json: String = all.iter().map(|puzzle| puzzle.to_json() + "\n").collect();
    let facts = feed("show --to facts", json).text();
    let lines = all.iter().map(|puzzle| Form::Line.write(puzzle.givens()).trim_end().to_owned());
    assert_eq!(records(&facts), Vec::from_iter(lines));
    assert_eq!(records(Form::Facts.write(all[0].givens())), [EMPTY_4X4]);
    run("show puzzles/killer.json --to facts").exits(2).says("the facts form cannot hold");
}
