//! `edit`: a full-screen editor for entering a puzzle.

mod editor;
mod judge;
#[cfg(test)]
mod tests;
mod view;

use crate::cli::exit::Exit;
use crate::cli::flags::chosen_shape;
use crate::cli::input::{ReadArgs, Source};
use crate::cli::system::terminal;
use anyhow::bail;
use editor::Editor;
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyEventKind};
use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::Duration;
use sudoku_sat::{Grid, Puzzle, Record, Rules, Syntax};

const EXAMPLES: &str = "\
Examples:
  sudoku-sat edit new.txt
  sudoku-sat edit --size 16

Keys: arrows move, digits fill, 0 or Space or Delete clears, u undoes,
Enter shows the solution, m shows pencilmarks, h gives a hint in stages,
s saves, a saves under a new name, q quits.";

const TICK: Duration = Duration::from_millis(30);

/// Enter or change a puzzle in a full-screen editor
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The puzzle to edit, or the name for a new one
    #[arg(conflicts_with = "demo")]
    file: Option<PathBuf>,
    /// The side of a new grid [default: 9]
    #[arg(long, value_name = "SIDE")]
    size: Option<usize>,
    #[command(flatten)]
    read: ReadArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        let editor = self.open()?;
        if !std::io::stdout().is_terminal() || !std::io::stdin().is_terminal() {
            bail!("edit needs a terminal; `sudoku-sat play` works through a pipe");
        }
        terminal::clean_up_on_signal(restore);
        // This also has a panic restore the terminal.
        let result = ratatui::try_init().and_then(|mut screen| run(editor, &mut screen));
        restore();
        result?;
        Ok(Exit::Yes)
    }

    fn open(&self) -> anyhow::Result<Editor> {
        let source = self.read.demo().or(self.file.as_deref().map(Source::named));
        let options = self.read.options();
        let path = source.as_ref().and_then(Source::path).map(PathBuf::from);
        let is_new = path.as_ref().is_some_and(|path| {
            !path.exists() || path.metadata().is_ok_and(|file| file.len() == 0)
        });
        let Some(source) = source.filter(|_| !is_new) else {
            let rules = Rules::new(chosen_shape(self.size, options.shape)?).and(options.rules)?;
            let blank = Puzzle::new(Grid::empty(rules.shape())).with_rules(rules)?;
            return Ok(Editor::new(Record::new(blank, 1, Syntax::Grid), path, String::new()));
        };
        let (record, has_more) = source.first_puzzle(options)?;
        let remark = has_more
            .then_some("This is the first puzzle of a collection, so it needs a name of its own.");
        let message =
            remark.map(String::from).or(record.warnings.first().cloned()).unwrap_or_default();
        Ok(Editor::new(record, path.filter(|_| !has_more), message))
    }
}

fn restore() {
    let _ = ratatui::try_restore();
    let _ = ratatui::crossterm::execute!(std::io::stdout(), ratatui::crossterm::cursor::Show);
}

fn run(mut editor: Editor, screen: &mut DefaultTerminal) -> std::io::Result<()> {
    let (questions, answers) = judge::start();
    let mut asked = None;
    let mut needs_drawing = true;
    while !editor.is_finished {
        if editor.verdict.is_none() && asked.as_ref() != Some(editor.puzzle()) {
            asked = Some(editor.puzzle().clone());
            let _ = questions.send(editor.puzzle().clone());
        }
        for (puzzle, verdict) in answers.try_iter() {
            asked.take_if(|asked| *asked == puzzle);
            if puzzle == *editor.puzzle() {
                editor.verdict = Some(verdict);
                needs_drawing = true;
            }
        }
        if std::mem::take(&mut needs_drawing) {
            screen.draw(|frame| view::draw(&editor, frame))?;
        }
        if event::poll(TICK)? {
            needs_drawing = true;
            if let Event::Key(key) = event::read()?
                && key.kind != KeyEventKind::Release
            {
                editor.press(key);
            }
        }
    }
    Ok(())
}
