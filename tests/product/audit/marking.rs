//! `audit` on a class's formulas.

use super::{as_text, export};
use crate::support::*;
use sudoku_sat::Encoding;

/// Formulas that are right, too weak and too strong, and files that are none.
fn class() -> Folder {
    let (_, right) = export(EMPTY_4X4, Encoding::named("minimal").unwrap());
    let text = |clauses: &[Vec<i32>]| as_text(&format!("p cnf 64 {}\n", clauses.len()), clauses);
    let folder = Folder::new();
    for name in ["class/g2", "class/g5", "class/.git"] {
        std::fs::create_dir_all(folder.path().join(name)).unwrap();
    }
    folder.write("class/g1.cnf", text(&right));
    folder.write("class/g2/rules.txt", text(&right[1..]));
    folder.write("class/g3.pdf", b"%PDF-1.4\n\x00\xff");
    folder.write("class/g4.cnf", text(&[right, vec![vec![-1, -41]]].concat()));
    folder.write("class/.git/HEAD", "ref");
    folder
}

fn table(csv: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(csv.as_bytes());
    reader.deserialize().map(Result::unwrap).collect()
}

#[test]
fn each_file_of_a_folder_gets_a_row_in_order() {
    let folder = class();
    let csv = folder.run("audit class missing.cnf --to csv -j 3").exits(2).out;
    let rows = table(&csv.replace('\\', "/"));
    assert_eq!(
        rows[0].join(" "),
        "file verdict numbering families encoding size variables clauses fault"
    );
    let families = "cell: at least one; row: at most one; column: at most one; block: at most one";
    assert_eq!(
        rows[1],
        ["class/g1.cnf", "right", "dense", families, "minimal", "4", "64", "304", ""]
    );
    let expected = [
        ("class/g2/rules.txt", "too weak", "r1c1 has no digit"),
        ("class/g3.pdf", "invalid", "line 1: found '%PDF-1.4'"),
        ("class/g4.cnf", "too strong", "line 306 forbids a solution: r1c1 = 1 and r3c3 = 1"),
        ("class/g5", "invalid", "the folder is empty"),
        ("missing.cnf", "invalid", "os error 2"),
    ];
    assert_eq!(rows.len(), 2 + expected.len());
    for (row, (file, verdict, fault)) in rows[2..].iter().zip(expected) {
        assert!(row[..2] == [file, verdict] && row[8].contains(fault), "{row:?}");
    }
    assert_eq!(folder.run("audit class missing.cnf --to csv -j 1").out, csv);
}

#[test]
fn several_files_get_a_line_or_an_object_each_and_the_worst_exit_code() {
    let folder = class();
    folder
        .run("audit class/g1.cnf class/g1.cnf")
        .exits(0)
        .prints(&"class/g1.cnf: right\n".repeat(2));
    folder.run("audit class/g4.cnf class/g1.cnf").exits(1).shows("g4.cnf: too strong: line 306");
    folder.run("audit class/g2").exits(1).shows("rules.txt: too weak: it allows");
    folder.run("audit class/g3.pdf --to csv").exits(2).shows("\nclass/g3.pdf,invalid,");
    folder.run("audit - -").exits(2).says("only one formula");
    let objects = folder.run("audit class/g3.pdf class/g1.cnf --to json").exits(2).objects();
    assert_eq!([&objects[0]["verdict"], &objects[1]["file"]], ["invalid", "class/g1.cnf"]);
}

#[cfg(unix)]
#[test]
fn odd_names_and_links_stay_in_their_rows() {
    let folder = Folder::new();
    folder.write("=1+1,\n\u{1b}[2J.cnf", "");
    std::os::unix::fs::symlink(".", folder.path().join("loop")).unwrap();
    let mut shell = command("sh -c");
    shell.arg(format!("'{BINARY}' audit =* . --to csv > marks.csv"));
    folder.start(shell, "").exits(2);
    let rows = table(&folder.read("marks.csv"));
    let names = Vec::from_iter(rows.iter().map(|row| row[0].as_str()));
    let odd = r"=1+1,\u000a\u001b[2J.cnf";
    assert_eq!(names, ["file", &format!("'{odd}"), &format!("./{odd}"), "./loop"]);
}

#[test]
fn the_help_lists_only_the_forms_of_a_verdict() {
    for command in ["audit", "verify"] {
        let help = run(&format!("{command} --help")).exits(0).shows("- csv:").shows("- json:").out;
        let forms = help.split("--to <FORM>").nth(1).unwrap().split("[default").next().unwrap();
        assert_eq!(forms.matches("- ").count(), 3, "{forms}");
    }
}
