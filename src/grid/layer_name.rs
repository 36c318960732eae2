//! The names of layers, interned so that a cell can carry one and still be two plain numbers.

use super::PuzzleError;
use crate::prose::excerpt;
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering as Memory};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const MAX_LENGTH: usize = 40;
/// A cell has room for no more beside its row.
const MAX_NAMES: usize = usize::MAX >> 16;

/// A name that has been met, by its number from 1. No output depends on that number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LayerName(usize);

struct Interner {
    texts: Vec<Arc<str>>,
    numbers: BTreeMap<Arc<str>, usize>,
}

static INTERNER: Mutex<Interner> =
    Mutex::new(Interner { texts: Vec::new(), numbers: BTreeMap::new() });
/// The length of `texts`, which can be read without the lock.
static NAME_COUNT: AtomicUsize = AtomicUsize::new(0);

fn interner() -> MutexGuard<'static, Interner> {
    INTERNER.lock().unwrap_or_else(PoisonError::into_inner)
}

impl LayerName {
    pub fn new(text: &str) -> Result<LayerName, PuzzleError> {
        let is_a_word = text.starts_with(char::is_alphabetic)
            && text.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-')
            && text.chars().count() <= MAX_LENGTH;
        if !is_a_word {
            return Err(PuzzleError(format!(
                "{} cannot name a layer; use a word of up to {MAX_LENGTH} letters, digits, _ and -, \
                 which starts with a letter",
                excerpt(text)
            )));
        }
        let mut interner = interner();
        if let Some(&number) = interner.numbers.get(text) {
            return Ok(LayerName(number));
        } else if interner.texts.len() == MAX_NAMES {
            return Err(PuzzleError(format!("over {MAX_NAMES} names of layers have been read")));
        }
        let text: Arc<str> = text.into();
        interner.texts.push(text.clone());
        let number = interner.texts.len();
        interner.numbers.insert(text, number);
        NAME_COUNT.store(number, Memory::Release);
        Ok(LayerName(number))
    }

    #[inline]
    pub(super) fn numbered(number: usize) -> Option<LayerName> {
        (number != 0 && number <= NAME_COUNT.load(Memory::Acquire)).then_some(LayerName(number))
    }

    pub(super) fn number(self) -> usize {
        self.0
    }

    pub fn text(self) -> Arc<str> {
        interner().texts[self.0 - 1].clone()
    }
}

impl Ord for LayerName {
    fn cmp(&self, other: &LayerName) -> Ordering {
        if self == other { Ordering::Equal } else { self.text().cmp(&other.text()) }
    }
}

impl PartialOrd for LayerName {
    fn partial_cmp(&self, other: &LayerName) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for LayerName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text())
    }
}
