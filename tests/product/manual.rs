//! The manual's examples, and the help that is made from the command line's definitions.

use crate::support::*;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Whether the output is as shown, where a line `...` stands for one line or more.
fn matches(shown: &[&str], output: &[&str]) -> bool {
    match shown {
        [] => output.is_empty(),
        ["...", rest @ ..] => (1..=output.len()).any(|skipped| matches(rest, &output[skipped..])),
        [line, rest @ ..] => output.first() == Some(line) && matches(rest, &output[1..]),
    }
}

/// Notes each exit code of ours, which a pipe or a later command would hide.
const PRELUDE: &str = r#"exec 2>&1
sudoku-sat() { command sudoku-sat "$@"; local code=$?; echo $code >> "$CODES"; return $code; }"#;

/// The exit code that goes with what an example shows. Any other failure is shown by ending the
/// example with `; echo $?`.
fn implied_code(example: &str, shown: &[&str]) -> i32 {
    let shows = |start: &str| shown.iter().any(|line| line.starts_with(start));
    if example.ends_with("; echo $?") {
        shown.last().unwrap().parse().unwrap()
    } else if shows("invalid") {
        2
    } else if shows("unknown") {
        3
    } else {
        i32::from(shows("unsolvable") || shows("multiple") || shows("Board is not solved"))
    }
}

#[track_caller]
fn check_example(folder: &Folder, example: &str, shown: &[&str]) {
    let binaries = Path::new(BINARY).parent().unwrap().display();
    let search_path = format!("{binaries}:{}", std::env::var("PATH").unwrap());
    let codes = tempfile::NamedTempFile::new().unwrap();
    let mut shell = command("bash -c");
    shell.arg(format!("{PRELUDE}\n{example}")).env("PATH", search_path).env("CODES", codes.path());
    let Run { code, out, .. } = folder.start(shell, "");
    assert!(matches(shown, &Vec::from_iter(out.lines())), "{example} printed\n{out}");

    let mut failures = BTreeSet::from([code]);
    failures.extend(read(codes.path()).lines().map(|code| code.parse::<i32>().unwrap()));
    failures.insert(0);
    let expected = BTreeSet::from([0, implied_code(example, shown)]);
    assert_eq!(failures, expected, "the exit codes of {example}, which printed\n{out}");
}

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    Path::new(folder).read_dir().unwrap().map(|file| file.unwrap().path())
}

/// Runs each `$` line of each `console` block, in a folder that has the sample puzzles and
/// programs.
#[test]
#[ignore = "needs bash, cadical, minisat, python3, rate and GNU parallel"]
fn the_examples_print_what_the_manual_shows() {
    let pages = files_in("docs").filter(|page| page.extension().is_some_and(|end| end == "md"));
    let mut count = 0;
    for page in pages.chain(["README.md".into()]) {
        let folder = Folder::new();
        let text = read(&page);
        for samples in ["puzzles", "examples"] {
            std::fs::create_dir(folder.path().join(samples)).unwrap();
            for file in files_in(samples).filter(|path| path.is_file()) {
                folder.write(file.to_str().unwrap(), read(&file));
            }
        }
        let blocks =
            text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let lines: Vec<&str> = example.lines().collect();
            check_example(&folder, lines[0], &lines[1..]);
            count += 1;
        }
    }
    assert!(count > 10);
}

#[test]
fn completions_and_man_pages_cover_the_commands() {
    for shell in ["bash", "zsh", "fish"] {
        run(&format!("completions {shell}")).exits(0).shows("minimize").shows("presolve");
    }
    run("man").exits(0).shows(".TH sudoku-sat 1").shows("minimize");
    run("man solve").exits(0).shows("presolve");
}
