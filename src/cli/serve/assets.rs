//! The files of the page, built into the binary.

use include_dir::{Dir, include_dir};
use sudoku_sat::page::Reply;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/web");

pub fn named(path: &str) -> Option<Reply> {
    let path = if path.is_empty() { "index.html" } else { path };
    let file = FILES.get_file(path)?;
    let (_, extension) = path.rsplit_once('.')?;
    let media_type = match extension {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some(Reply::new(media_type, file.contents().into()))
}
