//! The requests that the server answers itself: autosave, and what a tab starts from.

use super::limits;
use super::store::{PageState, Store, Ticket};
use crate::prose::count;
use anyhow::Context;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::time::UNIX_EPOCH;
use sudoku_sat::draw::Picture;
use sudoku_sat::page::{Opened, Reply};
use sudoku_sat::{Puzzle, Reader};

pub struct Autosave {
    pub store: Store,
    /// The FILE of the command line.
    pub file: Option<Opened>,
}

#[derive(Deserialize)]
struct StartRequest {
    id: Option<u32>,
}

#[derive(Serialize)]
struct StartReply<'a> {
    saved: Option<ResumedWork>,
    file: Option<&'a Opened>,
    origin: Option<String>,
}

#[derive(Serialize)]
struct ResumedWork {
    ticket: Ticket,
    puzzle: Box<RawValue>,
    progress: PageState,
}

#[derive(Deserialize)]
struct SaveRequest<'a> {
    ticket: Option<Ticket>,
    #[serde(borrow)]
    puzzle: &'a RawValue,
    progress: PageState,
}

#[derive(Serialize)]
struct ListedWork {
    id: u32,
    name: String,
    /// When it was saved, in Unix time.
    seconds: u64,
}

impl Autosave {
    /// The work that the tab names. Else the latest that began from FILE, or with no FILE the latest.
    pub fn start(&self, body: &[u8]) -> anyhow::Result<Reply> {
        let StartRequest { id } = read(body)?;
        let origin = self.file.as_ref().map(|file| file.puzzle().to_json());
        let saved = match id {
            Some(id) => Some(self.resume(id)?),
            None => (self.store.list().iter())
                .filter_map(|file| self.resume(file.id).ok())
                .find(|work| origin.is_none() || work.progress.origin == origin),
        };
        json(&StartReply { saved, file: self.file.as_ref(), origin })
    }

    fn resume(&self, id: u32) -> anyhow::Result<ResumedWork> {
        let (puzzle, progress) = self.store.load(id)?;
        let ticket = Ticket { id, revision: progress.revision };
        Ok(ResumedWork { ticket, puzzle: RawValue::from_string(puzzle.to_json())?, progress })
    }

    pub fn save(&self, body: &[u8]) -> anyhow::Result<Reply> {
        let SaveRequest { ticket, puzzle, progress } = read(body)?;
        let opened = Opened::first_of("the puzzle", Reader::new(puzzle.get().as_bytes()))?;
        json(&self.store.save(ticket, opened.puzzle(), progress)?)
    }

    pub fn list(&self) -> anyhow::Result<Reply> {
        let mut works = Vec::new();
        for file in self.store.list().iter().take(limits::WORKS_LISTED) {
            let name = match self.store.load(file.id) {
                Ok((puzzle, _)) => describe(&puzzle),
                Err(_) => format!("Work {}, which cannot be read", file.id),
            };
            let seconds = file.saved_at.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
            works.push(ListedWork { id: file.id, name, seconds });
        }
        json(&works)
    }
}

fn describe(puzzle: &Puzzle) -> String {
    let title = Picture::new(puzzle).title().map_or(String::new(), |title| title + ": ");
    let givens = count(puzzle.givens().filled().count(), "given");
    let clues = count(puzzle.rules().variants().len(), "clue");
    format!("{title}{}, {givens}, {clues}", puzzle.shape())
}

fn read<'a, T: Deserialize<'a>>(body: &'a [u8]) -> anyhow::Result<T> {
    serde_json::from_slice(body).context("the request is not understood")
}

fn json(record: &impl Serialize) -> anyhow::Result<Reply> {
    Ok(Reply::new("application/json", serde_json::to_vec(record)?))
}
