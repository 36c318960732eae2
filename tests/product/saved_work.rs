//! The commands read the work that the page saves.

use crate::support::*;

const WORK: &str = "tests/stored/page-work.json";

#[test]
fn saved_work_is_read_with_no_warning_and_its_entries_are_no_givens() {
    for file in [WORK, "tests/stored/page/work-1.json", "tests/stored/page/work-2.json"] {
        for command in ["solve", "count", "show --to json"] {
            assert_eq!(run(&format!("{command} {file}")).err, "", "{command} {file}");
        }
    }
    run(&format!("show {WORK} --to json")).shows("[[1,0,0,0],");
}

#[test]
fn play_resumes_the_entries_and_the_pencilmarks() {
    feed(&format!("play {WORK}"), "clear 0 1\n").shows("Cleared row 0, column 1\n");
    let notes = format!("[{}[2],[],[],[]]", "[],".repeat(12));
    let work = format!(r#"{{"puzzle":"{EMPTY_4X4}","page":{{"entries":[],"notes":{notes}}}}}"#);
    let folder = Folder::new();
    folder.write("work.json", work);
    let marks = |file: &str| feed(&format!("play {file}"), "marks\n").out.matches("1234").count();
    assert_eq!(marks(EMPTY_4X4), 16);
    assert_eq!(marks(folder.path().join("work.json").to_str().unwrap()), 15);
}

#[test]
fn damaged_progress_is_refused_and_a_strangers_page_is_passed_over() {
    let work = read(WORK);
    for (old, new, words) in [
        ("[0,2,0,", "[0,5,0,", "the entry in r1c2 is out of range"),
        ("[3,4]", "[0,4]", "a pencilmark in r1c3 is out of range"),
        ("[0,2,0,", "[0,2,", "\"entries\" is 15 long, but the grid has 16 cells"),
    ] {
        let run = feed("show", work.replacen(old, new, 1));
        assert!(run.err.contains(&format!("in \"page\", {words}")), "{}", run.err);
    }
    feed("count", format!(r#"{{"puzzle":"{EMPTY_4X4}","page":{{"entries":7}}}}"#)).exits(0);
}
