//! A rule in words, beyond its name.

use crate::rules::{Rule, Rules};
use serde_json::{Map, Value};

impl Rule {
    /// What the rule asks, in a sentence or two for a player. Most rules of one kind have the same.
    pub fn meaning(&self) -> String {
        let mut sentence = self.sentence().to_owned();
        for (name, value) in self.fields() {
            sentence = sentence.replace(&format!("`{name}`"), &plain(&value));
        }
        [vec![sentence], self.ask(|rule| rule.provisos())].concat().join(" ")
    }

    /// Its name, as the start of a sentence.
    pub(crate) fn heading(&self) -> String {
        let mut letters = self.name().chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }

    /// Its cells and numbers, as in `r1c1 r1c2, sum 7`. A whole-grid rule has none.
    pub(crate) fn data(&self) -> String {
        let mut fields = self.fields();
        fields.remove("rule");
        spell(&Value::Object(fields))
    }

    pub(super) fn fields(&self) -> Map<String, Value> {
        match serde_json::to_value(self) {
            Ok(Value::Object(fields)) => fields,
            _ => Map::new(),
        }
    }
}

impl Rules {
    /// Where each digit comes once: `row, column and block`.
    pub(crate) fn houses_in_words(&self) -> &'static str {
        match (self.shape().block(), self.houses().blocks()) {
            (Some(_), _) => "row, column and block",
            (None, []) => "row and column",
            (None, _) => "row, column and outlined region",
        }
    }

    /// Names a rule so that it is told from the others: `the sandwich in row 2 (sum 10)`.
    pub fn name_of(&self, rule: &Rule) -> String {
        let name = rule.to_string();
        let is_namesake = |other: &&Rule| other.name() == rule.name() && other.to_string() == name;
        let namesakes: Vec<_> =
            self.variants().iter().filter(is_namesake).map(Rule::fields).collect();
        let differs = |(field, value): &(String, Value)| {
            namesakes.iter().any(|other| other.get(field) != Some(value))
        };
        let details: Vec<String> = rule
            .fields()
            .into_iter()
            .filter(differs)
            .map(|(field, value)| format!("{field} {}", plain(&value)))
            .collect();
        if details.is_empty() { name } else { format!("{name} ({})", details.join("; ")) }
    }
}

fn plain(value: &Value) -> String {
    match value {
        Value::Null => "none".into(),
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            let separator = if items.iter().any(|item| item.is_array() || item.is_object()) {
                ", "
            } else {
                " "
            };
            Vec::from_iter(items.iter().map(plain)).join(separator)
        }
        Value::Object(fields) => Vec::from_iter(fields.values().map(plain)).join(" "),
        other => other.to_string(),
    }
}

fn spell(value: &Value) -> String {
    let nested = |value: &Value| match value {
        Value::Array(_) | Value::Object(_) => format!("({})", spell(value)),
        _ => spell(value),
    };
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => Vec::from_iter(items.iter().map(nested)).join(" "),
        Value::Object(members) => {
            let speaks_for_itself = |name: &str| matches!(name, "rule" | "cell" | "cells");
            let mut members = Vec::from_iter(members.iter().filter(|(_, value)| !value.is_null()));
            members.sort_by_key(|(name, _)| (*name != "rule", !speaks_for_itself(name)));
            let member = |&(name, value): &(&String, &Value)| {
                if speaks_for_itself(name) {
                    spell(value)
                } else {
                    format!("{name} {}", spell(value))
                }
            };
            Vec::from_iter(members.iter().map(member)).join(", ")
        }
        _ => value.to_string(),
    }
}
