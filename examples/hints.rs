//! Rates the first puzzles of a file, and gives a hint for each.

use sudoku_sat::{Reader, explain, rate};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = include_str!("../puzzles/hard.txt");
    for record in Reader::new(file.as_bytes()).take(3) {
        let record = record?;
        println!("Line {} is rated {}.", record.line, rate(&record.puzzle)?.score);
        if let Some(step) = explain(&record.puzzle)?.next() {
            println!("  {}", step?.text);
        }
    }
    Ok(())
}
