//! The commands, each in a file or a folder of its own.

mod audit;
mod compare;
mod count;
mod decode;
mod dimacs;
#[cfg(feature = "edit")]
mod edit;
mod encodings;
mod explain;
mod generate;
mod manual;
mod minimize;
mod play;
mod rate;
mod show;
mod solve;
mod unique;
mod verify;

use crate::cli::exit::Exit;
use clap::CommandFactory;

const OVERVIEW: &str = "\
Examples:
  sudoku-sat solve --demo easy
  sudoku-sat solve puzzles.txt > solutions.txt
  sudoku-sat dimacs puzzle.pl > f.cnf && cadical f.cnf | sudoku-sat decode f.cnf
  sudoku-sat explain --demo hard

Exit codes: 0 yes, 1 no, 2 bad input or usage, 3 gave up at a limit.";

/// Solve, count, explain and generate Sudoku through SAT
#[derive(clap::Parser)]
#[command(name = "sudoku-sat", version, after_help = OVERVIEW, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Solve(solve::Args),
    Show(show::Args),
    Verify(verify::Args),
    Explain(explain::Args),
    Rate(rate::Args),
    Play(play::Args),
    #[cfg(feature = "edit")]
    Edit(edit::Args),
    #[cfg(feature = "serve")]
    Serve(crate::cli::serve::Args),
    Count(count::Args),
    Unique(unique::Args),
    Generate(generate::Args),
    Minimize(minimize::Args),
    Dimacs(dimacs::Args),
    Decode(decode::Args),
    Audit(audit::Args),
    Encodings(encodings::Args),
    Compare(compare::Args),
    Completions(manual::CompletionArgs),
    Man(manual::ManArgs),
}

impl Cli {
    pub fn run(self) -> anyhow::Result<Exit> {
        match self.command {
            Command::Solve(args) => args.run(),
            Command::Show(args) => args.run(),
            Command::Verify(args) => args.run(),
            Command::Explain(args) => args.run(),
            Command::Rate(args) => args.run(),
            Command::Play(args) => args.run(),
            #[cfg(feature = "edit")]
            Command::Edit(args) => args.run(),
            #[cfg(feature = "serve")]
            Command::Serve(args) => args.run(),
            Command::Count(args) => args.run(),
            Command::Unique(args) => args.run(),
            Command::Generate(args) => args.run(),
            Command::Minimize(args) => args.run(),
            Command::Dimacs(args) => args.run(),
            Command::Decode(args) => args.run(),
            Command::Audit(args) => args.run(),
            Command::Encodings(args) => args.run(),
            Command::Compare(args) => args.run(),
            Command::Completions(args) => args.run(Cli::command()),
            Command::Man(args) => args.run(Cli::command()),
        }
    }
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
