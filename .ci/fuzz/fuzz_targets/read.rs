//! Any bytes, as a file of puzzles, as a table whose rows are kept, and as a reply.
#![no_main]

mod common;

use sudoku_sat::{ReadOptions, Reader, Shape};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    common::read(bytes, ReadOptions::default());

    // The length picks one more way of reading, so that a seed stays a file like any other.
    let mut options = ReadOptions::default();
    match bytes.len() % 4 {
        0 => options.keeps_rows = true,
        1 => options.column = Some("puzzle".into()),
        2 => options.takes_any_side = true,
        _ => {
            let _ = sudoku_sat::format::read_reply(&String::from_utf8_lossy(bytes), Shape::CLASSIC);
            return;
        }
    }
    let mut reader = Reader::with_options(bytes, options);
    while reader.next_batch().is_some() {
        reader.take_rows();
    }
});
