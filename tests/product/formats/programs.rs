//! Matrices inside programs.

use super::*;

/// Programs that each hold the example once, among tables that are no puzzles.
pub fn every_language() -> Vec<String> {
    let joined = |separator, blank, around, between| rows(separator, blank, around).join(between);
    let mut names = (0..).map(|number| format!("V{number}"));
    let mut name = |c: char| if c == '_' { names.next().unwrap() } else { c.to_string() };
    let named: String = matrix(",", "_", ",\n").chars().map(&mut name).collect();
    vec![
        format!(
            "sudoku([[A,B,C,D],[E,F,G,H],[I,J,K,L],[M,N,O,_]]) :- sum([1,2,3,4], #=, A).\n\
             p({named}).\nmain :- write('[[1,_,_,_],[_,_,2,_],[_,3,_,_],[_,_,_,4]]').\n"
        ),
        format!("go :- sudoku({}).\n", joined(",", "_", "{}", "\n\t,")),
        lines(",", "_", "row([{}])."),
        format!(
            "STEPS = [[0, 1, 0, -1], [1, 0, -1, 0]]\nNAMES = {{'a': (1, 2)}}\n\
             def box(i):\n    return (i // 3) * 3 + rows[i % 3]\n\
             board = [  # it's hard\n{}]\nprint(\"-\" * 21, [1, 2, 3, 4, 5, 6, 7, 8, 9])\n",
            lines(", ", "0", "    [{}],")
        ),
        format!("PUZZLES = {{'easy': ({},),}}\n", joined(", ", "0", "({})", ",\n")),
        format!("grid = '{ZEROS}'\nassert solve(grid)\n"),
        format!("grid = \"\"\"\n{}\"\"\"\n", lines(" ", ".", "{}")),
        format!("[{}]", joined("), np.int64(", "0", "[np.int64({})]", ", ")),
        format!(
            "class Board {{\n  void run() {{\n    for (int i = 0; i < 9; i++) {{ f(0, 0, 0, 0); }}\n    \
             int[][] b = new int[][] {{\n{}\n    }};\n  }}\n}}\n",
            joined(", ", "0", "      new int[] {{}}", ",\n")
        ),
        format!("String s = {};\n", joined("", "0", "\"{}\"", " +\n    ")),
        format!("char b[9][9] = {{{}}};\n", joined("','", ".", "{'{}'}", ",\n")),
        format!("val b = listOf(\n{}\n)\n", joined(", ", "0", "listOf({})", ",\n")),
        format!("let b = vec![{}];\n", joined(", ", "0", "vec![{}]", ", ")),
        format!("let b = [|{}|]\n", joined("; ", "0", "[|{}|]", ";\n")),
        format!("b = [{}]\n", joined("", " ", "\"{}\"", ",\n")),
        format!(
            "m <- matrix(c({}),\n  nrow = 9,\n  byrow = TRUE)\n",
            joined(",", "NA", "{}", ",\n")
        ),
        format!("m <- rbind({})\n", joined("L, ", "0", "c({}L)", ",\n")),
        format!(";; A puzzle\n(defparameter *p* '({}))\n", joined(" ", "0", "({})", " ; a row\n")),
        format!("(define p (list {}))\n", joined(" ", "0", "'({})", " ")),
        format!("(setq p #2A({}))\n", joined(" ", "nil", "({})", "\n")),
        format!("%%HP: T(3);\n@ mine\n[{}]\n", lines(" ", "0", "[ {} ] @ row")),
        format!("{{-# LANGUAGE QuasiQuotes #-}}\np = [q|\n{}|]\n", lines("", "0", "  {}")),
        format!("x = [| 1: 2: 3: 4: 5: 6: 7: 8: 9:\n{} |];\n", lines(", ", "0", " | 1: {}")),
    ]
}

#[test]
fn a_quoted_atom_is_only_text() {
    let term = matrix(",", "_", ",");
    let was = format!("was {OTHER}");
    for atom in [
        "No #2",
        "100% logic",
        "[hard",
        "a) b]",
        "it''s",
        "it\\'s",
        "http://a.b/1",
        "/*",
        &was,
        OTHER,
    ] {
        gives(format!("puzzle('{atom}', {term}).\n").repeat(2), &[EXAMPLE; 2]);
    }
    gives(format!("note('{was}').\nnote('{term}').\np({term}).\n"), &[EXAMPLE]);
}

#[test]
fn comments_hold_no_puzzles() {
    let term = matrix(",", "_", ",");
    gives(format!("q(1). /* was {OTHER}\n{term}\n*/\nq(2). % {OTHER}\np({term}).\n"), &[EXAMPLE]);
    gives(
        format!("p({term}).\n/* {term}\n"),
        &[EXAMPLE, "line 2, column 1: this comment is never closed"],
    );
}

#[test]
fn strings_in_a_list_may_be_whole_puzzles() {
    let term = matrix(", ", "*", ", ");
    gives(format!("[\n  \"{term}\",\n  \"{term}\"\n]\n"), &[EXAMPLE; 2]);
    gives(format!("all = [\n  '{ZEROS}',\n  '{OTHER}',\n]\n"), &[EXAMPLE, OTHER]);
    gives(format!("cases = [\n  (\"{ZEROS}\", \"{SOLUTION}\"),\n]\n"), &[EXAMPLE]);
}

#[test]
fn r_fills_a_matrix_by_columns_unless_told_otherwise() {
    let columns: Vec<&str> = (0..81).map(|at| &ZEROS[at % 9 * 9 + at / 9..][..1]).collect();
    let expected = format!("{EXAMPLE} warning: R fills this matrix column by column");
    gives(format!("m <- matrix(c({}), 9, 9)", columns.join(",")), &[&expected]);
}

#[test]
fn a_variable_in_two_cells_gets_a_warning() {
    gives(
        "p([[A,_,_,1],[_,_,A,_],[_,B,_,_],[_,_,_,_]]).",
        &["the variable 'A' is in several cells"],
    );
    gives(matrix(",", "EMPTY", ","), &[EXAMPLE]);
    gives(matrix(",", "0", ",").replacen('1', "I", 1), &["found 'I', expected a digit"]);
}

#[test]
fn a_missing_bracket_costs_one_puzzle() {
    let term = matrix(",", "_", ",\n");
    for (damaged, message) in [
        (term.replace("]]", "]"), "line 1, column 3: this bracket is never closed"),
        (term.replacen("],", ",", 1), "line 2, column 1: found '[', expected ']'"),
        (term.replacen(",", ",,", 1), "line 1, column 7: found ','"),
    ] {
        gives(format!("p({damaged}).\np({term}).\n"), &[message, EXAMPLE]);
    }
    gives(
        format!("Puzzle (hard\n{}Puzzle [no 2\n{OTHER}\n", lines("", ".", "{}")),
        &[EXAMPLE, OTHER],
    );
}

#[test]
fn a_transposed_matrix_is_read_as_the_program_has_it() {
    let cells = Vec::from_iter((0..81).map(|at| &ZEROS[at % 9 * 9 + at / 9..][..1]));
    let columns = |separator| Vec::from_iter(cells.chunks(9).map(|column| column.join(separator)));
    let nested = format!("[[{}]]", columns(", ").join("],\n["));
    let flat = cells.join(",");
    let expected = format!("{EXAMPLE} warning: the program transposes this matrix");
    for text in [
        format!("g = np.array({nested}).T"),
        format!("g = np.array(\n{nested},\ndtype=int,\n).T.tolist()"),
        format!("g = np.array({nested}).transpose()"),
        format!("g = np.transpose(np.array({nested}))"),
        format!("g = np.array([{flat}]).reshape(9, 9).T"),
        format!("g = list(zip(*{nested}))"),
        format!("g = {nested}.transpose"),
        format!("g = transpose {nested}"),
        format!("g = [{}]';", columns(" ").join("; ")),
        format!("m <- t(matrix(c({flat}), 9, byrow = TRUE))"),
        format!("m <- t(rbind(c({})))", columns(",").join("), c(")),
        format!("m <- matrix(c({flat}), 9, byrow = TRUE) |> t()"),
    ] {
        gives(format!("{text}\n"), &[&expected]);
    }
}

#[test]
fn a_matrix_that_ends_up_as_it_is_written_is_not_turned() {
    let flat = rows(",", "0", "{}").join(",");
    let nested = matrix(",", "0", ",\n");
    for text in [
        format!("m <- t(matrix(c({flat}), nrow = 9))"),
        format!("g = transpose(reshape([{flat}], [9, 9]))"),
        format!("t({nested})."),
        format!("echo '{nested}'"),
        format!("g = {nested}\ncolumns = np.array(g).T\nback = reversed(g[0])"),
        format!("g = [{flat}]\nprint(np.flip(g))"),
    ] {
        gives(format!("{text}\n"), &[EXAMPLE]);
    }
}

#[test]
fn a_matrix_that_is_rearranged_in_another_way_is_refused() {
    let nested = matrix(",", "0", ",");
    for text in [
        format!("g = np.rot90({nested})"),
        format!("g = np.array({nested})[::-1]"),
        format!("g = np.array([{}]).reshape((9, 9), order='F')", rows(",", "0", "{}").join(",")),
    ] {
        gives(text, &["the program rearranges this matrix"]);
    }
}
