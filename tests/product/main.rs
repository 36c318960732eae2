//! Tests of the binary and the public library, as users meet them.
//!
//! The ignored ones need other programs or the corpus of public puzzles. `.ci/run` runs them.

mod support;

mod audit;
mod compare;
mod corpus;
mod dimacs;
mod drawing;
mod encodings;
mod equivalents;
mod explain;
mod formats;
mod half_made;
mod laboratory;
mod lanes;
mod limits;
mod links;
mod long_jobs;
mod manual;
#[cfg(unix)]
mod mock_solvers;
mod orders;
mod other_programs;
mod play;
mod promises;
mod propagators;
mod properties;
mod rating;
#[cfg(feature = "serve")]
mod serve;
mod setting;
mod solve;
mod stored;
mod tables;
mod variants;
mod verify;
mod writing;
