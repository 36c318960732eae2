//! Gathers the licence notices of the crates that the module is made of, for the wheel.
//! `bindings/wasm` has the same build script.

use serde_json::Value;
use std::collections::BTreeSet;
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const INTRODUCTION: &str = "\
The compiled module holds code from the crates below, each under its own terms. It also holds the
Rust standard library, which is copyright The Rust Project Contributors, under MIT OR Apache-2.0.
";
/// How the names of the files with notices start, in lower case.
const NOTICE_NAMES: [&str; 6] =
    ["copying", "copyright", "licence", "license", "notice", "unlicense"];

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=../../Cargo.lock");
    let package = env::var("CARGO_PKG_NAME")?;
    let target = env::var("TARGET")?;
    // Only `tree` tells what this package uses, and only `metadata` tells where it is.
    let tree = cargo(&format!(
        "tree --package {package} --edges normal,no-proc-macro --prefix none --target {target}"
    ))?;
    let used = BTreeSet::from_iter(tree.lines().map(|line| line.trim_end_matches(" (*)")));
    let metadata = cargo(&format!("metadata --format-version 1 --filter-platform {target}"))?;
    let metadata: Value = serde_json::from_str(&metadata)?;

    let mut text = String::from(INTRODUCTION);
    for package in metadata["packages"].as_array().ok_or("cargo listed no packages")? {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let title = format!("{} v{}", field("name"), field("version"));
        // The line of a crate of our own has its path too, so it matches no title.
        if !used.contains(title.as_str()) {
            continue;
        }
        writeln!(text, "\n==== {title} ({}) {}", field("license"), field("repository"))?;
        let folder =
            Path::new(field("manifest_path")).parent().ok_or("a manifest has no folder")?;
        for notice in notices(folder)? {
            writeln!(text, "\n{}", notice.trim_end())?;
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("THIRD-PARTY-NOTICES.txt"), text)?)
}

fn cargo(arguments: &str) -> Result<String> {
    let output = Command::new(env::var("CARGO")?).args(arguments.split(' ')).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// A crate's files of notices or, if it has none, the notices at the head of its source files.
fn notices(folder: &Path) -> Result<BTreeSet<String>> {
    let (sources, others): (Vec<_>, Vec<_>) = files_in(folder)?
        .into_iter()
        .partition(|file| file.extension().is_some_and(|extension| extension == "rs"));
    let mut notices = BTreeSet::new();
    for file in others {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        if NOTICE_NAMES.iter().any(|start| name.starts_with(start)) {
            notices.insert(String::from_utf8_lossy(&fs::read(file)?).into_owned());
        }
    }
    if notices.is_empty() {
        for file in sources {
            let source = fs::read_to_string(file)?;
            let comment = source.strip_prefix("/*").and_then(|rest| rest.split_once("*/"));
            let notice = comment.filter(|(comment, _)| comment.contains("Copyright"));
            notices.extend(notice.map(|(comment, _)| comment.to_owned()));
        }
    }
    Ok(notices)
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(files_in(&path)?);
        } else {
            files.push(path);
        }
    }
    Ok(files)
}
