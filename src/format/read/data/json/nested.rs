//! Rows that stand in a list within one object, as evaluation harnesses save a run.
//!
//! A list is known by the keys that lead to it. So `runs.results` is the results of every run.

use crate::format::read::MAX_RUN_BYTES;
use crate::format::read::data::names::in_quotes;
use crate::format::table::members::RawMembers;
use crate::format::table::path;
use crate::prose::list;
use serde_json::Value;
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

/// The rows of one object become records together, so their number bounds the memory.
const MAX_ROWS: usize = 1_000_000;
const MAX_LISTS_NAMED: usize = 20;

/// The JSON under each name that the objects around a list have, from the innermost that has it.
type Inherited<'a> = BTreeMap<&'a str, &'a str>;

pub struct RowList<'a> {
    pub path: String,
    /// Each is a slice of the object's text.
    pub items: Vec<&'a str>,
    inherited: Inherited<'a>,
}

impl<'a> RowList<'a> {
    /// The item, with a member for each name that only an object around it has.
    pub fn row(&self, item: &'a str) -> Cow<'a, str> {
        let mut row = Cow::from(item);
        for (&name, json) in &self.inherited {
            if item.starts_with('{') && path::find(item, &self.path, name).is_none() {
                let open = row[..row.len() - 1].trim_end();
                let comma = if open == "{" { "" } else { "," };
                row = format!("{open}{comma}{}:{json}}}", Value::from(name)).into();
            }
        }
        row
    }

    /// Whether an item has some of these names, and inherits the others.
    fn has(&self, names: &[&str]) -> bool {
        self.items.iter().filter(|item| item.starts_with('{')).any(|item| {
            let is_lacking = |name: &&&str| path::find(item, &self.path, name).is_none();
            let lacking = Vec::from_iter(names.iter().filter(is_lacking));
            lacking.len() < names.len()
                && lacking.into_iter().all(|name| self.inherited.contains_key(name))
        })
    }
}

/// The lists at the one path whose rows have the `wanted` names, or none if there is no such path.
/// The rows may inherit any of the `named`.
pub fn find<'a>(
    object: &'a str,
    wanted: &[&str],
    named: &[&'a str],
) -> Result<Vec<RowList<'a>>, String> {
    let mut search = Search { wanted, named, lists: Vec::new(), fitting: BTreeSet::new() };
    search.value(object, "", &Inherited::new());
    let Search { mut lists, fitting, .. } = search;
    if let Some(first) = fitting.first().filter(|_| fitting.len() > 1) {
        return Err(format!(
            "the rows could be those of several lists, {}; put the name of one before the key, \
             as in {}",
            list(fitting.iter().take(MAX_LISTS_NAMED).map(|path| in_quotes(path))),
            in_quotes(&path::join(first, wanted[0]))
        ));
    }
    lists.retain(|list| fitting.contains(&list.path));
    check_size(&lists)?;
    Ok(lists)
}

fn check_size(lists: &[RowList]) -> Result<(), String> {
    let copied = |list: &RowList| {
        let bytes: usize = list.inherited.values().map(|json| json.len()).sum();
        bytes.saturating_mul(list.items.len())
    };
    if lists.iter().map(|list| list.items.len()).sum::<usize>() > MAX_ROWS {
        Err("the object is over the limit of a million rows; write an object a line".into())
    } else if lists.iter().map(copied).fold(0, usize::saturating_add) > MAX_RUN_BYTES {
        Err("what the rows take from around their list is over the limit of 256 MiB in all".into())
    } else {
        Ok(())
    }
}

struct Search<'a, 'b> {
    wanted: &'b [&'b str],
    named: &'b [&'a str],
    /// Every list so far, since one in which no row is whole may share the path of one that fits.
    lists: Vec<RowList<'a>>,
    fitting: BTreeSet<String>,
}

impl<'a> Search<'a, '_> {
    fn value(&mut self, json: &'a str, path: &str, inherited: &Inherited<'a>) {
        if json.starts_with('[') {
            return self.list(json, path, inherited);
        }
        let Ok(RawMembers(mut members)) = serde_json::from_str(json) else { return };
        members.retain(|(_, value)| value.get().starts_with(['{', '[']));
        if members.is_empty() {
            return;
        }
        let mut inherited = inherited.clone();
        let own = |&name: &&'a str| Some((name, path::find(json, path, name)?.json));
        inherited.extend(self.named.iter().filter_map(own));
        for (key, value) in members {
            self.value(value.get(), &path::join(path, &key), &inherited);
        }
    }

    fn list(&mut self, json: &'a str, path: &str, inherited: &Inherited<'a>) {
        let list = RowList { path: path.into(), items: items(json), inherited: inherited.clone() };
        if list.has(self.wanted) {
            self.fitting.insert(path.into());
        } else {
            for item in list.items.iter().filter(|item| item.starts_with('{')) {
                self.value(item, path, inherited);
            }
        }
        self.lists.push(list);
    }
}

/// The items of a list. A list within it, such as a batch, stands for its own items.
fn items(list: &str) -> Vec<&str> {
    let mut all = Vec::new();
    for item in serde_json::from_str::<Vec<&RawValue>>(list).unwrap_or_default() {
        match item.get() {
            inner if inner.starts_with('[') => all.extend(items(inner)),
            item => all.push(item),
        }
    }
    all
}
