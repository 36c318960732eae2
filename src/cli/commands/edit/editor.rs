//! What the editor holds, and what each key does to it.

use super::judge::{LiveVerdict, PATIENCE};
use crate::cli::reasons::advice;
use crate::cli::save;
use crate::prose::list;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use std::path::PathBuf;
use sudoku_sat::{Cell, Digit, DigitSet, Game, Grid, Hint, Puzzle, Record, Solver, Uniqueness};

pub enum Mode {
    Editing,
    /// Asking whether to save before leaving.
    Leaving,
    /// Asking for a file name.
    Naming {
        name: String,
        then_leaves: bool,
    },
}

pub struct Editor {
    /// Every digit is a given, so it has no entries.
    game: Game,
    pub cursor: Cell,
    pub mode: Mode,
    pub path: Option<PathBuf>,
    pub message: String,
    /// `None` until the puzzle as it stands has been judged.
    pub verdict: Option<LiveVerdict>,
    pub is_finished: bool,
    /// The pencilmarks of each cell, while they are shown.
    pub marks: Option<Vec<DigitSet>>,
    shows_solution: bool,
    original: Record,
    saved: Grid,
    /// Each change: its cell, and what that held before.
    history: Vec<(Cell, Option<Digit>)>,
    /// The number being typed, in a grid whose numbers may have several digits.
    typed: Option<Digit>,
}

fn game_of(puzzle: Puzzle) -> Game {
    let no_entries = Grid::empty(puzzle.shape());
    Game::new(puzzle, &no_entries, Solver::new().timeout(PATIENCE))
}

impl Editor {
    pub fn new(original: Record, path: Option<PathBuf>, message: String) -> Editor {
        Editor {
            game: game_of(original.puzzle.clone()),
            cursor: Cell::new(0, 0),
            mode: Mode::Editing,
            path,
            message,
            verdict: None,
            is_finished: false,
            marks: None,
            shows_solution: false,
            saved: original.puzzle.givens().clone(),
            original,
            history: Vec::new(),
            typed: None,
        }
    }

    pub fn puzzle(&self) -> &Puzzle {
        self.game.puzzle()
    }

    pub fn has_unsaved_work(&self) -> bool {
        *self.puzzle().givens() != self.saved
    }

    /// It is only shown: the givens are what is edited and saved.
    pub fn shown_solution(&self) -> Option<&Grid> {
        match &self.verdict {
            Some(Ok(Uniqueness::Unique(grid) | Uniqueness::Multiple(grid, _)))
                if self.shows_solution =>
            {
                Some(grid)
            }
            _ => None,
        }
    }

    pub fn press(&mut self, key: KeyEvent) {
        self.message.clear();
        let code = match (key.code, &self.mode) {
            _ if !key.modifiers.contains(KeyModifiers::CONTROL) => key.code,
            (KeyCode::Char('c' | 'q' | 'd'), _) => KeyCode::Esc,
            (KeyCode::Char('z'), Mode::Editing) => KeyCode::Char('u'),
            (KeyCode::Char('s'), Mode::Editing) => key.code,
            _ => return,
        };
        match std::mem::replace(&mut self.mode, Mode::Editing) {
            Mode::Editing => self.edit(code),
            Mode::Leaving => match code {
                KeyCode::Char('y' | 'Y' | 's') => self.save(self.path.clone(), true),
                KeyCode::Char('n' | 'N') => self.is_finished = true,
                _ => {}
            },
            Mode::Naming { mut name, then_leaves } => {
                match code {
                    KeyCode::Esc => return,
                    KeyCode::Enter if !name.trim().is_empty() => {
                        return self.save(Some(name.trim().into()), then_leaves);
                    }
                    KeyCode::Backspace => drop(name.pop()),
                    KeyCode::Char(c) => name.push(c),
                    _ => {}
                }
                self.mode = Mode::Naming { name, then_leaves };
            }
        }
    }

    fn edit(&mut self, code: KeyCode) {
        let typed = std::mem::take(&mut self.typed);
        match code {
            KeyCode::Up => self.move_by(-1, 0),
            KeyCode::Down => self.move_by(1, 0),
            KeyCode::Left => self.move_by(0, -1),
            KeyCode::Right => self.move_by(0, 1),
            KeyCode::Home => self.cursor.column = 0,
            KeyCode::End => self.cursor.column = self.puzzle().shape().columns() - 1,
            KeyCode::Char(c @ '0'..='9') => self.type_digit(typed, c as Digit - Digit::from(b'0')),
            // The small letters are commands.
            KeyCode::Char(c @ 'A'..='Z') => self.type_letter(c),
            KeyCode::Char(' ' | '.' | 'x') | KeyCode::Delete | KeyCode::Backspace => {
                self.enter(None)
            }
            KeyCode::Char('u') => self.undo(),
            KeyCode::Enter => self.shows_solution = !self.shows_solution,
            KeyCode::Char('m') if self.marks.is_some() => self.marks = None,
            KeyCode::Char('m') => self.show_marks(),
            KeyCode::Char('h') => self.hint(),
            KeyCode::Char('s') => self.save(self.path.clone(), false),
            KeyCode::Char('a') => self.save(None, false),
            KeyCode::Char('q') | KeyCode::Esc if self.has_unsaved_work() => {
                self.mode = Mode::Leaving
            }
            KeyCode::Char('q') | KeyCode::Esc => self.is_finished = true,
            _ => {}
        }
    }

    fn move_by(&mut self, down: isize, right: isize) {
        let Cell { row, column } = self.cursor;
        let next = Cell::new(row.wrapping_add_signed(down), column.wrapping_add_signed(right));
        if self.puzzle().shape().contains(next) {
            self.cursor = next;
        }
    }

    /// A figure goes on from the number being typed if that still fits the grid.
    fn type_digit(&mut self, typed: Option<Digit>, figure: Digit) {
        let mut numbers = typed.map(|typed| 10 * typed + figure).into_iter().chain([figure]);
        match numbers.find_map(|number| Some((number, self.digit_for(&number.to_string())?))) {
            Some((number, digit)) => {
                self.enter(Some(digit));
                self.typed = Some(number);
            }
            None if figure == 0 => self.enter(None),
            None => self.tell_the_digits(),
        }
    }

    fn type_letter(&mut self, letter: char) {
        match self.digit_for(&letter.to_string()) {
            Some(digit) => self.enter(Some(digit)),
            None => self.tell_the_digits(),
        }
    }

    fn digit_for(&self, symbol: &str) -> Option<Digit> {
        let top = self.puzzle().shape().digit_count();
        self.puzzle().alphabet().read(symbol).filter(|&digit| usize::from(digit) <= top)
    }

    fn tell_the_digits(&mut self) {
        let top = self.puzzle().shape().digit_count() as Digit;
        let [first, last] = [1, top].map(|digit| self.puzzle().alphabet().spell(digit));
        self.message = format!("The digits go from {first} to {last}.");
    }

    fn enter(&mut self, digit: Option<Digit>) {
        let old = self.puzzle().givens().get(self.cursor);
        if self.puzzle().layout().is_hole(self.cursor) {
            self.message = format!("{} is a hole.", self.cursor);
        } else if old != digit {
            self.history.push((self.cursor, old));
            self.set(digit);
        }
    }

    fn undo(&mut self) {
        if let Some((cell, old)) = self.history.pop() {
            self.cursor = cell;
            self.set(old);
        }
    }

    fn set(&mut self, digit: Option<Digit>) {
        let mut givens = self.puzzle().givens().clone();
        givens.set(self.cursor, digit);
        self.game = game_of(self.puzzle().with_givens(givens));
        self.verdict = None;
        self.refresh_marks();
    }

    fn show_marks(&mut self) {
        match self.game.pencilmarks() {
            Ok(marks) => self.marks = Some(marks),
            Err(error) => self.message = format!("No pencilmarks: {error}{}.", advice(&error)),
        }
    }

    fn refresh_marks(&mut self) {
        if self.marks.take().is_some() {
            self.show_marks();
        }
    }

    fn hint(&mut self) {
        let alphabet = self.puzzle().alphabet();
        self.message = match self.game.next_hint() {
            Ok(Hint::Look { at }) => format!("Hint 1 of 3: look at {}.", list(at)),
            Ok(Hint::Technique { technique, .. }) => {
                format!("Hint 2 of 3: the technique is {technique}.")
            }
            Ok(Hint::Step { step, .. }) => format!("Hint 3 of 3: {}", step.text.replace('\n', " ")),
            Ok(other) => other.describe(alphabet),
            Err(error) => format!("No hint: {error}{}.", advice(&error)),
        };
        self.refresh_marks();
    }

    fn save(&mut self, path: Option<PathBuf>, then_leaves: bool) {
        let Some(path) = path else {
            self.mode = Mode::Naming { name: String::new(), then_leaves };
            return;
        };
        match save::puzzle(&path, self.puzzle(), &self.original) {
            Ok(()) => {
                self.message = format!("Saved to {}.", path.display());
                self.saved = self.puzzle().givens().clone();
                self.path = Some(path);
                self.is_finished = then_leaves;
            }
            Err(error) => {
                self.message = format!("Not saved: {error:#}.");
                self.mode = Mode::Naming { name: String::new(), then_leaves };
            }
        }
    }
}
