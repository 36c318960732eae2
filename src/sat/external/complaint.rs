//! What there is to tell of a program that has failed.

use crate::prose::printable;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::process::ExitStatus;

/// Most programs put the cause first, and Python puts it last. So both ends are kept.
const FIRST_LINES: usize = 2;
const LAST_LINES: usize = 3;
const BYTES_AT_EACH_END: u64 = 4096;
const MAX_LINE_CHARS: usize = 200;

/// How a program was killed, if it was.
pub(super) fn cause_of_death(status: ExitStatus) -> Option<String> {
    match status.code() {
        None => Some(format!("it was killed ({status})")),
        // A script passes on the signal that killed its solver in this way.
        Some(code @ 129..=159) if cfg!(unix) => Some(format!(
            "it was killed (signal: {}, going by its exit code of {code})",
            code - 128
        )),
        Some(_) => None,
    }
}

/// The gist of a program's standard error on one line, to end a message with.
pub(super) fn last_words(stderr: &Path) -> String {
    let bytes = both_ends(stderr).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    // A row of carets points at nothing once the lines are joined.
    let lines = text.lines().filter(|line| line.contains(char::is_alphanumeric));
    let shown = |line: &str| printable(String::from_iter(line.trim().chars().take(MAX_LINE_CHARS)));
    let mut lines = Vec::from_iter(lines.map(shown));
    if lines.is_empty() {
        return String::new();
    } else if lines.len() > FIRST_LINES + 1 + LAST_LINES {
        lines.splice(FIRST_LINES..lines.len() - LAST_LINES, ["...".into()]);
    }
    format!("; it said: {}", lines.join(" | "))
}

fn both_ends(path: &Path) -> io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    let mut bytes = Vec::new();
    if file.metadata()?.len() > 2 * BYTES_AT_EACH_END {
        (&file).take(BYTES_AT_EACH_END).read_to_end(&mut bytes)?;
        bytes.push(b'\n');
        file.seek(SeekFrom::End(-(BYTES_AT_EACH_END as i64)))?;
    }
    file.take(2 * BYTES_AT_EACH_END).read_to_end(&mut bytes)?;
    Ok(bytes)
}
