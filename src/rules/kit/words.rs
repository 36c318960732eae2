//! A rule in words, beyond its name.

use crate::rules::{Rule, Rules};
use serde_json::{Map, Value};

impl Rule {
    /// What the rule asks, in a sentence for a player. Most rules of one kind have the same.
    pub fn meaning(&self) -> String {
        let mut sentence = self.sentence().to_owned();
        for (name, value) in self.fields() {
            sentence = sentence.replace(&format!("`{name}`"), &plain(&value));
        }
        sentence
    }

    fn fields(&self) -> Map<String, Value> {
        match serde_json::to_value(self) {
            Ok(Value::Object(fields)) => fields,
            _ => Map::new(),
        }
    }
}

impl Rules {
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
