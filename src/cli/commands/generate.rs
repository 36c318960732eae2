//! `generate`: new puzzles with one solution.

use crate::cli::input::Source;
use crate::cli::options::{LimitArgs, RuleArgs, chosen_shape};
use crate::cli::pictures::{Gallery, PictureArgs, Target};
use crate::cli::printer::Printer;
use crate::cli::report::Report;
use crate::cli::{Status, files, terminal};
use anyhow::{Context, ensure};
use std::hash::{BuildHasher, RandomState};
use std::ops::{ControlFlow, RangeInclusive};
use std::path::PathBuf;
use std::str::FromStr;
use sudoku_sat::draw::Picture;
use sudoku_sat::{Error, Form, Generator, Grade, Grid, Kind, Puzzle, ReadOptions, Record, Rules};
use sudoku_sat::{Shape, Symmetry, Syntax};

const EXAMPLES: &str = "\
Examples:
  sudoku-sat generate --to grid
  sudoku-sat generate --count 1000 --seed 7 --symmetry rotational --difficulty hard
  sudoku-sat generate --size 6 --rules diagonal --to json
  sudoku-sat generate --clues 24-28 --rating 4.0-4.5
  sudoku-sat generate --pattern heart.txt --timeout 60
  sudoku-sat generate --kind killer --to svg --output killer.svg";

/// Make puzzles that have exactly one solution
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many puzzles to make
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same puzzles [default: a random one, which is reported]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The side of the grid [default: 9, or that of the pattern]
    #[arg(long, value_name = "SIDE")]
    size: Option<usize>,
    /// How the givens are placed
    #[arg(long, default_value = "none")]
    symmetry: Symmetry,
    /// The grade that `explain` gives the puzzles [default: any]
    #[arg(long, value_name = "GRADE")]
    difficulty: Option<Grade>,
    /// The number of givens, such as 30, or a range such as 24-28
    #[arg(long, value_name = "N", value_parser = clue_range)]
    clues: Option<RangeInclusive<usize>>,
    /// Put givens in just the cells that this puzzle has filled: a file, - or the puzzle itself
    #[arg(long, value_name = "PUZZLE")]
    pattern: Option<PathBuf>,
    /// The rating that `rate` gives the puzzles, such as 4.2, or a range such as 4.0-4.5
    #[arg(long, value_name = "RANGE", value_parser = rating_range)]
    rating: Option<RangeInclusive<f64>>,
    /// Make a variant, with clues drawn from its solution
    #[arg(long)]
    kind: Option<Kind>,
    /// The form of the output [default: line, or json with --kind]
    #[arg(long, value_name = "FORM", value_parser = Target::parser(&[Target::Svg]))]
    to: Option<Target>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    pictures: PictureArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

fn range<T: FromStr + PartialOrd>(text: &str) -> Option<RangeInclusive<T>> {
    let (low, high) = text.split_once(['-', '–']).unwrap_or((text, text));
    Some(low.trim().parse().ok()?..=high.trim().parse().ok()?).filter(|range| !range.is_empty())
}

fn clue_range(text: &str) -> anyhow::Result<RangeInclusive<usize>> {
    range(text).context("expected a number such as 30, or a rising range such as 24-28")
}

fn rating_range(text: &str) -> anyhow::Result<RangeInclusive<f64>> {
    range(text).context("expected a rating such as 4.2, or a rising range such as 4.0-4.5")
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let pattern = self.read_pattern()?;
        let rules = self.houses(pattern.as_ref())?.and(self.rules.rules())?;
        let blank = Puzzle::new(Grid::empty(rules.shape())).with_rules(rules.clone())?;
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
        let generator = self.ordered(Generator::new(rules, seed), pattern);
        generator.check()?;
        let mut outlet = self.outlet(&blank)?;
        if self.seed.is_none() {
            terminal::note(format_args!("using --seed {seed}"));
        }

        let (printer, mut failure, mut number) = (Printer::new(Some(self.count)), None, 0);
        let ending = generator.series(self.count, self.limits.jobs.threads(), |made| {
            let (mut report, length) = (Report::new("puzzle".into(), outlet.form()), made.len());
            let put = |made| {
                number += 1;
                match made {
                    Ok((puzzle, solution)) => outlet.put(puzzle, &solution, number, &mut report),
                    Err(error @ Error::GaveUp(_)) if self.limits.timeout.is_some() => {
                        let source = std::mem::replace(
                            &mut report.source,
                            format!("puzzle {number}").into(),
                        );
                        report.failure(&Record::new(blank.clone(), 0, Syntax::Line), &error);
                        report.source = source;
                        Ok(())
                    }
                    Err(error) => Err(error.into()),
                }
            };
            failure = made.into_iter().try_for_each(put).err();
            if outlet.form().is_none() {
                report.output.clear();
            }
            printer.print(report, length as u64, length);
            if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let status = printer.finish().status;
        if let Outlet::Pictures(gallery) = outlet {
            gallery.finish()?;
        }
        match failure {
            Some(error) if matches!(error.downcast_ref(), Some(Error::NoSolution)) => {
                terminal::note(format_args!("no {} grid keeps these rules", blank.shape()));
                Ok(Status::No)
            }
            Some(error) => Err(error),
            None => Ok(ending.map(|()| status)?),
        }
    }

    fn read_pattern(&self) -> anyhow::Result<Option<Grid>> {
        let Some(argument) = &self.pattern else { return Ok(None) };
        files::protect(argument);
        let mut options = ReadOptions::default();
        (options.shape, options.takes_any_side) =
            (self.rules.block, self.kind == Some(Kind::Jigsaw));
        let source = Source::named(argument);
        let (record, has_more) = source.first_puzzle(options).context("--pattern")?;
        ensure!(!has_more, "--pattern: {} has several puzzles, and a pattern is one", source.name);
        Ok(Some(record.puzzle.givens().clone()))
    }

    /// Rows, columns and blocks. A jigsaw needs no blocks, so its side may be prime.
    fn houses(&self, pattern: Option<&Grid>) -> anyhow::Result<Rules> {
        let size = self.size.or(pattern.map(|pattern| pattern.shape().side()));
        let drawn =
            pattern.map(Grid::shape).filter(|it| it.block().is_some() && Some(it.side()) == size);
        match size {
            Some(side @ 1..=sudoku_sat::MAX_SIDE)
                if self.kind == Some(Kind::Jigsaw) && Shape::for_side(side).is_err() =>
            {
                Ok(Rules::with_regions(side, &vec![None; side * side])?)
            }
            _ => Ok(Rules::new(chosen_shape(size, self.rules.block.or(drawn))?)),
        }
    }

    fn ordered(&self, generator: Generator, pattern: Option<Grid>) -> Generator {
        let mut generator = generator.symmetry(self.symmetry);
        if let Some(grade) = self.difficulty {
            generator = generator.grade(grade);
        }
        if let Some(clues) = &self.clues {
            generator = generator.clues(clues.clone());
        }
        if let Some(pattern) = pattern {
            generator = generator.pattern(pattern);
        }
        if let Some(rating) = &self.rating {
            generator = generator.rating(rating.clone());
        }
        if let Some(kind) = self.kind {
            generator = generator.kind(kind);
        }
        if let Some(timeout) = self.limits.timeout {
            generator = generator.timeout(timeout);
        }
        generator
    }

    fn outlet(&self, blank: &Puzzle) -> anyhow::Result<Outlet<'_>> {
        let usual = if self.kind.is_some() { Form::Json } else { Form::Line };
        let form = self.to.and_then(Target::form).unwrap_or(usual);
        if self.pictures.wants_svg(self.to)? {
            let gallery = self.pictures.gallery("")?;
            if self.count > 1 {
                gallery.expect_several()?;
            }
            return Ok(Outlet::Pictures(gallery));
        }
        // The clues of a kind are not known yet, so they are spoken of with its first puzzle.
        if let Some(caveat) = super::show::caveat(form, blank).filter(|_| self.kind.is_none()) {
            terminal::note(format_args!("warning: {caveat}"));
        }
        Ok(Outlet::Text { form, owes_caveat: self.kind.is_some() })
    }
}

/// Where the puzzles go.
enum Outlet<'a> {
    Text { form: Form, owes_caveat: bool },
    Pictures(Gallery<'a>),
}

impl Outlet<'_> {
    fn form(&self) -> Option<Form> {
        match self {
            Outlet::Text { form, .. } => Some(*form),
            Outlet::Pictures(gallery) => gallery.form(),
        }
    }

    fn put(
        &mut self,
        puzzle: Puzzle,
        solution: &Grid,
        number: usize,
        report: &mut Report,
    ) -> anyhow::Result<()> {
        match self {
            Outlet::Pictures(gallery) => {
                return gallery.add(number, &Picture::new(&puzzle), report);
            }
            Outlet::Text { form, owes_caveat } => {
                let record = Record::new(puzzle, 0, Syntax::Line);
                if std::mem::take(owes_caveat) {
                    super::show::warn_of_loss(&record, *form, report);
                }
                report.puzzle(&record, *form, Some(solution));
            }
        }
        Ok(())
    }
}
