//! The answer to a puzzle whose layout is not the ordinary one.

use super::rows::{self, ReplyRow};
use super::{latex, marked, plain, read_reply, without_tags};
use crate::format::ParseError;
use crate::format::read::board::Board;
use crate::format::read::cells::{FIRST_LARGE_SIDE, Symbol};
use crate::format::read::data::json;
use crate::grid::Grid;
use crate::puzzle::Puzzle;

/// Blanks and holes as programs write them, and the full stop of a Prolog term, which is no blank.
const REWORDINGS: [(&str, &str); 4] = [("].", "]"), ("null", "."), ("None", "."), (" -1", " .")];

impl Puzzle {
    /// As [`read_reply`], for a puzzle of any layout. The reply may leave out the holes. It may
    /// give a layer too, with its name and a colon before its rows.
    pub fn read_reply(&self, text: &str) -> Result<Grid, ParseError> {
        if self.layout().is_ordinary() {
            return read_reply(text, self.shape());
        } else if let Some(solution) = json::solution_in(text, self) {
            return solution.map_err(ParseError::whole);
        }
        let text = plain(text);
        let board = marked::parts(&text).into_iter().find_map(|part| self.last_board(part));
        let board = board.ok_or_else(|| ParseError::whole("the reply holds no grid"))?;
        let in_reply = |cause| ParseError::whole(format!("in the reply's last grid, {cause}"));
        board.into_grid().map_err(in_reply)
    }

    fn last_board(&self, part: &str) -> Option<Board> {
        let shape = self.shape();
        let mut board = Board::for_puzzle(self);
        let shown = without_tags(&latex::without_commands(part));
        let lines = Vec::from_iter(shown.lines().filter(|line| !board.take_layer_line(line)));
        let text = lines.join("\n");
        if shape.is_ordinary() && !self.layout().has_holes() {
            let grid =
                read_reply(&text, shape).ok().filter(|grid| grid.shape().side() == shape.side());
            if let Some(grid) = grid {
                board.add_row(&grid.json_rows().concat());
                return Some(board);
            }
        }

        // This one size sets both how long a row is taken to be, and how long a cell.
        let side =
            shape.columns().max(if shape.digits().highest() > 9 { FIRST_LARGE_SIDE } else { 0 });
        let text = REWORDINGS.iter().fold(text, |text, (from, to)| text.replace(from, to));
        let rows = rows::all(&text, side);
        let cell_count = self.layout().cells().count();
        let goes_on = |last: &ReplyRow, next: &ReplyRow| {
            let is_labelled = next.lead.is_row_label() && next.has_lead_in_line;
            let is_next = next.lead.is_silent() || next.lead.number.is_some() || is_labelled;
            is_next && last.cells.len().max(next.cells.len()) < cell_count
        };
        let is_attempt = |group: &&[ReplyRow]| {
            let cells = group.iter().flat_map(|row| &row.cells);
            let numbers = cells.filter(|symbol| matches!(symbol, Symbol::Number(_))).count();
            numbers * 2 > cell_count
        };
        let group = rows.chunk_by(goes_on).rfind(is_attempt)?;
        let has_header =
            group.len() == shape.rows() + 1 && rows::counts_up(group[0].cells.iter().copied());
        for row in &group[usize::from(has_header)..] {
            if board.has_whole_grid() {
                board.forget_grid();
            }
            board.add_row(&Vec::from_iter(row.cells.iter().copied().map(rows::value)));
        }
        Some(board)
    }
}
