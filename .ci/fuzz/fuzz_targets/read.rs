//! Any bytes give records or errors, and each puzzle found can be written and read back.
#![no_main]

use sudoku_sat::{Form, Puzzle, Reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let records: Vec<_> = Reader::new(bytes).collect();
    assert!(!records.is_empty());
    for puzzle in records.into_iter().flatten().map(|record| record.puzzle).take(3) {
        puzzle.violations(puzzle.givens());
        assert_eq!(puzzle.to_json().parse().as_ref(), Ok(&puzzle));
        if puzzle.shape().block().is_some() {
            for form in [Form::Term, Form::Line, Form::Grid] {
                let copy: Puzzle = form.write(puzzle.givens()).parse().unwrap();
                assert_eq!(copy.givens().digits(), puzzle.givens().digits());
            }
        }
    }
});
