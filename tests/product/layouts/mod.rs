//! Puzzles beyond the ordinary grid, in and out of every form.

mod json;
