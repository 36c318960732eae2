//! `solve`: the main job.

mod interactive;
mod trace;

use crate::cli::batch::{Batch, PictureArgs};
use crate::cli::exit::Exit;
use crate::cli::flags::{EncoderArgs, SolverArgs, Target, with_stats};
use crate::cli::input::{Chunk, Chunks, Columns, InputArgs};
use crate::cli::output::{FileNumber, Report, RunSummary};
use crate::cli::own_encoder::OwnEncoder;
use anyhow::ensure;
use std::io::IsTerminal;
use sudoku_sat::draw::Picture;
use sudoku_sat::format::Item;
use sudoku_sat::{
    Backend, ClassicAnswer, Count, Error, Event, ForeignFormula, Form, Grid, Outcome, Record,
    Solver,
};

const EXAMPLES: &str = "\
Examples:
  sudoku-sat solve puzzle.pl                      a term, through CNF and varisat
  sudoku-sat solve puzzles.txt --stats            a file of lines, on every core
  sudoku-sat solve data.csv --column q --to csv   each row, with its solution after it
  sudoku-sat solve --demo 17 --solver cadical --encoding triads
  sudoku-sat solve --demo easy --encoder 'python3 mine.py' --trace
  sudoku-sat solve .....1..1.43.31. --all --to grid
  sudoku-sat solve --demo hard --trace --presolve on 2>&1 | less";

const COLUMNS: Columns = &["status", "solution", "reason"];

/// The default limit of `--all`. Lists up to this long are made on several threads and held until
/// their turn. Longer ones are made one at a time, so that none is held.
const SHORT_LIST: u64 = 1000;

/// Solve puzzles
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("encoder", |it| it.conflicts_with_all(["encoding", "presolve", "interactive"])))]
#[command(mut_arg("numbering", |it| it.requires("encoder")))]
pub struct Args {
    /// The form of the output [default: that of the input]
    #[arg(long, value_name = "FORM", value_parser = Target::parser(&[Target::Svg, Target::Csv]))]
    to: Option<Target>,
    /// List every solution, up to the limit
    #[arg(long)]
    all: bool,
    /// With --all, the most solutions to list for each puzzle [default: 1000]
    #[arg(long, value_name = "N", requires = "all", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Ask for a puzzle and show each step [default on a terminal, when no file is given]
    #[arg(long, short, conflicts_with_all = ["all", "to", "stats"])]
    interactive: bool,
    /// Report the route taken, the formula's size and the times
    #[arg(long)]
    stats: bool,
    /// Tell the teaching solver's search: each decision, what it forces, each conflict and learnt
    /// clause, and the totals. --solver picks its heuristic. It goes to standard error, or with --to json before the answer
    #[arg(long, conflicts_with_all = ["all", "interactive", "stats"])]
    trace: bool,
    /// With --trace, the most steps to tell of each puzzle
    #[arg(long, value_name = "N", requires = "trace", default_value_t = 20_000)]
    trace_limit: u64,
    #[command(flatten)]
    pictures: PictureArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    solving: SolverArgs,
    #[command(flatten)]
    encoder: EncoderArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        ensure!(!self.trace || self.solving.can_be_traced(), trace::wrong_solver());
        let solver = self.solving.solver()?;
        let encoder = OwnEncoder::chosen(&self.encoder, &self.solving)?;
        let encoder = encoder.as_ref();
        let list_limit = self.all.then(|| self.limit.unwrap_or(SHORT_LIST));
        let is_bare = self.input.is_empty()
            && self.to.is_none()
            && !self.all
            && !self.stats
            && encoder.is_none();
        let summary = if self.pictures.wants_svg(self.to)? {
            ensure!(!self.trace && !self.interactive, "a trace or a dialogue cannot be drawn");
            with_stats(self.stats, &solver, |solver| {
                self.draw_each(&Finder { solver, encoder, list_limit })
            })?
        } else if self.trace {
            self.trace_each(&solver, encoder)
        } else if self.interactive || is_bare && std::io::stdin().is_terminal() {
            return interactive::run(&self.input, solver);
        } else {
            with_stats(self.stats, &solver, |solver| {
                self.print_each(&Finder { solver, encoder, list_limit })
            })
        };
        Ok(summary.finish(&solver))
    }

    fn chunks(&self) -> Chunks {
        self.input.open().adding_columns(self.to, COLUMNS).chunks()
    }

    fn draw_each(&self, finder: &Finder) -> anyhow::Result<RunSummary> {
        let input = self.input.open();
        let writer = self.pictures.writer("")?;
        if self.all {
            writer.expect_several()?;
        }
        writer.draw_each(input, &mut |record, number, report, writer| {
            let mut found = 0;
            let mut written = Ok(());
            finder.find(record, report, &mut |grid, report| {
                found += 1;
                if written.is_ok() {
                    let number = FileNumber { record: number, part: self.all.then_some(found) };
                    written = writer.add(number, &Picture::of_record(record).filled(grid), report);
                }
            });
            written
        })
    }

    fn trace_each(&self, solver: &Solver, encoder: Option<&OwnEncoder>) -> RunSummary {
        let is_json = self.to == Some(Target::Text(Form::Json));
        // One at a time, so that each answer follows its own trace.
        let batch = Batch::new(1, self.to.and_then(Target::form)).lines_in_chunk(1);
        batch.answer_each(self.chunks(), &|record, report| {
            let outcome = match encoder.map(|encoder| encoder.formula(record, report)) {
                None => trace::run(solver, &record.puzzle, self.trace_limit, is_json),
                Some(Some(formula)) => self.trace_formula(&formula, solver, is_json, report),
                Some(None) => return,
            };
            print_outcome(outcome, record, report);
        })
    }

    /// Past the limit of the trace, varisat takes over.
    fn trace_formula(
        &self,
        formula: &ForeignFormula,
        solver: &Solver,
        is_json: bool,
        report: &Report,
    ) -> Result<Outcome, Error> {
        let limit = self.trace_limit;
        let outcome = trace::tell(limit, is_json, |listener| {
            formula.trace(&report.with_time_left(solver), limit, listener)
        })?;
        let finish = || formula.solve(&report.with_time_left(solver).backend(Backend::Varisat));
        outcome.map_or_else(finish, Ok)
    }

    fn print_each(&self, finder: &Finder) -> RunSummary {
        let form = self.to.and_then(Target::form);
        let mut chunks = self.chunks();
        if let Some(Chunk { source, mut items, cursor, .. }) = chunks.take_lone() {
            return Report::new(source, form).at(cursor).print_alone(|report| {
                if let Some(record) = report.open(items.remove(0)) {
                    finder.print(&record, report);
                }
            });
        }
        if finder.list_limit.is_some() || finder.encoder.is_some() {
            let threads =
                if finder.list_limit > Some(SHORT_LIST) { 1 } else { self.solving.threads() };
            let mut batch = Batch::new(threads, form);
            if finder.encoder.is_some() {
                batch = batch.lines_in_chunk(1);
            }
            return batch.answer_each(chunks, &|record, report| finder.print(record, report));
        }
        let batch = Batch::new(self.solving.threads(), form).suiting(finder.solver, usize::MAX);
        let answer =
            |record: &Record, known: Option<ClassicAnswer>, report: &mut Report| match known {
                Some(known) => print_outcome(Ok(known.outcome()), record, report),
                None => finder.print(record, report),
            };
        batch.search_and_answer(chunks, finder.solver, 1, print_classic, &answer)
    }
}

/// Finds the solutions that the flags ask for.
struct Finder<'a> {
    solver: &'a Solver,
    encoder: Option<&'a OwnEncoder>,
    /// With `--all`, the most to list.
    list_limit: Option<u64>,
}

impl Finder<'_> {
    fn print(&self, record: &Record, report: &mut Report) {
        if self.list_limit.is_some() && !report.is_json(record) {
            report.paragraph();
        }
        self.find(record, report, &mut |grid, report| report.solution(record, grid));
    }

    /// Gives `show` the solution, or each of the list. Any other answer is reported.
    fn find(&self, record: &Record, report: &mut Report, show: &mut dyn FnMut(&Grid, &mut Report)) {
        let (formula, solver) = match self.encoder.map(|encoder| encoder.formula(record, report)) {
            None => (None, self.solver.clone().written_as(record.syntax)),
            Some(Some(formula)) => (Some(formula), report.with_time_left(self.solver)),
            Some(None) => return,
        };
        if let Some(limit) = self.list_limit {
            return list_all(&solver, formula.as_ref(), limit, record, report, show);
        }
        let outcome = match formula {
            Some(formula) => formula.solve(&solver),
            None => solver.solve(&record.puzzle),
        };
        match outcome.and_then(Outcome::into_solution) {
            Ok(grid) => {
                show(&grid, report);
                report.follow_up_solution(record, grid);
            }
            Err(error) => report.failure(record, &error),
        }
    }
}

fn print_outcome(outcome: Result<Outcome, Error>, record: &Record, report: &mut Report) {
    match outcome.and_then(Outcome::into_solution) {
        Ok(grid) => {
            report.solution(record, &grid);
            report.follow_up_solution(record, grid);
        }
        Err(error) => report.failure(record, &error),
    }
}

/// The fast path: answers a classic puzzle that has a solution.
fn print_classic(item: &Item, known: &ClassicAnswer, report: &mut Report) -> bool {
    known.solution.as_ref().is_some_and(|solution| report.classic_solution(item, solution))
}

fn list_all(
    solver: &Solver,
    formula: Option<&ForeignFormula>,
    limit: u64,
    record: &Record,
    report: &mut Report,
    show: &mut dyn FnMut(&Grid, &mut Report),
) {
    let mut show_now = |grid| {
        show(&grid, report);
        report.flush();
    };
    let count = match formula {
        Some(formula) => formula.watch(solver, limit, show_now),
        None => solver.watch(&record.puzzle, limit, |event| {
            if let Event::Solution(grid) = event {
                show_now(grid);
            }
        }),
    };
    match count {
        Ok(Count::Exactly(0)) => report.failure(record, &Error::NoSolution),
        Ok(Count::Exactly(_)) => {}
        Ok(Count::AtLeast(_)) => report
            .note(record, format_args!("stopped at --limit {limit}; there may be more solutions")),
        Ok(Count::Unknown) => report.failure(record, &Error::timed_out()),
        Err(error) => report.failure(record, &error),
    }
}
