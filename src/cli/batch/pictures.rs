//! `--to svg`, and where pictures go.

use super::sequential::one_at_a_time;
use crate::cli::exit::Exit;
use crate::cli::flags::Target;
use crate::cli::input::Input;
use crate::cli::output::{FileNumber, OutDir, Report, RunSummary};
use crate::cli::system::{files, terminal};
use anyhow::bail;
use std::io::Write;
use std::path::PathBuf;
use sudoku_sat::draw::Picture;
use sudoku_sat::{Form, Record};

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

    /// `advice` is any other way to get just one picture, as the end of a sentence.
    pub fn writer(&self, advice: &'static str) -> anyhow::Result<PictureWriter<'_>> {
        if let Some(path) = &self.output {
            files::check_output(path)?;
        }
        let out_dir = self.out_dir.as_deref().map(|folder| OutDir::new(folder, "svg"));
        Ok(PictureWriter { output: self.output.as_ref(), out_dir, only: None, advice })
    }
}

/// Whether a picture holds the whole puzzle. If not, the record is refused.
pub fn can_draw(record: &Record, report: &mut Report) -> bool {
    let Some(lost) = Picture::of_record(record).loses() else { return true };
    let advice = "use --to sudokupad, or leave that out with --ignore-unread";
    report.note(record, format_args!("a picture cannot hold {lost}; {advice}"));
    report.raise(Exit::BadInput);
    false
}

/// Sends the pictures of a run to standard output, to a file or to a folder.
pub struct PictureWriter<'a> {
    output: Option<&'a PathBuf>,
    out_dir: Option<OutDir<'a>>,
    /// With no folder, the picture is held until it is known to be the only one.
    only: Option<String>,
    advice: &'static str,
}

impl PictureWriter<'_> {
    /// Has `draw` add the pictures of each record, whose number it is given.
    pub fn draw_each(
        mut self,
        input: Input,
        draw: &mut dyn FnMut(&Record, usize, &mut Report, &mut Self) -> anyhow::Result<()>,
    ) -> anyhow::Result<RunSummary> {
        let summary = one_at_a_time(input, self.form(), &mut |record, position, report| {
            if !position.is_only {
                self.expect_several()?;
            }
            draw(record, position.number, report, &mut self)
        })?;
        self.finish()?;
        Ok(summary)
    }

    /// The form of the records on standard output: the names of files, or none at all.
    pub fn form(&self) -> Option<Form> {
        self.out_dir.as_ref().map(|_| Form::Line)
    }

    pub fn expect_several(&self) -> anyhow::Result<()> {
        if self.out_dir.is_none() {
            bail!("several pictures need --out-dir DIR, which gets a file for each{}", self.advice);
        }
        Ok(())
    }

    pub fn add(
        &mut self,
        number: FileNumber,
        picture: &Picture,
        report: &mut Report,
    ) -> anyhow::Result<()> {
        let svg = picture.to_svg();
        match &mut self.out_dir {
            Some(out_dir) => {
                out_dir.write(number, report, &mut |file| Ok(file.write_all(svg.as_bytes())?))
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
            (Some(svg), Some(path)) => files::write_bytes(path, svg.as_bytes())?,
            (Some(svg), None) => terminal::print(svg),
            (None, _) => {}
        }
        Ok(())
    }
}
