//! The requests that the server answers itself: those of the store, and the FILE to start from.

use super::store::{Store, Ticket};
use anyhow::Context;
use serde::{Deserialize, Serialize};
use sudoku_sat::page::{Opened, Reply};

pub struct Autosave {
    pub store: Store,
    /// The FILE of the command line.
    pub file: Option<Opened>,
}

#[derive(Deserialize)]
struct WorkRequest {
    id: u32,
}

#[derive(Deserialize)]
struct SaveRequest {
    ticket: Option<Ticket>,
    text: String,
}

impl Autosave {
    pub fn start(&self) -> anyhow::Result<Reply> {
        json(&self.file)
    }

    pub fn list(&self) -> anyhow::Result<Reply> {
        json(&self.store.list())
    }

    pub fn load(&self, body: &[u8]) -> anyhow::Result<Reply> {
        let WorkRequest { id } = read(body)?;
        json(&self.store.load(id)?)
    }

    pub fn save(&self, body: &[u8]) -> anyhow::Result<Reply> {
        let SaveRequest { ticket, text } = read(body)?;
        json(&self.store.save(ticket, &text)?)
    }

    pub fn delete(&self, body: &[u8]) -> anyhow::Result<Reply> {
        let WorkRequest { id } = read(body)?;
        json(&self.store.delete(id)?)
    }
}

fn read<'a, T: Deserialize<'a>>(body: &'a [u8]) -> anyhow::Result<T> {
    serde_json::from_slice(body).context("the request is not understood")
}

fn json(record: &impl Serialize) -> anyhow::Result<Reply> {
    Ok(Reply::new("application/json", serde_json::to_vec(record)?))
}
