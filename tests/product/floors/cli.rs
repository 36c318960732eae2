//! No files of the command line import each other in a circle, and no command uses another.

use super::{code_of, sources};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// For each module, such as `crate::cli::input::args`, the others that its file names.
type Imports = BTreeMap<String, BTreeSet<String>>;

#[test]
fn the_files_of_the_command_line_have_no_import_cycle() {
    let imports = imports_of_cli();
    assert!(imports["crate::cli::output::report"].contains("crate::cli::output::printer"));
    assert_eq!(find_cycle(&imports), None);
}

#[test]
fn only_the_list_of_commands_uses_a_command() {
    let command = |module: &str| {
        let rest = module.strip_prefix("crate::cli::commands::")?;
        rest.split("::").next().map(String::from)
    };
    for (user, used) in imports_of_cli().iter().filter(|(user, _)| *user != "crate::cli::commands")
    {
        for module in used.iter().filter(|module| command(module).is_some()) {
            assert_eq!(command(user), command(module), "{user} uses {module}");
        }
    }
}

#[test]
fn a_cycle_is_found_however_its_imports_are_written() {
    let files = |last: &str| {
        let all =
            [("crate::a", "mod b; mod c; use b::B;"), ("crate::a::b", "use super::{c, d::D};")];
        imports(all.into_iter().chain([("crate::a::c", last), ("crate::a::d", "")]).collect())
    };
    assert_eq!(find_cycle(&files("use super::d::D; use std::b;")), None);
    for last in ["use super::A;", "use crate::a::{d, b::{self, B}};", "fn f() { super::b::g() }"] {
        assert!(find_cycle(&files(last)).is_some(), "{last}");
    }
}

fn imports_of_cli() -> Imports {
    let mut files = Vec::new();
    for file in sources(Path::new("src/cli")) {
        let path = file.with_extension("");
        let names = path.iter().skip(1).map(|name| name.to_str().unwrap());
        let names = Vec::from_iter(names.filter(|&name| name != "mod"));
        files.push((format!("crate::{}", names.join("::")), code_of(&file)));
    }
    imports(files.iter().map(|(module, code)| (&module[..], &code[..])).collect())
}

/// Takes the code of each module. A path counts as an import of the innermost module on it.
fn imports(files: BTreeMap<&str, &str>) -> Imports {
    let mut imports = Imports::new();
    for (&module, code) in &files {
        let used = imports.entry(module.into()).or_default();
        for path in paths_in(code) {
            let mut names = Vec::from_iter(module.split("::"));
            for name in path.split("::") {
                match name {
                    "crate" => names.truncate(1),
                    "super" => names.truncate(names.len() - 1),
                    "self" => {}
                    _ => names.push(name),
                }
            }
            let mut outwards = (1..=names.len()).rev().map(|length| names[..length].join("::"));
            used.extend(outwards.find(|name| files.contains_key(&name[..])));
        }
        used.remove(module);
    }
    imports
}

/// Each path of two or more names. `a::{b, c}` gives `a::b` and `a::c`.
fn paths_in(code: &str) -> Vec<String> {
    let mut paths = Vec::new();
    // What each open brace adds in front of a path. For a block, that is nothing.
    let mut prefixes = vec![String::new()];
    let is_in_path = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
    for piece in code.split_inclusive(|c| !is_in_path(c)) {
        let word = piece.trim_end_matches(|c| !is_in_path(c));
        let path = format!("{}{word}", prefixes.last().map_or("", String::as_str));
        if piece.ends_with('{') {
            prefixes.push(if word.ends_with("::") { path } else { String::new() });
        } else if !word.is_empty() && path.contains("::") {
            paths.push(path);
        }
        if piece.ends_with('}') {
            prefixes.pop();
        }
    }
    paths
}

/// Modules of which each imports the next, and the last imports the first.
fn find_cycle(imports: &Imports) -> Option<Vec<String>> {
    // A module that imports none of those that are left is on no cycle.
    let mut left = BTreeSet::from_iter(imports.keys());
    let next = |module: &String, left: &BTreeSet<&String>| {
        imports[module].iter().find(|used| left.contains(used))
    };
    while let Some(&leaf) = left.iter().find(|module| next(module, &left).is_none()) {
        left.remove(leaf);
    }
    let mut walk: Vec<String> = Vec::new();
    let mut module = *left.first()?;
    while !walk.contains(module) {
        walk.push(module.clone());
        module = next(module, &left)?;
    }
    Some(walk.into_iter().skip_while(|earlier| earlier != module).collect())
}
