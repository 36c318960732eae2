//! Keeps each piece of work in a file of its own, in the user's state directory.
//!
//! A file is the puzzle in our JSON, which every command reads, with one more member for the page.

use crate::cli::system::files;
use anyhow::Context;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use sudoku_sat::page::Opened;
use sudoku_sat::{Puzzle, Reader};

/// Which file a tab works on, and the last revision of it that the tab has seen.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Ticket {
    pub id: u32,
    pub revision: u32,
}

/// Users keep these files: add members, never change one.
#[derive(Serialize, Deserialize)]
struct SavedWork {
    #[serde(flatten, skip_deserializing)]
    puzzle: Map<String, Value>,
    page: PageState,
}

/// What there is to a piece of work besides its puzzle. The lists are in reading order.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct PageState {
    pub revision: u32,
    /// The puzzle of the FILE that the work began from, as JSON.
    pub origin: Option<String>,
    pub entries: Vec<u16>,
    pub notes: Vec<Vec<u16>>,
    /// Regions that are not finished.
    pub painting: Option<Vec<Option<u16>>>,
}

pub struct WorkFile {
    pub id: u32,
    pub saved_at: SystemTime,
}

pub struct Store {
    folder: Option<PathBuf>,
}

impl Store {
    pub fn in_state_directory() -> Store {
        let named = |name| std::env::var_os(name).map(PathBuf::from).filter(|it| it.is_absolute());
        let base = named("XDG_STATE_HOME")
            .or_else(|| named("LOCALAPPDATA").filter(|_| cfg!(windows)))
            .or_else(|| Some(std::env::home_dir()?.join(".local/state")));
        Store { folder: base.map(|base| base.join("sudoku-sat")) }
    }

    fn folder(&self) -> anyhow::Result<&Path> {
        self.folder.as_deref().context("there is no home directory; set XDG_STATE_HOME")
    }

    /// The folder, made if need be, and closed to other users.
    fn private_folder(&self) -> anyhow::Result<&Path> {
        let folder = self.folder()?;
        files::create_folder(folder)?;
        #[cfg(unix)]
        fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))
            .with_context(|| format!("cannot make {} private", folder.display()))?;
        Ok(folder)
    }

    pub fn put(&self, name: &str, bytes: &[u8]) -> anyhow::Result<PathBuf> {
        let path = self.private_folder()?.join(name);
        files::write(&path, |file| Ok(file.write_all(bytes)?))?;
        Ok(path)
    }

    /// The latest first.
    pub fn list(&self) -> Vec<WorkFile> {
        let Some(Ok(entries)) = self.folder.as_ref().map(fs::read_dir) else { return Vec::new() };
        let mut files = Vec::from_iter(entries.filter_map(|entry| {
            let entry = entry.ok()?;
            let name = entry.file_name().into_string().ok()?;
            let id = name.strip_prefix("work-")?.strip_suffix(".json")?.parse().ok()?;
            Some(WorkFile { id, saved_at: entry.metadata().ok()?.modified().ok()? })
        }));
        files.sort_unstable_by_key(|file| std::cmp::Reverse((file.saved_at, file.id)));
        files
    }

    /// The file is read as any other input is, and so is refused for the same faults.
    pub fn load(&self, id: u32) -> anyhow::Result<(Puzzle, PageState)> {
        let path = self.folder()?.join(file_name(id));
        let failure = || format!("cannot read {}", path.display());
        let bytes = fs::read(&path).with_context(failure)?;
        let opened = Opened::first_of(&failure(), Reader::new(&bytes[..]))?;
        let SavedWork { page, .. } = serde_json::from_slice(&bytes).with_context(failure)?;
        Ok((opened.puzzle().clone(), page))
    }

    /// Replaces the ticket's file, unless someone else has changed it or it is an input. The work
    /// then gets a new file, so that both are kept.
    pub fn save(
        &self,
        ticket: Option<Ticket>,
        puzzle: &Puzzle,
        mut page: PageState,
    ) -> anyhow::Result<Ticket> {
        let folder = self.private_folder()?;
        // Other servers may share the folder.
        let lock = File::create(folder.join("lock")).and_then(|file| file.lock().map(|()| file));
        let _lock = lock.with_context(|| format!("cannot lock {}", folder.display()))?;
        let is_ours = |ticket: &Ticket| {
            self.load(ticket.id).is_ok_and(|(_, old)| old.revision == ticket.revision)
                && files::check_output(&folder.join(file_name(ticket.id))).is_ok()
        };
        let next = match ticket.filter(is_ours) {
            Some(Ticket { id, revision }) => Ticket { id, revision: revision.wrapping_add(1) },
            // Random, so that a ticket for a deleted file is not taken for a newer file's.
            None => Ticket { id: self.unused_id(), revision: getrandom::u32().unwrap_or(0) },
        };
        page.revision = next.revision;
        let work = SavedWork { puzzle: serde_json::from_str(&puzzle.to_json())?, page };
        let text = serde_json::to_string(&work)? + "\n";
        self.put(&file_name(next.id), text.as_bytes())?;
        Ok(next)
    }

    fn unused_id(&self) -> u32 {
        let used: std::collections::HashSet<u32> = self.list().iter().map(|file| file.id).collect();
        (1..).find(|id| !used.contains(id)).unwrap_or_default()
    }
}

fn file_name(id: u32) -> String {
    format!("work-{id}.json")
}
