//! Prints the size of one puzzle's formula in each built-in encoding, with and without presolve.

use sudoku_sat::dimacs::Export;
use sudoku_sat::{Encoding, Puzzle};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let puzzle: Puzzle = include_str!("../puzzles/hard.pl").parse()?;
    println!("encoding    variables  clauses  after presolve");
    for encoding in Encoding::built_in() {
        let export = Export::new().encoding(encoding.clone());
        let (variables, clauses) = export.size(&puzzle)?;
        let (_, presolved) = export.presolve(true).size(&puzzle)?;
        println!("{:11} {variables:9} {clauses:8} {presolved:15}", encoding.name());
    }
    Ok(())
}
