//! One JSON object on one line, which holds everything.

use crate::format::stored::Stored;
use crate::prose::printable_json;
use crate::puzzle::Puzzle;

impl Puzzle {
    /// The whole puzzle, rules and all, as one line of JSON that reads back unchanged.
    pub fn to_json(&self) -> String {
        let json = serde_json::to_string(&Stored::from(self));
        printable_json(json.expect("a puzzle has only string keys"))
    }
}

/// It serialises as the object that [`Puzzle::to_json`] writes.
impl serde::Serialize for Puzzle {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored::from(self).serialize(serializer)
    }
}
