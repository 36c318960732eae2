//! `solve`, and what every command does alike.

use crate::support::*;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use sudoku_sat::{Count, Form, Outcome, Shape, Solver};

const FILLED_TERM: &str = "\
[[3, 7, 8, 1, 9, 4, 5, 2, 6],
 [9, 6, 4, 2, 8, 5, 1, 3, 7],
 [1, 5, 2, 7, 3, 6, 4, 9, 8],
 [5, 4, 7, 3, 6, 9, 8, 1, 2],
 [2, 9, 6, 8, 1, 7, 3, 5, 4],
 [8, 1, 3, 4, 5, 2, 6, 7, 9],
 [4, 2, 1, 6, 7, 3, 9, 8, 5],
 [7, 8, 9, 5, 4, 1, 2, 6, 3],
 [6, 3, 5, 9, 2, 8, 7, 4, 1]]
";

#[test]
fn a_term_takes_the_whole_route_through_cnf() {
    let run = run("solve puzzles/example.pl --stats")
        .says("CNF and varisat (encoding extended, presolve off)")
        .says("729 variables, 12024 clauses");
    assert_eq!(run.text(), FILLED_TERM);
}

#[test]
fn lines_go_to_bitboard_unless_an_encoding_is_named() {
    let lines = format!("{EXAMPLE}\n{EXAMPLE}\n");
    let solutions = format!("{SOLUTION}\n{SOLUTION}\n");
    feed("solve --stats", lines.clone()).exits(0).prints(&solutions).says("route: bitboard");
    feed("solve --stats --encoding triads", lines)
        .exits(0)
        .prints(&solutions)
        .says("route: CNF and varisat (encoding triads, presolve on), 2 puzzles");
}

#[test]
fn every_route_gives_the_same_answers() {
    let expected = run("solve puzzles/sample.txt puzzles/hard.txt").text();
    assert_eq!(expected.lines().count(), 104);
    for (flags, route) in [
        ("--solver bitboard", "bitboard"),
        ("--solver varisat", "varisat"),
        ("--solver varisat --presolve off", "presolve off"),
        ("--solver batsat", "batsat"),
        ("--solver logic", "logic"),
        ("--encoding triads", "triads"),
        ("--jobs 1", "bitboard"),
        ("--jobs 5", "bitboard"),
    ] {
        let run = run(&format!("solve puzzles/sample.txt puzzles/hard.txt {flags} --stats"));
        run.exits(0).prints(&expected).says(route);
    }
}

#[test]
fn a_batch_has_one_record_for_each_puzzle_and_the_worst_exit_code() {
    let clash = format!("11{}", ".".repeat(79));
    let input = format!("# a comment\r\n{EXAMPLE}\r\n{clash}\r\n{}\r\n{EXAMPLE}", &EXAMPLE[1..]);
    for flags in ["", "--solver varisat", "--solver logic"] {
        feed(&format!("solve {flags}"), input.clone())
            .exits(2)
            .prints(&format!("{SOLUTION}\nunsolvable\ninvalid\n{SOLUTION}"))
            .says("stdin, line 3: no solution: r1c1 and r1c2 are both 1")
            .says("stdin, line 4, column 80: the line has 80 cells, expected 81");
    }
    run(&format!("solve {clash}")).exits(1).says("r1c1 and r1c2 are both 1");
}

#[test]
fn json_has_a_status_for_each_record() {
    let run = feed("solve --to json", format!("{EXAMPLE}\n{NO_SOLUTION}\n{}\n", &EXAMPLE[3..]));
    let objects = run.exits(2).objects();
    let statuses: Vec<_> = objects.iter().map(|object| &object["status"]).collect();
    assert_eq!(statuses, ["solved", "unsolvable", "invalid"]);
    assert_eq!(
        (&objects[0]["puzzle"][0][0], &objects[0]["solution"][0][0]),
        (&0.into(), &3.into())
    );
}

#[test]
fn a_missing_file_costs_only_itself() {
    run("solve no-such-file puzzles/example.pl").exits(2).prints(FILLED_TERM).says("no-such-file");
}

#[test]
fn a_time_limit_that_ends_before_the_search_gives_unknown() {
    let empty = Form::Line.write(random_puzzle(Shape::for_side(36).unwrap(), 0, 0).givens());
    for solver in ["varisat", "batsat", "logic"] {
        let arguments = format!("solve --timeout 0.000001 --solver {solver}");
        feed(&arguments, empty.clone()).exits(3).prints("unknown");
    }
}

#[test]
fn a_time_limit_stops_a_sat_solver_in_mid_search() {
    for solver in ["varisat", "batsat"] {
        let flags = "--encoding minimal --presolve off --to line --stats";
        // The limit grows until it leaves time to load the formula, however slow the machine is.
        let has_stopped_a_search = (-2..8).any(|power| {
            let arguments =
                format!("solve --solver {solver} {flags} --timeout {}", 2f64.powi(power));
            let run = feed(&arguments, pigeonholes()).exits(3).prints("unknown");
            run.err.contains("formula: 4096 variables")
        });
        assert!(has_stopped_a_search);
    }
}

#[test]
fn a_time_limit_stops_an_endless_count() {
    for solver in ["auto", "bitboard", "logic", "varisat", "batsat"] {
        let flags = format!("--solver {solver} --limit 1000000000000 --timeout 0.1");
        run(&format!("count {} {flags}", ".".repeat(81))).exits(3).prints("unknown");
    }
}

#[test]
fn a_program_that_writes_a_line_and_waits_gets_its_answer() {
    let mut child = tool("solve").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for _ in 0..3 {
        writeln!(input, "{EXAMPLE}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), SOLUTION);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut command = tool("generate --count 100000000 --seed 1");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn a_long_file_keeps_its_order_on_any_number_of_threads() {
    let line = |seed| Form::Line.write(random_puzzle(Shape::CLASSIC, 35, seed).givens());
    let folder = Folder::new();
    folder.write("in.txt", (0..9000).map(line).collect::<String>());
    let solutions = folder.run("solve in.txt --jobs 1").text();
    folder.run("solve in.txt --jobs 4").exits(0).prints(&solutions);
    folder.feed("verify --puzzle in.txt", &solutions).exits(0);
}

#[test]
fn the_dialogue_shows_each_step() {
    feed("solve --interactive", read("puzzles/example.pl"))
        .exits(0)
        .shows(
            "Please enter puzzle as matrix:\n+-------+-------+-------+\n| x x 8 | 1 x x | 5 x x |",
        )
        .shows("Setting up constraints ... DONE\nSolving constraints     ... DONE\n")
        .shows("| 3 7 8 | 1 9 4 | 5 2 6 |");
}

#[test]
fn the_demos_are_what_they_claim() {
    run("show --demo easy --to line").exits(0).prints(EXAMPLE);
    run("show --demo 17 --to line").exits(0).prints(
        ".......1.4.........2...........5.4.7..8...3....1.9....3..4..2...5.1........8.6...",
    );
    run("explain --demo easy").shows("Grade: easy");
    run("explain --demo hard").shows("Grade: extreme");
}

#[test]
fn every_size_is_solved() {
    for (rows, columns) in [(2, 2), (2, 3), (3, 2), (2, 4), (2, 5), (4, 3), (4, 4), (5, 5), (9, 9)]
    {
        let percent = if rows == 9 { 75 } else { 40 };
        let puzzle = random_puzzle(Shape::with_blocks(rows, columns).unwrap(), percent, 1);
        let Ok(Outcome::Solved(grid)) = sudoku_sat::solve(&puzzle) else { panic!("{puzzle:?}") };
        assert_eq!(puzzle.check(&grid), Ok(()));
    }
}

#[test]
fn guessing_on_a_large_grid_is_repeatable_and_never_changes_a_verdict() {
    let shape = Shape::for_side(25).unwrap();
    for seed in 0..5 {
        let puzzle = random_puzzle(shape, 44, seed);
        let (solutions, count) = Solver::new().solutions(&puzzle, 2).unwrap();
        assert_eq!(count, Count::AtLeast(2));
        assert_ne!(solutions[0], solutions[1]);
        assert_eq!(Solver::new().solutions(&puzzle, 2).unwrap().0, solutions);
    }
    // Four cells of the first row share three digits, which presolve does not notice.
    let mut marks = vec![sudoku_sat::DigitSet::up_to(25); 625];
    (0..4).for_each(|cell| marks[6 * cell] = [1, 2, 3].into_iter().collect());
    let impossible = random_puzzle(shape, 0, 0).with_pencilmarks(marks).unwrap();
    assert_eq!(sudoku_sat::solve(&impossible).unwrap(), Outcome::Unsolvable);
}

#[test]
fn tall_blocks_are_suggested_when_they_fit() {
    let tall = Form::Line.write(random_puzzle(Shape::with_blocks(3, 2).unwrap(), 70, 1).givens());
    feed("solve", tall.clone()).exits(1).says("try --block 3x2");
    feed("solve --block 3x2", tall).exits(0);
}

#[test]
fn a_sparse_grid_with_no_solution_does_not_stall_the_kernel() {
    let mut cells = vec!['.'; 81];
    // Block 8 needs 1, 5 and 6 in the same two cells.
    let givens = [(5, '5'), (12, '6'), (14, '1'), (28, '1'), (30, '5'), (39, '1'), (41, '6')];
    givens.into_iter().for_each(|(index, digit)| cells[index] = digit);
    [(54, '5'), (55, '6'), (61, '1')].into_iter().for_each(|(index, digit)| cells[index] = digit);
    let line: String = cells.into_iter().collect();
    feed("solve", format!("{line}\n{EXAMPLE}\n"))
        .exits(1)
        .prints(&format!("unsolvable\n{SOLUTION}"));
}

#[test]
fn a_lone_puzzle_with_several_solutions_gets_a_warning() {
    const WARNING: &str = "warning: the puzzle has several solutions";
    let mistyped = "000000080\n090003000\n006805070\n020600049\n000200050\n008040007\n\
                    000900030\n370000006\n105004000\n";
    let line = mistyped.replace('\n', "");
    let folder = Folder::new();
    folder.write("paper.txt", mistyped);
    let in_bulk = feed("solve", format!("{line}\n{line}\n")).exits(0);
    assert_eq!(in_bulk.err, "");
    for alone in
        [folder.run("solve paper.txt"), run(&format!("solve {line}")), feed("solve", &*line)]
    {
        alone.exits(0).says(WARNING);
    }
    feed("solve", &*line).prints(in_bulk.out.lines().next().unwrap());
    feed("solve --stats", &*line).says(", 1 puzzle\n");
    feed("solve --rules anti-king", empty_grid(9)).exits(0).says(WARNING);
    feed("solve", empty_grid(16)).exits(0).says(WARNING);
    feed("solve", empty_grid(25)).exits(0).says(WARNING);
    for proper in ["--demo hard", "puzzles/killer.json", "puzzles/16x16.txt"] {
        assert_eq!(run(&format!("solve {proper}")).exits(0).err, "");
    }
}
