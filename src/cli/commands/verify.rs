//! `verify`: checks finished boards.

use crate::cli::batch::{Batch, one_at_a_time};
use crate::cli::exit::Exit;
use crate::cli::flags::{LimitArgs, Target, verdict_form};
use crate::cli::forms::VerdictForm;
use crate::cli::input::{Columns, Input, InputArgs, Source, locate};
use crate::cli::output::{Report, RunSummary, Status};
use crate::cli::reasons;
use crate::cli::system::terminal;
use crate::prose::list;
use anyhow::{Context, bail};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use sudoku_sat::{Cell, Error, Form, Grid, Puzzle, Record, Solver, Violation};

const EXAMPLES: &str = "\
Examples:
  sudoku-sat verify board.txt
  sudoku-sat solve puzzles.txt --to json | sudoku-sat verify
  sudoku-sat verify solutions.txt --puzzle puzzles.txt
  sudoku-sat verify replies.csv --column question --answer-column reply --to csv --stats
  sudoku-sat solve killer.json | sudoku-sat verify --puzzle killer.json";

const COLUMNS: Columns = &["status", "reason"];

/// Check that boards are full and legal
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Also check the givens and rules of this puzzle, or of each of these puzzles in turn
    #[arg(long, value_name = "FILE")]
    puzzle: Option<PathBuf>,
    /// The form of the verdicts
    #[arg(long, value_name = "FORM", default_value = "text")]
    to: VerdictForm,
    /// Score the reply in this column or key of each row, against the row's puzzle
    #[arg(long, value_name = "NAME", conflicts_with = "puzzle")]
    answer_column: Option<String>,
    /// Report how many boards are solved, unsolved and invalid
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    input: InputArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        let to = match self.to {
            VerdictForm::Text => None,
            VerdictForm::Json => Some(Target::Text(Form::Json)),
            VerdictForm::Csv => Some(Target::Csv),
        };
        let form = verdict_form(to);
        let mut input = self.input.open().adding_columns(to, COLUMNS);
        input.options.answer_column = self.answer_column.clone();
        let verifier = Verifier {
            solver: self.limits.solver(),
            is_scoring: self.answer_column.is_some(),
            totals: self.stats.then(BoardTotals::default),
        };
        let batch = Batch::new(self.limits.threads(), Some(form)).lines_in_chunk(1024);
        let summary = match (&self.puzzle, &self.answer_column) {
            (Some(path), _) => verifier.check_against(&Source::named(path), input, form)?,
            (None, Some(column)) => batch.answer_each(input.chunks(), &|record, report| {
                verifier.score(record, column, report)
            }),
            (None, None) => batch.answer_each(input.chunks(), &|board, report| {
                verifier.check(board, &board.puzzle, report)
            }),
        };
        if let Some(totals) = verifier.totals {
            totals.print(summary.invalid_records);
        }
        Ok(summary.exit)
    }
}

/// What the flags ask of each board.
struct Verifier {
    solver: Solver,
    is_scoring: bool,
    totals: Option<BoardTotals>,
}

impl Verifier {
    /// Checks each board against the one puzzle in `source`, or against its own of several.
    fn check_against(
        &self,
        source: &Source,
        mut boards: Input,
        form: Form,
    ) -> anyhow::Result<RunSummary> {
        if source.is_stdin() && boards.sources.iter().any(Source::is_stdin) {
            bail!("the boards and the puzzles cannot both come from standard input");
        }
        // A column that is named is one of the boards' table.
        let mut options = boards.options.clone();
        options.column = None;
        options.keeps_rows = false;
        let mut puzzles = source.reader(options).peekable();
        let first =
            puzzles.next().context("no puzzle found")?.map_err(|error| source.error(&error))?;
        source.print_warnings(&first);
        let is_shared = puzzles.peek().is_none();

        // The puzzle supplies the regions, so a board may have a side with no block shape.
        boards.options.takes_any_side = true;
        boards.options.boards_for =
            (is_shared && !first.puzzle.layout().is_ordinary()).then(|| first.puzzle.clone());
        let mut puzzles_taken = 1;
        let summary = one_at_a_time(boards, Some(form), &mut |board, position, report| {
            if is_shared || position.number == 1 {
                self.check(board, &first.puzzle, report);
                return Ok(());
            }
            // A board that could not be read still has its puzzle, which is skipped.
            let puzzle = puzzles.nth(position.number - puzzles_taken - 1);
            puzzles_taken = position.number;
            match puzzle {
                Some(Ok(record)) => self.check(board, &record.puzzle, report),
                Some(Err(error)) => report.refuse(board, &locate(&source.name, &error)),
                None => bail!("there are more boards than {} has puzzles", source.name),
            }
            Ok(())
        })?;
        if summary.exit != Exit::BadInput && puzzles.next().is_some() {
            bail!("{} has more puzzles than there are boards", source.name);
        }
        Ok(summary)
    }

    fn score(&self, record: &Record, column: &str, report: &mut Report) {
        let reply = report.cursor.row().and_then(|row| row.field(column)).unwrap_or_default();
        match record.puzzle.read_reply(&reply) {
            Ok(grid) => {
                let verdict = self.solver.verify(&record.puzzle, &grid);
                self.print(record, &record.puzzle, &grid, verdict, report);
            }
            Err(error) => report.refuse(record, &error.to_string()),
        }
    }

    fn check(&self, board: &Record, puzzle: &Puzzle, report: &mut Report) {
        // A record of `solve --to json` has both the puzzle and its answer.
        let grid = board.solution.as_ref().unwrap_or(board.puzzle.givens());
        self.print(board, puzzle, grid, self.solver.verify_record(puzzle, board), report);
    }

    fn print(
        &self,
        record: &Record,
        puzzle: &Puzzle,
        grid: &Grid,
        verdict: Result<Vec<Violation>, Error>,
        report: &mut Report,
    ) {
        if let Some(totals) = &self.totals {
            totals.add(&verdict);
        }
        let faults = match verdict {
            Ok(violations) => BoardFaults::of(&violations, puzzle, grid),
            Err(error) => return report.failure(record, &error),
        };
        if faults.reason.is_some() {
            report.raise(Exit::No);
        }
        match &faults.reason {
            None if report.is_table() => report.object(record, Status::Solved, None, ()),
            None if report.is_json(record) => {
                report.object(record, Status::Solved, Some(grid), faults)
            }
            None if self.is_scoring => report.line(Status::Solved.word()),
            None => report.line("Board is solved"),
            Some(_) if report.is_json(record) => {
                report.object(record, Status::Unsolved, None, faults)
            }
            Some(reason) if self.is_scoring => {
                report.line(format_args!("{}: {reason}", Status::Unsolved.word()));
            }
            Some(reason) => report.line(format_args!("Board is not solved: {reason}")),
        }
    }
}

/// What is wrong with a board.
#[derive(serde::Serialize)]
struct BoardFaults {
    conflicts: Vec<String>,
    empty: Vec<Cell>,
    /// All of it in words, unless there is nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

impl BoardFaults {
    fn of(violations: &[Violation], puzzle: &Puzzle, grid: &Grid) -> BoardFaults {
        let mut empty: Vec<Cell> = Vec::new();
        let mut conflicts = Vec::new();
        for violation in violations {
            match violation {
                Violation::Empty { .. } => empty.extend(violation.cells()),
                _ => conflicts.push(violation.describe(puzzle.alphabet())),
            }
        }
        let mut sentences = Vec::new();
        if !empty.is_empty() {
            let verb = if empty.len() == 1 { "is" } else { "are" };
            sentences.push(format!("{} {verb} empty", list(&empty)));
        }
        if !conflicts.is_empty() {
            sentences.push(conflicts.join("; ") + &reasons::block_hint(puzzle, grid));
        }
        let reason = (!sentences.is_empty()).then(|| sentences.join("; "));
        BoardFaults { conflicts, empty, reason }
    }
}

/// How many boards have been found solved, how many not, and how many could not be judged.
#[derive(Default)]
struct BoardTotals {
    solved: AtomicU64,
    unsolved: AtomicU64,
    unknown: AtomicU64,
}

impl BoardTotals {
    fn add(&self, verdict: &Result<Vec<Violation>, Error>) {
        let total = match verdict {
            Ok(violations) if violations.is_empty() => &self.solved,
            Ok(_) => &self.unsolved,
            Err(_) => &self.unknown,
        };
        total.fetch_add(1, Relaxed);
    }

    fn print(self, invalid: u64) {
        let counts = [
            (Status::Solved, self.solved.into_inner()),
            (Status::Unsolved, self.unsolved.into_inner()),
            (Status::Invalid, invalid),
            (Status::Unknown, self.unknown.into_inner()),
        ];
        let all: u64 = counts.iter().map(|(_, count)| count).sum();
        let mut text = format!("boards: {all}\n");
        for (status, count) in counts {
            if count > 0 || status != Status::Unknown {
                let percent = 100.0 * count as f64 / all.max(1) as f64;
                text += &format!("{}: {count} ({percent:.1}%)\n", status.word());
            }
        }
        terminal::print_aside(&text);
    }
}
