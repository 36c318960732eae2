//! The manual's examples, and the help that is made from the command line's definitions.

use crate::support::*;
use std::path::{Path, PathBuf};

/// Whether the output is as shown, where a line `...` stands for any number of lines.
fn matches(shown: &[&str], output: &[&str]) -> bool {
    match shown {
        [] => output.is_empty(),
        ["...", rest @ ..] => (0..=output.len()).any(|skipped| matches(rest, &output[skipped..])),
        [line, rest @ ..] => output.first() == Some(line) && matches(rest, &output[1..]),
    }
}

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    Path::new(folder).read_dir().unwrap().map(|file| file.unwrap().path())
}

/// Runs each `$` line of each `console` block, in a folder that has the sample puzzles.
#[test]
#[ignore = "needs bash, cadical, rate and GNU parallel"]
fn the_examples_print_what_the_manual_shows() {
    let binaries = Path::new(BINARY).parent().unwrap().display();
    let search_path = format!("{binaries}:{}", std::env::var("PATH").unwrap());
    let pages = files_in("docs").filter(|page| page.extension().is_some_and(|end| end == "md"));
    let mut count = 0;
    for page in pages.chain(["README.md".into()]) {
        let (folder, text) = (Folder::new(), read(&page));
        std::fs::create_dir(folder.path().join("puzzles")).unwrap();
        for file in files_in("puzzles") {
            folder.write(file.to_str().unwrap(), read(&file));
        }
        let blocks =
            text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let lines: Vec<&str> = example.lines().collect();
            let mut shell = command("bash -c");
            shell.arg(format!("exec 2>&1; {}", lines[0])).env("PATH", &search_path);
            let output = folder.start(shell, "").out;
            let is_as_shown = matches(&lines[1..], &output.lines().collect::<Vec<_>>());
            assert!(is_as_shown, "{}: {} printed\n{output}", page.display(), lines[0]);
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
