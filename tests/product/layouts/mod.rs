//! Puzzles beyond the ordinary grid, in and out of every form.

mod answers;
mod json;
mod samurai;

/// An object with these members, and so many blanks for its puzzle.
fn blank(cells: usize, members: &str) -> String {
    format!(r#"{{"puzzle": "{}", {members}}}"#, ".".repeat(cells))
}
