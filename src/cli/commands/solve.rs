//! `solve`: the main job.

use crate::cli::Status;
use crate::cli::batch::Batch;
use crate::cli::input::{Chunks, InputArgs};
use crate::cli::options::{SolverArgs, with_stats};
use crate::cli::out_dir::Serial;
use crate::cli::pictures::{PictureArgs, Target};
use crate::cli::printer::Printer;
use crate::cli::reasons::Conclusion;
use crate::cli::report::Report;
use anyhow::ensure;
use std::io::IsTerminal;
use sudoku_sat::draw::Picture;
use sudoku_sat::{ClassicAnswer, Count, Error, Event, Form, Grid, Outcome, Record, Solver};

const EXAMPLES: &str = "\
Examples:
  sudoku-sat solve puzzle.pl                      a term, through CNF and varisat
  sudoku-sat solve puzzles.txt --stats            a file of lines, on every core
  sudoku-sat solve data.csv --column q --to csv   each row, with its solution after it
  sudoku-sat solve --demo 17 --solver cadical --encoding triads
  sudoku-sat solve .....1..1.43.31. --all --to grid
  sudoku-sat solve --demo hard --trace --presolve on 2>&1 | less";

/// The default limit of `--all`. Lists up to this long are made on several threads and held until
/// their turn. Longer ones are made one at a time, so that none is held.
const SHORT_LIST: u64 = 1000;

/// Solve puzzles
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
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
    /// Tell a search by clause learning: each decision, what it forces, each conflict and learnt
    /// clause. It goes to standard error, or with --to json before the answer
    #[arg(long, conflicts_with_all = ["all", "interactive", "stats", "solver"])]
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
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let solver = self.solving.solver()?;
        if self.pictures.wants_svg(self.to)? {
            ensure!(!self.trace && !self.interactive, "a trace or a dialogue cannot be drawn");
            let conclusion = with_stats(self.stats, &solver, |solver| self.draw_each(solver))?;
            return Ok(conclusion.with_reason(&solver));
        } else if self.trace {
            return Ok(self.trace_each(&solver).with_reason(&solver));
        }
        let is_bare = self.input.is_empty() && self.to.is_none() && !self.all && !self.stats;
        if self.interactive || is_bare && std::io::stdin().is_terminal() {
            return super::interactive::run(&self.input, solver);
        }
        Ok(with_stats(self.stats, &solver, |solver| self.solve_input(solver)).with_reason(&solver))
    }

    fn chunks(&self) -> Chunks {
        self.input.open().tabled(self.to, &["status", "solution", "reason"]).chunks()
    }

    fn form(&self) -> Option<Form> {
        self.to.and_then(Target::form)
    }

    fn draw_each(&self, solver: &Solver) -> anyhow::Result<Conclusion> {
        let input = self.input.open();
        let gallery = self.pictures.gallery("")?;
        if self.all {
            gallery.expect_several()?;
        }
        gallery.draw_each(input, |record, number, report, gallery| {
            let (mut part, mut written) = (self.all.then_some(0), Ok(()));
            self.find(solver, record, report, |grid, report| {
                part = part.map(|part| part + 1);
                if written.is_ok() {
                    let picture = Picture::of_record(record).filled(grid);
                    written = gallery.add(Serial { record: number, part }, &picture, report);
                }
            });
            written
        })
    }

    fn trace_each(&self, solver: &Solver) -> Conclusion {
        let (chunks, is_json) = (self.chunks(), self.to == Some(Target::Text(Form::Json)));
        // One at a time, so that each answer follows its own trace.
        let batch = Batch { lines_in_chunk: 1, ..Batch::new(1, self.form()) };
        batch.answer_each(chunks, |record, report| {
            let outcome = super::trace::run(solver, &record.puzzle, self.trace_limit, is_json);
            print_outcome(outcome, record, report);
        })
    }

    fn solve_input(&self, solver: &Solver) -> Conclusion {
        let mut chunks = self.chunks();
        if let Some((source, item, cursor)) = chunks.take_lone() {
            return Printer::print_alone(Report::new(source, self.form()).at(cursor), |report| {
                if let Some(record) = report.open(item) {
                    self.solve(solver, &record, report);
                }
            });
        }
        let mut batch = Batch::new(self.solving.threads(), self.form());
        if self.all {
            if self.limit > Some(SHORT_LIST) {
                batch.threads = 1;
            }
            return batch.answer_each(chunks, |record, report| self.solve(solver, record, report));
        }
        let batch = batch.suiting(solver, usize::MAX);
        batch.search_and_answer(
            chunks,
            (solver, 1),
            print_line,
            |record, known, report| match known {
                Some(known) => print_outcome(Ok(known.outcome()), record, report),
                None => self.solve(solver, record, report),
            },
        )
    }

    fn solve(&self, solver: &Solver, record: &Record, report: &mut Report) {
        if self.all && report.form(record) != Form::Json {
            report.paragraph();
        }
        self.find(solver, record, report, |grid, report| report.solution(record, grid));
    }

    /// Gives `show` the solution, or with `--all` each of them. Any other answer is reported.
    fn find(
        &self,
        solver: &Solver,
        record: &Record,
        report: &mut Report,
        mut show: impl FnMut(&Grid, &mut Report),
    ) {
        let solver = solver.clone().written_as(record.syntax);
        if self.all {
            return list_all(&solver, self.limit.unwrap_or(SHORT_LIST), record, report, show);
        }
        match solver.solve(&record.puzzle).and_then(Outcome::into_solution) {
            Ok(grid) => show(&grid, report),
            Err(error) => report.failure(record, &error),
        }
    }
}

fn print_outcome(outcome: Result<Outcome, Error>, record: &Record, report: &mut Report) {
    match outcome.and_then(Outcome::into_solution) {
        Ok(grid) => report.solution(record, &grid),
        Err(error) => report.failure(record, &error),
    }
}

/// Answers a line with a line, if that is all that it needs.
fn print_line(known: &ClassicAnswer, report: &mut Report) -> bool {
    match &known.solution {
        Some(solution) if report.answers_lines_in_kind() => report.classic_line(solution),
        Some(solution) if report.is_table() => {
            report.classic_row(&[b"solved", &solution.map(|digit| b'0' + digit), b""]);
        }
        _ => return false,
    }
    true
}

fn list_all(
    solver: &Solver,
    limit: u64,
    record: &Record,
    report: &mut Report,
    mut show: impl FnMut(&Grid, &mut Report),
) {
    let count = solver.watch(&record.puzzle, limit, |event| {
        if let Event::Solution(grid) = event {
            show(&grid, report);
            report.flush();
        }
    });
    match count {
        Ok(Count::Exactly(0)) => report.failure(record, &Error::NoSolution),
        Ok(Count::Exactly(_)) => {}
        Ok(Count::AtLeast(_)) => report
            .note(record, format_args!("stopped at --limit {limit}; there may be more solutions")),
        Ok(Count::Unknown) => report.failure(record, &Error::timed_out()),
        Err(error) => report.failure(record, &error),
    }
}
