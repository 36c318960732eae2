//! The `sudoku-sat` command. It is a client of the library's public API, like any other.

mod cli;
mod prose;

fn main() -> std::process::ExitCode {
    cli::main()
}
