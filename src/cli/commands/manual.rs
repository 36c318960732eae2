//! `completions` and `man`: both are made from the same definitions as `--help`.

use crate::cli::exit::Exit;
use crate::cli::system::files;
use crate::cli::system::terminal::Stdout;
use anyhow::Context;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

const COMPLETION_EXAMPLES: &str = "\
Examples:
  sudoku-sat completions bash > ~/.local/share/bash-completion/completions/sudoku-sat
  sudoku-sat completions fish > ~/.config/fish/completions/sudoku-sat.fish";

const MAN_EXAMPLES: &str = "\
Examples:
  sudoku-sat man | man -l -
  sudoku-sat man solve | man -l -
  sudoku-sat man --out-dir ~/.local/share/man/man1";

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = COMPLETION_EXAMPLES)]
pub struct CompletionArgs {
    /// The shell
    shell: clap_complete::Shell,
}

impl CompletionArgs {
    pub fn run(self, mut tool: clap::Command) -> anyhow::Result<Exit> {
        let mut output = BufWriter::new(Stdout);
        clap_complete::generate(self.shell, &mut tool, "sudoku-sat", &mut output);
        output.flush()?;
        Ok(Exit::Yes)
    }
}

/// Print the man page
#[derive(clap::Args)]
#[command(after_help = MAN_EXAMPLES)]
pub struct ManArgs {
    /// Print the page of this command
    command: Option<String>,
    /// Write every page to this folder instead
    #[arg(long, value_name = "DIR", conflicts_with = "command")]
    out_dir: Option<PathBuf>,
}

impl ManArgs {
    pub fn run(self, tool: clap::Command) -> anyhow::Result<Exit> {
        let mut tool = tool.disable_help_subcommand(true);
        tool.build();
        if let Some(folder) = &self.out_dir {
            files::create_folder(folder)?;
            for command in tool.get_subcommands().chain([&tool]) {
                let page = clap_mangen::Man::new(command.clone());
                files::write(&folder.join(page.get_filename()), |file| Ok(page.render(file)?))?;
            }
            return Ok(Exit::Yes);
        }
        let page = match &self.command {
            Some(name) => tool
                .find_subcommand(name)
                .with_context(|| format!("there is no command {name}"))?
                .clone(),
            None => tool,
        };
        let mut output = BufWriter::new(Stdout);
        clap_mangen::Man::new(page).render(&mut output)?;
        output.flush()?;
        Ok(Exit::Yes)
    }
}
