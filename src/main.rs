//! The `sudoku-sat` command.

fn main() -> std::process::ExitCode {
    sudoku_sat::cli::main()
}
