//! `verify`: checks finished boards.

use crate::cli::batch::{Batch, in_turn};
use crate::cli::input::{InputArgs, Source, locate};
use crate::cli::options::verdict_form;
use crate::cli::report::Report;
use crate::cli::{Status, reasons, terminal};
use crate::prose::list;
use anyhow::{Context, anyhow, bail};
use serde_json::json;
use std::path::{Path, PathBuf};
use sudoku_sat::{Form, Puzzle, Record, Violation};

const EXAMPLES: &str = "\
Examples:
  sudoku-sat verify board.txt
  sudoku-sat solve puzzles.txt --to json | sudoku-sat verify
  sudoku-sat verify solutions.txt --puzzle puzzles.txt
  sudoku-sat solve killer.json | sudoku-sat verify --puzzle killer.json";

/// Check that boards are full and legal
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Also check the givens and rules of this puzzle, or of each of these puzzles in turn
    #[arg(long, value_name = "FILE")]
    puzzle: Option<PathBuf>,
    /// json for an object a board [default: a sentence]
    #[arg(long, value_name = "FORM")]
    to: Option<Form>,
    #[command(flatten)]
    input: InputArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let form = verdict_form(self.to);
        let Some(puzzles) = &self.puzzle else {
            let batch = Batch { lines_in_chunk: 1024, ..Batch::new(1, Some(form)) };
            return Ok(batch
                .answer_each(self.input.open().chunks(), |board, report| {
                    judge(board, &board.puzzle, report)
                })
                .status);
        };
        self.against(puzzles, form)
    }

    fn against(&self, puzzles: &Path, form: Form) -> anyhow::Result<Status> {
        let (source, mut input) = (Source::named(puzzles), self.input.open());
        if source.name.as_ref() == "stdin"
            && input.sources.iter().any(|board| board.name == source.name)
        {
            bail!("the boards and the puzzles cannot both come from standard input");
        }
        let mut puzzles = source.reader(input.options.clone()).peekable();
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
        let status = in_turn(input, Some(form), |board, place, report| {
            // A board that could not be read still has its puzzle.
            let puzzle =
                if is_shared { Some(Ok(first.clone())) } else { puzzles.nth(place.index - taken) };
            taken = place.index + 1;
            match puzzle.with_context(|| {
                format!("there are more boards than {} has puzzles", source.name)
            })? {
                Ok(puzzle) => judge(board, &puzzle.puzzle, report),
                Err(error) => report.no_answer(
                    board,
                    "invalid",
                    Status::BadInput,
                    locate(&source.name, &error),
                ),
            }
            Ok(())
        })?
        .status;
        if !is_shared && status != Status::BadInput && puzzles.next().is_some() {
            bail!("{} has more puzzles than there are boards", source.name);
        }
        Ok(status)
    }
}

fn judge(board: &Record, puzzle: &Puzzle, report: &mut Report) {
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
    let (empty, conflicts): (Vec<_>, Vec<_>) =
        violations.iter().partition(|violation| matches!(violation, Violation::Empty { .. }));
    let empty: Vec<_> = empty.iter().flat_map(|violation| violation.cells()).collect();
    let conflicts: Vec<String> = conflicts.iter().map(ToString::to_string).collect();
    if !violations.is_empty() {
        report.status.raise(Status::No);
    }
    if report.form(board) == Form::Json {
        let (status, solution) =
            if violations.is_empty() { ("solved", Some(grid)) } else { ("unsolved", None) };
        return report.object(
            board,
            status,
            solution,
            json!({ "empty": empty, "conflicts": conflicts }),
        );
    } else if violations.is_empty() {
        return report.line("Board is solved");
    }
    let hint = if conflicts.is_empty() { String::new() } else { reasons::block_hint(puzzle, grid) };
    let blanks = (!empty.is_empty())
        .then(|| format!("{} {} empty", list(&empty), if empty.len() == 1 { "is" } else { "are" }));
    let faults: Vec<String> = blanks.into_iter().chain(conflicts).collect();
    report.line(format_args!("Board is not solved: {}{hint}", faults.join("; ")));
}
