//! Nothing of the user's is lost to a file that we write, and their text stays text.

use crate::support::*;
use sudoku_sat::Form;

const SMALL: &str = "1.....2..3.....4";
const TERM: &str = "[[1,x,x,x],[x,x,2,x],[x,3,x,x],[x,x,x,4]]";
const MATRIX: &str = "[[1,0,0,0],[0,0,2,0],[0,3,0,0],[0,0,0,4]]";
const ROWS: &str = "1...\n..2.\n.3..\n...4\n";

/// Saves a board over a file. Returns what was said, and what the file then holds.
fn save_over(content: impl AsRef<[u8]>) -> (Run, Vec<u8>) {
    let folder = Folder::new();
    let run = folder.write("file", content).feed(&format!("play {SMALL}"), "0 1 2\nsave file\n");
    assert_eq!(folder.files(), ["file"]);
    (run.exits(0), std::fs::read(folder.path().join("file")).unwrap())
}

#[test]
fn saving_spares_a_file_that_holds_more_than_its_puzzle() {
    let faults = ["save-prog.pl", "save-prog.py", "save-titled.json"];
    let others = [
        format!("% mine\n{TERM}"),
        format!("{TERM}\n% 3"),
        format!("puzzle({TERM})."),
        format!("x = {MATRIX}"),
        format!("# by me\n{SMALL}\n"),
        format!("{EXAMPLE} 7.2\n"),
        format!("puzzle,solution\n{EXAMPLE},{SOLUTION}\n"),
        format!("Grid 01\n{ROWS}"),
        format!("{ROWS}\nFound in the attic.\n"),
        format!(r#"{{"puzzle":"{SMALL}","id":0}}"#),
        format!(r#"{{"puzzle":{MATRIX},"rules":[{{"rule":"odd","cell":"r1c1","why":"x"}}]}}"#),
        read("puzzles/killer.json"),
        "0 0 0".into(),
    ];
    let faults = faults.map(|name| read(format!("tests/product/writing/{name}")));
    for content in faults.into_iter().chain(others) {
        let (run, after) = save_over(&content);
        assert_eq!(String::from_utf8(after).unwrap(), content);
        run.shows("save under another name");
    }
}

#[test]
fn saving_replaces_a_bare_puzzle_in_any_layout() {
    let mut contents = vec![
        String::new(),
        format!("{TERM}.\n"),
        TERM.replace('x', "_"),
        format!("\u{feff}{}", ROWS.replace('\n', "\r\n")),
        ROWS.replace('.', "0"),
        format!(r#"{{ "puzzle": "{SMALL}" }}"#),
        read("tests/stored/rules/cage.json"),
        puzzle(&read("puzzles/jigsaw.json")).to_json(),
    ];
    for side in [4, 9, 16, 25, 36] {
        let large = random_puzzle(sudoku_sat::Shape::for_side(side).unwrap(), 50, 1);
        let forms = [Form::Term, Form::Line, Form::Grid, Form::Json];
        contents.extend(forms.map(|form| form.write(large.givens())));
    }
    let utf16 = format!("\u{feff}{ROWS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for content in contents.into_iter().map(String::into_bytes).chain([utf16]) {
        let (run, after) = save_over(&content);
        assert_eq!(
            after,
            b"12....2..3.....4\n",
            "{}{}",
            String::from_utf8_lossy(&content),
            run.out
        );
    }
}

#[test]
fn no_output_replaces_an_input() {
    let folder = Folder::new();
    let encoding = run("encodings extended").text();
    folder.write("my.toml", &encoding);
    for name in ["mine.txt", "formula.cnf", "proof.drat", "a.txt", "a-000001.cnf"] {
        folder.write(name, SMALL);
    }
    for arguments in [
        "compare mine.txt --plot mine.txt",
        "compare ./mine.txt --plot mine.txt",
        "compare mine.txt --encodings my.toml --plot my.toml",
        "unique formula.cnf --proof .",
        "unique proof.drat --proof .",
        "dimacs a.txt a-000001.cnf --out-dir .",
    ] {
        folder.run(arguments).exits(2).says("it is one of the inputs");
    }
    assert_eq!(folder.read("my.toml"), encoding);
    for name in folder.files().iter().filter(|name| *name != "my.toml") {
        assert_eq!(folder.read(name), SMALL, "{name}");
    }
}

#[cfg(unix)]
#[test]
fn an_input_is_known_through_links_and_redirections() {
    let folder = Folder::new();
    let path = |name: &str| folder.path().join(name);
    folder.write("mine.txt", SMALL);
    std::os::unix::fs::symlink("mine.txt", path("soft")).unwrap();
    std::fs::hard_link(path("mine.txt"), path("hard")).unwrap();
    for arguments in [
        "compare mine.txt --plot soft",
        "compare soft --plot mine.txt",
        "compare mine.txt --plot hard",
        "compare - --plot mine.txt < mine.txt",
        "solve soft >> mine.txt",
    ] {
        let mut shell = command("sh -c");
        shell.args([&format!("\"$0\" {arguments}"), BINARY]);
        folder.start(shell, "").exits(2).prints("").says(" input");
        assert_eq!(folder.read("mine.txt"), SMALL);
    }
}

#[test]
fn no_earlier_proof_is_left_to_pass_for_this_run() {
    let folder = Folder::new();
    let prove = |arguments: &str, code: i32| {
        folder.run(&format!("unique {arguments} --proof .")).exits(code);
        folder.files()
    };
    let none: [&str; 0] = [];
    for (unproven, code) in
        [(TWO_SOLUTIONS, 1), ("1.....2..3....x9z", 2), ("--demo hard --timeout 0.000000001", 3)]
    {
        assert_eq!(prove(SMALL, 0), ["formula.cnf", "proof.drat"]);
        assert_eq!(prove(unproven, code), none);
    }
    prove(SMALL, 0);
    assert_eq!(prove(&format!("{SMALL} {SMALL} {SMALL}"), 0).len(), 6);
    folder.write("000003/notes.txt", "mine");
    assert_eq!(
        prove(&format!("{TWO_SOLUTIONS} {SMALL}"), 1),
        ["000002/formula.cnf", "000002/proof.drat", "000003/notes.txt"]
    );
}

#[test]
fn the_proof_of_another_program_is_not_cleared_away() {
    let folder = Folder::new();
    folder.write("formula.cnf", "p cnf 1 2\n1 0\n-1 0\n").write("proof.drat", "0\n");
    folder.run(&format!("unique {TWO_SOLUTIONS} --proof .")).exits(1).says("another program's");
    assert_eq!(folder.files(), ["formula.cnf", "proof.drat"]);
}

#[test]
fn older_exports_under_the_same_stem_get_a_warning() {
    let folder = Folder::new();
    let export = |count: usize| {
        folder.write("a.txt", format!("{SMALL}\n").repeat(count));
        folder.run("dimacs a.txt --out-dir .").exits(0)
    };
    folder.write("b-000009.cnf", "").write("a-mine.cnf", "");
    assert_eq!([export(3).err, export(3).err], ["", ""]);
    export(1).says("2 older files").says("a-000002.cnf");
    assert!(folder.read("a-000003.cnf").contains("p cnf"));
}

#[test]
fn a_failed_write_keeps_the_old_file_and_leaves_no_draft() {
    let folder = Folder::new();
    folder.write("vast.txt", empty_grid(256)).write("vast-000001.cnf", "old");
    folder.run("dimacs vast.txt --out-dir .").exits(2).says("formula limit");
    assert_eq!(folder.files(), ["vast-000001.cnf", "vast.txt"]);
    assert_eq!(folder.read("vast-000001.cnf"), "old");
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_no_draft() {
    use rustix::process::{Pid, Signal, kill_process};
    for signal in [Signal::INT, Signal::TERM] {
        let folder = Folder::new();
        folder.write("large.txt", empty_grid(64));
        let mut export = tool("dimacs large.txt --out-dir .");
        let mut child = export.current_dir(folder.path()).spawn().unwrap();
        eventually("a draft", || folder.files().len() == 2);
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_eq!(folder.files(), ["large.txt"]);
    }
}

#[test]
fn a_name_does_not_become_a_formula_in_csv() {
    let folder = Folder::new();
    let encoding = run("encodings extended").text();
    for (name, field) in [("=1+1", "'=1+1"), ("+a", "'+a"), ("-a", "'-a"), (" @a", "' @a")] {
        folder.write(&format!("{name}.toml"), &encoding);
        let arguments = format!("compare {SMALL} --encodings './{name}.toml' --to csv");
        folder.run(&arguments).exits(0).shows(&format!("\n{field},varisat,1,64,452,"));
    }
}

#[cfg(unix)]
#[test]
fn no_text_of_the_users_can_steer_a_terminal() {
    const NAME: &str = "a\u{1b}[2J\u{9b}2J\u{7}\u{202e}z";
    let folder = Folder::new();
    let escaped = serde_json::to_string(NAME).unwrap();
    folder
        .write(NAME, NO_SOLUTION)
        .write(&format!("{NAME}.toml"), run("encodings extended").text())
        .write("bad.toml", format!("{escaped} = 1"))
        .write("rule.json", format!(r#"{{"puzzle":{MATRIX},"rules":[{{"rule":{escaped}}}]}}"#))
        .write("title.json", format!(r#"{{"size":4,"title":{escaped},{escaped}:[{{}}]}}"#))
        .write("titled.json", format!(r#"{{"puzzle":{MATRIX},"title":{escaped}}}"#))
        .write("solver.sh", format!("echo '{NAME}' >&2"));
    let mut said = Vec::new();
    for arguments in [
        "solve NAME",
        "solve NAME.missing",
        "solve --NAME",
        "solve NAME --encoding NAME.toml --stats",
        "solve NAME --encoding bad.toml",
        "solve NAME --solver 'sh solver.sh' --to json",
        "solve rule.json",
        "solve title.json",
        "solve titled.json",
        "show titled.json --to json",
        "show titled.json --to iss",
        "dimacs NAME --out-dir NAME.folder",
        "compare NAME --encodings NAME.toml --plot plot.svg",
        "compare NAME --encodings NAME.toml --to csv",
        "compare NAME --encodings NAME.toml --to json",
        "play NAME.missing",
        "play NAME",
    ] {
        let run = folder.feed(&arguments.replace("NAME", NAME), &format!("save {NAME}.new\n"));
        said.push((arguments, run.out + &run.err));
    }
    said.push(("the plot", folder.read("plot.svg")));
    for (what, text) in said {
        assert!(text.contains("2J"), "{what} does not show the name: {text}");
        assert!(!text.contains(['\u{1b}', '\u{9b}', '\u{7}', '\u{202e}']), "{what}: {text:?}");
    }
}
