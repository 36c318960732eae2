//! The members of a JSON object, in order and as written.

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use std::fmt;

pub(crate) struct RawMembers<'a>(pub Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for RawMembers<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(RawMembers(Vec::new()))
    }
}

impl<'de> Visitor<'de> for RawMembers<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

/// How a member with this name begins.
pub(super) fn key(name: &str) -> String {
    format!("{}:", serde_json::Value::from(name))
}

/// An object on one line, from keys and the JSON of their values.
pub(super) fn object<'a>(members: impl Iterator<Item = (&'a str, impl AsRef<[u8]>)>) -> String {
    let member = |(name, value): (&str, _)| {
        let value = String::from_utf8_lossy(AsRef::as_ref(&value)).replace(['\n', '\r'], "");
        key(name) + &value
    };
    format!("{{{}}}", Vec::from_iter(members.map(member)).join(","))
}
