//! `encodings`: lists the built-in encodings, or prints one as a file to start from.

use crate::cli::exit::Exit;
use crate::cli::flags::chosen_shape;
use crate::cli::system::terminal;
use crate::prose::{choice, columns};
use anyhow::Context;
use sudoku_sat::dimacs::Export;
use sudoku_sat::{Encoding, Grid, Puzzle};

const EXAMPLES: &str = "\
Examples:
  sudoku-sat encodings --size 16
  sudoku-sat encodings extended > my.toml         then edit it, and use --encoding my.toml";

/// List the built-in encodings with their sizes
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print this encoding's TOML file instead
    name: Option<String>,
    /// The side of the empty grid to measure [default: 9]
    #[arg(long, value_name = "SIDE", conflicts_with = "name")]
    size: Option<usize>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        if let Some(name) = &self.name {
            let names = || choice(Encoding::built_in().map(Encoding::name));
            terminal::print(
                Encoding::built_in_text(name)
                    .with_context(|| format!("no encoding {name}, expected {}", names()))?,
            );
            return Ok(Exit::Yes);
        }
        let blank = Puzzle::new(Grid::empty(chosen_shape(self.size, None)?));
        let row = |encoding: &Encoding| {
            let [variables, clauses] = match Export::new().encoding(encoding.clone()).size(&blank) {
                Ok((variables, clauses)) => [variables.to_string(), clauses.to_string()],
                Err(_) => ["-".into(), "over the limit".into()],
            };
            vec![encoding.name().into(), variables, clauses, encoding.description().into()]
        };
        let header = ["name", "variables", "clauses", "what it says"].map(String::from).to_vec();
        let rows: Vec<_> = [header].into_iter().chain(Encoding::built_in().map(row)).collect();
        terminal::print(columns(&rows, |column| column == 1 || column == 2));
        Ok(Exit::Yes)
    }
}
