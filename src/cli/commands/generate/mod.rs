//! `generate`: new puzzles with one solution.

mod table;

use crate::cli::batch::{PictureArgs, PictureWriter};
use crate::cli::exit::Exit;
use crate::cli::flags::{LimitArgs, RuleArgs, Target, chosen_shape, random_seed};
use crate::cli::forms;
use crate::cli::input::Source;
use crate::cli::output::{Printer, Report};
use crate::cli::system::{files, terminal};
use anyhow::{Context, ensure};
use std::ops::{ControlFlow, RangeInclusive};
use std::path::PathBuf;
use std::str::FromStr;
use sudoku_sat::draw::Picture;
use sudoku_sat::{Error, Form, Generator, Grade, Grid, Kind, Puzzle, ReadOptions, Record, Rules};
use sudoku_sat::{Shape, Symmetry, Syntax};
use table::{Hardness, PuzzleTable};

const EXAMPLES: &str = "\
Examples:
  sudoku-sat generate --to grid
  sudoku-sat generate --count 1000 --seed 7 --symmetry rotational --difficulty hard
  sudoku-sat generate --count 1000 --to csv       with solution, givens, grade and rating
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
    #[arg(long, value_name = "FORM", value_parser = Target::parser(&[Target::Svg, Target::Csv]))]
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
    pub fn run(self) -> anyhow::Result<Exit> {
        let pattern = self.read_pattern()?;
        let rules = self.houses(pattern.as_ref())?.and(self.rules.rules())?;
        let blank = Puzzle::new(Grid::empty(rules.shape())).with_rules(rules.clone())?;
        let seed = self.seed.unwrap_or_else(random_seed);
        let generator = self.configure(Generator::new(rules, seed), pattern);
        generator.check()?;
        let mut destination = self.destination(&blank)?;
        if self.seed.is_none() {
            terminal::note(format_args!("using --seed {seed}"));
        }

        if let Destination::Table(table) = &destination {
            terminal::print(table.header());
        }

        let printer = Printer::new(Some(self.count));
        let mut failure = None;
        let mut number = 0;
        let ending = generator.series(self.count, self.limits.threads(), |made| {
            let mut report = Report::new("puzzle".into(), destination.form());
            let length = made.len();
            let mut grades = match &destination {
                Destination::Table(table) => table.grade_all(&made).into_iter(),
                _ => Vec::new().into_iter(),
            };
            let put = |made| {
                number += 1;
                match made {
                    Ok((puzzle, solution)) => {
                        destination.put(puzzle, &solution, grades.next(), number, &mut report)
                    }
                    Err(error @ Error::GaveUp(_)) if self.limits.timeout.is_some() => {
                        destination.put_unknown(&blank, &error, number, &mut report);
                        Ok(())
                    }
                    Err(error) => Err(error.into()),
                }
            };
            failure = made.into_iter().try_for_each(put).err();
            if destination.form().is_none() {
                report.printout.output.clear();
            }
            printer.print(report.printout, length as u64, length);
            if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let exit = printer.finish().exit;
        if let Destination::Pictures(writer) = destination {
            writer.finish()?;
        }
        match failure {
            Some(error) if matches!(error.downcast_ref(), Some(Error::NoSolution)) => {
                terminal::note(format_args!("no {} grid keeps these rules", blank.shape()));
                Ok(Exit::No)
            }
            Some(error) => Err(error),
            None => Ok(ending.map(|()| exit)?),
        }
    }

    fn read_pattern(&self) -> anyhow::Result<Option<Grid>> {
        let Some(argument) = &self.pattern else { return Ok(None) };
        files::protect(argument);
        let mut options = ReadOptions::default();
        options.shape = self.rules.block;
        options.takes_any_side = self.kind == Some(Kind::Jigsaw);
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

    fn configure(&self, generator: Generator, pattern: Option<Grid>) -> Generator {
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

    fn destination(&self, blank: &Puzzle) -> anyhow::Result<Destination<'_>> {
        let usual = if self.kind.is_some() { Form::Json } else { Form::Line };
        let form = self.to.and_then(Target::form).unwrap_or(usual);
        if self.pictures.wants_svg(self.to)? {
            let writer = self.pictures.writer("")?;
            if self.count > 1 {
                writer.expect_several()?;
            }
            return Ok(Destination::Pictures(writer));
        } else if self.to == Some(Target::Csv) {
            let is_classic = self.kind.is_none() && blank.is_classic();
            let table = PuzzleTable::new(self.limits.solver(), self.limits.threads(), is_classic);
            return Ok(Destination::Table(Box::new(table)));
        }
        // The clues of a kind are not known yet, so they are spoken of with its first puzzle.
        if let Some(caveat) = forms::caveat(form, blank).filter(|_| self.kind.is_none()) {
            terminal::note(format_args!("warning: {caveat}"));
        }
        Ok(Destination::Text { form, owes_caveat: self.kind.is_some() })
    }
}

/// Where the puzzles go.
enum Destination<'a> {
    Text { form: Form, owes_caveat: bool },
    Pictures(PictureWriter<'a>),
    Table(Box<PuzzleTable>),
}

impl Destination<'_> {
    fn form(&self) -> Option<Form> {
        match self {
            Destination::Text { form, .. } => Some(*form),
            Destination::Pictures(writer) => writer.form(),
            Destination::Table(_) => Some(Form::Line),
        }
    }

    fn put(
        &mut self,
        puzzle: Puzzle,
        solution: &Grid,
        hardness: Option<Hardness>,
        number: usize,
        report: &mut Report,
    ) -> anyhow::Result<()> {
        match self {
            Destination::Pictures(writer) => {
                return writer.add(number.into(), &Picture::new(&puzzle), report);
            }
            Destination::Text { form, owes_caveat } => {
                let record = Record::new(puzzle, 0, Syntax::Line);
                if std::mem::take(owes_caveat) {
                    report.warn_of_loss(&record, *form);
                }
                report.puzzle(&record, *form, Some(solution));
            }
            Destination::Table(table) => {
                let hardness = hardness.expect("each puzzle of a table is graded");
                table.write(puzzle, solution, hardness, number, report);
            }
        }
        Ok(())
    }

    /// Stands in for a puzzle that was not found in time.
    fn put_unknown(&self, blank: &Puzzle, error: &Error, number: usize, report: &mut Report) {
        let source = std::mem::replace(&mut report.source, format!("puzzle {number}").into());
        let record = Record::new(blank.clone(), 0, Syntax::Line);
        if let Destination::Table(table) = self {
            report.note(&record, error);
            report.raise(Exit::GaveUp);
            table.write_unknown(report);
        } else {
            report.failure(&record, error);
        }
        report.source = source;
    }
}
