//! The command line: flags, terminals and exit codes.
//!
//! Each part uses only those before it: `exit`, `forms` and `reasons`, which do no I/O; `system`;
//! `flags`; `input`; `output`; `batch`; and then the commands, none of which uses another.

mod batch;
mod commands;
mod exit;
mod flags;
mod forms;
mod input;
mod output;
mod own_encoder;
mod reasons;
mod save;
#[cfg(feature = "serve")]
mod serve;
mod system;

use clap::Parser;
use commands::Cli;
use exit::Exit;
use std::process::ExitCode;
use system::terminal;

/// Runs the tool on the process's own arguments.
pub fn main() -> ExitCode {
    let exit = parse_arguments().run().unwrap_or_else(|error| {
        terminal::note(reasons::with_advice(&error));
        Exit::of_any_error(&error)
    });
    exit.code().into()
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
        terminal::exit(Exit::BadInput)
    })
}
