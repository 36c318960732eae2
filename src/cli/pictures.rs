//! `--to svg`, and where pictures go.

use super::batch::in_turn;
use super::input::Input;
use super::out_dir::{OutDir, Serial};
use super::reasons::Conclusion;
use super::report::Report;
use super::{files, terminal};
use anyhow::bail;
use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use std::io::Write;
use std::path::PathBuf;
use sudoku_sat::draw::Picture;
use sudoku_sat::{Form, Record};

/// The value of `--to` in a command that can draw, or write a table.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Text(Form),
    Svg,
    Pdf,
    Csv,
}

impl Target {
    /// Takes the forms of text, and these others.
    pub fn parser(others: &'static [Target]) -> impl TypedValueParser<Value = Target> {
        let texts = Form::value_variants().iter().copied().map(Target::Text);
        let all: Vec<Target> = texts.chain(others.iter().copied()).collect();
        PossibleValuesParser::new(all.iter().filter_map(Target::value)).map(move |name| {
            let is_named = |it: &&Target| it.value().is_some_and(|it| it.matches(&name, false));
            *all.iter().find(is_named).expect("only their names are let through")
        })
    }

    fn value(&self) -> Option<PossibleValue> {
        match self {
            Target::Text(form) => form.to_possible_value(),
            Target::Pdf => Some(PossibleValue::new("pdf").help("A booklet of all the puzzles")),
            Target::Svg => Some(PossibleValue::new("svg").help("A picture")),
            Target::Csv => {
                Some(PossibleValue::new("csv").help("Each row of the input, and our columns"))
            }
        }
    }

    pub fn form(self) -> Option<Form> {
        match self {
            Target::Text(form) => Some(form),
            // A table's columns are picked from the members of the JSON record.
            Target::Csv => Some(Form::Json),
            _ => None,
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Pictures")]
pub struct PictureArgs {
    /// Write the picture or book to this file [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Write each picture to a numbered file here, and print its name
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    out_dir: Option<PathBuf>,
}

impl PictureArgs {
    /// What `--to` asks for, or else the name of the output.
    pub fn target(&self, to: Option<Target>) -> anyhow::Result<Option<Target>> {
        let extension = self.output.as_ref().and_then(|path| path.extension());
        let ends_in = |name| extension.is_some_and(|it| it.eq_ignore_ascii_case(name));
        match to {
            Some(Target::Pdf) if self.out_dir.is_some() => {
                bail!("a book is one file; give --output FILE")
            }
            Some(Target::Svg | Target::Pdf) => Ok(to),
            _ if self.output.is_none() && self.out_dir.is_none() => Ok(to),
            None if ends_in("svg") => Ok(Some(Target::Svg)),
            None if ends_in("pdf") => Ok(Some(Target::Pdf)),
            _ => bail!(
                "--output and --out-dir are for pictures: add --to svg, or send text to a file with >"
            ),
        }
    }

    /// The same, in a command that makes no book.
    pub fn wants_svg(&self, to: Option<Target>) -> anyhow::Result<bool> {
        match self.target(to)? {
            Some(Target::Pdf) => bail!("only `show` makes books; pipe the puzzles to it"),
            target => Ok(target == Some(Target::Svg)),
        }
    }

    /// `fewer` is any other way to get just one picture, as the end of a sentence.
    pub fn gallery(&self, fewer: &'static str) -> anyhow::Result<Gallery<'_>> {
        if let Some(path) = &self.output {
            files::check_output(path)?;
        }
        let out_dir = self.out_dir.as_deref().map(|folder| OutDir::new(folder, "svg"));
        Ok(Gallery { output: self.output.as_ref(), out_dir, only: None, fewer })
    }
}

/// Takes the pictures of a run.
pub struct Gallery<'a> {
    output: Option<&'a PathBuf>,
    out_dir: Option<OutDir<'a>>,
    /// With no folder, the picture is held until it is known to be the only one.
    only: Option<String>,
    fewer: &'static str,
}

impl Gallery<'_> {
    /// Has `draw` add the pictures of each record, whose number it is given.
    pub fn draw_each(
        mut self,
        input: Input,
        mut draw: impl FnMut(&Record, usize, &mut Report, &mut Self) -> anyhow::Result<()>,
    ) -> anyhow::Result<Conclusion> {
        let conclusion = in_turn(input, self.form(), |record, place, report| {
            if !place.is_only {
                self.expect_several()?;
            }
            draw(record, place.index + 1, report, &mut self)
        })?;
        self.finish()?;
        Ok(conclusion)
    }

    /// The form of the records on standard output: the names of files, or none at all.
    pub fn form(&self) -> Option<Form> {
        self.out_dir.as_ref().map(|_| Form::Line)
    }

    pub fn expect_several(&self) -> anyhow::Result<()> {
        if self.out_dir.is_none() {
            bail!("several pictures need --out-dir DIR, which gets a file for each{}", self.fewer);
        }
        Ok(())
    }

    pub fn add(
        &mut self,
        serial: impl Into<Serial>,
        picture: &Picture,
        report: &mut Report,
    ) -> anyhow::Result<()> {
        let svg = picture.to_svg();
        match &mut self.out_dir {
            Some(out_dir) => {
                out_dir.write(serial.into(), report, |file| Ok(file.write_all(svg.as_bytes())?))
            }
            None if self.only.replace(svg).is_some() => self.expect_several(),
            None => Ok(()),
        }
    }

    pub fn finish(self) -> anyhow::Result<()> {
        if let Some(out_dir) = self.out_dir {
            out_dir.warn_of_older_files();
        }
        match (self.only, self.output) {
            (Some(svg), Some(path)) => {
                files::write(path, |file| Ok(file.write_all(svg.as_bytes())?))?
            }
            (Some(svg), None) => terminal::print(svg),
            (None, _) => {}
        }
        Ok(())
    }
}
