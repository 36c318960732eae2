//! What is said about each record, and how it reaches the user.

mod classic;
mod out_dir;
mod printer;
mod progress;
mod records;
mod report;
mod summary;

pub use out_dir::{FileNumber, OutDir};
pub use printer::Printer;
pub use records::{NoAnswerDetails, Status, ValueRows};
pub use report::Report;
pub use summary::{FollowUp, Question, RunSummary};
