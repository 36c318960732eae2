//! Runs a command over every record of the input.

mod parallel;
mod pictures;
mod sequential;

pub use parallel::Batch;
pub use pictures::{PictureArgs, PictureWriter, can_draw};
pub use sequential::{InputPosition, one_at_a_time};
