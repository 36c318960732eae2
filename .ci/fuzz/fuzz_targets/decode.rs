//! A CNF, a zero byte and a solver's answer give a true solution or none.
#![no_main]

use sudoku_sat::Outcome;
use sudoku_sat::dimacs::Legend;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    if let Some(Ok(legend)) = parts.next().map(Legend::read)
        && let Some(Ok(Outcome::Solved(grid))) = parts.next().map(|answer| legend.decode(answer))
    {
        assert_eq!(legend.puzzle().check(&grid), Ok(()));
    }
});
