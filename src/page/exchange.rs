//! Puzzles in and out: what is pasted or dropped, and what is exported.

use super::play::empty_cells;
use super::reply::{SvgParts, puzzle_json};
use super::request::check_size;
use super::{PageError, Reply, Request};
use crate::draw::{Book, PerPage, Picture};
use crate::format::progress::Progress;
use crate::format::{Form, Reader, Record};
use crate::prose::{count, excerpt};
use crate::puzzle::{Puzzle, Syntax};
use serde::{Deserialize, Serialize, Serializer};

/// A puzzle that the page can take, and what its reader had to say. It serializes for the script.
#[derive(Clone, Debug, Serialize)]
pub struct Opened {
    name: String,
    #[serde(serialize_with = "serialize_puzzle")]
    puzzle: Puzzle,
    progress: Progress,
    warnings: Vec<String>,
}

fn serialize_puzzle<S: Serializer>(puzzle: &Puzzle, serializer: S) -> Result<S::Ok, S::Error> {
    puzzle_json(puzzle).serialize(serializer)
}

impl Opened {
    /// Reads the first puzzle of an input. Messages call the input by this name.
    pub fn first_of(name: &str, mut reader: Reader) -> Result<Opened, PageError> {
        let Record { puzzle, progress, mut warnings, .. } = reader.first().map_err(|error| {
            let separator = if error.line.is_some() { ',' } else { ':' };
            PageError(format!("{name}{separator} {error}"))
        })?;
        check_size(&puzzle).map_err(PageError::under(name))?;
        if reader.next().is_some() {
            warnings.push("only the first puzzle was opened".into());
        }
        Ok(Opened { name: name.into(), puzzle, progress: *progress.unwrap_or_default(), warnings })
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }
}

/// The body is the text or the file itself, and is never taken for the name of one.
pub(super) fn read(request: &Request) -> Result<Opened, PageError> {
    Opened::first_of("the input", Reader::new(request.body))
}

/// What tells one piece of saved work from another.
#[derive(Serialize)]
pub(super) struct PreviewReply {
    name: String,
    progress: String,
    picture: SvgParts,
}

/// The body is the text that was saved.
pub(super) fn preview(request: &Request) -> Result<PreviewReply, PageError> {
    let Opened { puzzle, progress, .. } = read(request)?;
    let title = Picture::new(&puzzle).title().map_or(String::new(), |title| title + ": ");
    let givens = puzzle.givens().filled().count();
    let clues = count(puzzle.rules().variants().len(), "clue");
    let name = format!("{title}{}, {}, {clues}", puzzle.shape(), count(givens, "given"));
    let game = progress.game(puzzle, request.solver());
    let entered = game.board().filled().count() - givens;
    let progress = match empty_cells(&game) {
        _ if entered == 0 && game.notes().iter().all(|it| it.is_empty()) => "not started".into(),
        0 if game.conflicts().is_empty() => "finished".into(),
        empty => format!("{entered} of {} filled", count(entered + empty, "cell")),
    };
    let picture = Picture::new(game.puzzle()).filled(game.board());
    Ok(PreviewReply { name, progress, picture: SvgParts::of(picture) })
}

#[derive(Deserialize)]
struct ExportRequest {
    form: ExportForm,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum ExportForm {
    Json,
    FPuzzles,
    SudokuPad,
    Iss,
    Svg,
    Pdf,
}

pub(super) fn export(request: &Request) -> Result<Reply, PageError> {
    let puzzle = request.whole_puzzle()?;
    let form = match request.members::<ExportRequest>()?.form {
        ExportForm::Json => Form::Json,
        ExportForm::FPuzzles => Form::FPuzzles,
        ExportForm::SudokuPad => Form::SudokuPad,
        ExportForm::Iss => Form::Iss,
        ExportForm::Svg => {
            return Ok(Reply::new("image/svg+xml", whole_picture(&puzzle)?.to_svg().into()));
        }
        ExportForm::Pdf => return pdf(whole_picture(&puzzle)?),
    };
    if let Some(lost) = form.loses(&puzzle) {
        return Err(would_lose(&format!("the {form} form"), &lost));
    }
    let record = Record::new(puzzle, 1, Syntax::Json);
    Ok(Reply::text(record.write_puzzle(&record.puzzle, form).into()))
}

fn whole_picture(puzzle: &Puzzle) -> Result<Picture<'_>, PageError> {
    let picture = Picture::new(puzzle);
    match picture.loses() {
        Some(lost) => Err(would_lose("a picture", &lost)),
        None => Ok(picture),
    }
}

fn would_lose(form: &str, lost: &str) -> PageError {
    PageError(format!("{form} would leave out {lost}; JSON keeps everything"))
}

fn pdf(picture: Picture) -> Result<Reply, PageError> {
    let mut book = Book::new().per_page(PerPage::One);
    book.add(picture, "");
    let pdf = book.to_pdf();
    if !pdf.missing.is_empty() {
        let missing = excerpt(&String::from_iter(pdf.missing));
        let cause = format!("the font of the PDF has no {missing}; SVG keeps every character");
        return Err(PageError(cause));
    }
    Ok(Reply::new("application/pdf", pdf.bytes))
}
