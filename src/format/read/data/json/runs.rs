//! What is particular to the rows of a model's run: a question, a reply and an answer key.

use super::Members;
use crate::format::read::data::names::Name;
use serde_json::Value;

/// A key with one of these in it holds what the model said.
const REPLY_WORDS: [&str; 4] = ["reply", "response", "completion", "prediction"];
/// A key that starts with one of these holds what the model should have said.
const ANSWER_KEY_WORDS: [&str; 5] = ["ground", "gold", "expected", "correct", "reference"];

pub(super) fn is_reply_name(key: &str) -> bool {
    let key = key.to_lowercase();
    REPLY_WORDS.iter().any(|word| key.contains(word))
}

pub(super) fn is_answer_key_name(key: &str) -> bool {
    let key = key.to_lowercase();
    ANSWER_KEY_WORDS.iter().any(|word| key.starts_with(word))
}

pub(super) fn has_reply(members: &Members) -> bool {
    members.iter().any(|(key, value)| value.is_string() && is_reply_name(key))
}

/// Whether the object asks for a solution, so that a full grid in it is no puzzle.
pub(super) fn has_question(members: &Members) -> bool {
    let is_question = |(key, value): (&String, &Value)| {
        let is_prompt = ["prompt", "messages"].contains(&&key[..]);
        is_prompt || value.is_string() && Name::new(key).puzzle_rank().is_some()
    };
    members.iter().any(is_question) || has_reply(members) && members.len() > 1
}

/// Whether the list is the messages of a chat.
pub(super) fn is_chat(items: &[Value]) -> bool {
    !items.is_empty() && items.iter().all(|item| item["role"].is_string())
}

/// What the user said in a chat.
pub(super) fn question(messages: &[Value]) -> String {
    let own = messages.iter().filter(|message| message["role"] == "user");
    Vec::from_iter(own.filter_map(|message| message["content"].as_str())).join("\n\n")
}
