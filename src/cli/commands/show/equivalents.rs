//! The flags of `show` for equivalent puzzles.

use crate::cli::batch::Batch;
use crate::cli::exit::Exit;
use crate::cli::flags::{LimitArgs, Target, random_seed};
use crate::cli::forms;
use crate::cli::input::{Input, Source};
use crate::cli::output::Report;
use crate::cli::system::{lock, terminal};
use anyhow::{Context, ensure};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use sudoku_sat::format::Item;
use sudoku_sat::{Error, Form, Puzzle, ReadOptions, Record, Shape, Transform, map_in_order};

/// Some milliseconds of work, and a bounded amount of output.
const PUZZLES_IN_CHUNK: usize = 512;

#[derive(clap::Args)]
#[command(next_help_heading = "Equivalent puzzles")]
pub struct EquivalenceArgs {
    /// Print the least equivalent of each puzzle (minlex)
    #[arg(long, conflicts_with = "shuffle")]
    canonical: bool,
    /// Keep only the first of each class of equivalent puzzles
    #[arg(long)]
    distinct: bool,
    /// Drop the puzzles that are equivalent to one in this file. It may be repeated
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,
    /// Print this many random equivalents of each puzzle
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    shuffle: Option<u64>,
    /// With --shuffle, the same seed gives the same puzzles [default: random, and reported]
    #[arg(long, value_name = "N", requires = "shuffle")]
    seed: Option<u64>,
}

/// A class of equivalent puzzles, known by its canonical form.
#[derive(PartialEq, Eq, Hash)]
struct EquivalenceClass {
    shape: Shape,
    /// Two cells to a byte, since millions of classes may be held.
    packed: [u8; 41],
}

/// The puzzle's class, and the way to its canonical form.
fn classify(puzzle: &Puzzle) -> Result<(EquivalenceClass, Transform), Error> {
    let transform = puzzle.canonical_transform()?;
    let least = transform.apply(puzzle.givens()).expect("it was made for this puzzle");
    let mut packed = [0; 41];
    for (index, &digit) in least.digits().iter().enumerate() {
        packed[index / 2] |= (digit as u8) << (index % 2 * 4);
    }
    Ok((EquivalenceClass { shape: puzzle.shape(), packed }, transform))
}

impl EquivalenceArgs {
    pub fn are_given(&self) -> bool {
        self.needs_classes() || self.shuffle.is_some()
    }

    fn needs_classes(&self) -> bool {
        self.canonical || self.distinct || !self.exclude.is_empty()
    }

    pub fn run(
        &self,
        input: Input,
        to: Option<Target>,
        limits: &LimitArgs,
    ) -> anyhow::Result<Exit> {
        let is_text = to.is_none_or(|to| to.form().is_some());
        ensure!(
            is_text,
            "equivalent puzzles are printed as text; pipe them into a second show to draw them"
        );
        let solver = limits.solver();
        let threads = limits.threads();
        let mut unwanted = HashSet::new();
        for file in &self.exclude {
            add_classes(&Source::named(file), &input.options, threads, &mut unwanted)?;
        }
        let unwanted = Mutex::new(unwanted);
        let is_wanted = |class: EquivalenceClass| {
            let mut unwanted = lock(&unwanted);
            if self.distinct { unwanted.insert(class) } else { !unwanted.contains(&class) }
        };
        let seed = self.seed.unwrap_or_else(random_seed);
        if self.shuffle.is_some() && self.seed.is_none() {
            terminal::note(format_args!("using --seed {seed}"));
        }
        let copies = usize::try_from(self.shuffle.unwrap_or(1)).unwrap_or(usize::MAX);
        let batch = Batch::new(threads, to.and_then(Target::form))
            .lines_in_chunk((PUZZLES_IN_CHUNK / copies).max(1));
        let mut input =
            if to.is_none() { input.keeping_csv() } else { input.adding_columns(to, &[]) };
        input.options.keeps_rows |= to == Some(Target::Text(Form::Json));
        let summary = batch.answer_chunks(input.chunks(), &|items, report| {
            let class = |item: &Item| {
                let record = self.needs_classes().then(|| item.clone().into_record().ok())??;
                Some(classify(&record.puzzle.ignoring_unread()))
            };
            let classes = Vec::from_iter(items.iter().map(class));
            // Which puzzle of a class is first depends on all before it, and many copies are
            // printed as they come.
            if self.distinct || copies > PUZZLES_IN_CHUNK {
                report.wait_for_turn();
            }
            for (item, class) in items.into_iter().zip(classes) {
                let Some(mut record) = report.open(item) else { continue };
                if self.are_given()
                    && let Err(error) = solver.settle_doubt(&record.puzzle)
                {
                    report.failure(&record, &error);
                    continue;
                }
                // An equivalent puzzle has no use for what was drawn on this one.
                if self.canonical || self.shuffle.is_some() {
                    record.puzzle = record.puzzle.ignoring_unread();
                }
                let mut to_canonical = None;
                match class {
                    Some(Ok((class, transform))) => {
                        if !is_wanted(class) {
                            continue;
                        }
                        to_canonical = self.canonical.then_some(transform);
                    }
                    Some(Err(error)) => {
                        report.failure(&record, &error);
                        continue;
                    }
                    None => {}
                }
                match self.shuffle {
                    Some(copies) => print_shuffles(&record, copies, seed, report),
                    None => print(&record, to_canonical.as_ref(), report),
                }
            }
        });
        Ok(summary.exit)
    }
}

/// Any fault is fatal, since a puzzle that was not read would not be kept out.
fn add_classes(
    source: &Source,
    options: &ReadOptions,
    threads: usize,
    classes: &mut HashSet<EquivalenceClass>,
) -> anyhow::Result<()> {
    // The file need not be a table like the input.
    let mut options = options.clone();
    let can_reread = source.path().is_none_or(Path::is_file) && !source.is_stdin();
    if can_reread && source.reader(options.clone()).first().is_err() {
        options.column = None;
    }
    let mut reader = source.reader(options);
    let class = |item: Item| {
        let record = item.into_record().map_err(|error| source.error(&error))?;
        let place = || format!("{}, line {}", source.name, record.line);
        let (class, _) = classify(&record.puzzle).with_context(place)?;
        Ok(class)
    };
    let mut outcome = Ok(());
    map_in_order(
        threads,
        std::iter::from_fn(|| reader.next_batch()),
        |items| items.into_iter().map(class).collect::<anyhow::Result<Vec<_>>>(),
        |found| match found {
            Ok(found) => classes.extend(found),
            Err(error) if outcome.is_ok() => outcome = Err(error),
            Err(_) => {}
        },
    );
    outcome
}

fn print_shuffles(record: &Record, copies: u64, seed: u64, report: &mut Report) {
    // Neither the threads nor the chunks may show in the result.
    let stir = |state: u64, more: u64| fastrand::Rng::with_seed(state ^ more).u64(..);
    let digits = record.puzzle.givens().digits().iter().map(|&digit| u64::from(digit));
    let mut seeds = fastrand::Rng::with_seed(digits.fold(stir(stir(seed, 0), record.line), stir));
    for copy in 1..=copies {
        match record.puzzle.random_transform(seeds.u64(..)) {
            Ok(transform) => print(record, Some(&transform), report),
            Err(error) => return report.failure(record, &error),
        }
        if copy % PUZZLES_IN_CHUNK as u64 == 0 {
            report.flush();
        }
    }
}

/// A row stays a row, and any other puzzle becomes a line, unless a form is asked for.
fn print(record: &Record, transform: Option<&Transform>, report: &mut Report) {
    let image = transform.and_then(|transform| record.puzzle.transformed(transform));
    let puzzle = image.as_ref().unwrap_or(&record.puzzle);
    let asked = report.asked_form;
    let row = report.cursor.row().filter(|_| matches!(asked, None | Some(Form::Json)));
    let rewritten = row.zip(transform).map(|(row, transform)| row.transformed(record, transform));
    let row = rewritten.as_ref().map_or(row, |rows| rows.as_ref()?.get(0));
    if report.is_table() {
        report.cursor.write(row, Some(puzzle), &[], &mut report.printout.output);
    } else if let Some(row) = row.filter(|_| asked.is_none()) {
        report.line(row.to_json());
    } else if let Some(others) = row.and_then(|row| row.others_as_json()) {
        // The row goes back as it was written, as one more member of the puzzle's object.
        let object = puzzle.to_json();
        report.line(format_args!(r#"{},"row":{others}}}"#, &object[..object.len() - 1]));
    } else {
        let is_plain = forms::caveat(Form::Line, puzzle).is_none();
        let form = asked.unwrap_or(if is_plain { Form::Line } else { Form::Json });
        if let Some(reason) = forms::refusal(form, &record.puzzle) {
            return report.refuse(record, &reason);
        }
        report.warn_of_loss(record, form);
        report.text(form, &record.write_puzzle(puzzle, form));
    }
}
