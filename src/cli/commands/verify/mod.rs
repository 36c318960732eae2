//! `verify`: checks finished boards.

mod scoring;
mod totals;

use crate::cli::batch::{Batch, one_at_a_time};
use crate::cli::exit::Exit;
use crate::cli::flags::{LimitArgs, Target, verdict_form};
use crate::cli::forms::VerdictForm;
use crate::cli::input::{Columns, Input, InputArgs, Source, locate};
use crate::cli::output::{NoAnswerDetails, Report, RunSummary, Status};
use crate::cli::reasons;
use crate::prose::{list, printable};
use anyhow::{Context, bail};
use scoring::{Marking, Scorer};
use serde::Serialize;
use std::borrow::Cow;
use std::path::PathBuf;
use sudoku_sat::format::Item;
use sudoku_sat::{Cell, Form, Grid, Puzzle, Record, Solver, Violation};
use totals::{Credit, Totals};

const EXAMPLES: &str = "\
Examples:
  sudoku-sat verify board.txt
  sudoku-sat solve puzzles.txt --to json | sudoku-sat verify
  sudoku-sat verify solutions.txt --puzzle puzzles.txt
  sudoku-sat verify replies.csv --column question --answer-column reply --to csv --stats
  sudoku-sat verify run.json --column doc.question --answer-column choices.0.text --by model
  sudoku-sat solve killer.json | sudoku-sat verify --puzzle killer.json";

const COLUMNS: Columns = &["status", "reason"];
const SCORE_COLUMNS: Columns = &["status", "reason", "right_cells", "blank_cells"];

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
    /// The column or key that has the solution, for puzzles with several or with rules that are not read
    #[arg(long, value_name = "NAME", requires = "answer_column")]
    solution_column: Option<String>,
    /// Report how many boards are solved, unsolved and invalid, and the share of right cells in replies
    #[arg(long)]
    stats: bool,
    /// Report those totals for each value of this column or key too; it may be repeated
    #[arg(long, value_name = "COLUMN", conflicts_with = "puzzle")]
    by: Vec<String>,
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
        let is_scoring = self.answer_column.is_some();
        let has_totals = self.stats || !self.by.is_empty();
        let columns = if is_scoring { SCORE_COLUMNS } else { COLUMNS };
        let mut input = self.input.open().adding_columns(to, columns);
        input.options.answer_column = self.answer_column.clone();
        input.options.other_columns =
            self.solution_column.iter().chain(&self.by).cloned().collect();
        let verifier = Verifier {
            solver: self.limits.solver(),
            scorer: self.answer_column.map(|answer_column| Scorer {
                answer_column,
                solution_column: self.solution_column,
                gives_credit: has_totals || form == Form::Json,
            }),
            totals: has_totals.then(|| Totals::new(self.by, is_scoring)),
        };
        let summary = match &self.puzzle {
            Some(path) => verifier.check_against(&Source::named(path), input, form)?,
            None => Batch::new(self.limits.threads(), Some(form))
                .lines_in_chunk(1024)
                .answer_chunks(input.chunks(), &|items, report| {
                    items.into_iter().for_each(|item| verifier.answer(item, report));
                }),
        };
        if let Some(totals) = verifier.totals {
            totals.raise_invalid_to(summary.invalid_records);
            totals.print();
        }
        Ok(summary.exit)
    }
}

/// What the flags ask of each board.
struct Verifier {
    solver: Solver,
    scorer: Option<Scorer>,
    totals: Option<Totals>,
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

    fn answer(&self, item: Item, report: &mut Report) {
        let invalid_before = report.printout.summary.invalid_records;
        match (report.open(item), &self.scorer) {
            (Some(record), Some(scorer)) => {
                let (marking, credit) = scorer.score(&self.solver, &record, report);
                self.print(&record, &record.puzzle, marking, credit, report);
            }
            (Some(board), None) => self.check(&board, &board.puzzle, report),
            (None, _) if report.printout.summary.invalid_records > invalid_before => {
                self.count(Status::Invalid, None, report);
            }
            // The fault is with a whole source.
            (None, _) => {}
        }
    }

    fn check(&self, board: &Record, puzzle: &Puzzle, report: &mut Report) {
        // A record of `solve --to json` has both the puzzle and its answer.
        let grid = board.solution.as_ref().unwrap_or(board.puzzle.givens());
        let marking =
            Marking::Checked(Cow::Borrowed(grid), self.solver.verify_record(puzzle, board));
        self.print(board, puzzle, marking, None, report);
    }

    fn count(&self, status: Status, credit: Option<Credit>, report: &Report) {
        if let Some(totals) = &self.totals {
            totals.add(report.cursor.row(), status, credit);
        }
    }

    fn print(
        &self,
        record: &Record,
        puzzle: &Puzzle,
        marking: Marking,
        credit: Option<Credit>,
        report: &mut Report,
    ) {
        let is_noted = matches!(marking, Marking::Absent(_));
        let (status, exit, reason) = match marking {
            Marking::Checked(grid, Ok(violations)) => {
                let faults = BoardFaults::of(&violations, puzzle, &grid);
                return self.print_verdict(record, &grid, faults, credit, report);
            }
            Marking::Checked(_, Err(error)) => {
                let reason = format!("{error}{}", reasons::advice(&error));
                (Status::of_error(&error), Exit::of_error(&error), reason)
            }
            Marking::Invalid(reason) | Marking::Absent(reason) => {
                (Status::Invalid, Exit::BadInput, reason)
            }
        };
        if !is_noted {
            report.note(record, &reason);
        }
        self.count(status, credit, report);
        let details = NoAnswerDetails { reason: printable(reason) };
        report.withhold(record, status, exit, WithCredit { details, credit });
    }

    fn print_verdict(
        &self,
        record: &Record,
        grid: &Grid,
        faults: BoardFaults,
        credit: Option<Credit>,
        report: &mut Report,
    ) {
        let is_solved = faults.reason.is_none();
        let status = if is_solved { Status::Solved } else { Status::Unsolved };
        self.count(status, credit, report);
        if !is_solved {
            report.raise(Exit::No);
        }
        if report.is_json(record) {
            let solution = is_solved.then_some(grid);
            return report.object(record, status, solution, WithCredit { details: faults, credit });
        }
        match (faults.reason, &self.scorer) {
            (None, Some(_)) => report.line(status.word()),
            (None, None) => report.line("Board is solved"),
            (Some(reason), Some(_)) => report.line(format_args!("{}: {reason}", status.word())),
            (Some(reason), None) => report.line(format_args!("Board is not solved: {reason}")),
        }
    }
}

#[derive(Serialize)]
struct WithCredit<D> {
    #[serde(flatten)]
    details: D,
    #[serde(flatten)]
    credit: Option<Credit>,
}

/// What is wrong with a board.
#[derive(Serialize)]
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
