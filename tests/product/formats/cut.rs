//! Input that ends early, as a download or a paste may.

use super::*;
use std::panic::catch_unwind;

/// Longer samples are for other tests, and have no form of their own.
const MAX_SAMPLE_BYTES: usize = 2000;

/// A file in each form, and what we write ourselves.
fn samples() -> Vec<Vec<u8>> {
    let folders = ["tests/samples", "tests/wrong"].map(|name| std::fs::read_dir(name).unwrap());
    let paths = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut samples = Vec::from_iter(paths.map(|path| std::fs::read(path).unwrap()));
    samples.retain(|sample| sample.len() <= MAX_SAMPLE_BYTES);
    let record = Reader::new(read("tests/samples/rules.json").as_bytes()).first().unwrap();
    for form in [Form::Grid, Form::Prolog, Form::Hp, Form::FPuzzles, Form::SudokuPad, Form::Iss] {
        samples.push(record.write_puzzle(&record.puzzle, form).into());
    }
    samples.push(gzipped(EXAMPLE));
    samples.push(lines("|", " ", "|{}|.").into());
    samples.push(format!("\u{feff}{EXAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect());
    samples.sort();
    samples
}

/// Every input gives a puzzle or a message.
#[track_caller]
fn is_answered(bytes: &[u8]) {
    let count = catch_unwind(|| Reader::new(bytes).count());
    assert!(count.is_ok_and(|count| count > 0), "{}", bytes.escape_ascii());
}

#[test]
fn a_sample_cut_off_at_any_byte_is_answered() {
    for sample in samples() {
        for end in 0..=sample.len() {
            is_answered(&sample[..end]);
        }
    }
}

#[test]
fn a_piece_of_any_line_is_answered_between_two_puzzles() {
    let mut rng = fastrand::Rng::with_seed(1);
    for sample in samples().into_iter().chain(every_form().into_iter().map(String::into_bytes)) {
        let lines = Vec::from_iter(sample.split(|&byte| byte == b'\n'));
        for _ in 0..10 {
            let line = lines[rng.usize(..lines.len())];
            let cut = rng.usize(..=line.len());
            // The last few bytes are where a form looks for its closing mark.
            for piece in [&line[..cut], &line[cut..], &line[line.len().saturating_sub(cut % 4)..]] {
                is_answered(&[EXAMPLE.as_bytes(), piece, OTHER.as_bytes()].join(&b'\n'));
            }
        }
    }
}

#[test]
fn the_end_of_a_latex_row_costs_only_itself() {
    gives(format!("{EXAMPLE}\n|.\n{OTHER}\n"), &[EXAMPLE, "line 2, column 2", OTHER]);
}
