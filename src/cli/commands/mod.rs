//! The commands, one to a file.

mod audit;
mod compare;
mod count;
mod decode;
mod dimacs;
mod edit;
mod encodings;
mod equivalents;
mod explain;
mod explain_svg;
mod generate;
mod interactive;
mod manual;
mod minimize;
mod play;
mod rate;
mod show;
mod solve;
mod trace;
mod unique;
mod verify;

use super::Status;
pub use show::caveat;

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Args),
    Show(show::Args),
    Verify(verify::Args),
    Explain(explain::Args),
    Rate(rate::Args),
    Play(play::Args),
    Edit(edit::Args),
    #[cfg(feature = "serve")]
    Serve(super::serve::Args),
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

impl Command {
    pub fn run(self) -> anyhow::Result<Status> {
        match self {
            Command::Solve(args) => args.run(),
            Command::Show(args) => args.run(),
            Command::Verify(args) => args.run(),
            Command::Explain(args) => args.run(),
            Command::Rate(args) => args.run(),
            Command::Play(args) => args.run(),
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
            Command::Completions(args) => args.run(),
            Command::Man(args) => args.run(),
        }
    }
}
