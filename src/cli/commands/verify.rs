//! `verify`: checks finished boards.

use crate::cli::batch::{Batch, in_turn};
use crate::cli::input::{Input, InputArgs, Source, locate};
use crate::cli::options::{JobArgs, verdict_form};
use crate::cli::pictures::Target;
use crate::cli::reasons::Conclusion;
use crate::cli::report::Report;
use crate::cli::tables::{self, Columns};
use crate::cli::{Status, reasons, terminal};
use crate::prose::list;
use anyhow::{Context, anyhow, bail};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use sudoku_sat::format::read_reply;
use sudoku_sat::{Cell, Form, Grid, Puzzle, Record, Violation};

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
    /// json for an object a board, or csv for a table [default: a sentence]
    #[arg(long, value_name = "FORM", value_parser = tables::targets())]
    to: Option<Target>,
    /// Score the reply in this column or key of each row, against the row's puzzle
    #[arg(long, value_name = "NAME", conflicts_with = "puzzle")]
    answer_column: Option<String>,
    /// Report how many boards are solved, unsolved and invalid
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    jobs: JobArgs,
    #[command(flatten)]
    input: InputArgs,
}

/// How many boards have been found solved, and how many not.
#[derive(Default)]
struct Totals {
    solved: AtomicU64,
    unsolved: AtomicU64,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let form = verdict_form(self.to.and_then(Target::form));
        let (mut input, totals) = (self.input.open().tabled(self.to, COLUMNS), Totals::default());
        input.options.answer_column = self.answer_column.clone();
        let batch = Batch { lines_in_chunk: 1024, ..Batch::new(self.jobs.threads(), Some(form)) };
        let conclusion = match (&self.puzzle, &self.answer_column) {
            (Some(puzzles), _) => self.against(puzzles, input, form, &totals)?,
            (None, Some(column)) => batch.answer_each(input.chunks(), |record, report| {
                self.score(record, column, report, &totals)
            }),
            (None, None) => batch.answer_each(input.chunks(), |board, report| {
                self.judge(board, &board.puzzle, report, &totals)
            }),
        };
        if self.stats {
            totals.print(conclusion.invalid_records);
        }
        Ok(conclusion.status)
    }

    fn against(
        &self,
        puzzles: &Path,
        mut input: Input,
        form: Form,
        totals: &Totals,
    ) -> anyhow::Result<Conclusion> {
        let source = Source::named(puzzles);
        if source.name.as_ref() == "stdin"
            && input.sources.iter().any(|board| board.name == source.name)
        {
            bail!("the boards and the puzzles cannot both come from standard input");
        }
        // A column that is named is one of the boards' table.
        let mut options = input.options.clone();
        (options.column, options.keeps_rows) = (None, false);
        let mut puzzles = source.reader(options).peekable();
        let first = puzzles
            .next()
            .context("no puzzle found")?
            .map_err(|error| anyhow!(locate(&source.name, &error)))?;
        for warning in &first.warnings {
            terminal::note(format_args!("{}: warning: {warning}", source.name));
        }
        let is_shared = puzzles.peek().is_none();
        let mut puzzles = std::iter::once(Ok(first.clone())).chain(puzzles);

        // The puzzle supplies the regions, so a board may have a side with no block shape.
        input.options.takes_any_side = true;
        let mut taken = 0;
        let conclusion = in_turn(input, Some(form), |board, place, report| {
            // A board that could not be read still has its puzzle.
            let puzzle =
                if is_shared { Some(Ok(first.clone())) } else { puzzles.nth(place.index - taken) };
            taken = place.index + 1;
            match puzzle.with_context(|| {
                format!("there are more boards than {} has puzzles", source.name)
            })? {
                Ok(puzzle) => self.judge(board, &puzzle.puzzle, report, totals),
                Err(error) => report.no_answer(
                    board,
                    "invalid",
                    Status::BadInput,
                    locate(&source.name, &error),
                ),
            }
            Ok(())
        })?;
        if !is_shared && conclusion.status != Status::BadInput && puzzles.next().is_some() {
            bail!("{} has more puzzles than there are boards", source.name);
        }
        Ok(conclusion)
    }

    fn score(&self, record: &Record, column: &str, report: &mut Report, totals: &Totals) {
        let reply = report.cursor.row().and_then(|row| row.field(column)).unwrap_or_default();
        match read_reply(&reply, record.puzzle.shape()) {
            Ok(grid) => {
                let faults = Faults::of(&record.puzzle.violations(&grid), &record.puzzle, &grid);
                self.print(record, &grid, &faults, report, totals);
            }
            Err(error) => report.no_answer(record, "invalid", Status::BadInput, error),
        }
    }

    fn judge(&self, board: &Record, puzzle: &Puzzle, report: &mut Report, totals: &Totals) {
        // A record of `solve --to json` has both the puzzle and its answer.
        let grid = board.solution.as_ref().unwrap_or(board.puzzle.givens());
        let mut violations = puzzle.violations(grid);
        // A board may bring givens or rules of its own.
        if board.solution.is_some() || !board.puzzle.rules().variants().is_empty() {
            let more: Vec<_> = board
                .puzzle
                .conflicts(grid)
                .into_iter()
                .filter(|own| !violations.contains(own))
                .collect();
            violations.extend(more);
        }
        self.print(board, grid, &Faults::of(&violations, puzzle, grid), report, totals);
    }

    fn print(
        &self,
        record: &Record,
        grid: &Grid,
        faults: &Faults,
        report: &mut Report,
        totals: &Totals,
    ) {
        let Faults { empty, conflicts, reason } = faults;
        if reason.is_some() {
            report.status.raise(Status::No);
        }
        if self.stats {
            if reason.is_some() { &totals.unsolved } else { &totals.solved }.fetch_add(1, Relaxed);
        }
        let is_score = self.answer_column.is_some();
        match (report.form(record), reason) {
            (Form::Json, None) if report.is_table() => {
                report.object(record, "solved", None, Value::Null)
            }
            (Form::Json, None) => {
                report.object(
                    record,
                    "solved",
                    Some(grid),
                    json!({ "empty": [], "conflicts": [] }),
                );
            }
            (Form::Json, Some(reason)) => {
                let members = json!({ "empty": empty, "conflicts": conflicts, "reason": reason });
                report.object(record, "unsolved", None, members);
            }
            (_, None) => report.line(if is_score { "solved" } else { "Board is solved" }),
            (_, Some(reason)) if is_score => report.line(format_args!("unsolved: {reason}")),
            (_, Some(reason)) => report.line(format_args!("Board is not solved: {reason}")),
        }
    }
}

/// What is wrong with a board.
struct Faults {
    empty: Vec<Cell>,
    conflicts: Vec<String>,
    /// All of it in words, unless there is nothing.
    reason: Option<String>,
}

impl Faults {
    fn of(violations: &[Violation], puzzle: &Puzzle, grid: &Grid) -> Faults {
        let (empty, conflicts): (Vec<_>, Vec<_>) =
            violations.iter().partition(|violation| matches!(violation, Violation::Empty { .. }));
        let empty: Vec<Cell> =
            empty.iter().flat_map(|violation| violation.cells()).copied().collect();
        let conflicts: Vec<String> = conflicts.iter().map(ToString::to_string).collect();
        let hint =
            if conflicts.is_empty() { String::new() } else { reasons::block_hint(puzzle, grid) };
        let blanks = (!empty.is_empty()).then(|| {
            format!("{} {} empty", list(&empty), if empty.len() == 1 { "is" } else { "are" })
        });
        let faults: Vec<String> = blanks.into_iter().chain(conflicts.iter().cloned()).collect();
        let reason = (!faults.is_empty()).then(|| faults.join("; ") + &hint);
        Faults { empty, conflicts, reason }
    }
}

impl Totals {
    fn print(self, invalid: u64) {
        let (solved, unsolved) = (self.solved.into_inner(), self.unsolved.into_inner());
        let all = solved + unsolved + invalid;
        let mut text = format!("boards: {all}\n");
        for (word, count) in [("solved", solved), ("unsolved", unsolved), ("invalid", invalid)] {
            let percent = 100.0 * count as f64 / all.max(1) as f64;
            text += &format!("{word}: {count} ({percent:.1}%)\n");
        }
        terminal::print_aside(&text);
    }
}
