//! The member `unread`.

use super::in_member;
use super::values::{self, ValueRows};
use crate::grid::{Grid, PuzzleError};
use crate::prose::printable;
use crate::puzzle::Unread;
use crate::rules::Rules;
use serde::{Deserialize, Serialize};

/// We write the whole form. A person would write one of the others.
#[derive(Serialize, Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected a text, a list of texts, or an object with \"parts\" and perhaps the \
                 rows of a \"solution\""
)]
pub(in crate::format) enum StoredUnread {
    Part(String),
    Parts(Vec<String>),
    Whole {
        parts: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        solution: Option<ValueRows>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        rests_on_solution: bool,
    },
}

impl From<&Unread> for StoredUnread {
    fn from(unread: &Unread) -> StoredUnread {
        StoredUnread::Whole {
            parts: unread.parts.clone(),
            solution: unread.solution.as_ref().map(Grid::json_rows),
            rests_on_solution: unread.rests_on_solution,
        }
    }
}

impl StoredUnread {
    pub fn under(self, rules: &Rules) -> Result<Unread, PuzzleError> {
        let (parts, solution, rests_on_solution) = match self {
            StoredUnread::Part(part) => (vec![part], None, false),
            StoredUnread::Parts(parts) => (parts, None, false),
            StoredUnread::Whole { parts, solution, rests_on_solution } => {
                (parts, solution, rests_on_solution)
            }
        };
        let solution = solution.map(|rows| values::grid("solution", rows, rules)).transpose();
        let solution = solution.map_err(in_member("unread"))?;
        // The parts are named in messages.
        let parts = parts.iter().map(|part| printable(part.trim())).filter(|part| !part.is_empty());
        Ok(Unread {
            rests_on_solution: rests_on_solution && solution.is_some(),
            ..Unread::new(parts.collect(), solution)
        })
    }
}
