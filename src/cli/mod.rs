//! The command line: flags, terminals and exit codes. Each command has a file in `commands`.

mod batch;
#[cfg(feature = "pdf")]
mod book;
mod commands;
mod files;
mod input;
mod nudges;
mod options;
mod out_dir;
mod pictures;
mod printer;
mod proofs;
mod reasons;
mod report;
mod save;
#[cfg(feature = "serve")]
mod serve;
mod status;
mod tables;
mod terminal;

use clap::Parser;
use status::Status;
use std::process::ExitCode;

const OVERVIEW: &str = "\
Examples:
  sudoku-sat solve --demo easy
  sudoku-sat solve puzzles.txt > solutions.txt
  sudoku-sat dimacs puzzle.pl > f.cnf && cadical f.cnf | sudoku-sat decode f.cnf
  sudoku-sat explain --demo hard

Exit codes: 0 yes, 1 no, 2 bad input or usage, 3 gave up at a limit.";

/// Solve, count, explain and generate Sudoku through SAT
#[derive(Parser)]
#[command(name = "sudoku-sat", version, after_help = OVERVIEW, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

/// Runs the tool on the process's own arguments.
pub fn main() -> ExitCode {
    let status = parse_arguments().command.run().unwrap_or_else(|error| {
        let advice = error.downcast_ref().map_or("", reasons::advice);
        terminal::note(format_args!("{error:#}{advice}"));
        error.downcast_ref().map_or(Status::BadInput, Status::of_error)
    });
    status.code().into()
}

fn parse_arguments() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        // A complaint quotes the argument at fault, which may be the name of anyone's file.
        let is_plain = |text: &str| crate::prose::printable(text) == text;
        if !error.use_stderr() || std::env::args_os().all(|word| is_plain(&word.to_string_lossy()))
        {
            error.exit()
        }
        terminal::print_aside(&error.to_string());
        terminal::exit(Status::BadInput.code())
    })
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_definitions_are_sound_and_each_command_has_examples() {
        super::Cli::command().debug_assert();
        for command in super::Cli::command().get_subcommands() {
            let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(examples.contains(&format!("sudoku-sat {}", command.get_name())), "{command}");
        }
    }
}
