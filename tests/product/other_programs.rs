//! Real solvers, Prolog, a proof checker, another generator, and a real terminal.

use crate::support::*;
use sudoku_sat::Encoding;

const SOLVERS: [&str; 5] = ["minisat", "picosat", "cadical", "cryptominisat5", "z3"];

#[test]
#[ignore = "needs SAT solvers"]
fn each_solver_takes_our_formula_and_we_take_its_answer() {
    for (input, code) in [
        ("--demo easy", 0),
        ("--demo hard", 0),
        ("puzzles/killer.json", 0),
        ("puzzles/jigsaw.json", 0),
        (NO_SOLUTION, 1),
    ] {
        let expected = run(&format!("solve {input} --to line")).exits(code);
        for presolve in ["on", "off"] {
            let folder = Folder::new();
            folder.write("f.cnf", run(&format!("dimacs {input} --presolve {presolve}")).text());
            for solver in SOLVERS {
                let answer = match solver {
                    "minisat" => {
                        folder.start(command("minisat f.cnf model"), "");
                        folder.read("model")
                    }
                    "z3" => folder.start(command("z3 -dimacs f.cnf"), "").out,
                    _ => folder.start(command(&format!("{solver} f.cnf")), "").out,
                };
                let named = run(&format!(
                    "solve {input} --to line --solver {solver} --presolve {presolve}"
                ));
                for run in [folder.feed("decode f.cnf --to line", &answer), named] {
                    run.exits(expected.code).prints(&expected.out);
                }
            }
        }
    }
}

#[test]
#[ignore = "needs cadical"]
fn every_encoding_decodes() {
    let folder = Folder::new();
    let large = puzzles(&read("puzzles/16x16.txt"))[0].to_json();
    for text in [read("puzzles/hard.pl"), large] {
        let expected = feed("solve --to line", text.clone()).text();
        for (encoding, presolve) in Encoding::built_in().flat_map(|e| [(e, "on"), (e, "off")]) {
            let export = format!("dimacs --encoding {} --presolve {presolve}", encoding.name());
            folder.write("f.cnf", feed(&export, text.clone()).text());
            let answer = folder.start(command("cadical f.cnf"), "").out;
            folder.feed("decode f.cnf --to line", &answer).exits(0).prints(&expected);
        }
    }
}

#[test]
#[ignore = "needs SAT solvers"]
fn compare_and_count_work_through_each_solver() {
    let arguments = format!(
        "compare --demo hard --encodings minimal --to json --solvers {}",
        SOLVERS.join(",")
    );
    let rows = run(&arguments).exits(0).objects();
    assert_eq!(rows.iter().filter(|row| row["conflicts"].is_number()).count(), SOLVERS.len());
    for solver in SOLVERS {
        run(&format!("count {TWO_SOLUTIONS} --solver {solver}")).exits(0).prints("2");
    }
}

#[test]
#[ignore = "needs SWI-Prolog"]
fn prolog_reads_our_term() {
    let goal = "use_module(library(clpfd)), read(Rows), maplist(all_distinct, Rows), \
                append(Rows, Cells), maplist(write, Cells)";
    let term = run("solve puzzles/example.pl").text() + ".\n";
    Run::of(command(&format!("swipl -q -g '{goal}' -t halt")), term).exits(0).shows(SOLUTION);
}

#[test]
#[ignore = "needs the proof checker rate"]
fn proofs_are_accepted_and_damaged_ones_are_not() {
    let check = |folder: &Folder| folder.start(command("rate formula.cnf proof.drat"), "");
    let clauses = |cnf: &str| {
        Vec::from_iter(cnf.lines().filter(|line| !line.starts_with(['c', 'p'])).map(String::from))
    };
    let proven = |input: &str, verdict: &str| {
        let (folder, is_unique) = (Folder::new(), verdict == "unique");
        let mut unique = tool(&format!("unique {input} --proof"));
        unique.arg(folder.path());
        Run::of(unique, "").exits(if is_unique { 0 } else { 1 }).prints(verdict);
        check(&folder).exits(0).shows("s VERIFIED");

        // It is this puzzle's formula that is refuted, with a clause more if there is a solution.
        let formula = clauses(&folder.read("formula.cnf"));
        let export = clauses(&run(&format!("dimacs {input}")).text());
        assert!(formula.starts_with(&export), "{input}");
        assert_eq!(formula.len(), export.len() + usize::from(is_unique), "{input}");
        folder
    };
    proven("--demo easy", "unique");
    proven("puzzles/killer.json", "unique");
    proven("--demo 17 --presolve on", "unique");
    proven(NO_SOLUTION, "unsolvable");
    proven("11..............", "unsolvable");
    check(proven("--demo hard", "unique").write("proof.drat", "0\n"))
        .exits(1)
        .shows("s NOT VERIFIED");
}

#[test]
#[ignore = "needs qqwing"]
fn qqwing_finds_generated_puzzles_unique() {
    let made = run("generate --count 200 --seed 1").text();
    let verdicts = Run::of(command("qqwing --solve --count-solutions --nosolution"), made).text();
    assert_eq!(verdicts.matches("The solution to the puzzle is unique.").count(), 200);
}

/// A shell in a terminal of its own.
struct Terminal(Folder);

impl Terminal {
    fn running(arguments: &str) -> Terminal {
        let terminal = Terminal(Folder::new());
        let script = format!("'{BINARY}' {arguments}; echo exit code $?; stty -a; sleep 600");
        terminal.0.write("run.sh", script);
        terminal.tmux("new-session -d -x 100 -y 40 'sh run.sh'");
        terminal
    }

    fn tmux(&self, arguments: &str) -> String {
        self.0.start(command(&format!("tmux -u -f /dev/null -S socket {arguments}")), "").out
    }

    #[track_caller]
    fn press(&self, keys: &str, expected: &str) {
        self.tmux(&format!("send-keys {keys}"));
        eventually(expected, || self.tmux("capture-pane -p").contains(expected));
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux("kill-server");
    }
}

#[cfg(feature = "edit")]
#[test]
#[ignore = "needs tmux"]
fn the_editor_works_in_a_real_terminal() {
    let terminal = Terminal::running("edit new.sdm --size 4");
    terminal.press("", "several solutions");
    terminal.press("1 Right 1", "no solution: r1c1 and r1c2 are both 1");
    terminal.press("0 Down Right 2 Down Left 3 Down Right Right 4", "unique solution");
    terminal.press("m", "│  1  24 │ 34   3 │");
    terminal.press("m h", "Hint 1 of 3: look at block 1.");
    terminal.press("h h", "Hint 3 of 3: r1c2 is 2");
    terminal.press("Enter", "│ 1  2 │ 4  3 │");
    terminal.press("q", "Save before leaving?");
    terminal.press("y", "exit code 0");
    terminal.press("", " icanon");
    assert_eq!(terminal.0.read("new.sdm"), "1.....2..3.....4\n");
}

#[test]
#[ignore = "needs tmux"]
fn bare_solve_on_a_terminal_is_the_dialogue() {
    let terminal = Terminal::running("solve");
    terminal.press("", "Please enter puzzle as matrix:");
    terminal.press("[[1,x,x,x],[x,x,2,x], Enter [x,3,x,x],[x,x,x,4]] Enter", "| 1 2 | 4 3 |");
    terminal.press("", "exit code 0");
}
