//! Autosave, and what a tab starts from.

use super::{Answer, Job, Opened, Reply, parse, stored};
use crate::cli::serve::limits;
use crate::cli::serve::store::{Progress, Saved, Store, Ticket};
use crate::prose::count;
use serde::Deserialize;
use serde_json::{Value, json};
use std::time::UNIX_EPOCH;
use sudoku_sat::Puzzle;
use sudoku_sat::draw::Picture;

fn load(store: &Store, id: u32) -> anyhow::Result<(Puzzle, Progress)> {
    let Saved { puzzle, page } = store.load(id)?;
    Ok((parse(&Value::Object(puzzle).to_string())?, page))
}

/// The work that the tab names. Else the latest that began from FILE, or with no FILE the latest.
pub fn start(job: &Job) -> Answer {
    #[derive(Deserialize)]
    struct Request {
        id: Option<u32>,
    }
    let (store, file) = (&job.workshop.store, job.workshop.file.as_ref());
    let origin = file.map(|file| file.puzzle.to_json());
    let found = match job.asks::<Request>()?.id {
        Some(id) => Some((id, load(store, id)?)),
        None => (store.list().into_iter())
            .filter_map(|(id, _)| Some((id, load(store, id).ok()?)))
            .find(|(_, (_, progress))| origin.is_none() || progress.origin == origin),
    };
    let saved = found.map(|(id, (puzzle, progress))| {
        let ticket = Ticket { id, revision: progress.revision };
        json!({ "ticket": ticket, "puzzle": stored(&puzzle), "progress": progress })
    });
    Reply::json(json!({ "saved": saved, "file": file.map(Opened::to_json), "origin": origin }))
}

pub fn save(job: &Job) -> Answer {
    #[derive(Deserialize)]
    struct Request {
        ticket: Option<Ticket>,
        progress: Progress,
    }
    let Request { ticket, progress } = job.asks()?;
    let work = Saved { puzzle: serde_json::from_str(&job.puzzle()?.to_json())?, page: progress };
    Reply::json(json!(job.workshop.store.save(ticket, work)?))
}

pub fn list(job: &Job) -> Answer {
    let store = &job.workshop.store;
    let works = store.list().into_iter().take(limits::WORKS_LISTED).map(|(id, time)| {
        let name = match load(store, id) {
            Ok((puzzle, _)) => describe(&puzzle),
            Err(_) => format!("Work {id}, which cannot be read"),
        };
        let seconds = time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        json!({ "id": id, "name": name, "seconds": seconds })
    });
    Reply::json(works.collect())
}

fn describe(puzzle: &Puzzle) -> String {
    let title = Picture::new(puzzle).title().map_or(String::new(), |title| title + ": ");
    let givens = count(puzzle.givens().filled().count(), "given");
    let clues = count(puzzle.rules().variants().len(), "clue");
    format!("{title}{}, {givens}, {clues}", puzzle.shape())
}
