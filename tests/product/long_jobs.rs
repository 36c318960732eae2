//! Long jobs print as they go, and keep to one time limit for each puzzle.
//!
//! No test here races the clock. Where a limit must be reached, the work is beyond any machine, or a
//! solver sleeps past it, so that a slow or busy machine gives the same answer.

use crate::support::*;
use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Stdio};

/// A run that would go on for hours. Dropping this ends it.
struct Endless {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Endless {
    fn start(folder: &Folder, arguments: &str) -> Endless {
        let mut command = tool(arguments);
        let mut child = command.current_dir(folder.path()).stdout(Stdio::piped()).spawn().unwrap();
        Endless { lines: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    fn line(&mut self) -> String {
        self.lines.next().unwrap().unwrap()
    }
}

impl Drop for Endless {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_endless_list_takes_little_memory_and_so_does_the_one_behind_it() {
    let folder = Folder::new();
    folder.write("empty.txt", empty_grid(9));
    let arguments = "solve empty.txt empty.txt --all --limit 1000000000000 --to json --jobs 2";
    let mut run = Endless::start(&folder, arguments);
    let mut peak_after = |more_bytes: usize| {
        let mut bytes = 0;
        while bytes < more_bytes {
            bytes += run.line().len();
        }
        let status = read(format!("/proc/{}/status", run.child.id()));
        let peak = status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap();
        peak.parse::<usize>().unwrap() * 1024
    };
    let early = peak_after(1_000_000);
    let late = peak_after(5_000_000);
    assert!(late - early < 2_000_000, "{early} bytes, and then {late}");
}

#[cfg(unix)]
#[test]
fn a_solution_is_printed_though_the_search_for_the_next_stalls() {
    let folder = Folder::new();
    folder.write("answer", read("tests/stored/format-1-full.model"));
    // It answers once, and then waits for as long as the program that started it lives.
    folder.write("solver.sh", "cat answer && rm answer || while kill -0 $PPID; do sleep 1; done");
    let flags = "--all --presolve off --solver 'sh solver.sh' --timeout 600";
    let mut run = Endless::start(&folder, &format!("solve 1.....2..3.....4 {flags}"));
    assert_eq!(run.line(), "1243342143122134");
    rustix::process::kill_process(
        rustix::process::Pid::from_child(&run.child),
        rustix::process::Signal::TERM,
    )
    .unwrap();
    // It was still searching: a time-out would have given 3.
    assert_eq!(run.child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_step_is_printed_before_the_rest_are_found() {
    let folder = Folder::new();
    // A puzzle's warning goes out with the first of its output, so it shows how much that was.
    folder.write("warned.txt", "1.....2..3.....4 2134341243211243");
    let both = std::fs::File::create(folder.path().join("both.txt")).unwrap();
    let mut command = tool("explain warned.txt");
    command.current_dir(folder.path()).stdout(both.try_clone().unwrap()).stderr(both);
    assert!(command.status().unwrap().success());
    let text = folder.read("both.txt");
    let [first, warning, second] =
        ["1. ", "warning: ", "\n2. "].map(|part| text.find(part).unwrap());
    assert!(first < warning && warning < second, "{text}");
}

#[test]
fn long_lists_keep_their_order_and_their_gaps_on_any_threads() {
    let folder = Folder::new();
    folder
        .write("many.txt", empty_grid(9))
        .write("two.txt", TWO_SOLUTIONS)
        .write("none.txt", NO_SOLUTION);
    let list = |flags: &str| {
        let files = "many.txt two.txt many.txt none.txt many.txt";
        folder.run(&format!("solve {files} --all --limit 1500 {flags}")).exits(1).out
    };
    let lines = list("--to line --jobs 1");
    let lengths = Vec::from_iter(lines.split("\n\n").map(|list| list.lines().count()));
    assert_eq!(lengths, [1500, 2, 1500, 1, 1500]);
    assert!(list("--to line --jobs 4") == lines);
    let grids = list("--to grid --jobs 4");
    assert_eq!(grids.split("\n\n").count(), lengths.iter().sum::<usize>());
    assert!(!grids.contains("\n\n\n"));
}

#[cfg(unix)]
#[test]
fn a_further_question_gets_only_the_time_that_the_verdict_left() {
    let folder = Folder::new();
    folder.write("answer", read("tests/stored/format-1-full.model"));
    // The verdict takes two calls. The first call and the third each take most of the limit.
    let script = "echo >> calls; case $(($(wc -l < calls))) in 1|3) sleep 1; esac
        cat answer && rm answer || echo s UNSATISFIABLE";
    let flags = "--candidates --presolve off --solver 'sh solver.sh' --timeout 1.9";
    let run = folder.write("solver.sh", script).run(&format!("unique 1.....2..3.....4 {flags}"));
    run.exits(3).prints("unknown");
}

#[cfg(unix)]
#[test]
fn a_proof_that_runs_out_of_time_leaves_no_file() {
    let folder = Folder::new();
    folder.write("holes.json", pigeonholes()).write("solver.sh", "echo s UNSATISFIABLE");
    let flags = "--solver 'sh solver.sh' --encoding minimal --presolve off --timeout 1";
    folder.run(&format!("unique holes.json {flags} --proof out")).exits(3).says("time limit");
    assert_eq!(folder.files(), ["holes.json", "solver.sh"]);
}

#[test]
fn a_run_that_ends_while_its_clauses_load_counts_at_the_limit() {
    let arguments = "compare - --encodings extended --timeout 0.01 --to json";
    let row = &feed(arguments, empty_grid(49)).exits(0).objects()[0];
    assert_eq!(["timeouts", "variables"].map(|name| &row[name]), [1, 49 * 49 * 49]);
    assert!(row["worst_ms"].as_f64().unwrap() >= 10.0, "{row}");
}

#[test]
fn generating_gives_up_on_each_puzzle_at_the_limit() {
    for flags in [
        "--size 16 --timeout 0.000000001",
        "--size 16 --difficulty fiendish --timeout 0.000000001",
        "--size 36 --difficulty expert --timeout 0.05",
        "--size 256 --timeout 0.05",
        "--timeout 0.000000001",
    ] {
        let run = run(&format!("generate --count 2 --seed 1 {flags}"));
        run.exits(3).prints("unknown\nunknown").says("puzzle 2: gave up: the time limit");
    }
}

#[test]
fn a_time_limit_does_not_change_what_is_generated_in_time() {
    for flags in ["--count 20", "--count 3 --difficulty hard", "--size 6 --rules diagonal"] {
        let arguments = format!("generate --seed 1 {flags}");
        run(&format!("{arguments} --timeout 600")).exits(0).prints(&run(&arguments).text());
    }
}
