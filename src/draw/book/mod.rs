//! Booklets of puzzles, as PDF.

mod font;
pub(crate) mod font_files;
mod page;
mod pdf;

use super::board::DrawnGrid;
use super::key::Paragraph;
use super::scene::point;
use super::{Picture, basic_rule};
use page::Pages;

/// A size of paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm
    #[default]
    A4,
    /// 8.5 by 11 inches
    Letter,
}

/// How many puzzles share a page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum PerPage {
    /// With 4 solutions to a page
    #[cfg_attr(feature = "cli", value(name = "1"))]
    One,
    /// With 6 solutions to a page
    #[cfg_attr(feature = "cli", value(name = "2"))]
    #[default]
    Two,
    /// With 12 solutions to a page
    #[cfg_attr(feature = "cli", value(name = "4"))]
    Four,
    /// With 12 solutions to a page
    #[cfg_attr(feature = "cli", value(name = "6"))]
    Six,
}

impl PerPage {
    /// The slots across and down a page of puzzles, and a page of solutions.
    fn slots(self) -> [[usize; 2]; 2] {
        match self {
            PerPage::One => [[1, 1], [2, 2]],
            PerPage::Two => [[1, 2], [2, 3]],
            PerPage::Four => [[2, 2], [3, 4]],
            PerPage::Six => [[2, 3], [3, 4]],
        }
    }
}

/// A booklet: numbered puzzles with their rules, and then any solutions.
///
/// ```
/// use sudoku_sat::draw::{Book, PerPage, Picture};
///
/// let puzzle = "1.....2..3.....4".parse()?;
/// let solution = sudoku_sat::solve(&puzzle)?.into_solution()?;
/// let mut book = Book::new().title("Warming up").per_page(PerPage::Four);
/// book.add(Picture::new(&puzzle).filled(&solution), "easy");
/// let pdf = book.to_pdf();
/// assert!(pdf.bytes.starts_with(b"%PDF") && pdf.pages == 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Book<'a> {
    title: Option<String>,
    paper: Paper,
    per_page: PerPage,
    entries: Vec<CaptionedPicture<'a>>,
}

#[derive(Clone, Debug)]
struct CaptionedPicture<'a> {
    picture: Picture<'a>,
    /// The number, and the title or label.
    caption: String,
}

/// A finished book.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pdf {
    /// The file.
    pub bytes: Vec<u8>,
    /// How many pages it has.
    pub pages: usize,
    /// The characters that the font lacks, or that run from right to left. Each is printed as �.
    pub missing: Vec<char>,
}

impl<'a> Book<'a> {
    /// An empty book with no title, on A4, with two puzzles to a page.
    pub fn new() -> Book<'a> {
        Book::default()
    }

    /// Puts this at the head of each page.
    pub fn title(self, title: impl Into<String>) -> Book<'a> {
        Book { title: Some(title.into()), ..self }
    }

    /// Uses this paper.
    pub fn paper(self, paper: Paper) -> Book<'a> {
        Book { paper, ..self }
    }

    /// Puts this many puzzles on a page.
    pub fn per_page(self, per_page: PerPage) -> Book<'a> {
        Book { per_page, ..self }
    }

    /// Adds a puzzle. If it has no title, its number is followed by the label, such as a grade.
    /// If the picture is [filled](Picture::filled), that is its solution, and goes at the back.
    pub fn add(&mut self, picture: Picture<'a>, label: &str) {
        let name = picture.title().unwrap_or_else(|| label.into());
        let number = self.entries.len() + 1;
        let caption =
            if name.is_empty() { format!("{number}") } else { format!("{number}. {name}") };
        self.entries.push(CaptionedPicture { picture, caption });
    }

    /// Lays the book out. Rules too long for a puzzle's share of the page follow the last puzzle.
    pub fn to_pdf(&self) -> Pdf {
        let paper = match self.paper {
            Paper::A4 => point(595.28, 841.89),
            Paper::Letter => point(612.0, 792.0),
        };
        let mut pages = Pages::new(paper, self.title.as_deref().unwrap_or_default());
        let [for_puzzles, for_solutions] = self.per_page.slots();
        let mut long_rules = Vec::new();
        pages.tile(
            "",
            &self.entries,
            for_puzzles,
            |pages, CaptionedPicture { picture, caption }, slot| {
                let board = DrawnGrid::of(&Picture { filled: None, ..picture.clone() });
                let mut rules = vec![Paragraph::plain(basic_rule::of(picture.puzzle))];
                rules.extend(board.key.iter().cloned());
                pages.slot(caption, &board, &rules, slot).unwrap_or_else(|| {
                    long_rules.push((caption.clone(), rules));
                    let pointer = Paragraph::plain("Its rules follow the last puzzle.");
                    pages.slot(caption, &board, &[pointer], slot).unwrap_or_default()
                })
            },
        );
        pages.flow("Rules", &long_rules);
        let solved = Vec::from_iter(self.entries.iter().filter(|it| it.picture.filled.is_some()));
        pages.tile("Solutions", &solved, for_solutions, |pages, entry, slot| {
            let board = DrawnGrid::of(&entry.picture);
            pages.slot(&entry.caption, &board, &[], slot).unwrap_or_default()
        });
        // A PDF must have a page.
        if self.entries.is_empty() {
            pages.tile("", &[()], [1, 1], |_, (), _| Default::default());
        }
        let count = pages.document.page_count();
        let (bytes, missing) = pages.document.finish(self.title.as_deref());
        Pdf { bytes, pages: count, missing }
    }
}
