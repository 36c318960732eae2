//! A game under way: its board, its check, and a new puzzle.

use super::{Answer, Job, Reply, drawing, stored};
use crate::cli::reasons;
use crate::cli::serve::limits;
use crate::prose::{count, list};
use anyhow::{Context, anyhow, ensure};
use clap::ValueEnum;
use serde::Deserialize;
use serde_json::{Value, json};
use sudoku_sat::draw::Picture;
use sudoku_sat::{
    Cell, Digit, DigitSet, Error, Generator, Grade, Grid, Kind, Puzzle, Rules, Shape, Symmetry,
    Uniqueness, Violation, pencilmarks,
};

pub struct Game {
    pub puzzle: Puzzle,
    /// The givens and the player's entries.
    pub grid: Grid,
}

impl Game {
    pub fn of(job: &Job) -> anyhow::Result<Game> {
        #[derive(Deserialize)]
        struct Request {
            entries: Vec<Digit>,
        }
        let puzzle = job.puzzle()?;
        let mut grid = Grid::from_digits(puzzle.shape(), job.asks::<Request>()?.entries)?;
        for (cell, digit) in puzzle.givens().filled() {
            grid.set(cell, Some(digit));
        }
        Ok(Game { puzzle, grid })
    }

    /// The puzzle that is left, with the entries as givens.
    pub fn position(&self) -> Puzzle {
        self.puzzle.with_givens(self.grid.clone())
    }

    pub fn wrong_entries(&self, job: &Job) -> anyhow::Result<Vec<Cell>> {
        let solution = match job.solver().uniqueness(&self.puzzle)? {
            Uniqueness::Unique(solution) => solution,
            Uniqueness::Multiple(..) => return Err(Error::SeveralSolutions.into()),
            Uniqueness::Unsolvable => return Err(Error::NoSolution.into()),
            Uniqueness::Unknown => return Err(Error::timed_out().into()),
        };
        let wrong = self.grid.filled().filter(|&(cell, digit)| solution.get(cell) != Some(digit));
        Ok(wrong.map(|(cell, _)| cell).collect())
    }
}

pub fn board(job: &Job) -> Answer {
    #[derive(Deserialize)]
    struct Request {
        notes: Vec<Vec<Digit>>,
    }
    let (game, Request { notes }) = (Game::of(job)?, job.asks()?);
    let Game { puzzle, grid } = &game;
    let digits = 1..=puzzle.shape().side() as Digit;
    ensure!(notes.iter().flatten().all(|it| digits.contains(it)), "a pencilmark is out of range");
    let notes = Vec::from_iter(notes.into_iter().map(DigitSet::from_iter));
    let conflicts = puzzle.conflicts(grid);
    Reply::json(json!({
        "picture": drawing(Picture::new(puzzle).filled(grid).notes(&notes)),
        "clashes": reasons::clashes(&game.position()),
        "cells": Vec::from_iter(conflicts.iter().flat_map(Violation::cells)),
        "empty": grid.shape().cell_count() - grid.filled().count(),
        "is_solved": puzzle.check(grid).is_ok(),
    }))
}

pub fn marks(job: &Job) -> Answer {
    let marks = pencilmarks(&Game::of(job)?.position());
    Reply::json(marks.iter().map(|digits| Vec::from_iter(digits.iter())).collect())
}

pub fn check(job: &Job) -> Answer {
    let wrong = Game::of(job)?.wrong_entries(job).context("there is nothing to check against")?;
    let text = match wrong.len() {
        0 => "Every digit so far is right.".into(),
        number => format!("{} to mend: {}.", count(number, "digit"), list(&wrong)),
    };
    Reply::json(json!({ "text": text, "cells": wrong }))
}

/// What can be asked of the generator, in the words of `generate`.
pub fn orders() -> Value {
    fn names<T: ValueEnum>() -> Value {
        let values = T::value_variants().iter().filter_map(T::to_possible_value);
        values.map(|value| value.get_name().to_owned()).collect()
    }
    json!({ "grade": names::<Grade>(), "kind": names::<Kind>(), "symmetry": names::<Symmetry>() })
}

pub fn generate(job: &Job) -> Answer {
    #[derive(Deserialize)]
    struct Request {
        side: usize,
        seed: u64,
        grade: Option<String>,
        kind: Option<String>,
        symmetry: Option<String>,
    }
    fn chosen<T: ValueEnum>(name: Option<String>) -> anyhow::Result<Option<T>> {
        name.map(|name| T::from_str(&name, false).map_err(|error| anyhow!(error))).transpose()
    }
    let order: Request = job.asks()?;
    ensure!(order.side <= limits::SIDE, "the page takes sides of up to {}", limits::SIDE);
    let mut generator = Generator::new(Rules::new(Shape::for_side(order.side)?), order.seed)
        .symmetry(chosen(order.symmetry)?.unwrap_or_default())
        .timeout(limits::TIME_FOR_A_JOB)
        .cancelled_by(&job.cancel);
    if let Some(grade) = chosen(order.grade)? {
        generator = generator.grade(grade);
    }
    if let Some(kind) = chosen(order.kind)? {
        generator = generator.kind(kind);
    }
    generator.check()?;
    let (puzzle, _) = generator.generate(0..1).pop().context("no puzzle was made")??;
    Reply::json(stored(&puzzle))
}
