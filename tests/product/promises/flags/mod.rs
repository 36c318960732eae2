//! Every released command, flag and value still runs, to the exit code that it had. `released.txt`
//! lists them, and `runs.txt` uses them. What they print is pinned by the transcripts.

use crate::support::*;
use std::collections::BTreeSet;

struct Case {
    arguments: String,
    /// The file that is given as standard input.
    input: Option<String>,
    exit_code: i32,
}

impl Case {
    fn command(&self) -> &str {
        self.arguments.split(' ').next().unwrap()
    }

    /// The command, the command with each word, and the command with each flag and its value.
    fn uses(&self) -> Vec<String> {
        let command = self.command();
        let words = Vec::from_iter(self.arguments.split(' ').skip(1));
        let mut uses = vec![command.to_string()];
        uses.extend(words.iter().map(|word| format!("{command} {word}")));
        for pair in words.windows(2) {
            uses.extend(pair[1].split(',').map(|value| format!("{command} {} {value}", pair[0])));
        }
        uses
    }
}

/// The lines of a file, with a line for each choice in `{a|b}`. `$NAME = text` defines `$NAME`.
fn expanded_lines(file: &str) -> Vec<String> {
    let mut definitions: Vec<(String, String)> = Vec::new();
    let mut lines = Vec::new();
    for line in read(format!("tests/product/promises/flags/{file}")).lines() {
        if let Some((name, text)) = line.split_once(" = ") {
            definitions.push((name.into(), text.into()));
        } else if !line.is_empty() && !line.starts_with('#') {
            let substitute =
                |line: String, (name, text): &(String, String)| line.replace(name, text);
            lines.extend(choices(&definitions.iter().fold(line.into(), substitute)));
        }
    }
    lines
}

/// Expands the innermost braces first, and drops the repeats that this makes.
fn choices(line: &str) -> BTreeSet<String> {
    let Some((start, after)) = line.split_once('}') else { return BTreeSet::from([line.into()]) };
    let (before, options) = start.rsplit_once('{').unwrap();
    options.split('|').flat_map(|option| choices(&format!("{before}{option}{after}"))).collect()
}

fn cases() -> Vec<Case> {
    let parse = |line: &String| {
        let (exit_code, call) = line.split_once(' ').unwrap();
        let mut parts = call.split(" < ").map(String::from);
        Case {
            arguments: parts.next().unwrap(),
            input: parts.next(),
            exit_code: exit_code.parse().unwrap(),
        }
    };
    expanded_lines("runs.txt").iter().map(parse).collect()
}

/// Runs the chosen cases among copies of the inputs, and reports every one that fails.
fn check(is_chosen: impl Fn(&str) -> bool, launch: impl Fn(&Folder, &Case) -> Run) {
    let folder = Folder::new();
    for entry in std::fs::read_dir("tests/product/promises/flags/inputs").unwrap() {
        let entry = entry.unwrap();
        std::fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    let chosen = Vec::from_iter(cases().into_iter().filter(|case| is_chosen(case.command())));
    assert!(!chosen.is_empty());
    let mut failures = String::new();
    for case in chosen {
        let Run { code, err, .. } = launch(&folder, &case);
        // A usage error shares its exit code with a puzzle that is refused.
        if code != case.exit_code || err.contains("try '--help'") {
            failures += &format!("{}: exit code {code}, not {}\n", case.arguments, case.exit_code);
            failures += &err;
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn every_released_flag_and_value_has_a_run() {
    let used: BTreeSet<String> = cases().iter().flat_map(Case::uses).collect();
    let mut unused = expanded_lines("released.txt");
    unused.retain(|flag| !used.contains(flag));
    assert!(unused.is_empty(), "{unused:#?}");
}

#[test]
fn each_run_ends_with_its_exit_code() {
    check(
        |command| !["edit", "serve"].contains(&command),
        |folder, case| {
            let input = case.input.as_ref().map(|name| folder.read(name));
            folder.feed(&case.arguments, &input.unwrap_or_default())
        },
    );
}

#[cfg(feature = "edit")]
#[test]
#[ignore = "needs util-linux's script, for a terminal"]
fn each_run_of_edit_draws_and_quits() {
    check(
        |command| command == "edit",
        |folder, case| {
            let mut terminal = command("script --quiet --return /dev/null --command");
            terminal.arg(format!("stty rows 40 cols 100; '{BINARY}' {}", case.arguments));
            folder.start(terminal, "q").shows("┌")
        },
    );
}

/// A server has no exit code of its own, so one that gives the page counts as 0.
#[cfg(feature = "serve")]
#[test]
fn each_run_of_serve_gives_the_page() {
    check(
        |command| command == "serve",
        |folder, case| {
            let server = crate::server::Server::start(folder, &case.arguments["serve".len()..]);
            let page = server.get(&format!("/{}/", server.token)).is(200, "").body;
            Run { code: 0, out: page, err: String::new() }.shows("<title>sudoku-sat</title>")
        },
    );
}

#[test]
fn help_and_the_version_are_printed() {
    for arguments in ["-h", "--help", "help", "help solve", "solve -h", "edit -h", "audit --help"] {
        run(arguments).exits(0).shows("Usage:");
    }
    for flag in ["-V", "--version"] {
        run(flag).exits(0).prints(concat!("sudoku-sat ", env!("CARGO_PKG_VERSION")));
    }
}
