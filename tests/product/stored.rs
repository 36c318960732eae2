//! Files that users have stored must open in every later release. Those in `tests/stored` were
//! written by the release that introduced their format: add to them, and never change one.

use crate::support::*;

#[test]
fn exports_of_format_1_decode() {
    for (name, solution) in [
        ("full", "1243342143122134"),
        ("presolved", "2431312412434312"),
        ("killer", "2341413214233214"),
    ] {
        let path = format!("tests/stored/format-1-{name}");
        run(&format!("decode {path}.cnf {path}.model --to line")).exits(0).prints(solution);
    }
}

#[test]
fn exports_of_format_2_decode() {
    for name in ["rcd", "log", "order", "givens"] {
        let path = format!("tests/stored/format-2-{name}");
        run(&format!("decode {path}.cnf {path}.model --to line"))
            .exits(0)
            .prints("1243342143122134");
    }
}

#[test]
fn exports_of_format_3_decode() {
    let shaded =
        r#""solution":[[2,null,1],[1,2,0]],"solution_layers":{"shade":[[1,null,0],[0,0,0]]}"#;
    let twins =
        r#""solution":[[0,1,2,3,null,null],[2,3,0,1,null,null],[1,0,3,2,1,0],[3,2,1,0,2,3],"#;
    for (name, solution) in [("layers", shaded), ("presolved", shaded), ("log", twins)] {
        let path = format!("tests/stored/format-3-{name}");
        run(&format!("decode {path}.cnf {path}.model --to json")).exits(0).shows(solution);
    }
}

#[test]
fn saved_puzzles_open_whole() {
    for json in ["puzzles", "setters-rules", "drawings-and-unread"]
        .map(|name| read(format!("tests/stored/{name}.json")))
    {
        let written: String = puzzles(&json).iter().map(|puzzle| puzzle.to_json() + "\n").collect();
        assert_eq!(written, json);
    }
    for form in ["pl", "sdm", "txt"] {
        assert_eq!(puzzle(&read(format!("tests/stored/example.{form}"))), puzzle(EXAMPLE));
    }
}

#[test]
fn an_encoding_file_keeps_its_meaning() {
    run("dimacs --demo easy --encoding tests/stored/encoding.toml")
        .exits(0)
        .shows("p cnf 2430 6921\n");
}
