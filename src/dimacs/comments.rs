//! The comments at the top of an exported formula.

use super::{Legend, Scheme};
use crate::encode::{Code, Encoding, Numbering};
use crate::grid::{Cell, Digit, Layer, Layout};
use crate::model::Variables;
use crate::puzzle::Puzzle;
use crate::rules::Rule;
use crate::sat::Lit;

/// Some proof checkers have a fixed buffer for a comment.
const COMMENT_WIDTH: usize = 60;

impl Legend {
    /// Some solvers obey options in comments, so these hold no words of the user's but the names
    /// that rules refer to.
    pub(super) fn comments(&self, encoding: &Encoding, scheme: Scheme) -> String {
        let numbering = &self.numbering;
        let shape = self.puzzle.shape();
        let is_built_in = Encoding::named(encoding.name()) == Some(encoding);
        let name = if is_built_in { encoding.name() } else { "custom" };
        let scheme = self.table.as_ref().map(|_| scheme.for_side(shape.side()));
        let mut lines = vec![
            format!("sudoku-sat format {}", self.version()),
            format!("A {shape} Sudoku in the {name} encoding."),
        ];
        lines.extend(self.explanation(scheme));
        let mut piece = String::new();
        for part in data_of(&self.puzzle).split_inclusive(',') {
            if piece.len() >= COMMENT_WIDTH
                && (piece.ends_with("],") || piece.len() >= 4 * COMMENT_WIDTH)
            {
                lines.push(format!("data {}", std::mem::take(&mut piece)));
            }
            piece += part;
        }
        lines.push(format!("data {piece}"));
        lines.push(format!("numbering {}", if numbering.is_full() { "full" } else { "listed" }));
        lines.extend(scheme.map(|scheme| format!("scheme {scheme}")));
        lines.extend(numbering.coding().map(|coding| format!("code {}", coding.code)));
        if !numbering.is_full() && !numbering.is_contradictory() {
            let layout = self.puzzle.layout();
            for (index, cell) in layout.variables().enumerate() {
                let is_settled = || numbering.of_cell(index).any(|(_, lit)| lit == Lit::TRUE);
                let goes_without_saying = self.puzzle.givens().get(cell).is_some()
                    || layout.is_hole(cell) && is_settled();
                if !goes_without_saying {
                    lines.push(format!("cell {}", cell_line(numbering, layout, index, cell)));
                }
            }
        }
        lines.join("\n")
    }

    /// Users keep exported files, so every version must stay readable. Each is written in the
    /// oldest that can hold it.
    fn version(&self) -> u32 {
        let is_open_single = |cell| {
            let mut digits = self.numbering.of_cell(cell);
            digits.next().is_some_and(|(_, lit)| lit != Lit::TRUE) && digits.next().is_none()
        };
        let has_open_singles =
            !self.numbering.is_full() && (0..self.puzzle.shape().cell_count()).any(is_open_single);
        let rules = self.puzzle.rules();
        if !rules.layout().is_ordinary()
            || rules.automata().next().is_some()
            || rules.variants().iter().any(is_new_in_format_3)
        {
            3
        } else if self.table.is_some() || self.numbering.coding().is_some() || has_open_singles {
            2
        } else {
            1
        }
    }

    /// What the variables mean, for a person.
    fn explanation(&self, scheme: Option<Scheme>) -> Vec<String> {
        let numbering = &self.numbering;
        let layout = self.puzzle.layout();
        let digits = layout.shape().digit_count();
        let mut lines = Vec::new();
        if let Some(scheme) = scheme {
            lines.push(format!(
                "Digit d in row r and column c, with r and c counted from 1, is variable {scheme}."
            ));
        } else if let Some(coding) = numbering.coding() {
            let width = coding.code.width(Variables::of(layout).most_digits());
            let meaning = match coding.code {
                Code::Log => "the bits of its digit less 1, lowest first",
                Code::Order => "its digit is at least 2, at least 3, and so on",
            };
            lines.push(format!("Each open cell in turn has {width} variables: {meaning}."));
        } else if numbering.is_full() {
            let variable = format!("{}r + {digits}c + d", self.puzzle.shape().columns() * digits);
            lines.push(format!("Digit d in row r and column c, with r and c counted from 0, is variable {variable}."));
        }
        lines.extend(self.explanation_of_layout());
        if !numbering.is_full() {
            lines.push(
                "It is presolved. Each cell line gives a settled digit, or digit=variable pairs."
                    .into(),
            );
        }
        if self.variable_count > Some(self.highest()) {
            lines.push(format!("Variables above {} are auxiliary.", self.highest()));
        }
        lines
    }

    /// What they mean beyond a whole grid of the digits from 1.
    fn explanation_of_layout(&self) -> Vec<String> {
        let layout = self.puzzle.layout();
        let digits = layout.shape().digits();
        let mut lines = Vec::new();
        if digits.lowest != 1 && (self.numbering.is_full() || self.numbering.coding().is_some()) {
            lines.push(format!("There, the digits {digits} count as 1 to {}.", digits.count));
        }
        if layout.has_holes() {
            lines.push("A hole is numbered as a cell is, and holds the lowest digit.".into());
        }
        let mut first = layout.shape().cell_count() * digits.count + 1;
        for layer in layout.layers() {
            let Layer { name, digits, .. } = layer;
            let is_dense = self.scheme().is_some();
            let place = if is_dense { format!(" from variable {first}") } else { String::new() };
            lines.push(format!(
                "The layer {name} follows{place}, cell by cell, with the values {digits}."
            ));
            first += layer.cell_count() * digits.count;
        }
        lines
    }
}

/// The puzzle's JSON as one word. Solvers obey some comments, so it has no title, label or text.
fn data_of(puzzle: &Puzzle) -> String {
    let mut bare = puzzle.clone().with_about(Default::default());
    bare = bare.with_artwork(Default::default()).with_unread(Default::default());
    let rules = puzzle.rules();
    if (0..rules.variants().len()).any(|index| rules.label_of(index).is_some()) {
        let unlabelled = rules.keeping(|_| false).and(rules.variants().to_vec());
        bare = unlabelled.and_then(|rules| bare.with_rules(rules)).expect("the rules are the same");
    }
    let escape = |c: char| {
        if c.is_whitespace() { format!("\\u{:04x}", u32::from(c)) } else { c.into() }
    };
    bare.to_json().trim_end().chars().map(escape).collect()
}

/// Whether a reader of the earlier formats would not know the rule, though its layout is ordinary.
fn is_new_in_format_3(rule: &Rule) -> bool {
    matches!(rule, Rule::Connected { .. } | Rule::SameDigits)
}

/// `r1c1 5` if the cell is settled, and `r1c1 3=17 5=18` if it is open, at face value. In a code, no
/// one variable stands for a digit, and a star takes its place.
pub(super) fn cell_line(
    numbering: &Numbering,
    layout: &Layout,
    index: usize,
    cell: Cell,
) -> String {
    let digits = layout.digits_of(cell);
    let entry = |(digit, lit): (Digit, Lit)| match lit {
        Lit::TRUE => format!(" {}", digits.value(digit)),
        _ if numbering.coding().is_some() => format!(" {}=*", digits.value(digit)),
        _ => format!(" {}={}", digits.value(digit), lit.variable()),
    };
    format!("{cell}{}", numbering.of_cell(index).map(entry).collect::<String>())
}
