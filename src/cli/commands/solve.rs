//! `solve`: the main job.

use crate::cli::Status;
use crate::cli::batch::Batch;
use crate::cli::input::{Input, InputArgs};
use crate::cli::options::{SolverArgs, Switch};
use crate::cli::reasons::Summary;
use crate::cli::report::Report;
use crate::format::write_classic_line;
use crate::solve::{Goal, Tally};
use crate::{Backend, Count, Error, Form, Record, Solver, Syntax};
use std::io::IsTerminal;

const EXAMPLES: &str = "\
Examples:
  sudoku-sat solve puzzle.pl                      a term, through CNF and varisat
  sudoku-sat solve puzzles.txt --stats            a file of lines, on every core
  sudoku-sat solve --demo 17 --solver cadical --encoding triads
  sudoku-sat solve .....1..1.43.31. --all --to grid";

/// Enough that the lanes seldom run dry.
pub const LINES_IN_CHUNK: usize = 4096;

/// Solve puzzles
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The form of the output [default: that of the input]
    #[arg(long, value_name = "FORM")]
    to: Option<Form>,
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
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    solving: SolverArgs,
}

/// The solver for each kind of record.
struct Routes {
    /// For 9x9 puzzles that come one to a line.
    lines: Solver,
    /// For a term or drawn grid up to 9x9, which takes the whole road through CNF.
    textbook: Solver,
    others: Solver,
}

impl Routes {
    fn new(args: &SolverArgs) -> anyhow::Result<Routes> {
        let lines = args.solver()?;
        let backend =
            if args.solver == Backend::Auto { Backend::Varisat } else { args.solver.clone() };
        let others = lines.clone().backend(backend);
        let textbook =
            others.clone().presolve(args.formula.presolve == Switch::On).textbook_by_default();
        Ok(Routes { lines, textbook, others })
    }

    fn of(&self, record: &Record) -> &Solver {
        match record.syntax {
            Syntax::Line => &self.lines,
            Syntax::Term | Syntax::Grid if record.puzzle.shape().side() <= 9 => &self.textbook,
            _ => &self.others,
        }
    }
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let routes = Routes::new(&self.solving)?;
        let is_bare = self.input.is_empty() && self.to.is_none() && !self.all && !self.stats;
        if self.interactive || is_bare && std::io::stdin().is_terminal() {
            return super::interactive::run(&self.input, |record| routes.of(record));
        }
        let batch =
            Batch { wants_stats: self.stats, ..Batch::new(self.solving.threads(), self.to) };
        let summary = match self.all {
            true => list_all(&batch, self.input.open(), &routes, self.limit.unwrap_or(1000)),
            false => solve_each(batch, self.input.open(), &routes),
        };
        Ok(summary.conclude(&routes.others))
    }
}

fn solve_each(batch: Batch, input: Input, routes: &Routes) -> Summary {
    let shortcut = |tally: &Tally, report: &mut Report| {
        let solution = tally.first().filter(|_| report.answers_lines_in_kind());
        solution.inspect(|solution| write_classic_line(solution, &mut report.output)).is_some()
    };
    let batch = batch.in_lanes(&routes.lines, LINES_IN_CHUNK);
    batch.for_each_tallied(input, (&routes.lines, 1), shortcut, |record, tally, report| {
        let found = routes.of(record).resume(&record.puzzle, tally, Goal::FIRST, &mut report.stats);
        match found.and_then(|found| found.into_outcome().into_solution()) {
            Ok(grid) => report.solution(record, &grid),
            Err(error) => report.failure(record, &error),
        }
    })
}

fn list_all(batch: &Batch, input: Input, routes: &Routes, limit: u64) -> Summary {
    batch.for_each(input, |record, report| {
        if report.form(record) != Form::Json {
            report.paragraph();
        }
        let found =
            match routes.of(record).search(&record.puzzle, Goal::listing(limit), &mut report.stats)
            {
                Ok(found) => found,
                Err(error) => return report.failure(record, &error),
            };
        found.solutions.iter().for_each(|grid| report.solution(record, grid));
        match found.count {
            Count::Exactly(0) => report.failure(record, &Error::NoSolution),
            Count::Exactly(_) => {}
            Count::AtLeast(_) => report.note(
                record,
                format_args!("stopped at --limit {limit}; there may be more solutions"),
            ),
            Count::Unknown => report.failure(record, &Error::timed_out()),
        }
    })
}
