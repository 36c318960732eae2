//! Small files that invite a confident wrong answer. `tests/wrong/expected.tsv` has a command for
//! each, and the first word of each line that it should print, with `|` between right answers.

use crate::support::*;

#[test]
fn no_file_gets_a_wrong_answer() {
    let table = read("tests/wrong/expected.tsv");
    let mut failures = Vec::new();
    for row in table.lines().skip(1) {
        let [file, command, want, expected] = Vec::from_iter(row.split('\t'))[..] else {
            panic!("the row does not have four fields: {row}")
        };
        let run = run(&format!("{command} tests/wrong/{file}"));
        let words =
            Vec::from_iter(run.out.lines().filter_map(|line| line.split([' ', ':']).next()));
        let gives = expected.split('|').any(|answer| {
            answer == words.join(" ")
                || command.starts_with("audit") && words.first() == Some(&answer)
        });
        let has_no_answer = words.iter().all(|word| ["invalid", "unknown"].contains(word));
        let refuses = run.code == 2 && has_no_answer && !run.err.is_empty();
        let holds = match want {
            "gives" => gives,
            "refuses" => refuses,
            "either" => gives || refuses,
            "never" => run.code != 0 && run.out.lines().all(|line| line != expected),
            _ => panic!("{want} is no expectation"),
        };
        if !holds {
            failures.push(format!("{file} exits with {}:\n{}{}", run.code, run.out, run.err));
        }
    }
    assert!(table.lines().count() > 30 && failures.is_empty(), "{}", failures.join("\n"));
}
