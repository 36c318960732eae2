//! The rules that ISS has a name for only in some places: outside all groups, or once at a spot.

use super::{IssWriter, are_distinct, joined};
use crate::format::dots::is_dot;
use crate::format::iss::{diagonal_from, name_of};
use crate::grid::Cell;
use crate::rules::Rule;

impl IssWriter<'_> {
    /// The items that ISS takes only outside `Or` and `And`, or that mean more there.
    pub(super) fn at_the_top(&mut self, rule: &Rule) -> Option<String> {
        let canvas = &self.canvas;
        let shape = canvas.shape();
        match rule {
            Rule::Difference { .. } | Rule::Ratio { .. } | Rule::Xv { .. } => self.mark(rule),
            Rule::Quadruple { cells, digits }
                if !digits.is_empty() && cells.len() == 4 && self.is_a_square(cells) =>
            {
                let corner = canvas.name(*cells.iter().min()?);
                self.once("Quad", &corner, format!("{corner}~{}", joined(digits, "~")))
            }
            _ if rule.cells().is_empty() => self.whole_grid(rule).map(String::from),
            _ if !canvas.is_sudoku() => None,
            Rule::RowIndex { cell } => Some(canvas.item("Indexing~R", &[*cell])),
            Rule::ColumnIndex { cell } => Some(canvas.item("Indexing~C", &[*cell])),
            Rule::FullRank { cells, rank, ties }
                if self.has_ranks()
                    && *ties == self.ties
                    && (*ties || self.taken.insert(rank.to_string())) =>
            {
                self.at_an_end("FullRank", cells, *rank)
            }
            Rule::Sandwich { cells, sum } if self.fits_between_crusts(*sum) => {
                let line = line_name(cells);
                self.once("Sandwich", &line, format!("{sum}~{line}"))
            }
            Rule::LittleKiller { cells, sum } => {
                let ends = [cells[0], cells[cells.len() - 1]].into_iter();
                let is_ours =
                    |diagonal: Vec<Cell>| diagonal == *cells || diagonal.iter().rev().eq(cells);
                let mut ends = ends.filter(|&end| shape.contains(end));
                let start =
                    name_of(ends.find(|&end| diagonal_from(end, shape).is_some_and(is_ours))?);
                self.once("LittleKiller", &start, format!("{sum}~{start}"))
            }
            _ => {
                outside_clue(rule).and_then(|(name, cells, clue)| self.at_an_end(name, cells, clue))
            }
        }
    }

    fn whole_grid(&self, rule: &Rule) -> Option<&'static str> {
        let canvas = &self.canvas;
        let shape = canvas.shape();
        let range = canvas.range;
        let variants = self.rules.variants();
        let is_one_to_nine = range == shape.digits() && range.values() == (1..=9);
        let has_square_boxes = canvas.has_boxes() && shape.rows() == shape.columns();
        // ISS gives a window as many cells as there are values, unless it is told a region size.
        let has_windows =
            has_square_boxes && (shape.house_size() != shape.side() || range.count == shape.side());
        let knows_the_regions = self.has_own_regions() || self.rules.region_cells().is_empty();
        let dots = || variants.iter().filter(|rule| is_dot(rule));
        let is_known_if_xv =
            |rule: &Rule| !matches!(rule, Rule::Xv { .. }) || self.mark(rule).is_some();
        let is_strict = || {
            [Rule::NonConsecutive, Rule::NegativeRatio].iter().all(|rule| variants.contains(rule))
                && dots().all(|dot| self.mark(dot).is_some())
        };
        Some(match rule {
            _ if !canvas.is_whole() => return None,
            Rule::AntiTaxicab if range.lowest == 1 && variants.iter().all(suits_anti_taxicab) => {
                ".AntiTaxicab"
            }
            Rule::GlobalEntropy { groups } if groups.is_empty() && is_one_to_nine => {
                ".GlobalEntropy"
            }
            Rule::GlobalModularity if range.count == 9 => ".GlobalMod",
            Rule::NonConsecutive if is_strict() => ".StrictKropki",
            Rule::NegativeRatio if is_strict() => "",
            Rule::NonConsecutive if dots().next().is_none() => ".AntiConsecutive",
            Rule::NegativeXv if variants.iter().all(is_known_if_xv) => ".StrictXV",
            _ if !canvas.is_sudoku() => return None,
            Rule::DutchFlatmates if is_one_to_nine => ".DutchFlatmates",
            Rule::RisingDiagonal => ".Diagonal~1",
            Rule::FallingDiagonal => ".Diagonal~-1",
            Rule::AntiKnight => ".AntiKnight",
            Rule::AntiKing => ".AntiKing",
            Rule::Windoku if has_windows => ".Windoku",
            Rule::Disjoint if has_square_boxes => ".DisjointSets",
            Rule::DistinctRanks if self.has_ranks() => ".FullRankTies~none",
            Rule::Doppelganger if canvas.has_doppelganger => ".Doppelganger",
            Rule::SameDigits if knows_the_regions || shape.house_size() < shape.side() => {
                ".RegionSameValues"
            }
            _ => return None,
        })
    }

    /// ISS ranks the lines of a square that has just as many values.
    pub(super) fn has_ranks(&self) -> bool {
        self.rules.layout().is_latin_square() && self.canvas.range == self.canvas.shape().digits()
    }

    fn is_a_square(&self, cells: &[Cell]) -> bool {
        let is_beside =
            |a: Cell| cells.iter().filter(|&&b| self.canvas.are_neighbours([a, b])).count() == 2;
        cells.iter().all(|&cell| is_beside(cell))
    }

    /// The dots and XV marks that ISS has.
    fn mark(&self, rule: &Rule) -> Option<String> {
        let (name, cells) = match *rule {
            Rule::Difference { cells, value: 1 } => ("WhiteDot", cells),
            Rule::Ratio { cells, value: 2 } => ("BlackDot", cells),
            Rule::Xv { cells, sum: 10 } => ("X", cells),
            Rule::Xv { cells, sum: 5 } => ("V", cells),
            _ => return None,
        };
        self.canvas.are_neighbours(cells).then(|| self.canvas.item(name, &cells))
    }

    fn once(&mut self, name: &str, place: &str, arguments: String) -> Option<String> {
        self.taken.insert(format!("{name} {place}")).then(|| format!(".{name}~{arguments}"))
    }

    fn at_an_end(&mut self, name: &str, cells: &[Cell], clue: u32) -> Option<String> {
        let place = format!("{} {}", line_name(cells), cells.is_sorted());
        self.once(name, &place, line_and_clue(cells, clue))
    }

    /// In a choice, ISS has room for any number of clues in one place.
    pub(super) fn in_a_choice(&self, rule: &Rule) -> Option<String> {
        match (rule, outside_clue(rule)) {
            (Rule::And { rules }, _) => rules.iter().map(|rule| self.in_a_choice(rule)).collect(),
            // ISS needs to know outside the choice that its digits differ.
            (Rule::Rellik { .. }, _) => self.as_constraints(rule),
            (_, Some((name, cells, clue))) if self.canvas.is_sudoku() => {
                Some(format!(".{name}~{}", line_and_clue(cells, clue)))
            }
            _ => self.anywhere(rule),
        }
    }
}

/// ISS fails on its anti-taxicab rule beside a sum, a quadruple and several other clues.
fn suits_anti_taxicab(rule: &Rule) -> bool {
    match rule {
        Rule::Arrow { .. }
        | Rule::Thermometer { .. }
        | Rule::Whispers { .. }
        | Rule::Renban { .. }
        | Rule::Palindrome { .. } => are_distinct(&rule.cells()),
        _ => rule.cells().is_empty(),
    }
}

/// The name, the line and the number of a clue at one end of a row or column.
fn outside_clue(rule: &Rule) -> Option<(&'static str, &[Cell], u32)> {
    Some(match rule {
        Rule::XSum { cells, sum: sum @ 1.. } => ("XSum", cells, *sum),
        Rule::Skyscraper { cells, count } if (1..=cells.len()).contains(&(*count as usize)) => {
            ("Skyscraper", cells, *count)
        }
        Rule::HiddenSkyscraper { cells, digit } => ("HiddenSkyscraper", cells, (*digit).into()),
        Rule::NumberedRoom { cells, digit } => ("NumberedRoom", cells, (*digit).into()),
        _ => return None,
    })
}

/// `R3~5~` from the left or the top, and `R3~~5` from the other end.
fn line_and_clue(cells: &[Cell], clue: u32) -> String {
    let line = line_name(cells);
    if cells.is_sorted() { format!("{line}~{clue}~") } else { format!("{line}~~{clue}") }
}

/// `R3` or `C12`.
fn line_name(cells: &[Cell]) -> String {
    if cells.iter().all(|cell| cell.row == cells[0].row) {
        format!("R{}", cells[0].row + 1)
    } else {
        format!("C{}", cells[0].column + 1)
    }
}
