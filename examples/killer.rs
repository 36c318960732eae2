//! Sets a small killer cage by cage, and counts its solutions after each.

use sudoku_sat::{Cell, Grid, Puzzle, Rule, Rules, Shape, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let cages = [(3, "r1c1 r1c2"), (6, "r2c1 r3c1"), (5, "r2c3 r3c3"), (4, "r3c4 r4c4")];
    let shape = Shape::for_side(4)?;
    let mut rules = Rules::new(shape);
    for (sum, names) in cages {
        let cells: Vec<Cell> = names.split(' ').map(str::parse).collect::<Result<_, _>>()?;
        rules = rules.and([Rule::Cage { cells, sum: Some(sum) }])?;
        let puzzle = Puzzle::new(Grid::empty(shape)).with_rules(rules.clone())?;
        let count = Solver::new().count(&puzzle, 1000)?;
        println!("With a cage of {sum} at {names}, the count of solutions is {count}.");
    }
    Ok(())
}
