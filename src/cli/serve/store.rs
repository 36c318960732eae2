//! Keeps each piece of work in a file of its own, in the user's state directory.
//!
//! It keeps numbered texts, and never looks into one, so that a browser can have its twin.

use crate::cli::system::files;
use anyhow::Context;
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

/// Which file a tab works on, and the last revision of it that the tab has seen.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Ticket {
    id: u32,
    /// A hash of the text, so that a change by any program is noticed.
    revision: u32,
}

impl Ticket {
    fn of(id: u32, text: &str) -> Ticket {
        let mut hasher = DefaultHasher::new();
        hasher.write(text.as_bytes());
        Ticket { id, revision: hasher.finish() as u32 }
    }
}

#[derive(Serialize)]
pub struct StoredWork {
    ticket: Ticket,
    text: String,
}

#[derive(Serialize)]
pub struct ListedWork {
    id: u32,
    /// When it was saved, in Unix time.
    seconds: f64,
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
    pub fn list(&self) -> Vec<ListedWork> {
        let Some(Ok(entries)) = self.folder.as_ref().map(fs::read_dir) else { return Vec::new() };
        let mut works = Vec::from_iter(entries.filter_map(|entry| {
            let entry = entry.ok()?;
            let name = entry.file_name().into_string().ok()?;
            let id = name.strip_prefix("work-")?.strip_suffix(".json")?.parse().ok()?;
            let age = entry.metadata().ok()?.modified().ok()?.duration_since(UNIX_EPOCH);
            Some(ListedWork { id, seconds: age.unwrap_or_default().as_secs_f64() })
        }));
        works.sort_unstable_by(|a, b| b.seconds.total_cmp(&a.seconds).then(b.id.cmp(&a.id)));
        works
    }

    pub fn load(&self, id: u32) -> anyhow::Result<Option<StoredWork>> {
        let path = self.folder()?.join(file_name(id));
        match fs::read_to_string(&path) {
            Ok(text) => Ok(Some(StoredWork { ticket: Ticket::of(id, &text), text })),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error).with_context(|| format!("cannot read {}", path.display())),
        }
    }

    /// Replaces the ticket's file, or does nothing if that has changed since. Work that has no
    /// ticket, or whose file is read-only or an input, gets a new file.
    pub fn save(&self, ticket: Option<Ticket>, text: &str) -> anyhow::Result<Option<Ticket>> {
        let _lock = self.lock()?;
        let current = |id| Some(self.load(id).ok()??.ticket);
        if ticket.is_some_and(|ticket| current(ticket.id) != Some(ticket)) {
            return Ok(None);
        }
        let id = ticket.map(|ticket| ticket.id).filter(|&id| self.writable_file(id).is_ok());
        let id = id.unwrap_or_else(|| self.unused_id());
        self.put(&file_name(id), text.as_bytes())?;
        Ok(Some(Ticket::of(id, text)))
    }

    pub fn delete(&self, id: u32) -> anyhow::Result<()> {
        let _lock = self.lock()?;
        let path = self.writable_file(id)?;
        match fs::remove_file(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed.with_context(|| format!("cannot delete {}", path.display())),
        }
    }

    fn writable_file(&self, id: u32) -> anyhow::Result<PathBuf> {
        let path = self.folder()?.join(file_name(id));
        files::check_output(&path)?;
        Ok(path)
    }

    /// Other servers may share the folder.
    fn lock(&self) -> anyhow::Result<File> {
        let folder = self.private_folder()?;
        let lock = File::create(folder.join("lock")).and_then(|file| file.lock().map(|()| file));
        lock.with_context(|| format!("cannot lock {}", folder.display()))
    }

    fn unused_id(&self) -> u32 {
        let used: std::collections::HashSet<u32> = self.list().iter().map(|file| file.id).collect();
        (1..).find(|id| !used.contains(id)).unwrap_or_default()
    }
}

fn file_name(id: u32) -> String {
    format!("work-{id}.json")
}
