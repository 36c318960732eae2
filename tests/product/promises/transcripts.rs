//! Replays the runs recorded in `transcripts/`. In each, `$` gives the arguments and `<` a line
//! of standard input. Standard output follows, and then the exit code.

use crate::support::*;
use serde_json::Value;

/// An object may gain members. Its sentences may be reworded, and so may the rest of a line that
/// was recorded only up to `...`. Any other line stays as it was.
fn is_kept(recorded: &str, printed: &str) -> bool {
    if let Some(start) = recorded.strip_suffix(" ...") {
        return printed.starts_with(start);
    }
    match (serde_json::from_str(recorded), serde_json::from_str(printed)) {
        (Ok(Value::Object(recorded)), Ok(Value::Object(printed))) => {
            recorded.iter().all(|(name, value)| match name.as_str() {
                "reason" | "text" => printed.get(name).is_some_and(Value::is_string),
                _ => printed.get(name) == Some(value),
            })
        }
        _ => recorded == printed,
    }
}

fn replay(command: &str) {
    let transcript = read(format!("tests/product/promises/transcripts/{command}.txt"));
    for record in transcript.strip_prefix("$ ").unwrap().split("\n\n$ ") {
        let (arguments, rest) = record.split_once('\n').unwrap();
        let (typed, recorded): (Vec<_>, Vec<_>) =
            rest.lines().partition(|line| line.starts_with("< "));
        let input: String = typed.iter().flat_map(|line| [&line[2..], "\n"]).collect();
        let Run { code, out, err } = feed(arguments, input);
        let result = format!("{out}exit {code}");
        let printed: Vec<_> = result.lines().collect();
        assert!(
            printed.len() == recorded.len()
                && recorded
                    .iter()
                    .zip(printed)
                    .all(|(recorded, printed)| is_kept(recorded, printed)),
            "recorded:\n$ {record}\n\nnow:\n{result}\n{err}"
        );
    }
}

#[test]
fn count() {
    replay("count");
}

#[test]
fn decode() {
    replay("decode");
}

#[test]
fn explain() {
    replay("explain");
}

#[test]
fn minimize() {
    replay("minimize");
}

#[test]
fn play() {
    replay("play");
}

#[test]
fn show() {
    replay("show");
}

#[test]
fn solve() {
    replay("solve");
}

#[test]
fn unique() {
    replay("unique");
}

#[test]
fn verify() {
    replay("verify");
}
