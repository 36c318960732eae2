//! Solvers that misbehave, played by small scripts.

use crate::support::*;
use rustix::process::{Pid, Signal, kill_process};
use std::process::{Command, Stdio};
use std::thread::JoinHandle;

/// `solve` with this script as its solver, and with its temporary files in the folder.
fn solving_with(script: &str, flags: &str, folder: &Folder) -> Command {
    std::fs::create_dir_all(folder.path().join("scratch")).unwrap();
    folder.write("solver.sh", script);
    let mut command = tool(&format!("solve --demo hard --solver 'sh solver.sh' {flags}"));
    command.current_dir(folder.path()).env("TMPDIR", folder.path().join("scratch"));
    command
}

/// A script that starts the real solver, which holds the pipe `alive` open for as long as it runs.
const STALLS: &str = "(touch started; exec sleep 300) > alive & wait";

/// A thread that ends once the real solver has started and ended.
fn watch_the_solver(folder: &Folder) -> JoinHandle<String> {
    folder.start(command("mkfifo alive"), "").exits(0);
    let pipe = folder.path().join("alive");
    std::thread::spawn(|| read(pipe))
}

fn assert_nothing_is_left(folder: &Folder, watcher: JoinHandle<String>) {
    assert_eq!(folder.path().join("scratch").read_dir().unwrap().count(), 0);
    eventually("the solver end", || watcher.is_finished());
    assert_eq!(watcher.join().unwrap(), "");
}

#[test]
fn each_failure_gets_its_own_error() {
    for (script, cause) in [
        ("kill -KILL $$", "it was killed (signal: 9"),
        ("echo s UNKNOWN; kill -TERM $$", "it was killed (signal: 15"),
        ("echo s UNSATISFIABLE; kill -KILL $$", "it was killed (signal: 9"),
        ("echo s SATISFIABLE; echo v 1 2 3 0; kill -KILL $$", "it was killed (signal: 9"),
        ("sh -c 'kill -KILL $$'; exit $?", "it was killed (signal: 9"),
        ("echo out of memory >&2; exit 1", "it said: out of memory"),
        ("echo gibberish", "found 'gibberish'"),
        ("echo s SATISFIABLE; echo v 1 2 3 0", "its model is wrong"),
    ] {
        let folder = Folder::new();
        Run::of(solving_with(script, "", &folder), "").exits(2).prints("unknown").says(cause);
    }
    run("solve --demo hard --solver no-such-solver").exits(2).says("no-such-solver was not found");
}

#[test]
fn a_solver_that_gives_up_is_not_said_to_be_out_of_time() {
    let folder = Folder::new();
    folder.write("solver.sh", "echo s UNKNOWN; echo conflict limit >&2");
    for question in ["solve", "count", "unique", "solve --timeout 1000"] {
        let ran = folder.run(&format!("{question} --demo hard --solver 'sh solver.sh'")).exits(3);
        ran.says(
            "gave up: solver sh solver.sh answered that it does not know; it said: conflict limit",
        );
    }
}

#[test]
fn a_windows_path_keeps_its_backslashes() {
    for (command, words) in [
        (r"C:\tools\kissat.exe -q", r"C:\tools\kissat.exe -q"),
        (r#""C:\Program Files\z3.exe" "D:\logs\" {}"#, r"C:\Program Files\z3.exe D:\logs\ {}"),
        (r"\\server\share\cadical", r"\\server\share\cadical"),
        (r"..\bin\minisat", r"..\bin\minisat"),
        (r"python C:\Users\O'Neil\dpll.py", r"python C:\Users\O'Neil\dpll.py"),
        (r"'C:\Program Files\z3.exe' -q", r"C:\Program Files\z3.exe -q"),
        (r"my\ solver \$1", "my solver $1"),
    ] {
        assert_eq!(command.parse::<sudoku_sat::Backend>().unwrap().to_string(), words);
    }
    run(r"solve --demo hard --solver 'C:\no\such.exe -q'").exits(2).says(r"C:\no\such.exe was not");
}

#[test]
fn a_false_claim_of_no_solution_is_caught() {
    let folder = Folder::new();
    Run::of(solving_with("echo s UNSATISFIABLE", "", &folder), "")
        .exits(2)
        .says("varisat finds one");
    folder
        .run("compare --demo hard --solvers 'varisat,sh solver.sh'")
        .exits(2)
        .says("but there is one");
}

#[test]
fn each_build_of_glucose_is_understood() {
    let answer = read("tests/stored/format-1-full.model");
    let literals = answer.replace("s SATISFIABLE", "").replace('v', "");
    let solves = "echo s SATISFIABLE; cp literals \"$2\"";
    for (name, script, code, printed) in [
        ("glucose", solves, 0, "1243342143122134"),
        ("glucose_static", solves, 0, "1243342143122134"),
        ("glucose-syrup", "[ $# = 2 ] && [ $1 = -model ] && cat answer", 0, "1243342143122134"),
        ("glucose", "echo s INDETERMINATE; : > \"$2\"", 3, "unknown"),
    ] {
        let folder = Folder::new();
        folder.write("answer", &answer).write("literals", &literals);
        // Installed by another process: a script that this one has just written may count as busy.
        folder.write("script", format!("#!/bin/sh\n{script}"));
        folder.start(command(&format!("install script {name}")), "").exits(0);
        let arguments = format!("solve 1.....2..3.....4 --presolve off --solver ./{name}");
        folder.run(&arguments).exits(code).prints(printed);
    }
}

#[test]
fn a_solver_that_cannot_be_run_fails_once_for_the_whole_batch() {
    let folder = Folder::new();
    folder.write("solver", "#!/bin/sh\n");
    let run = folder.run(&format!("solve {EXAMPLE} {EXAMPLE} --solver ./solver"));
    assert_eq!(run.exits(2).prints("").says("not executable").err.lines().count(), 1);
}

#[test]
fn no_shell_reads_the_command() {
    let folder = Folder::new();
    folder.write("solver.sh", "printf '%s\\n' \"$@\" > arguments; echo s UNKNOWN");
    folder.run("solve --demo hard --solver 'sh solver.sh * $HOME > out ; touch file'").exits(3);
    assert!(folder.read("arguments").starts_with("*\n$HOME\n>\nout\n;\ntouch\nfile\n"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn a_time_out_ends_the_solver_and_what_it_started() {
    let folder = Folder::new();
    let watcher = watch_the_solver(&folder);
    // The limit grows until it leaves the solver time to start, however slow the machine is.
    let has_started = (-1..8).any(|power| {
        let flags = format!("--timeout {}", 2f64.powi(power));
        Run::of(solving_with(STALLS, &flags, &folder), "").exits(3).prints("unknown");
        folder.path().join("started").exists()
    });
    assert!(has_started);
    assert_nothing_is_left(&folder, watcher);
}

#[test]
fn an_interrupt_ends_the_solver_and_what_it_started() {
    let folder = Folder::new();
    let watcher = watch_the_solver(&folder);
    let mut child = solving_with(STALLS, "", &folder).stdin(Stdio::null()).spawn().unwrap();
    eventually("the solver start", || folder.path().join("started").exists());
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_nothing_is_left(&folder, watcher);
}
