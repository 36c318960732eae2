//! What the page can ask. Each job takes JSON that holds the whole puzzle, and calls the library.

mod carry;
mod compare;
mod formula;
mod memo;
mod play;
mod saving;
mod set;
mod steps;
mod trace;

pub use carry::Opened;

use super::limits;
use super::store::Store;
use anyhow::{Context, anyhow, ensure};
use memo::Memo;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use sudoku_sat::draw::Picture;
use sudoku_sat::{Cancel, ParseError, Puzzle, Solver, Traced, Transcript};

pub type Answer = anyhow::Result<Reply>;
pub type Work = fn(&Job) -> Answer;

pub enum Pace {
    Quick,
    /// It may run until the time limit.
    Search,
}

pub fn named(name: &str) -> Option<(Pace, Work)> {
    Some(match name {
        "ping" => (Pace::Quick, |_| Reply::json(json!({}))),
        "start" => (Pace::Quick, saving::start),
        "save" => (Pace::Quick, saving::save),
        "works" => (Pace::Quick, saving::list),
        "read" => (Pace::Quick, carry::read),
        "export" => (Pace::Quick, carry::export),
        "palette" => (Pace::Quick, set::palette),
        "draw" => (Pace::Quick, set::draw),
        "verdict" => (Pace::Search, set::verdict),
        "reason" => (Pace::Search, set::reason),
        "candidates" => (Pace::Search, set::candidates),
        "redundant" => (Pace::Search, set::redundant),
        "board" => (Pace::Quick, play::board),
        "marks" => (Pace::Search, play::marks),
        "check" => (Pace::Search, play::check),
        "generate" => (Pace::Search, play::generate),
        "hint" => (Pace::Search, steps::hint),
        "explain" => (Pace::Search, steps::explain),
        "size" => (Pace::Search, formula::size),
        "clauses" => (Pace::Search, formula::clauses),
        "dimacs" => (Pace::Search, formula::dimacs),
        "trace" => (Pace::Search, trace::step),
        "compare" => (Pace::Search, compare::compare),
        _ => return None,
    })
}

/// What outlasts a job.
pub struct Workshop {
    pub store: Store,
    file: Option<Opened>,
    explanations: Memo<steps::Walk>,
    hints: Memo<steps::Walk>,
    transcripts: Memo<Transcript>,
    traces: Memo<(Vec<Traced>, &'static str)>,
}

impl Workshop {
    pub fn new(store: Store, file: Option<Opened>) -> Workshop {
        let (explanations, hints, transcripts, traces) = Default::default();
        Workshop { store, file, explanations, hints, transcripts, traces }
    }
}

pub struct Job<'a> {
    pub workshop: &'a Workshop,
    pub body: &'a [u8],
    pub cancel: Cancel,
}

impl<'a> Job<'a> {
    /// Those members of the request that the type names.
    fn asks<T: Deserialize<'a>>(&self) -> anyhow::Result<T> {
        serde_json::from_slice(self.body).context("the request is not understood")
    }

    fn puzzle(&self) -> anyhow::Result<Puzzle> {
        #[derive(Deserialize)]
        struct Request<'a> {
            #[serde(borrow)]
            puzzle: &'a RawValue,
        }
        parse(self.asks::<Request>()?.puzzle.get())
    }

    fn solver(&self) -> Solver {
        Solver::new().timeout(limits::TIME_FOR_A_JOB).cancelled_by(&self.cancel)
    }
}

pub struct Reply {
    /// The media type.
    pub kind: &'static str,
    pub bytes: Vec<u8>,
}

impl Reply {
    pub fn text(text: impl Into<Vec<u8>>) -> Reply {
        Reply { kind: "text/plain; charset=utf-8", bytes: text.into() }
    }

    fn json(value: Value) -> Answer {
        Ok(Reply { kind: "application/json", bytes: serde_json::to_vec(&value)? })
    }
}

/// Reads JSON that the page has made, whose lines and columns would mean nothing to the user.
fn parse(json: &str) -> anyhow::Result<Puzzle> {
    let puzzle = json.parse().map_err(|error: ParseError| anyhow!(error.cause))?;
    check_size(&puzzle)?;
    Ok(puzzle)
}

fn check_size(puzzle: &Puzzle) -> anyhow::Result<()> {
    let (shape, most) = (puzzle.shape(), limits::SIDE);
    ensure!(shape.side() <= most, "the page takes grids of up to {most}x{most}, not {shape}");
    Ok(())
}

fn stored(puzzle: &Puzzle) -> Value {
    serde_json::from_str(&puzzle.to_json()).expect("the library writes JSON")
}

fn drawing(picture: Picture) -> Value {
    let (grid, key) = picture.to_svg_parts();
    json!({ "grid": grid, "key": key })
}
