//! What the keys of JSON objects and the columns of tables are called.

use crate::prose::{excerpt, list};

/// Names for the puzzle, likeliest first. A `board` or `grid` may be a game under way, so it comes
/// after every name that says that it is the start.
const PUZZLE: [&str; 15] = [
    "puzzle", "puzzles", "quizzes", "quiz", "question", "problem", "givens", "unsolved", "mission",
    "initial", "board", "grid", "sudoku", "input", "task",
];
/// These two lists make names such as `initial_board` and `puzzleString`, which rank as `initial`.
const QUALIFIERS: [&str; 9] =
    ["initial", "starting", "start", "original", "unsolved", "given", "puzzle", "sudoku", "board"];
const NOUNS: [&str; 8] = ["board", "grid", "puzzle", "state", "string", "str", "cells", "values"];

const SOLUTION: [&str; 5] = ["solution", "answer", "solved", "output", "target"];
/// What describes a puzzle or the play of it, and holds no rule however it is built.
const PLAIN_DATA: [&str; 14] = [
    "id",
    "tags",
    "notes",
    "moves",
    "steps",
    "hints",
    "history",
    "stats",
    "techniques",
    "strategies",
    "scores",
    "comments",
    "title",
    "name",
];
/// A name with one of these in it speaks of a rule.
const RULE_WORDS: [&str; 25] = [
    "rule",
    "constraint",
    "variant",
    "cage",
    "killer",
    "thermo",
    "arrow",
    "kropki",
    "region",
    "jigsaw",
    "irregular",
    "diagonal",
    "knight",
    "antiking",
    "consecutive",
    "sandwich",
    "whisper",
    "renban",
    "palindrome",
    "windoku",
    "hyper",
    "disjoint",
    "inequalit",
    "parity",
    "visualelement",
];
/// Names whose value says which kind of Sudoku it is.
const KIND: [&str; 4] = ["type", "kind", "mode", "gametype"];
/// Values that say that there is no further rule.
const NO_RULE: [&str; 12] = [
    "", "0", "false", "no", "none", "null", "nan", "classic", "standard", "normal", "regular",
    "plain",
];

/// A wide table has more names than a message should.
const MAX_LISTED: usize = 100;

/// Says that there is no such column or key, and which there are.
pub(super) fn missing(
    noun: &str,
    name: &str,
    names: impl Iterator<Item = impl AsRef<str>>,
) -> String {
    let names = names.take(MAX_LISTED).map(|name| excerpt(name.as_ref()));
    format!("there is no {noun} {}, only {}", excerpt(name), list(names))
}

pub(in crate::format) fn is_solution_name(name: &str) -> bool {
    Name::new(name).is_solution()
}

/// A name as it is compared: `Initial board`, `initial_board` and `initialBoard` are one.
pub(super) struct Name(String);

impl Name {
    pub fn new(name: &str) -> Name {
        Name(name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect())
    }

    /// How likely it is to hold the puzzle, with 0 for the likeliest.
    pub fn puzzle_rank(&self) -> Option<usize> {
        let is_qualified = QUALIFIERS
            .iter()
            .any(|start| self.0.strip_prefix(start).is_some_and(|rest| NOUNS.contains(&rest)));
        let name = if is_qualified { "initial" } else { &self.0 };
        PUZZLE.iter().position(|&known| known == name)
    }

    pub fn is_solution(&self) -> bool {
        SOLUTION.iter().any(|start| self.0.starts_with(start)) || self.0.ends_with("solution")
    }

    pub fn is_plain_data(&self) -> bool {
        PLAIN_DATA.contains(&&self.0[..]) || self.is_solution()
    }

    pub fn is_rule(&self) -> bool {
        RULE_WORDS.iter().any(|word| self.0.contains(word))
    }

    /// Whether any value under this name could state a rule.
    pub fn may_state_rule(&self) -> bool {
        self.is_rule() || KIND.contains(&&self.0[..])
    }

    /// Whether this text under this name states a rule.
    pub fn states_rule(&self, text: &str) -> bool {
        self.may_state_rule() && {
            let value = Name::new(text);
            if self.is_rule() { !NO_RULE.contains(&&value.0[..]) } else { value.is_rule() }
        }
    }
}
