//! The flags that say what to read, and how.

use super::chunks::Input;
use super::source::Source;
use crate::cli::flags::RuleArgs;
use crate::cli::system::files;
use std::path::{Path, PathBuf};
use sudoku_sat::{ReadOptions, Syntax};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Demo {
    /// Singles solve it
    Easy,
    /// It needs chains
    Hard,
    /// It has 17 givens, the fewest possible
    #[value(name = "17")]
    Seventeen,
}

/// How to read puzzles, wherever they come from.
#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct ReadArgs {
    /// Use a built-in puzzle in place of a file
    #[arg(long, value_name = "NAME")]
    demo: Option<Demo>,
    /// The form of the input [default: recognised]
    #[arg(long, value_name = "FORM")]
    from: Option<Syntax>,
    /// The column of a table, or the key of JSON objects, that holds the puzzle; a.b is b within a [default: recognised]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// Ask about the typed rules alone, though a puzzle has drawings or words that were not read
    #[arg(long)]
    ignore_unread: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

impl ReadArgs {
    pub fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.syntax = self.from;
        options.shape = self.rules.block;
        options.rules = self.rules.rules();
        options.column = self.column.clone();
        options.ignores_unread = self.ignore_unread;
        options
    }

    pub fn demo(&self) -> Option<Source> {
        let text = match self.demo? {
            Demo::Easy => include_str!("../../../puzzles/example.pl"),
            Demo::Hard => include_str!("../../../puzzles/hard.pl"),
            Demo::Seventeen => include_str!("../../../puzzles/17-clue.pl"),
        };
        Some(Source::text("demo", text))
    }
}

#[derive(clap::Args)]
pub struct InputArgs {
    /// Files of puzzles, - for standard input, or a puzzle itself [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    read: ReadArgs,
}

impl InputArgs {
    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.read.demo.is_none()
    }

    pub fn open(&self) -> Input {
        self.open_or(Source::stdin())
    }

    pub fn open_or(&self, default: Source) -> Input {
        let mut sources = Vec::from_iter(self.read.demo());
        for file in &self.files {
            files::protect(file);
            sources.push(Source::named(file));
        }
        files::protect(Path::new("/dev/stdin"));
        if sources.is_empty() {
            sources.push(default);
        }
        Input::new(sources, self.read.options())
    }
}
