//! Draws the editor.

use super::editor::{Editor, Mode};
use crate::cli::reasons::advice;
use crate::prose::{count, list, printable};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};
use std::collections::{BTreeSet, HashSet};
use sudoku_sat::draw::Diagram;
use sudoku_sat::{Cell, DigitSet, Error, Rule, Uniqueness, Violation};

const KEYS: &str =
    "digits fill  . clear  u undo  m marks  h hint  Enter solve  s save  a save as  q quit";
const MIN_WIDTH_OF_NOTES: u16 = 24;

pub fn draw(editor: &Editor, frame: &mut Frame) {
    // A long hint may take up to half the screen.
    let Rect { width, height, .. } = frame.area();
    let more =
        (editor.message.len() / usize::from(width.max(1))).min(usize::from(height / 2)) as u16;
    let rows = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(5 + more)];
    let [top, middle, bottom] = Layout::vertical(rows).areas(frame.area());
    let conflicts = editor.puzzle().conflicts(editor.puzzle().givens());
    frame.render_widget(Line::from(printable(title(editor))).bold(), top);
    draw_board(editor, &conflicts, frame, middle);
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
    let givens = count(editor.puzzle().givens().filled().count(), "given");
    let rules: BTreeSet<&str> = editor.puzzle().rules().variants().iter().map(Rule::name).collect();
    format!("{name}{mark}  {}  {givens}  {}", editor.cursor, list(rules))
}

fn verdict(editor: &Editor, conflicts: &[Violation]) -> Line<'static> {
    match (conflicts.first(), &editor.verdict) {
        (_, Some(Err(error @ Error::InDoubt(_)))) => {
            Line::from(format!("unknown: {error}{}", advice(error)))
        }
        (Some(conflict), _) => {
            Line::from(format!("no solution: {}", conflict.describe(editor.puzzle().alphabet())))
                .red()
        }
        (_, Some(Ok(Uniqueness::Unsolvable))) => Line::from("no solution").red(),
        (_, Some(Ok(Uniqueness::Unique(_)))) => Line::from("unique solution").green(),
        (_, Some(Ok(Uniqueness::Multiple(..)))) => Line::from("several solutions").yellow(),
        (_, Some(Ok(Uniqueness::Unknown))) => Line::from("unknown: the solver ran out of time"),
        (_, Some(Err(error))) => Line::from(format!("unknown: {error}")),
        (_, None) => Line::from("solving ..."),
    }
}

/// The grid, and the clues that it does not show: beside it if there is room, or else below.
fn draw_board(editor: &Editor, conflicts: &[Violation], frame: &mut Frame, area: Rect) {
    let marks = editor.marks.iter().flatten().map(|&marks| spell_marks(editor, marks).len());
    let diagram = Diagram::with_room(editor.puzzle().rules(), marks.max().unwrap_or(0));
    let [width, height] = [diagram.lines()[0].len(), diagram.lines().len()]
        .map(|length| u16::try_from(length).unwrap_or(u16::MAX));
    let layout = if area.width.saturating_sub(width) >= MIN_WIDTH_OF_NOTES {
        Layout::horizontal([Constraint::Length(width + 2), Constraint::Fill(1)])
    } else {
        Layout::vertical([Constraint::Length(height), Constraint::Fill(1)])
    };
    let [board, margin] = layout.areas(area);
    frame.render_widget(grid(editor, &diagram, conflicts, board), board);
    let notes = Vec::from_iter(diagram.notes().iter().map(|note| Line::from(note.as_str())));
    frame.render_widget(Paragraph::new(notes).wrap(Wrap { trim: true }), margin);
}

/// The grid, scrolled so that the cursor is in the area.
fn grid(
    editor: &Editor,
    diagram: &Diagram,
    conflicts: &[Violation],
    area: Rect,
) -> Paragraph<'static> {
    let clashing: HashSet<Cell> = conflicts.iter().flat_map(Violation::cells).copied().collect();
    let mut cells = editor.puzzle().shape().cells().peekable();
    let mut lines = Vec::new();
    for (number, drawn) in diagram.lines().iter().enumerate() {
        let mut spans = Vec::new();
        let mut done = 0;
        while let Some(&cell) = cells.peek()
            && let (line, place) = diagram.place_of(cell)
            && line == number
        {
            cells.next();
            spans.push(Span::raw(String::from_iter(&drawn[done..place.start])));
            spans.push(cell_span(editor, cell, place.len() - 2, clashing.contains(&cell)));
            done = place.end;
        }
        spans.push(Span::raw(String::from_iter(&drawn[done..])));
        lines.push(Line::from(spans));
    }
    let (line, place) = diagram.place_of(editor.cursor);
    Paragraph::new(lines).scroll((
        (line as u16 + 2).saturating_sub(area.height),
        (place.end as u16).saturating_add(1).saturating_sub(area.width),
    ))
}

/// A clash is underlined as well, so that it shows where there is no colour.
fn cell_span(editor: &Editor, cell: Cell, width: usize, is_clashing: bool) -> Span<'static> {
    let alphabet = editor.puzzle().alphabet();
    let solved = editor.shown_solution().and_then(|grid| grid.get(cell));
    let (text, style) = match (editor.puzzle().givens().get(cell), solved) {
        (Some(digit), _) if is_clashing => {
            (alphabet.spell(digit), Style::new().red().bold().underlined())
        }
        (Some(digit), _) => (alphabet.spell(digit), Style::new().bold()),
        (None, Some(digit)) => (alphabet.spell(digit), Style::new().cyan()),
        (None, None) if editor.puzzle().layout().is_hole(cell) => (String::new(), Style::new()),
        (None, None) => match &editor.marks {
            Some(marks) => {
                let index = cell.row * editor.puzzle().shape().columns() + cell.column;
                (spell_marks(editor, marks[index]), Style::new().dim())
            }
            None => (".".into(), Style::new()),
        },
    };
    Span::styled(
        format!(" {text:>width$} "),
        if cell == editor.cursor { style.reversed() } else { style },
    )
}

fn spell_marks(editor: &Editor, marks: DigitSet) -> String {
    editor.puzzle().alphabet().spell_candidates(marks, editor.puzzle().shape().digit_count())
}
