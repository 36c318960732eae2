//! Puzzles in and out: what is pasted or dropped, and what is taken away.

use super::{Answer, Job, Reply, check_size, stored};
use crate::cli::input::locate;
use anyhow::{Context, anyhow, bail};
use serde::Deserialize;
use serde_json::{Value, json};
use sudoku_sat::draw::{Book, PerPage, Picture};
use sudoku_sat::{Form, Puzzle, Reader, Record, Syntax};

/// A puzzle that has been read, and what its reader had to say.
pub struct Opened {
    pub name: String,
    pub puzzle: Puzzle,
    warnings: Vec<String>,
}

impl Opened {
    pub fn first_of(name: &str, mut reader: Reader) -> anyhow::Result<Opened> {
        let record = reader.first().map_err(|error| anyhow!(locate(name, &error)))?;
        let Record { puzzle, mut warnings, .. } = record;
        check_size(&puzzle).with_context(|| name.to_string())?;
        if reader.next().is_some() {
            warnings.push("only the first puzzle was opened".into());
        }
        Ok(Opened { name: name.into(), puzzle, warnings })
    }

    pub fn to_json(&self) -> Value {
        json!({ "name": self.name, "puzzle": stored(&self.puzzle), "warnings": self.warnings })
    }
}

/// The body is the text or the file itself, and is never taken for the name of one.
pub fn read(job: &Job) -> Answer {
    Reply::json(Opened::first_of("the input", Reader::new(job.body))?.to_json())
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase", tag = "form")]
enum Wanted {
    Json,
    FPuzzles,
    SudokuPad,
    Iss,
    Svg,
    Pdf,
}

pub fn export(job: &Job) -> Answer {
    let puzzle = job.puzzle()?;
    let form = match job.asks()? {
        Wanted::Json => Form::Json,
        Wanted::FPuzzles => Form::FPuzzles,
        Wanted::SudokuPad => Form::SudokuPad,
        Wanted::Iss => Form::Iss,
        Wanted::Svg => {
            let bytes = Picture::new(&puzzle).to_svg().into();
            return Ok(Reply { kind: "image/svg+xml", bytes });
        }
        Wanted::Pdf => return pdf(&puzzle),
    };
    if let Some(lost) = form.loses(&puzzle) {
        bail!("the {form} form would leave out {lost}; JSON keeps everything");
    }
    Ok(Reply::text(Record::new(puzzle.clone(), 1, Syntax::Json).write_puzzle(&puzzle, form)))
}

fn pdf(puzzle: &Puzzle) -> Answer {
    let mut book = Book::new().per_page(PerPage::One);
    book.add(Picture::new(puzzle), "");
    let pdf = book.to_pdf();
    if !pdf.missing.is_empty() {
        let missing = crate::prose::excerpt(&String::from_iter(pdf.missing));
        bail!("the font of the PDF has no {missing}; SVG keeps every character");
    }
    Ok(Reply { kind: "application/pdf", bytes: pdf.bytes })
}
