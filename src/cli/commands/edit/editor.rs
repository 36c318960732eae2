//! What the editor holds, and what each key does to it.

use super::{PATIENCE, Verdict};
use crate::cli::nudges::{Nudges, Stage, whereabouts};
use crate::cli::save;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use std::path::PathBuf;
use sudoku_sat::{Cell, Digit, DigitSet, Grid, Puzzle, Record, Solver, Uniqueness};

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
    pub puzzle: Puzzle,
    pub cursor: Cell,
    pub mode: Mode,
    pub path: Option<PathBuf>,
    pub message: String,
    /// `None` until the puzzle as it stands has been judged.
    pub verdict: Option<Verdict>,
    pub is_finished: bool,
    /// The pencilmarks of each cell, while they are shown.
    pub marks: Option<Vec<DigitSet>>,
    nudges: Nudges,
    shows_solution: bool,
    original: Record,
    saved: Grid,
    /// Each change: its cell, and what that held before.
    history: Vec<(Cell, Option<Digit>)>,
    /// The number being typed, in a grid whose numbers may have several digits.
    typed: Digit,
}

impl Editor {
    pub fn new(original: Record, path: Option<PathBuf>, message: String) -> Editor {
        Editor {
            puzzle: original.puzzle.clone(),
            cursor: Cell::new(0, 0),
            mode: Mode::Editing,
            path,
            message,
            verdict: None,
            is_finished: false,
            marks: None,
            nudges: Nudges::default(),
            shows_solution: false,
            saved: original.puzzle.givens().clone(),
            original,
            history: Vec::new(),
            typed: 0,
        }
    }

    pub fn has_unsaved_work(&self) -> bool {
        *self.puzzle.givens() != self.saved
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
        let code = match (key.code, key.modifiers.contains(KeyModifiers::CONTROL), &self.mode) {
            (KeyCode::Char('c' | 'q' | 'd'), true, _) => KeyCode::Esc,
            (KeyCode::Char('z'), true, Mode::Editing) => KeyCode::Char('u'),
            (KeyCode::Char('s'), true, Mode::Editing) | (_, false, _) => key.code,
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
            KeyCode::Up => self.step((-1, 0)),
            KeyCode::Down => self.step((1, 0)),
            KeyCode::Left => self.step((0, -1)),
            KeyCode::Right => self.step((0, 1)),
            KeyCode::Home => self.cursor.column = 0,
            KeyCode::End => self.cursor.column = self.puzzle.shape().side() - 1,
            KeyCode::Char(c @ '0'..='9') => self.type_digit(typed, c as Digit - Digit::from(b'0')),
            KeyCode::Char(' ' | '.' | 'x') | KeyCode::Delete | KeyCode::Backspace => {
                self.enter(None)
            }
            KeyCode::Char('u') => self.undo(),
            KeyCode::Enter => self.shows_solution ^= true,
            KeyCode::Char('m') if self.marks.is_some() => self.marks = None,
            KeyCode::Char('m') => self.marks = Some(self.nudges.marks(&self.puzzle)),
            KeyCode::Char('h') => self.nudge(),
            KeyCode::Char('s') => self.save(self.path.clone(), false),
            KeyCode::Char('a') => self.save(None, false),
            KeyCode::Char('q') | KeyCode::Esc if self.has_unsaved_work() => {
                self.mode = Mode::Leaving
            }
            KeyCode::Char('q') | KeyCode::Esc => self.is_finished = true,
            _ => {}
        }
    }

    fn step(&mut self, (down, right): (isize, isize)) {
        let Cell { row, column } = self.cursor;
        let next = Cell::new(row.wrapping_add_signed(down), column.wrapping_add_signed(right));
        if self.puzzle.shape().contains(next) {
            self.cursor = next;
        }
    }

    /// A digit goes on from the number being typed if that still fits the grid.
    fn type_digit(&mut self, typed: Digit, digit: Digit) {
        let side = self.puzzle.shape().side();
        match [10 * typed + digit, digit]
            .into_iter()
            .find(|&number| (1..=side).contains(&number.into()))
        {
            Some(number) => {
                self.enter(Some(number));
                self.typed = number;
            }
            None if digit == 0 => self.enter(None),
            None => self.message = format!("The digits go from 1 to {side}."),
        }
    }

    fn enter(&mut self, digit: Option<Digit>) {
        let old = self.puzzle.givens().get(self.cursor);
        if old != digit {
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
        let mut givens = self.puzzle.givens().clone();
        givens.set(self.cursor, digit);
        (self.puzzle, self.verdict) = (self.puzzle.with_givens(givens), None);
        self.nudges = Nudges::default();
        self.refresh_marks();
    }

    fn refresh_marks(&mut self) {
        if let Some(marks) = &mut self.marks {
            *marks = self.nudges.marks(&self.puzzle);
        }
    }

    fn nudge(&mut self) {
        self.message = match self.nudges.next(&Solver::new().timeout(PATIENCE), &self.puzzle) {
            Ok(Some((Stage::Place, step))) => {
                let place =
                    whereabouts(step, &self.puzzle, String::from, |house| house.to_string());
                format!("Hint 1 of 3: look at {place}.")
            }
            Ok(Some((Stage::Technique, step))) => {
                format!("Hint 2 of 3: the technique is {}.", step.technique)
            }
            Ok(Some((Stage::Step, step))) => {
                format!("Hint 3 of 3: {}", step.text.replace('\n', " "))
            }
            Ok(None) => "There is no cell left to fill.".into(),
            Err(error) => format!("No hint: {error}."),
        };
        self.refresh_marks();
    }

    fn save(&mut self, path: Option<PathBuf>, then_leaves: bool) {
        let Some(path) = path else {
            self.mode = Mode::Naming { name: String::new(), then_leaves };
            return;
        };
        match save::puzzle(&path, &self.puzzle, &self.original) {
            Ok(()) => {
                self.message = format!("Saved to {}.", path.display());
                (self.saved, self.path, self.is_finished) =
                    (self.puzzle.givens().clone(), Some(path), then_leaves);
            }
            Err(error) => {
                self.message = format!("Not saved: {error:#}.");
                self.mode = Mode::Naming { name: String::new(), then_leaves };
            }
        }
    }
}
