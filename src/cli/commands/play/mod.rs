//! `play`: a plain dialogue on standard output, which also works through a pipe.

mod dialogue;
mod words;

use crate::cli::exit::Exit;
use crate::cli::input::{ReadArgs, Source};
use crate::cli::system::terminal::{ask, print, say};
use anyhow::bail;
use dialogue::Dialogue;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use sudoku_sat::draw::Diagram;
use sudoku_sat::{Alphabet, Cell, Digit, Game, Record};

const EXAMPLES: &str = "\
Examples:
  sudoku-sat play --demo easy
  printf '0 0 3\\nhint\\nsave later.txt\\n' | sudoku-sat play puzzle.txt";

const HELP: &str = "\
ROW COLUMN NUMBER   add a number; rows and columns count from 0, as labelled
clear ROW COLUMN    empty a cell
undo                take back the last change
hint                name a cell that can be filled, and how to see it
nudge               give a hint in stages: where to look, which technique, the step
marks               show the pencilmarks
check               say which of your entries are wrong
save FILE           save the board as it stands
solve               fill in the solution
help                show this list
quit                leave";

/// Play a puzzle in a plain dialogue
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The puzzle [default: ask for a file name]
    #[arg(conflicts_with = "demo")]
    file: Option<PathBuf>,
    #[command(flatten)]
    read: ReadArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        let mut dialogue = Dialogue::new(self.load()?);
        let mut is_solved = show(&dialogue.game);
        while !is_solved {
            let Some(line) = ask("Enter ROW COLUMN NUMBER, or help: ")? else { break };
            let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            let before = dialogue.game.board().clone();
            let reply = match (&command.to_lowercase()[..], rest.trim()) {
                ("", _) => continue,
                ("quit" | "q" | "exit", "") => break,
                ("help" | "?", "") => HELP.into(),
                ("hint", "") => dialogue.hint(),
                ("nudge", "") => dialogue.nudge(),
                ("marks" | "pencilmarks", "") => dialogue.marks(),
                ("check", "") => dialogue.check(),
                ("undo", "") => dialogue.undo(),
                ("solve", "") => dialogue.solve(),
                ("save", "") => "Give a file name: save FILE".into(),
                ("save", name) => dialogue.save(Path::new(name)),
                ("clear", rest) => match numbers(rest)[..] {
                    [row, column] => dialogue.clear(Cell::new(row, column)),
                    _ => "Give a row and a column: clear ROW COLUMN".into(),
                },
                _ => match read_move(&line, dialogue.game.puzzle().alphabet()) {
                    Some((cell, digit)) => dialogue.add(cell, digit),
                    None => format!(
                        "{} is neither a move nor a command; try help",
                        crate::prose::excerpt(&line)
                    ),
                },
            };
            say(reply);
            if *dialogue.game.board() != before {
                is_solved = show(&dialogue.game);
            }
        }
        Ok(Exit::Yes)
    }

    fn load(&self) -> anyhow::Result<Record> {
        let mut source = self.read.demo().or(self.file.as_deref().map(Source::named));
        loop {
            match source.take().map(|source| source.first_puzzle(self.read.options())) {
                Some(Ok((record, has_more))) => {
                    for warning in &record.warnings {
                        say(format_args!("Warning: {warning}"));
                    }
                    if has_more {
                        say("The file holds several puzzles. This is the first.");
                    }
                    return Ok(record);
                }
                Some(Err(error)) => say(format_args!("Cannot read {error}")),
                None => {}
            }
            match ask("Enter a file name: ")?.as_deref() {
                None => bail!("the input ended before a puzzle was loaded"),
                Some("" | "-") => {}
                Some(name) => source = Some(Source::named(Path::new(name))),
            }
        }
    }
}

/// Shows the board and how it stands, and tells whether it is solved.
fn show(game: &Game) -> bool {
    let puzzle = game.puzzle();
    let board = game.board();
    let alphabet = puzzle.alphabet();
    if std::io::stdout().is_terminal() && crate::cli::forms::is_variant(puzzle) {
        // The clues come first, so that a long list cannot push the grid off the screen.
        let diagram = Diagram::new(puzzle.rules());
        if !diagram.notes().is_empty() {
            say("Rules, counting from 1 (r1c1 is row 0, column 0):");
            say(diagram.notes().join("\n"));
        }
        print(diagram.write_labelled(0, |cell| board.get(cell).map(|digit| alphabet.spell(digit))));
    } else {
        print(alphabet.write_labelled_grid(board));
    }
    let conflicts = game.conflicts();
    let is_solved = match game.is_solved() {
        Ok(false) if board.is_full() && conflicts.is_empty() => {
            say(
                "The board is full, but no values of the layers fit it. Use check to find out why.",
            );
            false
        }
        Ok(is_solved) => is_solved,
        Err(error) => {
            say(words::cannot("Cannot tell whether the board is right", &error));
            false
        }
    };
    if is_solved {
        say("Board is solved");
    } else if !conflicts.is_empty() {
        for conflict in &conflicts {
            say(format_args!("Conflict: {}", words::violation(conflict, alphabet)));
        }
        say("Use clear ROW COLUMN to mend the board.");
    }
    is_solved
}

/// A row, a column and a digit. A number that is no digit of any grid becomes 0.
fn read_move(line: &str, alphabet: Alphabet) -> Option<(Cell, Digit)> {
    let (place, symbol) = line.trim_end_matches(is_separator).rsplit_once(is_separator)?;
    let [row, column] = numbers(place)[..] else { return None };
    let is_number = numbers(symbol).len() == 1;
    Some((Cell::new(row, column), alphabet.read(symbol).or(is_number.then_some(0))?))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ','
}

/// The whole numbers that the text consists of, or none if there is anything else in it.
/// One that is negative or huge becomes a number that no grid has.
fn numbers(text: &str) -> Vec<usize> {
    let number = |word: &str| {
        let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
        (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
            .then(|| word.parse().unwrap_or(usize::MAX))
    };
    let words = text.split(is_separator).filter(|word| !word.is_empty());
    words.map(number).collect::<Option<_>>().unwrap_or_default()
}
