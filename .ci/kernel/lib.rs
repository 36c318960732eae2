//! The 9x9 kernel and its tests alone, which cross-compile in a fraction of the whole crate's time.
#![allow(dead_code, unexpected_cfgs)]

#[path = "../../src/search/kernel/mod.rs"]
mod kernel;
#[path = "../../src/search/lanes/mod.rs"]
mod lanes;
#[path = "../../src/deadline.rs"]
mod deadline;

mod grid {
    pub type Classic = [u8; 81];
}
