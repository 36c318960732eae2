//! What a setter says of a puzzle.

use serde::{Deserialize, Serialize};

/// The words that come with a puzzle. They have no bearing on its solutions, and each may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct About {
    /// Its title.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub title: String,
    /// Who set it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub author: String,
    /// Its rules in the setter's words.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub rules_text: String,
}

pub(super) const NOTHING: About =
    About { title: String::new(), author: String::new(), rules_text: String::new() };

impl About {
    /// Takes the texts without control characters, which a terminal would obey. Lines and tabs stay.
    pub fn new(title: &str, author: &str, rules_text: &str) -> About {
        let clean =
            |text: &str| text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "");
        About { title: clean(title), author: clean(author), rules_text: clean(rules_text) }
    }
}
