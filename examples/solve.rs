//! Reads a Prolog term, solves its 729-variable formula with varisat, and prints the filled term.

use sudoku_sat::{Backend, Outcome, Puzzle, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let puzzle: Puzzle = include_str!("../puzzles/example.pl").parse()?;
    let solver = Solver::new().backend(Backend::Varisat).presolve(false);
    match solver.solve(&puzzle)? {
        Outcome::Solved(grid) => println!("{grid}"),
        Outcome::Unsolvable => println!("There is no solution."),
        Outcome::Unknown => println!("The solver stopped at a limit."),
    }
    Ok(())
}
