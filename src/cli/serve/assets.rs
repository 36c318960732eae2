//! The files of the page, built into the binary.

use sudoku_sat::page::Reply;

macro_rules! built_in {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../../../web/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = &built_in![
    "board.css",
    "board.js",
    "cells.js",
    "chaos.js",
    "clauses.js",
    "clue-cells.js",
    "clue-fields.js",
    "clue-list.js",
    "clue-tool.js",
    "compare.js",
    "controls.css",
    "digits.js",
    "dom.js",
    "explanation.js",
    "export.js",
    "formula.js",
    "grid.js",
    "icon.svg",
    "index.html",
    "layout.css",
    "main.js",
    "menus.js",
    "notice.js",
    "open.js",
    "palette.js",
    "play.js",
    "pointing.js",
    "regions.js",
    "sat.js",
    "saving.js",
    "server.js",
    "set.js",
    "solve.js",
    "stepper.js",
    "trace.js",
    "verdict.js",
    "words.js",
    "work.js",
];

pub fn named(path: &str) -> Option<Reply> {
    let path = if path.is_empty() { "index.html" } else { path };
    let (_, text) = FILES.iter().find(|(name, _)| *name == path)?;
    let (_, extension) = path.rsplit_once('.')?;
    let media_type = match extension {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some(Reply::new(media_type, text.as_bytes().into()))
}
