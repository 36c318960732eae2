//! Lays out pages, in points: a heading, slots for puzzles, and a number.

use super::pdf::PdfDocument;
use crate::draw::board::DrawnGrid;
use crate::draw::key;
use crate::draw::key::{Paragraph, TextBlock};
use crate::draw::scene::{Point, Scene, TextStyle, point};
use crate::rules::Colour;

const MARGIN: f32 = 44.0;
const GUTTER: f32 = 22.0;
const FOOTER: f32 = 14.0;
/// A longer title is cut short, since it stands on every page.
const MAX_TITLE_LINES: usize = 3;
const MAX_CAPTION_LINES: usize = 2;
/// Rules are set in the largest of these sizes that leaves the grid most of its room.
const TEXT_SIZES: [f32; 5] = [10.5, 9.0, 8.0, 7.0, 6.0];
const SIZES_TRIED: usize = 3;
/// Narrow slots start with smaller type, so that a line holds at least this many ems.
const EMS_IN_A_LINE: f32 = 28.0;
/// The share of its full size that a grid should keep, and the least that it must.
const ROOMY: f32 = 0.88;
const CRAMPED: f32 = 0.7;
/// Rules go beside the grid only in a column of at least this many ems.
const MIN_COLUMN: f32 = 16.0;
/// A larger cell, as a 4x4 would get on a page of its own, is only a waste of ink.
const MAX_CELL: f32 = 72.0;

pub(super) struct Pages<'a> {
    pub document: PdfDocument,
    title: &'a str,
    paper: Point,
}

impl<'a> Pages<'a> {
    pub fn new(paper: Point, title: &'a str) -> Pages<'a> {
        Pages { document: PdfDocument::new(paper), title, paper }
    }

    fn measure(&self) -> impl Fn(&str, TextStyle) -> f32 {
        |text, style| style.size * self.document.fonts[usize::from(style.is_bold)].width(text)
    }

    pub fn rows(&self, paragraphs: &[Paragraph], style: TextStyle, width: f32) -> Vec<TextBlock> {
        key::set(paragraphs, style, width, &self.measure())
    }

    /// Text that ends in an ellipsis if it needs more than so many lines.
    fn heading(&self, text: &str, style: TextStyle, width: f32, max_lines: usize) -> TextBlock {
        // No line holds as many characters as it is points wide.
        let text = String::from_iter(text.chars().take(max_lines * width as usize));
        let mut lines = key::wrap(&text, width - style.size, style, &self.measure());
        if lines.len() > max_lines {
            lines.truncate(max_lines);
            lines[max_lines - 1].push('…');
        }
        key::stack(self.rows(&[Paragraph::plain(lines.join("\n"))], style, width))
    }

    /// A page with its heading and number, and the corner and size of the room that is left.
    fn blank(&self, section: &str) -> (Scene, Point, Point) {
        let mut page = Scene::default();
        let width = self.paper.x - 2.0 * MARGIN;
        let mut top = MARGIN;
        for (text, size) in [(self.title, 17.0), (section, 13.0)] {
            if !text.trim().is_empty() {
                let heading =
                    self.heading(text, TextStyle::centred(size).bold(), width, MAX_TITLE_LINES);
                page.place(heading.scene, point(self.paper.x / 2.0, top), 1.0);
                top += heading.height + 6.0;
            }
        }
        let foot = point(self.paper.x / 2.0, self.paper.y - MARGIN + FOOTER / 2.0);
        let style = TextStyle::centred(9.0).coloured(Colour(0x444444));
        page.text(foot, self.document.page_count() + 1, style);
        (page, point(MARGIN, top), point(width, self.paper.y - MARGIN - FOOTER - top))
    }

    /// Gives each item a slot, in reading order. `fill` is told the size of the slot.
    pub fn tile<T>(
        &mut self,
        section: &str,
        items: &[T],
        [across, down]: [usize; 2],
        mut fill: impl FnMut(&Self, &T, Point) -> Scene,
    ) {
        for items in items.chunks(across * down) {
            let (mut page, corner, room) = self.blank(section);
            let pitch = point((room.x + GUTTER) / across as f32, (room.y + GUTTER) / down as f32);
            for (index, item) in items.iter().enumerate() {
                let offset =
                    point((index % across) as f32 * pitch.x, (index / across) as f32 * pitch.y);
                page.place(fill(self, item, pitch - point(GUTTER, GUTTER)), corner + offset, 1.0);
            }
            self.document.add_page(&page);
        }
    }

    /// Runs text over as many pages as it takes.
    pub fn flow(&mut self, section: &str, passages: &[(String, Vec<Paragraph>)]) {
        let style = TextStyle::flush_left(TEXT_SIZES[1]);
        let width = self.paper.x - 2.0 * MARGIN;
        let mut rows = Vec::new();
        for (heading, paragraphs) in passages {
            rows.extend(self.rows(&[Paragraph::plain(heading)], style.bold(), width));
            rows.extend(self.rows(paragraphs, style, width));
            rows.push(TextBlock { scene: Scene::default(), height: style.size });
        }
        rows.pop();
        let mut rows = rows.into_iter().peekable();
        while rows.peek().is_some() {
            let (mut page, corner, room) = self.blank(section);
            let mut y = 0.0;
            while let Some(row) = rows.next_if(|row| y + row.height <= room.y) {
                page.place(row.scene, corner + point(0.0, y), 1.0);
                y += row.height;
            }
            self.document.add_page(&page);
        }
    }

    /// A caption, a grid, and its rules below or beside it. `None` if the rules leave no room.
    pub fn slot(
        &self,
        caption: &str,
        board: &DrawnGrid,
        rules: &[Paragraph],
        slot: Point,
    ) -> Option<Scene> {
        let caption_style = TextStyle::flush_left((slot.x / 20.0).clamp(8.0, 12.5)).bold();
        let caption_in = |width| self.heading(caption, caption_style, width, MAX_CAPTION_LINES);
        let top = caption_in(slot.x).height;
        let room = slot - point(0.0, top);
        let full = cell_within(board, room);
        let largest = (slot.x / EMS_IN_A_LINE).max(TEXT_SIZES[2]);
        let sizes = TEXT_SIZES.into_iter().filter(|&size| size <= largest).take(SIZES_TRIED);
        let mut options: Vec<Arrangement> = Vec::new();
        for style in sizes.map(TextStyle::flush_left) {
            options.push(self.below(board, rules, style, room));
            options.extend(self.beside(board, rules, style, room));
            if options.iter().any(|it| it.cell >= ROOMY * full) {
                break;
            }
        }
        let merit = |it: &Arrangement| it.cell.min(ROOMY * full);
        let best = options.into_iter().reduce(|a, b| if merit(&b) > merit(&a) { b } else { a })?;
        let Arrangement { cell, words, corner, width } = best;
        if cell < CRAMPED * full {
            return None;
        }
        // It is all centred, unless the caption needs the whole width.
        let width = if caption_in(width).height > top { slot.x } else { width };
        let mut scene = Scene::default();
        let left = (slot.x - width) / 2.0;
        scene.place(caption_in(width).scene, point(left, 0.0), 1.0);
        scene.place(board.scene.clone(), point(left, top) + board.origin * cell, cell);
        scene.place(words, point(left, top) + corner, 1.0);
        Some(scene)
    }

    fn below(
        &self,
        board: &DrawnGrid,
        rules: &[Paragraph],
        style: TextStyle,
        room: Point,
    ) -> Arrangement {
        let set = |width| key::stack(self.rows(rules, style, width));
        let gap = if rules.is_empty() { 0.0 } else { 0.6 * style.size };
        let TextBlock { scene: words, height } = set(room.x);
        let cell = cell_within(board, room - point(0.0, height + gap));
        let corner = point(0.0, cell * board.size.y + gap);
        // The narrower the words, the nearer the grid is to the middle of its slot.
        let grid = cell * board.size.x;
        for width in [0.0, 0.15, 0.3, 0.6].map(|share| grid + share * (room.x - grid)) {
            let TextBlock { scene: words, height } = set(width);
            if corner.y + height <= room.y + 0.5 {
                return Arrangement { cell, words, corner, width };
            }
        }
        Arrangement { cell, words, corner, width: room.x }
    }

    fn beside(
        &self,
        board: &DrawnGrid,
        rules: &[Paragraph],
        style: TextStyle,
        room: Point,
    ) -> Option<Arrangement> {
        let spare = room.x - cell_within(board, room) * board.size.x - GUTTER;
        let column = spare.max(MIN_COLUMN * style.size);
        let TextBlock { scene: words, height } = key::stack(self.rows(rules, style, column));
        let cell = cell_within(board, room - point(column + GUTTER, 0.0));
        let corner = point(room.x - column, 0.0);
        (height <= room.y).then_some(Arrangement { cell, words, corner, width: room.x })
    }
}

/// One way to fit a grid and its rules into a slot.
struct Arrangement {
    /// The size of a cell.
    cell: f32,
    words: Scene,
    /// Where the words go.
    corner: Point,
    /// That of the whole.
    width: f32,
}

fn cell_within(board: &DrawnGrid, room: Point) -> f32 {
    (room.x / board.size.x).min(room.y / board.size.y).min(MAX_CELL)
}
