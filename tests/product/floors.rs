//! The library's modules stand on floors, and each may use only those below it.

mod cli;

use std::path::{Path, PathBuf};

/// What any module may use. None of these knows Sudoku.
const FOUNDATION: [&str; 5] = ["bits", "deadline", "error", "prose", "text"];

/// Each module, and what it may use beside the foundation. `..` stands for all that are listed
/// before it.
const FLOORS: [(&str, &[&str]); 19] = [
    ("grid", &[]),
    ("model", &["grid"]),
    ("rules", &["grid", "model"]),
    ("puzzle", &["grid", "model", "rules"]),
    ("sat", &[]),
    ("encode", &["grid", "model", "sat"]),
    ("search", &["grid", "model", "sat", "encode"]),
    ("techniques", &["grid", "model", "sat", "search"]),
    ("solve", &[".."]),
    ("explain", &[".."]),
    ("rating", &[".."]),
    ("generate", &[".."]),
    ("draw", &[".."]),
    ("format", &[".."]),
    ("dimacs", &[".."]),
    ("encoder", &[".."]),
    ("audit", &[".."]),
    ("compare", &[".."]),
    ("page", &[".."]),
];

#[test]
fn each_module_uses_only_the_floors_below_it() {
    let mut faults = Vec::new();
    for (floor, &(module, allowed)) in FLOORS.iter().enumerate() {
        let is_below = |name: &str| FLOORS[..floor].iter().any(|&(lower, _)| lower == name);
        let may_use = |name: &str| {
            [module, "Error"].contains(&name)
                || FOUNDATION.contains(&name)
                || allowed.contains(&name)
                || allowed == [".."] && is_below(name)
        };
        for file in sources(&Path::new("src").join(module)) {
            for name in names_after("crate::", &file).into_iter().filter(|name| !may_use(name)) {
                faults.push(format!("{} uses crate::{name}", file.display()));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_folder_of_the_library_has_a_floor() {
    for entry in std::fs::read_dir("src").unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        let has_floor = name == "cli" || FLOORS.iter().any(|&(module, _)| module == name);
        assert!(has_floor || entry.path().is_file(), "src/{name} has no floor");
    }
}

/// The Rust files in a folder at any depth, less those that hold only tests.
fn sources(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.file_stem().is_some_and(|stem| stem == "tests") {
            continue;
        } else if path.is_dir() {
            files.extend(sources(&path));
        } else {
            files.push(path);
        }
    }
    files
}

/// The name that follows each `prefix` in a file's code. After `crate::{`, the name is empty, so an
/// import must say which module it is from.
fn names_after(prefix: &str, file: &Path) -> Vec<String> {
    let name = |rest: &str| rest.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
    code_of(file).split(prefix).skip(1).map(name).collect()
}

/// A file without its comments and its tests.
fn code_of(file: &Path) -> String {
    let text = std::fs::read_to_string(file).unwrap();
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    code.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect()
}
