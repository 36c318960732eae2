//! What the keys of JSON objects and the columns of tables are called.

use crate::format::Record;
use crate::format::read::Found;
use crate::format::read::cells::{Span, quoted};
use crate::format::read::foreign::ordinary;
use crate::grid::Grid;
use crate::prose::{excerpt, list};
use crate::puzzle::{About, Syntax, Unread};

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
/// A name that is made of these and of rule words alone, such as `hasKillerCages`, plainly names
/// rules. `rules_used` and `hyperlink` do not.
const AROUND_RULE_WORDS: &str = "s y ies set meter anti non is has extra additional special custom \
    puzzle sudoku game text description string str json list map line cell dot sum clue group \
    little german dutch slow x";
/// No such name is longer.
const MAX_RULE_NAME: usize = 40;
/// Names for the source's own solution, likeliest first. A `model_solution` is someone's attempt.
const OWN_SOLUTION: [&str; 10] = [
    "solution",
    "solutions",
    "puzzlesolution",
    "solutionboard",
    "solutiongrid",
    "solvedboard",
    "solvedgrid",
    "groundtruth",
    "target",
    "answer",
];
/// Names whose value says which kind of Sudoku it is.
const KIND: [&str; 4] = ["type", "kind", "mode", "gametype"];
/// Values that say that there is no further rule.
const NO_RULE: [&str; 16] = [
    "", "0", "false", "no", "none", "null", "nan", "na", "classic", "standard", "normal",
    "regular", "plain", "easy", "medium", "hard",
];
/// A few keys are enough to show that a row is not understood.
pub const MAX_NAMED_KEYS: usize = 8;

/// A wide table has more names than a message should.
const MAX_LISTED: usize = 100;
const MAX_WHOLE_NAME: usize = 80;

/// Says that there is no such column or key, and which there are.
pub fn missing(noun: &str, name: &str, names: impl Iterator<Item = impl AsRef<str>>) -> String {
    let names = names.take(MAX_LISTED).map(|name| in_quotes(name.as_ref()));
    format!("there is no {noun} {}, only {}", in_quotes(name), list(names))
}

/// A name for a message. One that the user may have to type is not cut short.
pub fn in_quotes(name: &str) -> String {
    if name.len() > MAX_WHOLE_NAME { excerpt(name) } else { format!("'{}'", name.escape_debug()) }
}

pub fn is_solution_name(name: &str) -> bool {
    Name::new(name).is_solution()
}

/// Puts the puzzle of a row in doubt for each field that plainly holds rules, with the row's
/// solution as the source's own, and warns of each that only may hold one.
///
/// `noun` is `key` or `column`. `fields` are the names and texts of the row's fields, less the
/// puzzle and any answer that is being scored. Nothing is done unless [`Name::may_state_rule`]
/// holds for one of them.
pub fn unread_in_row<'a>(
    record: &mut Record,
    noun: &str,
    fields: impl IntoIterator<Item = (&'a str, &'a str)>,
) {
    let fields =
        Vec::from_iter(fields.into_iter().map(|(title, text)| (title, Name::new(title), text)));
    let side = record.puzzle.shape().digit_count();
    let stating = fields
        .iter()
        .filter(|(_, name, text)| name.states_rule(text) && !ordinary::is_all_it_says(text, side));
    let (plain, possible): (Vec<_>, Vec<_>) =
        stating.partition(|(_, name, text)| name.plainly_holds_rules(text));
    for (title, ..) in possible.iter().take(MAX_NAMED_KEYS) {
        let title = excerpt(title);
        record.warnings.push(format!("the {noun} {title} may hold a rule, which is not applied"));
    }
    if plain.is_empty() {
        return;
    }
    let named = plain.iter().take(MAX_NAMED_KEYS);
    let parts = named.map(|(title, ..)| format!("the {noun} {}", excerpt(title))).collect();
    let solution = solution_in_row(record, fields.iter().map(|&(title, _, text)| (title, text)));
    let mut about = record.puzzle.about().clone();
    if let Some((.., text)) = plain.iter().find(|(_, name, _)| name.is_rules_text())
        && about.rules_text.is_empty()
    {
        about = About::new(&about.title, &about.author, text);
    }
    let puzzle = record.puzzle.clone().with_about(about);
    record.puzzle = puzzle.with_further_unread(Unread::new(parts, solution));
}

/// The source's own solution to the record's puzzle, among the names and texts of its row.
pub fn solution_in_row<'a>(
    record: &Record,
    fields: impl Iterator<Item = (&'a str, &'a str)>,
) -> Option<Grid> {
    let ranked = fields.filter_map(|(title, text)| {
        let name = Name::new(title);
        Some((OWN_SOLUTION.iter().position(|&known| known == name.letters)?, text))
    });
    let (_, text) = ranked.min()?;
    let found = quoted::read(Span::new(text, record.line), Syntax::Line)?;
    solution_of(record, &found).filter(Grid::is_full)
}

/// The one grid that was found, in the shape of the record's puzzle.
pub fn solution_of(record: &Record, found: &[Found]) -> Option<Grid> {
    let [Ok(solution)] = found else { return None };
    // It was read with digits from 1.
    let digits = solution.puzzle.givens().digits().to_vec();
    record
        .puzzle
        .rules()
        .grid_of_cells(digits)
        .ok()
        .filter(|grid| grid.shape().digits().lowest == 1)
}

fn is_made_of_rule_words(name: &str) -> bool {
    let mut words = RULE_WORDS.into_iter().chain(AROUND_RULE_WORDS.split_whitespace());
    name.is_empty() || words.any(|word| name.strip_prefix(word).is_some_and(is_made_of_rule_words))
}

/// A name as it is compared: `Initial board`, `initial_board` and `initialBoard` are one.
pub struct Name {
    letters: String,
}

impl Name {
    pub fn new(name: &str) -> Name {
        let letters = name.chars().filter(|c| c.is_alphanumeric());
        Name { letters: letters.flat_map(char::to_lowercase).collect() }
    }

    /// How likely it is to hold the puzzle, with 0 for the likeliest.
    pub fn puzzle_rank(&self) -> Option<usize> {
        let is_qualified = QUALIFIERS.iter().any(|start| {
            self.letters.strip_prefix(start).is_some_and(|rest| NOUNS.contains(&rest))
        });
        let name = if is_qualified { "initial" } else { &self.letters };
        PUZZLE.iter().position(|&known| known == name)
    }

    pub fn is_solution(&self) -> bool {
        SOLUTION.iter().any(|start| self.letters.starts_with(start))
            || self.letters.ends_with("solution")
    }

    pub fn is_plain_data(&self) -> bool {
        PLAIN_DATA.contains(&&self.letters[..]) || self.is_solution()
    }

    pub fn is_rule(&self) -> bool {
        RULE_WORDS.iter().any(|word| self.letters.contains(word))
    }

    /// Whether any value under this name could state a rule.
    pub fn may_state_rule(&self) -> bool {
        self.is_rule() || KIND.contains(&&self.letters[..])
    }

    /// Whether this text under this name may state a rule.
    pub fn states_rule(&self, text: &str) -> bool {
        self.may_state_rule() && {
            let value = Name::new(text);
            if self.is_rule() { !NO_RULE.contains(&&value.letters[..]) } else { value.is_rule() }
        }
    }

    /// Whether a text that may state a rule surely does. A number is a count, unless it is a
    /// switch or a map of the cells, and one `region` is a part of the world.
    pub fn plainly_holds_rules(&self, text: &str) -> bool {
        let is_count = text.trim().parse::<f64>().is_ok_and(|number| number != 1.0 && number < 1e9);
        if self.is_rule() {
            self.is_plainly_rules() && self.letters != "region" && !is_count
        } else {
            Name::new(text).is_plainly_rules()
        }
    }

    fn is_plainly_rules(&self) -> bool {
        self.letters.len() <= MAX_RULE_NAME && is_made_of_rule_words(&self.letters)
    }

    fn is_rules_text(&self) -> bool {
        ["rules", "rulestext", "ruleset"].contains(&&self.letters[..])
    }

    /// Whether it holds what a setter drew, as in Sudoku-Bench.
    pub fn is_drawings(&self) -> bool {
        self.letters == "visualelements"
    }
}
