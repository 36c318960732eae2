//! A CNF, a zero byte and a solver's answer give a true solution or none. The same bytes are also
//! read as someone else's formula, and as an encoding file.
#![no_main]

use sudoku_sat::dimacs::{CnfFile, Legend};
use sudoku_sat::{Encoding, Outcome};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    let cnf = parts.next().unwrap_or_default();
    let answer = parts.next().unwrap_or_default();
    let foreign = CnfFile::read(cnf).and_then(|file| file.legend(None, None));
    for legend in [Legend::read(cnf), foreign].into_iter().flatten() {
        if let Ok(Outcome::Solved(grid)) = legend.decode(answer) {
            assert_eq!(legend.puzzle().check(&grid), Ok(()));
        }
    }
    let _ = Encoding::read("fuzzed", cnf);
});
