//! Files that hold no puzzles: formulas and models. The path `-` is standard input.

use anyhow::Context;
use std::fs::File;
use std::io::Read;
use std::path::Path;

pub const STDIN: &str = "-";

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new(STDIN)
}

/// What messages call the file.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "stdin".into() } else { path.display().to_string() }
}

/// Any error names the file.
pub fn read<T>(
    path: &Path,
    parse: impl FnOnce(Box<dyn Read>) -> Result<T, sudoku_sat::Error>,
) -> anyhow::Result<T> {
    open(path).and_then(parse).with_context(|| name(path))
}

pub fn open(path: &Path) -> Result<Box<dyn Read>, sudoku_sat::Error> {
    if is_stdin(path) { Ok(Box::new(std::io::stdin())) } else { Ok(Box::new(File::open(path)?)) }
}
