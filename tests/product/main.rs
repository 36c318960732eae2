//! Tests of the binary and the public library, as users meet them.
//!
//! The ignored ones need other programs or the corpus of public puzzles. `.ci/run` runs them.

mod support;

mod alphabets;
mod audit;
mod compare;
mod corpus;
mod deadlines;
mod dimacs;
mod doubt;
mod drawing;
#[cfg(unix)]
mod encoders;
mod encodings;
mod equivalents;
mod explain;
mod figures;
mod floors;
mod formats;
mod half_made;
mod json_lines;
mod laboratory;
mod lanes;
mod layout_questions;
mod layouts;
mod limits;
mod links;
mod links_iss;
mod links_layouts;
mod links_out;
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
mod replies;
mod sat_view;
mod saved_work;
mod scoring;
#[cfg(feature = "serve")]
mod serve;
#[cfg(feature = "serve")]
mod server;
mod setting;
mod solve;
mod stored;
mod tables;
mod tracing;
mod unread;
mod variants;
mod verify;
mod writing;
mod wrong;
