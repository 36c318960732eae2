//! Draws the editor.

use super::editor::{Editor, Mode};
use crate::prose::{count, list, printable};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};
use std::collections::{BTreeSet, HashSet};
use sudoku_sat::{Cell, DigitSet, Rule, Uniqueness, Violation};

const KEYS: &str =
    "digits fill  0 clear  u undo  m marks  h hint  Enter solve  s save  a save as  q quit";

pub fn draw(editor: &Editor, frame: &mut Frame) {
    // A long hint may take up to half the screen.
    let Rect { width, height, .. } = frame.area();
    let more =
        (editor.message.len() / usize::from(width.max(1))).min(usize::from(height / 2)) as u16;
    let rows = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(5 + more)];
    let [top, middle, bottom] = Layout::vertical(rows).areas(frame.area());
    let conflicts = editor.puzzle.conflicts(editor.puzzle.givens());
    frame.render_widget(Line::from(printable(title(editor))).bold(), top);
    frame.render_widget(grid(editor, &conflicts, middle), middle);
    let prompt = match &editor.mode {
        Mode::Editing => Line::from(KEYS).dim(),
        Mode::Leaving => {
            Line::from("Unsaved changes. Save before leaving? y save, n discard, Esc stay").bold()
        }
        Mode::Naming { name, .. } => Line::from(format!("Save as (Esc cancels): {name}_")).bold(),
    };
    let lines = vec![verdict(editor, &conflicts), prompt, Line::from(printable(&editor.message))];
    frame.render_widget(Paragraph::new(lines).wrap(Wrap { trim: false }), bottom);
}

fn title(editor: &Editor) -> String {
    let name = editor.path.as_ref().map_or("new puzzle".into(), |path| path.to_string_lossy());
    let mark = if editor.has_unsaved_work() { " (modified)" } else { "" };
    let givens = count(editor.puzzle.givens().filled().count(), "given");
    let rules: BTreeSet<&str> = editor.puzzle.rules().variants().iter().map(Rule::name).collect();
    format!("{name}{mark}  {}  {givens}  {}", editor.cursor, list(rules))
}

fn verdict(editor: &Editor, conflicts: &[Violation]) -> Line<'static> {
    match (conflicts.first(), &editor.verdict) {
        (Some(conflict), _) => Line::from(format!("no solution: {conflict}")).red(),
        (_, Some(Ok(Uniqueness::Unsolvable))) => Line::from("no solution").red(),
        (_, Some(Ok(Uniqueness::Unique(_)))) => Line::from("unique solution").green(),
        (_, Some(Ok(Uniqueness::Multiple(..)))) => Line::from("several solutions").yellow(),
        (_, Some(Ok(Uniqueness::Unknown))) => Line::from("unknown: the solver ran out of time"),
        (_, Some(Err(error))) => Line::from(format!("unknown: {error}")),
        (_, None) => Line::from("solving ..."),
    }
}

/// The grid, scrolled so that the cursor is in the area.
fn grid(editor: &Editor, conflicts: &[Violation], area: Rect) -> Paragraph<'static> {
    let shape = editor.puzzle.shape();
    let marks = editor.marks.iter().flatten().map(|marks| spelt(marks, shape.side()).len());
    let (side, width) = (shape.side(), marks.fold(shape.side().to_string().len(), usize::max));
    let (block_rows, block_columns) = shape.block().unwrap_or((side, side));
    let clashing: HashSet<Cell> = conflicts.iter().flat_map(Violation::cells).copied().collect();
    let rule = |[left, middle, right]: [&str; 3]| {
        let blocks = vec!["─".repeat(block_columns * (width + 2)); side / block_columns];
        Line::from(format!("{left}{}{right}", blocks.join(middle)))
    };

    let mut lines = vec![rule(["┌", "┬", "┐"])];
    for row in 0..side {
        let mut spans = vec![Span::raw("│")];
        for column in 0..side {
            let cell = Cell::new(row, column);
            spans.push(cell_span(editor, cell, width, clashing.contains(&cell)));
            spans.extend((column + 1).is_multiple_of(block_columns).then(|| Span::raw("│")));
        }
        lines.push(Line::from(spans));
        if (row + 1).is_multiple_of(block_rows) {
            lines.push(rule(if row + 1 == side {
                ["└", "┴", "┘"]
            } else {
                ["├", "┼", "┤"]
            }));
        }
    }
    let Cell { row, column } = editor.cursor;
    let (bottom, right) =
        (row + row / block_rows + 3, (column + 1) * (width + 2) + column / block_columns + 2);
    Paragraph::new(lines).scroll((
        (bottom as u16).saturating_sub(area.height),
        (right as u16).saturating_sub(area.width),
    ))
}

/// A clash is underlined as well, so that it shows where there is no colour.
fn cell_span(editor: &Editor, cell: Cell, width: usize, is_clashing: bool) -> Span<'static> {
    let solved = editor.shown_solution().and_then(|grid| grid.get(cell));
    let (text, style) = match (editor.puzzle.givens().get(cell), solved) {
        (Some(digit), _) if is_clashing => {
            (digit.to_string(), Style::new().red().bold().underlined())
        }
        (Some(digit), _) => (digit.to_string(), Style::new().bold()),
        (None, Some(digit)) => (digit.to_string(), Style::new().cyan()),
        (None, None) => match &editor.marks {
            Some(marks) => {
                let side = editor.puzzle.shape().side();
                (spelt(&marks[cell.row * side + cell.column], side), Style::new().dim())
            }
            None => (".".into(), Style::new()),
        },
    };
    Span::styled(
        format!(" {text:>width$} "),
        if cell == editor.cursor { style.reversed() } else { style },
    )
}

fn spelt(marks: &DigitSet, side: usize) -> String {
    Vec::from_iter(marks.iter().map(|digit| digit.to_string())).join(if side > 9 {
        ","
    } else {
        ""
    })
}
