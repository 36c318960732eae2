//! Where puzzles come from, and how they are handed on in chunks.

mod args;
mod chunks;
pub mod raw;
mod source;
mod table;

pub use args::{InputArgs, ReadArgs};
pub use chunks::{Chunk, Chunks, Input};
pub use source::{Source, locate, one_puzzle};
pub use table::{Columns, RowCursor};
